/* Creates a world: fills in the definition's defaults, and lays everything out in one allocation. Only what must start
 * at zero is written, so the worst-case room for pages, messages and events costs nothing until it is used. */
#include "core.h"

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#include <sanitizer/asan_interface.h>
#endif

enum { LINE = 64, WORD = sizeof(pda_value), LEAST_ROOM = 1024, MOST_ENTITIES = 1 << 24 };
#define TOO_LARGE (UINT64_C(1) << 60)

static uint64_t round_up(uint64_t size, uint64_t unit) {
    return (size + unit - 1) & ~(unit - 1);
}

void *pda_carve(pda_carver *carver, uint64_t count, uint64_t size) {
    uint64_t start = carver->size;
    carver->size = start < TOO_LARGE ? start + round_up(count * size, LINE) : TOO_LARGE;
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    carver->size += LINE; /* so that ASan sees one part overrun the next */
    if (carver->base)
        __asan_poison_memory_region(carver->base + start + count * size, carver->size - start - count * size);
#endif
    return carver->base ? carver->base + start : NULL;
}

void *pda_carve_zeroed(pda_carver *carver, uint64_t count, uint64_t size) {
    char *bytes = pda_carve(carver, count, size);
    for (size_t i = 0; bytes && i < (size_t)(count * size); i++) bytes[i] = 0;
    return bytes;
}

static uint32_t four_each(const pda_world_def *def) {
    return (uint32_t)pda_max(4 * (int64_t)def->max_entities, LEAST_ROOM);
}

static void fill_defaults(pda_world_def *def) {
    int64_t largest_call =
        sizeof(pda_call) + sizeof(pda_call_detail) + WORD * (int64_t)def->tables->shape.message_words;
    if (!def->max_entities) def->max_entities = LEAST_ROOM;
    if (!def->max_messages) def->max_messages = four_each(def);
    if (!def->max_events) def->max_events = four_each(def);
    if (!def->inbox_bytes) def->inbox_bytes = (uint32_t)pda_min(four_each(def) * largest_call, UINT32_MAX);
    if (!def->pool_percent) def->pool_percent = 100;
    if (!def->allocator.allocate && !def->allocator.release) def->allocator = pda_default_allocator();
    if (!def->tasks.workers) def->tasks.workers = 1;
}

static bool makes_sense(const pda_world_def *def) {
    const pda_tasks *tasks = &def->tasks;
    uint64_t most_in_tray = (uint64_t)pda_max(def->max_messages, def->max_events) * 2 * tasks->workers;
    return def->max_entities <= MOST_ENTITIES && def->pool_percent <= 100 && def->allocator.allocate &&
           def->allocator.release && tasks->workers <= PDA_MOST_WORKERS && most_in_tray < INT32_MAX &&
           (tasks->workers == 1 || (tasks->enqueue && tasks->finish));
}

static pda_status read_def(const pda_world_def *given, pda_world_def *def) {
    if (!pda_read_def(given, def, sizeof *def) || !def->tables) return PDA_BAD_ARGUMENT;
    if (def->tables->format != PDA_FORMAT) return PDA_WRONG_FORMAT;
    fill_defaults(def);
    return makes_sense(def) ? PDA_OK : PDA_BAD_ARGUMENT;
}

static pda_marks carve_marks(pda_carver *carver, uint64_t blocks) {
    uint64_t *words = pda_carve_zeroed(carver, blocks * PDA_BLOCK_WORDS, sizeof *words);
    return (pda_marks){words, pda_carve_zeroed(carver, blocks, 1)};
}

static pda_pool carve_pool(const pda_world *world, pda_carver *carver, size_t page_bytes) {
    pda_pool pool = {.page_bytes = page_bytes};
    uint32_t slots = (uint32_t)pda_min(world->capacity, PDA_BLOCK);
    pool.block_pages = (slots * world->def.pool_percent + 99) / 100;
    pool.page_of = pda_carve_zeroed(carver, world->capacity, sizeof *pool.page_of);
    pool.used = pda_carve_zeroed(carver, (uint64_t)world->blocks * PDA_BLOCK_WORDS, sizeof *pool.used);
    pool.pages = pda_carve(carver, (uint64_t)world->blocks * pool.block_pages, page_bytes);
    return pool;
}

