// The diagram pane: fetches the picture, and lights up what is active, selected, found or untested.
import { button, emptyState, fill, html, part, sentence } from "./dom";
import { addState, editSelected } from "./forms";
import { bringIntoView, drawing, graphElement, showGraph } from "./graph";
import { icon } from "./icons";
import { query } from "./navigator";
import { view } from "./play";
import { diagram, diagramName, type Key, selected, things } from "./selection";
import { ask } from "./server";
import { coalesce, follow, Signal } from "./signal";
import { starterOffer } from "./starter";
import { outline, sound, stateOf, tableProblems } from "./tables";
import { timelineElement } from "./timeline";
import { exercised, placeKey } from "./trials";

const canvas = part("canvas");
let drawn = "";
/** Whether the diagram also takes the room of the editor and the time axis. */
export const enlarged = new Signal(false);

function mark(name: string, keys: Key[]): void {
    const wanted = new Set(keys.flatMap((key) => [...canvas.getElementsByClassName(key)]));
    for (const element of canvas.querySelectorAll(`.${name}`)) if (!wanted.has(element)) element.classList.remove(name);
    for (const element of wanted) element.classList.add(name);
}

function ancestry(id: number): Key[] {
    return id ? [`state-${id}`, ...ancestry(stateOf(id)?.parent ?? 0)] : [];
}

function lightUp(): void {
    const frames = view.value?.inspection?.frames ?? [],
        steps = view.value?.steps ?? [];
    mark(
        "active",
        frames.flatMap(({ leaf }) => ancestry(leaf)),
    );
    mark(
        "fired",
        steps.filter(({ kind }) => kind === "transition").map(({ transition }) => `transition-${transition}`),
    );
    const playing = frames.find(({ leaf, timed }) => timed && stateOf(leaf)?.top === diagram()?.states[0]);
    canvas.style.setProperty("--elapsed", String(playing?.elapsed ?? 0));
    canvas.classList.toggle("playing", !!playing);
}

function markSelected(): void {
    mark("selected", selected.value ? [selected.value] : []);
    const element = graphElement.querySelector(".selected");
    if (element) bringIntoView(element);
}

function markUntested(): void {
    const hits = exercised.value,
        stateCount = outline()?.states.length ?? 0;
    const countable = (key: Key) => key.startsWith("transition") || Number(key.slice("state-".length)) <= stateCount;
    mark(
        "untested",
        hits
            ? things()
                  .filter(({ key, place }) => countable(key) && !hits.has(placeKey(place)))
                  .map(({ key }) => key)
            : [],
    );
}

function markFound(): void {
    const wanted = query.value.toLowerCase();
    for (const element of canvas.querySelectorAll(".node, .edge, .track"))
        element.classList.toggle("found", !!wanted && !!element.textContent?.toLowerCase().includes(wanted));
}

/** A grip that is moved with the keys keeps the focus when its timeline is drawn anew. */
function keepingFocus(redraw: () => void): void {
    const grips = () => [...canvas.querySelectorAll<HTMLElement>(".grip")];
    const focused = grips().findIndex((grip) => grip === document.activeElement),
        scroll = canvas.scrollTop;
    redraw();
    canvas.scrollTop = scroll;
    grips()[focused]?.focus();
}

const draw = coalesce(async () => {
    const tables = sound.value,
        name = diagramName.value;
    if (!tables)
        return fill(
            canvas,
            starterOffer() ??
                emptyState(
                    "Nothing to draw yet",
                    "Diagrams appear once the tables have no errors. See Problems, below.",
                ),
        );
    if (!name)
        return fill(
            canvas,
            emptyState("No characters yet", "Add a ", html("code", {}, '<character name="Hero"/>'), " to the tables."),
        );
    try {
        const { svg, timeline } = await ask("diagram", { path: tables.path, texts: tables.texts, name });
        keepingFocus(() => fill(canvas, timeline ? timelineElement(timeline) : graphElement));
        if (svg) showGraph(svg, name !== drawn);
        canvas.dataset.diagram = drawn = name;
        for (const refresh of [lightUp, markSelected, markUntested, markFound, drawNote]) refresh();
    } catch (error) {
        fill(canvas, emptyState("This diagram cannot be drawn", sentence(error)));
    }
});

function drawToolbar(): void {
    const current = diagram(),
        editable = current && ["overview", "states", "floor"].includes(current.kind);
    fill(
        part("canvas-bar"),
        html("strong", "grow", current?.title ?? ""),
        editable && [
            button("+ State", addState, { title: "Add a state to the character, or inside the selected state" }),
            button("+ Transition", () => drawing.set(!drawing.value), {
                "aria-pressed": String(drawing.value),
                title: "Then drag from one state to another (Shift-drag)",
            }),
        ],
        current &&
            button("Change…", editSelected, {
                disabled: !selected.value,
                title: "Change the selected state or transition (E)",
            }),
        button(icon("enlarge"), () => enlarged.set(!enlarged.value), {
            "aria-label": "Enlarge",
            "aria-pressed": String(enlarged.value),
            title: "Give the diagram the whole window (D)",
        }),
    );
}

function coverageNote(): string {
    if (canvas.querySelector(".untested")) return "What no test exercised is marked in pink.";
    return ["script", "pattern"].includes(diagram()?.kind ?? "")
        ? "Coverage is marked on states and transitions, and this diagram has neither."
        : "The tests exercised every state and transition here.";
}

function drawNote(): void {
    const broken = sound.value && tableProblems.value.some(({ severity }) => severity === "error");
    fill(
        part("canvas-note"),
        broken
            ? "The tables have errors. This is their last sound version."
            : drawing.value
              ? "Drag from one state to another."
              : exercised.value && [coverageNote(), button("Hide", () => exercised.set(undefined))],
    );
}

follow([diagramName], () => void draw());
follow([diagramName, selected, drawing, enlarged], drawToolbar);
enlarged.listen(() => document.body.classList.toggle("enlarged", enlarged.value));
view.listen(lightUp);
selected.listen(markSelected);
exercised.listen(markUntested);
follow([tableProblems, drawing, exercised], drawNote);
query.listen(markFound);
