/* The language's questions about frames, on this entity and on the views of others. */
#include "core.h"

pda_entity pda_source_of(pda_run *run, uint32_t frame) {
    if (frame & PDA_FRAME_BARE) return pda_cell_number(frame) ? pda_run_self(run) : PDA_NONE;
    return pda_frame_of(run, frame)->source;
}

uint32_t pda_stacks_of(pda_run *run, uint32_t frame) {
    uint32_t word = pda_top_of(run, frame)->stacks_word;
    return word ? (uint32_t)PDA_WHOLE(pda_frame_of(run, frame)->words[word - 1]) : 1;
}

int64_t pda_ticks_left(pda_run *run, uint32_t frame) {
    if (frame & PDA_FRAME_BARE) return PDA_NEVER;
    const pda_frame *cell = pda_frame_of(run, frame);
    if (cell->deadline == PDA_UNTIMED) return PDA_NEVER;
    return pda_max((int64_t)cell->deadline - pda_frame_clock(run, frame, cell), 0);
}

static pda_time time_left(pda_run *run, uint32_t frame) {
    int64_t ticks = pda_ticks_left(run, frame);
    return ticks == PDA_NEVER ? 0 : PDA_TICKS(ticks);
}

pda_value pda_run_source(pda_run *run) {
    return pda_source_of(run, run->self->frames[run->frame]);
}

pda_value pda_run_time_left(pda_run *run) {
    return time_left(run, run->self->frames[run->frame]);
}

pda_value pda_run_timed(pda_run *run) {
    return pda_ticks_left(run, run->self->frames[run->frame]) != PDA_NEVER;
}

pda_value pda_run_in_set(pda_run *run, pda_value set, pda_value id) {
    return pda_set_holds(run->tables, (uint32_t)set, (pda_id)id);
}

pda_value pda_run_immune(pda_run *run, pda_value state) {
    if (!(run->self->traits & PDA_TRAIT_IMMUNE)) return PDA_NONE;
    for (uint32_t place = run->self->depth; place > 0; place--) {
        uint32_t frame = run->self->frames[place];
        if (pda_set_holds(run->tables, pda_state_of(run, frame)->immune, (pda_id)state)) return frame & PDA_FRAME_STATE;
    }
    return PDA_NONE;
}

static pda_value with_frame(pda_value query, pda_value so_far, uint32_t stacks, pda_time left) {
    switch (query) {
    case PDA_FRAMES_COUNT: return so_far + PDA_ONE;
    case PDA_FRAMES_STACKS: return so_far + PDA_NUMBER(stacks);
    case PDA_FRAMES_REMAINING: return pda_max(so_far, left);
    default: return true;
    }
}

static uint32_t lowest_asked(pda_value query, uint32_t depth) {
    return query == PDA_FRAMES_TOP && depth ? depth : 1;
}

pda_value pda_run_frames(pda_run *run, pda_value query, pda_value set, pda_value source) {
    const pda_record *self = run->self;
    pda_value answer = 0;
    if (!(self->traits & run->tables->sets[set].trait)) return answer;
    for (uint32_t place = lowest_asked(query, self->depth); place <= self->depth; place++) {
        uint32_t frame = self->frames[place];
        if (!pda_set_holds(run->tables, (uint32_t)set, frame & PDA_FRAME_STATE)) continue;
        if (source == PDA_ANY || source == pda_source_of(run, frame))
            answer = with_frame(query, answer, pda_stacks_of(run, frame), time_left(run, frame));
    }
    return answer;
}

pda_value pda_run_seen_frames(pda_run *run, pda_value entity, pda_value query, pda_value set, pda_value source) {
    const pda_world *world = pda_world_of(run);
    const pda_view *view = pda_view_of(world, entity);
    const pda_id_set *states = &run->tables->sets[set];
    pda_value answer = 0;
    if (!view || !(view->traits & states->trait)) return answer;
    if (states->exact && query == PDA_FRAMES_HAS && source == PDA_ANY) return true;
    const pda_glimpse *glimpses = world->glimpses + (size_t)pda_slot(entity) * run->tables->shape.max_stack;
    for (uint32_t place = lowest_asked(query, view->depth); place <= view->depth; place++) {
        const pda_glimpse *glimpse = &glimpses[place - 1];
        if (!pda_set_holds(run->tables, (uint32_t)set, glimpse->state)) continue;
        int64_t left = pda_max((int64_t)glimpse->left - (glimpse->running ? run->clock : 0), 0);
        if (source == PDA_ANY || source == glimpse->source)
            answer = with_frame(query, answer, glimpse->stacks, PDA_TICKS(left));
    }
    return answer;
}
