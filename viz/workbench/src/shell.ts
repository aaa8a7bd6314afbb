// The frame around the panes: the top bar, the transport, the splitters and the keys.
import { seekMark } from "./axis";
import { enlarged } from "./canvas";
import { askSpawn, sendByKey } from "./controls";
import { docs, edited, shortPath, stepHistory, stored } from "./documents";
import { attempt, button, choice, clamp, dialog, drag, fill, html, part } from "./dom";
import { savable, saveAll, shown } from "./editor";
import { editSelected } from "./forms";
import { drawing, fit } from "./graph";
import { icon } from "./icons";
import { fileName } from "./paths";
import { cursor, isRecording, lastTick, pace, replayAll, running, seek, status, toggleRunning } from "./play";
import { editModeChoice } from "./reloads";
import { branch, keep } from "./session";
import { follow, pending } from "./signal";
import { outline, sources, subject, tableProblems } from "./tables";
import { runTests } from "./trials";

const step = (by: number) => (event: KeyboardEvent) => seek(cursor.value + by * (event.shiftKey ? 10 : 1));

const SHORTCUTS: [keys: string[], shown: string, meaning: string, action: (event: KeyboardEvent) => unknown][] = [
    [[" "], "Space", "Run or pause", toggleRunning],
    [["ArrowRight"], "→", "Step forward; with Shift, ten ticks", step(1)],
    [["ArrowLeft"], "←", "Step back", step(-1)],
    [
        ["Home", "End"],
        "Home End",
        "Go to the first or the last tick",
        ({ key }) => seek(key === "End" ? lastTick() : 0),
    ],
    [["[", "]"], "[ ]", "Go to the input before, or the next", ({ key }) => seekMark(key === "]")],
    [[..."123456789"], "1–9", "Send an input", ({ key }) => sendByKey(key)],
    [["n"], "N", "Spawn an entity", askSpawn],
    [["b"], "B", "Branch from this tick", branch],
    [["r"], "R", "Replay all on the tables as they are now", replayAll],
    [["k"], "K", "Keep the play as a test", keep],
    [["t"], "T", "Run the tests", runTests],
    [["e"], "E", "Change the selected state or transition", editSelected],
    [["f"], "F", "Fit the diagram", fit],
    [["d"], "D", "Enlarge the diagram, or put it back", () => enlarged.set(!enlarged.value)],
    [["/"], "/", "Search", () => part("search").focus()],
    [["?"], "?", "Show these keys", showKeys],
];

function showKeys(): Promise<string> {
    const rows = [
        ...SHORTCUTS.map(([, keys, meaning]) => [keys, meaning]),
        ["Ctrl S", "Save"],
        ["Ctrl Z", "Undo; with Shift, redo"],
        ["Ctrl Space", "Complete a name, in the editor"],
        ["Esc", "Leave the editor, so that these keys work"],
    ];
    return dialog(
        "Keys",
        rows.map(([keys, meaning]) => html("div", "field", html("span", {}, html("kbd", {}, keys)), meaning)),
        [],
        "Close",
    );
}

function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
    const target = event.target as HTMLElement,
        typing = target.isContentEditable || target.matches("input, select");
    const command = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (event.defaultPrevented || event.altKey || document.querySelector("dialog")) return undefined;
    if (command === "s") return saveAll;
    if (event.key === "Escape") return () => (typing ? target.blur() : drawing.set(false));
    if (typing || (event.key === " " && target.matches("button, summary") && !pointerWasLast)) return undefined;
    // Outside the editor, undo goes to the file that changed last, whether by typing, dragging or playing.
    const last = edited.value;
    if (command)
        return last && "zy".includes(command) ? () => stepHistory(last, event.shiftKey || command === "y") : undefined;
    const action = SHORTCUTS.find(([keys]) => keys.includes(event.key))?.[3];
    return action && (() => action(event));
}

