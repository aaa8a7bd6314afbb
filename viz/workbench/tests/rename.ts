// Which uses a renamed state takes along. In these files, each that must change is marked as «before→after».
import { deepEqual, equal, match } from "node:assert/strict";
import { mkdirSync, rmSync } from "node:fs";
import { ask, inFolder } from "./client";
import { pdac, read, test, write } from "./harness";

const side = (text: string, which: "$1" | "$2") => text.replace(/«(.*?)→(.*?)»/g, which);

/** Renames the first state that is declared as `old` in a.xml. */
async function rename(files: Record<string, string>, old: string, name: string) {
    rmSync(inFolder("renamed"), { recursive: true, force: true });
    mkdirSync(inFolder("renamed"));
    for (const [file, text] of Object.entries(files)) write(`renamed/${file}`, side(text, "$1"));
    const path = inFolder("renamed/a.xml"),
        { outline, diagnostics } = await ask("check", { path, texts: {} }),
        place = outline?.states.find((state) => state.name === old)?.place;
    if (!place) throw new Error(JSON.stringify(diagnostics));
    return ask("rename", { path, texts: {}, place, name });
}

async function expectRenamed(files: Record<string, string>, old: string, name: string): Promise<void> {
    const { changes, error } = await rename(files, old, name);
    equal(error, undefined);
    changes.sort((a, b) => b.place.column - a.place.column);
    for (const [file, marked] of Object.entries(files)) {
        const lines = read(`renamed/${file}`).split("\n");
        for (const { place, before, after } of changes.filter(({ place }) => place.file.endsWith(file))) {
            const line = lines[place.line - 1] ?? "";
            lines[place.line - 1] =
                line.slice(0, place.column - 1) + after + line.slice(place.column - 1 + before.length);
        }
        equal(lines.join("\n"), side(marked, "$2"));
        write(
            `renamed/${file}`,
            lines.join("\n").replace(`<state name="${old}"`, file === "a.xml" ? `<state name="${name}"` : "$&"),
        );
    }
    deepEqual(pdac("test", "renamed").stdout, "1 passed, 0 failed\n");
}

const TOP_LEVEL = {
    "a.xml": `<tables version="1">
  <input name="go"/>
  <character name="Unit" initial="Idle">
    <attribute name="next" type="state" value="«Swing→Slash»"/>
    <state name="Idle" note="Swing stays in a note"><!-- and Swing in a comment -->
      <on input="go" when="1 &lt; 2 and not has(«Swing→Slash») and count(* !«Unit.Swing→Unit.Slash») > 0" push="«Swing→Slash»"/>
    </state>
    <state name="Swing"><state name="Up"><on after="2t" to="«Swing.Down→Slash.Down»"/></state><state name="Down"/></state>
    <state name="Swinging" extends="«Swing→Slash»" cancels="«Swing.Up→Slash.Up»"/>
  </character>
</tables>`,
    "b.xml": `<tables version="1"><include file="a.xml"/>
  <character name="Heir" extends="Unit"><on after="9t"><push state="«Swing→Slash»"/></on></character>
  <character name="Other" initial="Swing"><state name="Swing" immune="«Swing→Swing Slash»"/></character>
</tables>`,
    "c.scn": `tables b.xml
spawn h Heir
spawn o Other
at 0 push h «Swing→Slash»
at 3t expect stack h = Idle «Swing.Down→Slash.Down»
at 3t expect stack o = Swing
at 4t remove h «Unit.Swing→Unit.Slash»`,
};
const NESTED = {
    "a.xml": `<tables version="1">
  <character name="Unit" initial="Jab Kick">
    <state name="Jab" initial="«Active→Out»" tags="Fast">
      <state name="Rest"><on after="1t" when="has(* !«Active→Active !Out»)" to="«Active→Out»"/></state>
      <state name="Active"><on after="5t" when="has(«Jab.Active→Jab.Out»)" to="Rest"/></state>
    </state>
    <state name="Kick"><state name="Active"><on after="9t" when="has(Fast)" to="Active"/></state></state>
  </character>
</tables>`,
    "c.scn": "tables a.xml\nspawn u Unit\nat 0 expect stack u = «Jab.Active→Jab.Out» Kick.Active",
};

export async function testRename(): Promise<void> {
    await test("a top-level state is renamed in every file, and its namesake is not", () =>
        expectRenamed(TOP_LEVEL, "Swing", "Slash"));
    await test("a match that also names other states keeps them", () => expectRenamed(NESTED, "Active", "Out"));
    await test("a name that would change the meaning is refused", async () => {
        match((await rename(NESTED, "Active", "Rest")).error ?? "", /already a state Unit\.Jab\.Rest/);
        match((await rename(NESTED, "Active", "Fast")).error ?? "", /a\.xml:7 matches Fast/);
        match((await rename(NESTED, "Active", "a b")).error ?? "", /cannot be a name/);
    });
    rmSync(inFolder("renamed"), { recursive: true });
}
