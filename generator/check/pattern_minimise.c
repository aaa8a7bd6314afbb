/* Hopcroft's minimisation. States start in one block, which is split by acceptance and then by where moves lead, until
 * no block can tell another's members apart. The smaller half of a split is always the new block, and the new blocks
 * are the work list, so a state is looked at a logarithmic number of times. */
#include <string.h>

#include "check/pattern_automaton.h"

/* A stretch of `Partition.states`, with its marked members at the front. */
typedef struct Block {
    uint32_t start, end, marked;
} Block;

typedef struct Partition {
    uint32_t *states, *place_of, *block_of;
    Block *blocks;
    uint32_t count;
    Ids touched; /* the blocks with marked members */
} Partition;

Arrivals dfa_arrivals(Arena *arena, const Dfa *dfa) {
    size_t cells = (size_t)dfa->count * dfa->symbols;
    Arrivals arrivals = {NEW_ARRAY(arena, uint32_t, cells + 1), NEW_ARRAY(arena, uint32_t, cells)};
    for (uint32_t state = 0; state < dfa->count; state++) {
        for (uint32_t symbol = 0; symbol < dfa->symbols; symbol++) {
            arrivals.first[dfa_next(dfa, state, symbol) * dfa->symbols + symbol]++;
        }
    }
    for (size_t cell = 0; cell < cells; cell++) arrivals.first[cell + 1] += arrivals.first[cell];
    for (uint32_t state = 0; state < dfa->count; state++) {
        for (uint32_t symbol = 0; symbol < dfa->symbols; symbol++) {
            arrivals.from[--arrivals.first[dfa_next(dfa, state, symbol) * dfa->symbols + symbol]] = state;
        }
    }
    return arrivals;
}

static Partition one_block(Arena *arena, uint32_t count) {
    Partition partition = {.states = NEW_ARRAY(arena, uint32_t, count),
                           .place_of = NEW_ARRAY(arena, uint32_t, count),
                           .block_of = NEW_ARRAY(arena, uint32_t, count),
                           .blocks = NEW_ARRAY(arena, Block, count),
                           .count = 1,
                           .touched.items = NEW_ARRAY(arena, uint32_t, count)};
    for (uint32_t state = 0; state < count; state++) partition.states[state] = partition.place_of[state] = state;
    partition.blocks[0].end = count;
    return partition;
}

/* At most once a state between splits. */
static void mark(Partition *partition, uint32_t state) {
    Block *block = &partition->blocks[partition->block_of[state]];
    if (!block->marked) partition->touched.items[partition->touched.count++] = partition->block_of[state];
    uint32_t front = block->start + block->marked++;
    uint32_t displaced = partition->states[front];
    partition->states[partition->place_of[state]] = displaced;
    partition->place_of[displaced] = partition->place_of[state];
    partition->states[front] = state;
    partition->place_of[state] = front;
}

static void split_marked(Partition *partition) {
    while (partition->touched.count) {
        Block *block = &partition->blocks[partition->touched.items[--partition->touched.count]];
        Block marked = {block->start, block->start + block->marked, 0};
        Block rest = {marked.end, block->end, 0};
        bool few_marked = block->marked <= rest.end - rest.start;
        Block smaller = few_marked ? marked : rest;
        *block = few_marked ? rest : marked;
        if (smaller.start == smaller.end) continue;
        for (uint32_t i = smaller.start; i < smaller.end; i++) {
            partition->block_of[partition->states[i]] = partition->count;
        }
        partition->blocks[partition->count++] = smaller;
    }
}

static void refine(Arena *arena, Partition *partition, const Dfa *dfa) {
    Arrivals arrivals = dfa_arrivals(arena, dfa);
    uint32_t *members = NEW_ARRAY(arena, uint32_t, dfa->count);
    for (uint32_t splitter = 1; splitter < partition->count; splitter++) {
        Block block = partition->blocks[splitter];
        uint32_t size = block.end - block.start;
        /* A copy, since marking reorders the block itself. */
        memcpy(members, partition->states + block.start, size * sizeof *members);
        for (uint32_t symbol = 0; symbol < dfa->symbols; symbol++) {
            for (uint32_t i = 0; i < size; i++) {
                const uint32_t *first = &arrivals.first[members[i] * dfa->symbols + symbol];
                for (uint32_t at = first[0]; at < first[1]; at++) mark(partition, arrivals.from[at]);
            }
            split_marked(partition);
        }
    }
}

/* One state for each block that can be reached. */
static const Dfa *merge_blocks(Arena *arena, const Partition *partition, const Dfa *dfa) {
    Dfa *merged = NEW(arena, Dfa);
    *merged = (Dfa){1, dfa->symbols, DFA_NONE, NEW_ARRAY(arena, uint32_t, partition->count * dfa->symbols),
                    NEW_ARRAY(arena, bool, partition->count)};
    uint32_t *examples = NEW_ARRAY(arena, uint32_t, partition->count);
    uint32_t *numbers = NEW_ARRAY(arena, uint32_t, partition->count); /* each block's state + 1 */
    numbers[partition->block_of[0]] = 1;
    for (uint32_t state = 0; state < merged->count; state++) {
        bool stays = true;
        for (uint32_t symbol = 0; symbol < dfa->symbols; symbol++) {
            uint32_t to = dfa_next(dfa, examples[state], symbol);
            uint32_t *number = &numbers[partition->block_of[to]];
            if (!*number) {
                examples[merged->count] = to;
                *number = ++merged->count;
            }
            merged->next[state * dfa->symbols + symbol] = *number - 1;
            stays = stays && *number - 1 == state;
        }
        merged->accepts[state] = dfa->accepts[examples[state]];
        if (stays && !merged->accepts[state]) merged->dead = state;
    }
    return merged;
}

const Dfa *dfa_minimise(Workshop *workshop, const Dfa *dfa) {
    if (!workshop_pay(workshop, COST_OF_AUTOMATON + (uint64_t)dfa->count * dfa->symbols * COST_OF_MOVE)) return NULL;
    Arena *arena = workshop->arena;
    Partition partition = one_block(arena, dfa->count);
    for (uint32_t state = 0; state < dfa->count; state++) {
        if (dfa->accepts[state]) mark(&partition, state);
    }
    split_marked(&partition);
    refine(arena, &partition, dfa);
    return merge_blocks(arena, &partition, dfa);
}
