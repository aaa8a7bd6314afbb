/* States that nothing reaches. A state that is named as a value counts as reached, since that value may be pushed. */
#include "check/warnings.h"

typedef struct Walk {
    const Model *model;
    bool *active; /* by id */
    States waiting;
    Map written; /* the declarations, by span, of which some copy can be active */
} Walk;

static void activate(Walk *walk, State *state) {
    for (; state && !walk->active[state->decl.id]; state = state->parent) {
        walk->active[state->decl.id] = true;
        map_put_bytes(walk->model->arena, &walk->written, &state->decl.span, sizeof(Span), state);
        PUSH(walk->model->arena, walk->waiting, state);
    }
}

static void enter(Walk *walk, const State *state) {
    while (state->initial) state = state->initial;
    activate(walk, (State *)state);
}

static void enter_value(Walk *walk, Type type, int64_t value) {
    if (type.kind == TYPE_STATE && value) enter(walk, model_state(walk->model, (uint32_t)value));
}

static void follow_constant(const Expr *expr, void *user) {
    if (expr->kind == EXPR_CONSTANT) enter_value(user, expr->type, expr->value);
}

static void follow_action(const Action *action, void *user) {
    if ((action->kind == ACTION_PUSH || action->kind == STEP_CALL) && action->state) enter(user, action->state);
}

static void enter_roots(Walk *walk) {
    const Model *model = walk->model;
    EACH (Character, character, model->characters) {
        activate(walk, character->floor);
        EACH (State, base, character->bases) enter(walk, base);
        EACH (Attribute, attribute, character->attributes) expr_walk(attribute->value, follow_constant, walk);
    }
    EACH (Constant, constant, model->constants)
        for (uint32_t i = 0; i < constant->values.count; i++)
            enter_value(walk, constant->type, constant->values.items[i]);
    EACH (Function, function, model->functions) expr_walk(function->body, follow_constant, walk);
    EACH (Input, input, model->inputs)
        EACH (Parameter, parameter, input->parameters) expr_walk(parameter->value, follow_constant, walk);
}

/* A state that is only extended is a pattern for others. */
static bool is_used(const Walk *walk, const bool *extended, const State *state) {
    return walk->active[state->decl.id] ||
           (state->parent ? map_get_bytes(&walk->written, &state->decl.span, sizeof(Span)) != NULL
                          : extended[state->decl.id]);
}

void warn_of_unreachable(const Model *model, Diagnostics *diagnostics) {
    Walk walk = {.model = model, .active = NEW_ARRAY(model->arena, bool, model_state_end(model))};
    bool *extended = NEW_ARRAY(model->arena, bool, model_state_end(model));
    enter_roots(&walk);
    /* The warning is allowed where the game pushes a state, and what that state reaches is reached too. */
    EACH (State, state, model->states)
        if (diagnostics_allows(diagnostics, CODE_UNREACHABLE_STATE, state->decl.span)) enter(&walk, state);
    while (walk.waiting.count) {
        const State *state = walk.waiting.items[--walk.waiting.count];
        state_walk_actions(state, follow_action, &walk);
        state_walk_exprs(state, follow_constant, &walk);
        EACH (Transition, transition, state->transitions)
            if (transition->to) enter(&walk, transition->to);
    }
    EACH (State, state, model->states)
        if (state->extends) extended[state->extends->decl.id] = true;
    EACH (State, state, model->states) {
        if (is_used(&walk, extended, state) || (state->parent && !walk.active[state->parent->decl.id])) continue;
        Diagnostic *diagnostic = report(diagnostics, CODE_UNREACHABLE_STATE, state->decl.span,
                                        "nothing reaches the state `%s`", state->path);
        report_hint(
            diagnostics, diagnostic, "%s",
            state->parent
                ? "switch to it with `to`, or remove it"
                : "push it, or name it in `initial`; if only the game pushes it, say allow=\"unreachable-state\"");
    }
}
