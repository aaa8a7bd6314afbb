/* Actions, and the steps of scripts. */
#pragma once
#include "model/expr.h"

typedef struct GameAction GameAction;
typedef VEC(struct Action *) Actions;

/* One `name: value`. `index` is the parameter's or the variable's place, or the attribute's. */
typedef struct Argument {
    const char *name;
    uint32_t index;
    Expr *value;
    bool implied; /* not written: a parameter's default, a forwarded value or a position */
} Argument;
/* In the order written. Those of an input or a game action are complete: the implied ones follow. */
typedef VEC(Argument *) Arguments;

/* One <if>, <elif> or <else>. */
typedef struct Branch {
    Expr *when; /* NULL for <else> */
    Actions body;
} Branch;

typedef enum ActionKind {
    ACTION_SET,      /* place, value */
    ACTION_ADD,      /* place, value */
    ACTION_APPEND,   /* list, value */
    ACTION_CLEAR,    /* list */
    ACTION_LET,      /* local, value */
    ACTION_IF,       /* branches */
    ACTION_SEND,     /* input, arguments, target, time (its delay), as. <forward> becomes these */
    ACTION_PUSH,     /* state or else value, arguments, target, time, as */
    ACTION_REMOVE,   /* match, target, count, stacks, by */
    ACTION_RECHARGE, /* cooldown, time */
    ACTION_SPEND,    /* cooldown: takes a charge, if there is one */
    ACTION_DO,       /* game_action, arguments, time */
    ACTION_SPAWN,    /* character, arguments, into */
    ACTION_DESPAWN,
    ACTION_EACH, /* selection, body. It holds no step */

    STEP_WAIT,    /* time */
    STEP_AWAIT,   /* inputs, value (its guard), within */
    STEP_CALL,    /* state, arguments, time, within */
    STEP_REQUIRE, /* value */
    STEP_FAIL,
    STEP_SEQUENCE, /* body, within. Also <run> itself */
    STEP_SELECT,   /* body, within */
    STEP_PARALLEL, /* body, until_any, within */
    STEP_REPEAT,   /* body, count, within */
} ActionKind;

/* An optional part that was not written is NULL. */
typedef struct Action {
    ActionKind kind;
    Span span;
    const char *note;
    Expr *place; /* EXPR_ATTRIBUTE, EXPR_VARIABLE, EXPR_ITEM, EXPR_PARAMETER, EXPR_INPUT_FOR or EXPR_TIME_LEFT */
    Expr *value;
    Expr *target; /* NULL for the entity's own queue: no target, or the literal `self` */
    Expr *time, *within, *as, *count, *stacks, *by;
    Arguments arguments;
    Actions body;
    VEC(Branch *) branches;
    Inputs inputs;
    const Attribute *into; /* the spawner's attribute that learns the new entity; a list gets it appended */
    bool until_any;
    union {
        const List *list;
        const Local *local;
        const Input *input;
        const State *state;
        const Match *match;
        const Cooldown *cooldown;
        const GameAction *game_action;
        const Character *character;
        const Selection *selection;
    };
} Action;

/* Calls `visit` on each action and then on those inside it. */
void actions_walk(const Actions *actions, void (*visit)(const Action *action, void *user), void *user);
/* expr_walk on each expression of this action, but not of those inside it. */
void action_walk_exprs(const Action *action, void (*visit)(const Expr *expr, void *user), void *user);
