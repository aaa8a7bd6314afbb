/* One transition as a candidate: its conditions, one inside the other, and then what it does. */
#include "lower/lowering.h"

typedef struct Candidate {
    Builder builder; /* inside all the conditions so far */
    const Transition *transition;
    const TransitionFacts *facts;
    Ir *site;
} Candidate;

#define REQUIRE(candidate, condition, why, other) \
    require(candidate, condition, MACRO(&(candidate)->builder, why), other)

/* Where a condition fails, a watch is ready to fire again, and the trace learns why an input was declined. */
static void require(Candidate *candidate, Ir *condition, Ir *why, Ir *other) {
    Builder outer = candidate->builder;
    candidate->builder = add_if(&outer, condition);
    Builder otherwise = add_else(&outer);
    Trigger trigger = candidate->transition->trigger;
    if (candidate->facts->latch)
        add_assign(&otherwise, frame_word(&outer, candidate->facts->latch - 1, "fired"), ir_bool(&outer, false));
    else if (trigger == TRIGGER_INPUT || trigger == TRIGGER_AFTER)
        DO(&otherwise, declined, candidate->site, why, other ? other : ir_plain(&outer, 0));
}

static Ir *window_edge(const Builder *builder, const Expr *time, uint32_t word, const char *name) {
    return word ? frame_word(builder, word - 1, name) : lower_ticks(builder, time);
}

static void require_window(Candidate *candidate) {
    const Builder *builder = &candidate->builder;
    const Transition *transition = candidate->transition;
    if (transition->time || (!transition->from && !transition->until)) return;
    Ir *age = state_age(builder, transition->holder);
    Ir *opened = transition->from ? OPERATOR(builder, GE, age,
                                             window_edge(builder, transition->from, candidate->facts->from, "from"))
                                  : NULL;
    Ir *open = transition->until ? OPERATOR(builder, LT, age,
                                            window_edge(builder, transition->until, candidate->facts->until, "until"))
                                 : NULL;
    REQUIRE(candidate, ir_and(builder, opened, open), PDA_WHY_WINDOW, NULL);
}

static Ir *ir_cooldown(const Builder *builder, const Cooldown *cooldown) {
    return ir_named(builder, cooldown->decl.id, MEANING_COMMENT, cooldown->decl.name);
}

/* Gives the costs' amounts. */
static Irs require_price(Candidate *candidate) {
    const Builder *builder = &candidate->builder;
    const Transition *transition = candidate->transition;
    Irs amounts = {0};
    EACH (const Cooldown, cooldown, transition->uses)
        REQUIRE(candidate, RUN(builder, cooldown, MACRO(builder, PDA_COOLDOWN_READY), ir_cooldown(builder, cooldown)),
                PDA_WHY_COOLDOWN, ir_plain(builder, cooldown->key->id));
    EACH (Cost, cost, transition->costs) {
        Ir *amount = settled(builder, "cost", lower_expr(builder, cost->amount));
        PUSH(builder->arena, amounts, amount);
        REQUIRE(candidate, OPERATOR(builder, GE, stored_attribute(builder, cost->attribute), amount), PDA_WHY_COST,
                ir_plain(builder, cost->attribute->key->id));
    }
    return amounts;
}

static void note_let(const Expr *expr, void *user) {
    *(bool *)user |= expr->kind == EXPR_LOCAL || expr->kind == EXPR_RANDOM || expr->kind == EXPR_CHANCE;
}

/* A price is not paid for a push that would be refused. A state that is drawn, or named by a `let`, is not known yet.
 */
static void require_welcome(Candidate *candidate) {
    const Builder *builder = &candidate->builder;
    const Transition *transition = candidate->transition;
    const Action *push = transition->push;
    bool unknown = false;
    if (push) expr_walk_deep(builder->arena, push->value, note_let, &unknown);
    if (!push || unknown || (!transition->uses.count && !transition->costs.count)) return;
    Ir *immune =
        hold(builder, "immune",
             RUN(builder, immune, push->state ? ir_state(builder, push->state) : lower_expr(builder, push->value)));
    REQUIRE(candidate, OPERATOR(builder, NOT, immune), PDA_WHY_IMMUNE, immune);
}

static void require_trigger(Candidate *candidate) {
    Builder *builder = &candidate->builder;
    const Transition *transition = candidate->transition;
    if (transition->incoming)
        *builder = add_if(builder, RUN(builder, in_set, ir_set(builder, transition->incoming), RUN0(builder, input)));
    if (transition->on_success != transition->on_failure)
        *builder = add_if(builder, transition->on_success ? RUN0(builder, argument)
                                                          : OPERATOR(builder, NOT, RUN0(builder, argument)));
}

