/* A tick's waves. An entity writes only itself, so within a wave different entities may run in any order, or at once:
 * the game's calls are handled as they arrived, messages in the order of their senders, and a wave is split among
 * workers by blocks of slots. */
#include "core.h"

/* Fewer messages than this are not worth waking a thread for. */
enum { LEAST_TO_SHARE = 128 };

void pda_note_touch(pda_worker *worker, uint32_t slot) {
    pda_world *world = worker->world;
    pda_watcher *watcher = world->watcher;
    if (world->views) pda_mark(world->unpublished, slot);
    if (!watcher || pda_is_marked(watcher->changed, slot)) return;
    pda_mark(watcher->changed, slot);
    watcher->changing(watcher->user, worker, slot);
}

static void run_wave(pda_world *world) {
    bool shared = !world->wave || (world->key_count >= LEAST_TO_SHARE && world->worker_count > 1);
    /* A trace reads better by receiver. Only a pool that can run out could tell the two orders apart. */
    bool by_receiver = world->trace && world->def.pool_percent == 100;
    if (world->wave && (shared || by_receiver)) pda_sort_post(world, by_receiver ? 0 : PDA_BLOCK_BITS);
    pda_share_blocks(world, pda_engine_of(world)->run_wave, shared);
    pda_join_events(world);
}

static bool prepare_next_wave(pda_world *world) {
    if (!world->outbox_room) return false;
    world->wave++;
    pda_collect_post(world);
    if (!world->key_count) return false;
    if (world->wave == PDA_WAVE_LIMIT) {
        pda_blame_sender(world, pda_delivery(world, 0), PDA_FAULT_RUNAWAY);
        pda_join_events(world);
        return false;
    }
    pda_place_spawns(world);
    return true;
}

pda_status pda_tick(pda_world *world) {
    if (!world) return PDA_BAD_ARGUMENT;
    if (world->busy) return PDA_BUSY;
    if (world->clock >= PDA_MAX_TICKS) return PDA_END_OF_TIME;
    if (world->listener) world->listener->ticking(world->listener->user);
    pda_set_busy(world, true);
    pda_publish(world);
    world->clock++;
    world->wave = 0;
    for (uint32_t i = 0; i < world->worker_count; i++) world->workers[i].run.clock = world->clock;
    pda_begin_events(world);
    do run_wave(world);
    while (prepare_next_wave(world));
    world->last_call = world->inbox_end;
    world->next_value = world->inbox;
    pda_number_events(world);
    pda_free_dead(world);
    pda_set_busy(world, false);
    if (world->listener) world->listener->ticked(world->listener->user);
    return PDA_OK;
}

uint32_t pda_tick_count(const pda_world *world) {
    return world ? world->clock - world->busy : 0;
}
