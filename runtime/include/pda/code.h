/* What the tables' code may do. Generated C calls these operations, and the bytecode interpreter calls the same ones.
 * Games do not need this header, and any release may change it. */
#ifndef PDA_CODE_H
#define PDA_CODE_H

#include "debug.h"
#include "engine/own.h"

/* A timer that is not set. */
#define PDA_NEVER INT64_MAX
/* As a target: the entity's own queue. */
#define PDA_OWN_QUEUE (-1)
/* As a source: anybody. As a level: no state. */
#define PDA_ANY (-1)

/* A frame is 32 bits: its deepest active state, the number of its cell, and flags. */
enum {
    PDA_FRAME_STATE = (1 << 19) - 1,
    PDA_FRAME_CELL_SHIFT = 19,
    PDA_FRAME_CELL_MASK = PDA_MOST_CELLS - 1,
    PDA_FRAME_BARE = 1 << 28, /* it has no cell. In its place, 1 means that the entity is its own source */
    PDA_FRAME_DUE = 1 << 29,  /* it has been running since this tick began, and something of it may be due */
    PDA_FRAME_SUSPENDED = 1 << 30,
};

#define PDA_FRAME_BASE (UINT32_C(1) << 31) /* or the floor */

enum pda_record_flag {
    PDA_RECORD_DEAD = 1,       /* it has despawned in this tick */
    PDA_RECORD_WRITTEN = 2,    /* the game wrote to it, so it settles on the next tick */
    PDA_RECORD_RESTLESS = 4,   /* a runaway kept it from settling, so it does after its next item */
    PDA_RECORD_PENDING = 8,    /* it has a page of pending work */
    PDA_RECORD_CELL_SHIFT = 4, /* from here, a bit for each inline cell that is in use */
};

/* An entity. Its attributes lie just below it in memory and its cells after its frames, so the hot part is in the
 * middle whatever the character. It holds no pointers. */
typedef struct pda_record {
    uint64_t traits;
    uint32_t wake; /* no later than the next tick on which it has work; 0 for never */
    /* Bit-fields, because a compiler takes a store to a byte to change anything at all. */
    unsigned character : 16, depth : 8, flags : 8;
    uint32_t frames[]; /* frames[0] is the floor, and frames[depth] the top */
} pda_record;

/* A frame's cell. Its times are on the frame's own clock, which starts at 0 and stops while it is suspended. */
typedef struct pda_frame {
    pda_entity source;
    uint32_t skew;     /* the world's clock less the frame's; while suspended, the frame's clock itself */
    uint32_t deadline; /* UINT32_MAX if untimed */
    pda_value words[];
} pda_frame;

/* What an item has left for the entity to see to as it settles. */
enum pda_unsettled {
    PDA_STIRRED = 1, /* bounds and watches */
    PDA_QUEUED = 2,  /* always set while the own queue holds anything */
    PDA_CHANNEL_FREED = 4,
    PDA_DESPAWNING = 8,
    PDA_REWOUND = 16, /* its `wake` has been set, and the wheel may not know */
};

enum { PDA_STEP_LIMIT = 1024 };

/* The entity that is being run, and where in it. */
struct pda_run {
    pda_record *self;
    pda_value *args;  /* of the input being taken */
    pda_value *given; /* to a push or a selector */
    pda_entity sender;
    pda_value argument; /* see the table that names the code */
    uint32_t input;     /* in `incoming`, the state being pushed */
    uint32_t frame;
    uint32_t slot;
    uint32_t unsettled;
    uint32_t steps; /* of the present item, toward a runaway */
    uint32_t clock; /* the tick + 1 */
    pda_code code;  /* the function being called */
    bool tracing;
    const pda_layout *layout;
    const uint32_t *generations;
    const pda_tables *tables;
};

#define PDA_ATTRIBUTE(record, word) (((pda_value *)(void *)(record))[-1 - (ptrdiff_t)(word)])

static PDA_INLINE const pda_tables *pda_tables_of(const pda_run *run) {
    return PDA_TABLES(run->tables);
}

