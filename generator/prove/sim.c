/* Each run has a world and dice of its own, both seeded by its number, so threads share nothing that they write. */
#include "prove/sim.h"

#include <pthread.h>
#include <stdlib.h>

#include "core/mix.h"
#include "prove/play.h"

typedef struct Note {
    uint32_t run;
    const char *text;
} Note;

/* Runs `first` up to `end`. */
typedef struct Share {
    Batch *batch;
    uint64_t seed;
    uint32_t first, end, mishaps;
    Arena arena;
    Note mishap, error; /* the first of each */
    pthread_t thread;
    bool threaded;
} Share;

typedef struct Run {
    Share *share;
    uint32_t number;
    Scenario scenario; /* with this run's seed */
    Play play;
    uint64_t rolls;
    uint32_t *streaks;
    double *values;
    bool went_wrong;
} Run;

static int64_t roll(void *user, int64_t count) {
    Run *run = user;
    return (int64_t)(pda_mix(~run->scenario.seed, run->rolls++) % (uint64_t)count);
}

static bool watch_claims(Run *run, uint32_t tick) {
    for (uint32_t i = 0; i < run->scenario.claims.count; i++) {
        const Claim *claim = run->scenario.claims.items[i];
        if (run->values[i] != NEVER_TRUE) continue;
        if (!play_count_streak(&run->play, claim, &run->streaks[i])) return false;
        if (run->streaks[i] == claim->ticks) run->values[i] = (double)tick / run->play.stage.model->tick_rate;
    }
    return true;
}

static bool take_measures(Run *run, uint32_t tick) {
    bool is_last = tick == run->share->batch->last_tick;
    for (uint32_t i = 0; i < run->scenario.measures.count; i++) {
        const Expr *expr = run->scenario.measures.items[i]->value;
        double *kept = &run->values[run->scenario.claims.count + i];
        int64_t value = 0;
        if (expr->type.kind != TYPE_BOOL && !is_last) continue;
        if (!stage_evaluate(&run->play.stage, expr, tick, &value)) return false;
        *kept += (double)value;
        if (is_last) *kept /= expr->type.kind == TYPE_BOOL ? tick + 1 : PDA_ONE;
        if (expr->type.kind == TYPE_TIME) *kept /= run->play.stage.model->tick_rate;
    }
    return true;
}

static void note_mishap(Run *run) {
    Share *share = run->share;
    if (run->went_wrong || (!run->play.fault && !run->play.missed)) return;
    run->went_wrong = true;
    if (!share->mishaps++) share->mishap = (Note){run->number, play_mishap(&run->play, &share->arena)};
}

static void play_run(Share *share, uint32_t number) {
    const Batch *batch = share->batch;
    Arena arena = {0};
    Run run = {.share = share, .number = number, .scenario = *batch->scenario};
    run.scenario.seed = pda_mix(pda_mix(0, share->seed), number);
    run.streaks = NEW_ARRAY(&arena, uint32_t, batch->columns);
    run.values = batch->values + (size_t)number * batch->columns;
    for (uint32_t i = 0; i < run.scenario.claims.count; i++) run.values[i] = NEVER_TRUE;
    Chooser dice = {.choose = roll, .user = &run};
    bool going = play_open(&run.play, &arena, &run.scenario, run.scenario.tables->bytecode, dice);
    for (uint32_t tick = 0; going && tick <= batch->last_tick; tick++) {
        going = play_tick(&run.play) && watch_claims(&run, tick) && take_measures(&run, tick);
        note_mishap(&run);
    }
    if (!going) share->error = (Note){number, arena_format(&share->arena, "%s", run.play.stage.error)};
    stage_close(&run.play.stage);
    arena_free(&arena);
}

static void *play_share(void *user) {
    Share *share = user;
    for (uint32_t number = share->first; number < share->end && !share->error.text; number++) play_run(share, number);
    return NULL;
}

static const char *first_note(Arena *arena, const char *so_far, Note note) {
    return so_far || !note.text ? so_far : arena_format(arena, "%s, first in run %u", note.text, note.run + 1);
}

static void play_shares(Arena *arena, Batch *batch, SimOptions options) {
    Share *shares = NEW_ARRAY(arena, Share, options.threads);
    for (uint64_t i = 0; i < options.threads; i++) {
        Share *share = &shares[i];
        *share = (Share){.batch = batch, .seed = options.seed};
        share->first = (uint32_t)(options.runs * i / options.threads);
        share->end = (uint32_t)(options.runs * (i + 1) / options.threads);
        share->threaded = i && pthread_create(&share->thread, NULL, play_share, share) == 0;
    }
    for (Share *share = shares; share < shares + options.threads; share++) {
        if (share->threaded)
            pthread_join(share->thread, NULL);
        else
            play_share(share);
        batch->mishaps += share->mishaps;
        batch->mishap = first_note(arena, batch->mishap, share->mishap);
        batch->error = first_note(arena, batch->error, share->error);
        arena_free(&share->arena);
    }
}

Batch *simulate(Arena *arena, const Scenario *scenario, SimOptions options) {
    Batch *batch = NEW(arena, Batch);
    *batch = (Batch){.scenario = scenario, .runs = (uint32_t)options.runs, .error = play_refusal(arena, scenario)};
    batch->columns = scenario->claims.count + scenario->measures.count;
    int64_t usual = pda_max(scenario->last_tick, (int64_t)SIM_DEFAULT_SECONDS * scenario->tables->model->tick_rate);
    batch->last_tick = scenario->bounded ? scenario->within : (uint32_t)usual;
    batch->values = NEW_ARRAY(arena, double, (size_t)batch->runs * batch->columns);
    if (!batch->error) play_shares(arena, batch, options);
    return batch;
}

/* ---- Spreads ---- */

static int compare_values(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static Spread describe_column(const Scenario *scenario, uint32_t column) {
    if (column < scenario->claims.count)
        return (Spread){.name = scenario->claims.items[column]->text, .unit = "s", .is_claim = true};
    const Measure *measure = scenario->measures.items[column - scenario->claims.count];
    TypeKind kind = measure->value->type.kind;
    return (Spread){.name = measure->name, .unit = kind == TYPE_BOOL ? "%" : kind == TYPE_TIME ? "s" : ""};
}

Spread spread_of(Arena *arena, const Batch *batch, uint32_t column) {
    Spread spread = describe_column(batch->scenario, column);
    spread.sorted = NEW_ARRAY(arena, double, batch->runs);
    for (size_t run = 0; run < batch->runs; run++) {
        double value = batch->values[run * batch->columns + column] * (*spread.unit == '%' ? 100 : 1);
        if (spread.is_claim && value == NEVER_TRUE) continue;
        spread.sorted[spread.count++] = value;
        spread.mean += value;
    }
    if (spread.count) spread.mean /= spread.count;
    qsort(spread.sorted, spread.count, sizeof *spread.sorted, compare_values);
    return spread;
}

double spread_percentile(const Spread *spread, uint32_t percent) {
    uint64_t rank = ((uint64_t)spread->count * percent + 99) / 100;
    return spread->sorted[rank ? rank - 1 : 0];
}
