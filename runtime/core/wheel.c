/* Searches a block of the wheel, 64 slots at a time. */
#include "core.h"

#if defined(__SSE2__) && defined(__GNUC__)

typedef char Bytes __attribute__((vector_size(16), may_alias));

static uint64_t sixteen_bits(const uint8_t *turns, uint8_t turn) {
    return (uint64_t)__builtin_ia32_pmovmskb128(*(const Bytes *)(const void *)turns == (char)turn);
}

/* A bit for each of 64 bytes that is equal to `turn`. */
static uint64_t find_turn(const uint8_t *turns, uint8_t turn) {
    return sixteen_bits(turns, turn) | sixteen_bits(turns + 16, turn) << 16 | sixteen_bits(turns + 32, turn) << 32 |
           sixteen_bits(turns + 48, turn) << 48;
}

#else

/* Compilers make one load of this. */
static uint64_t eight_bytes(const uint8_t *at) {
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;
}

/* No byte has its top bit, so subtracting from that borrows it unless the byte is 0. The product gathers those bits. */
static uint64_t find_turn(const uint8_t *turns, uint8_t turn) {
    const uint64_t ones = UINT64_C(0x0101010101010101), tops = ones << 7;
    uint64_t bits = 0;
    for (uint32_t at = 0; at < 64; at += 8) {
        uint64_t equal = (tops - (eight_bytes(turns + at) ^ turn * ones)) & tops;
        bits |= equal * UINT64_C(0x0002040810204081) >> 56 << at;
    }
    return bits;
}

#endif

uint32_t pda_take_turn(pda_wheel wheel, uint32_t block, uint32_t clock, uint32_t *slots) {
    uint32_t *next = slots;
    wheel.blocks[block] &= ~(UINT64_C(1) << clock % PDA_TURNS);
    for (uint32_t first = block * PDA_BLOCK; first < (block + 1) * PDA_BLOCK; first += 64)
        for (uint64_t bits = find_turn(wheel.turns + first, (uint8_t)(PDA_TURNS + clock % PDA_TURNS)); bits;
             bits &= bits - 1)
            *next++ = first + pda_lowest_bit(bits);
    return (uint32_t)(next - slots);
}
