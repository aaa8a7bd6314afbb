// Running the folder's tests with coverage, and proving a scenario's claims.
import { draftScenario, shortPath, unsavedTexts } from "./documents";
import { button, type Child, emptyState, fill, html, part, sentence } from "./dom";
import { openPanel, placeLink, setBadge } from "./panels";
import { isTables } from "./paths";
import type { Finding, Place, TestResult } from "./protocol";
import { ask } from "./server";
import { playFile } from "./session";
import { Signal } from "./signal";
import { sound, subject } from "./tables";

/** The places of the states and transitions that the last run of the tests exercised. */
export const exercised = new Signal<Set<string> | undefined>(undefined);
export const placeKey = ({ file, line, column }: Place) => `${file}:${line}:${column}`;

const report = html(
    "div",
    {},
    emptyState(
        "Nothing has been run",
        "Run every scenario in the folder on the text as it stands, or prove this one's claims.",
    ),
);

async function showWhenDone(doing: string, work: () => Promise<Child>): Promise<void> {
    openPanel("Tests");
    fill(report, emptyState(doing));
    fill(report, await work().catch((error) => emptyState("It did not run", sentence(error))));
}

function resultRow({ path, proof, failures }: TestResult): HTMLElement {
    return html(
        "div",
        `step ${failures.length ? "error" : proof ? "" : "transition"}`,
        html(
            "div",
            "grow",
            shortPath(path),
            failures.map(({ message, place }) => html("div", "bad", message, " ", placeLink(place))),
        ),
        proof
            ? button("Prove", () => prove(path), { class: "link" })
            : button("Play", () => playFile(path), { class: "link" }),
    );
}

export function runTests(): Promise<void> {
    return showWhenDone("Running the tests…", async () => {
        const { results, exercised: places } = await ask("test", { texts: unsavedTexts() });
        if (!results.length)
            return emptyState("The folder has no scenarios", "Play something, then press Keep as test.");
        const failed = results.filter(({ failures }) => failures.length),
            proofs = results.filter(({ proof }) => proof).length;
        exercised.set(new Set(places.map(placeKey)));
        setBadge("Tests", failed.length, "error");
        const summary = `${results.length - failed.length - proofs} passed, ${failed.length} failed${proofs ? `, ${proofs} to prove` : ""}`;
        return [
            html("div", "line", html("b", failed.length ? "bad" : "good", summary)),
            [...new Set([...failed, ...results])].map(resultRow),
        ];
    });
}

function findingRow(path: string, { text, verdict, tick, witness }: Finding): HTMLElement {
    const open = (run: string) =>
        playFile(draftScenario(path, verdict === "fails" ? "counterexample" : "example", run).path, tick);
    return html(
        "div",
        `step ${{ holds: "transition", fails: "error", unknown: "warning" }[verdict]}`,
        html(
            "div",
            "grow",
            html("code", {}, text),
            " ",
            html("b", {}, verdict),
            verdict === "unknown" && html("div", "muted", "The search reached its limit. pdac prove goes further."),
        ),
        witness && button(`Open the run, at ${tick}t`, () => open(witness), { class: "link" }),
    );
}

function prove(path: string): Promise<void> {
    return showWhenDone("Trying every way of playing…", async () => {
        const { findings, states } = await ask("prove", { path, texts: unsavedTexts() });
        return [
            html("div", "line muted", `${shortPath(path)}: ${states.toLocaleString()} states`),
            findings.map((finding) => findingRow(path, finding)),
        ];
    });
}

fill(
    part("tests"),
    html(
        "div",
        "line",
        button("Run tests", runTests, { title: "T" }),
        button("Prove this scenario", () => prove(subject.value)),
    ),
    report,
);
// Coverage goes by place, so it no longer fits once the text of the tables has changed.
const tableTexts = () => JSON.stringify(Object.entries(sound.value?.texts ?? {}).filter(([path]) => isTables(path)));
let coveredTexts = "";
exercised.listen(() => (coveredTexts = tableTexts()));
sound.listen(() => exercised.value && tableTexts() !== coveredTexts && exercised.set(undefined));
