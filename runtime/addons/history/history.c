/* Keeps the undo log, and rewinds by it. */
#include "addons/image/image.h"
#include "ring.h"

enum { LINE_WORDS = 8, AHEAD_WORDS = 64 }; /* the log is written where the cache no longer is */
enum { WORD = sizeof(pda_value), CHUNK_HEADER = sizeof(pda_chunk) / WORD, LEAST_CHUNK_WORDS = 2048 };
enum {
    DEFAULT_TICKS = 8,
    MOST_TICKS = 65536,
    EVENTS_A_TICK = 256,
    MOST_EVENTS = 1 << 30,
    MOST_DEFAULT_BYTES = 256 << 20
};

static uint32_t span_after(const pda_history *history, uint32_t span) {
    return span + 1 == history->span_room ? 0 : span + 1;
}

static uint32_t span_before(const pda_history *history, uint32_t span) {
    return (span ? span : history->span_room) - 1;
}

static PDA_INLINE void copy_bytes(void *to, const void *from, size_t size) {
#if defined(__GNUC__)
    __builtin_memcpy(to, from, size);
#else
    for (size_t i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i];
#endif
}

/* ---- Logging, on any worker's thread ---- */

static void free_chunks(pda_log *log, uint32_t span) {
    for (pda_chunk *chunk; (chunk = log->chunks[span]);) {
        log->chunks[span] = chunk->next;
        chunk->next = log->free;
        log->free = chunk;
    }
}

static PDA_NOINLINE pda_chunk *open_chunk(const pda_history *history, pda_log *log) {
    for (uint32_t span = history->oldest_span; !log->free && log->fresh == log->end; span = span_after(history, span)) {
        free_chunks(log, span);
        log->floor = (uint32_t)pda_max(log->floor, history->spans[span].start + 1);
    }
    pda_chunk *chunk = log->free;
    if (chunk) {
        log->free = chunk->next;
    } else {
        chunk = (pda_chunk *)(void *)log->fresh;
        log->fresh += history->chunk_words;
    }
    chunk->next = log->chunks[history->open_span];
    chunk->used = chunk->linked = 0;
    return log->chunks[history->open_span] = chunk;
}

/* An image without the record's unused cells, which are most of a typical record. Loading it fills them with whatever
 * follows in the chunk. */
static PDA_INLINE size_t save_live_image(const pda_world *world, uint32_t slot, pda_value *image) {
    static const uint8_t cells_up_to_last[16] = {0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4};
    const char *record = (const char *)pda_record_at(world, slot);
    image[0] = world->generations[slot];
    if (!(image[0] & 1)) return 1;
    uint32_t flags = pda_record_at(world, slot)->flags, cells = cells_up_to_last[flags >> PDA_RECORD_CELL_SHIFT];
    uint32_t unused = world->tables->shape.inline_cells - cells;
    if (!unused) return pda_save_image(world, slot, image);
    const pda_layout *layout = &world->layout;
    size_t below = layout->stride - layout->record_end, tail = layout->record_end - layout->request_offset;
    size_t live = below + layout->request_offset - (size_t)unused * layout->cell_bytes,
           whole = 1 + layout->stride / WORD;
    copy_bytes(image + 1, record - below, live);
    if (!tail && !(flags & PDA_RECORD_PENDING)) return 1 + live / WORD;
    copy_bytes((char *)(image + 1) + below + layout->request_offset, record + layout->request_offset, tail);
    return whole + pda_save_pending(world, slot, image + whole);
}

static void log_entity(void *user, pda_worker *worker, uint32_t slot) {
    const pda_history *history = user;
    pda_log *log = &history->logs[worker - history->world->workers];
    pda_chunk *chunk = log->chunks[history->open_span];
    if (PDA_UNLIKELY(!chunk || chunk->used > history->most_used)) chunk = open_chunk(history, log);
    pda_value *words = chunk->words + chunk->used;
    pda_entry *entry = (pda_entry *)(void *)words;
    for (size_t line = 0; line < 3; line++) PDA_PREFETCH(words + AHEAD_WORDS + line * LINE_WORDS);
    entry->slot = slot;
    entry->words = PDA_ENTRY_WORDS + (uint32_t)save_live_image(history->world, slot, entry->image);
    chunk->used += entry->words;
}

