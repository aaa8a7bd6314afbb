/* Follows a world through its listener, and stands between it and the game's query and draw hooks. Entries gather until
 * their tick has run, and are then written as one part. */
#include "format.h"
#include "pda/snapshot.h"

enum { KEYFRAME_SECONDS = 10, HEAD_ROOM = 32 };

struct pda_recorder {
    pda_world *world;
    pda_recorder_def def;
    pda_listener listener;
    pda_query_fn *query; /* the game's own hooks */
    pda_draw_fn *draw;
    void *query_user, *draw_user;
    pda_buffer entries, body, part;
    uint32_t tick;      /* that the entries are for */
    uint32_t last_jump; /* no rewind to this tick or before it can lean on what was written */
    bool jumps, ticking;
    pda_status status;
};

static bool has_room(pda_recorder *recorder, pda_buffer *buffer, uint64_t more) {
    if (recorder->status == PDA_OK && !pda_reserve(buffer, more)) recorder->status = PDA_NO_MEMORY;
    return recorder->status == PDA_OK;
}

/* NULL if the recorder has stopped. */
static pda_writer *begin_part(pda_recorder *recorder, uint64_t size) {
    recorder->body.writer.size = 0;
    return has_room(recorder, &recorder->body, HEAD_ROOM + size) ? &recorder->body.writer : NULL;
}

static void end_part(pda_recorder *recorder, pda_part part) {
    pda_writer *writer = &recorder->part.writer;
    writer->size = 0;
    if (!has_room(recorder, &recorder->part, recorder->body.writer.size + PDA_PART_OVERHEAD)) return;
    if (part == PDA_PART_OPENING) pda_put_opening(writer, PDA_RECORDING_MAGIC, PDA_RECORDING_VERSION);
    pda_put_part(writer, part, &recorder->body.writer);
    if (!recorder->def.write(recorder->def.user, part, writer->bytes, writer->size))
        recorder->status = PDA_WRITE_FAILED;
}

static void write_opening(pda_recorder *recorder) {
    const pda_tables *tables = recorder->world->tables;
    pda_writer measured = {0};
    pda_put_names(&measured, tables);
    pda_writer *writer = begin_part(recorder, measured.size);
    if (!writer) return;
    pda_put_unsigned(writer, tables->fingerprint);
    pda_put_unsigned(writer, tables->tick_rate);
    pda_put_names(writer, tables);
    end_part(recorder, PDA_PART_OPENING);
}

static void write_keyframe(pda_recorder *recorder, bool jumps) {
    size_t size = 0;
    for (pda_writer *writer; (writer = begin_part(recorder, size));) {
        pda_put_unsigned(writer, recorder->tick);
        pda_put_byte(writer, jumps);
        pda_status status =
            pda_save(recorder->world, writer->bytes + writer->size, writer->capacity - writer->size, &size);
        if (status == PDA_NO_ROOM) continue;
        recorder->status = status;
        writer->size += size;
        end_part(recorder, PDA_PART_KEYFRAME);
        if (jumps) recorder->last_jump = recorder->tick;
        return;
    }
}

/* Notices that the world's clock has been moved, which makes the entries so far those of another timeline. */
static void follow_clock(pda_recorder *recorder) {
    uint32_t tick = pda_tick_count(recorder->world);
    if (recorder->ticking || tick == recorder->tick) return;
    recorder->jumps |= tick > recorder->tick || tick <= recorder->last_jump;
    recorder->tick = tick;
    recorder->entries.writer.size = 0;
}

static void add_entry(pda_recorder *recorder, const pda_entry *entry) {
    follow_clock(recorder);
    if (has_room(recorder, &recorder->entries, pda_entry_room(entry))) pda_put_entry(&recorder->entries.writer, entry);
}

/* ---- Calls ---- */

static void jumped(void *user) {
    ((pda_recorder *)user)->jumps = true;
}

static void spawned(void *user, pda_entity entity, pda_id character, const pda_assignment *attributes, size_t count) {
    /* A longer list names some attribute twice, and only a keyframe can tell what came of it. */
    if (count > PDA_MOST_ENTRY_VALUES)
        jumped(user);
    else
        add_entry(user, &(pda_entry){.kind = PDA_ENTRY_SPAWN,
                                     .entity = entity,
                                     .id = character,
                                     .values = attributes,
                                     .count = (uint32_t)count});
}

static void wrote(void *user, pda_entity entity, pda_id attribute, pda_value value) {
    add_entry(user, &(pda_entry){.kind = PDA_ENTRY_SET, .entity = entity, .id = attribute, .value = value});
}

