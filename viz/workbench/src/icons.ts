import { svg } from "./dom";

const PATHS = {
    first: "M4 3v10M12 3L7 8l5 5",
    back: "M10.5 3l-5 5l5 5",
    forward: "M5.5 3l5 5l-5 5",
    last: "M12 3v10M4 3l5 5l-5 5",
    less: "M3 8h10",
    more: "M3 8h10M8 3v10",
    enlarge: "M9.5 3H13v3.5M13 3L9 7M6.5 13H3V9.5M3 13l4-4",
    stack: "M5 3.5h6M3.5 8h9M2 12.5h12",
};

export function icon(name: keyof typeof PATHS): SVGElement {
    return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}
