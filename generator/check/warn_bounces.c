/* Inputs that cause one another for ever within a tick, such as two reflections.
 *
 * The graph has a node for each input and each top-level state, and an edge for each send or push that follows from one
 * at once and has no brake: nothing on the way to it is used up, or asks about something that a round can change. So a
 * cycle is no proof that it happens, only that nothing in the tables is there to end it. */
#include <string.h>

#include "base/graph.h"
#include "check/warnings.h"
#include "model/evaluate.h"

enum { CYCLES_TRIED = 8 }; /* of one component */

/* An edge's label. */
typedef struct Reaction {
    const State *holder;
    const Transition *transition; /* NULL on entry */
    const Action *action;
} Reaction;

typedef struct Bounces {
    const Model *model;
    Graph graph;
    Map written;             /* attributes and variables, by the span of their declaration */
    const State **contested; /* by input: the state in which an earlier transition may take it */
} Bounces;

/* The conditions around an action, innermost first. */
typedef struct Condition {
    const Expr *expr;
    bool wanted;
    const struct Condition *outer;
} Condition;

/* What is asked of a condition: will it hold again after `reaction`? */
typedef struct Inquiry {
    const Bounces *bounces;
    const Reaction *reaction;
    bool changes;
} Inquiry;

static uint32_t state_node(const Model *model, const State *state) {
    return model->inputs.count + state->top->decl.id;
}

/* ---- Brakes ---- */

static void note_written(Bounces *bounces, const Decl *decl) {
    map_put_bytes(bounces->model->arena, &bounces->written, &decl->span, sizeof(Span), bounces);
}

static void note_write(const Action *action, void *user) {
    const Expr *place = action->place;
    if (place && place->kind == EXPR_ATTRIBUTE) note_written(user, &place->attribute->origin->decl);
    if (place && place->kind == EXPR_VARIABLE) note_written(user, &place->variable->decl);
}

static bool is_written(const Bounces *bounces, const Decl *decl) {
    return map_get_bytes(&bounces->written, &decl->span, sizeof(Span)) != NULL;
}

/* What the next round gets for a parameter, if that is the same input. Otherwise NULL. */
static const Expr *next_value(const Reaction *reaction, const Expr *parameter) {
    const Action *send = reaction->action;
    bool same_input = false;
    EACH (Input, input, *parameter->parameter.inputs) same_input |= send->kind == ACTION_SEND && input == send->input;
    EACH (Argument, argument, send->arguments)
        if (same_input && strcmp(argument->name, parameter->parameter.name) == 0) return argument->value;
    return NULL;
}

static bool read_next_value(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    const Expr *next = expr->kind == EXPR_PARAMETER ? next_value(evaluator->user, expr) : NULL;
    if (next && next->kind == EXPR_CONSTANT) *value = next->value;
    return next && next->kind == EXPR_CONSTANT;
}

static bool is_passed_on(const Reaction *reaction, const Expr *parameter) {
    const Expr *next = next_value(reaction, parameter);
    return next && next->kind == EXPR_PARAMETER && strcmp(next->parameter.name, parameter->parameter.name) == 0;
}

/* Other entities are seen as they stood when the tick began, so all that is read of them is steady. */
static bool is_steady(const Inquiry *inquiry, const Expr *expr) {
    const Action *action = inquiry->reaction->action;
    if (expr->entity) return true;
    switch (expr->kind) {
    case EXPR_ATTRIBUTE:
    case EXPR_BASE: return !is_written(inquiry->bounces, &expr->attribute->origin->decl);
    case EXPR_VARIABLE: return inquiry->reaction->transition && !is_written(inquiry->bounces, &expr->variable->decl);
    case EXPR_PARAMETER: return is_passed_on(inquiry->reaction, expr);
    case EXPR_SENDER:
    case EXPR_SOURCE: return action->target && !action->as;
    case EXPR_CONSTANT:
    case EXPR_OPERATOR:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_IF:
    case EXPR_SELF:
    case EXPR_OWNER:
    case EXPR_NOW:
    case EXPR_DISTANCE: return true;
    default: return false;
    }
}

static void note_change(const Expr *expr, void *user) {
    Inquiry *inquiry = user;
    inquiry->changes |= !is_steady(inquiry, expr);
}

