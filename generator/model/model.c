/* Questions about characters and states, walks over all that a state holds, and values as text. */
#include "model/model.h"

#include <inttypes.h>
#include <string.h>

#include "pda/pda.h"

bool character_is(const Character *character, const Character *ancestor) {
    for (; character; character = character->parent)
        if (character == ancestor) return true;
    return false;
}

bool state_contains(const State *outer, const State *inner) {
    for (; inner; inner = inner->parent)
        if (inner == outer) return true;
    return false;
}

int parameter_index(const Parameters *parameters, const char *name) {
    for (uint32_t i = 0; i < parameters->count; i++)
        if (strcmp(parameters->items[i]->decl.name, name) == 0) return (int)i;
    return -1;
}

void state_walk_actions(const State *state, void (*visit)(const Action *action, void *user), void *user) {
    EACH (Actions, actions, state->enter) actions_walk(actions, visit, user);
    EACH (Actions, actions, state->exit) actions_walk(actions, visit, user);
    if (state->run) {
        visit(state->run, user);
        actions_walk(&state->run->body, visit, user);
    }
    EACH (Transition, transition, state->transitions) actions_walk(&transition->actions, visit, user);
}

typedef struct ExprWalk {
    void (*visit)(const Expr *expr, void *user);
    void *user;
} ExprWalk;

static void walk_action(const Action *action, void *user) {
    const ExprWalk *walk = user;
    action_walk_exprs(action, walk->visit, walk->user);
}

static void walk_modifier(const Modifier *modifier, ExprWalk walk) {
    const Expr *parts[] = {modifier->add, modifier->percent, modifier->multiply, modifier->override};
    for (size_t i = 0; i < COUNT_OF(parts); i++) expr_walk(parts[i], walk.visit, walk.user);
}

static void walk_transition(const Transition *transition, ExprWalk walk) {
    const Expr *parts[] = {transition->time, transition->when, transition->from, transition->until};
    for (size_t i = 0; i < COUNT_OF(parts); i++) expr_walk(parts[i], walk.visit, walk.user);
    EACH (Cost, cost, transition->costs) expr_walk(cost->amount, walk.visit, walk.user);
    EACH (Argument, argument, transition->arguments) expr_walk(argument->value, walk.visit, walk.user);
}

void state_walk_exprs(const State *state, void (*visit)(const Expr *expr, void *user), void *user) {
    ExprWalk walk = {visit, user};
    EACH (Variable, variable, state->variables) expr_walk(variable->value, visit, user);
    expr_walk(state->duration, visit, user);
    EACH (Modifier, modifier, state->modifiers) walk_modifier(modifier, walk);
    EACH (Transition, transition, state->transitions) walk_transition(transition, walk);
    state_walk_actions(state, walk_action, &walk);
}

typedef struct DeepWalk {
    ExprWalk walk;
    Arena *arena;
    Map entered;
} DeepWalk;

static bool enters_first(DeepWalk *deep, const Decl *decl) {
    if (map_get_bytes(&deep->entered, &decl->span, sizeof decl->span)) return false;
    map_put_bytes(deep->arena, &deep->entered, &decl->span, sizeof decl->span, deep);
    return true;
}

static void visit_deeply(const Expr *expr, void *user) {
    DeepWalk *deep = user;
    deep->walk.visit(expr, deep->walk.user);
    if (expr->kind == EXPR_CALL && enters_first(deep, &expr->function->decl))
        expr_walk(expr->function->body, visit_deeply, deep);
    const Selector *selector = expr->kind == EXPR_COUNT || expr->kind == EXPR_FIRST ? expr->selection->selector : NULL;
    if (!selector || !enters_first(deep, &selector->decl)) return;
    const Expr *parts[] = {selector->around, selector->within, selector->where, selector->order};
    for (size_t i = 0; i < COUNT_OF(parts); i++) expr_walk(parts[i], visit_deeply, deep);
}

void expr_walk_deep(Arena *arena, const Expr *expr, void (*visit)(const Expr *expr, void *user), void *user) {
    expr_walk(expr, visit_deeply, &(DeepWalk){.walk = {visit, user}, .arena = arena});
}

void model_mention(Model *model, Mention mention) {
    PUSH(model->arena, model->mentions, arena_copy(model->arena, &mention, sizeof mention));
}

State *model_state(const Model *model, uint32_t id) {
    return id <= model->states.count ? model->states.items[id - 1]
                                     : model->characters.items[id - model->states.count - 1]->floor;
}

uint32_t model_state_end(const Model *model) {
    return model->states.count + model->characters.count + 1;
}

uint32_t character_last_heir(const Character *character) {
    while (character->heirs.count) character = character->heirs.items[character->heirs.count - 1];
    return character->decl.id;
}

static const char *number_text(Arena *arena, int64_t value) {
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    char *text = arena_format(arena, "%s%" PRIu64 ".%04" PRIu64, value < 0 ? "-" : "", size / PDA_ONE, size % PDA_ONE);
    char *last = text + strlen(text) - 1;
    while (*last == '0') *last-- = '\0';
    if (*last == '.') *last = '\0';
    return text;
}

static const char *quoted_text(const Model *model, int64_t value) {
    if (value == pda_text_of("")) return "''";
    EACH (const char, text, model->texts)
        if (pda_text_of(text) == value) return arena_format(model->arena, "'%s'", text);
    return NULL;
}

/* NULL for a value that its type does not have, which only the game can have supplied. */
static const char *known_value_text(const Model *model, Type type, int64_t value) {
    switch (type.kind) {
    case TYPE_NUMBER: return number_text(model->arena, value);
    case TYPE_TIME: return arena_format(model->arena, "%st", number_text(model->arena, value));
    case TYPE_BOOL: return value ? "true" : "false";
    case TYPE_ENTITY: return value ? arena_format(model->arena, "#%" PRIu32, pda_slot((pda_entity)value)) : "none";
    case TYPE_TEXT: return quoted_text(model, value);
    case TYPE_STATE:
        if (value == 0) return "none";
        return value > 0 && value <= model->states.count ? model->states.items[value - 1]->path : NULL;
    case TYPE_ENUM:
        if (value < 0 || value >= type.enumeration->values.count) return NULL;
        return arena_format(model->arena, "%s.%s", type.enumeration->decl.name, type.enumeration->values.items[value]);
    default: return NULL;
    }
}

const char *value_text(const Model *model, Type type, int64_t value) {
    const char *text = known_value_text(model, type, value);
    return text ? text : arena_format(model->arena, "%s(%" PRId64 ")", type_name(type), value);
}
