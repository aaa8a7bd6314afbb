// The server without a browser: whom it answers, which files it touches, and whether winding changes the world.
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { existsSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import type { Services, View } from "../src/protocol";
import { folder, outside, pdac, read, SHARED, startStudio, test, write } from "./harness";

let address = "";

function status(url: string, headers: Record<string, string> = {}): Promise<number | undefined> {
    return new Promise((resolve, reject) => {
        request(url, { headers }, (response) => resolve(response.resume().statusCode))
            .on("error", reject)
            .end();
    });
}

async function ask<Name extends keyof Services>(name: Name, body: Services[Name][0]) {
    const response = await fetch(address + name, { method: "POST", body: JSON.stringify(body) });
    return (await response.json()) as Services[Name][1] & { error?: string };
}

async function load(script: string, revision: string, path = join(folder, "unsaved.scn")): Promise<void> {
    ok(
        (
            await ask("load", {
                path,
                texts: { [path]: `tables duel.xml\n${script}` },
                key: "k",
                revision,
                conditions: [],
            })
        ).script,
    );
}

async function viewOfB(tick: number): Promise<View> {
    for (let entity = ""; ;) {
        const { view, error, stale } = await ask("view", { key: "k", tick, entity });
        deepEqual([error, stale], [undefined, undefined]);
        if (view && entity) return view;
        entity ||= view?.entities.find(({ name }) => name === "b")?.handle ?? "";
    }
}

async function testDoor(): Promise<void> {
    await test("it wants its own address, token and origin", async () => {
        match(address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
        equal(await status(address), 200);
        equal(await status(new URL(address).origin), 403);
        equal(await status(address.replace(/.\/$/, "x/")), 403);
        equal(await status(address, { Host: "elsewhere.invalid" }), 403);
        equal(await status(address, { Origin: "http://elsewhere.invalid" }), 403);
        equal(await status(address + "duel.xml"), 404);
    });
    await test("a request has a size limit, and must be an object", async () => {
        equal(await status(address + "check", { "Content-Length": String(17 << 20) }), 413);
        match(await (await fetch(address + "check", { method: "POST", body: "[" })).text(), /is a JSON object/);
    });
}

async function testFiles(): Promise<void> {
    await test("it touches only tables and scenarios in its folder", async () => {
        write("notes.txt", "private");
        symlinkSync(join(outside, "outer.xml"), join(folder, "link.xml"));
        symlinkSync(outside, join(folder, "up"));
        for (const name of ["../outer.xml", "../work-too.xml", "link.xml", "up/outer.xml", "up/new.xml", "notes.txt"]) {
            const path = `${folder}/${name}`;
            match((await ask("read", { path })).error ?? "", /is not tables or a scenario under/);
            match(
                (await ask("save", { path, text: "x", version: "" })).error ?? "",
                /is not tables or a scenario under/,
            );
        }
        deepEqual([read("../outer.xml"), existsSync(join(outside, "new.xml"))], [SHARED, false]);
    });
    await test("an include shows tables, and nothing else", async () => {
        write("../other.xml", "<secrets>private</secrets>");
        const path = join(folder, "duel.xml"),
            includes = ["../outer.xml", "../other.xml", "notes.txt"].map((file) => `<include file="${file}"/>`);
        const answer = await ask("check", {
            path,
            texts: { [path]: `<tables version="1">${includes.join("")}</tables>` },
        });
        deepEqual(answer.sources, { [path]: null, [join(outside, "outer.xml")]: SHARED });
        ok(!JSON.stringify(answer).includes("private"));
    });
}

async function testReel(): Promise<void> {
    const opening = "spawn a Boxer\nspawn b Boxer\nat 250t send a jab with target: b\n";
    await test("winding back and branching give what a fresh play gives", async () => {
        const branch = opening + "at 500t send a jab with target: b\n";
        await load(opening + "at 300t despawn b\n", "first");
        await ask("view", { key: "k", tick: 2000, entity: "" });
        await load(branch, "first");
        const wound = [await viewOfB(900), await viewOfB(513), await viewOfB(262)];
        await load(branch, "second");
        deepEqual(wound, [await viewOfB(262), await viewOfB(513), await viewOfB(900)].reverse());
        deepEqual(
            wound.map(({ inspection }) => inspection?.attributes[0]?.value),
            ["80", "80", "90"],
        );
    });
    await test("a run breaks on a fault, which a kept test then expects", async () => {
        await load("spawn b Bomb\nat 7t send b rest\n", "fault");
        const breaks = { states: [], inputs: [], faults: true };
        let view: View | undefined;
        while (!view?.hit && view?.tick !== 20)
            ({ view } = await ask("view", { key: "k", from: view?.tick ?? 0, tick: 20, entity: "", breaks }));
        deepEqual([view.tick, view.hit], [7, "b has the fault divide-by-zero"]);
        const { offers } = await ask("expectations", { key: "k", tick: 7 });
        deepEqual(offers[0], { line: "at 7t expect fault divide-by-zero", chosen: true });
    });
    await test("a recording of 100,000 ticks can be wound to either end", async () => {
        write(
            "long.scn",
            `tables duel.xml\n${opening}at 99990t send b hurt with amount: 7\nat 100000t expect b.hp == 83\n`,
        );
        equal(pdac("run", "long.scn", "--record", "long.pdr").status, 0);
        await load("", "recording", join(folder, "long.pdr"));
        equal((await viewOfB(100000)).inspection?.attributes[0]?.value, "83");
        equal((await viewOfB(262)).steps[0]?.subject, "hurt(amount: 10)");
    });
    await test("a tick that runs away is stopped, and the next play works", async () => {
        await load(
            Array.from({ length: 250 }, (_, i) => `spawn e${i} Bomb\n`).join("") + "at 1t send e0 explode\n",
            "bombs",
        );
        const runaway = ask("view", { key: "k", tick: 1, entity: "" });
        ok((await ask("check", { path: join(folder, "duel.xml"), texts: {} })).outline);
        match((await runaway).error ?? "", /Stopped after 5 seconds/);
        await load(opening, "after");
        equal((await viewOfB(262)).inspection?.attributes[0]?.value, "90");
    });
}

export async function testServer(): Promise<void> {
    await test("it refuses other kinds of file, and a file outside its folder", () => {
        write("list.csv", "");
        match(pdac("studio", "list.csv").stderr, /is not tables/);
        match(pdac("studio", "../outer.xml", "--folder", ".").stderr, /is not under/);
    });
    address = await startStudio("duel.xml");
    await testDoor();
    await testFiles();
    await testReel();
}
