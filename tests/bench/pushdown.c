#include "pushdown.h"

#include "pda/threads.h"

static bool singly;

void must(pda_status status) {
    if (status == PDA_OK) return;
    fprintf(stderr, "%s\n", pda_status_message(status));
    exit(EXIT_FAILURE);
}

pda_world *bench_world(pda_world_def def) {
    const char *workers = getenv("WORKERS");
    pda_threads *threads = NULL;
    pda_world *world = NULL;
    singly = getenv("SINGLY");
    if (workers) must(pda_threads_create(number(workers), &threads));
    if (workers) def.tasks = pda_threads_tasks(threads);
    must(pda_world_create(&def, &world));
    if (!getenv("BYTES")) return world;
    printf("%.1f\n", (double)pda_world_bytes(world) / def.max_entities);
    exit(EXIT_SUCCESS);
}

void bench_tick(pda_world *world) {
    must(pda_tick(world));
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
    if (!singly) must(pda_send_many(world, orders.entities + first, orders.inputs + first, count, orders.arguments + first, count));
    for (size_t i = first; singly && i < first + count; i++)
        must(pda_send(world, orders.entities[i], orders.inputs[i], &orders.arguments[i], 1, PDA_NONE));
}
