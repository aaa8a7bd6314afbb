/* Recordings: the game's calls and its queries' answers, by name, with keyframes and hashes.
 *
 * A recorder follows a world and hands the game bytes. A recording is an index of such bytes. A replay plays a
 * recording in a world of its own, so the first may run on. All three take memory from their allocator as they go. */
#ifndef PDA_REPLAY_H
#define PDA_REPLAY_H

#include "pda.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Recording ---- */

typedef struct pda_recorder pda_recorder;

/* The opening and the attachments, followed by all the parts from any keyframe on, are a recording too: a clip. */
typedef enum pda_part { PDA_PART_OPENING, PDA_PART_ATTACHMENT, PDA_PART_KEYFRAME, PDA_PART_TICK } pda_part;

/* Gets the file, one whole part at a time. It may not call the world. False ends the recording. */
typedef bool pda_write_fn(void *user, pda_part part, const void *bytes, size_t size);

typedef struct pda_recorder_def {
    uint32_t size;
    uint32_t keyframe_ticks; /* between keyframes: 10 seconds' worth */
    uint32_t hash_ticks;     /* between hashes: 1 */
    pda_write_fn *write;
    void *user;
} pda_recorder_def;

static inline pda_recorder_def pda_recorder_def_for(pda_write_fn *write, void *user) {
    pda_recorder_def def = PDA_ZEROED;
    def.size = sizeof def;
    def.write = write;
    def.user = user;
    return def;
}
#define PDA_RECORDER_DEF(write, user) pda_recorder_def_for(write, user)

/* Starts with a keyframe of the world as it is. From then on every call is recorded, with no help from the game, and
 * ticks that a rollback runs again replace those recorded before. A restore, an import or a delta costs a keyframe.
 * A world has at most one recorder, and uses one thread meanwhile if its tables have queries. Call pda_set_draw before
 * this, if at all. */
pda_status pda_recorder_create(pda_world *world, const pda_recorder_def *def, pda_recorder **created);
/* Comes before the world's own end, and before pda_reload. Gives what pda_recorder_status would. NULL is allowed. */
pda_status pda_recorder_destroy(pda_recorder *recorder);
/* PDA_OK, or why it has stopped writing. The world is unaffected, and what was written still plays. */
pda_status pda_recorder_status(const pda_recorder *recorder);
/* Stores bytes of the game's own. `pdac replay` reads "tables/FILE" as the tables' XML, the main file first. */
pda_status pda_recorder_attach(pda_recorder *recorder, const char *name, const void *bytes, size_t size);

/* ---- Reading ---- */

typedef struct pda_recording pda_recording;

typedef struct pda_recording_info {
    uint32_t first_tick, end_tick; /* it holds the ticks from the first up to, but not including, the end */
    uint32_t tick_rate, keyframe_count, attachment_count;
    uint64_t fingerprint;
    bool cut; /* bytes follow the last sound part: the file was cut off or damaged there */
} pda_recording_info;

typedef struct pda_attachment {
    const char *name;
    const void *bytes;
    size_t size;
} pda_attachment;

typedef struct pda_keyframe {
    uint32_t tick;     /* the next to run */
    const void *bytes; /* a save: see snapshot.h */
    size_t size;
} pda_keyframe;

/* The bytes must outlive it. Needs no tables. `allocator` may be NULL in a hosted build. */
pda_status pda_recording_open(const void *bytes, size_t size, const pda_allocator *allocator, pda_recording **opened);
/* NULL is allowed. */
void pda_recording_close(pda_recording *recording);
pda_recording_info pda_recording_get_info(const pda_recording *recording);
pda_status pda_recording_get_attachment(const pda_recording *recording, uint32_t index, pda_attachment *attachment);
/* The first at or after that tick, else PDA_TICK_NOT_KEPT. */
pda_status pda_recording_get_keyframe(const pda_recording *recording, uint32_t tick, pda_keyframe *keyframe);
/* What pda_hash gave after that tick, else PDA_TICK_NOT_KEPT. */
pda_status pda_recording_get_hash(const pda_recording *recording, uint32_t tick, uint64_t *hash);

/* ---- Playing ---- */

typedef struct pda_replay pda_replay;

typedef enum pda_entry_kind {
    PDA_ENTRY_SPAWN,   /* entity, id (a character), values (by attribute) */
    PDA_ENTRY_SET,     /* entity, id (an attribute), value */
    PDA_ENTRY_SEND,    /* entity, id (an input), from, values (all its parameters) */
    PDA_ENTRY_PUSH,    /* entity, id (a state), from, values (by variable); if `flag`, value is the duration */
    PDA_ENTRY_REMOVE,  /* entity, match */
    PDA_ENTRY_DESPAWN, /* entity */
    PDA_ENTRY_ANSWER,  /* id (a query), values (all its parameters), value */
    PDA_ENTRY_DRAW,    /* one that a pda_draw_fn decided: entity, id (its number), value; `flag` if it is a chance */
} pda_entry_kind;

/* One thing that the game did or said, with the ids of the tables that play it. */
typedef struct pda_entry {
    pda_entry_kind kind;
    uint32_t tick;
    pda_entity entity, from;
    pda_id id;
    bool flag;
    pda_value value;
    const pda_assignment *values;
    uint32_t count;
    const char *match;
} pda_entry;

typedef struct pda_replay_def {
    uint32_t size;
    const pda_tables *tables; /* required; they and the recording must outlive the replay */
    /* Allows tables with another fingerprint, which are otherwise PDA_OTHER_TABLES. Things are then matched by name, a
     * call that no longer fits is left out, a query that was never asked gives its default, and no hash is checked. */
    bool edited;
    void (*entry)(void *user, const pda_entry *entry); /* is told of each, before it takes effect */
    void *user;
} pda_replay_def;

static inline pda_replay_def pda_replay_def_for(const pda_tables *tables) {
    pda_replay_def def = PDA_ZEROED;
    def.size = sizeof def;
    def.tables = tables;
    return def;
}
#define PDA_REPLAY_DEF(tables) pda_replay_def_for(tables)

/* Makes a world with the recorded capacities, about to run the recording's first tick. */
pda_status pda_replay_create(const pda_recording *recording, const pda_replay_def *def, pda_replay **created);
/* NULL is allowed. */
void pda_replay_destroy(pda_replay *replay);
/* The same throughout. Read it, trace it and take its events, but make no call that changes it. */
pda_world *pda_replay_world(const pda_replay *replay);
/* Makes the next tick's calls and runs it. PDA_TICK_NOT_KEPT at the end. After PDA_DESYNC the tick has run. */
pda_status pda_replay_step(pda_replay *replay);
/* Leaves the world about to run that tick, which may be the end, by playing on from a keyframe or from where it is.
 * Hooks see the ticks that this plays. After PDA_DESYNC it has stopped behind the tick that differed. */
pda_status pda_replay_seek(pda_replay *replay, uint32_t tick);

#ifdef __cplusplus
}
#endif
#endif
