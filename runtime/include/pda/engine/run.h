/* What the engine and the rest of the core offer one another. Each acts on the entity that is being run. */
#ifndef PDA_ENGINE_RUN_H
#define PDA_ENGINE_RUN_H

#include "world.h"

/* ---- Small questions ---- */

/* Which of the runtime's own traits are among these. */
static PDA_INLINE uint32_t pda_traits_in(uint64_t traits, uint32_t wanted) {
    return (uint32_t)traits & wanted & (uint32_t)pda_uses.traits;
}

static PDA_INLINE uint32_t pda_flags_of(const pda_state *state, uint32_t wanted) {
    return state->flags & wanted & pda_uses.state_flags;
}

static PDA_INLINE pda_id pda_character_id(const pda_run *run) {
#ifdef PDA_OWN_ENGINE
    if (PDA_OWN_TABLES.characters_count == 1) return 0;
#endif
    return run->self->character;
}

static PDA_INLINE const pda_character *pda_character_of(const pda_run *run) {
    return &pda_tables_of(run)->characters[pda_character_id(run)];
}

static PDA_INLINE const pda_state *pda_state_of(const pda_run *run, uint32_t frame) {
    return &pda_tables_of(run)->states[frame & PDA_FRAME_STATE];
}

static inline const pda_state *pda_top_of(const pda_run *run, uint32_t frame) {
    return &pda_tables_of(run)->states[pda_state_of(run, frame)->top];
}