/* ---- Spans ---- */

static void empty_span(pda_history *history, uint32_t span) {
    for (uint32_t i = 0; i < history->world->worker_count; i++) free_chunks(&history->logs[i], span);
}

static void open_span(pda_history *history, uint32_t span) {
    const pda_world *world = history->world;
    pda_marks changed = history->watcher.changed;
    empty_span(history, span);
    history->open_span = span;
    history->spans[span] = (pda_span){world->clock, world->def.seed};
    for (uint32_t block = 0; block < world->blocks; block++) {
        if (!changed.blocks[block]) continue;
        changed.blocks[block] = 0;
        for (uint32_t i = 0; i < PDA_BLOCK_WORDS; i++) changed.words[block * PDA_BLOCK_WORDS + i] = 0;
    }
}

static void forget_all(pda_history *history) {
    for (uint32_t span = 0; span < history->span_room; span++) empty_span(history, span);
    for (uint32_t i = 0; i < history->world->worker_count; i++) history->logs[i].floor = 0;
    for (uint32_t slot = 0; slot < history->world->capacity; slot++) history->newest[slot] = (pda_link){0};
    history->events.first = history->events.end = history->doubted.end = history->told = history->settled = 0;
    history->unlinked_span = history->oldest_span = history->confirmed = history->event_floor = 0;
    open_span(history, 0);
}

static pda_status check_idle(const pda_history *history) {
    return !history ? PDA_BAD_ARGUMENT : history->world->busy || history->telling ? PDA_BUSY : PDA_OK;
}

pda_status pda_history_record(pda_history *history) {
    pda_status status = check_idle(history);
    if (status != PDA_OK) return status;
    if (history->world->last_call != history->world->inbox_end) return PDA_CALLS_WAITING;
    if (history->world->clock <= history->spans[history->open_span].start) {
        forget_all(history);
    } else {
        uint32_t span = span_after(history, history->open_span);
        if (span == history->unlinked_span) history->unlinked_span = span_after(history, span);
        if (span == history->oldest_span) history->oldest_span = span_after(history, span);
        open_span(history, span);
    }
    pda_keep_events(history);
    return PDA_OK;
}

uint32_t pda_history_oldest(const pda_history *history) {
    if (!history) return 0;
    int64_t oldest = pda_max(history->spans[history->oldest_span].start, history->event_floor);
    for (uint32_t i = 0; i < history->world->worker_count; i++) oldest = pda_max(oldest, history->logs[i].floor);
    return (uint32_t)oldest;
}

static void link_chunk(pda_history *history, pda_chunk *chunk, uint32_t start) {
    while (chunk->linked < chunk->used) {
        pda_value *words = chunk->words + chunk->linked;
        pda_entry *entry = (pda_entry *)(void *)words;
        entry->older = history->newest[entry->slot];
        history->newest[entry->slot] = (pda_link){start + 1, (uint32_t)(words - history->pool)};
        chunk->linked += entry->words;
    }
}

/* This waits until the past is asked for: in a large world it costs a tick more than the images do. */
static void link_entries(pda_history *history) {
    for (;; history->unlinked_span = span_after(history, history->unlinked_span)) {
        for (uint32_t i = 0; i < history->world->worker_count; i++)
            for (pda_chunk *chunk = history->logs[i].chunks[history->unlinked_span]; chunk; chunk = chunk->next)
                link_chunk(history, chunk, history->spans[history->unlinked_span].start);
        if (history->unlinked_span == history->open_span) return;
    }
}

const pda_span *pda_span_from(pda_history *history, uint32_t tick_count) {
    if (!history || tick_count < pda_history_oldest(history)) return NULL;
    link_entries(history);
    uint32_t span = history->open_span;
    while (history->spans[span].start > tick_count) span = span_before(history, span);
    return history->spans[span].start == tick_count ? &history->spans[span] : NULL;
}

pda_history *pda_history_of(const pda_world *world) {
    return world->watcher && world->watcher->changing == log_entity ? world->watcher->user : NULL;
}

