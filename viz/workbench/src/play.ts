// The play: a script on the server's reel, and a cursor in it. To act is to add a line to the script.
import { type Doc, docs, edited } from "./documents";
import { clamp, sentence } from "./dom";
import { isScenario } from "./paths";
import type { Breaks, Entity, Problem, Script, Services, View } from "./protocol";
import { ask } from "./server";
import { coalesce, debounce, Signal } from "./signal";
import { check, isFresh, outline, sound, subject } from "./tables";

const LAST_TICK = 100_000_000;

export const script = new Signal<Script | undefined>(undefined);
export const scriptProblems = new Signal<Problem[]>([]);
export const view = new Signal<View | undefined>(undefined);
/** The tick that is wanted. The view follows as soon as the server gets there. */
export const cursor = new Signal(0);
export const running = new Signal(false);
export const status = new Signal<{ text: string; kind: "note" | "break" | "error" } | undefined>(undefined);
/** The handle of the entity that is looked at. */
export const chosen = new Signal("");
export const breaks = new Signal<Breaks & { conditions: string[] }>({
    states: [],
    inputs: [],
    faults: true,
    conditions: [],
});
export const pace = { speed: 1 };
/** Whether an edit of the tables plays everything again, in place of being reloaded at the cursor. */
export const editing = { replays: false };

/** The reel's key, or "" if the script must be loaded again. */
let key = "";
let furthest = 0;
let replayWanted = false;
/** The name of an entity to choose once it is there. */
let awaited = "";

export const isRecording = () => !!subject.value && !isScenario(subject.value);
export const firstTick = () => script.value?.first ?? 0;
export const lastTick = () => Math.max(furthest, cursor.value, script.value?.last ?? 0);
export const chosenEntity = (): Entity | undefined =>
    view.value?.entities.find(({ handle }) => handle === chosen.value);

const load = coalesce(async () => {
    // A rename changes the script along with the tables, and it would not fit the old ones.
    if (!key && !isFresh()) await check();
    const tables = sound.value,
        path = subject.value,
        doc = docs.get(path);
    if (key || tables?.path !== path) return;
    const texts = doc ? { ...tables.texts, [path]: doc.text } : tables.texts;
    const replay = replayWanted || editing.replays;
    key = crypto.randomUUID();
    try {
        const answer = await ask("load", {
            path,
            texts,
            key,
            revision: tables.revision,
            conditions: breaks.value.conditions,
            // At tick 0 nothing has been played that is worth keeping, and first values should follow the edit.
            reloadAt: cursor.value && cursor.value + 1,
            replay,
        });
        if (replay && answer.script) replayWanted = false;
        scriptProblems.set(answer.diagnostics);
        script.set(answer.script);
    } catch (error) {
        script.set(undefined);
        throw error;
    }
});

/** Undefined if there is nothing sound to play. */
export async function askReel<Name extends "view" | "history" | "expectations">(
    name: Name,
    request: Services[Name][0],
) {
    for (;;) {
        await load();
        if (!script.value || sound.value?.path !== subject.value) return undefined;
        const used = key,
            answer = await ask(name, { ...request, key });
        if (!answer.stale) return answer;
        if (used === key) key = "";
    }
}

function fail(text: string): void {
    running.set(false);
    status.set({ text, kind: "error" });
}

function present(next: View): void {
    const wanted = next.entities.find(({ name }) => name === awaited) ?? (chosen.value ? undefined : next.entities[0]);
    furthest = Math.max(furthest, next.tick);
    view.set(next);
    if (!wanted) return;
    awaited = "";
    chosen.set(wanted.handle);
}

/** Brings the view to the cursor. */
export const refresh = coalesce(async () => {
    if (running.value) return;
    try {
        const tick = cursor.value,
            answer = await askReel("view", { tick, entity: chosen.value });
        if (!answer) return view.set(undefined);
        if (!answer.view) {
            status.set({ text: `Playing up to here: tick ${answer.reached?.toLocaleString()}`, kind: "note" });
            return void refresh();
        }
        if (answer.view.stop) fail(answer.view.stop);
        else if (status.value?.kind !== "break") status.set(undefined);
        present(answer.view);
        if (tick === cursor.value && tick !== answer.view.tick) cursor.set(answer.view.tick);
    } catch (error) {
        fail(sentence(error));
    }
});

