/* An overview starts from the character's own states, floor and base frames, and takes in an inherited state only when
 * one of these pushes it or switches to it. So a hero stays the same size however large its library grows. */
#include "diagram/cast.h"

typedef struct Walk {
    Cast *cast;
    Member *from;
    const Transition *transition;
    const char *occasion;
} Walk;

static const State *frame_of(const State *state) {
    return state_is_floor(state) ? state : state->top;
}

Member *cast_find(const Cast *cast, const State *state) {
    return map_get_bytes(&cast->by_state, &frame_of(state)->decl.id, sizeof state->decl.id);
}

Member *cast_include(Cast *cast, const State *state) {
    Arena *arena = cast->set->arena;
    Member *member = cast_find(cast, state);
    if (member) return member;
    member = NEW(arena, Member);
    member->state = frame_of(state);
    member->own = state->character == cast->character;
    PUSH(arena, cast->members, member);
    map_put_bytes(arena, &cast->by_state, &member->state->decl.id, sizeof state->decl.id, member);
    return member;
}

/* A state of <tables> that is written beside a character and used by it is part of its kit, whoever else may bear it.
 */
static Member *include_used(Cast *cast, const State *state) {
    const State *top = state->top;
    bool is_new = !cast_find(cast, top);
    Member *member = cast_include(cast, top);
    member->own |= is_new && top->global && top->decl.span.source == cast->character->decl.span.source;
    return member;
}

static void add_move(const Walk *walk, Move move) {
    move.from = walk->from;
    move.occasion = walk->occasion;
    move.transition = walk->transition;
    PUSH(walk->cast->set->arena, walk->cast->moves, move);
}

static void add_push(const Walk *walk, const Action *action) {
    Member *to = walk->from->own ? include_used(walk->cast, action->state) : cast_find(walk->cast, action->state);
    if (!to || (!walk->from->own && !to->own)) return;
    add_move(walk, (Move){.to = to, .style = push_style(action), .span = action->span});
    if (action->target) return;
    if (walk->transition && walk->transition->trigger == TRIGGER_INPUT)
        EACH (Input, input, walk->transition->inputs) PUSH(walk->cast->set->arena, to->starters, input);
}

static void visit_action(const Action *action, void *user) {
    const Walk *walk = user;
    if ((action->kind == ACTION_PUSH || action->kind == STEP_CALL) && action->state) add_push(walk, action);
    if (!walk->from->own) return;
    if (action->kind == ACTION_SPAWN)
        add_move(walk, (Move){.spawned = action->character, .style = EDGE_SPAWN, .span = action->span});
    if (action->kind == ACTION_REMOVE)
        add_move(walk, (Move){.removed = action->match, .style = EDGE_REMOVES, .span = action->span});
}

static void add_switch(const Walk *walk) {
    const Transition *transition = walk->transition;
    if (transition->outcome != OUTCOME_SWITCH || transition->to->top == walk->from->state) return;
    Member *to = walk->from->own ? include_used(walk->cast, transition->to) : cast_include(walk->cast, transition->to);
    add_move(walk, (Move){.to = to, .style = EDGE_SWITCH, .span = transition->span});
}

static void walk_state(Cast *cast, Member *from, const State *state) {
    EACH (Actions, actions, state->enter) actions_walk(actions, visit_action, &(Walk){cast, from, NULL, "enter"});
    if (state->run) actions_walk(&state->run->body, visit_action, &(Walk){cast, from, NULL, "run"});
    const Member *parent = state->extends ? cast_find(cast, state->extends) : NULL;
    EACH (Transition, transition, state->transitions) {
        /* Those arrows leave the parent's card, once for all its heirs. */
        if (parent && parent->own && transition_is_inherited(state, transition)) continue;
        Walk walk = {cast, from, transition, phrase_trigger(cast->set, transition)};
        if (from->own || from->state->can_be_base) add_switch(&walk);
        actions_walk(&transition->actions, visit_action, &walk);
    }
    EACH (Actions, actions, state->exit) actions_walk(actions, visit_action, &(Walk){cast, from, NULL, "exit"});
    EACH (State, child, state->children) walk_state(cast, from, child);
}

static bool lend_starters(const Member *from, Member *to) {
    if (!to || to->starters.count || !from->starters.count) return false;
    to->starters = from->starters;
    return true;
}

/* A state that a move switches to, or that it extends, is under way on the same inputs as that move. */
static void share_starters(Cast *cast) {
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < cast->moves.count; i++) {
            const Move *move = &cast->moves.items[i];
            if (move->style == EDGE_SWITCH) changed |= lend_starters(move->from, move->to);
        }
        EACH (Member, member, cast->members)
            if (member->state->extends) changed |= lend_starters(member, cast_find(cast, member->state->extends));
    }
}

static uint32_t count_left_out(const Cast *cast) {
    uint32_t count = 0;
    for (const Character *elder = cast->character->parent; elder; elder = elder->parent) {
        EACH (State, state, elder->states) count += !cast_find(cast, state);
        EACH (State, state, cast->set->borrowed[elder->decl.id]) count += !cast_find(cast, state);
    }
    return count;
}

Cast cast_gather(const DiagramSet *set, const Character *character) {
    Cast cast = {.set = set, .character = character};
    for (uint32_t i = 0; i < character->bases.count; i++) {
        Member *base = cast_include(&cast, character->bases.items[i]);
        base->layer = i + 1;
        base->own |= !character->parent || i >= character->parent->bases.count;
    }
    if (character->floor->transitions.count) cast_include(&cast, character->floor);
    EACH (State, state, character->states) cast_include(&cast, state);
    EACH (State, state, set->borrowed[character->decl.id]) cast_include(&cast, state)->own = true;
    for (uint32_t i = 0; i < cast.members.count; i++)
        walk_state(&cast, cast.members.items[i], cast.members.items[i]->state);
    share_starters(&cast);
    cast_restrain(&cast);
    cast.left_out = count_left_out(&cast);
    return cast;
}
