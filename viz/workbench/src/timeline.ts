// A timed state's tracks under an axis, with grips that retime them.
import { attempt, drag, html, roundStep } from "./dom";
import { reveal } from "./editor";
import { moveGrip } from "./forms";
import type { Grip, Timeline, Track } from "./protocol";
import { select } from "./selection";
import { debounce } from "./signal";

const NUDGE_MILLISECONDS = 300;

const percent = (tick: number, span: number) => `${(100 * tick) / span}%`;

function at(tick: number, span: number, classes: string, label = ""): HTMLElement {
    return html("div", { class: classes, style: `left: ${percent(tick, span)}` }, label && html("span", {}, label));
}

function gripElement(grip: Grip, span: number, track: Track): HTMLElement {
    const element = at(grip.at, span, "grip"),
        label = html("span");
    const limited = (by: number) =>
        Math.max(Math.round(by), (track.kind === "state" || track.kind === "pulses" ? 1 : 0) - grip.shown);
    element.append(label);
    element.tabIndex = 0;
    element.title = `Drag, or press ← or →, to change ${grip.name ?? grip.text}`;
    const preview = (by: number) => {
        element.style.left = percent(grip.at + by, span);
        label.textContent = by ? `${track.kind === "wait" ? grip.shown + by : grip.at + by}t` : "";
    };
    const drop = (by: number) => {
        preview(0);
        if (by) moveGrip(grip, by);
    };
    element.onpointerdown = (press) => {
        const ticksAPixel = span / (element.parentElement?.clientWidth ?? 1);
        const moved = (event: PointerEvent) => limited((event.clientX - press.clientX) * ticksAPixel);
        drag(
            press,
            (event) => preview(moved(event)),
            (event) => drop(moved(event)),
        );
    };
    // A run of key presses is one edit, since each edit draws the timeline anew.
    let nudged = 0;
    const dropSoon = debounce(NUDGE_MILLISECONDS, () => {
        attempt(() => drop(nudged));
        nudged = 0;
    });
    element.onkeydown = (event) => {
        const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (!by) return;
        event.stopPropagation();
        preview((nudged = limited(nudged + by)));
        dropSoon();
    };
    return element;
}

function marks(track: Track, span: number): HTMLElement[] {
    const [grip] = track.grips;
    if (track.start < 0 && track.kind === "wait" && grip)
        return [
            html(
                "div",
                {
                    class: "bar unknown",
                    style: `width: ${percent(grip.at, span)}`,
                    title: "Its start is decided in play",
                },
                `for ${grip.shown}t`,
            ),
        ];
    if (track.start < 0) return [html("div", "bar unknown", "decided in play")];
    if (track.kind === "moment")
        return [at(track.start, span, "moment", `${track.start}t${track.tooLate ? ", after the end" : ""}`)];
    if (track.kind === "pulses") return track.pulses.map((tick) => at(tick, span, "pulse"));
    const open = track.end < 0,
        bar = at(
            track.start,
            span,
            `bar${open ? " open" : ""}`,
            open ? `from ${track.start}t` : `${track.start}–${track.end}t`,
        );
    bar.style.width = percent(Math.max((open ? span : track.end) - track.start, 0), span);
    return [bar];
}

function row(track: Track, span: number): HTMLElement {
    const key = track.transition < 0 ? `state-${track.state}` : `transition-${track.transition}`;
    const words = html(
        "div",
        { class: "words", title: track.detail },
        html("b", {}, track.heading),
        html("small", {}, track.detail),
    );
    words.onclick = () => attempt(() => (track.place ? reveal(track.place) : select(key)));
    const isOwn = track.transition >= 0 || track.kind === "state";
    return html(
        "div",
        `track of-${track.kind} ${isOwn ? key : ""}`,
        words,
        html(
            "div",
            "plot",
            marks(track, span),
            track.grips.map((grip) => gripElement(grip, span, track)),
        ),
    );
}

export function timelineElement(timeline: Timeline): HTMLElement {
    const ROOM_TO_DRAG = 1.15,
        MOST_RULES = 8;
    const step = roundStep(timeline.length * ROOM_TO_DRAG, MOST_RULES),
        rules = Math.ceil((timeline.length * ROOM_TO_DRAG) / step),
        span = rules * step;
    const ruler = Array.from({ length: rules }, (_, i) => at(i * step, span, "rule", `${i * step}t`));
    return html(
        "div",
        { class: "timeline", style: `--rules: ${rules}; --span: ${span}` },
        html("div", "track ruler", html("div", "words muted", "Ticks since entry"), html("div", "plot", ruler)),
        timeline.tracks.map((track) => row(track, span)),
    );
}
