// One CodeMirror view, which shows one open file at a time, under a row of tabs.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { xml } from "@codemirror/lang-xml";
import { HighlightStyle, indentOnInput, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { completeScenario, completeTables, SCENARIO_WORDS } from "./completion";
import { disk, type Doc, docs, edited, folders, hooks, openDoc, reload, save, shortPath, stored } from "./documents";
import { button, fill, html, part } from "./dom";
import { fileName, isTables } from "./paths";
import type { Place } from "./protocol";
import { follow, Signal } from "./signal";
import { wrapping } from "./wrapping";

export const shown = new Signal<Doc | undefined>(undefined);
/** Set when the user, and not the page, moves the cursor. */
export const caret = new Signal(0);
const tabs = new Set<Doc>();
const view = new EditorView({
    parent: part("editor"),
    dispatchTransactions: (transactions) => shown.value?.apply(transactions),
});

const colours = HighlightStyle.define([
    { tag: [tags.tagName, tags.keyword], color: "var(--blue)" },
    { tag: [tags.attributeName, tags.number], color: "var(--violet)" },
    { tag: [tags.attributeValue, tags.string], color: "var(--green)" },
    { tag: [tags.comment, tags.angleBracket], color: "var(--muted)" },
]);

const scenarioLanguage = StreamLanguage.define({
    token(stream) {
        if (stream.match(/^#.*/)) return "comment";
        if (stream.match(/^'[^']*'/)) return "string";
        if (stream.match(/^\d[\w.%]*/)) return "number";
        if (stream.match(/^[\p{L}\p{N}_]+/u)) return SCENARIO_WORDS.includes(stream.current()) ? "keyword" : null;
        stream.next();
        return null;
    },
});

hooks.extensions = (path): Extension => [
    lineNumbers(),
    wrapping,
    lintGutter(),
    history(),
    highlightActiveLine(),
    indentOnInput(),
    syntaxHighlighting(colours),
    keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    isTables(path) ? xml() : scenarioLanguage,
    autocompletion({ override: [isTables(path) ? completeTables : completeScenario], icons: false }),
    EditorView.contentAttributes.of({ "aria-label": fileName(path) }),
];

hooks.applied = (doc, transactions) => {
    if (doc !== shown.value) return;
    view.update(transactions);
    if (transactions.some((transaction) => transaction.isUserEvent("select"))) caret.set(doc.state.selection.main.head);
};

export function addTab(doc: Doc): void {
    tabs.add(doc);
    drawTabs();
}

export function show(doc: Doc): void {
    if (doc === shown.value) return;
    tabs.add(doc);
    view.setState(doc.state);
    shown.set(doc);
    view.dispatch({ effects: EditorView.scrollIntoView(doc.state.selection.main.head, { y: "center" }) });
}

export function showOffset(doc: Doc, anchor: number): void {
    show(doc);
    doc.update({
        selection: { anchor },
        effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
}

export async function reveal(place: Place): Promise<void> {
    const doc = await openDoc(place.file);
    showOffset(doc, doc.offset(place.line, place.column));
}

/** Trying a skill must not change the test that was open, so a scenario that was played into is saved only while shown. */
export function savable(): Doc[] {
    return [...docs.values()].filter((doc) =>
        doc === shown.value ? doc.dirty || !doc.version : doc.dirty && !!doc.version && !doc.playedInto,
    );
}

export async function saveAll(): Promise<void> {
    for (const doc of savable()) await save(doc);
}

function close(doc: Doc): void {
    tabs.delete(doc);
    const [other] = tabs;
    if (doc === shown.value && other) show(other);
    drawTabs();
}

export function closeTabs(unwanted: (doc: Doc) => boolean): void {
    [...tabs].filter(unwanted).forEach(close);
}

function tab(doc: Doc): HTMLElement {
    const closable = tabs.size > 1 && !doc.dirty;
    return html(
        "span",
        `tab${doc === shown.value ? " on" : ""}${doc.dirty ? " dirty" : ""}`,
        button(fileName(doc.path), () => show(doc), { title: shortPath(doc.path) }),
        closable && button("×", () => close(doc), { class: "close", "aria-label": `Close ${fileName(doc.path)}` }),
    );
}

function drawTabs(): void {
    const doc = shown.value;
    if (edited.value?.dirty) tabs.add(edited.value);
    fill(part("tabs"), [...tabs].map(tab));
    part("tabs").querySelector(".on")?.scrollIntoView({ inline: "nearest", block: "nearest" });
    fill(
        part("editor-note"),
        doc &&
            !doc.writable &&
            (doc.path.startsWith("/")
                ? `Read-only: only files under ${fileName(folders.own)}/ can be changed here.`
                : "Read-only: these are the tables inside the recording."),
        doc?.guessed &&
            "pdac cannot tell this file's encoding. It is shown as Windows-1252; if it reads right, save it as UTF-8 with Ctrl-S.",
        doc?.goneFromDisk && ["This file is no longer on disk.", button("Save it again", () => save(doc))],
        doc?.changedOnDisk &&
            doc.dirty && [
                "This file has changed on disk, and you have unsaved edits.",
                button("Load theirs", () => reload(doc)),
                button("Save mine…", () => save(doc)),
            ],
    );
}

follow([shown, edited, stored, disk], drawTabs);
