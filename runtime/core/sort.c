/* A stable radix sort of slots. What it is given is often short or already in order, and then costs one pass. */
#include "core.h"

enum { FEW = 32, DIGIT_BITS = 9, DIGITS = 1 << DIGIT_BITS };

static bool is_sorted(const uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        if (keys[i] >> 32 < keys[i - 1] >> 32) return false;
    return true;
}

static void sort_few(uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t place = i;
        for (; place > 0 && keys[place - 1] >> 32 > key >> 32; place--) keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, uint32_t shift) {
    uint32_t starts[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++) starts[from[i] >> shift & (DIGITS - 1)]++;
    for (uint32_t digit = 0, total = 0; digit < DIGITS; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; i++) to[starts[from[i] >> shift & (DIGITS - 1)]++] = from[i];
}

void pda_sort_keys(pda_world *world, uint32_t highest) {
    if (world->key_count <= FEW) {
        sort_few(world->keys, world->key_count);
        return;
    }
    if (is_sorted(world->keys, world->key_count)) return;
    for (uint32_t shift = 32; highest; shift += DIGIT_BITS, highest >>= DIGIT_BITS) {
        uint64_t *sorted = world->spare_keys;
        sort_by_digit(world->keys, sorted, world->key_count, shift);
        world->spare_keys = world->keys;
        world->keys = sorted;
    }
}
