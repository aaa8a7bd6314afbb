// A designer's session in Chromium, from opening tables to a test that pdac passes. Each step builds on the last.
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Locator, type Page } from "playwright-core";
import { folder, pdac, read, startStudio, test, write } from "./harness";

let page: Page;
let original = "";

/** Until no request is out and no work is put off, so that nothing is drawn anew under the next action. */
const settled = () => page.locator("body[aria-busy=false]").waitFor();

async function see(selector: string, hasText?: string | RegExp): Promise<void> {
    await page.locator(selector, { hasText }).first().waitFor({ state: "attached" });
    await settled();
}

async function gone(selector: string): Promise<void> {
    await page.locator(selector).first().waitFor({ state: "detached" });
    await settled();
}

async function press(name: string): Promise<void> {
    await page.getByRole("button", { name, exact: true }).click();
    await settled();
}

const send = (input: string) => page.click(`[data-input=${input}] .send`);
const attribute = (name: string, value: number) => see(`[data-attribute=${name}]`, new RegExp(`^${value}$`));
const node = (name: string) =>
    page
        .locator("#canvas .node")
        .filter({ has: page.getByText(name, { exact: true }) })
        .getByText(name, { exact: true })
        .first();

async function openDiagram(name: string): Promise<void> {
    await page.click(`#contents [data-diagram="${name}"]`);
    await see(`#canvas[data-diagram="${name}"]`);
}

async function goTo(tick: number): Promise<void> {
    await settled();
    await page.fill("#tick", String(tick));
    await page.keyboard.press("Enter");
    await see("#why .line", new RegExp(`on tick ${tick}\\D`));
}

async function saved(): Promise<string> {
    await page.keyboard.press("Control+s");
    await gone(".tab.dirty:has-text('duel.xml')");
    return read("duel.xml");
}

async function centre(locator: Locator): Promise<[number, number]> {
    await settled();
    const box = await locator.boundingBox();
    ok(box);
    return [box.x + box.width / 2, box.y + box.height / 2];
}

async function dragTo(from: [number, number], to: [number, number]): Promise<void> {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 3 });
    await page.mouse.up();
}

async function dragGrip(heading: string, index: number, ticks: number): Promise<void> {
    const rules = page.locator(".rule"),
        [zero, next] = [await rules.nth(0).boundingBox(), await rules.nth(1).boundingBox()];
    const pixels = ((next?.x ?? 0) - (zero?.x ?? 0)) / parseInt(await rules.nth(1).innerText());
    const [x, y] = await centre(
        page
            .locator(".track", { has: page.locator("b", { hasText: heading }) })
            .locator(".grip")
            .nth(index),
    );
    await dragTo([x, y], [x + ticks * pixels, y]);
}

