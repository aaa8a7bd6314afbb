#include "reel.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "pda/snapshot.h"

enum { KEYFRAME_TICKS = 256, USUAL_SAVE_BYTES = 65536 };

/* All that a player needs to go on from tick KEYFRAME_TICKS times one more than its place in the list. */
struct Keyframe {
    Arena arena;
    FileBytes save;
    Map names; /* handles by name, since another script may number its actors otherwise */
    uint64_t *births, spawns;
    uint32_t slots;
};

double reel_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool save_world(Arena *scratch, pda_world *world, FileBytes *save) {
    char *bytes = arena_alloc(scratch, USUAL_SAVE_BYTES);
    pda_status status = pda_save(world, bytes, USUAL_SAVE_BYTES, &save->size);
    if (status == PDA_NO_ROOM)
        status = pda_save(world, bytes = arena_alloc(scratch, save->size), save->size, &save->size);
    save->bytes = bytes;
    return status == PDA_OK;
}

static void add_keyframe(Reel *reel) {
    const Stage *stage = &reel->player.stage;
    Arena scratch = {0};
    FileBytes save;
    if (save_world(&scratch, stage->world, &save)) {
        Keyframe *keyframe = NEW(&reel->arena, Keyframe);
        Arena *arena = &keyframe->arena;
        keyframe->save = (FileBytes){arena_copy(arena, save.bytes, save.size), save.size};
        EACH (Actor, actor, reel->scenario->actors)
            map_put(arena, &keyframe->names, actor->local.name,
                    arena_copy(arena, &stage->entities[actor->local.id], sizeof(pda_entity)));
        keyframe->slots = stage->def.max_entities;
        keyframe->births = arena_copy(arena, reel->player.tally.births, keyframe->slots * sizeof(uint64_t));
        keyframe->spawns = reel->player.tally.spawns;
        PUSH(&reel->arena, reel->keyframes, keyframe);
    }
    arena_free(&scratch);
}

static void drop_keyframes(Reel *reel, uint32_t kept) {
    while (reel->keyframes.count > kept) arena_free(&reel->keyframes.items[--reel->keyframes.count]->arena);
}

static void restart(Reel *reel) {
    player_close(&reel->player);
    arena_free(&reel->stage_arena);
    player_open(&reel->player, &reel->stage_arena, reel->scenario, reel->scenario->tables->bytecode);
}

static void restore(Reel *reel, const Keyframe *keyframe) {
    Player *player = &reel->player;
    Stage *stage = &player->stage;
    if (keyframe->slots != stage->def.max_entities ||
        pda_restore(stage->world, keyframe->save.bytes, keyframe->save.size, NULL) != PDA_OK) {
        restart(reel);
        return;
    }
    stage->cast.names = (Map){0};
    stage->draws.count = 0;
    EACH (Actor, actor, reel->scenario->actors) {
        const pda_entity *entity = map_get(&keyframe->names, actor->local.name);
        stage_bind(stage, actor, entity ? *entity : PDA_NONE);
    }
    memcpy(player->tally.births, keyframe->births, keyframe->slots * sizeof(uint64_t));
    player->tally.spawns = keyframe->spawns;
    player->stopped = false;
    player->next_cue = 0;
    EACH (Cue, cue, reel->scenario->cues) player->next_cue += cue->tick < reel_position(reel);
}

static bool same_text(Span a, Span b) {
    return a.end - a.start == b.end - b.start &&
           memcmp(a.source->text + a.start, b.source->text + b.start, a.end - a.start) == 0;
}

static bool same_setting(const Scenario *a, const Scenario *b) {
    if (a->seed != b->seed || a->answers.count != b->answers.count) return false;
    for (uint32_t i = 0; i < a->answers.count; i++) {
        const Answer *first = a->answers.items[i], *second = b->answers.items[i];
        if (first->query != second->query || !same_text(first->value->span, second->value->span)) return false;
    }
    return true;
}

