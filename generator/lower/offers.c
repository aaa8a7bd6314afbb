/* The cells of the transition table. A state has one function for each input that it has candidates for, which ends by
 * calling that of its parent. Inputs with the same candidates share one. */
#include <stdlib.h>
#include <string.h>

#include "lower/lowering.h"

/* One candidate for one input. Awaits have the first places, and transitions those after. */
typedef struct Entry {
    uint32_t input, place;
} Entry;
typedef VEC(Entry) Entries;

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    if (a->input != b->input) return a->input < b->input ? -1 : 1;
    return a->place < b->place ? -1 : a->place > b->place;
}

static Entries list_entries(Lowering *lowering, const State *state, const int32_t *priority) {
    const StateFacts *facts = facts_of(lowering, state);
    Entries entries = {0};
    for (uint32_t i = 0; i < facts->awaits.count; i++)
        EACH (Input, input, facts->awaits.items[i].step->inputs)
            PUSH(lowering->arena, entries, (Entry){input->decl.id, i});
    for (uint32_t i = 0; i < state->transitions.count; i++) {
        const Transition *transition = state->transitions.items[i];
        if (transition->raised != (priority != NULL) || (priority && transition->priority != *priority)) continue;
        Ids inputs = inputs_of(lowering, transition);
        for (uint32_t j = 0; j < inputs.count; j++)
            PUSH(lowering->arena, entries, (Entry){inputs.items[j], facts->awaits.count + i});
    }
    if (entries.count) qsort(entries.items, entries.count, sizeof(Entry), compare_entries);
    return entries;
}

static const char *input_name(const Lowering *lowering, uint32_t input, const Transition *first) {
    if (!first || input < lowering->model->inputs.count)
        return arena_format(lowering->arena, "on %s", lowering->model->inputs.items[input]->decl.name);
    EACH (Input, observed, first->inputs)
        if (lowering->taken_inputs[observed->decl.id] == input)
            return arena_format(lowering->arena, "taken %s", observed->decl.name);
    return first->incoming ? "incoming" : "watches";
}

static bool has_returned(const Builder *builder) {
    return builder->block->count && builder->block->items[builder->block->count - 1]->kind == IR_RETURN;
}

static IrFunction *write_offer(Lowering *lowering, const State *state, Entries entries, const IrFunction *inherited) {
    const StateFacts *facts = facts_of(lowering, state);
    uint32_t awaits = facts->awaits.count, first = entries.items[0].place;
    const Transition *leading = first < awaits ? NULL : state->transitions.items[first - awaits];
    Span span = leading ? leading->span : facts->awaits.items[first].step->span;
    Builder builder = builder_of(
        lowering,
        new_function(lowering, span, "%s %s", state->full_name, input_name(lowering, entries.items[0].input, leading)),
        state);
    for (uint32_t i = 0; i < entries.count && !has_returned(&builder); i++) {
        uint32_t place = entries.items[i].place;
        if (place < awaits)
            lower_await(&builder, &facts->awaits.items[place]);
        else
            lower_candidate(&builder, state->transitions.items[place - awaits]);
    }
    if (inherited && !has_returned(&builder)) add_return(&builder, ir_call(&builder, inherited, NO_IRS));
    return builder.function;
}

static IrFunction *offer_for(Lowering *lowering, Map *written, const State *state, Entries entries,
                             const IrFunction *inherited) {
    uint32_t *key = NEW_ARRAY(lowering->arena, uint32_t, entries.count + 1);
    size_t length = (entries.count + 1) * sizeof *key;
    key[entries.count] = inherited ? inherited->id + 1 : 0;
    for (uint32_t i = 0; i < entries.count; i++) key[i] = entries.items[i].place;
    IrFunction *function = map_get_bytes(written, key, length);
    if (!function)
        map_put_bytes(lowering->arena, written, key, length,
                      function = write_offer(lowering, state, entries, inherited));
    return function;
}

Offers lower_offers(Lowering *lowering, const State *state, Offers inherited, const int32_t *priority) {
    Entries entries = list_entries(lowering, state, priority);
    if (!entries.count) return inherited;
    Offers offers = {0};
    Map written = {0};
    uint32_t next = 0;
    for (uint32_t first = 0, end = 0; first < entries.count; first = end) {
        uint32_t input = entries.items[first].input;
        while (end < entries.count && entries.items[end].input == input) end++;
        while (next < inherited.count && inherited.items[next].input < input)
            PUSH(lowering->arena, offers, inherited.items[next++]);
        const IrFunction *outer =
            next < inherited.count && inherited.items[next].input == input ? inherited.items[next++].function : NULL;
        Offer offer = {input,
                       offer_for(lowering, &written, state, (Entries){entries.items + first, end - first, 0}, outer)};
        PUSH(lowering->arena, offers, offer);
    }
    while (next < inherited.count) PUSH(lowering->arena, offers, inherited.items[next++]);
    return offers;
}