const STEPS: Record<string, () => Promise<void>> = {
    async open() {
        await see("#canvas .node", "Slowed");
        await see("#inputs", "The world is empty");
        await openDiagram("Boxer-Ready-states");
        await see("#canvas .node", "<img src=x>");
        equal(await page.locator("img:not(.cm-widgetBuffer)").count(), 0);
    },
    async "search, and go from a script's step to the text"() {
        await page.fill("#search", "tick");
        await openDiagram("Bomb-Ticking-script");
        await page.mouse.click(...(await centre(page.locator("#canvas .node.waiting text"))));
        await see(".cm-activeLine", "<wait");
        await page.fill("#search", "");
        await page.click("summary:has-text('Boxer')");
    },
    async "go from the diagram to the text and back"() {
        await openDiagram("Boxer-overview");
        await page.mouse.click(...(await centre(node("Slowed"))));
        await see(".cm-activeLine", '<state name="Slowed">');
        await page.locator(".cm-line", { hasText: '<state name="Jab"' }).click({ position: { x: 90, y: 8 } });
        await see("#canvas .node.selected", "Jab");
    },
    async "break a table"() {
        await page.keyboard.press("End");
        await page.keyboard.type('<on after="1t" push="Slow');
        await see(".cm-tooltip-autocomplete", "Slowed");
        await page.keyboard.type('d"/>');
        await see("#problems .error", "Slowed");
        await see(".cm-lintRange-error", "Slowd");
        await see("#canvas-note", "last sound version");
    },
    async "mend it"() {
        while (await page.locator(".tab.dirty").count()) await page.keyboard.press("Control+z");
        await see("#problems", "No problems");
    },
    async "drag a hit and a window"() {
        await openDiagram("Boxer-Jab-timeline");
        await dragGrip("after", 0, 6);
        await see(".moment", "18t");
        await dragGrip("hurt", 1, 4);
        await see(".bar", "5–14t");
        await page.keyboard.press("Control+z");
        await see(".bar", "5–10t");
        equal(await saved(), original.replace("'12t'", "'18t'"));
    },
    async "drag a script's wait, and nudge it back"() {
        await page.fill("#search", "tick");
        await openDiagram("Bomb-Ticking-timeline");
        await dragGrip("wait", 0, 1);
        await see(".cm-activeLine", '<wait for="4t"/>');
        await page.locator(".of-wait .grip").press("ArrowLeft");
        await see(".of-wait .bar", "0–3t");
        await gone(".tab.dirty");
        await page.fill("#search", "");
    },
    async "add a state, draw a transition and change it"() {
        const before = read("duel.xml");
        await openDiagram("Boxer-overview");
        await press("+ State");
        await page.fill("dialog [name=name]", "Dazed");
        await page.keyboard.press("Enter");
        await see("#canvas .node", "Dazed");
        await press("+ Transition");
        await dragTo(await centre(node("Slowed")), await centre(node("Dazed")));
        await page.fill("dialog [name=input]", "explode");
        await press("Add");
        await see("#canvas .edge", "explode");
        await page.mouse.click(...(await centre(node("Dazed"))));
        await press("Change…");
        await page.fill("dialog [name=duration]", "2s");
        await press("Apply");
        await see("#canvas .node:has-text('Dazed')", "2s");
        const added =
            '\n      <on input="explode" push="Dazed"/>\n    </state>\n    <state name="Dazed" duration="2s"/>';
        equal(await saved(), before.replace('"-30%"/></state>', `"-30%"/>${added}`));
    },
    async play() {
        for (const name of ["a", "b"]) {
            await press("+ Spawn");
            await press("Spawn");
            await see("#inputs", `Send to ${name}`);
        }
        await press("a");
        await see("#inputs", "Send to a");
        await page.keyboard.press("2");
        await see("#canvas .node.active", "Jab");
        await see("#inspector .frame", /Jab\d+t left/);
    },
    async "ask why"() {
        await press("Why");
        await send("jab");
        await see("#why .fall.untaken", "Ready declines: blocked by Jab");
        await goTo(40);
        await send("rest");
        await see("#why .fall.untaken", /is_hurt\(\) is false.*hp < 50 is false.*hp is 100/);
    },
    async "break on an expression, a state and an input"() {
        await press("b");
        await press("Breaks");
        await page.getByLabel("Expression").fill("b.hp < 100");
        await page.keyboard.press("Enter");
        await settled();
        await page.getByLabel("On a state…").selectOption("Boxer.Jab");
        await settled();
        await page.getByLabel("On an input…").selectOption("rest");
        await goTo(0);
        for (const [tick, reason] of [
            ["1", "a enters Jab"],
            ["19", "b.hp < 100"],
            ["41", "a gets rest"],
        ]) {
            await press("Run");
            await see("#status", `Break: ${reason}`);
            equal(await page.inputValue("#tick"), tick);
        }
        await attribute("speed", 210);
        await see("#inspector .modifier", /Slowed.*-30%/);
    },
    async scrub() {
        await see("#axis .lane.plots", "hp");
        await see("#axis .lane.frames", "Slowed");
        const [x, y] = await centre(page.locator("#axis .mark.taken:not(.crowded)").first());
        await dragTo([x + 60, y - 20], [x - 40, y - 20]);
        await attribute("hp", 100);
        await page.mouse.click(x, y);
        await see("#why .fall.taken", /hurt\(amount: 10\) from a.*taken by Ready/);
        await attribute("hp", 90);
        await goTo(30);
        await page.keyboard.press("[");
        await see("#why .line", "on tick 19");
    },
    async "see an edit on disk in the running world"() {
        write("duel.xml", read("duel.xml").replace("amount: 10", "amount: 25").replace("-30%", "-50%"));
        await see("#time-note", "reloaded after tick 19");
        await attribute("speed", 150);
        await attribute("hp", 90);
    },
    async "replay all on the edit"() {
        await press("Replay all");
        await attribute("hp", 75);
        await gone("#time-note button");
    },
    async branch() {
        await goTo(35);
        await press("Branch");
        await see(".toast", "Dropped 1 later line");
        await press("a");
        await see("#inputs", "Send to a");
        await send("jab");
        await see("#why .fall.untaken", /input\.target\.hp is 75/);
    },
    async "keep a test that pdac passes"() {
        await press("Keep as test");
        await page.fill("dialog [name=file]", "kept");
        await press("Save scenario");
        await see(".toast", "Saved kept.scn");
        match(read("kept.scn"), /at 36t expect b\.hp == 75\n/);
        ok(!read("kept.scn").includes("rest"));
        equal(pdac("test", "kept.scn").stdout, "1 passed, 0 failed\n");
    },
    async "rename a state in the tables and the test, and undo both"() {
        const before = [read("duel.xml"), read("kept.scn")];
        await page.mouse.click(...(await centre(node("Slowed"))));
        await press("Change…");
        await page.fill("dialog [name=name]", "Jab");
        await press("Apply");
        await see("dialog .bad", "There is already a state Boxer.Jab");
        await page.fill("dialog [name=name]", "Weary");
        await press("Apply");
        await see("#canvas .node", "Weary");
        await saved();
        await gone(".tab.dirty:has-text('kept.scn')");
        deepEqual(
            [read("duel.xml"), read("kept.scn")],
            before.map((text) => text.replaceAll("Slowed", "Weary")),
        );
        await page.keyboard.press("Control+z");
        await see("#canvas .node", "Slowed");
        await saved();
        await gone(".tab.dirty:has-text('kept.scn')");
        deepEqual([read("duel.xml"), read("kept.scn")], before);
    },
    async "run the tests with coverage"() {
        await page.keyboard.press("t");
        await see("#tests", "1 passed, 0 failed");
        await see("#canvas .node.untested", "Dazed");
        equal(await page.locator("#canvas .node.untested").count(), 1);
    },
    async "open a counterexample"() {
        write(
            "claim.scn",
            "tables duel.xml\nspawn a Boxer\nspawn b Boxer\nexplore send a jab with target: b\nwithin 40t\nnever b.hp < 100\n",
        );
        await press("Run tests");
        await press("Prove");
        await press("Open the run, at 18t");
        await see("#top", "counterexample.scn");
        await press("b");
        await attribute("hp", 75);
    },
    async "keep a file that changed under unsaved edits"() {
        await page.getByLabel("What an edit does").selectOption("Edits replay all");
        await page.click(".cm-line >> nth=2");
        await page.keyboard.type(" ");
        await see(".tab.dirty", "duel.xml");
        write("duel.xml", original.replaceAll("\n", "\r\n"));
        await see("#editor-note", "changed on disk");
        await page.keyboard.press("Control+s");
        await press("Leave it");
        await press("Load theirs");
        await attribute("hp", 90);
        await page.click(".cm-line >> nth=2");
        await page.keyboard.press("Control+End");
        await page.keyboard.press("Enter");
        equal(await saved(), (original + "\n").replaceAll("\n", "\r\n"));
    },
    async "save a file that was deleted"() {
        const before = read("duel.xml");
        rmSync(join(folder, "duel.xml"));
        await press("Save it again");
        await gone("#editor-note button");
        equal(read("duel.xml"), before);
    },
    async "branch from a recording"() {
        write(
            "short.scn",
            "tables duel.xml\nspawn a Boxer\nat 5t send a hurt with amount: 3\nat 50t send a hurt with amount: 4\n",
        );
        equal(pdac("run", "short.scn", "--record", "short.pdr").status, 0);
        await page.goto(await startStudio("short.pdr"));
        await attribute("hp", 100);
        await goTo(50);
        await attribute("hp", 93);
        await goTo(10);
        await press("Branch");
        await send("rest");
        await see("#why .fall", "hp is 97");
    },
    async "follow a combo with a buffered input"() {
        copyFileSync("viz/workbench/tests/combo.xml", join(folder, "combo.xml"));
        write("combo.scn", "tables combo.xml\nspawn a Fencer\nat 0 send a cut\nat 2t send a cut\nat 30t send a cut\n");
        await page.goto(await startStudio("combo.scn"));
        await see("#canvas[data-diagram=Fencer-overview]");
        await openDiagram("Fencer-Second-timeline");
        for (const tick of [2, 8]) {
            await page.keyboard.press("]");
            await see("#why .line", new RegExp(`on tick ${tick}\\D`));
        }
        await goTo(13);
        equal(await page.locator("#canvas").evaluate((canvas) => canvas.style.getPropertyValue("--elapsed")), "5");
        equal(await page.locator("#inspector .frame .meter").getAttribute("style"), "width: 75%");
    },
    async "say what to do about missing tables"() {
        write("lost.scn", "tables blank.xml\n");
        await page.goto(await startStudio("lost.scn"));
        await see("#problems", "Change the tables line of lost.scn");
    },
    async "begin with an empty file in UTF-16"() {
        write("blank.xml", Buffer.from("\ufeff", "utf16le"));
        await page.goto(await startStudio("blank.xml"));
        await press("Add an example");
        await press("Spawn a character");
        await press("Spawn");
        await see("#canvas .node.active", "Standing");
        await see("#problems", "No problems");
    },
};