static PDA_INLINE const pda_layout *pda_record_layout(const pda_run *run) {
    return PDA_LAYOUT(run->layout);
}

static PDA_INLINE bool pda_has_pending(const pda_run *run) {
    return pda_uses.pending && run->self->flags & PDA_RECORD_PENDING;
}

PDA_PURE pda_frame *pda_paged_frame(pda_run *run, uint32_t cell);

/* The cell of a frame that is not bare. */
static inline pda_frame *pda_frame_of(pda_run *run, uint32_t frame) {
    uint32_t cell = frame >> PDA_FRAME_CELL_SHIFT & PDA_FRAME_CELL_MASK;
    if (PDA_UNLIKELY(cell >= pda_record_layout(run)->inline_cells)) return pda_paged_frame(run, cell);
    return (pda_frame *)(void *)((char *)run->self + pda_record_layout(run)->cell_offsets[cell]);
}

/* The words of the running frame. They do not move until it is popped. */
static inline pda_value *pda_run_words(pda_run *run) {
    return pda_frame_of(run, run->self->frames[run->frame])->words;
}

static inline uint32_t pda_frame_clock(const pda_run *run, uint32_t frame, const pda_frame *cell) {
    return frame & PDA_FRAME_SUSPENDED ? cell->skew : run->clock - cell->skew;
}

/* It has work in that many ticks, and at the soonest on the next. */
static inline void pda_wake_in(pda_run *run, int64_t ticks) {
    uint32_t eve = run->clock - 1 + (uint32_t)pda_clamp(ticks, 1, PDA_MAX_TICKS), before = run->self->wake - 1;
    run->self->wake = (eve < before ? eve : before) + 1;
    run->unsettled |= PDA_REWOUND;
}

enum pda_frame_query { PDA_FRAMES_HAS, PDA_FRAMES_COUNT, PDA_FRAMES_STACKS, PDA_FRAMES_REMAINING, PDA_FRAMES_TOP };
enum pda_cooldown_query { PDA_COOLDOWN_READY, PDA_COOLDOWN_CHARGES, PDA_COOLDOWN_REMAINING };
enum pda_remove_given { PDA_REMOVE_COUNT = 1, PDA_REMOVE_STACKS = 2, PDA_REMOVE_BY = 4 };

/* X(name, result, operands, list, effect): the operation pda_run_NAME(run, operands..., [count, values]).
 *   result    VALUE or VOID
 *   operands  how many, each a pda_value
 *   list      LIST if a counted array of values follows them, else PLAIN
 *   effect    PURE if it only reads; else EFFECT, and its order matters */
