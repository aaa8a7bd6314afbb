// Completion from the language's vocabulary and the tables' own names.
import {
    type Completion,
    type CompletionContext,
    type CompletionResult,
    snippetCompletion,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { formAt, vocabulary, wordsOf } from "./tables";
import { XmlElement } from "./xml";

const MATCH = ["state", "tag"];
const EXPRESSION = ["attribute", "variable", "constant", "function", "selector", "cooldown", ...MATCH];
/** The kinds of name that a setting takes, by "element setting" or by the setting alone. The rest take expressions. */
const KINDS: Record<string, string[]> = {
    input: ["input"],
    taken: ["input"],
    pattern: ["input"],
    blocks: ["input", "input tag"],
    "on to": ["state"],
    push: ["state"],
    initial: ["state"],
    state: MATCH,
    cancels: MATCH,
    immune: MATCH,
    suspends: MATCH,
    incoming: MATCH,
    extends: ["state"],
    "character extends": ["character"],
    of: ["character"],
    character: ["character"],
    uses: ["cooldown"],
    cooldown: ["cooldown"],
    action: ["action"],
    attribute: ["attribute"],
    var: ["attribute", "variable"],
    tags: ["tag", "input tag"],
    type: ["enum"],
    name: [],
    note: [],
    label: [],
    icon: [],
    file: [],
};
const TYPES = ["number", "time", "bool", "entity", "state", "text"];
const BUILT_IN =
    "self source owner sender input now elapsed time_left stacks depth has count remaining top exists ready charges min max abs clamp chance random distance none true false and or not".split(
        " ",
    );
export const SCENARIO_WORDS =
    "tables seed spawn at send push remove set despawn draw name expect stack did ended population fault with from for query explore every within never possible measure".split(
        " ",
    );
const WORD = /[\p{L}\p{N}_-]*$/u,
    NAME = /[\p{L}\p{N}_]*$/u;

function labelled(labels: string[], detail?: string): Completion[] {
    return [...new Set(labels)].map((label) => ({ label, detail }));
}

function named(kinds: string[]): Completion[] {
    return kinds.flatMap((kind) => labelled(wordsOf(kind), kind));
}

export function valuesFor(path: string[], setting: string): Completion[] {
    const choices = formAt(path)?.settings.find(({ name }) => name === setting)?.choices ?? [];
    const kinds = KINDS[`${path.at(-1)} ${setting}`] ?? KINDS[setting];
    if (choices.length) return labelled(choices);
    return kinds
        ? [...named(kinds), ...labelled(setting === "type" ? TYPES : [])]
        : [...named(EXPRESSION), ...labelled(BUILT_IN, "built in")];
}

function offer(context: CompletionContext, word: RegExp, options: Completion[]): CompletionResult {
    return { from: context.matchBefore(word)?.from ?? context.pos, options };
}

export function completeTables(context: CompletionContext): CompletionResult | null {
    const text = context.state.doc.toString(),
        start = text.lastIndexOf("<", context.pos - 1),
        tag = text.slice(start, context.pos);
    const [, name, rest] = /^<([\w-]*)(\s(?:[^"'>]|"[^"]*"|'[^']*')*(?:"[^"]*|'[^']*)?)?$/.exec(tag) ?? [];
    const before = syntaxTree(context.state).resolveInner(start, 1);
    if (name === undefined || before.name === "Comment") return null;
    const element = XmlElement.around(text, before);
    const outer = (element?.startTag.from === start ? element.parent : element)?.path ?? [];
    if (rest === undefined)
        return offer(context, WORD, labelled(formAt(outer)?.children.map((id) => vocabulary[id]?.name ?? "") ?? []));
    const open = rest.replace(/[\w-]+\s*=\s*("[^"]*"|'[^']*')|([\w-]+\s*=\s*["'][^]*)/g, "$2");
    const setting = /([\w-]+)\s*=\s*["']/.exec(open)?.[1];
    if (setting)
        return context.explicit || /["'\p{L}\p{N}_]$/u.test(tag)
            ? offer(context, NAME, valuesFor([...outer, name], setting))
            : null;
    if (!/\s[\w-]*$/.test(tag)) return null;
    const unused = formAt([...outer, name])?.settings.filter((rule) => !element?.settings[rule.name]) ?? [];
    return offer(
        context,
        WORD,
        unused.map((rule) =>
            snippetCompletion(`${rule.name}="\${}"`, { label: rule.name, boost: rule.required ? 1 : 0 }),
        ),
    );
}

export function completeScenario(context: CompletionContext): CompletionResult | null {
    if (context.matchBefore(/#.*/) || !(context.explicit || context.matchBefore(/(^|[\s.(])\p{L}[\p{L}\p{N}_]*/u)))
        return null;
    const actors = [...context.state.doc.toString().matchAll(/\b(?:spawn|name) +(\S+)/g)].map(
        (found) => found[1] ?? "",
    );
    const kinds = ["character", "input", "state", "attribute", "action", "cooldown", "constant"];
    return offer(context, NAME, [...labelled(SCENARIO_WORDS), ...labelled(actors, "entity"), ...named(kinds)]);
}
