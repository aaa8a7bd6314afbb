/* `after` and `every`. The runtime fires a frame's due timers from its highest down, so a state's are numbered in
 * reverse: its `every`s have the highest, then its `after`s, and its script's have the lowest. */
#include "lower/lowering.h"

static bool has_whole_period(const Transition *every) {
    return is_constant(every->time) && (every->time->value <= PDA_ONE || every->time->value % PDA_ONE == 0);
}

static Ir *timer_number(const Builder *builder, const TransitionFacts *facts) {
    return ir_plain(builder, facts->timer);
}

static Ir *period_of(const Builder *builder, const Transition *every, const TransitionFacts *facts) {
    return facts->period ? frame_word(builder, facts->period - 1, "period")
                         : ir_constant(builder, pda_max(every->time->value, PDA_ONE), MEANING_TIME);
}

/* One period after `last`. A fractional period adds up exactly in `moment`, and only each pulse is rounded. */
static Ir *next_pulse(const Builder *builder, const Transition *every, const TransitionFacts *facts, Ir *last) {
    if (!facts->moment)
        return OPERATOR(builder, ADD, last, ir_plain(builder, pda_max(pda_whole_ticks(every->time->value), 1)));
    Ir *moment = frame_word(builder, facts->moment - 1, "moment");
    add_assign(builder, moment, OPERATOR(builder, ADD, moment, period_of(builder, every, facts)));
    return OPERATOR(builder, WHOLE_TICKS, moment);
}

static void arm_pulse(const Builder *builder, const TransitionFacts *facts, Ir *due) {
    if (!facts->until) {
        DO(builder, arm, timer_number(builder, facts), due);
        return;
    }
    due = settled(builder, "due", due);
    Builder inside = add_if(builder, OPERATOR(builder, LT, due, frame_word(builder, facts->until - 1, "until")));
    Builder outside = add_else(builder);
    DO(&inside, arm, timer_number(builder, facts), due);
    DO(&outside, disarm, timer_number(builder, facts));
}

static Ir *from_now(const Builder *builder, Ir *ticks) {
    return OPERATOR(builder, ADD, RUN0(builder, clock), ticks);
}

static void arm_every(const Builder *builder, const Transition *every, const TransitionFacts *facts) {
    if (facts->period)
        add_assign(
            builder, period_of(builder, every, facts),
            OPERATOR(builder, MAX, lower_expr(builder, every->time), ir_constant(builder, PDA_ONE, MEANING_TIME)));
    Ir *start =
        every->from
            ? hold(builder, "start",
                   from_now(builder, OPERATOR(builder, MAX, lower_ticks(builder, every->from), ir_plain(builder, 0))))
            : RUN0(builder, clock);
    if (facts->until)
        add_assign(builder, frame_word(builder, facts->until - 1, "until"),
                   from_now(builder, lower_ticks(builder, every->until)));
    if (facts->moment) add_assign(builder, frame_word(builder, facts->moment - 1, "moment"), ir_scaled(builder, start));
    arm_pulse(builder, facts, every->from ? start : next_pulse(builder, every, facts, start));
}

void arm_timers(const Builder *outer) {
    for (Trigger trigger = TRIGGER_EVERY; trigger >= TRIGGER_AFTER; trigger--) {
        EACH (Transition, transition, outer->state->transitions) {
            if (transition->trigger != trigger) continue;
            const TransitionFacts *facts = &outer->lowering->transition_facts[transition->id];
            Builder builder = *outer;
            builder.span = transition->span;
            if (trigger == TRIGGER_EVERY)
                arm_every(&builder, transition, facts);
            else
                DO(&builder, arm, timer_number(&builder, facts),
                   from_now(&builder, lower_ticks(&builder, transition->time)));
        }
    }
}

static void add_pulse_words(Lowering *lowering, const Transition *every, const char *name, TransitionFacts *facts) {
    const State *state = every->holder;
    Type time = {.kind = TYPE_TIME};
    if (!is_constant(every->time))
        facts->period =
            1 + add_word(lowering, state, arena_format(lowering->arena, "%s period", name), PDA_FIELD_VALUE, time);
    if (!has_whole_period(every))
        facts->moment =
            1 + add_word(lowering, state, arena_format(lowering->arena, "%s moment", name), PDA_FIELD_MOMENT, time);
    if (every->until)
        facts->until =
            1 + add_word(lowering, state, arena_format(lowering->arena, "%s until", name), PDA_FIELD_TIMER, time);
}

static void lower_timer(Lowering *lowering, const Transition *transition, uint32_t timer, uint32_t ordinal) {
    const State *state = transition->holder;
    TransitionFacts *facts = &lowering->transition_facts[transition->id];
    bool repeats = transition->trigger == TRIGGER_EVERY;
    const char *name = arena_format(lowering->arena, "#%s %u", repeats ? "every" : "after", ordinal);
    facts->timer = timer;
    if (repeats) add_pulse_words(lowering, transition, name, facts);
    Builder builder =
        builder_of(lowering, new_function(lowering, transition->span, "%s %s", state->full_name, name + 1), state);
    if (repeats) arm_pulse(&builder, facts, next_pulse(&builder, transition, facts, RUN0(&builder, argument)));
    lower_candidate(&builder, transition);
    name_timer(lowering, state, timer, name, (pda_timer){.code = code_of(lowering, builder.function)});
}

void lower_timers(Lowering *lowering, const State *state) {
    uint32_t timer = facts_of(lowering, state)->timers.count;
    for (Trigger trigger = TRIGGER_EVERY; trigger >= TRIGGER_AFTER; trigger--) {
        uint32_t ordinal = 0;
        EACH (Transition, transition, state->transitions)
            if (transition->trigger == trigger) lower_timer(lowering, transition, --timer, ++ordinal);
    }
}
