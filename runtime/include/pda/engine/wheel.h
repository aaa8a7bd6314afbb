/* Who may have work on which tick. Each slot has one byte, which names a turn of the wheel, and each block of slots a
 * bit for every turn that it may hold. So a tick searches only the blocks that have work, and all is small enough to
 * stay in the cache. */
#ifndef PDA_ENGINE_WHEEL_H
#define PDA_ENGINE_WHEEL_H

#include "marks.h"

enum { PDA_TURNS = 64 };

typedef struct pda_wheel {
    uint8_t *turns; /* by slot: PDA_TURNS + its wake's remainder, or 0 */
    uint64_t *blocks;
} pda_wheel;

/* `wake` is the record's, and replaces what the wheel knew of it. */
static inline void pda_schedule(pda_wheel wheel, uint32_t slot, uint32_t wake) {
    wheel.blocks[slot / PDA_BLOCK] |= UINT64_C(1) << wake % PDA_TURNS;
    wheel.turns[slot] = (uint8_t)(wake % PDA_TURNS + (wake ? PDA_TURNS : 0));
}

/* Lists those of a block that wake when the clock reads this, or any multiple of PDA_TURNS later, and gives their
 * count. Each must then be scheduled again. */
uint32_t pda_take_turn(pda_wheel wheel, uint32_t block, uint32_t clock, uint32_t *slots);

#endif
