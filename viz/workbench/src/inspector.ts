// The chosen entity's stack, cooldowns and attributes.
import { plotChoices, plotted, togglePlot } from "./axis";
import { attempt, type Child, fill, html, part } from "./dom";
import { reveal } from "./editor";
import { view } from "./play";
import type { Attribute, Cooldown, Frame } from "./protocol";
import { diagramName, select } from "./selection";
import { follow } from "./signal";
import { stateOf } from "./tables";

/** Acts on the press, since the row may be drawn anew before a click is over. */
function row(classes: string, title: string, action: () => unknown, ...children: Child[]): HTMLElement {
    const element = html("button", { class: `row ${classes}`, title }, children);
    element.onpointerdown = () => attempt(action);
    element.onclick = ({ detail }) => void (detail === 0 && attempt(action));
    return element;
}

function meter(share: number): HTMLElement {
    return html("i", { class: "meter", style: `width: ${100 * share}%` });
}

function frameRow(frame: Frame): HTMLElement {
    const facts = [
        frame.stacks > 1 && `×${frame.stacks}`,
        frame.suspended && "suspended",
        frame.timed && `${frame.left}t left`,
        frame.base && "base",
    ];
    const open = () => {
        diagramName.set(stateOf(frame.leaf)?.home ?? diagramName.value);
        return select(`state-${frame.leaf}`);
    };
    return row(
        frame.base ? "frame base" : "frame",
        frame.variables.map(([name, value]) => `${name} = ${value}`).join("\n"),
        open,
        html(
            "b",
            "grow",
            frame.path.split(/(?<=\.)/).map((name) => [name, html("wbr")]),
        ),
        html("small", {}, facts.filter(Boolean).join(" · ")),
        frame.timed && meter(frame.left / frame.duration),
    );
}

function cooldownRow({ name, label, charges, most, left, time }: Cooldown): HTMLElement {
    const words = [most > 1 ? `${charges} of ${most}` : charges > 0 && "ready", left > 0 && `${left}t`]
        .filter(Boolean)
        .join(" · ");
    return html(
        "div",
        "row cooldown",
        html("span", "grow", name, " ", html("small", {}, label)),
        html("span", charges ? "good" : "muted", words),
        left > 0 && meter(Math.min(left / time, 1)),
    );
}

function attributeRows({ name, value, base, share, modifiers }: Attribute): Child {
    return [
        row(
            `attribute${plotted().includes(name) ? " plotted" : ""}`,
            "Plot it on the time axis, or stop",
            () => togglePlot(name),
            html("span", "grow", name),
            html("b", { "data-attribute": name }, value),
            share !== undefined && meter(Math.min(share, 1)),
        ),
        modifiers.length > 0 && html("div", "row modifier", html("span", "grow", "stored"), base),
        modifiers.map(({ state, effect, place }) =>
            row("modifier", effect, () => reveal(place), html("span", {}, state), html("span", "grow effect", effect)),
        ),
    ];
}

function section(title: string, rows: Child[]): Child {
    return rows.length > 0 && [html("h3", {}, title), rows];
}

follow([view, plotChoices], () => {
    const { frames = [], cooldowns = [], attributes = [] } = view.value?.inspection ?? {};
    const isGauge = (attribute: Attribute) => Number(attribute.share !== undefined);
    const gaugesFirst = [...attributes].sort((a, b) => isGauge(b) - isGauge(a));
    fill(
        part("inspector"),
        section("Stack, top first", frames.map(frameRow).reverse()),
        section("Cooldowns", cooldowns.map(cooldownRow)),
        section("Attributes", gaugesFirst.map(attributeRows)),
    );
});
