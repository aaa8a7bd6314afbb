// Counts checks, and starts `pdac studio` on files of its own.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const PDAC = resolve(process.env.PDAC ?? "build/pdac");
const servers: ChildProcess[] = [];

export const tally = { passed: 0, failed: 0 };
export const outside = mkdtempSync(join(tmpdir(), "studio-"));
export const folder = join(outside, "work");
export const SHARED = '<tables version="1"><input name="hurt"><param name="amount"/></input></tables>\n';

export const read = (name: string) => readFileSync(join(folder, name), "utf8");
export const pdac = (...words: string[]) =>
    spawnSync(PDAC, words, { cwd: folder, encoding: "utf8", maxBuffer: Infinity });

/** In one step, so that a page which watches the folder never sees half of it. */
export function write(name: string, content: string | Buffer): void {
    writeFileSync(join(outside, "new"), content);
    renameSync(join(outside, "new"), join(folder, name));
}

mkdirSync(folder);
copyFileSync("viz/workbench/tests/duel.xml", join(folder, "duel.xml"));
write("../outer.xml", SHARED);
process.on("exit", () => {
    for (const server of servers) server.kill();
    rmSync(outside, { recursive: true });
});

export async function test(title: string, body: () => unknown): Promise<boolean> {
    try {
        await body();
        tally.passed++;
        return true;
    } catch (error) {
        tally.failed++;
        console.log(`failed: ${title}\n`, error);
        return false;
    }
}

/** Gives the address that it prints. */
export function startStudio(file: string): Promise<string> {
    const server = spawn(PDAC, ["studio", file], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
    servers.push(server);
    return new Promise((started, reject) => {
        server.stdout.once("data", (text: Buffer) => started(/http:\S+/.exec(text.toString())?.[0] ?? ""));
        server.once("exit", () => reject(new Error("pdac studio ended")));
    });
}
