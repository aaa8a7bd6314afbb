// The text that edits on a diagram leave behind.
import { equal } from "node:assert/strict";
import { type Change, emptyTag, retime, XmlElement } from "../src/xml";
import { test } from "./harness";

function edited(text: string, near: string, edit: (element: XmlElement) => Change[]): string {
    const element = XmlElement.at(text, text.indexOf(near));
    const changes = element ? edit(element) : [];
    return changes.reduceRight(
        (result, { from, to, insert }) => result.slice(0, from) + insert + result.slice(to),
        text,
    );
}

export async function testEdits(): Promise<void> {
    await test("a setting changes in place, in its own quotes", () => {
        const text = `<a>\n  <on  when='x'\n       to="B"/> <!-- c -->\n</a>`;
        equal(
            edited(text, "on", (on) => on.set("when", "a < 'b' & c")),
            text.replace("'x'", "'a &lt; &apos;b&apos; &amp; c'"),
        );
        equal(
            edited(text, "on", (on) => on.set("to", "")),
            `<a>\n  <on  when='x'/> <!-- c -->\n</a>`,
        );
        equal(
            edited(text, "on", (on) => on.set("pop", "true")),
            text.replace('"B"', '"B" pop="true"'),
        );
        equal(
            edited(`<a x="1 &#60; 2"/>`, "a", (a) => a.set("x", "1 < 2")),
            `<a x="1 &#60; 2"/>`,
        );
    });
    await test("a child is indented like its siblings", () => {
        const add = (parent: XmlElement) => parent.append(emptyTag("on", { to: "B", when: "" }));
        equal(edited(`<a>\n\t<s />\n</a>`, "s", add), `<a>\n\t<s>\n\t\t<on to="B"/>\n\t</s>\n</a>`);
        equal(edited(`<s>\n    <x/> <!-- c -->\n</s>`, "s", add), `<s>\n    <x/> <!-- c -->\n    <on to="B"/>\n</s>`);
        equal(edited(`<s><x/></s>`, "s", add), `<s><x/>\n  <on to="B"/>\n</s>`);
    });
    await test("a deleted element takes only its own line", () => {
        equal(
            edited(`<a>\n  <x/>\n  <y/>\n</a>`, "x", (x) => x.remove()),
            `<a>\n  <y/>\n</a>`,
        );
        equal(
            edited(`<a>\n  <x/><y/>\n</a>`, "x", (x) => x.remove()),
            `<a>\n  <y/>\n</a>`,
        );
    });
    await test("a time keeps its unit or its formula", () => {
        equal(retime("200ms", 12, 15, 60), "250ms");
        equal(retime("200ms", 12, 13, 60), "13t");
        equal(retime("1s", 60, 90, 60), "1.5s");
        equal(retime("wind * 2", 20, 17, 60), "wind * 2 - 3t");
        equal(retime("wind * 2 - 3t", 17, 20, 60), "wind * 2");
    });
}
