/* Reads what follows `expect`: one of the forms that begin with a word of their own, or else an expression. */
#include "scenario/reader.h"

static bool read_stack(Reader *reader, Expectation *expectation) {
    expectation->actor = read_known(reader, &reader->actors, "entity");
    if (!expectation->actor || !cursor_require(reader, "=")) return false;
    if (cursor_done(reader)) return true;
    Snippet text;
    Words words = {0};
    if (!cursor_rest(reader, "a frame", &text) || !parse_words(reader->diagnostics, &text, &words)) return false;
    expectation->frame_words = words;
    EACH (Word, word, words)
        PUSH(reader->arena, expectation->frames,
             arena_format(reader->arena, "%s%s", word->excluded ? "!" : "", word->text));
    return true;
}

static bool read_action_count(Reader *reader, Expectation *expectation) {
    expectation->actor = read_known(reader, &reader->actors, "entity");
    expectation->action = expectation->actor ? read_known(reader, &reader->actions, "action") : NULL;
    return expectation->action && read_count(reader, &expectation->count);
}

static bool read_action_arguments(Reader *reader, Expectation *expectation) {
    if (!cursor_accept(reader, "with")) return cursor_finish(reader);
    const GameAction *action = expectation->action;
    Settables parameters = settables_of_parameters(reader, action->decl.name, &action->parameters);
    return read_arguments(reader, &parameters, NULL, &expectation->arguments);
}

static bool read_did(Reader *reader, Expectation *expectation) {
    return read_action_count(reader, expectation) && read_action_arguments(reader, expectation);
}

static bool read_ended(Reader *reader, Expectation *expectation) {
    Span span = cursor_span(reader, reader->at, reader->end);
    if (!read_action_count(reader, expectation)) return false;
    if (!expectation->action->async) {
        Diagnostic *diagnostic = report(reader->diagnostics, CODE_SCENARIO_VALUE, span,
                                        "`%s` is not async, so it has no end", expectation->action->decl.name);
        report_hint(reader->diagnostics, diagnostic, "count it with `expect did`");
        return false;
    }
    if (!cursor_done(reader) && !cursor_is(reader, reader->at, "with")) {
        const Names *reasons = &reader->model->enums.items[0]->values;
        expectation->reason = cursor_choice(reader, "a reason", reasons->items, reasons->count);
        if (expectation->reason < 0) return false;
    }
    return read_action_arguments(reader, expectation);
}

static bool read_population(Reader *reader, Expectation *expectation) {
    expectation->character = read_known(reader, &reader->characters, "character");
    return expectation->character && read_count(reader, &expectation->count) && cursor_finish(reader);
}

static bool read_fault(Reader *reader, Expectation *expectation) {
    Names names = {0};
    while (pda_fault_name((pda_fault)names.count)) PUSH(reader->arena, names, pda_fault_name((pda_fault)names.count));
    int fault = cursor_choice(reader, "a fault", names.items, names.count);
    if (fault < 0) return false;
    expectation->fault = (pda_fault)fault;
    return cursor_finish(reader);
}

static const struct {
    const char *word, *form;
    ExpectationKind kind;
    bool (*read)(Reader *reader, Expectation *expectation);
} FORMS[] = {
    {"stack", "expect stack NAME = FRAME...", EXPECT_STACK, read_stack},
    {"did", "expect did NAME ACTION COUNT [with name: value, ...]", EXPECT_DID, read_did},
    {"ended", "expect ended NAME ACTION COUNT [REASON] [with name: value, ...]", EXPECT_ENDED, read_ended},
    {"population", "expect population CHARACTER COUNT", EXPECT_POPULATION, read_population},
    {"fault", "expect fault FAULT", EXPECT_FAULT, read_fault},
};

/* An entity or a constant may be called `stack`: in an expression, no name follows another. */
static bool begins_form(const Reader *reader, const char *word) {
    static const char *const OPERATORS[] = {"and", "or", "lt", "le", "gt", "ge"};
    if (!cursor_is(reader, reader->at, word)) return false;
    const Lexeme *next = reader->at + 1;
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++)
        if (cursor_is(reader, next, OPERATORS[i])) return false;
    return next == reader->end || next->kind == LEXEME_WORD;
}

Expectation *read_expectation(Reader *reader) {
    Expectation *expectation = NEW(reader->arena, Expectation);
    expectation->text = cursor_snippet(reader, reader->at, reader->end).text;
    expectation->reason = ANY_REASON;
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        if (!begins_form(reader, FORMS[i].word)) continue;
        reader->at++;
        reader->form = FORMS[i].form;
        expectation->kind = FORMS[i].kind;
        return FORMS[i].read(reader, expectation) ? expectation : NULL;
    }
    reader->form = "expect EXPR";
    expectation->condition = read_expression(reader, (Type){.kind = TYPE_BOOL}, NULL);
    return expectation->condition ? expectation : NULL;
}
