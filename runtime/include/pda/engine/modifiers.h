/* Reads an attribute through its modifiers, and writes it within its bounds. Generated code does both by itself where
 * nothing modifies the attribute and its bounds are the same in every heir. */
#ifndef PDA_ENGINE_MODIFIERS_H
#define PDA_ENGINE_MODIFIERS_H

#include "run.h"

typedef struct pda_effect {
    pda_value add, percent, multiply, override;
    bool overrides;
} pda_effect;

/* Goes through the modifiers of one attribute, bottom frame first. */
typedef struct pda_cursor {
    uint32_t attribute;
    uint64_t traits;
    uint32_t place;
    const pda_modifier *at, *end;
} pda_cursor;

static const pda_modifier *pda_next_modifier(const pda_run *run, pda_cursor *cursor) {
    for (;;) {
        while (cursor->at != cursor->end)
            if (cursor->at++->attribute == cursor->attribute) return cursor->at - 1;
        if (++cursor->place > run->self->depth) return NULL;
        const pda_state *state = pda_state_of(run, run->self->frames[cursor->place]);
        if (!(state->traits & cursor->traits) || !state->modifiers.count) continue;
        cursor->at = &pda_tables_of(run)->modifiers[state->modifiers.first];
        cursor->end = cursor->at + state->modifiers.count;
    }
}

static bool pda_has_part(const pda_modifier *modifier, enum pda_modifier_part part) {
    return modifier->parts >> part & 1;
}

static pda_effect pda_effect_of(pda_run *run, const pda_modifier *modifier, uint32_t place) {
    pda_effect effect = {.multiply = PDA_ONE, .overrides = pda_has_part(modifier, PDA_MODIFIER_OVERRIDE)};
    pda_value stacks = PDA_NUMBER(pda_stacks_of(run, run->self->frames[place]));
    run->frame = place;
    if (pda_has_part(modifier, PDA_MODIFIER_ADD)) effect.add = pda_mul(pda_operand_value(run, &modifier->add), stacks);
    if (pda_has_part(modifier, PDA_MODIFIER_PERCENT))
        effect.percent = pda_mul(pda_operand_value(run, &modifier->percent), stacks);
    if (pda_has_part(modifier, PDA_MODIFIER_MULTIPLY)) effect.multiply = pda_operand_value(run, &modifier->multiply);
    if (effect.overrides) effect.override = pda_operand_value(run, &modifier->override);
    return effect;
}

static pda_value pda_before_multiplying(pda_value base, pda_value add, pda_value percent) {
    return percent ? pda_mul(pda_add(base, add), pda_max(0, pda_add(PDA_ONE, percent))) : pda_add(base, add);
}

/* How far it would move the value if it were alone. */
static pda_value pda_strength(pda_value base, pda_effect effect) {
    pda_value alone = effect.overrides
                          ? effect.override
                          : pda_mul(pda_before_multiplying(base, effect.add, effect.percent), effect.multiply);
    return pda_abs(pda_sub(alone, base));
}

static bool pda_wins_its_group(pda_run *run, pda_cursor rivals, const pda_cursor *own, pda_value base,
                               pda_value own_strength) {
    bool above = false;
    for (const pda_modifier *rival; (rival = pda_next_modifier(run, &rivals));) {
        if (rivals.place == own->place && rivals.at == own->at) {
            above = true;
        } else if (rival->group == own->at[-1].group) {
            pda_value other = pda_strength(base, pda_effect_of(run, rival, rivals.place));
            if (other > own_strength || (above && other == own_strength)) return false;
        }
    }
    return true;
}

static bool pda_modifier_counts(pda_run *run, pda_cursor start, const pda_cursor *own, pda_value base,
                                pda_effect effect) {
    return !pda_uses.modifier_groups || !own->at[-1].group ||
           pda_wins_its_group(run, start, own, base, pda_strength(base, effect));
}

static pda_value pda_modified(pda_run *run, pda_cursor start, pda_value base) {
    pda_effect total = {0};
    bool multiplies = false;
    pda_cursor cursor = start;
    for (const pda_modifier *modifier; (modifier = pda_next_modifier(run, &cursor));) {
        pda_effect effect = pda_effect_of(run, modifier, cursor.place);
        if (!pda_modifier_counts(run, start, &cursor, base, effect)) continue;
        total.add = pda_add(total.add, effect.add);
        total.percent = pda_add(total.percent, effect.percent);
        total.overrides |= effect.overrides;
        if (effect.overrides) total.override = effect.override;
        multiplies |= pda_has_part(modifier, PDA_MODIFIER_MULTIPLY);
    }
    if (total.overrides) return total.override;
    pda_value value = pda_before_multiplying(base, total.add, total.percent);
    cursor = start;
    for (const pda_modifier *modifier;
         pda_uses.multipliers && multiplies && (modifier = pda_next_modifier(run, &cursor));) {
        if (!pda_has_part(modifier, PDA_MODIFIER_MULTIPLY)) continue;
        pda_effect effect = pda_effect_of(run, modifier, cursor.place);
        if (pda_modifier_counts(run, start, &cursor, base, effect)) value = pda_mul(value, effect.multiply);
    }
    return value;
}

static inline pda_value pda_bounded(pda_run *run, const pda_attribute *attribute, pda_value value) {
    if (attribute->flags & PDA_ATTRIBUTE_HAS_MAX) value = pda_min(value, pda_operand_value(run, &attribute->max));
    if (attribute->flags & PDA_ATTRIBUTE_HAS_MIN) value = pda_max(value, pda_operand_value(run, &attribute->min));
    return value;
}

PDA_HOT pda_value pda_run_attribute(pda_run *run, pda_value place) {
    const pda_attribute *attribute = pda_attribute_at(run, place);
    pda_value value = PDA_ATTRIBUTE(run->self, attribute->word);
    if (run->self->traits & attribute->modifiers) {
        uint32_t frame = run->frame;
        value = pda_modified(run, (pda_cursor){.attribute = (uint32_t)place, .traits = attribute->modifiers}, value);
        run->frame = frame;
    }
    return pda_bounded(run, attribute, value);
}

PDA_HOT void pda_run_store(pda_run *run, pda_value place, pda_value value) {
    const pda_attribute *attribute = pda_attribute_at(run, place);
    PDA_ATTRIBUTE(run->self, attribute->word) = pda_bounded(run, attribute, value);
}

PDA_HOT void pda_clamp_to_moved_bounds(pda_run *run) {
    pda_rows moving = pda_character_of(run)->moving;
    for (uint32_t i = 0; i < moving.count; i++) {
        pda_id place = pda_tables_of(run)->ids[moving.first + i];
        pda_run_store(run, place, PDA_ATTRIBUTE(run->self, pda_attribute_at(run, place)->word));
    }
}

#endif
