/* Plays a recording in a world of its own. Answers and draws are looked up by their question, not taken in turn, so the
 * order in which a world asks does not matter: it differs between releases, and with tracing. */
#include "core/mix.h"
#include "format.h"
#include "pda/snapshot.h"

typedef struct Reply {
    uint64_t question; /* a hash; 0 for a free place */
    pda_value value;
} Reply;

struct pda_replay {
    const pda_recording *recording;
    pda_replay_def def;
    pda_world *world;
    uint32_t next; /* among the moments */
    bool checks;   /* the tables are those that were recorded */
    bool is_sound; /* nothing has gone wrong since the last keyframe was restored */
    pda_buffer reply_memory;
    Reply *replies;
    size_t reply_room; /* a power of two, and at least twice the tick's replies */
    pda_assignment values[PDA_MOST_ENTRY_VALUES];
};

/* ---- Answers and draws ---- */

static uint64_t query_question(pda_id query, const pda_value *arguments, uint32_t count) {
    uint64_t hash = pda_mix(PDA_ENTRY_ANSWER, query);
    for (uint32_t i = 0; i < count; i++) hash = pda_mix(hash, (uint64_t)arguments[i]);
    return hash | UINT64_C(1) << 63;
}

static uint64_t draw_question(pda_entity entity, uint32_t number) {
    return pda_mix(pda_mix(pda_mix(0, PDA_ENTRY_DRAW), (uint64_t)entity), number) | UINT64_C(1) << 63;
}

/* Its place, or else the free one that it would take. */
static Reply *find_reply(const pda_replay *replay, uint64_t question) {
    size_t place = (size_t)question & (replay->reply_room - 1);
    while (replay->replies[place].question && replay->replies[place].question != question)
        place = (place + 1) & (replay->reply_room - 1);
    return &replay->replies[place];
}

static void add_reply(pda_replay *replay, uint64_t question, pda_value value) {
    *find_reply(replay, question) = (Reply){question, value};
}

static bool clear_replies(pda_replay *replay, size_t count) {
    size_t room = 1;
    while (room <= 2 * count) room *= 2;
    if (!pda_reserve(&replay->reply_memory, (uint64_t)room * sizeof(Reply))) return false;
    replay->replies = (Reply *)(void *)replay->reply_memory.writer.bytes;
    replay->reply_room = room;
    for (size_t i = 0; i < room; i++) replay->replies[i] = (Reply){0};
    return true;
}

static pda_value answer(void *user, const pda_tables *tables, pda_id query, const pda_value *arguments) {
    return find_reply(user, query_question(query, arguments, pda_decl_of(tables, PDA_KIND_QUERY, query)->members.count))
        ->value;
}

static int64_t decide(void *user, const pda_draw *draw) {
    const Reply *reply = find_reply(user, draw_question(draw->entity, draw->number));
    return reply->question ? reply->value : draw->result;
}

/* ---- Ticks ---- */

static pda_status perform(pda_replay *replay, const pda_entry *entry) {
    pda_world *world = replay->world;
    pda_value arguments[PDA_MOST_VALUES] = {0};
    for (uint32_t i = 0; i < entry->count && i < PDA_MOST_VALUES; i++) arguments[i] = entry->values[i].value;
    switch (entry->kind) {
    case PDA_ENTRY_SPAWN: return pda_spawn(world, entry->id, entry->values, entry->count, NULL);
    case PDA_ENTRY_SET: return pda_set(world, entry->entity, entry->id, entry->value);
    case PDA_ENTRY_SEND: return pda_send(world, entry->entity, entry->id, arguments, entry->count, entry->from);
    case PDA_ENTRY_PUSH:
        return pda_push(world, entry->entity, entry->id,
                        &(pda_push_def){.timed = entry->flag,
                                        .duration = entry->value,
                                        .source = entry->from,
                                        .variables = entry->values,
                                        .variable_count = entry->count});
    case PDA_ENTRY_REMOVE: return pda_remove(world, entry->entity, entry->match);
    case PDA_ENTRY_DESPAWN: return pda_despawn(world, entry->entity);
    case PDA_ENTRY_ANSWER: add_reply(replay, query_question(entry->id, arguments, entry->count), entry->value); break;
    case PDA_ENTRY_DRAW: add_reply(replay, draw_question(entry->entity, entry->id), entry->value); break;
    }
    return PDA_OK;
}

/* Reads the entries through once, so that a damaged tick changes nothing. */
static pda_status prepare_replies(pda_replay *replay, pda_reader body) {
    size_t count = 0;
    while (body.at < body.end && !body.failed) count += pda_take_entry(&body, replay->values).kind >= PDA_ENTRY_ANSWER;
    if (body.failed) return PDA_DAMAGED;
    return clear_replies(replay, count) ? PDA_OK : PDA_NO_MEMORY;
}

/* False if the world refused one. */
static bool perform_all(pda_replay *replay, const pda_moment *moment) {
    bool all = true;
    for (pda_reader body = moment->body; body.at < body.end;) {
        pda_entry entry = pda_take_entry(&body, replay->values);
        entry.tick = moment->tick;
        bool fits = pda_translate_entry(&replay->recording->names, replay->def.tables, &entry, replay->values);
        if (fits && replay->def.entry) replay->def.entry(replay->def.user, &entry);
        all &= fits && perform(replay, &entry) == PDA_OK;
    }
    return all;
}