static uint32_t message_stride(uint32_t words) {
    return sizeof(pda_message) + WORD * words;
}

static void lay_out_entities(pda_world *world, pda_carver *carver) {
    const pda_shape *shape = &world->tables->shape;
    char *records = pda_carve(carver, world->capacity, world->layout.stride);
    world->records = records ? records + (size_t)WORD * shape->attribute_words : NULL;
    world->generations = pda_carve_zeroed(carver, world->capacity, sizeof *world->generations);
    world->taken = pda_carve_zeroed(carver, (uint64_t)world->blocks * PDA_BLOCK_WORDS, sizeof *world->taken);
    world->wheel.turns = pda_carve_zeroed(carver, world->blocks, PDA_BLOCK);
    world->wheel.blocks = pda_carve_zeroed(carver, world->blocks, sizeof *world->wheel.blocks);
    world->dead = carve_marks(carver, world->blocks);
    uint32_t spilled = (uint32_t)pda_max((int64_t)shape->max_stack - shape->inline_cells, 0);
    world->spills = carve_pool(world, carver, (size_t)spilled * world->layout.cell_bytes);
    world->pending_room = shape->max_pending + (shape->queue_reserve ? shape->max_stack : 0);
    world->pending_stride = message_stride((uint32_t)pda_max(shape->message_words, shape->event_words));
    if (shape->pends)
        world->pendings =
            carve_pool(world, carver, sizeof(pda_pending) + (size_t)world->pending_room * world->pending_stride);
    world->sandbox = pda_carve(carver, pda_most_image_words(world), WORD);
}

static void lay_out_views(pda_world *world, pda_carver *carver) {
    const pda_shape *shape = &world->tables->shape;
    world->member_room = (size_t)pda_max(shape->max_list, world->tables->selectors_count ? world->capacity : 0);
    if (!shape->viewed) return;
    world->tracks = true;
    world->unpublished = carve_marks(carver, world->blocks);
    world->view_stride = sizeof(pda_view) + (size_t)WORD * shape->view_columns;
    world->views = pda_carve_zeroed(carver, world->capacity, world->view_stride);
    if (shape->view_frames)
        world->glimpses = pda_carve(carver, (uint64_t)world->capacity * shape->max_stack, sizeof(pda_glimpse));
    if (world->tables->selector_service) world->tables->selector_service->lay_out(world, carver);
}

static pda_tray carve_tray(pda_carver *carver, uint64_t room, uint32_t words) {
    return (pda_tray){pda_carve(carver, room, message_stride(words)), message_stride(words), 0};
}

static void lay_out_post(pda_world *world, pda_carver *carver) {
    const pda_shape *shape = &world->tables->shape;
    const pda_world_def *def = &world->def;
    uint64_t workers = world->worker_count;
    /* The slack lets an outbox that overflows drop many messages at once. */
    world->outbox_room = shape->posts ? def->max_messages + def->max_messages / 8 + 2 : 0;
    world->posted = carve_tray(carver, workers * world->outbox_room, shape->message_words);
    world->delivered = carve_tray(carver, workers * world->outbox_room, shape->message_words);
    world->raw_events = carve_tray(carver, workers * def->max_events, shape->event_words);
    uint64_t keys = workers * (uint64_t)pda_max(world->outbox_room, def->max_events);
    world->keys = pda_carve(carver, keys, sizeof *world->keys);
    world->spare_keys = pda_carve(carver, keys, sizeof *world->keys);
    world->events = pda_carve(carver, def->max_events, sizeof *world->events);
    world->sequences = pda_carve_zeroed(carver, world->capacity, sizeof *world->sequences);
}

