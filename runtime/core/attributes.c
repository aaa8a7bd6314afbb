/* Reading an attribute through its modifiers, and writing it within its bounds. Generated code does both by itself
 * where nothing modifies the attribute and its bounds are the same in every heir. */
#include "core.h"

typedef struct Effect {
    pda_value add, percent, multiply, override;
    bool overrides;
} Effect;

/* Goes through the modifiers of one attribute, bottom frame first. */
typedef struct Cursor {
    uint32_t attribute;
    uint64_t traits;
    uint32_t place;
    const pda_modifier *at, *end;
} Cursor;

static const pda_modifier *next_modifier(const pda_run *run, Cursor *cursor) {
    for (;;) {
        while (cursor->at != cursor->end)
            if (cursor->at++->attribute == cursor->attribute) return cursor->at - 1;
        if (++cursor->place > run->self->depth) return NULL;
        const pda_state *state = pda_state_of(run, run->self->frames[cursor->place]);
        if (!(state->traits & cursor->traits) || !state->modifiers.count) continue;
        cursor->at = &run->tables->modifiers[state->modifiers.first];
        cursor->end = cursor->at + state->modifiers.count;
    }
}

static bool has_part(const pda_modifier *modifier, enum pda_modifier_part part) {
    return modifier->parts >> part & 1;
}

static Effect effect_of(pda_run *run, const pda_modifier *modifier, uint32_t place) {
    Effect effect = {.multiply = PDA_ONE, .overrides = has_part(modifier, PDA_MODIFIER_OVERRIDE)};
    pda_value stacks = PDA_NUMBER(pda_stacks_of(run, run->self->frames[place]));
    run->frame = place;
    if (has_part(modifier, PDA_MODIFIER_ADD)) effect.add = pda_mul(pda_operand_value(run, &modifier->add), stacks);
    if (has_part(modifier, PDA_MODIFIER_PERCENT))
        effect.percent = pda_mul(pda_operand_value(run, &modifier->percent), stacks);
    if (has_part(modifier, PDA_MODIFIER_MULTIPLY)) effect.multiply = pda_operand_value(run, &modifier->multiply);
    if (effect.overrides) effect.override = pda_operand_value(run, &modifier->override);
    return effect;
}

static pda_value before_multiplying(pda_value base, pda_value add, pda_value percent) {
    return percent ? pda_mul(pda_add(base, add), pda_max(0, pda_add(PDA_ONE, percent))) : pda_add(base, add);
}

/* How far it would move the value if it were alone. */
static pda_value strength(pda_value base, Effect effect) {
    pda_value alone = effect.overrides ? effect.override
                                       : pda_mul(before_multiplying(base, effect.add, effect.percent), effect.multiply);
    return pda_abs(pda_sub(alone, base));
}

static bool wins_its_group(pda_run *run, Cursor rivals, const Cursor *own, pda_value base, pda_value own_strength) {
    bool above = false;
    for (const pda_modifier *rival; (rival = next_modifier(run, &rivals));) {
        if (rivals.place == own->place && rivals.at == own->at) {
            above = true;
        } else if (rival->group == own->at[-1].group) {
            pda_value other = strength(base, effect_of(run, rival, rivals.place));
            if (other > own_strength || (above && other == own_strength)) return false;
        }
    }
    return true;
}

static bool counts(pda_run *run, Cursor start, const Cursor *own, pda_value base, Effect effect) {
    return !own->at[-1].group || wins_its_group(run, start, own, base, strength(base, effect));
}

static pda_value modified(pda_run *run, Cursor start, pda_value base) {
    Effect total = {0};
    bool multiplies = false;
    Cursor cursor = start;
    for (const pda_modifier *modifier; (modifier = next_modifier(run, &cursor));) {
        Effect effect = effect_of(run, modifier, cursor.place);
        if (!counts(run, start, &cursor, base, effect)) continue;
        total.add = pda_add(total.add, effect.add);
        total.percent = pda_add(total.percent, effect.percent);
        total.overrides |= effect.overrides;
        if (effect.overrides) total.override = effect.override;
        multiplies |= has_part(modifier, PDA_MODIFIER_MULTIPLY);
    }
    if (total.overrides) return total.override;
    pda_value value = before_multiplying(base, total.add, total.percent);
    cursor = start;
    for (const pda_modifier *modifier; multiplies && (modifier = next_modifier(run, &cursor));) {
        if (!has_part(modifier, PDA_MODIFIER_MULTIPLY)) continue;
        Effect effect = effect_of(run, modifier, cursor.place);
        if (counts(run, start, &cursor, base, effect)) value = pda_mul(value, effect.multiply);
    }
    return value;
}

static pda_value bounded(pda_run *run, const pda_attribute *attribute, pda_value value) {
    if (attribute->flags & PDA_ATTRIBUTE_HAS_MAX) value = pda_min(value, pda_operand_value(run, &attribute->max));
    if (attribute->flags & PDA_ATTRIBUTE_HAS_MIN) value = pda_max(value, pda_operand_value(run, &attribute->min));
    return value;
}

pda_value pda_run_attribute(pda_run *run, pda_value place) {
    const pda_attribute *attribute = pda_attribute_at(run, place);
    pda_value value = PDA_ATTRIBUTE(run->self, attribute->word);
    if (run->self->traits & attribute->modifiers) {
        uint32_t frame = run->frame;
        value = modified(run, (Cursor){.attribute = (uint32_t)place, .traits = attribute->modifiers}, value);
        run->frame = frame;
    }
    return bounded(run, attribute, value);
}

void pda_run_store(pda_run *run, pda_value place, pda_value value) {
    const pda_attribute *attribute = pda_attribute_at(run, place);
    PDA_ATTRIBUTE(run->self, attribute->word) = bounded(run, attribute, value);
}

void pda_clamp_to_moved_bounds(pda_run *run) {
    pda_rows moving = pda_character_of(run)->moving;
    for (uint32_t i = 0; i < moving.count; i++) {
        pda_id place = run->tables->ids[moving.first + i];
        pda_run_store(run, place, PDA_ATTRIBUTE(run->self, pda_attribute_at(run, place)->word));
    }
}

int pda_find_attribute(const pda_tables *tables, pda_id character, pda_id key) {
    pda_rows rows = tables->characters[character].attributes;
    for (uint32_t place = 0; place < rows.count; place++)
        if (tables->attributes[rows.first + place].key == key) return (int)place;
    return -1;
}
