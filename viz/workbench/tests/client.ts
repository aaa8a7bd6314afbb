// Asks a running server what the page would.
import { deepEqual, ok } from "node:assert/strict";
import { join } from "node:path";
import type { Script, Services, View } from "../src/protocol";
import { folder, read } from "./harness";

export const server = { address: "" };
export const inFolder = (name: string) => join(folder, name);

export async function ask<Name extends keyof Services>(name: Name, body: Services[Name][0]) {
    const response = await fetch(server.address + name, { method: "POST", body: JSON.stringify(body) });
    return (await response.json()) as Services[Name][1] & { error?: string };
}

/** A script on unsaved tables, which are the duel's unless they are given. Without `reloadAt` all is played anew. */
export async function load(
    script: string,
    more: { tables?: string; reloadAt?: number; path?: string; conditions?: string[] } = {},
): Promise<Script> {
    const { tables = read("duel.xml"), reloadAt, path = inFolder("unsaved.scn"), conditions = [] } = more;
    const texts = { [path]: `tables duel.xml\n${script}`, [inFolder("duel.xml")]: tables };
    const answer = await ask("load", {
        path,
        texts,
        key: "k",
        revision: tables,
        conditions,
        reloadAt,
        replay: reloadAt === undefined,
    });
    ok(answer.script, JSON.stringify(answer));
    return answer.script;
}

export async function viewOf(name: string, tick: number): Promise<View> {
    for (let entity = ""; ;) {
        const { view, error, stale } = await ask("view", { key: "k", tick, entity });
        deepEqual([error, stale, view?.stop], [undefined, undefined, undefined]);
        if (!view) continue;
        if (entity) return view;
        entity = view.entities.find((other) => other.name === name)?.handle ?? "";
        ok(entity, `${name} is not there on tick ${tick}`);
    }
}

export async function valueOf(name: string, attribute: string, tick: number): Promise<string | undefined> {
    return (await viewOf(name, tick)).inspection?.attributes.find((other) => other.name === attribute)?.value;
}
