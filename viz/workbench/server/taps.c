#include "taps.h"

#include <ctype.h>
#include <string.h>

#include "bytecode/bytecode.h"
#include "core/core.h"

/* Each call gets a copy of its function, and functions can call each other twice at every level. */
enum { MOST_CALLS_OPENED = 16, MOST_PARTS = 32 };

struct Tap {
    const Expr *expr;
    VEC(Tap *) inner;
    bool is_whole, is_in_call;
    uint64_t heard;
    int64_t value;
};

/* ---- Installing ---- */

static Expr *tapped(Taps *taps, Tap *outer, const Expr *expr, uint32_t *calls);

static const Function *tapped_function(Taps *taps, Tap *call, const Function *function, uint32_t *calls) {
    Model *model = taps->model;
    Function *copy = arena_copy(model->arena, function, sizeof *function);
    copy->body = tapped(taps, call, function->body, calls);
    copy->decl.id = model->functions.count;
    PUSH(model->arena, model->functions, copy);
    return copy;
}

/* A call's values are shown where its body reads them. */
static Expr *with_tapped_parts(Taps *taps, Tap *tap, uint32_t *calls) {
    Arena *arena = taps->model->arena;
    const Expr *expr = tap->expr;
    Expr *copy = arena_copy(arena, expr, sizeof *expr);
    if (expr->kind == EXPR_CALL) {
        if (++*calls <= MOST_CALLS_OPENED) copy->function = tapped_function(taps, tap, expr->function, calls);
        return copy;
    }
    if (expr->entity) copy->entity = tapped(taps, tap, expr->entity, calls);
    copy->operands = (Exprs){0};
    EACH (Expr, operand, expr->operands) {
        Expr *part = tapped(taps, tap, operand, calls);
        PUSH(arena, copy->operands, part);
    }
    return copy;
}

static Expr *tapped(Taps *taps, Tap *outer, const Expr *expr, uint32_t *calls) {
    Arena *arena = taps->model->arena;
    Tap *tap = arena_copy(arena, &(Tap){.expr = expr, .is_whole = !outer}, sizeof(Tap));
    tap->is_in_call = outer && (outer->is_in_call || outer->expr->kind == EXPR_CALL);
    Expr *number = NEW(arena, Expr), *query = NEW(arena, Expr);
    *number = (Expr){.kind = EXPR_CONSTANT, .type = taps->query.type, .value = taps->all.count};
    *query =
        (Expr){.kind = EXPR_QUERY, .type = expr->type, .span = expr->span, .text = expr->text, .query = &taps->query};
    PUSH(arena, taps->all, tap);
    if (outer) PUSH(arena, outer->inner, tap);
    Expr *value = with_tapped_parts(taps, tap, calls);
    PUSH(arena, query->operands, number);
    PUSH(arena, query->operands, value);
    return query;
}

static void tap_whole(Taps *taps, Expr **expr) {
    uint32_t calls = 0;
    if (*expr) *expr = tapped(taps, NULL, *expr, &calls);
}

static void tap_await(const Action *action, void *user) {
    if (action->kind == STEP_AWAIT) tap_whole(user, &((Action *)action)->value);
}

/* The trace tells of no other transitions that decline. */
static void tap_state(Taps *taps, State *state) {
    state_walk_actions(state, tap_await, taps);
    EACH (Transition, transition, state->transitions) {
        if (transition->trigger != TRIGGER_INPUT && transition->trigger != TRIGGER_AFTER) continue;
        tap_whole(taps, &transition->when);
        EACH (Cost, cost, transition->costs) tap_whole(taps, &cost->amount);
    }
}

