/* A scenario as it was read: every name resolved and every expression checked against its tables. Reading runs no
 * world, and playing changes nothing here, so one Scenario serves any number of worlds. */
#pragma once
#include "pda/pda.h"
#include "scenario/shelf.h"

/* The manual's page on scenarios states the same numbers. */
enum {
    SCENARIO_MAX_LINES = 200000,
    SCENARIO_MAX_TICK = 100000000,
    SCENARIO_MIN_ENTITIES = 1024,
    SCENARIO_MESSAGES = 65536, /* in a wave */
    SCENARIO_EVENTS = 262144,  /* in a tick */
};

/* A name for an entity. `local.id` is its place in Scenario.actors. */
typedef struct Actor {
    Local local;
    const Character *character; /* NULL unless every line that binds the name says the same */
} Actor;

typedef enum CallKind {
    CALL_SPAWN,  /* character, arguments */
    CALL_SEND,   /* input, arguments, from */
    CALL_PUSH,   /* state, arguments, duration, from */
    CALL_REMOVE, /* match */
    CALL_SET,    /* attribute, value */
    CALL_DESPAWN,
    CALL_DRAW, /* draws */
} CallKind;

/* Something that the game does before a tick. What is optional and was not written is NULL. */
typedef struct Call {
    CallKind kind;
    Span span;
    const char *text; /* as written, without `at T` */
    const Actor *actor;
    const Character *character;
    const Input *input;
    const State *state;
    const Match *match;
    const Key *attribute;
    Arguments arguments; /* `index` is the runtime's id. A send's are complete */
    Expr *duration, *from, *value;
    VEC(int64_t) draws; /* as a pda_draw_fn returns them */
} Call;

/* `name NAME = EXPR`, or else `name NAME CHARACTER`. */
typedef struct Naming {
    const Actor *actor;
    Expr *entity;
    const Character *character;
} Naming;

typedef enum ExpectationKind {
    EXPECT_TRUE,       /* condition */
    EXPECT_STACK,      /* actor, frames */
    EXPECT_DID,        /* actor, action, count, arguments */
    EXPECT_ENDED,      /* the same, and reason */
    EXPECT_POPULATION, /* character, count */
    EXPECT_FAULT,      /* fault */
} ExpectationKind;

enum { ANY_REASON = -1 };

typedef struct Expectation {
    ExpectationKind kind;
    const char *text; /* as written, without `expect` */
    Expr *condition;
    const Actor *actor;
    Names frames;
    Words frame_words; /* the same, with their places */
    const GameAction *action;
    Arguments arguments; /* only those written */
    int reason;          /* a pda_reason, or ANY_REASON */
    const Character *character;
    uint64_t count;
    pda_fault fault;
} Expectation;

/* A line with a tick: exactly one of the last three is set. A `spawn` without `at` is a call that opens tick 0. */
typedef struct Cue {
    uint32_t tick;
    Span span;
    bool opening;
    const Call *call;
    const Naming *naming;
    const Expectation *expectation;
} Cue;

/* `query NAME = EXPR`. */
typedef struct Answer {
    const Query *query;
    Expr *value;
} Answer;

/* `explore CALL every T`. */
typedef struct Exploration {
    const Call *call;
    uint32_t every; /* ticks, at least 1 */
} Exploration;

typedef enum ClaimKind { CLAIM_NEVER, CLAIM_POSSIBLE } ClaimKind;

typedef struct Claim {
    ClaimKind kind;
    Span span;
    const char *text; /* the whole line, without its comment */
    Expr *condition;
    uint32_t ticks; /* in a row: the `for` of a `never`, else 1 */
} Claim;

typedef struct Measure {
    const char *name;
    Expr *value;
} Measure;

typedef struct Scenario {
    const Source *source;
    Tables *tables;
    uint64_t seed;
    VEC(Actor *) actors;
    VEC(Cue *) cues; /* as they are played: by tick; draws, then the other calls, then the rest, each in file order */
    uint32_t last_tick, expectation_count;
    VEC(Answer *) answers;
    VEC(const Key *) answer_reads; /* the attributes that answers read */
    bool answers_read_entities;

    VEC(Exploration *) explorations;
    bool bounded; /* it has a `within` */
    uint32_t within;
    VEC(Claim *) claims;
    VEC(Measure *) measures;
} Scenario;

/* Reads a file, and takes its tables from the shelf, whose arena must be the diagnostics'. NULL if there were errors.
 * Those of the tables are added to `diagnostics` for the first scenario that names them. */
Scenario *scenario_read(Diagnostics *diagnostics, Shelf *shelf, const char *path);
/* The same for UTF-8 text that is in memory. The tables' path is relative to the source's. */
Scenario *scenario_parse(Diagnostics *diagnostics, Shelf *shelf, const Source *source);
