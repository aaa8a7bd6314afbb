// Spawning entities, choosing one, and sending it inputs.
import { docs } from "./documents";
import { attempt, button, choice, dialog, emptyState, field, fill, html, part, suggesting } from "./dom";
import { act, chosen, chosenEntity, isRecording, script, spawn, view } from "./play";
import type { Entity, Input, Parameter } from "./protocol";
import { diagram, diagramName } from "./selection";
import { follow, whenChanged } from "./signal";
import { lineage, outline, sound, subject } from "./tables";

const KEYS = "123456789",
    USUAL_INPUTS = 10;
/** What was typed for "entity input parameter". */
const typed = new Map<string, string>();
const expanded = new Set<string>();
let offered: Input[] = [];
let showsAll = false;

const namedEntities = () => view.value?.entities.filter(({ named }) => named).map(({ name }) => name) ?? [];

function freeName(): string {
    const text = docs.get(subject.value)?.text ?? "";
    for (let n = 0; ; n++) {
        const name = String.fromCharCode(97 + (n % 26)) + (n < 26 ? "" : Math.floor(n / 26));
        if (!new RegExp(`\\b(spawn|name)\\s+${name}\\b`).test(text)) return name;
    }
}

export async function askSpawn(): Promise<void> {
    const characters = outline()?.characters ?? [];
    if (!characters.length) throw new Error("The tables have no character to spawn.");
    const character = choice(
        characters.map(({ name }) => name),
        characters[diagram()?.character ?? 0]?.name,
        { name: "character" },
    );
    const name = html("input", {
        name: "name",
        value: freeName(),
        required: true,
        pattern: "[\\p{L}_][\\p{L}\\p{N}_]*",
    });
    const values = html("input", { name: "with", placeholder: "team: 2, x: 1", spellcheck: "false" });
    if (
        await dialog(
            "Spawn an entity",
            [field("Character", character), field("Name", name), field("Attributes", values)],
            ["Spawn"],
        )
    )
        spawn(name.value, character.value, values.value.trim());
}

function suggestions({ type, choices }: Parameter): string[] {
    if (choices) return choices.map((value) => `${type}.${value}`);
    if (type === "entity") return [...namedEntities().filter((name) => name !== chosenEntity()?.name), "none"];
    return type === "bool" ? ["true", "false"] : [];
}

const slot = (input: Input, parameter: Parameter) => `${chosenEntity()?.name} ${input.name} ${parameter.name}`;

/** An entity parameter starts as somebody else, since that is nearly always what is meant. */
function valueOf(input: Input, parameter: Parameter): string {
    const fallback =
        parameter.type === "entity" ? suggestions(parameter)[0] : (parameter.value ?? suggestions(parameter)[0]);
    return typed.get(slot(input, parameter)) || (fallback ?? { text: "''", state: "none" }[parameter.type] ?? "0");
}

function send(input: Input): void {
    const entity = chosenEntity();
    if (!entity?.named) throw new Error("Choose an entity that the scenario has named.");
    const given = input.parameters.filter((parameter) => valueOf(input, parameter) !== parameter.value);
    const values = given.map((parameter) => `${parameter.name}: ${valueOf(input, parameter)}`).join(", ");
    act(`send ${entity.name} ${input.name}${values && ` with ${values}`}`);
}

export function sendByKey(key: string): void {
    const input = offered[KEYS.indexOf(key)];
    if (input) send(input);
}

/** Those that its own states and floor listen for come first, and what only other entities send comes last. */
function inputsFor(character: number): Input[] {
    const { inputs = [], transitions = [] } = outline() ?? {},
        family = lineage(character);
    const heard = new Set(
        transitions
            .filter((transition) => family.includes(transition.character))
            .flatMap((transition) => transition.inputs),
    );
    for (const { id, hears } of inputs) if (heard.has(id)) hears.forEach((named) => heard.add(named));
    const rank = (input: Input) => Number(input.forced) + 2 * Number(!heard.has(input.id));
    return inputs.filter(({ hears }) => !hears.length).sort((a, b) => rank(a) - rank(b));
}

