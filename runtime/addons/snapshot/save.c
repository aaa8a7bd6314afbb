/* Writes saves. */
#include "format.h"

typedef struct Saver {
    pda_writer out;
    pda_world *world;
    const pda_tables *tables;
    pda_run *run;
    uint32_t *numbers; /* of names: by decl, then by field, then PDA_SCRIPT_END */
    uint32_t name_count;
} Saver;

/* A key of `numbers`. */
typedef uint32_t Name;
#define NO_NAME UINT32_MAX

static uint32_t name_room(const pda_tables *tables) {
    return tables->decls_count + tables->fields_count + 1;
}

static Name name_of(const Saver *saver, pda_kind kind, pda_id id) {
    return kind == PDA_KIND_STATE && !id ? NO_NAME : saver->tables->kinds[kind].first + id;
}

static void put_name(Saver *saver, Name name) {
    const pda_tables *tables = saver->tables;
    bool is_new = name != NO_NAME && !saver->numbers[name];
    if (is_new) saver->numbers[name] = ++saver->name_count;
    pda_put_unsigned(&saver->out, name == NO_NAME ? 0 : saver->numbers[name]);
    if (!is_new) return;
    pda_put_string(&saver->out, name < tables->decls_count     ? tables->decls[name].name
                                : name + 1 < name_room(tables) ? tables->fields[name - tables->decls_count].name
                                                               : PDA_SCRIPT_END);
}

static void begin_entry(Saver *saver, pda_entry_kind kind, Name name, uint32_t count) {
    pda_put_unsigned(&saver->out, kind);
    put_name(saver, name);
    pda_put_unsigned(&saver->out, count);
}

static void put_value(Saver *saver, pda_type type, pda_value value) {
    pda_put_unsigned(&saver->out, type < PDA_TYPE_ENUM ? type : PDA_TYPE_ENUM);
    if ((type == PDA_TYPE_STATE || type >= PDA_TYPE_ENUM) && !pda_type_has(saver->tables, type, value))
        put_name(saver, NO_NAME);
    else if (type == PDA_TYPE_STATE)
        put_name(saver, name_of(saver, PDA_KIND_STATE, (pda_id)value));
    else if (type >= PDA_TYPE_ENUM)
        put_name(saver,
                 pda_decl_of(saver->tables, PDA_KIND_ENUM, type - PDA_TYPE_ENUM)->members.first + (uint32_t)value);
    else
        pda_put_signed(&saver->out, value);
}

/* `types` has a letter for each value: `e` for an entity, `b` for a bool, `t` for a time and `-` for a plain count. */
static void put_entry(Saver *saver, pda_entry_kind kind, Name name, const char *types, const pda_value *values) {
    uint32_t count = 0;
    while (types[count]) count++;
    begin_entry(saver, kind, name, count);
    for (uint32_t i = 0; i < count; i++)
        put_value(saver,
                  types[i] == 'e'   ? PDA_TYPE_ENTITY
                  : types[i] == 'b' ? PDA_TYPE_BOOL
                  : types[i] == 't' ? PDA_TYPE_TIME
                                    : PDA_TYPE_NONE,
                  values[i]);
}

