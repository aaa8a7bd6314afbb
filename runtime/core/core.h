/* What the files of the core offer one another. Unless it takes a world, each acts on the entity that is being run. */
#ifndef PDA_CORE_H
#define PDA_CORE_H

#include "world.h"

/* malloc and free; in a freestanding build, nothing. */
pda_allocator pda_default_allocator(void);

/* ---- Small questions ---- */

static inline const pda_character *pda_character_of(const pda_run *run) {
    return &run->tables->characters[run->self->character];
}

static inline const pda_state *pda_state_of(const pda_run *run, uint32_t frame) {
    return &run->tables->states[frame & PDA_FRAME_STATE];
}

static inline const pda_state *pda_top_of(const pda_run *run, uint32_t frame) {
    return &run->tables->states[pda_state_of(run, frame)->top];
}

static inline uint32_t pda_cell_number(uint32_t frame) {
    return frame >> PDA_FRAME_CELL_SHIFT & PDA_FRAME_CELL_MASK;
}

static inline bool pda_set_holds(const pda_tables *tables, uint32_t set, pda_id id) {
    const pda_id_range *range = tables->ranges + tables->sets[set].ranges.first;
    uint32_t count = tables->sets[set].ranges.count;
    for (; count > 1; count -= count / 2)
        if (range[count / 2].first <= id) range += count / 2;
    return count && pda_in_range(*range, id);
}

static inline pda_value pda_call_code(pda_run *run, pda_code code) {
    run->code = code;
    return run->tables->functions[code](run);
}

static inline pda_value pda_operand_value(pda_run *run, const pda_operand *operand) {
    return operand->code ? pda_call_code(run, operand->code) : operand->constant;
}

/* It has been spawned, but has not entered its floor and base frames. */
static inline bool pda_is_fresh(const pda_record *record) {
    return !(record->frames[0] & PDA_FRAME_STATE);
}

/* The request: its last clock above 1 + its input, then its sender and its arguments. */
static inline pda_value *pda_request_words(pda_run *run) {
    return (pda_value *)(void *)((char *)run->self + pda_world_of(run)->request_offset);
}

/* One for each pattern: the last clock at which it may go on, above its progress. */
static inline pda_value *pda_pattern_words(pda_run *run) {
    return (pda_value *)(void *)((char *)run->self + pda_world_of(run)->patterns_offset);
}

static inline pda_value pda_pack(uint32_t high, uint32_t low) {
    return (pda_value)((uint64_t)high << 32 | low);
}

static inline uint32_t pda_high(pda_value packed) {
    return (uint32_t)((uint64_t)packed >> 32);
}

/* The clock that many ticks from now, short of the values that mean "never". */
static inline uint32_t pda_later(uint32_t clock, int64_t ticks) {
    return (uint32_t)pda_clamp(clock + ticks, 0, UINT32_MAX - 1);
}

/* ---- Running an entity ---- */

static inline void pda_focus(pda_run *run, uint32_t slot) {
    run->self = pda_record_at(pda_world_of(run), slot);
    run->slot = slot;
}

/* Its attributes, its frames and its cells, as far as is worth it. */
static PDA_INLINE void pda_prefetch_record(const pda_world *world, uint32_t slot) {
    const char *line = (const char *)pda_record_at(world, slot) + world->record_end - world->stride;
    PDA_PREFETCH(&world->generations[slot]);
    for (size_t lines = (size_t)pda_min((int64_t)(world->stride + 63) / 64, 20); lines > 0; lines--, line += 64)
        PDA_PREFETCH(line);
}

void pda_note_touch(pda_worker *worker, uint32_t slot);

/* Comes before any change of an entity. */
static inline void pda_touch(pda_worker *worker, uint32_t slot) {
    if (worker->world->tracks) pda_note_touch(worker, slot);
}

/* It has work in that many ticks, and at the soonest on the next. */
static inline void pda_wake_in(pda_run *run, int64_t ticks) {
    uint32_t clock = pda_later(run->clock, pda_max(ticks, 1));
    if (run->self->wake - 1 < clock) return;
    run->self->wake = clock;
    run->unsettled |= PDA_WAKES_SOONER;
}

/* ---- events.c ---- */

PDA_COLD void pda_trace(pda_run *run, pda_step step, uint32_t site);
#define PDA_TRACE(run, site, ...) \
    (PDA_UNLIKELY((run)->tracing) ? pda_trace(run, (pda_step){__VA_ARGS__}, site) : (void)0)