static inline const pda_decl *pda_decl_of(const pda_tables *tables, pda_kind kind, pda_id id) {
    return &tables->decls[tables->kinds[kind].first + id];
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

static PDA_INLINE pda_value pda_call_code(pda_run *run, pda_code code) {
#ifndef PDA_OWN_ENGINE
    run->code = code; /* for the interpreter */
#endif
    return pda_tables_of(run)->functions[code](run);
}

/* Runs a frame's code that no input has caused. */
static inline void pda_call_back(pda_run *run, uint32_t place, pda_code code, pda_value argument) {
    run->frame = place;
    run->argument = argument;
    run->input = PDA_NO_INPUT;
    run->sender = PDA_NONE;
    pda_call_code(run, code);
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
    return (pda_value *)(void *)((char *)run->self + pda_record_layout(run)->request_offset);
}

/* One for each pattern: the last clock at which it may go on, above its progress. */
static inline pda_value *pda_pattern_words(pda_run *run) {
    return (pda_value *)(void *)((char *)run->self + pda_record_layout(run)->patterns_offset);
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

/* Its generation, attributes and frames, and the first cells, which are the ones most used. */
static PDA_INLINE void pda_prefetch_record(const pda_world *world, uint32_t slot) {
    const pda_layout *layout = PDA_LAYOUT(&world->layout);
    const char *header = (const char *)pda_record_at(world, slot);
    PDA_UNROLL
    for (ptrdiff_t at = layout->first_hot; at < layout->last_hot; at += PDA_LINE) PDA_PREFETCH(header + at);
    PDA_PREFETCH(header + layout->last_hot);
    PDA_PREFETCH(&world->generations[slot]);
}

void pda_note_touch(pda_worker *worker, uint32_t slot);

/* Comes before any change of an entity. */
static inline void pda_touch(pda_worker *worker, uint32_t slot) {
    if (worker->world->tracks) pda_note_touch(worker, slot);
}

/* ---- events.c ---- */

PDA_COLD void pda_trace(pda_run *run, pda_step step, uint32_t site);
#define PDA_TRACE(run, site, ...) \
    (PDA_UNLIKELY((run)->tracing) ? pda_trace(run, (pda_step){__VA_ARGS__}, site) : (void)0)

PDA_COLD void pda_report_fault(pda_run *run, pda_fault fault, uint32_t site);
/* ---- post.c ---- */

/* In a queue or an outbox. */
static PDA_INLINE pda_message *pda_message_at(const pda_run *run, const pda_tray *tray, uint32_t index) {
    size_t stride = sizeof(pda_message) + sizeof(pda_value) * pda_tables_of(run)->shape.message_words;
    return (pda_message *)(void *)(tray->bytes + index * stride);
}

static inline pda_message *pda_delivery(const pda_world *world, uint32_t index) {
    return pda_tray_at(&world->delivered, (uint32_t)world->keys[index]);
}

void pda_trim_outbox(pda_worker *worker);

/* ---- queue.c ---- */

/* Gives where to write its values; NULL, after a fault, if the queue is full. */
pda_value *pda_enqueue(pda_run *run, const pda_message *message);
void pda_enqueue_for_frame(pda_run *run, pda_message_kind kind, uint32_t frame, uint32_t site);
/* Makes room behind the entries, by moving them over those that have been taken. */
void pda_compact_queue(pda_worker *worker);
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

/* ---- settle.h ---- */

/* Does what a message or a queue's entry says. */
PDA_HOT void pda_perform(pda_run *run, pda_message *message, pda_value *values);
PDA_HOT void pda_settle(pda_run *run);

/* Ends an item, but leaves it to the caller to tell the wheel. */
static PDA_INLINE void pda_close_item(pda_run *run) {
    if ((run->unsettled & ~(uint32_t)PDA_REWOUND) | (run->self->flags & PDA_RECORD_RESTLESS)) pda_settle(run);
    run->steps = 0;
    PDA_TRACE(run, 0, .kind = PDA_STEP_SETTLED);
}

static PDA_INLINE void pda_tell_wheel(pda_run *run) {
    run->unsettled = 0;
    pda_schedule(pda_world_of(run)->wheel, run->slot, run->self->wake);
}

static PDA_INLINE void pda_finish_item(pda_run *run) {
    pda_close_item(run);
    if (run->unsettled) pda_tell_wheel(run);
}

/* ---- wave.h, wake.h, publish.h ---- */

PDA_HOT void pda_publish_blocks(pda_worker *worker, uint32_t first, uint32_t end);
PDA_HOT void pda_run_wave(pda_worker *worker, uint32_t first_block, uint32_t end_block);
/* Runs the items of wave 0 that come before the game's calls, for those of these entities that have any now, and sets
 * their next wakes. */
PDA_HOT void pda_wake(pda_worker *worker, const uint32_t *slots, uint32_t count);

/* ---- inbox.h ---- */

/* Its state, and below that whether it is a base frame and whether it is suspended. */
static inline uint32_t pda_frame_key(uint32_t frame) {
    return (frame << 2 | frame >> 30) & (PDA_FRAME_STATE << 2 | 3);
}

/* ---- offer.h, request.h ---- */

/* Offers run->input, or one of the runtime's own, to the stack. Gives whether it was taken. */
PDA_HOT bool pda_fall(pda_run *run, pda_id input);
/* The fall and, if it is taken, that of its observers. */
PDA_HOT bool pda_offer(pda_run *run, pda_id input, pda_value *arguments, pda_entity sender);
/* An input arrives: patterns hear it, it is offered, and it may become the request. */
PDA_HOT void pda_receive(pda_run *run, pda_id id, pda_value *arguments, pda_entity sender);
/* As a tick begins: makes the request due, and keeps it and the patterns from ageing if they are held. */
PDA_HOT void pda_age_request(pda_run *run);
/* Gives whether there was one to offer. */
PDA_HOT bool pda_offer_request(pda_run *run);

/* ---- stack.h, cells.c, anchors.c ---- */

pda_entity pda_source_of(pda_run *run, uint32_t frame);
uint32_t pda_stacks_of(pda_run *run, uint32_t frame);
/* In ticks; PDA_NEVER if it is untimed. */
int64_t pda_ticks_left(pda_run *run, uint32_t frame);
static inline void pda_swap_frames(uint32_t *a, uint32_t *b) {
    uint32_t kept = *a;
    *a = *b;
    *b = kept;
}
/* Works out the traits and who is suspended, for a stack that was put together from outside. */
PDA_HOT void pda_review_stack(pda_run *run);
/* Exits a frame's states and removes it. */
PDA_HOT void pda_end_frame(pda_run *run, uint32_t place, pda_reason reason);

static inline uint32_t pda_free_inline_cells(pda_run *run) {
    return ~(uint32_t)run->self->flags & pda_record_layout(run)->cell_flags;
}

uint32_t pda_claim_paged_cell(pda_run *run);
/* A cell for a pushed frame, as its bits of the frame; 0 if the pool has no page. */
static PDA_INLINE uint32_t pda_claim_cell(pda_run *run) {
    uint32_t free = pda_free_inline_cells(run);
    if (PDA_UNLIKELY(!free)) return pda_claim_paged_cell(run);
    run->self->flags |= (uint8_t)(free & (0 - free));
    return (pda_record_layout(run)->layer_count + pda_lowest_bit(free) - PDA_RECORD_CELL_SHIFT) << PDA_FRAME_CELL_SHIFT;
}

/* Fills the cell that has come free from the page. False if there is nothing to move there. */
bool pda_repack_cells(pda_run *run, uint32_t freed);
/* Of a pushed frame that is not bare, and is off the stack already. */
static PDA_INLINE void pda_release_cell(pda_run *run, uint32_t frame) {
    uint32_t cell = pda_cell_number(frame);
    if (PDA_UNLIKELY(!pda_free_inline_cells(run)) &&
        (pda_repack_cells(run, frame) || cell >= pda_record_layout(run)->inline_cells))
        return;
    run->self->flags &= (uint8_t) ~(1U << (PDA_RECORD_CELL_SHIFT + cell - pda_record_layout(run)->layer_count));
}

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

/* ---- push.h, admission.c. `call` is the push's message if a script waits for it, else NULL. ---- */

/* How many values a push of that state has. */
static PDA_INLINE uint32_t pda_push_words(const pda_run *run, pda_id state) {
    return 1 + pda_decl_of(pda_tables_of(run), PDA_KIND_STATE, state)->members.count;
}

/* One that has `waited` in line has been admitted already. */
PDA_HOT void pda_push_any(pda_run *run, pda_message *push, pda_value *values, bool waited);
PDA_COLD void pda_refuse_push(pda_run *run, pda_id state, uint32_t site, const pda_message *call, pda_why why,
                              pda_id other);
PDA_COLD void pda_fail_push(pda_run *run, pda_id state, uint32_t site, const pda_message *call, pda_fault fault);
/* Of the state in run->input. Gives whether the push goes on. */
bool pda_offer_incoming(pda_run *run, uint32_t site, pda_message *call);
/* Adds a push, whose source and values are run->sender and run->given, to the running frame. */
void pda_restack(pda_run *run, pda_id id, bool timed, uint32_t site);
/* Whether a frame of the channel is on the stack, or one of the first `ahead` pending entries waits for it. */
bool pda_channel_is_busy(pda_run *run, uint32_t channel, uint32_t ahead);
void pda_wait_in_line(pda_run *run, const pda_message *push, const pda_value *values);
/* Lands the oldest waiting push whose channel is free. False if there is none. */
bool pda_release_waiting(pda_run *run);
/* Makes the script wait for the frame. If it cannot, the push has failed. */
bool pda_link_call(pda_run *run, const pda_message *call, uint32_t frame);

/* ---- remove.c, script.c ---- */

void pda_remove_frames(pda_run *run, const pda_message *remove, const pda_value *values);
/* Queues the return of a call. `call` names the script that made it. */
void pda_return_to(pda_run *run, const pda_message *call, bool succeeded);
void pda_resume_script(pda_run *run, const pda_message *resume);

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
    if (!(pda_has_pending(run))) return (pda_tray){0};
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

/* ---- modifiers.h, cooldowns.c ---- */

static inline const pda_attribute *pda_attribute_at(const pda_run *run, pda_value place) {
    return &pda_tables_of(run)->attributes[pda_character_of(run)->attributes.first + place];
}

static PDA_INLINE pda_value pda_read_row(pda_run *run, const pda_attribute *attribute, uint32_t place) {
    bool plain = !((run->self->traits & attribute->modifiers) | attribute->min.code | attribute->max.code);
    return plain ? PDA_ATTRIBUTE(run->self, attribute->word) : pda_run_attribute(run, place);
}

static inline pda_value pda_read_attribute(pda_run *run, uint32_t place) {
    return pda_read_row(run, pda_attribute_at(run, place), place);
}

PDA_HOT void pda_clamp_to_moved_bounds(pda_run *run);
/* A cooldown's word is the clock of its next charge above the charges that are spent. */
static inline pda_value *pda_cooldown_word(pda_run *run, pda_value place) {
    return &PDA_ATTRIBUTE(run->self,
                          pda_tables_of(run)->cooldowns[pda_character_of(run)->cooldowns.first + place].word);
}
void pda_regain_charge(pda_run *run, uint32_t place);
/* ---- life.c ---- */

/* The floor and base frames that it has not entered: all of a fresh entity's, or the new ones after a reload. */
void pda_enter_bases(pda_run *run);
void pda_be_spawned(pda_run *run, const pda_message *spawn, const pda_value *values);
void pda_end_entity(pda_run *run);

#endif
