// The list at the left: diagrams by character, and the folder's files.
import { disk, shortPath } from "./documents";
import { button, emptyState, fill, html, part } from "./dom";
import { reveal } from "./editor";
import { view } from "./play";
import type { Diagram } from "./protocol";
import { diagram, diagramName } from "./selection";
import { openFile } from "./session";
import { follow, Signal } from "./signal";
import { outline, stateOf, subject } from "./tables";

const MOST_FILES_SHOWN = 500;

export const query = new Signal("");
const search = part("search") as HTMLInputElement;
const list = part("contents");
const folded = new Map<string, boolean>();

const matches = (text: string) => text.toLowerCase().includes(query.value.toLowerCase());

function label({ kind, states, title }: Diagram): string {
    if (kind === "overview" || kind === "floor") return kind === "floor" ? "Floor" : "Overview";
    return states.map((id) => stateOf(id)?.name).join(", ") || (title.split(" · ")[0] ?? "");
}

function holdsMatch(item: Diagram): boolean {
    return matches(item.title) || !!outline()?.states.some(({ home, name }) => home === item.name && matches(name));
}

async function open({ name, states, character }: Diagram): Promise<void> {
    const place = (stateOf(states[0] ?? 0) ?? outline()?.characters[character])?.place;
    diagramName.set(name);
    if (place) await reveal(place);
}

function diagramItem(item: Diagram): HTMLElement {
    const detail = item.kind === "timeline" || item.kind === "script";
    return button(
        [html("span", "grow", label(item)), (detail || item.kind === "pattern") && html("small", {}, item.kind)],
        () => open(item),
        {
            class: `item${detail ? " detail" : ""}${item.name === diagramName.value ? " on" : ""}`,
            "data-diagram": item.name,
            "data-states": item.kind === "states" && item.states.join(" "),
            title: item.title,
        },
    );
}

function group(title: string, items: HTMLElement[], isCurrent: boolean): HTMLElement | false {
    const open = !!query.value || !(folded.get(title) ?? !isCurrent);
    const summary = html("summary", {}, title),
        element = html("details", { open }, summary, items);
    summary.onclick = () => void folded.set(title, element.open);
    return items.length > 0 && element;
}

function lightUp(): void {
    const tops = new Set(view.value?.inspection?.frames.map(({ leaf }) => String(stateOf(leaf)?.top)));
    for (const item of list.querySelectorAll<HTMLElement>("[data-states]"))
        item.classList.toggle("live", !!item.dataset.states?.split(" ").some((id) => tops.has(id)));
}

function draw(): void {
    const found = outline()?.diagrams.filter((item) => !query.value || holdsMatch(item)) ?? [];
    const owners = [...new Set(found.map(({ character }) => character))];
    const files = Object.keys(disk.value)
        .filter((path) => matches(shortPath(path)))
        .slice(0, MOST_FILES_SHOWN);
    const fileItem = (path: string) =>
        button(html("span", "grow", shortPath(path)), () => openFile(path), {
            class: `item${path === subject.value ? " live" : ""}`,
            title: path,
        });
    fill(
        list,
        group("Files", files.map(fileItem), false),
        owners.map((owner) =>
            group(
                outline()?.characters[owner]?.name ?? "Shared",
                found.filter(({ character }) => character === owner).map(diagramItem),
                owner === diagram()?.character,
            ),
        ),
        query.value &&
            !found.length &&
            !files.length &&
            emptyState("No match", "Try part of a state's or a file's name."),
    );
    lightUp();
}

search.oninput = () => query.set(search.value);
search.onkeydown = ({ key }) => {
    if (key === "Enter") list.querySelector<HTMLElement>("[data-diagram], .item")?.click();
    if (key === "Escape") query.set((search.value = ""));
    if (key === "Enter" || key === "Escape") search.blur();
};
follow([diagramName, query, disk, subject], draw);
view.listen(lightUp);
