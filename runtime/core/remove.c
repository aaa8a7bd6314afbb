/* Taking frames away from outside: <remove>, the game's pda_remove, and `cancels`. */
#include "core.h"

enum { COUNT, STACKS, BY };

static bool is_named(const pda_run *run, const pda_message *remove, const pda_value *values, pda_id state) {
    return remove->kind == PDA_MESSAGE_REMOVE ? pda_set_holds(run->tables, remove->id, state)
                                              : pda_sets_match(run->tables, values, remove->id, state);
}

static bool is_by(const pda_message *remove, const pda_value *values, pda_entity source) {
    return !(remove->given & PDA_REMOVE_BY) || values[BY] == source;
}

static void drop_waiting(pda_run *run, const pda_message *remove, const pda_value *values, int64_t count) {
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count && count > 0;) {
        const pda_message *work = pda_tray_at(&pending, i);
        if (work->kind != PDA_MESSAGE_PUSH || !is_named(run, remove, values, work->id) ||
            !is_by(remove, values, work->sender)) {
            i++;
            continue;
        }
        pda_parcel push;
        pda_take_pending(run, i, &push);
        pda_return_to(run, &push.message, false);
        pending.count--;
        count--;
    }
}

static void take_stacks(pda_run *run, uint32_t place, int64_t stacks) {
    uint32_t frame = run->self->frames[place];
    if (stacks >= pda_stacks_of(run, frame)) {
        pda_end_frame(run, place, PDA_REMOVED);
        return;
    }
    const pda_state *top = pda_top_of(run, frame);
    pda_frame_of(run, frame)->words[top->stacks_word - 1] -= PDA_NUMBER(stacks);
    pda_run_stir(run);
    run->frame = place;
    PDA_TRACE(run, 0, .kind = PDA_STEP_RESTACK, .state = top->top, .time = pda_run_time_left(run),
              .other = pda_stacks_of(run, frame), .sender = pda_source_of(run, frame));
}

void pda_remove_frames(pda_run *run, const pda_message *remove, const pda_value *values) {
    int64_t count = remove->given & PDA_REMOVE_COUNT ? PDA_WHOLE(values[COUNT]) : INT64_MAX;
    int64_t stacks = remove->given & PDA_REMOVE_STACKS ? PDA_WHOLE(values[STACKS]) : INT64_MAX;
    if (stacks <= 0) return;
    for (uint32_t place = run->self->depth; run->self->frames[place] < PDA_FRAME_BASE && count > 0; place--) {
        uint32_t frame = run->self->frames[place];
        if (!is_named(run, remove, values, frame & PDA_FRAME_STATE) ||
            !is_by(remove, values, pda_source_of(run, frame)))
            continue;
        take_stacks(run, place, stacks);
        count--;
    }
    drop_waiting(run, remove, values, count);
}

void pda_run_cancel(pda_run *run, pda_value set, pda_value site) {
    for (uint32_t place = run->self->depth; run->self->frames[place] < PDA_FRAME_BASE; place--)
        if (place != run->frame &&
            pda_set_holds(run->tables, (uint32_t)set, run->self->frames[place] & PDA_FRAME_STATE))
            pda_enqueue_for_frame(run, PDA_MESSAGE_CANCEL, place, (uint32_t)site);
    pda_value unused[BY + 1] = {0};
    drop_waiting(run, &(pda_message){.kind = PDA_MESSAGE_REMOVE, .id = (uint32_t)set}, unused, INT64_MAX);
}
