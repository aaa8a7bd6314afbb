// W1 baseline: Boost.MSM at its best, with no queue and no exceptions. MSM has no stack, so the rules that push and pop
// are internal transitions of the whole machine, which write its state themselves.
#define BOOST_MPL_CFG_NO_PREPROCESSED_HEADERS
#define BOOST_MPL_LIMIT_VECTOR_SIZE 50
#define BOOST_MPL_LIMIT_MAP_SIZE 50
#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>
#include <vector>

#include "w1_harness.h"

namespace front = boost::msm::front;
using front::Internal;
using front::none;

template <int Symbol> struct On { int arg; };
template <int Name> struct In : front::state<> {};

// A rule's guard and its actions, over the attributes `e` and the event's `arg`.
#define RULE(name, guard, actions)                                                                       \
    struct name {                                                                                        \
        struct Guard {                                                                                   \
            template <class E, class M, class S, class T> bool operator()(const E &on, M &m, S &, T &) { \
                [[maybe_unused]] Ent &e = m.e;                                                           \
                [[maybe_unused]] int arg = on.arg;                                                       \
                return guard;                                                                            \
            }                                                                                            \
        };                                                                                               \
        template <class E, class M, class S, class T> void operator()(const E &on, M &m, S &, T &) {     \
            [[maybe_unused]] Ent &e = m.e;                                                               \
            [[maybe_unused]] int arg = on.arg;                                                           \
            actions;                                                                                     \
        }                                                                                                \
    };

// MSM numbers the states by their first rows in the table below.
static const int STATES[] = {IDLE, WALK, RUN, CROUCH, JUMP, ATK1, ATK2, BLOCK, DODGE, DEAD, HITSTUN, STUNNED};
enum { AS_DODGE = 8, AS_DEAD, AS_HITSTUN, AS_STUNNED };

template <class M> static int &state(M &m) {
    return *const_cast<int *>(m.current_state());
}
template <class M> static void push(M &m, int to) {
    m.e.stack[m.e.sp++] = (uint8_t)state(m);
    state(m) = to;
}
template <class M> static void hit(M &m, int arg) {
    if (m.e.hp <= arg) {
        m.e.hp = m.e.sp = 0;
        state(m) = AS_DEAD;
        return;
    }
    m.e.hp -= arg;
    if (m.e.sp == 4) return;
    m.e.combo = 0;
    push(m, AS_HITSTUN);
}

RULE(Go, true, (void)0)
RULE(Step, true, e.x += arg)
RULE(Rest, e.st < 100, e.st += arg)
RULE(Leap, e.st >= 10, e.st -= 10)
RULE(Light, e.st >= 10, e.st -= 10; e.combo = 1)
RULE(Heavy, e.st >= 25, e.st -= 25)
RULE(Roll, e.st >= 15, e.st -= 15; e.x += arg)
RULE(Sprint, e.st >= 5, e.st -= 5)
RULE(Stride, e.st >= 2, e.st -= 2; e.x += 2 * arg)
RULE(Chain, e.combo < 3 && e.st >= 10, e.st -= 10; e.combo++; e.score += arg)
RULE(Finisher, e.combo >= 2, e.score += 2 * arg)
RULE(EndLight, true, e.combo = 0; e.score += arg)
RULE(EndHeavy, true, e.combo = 0; e.score += 3 * arg)
RULE(Parry, e.st >= arg, e.st -= arg)
RULE(Evade, true, e.score++)
RULE(Respawn, true, e.hp = e.st = 100; e.combo = 0)
RULE(Pop, true, state(m) = e.stack[--e.sp])
RULE(Recover, state(m) >= AS_HITSTUN, state(m) = e.stack[--e.sp])
RULE(Hit, state(m) != AS_DEAD, hit(m, arg))
RULE(Stun, state(m) != AS_DEAD && state(m) != AS_DODGE && state(m) != AS_STUNNED && e.sp < 4, push(m, AS_STUNNED))
RULE(Heal, state(m) != AS_DEAD && e.hp < 100, e.hp += arg)

template <int From, int Symbol, int To, class Rule>
using Goto = front::Row<In<From>, On<Symbol>, In<To>, Rule, typename Rule::Guard>;
template <int From, int Symbol, class Rule>
using Stay = front::Row<In<From>, On<Symbol>, none, Rule, typename Rule::Guard>;
template <int Symbol, class Rule> using Anywhere = Internal<On<Symbol>, Rule, typename Rule::Guard>;

struct Fighter : front::state_machine_def<Fighter> {
    using no_exception_thrown = int;
    using no_message_queue = int;
    using initial_state = In<IDLE>;
    Ent e;