static uint32_t first_difference(const Scenario *a, const Scenario *b) {
    if (!a || !same_setting(a, b)) return 0;
    for (uint32_t i = 0; i < a->cues.count || i < b->cues.count; i++) {
        const Cue *first = i < a->cues.count ? a->cues.items[i] : NULL,
                  *second = i < b->cues.count ? b->cues.items[i] : NULL;
        if (first && second && first->tick == second->tick && same_text(first->span, second->span)) continue;
        return (uint32_t)pda_min(first ? first->tick : UINT32_MAX, second ? second->tick : UINT32_MAX);
    }
    return UINT32_MAX;
}

void reel_set_script(Reel *reel, Scenario *scenario) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scenario->cues.count; i++)
        if (!scenario->cues.items[i]->expectation) scenario->cues.items[kept++] = scenario->cues.items[i];
    scenario->cues.count = kept;
    reel->last_tick = scenario->last_tick;
    scenario->last_tick = SCENARIO_MAX_TICK;
    /* Only a change of tables gives the other tables their own shelf entry, and with it other ids. */
    if (reel->scenario && reel->scenario->tables != scenario->tables) {
        chronicle_free(&reel->chronicle);
        pda_world_destroy(reel->spare);
        reel->spare = NULL;
        reel->scenario = NULL;
    }
    uint32_t difference = first_difference(reel->scenario, scenario);
    chronicle_cut(&reel->chronicle, difference);
    drop_keyframes(reel, difference / KEYFRAME_TICKS);
    reel->scenario = scenario;
    reel->stop = NULL;
    restart(reel);
}

void reel_set_tape(Reel *reel, Scenario *scenario) {
    const Tape *tape = &reel->tape;
    Stage *stage = &reel->player.stage;
    reel->scenario = scenario;
    reel->last_tick = tape->info.end_tick ? tape->info.end_tick - 1 : 0;
    reel->chronicle.end = (uint32_t)pda_max(reel->chronicle.end, tape->info.first_tick);
    *stage = (Stage){.arena = &reel->stage_arena,
                     .scenario = scenario,
                     .model = tape->tables->model,
                     .world = tape->world,
                     .cast = tape->cast};
    stage->entities = NEW_ARRAY(stage->arena, pda_entity, scenario->actors.count);
    stage->answers = NEW_ARRAY(stage->arena, const Expr *, stage->model->queries.count);
    for (uint32_t i = 0; i < tape->cast.names.entries.count; i++) {
        const MapEntry *entry = &tape->cast.names.entries.items[i];
        EACH (Actor, actor, scenario->actors)
            if (strcmp(actor->local.name, entry->value) == 0)
                memcpy(&stage->entities[actor->local.id], entry->key, sizeof(pda_entity));
    }
}

void reel_close(Reel *reel) {
    if (!reel) return;
    if (reel->recorded)
        tape_close(&reel->tape);
    else
        player_close(&reel->player);
    pda_world_destroy(reel->spare);
    drop_keyframes(reel, 0);
    chronicle_free(&reel->chronicle);
    arena_free(&reel->stage_arena);
    arena_free(&reel->arena);
    json_decref(reel->loaded);
    free(reel);
}

uint32_t reel_position(const Reel *reel) {
    return pda_tick_count(reel->player.stage.world);
}

static void hear(void *user, const pda_step *step) {
    Reel *reel = user;
    if (step->tick == reel->chronicle.end) chronicle_step(&reel->chronicle, step);
    if (reel->listener) reel->listener(reel->listener_user, step);
}

/* NULL, or why it can go no further. */
static const char *run_tick(Reel *reel) {
    if (reel->recorded) {
        pda_status status = pda_replay_step(reel->tape.replay);
        return status == PDA_OK              ? NULL
               : status == PDA_TICK_NOT_KEPT ? "The recording ends here."
                                             : pda_status_message(status);
    }
    Player *player = &reel->player;
    if (player_step(player) && !player->stopped) return NULL;
    if (!player->stopped) return "A scenario can last no longer.";
    const Failure *failure = player->failures.items[player->failures.count - 1];
    return arena_format(&reel->stage_arena, "Line %u stops the play: expected %s, but %s.", span_line(failure->span),
                        failure->expected, failure->actual);
}

