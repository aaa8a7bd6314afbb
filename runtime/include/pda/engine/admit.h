/* Whether a push is to make a frame: immunity, `incoming`, stacking and channels. */
#ifndef PDA_ENGINE_ADMIT_H
#define PDA_ENGINE_ADMIT_H

#include "run.h"

enum { PDA_TIMED = 1 };

/* A push on its way. Only inline functions take it, so that it can stay in registers. */
typedef struct pda_pushing {
    const pda_state *state;
    pda_value *values; /* the duration, then the variables */
    pda_message *call; /* names the script that waits for it, or is NULL */
    pda_entity source;
    pda_id id;
    uint32_t site;
    uint32_t given; /* a bit for each value; once it is prepared, only PDA_TIMED */
} pda_pushing;

static PDA_INLINE pda_message pda_push_message(const pda_pushing *push) {
    return (pda_message){.kind = PDA_MESSAGE_PUSH,
                         .sender = push->source,
                         .id = push->id,
                         .given = push->given,
                         .site = push->site,
                         .due = PDA_NOT_DUE,
                         .code = push->call ? push->call->code : 0,
                         .frame = push->call ? push->call->frame : 0,
                         .level = push->call ? push->call->level : PDA_NO_LEVEL};
}

static PDA_INLINE void pda_turn_away(pda_run *run, const pda_pushing *push, pda_why why, pda_id other) {
    pda_refuse_push(run, push->id, push->site, push->call, why, other);
}

static PDA_INLINE bool pda_is_welcome(pda_run *run, const pda_pushing *push) {
    if (PDA_UNLIKELY(!pda_in_range(push->state->bearers, pda_character_id(run)))) {
        pda_turn_away(run, push, PDA_WHY_UNFIT, 0);
        return false;
    }
    if (PDA_LIKELY(!pda_traits_in(run->self->traits, PDA_TRAIT_IMMUNE))) return true;
    pda_id immune = (pda_id)pda_run_immune(run, push->id);
    if (immune) pda_turn_away(run, push, PDA_WHY_IMMUNE, immune);
    return !immune;
}

static PDA_INLINE void pda_prepare_push(pda_run *run, pda_pushing *push) {
    if (!(push->given & PDA_TIMED)) push->values[0] = push->state->duration;
    if (push->state->prepare) {
        run->given = push->values;
        run->sender = push->source;
        run->argument = push->given;
        pda_call_code(run, push->state->prepare);
    }
    push->given = (push->given | push->state->flags / PDA_STATE_TIMED) & PDA_TIMED;
}

static PDA_INLINE bool pda_passes_incoming(pda_run *run, const pda_pushing *push) {
    run->input = push->id;
    run->args = run->given = push->values;
    run->argument = push->given;
    run->sender = push->source;
    return pda_offer_incoming(run, push->site, push->call);
}

/* The place of the topmost pushed frame that `stacking` looks at, or 0. */
static PDA_INLINE uint32_t pda_find_twin(pda_run *run, const pda_pushing *push) {
    for (uint32_t place = run->self->depth; run->self->frames[place] < PDA_FRAME_BASE; place--) {
        uint32_t frame = run->self->frames[place];
        if (!pda_in_range((pda_id_range){push->id, push->state->last}, frame & PDA_FRAME_STATE)) continue;
        if (!pda_flags_of(push->state, PDA_STATE_PER_SOURCE) || pda_source_of(run, frame) == push->source) return place;
    }
    return 0;
}

/* Gives whether the push goes on to make a frame. */
static PDA_INLINE bool pda_passes_stacking(pda_run *run, const pda_pushing *push) {
    uint32_t twin = pda_find_twin(run, push);
    if (!twin) return true;
    if (push->state->stacking == PDA_REPLACE) {
        pda_end_frame(run, twin, PDA_REMOVED);
        return !pda_run_despawning(run);
    }
    run->frame = twin;
    run->given = push->values;
    run->sender = push->source;
    if (push->state->stacking == PDA_KEEP)
        pda_turn_away(run, push, PDA_WHY_KEPT, 0);
    else
        pda_restack(run, push->id, push->given, push->site);
    return false;
}

/* Gives whether it is to land now. */
static PDA_INLINE bool pda_is_admitted(pda_run *run, pda_pushing *push) {
    const pda_state *state = push->state;
    pda_prepare_push(run, push);
    if (pda_flags_of(state, PDA_STATE_WATCHED) && !pda_passes_incoming(run, push)) return false;
    if (PDA_UNLIKELY(push->given && push->values[0] <= 0)) {
        pda_turn_away(run, push, PDA_WHY_NO_TIME, 0);
        return false;
    }
    if (state->stacking != PDA_INDEPENDENT && !pda_passes_stacking(run, push)) return false;
    if (!state->channel || !pda_channel_is_busy(run, state->channel, UINT32_MAX)) return true;
    pda_message waiting = pda_push_message(push);
    pda_wait_in_line(run, &waiting, push->values);
    return false;
}

#endif
