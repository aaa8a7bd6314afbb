/* Finds the skills: what an input pushes on the entity that takes it, and what an input switches such a frame to. */
#include "frames/frames.h"

typedef struct Finder {
    const Model *model;
    const Character *character;
    const Transition *starter;
    Moves moves;
    States reached;               /* in this character, top-level states whose transitions can start skills */
    const Character **reached_in; /* by state */
    bool *extended;               /* by state: its heirs stand for it */
} Finder;

static void reach(Finder *finder, const State *top) {
    if (finder->reached_in[top->decl.id] == finder->character) return;
    finder->reached_in[top->decl.id] = finder->character;
    PUSH(finder->model->arena, finder->reached, (State *)top);
}

static void add_move(Finder *finder, const State *state, const Arguments *arguments, const Expr *time) {
    Arena *arena = finder->model->arena;
    Move move = {finder->character, finder->starter, state, arguments, time, .timed = false};
    reach(finder, state->top);
    move_play(arena, &move);
    if (move.timed) PUSH(arena, finder->moves, arena_copy(arena, &move, sizeof move));
}

static void add_push(const Action *action, void *user) {
    if (action->kind == ACTION_PUSH && action->state && !action->target)
        add_move(user, action->state, &action->arguments, action->time);
}

/* What is forced on an entity, such as damage, is no order. */
static bool is_order(const Transition *transition) {
    EACH (Input, input, transition->inputs)
        if (!input->forced) return transition->trigger == TRIGGER_INPUT;
    return false;
}

static void add_starters(Finder *finder, const State *state) {
    EACH (Transition, transition, state->transitions) {
        const State *to = transition->to;
        if (to) reach(finder, to->top);
        if (!is_order(transition)) continue;
        finder->starter = transition;
        actions_walk(&transition->actions, add_push, finder);
        if (to && !state_contains(to, state)) add_move(finder, to, &transition->arguments, NULL);
    }
}

static void add_character(Finder *finder, const Character *character) {
    finder->character = character;
    finder->reached.count = 0;
    add_starters(finder, character->floor);
    for (uint32_t i = character->parent ? character->parent->bases.count : 0; i < character->bases.count; i++)
        reach(finder, character->bases.items[i]->top);
    EACH (State, state, character->states)
        if (!state->can_be_base && !finder->reached_in[state->decl.id] && !finder->extended[state->decl.id])
            reach(finder, state);
    for (uint32_t i = 0; i < finder->reached.count; i++) {
        const State *top = finder->reached.items[i];
        for (uint32_t id = top->decl.id; id <= top->last_id; id++) add_starters(finder, model_state(finder->model, id));
    }
}

Moves moves_of(const Model *model) {
    Finder finder = {.model = model,
                     .reached_in = NEW_ARRAY(model->arena, const Character *, model_state_end(model)),
                     .extended = NEW_ARRAY(model->arena, bool, model_state_end(model))};
    EACH (State, state, model->states)
        if (state->extends) finder.extended[state->extends->decl.id] = true;
    EACH (Character, character, model->characters) add_character(&finder, character);
    return finder.moves;
}
