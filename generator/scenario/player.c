/* Walks a scenario's cues, which are already in the order of play. A tick with no cue costs one pda_tick. */
#include "scenario/player.h"

static const Cue *cue_at(const Player *player, uint32_t index, uint32_t tick) {
    const Scenario *scenario = player->stage.scenario;
    return index < scenario->cues.count && scenario->cues.items[index]->tick == tick ? scenario->cues.items[index]
                                                                                     : NULL;
}

static const Failure *fail(Player *player, Failure failure) {
    Failure *kept = arena_copy(player->stage.arena, &failure, sizeof failure);
    PUSH(player->stage.arena, player->failures, kept);
    return kept;
}

/* The last line that was played, to blame for what no line asked about. */
static Span last_line(const Player *player) {
    const Scenario *scenario = player->stage.scenario;
    return player->next_cue ? scenario->cues.items[player->next_cue - 1]->span : (Span){scenario->source, 0, 0};
}

void player_stop(Player *player, const char *expected, const char *actual) {
    uint32_t ticks = player->stage.world ? pda_tick_count(player->stage.world) : 0;
    fail(player, (Failure){last_line(player), ticks ? ticks - 1 : 0, expected, actual});
    player->stopped = true;
}

void player_open(Player *player, Arena *arena, const Scenario *scenario, const pda_tables *tables) {
    *player = (Player){0};
    if (!stage_open(&player->stage, arena, scenario, tables)) player_stop(player, "a world", player->stage.error);
    tally_start(&player->tally, &player->stage);
}

void player_close(Player *player) {
    stage_close(&player->stage);
}

static bool make_calls(Player *player, uint32_t tick) {
    for (const Cue *cue; (cue = cue_at(player, player->next_cue, tick)) && cue->call; player->next_cue++) {
        if (player->audience.call) player->audience.call(player->audience.user, cue);
        if (stage_call(&player->stage, cue->call)) continue;
        fail(player, (Failure){cue->span, tick, cue->call->text, player->stage.error});
        player->stopped = true;
        return false;
    }
    return true;
}

/* A bit for each fault that a line of this tick expects. */
static uint32_t expected_faults(const Player *player, uint32_t tick) {
    uint32_t faults = 0;
    const Cue *cue = NULL;
    for (uint32_t i = player->next_cue; (cue = cue_at(player, i, tick)); i++)
        if (cue->expectation && cue->expectation->kind == EXPECT_FAULT) faults |= 1U << cue->expectation->fault;
    return faults;
}

/* A fault that comes again from the same line of the tables is noted once. */
static void note_fault(Player *player, const pda_event *event) {
    Stage *stage = &player->stage;
    uintptr_t key[] = {event->id, event->line, (uintptr_t)event->file};
    if (map_get_bytes(&player->faults, key, sizeof key)) return;
    map_put_bytes(stage->arena, &player->faults, arena_copy(stage->arena, key, sizeof key), sizeof key, player);
    Text actual = {.arena = stage->arena};
    text_format(&actual, "fault %s in ", pda_fault_name((pda_fault)event->id));
    cast_write_entity(&stage->cast, stage->world, &actual, event->entity);
    if (event->line) text_format(&actual, ", at %s:%u", source_path_of(stage->model, event->file), event->line);
    fail(player, (Failure){last_line(player), event->tick, "no fault", text_string(&actual)});
}

static void take_events(Player *player, uint32_t tick) {
    size_t count = 0;
    const pda_event *events = pda_events(player->stage.world, &count);
    uint32_t expected = expected_faults(player, tick);
    for (size_t i = 0; i < count; i++) {
        tally_add(&player->tally, &events[i]);
        if (events[i].kind == PDA_EVENT_FAULT && !(expected >> events[i].id & 1)) note_fault(player, &events[i]);
    }
}

static pda_entity newest_unnamed(const Player *player, const Character *character) {
    const Stage *stage = &player->stage;
    const uint64_t *births = player->tally.births;
    pda_entity newest = PDA_NONE;
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(stage->world, entity));) {
        if (!pda_is(stage->world, entity, character->decl.id) || cast_given_name(&stage->cast, entity)) continue;
        if (newest == PDA_NONE || births[pda_slot(entity)] > births[pda_slot(newest)]) newest = entity;
    }
    return newest;
}

/* NULL, or why there was nobody to name. */
static const char *give_name(Player *player, const Naming *naming, uint32_t tick) {
    Stage *stage = &player->stage;
    pda_entity entity = naming->character ? newest_unnamed(player, naming->character) : PDA_NONE;
    if (naming->entity && !stage_evaluate(stage, naming->entity, tick, &entity)) return stage->error;
    if (entity == PDA_NONE && naming->entity) return arena_format(stage->arena, "%s is none", naming->entity->text);
    if (entity == PDA_NONE && naming->character)
        return arena_format(stage->arena, "no living %s is without a name", naming->character->decl.name);
    stage_bind(stage, naming->actor, entity);
    return NULL;
}

static const Failure *check_cue(Player *player, const Cue *cue) {
    if (cue->expectation) {
        const char *actual = expectation_check(&player->stage, &player->tally, cue->expectation);
        return actual ? fail(player, (Failure){cue->span, cue->tick, cue->expectation->text, actual}) : NULL;
    }
    const char *actual = give_name(player, cue->naming, cue->tick);
    if (!actual) return NULL;
    player->stopped = true;
    const char *expected = arena_format(player->stage.arena, "an entity to name `%s`", cue->naming->actor->local.name);
    return fail(player, (Failure){cue->span, cue->tick, expected, actual});
}

static void check_cues(Player *player, uint32_t tick) {
    for (const Cue *cue; !player->stopped && (cue = cue_at(player, player->next_cue, tick)); player->next_cue++) {
        const Failure *failure = check_cue(player, cue);
        if (player->audience.checked) player->audience.checked(player->audience.user, cue, failure);
    }
}

bool player_step(Player *player) {
    if (player->stopped) return false;
    uint32_t tick = pda_tick_count(player->stage.world);
    if (tick > player->stage.scenario->last_tick || !make_calls(player, tick)) return false;
    if (!stage_tick(&player->stage)) player_stop(player, "the tick to run", player->stage.error);
    if (player->audience.ticked) player->audience.ticked(player->audience.user);
    take_events(player, tick);
    check_cues(player, tick);
    return true;
}

void failure_print(const Failure *failure, FILE *out) {
    fprintf(out, "%s:%u: at %ut\n    expected: %s\n    actual:   %s\n", failure->span.source->path,
            span_line(failure->span), failure->tick, failure->expected, failure->actual);
}
