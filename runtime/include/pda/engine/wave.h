/* One worker's part of a wave: those that wake and the game's calls in the first, messages in the others. */
#ifndef PDA_ENGINE_WAVE_H
#define PDA_ENGINE_WAVE_H

#include "inbox.h"

static void pda_wake_blocks(pda_worker *worker, uint32_t first, uint32_t end) {
    pda_wheel wheel = worker->world->wheel;
    uint32_t slots[2 * PDA_BLOCK], count = 0, clock = worker->run.clock;
    for (uint32_t block = first; block < end; block++) {
        if (!(wheel.blocks[block] >> clock % PDA_TURNS & 1)) continue;
        count += pda_take_turn(wheel, block, clock, slots + count);
        if (count < PDA_BLOCK) continue;
        pda_wake(worker, slots, count);
        count = 0;
    }
    pda_wake(worker, slots, count);
}

static PDA_NOINLINE void pda_deliver_in_full(pda_run *run, pda_message *message) {
    message->code = 0;
    if (message->kind == PDA_MESSAGE_SPAWN)
        pda_be_spawned(run, message, pda_values(message));
    else
        pda_perform(run, message, pda_values(message));
}

static PDA_INLINE void pda_deliver(pda_worker *worker, pda_message *message) {
    pda_run *run = &worker->run;
    uint32_t slot = pda_slot(message->target);
    if (worker->world->generations[slot] != pda_high(message->target)) return;
    pda_focus(run, slot);
    if (run->self->flags & PDA_RECORD_DEAD) return;
    pda_touch(worker, slot);
    if (message->kind == PDA_MESSAGE_INPUT)
        pda_receive_inline(run, message->id, pda_values(message), message->sender);
    else
        pda_deliver_in_full(run, message);
    pda_finish_item(run);
}

/* Of keys that are sorted by block. */
static uint32_t pda_first_key_from(const pda_world *world, uint32_t block) {
    uint32_t low = 0, high = world->key_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (world->keys[middle] >> 32 < block)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void pda_deliver_all(pda_worker *worker, uint32_t first_block, uint32_t end_block) {
    const pda_world *world = worker->world;
    bool shared = end_block - first_block < world->used_blocks;
    uint32_t end = shared ? pda_first_key_from(world, end_block) : world->key_count;
    for (uint32_t i = shared ? pda_first_key_from(world, first_block) : 0; i < end; i++) {
        if (i + PDA_AHEAD < end) pda_prefetch_record(world, pda_slot(pda_delivery(world, i + PDA_AHEAD)->target));
        pda_deliver(worker, pda_delivery(world, i));
    }
}

PDA_HOT void pda_run_wave(pda_worker *worker, uint32_t first_block, uint32_t end_block) {
    if (worker->world->wave) {
        pda_deliver_all(worker, first_block, end_block);
        return;
    }
    pda_wake_blocks(worker, first_block, end_block);
    pda_handle_calls(worker, first_block * PDA_BLOCK, (end_block - first_block) * PDA_BLOCK);
}

#endif