static bool holds_again(const Bounces *bounces, const Reaction *reaction, const Expr *expr, bool wanted) {
    if (expr->kind == (wanted ? EXPR_AND : EXPR_OR))
        return holds_again(bounces, reaction, expr->operands.items[0], wanted) &&
               holds_again(bounces, reaction, expr->operands.items[1], wanted);
    int64_t value = 0;
    if (evaluate(&(Evaluator){.read = read_next_value, .user = (void *)reaction}, expr, &value))
        return (value != 0) == wanted;
    Inquiry inquiry = {bounces, reaction, false};
    expr_walk(expr, note_change, &inquiry);
    return !inquiry.changes;
}

/* A frame that counts itself down, or that changes its own stack, may not be there for the next round. */
static void note_wear(const Action *action, void *user) {
    bool own_stack = (action->kind == ACTION_PUSH || action->kind == ACTION_REMOVE) && !action->target;
    bool own_frame = action->place && (action->place->kind == EXPR_VARIABLE || action->place->kind == EXPR_TIME_LEFT);
    *(bool *)user |= own_stack || own_frame || action->kind == ACTION_DESPAWN;
}

static bool wears_out(const Transition *transition) {
    bool wears = transition->outcome != OUTCOME_STAY || transition->uses.count || transition->costs.count;
    actions_walk(&transition->actions, note_wear, &wears);
    return wears;
}

/* ---- The graph ---- */

static void add_edges(Bounces *bounces, Reaction reaction, uint32_t to, const Condition *conditions) {
    for (const Condition *condition = conditions; condition; condition = condition->outer)
        if (condition->expr && !holds_again(bounces, &reaction, condition->expr, condition->wanted)) return;
    const Reaction *label = arena_copy(bounces->model->arena, &reaction, sizeof reaction);
    if (!reaction.transition) {
        graph_add_edge(&bounces->graph, state_node(bounces->model, reaction.holder), to, label);
        return;
    }
    EACH (Input, input, reaction.transition->inputs)
        if (reaction.transition->trigger == TRIGGER_TAKEN || bounces->contested[input->decl.id] != reaction.holder)
            graph_add_edge(&bounces->graph, input->decl.id, to, label);
}

static bool enters_anew(const State *state) {
    return state && !state->channel && (state->stacking == STACKING_INDEPENDENT || state->stacking == STACKING_REPLACE);
}

static void follow(Bounces *bounces, Reaction reaction, const Actions *actions, const Condition *conditions);

static void follow_branches(Bounces *bounces, Reaction reaction, const Condition *conditions) {
    Arena *arena = bounces->model->arena;
    EACH (Branch, branch, reaction.action->branches) {
        follow(bounces, reaction, &branch->body, &(Condition){branch->when, true, conditions});
        conditions = arena_copy(arena, &(Condition){branch->when, false, conditions}, sizeof(Condition));
    }
}

static void follow(Bounces *bounces, Reaction reaction, const Actions *actions, const Condition *conditions) {
    EACH (Action, action, *actions) {
        reaction.action = action;
        if (action->kind == ACTION_SEND && !action->time)
            add_edges(bounces, reaction, action->input->decl.id, conditions);
        else if (action->kind == ACTION_PUSH && enters_anew(action->state))
            add_edges(bounces, reaction, state_node(bounces->model, action->state), conditions);
        else if (action->kind == ACTION_IF)
            follow_branches(bounces, reaction, conditions);
        else if (action->kind == ACTION_EACH && action->selection->selector)
            follow(bounces, reaction, &action->body, &(Condition){action->selection->filter, true, conditions});
    }
}

/* An earlier transition may be the brake of a later one. Death is no such thing: the loop is wrong long before. */
static void note_contest(Bounces *bounces, const Transition *transition) {
    const Match *blocks = transition->to ? transition->to->blocks : NULL;
    if (transition->trigger != TRIGGER_INPUT || (blocks && strcmp(blocks->text, "*") == 0)) return;
    if (transition->pass && transition->outcome == OUTCOME_STAY) return;
    EACH (Input, input, transition->inputs) bounces->contested[input->decl.id] = transition->holder;
}

static void add_state(Bounces *bounces, const State *state) {
    EACH (Transition, transition, state->transitions) {
        if (transition->inputs.count && !wears_out(transition))
            follow(bounces, (Reaction){state, transition, NULL}, &transition->actions,
                   &(Condition){transition->when, true, NULL});
        note_contest(bounces, transition);
    }
    for (const State *entered = state->top == state ? state : NULL; entered; entered = entered->initial)
        EACH (Actions, actions, entered->enter) follow(bounces, (Reaction){entered, NULL, NULL}, actions, NULL);
}

/* ---- Cycles ---- */

