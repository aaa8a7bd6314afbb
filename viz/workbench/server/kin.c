#include "kin.h"

#include <string.h>

static Map states_by_name(Arena *arena, const Model *model) {
    Map states = {0};
    EACH (State, state, model->states) map_put(arena, &states, state->full_name, state);
    return states;
}

/* By its name, or else the one that has taken its place under a name that is new. */
static State *successor(const Kin *kin, const Map *then, const Map *now, const State *state) {
    const State *parent = state->parent ? kin->states[state->parent->decl.id] : NULL;
    State *named = map_get(now, parent ? arena_format(kin->arena, "%s.%s", parent->full_name, state->decl.name)
                                       : state->full_name);
    if (named || kin->then->states.count != kin->now->states.count) return named;
    State *placed = model_state(kin->now, state->decl.id);
    return placed->parent == parent && !map_get(then, placed->full_name) ? placed : NULL;
}

Kin kin_of(Arena *arena, const Model *then, const Model *now) {
    Kin kin = {arena, then, now, NULL};
    if (then == now) return kin;
    Map before = states_by_name(arena, then), after = states_by_name(arena, now);
    kin.states = NEW_ARRAY(arena, State *, model_state_end(then));
    EACH (State, state, then->states) kin.states[state->decl.id] = successor(&kin, &before, &after, state);
    EACH (Character, character, then->characters) {
        int id = kin_character(&kin, character);
        if (id >= 0) kin.states[character->floor->decl.id] = now->characters.items[id]->floor;
    }
    return kin;
}

int kin_state(const Kin *kin, uint32_t state) {
    if (kin->then == kin->now) return (int)state;
    return kin->states[state] ? (int)kin->states[state]->decl.id : 0;
}

int kin_character(const Kin *kin, const Character *character) {
    EACH (Character, other, kin->now->characters)
        if (strcmp(other->decl.name, character->decl.name) == 0) return (int)other->decl.id;
    return -1;
}

int kin_transition(const Kin *kin, const Transition *transition) {
    const State *holder = transition->holder;
    const State *successor = kin->then == kin->now ? holder : kin->states[holder->decl.id];
    if (!successor || successor->transitions.count != holder->transitions.count) return -1;
    for (uint32_t i = 0; i < holder->transitions.count; i++)
        if (holder->transitions.items[i] == transition) return (int)successor->transitions.items[i]->id;
    return -1;
}

/* What lies before the first change of a text, or after its last, can be found again. */
static Span moved(Span span, const Source *now) {
    const Source *then = span.source;
    uint32_t rest = then->length - span.start;
    if (span.start <= now->length && memcmp(then->text, now->text, span.start) == 0)
        return (Span){now, span.start, span.start};
    if (rest <= now->length && memcmp(then->text + span.start, now->text + now->length - rest, rest) == 0)
        return (Span){now, now->length - rest, now->length - rest};
    return (Span){0};
}

json_t *kin_place(const Kin *kin, Span span) {
    if (kin->then == kin->now || !span.source) return place_json(kin->arena, span);
    EACH (const Source, source, kin->now->sources)
        if (strcmp(source->path, span.source->path) == 0) return place_json(kin->arena, moved(span, source));
    return json_null();
}

void kin_note_renames(const Kin *kin) {
    EACH (State, state, kin->then->states) {
        State *renamed = kin->states[state->decl.id];
        if (renamed && strcmp(renamed->decl.name, state->decl.name) != 0)
            renamed->decl.was = arena_format(kin->now->arena, "%s", state->decl.name);
    }
}