static void fire_watch(Candidate *candidate) {
    Builder *builder = &candidate->builder;
    Ir *fired = candidate->facts->latch ? frame_word(builder, candidate->facts->latch - 1, "fired") : NULL;
    *builder = add_if(
        builder, ir_and(builder, fired ? OPERATOR(builder, NOT, fired) : NULL, RUN(builder, round, candidate->site)));
    if (fired) add_assign(builder, fired, ir_bool(builder, true));
}

static void pay(const Builder *builder, const Transition *transition, Irs amounts) {
    EACH (const Cooldown, cooldown, transition->uses) DO(builder, spend, ir_cooldown(builder, cooldown));
    for (uint32_t i = 0; i < amounts.count; i++) {
        const Attribute *attribute = transition->costs.items[i]->attribute;
        write_attribute(builder, attribute,
                        OPERATOR(builder, SUB, stored_attribute(builder, attribute), amounts.items[i]));
    }
}

/* Whether the item is over once the transition's actions are. */
static bool ends_its_item(const Lowering *lowering, const Transition *transition) {
    EACH (Input, input, transition->inputs)
        if (lowering->involved[input->decl.id]) return false;
    return transition->outcome == OUTCOME_STAY && !transition->pass && transition->trigger != TRIGGER_INCOMING &&
           transition->trigger != TRIGGER_TAKEN;
}

static void mark_last_pushes(Irs block) {
    Ir *last = block.count ? block.items[block.count - 1] : NULL;
    if (last && last->kind == IR_IF) {
        mark_last_pushes(last->body);
        mark_last_pushes(last->otherwise);
    }
    Ir *push = last && last->kind == IR_DO ? last->operands.items[0] : NULL;
    if (!push || push->kind != IR_OPERATION || push->operation != PDA_RUN_push) return;
    push->is_last = push->operands.items[0]->kind == IR_CONSTANT && push->operands.items[0]->value == PDA_OWN_QUEUE;
}

static void lower_outcome(const Builder *builder, const Transition *transition) {
    if (transition->outcome == OUTCOME_SWITCH) {
        lower_switch(builder, transition);
        return;
    }
    if (transition->outcome != OUTCOME_STAY && transition->actions.count)
        DO(builder, exit, ir_plain(builder, 0), MACRO(builder, PDA_POPPED));
    uint32_t before = builder->block->count;
    lower_actions(builder, &transition->actions);
    if (builder->block->count > before && ends_its_item(builder->lowering, transition))
        mark_last_pushes(*builder->block);
    if (transition->outcome != OUTCOME_STAY)
        DO(builder, pop, ir_state(builder, transition->holder->top),
           ir_bool(builder, transition->outcome == OUTCOME_POP));
}

/* An entity that is despawning takes nothing more, so there even a `pass` ends the fall. */
static void lower_ending(const Builder *builder, const Transition *transition) {
    bool despawns = builder->lowering->despawns;
    bool passes = (transition->pass || transition->trigger == TRIGGER_TAKEN) && transition->trigger != TRIGGER_WATCH;
    if (!passes) {
        add_return(builder, ir_bool(builder, true));
    } else if (transition->outcome != OUTCOME_STAY) {
        add_return(builder, despawns ? RUN0(builder, despawning) : ir_bool(builder, false));
    } else if (despawns) {
        Builder ending = add_if(builder, RUN0(builder, despawning));
        add_return(&ending, ir_bool(builder, true));
    }
}

void lower_candidate(const Builder *outer, const Transition *transition) {
    Candidate candidate = {*outer, transition, &outer->lowering->transition_facts[transition->id],
                           ir_site(outer, transition->span)};
    Builder *builder = &candidate.builder;
    builder->span = transition->span;
    require_trigger(&candidate);
    require_window(&candidate);
    if (transition->when) REQUIRE(&candidate, lower_expr(builder, transition->when), PDA_WHY_GUARD, NULL);
    Irs amounts = require_price(&candidate);
    require_welcome(&candidate);
    if (transition->trigger == TRIGGER_WATCH) fire_watch(&candidate);
    DO(builder, fired, candidate.site);
    pay(builder, transition, amounts);
    lower_outcome(builder, transition);
    lower_ending(builder, transition);
}
