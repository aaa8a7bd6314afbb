#include "recording/transcript.h"

#include <inttypes.h>
#include <string.h>

#include "pda/snapshot.h"
#include "recording/answers.h"
#include "recording/entry_text.h"
#include "scenario/player.h"

typedef struct Transcript {
    Tape *tape;
    Arena *arena;
    Cast cast; /* those that the lines so far have named */
    Map taken_names;
    Text lines;
    VEC(pda_entry) draws;  /* of this tick */
    GivenAnswers *answers; /* by query */
} Transcript;

/* Its recorded name, unless another has that already. */
static const char *give_name(Transcript *transcript, pda_entity entity) {
    const char *name = cast_given_name(&transcript->tape->cast, entity);
    for (uint32_t number = transcript->cast.names.entries.count + 1; !name || map_get(&transcript->taken_names, name);
         number++)
        name = arena_format(transcript->arena, "e%u", number);
    map_put(transcript->arena, &transcript->taken_names, name, transcript);
    cast_add(&transcript->cast, entity, name);
    return name;
}

/* NULL for an entity that has no name yet. */
static const char *spelled(Transcript *transcript, pda_type type, pda_value value) {
    if (type == PDA_TYPE_ENTITY && value && !cast_given_name(&transcript->cast, value)) return NULL;
    Text text = {.arena = transcript->arena};
    entry_write_value(&transcript->cast, transcript->tape->world, &text, type, value);
    return text_string(&text);
}

static void note_answer(Transcript *transcript, const pda_entry *entry) {
    const pda_tables *tables = transcript->tape->tables->bytecode;
    Text condition = {.arena = transcript->arena};
    pda_info info;
    for (uint32_t i = 0; i < entry->count; i++) {
        pda_describe_member(tables, PDA_KIND_QUERY, entry->id, i, &info);
        const char *argument = spelled(transcript, info.type, entry->values[i].value);
        if (argument) text_format(&condition, "%s%s == %s", condition.length ? " and " : "", info.name, argument);
    }
    pda_describe(tables, PDA_KIND_QUERY, entry->id, &info);
    const char *value = spelled(transcript, info.type, entry->value);
    PUSH(transcript->arena, transcript->answers[entry->id],
         (GivenAnswer){entry->tick, condition.length ? condition.bytes : "true", value ? value : "none"});
}

static void write_entry(Transcript *transcript, const pda_entry *entry) {
    text_format(&transcript->lines, "at %ut ", entry->tick);
    entry_write(&transcript->cast, transcript->tape->world, &transcript->lines, entry);
    text_char(&transcript->lines, '\n');
}

static void note_entry(void *user, const pda_entry *entry) {
    Transcript *transcript = user;
    if (entry->kind == PDA_ENTRY_SPAWN) give_name(transcript, entry->entity);
    if (entry->kind == PDA_ENTRY_ANSWER)
        note_answer(transcript, entry);
    else if (entry->kind == PDA_ENTRY_DRAW)
        PUSH(transcript->arena, transcript->draws, *entry);
    else
        write_entry(transcript, entry);
}

/* A draw may come before the spawn that names its entity, so they wait for the tick's end. */
static void write_draws(Transcript *transcript) {
    for (uint32_t i = 0; i < transcript->draws.count; i++)
        if (cast_given_name(&transcript->cast, transcript->draws.items[i].entity))
            write_entry(transcript, &transcript->draws.items[i]);
    transcript->draws.count = 0;
}

/* Backward, since a `name` line takes the newest entity that has none. */
static void write_events(Transcript *transcript) {
    pda_world *world = transcript->tape->world;
    size_t count = 0;
    const pda_event *events = pda_events(world, &count);
    while (count--) {
        const pda_event *event = &events[count];
        if (event->kind == PDA_EVENT_FAULT)
            text_format(&transcript->lines, "at %ut expect fault %s\n", event->tick,
                        pda_fault_name((pda_fault)event->id));
        if (event->kind == PDA_EVENT_SPAWN && pda_exists(world, event->entity) &&
            !cast_given_name(&transcript->cast, event->entity))
            text_format(&transcript->lines, "at %ut name %s %s\n", event->tick, give_name(transcript, event->entity),
                        transcript->cast.model->characters.items[event->id]->decl.name);
    }
}

