// A Graphviz picture that can be panned, zoomed, clicked and drawn on.
import { attempt, button, clamp, drag, html, svg } from "./dom";
import { reveal } from "./editor";
import { addTransition, editSelected } from "./forms";
import { icon } from "./icons";
import { diagramName, type Key, select } from "./selection";
import { Signal } from "./signal";
import { sourceNamed } from "./tables";

const KEY = /^(state|transition|character)-\d+$/;
const CLICK_PIXELS = 4,
    MARGIN = 16;

/** Whether a drag from a state draws a transition. Shift does the same for one drag. */
export const drawing = new Signal(false);
const camera = { x: 0, y: 0, scale: 1, moved: false };
const paper = html("div", "paper");
const lens = html(
    "div",
    "lens",
    button(icon("less"), () => zoom(1 / 1.3), { "aria-label": "Zoom out" }),
    button(icon("more"), () => zoom(1.3), { "aria-label": "Zoom in" }),
    button("Fit", fit, { title: "F" }),
);
export const graphElement = html("div", "graph", paper, lens);

function aim(): void {
    paper.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})`;
}

export function fit(): void {
    const { clientWidth: width, clientHeight: height } = graphElement;
    if (!paper.offsetWidth) return;
    camera.scale = Math.min((width - 2 * MARGIN) / paper.offsetWidth, (height - 2 * MARGIN) / paper.offsetHeight, 1.1);
    Object.assign(camera, {
        x: (width - paper.offsetWidth * camera.scale) / 2,
        y: (height - paper.offsetHeight * camera.scale) / 2,
        moved: false,
    });
    aim();
}

function zoom(factor: number, x = graphElement.clientWidth / 2, y = graphElement.clientHeight / 2): void {
    const scale = clamp(camera.scale * factor, 0.05, 4),
        ratio = scale / camera.scale;
    Object.assign(camera, { x: x - (x - camera.x) * ratio, y: y - (y - camera.y) * ratio, scale, moved: true });
    aim();
}

/** Pans to it if it is out of sight. */
export function bringIntoView(element: Element): void {
    const box = element.getBoundingClientRect(),
        frame = graphElement.getBoundingClientRect();
    if (box.right > frame.left && box.left < frame.right && box.bottom > frame.top && box.top < frame.bottom) return;
    camera.x += (frame.left + frame.right - box.left - box.right) / 2;
    camera.y += (frame.top + frame.bottom - box.top - box.bottom) / 2;
    aim();
}

/** Graphviz gives a card's rows an id but no class, and no shape to click on. */
function prepare(picture: Element): void {
    for (const title of picture.querySelectorAll("title")) title.remove();
    // The first polygon is the white sheet.
    picture.querySelector("polygon")?.remove();
    picture.querySelector("g.graph")?.removeAttribute("class");
    for (const link of picture.querySelectorAll("a")) {
        link.dataset.diagram = link.getAttribute("xlink:href")?.split("#")[1] ?? "";
        link.removeAttribute("xlink:href");
    }
    for (const row of picture.querySelectorAll<SVGGElement>(".node g[id^=a_]")) {
        const key = /-(transition-\d+)$/.exec(row.id)?.[1];
        if (!key) continue;
        const { x, y, width, height } = row.getBBox();
        row.classList.add("row", key);
        row.prepend(svg("rect", { x: x - 2, y: y - 1, width: width + 4, height: height + 2, rx: 3 }));
    }
}

export function showGraph(text: string, isAnother: boolean): void {
    const picture = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    paper.replaceChildren(picture);
    prepare(picture);
    if (isAnother || !camera.moved) fit();
}

function keyAt(target: EventTarget | null, prefix = ""): Key | undefined {
    for (let element = target instanceof Element ? target : null; element; element = element.parentElement) {
        const key = [...element.classList].find((name) => KEY.test(name) && name.startsWith(prefix));
        if (key) return key;
    }
    return undefined;
}

function drawArrow(press: PointerEvent, from: Key): void {
    const { left, top } = graphElement.getBoundingClientRect();
    const line = svg("path", {}),
        overlay = svg("svg", { class: "arrow" }, line);
    graphElement.append(overlay);
    const follow = (event: PointerEvent) =>
        line.setAttribute(
            "d",
            `M${press.clientX - left} ${press.clientY - top}L${event.clientX - left} ${event.clientY - top}`,
        );
    drag(press, follow, (event) => {
        const to = keyAt(document.elementFromPoint(event.clientX, event.clientY), "state");
        overlay.remove();
        drawing.set(false);
        return to && addTransition(from, to);
    });
}

/** A script's steps and a pattern's nodes have no key, but their tooltips end with a file and a line. */
async function click(target: EventTarget | null): Promise<void> {
    const key = keyAt(target),
        tooltip = (target as Element).closest("a")?.getAttribute("xlink:title") ?? "";
    const [, name = "", line] = /([^\n]+):(\d+)\s*$/.exec(tooltip) ?? [];
    const file = sourceNamed(name);
    await select(key);
    if (!key && file) await reveal({ file, line: Number(line), column: 1 });
}

function pan(press: PointerEvent): void {
    const start = { ...camera };
    let far = false;
    const follow = (event: PointerEvent) => {
        const x = event.clientX - press.clientX,
            y = event.clientY - press.clientY;
        far ||= Math.hypot(x, y) > CLICK_PIXELS;
        if (far) Object.assign(camera, { x: start.x + x, y: start.y + y, moved: true });
        aim();
    };
    drag(press, follow, () => far || click(press.target));
}

lens.onpointerdown = (press) => press.stopPropagation();
graphElement.onpointerdown = (press) => {
    const from = drawing.value || press.shiftKey ? keyAt(press.target, "state") : undefined;
    if (from) drawArrow(press, from);
    else if (!press.button) pan(press);
};
graphElement.ondblclick = (event) => {
    const link = (event.target as Element).closest(".node")?.querySelector<SVGElement>("a:not([data-diagram=''])")
        ?.dataset.diagram;
    if (link && link !== diagramName.value && !keyAt(event.target, "transition"))
        diagramName.set(decodeURIComponent(link));
    else if (keyAt(event.target)) attempt(editSelected);
};
graphElement.onwheel = (event) => {
    const { left, top } = graphElement.getBoundingClientRect();
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 500), event.clientX - left, event.clientY - top);
};
drawing.listen(() => graphElement.classList.toggle("drawing", drawing.value));
new ResizeObserver(() => camera.moved || fit()).observe(graphElement);
