// What pauses a run.
import { button, choice, emptyState, fill, html, part } from "./dom";
import { setBadge } from "./panels";
import { breaks, script } from "./play";
import { follow } from "./signal";
import { outline, sound } from "./tables";

type Kind = "states" | "inputs" | "conditions";
const LEADS: Record<Kind, string> = { states: "On entering ", inputs: "On the input ", conditions: "When " };
const adders = html("div", "line"),
    list = html("div");

function change(kind: Kind, items: string[]): void {
    breaks.set({ ...breaks.value, [kind]: [...new Set(items)] });
}

function picker(kind: Kind, prompt: string, names: string[]): HTMLElement {
    const select = choice([prompt, ...names], prompt, { "aria-label": prompt, class: "grow" });
    select.onchange = () => {
        change(kind, [...breaks.value[kind], select.value]);
        select.value = prompt;
    };
    return select;
}

function row(kind: Kind, item: string, index: number): HTMLElement {
    const mistake = kind === "conditions" && script.value?.mistakes[index];
    return html(
        "div",
        "step",
        html("div", "grow", LEADS[kind], html("code", {}, item), mistake && html("div", "bad", mistake)),
        button(
            "Remove",
            () =>
                change(
                    kind,
                    breaks.value[kind].filter((other) => other !== item),
                ),
            { class: "link" },
        ),
    );
}

const condition = html("input", {
    class: "grow",
    placeholder: "On an expression, such as a.hp < 100 ⏎",
    "aria-label": "Expression",
    spellcheck: "false",
});
condition.onkeydown = ({ key }) => {
    if (key !== "Enter" || !condition.value.trim()) return;
    change("conditions", [...breaks.value.conditions, condition.value.trim()]);
    condition.value = "";
    condition.blur();
};
const faults = html("input", { type: "checkbox", checked: breaks.value.faults });
faults.onchange = () => breaks.set({ ...breaks.value, faults: faults.checked });
fill(part("breaks"), adders, html("div", "line", condition), list);

follow([sound], () =>
    fill(
        adders,
        picker("states", "On a state…", outline()?.states.map(({ fullName }) => fullName) ?? []),
        picker("inputs", "On an input…", outline()?.inputs.map(({ name }) => name) ?? []),
        html("label", "check", faults, "On a fault"),
    ),
);
follow([breaks, script], () => {
    const rows = (["states", "inputs", "conditions"] as const).flatMap((kind) =>
        breaks.value[kind].map((item, i) => row(kind, item, i)),
    );
    fill(
        list,
        rows.length ? rows : emptyState("No breaks yet", "Add one above, and Run pauses on the tick that it happens."),
    );
    setBadge("Breaks", rows.length);
});