#define ENTRY(saver, kind, name, types, ...) \
    put_entry(saver, PDA_ENTRY_##kind, name, types, (const pda_value[]){__VA_ARGS__})

/* A list's entry kind follows that of one value. */
static void put_words(Saver *saver, pda_entry_kind kind, Name name, pda_type type, const pda_value *words,
                      uint32_t list_size) {
    bool is_list = list_size > 0;
    uint32_t count = is_list ? pda_item_count(words, list_size) : 1;
    begin_entry(saver, (pda_entry_kind)(kind + is_list), name, count);
    for (uint32_t i = 0; i < count; i++) put_value(saver, type, words[i + is_list]);
}

static pda_value remaining(const Saver *saver, uint32_t due) {
    return due == PDA_NOT_DUE ? PDA_SAVED_NEVER : pda_max((pda_value)due - saver->run->clock, 0);
}

static void save_attributes(Saver *saver) {
    pda_run *run = saver->run;
    const pda_character *character = pda_character_of(run);
    for (uint32_t place = 0; place < character->attributes.count; place++) {
        const pda_attribute *attribute = pda_attribute_at(run, place);
        put_words(saver, PDA_ENTRY_ATTRIBUTE, name_of(saver, PDA_KIND_ATTRIBUTE, attribute->key),
                  saver->tables->decls[attribute->decl].type, &PDA_ATTRIBUTE(run->self, attribute->word),
                  attribute->size);
    }
    for (uint32_t place = 0; place < character->cooldowns.count; place++) {
        pda_value word = *pda_cooldown_word(run, place);
        Name name = name_of(saver, PDA_KIND_COOLDOWN, saver->tables->cooldowns[character->cooldowns.first + place].key);
        if (word) ENTRY(saver, COOLDOWN, name, "--", (uint32_t)word, remaining(saver, pda_high(word)));
    }
}

/* A floor goes by its character's name. */
static void put_scope(Saver *saver, uint32_t place, pda_id state) {
    uint32_t states = saver->tables->kinds[PDA_KIND_STATE].count;
    ENTRY(saver, SCOPE,
          place ? name_of(saver, PDA_KIND_STATE, state) : name_of(saver, PDA_KIND_CHARACTER, state - states), "-",
          place);
}

static void save_field(Saver *saver, uint32_t frame, uint32_t index) {
    const pda_field *field = &saver->tables->fields[index];
    const pda_frame *cell = pda_frame_of(saver->run, frame);
    pda_value word = cell->words[field->word], clock = pda_frame_clock(saver->run, frame, cell);
    Name name = saver->tables->decls_count + index;
    if (field->kind == PDA_FIELD_VALUE || field->kind == PDA_FIELD_SHOWN) {
        put_words(saver, PDA_ENTRY_FIELD, name, field->type, &cell->words[field->word], field->size);
    } else if (word == PDA_NEVER) {
        begin_entry(saver, PDA_ENTRY_FIELD, name, 1);
        pda_put_unsigned(&saver->out, PDA_TAG_NEVER);
    } else {
        ENTRY(saver, FIELD, name, "t",
              pda_sub(field->kind == PDA_FIELD_MOMENT ? word : pda_mul_div(word, PDA_ONE, 1), PDA_TICKS(clock)));
    }
}

static void save_frame(Saver *saver, uint32_t place) {
    pda_run *run = saver->run;
    uint32_t frame = run->self->frames[place];
    int64_t left = pda_ticks_left(run, frame);
    /* Only a timed frame's age can be asked, and whether another has a clock at all is up to the layout. */
    pda_value age = left == PDA_NEVER ? 0 : pda_frame_clock(run, frame, pda_frame_of(run, frame));
    ENTRY(saver, FRAME, name_of(saver, PDA_KIND_STATE, place ? frame & PDA_FRAME_STATE : PDA_NONE), "be--",
          frame >= PDA_FRAME_BASE, pda_source_of(run, frame), age, left == PDA_NEVER ? PDA_SAVED_NEVER : left);
    for (pda_id id = frame & PDA_FRAME_STATE; id; id = saver->tables->states[id].parent) {
        pda_rows fields = saver->tables->states[id].fields;
        if (fields.count) put_scope(saver, place, id);
        for (uint32_t i = 0; i < fields.count; i++) save_field(saver, frame, fields.first + i);
    }
}

static void put_arguments(Saver *saver, pda_kind kind, pda_id id, const pda_value *values) {
    pda_rows members = pda_decl_of(saver->tables, kind, id)->members;
    for (uint32_t i = 0; i < members.count; i++) {
        const pda_decl *member = &saver->tables->decls[members.first + i];
        if (!member->is_list) put_words(saver, PDA_ENTRY_ARGUMENT, members.first + i, member->type, values + i, 0);
    }
}

static Name thread_name(const Saver *saver, const pda_state *state, pda_code code) {
    const pda_tables *tables = saver->tables;
    for (uint32_t i = state->fields.first; i < state->fields.first + state->fields.count; i++)
        if (pda_timer_of_field(tables, state, &tables->fields[i]) &&
            pda_timer_of_field(tables, state, &tables->fields[i])->resume == code)
            return tables->decls_count + i;
    return name_room(tables) - 1;
}

static void put_anchor(Saver *saver, const pda_message *work) {
    const pda_state *states = saver->tables->states;
    pda_id id = saver->run->self->frames[work->frame] & PDA_FRAME_STATE;
    while (states[id].level > work->level) id = states[id].parent;
    put_scope(saver, work->frame, id);
    if (work->code) begin_entry(saver, PDA_ENTRY_SCRIPT, thread_name(saver, &states[id], work->code), 0);
}

static void save_work(Saver *saver, pda_message *work) {
    const pda_value *values = pda_values(work);
    if (work->frame) put_anchor(saver, work);
    switch (work->kind) {
    case PDA_MESSAGE_INPUT:
        ENTRY(saver, DELAYED, name_of(saver, PDA_KIND_INPUT, work->id), "--ee", work->site, remaining(saver, work->due),
              work->target, work->sender);
        put_arguments(saver, PDA_KIND_INPUT, work->id, values);
        break;
    case PDA_MESSAGE_ASYNC:
        ENTRY(saver, ASYNC, name_of(saver, PDA_KIND_ACTION, work->id), "---b", work->site, remaining(saver, work->due),
              work->target, work->given);
        put_arguments(saver, PDA_KIND_ACTION, work->id, values);
        break;
    case PDA_MESSAGE_PUSH:
        ENTRY(saver, WAITING, name_of(saver, PDA_KIND_STATE, work->id), "-bte", work->site, work->given, values[0],
              work->sender);
        put_arguments(saver, PDA_KIND_STATE, work->id, values + 1);
        break;
    case PDA_MESSAGE_CALL: ENTRY(saver, CALL, NO_NAME, "--", work->site, work->callee); break;
    default: ENTRY(saver, RETURN, NO_NAME, "-b", work->site, work->given); break;
    }
}

static void save_hearing(Saver *saver) {
    const pda_tables *tables = saver->tables;
    const pda_value *request = pda_request_words(saver->run), *patterns = pda_pattern_words(saver->run);
    if (tables->shape.request_words && request[0]) {
        pda_id input = (uint32_t)request[0] - 1;
        ENTRY(saver, REQUEST, name_of(saver, PDA_KIND_INPUT, input), "-e", remaining(saver, pda_high(request[0])),
              request[1]);
        put_arguments(saver, PDA_KIND_INPUT, input, request + 2);
    }
    for (uint32_t i = 0; i < tables->patterns_count; i++)
        if (patterns[i] && pda_high(patterns[i]) >= saver->run->clock)
            ENTRY(saver, PATTERN, name_of(saver, PDA_KIND_INPUT, tables->patterns[i].input), "---",
                  pda_pattern_signature(tables, &tables->patterns[i]), (uint32_t)patterns[i],
                  remaining(saver, pda_high(patterns[i])));
}

static void save_entity(Saver *saver, pda_entity entity) {
    pda_entity_info info;
    pda_get_entity(saver->world, entity, &info);
    pda_run *run = saver->run = pda_peek(saver->world, entity);
    pda_record *record = run->self;
    /* The draws of a spawn count toward those of the coming tick. */
    pda_value draws = saver->tables->shape.draws_word ? PDA_ATTRIBUTE(record, saver->tables->shape.draws_word - 1) : 0;
    ENTRY(saver, ENTITY, name_of(saver, PDA_KIND_CHARACTER, info.character), "eebbb-", entity, info.owner,
          pda_is_fresh(record), !!(record->flags & PDA_RECORD_WRITTEN), !!(record->flags & PDA_RECORD_RESTLESS),
          pda_high(draws) > run->clock ? (uint32_t)draws : 0);
    save_attributes(saver);
    for (uint32_t place = 0; !pda_is_fresh(record) && place <= record->depth; place++) save_frame(saver, place);
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count; i++) save_work(saver, pda_tray_at(&pending, i));
    save_hearing(saver);
}

