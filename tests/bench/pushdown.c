#include "pushdown.h"

#include "pda/threads.h"

void must(pda_status status) {
    if (status == PDA_OK) return;
    fprintf(stderr, "%s\n", pda_status_message(status));
    exit(EXIT_FAILURE);
}

pda_world *bench_world(pda_world_def def) {
    const char *workers = getenv("WORKERS");
    pda_threads *threads = NULL;
    pda_world *world = NULL;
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
