import type { Services } from "./protocol";
import { counted } from "./signal";

async function post<Name extends keyof Services>(name: Name, request: Services[Name][0]): Promise<Services[Name][1]> {
    const response = await fetch(name, { method: "POST", body: JSON.stringify(request) }).catch(() => {
        throw new Error("pdac studio is not running. Copy any unsaved text, and start it again.");
    });
    if (!response.ok) throw new Error(await response.text());
    const answer = (await response.json()) as Services[Name][1] & { error?: string };
    if (answer.error) throw new Error(answer.error);
    return answer;
}

/** Rejects with a sentence that is fit to show. The steady look at the disk is no work that anyone waits for. */
export const ask: typeof post = (name, request) =>
    name === "files" ? post(name, request) : counted(() => post(name, request));
