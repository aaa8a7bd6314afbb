/* W1 baseline: the nested switch a game programmer writes by hand. */
#include "w1_harness.h"

static Ent *world;

static inline void push(Ent *e, int s) {
    e->stack[e->sp++] = e->state;
    e->state = s;
}
static inline void pop(Ent *e) {
    e->state = e->stack[--e->sp];
}
static inline void jump(Ent *e) {
    if (e->st >= 10) {
        e->st -= 10;
        e->state = JUMP;
    }
}
static inline void roll(Ent *e, int arg) {
    if (e->st >= 15) {
        e->st -= 15;
        e->x += arg;
        e->state = DODGE;
    }
}
static inline void light(Ent *e) {
    if (e->st >= 10) {
        e->st -= 10;
        e->combo = 1;
        e->state = ATK1;
    }
}
static inline void heavy(Ent *e) {
    if (e->st >= 25) {
        e->st -= 25;
        e->state = ATK2;
    }
}
static inline void rest(Ent *e, int arg) {
    if (e->st < 100) e->st += arg;
}
static inline void heal(Ent *e, int arg) {
    if (e->hp < 100) e->hp += arg;
}
static inline void stun(Ent *e) {
    if (e->sp < 4) push(e, STUNNED);
}
static inline void hit(Ent *e, int arg) {
    if (e->hp <= arg) {
        e->hp = 0;
        e->sp = 0;
        e->state = DEAD;
        return;
    }
    e->hp -= arg;
    if (e->sp < 4) {
        e->combo = 0;
        push(e, HITSTUN);
    }
}
#define VULNERABLE                \
    case HIT: hit(e, arg); break; \
    case STUN: stun(e); break;    \
    case HEAL: heal(e, arg); break

/* NOLINTNEXTLINE(readability-function-size): one long switch is what is being measured */
static inline void step(Ent *e, int sym, int arg) {
    switch (e->state) {
    case IDLE:
        switch (sym) {
        case MOVE:
            e->x += arg;
            e->state = WALK;
            break;
        case STOP:
        case DONE:
        case RELEASE: rest(e, arg); break;
        case DOWN: e->state = CROUCH; break;
        case UP: jump(e); break;
        case LIGHT: light(e); break;
        case HEAVY: heavy(e); break;
        case GUARD:
            e->state = BLOCK;
            break;
            VULNERABLE;
        }
        break;
    case WALK:
        switch (sym) {
        case MOVE: e->x += arg; break;
        case STOP: e->state = IDLE; break;
        case SPRINT:
            if (e->st >= 5) {
                e->st -= 5;
                e->state = RUN;
            }
            break;
        case UP: jump(e); break;
        case LIGHT: light(e); break;
        case ROLL:
            roll(e, arg);
            break;
            VULNERABLE;
        }
        break;
    case RUN:
        switch (sym) {
        case MOVE:
            if (e->st >= 2) {
                e->st -= 2;
                e->x += 2 * arg;
            } else
                e->state = WALK;
            break;
        case STOP: e->state = IDLE; break;
        case UP: jump(e); break;
        case HEAVY: heavy(e); break;
        case ROLL:
            roll(e, arg);
            break;
            VULNERABLE;
        }
        break;
    case CROUCH:
        switch (sym) {
        case UP:
        case RELEASE: e->state = IDLE; break;
        case DONE: rest(e, arg); break;
        case LIGHT: light(e); break;
        case ROLL:
            roll(e, arg);
            break;
            VULNERABLE;
        }
        break;
    case JUMP:
        switch (sym) {
        case MOVE: e->x += arg; break;
        case LAND:
        case DONE: e->state = IDLE; break;
        case HEAVY:
            heavy(e);
            break;
            VULNERABLE;
        }
        break;
    case ATK1:
        switch (sym) {
        case LIGHT:
            if (e->combo < 3 && e->st >= 10) {
                e->st -= 10;
                e->combo++;
                e->score += arg;
            }
            break;
        case HEAVY:
            if (e->combo >= 2) {
                e->score += 2 * arg;
                e->state = ATK2;
            }
            break;
        case DONE:
        case STOP:
            e->combo = 0;
            e->score += arg;
            e->state = IDLE;
            break;
        case ROLL:
            roll(e, arg);
            break;
            VULNERABLE;
        }
        break;
    case ATK2:
        switch (sym) {
        case DONE:
        case LAND:
            e->combo = 0;
            e->score += 3 * arg;
            e->state = IDLE;
            break;
            VULNERABLE;
        }
        break;
    case BLOCK:
        switch (sym) {
        case RELEASE:
        case STOP: e->state = IDLE; break;
        case ROLL: roll(e, arg); break;
        case HIT:
            if (e->st >= arg)
                e->st -= arg;
            else
                hit(e, arg);
            break;
        case STUN: stun(e); break;
        case HEAL: heal(e, arg); break;
        }
        break;
    case DODGE:
        switch (sym) {
        case DONE:
        case LAND: e->state = IDLE; break;
        case HIT: e->score++; break;
        case HEAL: heal(e, arg); break;
        }
        break;
    case HITSTUN:
        switch (sym) {
        case STOP:
        case UP:
        case LAND:
        case RELEASE:
        case ROLL:
        case DONE:
            pop(e);
            break;
            VULNERABLE;
        }
        break;
    case STUNNED:
        switch (sym) {
        case STOP:
        case LAND:
        case RELEASE:
        case DONE: pop(e); break;
        case HIT: hit(e, arg); break;
        case HEAL: heal(e, arg); break;
        }
        break;
    case DEAD:
        if (sym == RESPAWN || sym == DONE) {
            e->hp = e->st = 100;
            e->combo = 0;
            e->state = IDLE;
        }
        break;
    }
}

static void w1_init(uint32_t n) {
    world = alloc(n * sizeof *world);
    for (uint32_t i = 0; i < n; i++) world[i] = w1_initial(i);
}
static void w1_run(const Event *ev, uint32_t m) {
    Ent *w = world;
    for (uint32_t i = 0; i < m; i++) {
#ifdef PREFETCH
        if (i + 16 < m) __builtin_prefetch(&w[ev[i + 16].ent], 1);
#endif
        step(&w[ev[i].ent], ev[i].sym, ev[i].arg);
    }
}
static Ent w1_get(uint32_t i) {
    return world[i];
}
