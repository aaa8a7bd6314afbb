/* What others see of an entity: a copy, renewed between ticks, of only what some table reads from outside. */
#include "core.h"

enum { AHEAD = 4 };

static PDA_NOINLINE pda_glimpse glimpse_of(pda_run *run, uint32_t frame) {
    int64_t left = pda_ticks_left(run, frame);
    bool running = left != PDA_NEVER && !(frame & PDA_FRAME_SUSPENDED);
    return (pda_glimpse){.source = pda_source_of(run, frame),
                         .state = frame & PDA_FRAME_STATE,
                         .stacks = pda_stacks_of(run, frame),
                         .left = left == PDA_NEVER ? 0 : pda_later(running ? run->clock : 0, left),
                         .running = running};
}

/* Of most frames nobody asks more than the state. */
static void publish_frames(pda_run *run, pda_glimpse *glimpse) {
    const pda_state *states = run->tables->states;
    for (const uint32_t *frame = run->self->frames + 1, *end = frame + run->self->depth; frame < end;
         frame++, glimpse++) {
        glimpse->state = *frame & PDA_FRAME_STATE;
        if (states[glimpse->state].flags & PDA_STATE_GLIMPSED) *glimpse = glimpse_of(run, *frame);
    }
}

static void publish_attributes(pda_run *run, pda_value *restrict columns) {
    const pda_character *character = pda_character_of(run);
    const pda_attribute *attributes = run->tables->attributes + character->attributes.first;
    const pda_id *axes = run->tables->ids + character->position.first,
                 *places = run->tables->ids + character->published.first;
    for (uint32_t i = 0, count = character->position.count; i < count; i++)
        columns[i] = pda_read_row(run, &attributes[axes[i]], axes[i]);
    for (const pda_id *end = places + character->published.count; places < end; places++)
        columns[attributes[*places].column - 1] = pda_read_row(run, &attributes[*places], *places);
}

static void publish_entity(pda_run *run, pda_view *view) {
    const pda_world *world = pda_world_of(run);
    const pda_shape *shape = &run->tables->shape;
    if (view->entity != pda_run_self(run) || view->character != run->self->character)
        pda_clear_values(view->columns, shape->view_columns);
    view->entity = pda_run_self(run);
    view->traits = run->self->traits;
    view->character = run->self->character;
    view->depth = run->self->depth;
    publish_attributes(run, view->columns);
    if (world->glimpses) publish_frames(run, world->glimpses + (size_t)run->slot * shape->max_stack);
}

static void prefetch_for_publishing(const pda_world *world, uint32_t slot) {
    const char *record = (const char *)pda_record_at(world, slot);
    for (const char *line = record + world->layout.record_end - world->layout.stride; line < record + 64; line += 64)
        PDA_PREFETCH(line);
    PDA_PREFETCH(pda_view_at(world, slot));
    PDA_PREFETCH((const char *)pda_view_at(world, slot) + 64);
    if (world->glimpses) PDA_PREFETCH(world->glimpses + (size_t)slot * world->tables->shape.max_stack);
}

static void publish_blocks(pda_worker *worker, uint32_t first, uint32_t end) {
    pda_world *world = worker->world;
    uint32_t slots[PDA_BLOCK];
    worker->muted = true;
    worker->run.clock = world->clock;
    for (uint32_t block = first; block < end; block++) {
        for (uint32_t i = 0, count = pda_list_marks(world->unpublished, block, slots); i < count; i++) {
            if (i + AHEAD < count) prefetch_for_publishing(world, slots[i + AHEAD]);
            pda_focus(&worker->run, slots[i]);
            if (world->generations[slots[i]] & 1)
                publish_entity(&worker->run, pda_view_at(world, slots[i]));
            else
                pda_view_at(world, slots[i])->entity = PDA_NONE;
        }
    }
    worker->muted = false;
}

void pda_publish(pda_world *world) {
    if (!world->views) return;
    const struct pda_selector_service *selectors = world->tables->selector_service;
    uint32_t slots[PDA_BLOCK];
    pda_share_blocks(world, publish_blocks, true);
    for (uint32_t block = 0; block < world->used_blocks; block++) {
        uint32_t count = pda_take_marks(world->unpublished, block, slots);
        for (uint32_t i = 0; selectors && i < count; i++) selectors->moved(world, slots[i]);
    }
    if (selectors) selectors->published(world);
}

pda_value pda_run_seen(pda_run *run, pda_value entity, pda_value column) {
    const pda_view *view = pda_view_of(pda_world_of(run), entity);
    return view ? view->columns[column] : 0;
}

pda_value pda_run_seen_is(pda_run *run, pda_value entity, pda_value first, pda_value last) {
    const pda_view *view = pda_view_of(pda_world_of(run), entity);
    return view && view->character >= first && view->character <= last;
}

pda_value pda_run_distance(pda_run *run, pda_value a, pda_value b) {
    static const pda_value origin[PDA_AXES] = {0};
    const pda_view *from = pda_view_of(pda_world_of(run), a), *to = pda_view_of(pda_world_of(run), b);
    return pda_distance(from ? from->columns : origin, to ? to->columns : origin);
}
