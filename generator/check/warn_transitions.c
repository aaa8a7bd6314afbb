/* Transitions that cannot fire as they were meant to: hidden by an earlier one, cut off by a restraint, or reading
 * someone who may be gone. */
#include <string.h>

#include "check/warnings.h"

/* ---- Hidden transitions ---- */

/* Only so many earlier ones are compared, or a state with a great many would take the square of that. */
enum { LOOK_BACK = 256 };

static bool same_text(const Expr *a, const Expr *b) {
    return a && b && a->text && b->text && strcmp(a->text, b->text) == 0;
}

static void note_draw(const Expr *expr, void *user) {
    *(bool *)user |= expr->kind == EXPR_RANDOM || expr->kind == EXPR_CHANCE;
}

/* Whether `first` holds whenever `later` would, and leaves it nothing. */
static bool shadows(Arena *arena, const Transition *first, const Transition *later) {
    bool draws = false;
    bool stops = first->outcome != OUTCOME_STAY ||
                 (!first->pass && (first->trigger == TRIGGER_INPUT || first->trigger == TRIGGER_INCOMING ||
                                   first->trigger == TRIGGER_DONE));
    if (first->trigger != later->trigger || !stops || first->uses.count || first->costs.count) return false;
    if (first->raised != later->raised || first->priority != later->priority) return false;
    if ((first->from && !same_text(first->from, later->from)) ||
        (first->until && !same_text(first->until, later->until)))
        return false;
    if (!first->when || (first->when->kind == EXPR_CONSTANT && first->when->value)) return true;
    if (!same_text(first->when, later->when)) return false;
    expr_walk_deep(arena, first->when, note_draw, &draws);
    return !draws;
}

static bool has_input(const Transition *transition, const Input *input) {
    EACH (Input, own, transition->inputs)
        if (own == input) return true;
    return false;
}

static bool has_same_cause(const Transition *first, const Transition *later, const Input *input) {
    if (input) return has_input(first, input);
    if (first->trigger == TRIGGER_DONE)
        return first->on_success >= later->on_success && first->on_failure >= later->on_failure;
    if (first->trigger == TRIGGER_INCOMING) return first->incoming == later->incoming;
    /* One that goes deeper leaves its state active. */
    bool leaves = !first->to || first->to == first->holder || !state_contains(first->holder, first->to);
    return leaves && (first->trigger == TRIGGER_WATCH || same_text(first->time, later->time));
}

static const Transition *find_hider(const Model *model, const State *state, uint32_t place, const Input *input) {
    const Transition *later = state->transitions.items[place];
    for (uint32_t i = place > LOOK_BACK ? place - LOOK_BACK : 0; i < place; i++)
        if (has_same_cause(state->transitions.items[i], later, input) &&
            shadows(model->arena, state->transitions.items[i], later))
            return state->transitions.items[i];
    return NULL;
}

/* An heir's own transitions come first so that they can replace inherited ones. */
static void warn_of_hidden(const Model *model, Diagnostics *diagnostics, const State *state) {
    uint32_t own = state->transitions.count - (state->extends ? state->extends->transitions.count : 0);
    for (uint32_t place = 1; place < own; place++) {
        const Transition *later = state->transitions.items[place];
        const Transition *hider = later->inputs.count ? NULL : find_hider(model, state, place, NULL);
        for (uint32_t i = 0; i < later->inputs.count && (hider || !i); i++)
            hider = find_hider(model, state, place, later->inputs.items[i]);
        if (!hider) continue;
        Diagnostic *diagnostic = report(diagnostics, CODE_HIDDEN_TRANSITION, later->span,
                                        "this transition never fires, because an earlier one always does");
        report_hint(diagnostics, diagnostic, "put this one first, or give the other a `when` or pass=\"true\"");
        report_remark(diagnostics, diagnostic, hider->span, "this one hides it");
    }
}

/* How the states of a layer treat one input. */
typedef struct Taking {
    const Transition *first; /* what is sure to take it in the layer's first state */
    const State *decided;    /* the last state whose answer is known */
    uint32_t takers;
} Taking;

/* The top-level states that one base frame can be in. Those that block everything, such as death, are not counted. */
typedef struct Layer {
    Map takings; /* by an input's name */
    uint32_t states;
} Layer;

