/* Runs ticks again from the scenario's own lines, on the player's stage. The player hears nothing of it. */
#include "scenario/rewinder.h"

#include "addons/history/ring.h"
#include "core/mix.h"

/* What it takes to run a tick again, and what that must come to. */
typedef struct Take {
    pda_entity *entities; /* the stage's, as the tick began */
    uint32_t first_cue;
    uint64_t hash, events;
} Take;

struct Rewinder {
    Player *player;
    pda_history *history;
    uint32_t ticks;
    Take *takes;          /* by tick, modulo `ticks` */
    pda_entity *entities; /* the stage's at present */
    Cast cast;            /* takes the names that spawns give again */
    const char *surprise;
    bool rerun;
};

static void copy_entities(const Stage *stage, pda_entity *to, const pda_entity *from) {
    for (uint32_t i = 0; i < stage->scenario->actors.count; i++) to[i] = from[i];
}

static uint64_t hash_events(const pda_world *world) {
    size_t count = 0;
    const pda_event *event = pda_events(world, &count);
    uint64_t hash = count;
    for (; count--; event++) {
        const uint64_t parts[] = {event->tick,   event->sequence, (uint64_t)event->entity, event->kind, event->id,
                                  event->reason, event->line,     event->instance};
        for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) hash = pda_mix(hash, parts[i]);
        for (uint32_t i = pda_argument_count(pda_world_tables(world), event); i-- > 0;)
            hash = pda_mix(hash, (uint64_t)event->arguments[i]);
    }
    return hash;
}

Rewinder *rewinder_open(Player *player, uint32_t ticks) {
    Stage *stage = &player->stage;
    Rewinder *rewinder = NEW_ARRAY(stage->arena, Rewinder, 1);
    *rewinder = (Rewinder){.player = player,
                           .ticks = (uint32_t)pda_clamp(ticks, 1, (int64_t)stage->scenario->last_tick + 1),
                           .cast = {.arena = stage->arena, .model = stage->model}};
    if (player->stopped) return rewinder;
    pda_history_def def = PDA_HISTORY_DEF(rewinder->ticks);
    pda_status status = pda_history_create(stage->world, &def, &rewinder->history);
    if (status != PDA_OK) {
        player_stop(player, "a history", pda_status_message(status));
        return rewinder;
    }
    rewinder->takes = NEW_ARRAY(stage->arena, Take, rewinder->ticks);
    rewinder->entities = NEW_ARRAY(stage->arena, pda_entity, stage->scenario->actors.count);
    for (uint32_t i = 0; i < rewinder->ticks; i++)
        rewinder->takes[i].entities = NEW_ARRAY(stage->arena, pda_entity, stage->scenario->actors.count);
    return rewinder;
}

void rewinder_close(Rewinder *rewinder) {
    pda_history_destroy(rewinder->history);
    rewinder->history = NULL;
}

/* NULL, or what went otherwise than the first time. */
static const char *run_again(Rewinder *rewinder, uint32_t tick) {
    Stage *stage = &rewinder->player->stage;
    const Take *take = &rewinder->takes[tick % rewinder->ticks];
    copy_entities(stage, stage->entities, take->entities);
    for (uint32_t i = take->first_cue; i < stage->scenario->cues.count; i++) {
        const Cue *cue = stage->scenario->cues.items[i];
        if (cue->tick != tick || !cue->call) break;
        if (!stage_call(stage, cue->call)) return stage->error;
    }
    if (!stage_tick(stage)) return stage->error;
    pda_history_record(rewinder->history);
    if (pda_hash(stage->world) != take->hash) return arena_format(stage->arena, "another state after tick %u", tick);
    return hash_events(stage->world) == take->events ? NULL
                                                     : arena_format(stage->arena, "other events on tick %u", tick);
}

static void hear(void *user, pda_verdict verdict, const pda_event *event) {
    Rewinder *rewinder = user;
    if (!rewinder->rerun || verdict == PDA_CONFIRMED || rewinder->surprise) return;
    rewinder->surprise = arena_format(rewinder->player->stage.arena, "an event of tick %u is told as %s", event->tick,
                                      verdict == PDA_NEW ? "new" : "retracted");
}

static void tell(Rewinder *rewinder, bool rerun) {
    rewinder->rerun = rerun;
    pda_history_tell(rewinder->history, hear, rewinder);
}

static void rewind_and_compare(Rewinder *rewinder) {
    Stage *stage = &rewinder->player->stage;
    uint32_t end = pda_tick_count(stage->world), first = pda_history_oldest(rewinder->history);
    pda_status status = pda_history_rewind(rewinder->history, first);
    const char *actual = status == PDA_OK ? NULL : pda_status_message(status);
    Cast cast = stage->cast;
    stage->cast = rewinder->cast;
    copy_entities(stage, rewinder->entities, stage->entities);
    for (uint32_t tick = first; !actual && tick < end; tick++) actual = run_again(rewinder, tick);
    copy_entities(stage, stage->entities, rewinder->entities);
    rewinder->cast = stage->cast;
    stage->cast = cast;
    if (!actual) tell(rewinder, true);
    if (!actual) actual = rewinder->surprise;
    if (actual)
        player_stop(rewinder->player, arena_format(stage->arena, "the same again after a rewind to tick %u", first),
                    actual);
}

bool rewinder_step(Rewinder *rewinder) {
    Player *player = rewinder->player;
    if (player->stopped) return false;
    Take *take = &rewinder->takes[pda_tick_count(player->stage.world) % rewinder->ticks];
    copy_entities(&player->stage, take->entities, player->stage.entities);
    take->first_cue = player->next_cue;
    if (!player_step(player)) return false;
    if (player->stopped) return true;
    pda_history_record(rewinder->history);
    take->hash = pda_hash(player->stage.world);
    take->events = hash_events(player->stage.world);
    tell(rewinder, false);
    rewind_and_compare(rewinder);
    return true;
}
