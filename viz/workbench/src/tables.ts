// The tables under study, checked again as they are typed. While they have errors, the last sound ones stay in use.
import { disk, docs, edited, folders, lendDoc, openDoc, unsavedTexts } from "./documents";
import { sentence } from "./dom";
import { beside, isTables, tidy } from "./paths";
import type { Form, Outline, Problem, State, Texts } from "./protocol";
import { ask } from "./server";
import { coalesce, debounce, Signal } from "./signal";

export interface Sound {
    outline: Outline;
    path: string;
    texts: Texts;
    /** All its text, to tell when a check brings nothing new. */
    says: string;
    revision: string;
}

/** The scenario or the recording that is played. It names the tables. */
export const subject = new Signal("");
export const sound = new Signal<Sound | undefined>(undefined);
export const tableProblems = new Signal<Problem[]>([]);
export const vocabulary: Form[] = [];
export const sources = { main: "", all: [] as string[] };

export const outline = () => sound.value?.outline;
export const stateOf = (id: number): State | undefined => outline()?.states[id - 1];
export const wordsOf = (...kinds: string[]) => kinds.flatMap((kind) => outline()?.words[kind] ?? []);

/** Whether the outline's places fit the text in the editor. */
export function isFresh(): boolean {
    return Object.entries(sound.value?.texts ?? {}).every(
        ([path, text]) => !isTables(path) || docs.get(path)?.text === text,
    );
}

/** Diagrams name a file from the main one's folder, or as "std/...". */
export function sourceNamed(name: string): string | undefined {
    const paths = [beside(sources.main, name), name.replace(/^std(?=\/)/, () => folders.library)];
    return paths.map(tidy).find((path) => sources.all.includes(path));
}

/** A character and those that it extends. */
export function lineage(character: number): number[] {
    return character < 0 ? [] : [character, ...lineage(outline()?.characters[character]?.parent ?? -1)];
}

export function formAt(path: string[]): Form | undefined {
    const child = (form: Form | undefined, name: string) =>
        form?.children.map((id) => vocabulary[id]).find((next) => next?.name === name);
    return path.reduce(child, vocabulary[0]);
}

export const check = coalesce(async () => {
    const path = subject.value,
        texts = unsavedTexts();
    // All open tables go along, so that the last sound ones outlast the saving of a broken file.
    for (const doc of docs.values()) if (doc.writable && isTables(doc.path)) texts[doc.path] = doc.text;
    try {
        const answer = await ask("check", { path, texts });
        for (const [file, text] of Object.entries(answer.sources))
            if (text === null) await openDoc(file);
            else lendDoc(file, text);
        if (path !== subject.value) return;
        Object.assign(sources, { main: answer.tables, all: Object.keys(answer.sources) });
        for (const file of sources.all)
            if (docs.get(file)?.writable) texts[file] ??= docs.get(file)?.saved.toString() ?? "";
        const says = JSON.stringify([path, sources.all.map((file) => answer.sources[file] ?? texts[file])]);
        if (answer.outline && says !== sound.value?.says)
            sound.set({ outline: answer.outline, path, texts, says, revision: crypto.randomUUID() });
        else if (sound.value?.path !== path) sound.set(undefined);
        tableProblems.set(answer.diagnostics);
    } catch (error) {
        if (sound.value?.path !== path) {
            Object.assign(sources, { main: "", all: [] });
            sound.set(undefined);
        }
        tableProblems.set([{ severity: "error", code: "", message: sentence(error) }]);
    }
});

function tablesLine(text = ""): string | undefined {
    return /^\s*tables\b.*/m.exec(text)?.[0];
}

const checkSoon = debounce(150, () => void check());
// An include may have appeared, or one outside the folder may have been changed in another window.
disk.listen(() => subject.value && checkSoon());
addEventListener("focus", () => subject.value && checkSoon());
let namedTables: string | undefined;
subject.listen(() => (namedTables = tablesLine(docs.get(subject.value)?.text)));
edited.listen(() => {
    const named = tablesLine(docs.get(subject.value)?.text);
    if (isTables(edited.value?.path ?? "") || named !== namedTables) checkSoon();
    namedTables = named;
});