/* In `event`, kind is a pda_event_kind, target the instance and given the reason. */
void pda_emit(pda_run *run, pda_message event, uint32_t count, const pda_value *values);
PDA_COLD void pda_report_fault(pda_run *run, pda_fault fault, uint32_t site);
void pda_begin_events(pda_world *world);
/* Puts what the workers have emitted since the last call in slot order, and adds it to the tick's events. */
void pda_join_events(pda_world *world);
void pda_number_events(pda_world *world);

/* ---- share.c, sort.c ---- */

/* Does a job for blocks `first` up to `end`. */
typedef void pda_block_fn(pda_worker *worker, uint32_t first, uint32_t end);
void pda_share_blocks(pda_world *world, pda_block_fn *run, bool worthwhile);

/* Sorts the world's keys by their upper halves, which are at most `highest`. Equal ones keep their order. */
void pda_sort_keys(pda_world *world, uint32_t highest);

/* ---- post.c ---- */

static inline pda_message *pda_delivery(const pda_world *world, uint32_t index) {
    return pda_tray_at(&world->delivered, (uint32_t)world->keys[index]);
}

/* Reports a fault between two waves. */
void pda_blame_sender(pda_world *world, const pda_message *message, pda_fault fault);
/* Makes the outboxes the next wave's messages, with the keys in the order of delivery. */
void pda_collect_post(pda_world *world);

/* ---- queue.c ---- */

/* Gives where to write its values; NULL, after a fault, if the queue is full. */
pda_value *pda_enqueue(pda_run *run, const pda_message *message);
void pda_enqueue_for_frame(pda_run *run, pda_message_kind kind, uint32_t frame, uint32_t site);
/* The entry stays where it is until the next is taken. */
pda_message *pda_dequeue(pda_run *run);
/* Keeps only what no fault may drop. */
void pda_thin_queue(pda_run *run);

/* For an entry that a fault may drop. */
static inline bool pda_has_queue_room(pda_run *run, uint32_t site) {
    const pda_worker *worker = pda_worker_of(run);
    if (PDA_LIKELY(worker->queue.count - worker->queue_head < PDA_QUEUE_LIMIT)) return true;
    pda_report_fault(run, PDA_FAULT_QUEUE_FULL, site);
    return false;
}

static inline bool pda_queue_is_empty(const pda_worker *worker) {
    return worker->queue_head == worker->queue.count;
}

/* ---- settle.c ---- */

/* Does what a message or a queue's entry says. */
void pda_perform(pda_run *run, pda_message *message, pda_value *values);
/* Counts one step of the present item. False, with a fault the first time, once that has run away. */
bool pda_count_step(pda_run *run, uint32_t site);
void pda_settle(pda_run *run);

static inline void pda_finish_item(pda_run *run) {
    if (run->unsettled | (run->self->flags & PDA_RECORD_RESTLESS)) pda_settle(run);
    PDA_TRACE(run, 0, .kind = PDA_STEP_SETTLED);
}

/* ---- wake.c ---- */

/* Runs the items of wave 0 that come before the game's calls, and sets the entity's next wake. */
void pda_wake(pda_run *run);

/* ---- inbox.c ---- */

void pda_lay_out_inbox(pda_world *world, pda_carver *carver);
/* Runs the game's calls on the entities of these slots. */
void pda_handle_calls(pda_worker *worker, uint32_t first_slot, uint32_t slot_count);

/* ---- input.c, request.c ---- */

/* Offers run->input, or one of the runtime's own, to the stack. Gives whether it was taken. */
bool pda_fall(pda_run *run, pda_id input);
/* The fall and, if it is taken, that of its observers. */
bool pda_offer(pda_run *run, pda_id input, pda_value *arguments, pda_entity sender);
/* An input arrives: patterns hear it, it is offered, and it may become the request. */
void pda_receive(pda_run *run, pda_id id, pda_value *arguments, pda_entity sender);
/* As a tick begins: makes the request due, and keeps it and the patterns from ageing if they are held. */
void pda_age_request(pda_run *run);
/* Gives whether there was one to offer. */
bool pda_offer_request(pda_run *run);

/* ---- stack.c, cells.c, anchors.c ---- */