#define PDA_OPERATIONS(X)                    \
    X(self, VALUE, 0, PLAIN, PURE)           \
    X(sender, VALUE, 0, PLAIN, PURE)         \
    X(input, VALUE, 0, PLAIN, PURE)          \
    X(argument, VALUE, 0, PLAIN, PURE)       \
    X(lacks, VALUE, 1, PLAIN, PURE)          \
    X(source, VALUE, 0, PLAIN, PURE)         \
    X(now, VALUE, 0, PLAIN, PURE)            \
    X(clock, VALUE, 0, PLAIN, PURE)          \
    X(time_left, VALUE, 0, PLAIN, PURE)      \
    X(depth, VALUE, 0, PLAIN, PURE)          \
    X(has_trait, VALUE, 1, PLAIN, PURE)      \
    X(top_is, VALUE, 2, PLAIN, PURE)         \
    X(is_in, VALUE, 2, PLAIN, PURE)          \
    X(in_set, VALUE, 2, PLAIN, PURE)         \
    X(frames, VALUE, 3, PLAIN, PURE)         \
    X(immune, VALUE, 1, PLAIN, PURE)         \
    X(attribute, VALUE, 1, PLAIN, EFFECT)    \
    X(cooldown, VALUE, 2, PLAIN, PURE)       \
    X(despawning, VALUE, 0, PLAIN, PURE)     \
    X(anchored, VALUE, 0, PLAIN, PURE)       \
    X(seen, VALUE, 2, PLAIN, PURE)           \
    X(seen_frames, VALUE, 4, PLAIN, PURE)    \
    X(seen_is, VALUE, 3, PLAIN, PURE)        \
    X(distance, VALUE, 2, PLAIN, PURE)       \
    X(divide, VALUE, 3, PLAIN, EFFECT)       \
    X(modulo, VALUE, 3, PLAIN, EFFECT)       \
    X(random, VALUE, 1, PLAIN, EFFECT)       \
    X(chance, VALUE, 1, PLAIN, EFFECT)       \
    X(query, VALUE, 1, LIST, EFFECT)         \
    X(list_count, VALUE, 1, PLAIN, PURE)     \
    X(list_contains, VALUE, 2, PLAIN, PURE)  \
    X(list_get, VALUE, 3, PLAIN, EFFECT)     \
    X(list_set, VOID, 4, PLAIN, EFFECT)      \
    X(list_append, VOID, 2, PLAIN, EFFECT)   \
    X(list_clear, VOID, 1, PLAIN, EFFECT)    \
    X(select, VALUE, 4, LIST, EFFECT)        \
    X(gather, VALUE, 1, PLAIN, EFFECT)       \
    X(member, VALUE, 1, PLAIN, PURE)         \
    X(keep, VOID, 2, PLAIN, EFFECT)          \
    X(release, VOID, 0, PLAIN, EFFECT)       \
    X(store, VOID, 2, PLAIN, EFFECT)         \
    X(stir, VOID, 0, PLAIN, EFFECT)          \
    X(set_time_left, VOID, 1, PLAIN, EFFECT) \
    X(retime, VOID, 1, PLAIN, EFFECT)        \
    X(move, VOID, 1, PLAIN, EFFECT)          \
    X(become, VOID, 1, PLAIN, EFFECT)        \
    X(exit, VOID, 2, PLAIN, EFFECT)          \
    X(pop, VOID, 2, PLAIN, EFFECT)           \
    X(cancel, VOID, 2, PLAIN, EFFECT)        \
    X(arm, VOID, 2, PLAIN, EFFECT)           \
    X(disarm, VOID, 1, PLAIN, EFFECT)        \
    X(send, VOID, 4, LIST, EFFECT)           \
    X(delay, VOID, 5, LIST, EFFECT)          \
    X(push, VOID, 5, LIST, EFFECT)           \
    X(remove, VOID, 4, LIST, EFFECT)         \
    X(spawn, VOID, 4, LIST, EFFECT)          \
    X(despawn, VOID, 0, PLAIN, EFFECT)       \
    X(act, VOID, 2, LIST, EFFECT)            \
    X(begin, VOID, 4, LIST, EFFECT)          \
    X(spend, VOID, 1, PLAIN, EFFECT)         \
    X(recharge, VOID, 2, PLAIN, EFFECT)      \
    X(refill, VOID, 1, PLAIN, EFFECT)        \
    X(call, VOID, 5, LIST, EFFECT)           \
    X(abandon, VOID, 1, PLAIN, EFFECT)       \
    X(finish, VOID, 4, PLAIN, EFFECT)        \
    X(round, VALUE, 1, PLAIN, EFFECT)        \
    X(timed, VALUE, 0, PLAIN, PURE)          \
    X(base, VALUE, 0, PLAIN, PURE)           \
    X(declined, VOID, 3, PLAIN, EFFECT)      \
    X(fired, VOID, 1, PLAIN, EFFECT)         \
    X(switched, VOID, 1, PLAIN, EFFECT)

typedef enum pda_operation {
#define PDA_OPERATION(name, result, operands, list, effect) PDA_RUN_##name,
    PDA_OPERATIONS(PDA_OPERATION)
#undef PDA_OPERATION
        PDA_OPERATION_COUNT
} pda_operation;

/* ---- Reading this entity. A `site` is where in the tables to blame a fault. ---- */

