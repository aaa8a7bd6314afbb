/* Renews what others see of the entities that have changed. */
#ifndef PDA_ENGINE_PUBLISH_H
#define PDA_ENGINE_PUBLISH_H

#include "run.h"

enum { PDA_VIEWS_AHEAD = 4 };

static PDA_NOINLINE pda_glimpse pda_glimpse_of(pda_run *run, uint32_t frame) {
    int64_t left = pda_ticks_left(run, frame);
    bool running = left != PDA_NEVER && !(frame & PDA_FRAME_SUSPENDED);
    return (pda_glimpse){.source = pda_source_of(run, frame),
                         .state = frame & PDA_FRAME_STATE,
                         .stacks = pda_stacks_of(run, frame),
                         .left = left == PDA_NEVER ? 0 : pda_later(running ? run->clock : 0, left),
                         .running = running};
}

/* Of most frames nobody asks more than the state. */
static void pda_publish_frames(pda_run *run, pda_glimpse *glimpse) {
    const pda_state *states = pda_tables_of(run)->states;
    for (const uint32_t *frame = run->self->frames + 1, *end = frame + run->self->depth; frame < end;
         frame++, glimpse++) {
        glimpse->state = *frame & PDA_FRAME_STATE;
        if (states[glimpse->state].flags & PDA_STATE_GLIMPSED) *glimpse = pda_glimpse_of(run, *frame);
    }
}

static void pda_publish_attributes(pda_run *run, pda_value *restrict columns) {
    const pda_character *character = pda_character_of(run);
    const pda_attribute *attributes = pda_tables_of(run)->attributes + character->attributes.first;
    const pda_id *axes = pda_tables_of(run)->ids + character->position.first,
                 *places = pda_tables_of(run)->ids + character->published.first;
    for (uint32_t i = 0, count = character->position.count; i < count; i++)
        columns[i] = pda_read_row(run, &attributes[axes[i]], axes[i]);
    for (const pda_id *end = places + character->published.count; places < end; places++)
        columns[attributes[*places].column - 1] = pda_read_row(run, &attributes[*places], *places);
}

static void pda_publish_entity(pda_run *run, pda_view *view) {
    const pda_world *world = pda_world_of(run);
    const pda_shape *shape = &pda_tables_of(run)->shape;
    if (view->entity != pda_run_self(run) || view->character != run->self->character)
        pda_clear_values(view->columns, shape->view_columns);
    view->entity = pda_run_self(run);
    view->traits = run->self->traits;
    view->character = run->self->character;
    view->depth = run->self->depth;
    pda_publish_attributes(run, view->columns);
    if (world->glimpses) pda_publish_frames(run, world->glimpses + (size_t)run->slot * shape->max_stack);
}

static void pda_prefetch_for_publishing(const pda_world *world, uint32_t slot) {
    const char *record = (const char *)pda_record_at(world, slot);
    PDA_UNROLL
    for (ptrdiff_t at = PDA_LAYOUT(&world->layout)->first_hot; at < PDA_LINE; at += PDA_LINE) PDA_PREFETCH(record + at);
    PDA_PREFETCH(pda_view_at(world, slot));
    PDA_PREFETCH((const char *)pda_view_at(world, slot) + PDA_LINE);
    if (world->glimpses) PDA_PREFETCH(world->glimpses + (size_t)slot * world->tables->shape.max_stack);
}

PDA_HOT void pda_publish_blocks(pda_worker *worker, uint32_t first, uint32_t end) {
    pda_world *world = worker->world;
    uint32_t slots[PDA_BLOCK];
    if (!pda_tables_of(&worker->run)->shape.viewed) return;
    worker->muted = true;
    worker->run.clock = world->clock;
    for (uint32_t block = first; block < end; block++) {
        for (uint32_t i = 0, count = pda_list_marks(world->unpublished, block, slots); i < count; i++) {
            if (i + PDA_VIEWS_AHEAD < count) pda_prefetch_for_publishing(world, slots[i + PDA_VIEWS_AHEAD]);
            pda_focus(&worker->run, slots[i]);
            if (world->generations[slots[i]] & 1)
                pda_publish_entity(&worker->run, pda_view_at(world, slots[i]));
            else
                pda_view_at(world, slots[i])->entity = PDA_NONE;
        }
    }
    worker->muted = false;
}

PDA_HOT pda_value pda_run_seen(pda_run *run, pda_value entity, pda_value column) {
    const pda_view *view = pda_view_of(pda_world_of(run), entity);
    return view ? view->columns[column] : 0;
}

PDA_HOT pda_value pda_run_seen_is(pda_run *run, pda_value entity, pda_value first, pda_value last) {
    const pda_view *view = pda_view_of(pda_world_of(run), entity);
    return view && view->character >= first && view->character <= last;
}

#endif
