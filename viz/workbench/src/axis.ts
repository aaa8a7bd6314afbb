// The time axis of the chosen entity: drag to any tick, wheel to zoom, Shift-wheel to pan.
import { clamp, drag, emptyState, fill, html, part, roundStep, svg } from "./dom";
import { frameLane, type Lane, type Mark, markLane, marksOf, plotLane, type Scale, waitingLine } from "./lanes";
import { openPanel } from "./panels";
import { askReel, chosen, cursor, firstTick, lastTick, running, script, seek, status, view } from "./play";
import type { Series } from "./protocol";
import { coalesce, follow, Signal } from "./signal";
import { subject } from "./tables";

const NAMES_WIDTH = 110,
    INSET = 10,
    SNAP_PIXELS = 6,
    SHORTEST_SPAN = 120,
    USUAL_PLOTS = 2,
    REST_MILLISECONDS = 80;

const axis = part("axis"),
    playhead = html("div", "playhead");
/** Attributes that the user has asked to see, or not to. Otherwise the first few that vary are plotted. */
export const plotChoices = new Signal(new Map<string, boolean>());
let series: Series[] = [];
let known = 0;
/** Undefined while the whole play is shown. */
let zoomed: { from: number; span: number } | undefined;
/** The window may not rescale under a dragging pointer. */
let held: { from: number; span: number } | undefined;

export function plotted(): string[] {
    const attributes = series.filter(({ kind }) => kind === "attribute"),
        usual = attributes.filter(({ varies }) => varies).slice(0, USUAL_PLOTS);
    return attributes
        .filter((item) => plotChoices.value.get(item.name) ?? usual.includes(item))
        .map(({ name }) => name);
}

export function togglePlot(name: string): void {
    plotChoices.set(plotChoices.value.set(name, !plotted().includes(name)));
}

/** It grows in jumps, so that the picture does not creep while the world runs. */
function whole(): { from: number; span: number } {
    const length = Math.max((lastTick() - firstTick()) * 1.05, SHORTEST_SPAN),
        step = roundStep(length, 6);
    return { from: firstTick(), span: Math.ceil(length / step) * step };
}

const shownWindow = () => held ?? zoomed ?? whole();

function scale(): Scale {
    const { from, span } = shownWindow(),
        width = Math.max(axis.clientWidth - NAMES_WIDTH, 2 * INSET + 1);
    return {
        x: (tick) => INSET + ((tick - from) * (width - 2 * INSET)) / span,
        width,
        end: Math.min(known, lastTick() + 1),
    };
}

function tickAt(event: MouseEvent): number {
    const { from, span } = shownWindow();
    return (
        from +
        ((event.clientX - axis.getBoundingClientRect().left - NAMES_WIDTH - INSET) * span) / (scale().width - 2 * INSET)
    );
}

function ruler({ x, width }: Scale): Lane {
    const { from, span } = shownWindow(),
        step = roundStep(span, width / 70),
        shapes: SVGElement[] = [];
    for (let tick = Math.ceil(from / step) * step; tick < from + span; tick += step)
        shapes.push(
            svg("path", { d: `M${x(tick)} 6v16` }),
            svg("text", { x: x(tick) + 4, y: 15 }, tick.toLocaleString()),
        );
    return { name: "Tick", kind: "ruler", height: 22, shapes };
}

const inputMarks = () => marksOf(series, ["taken", "untaken"]);
const eventMarks = () => marksOf(series, ["action", "fault"]);

function nearest(marks: Mark[], event: MouseEvent): Mark[] {
    const { x } = scale(),
        distance = (mark: Mark) => Math.abs(x(mark.tick) - x(tickAt(event)));
    const [best] = marks.filter((mark) => distance(mark) <= SNAP_PIXELS).sort((a, b) => distance(a) - distance(b));
    return marks.filter(({ tick }) => tick === best?.tick);
}

function marksUnder(event: MouseEvent): Mark[] {
    const lane = (event.target as Element).closest(".lane")?.classList;
    return nearest(lane?.contains("inputs") ? inputMarks() : lane?.contains("events") ? eventMarks() : [], event);
}

function movePlayhead(): void {
    const { x, width } = scale(),
        left = x(cursor.value);
    playhead.hidden = left < 0 || left > width;
    playhead.style.left = `${NAMES_WIDTH + left}px`;
}

