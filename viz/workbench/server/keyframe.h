/* All that a player needs to go on from between two ticks, also with another script or edited tables. */
#pragma once
#include "base/file.h"
#include "pda/snapshot.h"
#include "scenario/player.h"

typedef struct Keyframe {
    Arena arena;
    FileBytes save;
    Map names; /* handles by name, since another script may number its actors otherwise */
    uint64_t *births, spawns;
    uint32_t slots;
} Keyframe;

/* Fills one that is zero. Free its arena either way. */
pda_status keyframe_take(Keyframe *keyframe, const Player *player);
/* A refusal leaves the player as it was. `def` may be NULL. */
pda_status keyframe_restore(const Keyframe *keyframe, Player *player, const pda_restore_def *def);