static pda_status play_tick(pda_replay *replay, const pda_moment *moment) {
    pda_status status = prepare_replies(replay, moment->body);
    if (status != PDA_OK) return status;
    bool agrees = perform_all(replay, moment);
    status = pda_tick(replay->world);
    if (status != PDA_OK) return status;
    replay->next++;
    if (!replay->checks || (agrees && (!moment->has_hash || moment->hash == pda_hash(replay->world)))) return PDA_OK;
    replay->is_sound = false;
    return PDA_DESYNC;
}

static pda_status restore(pda_replay *replay, uint32_t place) {
    const pda_moment *moment = &replay->recording->moments[place];
    size_t size = (size_t)(moment->body.end - moment->body.at);
    pda_snapshot_info info;
    pda_status status = pda_describe_snapshot(moment->body.at, size, &info);
    if (status == PDA_OK && info.tick_count != moment->tick) status = PDA_DAMAGED;
    if (status == PDA_OK) status = pda_restore(replay->world, moment->body.at, size, NULL);
    if (status != PDA_OK) return status;
    replay->next = place + 1;
    replay->is_sound = true;
    return PDA_OK;
}

pda_status pda_replay_step(pda_replay *replay) {
    if (!replay) return PDA_BAD_ARGUMENT;
    if (replay->world->busy) return PDA_BUSY;
    while (replay->next < replay->recording->moment_count) {
        const pda_moment *moment = &replay->recording->moments[replay->next];
        if (!moment->is_keyframe) return play_tick(replay, moment);
        pda_status status = moment->jumps ? restore(replay, replay->next) : PDA_OK;
        if (status != PDA_OK) return status;
        replay->next += !moment->jumps;
    }
    return PDA_TICK_NOT_KEPT;
}

pda_status pda_replay_seek(pda_replay *replay, uint32_t tick) {
    if (!replay) return PDA_BAD_ARGUMENT;
    if (replay->world->busy) return PDA_BUSY;
    const pda_recording *recording = replay->recording;
    const pda_moment *moments = recording->moments;
    uint32_t end = pda_first_moment_from(recording, tick);
    if (end < recording->moment_count && moments[end].is_keyframe && moments[end].tick == tick) end++;
    if (!end || moments[end - 1].tick + !moments[end - 1].is_keyframe != tick) return PDA_TICK_NOT_KEPT;
    /* Under edited tables the run leaves the recorded one, so only a jump is a keyframe of it. */
    uint32_t keyframe = end - 1;
    while (!moments[keyframe].is_keyframe || (!replay->checks && !moments[keyframe].jumps)) keyframe--;
    bool is_on_the_way = replay->is_sound && replay->next > keyframe && replay->next <= end;
    pda_status status = is_on_the_way ? PDA_OK : restore(replay, keyframe);
    while (status == PDA_OK && pda_tick_count(replay->world) < tick) status = pda_replay_step(replay);
    return status;
}

/* ---- Beginning and end ---- */

static pda_status create_world(pda_replay *replay) {
    const pda_reader *save = &replay->recording->moments[0].body;
    pda_snapshot_info info;
    pda_status status = pda_describe_snapshot(save->at, (size_t)(save->end - save->at), &info);
    if (status != PDA_OK) return status;
    pda_world_def def = PDA_WORLD_DEF(replay->def.tables);
    def.max_entities = info.max_entities;
    def.max_messages = info.max_messages;
    def.max_events = info.max_events;
    def.inbox_bytes = info.inbox_bytes;
    def.pool_percent = info.pool_percent;
    def.allocator = replay->recording->allocator;
    def.query = answer;
    def.query_user = replay;
    status = pda_world_create(&def, &replay->world);
    if (status != PDA_OK) return status;
    pda_set_draw(replay->world, decide, replay);
    return restore(replay, 0);
}

pda_status pda_replay_create(const pda_recording *recording, const pda_replay_def *def, pda_replay **created) {
    if (created) *created = NULL;
    pda_replay_def whole;
    if (!recording || !created || !pda_read_def(def, &whole, sizeof whole) || !whole.tables) return PDA_BAD_ARGUMENT;
    def = &whole;
    if (def->tables->format != PDA_FORMAT) return PDA_WRONG_FORMAT;
    bool same = def->tables->fingerprint == recording->info.fingerprint;
    if (!same && !def->edited) return PDA_OTHER_TABLES;
    const pda_allocator *allocator = &recording->allocator;
    pda_replay *replay = allocator->allocate(allocator->user, sizeof *replay);
    if (!replay) return PDA_NO_MEMORY;
    *replay =
        (pda_replay){.recording = recording, .def = *def, .checks = same, .reply_memory = {.allocator = allocator}};
    pda_status status = clear_replies(replay, 0) ? create_world(replay) : PDA_NO_MEMORY;
    if (status == PDA_OK)
        *created = replay;
    else
        pda_replay_destroy(replay);
    return status;
}

void pda_replay_destroy(pda_replay *replay) {
    if (!replay) return;
    const pda_allocator *allocator = &replay->recording->allocator;
    pda_world_destroy(replay->world);
    pda_release_buffer(&replay->reply_memory);
    allocator->release(allocator->user, replay, sizeof *replay);
}

pda_world *pda_replay_world(const pda_replay *replay) {
    return replay ? replay->world : NULL;
}
