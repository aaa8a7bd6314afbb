/* An entity's own work at the start of a tick. One look through its times finds what is due and when it next wakes.
 * Each piece of work is an item, after which the stack may be another. So where there is more than one, the frames that
 * are running are flagged first, and searched anew each time. */
#ifndef PDA_ENGINE_WAKE_H
#define PDA_ENGINE_WAKE_H

#include "stack.h"

enum { PDA_EXPIRY = -1 };

/* What is due, and the soonest of what is not. */
typedef struct pda_agenda {
    uint64_t soonest; /* ticks from now, less 1; so what is due already wraps around, and never wins */
    uint32_t count;   /* of timers and expiries */
    uint32_t place;   /* of one of those, */
    int32_t timer;    /* and its timer, or PDA_EXPIRY */
} pda_agenda;

static bool pda_has_clock(uint32_t frame) {
    return !(frame & (PDA_FRAME_BARE | PDA_FRAME_SUSPENDED));
}

/* Gives whether it is due. */
static PDA_INLINE bool pda_note_ticks(uint64_t *soonest, int64_t ticks) {
    *soonest = (uint64_t)ticks - 1 < *soonest ? (uint64_t)ticks - 1 : *soonest;
    return ticks <= 0;
}

static PDA_INLINE void pda_note_time(pda_agenda *agenda, int64_t ticks, uint32_t place, int32_t timer) {
    if (!pda_note_ticks(&agenda->soonest, ticks)) return;
    agenda->count++;
    agenda->place = place;
    agenda->timer = timer;
}

/* An untimed frame's deadline is beyond the end of time, so it needs no test of its own. */
static PDA_INLINE pda_agenda pda_look_at_frames(pda_run *run) {
    pda_agenda agenda = {.soonest = PDA_MAX_TICKS};
    const uint32_t *frames = run->self->frames;
    for (ptrdiff_t place = run->self->depth; place >= (ptrdiff_t)pda_tables_of(run)->shape.first_clocked; place--) {
        if (!pda_has_clock(frames[place])) continue;
        const pda_frame *cell = pda_frame_of(run, frames[place]);
        int64_t clock = run->clock - cell->skew;
        pda_note_time(&agenda, cell->deadline - clock, (uint32_t)place, PDA_EXPIRY);
        for (int32_t i = 0, count = (int32_t)pda_state_of(run, frames[place])->timers.count;
             i < count && (pda_uses.timers > 1 || !i); i++)
            pda_note_time(&agenda, pda_ticks_until(cell->words[i], clock), (uint32_t)place, i);
    }
    return agenda;
}

static PDA_INLINE void pda_set_wake(pda_run *run, uint64_t soonest) {
    run->self->wake = soonest < PDA_MAX_TICKS ? run->clock + (uint32_t)soonest + 1 : 0;
}

/* ---- Any mix of work ---- */

static bool pda_look_at_cooldowns(pda_run *run, uint64_t *soonest) {
    pda_rows rows = pda_character_of(run)->cooldowns;
    bool due = false;
    for (uint32_t i = 0; i < rows.count; i++) {
        pda_value word = PDA_ATTRIBUTE(run->self, pda_tables_of(run)->cooldowns[rows.first + i].word);
        due |= pda_note_ticks(soonest, word ? (int64_t)pda_high(word) - run->clock : PDA_NEVER);
    }
    return due;
}

static bool pda_look_at_pending(pda_run *run, uint64_t *soonest) {
    pda_tray pending = pda_pending_of(run);
    bool due = false;
    for (uint32_t i = 0; i < pending.count; i++)
        due |= pda_note_ticks(soonest, (int64_t)pda_tray_at(&pending, i)->due - run->clock);
    return due;
}

static void pda_flag_running_frames(pda_run *run) {
    uint32_t *frames = run->self->frames;
    for (uint32_t place = pda_tables_of(run)->shape.first_clocked; place <= run->self->depth; place++)
        if (pda_has_clock(frames[place])) frames[place] |= PDA_FRAME_DUE;
}

static bool pda_fire_due_timer(pda_run *run) {
    for (uint32_t place = run->self->depth + 1U; place-- > 0;) {
        uint32_t frame = run->self->frames[place];
        if (!(frame & PDA_FRAME_DUE)) continue;
        const pda_frame *cell = pda_frame_of(run, frame);
        for (uint32_t timer = pda_state_of(run, frame)->timers.count; timer-- > 0;) {
            if (cell->words[timer] > run->clock - cell->skew) continue;
            pda_fire_timer(run, place, timer, cell->words[timer]);
            return true;
        }
    }
    return false;
}

static bool pda_expire_due_frame(pda_run *run) {
    for (uint32_t place = run->self->depth + 1U; place-- > 0;) {
        uint32_t *frame = &run->self->frames[place];
        if (!(*frame & PDA_FRAME_DUE)) continue;
        *frame &= ~(uint32_t)PDA_FRAME_DUE;
        const pda_frame *cell = pda_frame_of(run, *frame);
        if (cell->deadline > run->clock - cell->skew) continue;
        pda_expire(run, place);
        return true;
    }
    return false;
}

static void pda_regain_due_charges(pda_run *run) {
    for (uint32_t place = 0; place < pda_character_of(run)->cooldowns.count; place++) {
        pda_value word = *pda_cooldown_word(run, place);
        if (!word || pda_high(word) > run->clock || run->self->flags & PDA_RECORD_DEAD) continue;
        pda_regain_charge(run, place);
        pda_close_item(run);
    }
}