static inline pda_value pda_run_self(pda_run *run) {
    return (pda_value)run->generations[run->slot] << 32 | run->slot;
}
static inline pda_value pda_run_sender(pda_run *run) {
    return run->sender;
}
static inline pda_value pda_run_input(pda_run *run) {
    return run->input;
}
static inline pda_value pda_run_argument(pda_run *run) {
    return run->argument;
}
/* In `prepare`: whether the push left out that value. */
static inline pda_value pda_run_lacks(pda_run *run, pda_value place) {
    return !(run->argument >> place & 1);
}
pda_value pda_run_source(pda_run *run);
static inline pda_value pda_run_now(pda_run *run) {
    return PDA_TICKS((pda_value)run->clock - 1);
}

/* The running frame's clock, as a plain count of ticks. */
static inline pda_value pda_run_clock(pda_run *run) {
    uint32_t frame = run->self->frames[run->frame];
    return pda_frame_clock(run, frame, pda_frame_of(run, frame));
}

pda_value pda_run_time_left(pda_run *run);
/* Whether the running frame is timed, and whether it is a base frame. */
pda_value pda_run_timed(pda_run *run);
static inline pda_value pda_run_base(pda_run *run) {
    return run->self->frames[run->frame] >= PDA_FRAME_BASE;
}
static inline pda_value pda_run_depth(pda_run *run) {
    return PDA_NUMBER(run->self->depth);
}
static inline pda_value pda_run_has_trait(pda_run *run, pda_value traits) {
    return (run->self->traits & (uint64_t)traits) != 0;
}

static inline pda_value pda_run_top_is(pda_run *run, pda_value first, pda_value last) {
    return (run->self->frames[run->self->depth] & PDA_FRAME_STATE) - (uint32_t)first <= (uint32_t)(last - first);
}

/* Whether the running frame's deepest state is among those ids. */
static inline pda_value pda_run_is_in(pda_run *run, pda_value first, pda_value last) {
    return (run->self->frames[run->frame] & PDA_FRAME_STATE) - (uint32_t)first <= (uint32_t)(last - first);
}

pda_value pda_run_in_set(pda_run *run, pda_value set, pda_value id);
pda_value pda_run_frames(pda_run *run, pda_value query, pda_value set, pda_value source);
pda_value pda_run_immune(pda_run *run, pda_value state);
/* Attributes and cooldowns go by their places in the character. This reads with modifiers and bounds. */
PDA_HOT pda_value pda_run_attribute(pda_run *run, pda_value place);
pda_value pda_run_cooldown(pda_run *run, pda_value query, pda_value place);
static inline pda_value pda_run_despawning(pda_run *run) {
    return (run->unsettled & PDA_DESPAWNING) != 0;
}

/* Whether anything queued or pending may belong to one of its states. */
static inline pda_value pda_run_anchored(pda_run *run) {
    return pda_has_pending(run) | ((run->unsettled & PDA_QUEUED) != 0);
}

/* ---- Reading others, as they stood when the tick began ---- */

PDA_HOT pda_value pda_run_seen(pda_run *run, pda_value entity, pda_value column);
pda_value pda_run_seen_frames(pda_run *run, pda_value entity, pda_value query, pda_value set, pda_value source);
/* Whether it was there, with a character among those ids. */
PDA_HOT pda_value pda_run_seen_is(pda_run *run, pda_value entity, pda_value first, pda_value last);
pda_value pda_run_distance(pda_run *run, pda_value a, pda_value b);

/* ---- Values ---- */

pda_value pda_run_divide(pda_run *run, pda_value a, pda_value b, pda_value site);
pda_value pda_run_modulo(pda_run *run, pda_value a, pda_value b, pda_value site);
pda_value pda_run_random(pda_run *run, pda_value below);
pda_value pda_run_chance(pda_run *run, pda_value odds);
pda_value pda_run_query(pda_run *run, pda_value query, uint32_t count, const pda_value *values);