static void expect_entity(Transcript *transcript, uint32_t tick, pda_entity entity, const char *name) {
    pda_world *world = transcript->tape->world;
    const pda_tables *tables = pda_world_tables(world);
    text_format(&transcript->lines, "at %ut expect stack %s = ", tick, name);
    cast_write_stack(&transcript->cast, world, &transcript->lines, entity);
    text_char(&transcript->lines, '\n');
    for (pda_id id = 0; id < pda_id_count(tables, PDA_KIND_ATTRIBUTE); id++) {
        pda_info info;
        pda_value value = 0;
        if (pda_get(world, entity, id, &value) != PDA_OK) continue;
        pda_describe(tables, PDA_KIND_ATTRIBUTE, id, &info);
        const char *expected = spelled(transcript, info.type, value);
        bool is_sayable = expected && (info.type != PDA_TYPE_TEXT || pda_text_string(tables, value));
        if (is_sayable) text_format(&transcript->lines, "at %ut expect %s.%s == %s\n", tick, name, info.name, expected);
    }
}

static void write_ending(Transcript *transcript, uint32_t tick) {
    pda_world *world = transcript->tape->world;
    text_format(&transcript->lines, "\nat %ut expect now == %ut\n", tick, tick);
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(world, entity));) {
        const char *name = cast_given_name(&transcript->cast, entity);
        if (name) expect_entity(transcript, tick, entity, name);
    }
}

static const char *assemble(const Transcript *transcript, uint64_t seed) {
    Text text = {.arena = transcript->arena};
    text_format(&text, "tables %s\n", transcript->tape->tables->path);
    if (seed) text_format(&text, "seed %" PRIu64 "\n", seed);
    EACH (Query, query, transcript->cast.model->queries) {
        GivenAnswers answers = transcript->answers[query->decl.id];
        if (!answers.count) continue;
        text_format(&text, "query %s = ", query->decl.name);
        answers_write(&text, answers.items, answers.count);
        text_char(&text, '\n');
    }
    text_format(&text, "\n%s", text_string(&transcript->lines));
    return text.bytes;
}

static const char *try_out(Tape *tape, const char *text) {
    Diagnostics diagnostics = {.arena = tape->arena};
    const Source *source = source_new(tape->arena, "scenario", "scenario", text, (uint32_t)strlen(text));
    const Scenario *scenario = scenario_parse(&diagnostics, &tape->shelf, source);
    diagnostics_print(&diagnostics, stderr);
    if (!scenario) return "the recording holds something that a scenario cannot say; edit those lines";
    Player player;
    player_open(&player, tape->arena, scenario, tape->tables->bytecode);
    while (player_step(&player)) continue;
    bool same = !player.failures.count && pda_hash(player.stage.world) == pda_hash(tape->world);
    EACH (Failure, missed, player.failures) failure_print(missed, stderr);
    player_close(&player);
    return same ? NULL : "the scenario does not end as the recording does";
}

const char *transcribe(Tape *tape, uint32_t last, const char **scenario) {
    Arena *arena = tape->arena;
    Transcript *transcript = NEW(arena, Transcript);
    *transcript = (Transcript){.tape = tape,
                               .arena = arena,
                               .cast = {arena, tape->tables->model, {.bucket_count = 0}},
                               .lines = {.arena = arena},
                               .answers = NEW_ARRAY(arena, GivenAnswers, tape->tables->model->queries.count)};
    const char *error = tape_start(tape, note_entry, transcript);
    if (error) return error;
    pda_keyframe first;
    pda_snapshot_info start;
    pda_recording_get_keyframe(tape->recording, 0, &first);
    pda_describe_snapshot(first.bytes, first.size, &start);
    if (start.tick_count || start.entity_count)
        return "a scenario starts from an empty world at tick 0, and this recording does not";
    while (pda_tick_count(tape->world) <= last) {
        pda_status status = pda_replay_step(tape->replay);
        if (status != PDA_OK)
            return arena_format(arena, "by tick %u, %s", pda_tick_count(tape->world) - 1, pda_status_message(status));
        write_draws(transcript);
        write_events(transcript);
    }
    write_ending(transcript, pda_tick_count(tape->world) - 1);
    *scenario = assemble(transcript, start.seed);
    return try_out(tape, *scenario);
}
