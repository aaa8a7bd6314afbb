/* An entity's beginning and end: its slot, its first values, its base frames, and despawning. */
#include "core.h"

/* A slot that reaches this is never used again, so that no handle can name two entities. */
#define LAST_GENERATION (INT32_MAX - 1U)

bool pda_claim_slot(pda_worker *worker, uint32_t *slot) {
    pda_world *world = worker->world;
    uint32_t words = world->blocks * PDA_BLOCK_WORDS;
    while (world->first_free < words && world->taken[world->first_free] == UINT64_MAX) world->first_free++;
    if (world->first_free == words) return false;
    *slot = world->first_free * 64 + pda_lowest_bit(~world->taken[world->first_free]);
    if (*slot >= world->capacity) return false;
    pda_touch(worker, *slot);
    world->generations[*slot]++;
    pda_note_slot(world, *slot);
    return true;
}

void pda_note_slot(pda_world *world, uint32_t slot) {
    uint64_t bit = UINT64_C(1) << slot % 64;
    if (world->generations[slot] & 1 || world->generations[slot] >= LAST_GENERATION) {
        world->taken[slot / 64] |= bit;
    } else {
        world->taken[slot / 64] &= ~bit;
        if (slot / 64 < world->first_free) world->first_free = slot / 64;
    }
    if (slot / PDA_BLOCK >= world->used_blocks) world->used_blocks = slot / PDA_BLOCK + 1;
}

void pda_clear_record(pda_run *run, pda_id character, pda_entity owner) {
    const pda_world *world = pda_world_of(run);
    char *bytes = (char *)run->self + world->layout.first_byte;
    for (size_t i = 0, size = world->layout.stride; i < size; i++) bytes[i] = 0;
    run->self->character = (uint16_t)character;
    run->self->frames[0] = PDA_FRAME_BARE | PDA_FRAME_BASE;
    run->frame = 0;
    if (run->tables->shape.owner_word) PDA_ATTRIBUTE(run->self, run->tables->shape.owner_word - 1) = owner;
}

void pda_fill_attributes(pda_run *run, const uint64_t *given) {
    pda_rows order = pda_character_of(run)->spawn_order;
    for (uint32_t i = 0; i < order.count; i++) {
        pda_id place = run->tables->ids[order.first + i];
        const pda_attribute *attribute = pda_attribute_at(run, place);
        if (attribute->size) continue;
        bool is_given = given[place / 64] >> place % 64 & 1;
        pda_run_store(run, place,
                      is_given ? PDA_ATTRIBUTE(run->self, attribute->word) : pda_operand_value(run, &attribute->value));
    }
}

uint32_t pda_layer_frame(pda_run *run, uint32_t layer) {
    if (!run->tables->ids[run->tables->shape.layers.first + layer]) return PDA_FRAME_BARE | PDA_FRAME_BASE;
    *pda_frame_of(run, layer << PDA_FRAME_CELL_SHIFT) = (pda_frame){.skew = run->clock, .deadline = PDA_UNTIMED};
    return layer << PDA_FRAME_CELL_SHIFT | PDA_FRAME_BASE;
}

static void enter_layer(pda_run *run, uint32_t layer, pda_id id) {
    const pda_tables *tables = run->tables;
    if (layer <= run->self->depth && run->self->frames[layer] & PDA_FRAME_STATE) return;
    if (layer > run->self->depth) run->self->depth = (uint8_t)layer;
    run->self->frames[layer] = pda_layer_frame(run, layer);
    run->frame = layer;

    const pda_state *state = &tables->states[id];
    pda_value values[PDA_MOST_VALUES] = {0};
    run->given = values;
    run->argument = 0;
    run->sender = PDA_NONE;
    run->input = PDA_NO_INPUT;
    if (state->prepare) pda_call_code(run, state->prepare);
    (layer ? pda_run_become : pda_run_move)(run, state->opening);
    if (state->start) pda_call_code(run, state->start);
}

void pda_enter_bases(pda_run *run) {
    const pda_character *character = pda_character_of(run);
    if (pda_is_fresh(run->self))
        pda_emit(run, (pda_message){.kind = PDA_EVENT_SPAWN, .id = run->self->character}, 0, NULL);
    pda_clamp_to_moved_bounds(run);
    enter_layer(run, 0, character->floor);
    for (uint32_t i = 0; i < character->bases.count && !pda_run_despawning(run); i++)
        enter_layer(run, i + 1, run->tables->ids[character->bases.first + i]);
}

