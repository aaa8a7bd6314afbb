/* Runs the game's calls, in the order that they arrived.
 *
 * What an input does is hard for a processor to predict, and many do nothing. So calls are taken in batches. A first
 * pass, without branches, looks up the fate of each and drops those that are ignored; the second runs the rest, each by
 * one jump whose target is already known. A call on an entity that an earlier one of the batch may change is looked up
 * late. */
#ifndef PDA_ENGINE_INBOX_H
#define PDA_ENGINE_INBOX_H

#include "fall.h"

enum { PDA_BATCH = 64, PDA_JOBS_AHEAD = 6, PDA_CACHED_BYTES = 512 * 1024, PDA_FRAMES_READ = 24 };

typedef struct pda_job {
    pda_value *words;
    const pda_call *call;
    pda_record *record;
    uint32_t fate;
    uint32_t place; /* of the frame that it is first offered to */
} pda_job;

typedef struct pda_sieve {
    const pda_call *call; /* just above the next */
    pda_value *words;
    uint32_t first_slot, slot_count;
} pda_sieve;

/* Gives the end of the jobs that it keeps. */
static PDA_INLINE pda_job *pda_sift(pda_worker *worker, pda_sieve *sieve, const pda_call *end, pda_job *job,
                                    bool shared) {
    const pda_world *restrict world = worker->world;
    uint8_t *restrict sifted = worker->sifted, batch = ++worker->batch;
    pda_value *words = sieve->words;
    for (const pda_call *next = sieve->call; next-- > end; words += next->words) {
        size_t slot = next->slot;
        if (shared && slot - sieve->first_slot >= sieve->slot_count) continue;
        pda_record *record = pda_record_at(world, next->slot);
        const pda_route *route = &world->routes[next->input];
        uint32_t place = pda_first_offered(world, record, route->takers);
        uint32_t fate = pda_fate_of(route, record, place);
        if (PDA_UNLIKELY(sifted[slot % PDA_SIFTED] == batch || record->flags & PDA_RECORD_UNSIFTED))
            fate = PDA_CALL_IN_FULL;
        sifted[slot % PDA_SIFTED] = batch;
        *job = (pda_job){words, next, record, fate, place};
        job += fate != PDA_CALL_IGNORED;
    }
    sieve->words = words;
    sieve->call = end;
    return job;
}

static PDA_NOINLINE pda_job *pda_sift_batch(pda_worker *worker, pda_sieve *sieve, const pda_call *end, pda_job *jobs) {
    bool shared = sieve->slot_count < worker->world->used_blocks * PDA_BLOCK;
    return shared ? pda_sift(worker, sieve, end, jobs, true) : pda_sift(worker, sieve, end, jobs, false);
}

static PDA_INLINE bool pda_has_small_records(const pda_world *world) {
    return PDA_LAYOUT(&world->layout)->stride <= 2 * PDA_LINE;
}

/* What the sieve reads, or all of a small record. Another worker's is left in that one's cache. */
static PDA_INLINE void pda_prefetch_for_sifting(const pda_world *world, uint32_t slot, uint32_t first_slot,
                                                uint32_t slot_count) {
    const char *header = (const char *)pda_record_at(world, slot - first_slot < slot_count ? slot : first_slot);
    PDA_PREFETCH(header + (pda_has_small_records(world) ? PDA_LAYOUT(&world->layout)->first_byte : 0));
    PDA_PREFETCH(header + PDA_FRAMES_READ);
}

