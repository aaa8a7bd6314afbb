/* Plays a scenario's `explore` lines at random, many times over, and tells what came of its claims and measures. */
#pragma once
#include <stdio.h>

#include "base/text.h"
#include "scenario/scenario.h"

enum { SIM_DEFAULT_SECONDS = 60, SIM_MOST_THREADS = 256 };
#define NEVER_TRUE (-1.0)

typedef struct SimOptions {
    uint64_t runs, seed, threads;
} SimOptions;

/* The runs of one set of tables. Its columns are the claims and then the measures. A claim's value is the second at
 * which its condition came true, or NEVER_TRUE. A time is in seconds too, and a bool is a share of the ticks. */
typedef struct Batch {
    const Scenario *scenario;
    const char *setting; /* the value of the constant that is swept, or NULL */
    uint32_t runs, columns, last_tick;
    double *values;     /* [run * columns + column] */
    uint32_t mishaps;   /* the runs with a fault, or an `expect` that was not met */
    const char *mishap; /* of the first of them */
    const char *error;
} Batch;

typedef struct Study {
    const char *constant; /* that is swept, or NULL */
    VEC(Batch *) batches;
} Study;

/* One column of a batch, without the runs in which a claim's condition never came true. */
typedef struct Spread {
    const char *name, *unit;
    bool is_claim;
    uint32_t count;
    double *sorted; /* in `unit` */
    double mean;
} Spread;

/* ---- sim.c ---- */

/* The results depend on the seed, and not on the number of threads. */
Batch *simulate(Arena *arena, const Scenario *scenario, SimOptions options);
Spread spread_of(Arena *arena, const Batch *batch, uint32_t column);
/* The least value that this percentage of them do not exceed. The spread is not empty. */
double spread_percentile(const Spread *spread, uint32_t percent);

/* ---- sim_table.c, sim_plot.c ---- */

void study_print(Arena *arena, const Study *study, FILE *out);
void study_write_csv(const Study *study, Text *out);
void study_write_svg(const Study *study, Text *out);
