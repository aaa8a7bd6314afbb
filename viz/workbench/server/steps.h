/* One tick's trace for the page, with the values behind each guard that was false. */
#pragma once
#include "kin.h"
#include "probe.h"
#include "taps.h"

/* Give one to a trace with steps_hear. */
typedef struct Steps {
    Stage *stage;
    Kin kin;
    const Taps *taps;
    pda_entity entity; /* whose steps are wanted */
    json_t *list;
} Steps;

void steps_hear(void *user, const pda_step *step);