static void lay_out_inbox(pda_world *world, pda_carver *carver) {
    size_t words = world->def.inbox_bytes / WORD;
    world->open_slots = world->capacity;
    pda_value *inbox = pda_carve(carver, words, WORD);
    if (!inbox) return;
    world->next_value = world->inbox = inbox;
    world->last_call = world->inbox_end = (pda_call *)(void *)(world->inbox + words);
}

static pda_tray part_of(pda_tray tray, size_t part, uint32_t room) {
    if (tray.bytes) tray.bytes += part * room * tray.stride;
    return tray;
}

static pda_worker lay_out_worker(pda_world *world, pda_carver *carver, uint32_t index) {
    const pda_shape *shape = &world->tables->shape;
    pda_worker worker = {.world = world};
    worker.run = (pda_run){.layout = &world->layout, .generations = world->generations, .tables = world->tables};
    worker.muted = worker.peeking = index == world->worker_count;
    if (!worker.peeking) {
        worker.queue = carve_tray(carver, 2 * (uint64_t)(PDA_QUEUE_LIMIT + shape->queue_reserve), shape->message_words);
        worker.sifted = pda_carve_zeroed(carver, world->capacity < PDA_SIFTED ? world->capacity : PDA_SIFTED, 1);
        worker.outbox = part_of(world->posted, index, world->outbox_room);
        worker.events = part_of(world->raw_events, index, world->def.max_events);
    }
    worker.members =
        pda_carve(carver, shape->member_levels ? (shape->member_levels + UINT64_C(1)) * world->member_room : 0, WORD);
    if (world->tables->selector_service) world->tables->selector_service->lay_out_worker(world, &worker, carver);
    return worker;
}

static void lay_out(pda_world *world, const pda_world_def *def, pda_carver *carver) {
    *world = (pda_world){.tables = def->tables, .def = *def, .capacity = def->max_entities};
    world->blocks = (world->capacity + PDA_BLOCK - 1) / PDA_BLOCK;
    world->worker_count = def->tasks.workers;
    pda_lay_out_record(world->tables, &world->layout);
    lay_out_entities(world, carver);
    lay_out_views(world, carver);
    lay_out_post(world, carver);
    lay_out_inbox(world, carver);
    pda_lay_out_routes(world, carver);
    world->workers = pda_carve(carver, world->worker_count + 1, sizeof(pda_worker));
    for (uint32_t i = 0; i <= world->worker_count; i++) {
        pda_worker worker = lay_out_worker(world, carver, i);
        if (world->workers) world->workers[i] = worker;
    }
    if (world->workers) world->reader = &world->workers[world->worker_count];
}

pda_status pda_world_create(const pda_world_def *def, pda_world **world) {
    if (!world) return PDA_BAD_ARGUMENT;
    *world = NULL;
    pda_world_def full;
    pda_status status = read_def(def, &full);
    if (status != PDA_OK) return status;

    pda_world measured;
    pda_carver carver = {0};
    pda_carve(&carver, 1, sizeof measured);
    lay_out(&measured, &full, &carver);
    if (carver.size >= TOO_LARGE || carver.size > SIZE_MAX / 2) return PDA_NO_MEMORY;
    size_t bytes = (size_t)carver.size + LINE;
    char *memory = full.allocator.allocate(full.allocator.user, bytes);
    if (!memory) return PDA_NO_MEMORY;

    carver = (pda_carver){.base = memory + (LINE - (uintptr_t)memory % LINE)};
    pda_world *created = pda_carve(&carver, 1, sizeof *created);
    lay_out(created, &full, &carver);
    created->memory = memory;
    created->bytes = bytes;
    *world = created;
    return PDA_OK;
}

void pda_world_destroy(pda_world *world) {
    if (world) world->def.allocator.release(world->def.allocator.user, world->memory, world->bytes);
}

const pda_tables *pda_world_tables(const pda_world *world) {
    return world ? world->tables : NULL;
}

size_t pda_world_bytes(const pda_world *world) {
    return world ? world->bytes : 0;
}
