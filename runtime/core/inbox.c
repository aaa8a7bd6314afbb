/* Runs the game's calls, in the order that they arrived.
 *
 * What an input does is hard for a processor to predict, and many do nothing. So calls are taken in batches. A first
 * pass, without branches, looks up the code of each and drops those that have none; the second runs the rest, each by
 * one jump whose target is already known. A call on an entity that an earlier one of the batch may change is looked up
 * late. */
#include "fall.h"

enum { BATCH = 32, SEEN = 4096, CACHED_BYTES = 512 * 1024, SMALL_BYTES = 128, FRAMES_READ = 28 };

typedef struct Job {
    pda_call call;
    pda_value *words;
    pda_code code;  /* 0 if it must go the long way */
    uint32_t place; /* of the frame that the code is for */
} Job;

typedef struct Sieve {
    const pda_call *call; /* just above the next */
    pda_value *words;
    uint32_t first_slot, slot_count;
    uint8_t batch;
    uint8_t seen[SEEN]; /* by the low bits of a slot: the last batch that kept a call on it */
} Sieve;

/* Such a record is fetched whole for the first pass. Of a larger one, only the header is until the call is kept. */
static PDA_INLINE bool is_small(const pda_world *world) {
    return world->stride <= SMALL_BYTES;
}

/* Whether a frame below that place, or the floor, may be offered the input. */
static PDA_INLINE bool goes_on(const pda_route *route, uint32_t place, const pda_state *state) {
    return place > route->lowest + (state->flags & route->screen) * PDA_MOST_CELLS;
}

/* Gives whether the call may do anything. */
static PDA_INLINE bool look_up(const pda_world *world, const pda_route *route, const pda_record *record, pda_id input,
                               Job *job) {
    const pda_tables *tables = world->tables;
    uint32_t place = world->base_counts[record->character], depth = record->depth;
    place = record->traits & route->takers ? depth : place;
    uint32_t frame = record->frames[place];
    const pda_state *state = &tables->states[frame & PDA_FRAME_STATE];
    pda_cell cell = tables->cells[state->row + input];
    job->code = cell.code & (0U - !((cell.input ^ input) | (frame & route->deaf)));
    job->place = place;
    return !!(job->code | goes_on(route, place, state)) & !(record->traits & route->blockers);
}

/* Gives a bit for each job that is kept. No address that it writes to depends on what it looks up, so the processor
 * need not finish one call before it starts on the next. */
static PDA_INLINE uint32_t sift(const pda_world *restrict world, Sieve *restrict sieve, const pda_call *end,
                                Job *restrict job, bool shared) {
    pda_value *words = sieve->words;
    ptrdiff_t ahead = end - world->last_call >= BATCH ? -BATCH : 0;
    ptrdiff_t first_byte = is_small(world) ? (ptrdiff_t)world->record_end - (ptrdiff_t)world->stride : 0;
    uint8_t batch = ++sieve->batch;
    uint32_t all_kept = 0, bit = 1;
    for (const pda_call *next = sieve->call; next > end && next--; words += next->words, job++, bit *= 2) {
        uint32_t slot = next->slot;
        if (!shared || next[ahead].slot - sieve->first_slot < sieve->slot_count) {
            const char *coming = (const char *)pda_record_at(world, next[ahead].slot);
            PDA_PREFETCH(coming + first_byte);
            PDA_PREFETCH(coming + FRAMES_READ);
        }
        if (shared && slot - sieve->first_slot >= sieve->slot_count) continue;
        const pda_record *record = pda_record_at(world, slot);
        const pda_route *route = &world->routes[next->input];
        uint8_t *seen = &sieve->seen[slot % SEEN];
        bool kept = true;
        job->call = *next;
        job->words = words;
        if (PDA_UNLIKELY(*seen == batch ||
                         next->kind | route->is_long | (record->flags & (PDA_RECORD_DEAD | PDA_RECORD_RESTLESS))))
            job->code = 0;
        else
            kept = look_up(world, route, record, next->input, job);
        *seen = (uint8_t)(batch + kept - 1);
        all_kept |= bit & (0U - kept);
    }
    sieve->words = words;
    sieve->call = end;
    return all_kept;
}

static PDA_NOINLINE uint32_t sift_all(const pda_world *world, Sieve *sieve, const pda_call *end, Job *jobs) {
    return sift(world, sieve, end, jobs, false);
}

static PDA_NOINLINE uint32_t sift_own(const pda_world *world, Sieve *sieve, const pda_call *end, Job *jobs) {
    return sift(world, sieve, end, jobs, true);
}

