/* A study as a table to read, and as a CSV with a row for each run. */
#include <string.h>

#include "prove/sim.h"

static const uint32_t PERCENTILES[] = {0, 10, 50, 90, 100};

static void print_cell(Arena *arena, double value, const char *unit, FILE *out) {
    fprintf(out, " %9s", arena_format(arena, "%.2f%s", value, unit));
}

/* A `never` line's share is that of the runs which broke it, so the row says what happened and not what was claimed. */
static const char *row_name(const Spread *spread) {
    return spread->is_claim ? spread->name + strcspn(spread->name, " \t") + 1 : spread->name;
}

static void print_row(Arena *arena, const Batch *batch, uint32_t column, FILE *out) {
    Spread spread = spread_of(arena, batch, column);
    if (spread.is_claim)
        fprintf(out, "%6.1f%%", 100.0 * spread.count / batch->runs);
    else
        fprintf(out, "%7s", "");
    for (size_t i = 0; i <= COUNT_OF(PERCENTILES); i++) {
        if (spread.count)
            print_cell(arena, i ? spread_percentile(&spread, PERCENTILES[i - 1]) : spread.mean, spread.unit, out);
        else
            fprintf(out, " %9s", "-");
    }
    fprintf(out, "  %s\n", row_name(&spread));
}

static void print_batch(Arena *arena, const Study *study, const Batch *batch, FILE *out) {
    if (study->constant) fprintf(out, "%s = %s: ", study->constant, batch->setting);
    fprintf(out, "%u run%s of %gs\n", batch->runs, batch->runs == 1 ? "" : "s",
            (double)batch->last_tick / batch->scenario->tables->model->tick_rate);
    fprintf(out, "%7s %9s %9s %9s %9s %9s %9s\n", "true in", "mean", "least", "10%", "median", "90%", "most");
    for (uint32_t column = 0; column < batch->columns; column++) print_row(arena, batch, column, out);
    if (batch->mishaps) fprintf(out, "fails in %u of them: %s\n", batch->mishaps, batch->mishap);
}

void study_print(Arena *arena, const Study *study, FILE *out) {
    EACH (Batch, batch, study->batches) {
        if (batch != study->batches.items[0]) fputc('\n', out);
        print_batch(arena, study, batch, out);
    }
}

static void write_heading(Text *out, const char *name) {
    bool quoted = strpbrk(name, ",\"");
    text_add(out, quoted ? ",\"" : ",");
    for (; *name; name++) text_bytes(out, *name == '"' ? "\"\"" : name, *name == '"' ? 2 : 1);
    if (quoted) text_char(out, '"');
}

static void write_run(Text *out, const Batch *batch, size_t run) {
    text_format(out, "%zu", run + 1);
    if (batch->setting) text_format(out, ",%s", batch->setting);
    for (uint32_t column = 0; column < batch->columns; column++) {
        double value = batch->values[run * batch->columns + column];
        text_char(out, ',');
        if (column >= batch->scenario->claims.count || value != NEVER_TRUE) text_format(out, "%.4f", value);
    }
    text_char(out, '\n');
}

void study_write_csv(const Study *study, Text *out) {
    const Scenario *scenario = study->batches.items[0]->scenario;
    text_add(out, "run");
    if (study->constant) write_heading(out, study->constant);
    EACH (Claim, claim, scenario->claims) write_heading(out, claim->text);
    EACH (Measure, measure, scenario->measures) write_heading(out, measure->name);
    text_char(out, '\n');
    EACH (Batch, batch, study->batches)
        for (size_t run = 0; run < batch->runs; run++) write_run(out, batch, run);
}
