/* Lists the slots of a bitmap. */
#include "pda/engine/marks.h"

uint32_t pda_list_marks(pda_marks marks, uint32_t block, uint32_t *slots) {
    uint32_t count = 0;
    for (uint32_t word = block * PDA_BLOCK_WORDS; word < (block + 1) * PDA_BLOCK_WORDS; word++)
        for (uint64_t bits = marks.words[word]; bits; bits &= bits - 1)
            slots[count++] = word * 64 + pda_lowest_bit(bits);
    return count;
}
