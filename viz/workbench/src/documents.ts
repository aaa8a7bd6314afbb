// The open files: their text, their undo history, and how each stands to the disk.
import { EditorState, type Extension, type Text, type Transaction, type TransactionSpec } from "@codemirror/state";
import { isolateHistory, redo, undo } from "@codemirror/commands";
import { dialog, toast } from "./dom";
import { beside, fileName } from "./paths";
import type { Place, Texts } from "./protocol";
import { ask } from "./server";
import { Signal } from "./signal";
import type { Change } from "./xml";

export class Doc {
    state: EditorState;
    /** As the disk had it at `version`, which is "" for a file that was never saved. */
    saved: Text;
    /** It is in no encoding that pdac can tell, which saving mends. */
    guessed = false;
    /** Playing has added lines to it. */
    playedInto = false;
    private lineEnd = "\n";

    constructor(
        readonly path: string,
        text: string,
        public version: string,
        readonly writable: boolean,
    ) {
        this.state = EditorState.create({
            doc: this.adopt(text),
            extensions: [hooks.extensions(path), EditorState.readOnly.of(!writable)],
        });
        this.saved = this.state.doc;
    }

    /** Notes how the file is laid out, and gives its text as the editor holds it. */
    adopt(bytes: string): string {
        this.lineEnd = /\r\n?|\n/.exec(bytes)?.[0] ?? "\n";
        return bytes.replace(/\r\n?/g, "\n");
    }

    get text(): string {
        return this.state.doc.toString();
    }
    get bytes(): string {
        return this.text.replaceAll("\n", this.lineEnd);
    }
    get dirty(): boolean {
        return this.guessed || !this.state.doc.eq(this.saved);
    }
    get changedOnDisk(): boolean {
        const version = disk.value[this.path];
        return this.writable && version !== undefined && version !== this.version;
    }

    get goneFromDisk(): boolean {
        return this.writable && !!this.version && !(this.path in disk.value);
    }

    offset(line: number, column: number): number {
        const { from, text } = this.state.doc.line(Math.max(1, Math.min(line, this.state.doc.lines)));
        return from + [...text].slice(0, column - 1).join("").length;
    }

    update(spec: TransactionSpec): void {
        this.apply([this.state.update(spec)]);
    }

    apply(transactions: readonly Transaction[]): void {
        this.state = transactions.at(-1)?.state ?? this.state;
        hooks.applied(this, transactions);
        if (transactions.some((transaction) => transaction.docChanged)) edited.set(this);
        for (const transaction of transactions) stepOthers(this, transaction);
    }

    /** One step of undo. */
    edit(changes: Change[]): void {
        if (!this.writable)
            throw new Error(
                `${fileName(this.path)} is read-only here. Only files under ${folders.own} can be changed; start with --folder for more.`,
            );
        this.update({ changes, annotations: isolateHistory.of("full") });
    }
}

/** Each holds the texts before and after one edit that spanned several files. */
const jointEdits: { doc: Doc; before: Text; after: Text }[][] = [];

/** One step of undo, in whichever of the files it is taken. */
export function editTogether(changes: Map<Doc, Change[]>): void {
    const parts = [...changes].map(([doc, list]) => {
        const before = doc.state.doc;
        doc.edit(list);
        return { doc, before, after: doc.state.doc };
    });
    if (parts.length > 1) jointEdits.unshift(parts);
}

export function stepHistory(doc: Doc, forward: boolean): void {
    (forward ? redo : undo)({ state: doc.state, dispatch: (transaction) => doc.apply([transaction]) });
}

function stepOthers(doc: Doc, transaction: Transaction): void {
    const forward = transaction.isUserEvent("redo");
    if (!forward && !transaction.isUserEvent("undo")) return;
    const [from, to] = forward ? (["before", "after"] as const) : (["after", "before"] as const);
    const parts = jointEdits.find((joint) =>
        joint.some(
            (part) => part.doc === doc && part[from].eq(transaction.startState.doc) && part[to].eq(transaction.newDoc),
        ),
    );
    for (const part of parts ?? []) if (part.doc.state.doc.eq(part[from])) stepHistory(part.doc, forward);
}

/** Set by the editor. */
export const hooks: {
    extensions(path: string): Extension;
    applied(doc: Doc, transactions: readonly Transaction[]): void;
} = {
    extensions: () => [],
    applied: () => undefined,
};
export const folders = { own: "", library: "" };
export const docs = new Map<string, Doc>();
/** The version of each file in the folder. */
export const disk = new Signal<Record<string, string>>({});
export const edited = new Signal<Doc | undefined>(undefined);
export const stored = new Signal<Doc | undefined>(undefined);