void taps_install(Taps *taps, Tables *tables) {
    static const char *const parameters[] = {"part", "value"};
    const Type number = {.kind = TYPE_NUMBER};
    Model *model = tables->model;
    *taps = (Taps){.model = model, .query = {.decl = {.name = "(tap)", .id = model->queries.count}, .type = number}};
    for (uint32_t i = 0; i < COUNT_OF(parameters); i++) {
        Parameter parameter = {.decl = {.name = parameters[i], .id = i}, .type = number};
        PUSH(model->arena, taps->query.parameters, arena_copy(model->arena, &parameter, sizeof parameter));
    }
    EACH (State, state, model->states) tap_state(taps, state);
    EACH (Character, character, model->characters) tap_state(taps, character->floor);
    PUSH(model->arena, model->queries, &taps->query);
    const pda_tables *bytecode = bytecode_tables(lower(model));
    model->queries.count--;
    if (bytecode) tables->bytecode = bytecode;
}

/* ---- Listening ---- */

static pda_value answer(void *user, const pda_tables *tables, pda_id query, const pda_value *arguments) {
    Taps *taps = user;
    if (query != taps->query.decl.id) return taps->game(taps->game_user, tables, query, arguments);
    Tap *tap = taps->all.items[arguments[0]];
    tap->heard = ++taps->heard;
    tap->value = arguments[1];
    if (tap->is_whole) {
        taps->last = tap;
        taps->began = taps->stopped;
        taps->stopped = taps->heard;
    }
    return tap->value;
}

void taps_listen(Taps *taps, pda_world *world) {
    taps->game = world->def.query;
    taps->game_user = world->def.query_user;
    world->def.query = answer;
    world->def.query_user = taps;
}

/* ---- Telling ---- */

typedef struct Teller {
    const Taps *taps;
    Arena *arena;
    const Cast *cast;
    pda_world *world;
    json_t *list;
    Map said;
} Teller;

/* The guard's own comparisons are on show already, unlike a function's, and a number is plain as it is written. */
static bool is_worth_saying(const Tap *tap, const char *text) {
    const Expr *expr = tap->expr;
    if (tap->is_whole || !*text || expr->kind == EXPR_AND || expr->kind == EXPR_OR) return false;
    if (expr->kind == EXPR_CONSTANT) return !isdigit((unsigned char)*text) || expr->type.kind == TYPE_TIME;
    return tap->is_in_call || expr->kind != EXPR_OPERATOR || expr->type.kind != TYPE_BOOL;
}

static bool say(Teller *teller, const Tap *tap, int depth) {
    const char *text = span_text(teller->arena, tap->expr->span);
    if (!is_worth_saying(tap, text)) return false;
    Text value = {.arena = teller->arena};
    cast_write_value(teller->cast, teller->world, &value, tap->expr->type, tap->value);
    const char *line = arena_format(teller->arena, "%s=%s", text, text_string(&value));
    if (strcmp(text, text_string(&value)) == 0 || map_get(&teller->said, line)) return false;
    map_put(teller->arena, &teller->said, line, teller);
    json_array_append_new(teller->list, json_pack("[s,s,i]", text, text_string(&value), depth));
    return true;
}

/* Of `and` and `or`, only the sides that decided them. */
static void tell(Teller *teller, const Tap *tap, int depth) {
    if (tap->heard <= teller->taps->began || json_array_size(teller->list) >= MOST_PARTS) return;
    bool is_logic = tap->expr->kind == EXPR_AND || tap->expr->kind == EXPR_OR;
    depth += say(teller, tap, depth);
    EACH (Tap, inner, tap->inner)
        if (!is_logic || inner->value == tap->value) tell(teller, inner, depth);
}

json_t *taps_parts(const Taps *taps, Arena *arena, const Cast *cast, pda_world *world) {
    Teller teller = {.taps = taps, .arena = arena, .cast = cast, .world = world, .list = json_array()};
    if (taps->last) tell(&teller, taps->last, 0);
    return teller.list;
}

bool taps_value(const Taps *taps, int64_t *value) {
    if (taps->last) *value = taps->last->value;
    return taps->last;
}

const char *taps_text(const Taps *taps) {
    return taps->last ? taps->last->expr->text : NULL;
}
