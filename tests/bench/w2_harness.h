/* W2 harness. Usage: prog N PERMILLE TICKS. Prints "ns/tick checksum". */
#pragma once
#include "common.h"

enum { IDLE, WINDUP, RECOVER, STUNNED, DEAD };
enum { STRIKE, BASH, FROST, POISON, MARK, EXECUTE };
enum { WARM_TICKS = 200 };
static const int DAMAGE[6] = {12, 4, 4, 2, 0, 6};
typedef struct {
    uint32_t ent, target, skill;
} Input;
/* What the checksum sees. Timers are ticks remaining, 0 when off. */
typedef struct {
    uint32_t state, hp, score, windup, main, dot, pulses, slow, mark, saved, saved_left;
} View;

/* Untimed: lets an implementation put the inputs into its own form. */
#ifndef W2_PREPARE
#define W2_PREPARE(in, total) (void)0
#endif

static void w2_init(uint32_t n);
static __attribute__((noinline)) void w2_tick(const Input *in, uint32_t k);
static View w2_get(uint32_t i);

static __attribute__((noinline)) void timed_region(const Input *in, uint32_t k, uint32_t ticks) {
    for (uint32_t t = 0; t < ticks; t++) w2_tick(in + (size_t)t * k, k);
}
int main(int argc, char **argv) {
    if (argc < 4) return 2;
    uint32_t n = number(argv[1]), k = n * number(argv[2]) / 1000, ticks = number(argv[3]), h = 0;
    size_t total = (size_t)k * (WARM_TICKS + ticks);
    Input *in = alloc(total * sizeof *in);
    for (size_t i = 0; i < total; i++) {
        in[i].ent = rnd(n);
        in[i].skill = rnd(6);
        in[i].target = rnd(n);
    }
    w2_init(n);
    W2_PREPARE(in, total);
    for (uint32_t t = 0; t < WARM_TICKS; t++) w2_tick(in + (size_t)t * k, k);
    double ns = now_ns();
    timed_region(in + (size_t)WARM_TICKS * k, k, ticks);
    ns = now_ns() - ns;
    for (uint32_t i = 0; i < n; i++) {
        View v = w2_get(i);
        int stunned = v.state == STUNNED;
        uint32_t f[] = {v.state,
                        v.hp,
                        v.score,
                        v.windup,
                        v.main,
                        v.dot,
                        v.pulses,
                        v.slow,
                        v.mark,
                        stunned ? v.saved : 0,
                        stunned ? v.saved_left : 0};
        for (int j = 0; j < 11; j++) h = mix(h, f[j]);
    }
    printf("%.1f %u\n", ns / ticks, h);
    return 0;
}
