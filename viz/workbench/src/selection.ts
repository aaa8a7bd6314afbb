// Which diagram is shown and what is selected in it, kept in step with the editor's cursor.
import { caret, reveal, shown } from "./editor";
import type { Diagram, Place } from "./protocol";
import { Signal } from "./signal";
import { outline, sound, stateOf } from "./tables";
import { XmlElement } from "./xml";

/** As in the diagrams' classes: "state-3", "transition-12" or "character-0". */
export type Key = string;

export const diagramName = new Signal("");
export const selected = new Signal<Key | undefined>(undefined);
export const diagram = (): Diagram | undefined => outline()?.diagrams.find(({ name }) => name === diagramName.value);

/** Everything that is written somewhere. A floor has the id of a state, and the place of its character. */
export function things(): { key: Key; place: Place; home?: string }[] {
    const { states = [], transitions = [], characters = [], diagrams = [] } = outline() ?? {};
    const overview = (id: number) =>
        diagrams.find(({ kind, character }) => kind === "overview" && character === id)?.name;
    return [
        ...transitions.map(({ id, place, home }) => ({ key: `transition-${id}`, place, home })),
        ...states.map(({ id, place, home }) => ({ key: `state-${id}`, place, home })),
        ...characters.map(({ id, place }) => ({ key: `character-${id}`, place, home: overview(id) })),
        ...characters.map(({ id, place }) => ({ key: `state-${states.length + 1 + id}`, place })),
    ];
}

export const placeOf = (key: Key | undefined) => things().find((thing) => thing.key === key)?.place;
export const stateAt = (key: Key | undefined) => stateOf(Number(/^state-(\d+)$/.exec(key ?? "")?.[1]));

export async function select(key: Key | undefined): Promise<void> {
    const place = placeOf(key);
    selected.set(key);
    if (place) await reveal(place);
}

/** What is written around the cursor, innermost first. Heirs share their parent's text, so there may be several. */
function thingsAtCaret(): ReturnType<typeof things> {
    const doc = shown.value;
    if (!doc) return [];
    const here = things().filter(({ place }) => place.file === doc.path);
    for (let element = XmlElement.at(doc.text, caret.value); element; element = element.parent) {
        const { from, to } = element.startTag;
        const found = here.filter(
            ({ place }) => from <= doc.offset(place.line, place.column) && doc.offset(place.line, place.column) < to,
        );
        if (found.length) return found;
    }
    return [];
}

caret.listen(() => {
    const found = thingsAtCaret(),
        visible = found.find(({ key }) => document.querySelector(`#canvas .${key}`));
    const thing = visible ?? found[0];
    if (!visible && thing?.home) diagramName.set(thing.home);
    selected.set(thing?.key);
});

sound.listen(() => {
    // Ids change with the tables.
    selected.value = undefined;
    diagramName.set((diagram() ?? outline()?.diagrams[0])?.name ?? "");
});
