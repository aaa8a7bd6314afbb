/* pdac sim */
#include <unistd.h>

#include "base/file.h"
#include "cli/cli.h"
#include "prove/sim.h"
#include "prove/sweep.h"

enum { DEFAULT_RUNS = 1000, MOST_RUNS = 10000000 };

static int add_batch(Arena *arena, Study *study, const Scenario *scenario, SimOptions options, const char *setting) {
    Batch *batch = simulate(arena, scenario, options);
    batch->setting = setting;
    PUSH(arena, study->batches, batch);
    return batch->error ? failure("%s: %s", scenario->source->path, batch->error) : EXIT_GOOD;
}

/* Every value meets the same dice, so that what differs between them is the constant's doing. */
static int add_sweep(const Invocation *invocation, Study *study, const Model *model, SimOptions options) {
    Arena *arena = invocation->arena;
    Sweep sweep = {0};
    const char *error = sweep_read(arena, model, option(invocation, "sweep"), &sweep);
    if (error) return usage_error(invocation, "%s", error);
    study->constant = sweep.constant->decl.name;
    EACH (const char, value, sweep.values) {
        const Scenario *scenario = load_scenario(invocation, sweep_options(arena, &sweep, value, invocation->parsing));
        if (!scenario) return failure("the files have errors when %s is %s", study->constant, value);
        if (add_batch(arena, study, scenario, options, value) != EXIT_GOOD) return EXIT_FAULTY;
    }
    return EXIT_GOOD;
}

static const char *write_files(Arena *arena, const Study *study, const char *folder, const char *stem) {
    Text csv = {.arena = arena}, svg = {.arena = arena};
    study_write_csv(study, &csv);
    study_write_svg(study, &svg);
    const OutputFile files[] = {{path_join(arena, folder, arena_format(arena, "%s.csv", stem)), csv.bytes, csv.length},
                                {path_join(arena, folder, arena_format(arena, "%s.svg", stem)), svg.bytes, svg.length}};
    return file_write_all(arena, files, COUNT_OF(files));
}

static int report_study(const Invocation *invocation, const Study *study) {
    Arena *arena = invocation->arena;
    const char *folder = option(invocation, "output");
    study_print(arena, study, stdout);
    const char *error = folder ? write_files(arena, study, folder, path_stem(arena, invocation->paths.items[0])) : NULL;
    if (error) return failure("%s", error);
    EACH (Batch, batch, study->batches)
        if (batch->mishaps) return EXIT_FAULTY;
    return EXIT_GOOD;
}

static int run(const Invocation *invocation) {
    SimOptions options = {.runs = DEFAULT_RUNS,
                          .threads = pda_clamp(sysconf(_SC_NPROCESSORS_ONLN), 1, SIM_MOST_THREADS)};
    if (!whole_option(invocation, "runs", 1, MOST_RUNS, &options.runs) ||
        !whole_option(invocation, "seed", 0, UINT64_MAX, &options.seed) ||
        !whole_option(invocation, "threads", 1, SIM_MOST_THREADS, &options.threads))
        return EXIT_USAGE;
    const Scenario *scenario = load_scenario(invocation, invocation->parsing);
    if (!scenario) return EXIT_FAULTY;
    if (!scenario->claims.count && !scenario->measures.count)
        return failure("`%s` has no `never`, `possible` or `measure` line", scenario->source->path);
    if (!option(invocation, "seed")) options.seed = scenario->seed;
    Study study = {0};
    int status = option(invocation, "sweep") ? add_sweep(invocation, &study, scenario->tables->model, options)
                                             : add_batch(invocation->arena, &study, scenario, options, NULL);
    return status == EXIT_GOOD ? report_study(invocation, &study) : status;
}

const Command sim_command = {
    .name = "sim",
    .usage = "FILE.scn [--runs N] [--seed N] [--sweep CONST=FROM..TO:STEP] [--threads N] [-o DIR]",
    .summary = "play a scenario at random, and report on its claims and measures",
    .help = "Plays the `explore` lines at random. Shows how often and how soon each claim's condition came true,\n"
            "and the spread of each `measure`. A run lasts as `within` says, or else a minute.\n\n"
            "  --runs N       how many runs (default 1000)\n"
            "  --seed N       in place of the file's\n"
            "  --sweep ...    repeat them all for each of a constant's values\n"
            "  --threads N    by default one for each core; the results do not depend on it\n"
            "  -o DIR         write each run's values as STEM.csv, and a plot as STEM.svg\n\n"
            "example:\n  pdac sim examples/balance/duel.scn --sweep pommel_stun=1s..3s:1s -o build/sim\n",
    .reads = PATHS_SCENARIOS,
    .least_paths = 1,
    .most_paths = 1,
    .options = {{"output", OPTION_VALUE},
                {"runs", OPTION_VALUE},
                {"seed", OPTION_VALUE},
                {"sweep", OPTION_VALUE},
                {"threads", OPTION_VALUE}},
    .run = run,
};
