/* The constant tables that `pdac` makes and the runtime follows. Games do not need this header, and any release may
 * change it: PDA_FORMAT then changes too.
 *
 * Rows refer to one another by index and hold no pointers but strings. Index 0 of `states`, `sets`, `sites` and
 * `functions` means "none", so a field that is left out means nothing. */
#ifndef PDA_TABLES_H
#define PDA_TABLES_H

#include "pda.h"

#define PDA_FORMAT 1

typedef struct pda_run pda_run;
/* A guard, an action list or an expression: C, or the bytecode interpreter. */
typedef pda_value pda_function(pda_run *run);
/* Does a job for the blocks of slots from `first` up to `end`. */
typedef struct pda_worker pda_worker;
typedef void pda_block_fn(pda_worker *worker, uint32_t first, uint32_t end);
typedef struct pda_engine {
    pda_block_fn *run_wave, *publish;
} pda_engine;
/* An index into `functions`. Function 0 does nothing and gives 0. */
typedef uint32_t pda_code;

/* Rows `first` to `first + count - 1` of another table. */
typedef struct pda_rows {
    uint32_t first, count;
} pda_rows;

/* Ids `first` to `last`, both included. */
typedef struct pda_id_range {
    pda_id first, last;
} pda_id_range;

/* The value of `code` if there is one, else `constant`. */
typedef struct pda_operand {
    pda_value constant;
    pda_code code;
} pda_operand;

/* What reflection knows of a declaration or one of its members. NULL stands for "". */
typedef struct pda_decl {
    const char *name, *was, *label, *icon, *tooltip, *tags;
    pda_value value;
    pda_type type;
    pda_rows members; /* decls */
    bool is_list;
} pda_decl;

typedef struct pda_site {
    uint32_t file, line, column;
} pda_site;

/* A set of states, inputs or characters.
 *
 * An entity keeps 64 bits of *traits*, the union of those of its frames' states, so that most questions about its stack
 * need no search. If a frame is in the set, the entity has `trait`. If the set is `exact`, the converse holds too. */
typedef struct pda_id_set {
    uint64_t trait;
    pda_rows ranges; /* ranges, ascending */
    bool exact;
} pda_id_set;

enum pda_stacking { PDA_INDEPENDENT, PDA_KEEP, PDA_REPLACE, PDA_REFRESH, PDA_EXTEND, PDA_LONGEST };

enum pda_state_flag {
    PDA_STATE_STIRS = 1,        /* its coming or going may change a watch or a bound */
    PDA_STATE_SUSPENDS_ALL = 2, /* `suspends` holds every state */
    PDA_STATE_ANCHORS = 4,      /* it may own async actions, calls or queued timers, which end when it exits */
    PDA_STATE_HAS_DATA = 8,     /* from here on, of a top-level state. Its frame always needs a cell */
    PDA_STATE_TIMED = 16,       /* it has a `duration` */
    PDA_STATE_PER_SOURCE = 32,
    PDA_STATE_DECAYS = 64,   /* also of all inside it */
    PDA_STATE_WATCHED = 128, /* some `incoming` transition matches it */
    PDA_STATE_CAN_BE_BASE = 256,
    PDA_STATE_GLIMPSED = 512, /* of any state: others may ask for such a frame's source, stacks or time */
    PDA_STATE_SPANNED = 1024, /* its frame keeps its last duration, in `span_word` */
    PDA_STATE_EXITS = 2048,   /* path: it has code to run as it exits */
};

/* A frame is known by its deepest active state, so "path" fields cover a state and all that contain it. After the
 * tables' own states comes one for each character's floor, whose parent is the inherited floor. */
typedef struct pda_state {
    uint64_t traits; /* path */
    uint32_t row;    /* path: its transitions on input i are in cells[row + i] */
    uint32_t flags;
    pda_rows timers;                   /* path; timers. Timer n is due at the frame's word n */
    uint32_t blocks, immune, suspends; /* path; sets */
    pda_id parent, top, last;          /* `last` is the highest id inside it */
    uint32_t level;
    pda_code exit;      /* run->argument is the pda_reason */
    pda_code restart;   /* path: starts each `after` and `every` again */
    pda_code rearm;     /* evaluates its own times as on entry, for a save that lacks them */
    pda_code done;      /* its script has ended */
    pda_id leaf;        /* where entering it ends */
    pda_rows modifiers; /* path; modifiers */
    pda_rows fields;    /* fields; those of a top-level state begin with its variables */
    uint32_t site;
    int32_t priority; /* of its frame */

    /* Of a top-level state. A push carries values in run->given: the duration, then one for each variable. */
    pda_id_range bearers; /* the characters that it fits */
    pda_code prepare;     /* fills in the values that run->argument, a bit for each, says were not given */
    pda_time duration;    /* used if it is timed and has no `prepare` */
    pda_code bind;        /* copies the variables into the frame */
    pda_id opening;       /* what a new frame is in: the first state on the way to `leaf` that has code to run */
    pda_code start;       /* binds, and goes on from there */
    pda_id family;        /* the same for all that `to` joins */
    uint32_t stacking, max_stacks, channel;
    uint32_t stacks_word; /* 1 + the frame's word that counts its stacks, or 0 */
    uint32_t span_word;   /* if it is spanned: the frame's word that holds its last duration */
} pda_state;

