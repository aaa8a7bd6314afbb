/* W1 harness. Usage: prog N M [random|lockstep]. Prints "ns/event checksum". */
#pragma once
#include "common.h"

enum { IDLE, WALK, RUN, CROUCH, JUMP, ATK1, ATK2, BLOCK, DODGE, HITSTUN, STUNNED, DEAD };
enum { MOVE, STOP, SPRINT, DOWN, UP, LAND, LIGHT, HEAVY, GUARD, RELEASE, ROLL, DONE, HIT, STUN, HEAL, RESPAWN };
typedef struct {
    int32_t hp, st, combo, sp, x, score, state;
    uint8_t stack[4];
} Ent;
typedef struct {
    uint32_t ent;
    uint16_t sym, arg;
} Event;

/* Untimed: lets an implementation put the events into its own form. */
#ifndef W1_PREPARE
#define W1_PREPARE(ev, m) (void)0
#endif

static void w1_init(uint32_t n);
static __attribute__((noinline)) void w1_run(const Event *ev, uint32_t m);
static Ent w1_get(uint32_t i);

static inline Ent w1_initial(uint32_t i) {
    Ent e = {(int32_t)(20 + i % 100), 100, 0, 0, 0, 0, IDLE, {0}};
    return e;
}
static __attribute__((noinline)) void timed_region(const Event *ev, uint32_t m) {
    w1_run(ev, m);
    __asm__ volatile("" ::: "memory");
}
int main(int argc, char **argv) {
    if (argc < 3) return 2;
    uint32_t n = number(argv[1]), m = number(argv[2]), warm = 1 + 4 * n / m;
    int lockstep = argc > 3 && !strcmp(argv[3], "lockstep");
    Event *ev = (Event *)alloc(m * sizeof *ev);
    uint32_t next = 0, sym = 0, arg = 0, h = 0;
    double ns = 0;
    w1_init(n);
    for (uint32_t block = 0; block <= warm; block++) {
        for (uint32_t i = 0; i < m; i++) {
            uint32_t ent = lockstep ? next++ % n : rnd(n);
            if (!lockstep || ent == 0) {
                sym = rnd(16);
                arg = 1 + rnd(32);
            }
            ev[i].ent = ent;
            ev[i].sym = sym;
            ev[i].arg = arg;
        }
        W1_PREPARE(ev, m);
        if (block < warm) {
            w1_run(ev, m);
            continue;
        }
        ns = now_ns();
        timed_region(ev, m);
        ns = now_ns() - ns;
    }
    for (uint32_t i = 0; i < n; i++) {
        Ent e = w1_get(i);
        h = mix(mix(h, e.state), e.sp);
        for (int k = 0; k < e.sp; k++) h = mix(h, e.stack[k]);
        h = mix(mix(mix(mix(mix(h, e.hp), e.st), e.combo), e.x), e.score);
    }
    printf("%.3f %u\n", ns / m, h);
    return 0;
}
