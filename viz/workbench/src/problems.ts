// pdac's errors and warnings, in the editor and as a list.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type Doc, docs } from "./documents";
import { emptyState, fill, html, part, withCode } from "./dom";
import { openPanel, placeLink, setBadge } from "./panels";
import { scriptProblems } from "./play";
import type { Problem } from "./protocol";
import { follow } from "./signal";
import { tableProblems } from "./tables";

let hadErrors = false;

function underline(
    doc: Doc,
    { line = 1, column = 1, endLine = line, endColumn = column, severity, message, hint }: Problem,
): Diagnostic {
    const from = doc.offset(line, column);
    return {
        from,
        to: Math.max(from, doc.offset(endLine, endColumn)),
        severity,
        message: hint ? `${message}\n${hint}` : message,
    };
}

function row({ severity, code, message, hint, file, line = 1, column = 1 }: Problem): HTMLElement {
    return html(
        "div",
        `step problem ${severity}`,
        html(
            "div",
            "grow",
            withCode(message),
            " ",
            html("small", {}, code),
            hint && html("div", "muted", withCode(hint)),
        ),
        placeLink(file ? { file, line, column } : undefined),
    );
}

follow([tableProblems, scriptProblems], () => {
    const all = [...tableProblems.value, ...scriptProblems.value],
        hasErrors = all.some(({ severity }) => severity === "error");
    for (const doc of docs.values())
        doc.update(
            setDiagnostics(
                doc.state,
                all.filter(({ file }) => file === doc.path).map((problem) => underline(doc, problem)),
            ),
        );
    fill(
        part("problems"),
        all.length ? all.map(row) : emptyState("No problems", "The tables and the scenario are checked as you type."),
    );
    setBadge("Problems", all.length, hasErrors ? "error" : "warning");
    if (hasErrors && !hadErrors) openPanel("Problems");
    if (hadErrors && !all.length && !part("problems").hidden) openPanel("Why");
    hadErrors = hasErrors;
});
