/* The operators that need more than 64 bits on the way. Each works on magnitudes, takes a short path while its exact
 * intermediate value fits one word, and otherwise goes bit by bit. */
#include "pda/fixed.h"

#include "core/wide.h"

int64_t pda_mul_div(int64_t a, int64_t b, int64_t c) {
    if (!c) return 0;
    Wide product = wide_multiply(magnitude(a), magnitude(b));
    uint64_t divisor = magnitude(c);
    uint64_t quotient = product.high < divisor ? wide_divide(product, divisor) : UINT64_MAX;
    int64_t size = quotient > PDA_MAX ? PDA_MAX : (int64_t)quotient;
    return (a ^ b ^ c) < 0 ? -size : size;
}

/* `n` is not 0. */
static int leading_zeros(uint64_t n) {
#if defined(__GNUC__)
    return __builtin_clzll(n);
#else
    int zeros = 0;
    for (int step = 32; step; step /= 2) {
        if (!(n << zeros >> (64 - step))) zeros += step;
    }
    return zeros;
#endif
}

/* Scales `n` into [2^62, 2^64), where a straight line is within 3% of the root. Three of Newton's steps, two of them
 * in 32 bits, then land on the root's floor or just above it. */
static uint64_t narrow_root(uint64_t n) {
    if (!n) return 0;
    int shift = leading_zeros(n) / 2;
    uint64_t scaled = n << 2 * shift;
    uint32_t top = (uint32_t)(scaled >> 32);
    uint32_t guess = top / 98304 + 22800;
    guess = (guess + top / guess) / 2;
    guess = (guess + top / guess) / 2;
    uint64_t root = (uint64_t)guess << 16;
    root = (root + scaled / root) / 2 >> shift;
    if (root > UINT32_MAX) root = UINT32_MAX;
    while (root * root > n) root--;
    return root;
}

/* The floor of the root, or PDA_MAX if that is less. */
static int64_t wide_root(Wide n) {
    if (PDA_LIKELY(!n.high)) return (int64_t)narrow_root(n.low);
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 62; bit; bit >>= 1) {
        if (!wide_less(n, wide_multiply(root | bit, root | bit))) root |= bit;
    }
    return (int64_t)root;
}

int64_t pda_sqrt(int64_t a) {
    return a > 0 ? wide_root(wide_multiply((uint64_t)a, PDA_ONE)) : 0;
}

static Wide square(int64_t a) {
    return wide_multiply(magnitude(a), magnitude(a));
}

int64_t pda_length(int64_t x, int64_t y, int64_t z) {
    if (PDA_LIKELY(pda_is_small(x) && pda_is_small(y) && pda_is_small(z))) {
        return (int64_t)narrow_root((uint64_t)(x * x) + (uint64_t)(y * y) + (uint64_t)(z * z));
    }
    return wide_root(wide_add(wide_add(square(x), square(y)), square(z)));
}
