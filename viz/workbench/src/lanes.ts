// Draws the time axis's lanes as SVG. The server has already thinned the points to what the width can show.
import { svg } from "./dom";
import type { Series } from "./protocol";

export interface Scale {
    x: (tick: number) => number;
    width: number;
    end: number;
}
export interface Lane {
    name: string;
    kind: string;
    height: number;
    shapes: SVGElement[];
}
export interface Mark {
    tick: number;
    series: Series;
}

const ROW = 20,
    PLOT = 44,
    LETTER_PIXELS = 6.5,
    CROWDED_PIXELS = 7;

function pairs({ points }: Series): [tick: number, value: number | string][] {
    return Array.from({ length: points.length / 2 }, (_, i) => [Number(points[2 * i]), points[2 * i + 1] ?? 0]);
}

export function marksOf(all: Series[], kinds: Series["kind"][]): Mark[] {
    return all
        .filter(({ kind }) => kinds.includes(kind))
        .flatMap((series) => pairs(series).map(([tick]) => ({ tick, series })))
        .sort((a, b) => a.tick - b.tick);
}

/** A few paths, however many marks there are. A mark is named where there is room. */
export function markLane(name: string, marks: Mark[], { x, width }: Scale): Lane {
    const isCrowded = (i: number, left: number) =>
        [marks[i - 1], marks[i + 1]].some((other) => other && Math.abs(x(other.tick) - left) < CROWDED_PIXELS);
    const placed = marks.map(({ tick, series }, i) => ({
        left: Math.round(x(tick)),
        kind: series.kind,
        crowded: isCrowded(i, x(tick)),
    }));
    const paths = ["action", "taken", "untaken", "fault"].flatMap((kind) =>
        [true, false].map((crowded) => {
            const places = new Set(
                placed.filter((mark) => mark.kind === kind && mark.crowded === crowded).map(({ left }) => left),
            );
            const shapes = [...places].map((left) =>
                crowded ? `M${left - 1} 6h2v8h-2z` : `M${left} 5l5 5l-5 5l-5 -5z`,
            );
            return svg("path", { class: `mark ${kind}${crowded ? " crowded" : ""}`, d: shapes.join("") });
        }),
    );
    const labels = marks.flatMap(({ tick, series }, i) => {
        const next = marks[i + 1],
            room = (next ? x(next.tick) : width) - x(tick);
        return room > series.name.length * LETTER_PIXELS + 14
            ? [svg("text", { x: x(tick) + 8, y: 14 }, series.name)]
            : [];
    });
    return { name, kind: name.toLowerCase(), height: ROW, shapes: [...paths, ...labels] };
}

/** A line under the ticks on which an input waited as the request. */
export function waitingLine(marks: Mark[], { x }: Scale): SVGElement {
    const pieces = marks.map(({ tick }) => `M${x(tick - 1)} 9H${x(tick)}v2H${x(tick - 1)}z`);
    return svg("path", { class: "mark waiting", d: pieces.join("") });
}

export function frameLane(series: Series, { x, end }: Scale): Lane {
    const points = pairs(series),
        labels: SVGElement[] = [];
    const bars = points.map(([tick, leaf], i) => {
        const left = Math.max(x(tick), 0),
            width = Math.max(x(points[i + 1]?.[0] ?? end) - left - 1, 1),
            name = String(leaf);
        if (leaf && width > name.length * LETTER_PIXELS + 8) labels.push(svg("text", { x: left + 5, y: 14 }, name));
        return leaf ? `M${left} 3h${width}v14h${-width}z` : "";
    });
    return {
        name: series.name,
        kind: "frames",
        height: ROW,
        shapes: [svg("path", { class: "span", d: bars.join("") }), ...labels],
    };
}

export function plotLane(series: Series, { x, end, width }: Scale): Lane {
    const points = pairs(series).map(([tick, value]) => [tick, Number(value)] as const),
        values = points.map(([, value]) => value);
    const low = Math.min(...values),
        high = Math.max(...values);
    const y = (value: number) => (high === low ? PLOT / 2 : 6 + ((PLOT - 12) * (high - value)) / (high - low));
    const line = points
        .map(([tick, value], i) => (i ? `H${x(tick)}V${y(value)}` : `M${Math.max(x(tick), 0)} ${y(value)}`))
        .join("");
    const bounds = [...new Set([high, low])].map((value) =>
        svg("text", { class: "bound", x: width - 4, y: y(value) + 4 }, String(value)),
    );
    return {
        name: series.name,
        kind: "plots",
        height: PLOT,
        shapes: points.length ? [svg("path", { class: "line", d: `${line}H${x(end)}` }), ...bounds] : [],
    };
}