/* ---- Rewinding ---- */

typedef void Visit(pda_history *history, const pda_entry *entry);

/* Each slot's oldest entry in the spans from `first` on. */
static PDA_INLINE void visit_oldest(pda_history *history, uint32_t first, Visit *visit) {
    uint32_t start = history->spans[first].start;
    for (uint32_t span = first;; span = span_after(history, span)) {
        for (uint32_t i = 0; i < history->world->worker_count; i++) {
            for (const pda_chunk *chunk = history->logs[i].chunks[span]; chunk; chunk = chunk->next) {
                for (size_t at = 0; at < chunk->used;) {
                    const pda_entry *entry = (const pda_entry *)(const void *)(chunk->words + at);
                    if (entry->older.after <= start) visit(history, entry);
                    at += entry->words;
                }
            }
        }
        if (span == history->open_span) return;
    }
}

static void vacate(pda_history *history, const pda_entry *entry) {
    pda_drop_pages(history->world, entry->slot);
}

static void put_back(pda_history *history, const pda_entry *entry) {
    pda_drop_pages(history->world, entry->slot);
    pda_load_image(history->world, entry->slot, entry->image);
    history->newest[entry->slot] = entry->older;
}

void pda_move_clock(pda_world *world, uint32_t clock) {
    world->clock = clock;
    world->last_call = world->inbox_end;
    world->next_value = world->inbox;
    world->event_count = 0;
    world->events_overflowed = false;
    for (pda_worker *worker = world->workers; worker < world->workers + world->worker_count; worker++) {
        worker->events.count = worker->events_joined = 0;
        worker->lost_events = false;
    }
}

pda_status pda_history_rewind(pda_history *history, uint32_t tick_count) {
    pda_status status = check_idle(history);
    if (status != PDA_OK) return status;
    const pda_span *target = pda_span_from(history, tick_count);
    if (!target || tick_count < history->confirmed) return PDA_TICK_NOT_KEPT;
    uint32_t first = (uint32_t)(target - history->spans);
    /* With too few pages for all, one entity may need the page that another has yet to give up. */
    if (history->world->def.pool_percent < 100) visit_oldest(history, first, vacate);
    visit_oldest(history, first, put_back);
    for (uint32_t span = history->open_span; span != first; span = span_before(history, span))
        empty_span(history, span);
    history->world->def.seed = target->seed;
    /* Any other rewind shows in the clock. */
    if (tick_count == history->world->clock) pda_note_jump(history->world);
    pda_move_clock(history->world, tick_count);
    open_span(history, first);
    history->unlinked_span = first;
    pda_doubt_events(history, tick_count);
    return PDA_OK;
}

/* ---- Creation ---- */

static bool read_def(const pda_world *world, const pda_history_def *given, pda_history_def *def) {
    if (!pda_read_def(given, def, sizeof *def)) return false;
    if (!def->ticks) def->ticks = DEFAULT_TICKS;
    if (def->ticks > MOST_TICKS || def->max_events > MOST_EVENTS) return false;
    int64_t events = pda_max(4 * (int64_t)world->def.max_events, (int64_t)EVENTS_A_TICK * def->ticks);
    int64_t tick_bytes = (int64_t)world->capacity * (int64_t)(PDA_ENTRY_WORDS + pda_most_image_words(world)) * WORD;
    if (!def->max_events) def->max_events = (uint32_t)pda_min(events, MOST_EVENTS);
    if (!def->bytes)
        def->bytes = (size_t)pda_min(pda_min(tick_bytes, MOST_DEFAULT_BYTES) * (def->ticks + 1), MOST_DEFAULT_BYTES);
    return true;
}

static pda_event_ring carve_events(const pda_world *world, uint32_t least, pda_carver *carver) {
    pda_event_ring ring = {
        .stride = (sizeof(pda_event) + WORD - 1) / WORD * WORD + WORD * world->tables->shape.event_words, .room = 1};
    while (ring.room < least) ring.room *= 2;
    ring.bytes = pda_carve(carver, ring.room, ring.stride);
    return ring;
}