static void add_takers(Arena *arena, Layer *layer, const State *top) {
    EACH (Transition, own, top->transitions) {
        bool conditional = own->when || own->from || own->until || own->uses.count || own->costs.count;
        if (own->trigger != TRIGGER_INPUT || (own->pass ? own->outcome == OUTCOME_STAY : conditional)) continue;
        EACH (Input, input, own->inputs) {
            Taking *taking = map_get(&layer->takings, input->decl.name);
            if (!taking) map_put(arena, &layer->takings, input->decl.name, taking = NEW(arena, Taking));
            if (taking->decided == top) continue;
            taking->decided = top;
            taking->takers += !own->pass;
            if (!own->pass && !layer->states) taking->first = own;
        }
    }
    layer->states++;
}

static Layer *survey_layer(const Model *model, const State *base) {
    Layer *layer = NEW(model->arena, Layer);
    Map reached = {0}; /* its order is the queue */
    map_put(model->arena, &reached, base->full_name, (void *)base);
    for (uint32_t i = 0; i < reached.entries.count; i++) {
        const State *top = reached.entries.items[i].value;
        if (!i || !top->blocks || strcmp(top->blocks->text, "*") != 0) add_takers(model->arena, layer, top);
        for (uint32_t id = top->decl.id; id <= top->last_id; id++)
            EACH (Transition, transition, model_state(model, id)->transitions)
                if (transition->to)
                    map_put(model->arena, &reached, transition->to->top->full_name, transition->to->top);
    }
    return layer;
}

/* A transition of a base frame that takes the input whatever the circumstances, as all that it can become do. */
static const Transition *base_taker(const Model *model, Layer **layers, const Character *character,
                                    const Input *input) {
    EACH (State, base, character->bases) {
        if (!layers[base->decl.id]) layers[base->decl.id] = survey_layer(model, base);
        const Taking *taking = map_get(&layers[base->decl.id]->takings, input->decl.name);
        if (taking && taking->takers == layers[base->decl.id]->states) return taking->first;
    }
    return NULL;
}

static void warn_of_hidden_floor(const Model *model, Diagnostics *diagnostics, Layer **layers,
                                 const Character *character) {
    EACH (Transition, below, character->floor->transitions) {
        const Transition *hider = NULL;
        if (below->trigger != TRIGGER_INPUT || below->raised) continue;
        for (uint32_t i = 0; i < below->inputs.count && (hider || !i); i++)
            hider = base_taker(model, layers, character, below->inputs.items[i]);
        if (!hider) continue;
        Diagnostic *diagnostic =
            report(diagnostics, CODE_HIDDEN_TRANSITION, below->span,
                   "the floor gets only what no frame takes, and `%s` always takes this input", hider->holder->path);
        report_hint(diagnostics, diagnostic,
                    "to see it afterwards, write `taken` for `input`; to come first, give a `priority`");
        report_remark(diagnostics, diagnostic, hider->span, "this one hides it");
    }
}

/* ---- Inputs that are cut off ---- */

static void note_send(const Action *action, void *user) {
    if (action->kind == ACTION_SEND && action->target && !action->input->forced)
        ((const Action **)user)[action->input->decl.id] = action;
}

static bool tree_takes(const Model *model, const State *top, const Input *input) {
    for (uint32_t id = top->decl.id; id <= top->last_id; id++)
        EACH (Transition, transition, model_state(model, id)->transitions)
            if (transition->trigger == TRIGGER_INPUT && has_input(transition, input)) return true;
    return false;
}

static bool can_be_together(const State *restraint, const State *base) {
    const Character *a = restraint->character, *b = base->character;
    if (!characters_overlap(a, b)) return false;
    /* With one layer, a base frame that is in the one cannot be in the other. */
    const Character *bearer = !a || (b && character_is(b, a)) ? b : a;
    return !restraint->top->can_be_base || !bearer || bearer->bases.count > 1;
}

typedef struct Need {
    const State *base;
    const Action *send;
} Need;
typedef VEC(Need) Needs;

static Needs list_needs(const Model *model) {
    const Action **sends = NEW_ARRAY(model->arena, const Action *, model->inputs.count);
    Needs needs = {0};
    for (uint32_t id = 1; id < model_state_end(model); id++)
        state_walk_actions(model_state(model, id), note_send, (void *)sends);
    EACH (State, state, model->states)
        EACH (Transition, transition, state->transitions)
            EACH (Input, input, transition->inputs)
                if (state->top->can_be_base && sends[input->decl.id])
                    PUSH(model->arena, needs, (Need){state, sends[input->decl.id]});
    return needs;
}

typedef struct Cuts {
    Needs needs;
    Map by_restraint; /* the Needs that each kind of restraint cuts off, since many states restrain alike */
} Cuts;

