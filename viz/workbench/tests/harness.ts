// Counts checks, and starts `pdac studio` on files of its own.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PDAC = process.env.PDAC ?? "build/pdac";
const servers: ChildProcess[] = [];

export const tally = { passed: 0, failed: 0 };
export const outside = mkdtempSync(join(tmpdir(), "studio-"));
export const folder = join(outside, "work");
export const SHARED = '<tables version="1"><input name="hurt"><param name="amount"/></input></tables>\n';

export const read = (name: string) => readFileSync(join(folder, name), "utf8");
export const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
export const pdac = (...words: string[]) => spawnSync(PDAC, words, { cwd: folder, encoding: "utf8" });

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
    return new Promise((resolve, reject) => {
        server.stdout.once("data", (text: Buffer) => resolve(/http:\S+/.exec(text.toString())?.[0] ?? ""));
        server.once("exit", () => reject(new Error("pdac studio ended")));
    });
}
