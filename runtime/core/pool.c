/* Lends pages to entities. Which page one gets never shows, only whether its block had any left. */
#include "core.h"

bool pda_claim_page(pda_pool *pool, uint32_t slot) {
    if (pool->page_of[slot]) return true;
    uint64_t *used = pool->used + (size_t)(slot / PDA_BLOCK) * PDA_BLOCK_WORDS;
    for (uint32_t word = 0; word < PDA_BLOCK_WORDS; word++) {
        if (used[word] == UINT64_MAX) continue;
        uint32_t page = word * 64 + pda_lowest_bit(~used[word]);
        if (page >= pool->block_pages) break;
        used[word] |= UINT64_C(1) << page % 64;
        pool->page_of[slot] = (uint16_t)(page + 1);
        return true;
    }
    return false;
}

void pda_release_page(pda_pool *pool, uint32_t slot) {
    if (!pool->page_of || !pool->page_of[slot]) return;
    uint32_t page = pool->page_of[slot] - 1U;
    pool->used[(size_t)(slot / PDA_BLOCK) * PDA_BLOCK_WORDS + page / 64] &= ~(UINT64_C(1) << page % 64);
    pool->page_of[slot] = 0;
}