/* The transition table, rows overlaid. A cell belongs to a state only if `input` is the input looked up. Its code tries
 * the frame's candidates from the leaf outward, and gives 1 if one took the input. */
typedef struct pda_cell {
    uint32_t input;
    pda_code code;
} pda_cell;

enum pda_input_flag {
    PDA_INPUT_FORCED = 1,
    PDA_INPUT_ON_FLOOR = 2,       /* some floor has a transition for it */
    PDA_INPUT_RAISED = 4,         /* some floor has one with a priority */
    PDA_INPUT_BLOCK_IS_FINAL = 8, /* `blockers` is exact, and no frame that blocks it can take it */
    PDA_INPUT_INVOLVED = 16,      /* it has a buffer, observers or patterns that hear it */
    PDA_INPUT_CHECKED = 32,       /* it has a parameter whose type lacks some values */
};

/* After the tables' own inputs come those that only the runtime offers: watches, `incoming`, and each `taken`. */
typedef struct pda_input {
    uint64_t blockers; /* traits of the states that block it */
    uint64_t takers;   /* traits of the pushed frames that may take it */
    uint32_t flags;
    uint32_t parameters;
    pda_id taken; /* the input of its second fall, or 0 */
    uint32_t buffer;
    int32_t priority;
    pda_rows hearings; /* hearings, in the order that completed patterns are offered */
} pda_input;

enum { PDA_PATTERN_FIRES = 0xFFFF };

typedef struct pda_pattern {
    pda_id input;
    uint32_t characters; /* a set: those that can take it */
    uint32_t symbols;
    pda_rows moves; /* moves: [progress * symbols + symbol] */
    uint32_t gap;   /* ticks; PDA_MAX_TICKS for none */
} pda_pattern;

/* One pattern's interest in one input. */
typedef struct pda_hearing {
    uint32_t pattern, symbol;
    pda_rows shared; /* ids: for each of the pattern's parameters, 1 + the input's that supplies it, or 0 */
} pda_hearing;

typedef struct pda_timer {
    pda_code code;   /* run->argument is the frame's time at which it was due */
    pda_code resume; /* of a script's thread that calls: goes on after the call */
    uint32_t level;  /* of its state */
    bool scripted;   /* a script waits on it, so no fault may drop it */
} pda_timer;

enum pda_modifier_part { PDA_MODIFIER_ADD, PDA_MODIFIER_PERCENT, PDA_MODIFIER_MULTIPLY, PDA_MODIFIER_OVERRIDE };

typedef struct pda_modifier {
    uint32_t attribute; /* its place in the character */
    uint32_t group;     /* or 0 */
    uint32_t parts;     /* a bit for each operand that is there */
    pda_operand add, percent, multiply, override;
} pda_modifier;

enum pda_field_kind {
    PDA_FIELD_VALUE,   /* of its type */
    PDA_FIELD_TIMER,   /* a tick of the frame's clock that is awaited, or PDA_NEVER */
    PDA_FIELD_ENTERED, /* the tick of the frame's clock at which its state was entered */
    PDA_FIELD_MOMENT,  /* a time on the frame's clock, in fixed point */
    PDA_FIELD_SHOWN,   /* a value that only the game reads, so that no hash or proof depends on it */
};

/* Names a word of a frame, so that hashes and saves depend on no layout. A list is its count, then `size` words. */
typedef struct pda_field {
    const char *name;
    uint32_t kind, word, size;
    pda_type type;
} pda_field;

enum pda_attribute_flag {
    PDA_ATTRIBUTE_HAS_MIN = 1,
    PDA_ATTRIBUTE_HAS_MAX = 2,
    PDA_ATTRIBUTE_STIRS = 4, /* a watch or a bound depends on it */
};

typedef struct pda_attribute {
    pda_id key;
    uint32_t word, size; /* a list's `word` is its count */
    uint32_t flags;
    uint32_t column; /* 1 + its place in what other entities see, or 0 */
    uint32_t decl;
    uint64_t modifiers; /* traits of the states that modify it */
    pda_operand value, min, max;
} pda_attribute;

typedef struct pda_cooldown {
    pda_id key;
    uint32_t word, charges, decl;
    pda_operand time;
} pda_cooldown;

/* A character's floor transitions of one priority. */
typedef struct pda_raised {
    int32_t priority;
    uint32_t row;
} pda_raised;

enum pda_character_flag {
    PDA_CHARACTER_LOOKS_AT_SPAWN = 1, /* a first value reads another entity */
    PDA_CHARACTER_SOUGHT = 2,         /* some selector with `within` may give it */
};

