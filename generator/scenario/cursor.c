/* A cursor over the lexemes of one line. It hands on stretches of the source as snippets, so that expressions are
 * parsed by the tables' own parser and their errors point into the scenario. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "scenario/reader.h"

void cursor_start(Reader *reader, const ScenarioLine *line) {
    reader->at = line->items;
    reader->end = line->items + line->count;
    reader->form = NULL;
}

bool cursor_done(const Reader *reader) {
    return reader->at == reader->end;
}

Span cursor_span(const Reader *reader, const Lexeme *first, const Lexeme *end) {
    return (Span){reader->scenario->source, first == end ? end[-1].end : first->start, end[-1].end};
}

Snippet cursor_snippet(const Reader *reader, const Lexeme *first, const Lexeme *end) {
    Span span = cursor_span(reader, first, end);
    uint32_t length = span.end - span.start;
    return (Snippet){arena_string(reader->arena, span.source->text + span.start, length), length, span, NULL};
}

bool cursor_is(const Reader *reader, const Lexeme *lexeme, const char *spelling) {
    size_t length = strlen(spelling);
    return lexeme < reader->end && lexeme->end - lexeme->start == length &&
           memcmp(reader->scenario->source->text + lexeme->start, spelling, length) == 0;
}

bool cursor_accept(Reader *reader, const char *spelling) {
    if (!cursor_is(reader, reader->at, spelling)) return false;
    reader->at++;
    return true;
}

static Diagnostic *report_expected(Reader *reader, const char *what, const Lexeme *first, const Lexeme *end) {
    Snippet found = cursor_snippet(reader, first, end);
    if (first == end)
        return report(reader->diagnostics, CODE_SCENARIO_SYNTAX, found.span, "expected %s, but the line ends", what);
    const char *text = found.length > LIMIT_NAME_BYTES ? "..." : found.text;
    return report(reader->diagnostics, CODE_SCENARIO_SYNTAX, found.span, "expected %s, but found `%s`", what, text);
}

static void hint_form(Reader *reader, Diagnostic *diagnostic) {
    if (reader->form) report_hint(reader->diagnostics, diagnostic, "write `%s`", reader->form);
}

bool cursor_expected(Reader *reader, const char *what) {
    hint_form(reader, report_expected(reader, what, reader->at, cursor_done(reader) ? reader->at : reader->at + 1));
    return false;
}

bool cursor_require(Reader *reader, const char *spelling) {
    return cursor_accept(reader, spelling) || cursor_expected(reader, arena_format(reader->arena, "`%s`", spelling));
}

bool cursor_finish(Reader *reader) {
    return cursor_done(reader) || cursor_expected(reader, "the end of the line");
}

bool cursor_word(Reader *reader, const char *what, Snippet *word) {
    if (cursor_done(reader) || reader->at->kind != LEXEME_WORD) return cursor_expected(reader, what);
    *word = cursor_snippet(reader, reader->at, reader->at + 1);
    reader->at++;
    return true;
}

/* Gives what the cursor has passed since `first`, which must be something. */
static bool passed(Reader *reader, const Lexeme *first, const char *what, Snippet *snippet) {
    *snippet = cursor_snippet(reader, first, reader->at);
    return first != reader->at || cursor_expected(reader, what);
}

void cursor_skip_run(Reader *reader) {
    if (cursor_done(reader)) return;
    do reader->at++;
    while (!cursor_done(reader) && reader->at->start == reader->at[-1].end);
}

bool cursor_run(Reader *reader, const char *what, Snippet *run) {
    const Lexeme *first = reader->at;
    cursor_skip_run(reader);
    return passed(reader, first, what, run);
}

bool cursor_rest(Reader *reader, const char *what, Snippet *rest) {
    const Lexeme *first = reader->at;
    reader->at = reader->end;
    return passed(reader, first, what, rest);
}

static bool at_any(const Reader *reader, const char *const *words) {
    for (; words && *words; words++)
        if (cursor_is(reader, reader->at, *words)) return true;
    return false;
}

/* Whether an operand is complete once the lexeme at the cursor is passed. A word after an operand is an operator. */
static bool completes_operand(const Reader *reader, bool after_operand) {
    if (reader->at->kind == LEXEME_TEXT) return true;
    if (reader->at->kind == LEXEME_WORD) return !after_operand && !cursor_is(reader, reader->at, "not");
    return at_any(reader, (const char *const[]){")", "]", "%", NULL});
}

bool cursor_phrase(Reader *reader, const char *what, const char *const *stops, Snippet *phrase) {
    const Lexeme *first = reader->at;
    bool after_operand = false;
    for (int depth = 0; !cursor_done(reader); reader->at++) {
        if (after_operand && depth == 0 && at_any(reader, stops)) break;
        depth += cursor_is(reader, reader->at, "(") - cursor_is(reader, reader->at, ")");
        after_operand = completes_operand(reader, after_operand);
    }
    return passed(reader, first, what, phrase);
}

static void hint_choices(Reader *reader, Diagnostic *diagnostic, const char *found, Names choices) {
    if (*found && report_nearest(reader->diagnostics, diagnostic, found, choices)) return;
    Text list = {.arena = reader->arena};
    for (uint32_t i = 0; i < choices.count; i++) text_format(&list, "%s`%s`", i ? ", " : "", choices.items[i]);
    report_hint(reader->diagnostics, diagnostic, "write one of %s", text_string(&list));
}

int cursor_choice(Reader *reader, const char *what, const char *const *choices, size_t count) {
    const Lexeme *first = reader->at;
    cursor_skip_run(reader);
    Snippet found = cursor_snippet(reader, first, reader->at);
    for (size_t i = 0; i < count; i++)
        if (strcmp(found.text, choices[i]) == 0) return (int)i;
    Names known = {0};
    for (size_t i = 0; i < count; i++) PUSH(reader->arena, known, choices[i]);
    hint_choices(reader, report_expected(reader, what, first, reader->at), found.text, known);
    return -1;
}
