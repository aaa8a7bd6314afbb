/* An entity's own work at the start of a tick. Each piece is an item, after which it settles and its stack may be
 * another, so the frames that have something due are flagged first and searched anew each time. */
#include "core.h"

static bool has_clock(uint32_t frame) {
    return !(frame & (PDA_FRAME_BARE | PDA_FRAME_SUSPENDED));
}

static void flag_due_frames(pda_run *run) {
    uint32_t *frames = run->self->frames;
    for (uint32_t place = 0; place <= run->self->depth; place++)
        if (has_clock(frames[place]))
            frames[place] |= (pda_ticks_to_work(run, frames[place]) <= 0) * (uint32_t)PDA_FRAME_DUE;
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
        if (pda_ticks_left(run, *frame) > 0) continue;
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
    if (pda_is_fresh(run->self)) pda_enter_bases(run);
    pda_run_stir(run);
    pda_finish_item(run);
}

uint32_t pda_next_wake(pda_run *run) {
    const pda_record *self = run->self;
    const pda_tables *tables = run->tables;
    if (self->flags & PDA_RECORD_DEAD) return 0;
    if (self->flags & PDA_RECORD_WRITTEN || self->traits & tables->traits.holds_request ||
        (tables->shape.request_words && pda_request_words(run)[0]))
        return run->clock + 1;
    int64_t ticks = PDA_NEVER;
    for (uint32_t place = 0; place <= self->depth; place++)
        if (has_clock(self->frames[place])) ticks = pda_min(ticks, pda_ticks_to_work(run, self->frames[place]));
    for (uint32_t place = 0; place < pda_character_of(run)->cooldowns.count; place++) {
        pda_value word = *pda_cooldown_word(run, place);
        if (word) ticks = pda_min(ticks, (int64_t)pda_high(word) - run->clock);
    }
    pda_tray pending = pda_pending_of(run);
    for (uint32_t i = 0; i < pending.count; i++) {
        uint32_t due = pda_tray_at(&pending, i)->due;
        if (due != PDA_NOT_DUE) ticks = pda_min(ticks, (int64_t)due - run->clock);
    }
    return ticks == PDA_NEVER ? 0 : pda_later(run->clock, pda_max(ticks, 1));
}

/* Meanwhile the record's wake stays at this tick, which is sooner than any that an item asks for. */
void pda_wake(pda_run *run) {
    pda_record *self = run->self;
    bool hears = run->tables->shape.request_words || run->tables->patterns_count;
    flag_due_frames(run);
    if (hears) pda_age_request(run);
    if (self->flags & PDA_RECORD_WRITTEN) greet(run);
    regain_due_charges(run);
    while (fire_due_timer(run)) pda_finish_item(run);
    while (self->flags & PDA_RECORD_PENDING && pda_run_due_pending(run)) pda_finish_item(run);
    while (expire_due_frame(run)) pda_finish_item(run);
    if (hears && pda_offer_request(run)) pda_finish_item(run);
    self->wake = pda_next_wake(run);
    if (self->wake) pda_mark(pda_bucket(pda_world_of(run), self->wake), run->slot);
}
