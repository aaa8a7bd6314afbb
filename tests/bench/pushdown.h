/* What the benchmarks of Pushdown share. The environment chooses how a world runs:
 *   WORKERS=N     on that many threads
 *   TABLES=F.pda  on bytecode
 *   RING=N        keeping that many ticks for rollback
 *   BYTES=1       print the world's bytes an entity, and stop */
#pragma once
#include "common.h"
#include "pda/pda.h"

/* How many inputs go into one pda_send_many. */
enum { BATCH = 256 };

void must(pda_status status);
pda_world *bench_world(pda_world_def def);
void bench_tick(pda_world *world);
