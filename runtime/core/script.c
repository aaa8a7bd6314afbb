/* The little that scripts need of the runtime. The generator turns their steps into code; calls, their returns and a
 * script's end go through the queue. */
#include "core.h"

void pda_return_to(pda_run *run, const pda_message *call, bool succeeded) {
    if (!call->code) return;
    pda_enqueue(run, &(pda_message){.kind = PDA_MESSAGE_RESUME,
                                    .given = succeeded,
                                    .site = call->site,
                                    .code = call->code,
                                    .frame = call->frame,
                                    .level = call->level});
}

void pda_resume_script(pda_run *run, const pda_message *resume) {
    if (run->self->frames[resume->frame] & PDA_FRAME_SUSPENDED) {
        pda_message parked = *resume;
        pda_fault fault;
        parked.due = PDA_NOT_DUE;
        /* Without room to wait it goes on at once, which is better than never. */
        if (pda_try_pending(run, &parked, 0, NULL, &fault)) return;
    }
    pda_call_back(run, resume->frame, resume->code, resume->given);
}

void pda_run_call(pda_run *run, pda_value state, pda_value given, pda_value level, pda_value resume, pda_value site,
                  uint32_t count, const pda_value *values) {
    pda_message push = {.kind = PDA_MESSAGE_PUSH,
                        .sender = pda_run_self(run),
                        .id = (uint32_t)state,
                        .given = (uint32_t)given,
                        .site = (uint32_t)site,
                        .code = (pda_code)resume,
                        .frame = (uint8_t)run->frame,
                        .level = (uint8_t)level};
    pda_value *queued = pda_enqueue(run, &push);
    if (queued) pda_copy_values(queued, values, count);
}

void pda_run_finish(pda_run *run, pda_value level, pda_value done, pda_value succeeded, pda_value site) {
    pda_message script = {
        .site = (uint32_t)site, .code = (pda_code)done, .frame = (uint8_t)run->frame, .level = (uint8_t)level};
    pda_return_to(run, &script, succeeded);
}