export function shortPath(path: string): string {
    if (path.startsWith(folders.own + "/")) return path.slice(folders.own.length + 1);
    return path.startsWith(folders.library + "/") ? "std" + path.slice(folders.library.length) : path;
}

export function placeText(place: Place): string {
    return `${fileName(place.file)}:${place.line}`;
}

export async function openDoc(path: string): Promise<Doc> {
    const open = docs.get(path);
    if (open) return open;
    const file = await ask("read", { path });
    const doc =
        docs.get(path) ?? Object.assign(new Doc(path, file.text, file.version, true), { guessed: file.guessed });
    docs.set(path, doc);
    if (doc.goneFromDisk) disk.set({ ...disk.value, [path]: doc.version });
    if (doc.guessed) edited.set(doc);
    return doc;
}

export function lendDoc(path: string, text: string): void {
    const doc = docs.get(path);
    if (doc) replaceText(doc, text);
    else docs.set(path, new Doc(path, text, "outside", false));
}

/** An unsaved scenario beside that file, under a name that is free. */
export function draftScenario(neighbour: string, stem: string, text: string): Doc {
    let path = beside(neighbour, `${stem}.scn`);
    for (let n = 2; docs.has(path) || path in disk.value; n++) path = beside(neighbour, `${stem}-${n}.scn`);
    const doc = new Doc(path, text, "", true);
    docs.set(path, doc);
    return doc;
}

export function unsavedTexts(): Texts {
    const unsaved = [...docs.values()].filter((doc) => doc.dirty || !doc.version);
    return Object.fromEntries(unsaved.map((doc) => [doc.path, doc.text]));
}

/** Changes only the part that differs, so that the cursor and the scroll stay. */
function replaceText(doc: Doc, bytes: string): void {
    const before = doc.text,
        after = doc.adopt(bytes),
        shorter = Math.min(before.length, after.length);
    let head = 0,
        tail = 0;
    while (head < shorter && before[head] === after[head]) head++;
    while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    const changes = { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
    const transaction = doc.state.update({ changes, annotations: isolateHistory.of("full") });
    doc.saved = transaction.newDoc;
    if (before !== after) doc.apply([transaction]);
}

export async function reload(doc: Doc): Promise<void> {
    const before = doc.state.doc,
        file = await ask("read", { path: doc.path });
    if (doc.state.doc !== before) return;
    doc.version = file.version;
    doc.guessed = file.guessed;
    replaceText(doc, file.text);
    disk.set({ ...disk.value, [doc.path]: file.version });
    stored.set(doc);
}

/** The new version, or undefined if the file is not the one expected and the user would rather keep it. */
export async function write(path: string, text: string, expected: string): Promise<string | undefined> {
    const { saved, version } = await ask("save", { path, text, version: expected });
    if (saved) {
        const doc = docs.get(path);
        if (doc?.version === expected && doc.bytes === text) doc.version = version;
        disk.set({ ...disk.value, [path]: version });
        return version;
    }
    const title = `${fileName(path)} ${expected ? "has changed on disk" : "already exists"}`;
    const answer = await dialog(title, "Saving would replace what is there now.", ["Leave it", "Overwrite"]);
    return answer === "Overwrite" ? write(path, text, version) : undefined;
}

export async function save(doc: Doc): Promise<void> {
    const text = doc.state.doc,
        version = await write(doc.path, doc.bytes, doc.version);
    if (!version) return;
    doc.version = version;
    doc.saved = text;
    doc.guessed = doc.playedInto = false;
    stored.set(doc);
    toast(`Saved ${shortPath(doc.path)}`);
}

/** Reloads what has changed on disk, unless it also has unsaved edits. Gives the file that pdac was started for. */
export async function lookAtDisk(): Promise<string> {
    const known = disk.value,
        { first, folder, library, versions } = await ask("files", { open: [...docs.keys()] });
    Object.assign(folders, { own: folder, library });
    // A save that came meanwhile knows better.
    if (known === disk.value && JSON.stringify(versions) !== JSON.stringify(known)) disk.set(versions);
    for (const doc of docs.values()) if (doc.changedOnDisk && doc.version && !doc.dirty) await reload(doc);
    return first;
}
