/* States that push one another as they are entered, with nothing to stop them before the stack is full. */
#include "base/graph.h"
#include "check/warnings.h"

typedef struct Pushes {
    Graph graph; /* over top-level states; an edge's label is its Action */
    IdRanges refusable;
    bool *has_brake; /* by top-level state */
} Pushes;

static bool is_positive(const Expr *time) {
    return !time || (time->kind == EXPR_CONSTANT && time->value > 0);
}

static bool surely_lands(const Action *action) {
    if ((action->kind != ACTION_PUSH && action->kind != STEP_CALL) || action->target || !action->state) return false;
    const State *state = action->state;
    return state->stacking == STACKING_INDEPENDENT && !state->channel &&
           is_positive(action->time ? action->time : state->duration);
}

/* A script is followed as far as its first step. */
static void add_pushes(Pushes *pushes, const State *top, const Actions *actions) {
    EACH (Action, action, *actions) {
        if (surely_lands(action)) graph_add_edge(&pushes->graph, top->decl.id, action->state->decl.id, action);
        if (action->kind >= STEP_WAIT) return;
    }
}

static void note_removal(const Action *action, void *user) {
    *(bool *)user |= (action->kind == ACTION_REMOVE && !action->target) || action->kind == ACTION_DESPAWN;
}

static void note_brakes(Pushes *pushes, const State *state) {
    bool *has_brake = &pushes->has_brake[state->top->decl.id];
    *has_brake |= state->immune || state->cancels;
    state_walk_actions(state, note_removal, has_brake);
    EACH (Transition, transition, state->transitions)
        for (uint32_t i = 0; transition->incoming && !transition->pass && i < transition->incoming->ranges.count; i++)
            PUSH(pushes->graph.arena, pushes->refusable, transition->incoming->ranges.items[i]);
}

static void add_state(Pushes *pushes, const State *top) {
    const State *leaf = top;
    while (leaf->initial) leaf = leaf->initial;
    if (pushes->has_brake[top->decl.id] || match_contains(&(Match){.ranges = pushes->refusable}, leaf->decl.id)) return;
    for (const State *state = leaf; state; state = state->parent) {
        EACH (Actions, actions, state->enter) add_pushes(pushes, top, actions);
        if (state->run) add_pushes(pushes, top, &state->run->body);
    }
}

static void report_cycle(const Model *model, Diagnostics *diagnostics, Edges cycle) {
    const State *first = model_state(model, cycle.items[0].from);
    Diagnostic *diagnostic = report(diagnostics, CODE_STACK_OVERFLOW, first->decl.span,
                                    "entering `%s` always pushes it again, until the stack is full", first->path);
    report_hint(diagnostics, diagnostic, "put one push in an <if>, or give a state stacking=\"keep\"");
    for (uint32_t i = 0; i < cycle.count && i < STEPS_SHOWN; i++) {
        const Action *push = cycle.items[i].label;
        report_remark(diagnostics, diagnostic, push->span, "`%s` %s `%s`",
                      model_state(model, cycle.items[i].from)->path, push->kind == STEP_CALL ? "calls" : "pushes",
                      push->state->path);
    }
    if (cycle.count > STEPS_SHOWN)
        remark_on_the_rest(diagnostics, diagnostic, ((const Action *)cycle.items[STEPS_SHOWN].label)->span,
                           cycle.count);
}

void warn_of_overflow(const Model *model, Diagnostics *diagnostics) {
    uint32_t end = model_state_end(model);
    Pushes pushes = {.graph = graph_new(model->arena, end), .has_brake = NEW_ARRAY(model->arena, bool, end)};
    for (uint32_t id = 1; id < end; id++) note_brakes(&pushes, model_state(model, id));
    ranges_normalise(&pushes.refusable);
    EACH (State, state, model->states)
        if (!state->parent) add_state(&pushes, state);
    const uint32_t *components = graph_components(&pushes.graph);
    bool *reported = NEW_ARRAY(model->arena, bool, end);
    for (uint32_t id = 1; id < end; id++) {
        for (uint32_t i = 0; i < pushes.graph.nodes.items[id].count; i++) {
            Edge edge = pushes.graph.nodes.items[id].items[i];
            if (components[edge.to] != components[id] || reported[components[id]]) continue;
            reported[components[id]] = true;
            report_cycle(model, diagnostics, graph_cycle(&pushes.graph, components, edge));
        }
    }
}
