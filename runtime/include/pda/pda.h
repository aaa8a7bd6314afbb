/* Pushdown's runtime: steps entities through the tables that `pdac` generates.
 *
 *     pda_world_def def = PDA_WORLD_DEF(&game_tables);
 *     pda_world *world;
 *     pda_world_create(&def, &world);
 *     each frame:  pda_send(...);  pda_tick(world);  then read pda_events(world, &count)
 *
 * The generated header wraps these calls with names and types; the ids here serve tools and other languages.
 * A world takes all its memory when it is created. It shares nothing with other worlds, and one thread at a time may
 * call it. A call that fails changes nothing, and sets what it would have returned to zero.
 *
 * In every definition, pda_..._def, zero means the default. Each begins with its own size, which its PDA_..._DEF sets,
 * so that later releases can add fields. A size of 0 stands for the fields that it had in release 0.1. */
#ifndef PDA_H
#define PDA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "fixed.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PDA_VERSION "0.1.0"

#ifdef __cplusplus
#define PDA_ZEROED \
    {}
#else
#define PDA_ZEROED \
    { 0 }
#endif

/* ---- Statuses ---- */

typedef enum pda_status {
    PDA_OK,
    PDA_BAD_ARGUMENT,     /* a null pointer, or a definition that makes no sense */
    PDA_BAD_ID,           /* the tables have no such input, state, character or other thing */
    PDA_BAD_VALUE,        /* a value that its type does not have */
    PDA_STALE_ENTITY,     /* `none`, or an entity that has despawned */
    PDA_NOT_IN_CHARACTER, /* this entity's character lacks that attribute or cooldown */
    PDA_WORLD_FULL,       /* no free slot: raise `max_entities` */
    PDA_INBOX_FULL,       /* too many calls since the last tick: raise `inbox_bytes` */
    PDA_NO_MEMORY,        /* the allocator failed, or the world would not fit the address space */
    PDA_WRONG_FORMAT,     /* the tables were generated for another version of the runtime */
    PDA_BUSY,             /* called from a hook, in the middle of a tick */
    PDA_END_OF_TIME,      /* the world has run its PDA_MAX_TICKS ticks */
    PDA_NO_ROOM,          /* the buffer is too small; the size that it needs is set all the same */
    PDA_DAMAGED,          /* the bytes are cut short, corrupt, or of another kind */
    PDA_TOO_NEW,          /* the bytes were written by a later version */
    PDA_TOO_LARGE,        /* they need more entities or pages than the world has */
    PDA_WOULD_LOSE,       /* a strict restore could not carry everything over */
    PDA_OTHER_TABLES,     /* they are for tables with another fingerprint */
    PDA_WRONG_BASE,       /* a delta does not start from the state that the world is in */
    PDA_TICK_NOT_KEPT,    /* that tick is outside the ring or the recording */
    PDA_CALLS_WAITING,    /* calls have been made for the next tick, and would be lost */
    PDA_DESYNC,           /* a hash is not the one that was recorded or sent */
    PDA_STILL_FOLLOWED,   /* a history or a recorder follows the world */
    PDA_WRITE_FAILED,     /* a recorder's `write` gave false */
} pda_status;

/* One sentence, in static storage. */
const char *pda_status_message(pda_status status);

/* ---- Values ---- */

/* A value of any type. A bool is 0 or 1, and an enum's value is its place, from 0. The default of every type is 0. */
typedef int64_t pda_value;
/* Fixed point: PDA_ONE is 1. See fixed.h. */
typedef pda_value pda_number;
/* Ticks, in the same fixed point. */
typedef pda_value pda_time;
/* A handle. That of a despawned entity never names a later one. */
typedef pda_value pda_entity;
/* A hash of the text's bytes, so it is the same in every set of tables. */
typedef pda_value pda_text;
/* The place of an input, a state or another declaration among those of its kind. It changes with the tables. */
typedef uint32_t pda_id;

/* No entity, and no state. */
#define PDA_NONE 0
#define PDA_NUMBER(whole) ((pda_number)(whole)*PDA_ONE)
#define PDA_TICKS(count) ((pda_time)(count)*PDA_ONE)
/* The whole part of a number, or a time's whole ticks. */
#define PDA_WHOLE(value) ((value) / PDA_ONE)
/* For display. Floating point may differ between platforms, so do not feed it back in. */
#define PDA_TO_DOUBLE(value) ((double)(value) / PDA_ONE)

