// Playing on the server: winding, breaking, reloading, and what a guard is said to have read.
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { resolve } from "node:path";
import type { View } from "../src/protocol";
import { ask, inFolder, load, valueOf, viewOf } from "./client";
import { pdac, read, test, write } from "./harness";

const jab = (tick: number) => `at ${tick}t send a jab with target: b\n`;
const OPENING = "spawn a Boxer\nspawn b Boxer\n" + jab(250);
const hitting = (amount: number) => read("duel.xml").replace("amount: 10", `amount: ${amount}`);

async function health(...ticks: number[]): Promise<number[]> {
    const values: number[] = [];
    for (const tick of ticks) values.push(Number(await valueOf("b", "hp", tick)));
    return values;
}

async function runToBreak(from: number, tick: number): Promise<View> {
    const breaks = { states: [], inputs: [], faults: true };
    let view: View | undefined;
    while (!view?.hit && view?.tick !== tick)
        ({ view = view } = await ask("view", { key: "k", from: view?.tick ?? from, tick, entity: "", breaks }));
    return view;
}

async function testWinding(): Promise<void> {
    await test("winding back and branching give what a fresh play gives", async () => {
        await load(OPENING + "at 300t despawn b\n");
        await viewOf("a", 2000);
        await load(OPENING + jab(500));
        const wound = [await viewOf("b", 900), await viewOf("b", 513), await viewOf("b", 262)];
        await load(OPENING + jab(500), { path: inFolder("another.scn") });
        deepEqual(wound, [await viewOf("b", 262), await viewOf("b", 513), await viewOf("b", 900)].reverse());
        deepEqual(await health(900, 513, 262), [80, 80, 90]);
    });
    await test("a run breaks on a fault, which a kept test then expects", async () => {
        await load("spawn b Bomb\nat 7t send b rest\n");
        const view = await runToBreak(0, 20);
        deepEqual([view.tick, view.hit], [7, "b has the fault divide-by-zero"]);
        const { offers } = await ask("expectations", { key: "k", tick: 7 });
        deepEqual(offers[0], { line: "at 7t expect fault divide-by-zero", chosen: true });
    });
    await test("a recording of 100,000 ticks can be wound to either end", async () => {
        write(
            "long.scn",
            `tables duel.xml\n${OPENING}at 99990t send b hurt with amount: 7\nat 100000t expect b.hp == 83\n`,
        );
        equal(pdac("run", "long.scn", "--record", "long.pdr").status, 0);
        await load("", { path: inFolder("long.pdr") });
        deepEqual(await health(100000), [83]);
        equal((await viewOf("b", 262)).steps[0]?.subject, "hurt(amount: 10)");
    });
    await test("a tick that runs away is stopped, and the next play works", async () => {
        await load(Array.from({ length: 250 }, (_, i) => `spawn e${i} Bomb\n`).join("") + "at 1t send e0 explode\n");
        const runaway = ask("view", { key: "k", tick: 1, entity: "" });
        ok((await ask("check", { path: inFolder("duel.xml"), texts: {} })).outline);
        match((await runaway).error ?? "", /Stopped after 5 seconds/);
        await load(OPENING);
        deepEqual(await health(262), [90]);
    });
}

