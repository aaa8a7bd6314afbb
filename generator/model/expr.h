/* Expressions whose names are resolved and whose types are checked. Every value is 64 bits:
 *   number  fixed point, 10000 to 1      time   ticks, in the same fixed point      bool  0 or 1
 *   entity  a handle, 0 for none         state  a State's id, 0 for none
 *   text    pda_text() of its bytes      enum   the value's place, from 0 */
#pragma once
#include <stdbool.h>

#include "base/source.h"
#include "pda/fixed.h"

typedef struct Attribute Attribute;
typedef struct Character Character;
typedef struct Constant Constant;
typedef struct Cooldown Cooldown;
typedef struct Enum Enum;
typedef struct Expr Expr;
typedef struct Function Function;
typedef struct Input Input;
typedef struct Key Key;
typedef struct Query Query;
typedef struct Selector Selector;
typedef struct State State;
typedef struct Variable Variable;

typedef VEC(Expr *) Exprs;
typedef VEC(Input *) Inputs;

/* TYPE_ERROR marks what has been reported already. A model without errors has none. */
typedef enum TypeKind {
    TYPE_ERROR,
    TYPE_NUMBER,
    TYPE_TIME,
    TYPE_BOOL,
    TYPE_ENTITY,
    TYPE_STATE,
    TYPE_TEXT,
    TYPE_ENUM
} TypeKind;

typedef struct Type {
    TypeKind kind;
    const Enum *enumeration;
} Type;

/* A <let>, an `it`, a parameter of a function, selector or query, or an entity's name in a scenario. */
typedef struct Local {
    const char *name;
    Type type;
    Span span;
    uint32_t id; /* from 0, unique in the model; a scenario numbers its own */
    /* What an entity is known to be, or NULL. It settles `e.x` when attributes of that name differ in type. */
    const Character *character;
} Local;
typedef VEC(Local *) Locals;

typedef struct IdRange {
    uint32_t first, last;
} IdRange;

typedef VEC(IdRange) IdRanges;

/* A list of matches, resolved to sorted ranges of ids with gaps between them. Of states: a frame matches if its deepest
 * active state is in a range. Of inputs, for `blocks`: the inputs that it names. Equal texts share one Match. */
typedef struct Match {
    const char *text;
    uint32_t id; /* its place in Model.matches */
    bool of_inputs;
    IdRanges ranges;
} Match;

/* Exactly one of the first three is set, or else `key` and `entity`, in a scenario. */
typedef struct List {
    const Constant *constant;
    const Attribute *attribute;
    const Variable *variable;
    const Key *key;
    Expr *entity;
} List;

/* What <each>, count and first go through: a selector with its arguments, or a list. */
typedef struct Selection {
    const Selector *selector;
    Exprs arguments; /* one for each parameter */
    List list;
    Local *it;
    Expr *filter; /* or NULL */
} Selection;

typedef enum FrameQuery { FRAMES_HAS, FRAMES_COUNT, FRAMES_STACKS, FRAMES_REMAINING, FRAMES_TOP } FrameQuery;
typedef enum CooldownQuery { COOLDOWN_READY, COOLDOWN_CHARGES, COOLDOWN_REMAINING } CooldownQuery;

typedef enum ExprKind {
    EXPR_CONSTANT, /* value. All that can be folded without a fault is folded */
    EXPR_OPERATOR, /* op on operands */
    EXPR_AND,      /* operands, evaluated only as far as needed */
    EXPR_OR,
    EXPR_IF,
    EXPR_LOCAL,     /* local */
    EXPR_ATTRIBUTE, /* attribute, with its modifiers and bounds */
    EXPR_BASE,      /* attribute, as stored */
    EXPR_VARIABLE,  /* variable */
    EXPR_PARAMETER, /* parameter: `input.x` */
    EXPR_INPUT_FOR, /* `input.for`, in an `incoming` transition */
    EXPR_GOT,       /* input */
    EXPR_SENDER,
    EXPR_SELF,
    EXPR_SOURCE,
    EXPR_OWNER,
    EXPR_NOW,
    EXPR_ELAPSED, /* state: whose age */
    EXPR_TIME_LEFT,
    EXPR_STACKS,
    EXPR_DEPTH,     /* `entity` only in a scenario */
    EXPR_REASON,    /* in <exit> */
    EXPR_SUCCEEDED, /* in a `done` transition */
    EXPR_FRAMES,    /* frames; of `entity` if that is set */
    EXPR_COOLDOWN,  /* cooldown; `entity` only in a scenario */
    EXPR_REMOTE,    /* key, of `entity` */
    EXPR_IS,        /* character, of `entity` */
    EXPR_EXISTS,    /* `entity` */
    EXPR_DISTANCE,  /* operands */
    EXPR_ITEM,      /* list[operands[0]] */
    EXPR_CONTAINS,  /* list, operands[0] */
    EXPR_COUNT,     /* selection */
    EXPR_FIRST,     /* selection */
    EXPR_RANDOM,    /* operands[0] */
    EXPR_CHANCE,    /* operands[0] */
    EXPR_CALL,      /* function, with an operand for each parameter */
    EXPR_QUERY,     /* query, likewise */
} ExprKind;

struct Expr {
    ExprKind kind;
    Type type;
    Span span;
    const char *text;     /* as written, on the root of a setting or an argument; else NULL */
    const Expr *unfolded; /* of a constant that was computed: how */
    Exprs operands;
    Expr *entity; /* the other entity that is read, or NULL */
    union {
        int64_t value;
        pda_op op;
        const Local *local;
        const Attribute *attribute;
        const Variable *variable;
        const Input *input;
        const State *state;
        const Key *key;
        const Character *character;
        const Function *function;
        const Query *query;
        const List *list;
        const Selection *selection;
        struct {
            const char *name;
            const Inputs *inputs; /* those that may be the one being taken; each has the parameter */
        } parameter;
        struct {
            FrameQuery query;
            const Match *match;
            Expr *source; /* the second argument, or NULL */
        } frames;
        struct {
            CooldownQuery query;
            const Key *key;
            const Cooldown *own; /* NULL with `entity` */
        } cooldown;
    };
};

/* Calls `visit` on `expr` and then on everything inside it, but not on the bodies of what it calls. NULL is allowed. */
void expr_walk(const Expr *expr, void (*visit)(const Expr *expr, void *user), void *user);
/* expr_walk on a selection's arguments and filter. */
void selection_walk_exprs(const Selection *selection, void (*visit)(const Expr *expr, void *user), void *user);
bool match_contains(const Match *match, uint32_t id);
/* Sorts them, and joins those that touch. */
void ranges_normalise(IdRanges *ranges);
bool type_equal(Type a, Type b);
const char *type_name(Type type);
