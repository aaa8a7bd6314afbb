/* Timers that fall due, and windows that open, after their state has ended. */
#include "check/warnings.h"

typedef struct Lifetimes {
    bool *may_last; /* by top-level state: its `duration` is not the last word */
    bool any_may_last;
    const State *holder;
} Lifetimes;

static void note_longer_life(const Action *action, void *user) {
    Lifetimes *lifetimes = user;
    if (action->place && action->place->kind == EXPR_TIME_LEFT)
        lifetimes->may_last[lifetimes->holder->top->decl.id] = true;
    if ((action->kind != ACTION_PUSH && action->kind != STEP_CALL) || !action->time) return;
    if (action->state)
        lifetimes->may_last[action->state->decl.id] = true;
    else
        lifetimes->any_may_last = true;
}

static bool is_constant(const Expr *time) {
    return time && time->kind == EXPR_CONSTANT;
}

static int64_t ticks_of(const Expr *time) {
    return pda_whole_ticks(time->value);
}

/* The earliest of `end` and the timers that are sure to leave the state. Restarted timers can be put off for ever. */
static const Expr *earliest_end(const State *state, const Expr *end) {
    EACH (Transition, timer, state->transitions) {
        bool leaves =
            timer->outcome != OUTCOME_STAY && !(timer->to && timer->to != state && state_contains(state, timer->to));
        bool sure = !timer->when && !timer->uses.count && !timer->costs.count && !state->top->restart_timers;
        if (timer->trigger == TRIGGER_AFTER && leaves && sure && is_constant(timer->time) &&
            (!end || ticks_of(timer->time) < ticks_of(end)))
            end = timer->time;
    }
    return end;
}

static void warn_of_late(const Model *model, Diagnostics *diagnostics, const Transition *transition, const Expr *end) {
    const Expr *start = transition->from ? transition->from : transition->time;
    /* A timer that is due at the very end still fires, but the game's inputs of that tick come too late. */
    if (!is_constant(start) || ticks_of(start) < ticks_of(end) + (transition->time != NULL)) return;
    const State *holder = transition->holder, *ended = end == holder->top->duration ? holder->top : holder;
    Diagnostic *diagnostic =
        report(diagnostics, transition->from ? CODE_LATE_WINDOW : CODE_LATE_TIMER, start->span,
               "`%s` ends after %s, before this %s", ended->path, value_text(model, end->type, end->value),
               transition->from ? "window opens" : "fires");
    report_hint(diagnostics, diagnostic, "give it a longer `%s`, or %s", end == ended->duration ? "duration" : "after",
                transition->from ? "open the window earlier" : "use <send delay=\"...\">, which outlives the state");
    report_remark(diagnostics, diagnostic, end->span, "its %s is here", end == ended->duration ? "duration" : "end");
}

static void warn_of_empty(Diagnostics *diagnostics, const Transition *transition) {
    if (!is_constant(transition->until) || (transition->from && !is_constant(transition->from))) return;
    if (ticks_of(transition->until) > (transition->from ? ticks_of(transition->from) : 0)) return;
    Diagnostic *diagnostic =
        report(diagnostics, CODE_LATE_WINDOW, transition->until->span, "this window closes before it opens");
    report_hint(diagnostics, diagnostic, "`until` counts from the state's entry, as `from` does");
}

static void warn_in_state(const Model *model, Diagnostics *diagnostics, const State *state, const Expr *duration) {
    const Expr *end = earliest_end(state, duration);
    /* An heir may be shorter on purpose than a timer that it inherits. */
    uint32_t own = state->transitions.count - (state->extends ? state->extends->transitions.count : 0);
    for (uint32_t i = 0; i < own; i++) {
        warn_of_empty(diagnostics, state->transitions.items[i]);
        if (end) warn_of_late(model, diagnostics, state->transitions.items[i], end);
    }
}

void warn_of_late_timers(const Model *model, Diagnostics *diagnostics) {
    Lifetimes lifetimes = {.may_last = NEW_ARRAY(model->arena, bool, model_state_end(model))};
    for (uint32_t id = 1; id < model_state_end(model); id++) {
        lifetimes.holder = model_state(model, id);
        state_walk_actions(lifetimes.holder, note_longer_life, &lifetimes);
        if (lifetimes.holder->extends) lifetimes.may_last[lifetimes.holder->extends->decl.id] = true;
    }
    for (uint32_t id = 1; id < model_state_end(model); id++) {
        const State *state = model_state(model, id), *top = state->top;
        bool fixed = is_constant(top->duration) && top->stacking < STACKING_REFRESH && !lifetimes.any_may_last &&
                     !lifetimes.may_last[top->decl.id];
        warn_in_state(model, diagnostics, state, fixed ? top->duration : NULL);
    }
}
