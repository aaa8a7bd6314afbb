/* States that are switched to or pushed, and that nothing in the tables ever ends. Any way out counts, however it is
 * guarded. A state that a character only starts in is where it is meant to stay. */
#include "check/warnings.h"

typedef struct Ends {
    const Model *model;
    const State *holder; /* whose actions are being read */
    const Span **entry;  /* by leaf: something that enters it */
    bool *timed;         /* by top-level state: some frame in it ends by itself */
    bool *leaves;        /* by state: it has a way out of its own */
    bool *mortal;        /* by character: it can despawn whatever its frames are in */
    bool *removes;       /* by match */
    States spreading;    /* timed ones whose switches have not been followed */
} Ends;

static const State *leaf_of(const State *state) {
    while (state->initial) state = state->initial;
    return state;
}

static void note_timed(Ends *ends, const State *top) {
    if (!ends->timed[top->decl.id]) PUSH(ends->model->arena, ends->spreading, (State *)top);
    ends->timed[top->decl.id] = true;
}

static void note_despawn(Ends *ends) {
    const State *holder = ends->holder;
    ends->leaves[holder->decl.id] = true;
    if (holder->character && (!holder->top->can_be_base || holder->character->bases.count > 1))
        ends->mortal[holder->character->decl.id] = true;
}

static void note_action(const Action *action, void *user) {
    Ends *ends = user;
    if (action->kind == ACTION_DESPAWN) note_despawn(ends);
    if (action->kind == ACTION_REMOVE) ends->removes[action->match->id] = true;
    if ((action->kind != ACTION_PUSH && action->kind != STEP_CALL) || !action->state) return;
    ends->entry[leaf_of(action->state)->decl.id] = &action->span;
    if (action->time || action->kind == STEP_CALL) note_timed(ends, action->state);
}

/* A switch to a state inside the holder leaves all of the holder's other leaves, and that is close enough. */
static void note_transition(Ends *ends, const Transition *transition) {
    const State *entered = transition->to ? leaf_of(transition->to) : NULL;
    if (transition->outcome == OUTCOME_STAY || entered == transition->holder) return;
    ends->leaves[transition->holder->decl.id] = true;
    if (entered) ends->entry[entered->decl.id] = &transition->span;
}

static void note_state(Ends *ends, const State *state) {
    ends->holder = state;
    state_walk_actions(state, note_action, ends);
    EACH (Transition, transition, state->transitions) note_transition(ends, transition);
    if (state->cancels) ends->removes[state->cancels->id] = true;
    if (state->final) ends->leaves[state->decl.id] = true;
    if (state->top == state && (state->duration || state->run || state->stacking == STACKING_REPLACE))
        note_timed(ends, state);
}

/* A frame keeps its time left when it switches. */
static void spread_time(Ends *ends) {
    while (ends->spreading.count) {
        const State *top = ends->spreading.items[--ends->spreading.count];
        for (uint32_t id = top->decl.id; id <= top->last_id; id++)
            EACH (Transition, transition, model_state(ends->model, id)->transitions)
                if (transition->to) note_timed(ends, transition->to->top);
    }
}

static Match all_removed(const Ends *ends) {
    Match removed = {0};
    EACH (Match, match, ends->model->matches)
        for (uint32_t i = 0; ends->removes[match->id] && i < match->ranges.count; i++)
            PUSH(ends->model->arena, removed.ranges, match->ranges.items[i]);
    ranges_normalise(&removed.ranges);
    return removed;
}

static bool can_end(const Ends *ends, const Match *removed, const State *leaf) {
    for (const State *state = leaf; state; state = state->parent)
        if (ends->leaves[state->decl.id]) return true;
    for (const Character *character = leaf->character; character; character = character->parent)
        if (ends->mortal[character->decl.id]) return true;
    return !leaf->top->can_be_base && (ends->timed[leaf->top->decl.id] || match_contains(removed, leaf->decl.id));
}

void warn_of_dead_ends(const Model *model, Diagnostics *diagnostics) {
    uint32_t end = model_state_end(model);
    Ends ends = {.model = model,
                 .entry = NEW_ARRAY(model->arena, const Span *, end),
                 .timed = NEW_ARRAY(model->arena, bool, end),
                 .leaves = NEW_ARRAY(model->arena, bool, end),
                 .mortal = NEW_ARRAY(model->arena, bool, model->characters.count),
                 .removes = NEW_ARRAY(model->arena, bool, model->matches.count)};
    for (uint32_t id = 1; id < end; id++) note_state(&ends, model_state(model, id));
    spread_time(&ends);
    Match removed = all_removed(&ends);
    EACH (State, state, model->states) {
        if (!ends.entry[state->decl.id] || can_end(&ends, &removed, state)) continue;
        Diagnostic *diagnostic =
            report(diagnostics, CODE_DEAD_END, state->decl.span, "`%s` can be entered, and never left", state->path);
        report_hint(diagnostics, diagnostic, "give it %s; if it is meant to last, say final=\"true\"",
                    state->top->can_be_base ? "a transition with `to`" : "a `duration` or a `pop`");
        report_remark(diagnostics, diagnostic, *ends.entry[state->decl.id], "it is entered here");
    }
}
