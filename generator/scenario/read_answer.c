/* Reads `query NAME = EXPR`. An answer is given in the middle of a tick, when a query may not call the world, so this
 * notes which attributes it reads: the stage copies them before each tick. */
#include "scenario/reader.h"

typedef struct Survey {
    Reader *reader;
    Span span;
    Map functions; /* those whose bodies have been visited */
} Survey;

static void note_attribute(Reader *reader, const Key *key) {
    EACH (const Key, noted, reader->scenario->answer_reads)
        if (noted == key) return;
    PUSH(reader->arena, reader->scenario->answer_reads, key);
}

static void note_positions(Reader *reader) {
    EACH (Character, character, reader->model->characters)
        EACH (const Attribute, axis, character->position) note_attribute(reader, axis->key);
}

static bool reads_more_than_attributes(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_FRAMES:
    case EXPR_COOLDOWN:
    case EXPR_DEPTH:
    case EXPR_QUERY: return true;
    case EXPR_ITEM:
    case EXPR_CONTAINS: return !expr->list->constant;
    case EXPR_COUNT:
    case EXPR_FIRST: return !expr->selection->list.constant;
    default: return false;
    }
}

static void survey_expr(const Expr *expr, void *user) {
    Survey *survey = user;
    Reader *reader = survey->reader;
    reader->scenario->answers_read_entities |= expr->entity || expr->kind == EXPR_DISTANCE;
    if (expr->kind == EXPR_REMOTE) note_attribute(reader, expr->key);
    if (expr->kind == EXPR_DISTANCE) note_positions(reader);
    if (expr->kind == EXPR_CALL && !map_get(&survey->functions, expr->function->decl.name)) {
        map_put(reader->arena, &survey->functions, expr->function->decl.name, survey);
        expr_walk(expr->function->body, survey_expr, survey);
    }
    if (reads_more_than_attributes(expr))
        report(reader->diagnostics, CODE_SCENARIO_VALUE, survey->span,
               "an answer may read entities' attributes, but not their frames, cooldowns or lists, nor a query");
}

void read_answer(Reader *reader) {
    Snippet text;
    Span span = cursor_span(reader, reader->at, reader->end);
    const Query *query = read_known(reader, &reader->queries, "query");
    if (!query || !cursor_require(reader, "=") || !cursor_rest(reader, "an expression", &text)) return;
    if (!reader_once(reader, arena_format(reader->arena, "query %s", query->decl.name), span)) return;
    Locals parameters = {0};
    EACH (Parameter, parameter, query->parameters) PUSH(reader->arena, parameters, parameter->local);
    Answer answer = {query, reader_expression(reader, &text, parameters, &query->type)};
    if (!answer.value) return;
    expr_walk(answer.value, survey_expr, &(Survey){.reader = reader, .span = text.span});
    PUSH(reader->arena, reader->scenario->answers, arena_copy(reader->arena, &answer, sizeof answer));
}
