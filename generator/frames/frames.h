/* Frame data: how long each skill takes to come out, to act and to recover, read from the tables without a world. */
#pragma once
#include "base/text.h"
#include "model/model.h"

/* A count of ticks that is decided as the game runs. It is later than any that is known. */
#define TICKS_VARY INT64_MAX

/* Ticks from the skill's start in which a transition on an input ends it or starts another: `from` <= tick < `until`.
 */
typedef struct Cancel {
    const Transition *transition;
    int64_t from, until;
} Cancel;

/* One way of starting a skill, and how it runs if nothing disturbs it. */
typedef struct Move {
    const Character *character;
    const Transition *starter;
    const State *state;
    const Arguments *arguments;
    const Expr *time; /* the push's `for` */

    bool timed, acts;
    int64_t first, last, total; /* the ticks on which it first and last acts on another entity, and on which it ends */
    VEC(const Cooldown *) cooldowns; /* that it uses or spends */
    VEC(Cancel *) cancels;
    Map listed; /* the ids of their transitions */
} Move;
typedef VEC(Move *) Moves;

/* Every timed skill, under the character that declares what starts it. */
Moves moves_of(const Model *model);
/* Fills in what follows `time`. */
void move_play(Arena *arena, Move *move);
/* An expression's value for a character as it is spawned. False if that is not known. */
bool value_at_spawn(const Character *character, const Expr *expr, int64_t *value);

const char *moves_markdown(const Model *model, Moves moves);
const char *moves_csv(const Model *model, Moves moves);