bool reel_step(Reel *reel, pda_trace_fn *listener, void *user) {
    Stage *stage = &reel->player.stage;
    uint32_t tick = reel_position(reel);
    bool is_new = tick == reel->chronicle.end;
    if (is_new && chronicle_is_full(&reel->chronicle))
        reel->stop = "The time axis is full. Branch from an earlier tick.";
    if (reel->stop) return false;
    reel->listener = listener;
    reel->listener_user = user;
    pda_set_trace(stage->world, is_new || listener ? hear : NULL, reel);
    reel->stop = run_tick(reel);
    pda_set_trace(stage->world, NULL, NULL);
    if (reel_position(reel) == tick) return false;
    if (is_new) chronicle_tick(&reel->chronicle, &stage->cast, stage->world);
    if (!reel->recorded && !reel->stop && tick + 1 == (reel->keyframes.count + 1) * KEYFRAME_TICKS) add_keyframe(reel);
    return true;
}

/* Goes to the latest known place at or before that tick, unless playing on from here is shorter. */
static void jump(Reel *reel, uint32_t tick) {
    uint32_t position = reel_position(reel), usable = (uint32_t)pda_min(tick / KEYFRAME_TICKS, reel->keyframes.count);
    bool can_go_on = position <= tick && !reel->stop;
    reel->stop = NULL;
    if (reel->recorded) {
        pda_status status = pda_replay_seek(reel->tape.replay, (uint32_t)pda_min(tick, reel->chronicle.end));
        if (status != PDA_OK) reel->stop = pda_status_message(status);
    } else if (!can_go_on || position < usable * KEYFRAME_TICKS) {
        if (usable)
            restore(reel, reel->keyframes.items[usable - 1]);
        else
            restart(reel);
    }
}

bool reel_seek(Reel *reel, uint32_t tick, double deadline) {
    jump(reel, tick);
    /* Known ticks are always played, so that every request gets beyond the last keyframe. */
    while (reel_position(reel) < tick)
        if (!reel_step(reel, NULL, NULL) || (reel_position(reel) >= reel->chronicle.end && reel_clock() > deadline))
            break;
    return reel_position(reel) == tick;
}

static bool make_spare(Reel *reel, FileBytes save) {
    pda_snapshot_info info;
    pda_world_def def = PDA_WORLD_DEF(reel->scenario->tables->bytecode);
    if (pda_describe_snapshot(save.bytes, save.size, &info) != PDA_OK) return false;
    def.max_entities = info.max_entities;
    return pda_world_create(&def, &reel->spare) == PDA_OK;
}

bool reel_before(Reel *reel, Arena *arena, Stage *before) {
    const Stage *stage = &reel->player.stage;
    const Scenario *scenario = reel->scenario;
    FileBytes save;
    if (!save_world(arena, stage->world, &save) || (!reel->spare && !make_spare(reel, save))) return false;
    if (pda_restore(reel->spare, save.bytes, save.size, NULL) != PDA_OK) return false;
    *before = (Stage){.arena = arena,
                      .scenario = scenario,
                      .model = stage->model,
                      .world = reel->spare,
                      .cast = {.arena = arena, .model = stage->model},
                      .answers = stage->answers};
    before->entities = NEW_ARRAY(arena, pda_entity, scenario->actors.count);
    EACH (Actor, actor, scenario->actors) before->entities[actor->local.id] = stage_entity(stage, actor);
    for (uint32_t i = reel->player.next_cue;
         i < scenario->cues.count && scenario->cues.items[i]->tick == reel_position(reel); i++) {
        const Call *call = scenario->cues.items[i]->call;
        if (call && (call->kind == CALL_SPAWN || call->kind == CALL_SET)) stage_call(before, call);
    }
    return true;
}
