/* What the benchmarks of Pushdown share. The environment chooses how a world runs:
 *   WORKERS=N     on that many threads
 *   TABLES=F.pda  on bytecode
 *   RING=N        keeping that many ticks for rollback
 *   SINGLY=1      with a pda_send for each input, not one pda_send_many
 *   BYTES=1       print the world's bytes an entity, and stop */
#pragma once
#include "common.h"
#include "pda/pda.h"

/* Inputs of one argument each, with handles where the peers have indexes. */
typedef struct Orders {
    pda_entity *entities;
    pda_id *inputs;
    pda_value *arguments;
} Orders;

Orders new_orders(size_t count);
void set_order(Orders orders, size_t index, pda_entity entity, pda_id input, pda_value argument);
void send_orders(pda_world *world, Orders orders, size_t first, size_t count);

void must(pda_status status);
pda_world *bench_world(pda_world_def def);
void bench_tick(pda_world *world);
