/* A tick's waves. An entity writes only itself, so within a wave different entities may run in any order, or at once:
 * the game's calls are handled as they arrived, and a wave is split among workers by blocks of slots. */
#include "fall.h"

enum {
    AHEAD = 12,           /* how many records are fetched before their turn */
    LEAST_TO_SHARE = 128, /* fewer messages than this are not worth waking a thread for */

};

void pda_note_touch(pda_worker *worker, uint32_t slot) {
    pda_world *world = worker->world;
    pda_watcher *watcher = world->watcher;
    if (world->views) pda_mark(world->unpublished, slot);
    if (!watcher || pda_is_marked(watcher->changed, slot)) return;
    pda_mark(watcher->changed, slot);
    watcher->changing(watcher->user, worker, slot);
}

/* A bucket also holds those that wake a turn of the wheel later, and those whose wake has since moved. */
static void wake_batch(pda_worker *worker, const uint32_t *slots, uint32_t count) {
    pda_run *run = &worker->run;
    for (uint32_t i = 0; i < count && i < AHEAD; i++) pda_prefetch_record(worker->world, slots[i]);
    for (uint32_t i = 0; i < count; i++) {
        if (i + AHEAD < count) pda_prefetch_record(worker->world, slots[i + AHEAD]);
        pda_focus(run, slots[i]);
        uint32_t wake = run->self->wake;
        if (wake == run->clock) {
            pda_touch(worker, slots[i]);
            pda_wake(run);
        } else if (wake && wake % PDA_BUCKETS == run->clock % PDA_BUCKETS) {
            pda_mark(pda_bucket(worker->world, wake), slots[i]);
        }
    }
}

static void wake_blocks(pda_worker *worker, uint32_t first, uint32_t end) {
    pda_marks bucket = pda_bucket(worker->world, worker->run.clock);
    uint32_t slots[2 * PDA_BLOCK], count = 0;
    for (uint32_t block = first; block < end; block++) {
        count += pda_take_marks(bucket, block, slots + count);
        if (count < PDA_BLOCK) continue;
        wake_batch(worker, slots, count);
        count = 0;
    }
    wake_batch(worker, slots, count);
}

static void deliver(pda_worker *worker, pda_message *message) {
    pda_run *run = &worker->run;
    if (!pda_is_living(worker->world, message->target)) return;
    pda_focus(run, pda_slot(message->target));
    if (message->kind == PDA_MESSAGE_SPAWN) {
        pda_be_spawned(run, message, pda_values(message));
    } else if (run->self->flags & PDA_RECORD_DEAD) {
        return;
    } else {
        pda_touch(worker, run->slot);
        message->code = 0;
        if (message->kind == PDA_MESSAGE_INPUT)
            pda_receive_inline(run, message->id, pda_values(message), message->sender);
        else
            pda_perform(run, message, pda_values(message));
    }
    pda_finish_item(run);
}

static uint32_t first_key_from(const pda_world *world, uint32_t slot) {
    uint32_t low = 0, high = world->key_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (world->keys[middle] >> 32 < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void deliver_all(pda_worker *worker, uint32_t first_slot, uint32_t end_slot) {
    const pda_world *world = worker->world;
    for (uint32_t i = first_key_from(world, first_slot), end = first_key_from(world, end_slot); i < end; i++) {
        if (i + AHEAD < end) {
            pda_prefetch_record(world, (uint32_t)(world->keys[i + AHEAD] >> 32));
            PDA_PREFETCH(pda_delivery(world, i + AHEAD));
        }
        deliver(worker, pda_delivery(world, i));
    }
}

static void run_wave_on(pda_worker *worker, uint32_t first_block, uint32_t end_block) {
    if (worker->world->wave) {
        deliver_all(worker, first_block * PDA_BLOCK, end_block * PDA_BLOCK);
        return;
    }
    wake_blocks(worker, first_block, end_block);
    pda_handle_calls(worker, first_block * PDA_BLOCK, (end_block - first_block) * PDA_BLOCK);
}

static void run_wave(pda_world *world) {
    pda_share_blocks(world, run_wave_on, !world->wave || world->key_count >= LEAST_TO_SHARE);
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