function findChromium(): string | undefined {
    return (
        process.env.CHROMIUM ??
        process.env.PATH?.split(delimiter)
            .map((place) => join(place, "chromium"))
            .find(existsSync)
    );
}

export async function testJourney(): Promise<void> {
    const browser = await chromium.launch({
        executablePath: findChromium(),
        args: ["--disable-gpu", "--disable-quic"],
    });
    const complaints: string[] = [],
        address = await startStudio("duel.xml"),
        pictures = process.env.SCREENSHOTS;
    original = read("duel.xml");
    page = await browser.newPage({ viewport: { width: 1500, height: 900 } });
    page.setDefaultTimeout(Number(process.env.PATIENCE_SECONDS ?? 300) * 1000);
    page.on("pageerror", (error) => complaints.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("request", (request) => request.url().startsWith("http://127.0.0.1:") || complaints.push(request.url()));
    page.on("dialog", (dialog) => void dialog.accept());
    await page.goto(address);
    for (const [title, step] of Object.entries(STEPS)) {
        const passed = await test(title, step);
        if (pictures) await page.screenshot({ path: join(pictures, `${title.replace(/\W+/g, "-")}.png`) });
        if (!passed) break;
    }
    await test("the page had no errors, and loaded nothing from elsewhere", () => deepEqual(complaints, []));
    await browser.close();
    write("duel.xml", original);
}
