/* Sine, cosine and arctangent in integers. Symmetry folds each argument into the first eighth of the circle, exactly.
 * A power series is then summed in binary fractions of 64 bits, where ~f is 1 - f, and rounded once to four places. */
#include "core/wide.h"
#include "pda/fixed.h"

#define EIGHTH_TURN (45 * PDA_ONE)
#define QUARTER_TURN (90 * PDA_ONE)
#define HALF_TURN (180 * PDA_ONE)
#define FULL_TURN (360 * PDA_ONE)

/* A step is a ten-thousandth of a degree. */
#define RADIANS_A_STEP UINT64_C(16879788771717060359) /* times 2^83 */
#define STEPS_A_RADIAN UINT64_C(629973757971239353)   /* times 2^40 */

/* The series stop where what is left is below 2^-60. */
enum { LAST_TAYLOR_POWER = 18, LAST_ARCTANGENT_POWER = 47 };

static uint64_t times(uint64_t a, uint64_t b) {
    return wide_multiply(a, b).high;
}

/* Of at most an eighth of a turn, which is under 2^19 steps. */
static uint64_t radians(int64_t angle) {
    return times((uint64_t)angle << 45, RADIANS_A_STEP);
}

/* 1 - x^2/(n(n+1)) * (1 - x^2/((n+2)(n+3)) * ...): cos x from n = 1, and sin x / x from n = 2. */
static uint64_t taylor(uint64_t x, int first) {
    uint64_t square = times(x, x);
    uint64_t sum = UINT64_MAX;
    for (int n = LAST_TAYLOR_POWER - 2 + first; n > 0; n -= 2) sum = ~(times(square, sum) / (uint64_t)(n * (n + 1)));
    return sum;
}

static int64_t quarter_sine(int64_t angle) {
    uint64_t x = radians(pda_min(angle, QUARTER_TURN - angle));
    uint64_t sine = angle <= EIGHTH_TURN ? times(x, taylor(x, 2)) : taylor(x, 1);
    return (int64_t)(times(sine, 2 * PDA_ONE) + 1) / 2;
}

int64_t pda_sin(int64_t degrees) {
    int64_t angle = pda_mod(degrees, HALF_TURN);
    int64_t sine = quarter_sine(pda_min(angle, HALF_TURN - angle));
    return pda_mod(degrees, FULL_TURN) < HALF_TURN ? sine : -sine;
}

int64_t pda_cos(int64_t degrees) {
    return pda_sin(degrees % FULL_TURN + QUARTER_TURN);
}

/* For a slope under 3/7: t - t^3 * (1/3 - t^2 * (1/5 - ...)). */
static int64_t shallow_angle(uint64_t rise, uint64_t run) {
    uint64_t slope = wide_divide((Wide){rise, 0}, run);
    uint64_t square = times(slope, slope);
    uint64_t sum = 0;
    for (uint64_t n = LAST_ARCTANGENT_POWER; n > 1; n -= 2) sum = UINT64_MAX / n - times(square, sum);
    uint64_t angle = slope - times(slope, times(square, sum));
    return (int64_t)((times(angle, STEPS_A_RADIAN) >> 39) + 1) / 2;
}

/* For rise <= run. The series is slow near the diagonal, so there the angle is measured back from it. */
static int64_t eighth_angle(uint64_t rise, uint64_t run) {
    if (wide_less(wide_multiply(rise, 5), wide_multiply(run, 2))) return shallow_angle(rise, run);
    return EIGHTH_TURN - shallow_angle(run - rise, run + rise);
}

int64_t pda_atan2(int64_t y, int64_t x) {
    if (!x && !y) return 0;
    uint64_t rise = magnitude(y);
    uint64_t run = magnitude(x);
    int64_t angle = rise <= run ? eighth_angle(rise, run) : QUARTER_TURN - eighth_angle(run, rise);
    if (x < 0) angle = HALF_TURN - angle;
    return y < 0 && angle != HALF_TURN ? -angle : angle;
}