function reloadMarks({ x, width }: Scale): HTMLElement[] {
    const lefts = script.value?.reloads.map((tick) => x(tick)).filter((left) => left >= 0 && left <= width) ?? [];
    return lefts.map((left) => html("div", { class: "reload", style: `left: ${NAMES_WIDTH + left}px` }));
}

function draw(): void {
    if (!series.length)
        return fill(
            axis,
            emptyState("No history yet", "An entity's frames, inputs and attributes appear here as it is played."),
        );
    const size = scale(),
        plots = plotted(),
        inputs = markLane("Inputs", inputMarks(), size);
    inputs.shapes.unshift(waitingLine(marksOf(series, ["waiting"]), size));
    const lanes = [
        ruler(size),
        inputs,
        markLane("Events", eventMarks(), size),
        ...series
            .filter(({ kind, name }) => kind === "attribute" && plots.includes(name))
            .map((item) => plotLane(item, size)),
        ...series.filter(({ kind, points }) => kind === "frame" && points.length).map((item) => frameLane(item, size)),
    ];
    fill(
        axis,
        html(
            "div",
            "lanes",
            lanes.map(({ name, kind, height, shapes }) =>
                html(
                    "div",
                    `lane ${kind}`,
                    html("span", { style: `width: ${NAMES_WIDTH}px` }, name),
                    svg("svg", { width: size.width, height }, shapes),
                ),
            ),
            reloadMarks(size),
            playhead,
        ),
    );
    movePlayhead();
}

const fetchHistory = coalesce(async () => {
    // Asking again after a tick that ran away would only wait out the time limit again.
    if (status.value?.kind === "error" && view.value?.tick !== cursor.value) return;
    const { from, span } = shownWindow();
    const request = {
        entity: chosen.value,
        from: Math.floor(from),
        to: Math.min(Math.ceil(from + span), lastTick()),
        columns: Math.round(scale().width / 2),
    };
    const answer = await askReel("history", request).catch(
        (error: Error) => void status.set({ text: error.message, kind: "error" }),
    );
    series = answer?.series ?? [];
    known = answer?.known ?? 0;
    axis.dataset.known = String(known);
    draw();
    if (answer && !answer.whole) void fetchHistory();
    else if (running.value) await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
});

/** The marks on show may be thinned, but the first and the last of a stretch are always exact. */
export async function seekMark(forward: boolean): Promise<void> {
    const [from, to] = forward ? [cursor.value + 1, lastTick()] : [firstTick(), cursor.value - 1];
    const answer = from <= to ? await askReel("history", { entity: chosen.value, from, to, columns: 1 }) : undefined;
    const mark = marksOf(answer?.series ?? [], ["taken", "untaken"]).at(forward ? 0 : -1);
    if (mark) seek(mark.tick);
}

axis.onpointerdown = (press) => {
    if (!(press.target as Element).closest("svg")) return;
    const [mark] = marksUnder(press);
    if (mark) openPanel("Why");
    seek(mark?.tick ?? tickAt(press));
    held = shownWindow();
    const move = (event: PointerEvent) => Math.abs(event.clientX - press.clientX) > 1 && seek(tickAt(event));
    drag(press, move, () => {
        held = undefined;
        return fetchHistory();
    });
};
axis.onpointermove = (event) => {
    axis.title = marksUnder(event)
        .map(({ tick, series: { name, kind } }) => `${tick}t: ${name}${kind === "untaken" ? ", not taken" : ""}`)
        .join("\n");
};
axis.onwheel = (event) => {
    if (!(event.target as Element).closest("svg")) return;
    event.preventDefault();
    const { from, span } = shownWindow(),
        all = whole(),
        pivot = tickAt(event),
        panning = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    const next = panning ? span : clamp(span * Math.exp(event.deltaY / 300), 10, all.span);
    const start = panning
        ? from + ((event.deltaX || event.deltaY) * span) / 1000
        : pivot - ((pivot - from) * next) / span;
    zoomed = next < all.span ? { from: clamp(start, all.from, all.from + all.span - next), span: next } : undefined;
    draw();
    void fetchHistory();
};

cursor.listen(() => {
    if (zoomed && !held && (cursor.value < zoomed.from || cursor.value > zoomed.from + zoomed.span))
        zoomed.from = Math.max(cursor.value - zoomed.span / 4, firstTick());
    movePlayhead();
});
subject.listen(() => (zoomed = undefined));
view.listen(() => void (held || fetchHistory()));
follow([plotChoices], draw);
new ResizeObserver(() => void fetchHistory()).observe(axis);
