/* Warnings: what reads right and runs wrong. */
#pragma once
#include "base/diagnostics.h"
#include "model/model.h"

/* Needs a model without errors. */
void check_warnings(const Model *model, Diagnostics *diagnostics);