/* From 0 to `max_entities` - 1: an index for the game's own arrays. A later entity may reuse it. */
static inline uint32_t pda_slot(pda_entity entity) {
    return (uint32_t)entity;
}

/* The value of a UTF-8 string. */
pda_text pda_text_of(const char *string);

/* ---- Worlds ---- */

typedef struct pda_tables pda_tables;
typedef struct pda_world pda_world;

/* `allocate` returns memory aligned to 8 bytes, or NULL. A tick never calls it, unless it is being recorded. */
typedef struct pda_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} pda_allocator;

/* Answers a <query>. It must be pure, and safe on several threads at once. It may not call the world. */
typedef pda_value pda_query_fn(void *user, const pda_tables *tables, pda_id query, const pda_value *arguments);

/* Runs parts `begin` up to `end` of a job. */
typedef void pda_task_fn(uint32_t begin, uint32_t end, void *job);

/* The game's task system. `enqueue` must see to it that `task` is run once for each of the parts 0 to `count` - 1, on
 * any threads; `finish` gets what it returned and waits until all have run. Results do not depend on any of this. */
typedef struct pda_tasks {
    uint32_t workers; /* how many parts to make, at most 64 */
    void *(*enqueue)(void *user, pda_task_fn *task, uint32_t count, void *job);
    void (*finish)(void *user, void *handle);
    void *user;
} pda_tasks;

typedef struct pda_world_def {
    uint32_t size;
    uint32_t max_entities;    /* 1,024; at most 16,777,216 */
    const pda_tables *tables; /* must outlive the world */
    uint64_t seed;            /* of `random` and `chance` */
    uint32_t max_messages;    /* between entities, in one wave: 4 an entity, and at least 1,024 */
    uint32_t max_events;      /* in one tick: 4 an entity, and at least 1,024 */
    /* Room for the game's calls between two ticks. A send takes 8 bytes and 8 a parameter; one that names a sender, and
     * any other call, 16 more. The default holds 4 of the largest calls an entity, and at least 1,024. */
    uint32_t inbox_bytes;
    /* The share of entities, 1 to 100, that may have a deep stack, and the share that may have pending work, at once.
     * At the default of 100 the fault `pool-full` cannot happen. */
    uint32_t pool_percent;
    pda_allocator allocator; /* malloc and free; a freestanding build has no default */
    pda_query_fn *query;     /* without one, every query gives its type's default */
    void *query_user;
    pda_tasks tasks; /* without them, the calling thread does everything */
} pda_world_def;

static inline pda_world_def pda_world_def_for(const pda_tables *tables) {
    pda_world_def def = PDA_ZEROED;
    def.size = sizeof def;
    def.tables = tables;
    return def;
}
#define PDA_WORLD_DEF(tables) pda_world_def_for(tables)

pda_status pda_world_create(const pda_world_def *def, pda_world **world);
/* NULL is allowed. Running async actions get no end. */
void pda_world_destroy(pda_world *world);
const pda_tables *pda_world_tables(const pda_world *world);
/* All the memory that the world took. */
size_t pda_world_bytes(const pda_world *world);

/* Runs one tick. The first is tick 0. */
pda_status pda_tick(pda_world *world);
/* How many ticks have run, which is also the number of the next. */
uint32_t pda_tick_count(const pda_world *world);

/* ---- Calls that take effect at once ---- */

/* A value for an attribute, in pda_spawn, or for a variable, in pda_push. */
typedef struct pda_assignment {
    pda_id id;
    pda_value value;
} pda_assignment;

/* Takes the lowest free slot. The entity enters its base frames on the next tick. */
pda_status pda_spawn(pda_world *world, pda_id character, const pda_assignment *attributes, size_t count,
                     pda_entity *entity);
/* Writes an attribute's stored value, within its bounds. The entity's watches see it on the next tick. */
pda_status pda_set(pda_world *world, pda_entity entity, pda_id attribute, pda_value value);
/* pda_set for many entities, such as positions from a physics engine. If one would fail, none is written. */
pda_status pda_set_many(pda_world *world, pda_id attribute, const pda_entity *entities, const pda_value *values,
                        size_t count);

/* ---- Calls that wait for the next tick ---- */

/* `arguments` has one value for each of the input's parameters. `sender` may be PDA_NONE. */
pda_status pda_send(pda_world *world, pda_entity entity, pda_id input, const pda_value *arguments, size_t count,
                    pda_entity sender);

/* pda_send for many, with no senders, at less cost for each. `arguments` holds those of the first input, then those of
 * the second, and so on: `argument_count` in all. If one would fail, none is sent. */