async function testReloading(): Promise<void> {
    const script = OPENING + jab(500);
    for (const reloadAt of [263, 300, 512])
        await test(`an edit at tick ${reloadAt} changes what follows, and not what came before`, async () => {
            await load(script);
            deepEqual(await health(900), [80]);
            deepEqual((await load(script, { tables: hitting(25), reloadAt })).reloads, [reloadAt]);
            deepEqual(await health(900, 262, 511, 512, 900), [65, 90, 90, 65, 65]);
        });
    await test("a comment is no reload, an undo takes one back, and so does a replay", async () => {
        deepEqual((await load(script, { tables: hitting(25) + "<!-- -->", reloadAt: 700 })).reloads, [512]);
        deepEqual((await load(script, { tables: hitting(30), reloadAt: 700 })).reloads, [512, 700]);
        deepEqual((await load(script, { tables: hitting(25), reloadAt: 700 })).reloads, [512]);
        deepEqual((await load(script, { tables: hitting(15) })).reloads, []);
        deepEqual(await health(900), [70]);
    });
    await test("a line in the past is played on the present tables", async () => {
        await load(script);
        await load(script, { tables: hitting(5), reloadAt: 600 });
        deepEqual((await load(script + jab(400), { tables: hitting(5), reloadAt: 600 })).reloads, [400]);
        deepEqual(await health(262, 412, 900), [90, 85, 80]);
    });
    await test("a break on a condition works on both sides of a reload", async () => {
        await load(script);
        await load(script, { tables: hitting(25), reloadAt: 300 });
        await load(script, { tables: hitting(25), reloadAt: 300, conditions: ["b.hp < 100", "b.hp < 70"] });
        deepEqual([(await runToBreak(0, 900)).tick, (await runToBreak(262, 900)).tick], [262, 512]);
    });
    await test("a renamed state keeps its frame, and a deleted one is reported", async () => {
        await load(script);
        await load(script, {
            tables: read("duel.xml").replaceAll("Slowed", "Weary").replace("-30%", "-50%"),
            reloadAt: 271,
        });
        const { inspection, losses } = await viewOf("b", 270);
        deepEqual(
            [inspection?.frames.map(({ path, left }) => `${path} ${left}`), losses],
            [["Ready 0", "Weary 52"], []],
        );
        deepEqual([await valueOf("b", "speed", 269), await valueOf("b", "speed", 270)], ["210", "150"]);
        await load(script, { tables: read("duel.xml").replace(/.*Slowed.*\n/g, ""), reloadAt: 271 });
        match((await viewOf("b", 270)).losses.join(), /Slowed is dropped/);
        deepEqual(
            (await viewOf("b", 269)).inspection?.frames.map(({ leaf }) => leaf),
            [1, 0],
        );
    });
}

const GUARDED = (guard: string) => `<tables version="1">
  <input name="go"><param name="foe" type="entity"/></input>
  <const name="reach" value="5"/>
  <query name="depth_at"><param name="x"/></query>
  <function name="twice" is="n * 2"><param name="n"/></function>
  <character name="Unit" position="x y">
    <attribute name="x"/><attribute name="y"/><attribute name="seen" type="entity" size="4"/>
    <selector name="near" of="Unit" within="reach"/>
    <state name="Busy" duration="30t" allow="unreachable-state">${guard}</state>
  </character>
</tables>`;
const GUARDS: Record<string, string[]> = {
    "elapsed > 1s or time_left lt 5t": ["elapsed is 10t", "1s is 60t", "time_left is 20t"],
    "count(near) > 1 or contains(seen, input.foe)": [
        "count(near) is 1",
        "contains(seen, input.foe) is false",
        " input.foe is b",
    ],
    "x == 0 and twice(input.foe.x) lt reach and y == 0": [
        "twice(input.foe.x) is 18",
        " n * 2 is 18",
        "  n is 9",
        "reach is 5",
    ],
    "random(10) > 7 or depth_at(x) > 3": ["random(10) is 6", "depth_at(x) is 3", " x is 0"],
};
const PROBING =
    "query depth_at = 3\nspawn a Unit\nspawn b Unit with x: 9\nat 0 push a Busy\nat 10t draw a 6\nat 10t send a go with foe: b\n";

async function readByGuard(): Promise<string[] | undefined> {
    const { parts } = (await viewOf("a", 10)).steps.find(({ kind }) => kind === "declined") ?? {};
    return parts?.map(([text, value, depth]) => `${" ".repeat(depth)}${text} is ${value}`);
}

async function testGuards(): Promise<void> {
    for (const [guard, parts] of Object.entries(GUARDS))
        await test(`${guard} shows its values in a transition, an await and a recording`, async () => {
            await load(PROBING, { tables: GUARDED(`<run><await input="go" when="${guard}"/></run>`) });
            deepEqual(await readByGuard(), parts);
            write("guarded.xml", GUARDED(`<on input="go" when="${guard}" pop="true"/>`));
            write("guarded.scn", `tables guarded.xml\n${PROBING}`);
            await load(PROBING, { tables: read("guarded.xml") });
            deepEqual(await readByGuard(), parts);
            equal(pdac("run", "guarded.scn", "--record", "guarded.pdr").status, 0);
            await load("", { path: inFolder("guarded.pdr"), tables: guard });
            deepEqual(await readByGuard(), parts);
        });
    await test("noting guards' values changes no hash of a recorded battle", async () => {
        equal(pdac("run", resolve("tables/bots/five-against-five.scn"), "--record", "battle.pdr").status, 0);
        const { last } = await load("", { path: inFolder("battle.pdr") });
        let view: View | undefined;
        while (!view) ({ view } = await ask("view", { key: "k", tick: last, entity: "" }));
        deepEqual([view.tick, view.stop, last > 100], [last, undefined, true]);
    });
}

export async function testReel(): Promise<void> {
    await testWinding();
    await testReloading();
    await testGuards();
}
