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

/* The series' coefficients, from the last, which leaves out less than 2^-60. */
#define ONE_OVER(n) (UINT64_MAX / UINT64_C(n))
#define ONE_OVER_FOUR(n) \
    (UINT64_MAX / ((n) + 6)), (UINT64_MAX / ((n) + 4)), (UINT64_MAX / ((n) + 2)), (UINT64_MAX / (n))
static const uint64_t SINE[] = {ONE_OVER(121645100408832000),
                                ONE_OVER(355687428096000),
                                ONE_OVER(1307674368000),
                                ONE_OVER(6227020800),
                                ONE_OVER(39916800),
                                ONE_OVER(362880),
                                ONE_OVER(5040),
                                ONE_OVER(120),
                                ONE_OVER(6),
                                0};
static const uint64_t COSINE[] = {ONE_OVER(6402373705728000),
                                  ONE_OVER(20922789888000),
                                  ONE_OVER(87178291200),
                                  ONE_OVER(479001600),
                                  ONE_OVER(3628800),
                                  ONE_OVER(40320),
                                  ONE_OVER(720),
                                  ONE_OVER(24),
                                  ONE_OVER(2),
                                  0};
static const uint64_t ARCTANGENT[] = {ONE_OVER(47),      ONE_OVER(45),      ONE_OVER(43),
                                      ONE_OVER_FOUR(35), ONE_OVER_FOUR(27), ONE_OVER_FOUR(19),
                                      ONE_OVER_FOUR(11), ONE_OVER_FOUR(3),  0};

static uint64_t times(uint64_t a, uint64_t b) {
    return wide_multiply(a, b).high;
}

/* Of at most an eighth of a turn, which is under 2^19 steps. */
static uint64_t radians(int64_t angle) {
    return times((uint64_t)angle << 45, RADIANS_A_STEP);
}

/* x^2 * (c1 - x^2 * (c2 - ...)): how far cos x, sin x / x or atan x / x falls short of 1. */
static uint64_t shortfall(uint64_t x, const uint64_t *coefficients) {
    uint64_t square = times(x, x), sum = 0;
    for (; *coefficients; coefficients++) sum = times(square, *coefficients - sum);
    return sum;
}

static int64_t quarter_sine(int64_t angle) {
    uint64_t x = radians(pda_min(angle, QUARTER_TURN - angle));
    uint64_t sine = angle <= EIGHTH_TURN ? x - times(x, shortfall(x, SINE)) : ~shortfall(x, COSINE);
    return (int64_t)(times(sine, 2 * PDA_ONE) + 1) / 2;
}

int64_t pda_sin(int64_t degrees) {
    int64_t turned = pda_mod(degrees, FULL_TURN), angle = turned < HALF_TURN ? turned : turned - HALF_TURN;
    int64_t sine = quarter_sine(pda_min(angle, HALF_TURN - angle));
    return turned < HALF_TURN ? sine : -sine;
}

int64_t pda_cos(int64_t degrees) {
    return pda_sin(degrees % FULL_TURN + QUARTER_TURN);
}

/* For a slope under 3/7. */
static int64_t shallow_angle(uint64_t rise, uint64_t run) {
    uint64_t slope = wide_divide((Wide){rise, 0}, run);
    uint64_t angle = slope - times(slope, shortfall(slope, ARCTANGENT));
    return (int64_t)((times(angle, STEPS_A_RADIAN) >> 39) + 1) / 2;
}

/* For rise <= run. The series is slow near the diagonal, so there the angle is measured back from it. */
static int64_t eighth_angle(uint64_t rise, uint64_t run) {
    if (wide_less(wide_multiply(rise, 5), wide_multiply(run, 2))) return shallow_angle(rise, run);
    return EIGHTH_TURN - shallow_angle(run - rise, run + rise);
}

int64_t pda_atan2(int64_t y, int64_t x) {
    uint64_t rise = magnitude(y);
    uint64_t run = magnitude(x);
    if (!rise && !run) return 0;
    int64_t angle = rise <= run ? eighth_angle(rise, run) : QUARTER_TURN - eighth_angle(run, rise);
    if (x < 0) angle = HALF_TURN - angle;
    return y < 0 && angle != HALF_TURN ? -angle : angle;
}
