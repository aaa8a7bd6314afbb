/* Warnings: what reads right and runs wrong. Each group needs a model without errors. */
#pragma once
#include "base/diagnostics.h"
#include "model/model.h"

void warn_of_unreachable(const Model *model, Diagnostics *diagnostics);
void warn_of_transitions(const Model *model, Diagnostics *diagnostics);
void warn_of_modifiers(const Model *model, Diagnostics *diagnostics);
void warn_of_late_timers(const Model *model, Diagnostics *diagnostics);
void warn_of_numbers(const Model *model, Diagnostics *diagnostics);
void warn_of_bounces(const Model *model, Diagnostics *diagnostics);
void warn_of_overflow(const Model *model, Diagnostics *diagnostics);
void warn_of_dead_ends(const Model *model, Diagnostics *diagnostics);
void warn_of_unheard(const Model *model, Diagnostics *diagnostics);

enum { STEPS_SHOWN = 12 }; /* of a cycle */

/* Ends a chain of remarks that was cut short. */
static inline void remark_on_the_rest(Diagnostics *diagnostics, Diagnostic *diagnostic, Span next, uint32_t steps) {
    report_remark(diagnostics, diagnostic, next, "and %u more steps, from here", steps - STEPS_SHOWN);
}

/* Whether one entity can be both. NULL stands for anyone. */
static inline bool characters_overlap(const Character *a, const Character *b) {
    return !a || !b || character_is(a, b) || character_is(b, a);
}

/* What the receiver of an action that stands in `holder` is known to be, or NULL. */
static inline const Character *receiver_of(const State *holder, const Action *action) {
    if (!action->target) return holder->character;
    return action->target->kind == EXPR_LOCAL ? action->target->local->character : NULL;
}

static inline void check_warnings(const Model *model, Diagnostics *diagnostics) {
    warn_of_unreachable(model, diagnostics);
    warn_of_transitions(model, diagnostics);
    warn_of_modifiers(model, diagnostics);
    warn_of_late_timers(model, diagnostics);
    warn_of_numbers(model, diagnostics);
    warn_of_bounces(model, diagnostics);
    warn_of_overflow(model, diagnostics);
    warn_of_dead_ends(model, diagnostics);
    warn_of_unheard(model, diagnostics);
}
