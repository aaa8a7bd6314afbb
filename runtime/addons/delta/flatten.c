/* Gives an entity's form. What is usual comes out as 0, and what has no more effect is left out. rebuild.c reads the
 * values in the same order. */
#include "addons/image/image.h"
#include "form.h"

typedef struct Flattener {
    const pda_world *world;
    const pda_tables *tables;
    const pda_parts *parts;
    pda_form *form;
    pda_value *next;
} Flattener;

static void put(Flattener *flattener, pda_value value) {
    *flattener->next++ = value;
}

static void end_part(Flattener *flattener) {
    pda_form *form = flattener->form;
    form->starts[++form->part_count] = (uint32_t)(flattener->next - form->values);
}

static void put_words(Flattener *flattener, const pda_value *words, uint32_t list_size) {
    put(flattener, words[0]);
    for (uint32_t i = 1; i <= list_size; i++) put(flattener, i <= words[0] ? words[i] : 0);
}

static void put_members(Flattener *flattener, pda_kind kind, pda_id id, const pda_value *values) {
    pda_rows members = pda_decl_of(flattener->tables, kind, id)->members;
    for (uint32_t i = 0; i < members.count; i++)
        put(flattener, flattener->tables->decls[members.first + i].is_list ? 0 : values[i]);
}

static void put_hearing(Flattener *flattener, uint32_t clock) {
    const char *record = (const char *)flattener->parts->record;
    const pda_value *patterns = (const pda_value *)(const void *)(record + flattener->world->layout.patterns_offset);
    const pda_value *request = (const pda_value *)(const void *)(record + flattener->world->layout.request_offset);
    for (uint32_t i = 0; i < flattener->tables->patterns_count; i++)
        put(flattener, pda_high(patterns[i]) < clock ? 0 : patterns[i]);
    if (!flattener->tables->shape.request_words) return;
    put(flattener, request[0]);
    if (!request[0]) return;
    put(flattener, request[1]);
    put_members(flattener, PDA_KIND_INPUT, (uint32_t)request[0] - 1, request + 2);
}

static void put_head(Flattener *flattener, uint32_t clock) {
    const pda_tables *tables = flattener->tables;
    pda_record *record = flattener->parts->record;
    const pda_character *character = &tables->characters[record->character];
    /* Only a spawn's first values draw before the tick that the draws are counted in. */
    pda_value draws =
        pda_is_fresh(record) && tables->shape.draws_word ? PDA_ATTRIBUTE(record, tables->shape.draws_word - 1) : 0;
    put(flattener, record->character);
    put(flattener, tables->shape.owner_word ? PDA_ATTRIBUTE(record, tables->shape.owner_word - 1) : PDA_NONE);
    put(flattener, draws);
    put(flattener, record->flags & (PDA_RECORD_WRITTEN | PDA_RECORD_RESTLESS));
    for (uint32_t i = 0; i < character->attributes.count; i++) {
        const pda_attribute *attribute = &tables->attributes[character->attributes.first + i];
        put_words(flattener, &PDA_ATTRIBUTE(record, attribute->word), attribute->size);
    }
    for (uint32_t i = 0; i < character->cooldowns.count; i++)
        put(flattener, PDA_ATTRIBUTE(record, tables->cooldowns[character->cooldowns.first + i].word));
    put_hearing(flattener, clock);
    end_part(flattener);
}

/* Outermost first, so that a change of the inner states moves nothing else. */
static void put_fields(Flattener *flattener, const pda_state *state, const pda_frame *cell) {
    if (state->parent) put_fields(flattener, &flattener->tables->states[state->parent], cell);
    for (uint32_t i = 0; i < state->fields.count; i++) {
        const pda_field *field = &flattener->tables->fields[state->fields.first + i];
        pda_value word = cell->words[field->word];
        if (field->kind == PDA_FIELD_TIMER)
            put(flattener, word == PDA_NEVER ? 0 : word + (word >= 0));
        else
            put_words(flattener, &cell->words[field->word], field->size);
    }
}

