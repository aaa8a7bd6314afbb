/* Invents valid tables, and a stream of calls to play on them, from a seed. The names are fixed and the structure is
 * random. C leaves the order of a call's arguments open, so no call here draws in more than one of them. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "base/text.h"

/* Each set of tables leaves some out, since the generator makes leaner code for tables that lack a feature. */
typedef enum Feature {
    USES_ASYNC,
    USES_BLOCKS,
    USES_CHANNELS,
    USES_COOLDOWNS,
    USES_DELAYS,
    USES_DESPAWN,
    USES_DRAWS,
    USES_EXTENDS,
    USES_EXTREMES,
    USES_LISTS,
    USES_MODIFIERS,
    USES_NESTING,
    USES_OBSERVERS,
    USES_OTHERS,
    USES_PATTERNS,
    USES_REQUESTS,
    USES_SCRIPTS,
    USES_SELECTORS,
    USES_SPAWN,
    USES_STACKING,
    USES_STATE_VALUES,
    USES_SUSPENDS,
    USES_TIMERS,
    USES_WATCHES,
    FEATURE_COUNT
} Feature;

enum { INPUT_COUNT = 5, BASE_STATES = 3, PUSHED_STATES = 6, MOST_CHILDREN = 3, LAST_TICK = 80 };

typedef struct Inventor {
    Text out;
    uint64_t dice;
    uint32_t features;
    uint32_t children[BASE_STATES + PUSHED_STATES]; /* of each top-level state */
    uint32_t serial;                                /* for names that must differ */
} Inventor;

/* What may be written at some place in the tables. */
typedef struct Place {
    bool in_frame, timed, has_input, has_member, has_reason, has_result, owns_async;
    bool own_only; /* a watch: no other entity, no clock, no draw */
    uint32_t let;  /* the serial of a `let` that is in sight, or 0 */
    int depth;     /* how much further it may nest */
} Place;

typedef struct Option {
    bool allowed;
    const char *template;
} Option;

/* ---- dice.c ---- */

uint32_t roll(Inventor *inventor, uint32_t sides);
bool one_in(Inventor *inventor, uint32_t sides);
bool uses(const Inventor *inventor, Feature feature);
/* Whether the tables use the feature, and the dice agree. */
bool sometimes(Inventor *inventor, Feature feature, uint32_t sides);
/* One of the allowed templates. */
const char *pick(Inventor *inventor, const Option *options, uint32_t count);
#define PICK(...) pick(inventor, (const Option[]){__VA_ARGS__}, COUNT_OF(((const Option[]){__VA_ARGS__})))
/* Writes a template in which `{a|b|c}` is a choice, and `$` and a letter is something random:
 * N number, T time, B bool, E entity, S state value, M match, L list of matches, I input, P pushed state, d digit,
 * t short time, A actions, R script steps. */
void say(Inventor *inventor, Place place, const char *template);

/* ---- phrases.c ---- */

/* A template for one of those letters. */
const char *phrase_for(Inventor *inventor, Place place, char letter);

/* ---- actions.c ---- */

void invent_actions(Inventor *inventor, Place place);
void invent_steps(Inventor *inventor, Place place);

/* ---- tables.c and calls.c ---- */

const char *invent_tables(Inventor *inventor);
const char *invent_calls(Inventor *inventor, const char *tables_file);
