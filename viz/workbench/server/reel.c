#include "reel.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { KEYFRAME_TICKS = 256, MOST_EDITIONS = 100, MOST_LOSSES = 20 };

double reel_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

Edition *reel_newest(const Reel *reel) {
    return reel->editions.count ? reel->editions.items[reel->editions.count - 1] : NULL;
}

uint32_t reel_position(const Reel *reel) {
    return pda_tick_count(reel->player.stage.world);
}

Kin reel_kin(const Reel *reel, Arena *arena) {
    return kin_of(arena, reel->player.stage.model, reel_newest(reel)->scenario->tables->model);
}

static Edition *edition_at(const Reel *reel, uint32_t tick) {
    uint32_t index = reel->editions.count - 1;
    while (reel->editions.items[index]->first > tick) index--;
    return reel->editions.items[index];
}

/* Leaves an empty world at tick 0. */
static void open_player(Reel *reel, Edition *edition) {
    player_close(&reel->player);
    arena_free(&reel->stage_arena);
    reel->playing = edition;
    player_open(&reel->player, &reel->stage_arena, edition->scenario, edition->scenario->tables->bytecode);
    if (reel->player.stage.world) taps_listen(&edition->taps, reel->player.stage.world);
    chronicle_change_tables(&reel->chronicle);
}

/* ---- Keyframes. The nth is taken after n times KEYFRAME_TICKS, and before a reload that is due then. ---- */

static void add_keyframe(Reel *reel) {
    Keyframe *keyframe = NEW(&reel->arena, Keyframe);
    if (keyframe_take(keyframe, &reel->player) == PDA_OK)
        PUSH(&reel->arena, reel->keyframes, keyframe);
    else
        arena_free(&keyframe->arena);
}

static void drop_keyframes(Reel *reel, uint32_t kept) {
    while (reel->keyframes.count > kept) arena_free(&reel->keyframes.items[--reel->keyframes.count]->arena);
}

/* Number 0 is the start. */
static void go_to_keyframe(Reel *reel, uint32_t number) {
    if (number) {
        Edition *edition = edition_at(reel, number * KEYFRAME_TICKS - 1);
        if (edition != reel->playing) open_player(reel, edition);
        if (keyframe_restore(reel->keyframes.items[number - 1], &reel->player, NULL) == PDA_OK) return;
    }
    open_player(reel, reel->editions.items[0]);
}

/* ---- Reloading ---- */

static void note_loss(void *user, const pda_loss *loss) {
    json_t *losses = user, *sentence = json_sprintf("the %s %s %s", loss->what, loss->name, loss->outcome);
    bool is_new = json_array_size(losses) < MOST_LOSSES;
    for (size_t i = 0; i < json_array_size(losses); i++) is_new &= !json_equal(json_array_get(losses, i), sentence);
    if (is_new) json_array_append(losses, sentence);
    json_decref(sentence);
}

bool reel_reload_is_due(const Reel *reel) {
    return edition_at(reel, reel_position(reel)) != reel->playing;
}

/* This is pda_reload, a save and a restore under other tables, with the player's own state taken along. */
void reel_reload(Reel *reel) {
    if (reel->stop || !reel_reload_is_due(reel)) return;
    Edition *before = reel->playing, *after = edition_at(reel, reel_position(reel));
    Keyframe keyframe = {0};
    pda_status status = keyframe_take(&keyframe, &reel->player);
    if (status == PDA_OK) {
        open_player(reel, after);
        json_array_clear(after->losses);
        status =
            keyframe_restore(&keyframe, &reel->player, &(pda_restore_def){.lost = note_loss, .user = after->losses});
    }
    if (status != PDA_OK) {
        open_player(reel, before);
        keyframe_restore(&keyframe, &reel->player, NULL);
        reel->stop = arena_format(&reel->stage_arena, "The edit cannot be reloaded: %s. Press Replay all.",
                                  pda_status_message(status));
    }
    arena_free(&keyframe.arena);
}

/* ---- A new script ---- */

static uint64_t fingerprint_of(const Scenario *scenario) {
    return scenario->tables->model->fingerprint;
}

static void drop_newest(Reel *reel, const Edition *spared) {
    Edition *edition = reel->editions.items[--reel->editions.count];
    if (edition != spared) edition_close(edition);
}

/* It replaces those that would begin no sooner, and one before it that says the same, as after an undo. */
static void add_edition(Reel *reel, Edition *edition, uint32_t first) {
    while (reel->editions.count && (reel_newest(reel)->first >= first ||
                                    fingerprint_of(reel_newest(reel)->scenario) == fingerprint_of(edition->scenario))) {
        first = (uint32_t)pda_min(first, reel_newest(reel)->first);
        drop_newest(reel, edition);
    }
    edition->first = first;
    Tables *tables = edition->scenario->tables;
    if (!edition->taps.model) {
        if (reel->editions.count) {
            Kin kin = kin_of(&edition->arena, reel_newest(reel)->scenario->tables->model, tables->model);
            kin_note_renames(&kin);
        }
        taps_install(&edition->taps, tables);
    }
    PUSH(&reel->arena, reel->editions, edition);
}

/* The first tick that must be played anew. */
static uint32_t first_change(const Reel *reel, const Scenario *scenario, Takeover takeover) {
    const Edition *newest = reel_newest(reel);
    if (!newest || (takeover.replay && reel->editions.count > 1)) return 0;
    uint32_t difference = first_difference(newest->scenario, scenario);
    if (fingerprint_of(newest->scenario) == fingerprint_of(scenario)) return difference;
    return takeover.replay || reel->editions.count == MOST_EDITIONS ? 0 : (uint32_t)pda_min(difference, takeover.tick);
}

void reel_set_script(Reel *reel, Edition *edition, Scenario *scenario, Takeover takeover) {
    uint32_t change = first_change(reel, scenario, takeover);
    player_close(&reel->player);
    chronicle_cut(&reel->chronicle, change);
    drop_keyframes(reel, change / KEYFRAME_TICKS);
    edition->scenario = scenario;
    add_edition(reel, edition, change);
    EACH (Edition, other, reel->editions)
        if (strcmp(other->conditions, edition->conditions) != 0)
            other->scenario = edition_prepare(other, other->scenario, other->script, edition->conditions);
    reel->stop = NULL;
    open_player(reel, reel->editions.items[0]);
}

void reel_set_tape(Reel *reel, Scenario *scenario) {
    const Tape *tape = &reel->tape;
    Stage *stage = &reel->player.stage;
    reel->playing = reel_newest(reel);
    reel->playing->scenario = scenario;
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
    drop_keyframes(reel, 0);
    while (reel->editions.count) drop_newest(reel, NULL);
    chronicle_free(&reel->chronicle);
    arena_free(&reel->stage_arena);
    arena_free(&reel->arena);
    free(reel);
}

/* ---- Playing ---- */

static void hear(void *user, const pda_step *step) {
    Reel *reel = user;
    if (step->tick == reel->chronicle.end) chronicle_step(&reel->chronicle, reel->player.stage.model, step);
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
    reel_reload(reel);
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
        go_to_keyframe(reel, usable);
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
