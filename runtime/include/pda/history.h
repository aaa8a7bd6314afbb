/* Rollback: a ring of a world's last ticks, which costs in proportion to the entities that changed.
 *
 *     each tick:      the game's calls;  pda_tick(world);  pda_history_record(history);
 *     a late input:   pda_history_rewind(history, tick);  then those ticks again, as above
 *     each frame:     pda_history_tell(history, play_or_stop_effects, game);
 *
 * A moment is named by its tick count: "at 5" is after tick 4 was recorded, and before the game's calls for tick 5.
 * A history takes all its memory from the world's allocator when it is created. */
#ifndef PDA_HISTORY_H
#define PDA_HISTORY_H

#include "pda.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pda_history pda_history;

/* If either room runs out, the oldest ticks are forgotten early. */
typedef struct pda_history_def {
    uint32_t size;
    uint32_t ticks;      /* how far back it reaches: 8; at most 65,536 */
    uint32_t max_events; /* of all those ticks together: 4 times the world's, and at least 256 a tick */
    size_t bytes;        /* for entities, on each worker: enough for all to change on every tick, up to 256 MiB */
} pda_history_def;

static inline pda_history_def pda_history_def_for(uint32_t ticks) {
    pda_history_def def = {sizeof def, ticks, 0, 0};
    return def;
}
#define PDA_HISTORY_DEF(ticks) pda_history_def_for(ticks)

/* It begins at the present. `def` may be NULL. A world has at most one. PDA_CALLS_WAITING if calls have been made for
 * the next tick. */
pda_status pda_history_create(pda_world *world, const pda_history_def *def, pda_history **history);
/* Before its world is destroyed or reloaded. NULL is allowed. */
void pda_history_destroy(pda_history *history);

/* Keeps the present, and the events that led to it. Call it straight after pda_tick, pda_apply_delta or pda_restore.
 * If the tick count has not grown since the last call, all that came before is forgotten. */
pda_status pda_history_record(pda_history *history);
/* The earliest tick count that is kept. */
uint32_t pda_history_oldest(const pda_history *history);

/* Puts the world back as it was, and forgets the ticks since. Calls that wait are dropped, and pda_events is empty.
 * PDA_TICK_NOT_KEPT if that moment is not in the ring, or a later one has been confirmed. */
pda_status pda_history_rewind(pda_history *history, uint32_t tick_count);

/* An attribute as it was, with and without its modifiers. A modifier that reads another entity sees the present one.
 * PDA_STALE_ENTITY if the entity was not there then. */
pda_status pda_history_get(pda_history *history, uint32_t tick_count, pda_entity entity, pda_id attribute,
                           pda_value *value);
pda_status pda_history_get_base(pda_history *history, uint32_t tick_count, pda_entity entity, pda_id attribute,
                                pda_value *value);

/* ---- Events across rewinds ---- */

/* Each event is told as new once, however often its tick is run. Later it is either retracted or confirmed, once. */
typedef enum pda_verdict {
    PDA_NEW,       /* play the sound, start or stop the effect */
    PDA_RETRACTED, /* it did not happen after all: stop what a begin started, and resume what an end stopped */
    PDA_CONFIRMED, /* no rewind can reach it now: count the kill */
} pda_verdict;

/* The event lasts until it returns. It may read the world, but not change it. */
typedef void pda_verdict_fn(void *user, pda_verdict verdict, const pda_event *event);

/* Promises never to rewind to before this moment. Ticks that leave the ring are confirmed without it. */
pda_status pda_history_confirm(pda_history *history, uint32_t tick_count);
/* Tells what has changed since the last call: the retracted, newest first; the new; then the confirmed. Call it once
 * the ticks have been run again. Two events are the same if all but their `sequence`, `file` and `line` are.
 * PDA_NO_ROOM, after telling the rest, if some were lost to `max_events`. */
pda_status pda_history_tell(pda_history *history, pda_verdict_fn *tell, void *user);

#ifdef __cplusplus
}
#endif
#endif
