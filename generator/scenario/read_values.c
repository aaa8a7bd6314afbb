/* The names, expressions, times and `with` lists inside a scenario's lines. */
#include <string.h>

#include "scenario/reader.h"

/* Each "did you mean" looks at every known name, so a file that is wrong throughout gets only so many. */
enum { MAX_SUGGESTIONS = 100, SUGGESTED_ACTORS = 32 };

void *reader_find(Reader *reader, const Map *known, const char *what, const char *name, Span span) {
    void *found = map_get(known, name);
    if (found) return found;
    Diagnostic *diagnostic = report(reader->diagnostics, CODE_SCENARIO_NAME, span, "`%s` names no %s", name, what);
    if (reader->diagnostics->errors > MAX_SUGGESTIONS) return NULL;
    Names names = {0};
    for (uint32_t i = 0; i < known->entries.count; i++) PUSH(reader->arena, names, known->entries.items[i].key);
    if (!report_nearest(reader->diagnostics, diagnostic, name, names) && reader->form)
        report_hint(reader->diagnostics, diagnostic, "the line is read as `%s`", reader->form);
    return NULL;
}

void *read_known(Reader *reader, const Map *known, const char *what) {
    Snippet word;
    if (!cursor_word(reader, arena_format(reader->arena, "the %s's name", what), &word)) return NULL;
    return reader_find(reader, known, what, word.text, word.span);
}

bool reader_once(Reader *reader, const char *what, Span span) {
    const Span *first = map_get(&reader->given, what);
    if (!first) {
        map_put(reader->arena, &reader->given, what, arena_copy(reader->arena, &span, sizeof span));
        return true;
    }
    Diagnostic *diagnostic = report(reader->diagnostics, CODE_SCENARIO_REPEATED, span, "`%s` is given twice", what);
    report_hint(reader->diagnostics, diagnostic, "it is also on line %u; keep one", span_line(*first));
    return false;
}

static void offer(Reader *reader, Locals *locals, Actor *actor) {
    EACH (Local, local, *locals)
        if (strcmp(local->name, actor->local.name) == 0) return;
    PUSH(reader->arena, *locals, &actor->local);
}

static void offer_mentioned(Reader *reader, Locals *locals, const Node *node) {
    Actor *actor = node->kind == NODE_NAME ? map_get(&reader->actors, node->text) : NULL;
    if (actor) offer(reader, locals, actor);
    EACH (Node, child, node->children) offer_mentioned(reader, locals, child);
}

/* The checker is offered the entities that the expression mentions, and a few more to suggest. Offering all of them
 * would make a scenario with many entities quadratic. */
Expr *reader_check(Reader *reader, const Node *node, Locals extra, const Type *expected) {
    Locals locals = {0};
    EACH (Local, local, extra) PUSH(reader->arena, locals, local);
    offer_mentioned(reader, &locals, node);
    const Scenario *scenario = reader->scenario;
    if (scenario->actors.count <= SUGGESTED_ACTORS)
        EACH (Actor, actor, scenario->actors) offer(reader, &locals, actor);
    return check_outside_expression(reader->model, reader->diagnostics, node, locals, expected);
}

Expr *reader_expression(Reader *reader, const Snippet *text, Locals extra, const Type *expected) {
    const Node *node = parse_expression(reader->diagnostics, text);
    Expr *expr = node ? reader_check(reader, node, extra, expected) : NULL;
    if (expr) expr->text = text->text;
    return expr;
}

Expr *read_expression(Reader *reader, Type expected, const char *const *stops) {
    Snippet text;
    if (!cursor_phrase(reader, "an expression", stops, &text)) return NULL;
    return reader_expression(reader, &text, (Locals){0}, expected.kind == TYPE_ERROR ? NULL : &expected);
}

