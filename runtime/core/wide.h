/* Unsigned 128-bit arithmetic from 64-bit parts, because 32-bit targets and MSVC lack the compiler's own. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct Wide {
    uint64_t high, low;
} Wide;

static inline uint64_t magnitude(int64_t a) {
    return a < 0 ? 0 - (uint64_t)a : (uint64_t)a;
}

static inline Wide wide_add(Wide a, Wide b) {
    uint64_t low = a.low + b.low;
    return (Wide){a.high + b.high + (low < a.low), low};
}

static inline bool wide_less(Wide a, Wide b) {
    return a.high < b.high || (a.high == b.high && a.low < b.low);
}

static inline Wide wide_multiply(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__) && UINTPTR_MAX > UINT32_MAX
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (Wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t a_low = a & UINT32_MAX;
    uint64_t b_low = b & UINT32_MAX;
    uint64_t first = (a >> 32) * b_low + (a_low * b_low >> 32);
    uint64_t second = a_low * (b >> 32) + (first & UINT32_MAX);
    return (Wide){(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
#endif
}

/* Needs `a.high < divisor`, so that the quotient fits. Its bits enter `a.low` as the dividend's leave. */
static inline uint64_t wide_divide(Wide a, uint64_t divisor) {
    if (!a.high) return a.low / divisor;
    if (divisor <= UINT32_MAX) {
        uint64_t upper = a.high << 32 | a.low >> 32, lower = upper % divisor << 32 | (a.low & UINT32_MAX);
        return upper / divisor << 32 | lower / divisor;
    }
    for (int i = 0; i < 64; i++) {
        uint64_t carry = a.high >> 63;
        a.high = a.high << 1 | a.low >> 63;
        uint64_t fits = carry | (a.high >= divisor);
        a.high -= divisor & (0 - fits);
        a.low = a.low << 1 | fits;
    }
    return a.low;
}
