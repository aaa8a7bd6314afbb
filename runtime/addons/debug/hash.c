/* The state hash. It takes names in place of ids and says nothing of where things lie, so it depends on no layout. */
#include "core/core.h"
#include "core/mix.h"

typedef struct Hasher {
    pda_run *run;
    const pda_tables *tables;
    uint64_t hash;
} Hasher;

static void add(Hasher *hasher, pda_value value) {
    hasher->hash = pda_mix(hasher->hash, (uint64_t)value);
}

static void add_name(Hasher *hasher, pda_kind kind, pda_id id) {
    add(hasher, pda_text_of(pda_decl_of(hasher->tables, kind, id)->name));
}

static void add_value(Hasher *hasher, pda_type type, pda_value value) {
    if (type == PDA_TYPE_STATE)
        add_name(hasher, PDA_KIND_STATE, pda_type_has(hasher->tables, type, value) ? (pda_id)value : PDA_NONE);
    else
        add(hasher, value);
}

static void add_words(Hasher *hasher, pda_type type, const pda_value *words, uint32_t list_size) {
    uint32_t last = list_size ? pda_item_count(words, list_size) : 0;
    if (list_size) add(hasher, last);
    for (uint32_t i = list_size > 0; i <= last; i++) add_value(hasher, type, words[i]);
}

static void add_members(Hasher *hasher, pda_kind kind, pda_id id, const pda_value *values) {
    pda_rows members = pda_decl_of(hasher->tables, kind, id)->members;
    add_name(hasher, kind, id);
    for (uint32_t i = 0; i < members.count; i++) {
        const pda_decl *member = &hasher->tables->decls[members.first + i];
        if (!member->is_list) add_value(hasher, member->type, values[i]);
    }
}

static void add_attributes(Hasher *hasher) {
    pda_run *run = hasher->run;
    for (uint32_t place = 0; place < pda_character_of(run)->attributes.count; place++) {
        const pda_attribute *attribute = pda_attribute_at(run, place);
        add_words(hasher, hasher->tables->decls[attribute->decl].type, &PDA_ATTRIBUTE(run->self, attribute->word),
                  attribute->size);
    }
    for (uint32_t place = 0; place < pda_character_of(run)->cooldowns.count; place++)
        add(hasher, *pda_cooldown_word(run, place));
}

static void add_frame(Hasher *hasher, uint32_t place) {
    pda_run *run = hasher->run;
    uint32_t frame = run->self->frames[place];
    if (place) add_name(hasher, PDA_KIND_STATE, frame & PDA_FRAME_STATE);
    add(hasher, pda_source_of(run, frame));
    add(hasher, pda_ticks_left(run, frame));
    for (const pda_state *state = pda_state_of(run, frame); state != hasher->tables->states;
         state = &hasher->tables->states[state->parent]) {
        for (uint32_t i = 0; i < state->fields.count; i++) {
            const pda_field *field = &hasher->tables->fields[state->fields.first + i];
            const pda_frame *cell = pda_frame_of(run, frame);
            pda_value word = cell->words[field->word], clock = pda_frame_clock(run, frame, cell);
            if (field->kind == PDA_FIELD_VALUE)
                add_words(hasher, field->type, &cell->words[field->word], field->size);
            else if (field->kind != PDA_FIELD_SHOWN)
                add(hasher, word == PDA_NEVER
                                ? word
                                : pda_ticks_until(word, field->kind == PDA_FIELD_MOMENT ? PDA_TICKS(clock) : clock));
        }
    }
}

static void add_pending(Hasher *hasher, pda_message *work) {
    const pda_value *values = pda_values(work);
    const pda_value parts[] = {work->kind, work->target, work->sender, work->given,
                               work->due,  work->frame,  work->level,  work->callee};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) add(hasher, parts[i]);
    if (work->kind == PDA_MESSAGE_INPUT) add_members(hasher, PDA_KIND_INPUT, work->id, values);
    if (work->kind == PDA_MESSAGE_ASYNC) add_members(hasher, PDA_KIND_ACTION, work->id, values);
    if (work->kind != PDA_MESSAGE_PUSH) return;
    add(hasher, values[0]);
    add_members(hasher, PDA_KIND_STATE, work->id, values + 1);
}

static void add_hearing(Hasher *hasher) {
    pda_run *run = hasher->run;
    const pda_value *request = pda_request_words(run), *patterns = pda_pattern_words(run);
    if (hasher->tables->shape.request_words && request[0]) {
        add(hasher, pda_high(request[0]));
        add(hasher, request[1]);
        add_members(hasher, PDA_KIND_INPUT, (uint32_t)request[0] - 1, request + 2);
    }
    for (uint32_t i = 0; i < hasher->tables->patterns_count; i++) {
        if (!patterns[i] || pda_high(patterns[i]) < run->clock) continue;
        add_name(hasher, PDA_KIND_INPUT, hasher->tables->patterns[i].input);
        add(hasher, patterns[i]);
    }
}

static uint64_t hash_entity(pda_world *world, pda_entity entity) {
    Hasher hasher = {pda_peek(world, entity), world->tables, (uint64_t)entity};
    pda_entity_info info;
    pda_get_entity(world, entity, &info);
    add_name(&hasher, PDA_KIND_CHARACTER, info.character);
    add(&hasher, info.owner);
    add(&hasher, info.depth);
    add_attributes(&hasher);
    for (uint32_t place = 0; place <= info.depth; place++) add_frame(&hasher, place);
    pda_tray pending = pda_pending_of(hasher.run);
    for (uint32_t i = 0; i < pending.count; i++) add_pending(&hasher, pda_tray_at(&pending, i));
    add_hearing(&hasher);
    return hasher.hash;
}

uint64_t pda_hash(pda_world *world) {
    if (!world) return 0;
    uint64_t hash = pda_mix(world->def.seed, world->clock);
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(world, entity));) hash += hash_entity(world, entity);
    return hash;
}
