/* Who appears in a character's overview, and what they do to one another. All of it is about top-level states: what a
 * nested state does counts for the frame that holds it. */
#pragma once
#include "diagram/graph.h"

typedef struct Member {
    const State *state;
    bool own;         /* the character declares it, or uses it and stands in the same file */
    uint32_t layer;   /* from 1 if a base frame starts in it */
    Names alike;      /* other inherited states with the same restraints, which share its card */
    Inputs starters;  /* the inputs that start it on the character itself */
    uint32_t company; /* equal for members that all restraints treat alike; 0 if none touches them */
    GraphNode *node;
    Cluster *cluster;
} Member;
typedef VEC(Member *) Members;

/* A push, call, switch, removal or spawn. */
typedef struct Move {
    Member *from, *to;
    const Character *spawned; /* in place of `to` */
    const Match *removed;     /* in place of `to` */
    EdgeStyle style;
    const char *occasion;
    const Transition *transition; /* may be NULL */
    Span span;
} Move;

/* One `cancels`, `blocks`, `suspends` or `immune`, or one <remove>. */
typedef struct Restraint {
    Member *from;
    const State *holder;
    EdgeStyle style;
    const Match *match;
    const Members *targets; /* NULL for a match with `*` */
} Restraint;

typedef struct Cast {
    const DiagramSet *set;
    const Character *character;
    Members members;
    Map by_state;
    VEC(Move) moves;
    VEC(Restraint) restraints;
    uint32_t left_out; /* inherited states that do not appear */
    bool is_large;     /* so inherited states show their restraints on their cards alone */
} Cast;

Cast cast_gather(const DiagramSet *set, const Character *character);
/* Finds the restraints, adds the inherited states that restrain the character's own, and sorts members into companies.
 */
void cast_restrain(Cast *cast);
/* NULL if the state's frame does not appear. */
Member *cast_find(const Cast *cast, const State *state);
Member *cast_include(Cast *cast, const State *state);
/* Whether it, or a state inside it, cancels, blocks, suspends or gives immunity. */
bool state_restrains(const Model *model, const State *top);
