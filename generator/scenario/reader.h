/* What the files that read a scenario share: a cursor over one line, and ways to take the next thing from it. Whatever
 * takes something reports a fault itself and returns NULL or false, so a line gives one error and the next is read. */
#pragma once
#include "scenario/scanner.h"
#include "scenario/scenario.h"

typedef struct Reader {
    Arena *arena;
    Diagnostics *diagnostics;
    Scenario *scenario;
    Model *model;
    Map actors, characters, inputs, actions, queries, attributes, measures;
    Map given; /* lines that may stand once, to their Span */
    const Lexeme *at, *end;
    const char *form; /* how this kind of line is written, for hints */
} Reader;

/* ---- cursor.c: words ---- */

void cursor_start(Reader *reader, const ScenarioLine *line);
bool cursor_done(const Reader *reader);
/* From `first` up to `end`; if that is nothing, the place after the lexeme before. */
Span cursor_span(const Reader *reader, const Lexeme *first, const Lexeme *end);
Snippet cursor_snippet(const Reader *reader, const Lexeme *first, const Lexeme *end);
/* Whether this lexeme is on the line and is spelled so. */
bool cursor_is(const Reader *reader, const Lexeme *lexeme, const char *spelling);
bool cursor_accept(Reader *reader, const char *spelling);
bool cursor_require(Reader *reader, const char *spelling);
/* Requires the end of the line. */
bool cursor_finish(Reader *reader);
/* Reports that `what` should have come next. Always false. */
bool cursor_expected(Reader *reader, const char *what);
bool cursor_word(Reader *reader, const char *what, Snippet *word);
/* Moves past lexemes that have no space between them, such as `1.5s` or `stack-full`. */
void cursor_skip_run(Reader *reader);
bool cursor_run(Reader *reader, const char *what, Snippet *run);
/* An expression or a `with` list: up to the end of the line, or a word of `stops` where an operator would belong.
 * `stops` ends in NULL, or is NULL. */
bool cursor_phrase(Reader *reader, const char *what, const char *const *stops, Snippet *phrase);
/* The rest of the line. */
bool cursor_rest(Reader *reader, const char *what, Snippet *rest);
/* The place of the next run among `count` choices, or -1. */
int cursor_choice(Reader *reader, const char *what, const char *const *choices, size_t count);

/* ---- read_values.c: names and values ---- */

/* What `name` is in `known`. `what` is a noun, such as "input". */
void *reader_find(Reader *reader, const Map *known, const char *what, const char *name, Span span);
/* The same for the next word. */
void *read_known(Reader *reader, const Map *known, const char *what);
/* False, with a report, if `what` was given before. */
bool reader_once(Reader *reader, const char *what, Span span);
/* Checks an expression in which the entities' names and `extra` may be used. `expected` may be NULL. */
Expr *reader_check(Reader *reader, const Node *node, Locals extra, const Type *expected);
Expr *reader_expression(Reader *reader, const Snippet *text, Locals extra, const Type *expected);
/* The next phrase as an expression. TYPE_ERROR allows any type. */
Expr *read_expression(Reader *reader, Type expected, const char *const *stops);
bool reader_whole(Reader *reader, const Expr *expr, int64_t *whole);
bool read_count(Reader *reader, uint64_t *count);
/* A constant time of at least `least` ticks. */
bool read_ticks(Reader *reader, uint32_t least, uint32_t *ticks);

/* What a `with` may name. */
typedef struct Settable {
    uint32_t id;
    Type type;
    bool is_list;
} Settable;
typedef struct Settables {
    const char *what; /* "parameter of `damage`" */
    Map by_name;
} Settables;

void settables_add(Reader *reader, Settables *settables, const char *name, Settable settable);
Settables settables_of_parameters(Reader *reader, const char *owner, const Parameters *parameters);
bool read_arguments(Reader *reader, const Settables *settables, const char *const *stops, Arguments *arguments);

/* ---- The kinds of line. Each reads to the end of it ---- */

/* The words that begin a call, in the order of CallKind. */
enum { CALL_KIND_COUNT = CALL_DRAW + 1 };
const char *call_word(CallKind kind);
/* The cursor is just past the call's first word. */
Call *read_call(Reader *reader, CallKind kind);
Naming *read_naming(Reader *reader);
Expectation *read_expectation(Reader *reader);
void read_answer(Reader *reader);
void read_exploration(Reader *reader);
void read_within(Reader *reader);
void read_never(Reader *reader);
void read_possible(Reader *reader);
void read_measure(Reader *reader);

/* Puts the cues in the order of play, and reports calls that come before their entity. */
void cues_order(Reader *reader);