static bool blocks_all(const State *state) {
    return state->blocks && strchr(state->blocks->text, '*');
}

static bool is_blocked(const State *state, Need need) {
    return blocks_all(state) && match_contains(state->blocks, need.send->input->decl.id);
}

static const Needs *cut_by(Arena *arena, Cuts *cuts, const State *state) {
    uintptr_t key[] = {(uintptr_t)state->blocks, (uintptr_t)state->suspends, (uintptr_t)state->character,
                       state->top->can_be_base};
    Needs *cut = map_get_bytes(&cuts->by_restraint, key, sizeof key);
    if (cut) return cut;
    cut = NEW(arena, Needs);
    map_put_bytes(arena, &cuts->by_restraint, arena_copy(arena, key, sizeof key), sizeof key, cut);
    for (uint32_t i = 0; i < cuts->needs.count; i++) {
        Need need = cuts->needs.items[i];
        bool suspended = state->suspends && match_contains(state->suspends, need.base->decl.id);
        if ((suspended || is_blocked(state, need)) && can_be_together(state, need.base)) PUSH(arena, *cut, need);
    }
    return cut;
}

static void warn_of_cutting_off(const Model *model, Diagnostics *diagnostics, const State *state, Cuts *cuts) {
    if (!blocks_all(state) && !state->suspends) return;
    const Needs *cut = cut_by(model->arena, cuts, state);
    for (uint32_t i = 0; i < cut->count; i++) {
        Need need = cut->items[i];
        const Input *input = need.send->input;
        bool blocked = is_blocked(state, need);
        if (state->top == need.base->top || tree_takes(model, state->top, input)) continue;
        Diagnostic *diagnostic = report(
            diagnostics, CODE_CUTS_OFF_INPUT, state->decl.span, "`%s` %s, so `%s` from others never reaches `%s`",
            state->path, blocked ? "blocks everything" : "suspends a base frame", input->decl.name, need.base->path);
        report_hint(diagnostics, diagnostic, "give that input forced=\"true\", or name what should be %s",
                    blocked ? "blocked" : "suspended");
        report_remark(diagnostics, diagnostic, need.send->span, "it is sent here");
        return;
    }
}

/* ---- Who may be gone ---- */

typedef struct Absentees {
    const Expr *read[2]; /* of `source` and of `owner` */
    bool asked[2];
} Absentees;

static void note_absentee(const Expr *expr, void *user) {
    Absentees *found = user;
    if (!expr->entity || (expr->entity->kind != EXPR_SOURCE && expr->entity->kind != EXPR_OWNER)) return;
    bool owner = expr->entity->kind == EXPR_OWNER;
    if (expr->kind == EXPR_REMOTE && !found->read[owner]) found->read[owner] = expr;
    found->asked[owner] |= expr->kind == EXPR_EXISTS || expr->kind == EXPR_IS;
}

static void note_absentees_in(const Action *action, void *user) {
    action_walk_exprs(action, note_absentee, user);
}

static void warn_of_absentees(Diagnostics *diagnostics, const Transition *timer) {
    Absentees found = {0};
    expr_walk(timer->when, note_absentee, &found);
    actions_walk(&timer->actions, note_absentees_in, &found);
    for (int owner = 0; owner < 2; owner++) {
        if (!found.read[owner] || found.asked[owner]) continue;
        const char *who = owner ? "owner" : "source";
        Diagnostic *diagnostic =
            report(diagnostics, CODE_MAY_BE_GONE, found.read[owner]->span,
                   "`%s` may have despawned by the time this fires, and its `%s` then reads as the default", who,
                   found.read[owner]->key->name);
        report_hint(diagnostics, diagnostic, "copy the value when this begins, or ask `exists(%s)`", who);
    }
}

void warn_of_transitions(const Model *model, Diagnostics *diagnostics) {
    Cuts cuts = {.needs = list_needs(model)};
    Layer **layers = NEW_ARRAY(model->arena, Layer *, model_state_end(model));
    EACH (Character, character, model->characters) warn_of_hidden_floor(model, diagnostics, layers, character);
    for (uint32_t id = 1; id < model_state_end(model); id++) {
        const State *state = model_state(model, id);
        warn_of_hidden(model, diagnostics, state);
        warn_of_cutting_off(model, diagnostics, state, &cuts);
        EACH (Transition, transition, state->transitions)
            if (transition->time) warn_of_absentees(diagnostics, transition);
    }
}
