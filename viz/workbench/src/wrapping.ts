// A line that wraps goes on a little deeper than it began, so that the nesting of the XML stays plain.
import { Decoration, EditorView } from "@codemirror/view";

const MOST_COLUMNS = 24;

const indents = EditorView.decorations.of(({ state, viewport }) => {
    const marks = [];
    for (let at = viewport.from; at <= viewport.to;) {
        const { from, to, text } = state.doc.lineAt(at),
            columns = Math.min(/^ */.exec(text)?.[0].length ?? 0, MOST_COLUMNS);
        marks.push(Decoration.line({ attributes: { style: `--indent: ${columns + 3}ch` } }).range(from));
        at = to + 1;
    }
    return Decoration.set(marks);
});

export const wrapping = [EditorView.lineWrapping, indents];
