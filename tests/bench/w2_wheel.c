/* W2 expert baseline: absolute deadlines and a 64-slot timing wheel with lazy cancellation.
 * A bitmap of senders restores the ascending delivery order. -DPAD=88 gives 128 B entities. */
#include "w2_harness.h"

enum { T_DOT, T_SLOW, T_MARK, T_MAIN };
typedef struct {
    int32_t hp, score;
    uint32_t target, due[4]; /* absolute tick, 0 when off */
    uint8_t state, saved, saved_left, skill, windup, pulses, unused[6];
#ifdef PAD
    char other_game_data[PAD];
#endif
} Ent;
typedef struct {
    uint32_t *ids, len, cap;
} Slot;

static Ent *world;
static Slot wheel[64];
static uint64_t *senders;
static uint32_t count, now;

static __attribute__((noinline)) void grow(Slot *s) {
    s->cap = s->cap ? 2 * s->cap : 64;
    if (!(s->ids = realloc(s->ids, s->cap * sizeof *s->ids))) abort();
}
static inline void arm(Ent *e, uint32_t id, int timer, uint32_t delay) {
    Slot *s = &wheel[(e->due[timer] = now + delay) & 63];
    if (s->len == s->cap) grow(s);
    s->ids[s->len++] = id;
}
static inline uint32_t left(const Ent *e, int timer) {
    return e->due[timer] ? e->due[timer] - now : 0;
}
static inline void die(Ent *e, uint32_t id) {
    e->state = DEAD;
    e->hp = 0;
    e->windup = 4;
    e->pulses = 0;
    e->due[T_DOT] = e->due[T_SLOW] = e->due[T_MARK] = 0;
    arm(e, id, T_MAIN, 40);
}
/* Fires all that is due on one entity, in spec order; a stale or repeated entry finds nothing. */
static inline void wake(Ent *e, uint32_t id, uint32_t t) {
    if (e->due[T_DOT] == t) {
        if (--e->pulses)
            arm(e, id, T_DOT, 5);
        else
            e->due[T_DOT] = 0;
        if ((e->hp -= 3) <= 0) {
            die(e, id);
            return;
        }
    }
    if (e->due[T_SLOW] == t) {
        e->due[T_SLOW] = 0;
        e->windup = 4;
    }
    if (e->due[T_MARK] == t) {
        e->due[T_MARK] = 0;
        e->score++;
    }
    if (e->due[T_MAIN] != t) return;
    e->due[T_MAIN] = 0;
    switch (e->state) {
    case WINDUP:
        senders[id / 64] |= 1ull << id % 64;
        e->state = RECOVER;
        arm(e, id, T_MAIN, 6);
        break;
    case RECOVER: e->state = IDLE; break;
    case STUNNED:
        e->state = e->saved;
        if (e->saved_left) arm(e, id, T_MAIN, e->saved_left);
        break;
    case DEAD:
        e->state = IDLE;
        e->hp = 100;
        break;
    }
}
static inline void deliver(Ent *from, Ent *e, uint32_t id, int skill) {
    if (e->state == DEAD) return;
    int damage = DAMAGE[skill];
    if (skill == EXECUTE && e->state == STUNNED && e->due[T_SLOW] && e->hp < 50) damage = e->hp;
    if (skill != MARK && e->due[T_MARK]) {
        damage *= 2;
        e->due[T_MARK] = 0;
    }
    if ((e->hp -= damage) <= 0) {
        die(e, id);
        from->score += 10;
        return;
    }
    switch (skill) {
    case BASH:
        if (e->state != STUNNED) {
            e->saved = e->state;
            e->saved_left = left(e, T_MAIN);
            e->state = STUNNED;
        }
        arm(e, id, T_MAIN, 12);
        break;
    case FROST:
        arm(e, id, T_SLOW, 40);
        e->windup = 8;
        break;
    case POISON:
        arm(e, id, T_DOT, 5);
        e->pulses = 4;
        break;
    case MARK: arm(e, id, T_MARK, 25); break;
    }
}
static void w2_tick(const Input *in, uint32_t k) {
    Ent *w = world;
    uint32_t t = ++now;
    Slot *s = &wheel[t & 63];
    for (uint32_t i = 0, len = s->len, *ids = s->ids; i < len; i++) {
#ifdef PREFETCH
        if (i + 8 < len) __builtin_prefetch(&w[ids[i + 8]], 1);
#endif
        wake(&w[ids[i]], ids[i], t);
    }
    for (uint32_t i = 0; i < k; i++) {
#ifdef PREFETCH
        if (i + 8 < k) __builtin_prefetch(&w[in[i + 8].ent], 1);
#endif
        Ent *e = &w[in[i].ent];
        if (e->state != IDLE) continue;
        e->state = WINDUP;
        e->skill = in[i].skill;
        e->target = in[i].target;
        arm(e, in[i].ent, T_MAIN, e->windup);
    }
    if (s->len)
        for (uint32_t word = 0, words = (count + 63) / 64; word < words; word++) {
            for (uint64_t bits = senders[word]; bits; bits &= bits - 1) {
                Ent *from = &w[word * 64 + __builtin_ctzll(bits)];
                deliver(from, &w[from->target], from->target, from->skill);
            }
            senders[word] = 0;
        }
    s->len = 0;
}
static void w2_init(uint32_t n) {
    count = n;
    world = alloc(n * sizeof *world);
    senders = alloc((n + 63) / 64 * sizeof *senders);
    for (uint32_t i = 0; i < n; i++) {
        world[i].hp = 20 + i % 81;
        world[i].windup = 4;
    }
}
static View w2_get(uint32_t i) {
    Ent *e = &world[i];
    return (View){e->state,  e->hp,           e->score,        e->windup, left(e, T_MAIN), left(e, T_DOT),
                  e->pulses, left(e, T_SLOW), left(e, T_MARK), e->saved,  e->saved_left};
}
