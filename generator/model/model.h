/* A set of tables with every name resolved and every rule checked: what lowering, diagrams and scenarios read.
 * Inheritance between states is already flattened. Arrays are in document order, and a declaration's `id` is its place
 * in the model's array unless a comment says otherwise. Whatever is optional and was not written is NULL or 0. */
#pragma once
#include "base/map.h"
#include "model/action.h"

/* What every declaration has. It is always the first member. */
typedef struct Decl {
    const char *name;
    Span span;
    const char *note;
    const char *was;                    /* its name in earlier versions of the tables, for saves */
    const char *label, *icon, *tooltip; /* for the game to show; the tooltip's {expressions} are filled in */
    uint32_t id;
} Decl;

struct Constant {
    Decl decl;
    Type type;
    bool is_list;
    VEC(int64_t) values; /* one, unless it is a list */
    const Expr *written; /* its `value` */
};

struct Enum {
    Decl decl;
    Names values;
};

typedef struct Parameter {
    Decl decl;
    Type type;
    Expr *value;  /* a constant; NULL if it must be given */
    Local *local; /* in a function, selector or query */
} Parameter;
typedef VEC(Parameter *) Parameters;

/* A minimal automaton over the inputs that a pattern names. State 0 is "no progress". Restarting is built in: an input
 * that spoils a match leads to what is left of it, or to 0. */
enum { PATTERN_FIRES = 0xFFFF };
typedef struct Pattern {
    const char *text;
    Inputs heard;
    uint32_t state_count;
    uint16_t *next; /* [state * heard.count + place in heard]: a state, or PATTERN_FIRES, after which progress is 0 */
    bool has_gap;
    uint32_t gap; /* ticks */
} Pattern;

struct Input {
    Decl decl;
    Names tags;
    Parameters parameters;
    bool forced;
    uint32_t buffer; /* ticks */
    int32_t priority;
    Pattern *pattern;
};

/* An <action>: something that the game does. */
struct GameAction {
    Decl decl;
    Parameters parameters;
    bool async;
    bool only_server, only_client;
};

struct Function {
    Decl decl;
    const Character *character;
    Parameters parameters;
    Expr *body;
};

struct Query {
    Decl decl;
    Parameters parameters;
    Type type;
};

struct Selector {
    Decl decl;
    const Character *character; /* where it stands */
    const Character *of;
    Parameters parameters;
    Local *it;
    Expr *around, *within, *where, *order;
    uint32_t limit;
};

/* The name of an attribute or a cooldown, by which the game and other entities reach it in any character that has it.
 * Attributes of one name and different types or listness have different keys. */
struct Key {
    const char *name;
    uint32_t id;
    Type type;
    bool is_list;
};

/* One character's view of an attribute. An heir that does not restate it shares its parent's Attribute. `decl.id` is
 * its place in Character.attributes, which is the same in every heir. Expressions point to their own character's view.
 */
struct Attribute {
    Decl decl;
    const Key *key;
    const Character *character; /* who declared or last restated it */
    const Attribute *origin;    /* the first declaration, perhaps itself */
    Type type;
    uint32_t size; /* above 0 for a list */
    Expr *value, *min, *max;
};

/* Inherited and restated like an attribute. */
struct Cooldown {
    Decl decl;
    const Key *key;
    const Character *character;
    const Cooldown *origin;
    Expr *time;
    uint32_t charges;
};

/* `decl.id` is its place in State.variables. `value` may read the bearer, `source` and the variables before it. */
struct Variable {
    Decl decl;
    const State *state;
    Type type;
    uint32_t size; /* above 0 for a list */
    Expr *value;
};

typedef struct Modifier {
    Span span;
    const char *note;
    const Attribute *attribute;
    Expr *add, *percent, *multiply, *override;
    const char *group;
} Modifier;

typedef enum Trigger {
    TRIGGER_INPUT,    /* inputs */
    TRIGGER_TAKEN,    /* inputs */
    TRIGGER_INCOMING, /* incoming */
    TRIGGER_AFTER,    /* time */
    TRIGGER_EVERY,    /* time */
    TRIGGER_WATCH,    /* when */
    TRIGGER_DONE,     /* on_success, on_failure */
} Trigger;

typedef enum Outcome { OUTCOME_STAY, OUTCOME_SWITCH, OUTCOME_POP, OUTCOME_POP_FAILURE } Outcome;

typedef struct Cost {
    const Attribute *attribute;
    Expr *amount;
} Cost;

typedef struct Transition {
    Span span;
    const char *note;
    uint32_t id; /* from 0, unique in the model */
    const State *holder;
    Trigger trigger;
    Inputs inputs;
    const Match *incoming;
    Expr *time;
    bool on_success, on_failure;
    Expr *when, *from, *until;
    VEC(const Cooldown *) uses;
    VEC(Cost *) costs;
    Actions actions;
    const Action *push; /* the last of `actions`, if it was written as push="..." */
    Outcome outcome;
    const State *to;
    Arguments arguments; /* variables, when `to` lies in another top-level state */
    bool pass;
    bool raised; /* a floor transition with a priority; never a timer */
    int32_t priority;
} Transition;

