/* An entity's own work at the start of a tick. Each piece is an item, after which it settles and its stack may be
 * another, so the frames that have something due are flagged first and searched anew each time. */
#include "core.h"

static bool has_clock(uint32_t frame) {
    return !(frame & (PDA_FRAME_BARE | PDA_FRAME_SUSPENDED));
}

/* What is due, and the soonest of what is not. */
typedef struct Agenda {
    uint64_t soonest; /* ticks from now, less 1; so what is due already wraps around, and never wins */
    uint32_t timers, expiries;
    bool charges, pending;
} Agenda;

static PDA_INLINE bool note(Agenda *agenda, int64_t ticks) {
    if ((uint64_t)ticks - 1 < agenda->soonest) agenda->soonest = (uint64_t)ticks - 1;
    return ticks <= 0;
}

static PDA_INLINE void note_frames(pda_run *run, Agenda *agenda) {
    uint32_t *frames = run->self->frames;
    for (uint32_t place = run->self->depth; place + 1 > run->tables->shape.first_clocked; place--) {
        uint32_t frame = frames[place];
        if (!has_clock(frame)) continue;
        const pda_frame *cell = pda_frame_of(run, frame);
        int64_t clock = run->clock - cell->skew;
        uint32_t expires = note(agenda, cell->deadline == PDA_UNTIMED ? PDA_NEVER : cell->deadline - clock), fires = 0;
        for (uint32_t i = pda_state_of(run, frame)->timers.count; i-- > 0;)
            fires += note(agenda, cell->words[i] - clock);
        frames[place] = (frame & ~(uint32_t)PDA_FRAME_DUE) | (expires || fires) * (uint32_t)PDA_FRAME_DUE;
        agenda->timers += fires;
        agenda->expiries += expires;
    }
}

static PDA_INLINE void note_the_rest(pda_run *run, Agenda *agenda) {
    for (uint32_t place = pda_character_of(run)->cooldowns.count; place-- > 0;) {
        pda_value word = *pda_cooldown_word(run, place);
        if (word) agenda->charges |= note(agenda, (int64_t)pda_high(word) - run->clock);
    }
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count; i++) {
        uint32_t due = pda_tray_at(&pending, i)->due;
        if (due != PDA_NOT_DUE) agenda->pending |= note(agenda, (int64_t)due - run->clock);
    }
    if (run->self->traits & PDA_TRAIT_HOLDS_REQUEST || (run->tables->shape.request_words && pda_request_words(run)[0]))
        note(agenda, 1);
}

static bool fire_due_timer(pda_run *run) {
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

static bool expire_due_frame(pda_run *run) {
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

static void regain_due_charges(pda_run *run) {
    for (uint32_t place = 0; place < pda_character_of(run)->cooldowns.count; place++) {
        pda_value word = *pda_cooldown_word(run, place);
        if (!word || pda_high(word) > run->clock || run->self->flags & PDA_RECORD_DEAD) continue;
        pda_regain_charge(run, place);
        pda_finish_item(run);
    }
}

static void greet(pda_run *run) {
    run->self->flags &= (uint8_t)~PDA_RECORD_WRITTEN;
    pda_enter_bases(run);
    /* After a reload, a push may be waiting for a frame that is gone. */
    run->unsettled |= PDA_STIRRED | (run->self->flags & PDA_RECORD_PENDING ? PDA_CHANNEL_FREED : 0);
    pda_finish_item(run);
}

/* The next wake is set first, from what is not due yet. An item that needs a sooner one says so itself. */
void pda_wake(pda_run *run) {
    pda_record *self = run->self;
    bool hears = run->tables->shape.request_words || run->tables->patterns_count;
    Agenda agenda = {.soonest = UINT32_MAX};
    note_frames(run, &agenda);
    note_the_rest(run, &agenda);
    uint32_t wake = self->wake = agenda.soonest < UINT32_MAX ? pda_later(run->clock, (int64_t)agenda.soonest + 1) : 0;

    if (hears) pda_age_request(run);
    if (self->flags & PDA_RECORD_WRITTEN) greet(run);
    if (agenda.charges) regain_due_charges(run);
    while (agenda.timers-- && fire_due_timer(run)) pda_finish_item(run);
    while (agenda.pending && pda_run_due_pending(run)) pda_finish_item(run);
    while (agenda.expiries-- && expire_due_frame(run)) pda_finish_item(run);
    if (hears && pda_offer_request(run)) pda_finish_item(run);
    if (wake && self->wake == wake) pda_mark(pda_bucket(pda_world_of(run), wake), run->slot);
}
