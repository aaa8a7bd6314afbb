// The tabs at the bottom right. Each panel's own module fills it.
import { placeText } from "./documents";
import { button, fill, html, part } from "./dom";
import { reveal } from "./editor";
import type { Place } from "./protocol";

const NAMES = ["Why", "Problems", "Breaks", "Tests"] as const;
type Name = (typeof NAMES)[number];

const badges = new Map<Name, HTMLElement | false>();
let current: Name = "Why";

export function openPanel(name: Name): void {
    current = name;
    for (const other of NAMES) part(other.toLowerCase()).hidden = other !== name;
    fill(
        part("panel-tabs"),
        NAMES.map((other) =>
            html(
                "span",
                other === name ? "tab on" : "tab",
                button([other, badges.get(other)], () => openPanel(other)),
            ),
        ),
    );
}

export function setBadge(name: Name, count: number, kind = ""): void {
    badges.set(name, count > 0 && html("span", `badge ${kind}`, String(count)));
    openPanel(current);
}

export function placeLink(place: Place | null | undefined): HTMLElement | undefined {
    return place ? button(placeText(place), () => reveal(place), { class: "link" }) : undefined;
}

openPanel(current);