pda_status pda_send_many(pda_world *world, const pda_entity *entities, const pda_id *inputs, size_t count,
                         const pda_value *arguments, size_t argument_count);

typedef struct pda_push_def {
    uint32_t size;
    bool timed; /* whether `duration` replaces the state's own */
    pda_time duration;
    pda_entity source;
    const pda_assignment *variables; /* an id is the variable's place in its state */
    size_t variable_count;
} pda_push_def;

static inline pda_push_def pda_push_def_for(void) {
    pda_push_def def = PDA_ZEROED;
    def.size = sizeof def;
    return def;
}
#define PDA_PUSH_DEF() pda_push_def_for()

/* Pushes a top-level state. `def` may be NULL. */
pda_status pda_push(pda_world *world, pda_entity entity, pda_id state, const pda_push_def *def);
/* Removes the pushed frames that match, as <remove> does. A match is written as in the tables: "Debuff !Curse". */
pda_status pda_remove(pda_world *world, pda_entity entity, const char *match);
pda_status pda_despawn(pda_world *world, pda_entity entity);

/* ---- Reading entities, as the last tick and the calls since have left them ---- */

bool pda_exists(const pda_world *world, pda_entity entity);
/* The entity in the lowest slot above `after`'s, or PDA_NONE. Start with PDA_NONE. */
pda_entity pda_next_entity(const pda_world *world, pda_entity after);

typedef struct pda_entity_info {
    pda_id character;
    uint32_t depth;   /* its frames */
    pda_entity owner; /* who spawned it; PDA_NONE if the game did */
} pda_entity_info;

pda_status pda_get_entity(pda_world *world, pda_entity entity, pda_entity_info *info);
/* Whether it is of that character or one of its heirs. */
bool pda_is(const pda_world *world, pda_entity entity, pda_id character);

/* An attribute with its modifiers, and without. */
pda_status pda_get(pda_world *world, pda_entity entity, pda_id attribute, pda_value *value);
pda_status pda_get_base(pda_world *world, pda_entity entity, pda_id attribute, pda_value *value);
/* A list attribute's items, valid until the world next changes. */
pda_status pda_get_list(pda_world *world, pda_entity entity, pda_id attribute, const pda_value **items, size_t *count);

typedef struct pda_frame_info {
    pda_id state; /* its top-level state */
    pda_id leaf;  /* its deepest active state */
    pda_entity source;
    uint32_t stacks;
    bool base, suspended, timed;
    /* These are 0 unless it is timed. A bar shows `time_left` as a share of `duration`. */
    pda_time time_left;
    pda_time duration; /* what its push, its last renewal or its last `to` gave it; never less than `time_left` */
    pda_time age;      /* since it was pushed, without the ticks that it was suspended */
} pda_frame_info;

/* Frame 0 is the bottom one. */
pda_status pda_get_frame(pda_world *world, pda_entity entity, uint32_t index, pda_frame_info *info);
/* A variable of the frame at `index` that is not a list, by its place in the frame's top-level state. */
pda_status pda_get_variable(pda_world *world, pda_entity entity, uint32_t index, pda_id variable, pda_value *value);
/* Whether this very state, at any level, is active in some frame. */
bool pda_in_state(const pda_world *world, pda_entity entity, pda_id state);
/* The language's has(): whether some frame matches. PDA_BAD_ID if a word of the match fits nothing. */
pda_status pda_has(pda_world *world, pda_entity entity, const char *match, bool *found);

typedef struct pda_cooldown_info {
    uint32_t charges, max_charges;
    pda_time remaining; /* until the next charge; 0 when it is full */
    pda_time time;      /* what a recharge that began now would take */
} pda_cooldown_info;

pda_status pda_get_cooldown(pda_world *world, pda_entity entity, pda_id cooldown, pda_cooldown_info *info);

/* ---- Events ---- */

typedef enum pda_event_kind {
    PDA_EVENT_ACTION,  /* a sync <action> */
    PDA_EVENT_BEGIN,   /* an async one begins */
    PDA_EVENT_END,     /* and ends, exactly once */
    PDA_EVENT_SPAWN,   /* an entity enters its base frames, whoever spawned it */
    PDA_EVENT_DESPAWN, /* it has gone, and its handle is stale */
    PDA_EVENT_FAULT,
} pda_event_kind;

typedef enum pda_reason { PDA_SWITCHED, PDA_POPPED, PDA_EXPIRED, PDA_REMOVED } pda_reason;