/* Gives the pool's words. */
static uint64_t lay_out_logs(pda_history *history, const pda_history_def *def, pda_carver *carver) {
    const pda_world *world = history->world;
    size_t most_entry = PDA_ENTRY_WORDS + pda_most_image_words(world);
    history->most_used = (size_t)pda_max(LEAST_CHUNK_WORDS, 2 * (int64_t)most_entry);
    history->chunk_words =
        CHUNK_HEADER + history->most_used + (size_t)pda_max((int64_t)most_entry, 2 * (int64_t)AHEAD_WORDS);
    /* Each span leaves one chunk partly filled. */
    uint64_t chunks_each =
        (uint64_t)pda_min((int64_t)(def->bytes / WORD / history->most_used), INT32_MAX / 1024) + history->span_room;
    uint64_t words = chunks_each * history->chunk_words;
    history->logs = pda_carve(carver, world->worker_count, sizeof(pda_log));
    history->pool = pda_carve(carver, words * world->worker_count, WORD);
    for (uint32_t i = 0; i < world->worker_count; i++) {
        pda_chunk **chunks = (pda_chunk **)pda_carve_zeroed(carver, history->span_room, sizeof(pda_chunk *));
        if (carver->base)
            history->logs[i] =
                (pda_log){.chunks = chunks, .fresh = history->pool + i * words, .end = history->pool + (i + 1) * words};
    }
    return words * world->worker_count;
}

/* Gives whether it fits the address space, and links can reach all of the pool. */
static bool lay_out(pda_history *history, pda_world *world, const pda_history_def *def, pda_carver *carver) {
    *history = (pda_history){.world = world, .world_tracked = world->tracks, .span_room = def->ticks + 1};
    history->watcher = (pda_watcher){.changing = log_entity, .user = history};
    history->watcher.changed.words = pda_carve_zeroed(carver, (uint64_t)world->blocks * PDA_BLOCK_WORDS, WORD);
    history->watcher.changed.blocks = pda_carve_zeroed(carver, world->blocks, 1);
    history->spans = pda_carve(carver, history->span_room, sizeof(pda_span));
    history->newest = pda_carve(carver, world->capacity, sizeof(pda_link));
    history->events = carve_events(world, def->max_events, carver);
    history->doubted = carve_events(world, def->max_events, carver);
    history->doubts = pda_carve(carver, history->events.room, sizeof(pda_doubt));
    history->first_doubt = pda_carve_zeroed(carver, world->capacity, sizeof(uint32_t));
    history->is_old = pda_carve(carver, history->events.room, sizeof(bool));
    return lay_out_logs(history, def, carver) <= UINT32_MAX && carver->size <= SIZE_MAX / 2;
}

pda_status pda_history_create(pda_world *world, const pda_history_def *def, pda_history **history) {
    pda_history_def filled;
    if (history) *history = NULL;
    if (!history || !world || !read_def(world, def, &filled)) return PDA_BAD_ARGUMENT;
    if (world->watcher) return PDA_STILL_FOLLOWED;
    if (world->busy) return PDA_BUSY;
    if (world->last_call != world->inbox_end) return PDA_CALLS_WAITING;

    pda_history measured;
    pda_carver carver = {0};
    pda_carve(&carver, 1, sizeof measured);
    if (!lay_out(&measured, world, &filled, &carver)) return PDA_NO_MEMORY;
    carver = (pda_carver){.base = world->def.allocator.allocate(world->def.allocator.user, (size_t)carver.size)};
    if (!carver.base) return PDA_NO_MEMORY;

    pda_history *made = *history = pda_carve(&carver, 1, sizeof *made);
    lay_out(made, world, &filled, &carver);
    made->bytes = (size_t)carver.size;
    forget_all(made);
    world->watcher = &made->watcher;
    world->tracks = true;
    return PDA_OK;
}

void pda_history_destroy(pda_history *history) {
    if (!history) return;
    pda_world *world = history->world;
    world->watcher = NULL;
    world->tracks = history->world_tracked;
    world->def.allocator.release(world->def.allocator.user, history, history->bytes);
}