    // Of two rows for one state and event, the later is tried first.
    struct transition_table
        : boost::mpl::vector<
              Goto<IDLE, MOVE, WALK, Step>, Stay<IDLE, STOP, Rest>, Stay<IDLE, DONE, Rest>, Stay<IDLE, RELEASE, Rest>,
              Goto<IDLE, DOWN, CROUCH, Go>, Goto<IDLE, GUARD, BLOCK, Go>, Goto<IDLE, UP, JUMP, Leap>,
              Goto<IDLE, LIGHT, ATK1, Light>, Goto<IDLE, HEAVY, ATK2, Heavy>, Goto<WALK, UP, JUMP, Leap>,
              Goto<WALK, LIGHT, ATK1, Light>, Goto<WALK, ROLL, DODGE, Roll>, Stay<WALK, MOVE, Step>,
              Goto<WALK, STOP, IDLE, Go>, Goto<WALK, SPRINT, RUN, Sprint>, Goto<RUN, UP, JUMP, Leap>,
              Goto<RUN, HEAVY, ATK2, Heavy>, Goto<RUN, ROLL, DODGE, Roll>, Goto<RUN, STOP, IDLE, Go>,
              Goto<RUN, MOVE, WALK, Go>, Stay<RUN, MOVE, Stride>, Stay<CROUCH, DONE, Rest>,
              Goto<CROUCH, LIGHT, ATK1, Light>, Goto<CROUCH, ROLL, DODGE, Roll>, Goto<CROUCH, UP, IDLE, Go>,
              Goto<CROUCH, RELEASE, IDLE, Go>, Goto<JUMP, HEAVY, ATK2, Heavy>, Stay<JUMP, MOVE, Step>,
              Goto<JUMP, LAND, IDLE, Go>, Goto<JUMP, DONE, IDLE, Go>, Goto<ATK1, ROLL, DODGE, Roll>,
              Stay<ATK1, LIGHT, Chain>, Goto<ATK1, HEAVY, ATK2, Finisher>, Goto<ATK1, DONE, IDLE, EndLight>,
              Goto<ATK1, STOP, IDLE, EndLight>, Goto<ATK2, DONE, IDLE, EndHeavy>, Goto<ATK2, LAND, IDLE, EndHeavy>,
              Goto<BLOCK, ROLL, DODGE, Roll>, Goto<BLOCK, RELEASE, IDLE, Go>, Goto<BLOCK, STOP, IDLE, Go>,
              Stay<BLOCK, HIT, Parry>, Goto<DODGE, LAND, IDLE, Go>, Goto<DODGE, DONE, IDLE, Go>,
              Stay<DODGE, HIT, Evade>, Goto<DEAD, RESPAWN, IDLE, Respawn>, Goto<DEAD, DONE, IDLE, Respawn>,
              Stay<HITSTUN, UP, Pop>, Stay<HITSTUN, ROLL, Pop>, Stay<STUNNED, STOP, Pop>> {};
    struct internal_transition_table
        : boost::mpl::vector<Anywhere<STOP, Recover>, Anywhere<LAND, Recover>, Anywhere<RELEASE, Recover>,
                             Anywhere<DONE, Recover>, Anywhere<HIT, Hit>, Anywhere<STUN, Stun>, Anywhere<HEAL, Heal>> {
    };
    template <class M, class E> void no_transition(const E &, M &, int) {}
};

using Machine = boost::msm::back::state_machine<Fighter>;
static std::vector<Machine> world;

static void w1_init(uint32_t n) {
    world.resize(n);
    for (uint32_t i = 0; i < n; i++) {
        world[i].e = w1_initial(i);
        world[i].start();
    }
}

static void w1_run(const Event *ev, uint32_t m) {
    for (uint32_t i = 0; i < m; i++) {
        Machine &machine = world[ev[i].ent];
#define CASE(symbol) \
    case symbol: machine.process_event(On<symbol>{ev[i].arg}); break
        switch (ev[i].sym) {
            CASE(MOVE);
            CASE(STOP);
            CASE(SPRINT);
            CASE(DOWN);
            CASE(UP);
            CASE(LAND);
            CASE(LIGHT);
            CASE(HEAVY);
            CASE(GUARD);
            CASE(RELEASE);
            CASE(ROLL);
            CASE(DONE);
            CASE(HIT);
            CASE(STUN);
            CASE(HEAL);
            CASE(RESPAWN);
        }
    }
}

static Ent w1_get(uint32_t i) {
    Ent e = world[i].e;
    e.state = STATES[state(world[i])];
    for (int k = 0; k < e.sp; k++) e.stack[k] = (uint8_t)STATES[e.stack[k]];
    return e;
}
