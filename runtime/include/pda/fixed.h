/* The tables' arithmetic: decimal fixed point with four places, the same on every platform. A game may use it too.
 * Results are truncated toward zero, and saturate at +-PDA_MAX. No argument may be below -PDA_MAX. */
#ifndef PDA_FIXED_H
#define PDA_FIXED_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PDA_ONE INT64_C(10000)
#define PDA_MAX INT64_MAX
/* The longest wait. Longer ones are cut to it. */
#define PDA_MAX_TICKS INT32_MAX

#if defined(__GNUC__)
#define PDA_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PDA_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define PDA_LIKELY(condition) (condition)
#define PDA_UNLIKELY(condition) (condition)
#endif

/* a * b / c from the exact product; 0 if c is 0. */
int64_t pda_mul_div(int64_t a, int64_t b, int64_t c);
/* 0 for a negative number. */
int64_t pda_sqrt(int64_t a);
/* The length of a vector, from the exact sum of squares. */
int64_t pda_length(int64_t x, int64_t y, int64_t z);
/* Angles are in degrees. Results are rounded to the nearest. pda_atan2 gives -180 < angle <= 180, and 0 for (0, 0). */
int64_t pda_sin(int64_t degrees);
int64_t pda_cos(int64_t degrees);
int64_t pda_atan2(int64_t y, int64_t x);

static inline int64_t pda_add(int64_t a, int64_t b) {
    int64_t sum;
#if defined(__GNUC__)
    int overflowed = __builtin_add_overflow(a, b, &sum);
#else
    sum = (int64_t)((uint64_t)a + (uint64_t)b);
    int overflowed = ((a ^ sum) & (b ^ sum)) < 0;
#endif
    if (PDA_UNLIKELY(overflowed || sum == INT64_MIN)) return a < 0 ? -PDA_MAX : PDA_MAX;
    return sum;
}

static inline int64_t pda_neg(int64_t a) {
    return -a;
}
static inline int64_t pda_sub(int64_t a, int64_t b) {
    return pda_add(a, -b);
}

/* Whether two such values can be multiplied in 64 bits. */
static inline int pda_is_small(int64_t a) {
    return a >= -INT32_MAX && a <= INT32_MAX;
}

static inline int64_t pda_mul(int64_t a, int64_t b) {
    return PDA_LIKELY(pda_is_small(a) && pda_is_small(b)) ? a * b / PDA_ONE : pda_mul_div(a, b, PDA_ONE);
}

/* 0 if b is 0. */
static inline int64_t pda_div(int64_t a, int64_t b) {
    return PDA_LIKELY(b && a > -PDA_MAX / PDA_ONE && a < PDA_MAX / PDA_ONE) ? a * PDA_ONE / b
                                                                            : pda_mul_div(a, PDA_ONE, b);
}

/* Has the sign of b; 0 if b is 0. */
static inline int64_t pda_mod(int64_t a, int64_t b) {
    int64_t rest = b ? a % b : 0;
    return rest && (rest < 0) != (b < 0) ? rest + b : rest;
}

static inline int64_t pda_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}
static inline int64_t pda_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}
static inline int64_t pda_abs(int64_t a) {
    return a < 0 ? -a : a;
}
/* If the bounds cross, `low` wins. */
static inline int64_t pda_clamp(int64_t a, int64_t low, int64_t high) {
    return pda_max(pda_min(a, high), low);
}
static inline int64_t pda_floor(int64_t a) {
    return pda_sub(a, pda_mod(a, PDA_ONE));
}
static inline int64_t pda_ceil(int64_t a) {
    return -pda_floor(-a);
}
/* Halves go up. */
static inline int64_t pda_round(int64_t a) {
    return pda_mod(a, PDA_ONE) >= PDA_ONE / 2 ? pda_ceil(a) : pda_floor(a);
}

/* A time as a plain count of ticks: halves go up, and a positive time is at least one tick. */
static inline int64_t pda_whole_ticks(int64_t time) {
    if (time <= 0) return pda_max(pda_round(time) / PDA_ONE, -PDA_MAX_TICKS);
    return pda_clamp((int64_t)(((uint64_t)time + PDA_ONE / 2) / PDA_ONE), 1, PDA_MAX_TICKS);
}

/* The language's operators, for code that is handed one as data: X(NAME, operands, its value from a, b and c). */
#define PDA_OPERATORS(X)            \
    X(ADD, 2, pda_add(a, b))        \
    X(SUB, 2, pda_sub(a, b))        \
    X(MUL, 2, pda_mul(a, b))        \
    X(DIV, 2, pda_div(a, b))        \
    X(MOD, 2, pda_mod(a, b))        \
    X(NEG, 1, pda_neg(a))           \
    X(NOT, 1, !a)                   \
    X(EQ, 2, a == b)                \
    X(NE, 2, a != b)                \
    X(LT, 2, a < b)                 \
    X(LE, 2, a <= b)                \
    X(GT, 2, a > b)                 \
    X(GE, 2, a >= b)                \
    X(MIN, 2, pda_min(a, b))        \
    X(MAX, 2, pda_max(a, b))        \
    X(ABS, 1, pda_abs(a))           \
    X(CLAMP, 3, pda_clamp(a, b, c)) \
    X(FLOOR, 1, pda_floor(a))       \
    X(CEIL, 1, pda_ceil(a))         \
    X(ROUND, 1, pda_round(a))       \
    X(SQRT, 1, pda_sqrt(a))         \
    X(SIN, 1, pda_sin(a))           \
    X(COS, 1, pda_cos(a))           \
    X(ATAN2, 2, pda_atan2(a, b))    \
    X(WHOLE_TICKS, 1, pda_whole_ticks(a))

typedef enum pda_op {
#define PDA_OPERATOR(name, operands, value) PDA_OP_##name,
    PDA_OPERATORS(PDA_OPERATOR)
#undef PDA_OPERATOR
        PDA_OPERATOR_COUNT
} pda_op;

/* An operator's value. Operands that it does not have are ignored. */
static inline int64_t pda_apply(pda_op op, int64_t a, int64_t b, int64_t c) {
    switch (op) {
#define PDA_OPERATOR(name, operands, value) \
    case PDA_OP_##name: return value;
        PDA_OPERATORS(PDA_OPERATOR)
#undef PDA_OPERATOR
    default: return 0;
    }
}

#ifdef __cplusplus
}
#endif
#endif
