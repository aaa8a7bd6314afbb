/* Diagrams of a set of tables. */
#pragma once
#include "base/text.h"
#include "model/model.h"

/* Zero is the default for each field. */
typedef struct DiagramOptions {
    /* How often a run entered each state, by its id (model->states.count + 1 items), and fired each transition, by its
     * id (model->transition_count items). Where they are given, what was never exercised stands out. */
    const uint64_t *state_hits, *transition_hits;
} DiagramOptions;

/* Writes every diagram as .svg, each graph also as .dot, and index.html into `folder`, which is made if it is absent.
 * `options` may be NULL. On failure `error` gets a sentence that says why. */
bool diagrams_write(const Model *model, const char *folder, const DiagramOptions *options, Text *error);
