/* Which members of an overview cancel, block, suspend, remove and are immune to which. A tag may match dozens of
 * states, so members that every restraint treats alike form a company, which one arrow can point to. */
#include <string.h>

#include "diagram/cast.h"

typedef struct Finder {
    Cast *cast;
    uint32_t candidates; /* the first members, which the character's own tables name; only they can be targets */
    Map targets;         /* by match */
    Map outsiders;       /* by their restraints */
} Finder;

enum { RESTRAINT_KINDS = 4, LARGE_KIT = 12 };
static const EdgeStyle restraint_styles[RESTRAINT_KINDS] = {EDGE_CANCELS, EDGE_BLOCKS, EDGE_SUSPENDS, EDGE_IMMUNE};

static const Match *restraint_match(const State *state, EdgeStyle style) {
    if (style == EDGE_CANCELS) return state->cancels;
    if (style == EDGE_BLOCKS) return state->blocks;
    return style == EDGE_SUSPENDS ? state->suspends : state->immune;
}

bool state_restrains(const Model *model, const State *top) {
    for (uint32_t id = top->decl.id; id <= top->last_id; id++)
        for (int kind = 0; kind < RESTRAINT_KINDS; kind++)
            if (restraint_match(model->states.items[id - 1], restraint_styles[kind])) return true;
    return false;
}

static bool names_any(const Match *match, Inputs inputs) {
    EACH (Input, input, inputs)
        if (match_contains(match, input->decl.id)) return true;
    return false;
}

static bool takes_any(const Match *match, const State *state) {
    EACH (Transition, transition, state->transitions)
        if (transition->trigger == TRIGGER_INPUT && names_any(match, transition->inputs)) return true;
    EACH (State, child, state->children)
        if (takes_any(match, child)) return true;
    return false;
}

static bool matches_frame(const Match *match, const State *top) {
    if (state_is_floor(top)) return false;
    for (uint32_t id = top->decl.id; id <= top->last_id; id++)
        if (match_contains(match, id)) return true;
    return false;
}

/* Blocking an input blocks the states that it pushes or, if it pushes none, those that take it. */
static const Members *find_targets(Finder *finder, const Match *match) {
    Arena *arena = finder->cast->set->arena;
    Members *targets = map_get_bytes(&finder->targets, &match->id, sizeof match->id);
    if (targets) return targets;
    targets = NEW(arena, Members);
    Members candidates = {.items = finder->cast->members.items, .count = finder->candidates};
    EACH (Member, member, candidates)
        if (match->of_inputs ? names_any(match, member->starters) : matches_frame(match, member->state))
            PUSH(arena, *targets, member);
    if (match->of_inputs && !targets->count)
        EACH (Member, member, candidates)
            if (member->own && takes_any(match, member->state)) PUSH(arena, *targets, member);
    map_put_bytes(arena, &finder->targets, &match->id, sizeof match->id, targets);
    return targets;
}

/* Also with exceptions, which the arrow's label names. */
static bool is_everything(const Match *match) {
    return strchr(match->text, '*') != NULL;
}

/* Between states that the character only inherits, restraints belong to the parent's overview. */
static Members *targets_that_matter(Finder *finder, bool from_own, EdgeStyle style, const Match *match) {
    Arena *arena = finder->cast->set->arena;
    Members *kept = NEW(arena, Members);
    EACH (Member, target, *find_targets(finder, match)) {
        bool removable = !target->layer || (style != EDGE_CANCELS && style != EDGE_REMOVES);
        if (removable && (from_own || target->own)) PUSH(arena, *kept, target);
    }
    return kept;
}

/* A skill that blocks the very input that starts it says "I am busy". Its card shows that; arrows from every skill to
 * every other would hide the rest. */
static bool only_keeps_busy(const Restraint *restraint) {
    return restraint->style == EDGE_BLOCKS && names_any(restraint->match, restraint->from->starters);
}

static void add_restraint(Finder *finder, Restraint restraint) {
    if (only_keeps_busy(&restraint)) return;
    if (!is_everything(restraint.match))
        restraint.targets = targets_that_matter(finder, restraint.from->own, restraint.style, restraint.match);
    if (restraint.targets ? restraint.targets->count > 0 : restraint.from->own)
        PUSH(finder->cast->set->arena, finder->cast->restraints, restraint);
}

static void add_restraints(Finder *finder, Member *from, const State *state) {
    for (int kind = 0; kind < RESTRAINT_KINDS; kind++) {
        const Match *match = restraint_match(state, restraint_styles[kind]);
        if (match) add_restraint(finder, (Restraint){from, state, restraint_styles[kind], match, NULL});
    }
    EACH (State, child, state->children) add_restraints(finder, from, child);
}

/* Spells out the restraints in a state that touch the character's own states. */
static void add_signature(Finder *finder, Text *signature, const State *state) {
    for (int kind = 0; kind < RESTRAINT_KINDS; kind++) {
        const Match *match = restraint_match(state, restraint_styles[kind]);
        if (match && !is_everything(match) && targets_that_matter(finder, false, restraint_styles[kind], match)->count)
            text_format(signature, "%d:%u ", kind, match->id);
    }
    EACH (State, child, state->children) add_signature(finder, signature, child);
}

static void consider_outsiders(Finder *finder, States states) {
    Cast *cast = finder->cast;
    EACH (State, state, states) {
        Text signature = {.arena = cast->set->arena};
        if (!cast_find(cast, state)) add_signature(finder, &signature, state);
        if (!signature.length) continue;
        Member *twin = map_get(&finder->outsiders, signature.bytes);
        if (!twin) {
            map_put(cast->set->arena, &finder->outsiders, signature.bytes, cast_include(cast, state));
            continue;
        }
        PUSH(cast->set->arena, twin->alike, state->decl.name);
        map_put_bytes(cast->set->arena, &cast->by_state, &state->decl.id, sizeof state->decl.id, twin);
    }
}

/* Each restraint splits every company into those that it touches and the rest. */
static void form_companies(Cast *cast) {
    Arena *arena = cast->set->arena;
    uint32_t companies = 0;
    for (uint32_t i = 0; i < cast->restraints.count; i++) {
        const Members *targets = cast->restraints.items[i].targets;
        Map heads = {0}; /* by their former company */
        if (!targets) continue;
        EACH (Member, target, *targets) {
            const uint32_t *former = arena_copy(arena, &target->company, sizeof target->company);
            const Member *head = map_get_bytes(&heads, former, sizeof *former);
            target->company = head ? head->company : ++companies;
            if (!head) map_put_bytes(arena, &heads, former, sizeof *former, target);
        }
    }
}

void cast_restrain(Cast *cast) {
    Finder finder = {.cast = cast, .candidates = cast->members.count};
    for (const Character *elder = cast->character->parent; elder; elder = elder->parent) {
        consider_outsiders(&finder, elder->states);
        consider_outsiders(&finder, cast->set->borrowed[elder->decl.id]);
    }
    consider_outsiders(&finder, cast->set->common_restraints);
    uint32_t own = 0;
    EACH (Member, member, cast->members) own += member->own;
    cast->is_large = own > LARGE_KIT && own < cast->members.count;
    EACH (Member, member, cast->members)
        if (member->own || !cast->is_large) add_restraints(&finder, member, member->state);
    for (uint32_t i = 0; i < cast->moves.count; i++) {
        const Move *move = &cast->moves.items[i];
        if (move->removed)
            add_restraint(&finder, (Restraint){move->from, move->from->state, EDGE_REMOVES, move->removed, NULL});
    }
    form_companies(cast);
}