/* Each step must reach someone who can make the next, and a chain of owners ends with the eldest. */
static bool can_go_round(Edges cycle) {
    bool climbs = false, strays = false;
    for (uint32_t i = 0; i < cycle.count; i++) {
        const Reaction *step = cycle.items[i].label, *next = cycle.items[(i + 1) % cycle.count].label;
        const Expr *target = step->action->target;
        if (!characters_overlap(receiver_of(step->holder, step->action), next->holder->character)) return false;
        climbs |= target && target->kind == EXPR_OWNER;
        strays |= target && target->kind != EXPR_OWNER;
    }
    return strays || !climbs;
}

static void remark_on(Diagnostics *diagnostics, Diagnostic *diagnostic, const Model *model, Edge edge) {
    const Reaction *step = edge.label;
    const Action *action = step->action;
    const char *who =
        step->holder->decl.id > model->states.count ? step->holder->character->decl.name : step->holder->path;
    const char *cause =
        step->transition ? arena_format(model->arena, "`%s`", model->inputs.items[edge.from]->decl.name) : "entry";
    bool sends = action->kind == ACTION_SEND;
    report_remark(diagnostics, diagnostic, action->span, "on %s, `%s` %s `%s` %s %s", cause, who,
                  sends ? "sends" : "pushes", sends ? action->input->decl.name : action->state->path,
                  sends ? "to" : "on", action->target && action->target->text ? action->target->text : "itself");
}

static void report_cycle(const Model *model, Diagnostics *diagnostics, Edges cycle) {
    const Reaction *first = cycle.items[0].label;
    Diagnostic *diagnostic = report(diagnostics, CODE_ENDLESS_BOUNCE, first->transition->span,
                                    "`%s` can cause itself again and again within one tick",
                                    model->inputs.items[cycle.items[0].from]->decl.name);
    report_hint(diagnostics, diagnostic,
                "mark the answer with a parameter and leave it out in `when`, or give one send a `delay`");
    for (uint32_t i = 0; i < cycle.count && i < STEPS_SHOWN; i++)
        remark_on(diagnostics, diagnostic, model, cycle.items[i]);
    if (cycle.count > STEPS_SHOWN)
        remark_on_the_rest(diagnostics, diagnostic, ((const Reaction *)cycle.items[STEPS_SHOWN].label)->action->span,
                           cycle.count);
}

static bool is_allowed(const Diagnostics *diagnostics, Edge edge) {
    const Reaction *step = edge.label;
    return diagnostics_allows(diagnostics, CODE_ENDLESS_BOUNCE, step->action->span);
}

/* An `allow` on any step of a cycle breaks it. */
static void drop_allowed(Graph *graph, const Diagnostics *diagnostics) {
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        Edges *edges = &graph->nodes.items[node];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < edges->count; i++)
            if (!is_allowed(diagnostics, edges->items[i])) edges->items[kept++] = edges->items[i];
        edges->count = kept;
    }
}

/* One report for each knot of cycles, which keeps the work in proportion to the tables. Later lines are tried first,
 * since the tables that include a library come after it. */
static void report_cycles(const Model *model, Diagnostics *diagnostics, const Graph *graph) {
    const uint32_t *components = graph_components(graph);
    uint32_t *tried = NEW_ARRAY(model->arena, uint32_t, graph->nodes.count);
    for (uint32_t input = model->inputs.count; input-- > 0;) {
        for (uint32_t i = graph->nodes.items[input].count; i-- > 0;) {
            Edge edge = graph->nodes.items[input].items[i];
            if (components[edge.to] != components[input] || tried[components[input]]++ >= CYCLES_TRIED) continue;
            Edges cycle = graph_cycle(graph, components, edge);
            if (!can_go_round(cycle)) continue;
            report_cycle(model, diagnostics, cycle);
            tried[components[input]] = CYCLES_TRIED;
        }
    }
}

void warn_of_bounces(const Model *model, Diagnostics *diagnostics) {
    Bounces bounces = {.model = model,
                       .graph = graph_new(model->arena, model->inputs.count + model_state_end(model)),
                       .contested = NEW_ARRAY(model->arena, const State *, model->inputs.count)};
    for (uint32_t id = 1; id < model_state_end(model); id++)
        state_walk_actions(model_state(model, id), note_write, &bounces);
    for (uint32_t id = 1; id < model_state_end(model); id++) add_state(&bounces, model_state(model, id));
    drop_allowed(&bounces.graph, diagnostics);
    report_cycles(model, diagnostics, &bounces.graph);
}
