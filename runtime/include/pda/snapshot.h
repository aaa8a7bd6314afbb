/* Saves: a whole world or one entity, as bytes that hold names and values. They are the same on every platform, and
 * open under edited tables, where things are matched by name and `was`. Hot reload is a save and a restore.
 *
 * All of this is for between ticks, and borrows memory from the world's allocator. Calls that wait for the next tick
 * are no part of a save. */
#ifndef PDA_SNAPSHOT_H
#define PDA_SNAPSHOT_H

#include "pda.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Something that edited tables could not take over as it was. The strings last until the callback returns. */
typedef struct pda_loss {
    pda_entity entity; /* as it was saved */
    const char *what;  /* "attribute", "state", "script" and so on */
    const char *name;
    const char *outcome; /* "is dropped", "starts again" */
    uint64_t instance;   /* not 0 for an async action that the tables no longer have: this is its end */
} pda_loss;

/* NULL may be passed for one. */
typedef struct pda_restore_def {
    uint32_t size;
    bool strict; /* refuse, with PDA_WOULD_LOSE, after reporting the losses */
    void (*lost)(void *user, const pda_loss *loss);
    /* For pda_import: what a handle of the other world is here. Without it, all but its own become PDA_NONE. */
    pda_entity (*map)(void *user, pda_entity saved);
    void *user;
} pda_restore_def;

static inline pda_restore_def pda_restore_def_for(void) {
    pda_restore_def def = PDA_ZEROED;
    def.size = sizeof def;
    return def;
}
#define PDA_RESTORE_DEF() pda_restore_def_for()

/* Sets `size`. If that is above `capacity`, which may be 0, it gives PDA_NO_ROOM. */
pda_status pda_save(pda_world *world, void *buffer, size_t capacity, size_t *size);
/* The world takes the save's tick, seed and entities, with their handles. Its waiting calls and its events are dropped,
 * and the async actions that ran in it get no end. */
pda_status pda_restore(pda_world *world, const void *bytes, size_t size, const pda_restore_def *def);

/* Replaces `*world` by a new one with the same definition, hooks and entities that runs `tables`, and destroys the old.
 * Destroy its history and stop its recorder first. Handles and the generated header's calls keep working; ids for pda.h
 * must be looked up anew. */
pda_status pda_reload(pda_world **world, const pda_tables *tables, const pda_restore_def *def);

/* One entity, with its times relative to the present. It stays where it is. */
pda_status pda_export(pda_world *world, pda_entity entity, void *buffer, size_t capacity, size_t *size);
/* It takes the lowest free slot. The next tick's events tell of its spawn, and begin its running async actions anew. */
pda_status pda_import(pda_world *world, const void *bytes, size_t size, const pda_restore_def *def, pda_entity *entity);

typedef struct pda_snapshot_info {
    bool is_entity; /* it is of pda_export */
    uint32_t tick_count, tick_rate, entity_count;
    uint64_t seed, fingerprint;
    /* The definition of the world that it was saved from. */
    uint32_t max_entities, max_messages, max_events, inbox_bytes, pool_percent;
} pda_snapshot_info;

/* Checks the checksum, and needs no tables. */
pda_status pda_describe_snapshot(const void *bytes, size_t size, pda_snapshot_info *info);

/* One line of a save, in words: "Unit.Poisoned#2.dose" and "8". `entity` is PDA_NONE for the world's own. */
typedef void pda_fact_fn(void *user, pda_entity entity, const char *field, const char *value);
/* Tells all that a save holds, in slot order. Needs no tables. `allocator` may be NULL in a hosted build. */
pda_status pda_list_snapshot(const void *bytes, size_t size, const pda_allocator *allocator, pda_fact_fn *fact,
                             void *user);

#ifdef __cplusplus
}
#endif
#endif