typedef enum Stacking {
    STACKING_INDEPENDENT,
    STACKING_KEEP,
    STACKING_REPLACE,
    STACKING_REFRESH,
    STACKING_EXTEND,
    STACKING_LONGEST
} Stacking;

typedef VEC(State *) States;

/* `decl.id` counts from 1, parents before their children, so a state and all inside it are ids `decl.id` to `last_id`.
 */
struct State {
    Decl decl;
    uint32_t last_id;
    const char *path;           /* from its top-level state: "Swing.Windup" */
    const char *full_name;      /* unique: "Unit.Swing.Windup", or the path of a state that stands in <tables> */
    const Character *character; /* where it stands, or its `of`; NULL if it fits anyone */
    bool global;                /* it stands in <tables> */
    bool final;                 /* it is meant never to be left */
    State *parent, *top, *initial;
    uint32_t level; /* 0 for a top-level state */
    States children;

    Names tags;
    const Match *blocks, *immune, *cancels, *suspends;
    bool holds_request;
    VEC(Modifier *) modifiers;
    VEC(Actions *) enter, exit; /* a list for each <enter> or <exit>, inherited first; <despawn/> ends only its own */
    Action *run;
    VEC(Transition *) transitions;

    /* Of a top-level state. */
    const State *extends;
    VEC(Variable *) variables;
    Expr *duration;
    int32_t priority;
    Stacking stacking;
    uint32_t max_stacks; /* at least 1 */
    bool per_source, restart_timers, decay_one;
    const char *channel;
    bool can_be_base; /* some character's base frame starts in it or can switch to it */
};

struct Character {
    Decl decl;
    const Character *parent;
    VEC(Character *) heirs;          /* the direct ones */
    VEC(Attribute *) attributes;     /* inherited first */
    VEC(Attribute *) spawn_order;    /* the same, each after those that its value and bounds read */
    VEC(Cooldown *) cooldowns;       /* inherited first */
    States states;                   /* the top-level ones that stand in it */
    States bases;                    /* bottom first, inherited ones included */
    VEC(const Attribute *) position; /* none, two or three; inherited if not restated */
    uint32_t stack, pending;
    /* Holds its own floor transitions and nothing else. Its `parent` is the parent's floor, its `top` the eldest floor,
     * and its id is states.count + 1 + the character's id. It is not in Model.states, and matches nothing. */
    State *floor;
};

/* A place where states are named, for renaming one. Either `state` or `word` is set. */
typedef struct Mention {
    Span span;
    const char *text; /* perhaps dotted */
    const State *state;
    const Match *word; /* all that it matches */
} Mention;

typedef struct Model {
    Arena *arena;
    uint32_t tick_rate;
    uint64_t fingerprint; /* see pda_fingerprint */
    VEC(const Source *) sources;
    VEC(Constant *) constants;
    VEC(Enum *) enums; /* the first is the built-in Reason: switched, popped, expired, removed */
    Inputs inputs;
    VEC(GameAction *) game_actions;
    VEC(Function *) functions;
    VEC(Query *) queries;
    VEC(Selector *) selectors;
    VEC(Character *) characters; /* parents before their heirs, each followed at once by all of its heirs */
    States states;               /* nested ones too; the state with id n is items[n - 1] */
    VEC(Key *) attribute_keys, cooldown_keys;
    VEC(Match *) matches;
    VEC(Match *) words;      /* one for each name, tag or `*` that matches some state */
    Names texts;             /* each distinct literal but '' */
    VEC(Mention *) mentions; /* also in the scenarios that were read against it; heirs repeat their bases' */
    uint32_t local_count, transition_count;
    struct Checker *checker; /* kept for scenarios */
} Model;

/* Whether `character` is `ancestor` or one of its heirs. */
bool character_is(const Character *character, const Character *ancestor);
/* Whether `inner` is `outer` or lies inside it. */
bool state_contains(const State *outer, const State *inner);
/* The parameter's place, or -1. */
int parameter_index(const Parameters *parameters, const char *name);
/* Calls `visit` on each list of actions that stands in this state itself: enter, exit, run and its transitions'. */
void state_walk_actions(const State *state, void (*visit)(const Action *action, void *user), void *user);
/* expr_walk on every expression that stands in this state itself, those of its actions included. */
void state_walk_exprs(const State *state, void (*visit)(const Expr *expr, void *user), void *user);
/* expr_walk that also goes into the functions and selectors that are used, once each. */
void expr_walk_deep(Arena *arena, const Expr *expr, void (*visit)(const Expr *expr, void *user), void *user);
void model_mention(Model *model, Mention mention);
/* The state, or the floor, with this id. */
State *model_state(const Model *model, uint32_t id);
/* One more than the highest id of a state or a floor. */
uint32_t model_state_end(const Model *model);
/* The highest id among a character and its heirs. */
uint32_t character_last_heir(const Character *character);
/* A value as a designer would write it: `12.5`, `30t`, `'swing'`, `School.fire`. An entity is `none` or `#slot`. */
const char *value_text(const Model *model, Type type, int64_t value);