/* `id` is a row of the tables' lists. Counts and indexes are numbers. */
pda_value pda_run_list_count(pda_run *run, pda_value id);
pda_value pda_run_list_contains(pda_run *run, pda_value id, pda_value value);
pda_value pda_run_list_get(pda_run *run, pda_value id, pda_value index, pda_value site);
void pda_run_list_set(pda_run *run, pda_value id, pda_value index, pda_value value, pda_value site);
void pda_run_list_append(pda_run *run, pda_value id, pda_value value);
void pda_run_list_clear(pda_run *run, pda_value id);

/* `select` and `gather` each open a level of members and give their plain count. `member` and `keep` read and write the
 * newest level, and `release` closes it. */
pda_value pda_run_select(pda_run *run, pda_value selector, pda_value limit, pda_value around, pda_value within,
                         uint32_t count, const pda_value *values);
pda_value pda_run_gather(pda_run *run, pda_value id);
pda_value pda_run_member(pda_run *run, pda_value index);
void pda_run_keep(pda_run *run, pda_value index, pda_value member);
void pda_run_release(pda_run *run);

/* ---- Changing this entity ---- */

/* Writes an attribute within its bounds. */
PDA_HOT void pda_run_store(pda_run *run, pda_value place, pda_value value);
/* Something that a watch or a bound reads has changed. */
static inline void pda_run_stir(pda_run *run) {
    run->unsettled |= PDA_STIRRED;
}
/* The first leaves an untimed frame alone; the second makes it timed. */
void pda_run_set_time_left(pda_run *run, pda_value time);
void pda_run_retime(pda_run *run, pda_value time);

/* Makes a state the running frame's deepest. `move` is for when the generator knows that nothing else changes by it. */
static inline void pda_run_move(pda_run *run, pda_value state) {
    uint32_t *frame = &run->self->frames[run->frame];
    *frame = (*frame & ~(uint32_t)PDA_FRAME_STATE) | (uint32_t)state;
}
PDA_HOT void pda_run_become(pda_run *run, pda_value id);
/* Exits the running frame's states at `level` and deeper. */
PDA_HOT void pda_run_exit(pda_run *run, pda_value level, pda_value reason);
/* Removes the running frame, which was in `state`, and first exits what is still active of it. */
PDA_HOT void pda_run_pop(pda_run *run, pda_value state, pda_value succeeded);
void pda_run_cancel(pda_run *run, pda_value set, pda_value site);

/* It wraps, since altered bytecode can leave any value in a timer's word. */
static inline int64_t pda_ticks_until(pda_value due, int64_t clock) {
    return (int64_t)((uint64_t)due - (uint64_t)clock);
}

/* The part of `arm` that has to do with the queue, or with a frame whose clock is stopped. */
void pda_requeue_timer(pda_run *run, uint32_t timer);
/* Sets one of the frame's timers to a tick of its clock. One that is due already goes into the queue. */
static inline void pda_run_arm(pda_run *run, pda_value timer, pda_value due) {
    uint32_t frame = run->self->frames[run->frame];
    pda_frame *cell = pda_frame_of(run, frame);
    int64_t ticks = pda_ticks_until(due, run->clock - cell->skew);
    cell->words[timer] = due;
    if (PDA_UNLIKELY(run->unsettled & PDA_QUEUED || frame & PDA_FRAME_SUSPENDED || ticks <= 0))
        pda_requeue_timer(run, (uint32_t)timer);
    else
        pda_wake_in(run, ticks);
}
void pda_run_disarm(pda_run *run, pda_value timer);

void pda_run_spend(pda_run *run, pda_value place);
void pda_run_recharge(pda_run *run, pda_value place, pda_value by);
void pda_run_refill(pda_run *run, pda_value place);
static inline void pda_run_despawn(pda_run *run) {
    run->unsettled |= PDA_DESPAWNING;
}

/* ---- Messages. `given` has a bit for each of the values that means something. ---- */

