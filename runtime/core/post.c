/* Messages: into the own queue or the worker's outbox, and from the outboxes into the order of delivery. */
#include "pda/engine/post.h"

#include "core.h"

/* A spawn has no receiver yet, and comes after all that have one. */
static uint32_t receiver(const pda_world *world, const pda_message *message) {
    return message->kind == PDA_MESSAGE_SPAWN ? world->capacity : pda_slot(message->target);
}

static uint64_t rank(const pda_world *world, const pda_message *message) {
    return (uint64_t)receiver(world, message) * world->capacity + message->from;
}

static uint32_t count_below(const pda_worker *worker, uint64_t bound) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < worker->outbox.count; i++)
        count += rank(worker->world, pda_tray_at(&worker->outbox, i)) < bound;
    return count;
}

/* Keeps the first in the order of delivery: as many as a wave holds, and one more to be blamed for the fault. Each
 * worker does so, and so the same ones are dropped on any number of threads. */
void pda_trim_outbox(pda_worker *worker) {
    pda_tray *outbox = &worker->outbox;
    uint32_t keep = worker->world->def.max_messages + 1;
    uint64_t last = 0, capacity = worker->world->capacity, bit = 1;
    while (bit * 2 <= (capacity + 1) * capacity) bit *= 2;
    for (; bit; bit >>= 1)
        if (count_below(worker, last | bit) < keep) last |= bit;
    uint32_t ties = keep - count_below(worker, last), kept = 0;
    for (uint32_t i = 0; i < outbox->count; i++) {
        uint64_t own = rank(worker->world, pda_tray_at(outbox, i));
        if (own > last || (own == last && !ties)) continue;
        ties -= own == last;
        pda_copy_message(pda_tray_at(outbox, kept++), pda_tray_at(outbox, i), outbox->stride);
    }
    outbox->count = kept;
}

void pda_run_remove(pda_run *run, pda_value target, pda_value set, pda_value given, pda_value site, uint32_t count,
                    const pda_value *values) {
    pda_message *posted = pda_post(run, PDA_MESSAGE_REMOVE, target, (uint32_t)site);
    if (!posted) return;
    posted->id = (uint32_t)set;
    posted->given = (uint32_t)given;
    pda_copy_values(pda_values(posted), values, count);
}

/* It is addressed to its spawner until it has a slot. */
void pda_run_spawn(pda_run *run, pda_value character, pda_value places, pda_value into, pda_value site, uint32_t count,
                   const pda_value *values) {
    pda_worker_of(run)->spawned = true;
    pda_message *posted = pda_post(run, PDA_MESSAGE_SPAWN, pda_run_self(run), (uint32_t)site);
    if (!posted) return;
    posted->sender = posted->target;
    posted->id = (uint32_t)character;
    posted->given = (uint32_t)places;
    posted->due = (uint32_t)into;
    pda_copy_values(pda_values(posted), values, count);
}

static void swap_outboxes(pda_world *world) {
    pda_tray full = world->posted;
    world->posted = world->delivered;
    world->delivered = full;
    world->key_count = 0;
    for (uint32_t index = 0; index < world->worker_count; index++) {
        pda_tray *outbox = &world->workers[index].outbox;
        uint32_t first = index * world->outbox_room;
        uint64_t *keys = world->keys + world->key_count;
        for (uint32_t i = 0; i < outbox->count; i++)
            keys[i] = (uint64_t)pda_tray_at(outbox, i)->from << 32 | (first + i);
        world->key_count += outbox->count;
        outbox->bytes = (char *)pda_tray_at(&world->posted, first);
        outbox->count = 0;
    }
}

void pda_blame_sender(pda_world *world, const pda_message *message, pda_fault fault) {
    pda_focus(&world->workers->run, message->from);
    pda_report_fault(&world->workers->run, fault, message->site);
}

void pda_sort_post(pda_world *world, uint32_t shift) {
    for (uint32_t i = 0; i < world->key_count; i++)
        world->keys[i] = (uint64_t)(pda_slot(pda_delivery(world, i)->target) >> shift) << 32 | (uint32_t)world->keys[i];
    pda_sort_keys(world, world->capacity >> shift);
}

/* Drops the last in the order of delivery. */
static PDA_COLD void drop_surplus(pda_world *world) {
    for (uint32_t i = 0; i < world->key_count; i++)
        world->keys[i] = (uint64_t)receiver(world, pda_delivery(world, i)) << 32 | (uint32_t)world->keys[i];
    pda_sort_keys(world, world->capacity);
    world->key_count = world->def.max_messages;
    pda_blame_sender(world, pda_delivery(world, world->key_count), PDA_FAULT_QUEUE_FULL);
}

void pda_collect_post(pda_world *world) {
    swap_outboxes(world);
    pda_sort_keys(world, world->capacity);
    if (world->key_count > world->def.max_messages) drop_surplus(world);
}
