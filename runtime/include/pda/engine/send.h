/* The messages that are sent most. */
#ifndef PDA_ENGINE_SEND_H
#define PDA_ENGINE_SEND_H

#include "post.h"

PDA_HOT pda_value *pda_post_input(pda_run *run, pda_entity target, pda_id input, pda_entity sender, uint32_t site) {
    return pda_post(
        run, (pda_message){.kind = PDA_MESSAGE_INPUT, .target = target, .sender = sender, .id = input, .site = site});
}

PDA_HOT PDA_NOINLINE void pda_run_push(pda_run *run, pda_value target, pda_value state, pda_value source,
                                       pda_value given, pda_value site, uint32_t count, const pda_value *values) {
    if (state == PDA_NONE) return;
    pda_value *posted = pda_post(run, (pda_message){.kind = PDA_MESSAGE_PUSH,
                                                    .target = target,
                                                    .sender = source,
                                                    .id = (uint32_t)state,
                                                    .given = (uint32_t)given,
                                                    .site = (uint32_t)site});
    if (posted) pda_copy_values(posted, values, count);
}

#endif
