// Building the page. Strings always become text nodes, never markup.

export type Child = Node | string | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined>;

function flatten(children: Child[]): (Node | string)[] {
    return children.flatMap((child) => (Array.isArray(child) ? flatten(child) : child ? [child] : []));
}

function build<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
    for (const [name, value] of Object.entries(attributes))
        if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
    element.append(...flatten(children));
    return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Attributes | string = {},
    ...children: Child[]
) {
    return build(
        document.createElement(tag),
        typeof attributes === "string" ? { class: attributes } : attributes,
        children,
    );
}

export function svg<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: Attributes, ...children: Child[]) {
    return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element: Element, ...children: Child[]): void {
    element.replaceChildren(...flatten(children));
}

export function part(id: string): HTMLElement {
    const element = document.getElementById(id);
    if (!element) throw new Error(`the page has no #${id}`);
    return element;
}

export function sentence(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

/** pdac's messages put names and code between backticks. */
export function withCode(message: string): Child {
    return message.split(/`([^`]+)`/).map((piece, i) => (i % 2 ? html("code", {}, piece) : piece));
}

/** Its style fades it out. */
export function toast(message: string, kind: "note" | "error" = "note"): void {
    fill(part("toasts"), html("div", `toast ${kind}`, withCode(message)));
}

/** Runs what the user asked for, and shows why if it fails. */
export function attempt(action: () => unknown): void {
    (async () => await action())().catch((error) => toast(sentence(error), "error"));
}

export function button(label: Child, action: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
    const element = html("button", { type: "button", ...attributes }, label);
    element.onclick = () => attempt(action);
    return element;
}

export function emptyState(title: string, ...advice: Child[]): HTMLElement {
    return html("div", "empty", html("strong", {}, title), html("p", {}, advice));
}

export function choice(options: string[], value: string | undefined, attributes: Attributes = {}): HTMLSelectElement {
    return html(
        "select",
        attributes,
        options.map((option) => html("option", { selected: option === value }, option)),
    );
}

let lists = 0;
/** A text field that suggests some words. */
export function suggesting(words: string[], attributes: Attributes): [HTMLInputElement, HTMLDataListElement] {
    const id = `list-${lists++}`;
    return [
        html("input", { list: words.length ? id : undefined, spellcheck: "false", autocomplete: "off", ...attributes }),
        html(
            "datalist",
            { id },
            [...new Set(words)].map((value) => html("option", { value })),
        ),
    ];
}

export function field(label: string, control: Child): HTMLElement {
    return html("label", "field", html("span", {}, label), control);
}

/** Gives the label of the button that closed it, or "" if it was cancelled. Enter presses the first. */
export function dialog(title: string, body: Child, labels: string[], dismiss = "Cancel"): Promise<string> {
    const buttons = labels.map((value, i) => html("button", { value, class: i ? "" : "primary" }, value));
    const footer = html(
        "footer",
        {},
        buttons,
        button(dismiss, () => box.close("")),
    );
    const box: HTMLDialogElement = html(
        "dialog",
        {},
        html("form", { method: "dialog" }, html("h2", {}, title), html("div", "body", body), footer),
    );
    document.body.append(box);
    box.showModal();
    box.querySelector<HTMLElement>("input, select, button")?.focus();
    return new Promise((resolve) => {
        box.onclose = () => {
            box.remove();
            resolve(box.returnValue);
        };
    });
}

/** Follows the pointer from a press until it is let go. `end` is not called if the browser cancels the gesture. */
export function drag(
    press: PointerEvent,
    move: (event: PointerEvent) => void,
    end?: (event: PointerEvent) => unknown,
): void {
    const gesture = new AbortController(),
        options = { signal: gesture.signal };
    press.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    addEventListener("pointermove", move, options);
    addEventListener("pointercancel", () => gesture.abort(), options);
    addEventListener(
        "pointerup",
        (event) => {
            gesture.abort();
            attempt(() => end?.(event));
        },
        options,
    );
}

export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function clamp(value: number, low: number, high: number): number {
    return Math.max(low, Math.min(value, high));
}

/** 1, 2 or 5 times a power of ten, such that `span` holds at most `most` of them. */
export function roundStep(span: number, most: number): number {
    for (let unit = 1; ; unit *= 10)
        for (const multiple of [1, 2, 5]) if (unit * multiple * Math.max(most, 1) >= span) return unit * multiple;
}