/** Space presses a button that was reached with Tab, but not one that was only clicked. */
let pointerWasLast = true;
addEventListener("pointerdown", () => (pointerWasLast = true));
addEventListener("keydown", (event) => {
    if (event.key === "Tab") pointerWasLast = false;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    attempt(action);
});
addEventListener("beforeunload", (event) => [...docs.values()].some((doc) => doc.dirty) && event.preventDefault());

function setTheme(theme: string): void {
    document.documentElement.dataset.theme = theme;
}

function toggleTheme(): void {
    localStorage.setItem("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
    setTheme(localStorage.getItem("theme") ?? "light");
}

function buildTopBar(): void {
    const title = html("span", "grow muted"),
        save = button("Save", saveAll, { title: "Ctrl-S" });
    fill(
        part("top"),
        html("strong", "brand", icon("stack"), "Pushdown"),
        title,
        editModeChoice(),
        save,
        button("Keep as test", keep, { title: "K" }),
        button("Theme", toggleTheme, { class: "quiet", title: "Light or dark" }),
        button("Keys", showKeys, { class: "quiet", title: "?" }),
    );
    follow([edited, stored, shown], () => (save.disabled = !savable().length));
    follow([subject, tableProblems], () => {
        fill(title, sources.main && `${shortPath(sources.main)}, played by ${fileName(subject.value)}`);
        document.title = `${fileName(sources.main)} · Pushdown studio`;
    });
}

function buildTransport(): void {
    const run = button("", toggleRunning, { class: "primary run", title: "Space" });
    const tick = html("input", { id: "tick", type: "number", min: 0, "aria-label": "Tick" }),
        seconds = html("span", "muted seconds");
    const speed = choice(["0.1×", "0.25×", "1×", "4×", "16×", "100×"], "1×", { "aria-label": "Speed" }),
        note = html("span", { id: "status", role: "status" });
    tick.onchange = () => seek(tick.valueAsNumber || 0);
    tick.onkeydown = ({ key }) => void (key === "Enter" && tick.blur());
    speed.onchange = () => {
        pace.speed = parseFloat(speed.value);
        speed.blur();
    };
    fill(
        part("transport"),
        button(icon("first"), () => seek(0), { "aria-label": "First tick" }),
        button(icon("back"), () => seek(cursor.value - 1), { "aria-label": "Step back" }),
        run,
        button(icon("forward"), () => seek(cursor.value + 1), { "aria-label": "Step forward" }),
        button(icon("last"), () => seek(lastTick()), { "aria-label": "Last tick" }),
        speed,
        tick,
        seconds,
        note,
        button("Branch", branch, { title: "Drop all that comes after this tick, and play on from here (B)" }),
    );
    follow([running], () => fill(run, running.value ? "Pause" : "Run"));
    follow([cursor], () => {
        tick.value = String(cursor.value);
        fill(seconds, `${(cursor.value / (outline()?.tickRate ?? 1)).toFixed(2)} s`);
    });
    follow([status], () => {
        note.className = `grow ${status.value?.kind ?? ""}`;
        fill(note, (note.title = status.value?.text ?? ""));
    });
}

/** A splitter sizes the pane before it, or with data-after the one after it. */
function armSplitter(splitter: HTMLElement): void {
    splitter.onpointerdown = (press) => {
        const after = "after" in splitter.dataset,
            upright = !splitter.classList.contains("flat");
        const pane = (after ? splitter.nextElementSibling : splitter.previousElementSibling) as HTMLElement;
        const size = upright ? pane.offsetWidth : pane.offsetHeight;
        drag(press, (event) => {
            const moved = upright ? event.clientX - press.clientX : event.clientY - press.clientY;
            pane.style.flex = `0 1 ${clamp(size + (after ? -moved : moved), 80, 4000)}px`;
        });
    };
}

setTheme(localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
follow([pending, running], () => document.body.setAttribute("aria-busy", String(pending.value > 0 && !running.value)));
buildTopBar();
buildTransport();
follow([subject], () =>
    fill(
        part("world-bar"),
        html("strong", "grow", "World"),
        !isRecording() && button("+ Spawn", askSpawn, { title: "N" }),
    ),
);
document.querySelectorAll<HTMLElement>(".splitter").forEach(armSplitter);