/* Gives where to write its values, or NULL if it is dropped. */
PDA_HOT pda_value *pda_post_input(pda_run *run, pda_entity target, pda_id input, pda_entity sender, uint32_t site);
static inline void pda_run_send(pda_run *run, pda_value target, pda_value input, pda_value sender, pda_value site,
                                uint32_t count, const pda_value *values) {
    pda_value *posted = pda_post_input(run, target, (pda_id)input, sender, (uint32_t)site);
    for (uint32_t i = 0; posted && i < count; i++) posted[i] = values[i];
}
void pda_run_delay(pda_run *run, pda_value target, pda_value input, pda_value sender, pda_value time, pda_value site,
                   uint32_t count, const pda_value *values);
/* The values are the duration and the variables. */
PDA_HOT void pda_run_push(pda_run *run, pda_value target, pda_value state, pda_value source, pda_value given,
                          pda_value site, uint32_t count, const pda_value *values);
/* The same into the own queue, as the last thing that its item does, so it need not wait if nothing else is there.
 * `values` has room for the state's duration and all of its variables, and is overwritten. */
PDA_HOT PDA_OWN_INLINE void pda_push_last(pda_run *run, pda_value state, pda_value source, pda_value given,
                                          pda_value site, pda_value *values);
/* The values are `count`, `stacks` and `by`. */
void pda_run_remove(pda_run *run, pda_value target, pda_value set, pda_value given, pda_value site, uint32_t count,
                    const pda_value *values);
/* `places` is where in the tables' ids the count and then the values' attributes are listed.
 * `into` is 1 + an own attribute, or 0. */
void pda_run_spawn(pda_run *run, pda_value character, pda_value places, pda_value into, pda_value site, uint32_t count,
                   const pda_value *values);
void pda_run_act(pda_run *run, pda_value action, pda_value site, uint32_t count, const pda_value *values);
/* It ends after `time` unless that is PDA_NEVER, and with the frame's state at `level` unless that is PDA_ANY. */
void pda_run_begin(pda_run *run, pda_value action, pda_value level, pda_value time, pda_value site, uint32_t count,
                   const pda_value *values);

/* ---- Scripts. Their code is called back through the queue with run->argument true for success. ---- */

/* Pushes for the script of the state at `level`, and calls `resume` when that frame has gone. */
void pda_run_call(pda_run *run, pda_value state, pda_value given, pda_value level, pda_value resume, pda_value site,
                  uint32_t count, const pda_value *values);
/* Gives up the running frame's call that would return to `resume`. */
void pda_run_abandon(pda_run *run, pda_value resume);
/* The script of the state at `level` has ended: queues `done`. */
void pda_run_finish(pda_run *run, pda_value level, pda_value done, pda_value succeeded, pda_value site);

/* The present item has taken one step too many. */
PDA_HOT void pda_run_away(pda_run *run, uint32_t site);
/* Counts a step of the present item, such as a round of a <repeat>. False, with a fault the first time, once there are
 * too many. */
static inline pda_value pda_run_round(pda_run *run, pda_value site) {
    if (PDA_LIKELY(++run->steps <= PDA_STEP_LIMIT)) return true;
    if (run->steps == PDA_STEP_LIMIT + 1) pda_run_away(run, (uint32_t)site);
    return false;
}

/* ---- The trace ---- */

void pda_trace_transition(pda_run *run, pda_step_kind kind, uint32_t site, pda_why why, pda_id other);

static inline void pda_run_declined(pda_run *run, pda_value site, pda_value why, pda_value other) {
    if (PDA_UNLIKELY(run->tracing))
        pda_trace_transition(run, PDA_STEP_DECLINED, (uint32_t)site, (pda_why)why, (pda_id)other);
}

static inline void pda_run_fired(pda_run *run, pda_value site) {
    if (PDA_UNLIKELY(run->tracing)) pda_trace_transition(run, PDA_STEP_TRANSITION, (uint32_t)site, PDA_WHY_NONE, 0);
}

static inline void pda_run_switched(pda_run *run, pda_value site) {
    if (PDA_UNLIKELY(run->tracing)) pda_trace_transition(run, PDA_STEP_SWITCH, (uint32_t)site, PDA_WHY_NONE, 0);
}

#endif
