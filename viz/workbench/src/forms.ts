// Edits that are made on a diagram. Each is a small change of the text, which the diagram then follows.
import { valuesFor } from "./completion";
import { type Doc, docs, editTogether, openDoc, unsavedTexts } from "./documents";
import { dialog, field, html, plural, sentence, suggesting, toast } from "./dom";
import { showOffset } from "./editor";
import type { Grip, Place } from "./protocol";
import { diagram, type Key, placeOf, selected, stateAt } from "./selection";
import { ask } from "./server";
import { check, formAt, isFresh, outline, subject } from "./tables";
import { type Change, emptyTag, retime, type Settings, XmlElement } from "./xml";

/** Shown at once, with those that are already written. The others are folded away. */
const USUAL: Record<string, string[]> = {
    state: ["name", "extends", "tags", "duration", "blocks", "cancels"],
    on: ["input", "after", "when", "to", "push"],
    character: ["name", "extends", "initial"],
};

/** Shown in an empty field. */
const HINTS: Record<string, string> = {
    extends: "another, whose settings it inherits",
    tags: "words to match it by, such as Busy",
    duration: "how long it lasts, such as 30t or 2s",
    blocks: "inputs that stop at it",
    cancels: "states that it ends when it lands",
    initial: "the state that it starts in",
    input: "the input that it answers",
    after: "or a time since entry, such as 12t",
    when: "a condition, such as hp > 0",
    to: "the state that this frame becomes",
    push: "or a state to put on the stack",
};

const BEHIND = "The diagram is behind the text. Wait a moment, or mend the errors in the tables.";

interface Target {
    doc: Doc;
    text: string;
    element: XmlElement;
    offset: number;
}

function locate(place: Place | undefined): Target {
    if (!isFresh()) throw new Error(BEHIND);
    const doc = place && docs.get(place.file),
        offset = place && doc?.offset(place.line, place.column);
    const element = doc && offset !== undefined ? XmlElement.at(doc.text, offset) : undefined;
    if (!doc || !element || offset === undefined) throw new Error("Select a state or a transition first.");
    return { doc, text: doc.text, element, offset };
}

function commit({ doc, text }: Target, changes: Change[], others = new Map<Doc, Change[]>()): void {
    if (doc.text !== text) throw new Error("The file changed meanwhile, so nothing was done.");
    if (!changes[0]) return;
    const uses = others.get(doc) ?? [];
    const start = Math.min(...changes.map(({ from, insert }) => from + insert.lastIndexOf("  <") + 1)),
        shift = doc.state.changes(uses).mapPos(Math.min(start, text.length)) - Math.min(start, text.length);
    editTogether(new Map([[doc, changes], ...others]).set(doc, [...changes, ...uses]));
    showOffset(doc, start + shift);
    void check();
}

async function askSettings(
    title: string,
    path: string[],
    values: Settings,
    labels: string[],
    complaint = "",
): Promise<[string, Settings]> {
    const usual = USUAL[path.at(-1) ?? ""] ?? [];
    const rows = (formAt(path)?.settings ?? []).map(({ name, required }) => {
        const words = valuesFor(path, name).map(({ label }) => label);
        // A text field drops line breaks, so one that is left alone must not count as changed.
        const [input, list] = suggesting(words, {
            name,
            required,
            placeholder: HINTS[name],
            value: values[name]?.replace(/\n\s*/g, " "),
        });
        return { name, input, row: field(name, [input, list]), first: usual.includes(name) || !!values[name] };
    });
    const more = html(
        "details",
        {},
        html("summary", {}, "More settings"),
        rows.map(({ first, row }) => !first && row),
    );
    const answer = await dialog(
        title,
        [complaint && html("p", "bad", complaint), rows.map(({ first, row }) => first && row), more],
        labels,
    );
    const typed = ({ name, input }: (typeof rows)[number]) =>
        input.value === input.defaultValue ? (values[name] ?? "") : input.value.trim();
    return [answer, Object.fromEntries(rows.map((row) => [row.name, typed(row)]))];
}