static void save_slots(Saver *saver) {
    const uint32_t *generations = saver->world->generations;
    uint32_t end = (uint32_t)pda_min(saver->world->capacity, (int64_t)saver->world->used_blocks * PDA_BLOCK);
    while (end && !generations[end - 1]) end--;
    for (uint32_t first = 0, next = 0; first < end; first = next) {
        while (next < end && generations[next] == generations[first]) next++;
        ENTRY(saver, SLOTS, NO_NAME, "--", next - first, generations[first]);
    }
}

static void put_header(Saver *saver, pda_entity only) {
    const pda_world_def *def = &saver->world->def;
    uint32_t entities = only != PDA_NONE;
    for (pda_entity entity = PDA_NONE; !only && (entity = pda_next_entity(saver->world, entity));) entities++;
    const uint64_t header[] = {
        only != PDA_NONE,         def->seed,        saver->tables->fingerprint, saver->world->clock,
        saver->tables->tick_rate, entities,         def->max_entities,          def->max_messages,
        def->max_events,          def->inbox_bytes, def->pool_percent,          name_room(saver->tables)};
    pda_put_opening(&saver->out, PDA_SNAPSHOT_MAGIC, PDA_SNAPSHOT_VERSION);
    for (size_t i = 0; i < sizeof header / sizeof header[0]; i++) pda_put_unsigned(&saver->out, header[i]);
}

static pda_status save(pda_world *world, pda_entity only, void *buffer, size_t capacity, size_t *size) {
    if (!world || !size || (capacity && !buffer)) return PDA_BAD_ARGUMENT;
    if (world->busy) return PDA_BUSY;
    const pda_allocator *allocator = &world->def.allocator;
    size_t bytes = name_room(world->tables) * sizeof(uint32_t);
    Saver saver = {.out = {buffer, capacity, 0},
                   .world = world,
                   .tables = world->tables,
                   .numbers = allocator->allocate(allocator->user, bytes)};
    if (!saver.numbers) return PDA_NO_MEMORY;
    for (uint32_t i = 0; i < name_room(world->tables); i++) saver.numbers[i] = 0;
    put_header(&saver, only);
    if (only) save_entity(&saver, only);
    if (!only) save_slots(&saver);
    for (pda_entity entity = PDA_NONE; !only && (entity = pda_next_entity(world, entity));) save_entity(&saver, entity);
    allocator->release(allocator->user, saver.numbers, bytes);
    return pda_put_closing(&saver.out, size);
}

pda_status pda_save(pda_world *world, void *buffer, size_t capacity, size_t *size) {
    if (size) *size = 0;
    return save(world, PDA_NONE, buffer, capacity, size);
}

pda_status pda_export(pda_world *world, pda_entity entity, void *buffer, size_t capacity, size_t *size) {
    if (size) *size = 0;
    return world && !pda_exists(world, entity) ? PDA_STALE_ENTITY : save(world, entity, buffer, capacity, size);
}
