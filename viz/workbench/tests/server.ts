// The server without a browser: whom it answers, which files it touches, and in what encodings.
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { ask, inFolder, server } from "./client";
import { folder, outside, pdac, read, SHARED, startStudio, test, write } from "./harness";

function status(url: string, headers: Record<string, string> = {}): Promise<number | undefined> {
    return new Promise((resolve, reject) => {
        request(url, { headers }, (response) => resolve(response.resume().statusCode))
            .on("error", reject)
            .end();
    });
}

async function testDoor(address: string): Promise<void> {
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
    await test("it plays, draws and proves nothing from outside its folder", async () => {
        write("../outer.scn", "tables work/duel.xml\nspawn a Boxer\nwithin 2t\nnever a.hp < 0\n");
        write("../plain.scn", "tables work/duel.xml\nspawn a Boxer\n");
        equal(pdac("run", "../plain.scn", "--record", "../outer.pdr").status, 0);
        for (const name of ["outer.xml", "outer.scn", "outer.pdr"])
            for (const service of ["check", "diagram", "load", "transcribe", "prove"]) {
                const body = JSON.stringify({ path: join(outside, name), texts: {}, name: "Boxer-overview", key: "k" });
                const answer = await (await fetch(server.address + service, { method: "POST", body })).text();
                match(answer, /^{"error":/, `${service} of ${name}: ${answer.slice(0, 200)}`);
            }
    });
    await test("an include shows tables, and nothing else", async () => {
        write("../other.xml", "<secrets>private</secrets>");
        execFileSync("mkfifo", [join(outside, "pipe.xml")]);
        const path = join(folder, "duel.xml"),
            includes = ["../outer.xml", "../other.xml", "../pipe.xml", "notes.txt"].map(
                (file) => `<include file="${file}"/>`,
            );
        const answer = await ask("check", {
            path,
            texts: { [path]: `<tables version="1">${includes.join("")}</tables>` },
        });
        deepEqual(answer.sources, { [path]: null, [join(outside, "outer.xml")]: SHARED });
        ok(!JSON.stringify(answer).includes("private"));
    });
}

const declaring = (encoding: string) => `<?xml version="1.0" encoding="${encoding}"?>\r\n`;
const wide = (text: string) => Buffer.from(text, "utf16le");
const AS_SAVED: Record<string, (text: string) => Buffer> = {
    "UTF-8 with a mark": (text) => Buffer.from("\ufeff" + text),
    "UTF-16": (text) => wide("\ufeff" + text),
    "declared UTF-16, big end first": (text) => wide("\ufeff" + declaring("UTF-16") + text).swap16(),
    "Latin-1": (text) => Buffer.from(declaring("ISO-8859-1") + text, "latin1"),
};

async function testEncodings(): Promise<void> {
    const path = inFolder("coded.xml"),
        tables = '<tables version="1">\r\n<character name="Épée"/>\r\n</tables>\r\n';
    const edit = (text: string) => text.replace("Épée", "Flèche");
    for (const [title, encode] of Object.entries(AS_SAVED))
        await test(`a file in ${title} is edited, checked and saved as it was`, async () => {
            write("coded.xml", encode(tables));
            const { text, version, guessed } = await ask("read", { path });
            const { outline } = await ask("check", { path, texts: { [path]: edit(text) } });
            deepEqual([guessed, outline?.characters[0]?.name], [false, "Flèche"]);
            ok((await ask("save", { path, text: edit(text), version })).saved);
            deepEqual(readFileSync(path), encode(edit(tables)));
        });
    await test("a letter that the file's encoding lacks is refused, and the file stays", async () => {
        const before = readFileSync(path),
            { text, version } = await ask("read", { path });
        match(
            (await ask("save", { path, text: text + "<!-- 剑 -->", version })).error ?? "",
            /ISO-8859-1, has no `剑`/,
        );
        deepEqual(readFileSync(path), before);
    });
    await test("Latin-1 that does not say so is opened, and saved as UTF-8", async () => {
        write("coded.xml", Buffer.from(tables, "latin1"));
        const { text, version, guessed } = await ask("read", { path });
        await ask("save", { path, text, version });
        deepEqual([guessed, read("coded.xml")], [true, tables]);
    });
}

export async function testServer(): Promise<void> {
    await test("it refuses other kinds of file, and a file outside its folder", () => {
        write("list.csv", "");
        match(pdac("studio", "list.csv").stderr, /is not tables/);
        match(pdac("studio", "../outer.xml", "--folder", ".").stderr, /is not under/);
    });
    server.address = await startStudio("duel.xml");
    await testDoor(server.address);
    await testFiles();
    await testEncodings();
}
