/* Timers that fall due after their frame has ended. */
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

static void warn_in_state(const Model *model, Diagnostics *diagnostics, const State *state) {
    const Expr *duration = state->top->duration;
    /* An heir may be shorter on purpose than a timer that it inherits. */
    uint32_t own = state->transitions.count - (state->extends ? state->extends->transitions.count : 0);
    for (uint32_t i = 0; i < own; i++) {
        const Transition *timer = state->transitions.items[i];
        if (timer->trigger != TRIGGER_AFTER || timer->time->kind != EXPR_CONSTANT ||
            pda_whole_ticks(timer->time->value) <= pda_whole_ticks(duration->value))
            continue;
        Diagnostic *diagnostic =
            report(diagnostics, CODE_LATE_TIMER, timer->time->span, "`%s` ends after %s, before this fires",
                   state->top->path, value_text(model, duration->type, duration->value));
        report_hint(diagnostics, diagnostic,
                    "give it a longer `duration`, or use <send delay=\"...\">, which outlives the state");
        report_remark(diagnostics, diagnostic, duration->span, "its duration is here");
    }
}

void warn_of_late_timers(const Model *model, Diagnostics *diagnostics) {
    Lifetimes lifetimes = {.may_last = NEW_ARRAY(model->arena, bool, model_state_end(model))};
    for (uint32_t id = 1; id < model_state_end(model); id++) {
        lifetimes.holder = model_state(model, id);
        state_walk_actions(lifetimes.holder, note_longer_life, &lifetimes);
        if (lifetimes.holder->extends) lifetimes.may_last[lifetimes.holder->extends->decl.id] = true;
    }
    EACH (State, state, model->states) {
        const State *top = state->top;
        bool fixed = top->duration && top->duration->kind == EXPR_CONSTANT && top->stacking < STACKING_REFRESH;
        if (fixed && !lifetimes.any_may_last && !lifetimes.may_last[top->decl.id])
            warn_in_state(model, diagnostics, state);
    }
}