pda_entity pda_source_of(pda_run *run, uint32_t frame);
uint32_t pda_stacks_of(pda_run *run, uint32_t frame);
/* In ticks; PDA_NEVER if it is untimed. */
int64_t pda_ticks_left(pda_run *run, uint32_t frame);
static inline void pda_swap_frames(uint32_t *a, uint32_t *b) {
    uint32_t kept = *a;
    *a = *b;
    *b = kept;
}
static inline bool pda_has_anchors(pda_run *run) {
    return run->self->flags & PDA_RECORD_PENDING || !pda_queue_is_empty(pda_worker_of(run));
}
/* Works out the traits and who is suspended, for a stack that was put together from outside. */
void pda_review_stack(pda_run *run);
/* Exits a frame's states and removes it. */
void pda_end_frame(pda_run *run, uint32_t place, pda_reason reason);
/* A cell for a pushed frame, as its bits of the frame; false if the pool has no page. */
bool pda_claim_cell(pda_run *run, uint32_t *frame);
/* Of a pushed frame that is not bare, and is off the stack already. */
void pda_release_cell(pda_run *run, uint32_t frame);
/* Queued and pending entries name frames by their places, which these keep true. */
void pda_anchors_inserted(pda_run *run, uint32_t place);
void pda_anchors_removed(pda_run *run, uint32_t place, bool succeeded);
/* Before and after the exit actions of the running frame's state at `level`. */
void pda_anchors_abandon(pda_run *run, uint32_t level);
void pda_anchors_end(pda_run *run, uint32_t level, pda_reason reason);
/* Makes what waits for a frame to resume due on the next tick, or never. */
void pda_anchors_suspend(pda_run *run, uint32_t place, bool suspended);

/* ---- timers.c ---- */

void pda_fire_timer(pda_run *run, uint32_t place, uint32_t timer, pda_value due);
void pda_expire(pda_run *run, uint32_t place);
/* Ticks until a frame's next timer or its end; PDA_NEVER if it has neither. */
int64_t pda_ticks_to_work(pda_run *run, uint32_t frame);

/* ---- push.c, remove.c, script.c ---- */

void pda_push_frame(pda_run *run, pda_message *push, pda_value *values);
/* Lands the oldest waiting push whose channel is free. False if there is none. */
bool pda_release_waiting(pda_run *run);
void pda_remove_frames(pda_run *run, const pda_message *remove, const pda_value *values);
/* Queues the return of a call. `call` names the script that made it. */
void pda_return_to(pda_run *run, const pda_message *call, bool succeeded);
void pda_resume_script(pda_run *run, const pda_message *resume);

/* ---- match.c ---- */

/* Turns a match that the game wrote into at most PDA_MOST_VALUES sets, negated where they are excluded. */
pda_status pda_parse_match(const pda_tables *tables, const char *match, pda_value *sets, uint32_t *count);
bool pda_sets_match(const pda_tables *tables, const pda_value *sets, uint32_t count, pda_id state);

/* ---- pool.c, pending.c ---- */

static inline char *pda_page(const pda_pool *pool, uint32_t slot) {
    return pool->pages + ((size_t)(slot / PDA_BLOCK) * pool->block_pages + pool->page_of[slot] - 1) * pool->page_bytes;
}

/* True if the slot has a page by now. */
bool pda_claim_page(pda_pool *pool, uint32_t slot);
void pda_release_page(pda_pool *pool, uint32_t slot);

/* A copy: after a change, ask again. */
static inline pda_tray pda_pending_of(pda_run *run) {
    const pda_world *world = pda_world_of(run);
    if (!(run->self->flags & PDA_RECORD_PENDING)) return (pda_tray){0};
    pda_pending *pending = (pda_pending *)(void *)pda_page(&world->pendings, run->slot);
    return (pda_tray){(char *)(pending + 1), world->pending_stride, pending->count};
}

/* Adds pending work, or gives the fault that prevents it. */
bool pda_try_pending(pda_run *run, const pda_message *work, uint32_t count, const pda_value *values, pda_fault *fault);
/* The same, and reports the fault. */
bool pda_add_pending(pda_run *run, const pda_message *work, uint32_t count, const pda_value *values);
/* Removes it, leaving a copy. */
void pda_take_pending(pda_run *run, uint32_t index, pda_parcel *parcel);
pda_value pda_new_instance(pda_run *run);
void pda_end_async(pda_run *run, pda_parcel *async, pda_reason reason);
/* Does the oldest that is due. False if there is none. */
bool pda_run_due_pending(pda_run *run);

/* ---- attributes.c, cooldowns.c ---- */

static inline const pda_attribute *pda_attribute_at(const pda_run *run, pda_value place) {
    return &run->tables->attributes[pda_character_of(run)->attributes.first + place];
}

