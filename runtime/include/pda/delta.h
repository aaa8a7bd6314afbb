/* Deltas: what changed between two moments of a history, as bytes that bring a replica to the same state. A replica is
 * a world of the same tables and at least as many slots, with a `pool_percent` of 100, on any platform.
 *
 * All of this is for between ticks, and borrows a little memory from the world's allocator. */
#ifndef PDA_DELTA_H
#define PDA_DELTA_H

#include "history.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As `from`: the delta holds all that there is, and replaces whatever the replica had. */
#define PDA_FROM_NOTHING UINT32_MAX

/* Which entities one client may see. NULL, or a NULL `sees`, means all. */
typedef struct pda_filter {
    /* It is asked about past moments, and about entities that were not there, and must not change its answers. */
    bool (*sees)(void *user, pda_entity entity, uint32_t tick_count);
    void *user;
    bool is_client; /* leave out the events of actions with only="server" */
} pda_filter;

/* Sets `size`. If that is above `capacity`, which may be 0, it gives PDA_NO_ROOM. */
pda_status pda_write_delta(pda_history *history, uint32_t from, uint32_t to, const pda_filter *filter, void *buffer,
                           size_t capacity, size_t *size);

/* Takes the replica to the delta's last moment. PDA_WRONG_BASE unless it is in the state that the delta starts from,
 * or has a history that keeps that state and has not got as far as the last.
 *
 * pda_events then gives the events of the ticks that were new to it, without files and lines. An entity that comes into
 * view gets a spawn, and a begin for each running async action; one that leaves gets their ends and a despawn. */
pda_status pda_apply_delta(pda_world *replica, const void *bytes, size_t size);

typedef struct pda_delta_info {
    uint32_t from, to;
    uint32_t entity_count; /* that changed, came or went */
    uint32_t event_count;
} pda_delta_info;

/* Checks the checksum, and needs no tables. */
pda_status pda_describe_delta(const void *bytes, size_t size, pda_delta_info *info);

/* A hash of the entities that pass the filter, at the present or at a moment that the world's history keeps. A replica
 * gives the same with no filter. It is the one that deltas check, and is not pda_hash. */
pda_status pda_hash_seen(pda_world *world, uint32_t tick_count, const pda_filter *filter, uint64_t *hash);

#ifdef __cplusplus
}
#endif
#endif
