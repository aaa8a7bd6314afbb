/* Sets of slots, as bitmaps with a summary. Going through one gives slot order, and skips empty stretches.
 * A block of slots has bytes of its own throughout, so threads that own different blocks need no lock. */
#ifndef PDA_ENGINE_MARKS_H
#define PDA_ENGINE_MARKS_H

#include <stdbool.h>
#include <stdint.h>

enum { PDA_BLOCK_BITS = 9, PDA_BLOCK = 1 << PDA_BLOCK_BITS, PDA_BLOCK_WORDS = PDA_BLOCK / 64 };

typedef struct pda_marks {
    uint64_t *words;
    bool *blocks; /* whether any of the block's words is not 0 */
} pda_marks;

/* `bits` is not 0. */
static inline uint32_t pda_lowest_bit(uint64_t bits) {
#if defined(__GNUC__) && UINTPTR_MAX > UINT32_MAX
    return (uint32_t)__builtin_ctzll(bits);
#elif defined(__GNUC__)
    return (uint32_t)bits ? (uint32_t)__builtin_ctz((uint32_t)bits)
                          : 32 + (uint32_t)__builtin_ctz((uint32_t)(bits >> 32));
#else
    uint32_t place = 0;
    while (!(bits >> place & 1)) place++;
    return place;
#endif
}

static inline bool pda_is_marked(pda_marks marks, uint32_t slot) {
    return marks.words[slot / 64] >> slot % 64 & 1;
}

static inline void pda_mark(pda_marks marks, uint32_t slot) {
    marks.words[slot / 64] |= UINT64_C(1) << slot % 64;
    marks.blocks[slot / PDA_BLOCK] = true;
}

/* Lists a block's slots, at most PDA_BLOCK, and gives their count. */
uint32_t pda_list_marks(pda_marks marks, uint32_t block, uint32_t *slots);

/* The same, and clears them. */
static inline uint32_t pda_take_marks(pda_marks marks, uint32_t block, uint32_t *slots) {
    if (!marks.blocks[block]) return 0;
    uint32_t count = pda_list_marks(marks, block, slots);
    marks.blocks[block] = false;
    for (uint32_t i = 0; i < PDA_BLOCK_WORDS; i++) marks.words[block * PDA_BLOCK_WORDS + i] = 0;
    return count;
}

#endif
