// Choosing what is played, branching it, and keeping it as a test.
import { disk, type Doc, docs, draftScenario, openDoc, reload, shortPath, write } from "./documents";
import { dialog, field, html, plural, toast } from "./dom";
import { addTab, closeTabs, show } from "./editor";
import { beside, fileName, isScenario, isTables } from "./paths";
import { askReel, cursor, dropFuture, isRecording, refresh, replayAll, rewind, script as played, seek } from "./play";
import { ask } from "./server";
import { check, sources, subject } from "./tables";

export async function playFile(path: string, tick = 0): Promise<void> {
    const doc = isScenario(path) ? await openDoc(path) : undefined;
    subject.set(path);
    rewind();
    await check();
    const tables = docs.get(sources.main) ?? (await openDoc(sources.main).catch(() => doc));
    if (tables) show(tables);
    if (doc) addTab(doc);
    closeTabs((other) => !other.writable && !sources.all.includes(other.path));
    await refresh();
    seek(tick);
}

/** Tables that are part of those in play are only shown. Any others get an empty play of their own. */
export async function openFile(path: string): Promise<void> {
    if (!isTables(path)) return playFile(path);
    const doc = await openDoc(path);
    if (!sources.all.includes(path)) await playFile(draftScenario(path, "play", `tables "${fileName(path)}"\n`).path);
    show(doc);
}

export async function branch(): Promise<void> {
    const tick = cursor.value;
    if (isRecording()) {
        const { text } = await ask("transcribe", { path: subject.value, tick });
        const namesakes = Object.keys(disk.value).filter((path) => fileName(path) === sources.main),
            tables = namesakes.find((path) => path === beside(subject.value, sources.main)) ?? namesakes[0];
        await playFile(draftScenario(tables ?? subject.value, "branch", text).path, tick);
        return toast(`The recording up to tick ${tick} is now a scenario${tables ? `, on ${shortPath(tables)}` : ""}.`);
    }
    const dropped = await dropFuture();
    toast(
        dropped ? `Dropped ${plural(dropped, "later line")}. Undo brings them back.` : "Nothing comes after this tick.",
    );
}

async function writeScenario(script: Doc, name: string, lines: string[]): Promise<void> {
    const path = beside(script.path, isScenario(name) ? name : `${name}.scn`),
        known = new Set(script.text.split("\n"));
    const text = [script.text.trimEnd(), ...lines.filter((line) => !known.has(line)), ""].join("\n");
    if (!(await write(path, text, ""))) return;
    if (!script.version) script.saved = script.state.doc;
    const open = docs.get(path);
    if (open) await reload(open);
    toast(`Saved ${shortPath(path)}. pdac test will run it.`);
}

export async function keep(): Promise<void> {
    const script = docs.get(subject.value);
    if (!script) throw new Error("Press Branch first, to turn the recording into a scenario.");
    const replayed = !!played.value?.reloads.length;
    if (replayed) replayAll();
    seek(cursor.value);
    await refresh();
    const offers = (await askReel("expectations", { tick: cursor.value }))?.offers ?? [];
    if (!offers.length) throw new Error("There is nothing to keep yet. Spawn an entity and play.");
    const name = html("input", {
        name: "file",
        required: true,
        pattern: "[^\\/.][^\\/]*",
        placeholder: "what-it-shows.scn",
        autocomplete: "off",
    });
    const boxes = offers.map(({ chosen }) => html("input", { type: "checkbox", checked: chosen }));
    const rows = (wanted: boolean) =>
        offers.map(({ line, chosen }, i) => chosen === wanted && html("label", {}, boxes[i], html("code", {}, line)));
    const list = html(
        "div",
        "offers",
        rows(true),
        html("details", {}, html("summary", {}, "What did not change"), rows(false)),
    );
    const advice = html(
        "p",
        "muted",
        "It holds all that was played, and expects what is ticked here.",
        replayed && " A test has one version of the tables, so all was just played again on the present one.",
    );
    if (await dialog(`Keep as a test, at tick ${cursor.value}`, [field("File", name), advice, list], ["Save scenario"]))
        await writeScenario(
            script,
            name.value,
            offers.filter((_, i) => boxes[i]?.checked).map(({ line }) => line),
        );
}
