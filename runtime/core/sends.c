/* The game's sends, in their usual form. Any that raises a doubt goes to calls.c, which checks everything. */
#include "core.h"

/* The usual send needs few checks: it names no sender, and every type of its values has all that are not negative. */
pda_status pda_send(pda_world *world, pda_entity entity, pda_id input, const pda_value *arguments, size_t count,
                    pda_entity sender) {
    if (PDA_UNLIKELY(!world || sender || pda_slot(entity) >= world->open_slots || input >= world->input_count ||
                     count != world->quick_calls[input].slot || count > PDA_MOST_VALUES))
        return pda_send_with_care(world, entity, input, arguments, count, sender);

    if (PDA_UNLIKELY(!(pda_high(entity) & 1) || world->generations[pda_slot(entity)] != pda_high(entity) ||
                     pda_inbox_room(world) <= count))
        return pda_send_with_care(world, entity, input, arguments, count, PDA_NONE);
    pda_value *words = world->next_value;
    for (size_t i = count; i-- > 0;)
        if (PDA_UNLIKELY(!arguments || (words[i] = arguments[i]) < 0))
            return pda_send_with_care(world, entity, input, arguments, count, PDA_NONE);
    *--world->last_call = (pda_call){pda_slot(entity), (uint16_t)input, 0, (uint8_t)count};
    world->next_value = words + count;
    return PDA_OK;
}

/* Writes calls below `calls` while they raise no doubt. Gives the words that they need, or more than any can. */
static PDA_NOINLINE uint64_t write_calls(const pda_world *world, pda_call *calls, const pda_entity *entities,
                                         const pda_id *inputs, size_t count) {
    const uint32_t *generations = world->generations, slots = world->open_slots, input_count = world->input_count;
    const pda_call *quick_calls = world->quick_calls;
    uint64_t words = 0;
    uint32_t odd = 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = pda_slot(entities[i]), generation = pda_high(entities[i]), input = inputs[i];
        if (PDA_UNLIKELY(slot >= slots || input >= input_count || generations[slot] != generation)) return UINT64_MAX;
        odd &= generation;
        words += quick_calls[input].slot;
        *--calls = quick_calls[input];
        calls->slot = slot;
    }
    return odd ? words : UINT64_MAX;
}

/* Gives whether none is negative. In fours, which compilers turn into vector instructions. */
static PDA_NOINLINE bool copy_signless(pda_value *restrict to, const pda_value *restrict from, size_t count) {
    pda_value signs = 0;
    size_t done = 0;
    for (; done + 4 <= count; done += 4) {
        pda_value a = from[done], b = from[done + 1], c = from[done + 2], d = from[done + 3];
        to[done] = a, to[done + 1] = b, to[done + 2] = c, to[done + 3] = d;
        signs |= a | b | c | d;
    }
    for (; done < count; done++) signs |= to[done] = from[done];
    return signs >= 0;
}

pda_status pda_send_many(pda_world *world, const pda_entity *entities, const pda_id *inputs, size_t count,
                         const pda_value *arguments, size_t argument_count) {
    if (!world || (count && (!entities || !inputs)) || (argument_count && !arguments)) return PDA_BAD_ARGUMENT;
    size_t room = pda_inbox_room(world);
    if (count > room || argument_count > room - count ||
        write_calls(world, world->last_call, entities, inputs, count) != argument_count ||
        !copy_signless(world->next_value, arguments, argument_count))
        return pda_send_many_with_care(world, entities, inputs, count, arguments, argument_count);
    world->last_call -= count;
    world->next_value += argument_count;
    return PDA_OK;
}