/* Those of the values whose bit is in `given`. */
static void add_with_values(pda_recorder *recorder, pda_entry entry, const pda_value *values, uint32_t count,
                            uint32_t given) {
    pda_assignment assignments[PDA_MOST_VALUES];
    entry.values = assignments;
    for (uint32_t i = 0; i < count; i++)
        if (given >> i & 1) assignments[entry.count++] = (pda_assignment){i, values[i]};
    add_entry(recorder, &entry);
}

/* Any word for a set will do. */
static void put_match(pda_writer *writer, const pda_tables *tables, const pda_value *sets, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const pda_word *word = tables->words;
        while (word->set != pda_abs(sets[i])) word++;
        if (sets[i] < 0) pda_put_byte(writer, '!');
        for (const char *at = word->text; *at; at++) pda_put_byte(writer, (uint8_t)*at);
        pda_put_byte(writer, i + 1 < count ? ' ' : 0);
    }
}

static void add_remove(pda_recorder *recorder, pda_entity entity, const pda_value *sets, uint32_t count) {
    pda_writer measured = {0};
    put_match(&measured, recorder->world->tables, sets, count);
    pda_writer *text = begin_part(recorder, measured.size);
    if (!text) return;
    put_match(text, recorder->world->tables, sets, count);
    add_entry(recorder, &(pda_entry){.kind = PDA_ENTRY_REMOVE, .entity = entity, .match = (const char *)text->bytes});
}

static void add_call(pda_recorder *recorder, pda_call call, const pda_value *words) {
    pda_entry entry = {.kind = PDA_ENTRY_SEND, .entity = pda_handle_at(recorder->world, call.slot), .id = call.input};
    if (!call.kind) {
        add_with_values(recorder, entry, words, call.words, UINT32_MAX);
        return;
    }
    const pda_call_detail *detail = (const void *)words;
    const pda_value *values = words + PDA_DETAIL_WORDS;
    uint32_t count = call.words - PDA_DETAIL_WORDS;
    entry.id = detail->id;
    entry.from = detail->sender;
    switch (call.kind - 1) {
    case PDA_MESSAGE_INPUT: add_with_values(recorder, entry, values, count, UINT32_MAX); break;
    case PDA_MESSAGE_REMOVE_WORDS: add_remove(recorder, entry.entity, values, count); break;
    case PDA_MESSAGE_PUSH:
        entry.kind = PDA_ENTRY_PUSH;
        entry.flag = detail->given & 1;
        entry.value = values[0];
        add_with_values(recorder, entry, values + 1, count - 1, detail->given >> 1);
        break;
    default: add_entry(recorder, &(pda_entry){.kind = PDA_ENTRY_DESPAWN, .entity = entry.entity}); break;
    }
}

static void ticking(void *user) {
    pda_recorder *recorder = user;
    const pda_world *world = recorder->world;
    follow_clock(recorder);
    if (recorder->jumps) {
        /* The keyframe holds what the spawns and writes so far have done. */
        write_keyframe(recorder, true);
        recorder->entries.writer.size = 0;
        recorder->jumps = false;
    }
    recorder->ticking = true;
    const pda_value *words = world->inbox;
    for (const pda_call *next = world->inbox_end; next > world->last_call && next--; words += next->words)
        add_call(recorder, *next, words);
}

static void write_tick(pda_recorder *recorder) {
    const pda_writer *entries = &recorder->entries.writer;
    bool has_hash = recorder->status == PDA_OK && (recorder->tick + 1) % recorder->def.hash_ticks == 0;
    uint64_t hash = has_hash ? pda_hash(recorder->world) : 0;
    pda_writer *writer = begin_part(recorder, entries->size);
    if (!writer) return;
    pda_put_unsigned(writer, recorder->tick);
    pda_put_byte(writer, has_hash);
    if (has_hash) pda_put_unsigned(writer, hash);
    pda_put_run(writer, entries->bytes, entries->size);
    end_part(recorder, PDA_PART_TICK);
}

static void ticked(void *user) {
    pda_recorder *recorder = user;
    write_tick(recorder);
    recorder->entries.writer.size = 0;
    recorder->ticking = false;
    if (++recorder->tick % recorder->def.keyframe_ticks == 0) write_keyframe(recorder, false);
}

/* ---- The game's hooks ---- */

/* What pda_explain tries out is no part of the simulation. */
static bool is_real(const pda_recorder *recorder) {
    return recorder->ticking || !recorder->world->busy;
}

