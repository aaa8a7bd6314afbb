// What happened to the chosen entity on this tick: each input's fall, frame by frame.
import { seekMark } from "./axis";
import { button, type Child, emptyState, fill, html, part, withCode } from "./dom";
import { placeLink } from "./panels";
import { chosenEntity, running, view } from "./play";
import type { Step } from "./protocol";
import { follow } from "./signal";
import { decode } from "./xml";

const VERBS: Record<string, string> = {
    push: "pushes",
    restack: "renews",
    waiting: "queues",
    refused: "refuses",
    switch: "goes to",
    pop: "loses",
    action: "does",
    begin: "begins",
    end: "ends",
    spawn: "spawns as",
    despawn: "despawns as",
    fault: "has the fault",
};

function words({ kind, subject, detail }: Step, falling: boolean): Child {
    const name = html("b", {}, subject);
    if (kind === "declined") return [name, " declines: ", withCode(detail)];
    if (kind === "transition") return [name, falling ? " answers" : [" fires", detail && `: ${detail}`]];
    if (kind === "buffered") return "The input waits as the request, and will be offered again.";
    return [VERBS[kind], " ", name, detail && `, ${detail}`];
}

function stepRow(step: Step, falling: boolean): HTMLElement {
    const parts = step.parts?.map(([text, value, depth]) =>
        html(
            "div",
            { class: "part", style: `--depth: ${depth}` },
            html("code", {}, decode(text)),
            " is ",
            html("b", {}, value),
        ),
    );
    return html("div", `step ${step.kind}`, html("div", "grow", words(step, falling), parts), placeLink(step.place));
}

function fall(input: Step, steps: Step[], taken: boolean): HTMLElement {
    const taker = steps.filter(({ kind }) => kind === "transition").at(-1)?.subject;
    return html(
        "div",
        `fall ${taken ? "taken" : "untaken"}`,
        html(
            "header",
            {},
            html("code", "grow", input.subject, " ", input.detail),
            html("b", {}, taken ? `taken by ${taker ?? "a script"}` : "not taken"),
        ),
        steps.map((step) => stepRow(step, true)),
        !taken && !steps.length && html("div", "step muted", "No active state has a transition for it."),
    );
}

function grouped(steps: Step[]): HTMLElement[] {
    const rows: HTMLElement[] = [];
    let open: { input: Step; inside: Step[] } | undefined;
    for (const step of steps) {
        if (step.kind === "input") open = { input: step, inside: [] };
        else if (!open) rows.push(stepRow(step, false));
        else if (step.kind !== "taken" && step.kind !== "untaken") open.inside.push(step);
        else {
            rows.push(fall(open.input, open.inside, step.kind === "taken"));
            open = undefined;
        }
    }
    return rows;
}

follow([view, running], () => {
    const steps = view.value?.steps ?? [],
        name = chosenEntity()?.name ?? "this entity";
    if (running.value)
        return fill(
            part("why"),
            emptyState("Running", "Pause, or click an input on the time axis, to see how it fell."),
        );
    fill(
        part("why"),
        view.value?.entities[0] &&
            html(
                "div",
                "line",
                html("span", "grow muted", `${name} on tick ${view.value.tick}`),
                button("‹ Input", () => seekMark(false), { title: "The input before ( [ )" }),
                button("Input ›", () => seekMark(true), { title: "The next input ( ] )" }),
            ),
        steps.length
            ? grouped(steps)
            : emptyState(
                  "Nothing happened on this tick",
                  "Send an input, or click one on the time axis, to see who took it or why nobody did.",
              ),
    );
});