typedef enum pda_fault {
    PDA_FAULT_DIVIDE_BY_ZERO,
    PDA_FAULT_OUT_OF_RANGE,
    PDA_FAULT_STACK_FULL,
    PDA_FAULT_PENDING_FULL,
    PDA_FAULT_QUEUE_FULL,
    PDA_FAULT_WORLD_FULL,
    PDA_FAULT_POOL_FULL,
    PDA_FAULT_RUNAWAY,
} pda_fault;

/* As the tables spell them: "expired", "stack-full". NULL for a value that is neither. */
const char *pda_reason_name(pda_reason reason);
const char *pda_fault_name(pda_fault fault);

typedef struct pda_event {
    uint32_t tick;
    uint32_t sequence; /* among this entity's events of this tick, from 0 */
    pda_entity entity;
    pda_event_kind kind;
    pda_id id;                  /* the action; the character, for a spawn or despawn; the pda_fault */
    pda_reason reason;          /* of an end */
    uint32_t line;              /* where in the tables it was caused, or 0 */
    const char *file;           /* "" if nowhere */
    uint64_t instance;          /* shared by a begin and its end; never 0, and no two running actions have the same */
    const pda_value *arguments; /* an action's, by parameter, which an end repeats; a despawn's last `position` */
} pda_event;

/* The last tick's events, by wave, then slot, then as they happened. Valid until the next tick. */
const pda_event *pda_events(const pda_world *world, size_t *count);
/* Whether that tick had more than `max_events`, so that some are missing; which can depend on threads and tracing. The
 * simulation is unaffected. Ends may be among them: ask pda_is_running, of reflect.h, about each effect that plays. */
bool pda_events_overflowed(const pda_world *world);

/* ---- Names and display data ---- */

typedef enum pda_kind {
    PDA_KIND_CHARACTER,
    PDA_KIND_STATE, /* ids count from 1; named in full, as "Unit.Swing.Windup" */
    PDA_KIND_INPUT,
    PDA_KIND_ACTION,
    PDA_KIND_ATTRIBUTE, /* one id serves every character that has an attribute of that name and type */
    PDA_KIND_COOLDOWN,
    PDA_KIND_QUERY,
    PDA_KIND_ENUM,
    PDA_KIND_CONSTANT,
} pda_kind;

/* An enum's type is PDA_TYPE_ENUM plus its id. */
typedef uint32_t pda_type;
enum {
    PDA_TYPE_NONE,
    PDA_TYPE_NUMBER,
    PDA_TYPE_TIME,
    PDA_TYPE_BOOL,
    PDA_TYPE_ENTITY,
    PDA_TYPE_STATE,
    PDA_TYPE_TEXT,
    PDA_TYPE_ENUM
};

/* An action's `value` in its pda_info, if it is for one side of a network alone. */
enum { PDA_ONLY_SERVER = 1, PDA_ONLY_CLIENT };

/* Strings live as long as the tables. What the designer did not write is "". */
typedef struct pda_info {
    const char *name, *label, *icon, *tooltip;
    const char *tags; /* of an input, or of a state and those that it extends, with spaces between them */
    pda_type type;    /* of an attribute, query, constant, parameter or variable */
    bool is_list;
    pda_value value;       /* of a constant or an enum's value; a parameter's default */
    uint32_t member_count; /* see pda_describe_member */
} pda_info;

uint32_t pda_tick_rate(const pda_tables *tables);
/* Equal for tables that say the same in the same order, whatever their comments, notes, display data and spacing. */
uint64_t pda_fingerprint(const pda_tables *tables);
/* One more than the highest id of that kind. */
uint32_t pda_id_count(const pda_tables *tables, pda_kind kind);
/* A state may be named by any end of its full name that only it has, such as "Windup". */
pda_status pda_find(const pda_tables *tables, pda_kind kind, const char *name, pda_id *id);
pda_status pda_describe(const pda_tables *tables, pda_kind kind, pda_id id, pda_info *info);
/* A parameter of an input, action or query, a state's variable, an enum's value, or an item of a constant list. */
pda_status pda_describe_member(const pda_tables *tables, pda_kind kind, pda_id id, uint32_t member, pda_info *info);
/* An attribute or a cooldown as one character declares it: two heroes may each have their own `q`. */
pda_status pda_describe_in(const pda_tables *tables, pda_id character, pda_kind kind, pda_id id, pda_info *info);
/* The string of a text that the tables hold, else NULL. */
const char *pda_text_string(const pda_tables *tables, pda_text text);

#ifdef __cplusplus
}
#endif
#endif