function parameterField(input: Input, parameter: Parameter): HTMLElement {
    const [box, list] = suggesting(suggestions(parameter), {
        value: typed.get(slot(input, parameter)),
        placeholder: valueOf(input, parameter),
        name: parameter.name,
    });
    box.oninput = () => typed.set(slot(input, parameter), box.value.trim());
    box.onkeydown = ({ key }) => void (key === "Enter" && attempt(() => send(input)));
    return field(parameter.name, [box, list]);
}

function inputControl(input: Input, index: number): HTMLElement {
    const open = expanded.has(input.name),
        key = KEYS[index];
    const toggle = () => {
        if (!expanded.delete(input.name)) expanded.add(input.name);
        draw();
    };
    return html(
        "div",
        { class: `input${open ? " open" : ""}`, "data-input": input.name },
        button([key && html("kbd", {}, key), input.name], () => send(input), { class: "send", title: input.label }),
        input.parameters.length > 0 &&
            button("⋯", toggle, { "aria-label": `Parameters of ${input.name}`, "aria-expanded": String(open) }),
        open && input.parameters.map((parameter) => parameterField(input, parameter)),
    );
}

/** The diagram follows, unless it already shows something that this entity can be in. */
function showDiagramOfChosen(): void {
    const owner = diagram()?.character ?? -1,
        character = chosenEntity()?.character ?? -1;
    const overview = outline()?.diagrams.find((other) => other.kind === "overview" && other.character === character);
    if (overview && owner >= 0 && !lineage(character).includes(owner)) diagramName.set(overview.name);
}

function chip({ handle, name, character }: Entity): HTMLElement {
    const element = button(name, () => chosen.set(handle), {
        "aria-pressed": String(handle === chosen.value),
        title: outline()?.characters[character]?.name,
    });
    // Entities come and go while it runs, and a click needs its button to last until it is let go.
    element.onpointerdown = () => chosen.set(handle);
    return element;
}

/** What the tables spawn has one row of its own, so that the buttons below stay where they are. */
function drawEntities(): void {
    const entities = view.value?.entities ?? [];
    fill(part("entities"), entities.filter(({ named }) => named).map(chip));
    fill(part("spawned"), entities.filter(({ named }) => !named).map(chip));
}

function inputList(): HTMLElement[] {
    const toggle = () => {
        showsAll = !showsAll;
        draw();
    };
    const list = html("div", "inputs", offered.slice(0, showsAll ? undefined : USUAL_INPUTS).map(inputControl)),
        hidden = offered.length - USUAL_INPUTS;
    return hidden > 0 ? [list, button(showsAll ? "Fewer" : `${hidden} more`, toggle, { class: "link more" })] : [list];
}

function draw(): void {
    const entity = chosenEntity();
    offered = entity?.named && !isRecording() ? inputsFor(entity.character) : [];
    fill(
        part("inputs"),
        !view.value
            ? emptyState("Nothing is playing", "The world appears once the tables and the scenario have no errors.")
            : !view.value.entities.length
              ? emptyState(
                    "The world is empty",
                    "Spawn a character, then send it inputs and watch its states light up.",
                    !isRecording() && button("Spawn a character", askSpawn, { class: "primary" }),
                )
              : !entity
                ? emptyState("It is not here on this tick", "Choose another entity, or move along the time axis.")
                : offered.length > 0 && [html("h3", {}, `Send to ${entity.name}`), inputList()],
    );
}

chosen.listen(showDiagramOfChosen);
follow(
    [view, chosen],
    whenChanged(() => [view.value?.entities, chosen.value], drawEntities),
);
follow(
    [view, chosen, sound, script],
    whenChanged(
        () => [!view.value, !view.value?.entities.length, namedEntities(), chosenEntity(), sound.value?.revision],
        draw,
    ),
);