static void put_frame(Flattener *flattener, uint32_t frame) {
    const pda_world *world = flattener->world;
    const pda_parts *parts = flattener->parts;
    const pda_state *state = &flattener->tables->states[frame & PDA_FRAME_STATE];
    uint32_t number = pda_cell_number(frame);
    put(flattener, state->top);
    put(flattener, (pda_value)(frame & PDA_FRAME_STATE) - state->top);
    put(flattener, !!(frame & PDA_FRAME_SUSPENDED));
    if (frame & PDA_FRAME_BARE) {
        put(flattener, number ? -1 : PDA_NONE);
        pda_clear_values(flattener->next, 2);
        flattener->next += 2;
    } else {
        const char *home = number < world->layout.layer_count + world->tables->shape.inline_cells
                               ? (char *)parts->record
                               : parts->spill;
        const pda_frame *cell = (const pda_frame *)(const void *)(home + world->layout.cell_offsets[number]);
        bool has_clock = cell->deadline != PDA_UNTIMED ||
                         flattener->tables->states[state->top].flags & PDA_STATE_HAS_DATA || frame & PDA_FRAME_BASE;
        put(flattener, cell->source == parts->entity ? -1 : cell->source);
        put(flattener, has_clock ? cell->skew : 0);
        put(flattener, (uint32_t)(cell->deadline + 1));
        put_fields(flattener, state, cell);
    }
    end_part(flattener);
}

static pda_value name_of_code(const Flattener *flattener, const pda_message *work) {
    if (!work->code) return PDA_NO_CODE;
    const pda_state *state =
        pda_state_at_level(flattener->tables, flattener->parts->record->frames[work->frame], work->level);
    for (uint32_t i = state->timers.count; work->code != state->done && i-- > 0;)
        if (flattener->tables->timers[state->timers.first + i].resume == work->code) return PDA_FIRST_RESUME_CODE + i;
    return PDA_DONE_CODE;
}

static void put_work(Flattener *flattener, pda_message *work) {
    bool is_async = work->kind == PDA_MESSAGE_ASYNC;
    put(flattener, -((pda_value)work->id * PDA_MESSAGE_KINDS + work->kind) - 1);
    put(flattener, is_async ? (pda_value)((uint64_t)work->target >> PDA_INSTANCE_LOW_BITS) : work->target);
    put(flattener,
        is_async ? (pda_value)pda_instance_rest((uint64_t)work->target, flattener->parts->entity) : work->sender);
    put(flattener, work->given);
    put(flattener, (uint32_t)(work->due + 1));
    put(flattener, work->frame);
    put(flattener, (uint8_t)(work->level + 1));
    put(flattener, work->callee);
    put(flattener, name_of_code(flattener, work));
    if (work->kind == PDA_MESSAGE_INPUT) put_members(flattener, PDA_KIND_INPUT, work->id, pda_values(work));
    if (is_async) put_members(flattener, PDA_KIND_ACTION, work->id, pda_values(work));
    if (work->kind == PDA_MESSAGE_PUSH) {
        put(flattener, pda_values(work)[0]);
        put_members(flattener, PDA_KIND_STATE, work->id, pda_values(work) + 1);
    }
    end_part(flattener);
}

void pda_flatten(const pda_world *world, const pda_parts *parts, uint32_t clock, pda_form *form) {
    Flattener flattener = {world, world->tables, parts, form, form->values};
    form->entity = parts->entity;
    form->part_count = form->starts[0] = 0;
    if (!parts->record) return;
    put_head(&flattener, clock);
    for (uint32_t place = 0; !pda_is_fresh(parts->record) && place <= parts->record->depth; place++)
        put_frame(&flattener, parts->record->frames[place]);
    pda_tray pending = pda_tray_of(world, parts);
    for (uint32_t i = 0; i < pending.count; i++) put_work(&flattener, pda_tray_at(&pending, i));
}
