/* Reads the lines that ask about every way of playing: `explore`, `within`, `never`, `possible` and `measure`. */
#include "scenario/reader.h"

/* The `every` of a closing `every T`, or the end of the line. It comes after all that the call must have. */
static const Lexeme *find_every(const Reader *reader, CallKind kind) {
    ptrdiff_t required = kind == CALL_DESPAWN ? 1 : 2;
    const Lexeme *time = reader->end - 1;
    while (time > reader->at && time[-1].end == time->start) time--;
    bool found = time - reader->at > required && time->kind == LEXEME_WORD && cursor_is(reader, time - 1, "every");
    return found ? time - 1 : reader->end;
}

void read_exploration(Reader *reader) {
    const char *words[CALL_KIND_COUNT - CALL_SEND];
    for (size_t i = 0; i < COUNT_OF(words); i++) words[i] = call_word((CallKind)(CALL_SEND + i));
    int choice = cursor_choice(reader, "a call other than `spawn`", words, COUNT_OF(words));
    if (choice < 0) return;
    CallKind kind = (CallKind)(CALL_SEND + choice);

    const Lexeme *end = reader->end;
    reader->end = find_every(reader, kind);
    Exploration exploration = {read_call(reader, kind), 1};
    reader->end = end;
    if (!exploration.call || (cursor_accept(reader, "every") && !read_ticks(reader, 1, &exploration.every))) return;
    PUSH(reader->arena, reader->scenario->explorations, arena_copy(reader->arena, &exploration, sizeof exploration));
}

void read_within(Reader *reader) {
    if (!reader_once(reader, "within", cursor_span(reader, reader->at - 1, reader->end))) return;
    reader->scenario->bounded = read_ticks(reader, 0, &reader->scenario->within) && cursor_finish(reader);
}

static void read_claim(Reader *reader, ClaimKind kind) {
    static const char *const STOPS[] = {"for", NULL};
    Snippet whole = cursor_snippet(reader, reader->at - 1, reader->end);
    Claim claim = {kind, whole.span, whole.text, read_expression(reader, (Type){.kind = TYPE_BOOL}, STOPS), 1};
    if (!claim.condition) return;
    if (kind == CLAIM_NEVER && cursor_accept(reader, "for") && !read_ticks(reader, 1, &claim.ticks)) return;
    if (!cursor_finish(reader)) return;
    PUSH(reader->arena, reader->scenario->claims, arena_copy(reader->arena, &claim, sizeof claim));
}

void read_never(Reader *reader) {
    read_claim(reader, CLAIM_NEVER);
}

void read_possible(Reader *reader) {
    read_claim(reader, CLAIM_POSSIBLE);
}

void read_measure(Reader *reader) {
    Snippet name;
    if (!cursor_word(reader, "the measure's name", &name) || !cursor_require(reader, "=")) return;
    if (!reader_once(reader, arena_format(reader->arena, "measure %s", name.text), name.span)) return;
    Measure measure = {name.text, read_expression(reader, (Type){0}, NULL)};
    if (!measure.value) return;
    TypeKind kind = measure.value->type.kind;
    if (kind != TYPE_NUMBER && kind != TYPE_TIME && kind != TYPE_BOOL) {
        report(reader->diagnostics, CODE_SCENARIO_VALUE, measure.value->span,
               "a measure is a number, a time or a bool, but this is of type `%s`", type_name(measure.value->type));
        return;
    }
    PUSH(reader->arena, reader->scenario->measures, arena_copy(reader->arena, &measure, sizeof measure));
}