export function seek(tick: number): void {
    running.set(false);
    status.set(undefined);
    cursor.set(clamp(Math.round(tick), firstTick(), isRecording() ? (script.value?.last ?? 0) : LAST_TICK));
    void refresh();
}

async function advance(ticks: number): Promise<void> {
    const from = cursor.value;
    if (isRecording() && from >= (script.value?.last ?? 0)) return running.set(false);
    const answer = await askReel("view", { from, tick: from + ticks, entity: chosen.value, breaks: breaks.value });
    if (!answer) return running.set(false);
    if (!answer.view || !running.value || from !== cursor.value) return;
    cursor.set(answer.view.tick);
    present(answer.view);
    if (answer.view.stop) fail(answer.view.stop);
    if (!answer.view.hit) return;
    running.set(false);
    status.set({ text: `Break: ${answer.view.hit}`, kind: "break" });
}

const run = coalesce(async () => {
    const LONGEST_STRIDE_MILLISECONDS = 250;
    let owed = 0;
    try {
        for (let then = performance.now(); running.value;) {
            const now = await new Promise(requestAnimationFrame);
            owed +=
                (clamp(now - then, 0, LONGEST_STRIDE_MILLISECONDS) / 1000) * (outline()?.tickRate ?? 0) * pace.speed;
            then = now;
            if (owed >= 1) await advance(Math.floor(owed));
            owed %= 1;
        }
        await refresh();
    } catch (error) {
        fail(sentence(error));
    }
});

export function toggleRunning(): void {
    status.set(undefined);
    running.set(!running.value);
    void run();
}

function scriptDoc(): Doc {
    const doc = docs.get(subject.value);
    if (!doc) throw new Error("A recording cannot be changed. Press Branch to play on from this tick.");
    return doc;
}

function addLine(line: string): void {
    const doc = scriptDoc(),
        end = doc.state.doc.length;
    doc.playedInto = true;
    doc.edit([{ from: end, to: end, insert: `${doc.text.endsWith("\n") ? "" : "\n"}${line}\n` }]);
}

/** Makes a call, such as `send a jump`, on the next tick, and shows that tick. */
export function act(call: string): void {
    const tick = cursor.value + 1;
    addLine(`at ${tick}t ${call}`);
    if (!running.value) seek(tick);
}

export function spawn(name: string, character: string, values: string): void {
    const call = `spawn ${name} ${character}${values && ` with ${values}`}`;
    awaited = name;
    if (cursor.value) act(call);
    else addLine(call);
}

/** Drops the script's lines that come after the cursor. Gives how many there were. */
export async function dropFuture(): Promise<number> {
    const doc = scriptDoc();
    await load();
    const lines = (script.value?.cues ?? [])
        .filter(([, tick]) => tick > cursor.value)
        .map(([line]) => doc.state.doc.line(line));
    furthest = cursor.value;
    if (lines.length)
        doc.edit(lines.map(({ from, to }) => ({ from, to: Math.min(to + 1, doc.state.doc.length), insert: "" })));
    seek(cursor.value);
    return lines.length;
}

/** Plays again from tick 0 on the present tables, which is what `pdac test` would see. */
export function replayAll(): void {
    replayWanted = true;
    invalidate();
}

export function rewind(): void {
    replayAll();
    furthest = 0;
    chosen.value = "";
    script.set(undefined);
    view.set(undefined);
    seek(0);
}

const refreshSoon = debounce(100, () => void refresh());
function invalidate(): void {
    key = "";
    refreshSoon();
}

sound.listen(invalidate);
breaks.listen(invalidate);
edited.listen(() => edited.value?.path === subject.value && invalidate());
chosen.listen(() => void refresh());
