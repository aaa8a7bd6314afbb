// The smallest changes of XML text that have some effect, so that comments and layout stay as they were written.
import { xmlLanguage } from "@codemirror/lang-xml";
import type { SyntaxNode } from "@lezer/common";

export interface Change {
    from: number;
    to: number;
    insert: string;
}
export type Settings = Record<string, string>;

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

export function decode(value: string): string {
    return value.replace(/&(#x?)?(\w+);/g, (whole, base: string | undefined, name: string) => {
        const code = parseInt(name, base === "#x" ? 16 : 10);
        return base && code <= 0x10ffff ? String.fromCodePoint(code) : (ENTITIES[name] ?? whole);
    });
}

function encode(value: string, quote = '"'): string {
    return value
        .replaceAll("&", "&amp;")
        .replaceAll("<", "&lt;")
        .replaceAll(quote, quote === '"' ? "&quot;" : "&apos;");
}

export function emptyTag(name: string, settings: Settings): string {
    const written = Object.entries(settings).filter(([, value]) => value);
    return `<${name}${written.map(([setting, value]) => ` ${setting}="${encode(value)}"`).join("")}/>`;
}

export class XmlElement {
    private constructor(
        private readonly text: string,
        private readonly node: SyntaxNode,
        private readonly tag: SyntaxNode,
    ) {}

    /** The innermost element around that offset. */
    static at(text: string, offset: number): XmlElement | undefined {
        return XmlElement.around(text, xmlLanguage.parser.parse(text).resolveInner(offset, 1));
    }

    static around(text: string, start: SyntaxNode | null): XmlElement | undefined {
        for (let node = start; node; node = node.parent)
            if (node.name === "Element" && node.firstChild) return new XmlElement(text, node, node.firstChild);
        return undefined;
    }

    private slice(node: SyntaxNode | null): string {
        return node ? this.text.slice(node.from, node.to) : "";
    }

    get name(): string {
        return this.slice(this.tag.getChild("TagName"));
    }
    get parent(): XmlElement | undefined {
        return XmlElement.around(this.text, this.node.parent);
    }
    get startTag(): { from: number; to: number } {
        return this.tag;
    }
    /** The names from the outermost element down to this one. */
    get path(): string[] {
        return [...(this.parent?.path ?? []), this.name];
    }

    get settings(): Settings {
        const pairs = this.tag
            .getChildren("Attribute")
            .map((attribute): [string, string] => [
                this.slice(attribute.getChild("AttributeName")),
                decode(this.slice(attribute.getChild("AttributeValue")).slice(1, -1)),
            ]);
        return Object.fromEntries(pairs);
    }

    private startOfSpace(offset: number, space: RegExp): number {
        while (space.test(this.text.charAt(offset - 1))) offset--;
        return offset;
    }

    /** An empty value removes the setting. */
    set(name: string, value: string): Change[] {
        const attributes = this.tag.getChildren("Attribute");
        const attribute = attributes.find((node) => this.slice(node.getChild("AttributeName")) === name);
        const old = attribute?.getChild("AttributeValue");
        if (value === (this.settings[name] ?? "")) return [];
        if (attribute && !value)
            return [{ from: this.startOfSpace(attribute.from, /\s/), to: attribute.to, insert: "" }];
        if (old) return [{ from: old.from + 1, to: old.to - 1, insert: encode(value, this.text[old.from]) }];
        const end = attributes.at(-1)?.to ?? this.tag.from + 1 + this.name.length;
        return [{ from: end, to: end, insert: ` ${name}="${encode(value)}"` }];
    }

    private indentAt(offset: number): string {
        return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
    }

    /** Adds a last child, indented like its siblings. */
    append(child: string): Change[] {
        const outer = this.indentAt(this.node.from),
            sibling = this.node.getChildren("Element").at(-1);
        const siblings = sibling ? this.indentAt(sibling.from) : outer;
        const inner = siblings.length > outer.length ? siblings : outer + (outer.includes("\t") ? "\t" : "  ");
        const close = this.node.getChild("CloseTag");
        if (!close)
            return [
                {
                    from: this.startOfSpace(this.tag.to - 2, /\s/),
                    to: this.tag.to,
                    insert: `>\n${inner}${child}\n${outer}</${this.name}>`,
                },
            ];
        const from = this.startOfSpace(close.from, /\s/),
            closesOnOwnLine = this.text.slice(from, close.from).includes("\n");
        return [{ from, to: from, insert: `\n${inner}${child}${closesOnOwnLine ? "" : "\n" + outer}` }];
    }

    /** Takes its line with it, if it is alone there. */
    remove(): Change[] {
        const start = this.startOfSpace(this.node.from, /[ \t]/),
            rest = /^[ \t]*\n/.exec(this.text.slice(this.node.to));
        const alone = rest && this.text[start - 1] === "\n";
        return [
            alone
                ? { from: start, to: this.node.to + rest[0].length, insert: "" }
                : { from: this.node.from, to: this.node.to, insert: "" },
        ];
    }
}

/** A written time that is worth `ticks`, made worth `wanted`. It keeps its unit where that is exact, and a formula stays one. */
export function retime(text: string, ticks: number, wanted: number, tickRate: number): string {
    const literal = /^[\d.]+(t|s|ms)?$/.exec(text),
        milliseconds = (wanted * 1000) / tickRate;
    if (literal?.[1] === "ms" && Number.isInteger(milliseconds)) return `${milliseconds}ms`;
    if (literal?.[1] === "s" && Number.isInteger(milliseconds)) return `${milliseconds / 1000}s`;
    if (literal) return `${wanted}t`;
    const [, formula = text, offset = "0"] = /^(.*[\w)%]) ([+-] \d+)t$/s.exec(text) ?? [];
    const shift = Number(offset.replace(" ", "")) + wanted - ticks;
    return shift ? `${formula} ${shift < 0 ? "-" : "+"} ${Math.abs(shift)}t` : formula;
}
