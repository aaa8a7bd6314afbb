/* The one hash that draws, texts and state hashes are made from. */
#ifndef PDA_MIX_H
#define PDA_MIX_H

#include <stdint.h>

/* Takes one more value into a hash. Each bit of either reaches every bit of the result. */
static inline uint64_t pda_mix(uint64_t hash, uint64_t value) {
    uint64_t bits = (hash ^ value) + UINT64_C(0x9E3779B97F4A7C15) + (hash << 7);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

#endif
