#include "pushdown.h"

#include "pda/bytecode.h"
#include "pda/history.h"
#include "pda/threads.h"

static bool singly;
static pda_history *history;

void must(pda_status status) {
    if (status == PDA_OK) return;
    fprintf(stderr, "%s\n", pda_status_message(status));
    exit(EXIT_FAILURE);
}

static const pda_tables *load_tables(const char *path) {
    static char bytes[1 << 22];
    const pda_tables *tables = NULL;
    FILE *file = fopen(path, "rb");
    must(pda_load_tables(bytes, file ? fread(bytes, 1, sizeof bytes, file) : 0, NULL, &tables));
    if (file) fclose(file);
    return tables;
}

pda_world *bench_world(pda_world_def def) {
    const char *workers = getenv("WORKERS"), *tables = getenv("TABLES"), *ring = getenv("RING");
    pda_threads *threads = NULL;
    pda_world *world = NULL;
    singly = getenv("SINGLY");
    if (workers) must(pda_threads_create(number(workers), &threads));
    if (workers) def.tasks = pda_threads_tasks(threads);
    if (tables) def.tables = load_tables(tables);
    must(pda_world_create(&def, &world));
    pda_history_def kept = PDA_HISTORY_DEF(ring ? number(ring) : 0);
    if (ring) must(pda_history_create(world, &kept, &history));
    if (!getenv("BYTES")) return world;
    printf("%.1f\n", (double)pda_world_bytes(world) / def.max_entities);
    exit(EXIT_SUCCESS);
}

void bench_tick(pda_world *world) {
    must(pda_tick(world));
    if (history) must(pda_history_record(history));
}

Orders new_orders(size_t count) {
    return (Orders){alloc(count * sizeof(pda_entity)), alloc(count * sizeof(pda_id)), alloc(count * sizeof(pda_value))};
}

void set_order(Orders orders, size_t index, pda_entity entity, pda_id input, pda_value argument) {
    orders.entities[index] = entity;
    orders.inputs[index] = input;
    orders.arguments[index] = argument;
}

void send_orders(pda_world *world, Orders orders, size_t first, size_t count) {
    if (!singly)
        must(pda_send_many(world, orders.entities + first, orders.inputs + first, count, orders.arguments + first,
                           count));
    for (size_t i = first; singly && i < first + count; i++)
        must(pda_send(world, orders.entities[i], orders.inputs[i], &orders.arguments[i], 1, PDA_NONE));
}