static PDA_NOINLINE void pda_call_in_full(pda_worker *worker, pda_call call, pda_value *words) {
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

/* What is left of a job whose first frame passed it on, or left anything to see to. */
static PDA_NOINLINE void pda_finish_job(pda_run *run, const pda_job *job, bool taken) {
    if (!taken && job->place > pda_last_offered(&pda_tables_of(run)->inputs[job->call->input]))
        pda_fall_on(run, job->call->input, job->place - 1);
    pda_finish_item(run);
}

static PDA_INLINE void pda_do_job(pda_worker *worker, const pda_job *job, bool tracks) {
    pda_run *run = &worker->run;
    if (PDA_UNLIKELY(job->fate == PDA_CALL_IN_FULL)) {
        pda_call_in_full(worker, *job->call, job->words);
        return;
    }
    run->self = job->record;
    run->slot = job->call->slot;
    if (tracks) pda_note_touch(worker, run->slot);
    run->input = job->call->input;
    run->args = job->words;
    run->sender = PDA_NONE;
    run->frame = job->place;
    bool passed =
        !pda_call_code(run, job->fate - PDA_CALL_CODE) && job->place > !(pda_uses.input_flags & PDA_INPUT_ON_FLOOR);
    if (passed || run->unsettled & ~(uint32_t)PDA_REWOUND) pda_finish_job(run, job, !passed);
    if (run->unsettled) pda_tell_wheel(run);
    run->steps = 0;
}

/* Meanwhile it fetches for the next batch, and the rest of a large record for a later job, since a wait for memory
 * costs least while there is other work. Gives how far it has fetched. */
static PDA_INLINE const pda_call *pda_do_far_jobs(pda_worker *worker, const pda_sieve *sieve, const pda_job *jobs,
                                                  const pda_job *end) {
    const pda_world *world = worker->world;
    const pda_call *fetched = sieve->call, *last = fetched - pda_min(PDA_BATCH, fetched - world->last_call);
    const pda_job *coming = pda_has_small_records(world) ? end : jobs;
    for (; coming < end && coming - jobs < PDA_JOBS_AHEAD; coming++) pda_prefetch_record(world, coming->call->slot);
    for (const pda_job *job = jobs; job < end; job++) {
        if (!pda_has_small_records(world) && coming < end) pda_prefetch_record(world, coming++->call->slot);
        if (fetched - last >= 2) {
            pda_prefetch_for_sifting(world, (--fetched)->slot, sieve->first_slot, sieve->slot_count);
            pda_prefetch_for_sifting(world, (--fetched)->slot, sieve->first_slot, sieve->slot_count);
        }
        pda_do_job(worker, job, world->tracks);
    }
    return fetched;
}

static void pda_sift_calls(pda_worker *worker, uint32_t first_slot, uint32_t slot_count) {
    const pda_world *world = worker->world;
    bool cached = slot_count * PDA_LAYOUT(&world->layout)->stride < PDA_CACHED_BYTES;
    pda_sieve sieve = {
        .call = world->inbox_end, .words = world->inbox, .first_slot = first_slot, .slot_count = slot_count};
    pda_job jobs[PDA_BATCH];
    for (const pda_call *fetched = sieve.call; sieve.call > world->last_call;) {
        const pda_call *last = sieve.call - pda_min(PDA_BATCH, sieve.call - world->last_call);
        while (!cached && fetched > last) pda_prefetch_for_sifting(world, (--fetched)->slot, first_slot, slot_count);
        const pda_job *end = pda_sift_batch(worker, &sieve, last, jobs);
        for (const pda_job *job = jobs; cached && job < end; job++) pda_do_job(worker, job, world->tracks);
        if (!cached) fetched = pda_do_far_jobs(worker, &sieve, jobs, end);
    }
}

/* Runs the game's calls on the entities of these slots. */
static void pda_handle_calls(pda_worker *worker, uint32_t first_slot, uint32_t slot_count) {
    const pda_world *world = worker->world;
    const pda_call *next = world->inbox_end;
    if (PDA_FOR_SPEED && world->routes && !worker->run.tracing && next - world->last_call >= PDA_BATCH) {
        pda_sift_calls(worker, first_slot, slot_count);
        return;
    }
    for (pda_value *words = world->inbox; next > world->last_call && next--; words += next->words)
        if (next->slot - first_slot < slot_count) pda_call_in_full(worker, *next, words);
}

#endif
