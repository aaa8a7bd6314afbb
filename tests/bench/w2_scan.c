/* W2 baseline: every tick visits every entity and counts its timers down. -DPAD=96 gives 128 B entities. */
#include "w2_harness.h"

typedef struct {
    int32_t hp, score;
    uint32_t target;
    uint16_t main, dot, slow, mark, saved_left;
    uint8_t state, saved, skill, windup, pulses, unused[5];
#ifdef PAD
    char other_game_data[PAD];
#endif
} Ent;
typedef struct {
    uint32_t from, to, skill;
} Hit;

static Ent *world;
static Hit *hits;
static uint32_t count;

static inline void die(Ent *e) {
    e->state = DEAD;
    e->hp = 0;
    e->main = 40;
    e->windup = 4;
    e->dot = e->slow = e->mark = e->pulses = 0;
}
static inline void deliver(Ent *from, Ent *e, int skill) {
    if (e->state == DEAD) return;
    int damage = DAMAGE[skill];
    if (skill == EXECUTE && e->state == STUNNED && e->slow && e->hp < 50) damage = e->hp;
    if (skill != MARK && e->mark) {
        damage *= 2;
        e->mark = 0;
    }
    if ((e->hp -= damage) <= 0) {
        die(e);
        from->score += 10;
        return;
    }
    switch (skill) {
    case BASH:
        if (e->state != STUNNED) {
            e->saved = e->state;
            e->saved_left = e->main;
            e->state = STUNNED;
        }
        e->main = 12;
        break;
    case FROST:
        e->slow = 40;
        e->windup = 8;
        break;
    case POISON:
        e->dot = 5;
        e->pulses = 4;
        break;
    case MARK: e->mark = 25; break;
    }
}
static void w2_tick(const Input *in, uint32_t k) {
    Ent *w = world;
    Hit *out = hits;
    for (uint32_t i = 0, n = count; i < n; i++) {
        Ent *e = &w[i];
        if (e->dot && !--e->dot) {
            if (--e->pulses) e->dot = 5;
            if ((e->hp -= 3) <= 0) {
                die(e);
                continue;
            }
        }
        if (e->slow && !--e->slow) e->windup = 4;
        if (e->mark && !--e->mark) e->score++;
        if (e->main && !--e->main) switch (e->state) {
            case WINDUP:
                *out++ = (Hit){i, e->target, e->skill};
                e->state = RECOVER;
                e->main = 6;
                break;
            case RECOVER: e->state = IDLE; break;
            case STUNNED:
                e->state = e->saved;
                e->main = e->saved_left;
                break;
            case DEAD:
                e->state = IDLE;
                e->hp = 100;
                break;
            }
    }
    for (uint32_t i = 0; i < k; i++) {
        Ent *e = &w[in[i].ent];
        if (e->state != IDLE) continue;
        e->state = WINDUP;
        e->main = e->windup;
        e->skill = in[i].skill;
        e->target = in[i].target;
    }
    for (Hit *h = hits; h < out; h++) deliver(&w[h->from], &w[h->to], h->skill);
}
static void w2_init(uint32_t n) {
    count = n;
    world = alloc(n * sizeof *world);
    hits = alloc(n * sizeof *hits);
    for (uint32_t i = 0; i < n; i++) {
        world[i].hp = 20 + i % 81;
        world[i].windup = 4;
    }
}
static View w2_get(uint32_t i) {
    Ent *e = &world[i];
    return (View){e->state,  e->hp,   e->score, e->windup, e->main,      e->dot,
                  e->pulses, e->slow, e->mark,  e->saved,  e->saved_left};
}
