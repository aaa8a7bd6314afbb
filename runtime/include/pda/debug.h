/* Looking inside a world: a trace of every step, the answer to "why not?", and a say in random draws. */
#ifndef PDA_DEBUG_H
#define PDA_DEBUG_H

#include "pda.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Why an input was not taken, or a push did not land. */
typedef enum pda_why {
    PDA_WHY_NONE,
    PDA_WHY_UNHANDLED,   /* no active state has a transition for it */
    PDA_WHY_BLOCKED,     /* `other` blocks it */
    PDA_WHY_SUSPENDED,   /* its frame is suspended */
    PDA_WHY_WINDOW,      /* outside `from` and `until` */
    PDA_WHY_GUARD,       /* `when` is false */
    PDA_WHY_COOLDOWN,    /* cooldown `other` has no charge */
    PDA_WHY_COST,        /* too little of attribute `other` */
    PDA_WHY_IMMUNE,      /* `other` is immune to the push */
    PDA_WHY_GONE,        /* the entity despawns first */
    PDA_WHY_UNFIT,       /* the state belongs to another character */
    PDA_WHY_INTERCEPTED, /* an `incoming` transition took it */
    PDA_WHY_NO_TIME,     /* its duration is not above 0 */
    PDA_WHY_KEPT,        /* stacking="keep" */
    PDA_WHY_NO_ROOM,     /* a fault */
} pda_why;

/* A few words, such as "blocked". NULL for a value that is no pda_why. */
const char *pda_why_name(pda_why why);

typedef enum pda_step_kind {
    PDA_STEP_INPUT,      /* input `id` begins to fall, with `arguments`, from `sender` */
    PDA_STEP_DECLINED,   /* a frame in `state`, or one of its transitions, does not fire: `why`, `other` */
    PDA_STEP_TRANSITION, /* a transition fires in a frame that is in `state` */
    PDA_STEP_TAKEN,      /* input `id` has been taken */
    PDA_STEP_UNTAKEN,    /* nothing took it */
    PDA_STEP_BUFFERED,   /* it waits as the request */
    PDA_STEP_PUSH,       /* a frame of `state` lands, from `sender`, for `time` if that is above 0 */
    PDA_STEP_RESTACK,    /* a push renews the frame of `state` that is there: `time` left, `other` stacks */
    PDA_STEP_WAITING,    /* a push of `state` waits for its channel */
    PDA_STEP_REFUSED,    /* a push of `state` does not land: `why`, `other` */
    PDA_STEP_SWITCH,     /* the frame is now in `state` */
    PDA_STEP_POP,        /* the frame that was in `state` is gone: `other` is a pda_reason */
    PDA_STEP_EVENT,      /* `event`, whose sequence is not known yet */
    PDA_STEP_SETTLED,    /* the entity has finished an item */
} pda_step_kind;

typedef struct pda_step {
    pda_step_kind kind;
    uint32_t tick, wave;
    pda_entity entity;
    pda_id id;
    pda_id state; /* PDA_NONE for the floor */
    pda_why why;
    pda_id other;
    pda_entity sender;
    pda_time time;
    const pda_value *arguments;
    const pda_event *event;
    const char *file; /* of the transition or action, or "" */
    uint32_t line, column;
} pda_step;

/* Called in the middle of a tick, on the ticking thread. It may read the world, but not change it. An entity's steps
 * come in order; within a wave, different entities' steps may be interleaved. */
typedef void pda_trace_fn(void *user, const pda_step *step);
/* NULL turns it off, after which it costs nothing. A traced world uses one thread. */
void pda_set_trace(pda_world *world, pda_trace_fn *trace, void *user);

/* A random draw, which has `outcomes` possible results, 0 upward. For `chance`, 1 is true. */
typedef struct pda_draw {
    pda_entity entity;
    uint32_t tick, number;
    bool is_chance;
    int64_t outcomes;
    int64_t result;  /* what the seed gives */
    pda_number odds; /* the argument of `chance` */
} pda_draw;

/* Returns the result to use, which is then kept among the outcomes. */
typedef int64_t pda_draw_fn(void *user, const pda_draw *draw);
/* NULL turns it off. Such a world uses one thread. */
void pda_set_draw(pda_world *world, pda_draw_fn *draw, void *user);

typedef struct pda_explanation {
    bool taken;
    bool buffered; /* not taken, but it would wait as the request */
    pda_why why;   /* the first reason that a transition for it met; else blocked, suspended or unhandled */
    pda_id state;  /* the state of the frame that would take it, or that declined; PDA_NONE for the floor */
    pda_id other;  /* see pda_why */
    const char *file;
    uint32_t line;
} pda_explanation;

/* Would this input be taken if it were the entity's only call before the next tick, and if not, why? The entity's
 * timers of that tick are allowed for. Nothing changes. For greyed buttons and bots. */
pda_status pda_explain(pda_world *world, pda_entity entity, pda_id input, const pda_value *arguments, size_t count,
                       pda_entity sender, pda_explanation *explanation);

/* A hash of all that the simulation depends on, taken between ticks over names and values, not bytes: equal on every
 * platform, for both kinds of code and any number of threads. Calls that wait for the next tick are not in it. */
uint64_t pda_hash(pda_world *world);

#ifdef __cplusplus
}
#endif
#endif