static void pda_greet(pda_run *run) {
    run->self->flags &= (uint8_t)~PDA_RECORD_WRITTEN;
    pda_enter_bases(run);
    /* After a reload, a push may be waiting for a frame that is gone. */
    run->unsettled |= PDA_STIRRED | (pda_has_pending(run) ? PDA_CHANNEL_FREED : 0);
    pda_close_item(run);
}

enum { PDA_WORK_CHARGES = 1, PDA_WORK_PENDING = 2, PDA_WORK_HEARING = 4, PDA_WORK_GREETING = 8 };

/* Gives what there is to do besides the frames' work. */
static uint32_t pda_look_at_the_rest(pda_run *run, uint64_t *soonest) {
    bool hearing = pda_traits_in(run->self->traits, PDA_TRAIT_HOLDS_REQUEST) ||
                   (pda_tables_of(run)->shape.request_words && pda_request_words(run)[0]);
    if (hearing) pda_note_ticks(soonest, 1);
    uint32_t work = pda_look_at_cooldowns(run, soonest) * PDA_WORK_CHARGES;
    return work | pda_look_at_pending(run, soonest) * PDA_WORK_PENDING | hearing * PDA_WORK_HEARING |
           (run->self->flags & PDA_RECORD_WRITTEN ? PDA_WORK_GREETING : 0);
}

static PDA_NOINLINE void pda_do_everything(pda_run *run, uint32_t times, uint32_t work) {
    if (times) pda_flag_running_frames(run);
    if (!(pda_uses.input_flags & PDA_INPUT_INVOLVED)) work &= ~(uint32_t)PDA_WORK_HEARING;
    if (work & PDA_WORK_HEARING) pda_age_request(run);
    if (work & PDA_WORK_GREETING) pda_greet(run);
    if (work & PDA_WORK_CHARGES) pda_regain_due_charges(run);
    for (; times && pda_fire_due_timer(run); times--) pda_close_item(run);
    while (work & PDA_WORK_PENDING && pda_run_due_pending(run)) pda_close_item(run);
    for (; times && pda_expire_due_frame(run); times--) pda_close_item(run);
    if (work & PDA_WORK_HEARING && pda_offer_request(run)) pda_close_item(run);
}

/* ---- The usual case: one timer, or one expiry ---- */

static PDA_INLINE void pda_do_one_thing(pda_run *run, uint32_t place, int32_t timer) {
    uint32_t frame = run->self->frames[place];
    const pda_state *state = pda_state_of(run, frame);
    if (timer != PDA_EXPIRY) {
        pda_value *word = &pda_frame_of(run, frame)->words[timer], due = *word;
        *word = PDA_NEVER;
        pda_call_back(run, place, pda_tables_of(run)->timers[state->timers.first + timer].code, due);
    } else if (pda_flags_of(state, PDA_STATE_DECAYS)) {
        pda_expire(run, place);
    } else if (!pda_end_quietly(run, place)) {
        pda_end_frame(run, place, PDA_EXPIRED);
    }
    pda_close_item(run);
}

/* The next wake is set first, from what is not due yet. An item that needs a sooner one says so itself. */
static PDA_INLINE void pda_wake_one(pda_run *run, bool has_more) {
    pda_agenda agenda = pda_look_at_frames(run);
    uint32_t work = 0, times = agenda.count;
    if (has_more || PDA_UNLIKELY(run->self->flags & PDA_RECORD_WRITTEN)) {
        uint64_t soonest = agenda.soonest;
        work = pda_look_at_the_rest(run, &soonest);
        agenda.soonest = soonest;
    }
    pda_set_wake(run, agenda.soonest);
    if (!work && times == 1)
        pda_do_one_thing(run, agenda.place, agenda.timer);
    else if (work || times)
        pda_do_everything(run, times, work);
}

/* Besides what any item reads, waking looks at the request and the pending work. */
static PDA_INLINE void pda_prefetch_for_waking(const pda_run *run, const pda_world *world, uint32_t slot) {
    const pda_shape *shape = &pda_tables_of(run)->shape;
    pda_prefetch_record(world, slot);
    if (shape->request_words)
        PDA_PREFETCH((char *)pda_record_at(world, slot) + PDA_LAYOUT(&world->layout)->request_offset);
    if (!shape->pends || !world->pendings.page_of[slot]) return;
    const char *page = pda_page(&world->pendings, slot);
    PDA_PREFETCH(page);
    PDA_PREFETCH(page + sizeof(pda_pending) + world->pending_stride + offsetof(pda_message, due));
}

/* Some of them may not wake until the wheel has come round again. */
PDA_HOT void pda_wake(pda_worker *worker, const uint32_t *slots, uint32_t count) {
    pda_run *run = &worker->run;
    const pda_world *world = worker->world;
    const pda_tables *tables = pda_tables_of(run);
    bool has_more =
        tables->cooldowns_count || tables->shape.pends || tables->shape.request_words || tables->patterns_count;
    for (uint32_t i = 0; i < count && i < PDA_AHEAD; i++) pda_prefetch_for_waking(run, world, slots[i]);
    for (const uint32_t *end = slots + count; slots < end; slots++) {
        if (end - slots > PDA_AHEAD) pda_prefetch_for_waking(run, world, slots[PDA_AHEAD]);
        pda_record *self = run->self = pda_record_at(world, *slots);
        run->slot = *slots;
        if (self->wake == run->clock) {
            pda_touch(worker, *slots);
            pda_wake_one(run, has_more);
        }
        run->unsettled = 0;
        pda_schedule(world->wheel, *slots, self->wake);
    }
}

#endif