static inline pda_value pda_read_attribute(pda_run *run, uint32_t place) {
    const pda_attribute *attribute = pda_attribute_at(run, place);
    bool plain = !(run->self->traits & attribute->modifiers) && !attribute->min.code && !attribute->max.code;
    return plain ? PDA_ATTRIBUTE(run->self, attribute->word) : pda_run_attribute(run, place);
}

/* Its place in the character, or -1. */
int pda_find_attribute(const pda_tables *tables, pda_id character, pda_id key);
int pda_find_cooldown(const pda_tables *tables, pda_id character, pda_id key);
void pda_clamp_to_moved_bounds(pda_run *run);
/* A cooldown's word is the clock of its next charge above the charges that are spent. */
static inline pda_value *pda_cooldown_word(pda_run *run, pda_value place) {
    return &PDA_ATTRIBUTE(run->self, run->tables->cooldowns[pda_character_of(run)->cooldowns.first + place].word);
}
void pda_regain_charge(pda_run *run, uint32_t place);
static inline pda_value *pda_open_members(pda_run *run) {
    return pda_worker_of(run)->members += pda_world_of(run)->member_room;
}
/* A list is its count, then its items. Code from a file may have written any count. */
static inline uint32_t pda_item_count(const pda_value *list, uint32_t size) {
    return (uint64_t)list[0] < size ? (uint32_t)list[0] : size;
}
void pda_append_item(pda_value *list, uint32_t size, pda_value value);

/* ---- life.c ---- */

/* Takes the lowest free slot. */
bool pda_claim_slot(pda_worker *worker, uint32_t *slot);
/* Brings the free slots in line with its generation. */
void pda_note_slot(pda_world *world, uint32_t slot);
/* Makes the focused record a fresh one. Then the values that were given are written, and pda_fill_attributes is told
 * which, with a bit for each place. */
void pda_clear_record(pda_run *run, pda_id character, pda_entity owner);
void pda_fill_attributes(pda_run *run, const uint64_t *given);
/* A base frame or the floor without its state, with a clock that starts now. */
uint32_t pda_layer_frame(pda_run *run, uint32_t layer);
/* Those that it has not entered: all of a fresh entity's, or the new ones after a reload. */
void pda_enter_bases(pda_run *run);
void pda_be_spawned(pda_run *run, const pda_message *spawn, const pda_value *values);
/* Gives slots to the spawns at the end of the world's keys. */
void pda_place_spawns(pda_world *world);
void pda_end_entity(pda_run *run);
void pda_free_dead(pda_world *world);

/* ---- view.c ---- */

static inline pda_value pda_distance(const pda_value *a, const pda_value *b) {
    return pda_length(pda_sub(a[0], b[0]), pda_sub(a[1], b[1]), pda_sub(a[2], b[2]));
}

/* Renews the views of the entities that have changed. */
void pda_publish(pda_world *world);

/* ---- image.c: an entity's bytes, which mean something only to a world of the same tables ---- */

size_t pda_most_image_words(const pda_world *world);
/* Gives the words that it wrote. A free slot has an image too. */
size_t pda_save_image(const pda_world *world, uint32_t slot, pda_value *image);
/* Gives the words that it read. The slot must hold no pages: see pda_drop_pages. */
size_t pda_load_image(pda_world *world, uint32_t slot, const pda_value *image);
void pda_drop_pages(pda_world *world, uint32_t slot);

/* Where an entity's bytes lie, in a world or in an image. What it lacks is NULL. */
typedef struct pda_parts {
    pda_entity entity; /* the slot and its generation, even if it is free */
    pda_record *record;
    char *spill;
    pda_pending *pending;
} pda_parts;

pda_parts pda_parts_in_world(const pda_world *world, uint32_t slot);
pda_parts pda_parts_in_image(const pda_world *world, uint32_t slot, pda_value *image);

/* ---- values.c, calls.c, read.c, reflect.c ---- */

bool pda_type_has(const pda_tables *tables, pda_type type, pda_value value);
pda_status pda_check_send(const pda_world *world, pda_entity entity, pda_id input, const pda_value *arguments,
                          size_t count);
/* A run that may only read the entity; NULL if that is not there. */
pda_run *pda_peek(pda_world *world, pda_entity entity);

/* False if either is NULL. */
bool pda_same_name(const char *a, const char *b);

static inline const pda_decl *pda_decl_of(const pda_tables *tables, pda_kind kind, pda_id id) {
    return &tables->decls[tables->kinds[kind].first + id];
}

#endif