static PDA_NOINLINE void run_the_long_way(pda_worker *worker, pda_call call, pda_value *words) {
    pda_run *run = &worker->run;
    pda_focus(run, call.slot);
    if (run->self->flags & PDA_RECORD_DEAD) return;
    pda_touch(worker, call.slot);
    if (call.kind) {
        const pda_call_detail *detail = (const pda_call_detail *)(void *)words;
        pda_message message = {.kind = (uint8_t)(call.kind - 1),
                               .sender = detail->sender,
                               .id = detail->id,
                               .given = detail->given,
                               .level = PDA_NO_LEVEL};
        pda_perform(run, &message, words + PDA_DETAIL_WORDS);
    } else {
        pda_receive_inline(run, call.input, words, PDA_NONE);
    }
    pda_finish_item(run);
}

static PDA_INLINE void run_job(pda_worker *worker, const Job *job) {
    pda_run *run = &worker->run;
    if (PDA_UNLIKELY(!job->code)) {
        run_the_long_way(worker, job->call, job->words);
        return;
    }
    pda_focus(run, job->call.slot);
    pda_touch(worker, job->call.slot);
    run->input = job->call.input;
    run->args = job->words;
    run->sender = PDA_NONE;
    run->frame = job->place;
    if (!pda_call_code(run, job->code) && job->place > worker->world->routes[job->call.input].lowest)
        pda_fall_on(run, job->call.input, job->place - 1);
    if (run->unsettled) pda_settle(run);
}

static const pda_call *batch_end(const pda_world *world, const pda_call *start) {
    return start - world->last_call > BATCH ? start - BATCH : world->last_call;
}

static void run_batches(pda_worker *worker, uint32_t first_slot, uint32_t slot_count) {
    const pda_world *world = worker->world;
    bool shared = slot_count < world->used_blocks * PDA_BLOCK,
         cached = is_small(world) || slot_count * world->stride < CACHED_BYTES;
    Sieve sieve = {.call = world->inbox_end, .words = world->inbox, .first_slot = first_slot, .slot_count = slot_count};
    while (sieve.call > world->last_call) {
        Job jobs[BATCH];
        uint32_t kept = (shared ? sift_own : sift_all)(world, &sieve, batch_end(world, sieve.call), jobs);
        for (uint32_t rest = cached ? 0 : kept; rest; rest &= rest - 1)
            pda_prefetch_record(world, jobs[pda_lowest_bit(rest)].call.slot);
        for (; kept; kept &= kept - 1) run_job(worker, &jobs[pda_lowest_bit(kept)]);
    }
}

void pda_handle_calls(pda_worker *worker, uint32_t first_slot, uint32_t slot_count) {
    const pda_world *world = worker->world;
    if (!worker->run.tracing && world->inbox_end - world->last_call >= BATCH) {
        run_batches(worker, first_slot, slot_count);
        return;
    }
    pda_value *words = world->inbox;
    for (const pda_call *next = world->inbox_end; next > world->last_call && next--; words += next->words)
        if (next->slot - first_slot < slot_count) run_the_long_way(worker, *next, words);
}

static pda_route route_of(const pda_input *input) {
    bool forced = input->flags & PDA_INPUT_FORCED, on_floor = input->flags & PDA_INPUT_ON_FLOOR;
    return (pda_route){.takers = input->takers,
                       .blockers = input->blockers,
                       .deaf = forced ? 0 : PDA_FRAME_SUSPENDED,
                       .screen = forced || on_floor ? 0 : PDA_STATE_SUSPENDS_ALL,
                       .lowest = !on_floor,
                       .is_long = input->flags & (PDA_INPUT_RAISED | PDA_INPUT_INVOLVED) ||
                                  !(input->flags & PDA_INPUT_BLOCK_IS_FINAL)};
}

void pda_lay_out_inbox(pda_world *world, pda_carver *carver) {
    const pda_tables *tables = world->tables;
    size_t words = world->def.inbox_bytes / sizeof(pda_value);
    world->open_slots = world->capacity;
    world->input_count = tables->kinds[PDA_KIND_INPUT].count;
    world->next_value = world->inbox = pda_carve(carver, words, sizeof(pda_value));
    world->routes = pda_carve(carver, tables->inputs_count, sizeof(pda_route));
    world->quick_counts = pda_carve(carver, world->input_count, 1);
    world->base_counts = pda_carve(carver, tables->characters_count, 1);
    if (!world->inbox) return;
    world->last_call = world->inbox_end = (pda_call *)(void *)(world->inbox + words);
    for (pda_id id = 0; id < tables->inputs_count; id++) world->routes[id] = route_of(&tables->inputs[id]);
    for (pda_id id = 0; id < world->input_count; id++)
        world->quick_counts[id] =
            tables->inputs[id].flags & PDA_INPUT_CHECKED ? UINT8_MAX : (uint8_t)tables->inputs[id].parameters;
    for (pda_id id = 0; id < tables->characters_count; id++)
        world->base_counts[id] = (uint8_t)tables->characters[id].bases.count;
}