/** The uses of a state under its new name, in all the folder's files, but for those that `own` changes anyway. */
async function renamedUses(place: Place, name: string, target: Target, own: Change[]): Promise<Map<Doc, Change[]>> {
    const { changes } = await ask("rename", { path: subject.value, texts: unsavedTexts(), place, name });
    const uses = new Map<Doc, Change[]>();
    for (const { place, before, after } of changes) {
        const doc = await openDoc(place.file),
            from = doc.offset(place.line, place.column),
            to = from + before.length;
        if (doc.state.sliceDoc(from, to) !== before) throw new Error("A file changed meanwhile. Try again.");
        if (doc !== target.doc || !own.some((change) => change.from < to && from < change.to))
            uses.set(doc, [...(uses.get(doc) ?? []), { from, to, insert: after }]);
    }
    return uses;
}

async function applySettings(place: Place, target: Target, settings: Settings): Promise<void> {
    const { element } = target,
        own = Object.entries(settings).flatMap(([name, value]) => element.set(name, value));
    if (element.name !== "state" || !settings.name || settings.name === element.settings.name)
        return commit(target, own);
    const uses = await renamedUses(place, settings.name, target, own),
        count = [...uses.values()].flat().length;
    commit(target, own, uses);
    toast(
        count ? `Renamed, with ${plural(count, "use")} in ${plural(uses.size, "file")}.` : "Renamed. Nothing uses it.",
    );
}

/** If the change is refused, the form comes back as it was filled in. */
export async function editSelected(): Promise<void> {
    const place = placeOf(selected.value),
        target = locate(place),
        { element } = target;
    const title = element.name === "on" ? "Change the transition" : `Change ${element.settings.name}`;
    for (let values = element.settings, complaint = ""; place;) {
        const [answer, settings] = await askSettings(title, element.path, values, ["Apply", "Delete"], complaint);
        if (answer === "Delete") commit(target, element.remove());
        if (answer !== "Apply") return;
        complaint = await applySettings(place, target, (values = settings)).then(() => "", sentence);
        if (!complaint) return;
    }
}

async function addChild(target: Target, title: string, name: string, values: Settings): Promise<void> {
    const [answer, settings] = await askSettings(title, [...target.element.path, name], values, ["Add"]);
    if (answer) commit(target, target.element.append(emptyTag(name, settings)));
}

/** Inside the selected state, or else in the diagram's character. */
export async function addState(): Promise<void> {
    const holder = stateAt(selected.value) ?? outline()?.characters[diagram()?.character ?? -1];
    if (!holder) throw new Error("Open a character's diagram, or select the state that is to hold the new one.");
    await addChild(locate(holder.place), `Add a state to ${holder.name}`, "state", {});
}

/** Within one frame it is a switch. Toward another top-level state it is a push, which the form can change. */
export async function addTransition(from: Key, to: Key): Promise<void> {
    const source = stateAt(from),
        goal = stateAt(to);
    if (!goal) throw new Error("A transition must end on a state.");
    const namesakes = outline()?.states.filter(({ name }) => name === goal.name).length;
    const name = namesakes === 1 ? goal.name : goal.fullName;
    const outcome: Settings = source && (source.top === goal.top || goal.parent) ? { to: name } : { push: name };
    await addChild(
        locate(placeOf(from)),
        `Add a transition from ${source?.name ?? "the floor"} to ${goal.name}`,
        "on",
        outcome,
    );
}

export function moveGrip(grip: Grip, by: number): void {
    const target = locate(grip.override ?? grip.place);
    const text = retime(grip.text, grip.ticks, grip.shown + by, outline()?.tickRate ?? 1);
    if (grip.override) return commit(target, target.element.set("duration", text));
    if (!target.text.startsWith(grip.text, target.offset)) throw new Error(BEHIND);
    commit(target, [{ from: target.offset, to: target.offset + grip.text.length, insert: text }]);
    if (grip.name) toast(`${grip.name} is now ${text}, wherever it is used.`);
}