void pda_be_spawned(pda_run *run, const pda_message *spawn, const pda_value *values) {
    const pda_id *places = &run->tables->ids[spawn->given];
    uint64_t given[PDA_ATTRIBUTE_BIT_WORDS] = {0};
    run->frame = 0;
    for (uint32_t i = 0; i < places[0]; i++) {
        given[places[1 + i] / 64] |= UINT64_C(1) << places[1 + i] % 64;
        PDA_ATTRIBUTE(run->self, pda_attribute_at(run, places[1 + i])->word) = values[i];
    }
    pda_fill_attributes(run, given);
    pda_enter_bases(run);
    pda_run_stir(run);
}

/* The spawner learns the handle as an item of its own, ahead of the wave's messages. */
static void tell_spawner(pda_worker *worker, const pda_message *spawn) {
    pda_run *run = &worker->run;
    pda_focus(run, spawn->from);
    if (run->self->flags & PDA_RECORD_DEAD) return;
    const pda_attribute *into = pda_attribute_at(run, spawn->due - 1);
    if (into->size)
        pda_append_item(&PDA_ATTRIBUTE(run->self, into->word), into->size, spawn->target);
    else
        PDA_ATTRIBUTE(run->self, into->word) = spawn->target;
    pda_run_stir(run);
    pda_finish_item(run);
}

/* False, after a fault, if there is no slot for it. */
static bool place_spawn(pda_world *world, pda_message *spawn) {
    uint32_t slot = 0;
    if (!pda_claim_slot(world->workers, &slot)) {
        pda_blame_sender(world, spawn, PDA_FAULT_WORLD_FULL);
        return false;
    }
    /* From here on a hook may be given its handle. */
    pda_focus(&world->workers->run, slot);
    pda_clear_record(&world->workers->run, spawn->id, spawn->sender);
    spawn->target = pda_handle_at(world, slot);
    if (spawn->due) tell_spawner(world->workers, spawn);
    return true;
}

/* They go first, so that no message finds an entity that has not entered its base frames. */
void pda_place_spawns(pda_world *world) {
    bool any = false;
    for (uint32_t i = 0; i < world->worker_count; i++) {
        any |= world->workers[i].spawned;
        world->workers[i].spawned = false;
    }
    if (!any) return;
    uint32_t placed = 0, others = 0;
    for (uint32_t i = 0; i < world->key_count; i++) {
        if (pda_delivery(world, i)->kind != PDA_MESSAGE_SPAWN)
            world->spare_keys[others++] = world->keys[i];
        else if (place_spawn(world, pda_delivery(world, i)))
            world->keys[placed++] = world->keys[i];
    }
    world->key_count = placed + others;
    for (uint32_t i = 0; i < others; i++) world->keys[placed + i] = world->spare_keys[i];
}

void pda_end_entity(pda_run *run) {
    pda_worker *worker = pda_worker_of(run);
    pda_record *self = run->self;
    while (self->depth) {
        worker->queue_head = worker->queue.count = 0;
        pda_end_frame(run, self->depth, PDA_REMOVED);
    }
    while (self->flags & PDA_RECORD_PENDING) {
        pda_parcel work;
        pda_take_pending(run, 0, &work);
        if (work.message.kind == PDA_MESSAGE_ASYNC) pda_end_async(run, &work, PDA_REMOVED);
    }
    pda_rows axes = pda_character_of(run)->position;
    pda_value place[PDA_AXES];
    for (uint32_t i = 0; i < axes.count; i++) place[i] = pda_read_attribute(run, run->tables->ids[axes.first + i]);
    pda_emit(run, (pda_message){.kind = PDA_EVENT_DESPAWN, .id = self->character}, axes.count, place);
    if (run->tables->shape.request_words) pda_request_words(run)[0] = 0;
    self->frames[0] &= ~(uint32_t)PDA_FRAME_DUE;
    self->flags = PDA_RECORD_DEAD;
    self->wake = 0;
    worker->queue_head = worker->queue.count = run->unsettled = 0;
    if (worker->muted) return;
    pda_mark(worker->world->dead, run->slot);
    worker->despawned = true;
}

void pda_free_dead(pda_world *world) {
    bool any = false;
    for (uint32_t i = 0; i < world->worker_count; i++) {
        any |= world->workers[i].despawned;
        world->workers[i].despawned = false;
    }
    uint32_t slots[PDA_BLOCK];
    for (uint32_t block = 0; any && block < world->used_blocks; block++) {
        for (uint32_t i = pda_take_marks(world->dead, block, slots); i-- > 0;) {
            world->generations[slots[i]]++;
            pda_note_slot(world, slots[i]);
        }
    }
}