static pda_value answer(void *user, const pda_tables *tables, pda_id query, const pda_value *arguments) {
    pda_recorder *recorder = user;
    const pda_decl *decl = pda_decl_of(tables, PDA_KIND_QUERY, query);
    pda_value value = recorder->query(recorder->query_user, tables, query, arguments);
    if (decl->type == PDA_TYPE_BOOL) value = value != 0;
    if (!pda_type_has(tables, decl->type, value)) value = 0;
    if (is_real(recorder))
        add_with_values(recorder, (pda_entry){.kind = PDA_ENTRY_ANSWER, .id = query, .value = value}, arguments,
                        decl->members.count, UINT32_MAX);
    return value;
}

static int64_t decide(void *user, const pda_draw *draw) {
    pda_recorder *recorder = user;
    if (!recorder->draw) return draw->result;
    int64_t result = pda_clamp(recorder->draw(recorder->draw_user, draw), 0, draw->outcomes - 1);
    if (is_real(recorder))
        add_entry(recorder, &(pda_entry){.kind = PDA_ENTRY_DRAW,
                                         .entity = draw->entity,
                                         .id = draw->number,
                                         .flag = draw->is_chance,
                                         .value = result});
    return result;
}

/* A world with a draw hook uses one thread, which is also what logging answers needs. */
static void take_hooks(pda_recorder *recorder) {
    pda_world *world = recorder->world;
    bool asks = world->def.query && pda_id_count(world->tables, PDA_KIND_QUERY);
    recorder->listener = (pda_listener){spawned, wrote, jumped, ticking, ticked, recorder};
    recorder->query = world->def.query;
    recorder->query_user = world->def.query_user;
    recorder->draw = world->draw;
    recorder->draw_user = world->draw_user;
    world->listener = &recorder->listener;
    if (asks) world->def.query = answer, world->def.query_user = recorder;
    if (asks || world->draw) pda_set_draw(world, decide, recorder);
}

static void give_back_hooks(const pda_recorder *recorder) {
    pda_world *world = recorder->world;
    world->listener = NULL;
    world->def.query = recorder->query;
    world->def.query_user = recorder->query_user;
    if (world->draw == decide) pda_set_draw(world, recorder->draw, recorder->draw_user);
}

/* ---- The game's side ---- */

pda_status pda_recorder_create(pda_world *world, const pda_recorder_def *def, pda_recorder **created) {
    if (created) *created = NULL;
    pda_recorder_def whole;
    if (!world || !created || !pda_read_def(def, &whole, sizeof whole) || !whole.write) return PDA_BAD_ARGUMENT;
    if (world->listener) return PDA_STILL_FOLLOWED;
    if (world->busy) return PDA_BUSY;
    const pda_allocator *allocator = &world->def.allocator;
    pda_recorder *recorder = allocator->allocate(allocator->user, sizeof *recorder);
    if (!recorder) return PDA_NO_MEMORY;
    pda_buffer empty = {.allocator = allocator};
    *recorder = (pda_recorder){
        .world = world, .def = whole, .entries = empty, .body = empty, .part = empty, .tick = pda_tick_count(world)};
    if (!whole.keyframe_ticks) recorder->def.keyframe_ticks = KEYFRAME_SECONDS * world->tables->tick_rate;
    if (!whole.hash_ticks) recorder->def.hash_ticks = 1;
    take_hooks(recorder);
    write_opening(recorder);
    write_keyframe(recorder, true);
    if (recorder->status != PDA_OK) return pda_recorder_destroy(recorder);
    *created = recorder;
    return PDA_OK;
}

pda_status pda_recorder_destroy(pda_recorder *recorder) {
    if (!recorder) return PDA_OK;
    if (recorder->world->busy) return PDA_BUSY;
    const pda_allocator *allocator = recorder->entries.allocator;
    pda_status status = recorder->status;
    give_back_hooks(recorder);
    pda_release_buffer(&recorder->entries);
    pda_release_buffer(&recorder->body);
    pda_release_buffer(&recorder->part);
    allocator->release(allocator->user, recorder, sizeof *recorder);
    return status;
}

pda_status pda_recorder_status(const pda_recorder *recorder) {
    return recorder ? recorder->status : PDA_BAD_ARGUMENT;
}

pda_status pda_recorder_attach(pda_recorder *recorder, const char *name, const void *bytes, size_t size) {
    if (!recorder || !name || (size && !bytes)) return PDA_BAD_ARGUMENT;
    pda_writer measured = {0};
    pda_put_string(&measured, name);
    pda_writer *writer = begin_part(recorder, (uint64_t)measured.size + size);
    if (!writer) return recorder->status;
    pda_put_string(writer, name);
    pda_put_run(writer, bytes, size);
    end_part(recorder, PDA_PART_ATTACHMENT);
    return recorder->status;
}