static Expr *read_constant(Reader *reader, const char *what, TypeKind kind) {
    Snippet text;
    if (!cursor_run(reader, what, &text)) return NULL;
    Expr *expr = reader_expression(reader, &text, (Locals){0}, &(Type){.kind = kind});
    if (!expr || expr->kind == EXPR_CONSTANT) return expr;
    report(reader->diagnostics, CODE_SCENARIO_VALUE, text.span, "expected %s, but `%s` is no constant", what,
           text.text);
    return NULL;
}

bool reader_whole(Reader *reader, const Expr *expr, int64_t *whole) {
    if (expr->kind != EXPR_CONSTANT || expr->type.kind != TYPE_NUMBER || expr->value < 0 || expr->value % PDA_ONE) {
        report(reader->diagnostics, CODE_SCENARIO_VALUE, expr->span, "expected a whole number, 0 or more");
        return false;
    }
    *whole = expr->value / PDA_ONE;
    return true;
}

bool read_count(Reader *reader, uint64_t *count) {
    int64_t whole = 0;
    const Expr *expr = read_constant(reader, "a count", TYPE_NUMBER);
    if (!expr || !reader_whole(reader, expr, &whole)) return false;
    *count = (uint64_t)whole;
    return true;
}

bool read_ticks(Reader *reader, uint32_t least, uint32_t *ticks) {
    const Expr *time = read_constant(reader, "a time, such as `12t` or `1.5s`", TYPE_TIME);
    if (!time) return false;
    int64_t whole = pda_whole_ticks(time->value);
    if (time->value < 0 || whole < least) {
        report(reader->diagnostics, CODE_SCENARIO_VALUE, time->span, "this time must be at least %ut", least);
        return false;
    }
    if (whole > SCENARIO_MAX_TICK) {
        report(reader->diagnostics, CODE_LIMIT, time->span, "`%s` is past a scenario's limit of %d ticks", time->text,
               SCENARIO_MAX_TICK);
        return false;
    }
    *ticks = (uint32_t)whole;
    return true;
}

void settables_add(Reader *reader, Settables *settables, const char *name, Settable settable) {
    map_put(reader->arena, &settables->by_name, name, arena_copy(reader->arena, &settable, sizeof settable));
}

Settables settables_of_parameters(Reader *reader, const char *owner, const Parameters *parameters) {
    Settables settables = {.what = arena_format(reader->arena, "parameter of `%s`", owner)};
    for (uint32_t i = 0; i < parameters->count; i++)
        settables_add(reader, &settables, parameters->items[i]->decl.name,
                      (Settable){.id = i, .type = parameters->items[i]->type});
    return settables;
}

static bool may_be_given(Reader *reader, const NamedNode *named, const Settable *settable, const Arguments *given) {
    if (settable->is_list) {
        report(reader->diagnostics, CODE_SCENARIO_VALUE, named->name_span, "`%s` is a list, which starts empty",
               named->name);
        return false;
    }
    EACH (Argument, argument, *given) {
        if (argument->index != settable->id) continue;
        report(reader->diagnostics, CODE_SCENARIO_REPEATED, named->name_span, "`%s` is given twice", named->name);
        return false;
    }
    return true;
}

static bool add_argument(Reader *reader, const Settables *settables, const NamedNode *named, Arguments *arguments) {
    const Settable *settable = reader_find(reader, &settables->by_name, settables->what, named->name, named->name_span);
    if (!settable || !may_be_given(reader, named, settable, arguments)) return false;
    Argument argument = {named->name, settable->id, reader_check(reader, named->value, (Locals){0}, &settable->type),
                         false};
    if (!argument.value) return false;
    PUSH(reader->arena, *arguments, arena_copy(reader->arena, &argument, sizeof argument));
    return true;
}

bool read_arguments(Reader *reader, const Settables *settables, const char *const *stops, Arguments *arguments) {
    Snippet text;
    NamedNodes values = {0};
    if (!cursor_phrase(reader, "`name: value`", stops, &text)) return false;
    if (!parse_named_values(reader->diagnostics, &text, &values)) return false;
    bool good = true;
    EACH (NamedNode, named, values) good &= add_argument(reader, settables, named, arguments);
    return good;
}
