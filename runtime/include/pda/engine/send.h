/* The messages that are sent most. */
#ifndef PDA_ENGINE_SEND_H
#define PDA_ENGINE_SEND_H

#include "post.h"

PDA_HOT pda_value *pda_post_input(pda_run *run, pda_entity target, pda_id input, pda_entity sender, uint32_t site) {
    pda_message *posted = pda_post(run, PDA_MESSAGE_INPUT, target, site);
    if (!posted) return NULL;
    posted->sender = sender;
    posted->id = input;
    return pda_values(posted);
}

PDA_HOT PDA_NOINLINE void pda_run_push(pda_run *run, pda_value target, pda_value state, pda_value source,
                                       pda_value given, pda_value site, uint32_t count, const pda_value *values) {
    pda_message *posted = state == PDA_NONE ? NULL : pda_post(run, PDA_MESSAGE_PUSH, target, (uint32_t)site);
    if (!posted) return;
    posted->sender = source;
    posted->id = (uint32_t)state;
    posted->given = (uint32_t)given;
    pda_copy_values(pda_values(posted), values, count);
}

#endif
