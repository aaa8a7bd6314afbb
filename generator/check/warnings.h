/* Warnings: what reads right and runs wrong. Each group needs a model without errors. */
#pragma once
#include "base/diagnostics.h"
#include "model/model.h"

void warn_of_unreachable(const Model *model, Diagnostics *diagnostics);
void warn_of_transitions(const Model *model, Diagnostics *diagnostics);
void warn_of_modifiers(const Model *model, Diagnostics *diagnostics);
void warn_of_late_timers(const Model *model, Diagnostics *diagnostics);
void warn_of_numbers(const Model *model, Diagnostics *diagnostics);

static inline void check_warnings(const Model *model, Diagnostics *diagnostics) {
    warn_of_unreachable(model, diagnostics);
    warn_of_transitions(model, diagnostics);
    warn_of_modifiers(model, diagnostics);
    warn_of_late_timers(model, diagnostics);
    warn_of_numbers(model, diagnostics);
}
