/* Gives out the 64 trait bits to the sets of states that the runtime asks about. Where there are too many, the last
 * sets share bits, and a hit on one of those is followed by a search of the stack. */
#include "lower/lowering.h"

enum {

    FIRST_BIT = 4,
    BITS = 64,
    TAKER_BITS = 12,
    SHARED_BITS = 8
};

static Trait *request(Lowering *lowering, IdRanges states, bool pushed_only) {
    ranges_normalise(&states);
    Map *known = &lowering->traits_by_states[pushed_only];
    Trait *trait = states.count ? map_get_bytes(known, states.items, states.count * sizeof(IdRange)) : NULL;
    if (trait || !states.count) return trait;
    trait = NEW(lowering->arena, Trait);
    *trait = (Trait){.states = states, .pushed_only = pushed_only};
    map_put_bytes(lowering->arena, known, states.items, states.count * sizeof(IdRange), trait);
    return trait;
}

const Trait *trait_of(const Lowering *lowering, IdRanges states) {
    return states.count
               ? map_get_bytes(&lowering->traits_by_states[false], states.items, states.count * sizeof(IdRange))
               : NULL;
}

static void request_blockers(Lowering *lowering) {
    const Model *model = lowering->model;
    IdRanges *blocking = NEW_ARRAY(lowering->arena, IdRanges, model->matches.count);
    EACH (State, state, model->states)
        if (state->blocks)
            PUSH(lowering->arena, blocking[state->blocks->id], (IdRange){state->decl.id, state->last_id});
    lowering->blocker_traits = NEW_ARRAY(lowering->arena, Trait *, model->matches.count);
    EACH (Match, match, model->matches)
        lowering->blocker_traits[match->id] = request(lowering, blocking[match->id], false);
}

static void request_modifiers(Lowering *lowering) {
    EACH (Character, character, lowering->model->characters) {
        EACH (Attribute, attribute, character->attributes) {
            AttributeFacts *facts = attribute_facts(lowering, attribute);
            if (attribute->origin->character == character) facts->trait = request(lowering, facts->modified_in, false);
        }
    }
}

static void request_takers(Lowering *lowering) {
    lowering->taker_traits = NEW_ARRAY(lowering->arena, Trait *, lowering->input_count);
    for (uint32_t input = 0; input < lowering->input_count; input++) {
        IdRanges states = {0};
        for (uint32_t i = 0; i < lowering->takers[input].count; i++) {
            const State *top = model_state(lowering->model, lowering->takers[input].items[i]);
            if (!is_floor(lowering, top)) PUSH(lowering->arena, states, (IdRange){top->decl.id, top->last_id});
        }
        lowering->taker_traits[input] = request(lowering, states, true);
    }
}

/* Gives the bits that it used. */
static uint64_t deal(Lowering *lowering, const Map *traits, uint32_t first, uint32_t bits, uint32_t shared) {
    uint32_t exact = traits->entries.count <= bits ? bits : bits - shared;
    uint64_t used = 0;
    for (uint32_t i = 0; i < traits->entries.count; i++) {
        Trait *trait = traits->entries.items[i].value;
        trait->exact = i < exact;
        trait->bit = UINT64_C(1) << (first + (trait->exact ? i : exact + i % shared));
        used |= trait->bit;
        for (uint32_t range = 0; range < trait->states.count; range++)
            for (uint32_t id = trait->states.items[range].first; id <= trait->states.items[range].last; id++)
                lowering->state_facts[id].traits |= trait->bit;
    }
    return used;
}

static void add_fixed_traits(Lowering *lowering, const State *state) {
    StateFacts *facts = facts_of(lowering, state);
    const StateFacts *parent = state->parent ? facts_of(lowering, state->parent) : NULL;
    facts->traits |= (state->suspends ? PDA_TRAIT_SUSPENDS : 0) | (state->immune ? PDA_TRAIT_IMMUNE : 0) |
                     (state->holds_request ? PDA_TRAIT_HOLDS_REQUEST : 0) | (state->channel ? PDA_TRAIT_CHANNEL : 0);
    if (parent)
        facts->traits |=
            parent->traits & (PDA_TRAIT_SUSPENDS | PDA_TRAIT_IMMUNE | PDA_TRAIT_HOLDS_REQUEST | PDA_TRAIT_CHANNEL);
    facts->plain = parent && facts->traits == parent->traits && !facts->stirs && !facts->suspensible &&
                   !state->suspends && !state->modifiers.count && !state->immune;
    facts_of(lowering, state->top)->tree_traits |= facts->traits;
}

void assign_traits(Lowering *lowering) {
    const Model *model = lowering->model;
    request_blockers(lowering);
    request_modifiers(lowering);
    EACH (const Match, match, lowering->asked) request(lowering, match->ranges, false);
    request_takers(lowering);

    const Map *traits = lowering->traits_by_states;
    int64_t spare = BITS - FIRST_BIT - (int64_t)traits[false].entries.count;
    uint32_t takers = (uint32_t)pda_min(traits[true].entries.count, pda_max(spare, TAKER_BITS));
    deal(lowering, &traits[false], FIRST_BIT, BITS - FIRST_BIT - takers, SHARED_BITS);
    lowering->tables->pushed_only = deal(lowering, &traits[true], BITS - takers, takers, takers);

    EACH (State, state, model->states) add_fixed_traits(lowering, state);
    for (uint32_t id = model->states.count; id > 0; id--) {
        const State *state = model_state(model, id);
        StateFacts *facts = facts_of(lowering, state);
        facts->quiet_tree = facts->plain && !state->exit.count;
        facts->tree_anchors = facts->anchors;
        EACH (State, child, state->children) {
            facts->quiet_tree &= facts_of(lowering, child)->quiet_tree;
            facts->tree_anchors |= facts_of(lowering, child)->tree_anchors;
        }
    }
}
