/* Fixed point against exact 128-bit arithmetic, and trigonometry against the C library's. */
#include <inttypes.h>
#include <math.h>

#include "harness.h"

__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 UnsignedWide;

enum { RANDOM_VALUES = 150, HALF_TURN = 180 * PDA_ONE };

typedef VEC(int64_t) Values;

/* Both signs of: each side of every place where the arithmetic changes its method, and random values of every width. */
static Values interesting_values(Test *test) {
    static const int64_t edges[] = {1,           PDA_ONE / 2,   PDA_ONE,      3 * PDA_ONE / 2,   INT32_MAX,
                                    UINT32_MAX,  3037000499,    303700049997, PDA_MAX / PDA_ONE, PDA_MAX / 2,
                                    PDA_MAX - 1, PDA_MAX - 5807};
    Values values = {0};
    uint64_t dice = 1;
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        for (int step = -1; step <= 1; step++) PUSH(test->arena, values, edges[i] + step);
    for (int i = 0; i < RANDOM_VALUES; i++) {
        int64_t value = (int64_t)(test_random(&dice) >> (1 + i % 63));
        PUSH(test->arena, values, value);
    }
    for (uint32_t i = 0, positive = values.count; i < positive; i++) PUSH(test->arena, values, -values.items[i]);
    return values;
}

static int64_t saturated(Wide exact) {
    return exact > PDA_MAX ? PDA_MAX : exact < -PDA_MAX ? -PDA_MAX : (int64_t)exact;
}

static Wide floored_quotient(Wide a, Wide b) {
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static bool is_root(int64_t root, UnsignedWide square) {
    UnsignedWide low = (UnsignedWide)root, high = low + 1;
    return root >= 0 && low * low <= square && (root == PDA_MAX || high * high > square);
}

/* Stops at the first miss, of which there would be thousands. */
#define MUST(held) \
    ((held) ? (void)0 : (CHECK_THAT(false, "%s, for %" PRId64 " and %" PRId64, #held, a, b), harness_stop()))

static void check_pair(int64_t a, int64_t b) {
    MUST(pda_add(a, b) == saturated((Wide)a + b));
    MUST(pda_sub(a, b) == saturated((Wide)a - b));
    MUST(pda_mul(a, b) == saturated((Wide)a * b / PDA_ONE));
    MUST(pda_div(a, b) == (b ? saturated((Wide)a * PDA_ONE / b) : 0));
    MUST(pda_mod(a, b) == (b ? a - b * floored_quotient(a, b) : 0));
}

TEST(operators_give_the_exact_result_truncated_and_saturated) {
    Values values = interesting_values(test);
    for (uint32_t i = 0; i < values.count; i++)
        for (uint32_t j = 0; j < values.count; j++) check_pair(values.items[i], values.items[j]);
    CHECK_INT(pda_add(PDA_ONE / 10, PDA_ONE / 5), 3 * PDA_ONE / 10);
}

TEST(three_operands_lose_nothing_on_the_way) {
    Values values = interesting_values(test);
    uint64_t dice = 2;
    for (int round = 0; round < 100000; round++) {
        int64_t a = values.items[test_random(&dice) % values.count],
                b = values.items[test_random(&dice) % values.count],
                c = values.items[test_random(&dice) % values.count];
        MUST(pda_mul_div(a, b, c) == (c ? saturated((Wide)a * b / c) : 0));
        MUST(is_root(pda_length(a, b, c),
                     (UnsignedWide)((Wide)a * a) + (UnsignedWide)((Wide)b * b) + (UnsignedWide)((Wide)c * c)));
    }
    CHECK_INT(pda_length(PDA_NUMBER(2), PDA_NUMBER(-3), PDA_NUMBER(6)), PDA_NUMBER(7));
}

TEST(rounding_and_roots_are_exact) {
    Values values = interesting_values(test);
    for (uint32_t i = 0; i < values.count; i++) {
        int64_t a = values.items[i], b = PDA_ONE;
        Wide nearest = floored_quotient((Wide)a + b / 2, b);
        MUST(pda_floor(a) == saturated(floored_quotient(a, b) * b));
        MUST(pda_ceil(a) == saturated(-floored_quotient(-a, b) * b));
        MUST(pda_round(a) == saturated(nearest * b));
        MUST(a < 0 ? pda_sqrt(a) == 0 : is_root(pda_sqrt(a), (UnsignedWide)a * PDA_ONE));
        MUST(pda_whole_ticks(a) == pda_clamp((int64_t)nearest, a > 0 ? 1 : -PDA_MAX_TICKS, PDA_MAX_TICKS));
    }
    CHECK_INT(pda_round(-PDA_ONE / 2), 0);
}

static bool is_nearest(int64_t result, long double exact) {
    return fabsl((long double)result - exact) <= 0.501L;
}

static void check_angle(int64_t a) {
    int64_t b = a % (2 * (int64_t)HALF_TURN);
    long double radians = (long double)b * acosl(-1) / HALF_TURN;
    MUST(is_nearest(pda_sin(a), sinl(radians) * PDA_ONE));
    MUST(is_nearest(pda_cos(a), cosl(radians) * PDA_ONE));
}

TEST(sine_and_cosine_are_the_nearest_values) {
    Values values = interesting_values(test);
    for (int64_t angle = -3 * HALF_TURN; angle <= 3 * HALF_TURN; angle += 125) check_angle(angle);
    for (uint32_t i = 0; i < values.count; i++) check_angle(values.items[i]);
    CHECK_INT(pda_sin(PDA_NUMBER(30)), PDA_ONE / 2);
}

TEST(atan2_is_the_nearest_angle_in_its_range) {
    Values values = interesting_values(test);
    for (uint32_t i = 0; i < values.count * values.count; i++) {
        int64_t a = values.items[i / values.count], b = values.items[i % values.count], angle = pda_atan2(a, b);
        long double exact = atan2l((long double)a, (long double)b) * HALF_TURN / acosl(-1);
        MUST(angle > -HALF_TURN && angle <= HALF_TURN);
        MUST(is_nearest(angle, exact) || is_nearest(angle, exact + 2 * HALF_TURN));
    }
    CHECK_INT(pda_atan2(0, 0), 0);
}