typedef struct pda_character {
    pda_rows bases;       /* ids: states, bottom first */
    pda_rows cooldowns;   /* cooldowns, inherited first */
    pda_rows attributes;  /* attributes, inherited first */
    pda_rows spawn_order; /* ids: places among its attributes */
    pda_rows position;    /* ids: likewise */
    pda_rows published;   /* ids: likewise, those that have a column */
    pda_rows moving;      /* ids: likewise, those whose bounds are not constant, in the order of spawning */
    pda_rows raised;      /* raised, in the order that they are offered */
    pda_id floor, last_heir;
    uint32_t stack, pending, flags;
} pda_character;

enum pda_list_home { PDA_LIST_IN_ATTRIBUTES, PDA_LIST_IN_FRAME, PDA_LIST_IN_DECLS };

typedef struct pda_list {
    uint32_t home, at, size;
} pda_list;

/* Its code finds the candidate in run->given[0], and the arguments after it. */
typedef struct pda_selector {
    pda_id_range characters;
    pda_code where, order;
    bool bounded;   /* it has `within` */
    bool shareable; /* its arguments include all that it reads of its caller */
} pda_selector;

/* A name or a tag, as the game may write it in a match. Sorted by bytes. */
typedef struct pda_word {
    const char *text;
    uint32_t set;
} pda_word;

/* Sorted by value. */
typedef struct pda_literal {
    pda_text value;
    const char *string;
} pda_literal;

/* What decides the size of a world's memory. Sizes are in words of 8 bytes. */
typedef struct pda_shape {
    uint32_t attribute_words;
    uint32_t owner_word, draws_word, begins_word; /* 1 + a word among the attributes, or 0 if the tables need none */
    uint32_t max_stack, max_pending;
    uint32_t first_clocked; /* no frame below this place ever has a timer or an end; the floor's place is 0 */
    uint32_t cell_words;    /* the most that a pushed frame needs */
    uint32_t inline_cells;  /* how many pushed frames' cells the record itself holds, at most 4 */
    pda_rows layers;        /* ids: 1 + the words that the floor needs, or 0 for no cell; then each base frame */
    uint32_t message_words, request_words, event_words; /* the most arguments; `request_words` is 1 more, or 0 */
    uint32_t queue_reserve;                             /* the most entries that no fault may drop */
    uint32_t member_levels, max_list;                   /* how deeply selections nest, and the longest list */
    uint32_t view_columns;                              /* values that others see; the first three are the position */
    bool viewed, view_frames;
    bool posts, pends; /* whether the tables ever send to another entity, and ever have pending work */
} pda_shape;

/* The traits that the runtime itself asks about. Each is exact. */
enum pda_trait { PDA_TRAIT_SUSPENDS = 1, PDA_TRAIT_IMMUNE = 2, PDA_TRAIT_HOLDS_REQUEST = 4, PDA_TRAIT_CHANNEL = 8 };

/* X(row type, name): each array of pda_tables. It has a `name` and a `name_count`. */
#define PDA_ARRAYS(X)            \
    X(pda_state, states)         \
    X(pda_cell, cells)           \
    X(pda_input, inputs)         \
    X(pda_character, characters) \
    X(pda_attribute, attributes) \
    X(pda_cooldown, cooldowns)   \
    X(pda_modifier, modifiers)   \
    X(pda_timer, timers)         \
    X(pda_raised, raised)        \
    X(pda_id_set, sets)          \
    X(pda_id_range, ranges)      \
    X(pda_id, ids)               \
    X(pda_list, lists)           \
    X(pda_selector, selectors)   \
    X(pda_pattern, patterns)     \
    X(pda_hearing, hearings)     \
    X(uint16_t, moves)           \
    X(pda_field, fields)         \
    X(pda_decl, decls)           \
    X(pda_word, words)           \
    X(pda_literal, literals)     \
    X(pda_site, sites)           \
    X(pda_path, files)

typedef const char *pda_path;
enum { PDA_KIND_COUNT = PDA_KIND_CONSTANT + 1 };

struct pda_tables {
    uint32_t format; /* PDA_FORMAT, and always first */
    uint32_t tick_rate;
    uint64_t fingerprint;
    pda_function *const *functions;
    uint32_t functions_count;
#define PDA_ARRAY(type, name) \
    const type *name;         \
    uint32_t name##_count;
    PDA_ARRAYS(PDA_ARRAY)
#undef PDA_ARRAY
    pda_rows kinds[PDA_KIND_COUNT]; /* decls: those of each pda_kind, by id */
    pda_id watch_input, incoming_input;
    pda_shape shape;
    uint64_t pushed_only; /* the traits that base frames do not give */
    const struct pda_selector_service
        *selector_service;               /* &pda_selectors if there are selectors, so others do not link it */
    const struct pda_bytecode *bytecode; /* what the interpreter reads, if that is in `functions` */
    const pda_engine *engine;            /* their own, or NULL */
};

extern const struct pda_selector_service pda_selectors;

#endif
