/* pdac prove */
#include <inttypes.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/cli.h"
#include "prove/prove.h"

#define CLEAR_LINE "\r\033[K"

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

static void show_progress(const Proof *proof) {
    fprintf(stderr, CLEAR_LINE "tick %u, %" PRIu64 " states", proof->tick, proof->states);
}

/* The first Ctrl-C ends the search, and what it has found is still told. */
static Proof *search(Arena *arena, const Scenario *scenario, ProofOptions options) {
    struct sigaction action = {.sa_handler = interrupt}, before;
    options.interrupted = &interrupted;
    options.progress = isatty(STDERR_FILENO) ? show_progress : NULL;
    sigaction(SIGINT, &action, &before);
    Proof *proof = prove(arena, scenario, scenario->tables->bytecode, options);
    sigaction(SIGINT, &before, NULL);
    if (options.progress) fputs(CLEAR_LINE, stderr);
    return proof;
}

/* Both are absolute and free of links. */
static const char *path_from(Arena *arena, const char *folder, const char *file) {
    const char *inside = arena_format(arena, "%s/", folder[1] ? folder : "");
    size_t shared = 0;
    for (size_t i = 0; inside[i] && inside[i] == file[i]; i++)
        if (inside[i] == '/') shared = i + 1;
    if (shared == 1) return file;
    Text path = {.arena = arena};
    for (const char *at = inside + shared; *at; at++)
        if (*at == '/') text_add(&path, "../");
    text_add(&path, file + shared);
    return text_string(&path);
}

/* Fills in `paths`, and gives NULL or an error. What an earlier proof left for a claim that now has no run goes. */
static const char *write_witnesses(Arena *arena, const Proof *proof, const char *folder, const char **paths) {
    const Scenario *scenario = proof->scenario;
    const char *real_folder = path_real(arena, folder), *real_tables = path_real(arena, scenario->tables->path);
    const char *real_scenario = path_real(arena, scenario->source->path);
    if (!real_folder || !real_tables) return arena_format(arena, "cannot find the tables from `%s`", folder);
    OutputFiles files = {0};
    for (uint32_t i = 0; i <= scenario->claims.count; i++) {
        bool is_claim = i < scenario->claims.count, found = is_claim ? proof->sightings[i].found : proof->mishap.found;
        const char *name = is_claim ? arena_format(arena, "claim-%u.scn", i + 1) : "fault.scn";
        const char *path = path_join(arena, folder, name);
        bool is_input = real_scenario && strcmp(path_join(arena, real_folder, name), real_scenario) == 0;
        if (is_input && found) return arena_format(arena, "`%s` is the file being proved; choose another -o", path);
        const char *text = found ? witness_text(arena, proof, i, path_from(arena, real_folder, real_tables)) : NULL;
        if (text) PUSH(arena, files, (OutputFile){path, text, strlen(text)});
        if (!text && !is_input) remove(path);
        paths[i] = text ? path : "no scenario can force the draws that an entity makes as it is spawned";
    }
    return file_write_all(arena, files.items, files.count);
}

static void print_cost(const Proof *proof, clock_t start) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    double seconds = (double)(clock() - start + 1) / CLOCKS_PER_SEC, states = (double)pda_max(proof->states, 1);
    printf("%" PRIu64 " ticks played, %.0f states a second, %.0f bytes a state\n", proof->steps, states / seconds,
           (double)usage.ru_maxrss * 1024 / states);
}

static int prove_scenario(const Invocation *invocation, const Scenario *scenario, ProofOptions options) {
    static const int STATUSES[] = {
        [VERDICT_HOLDS] = EXIT_GOOD, [VERDICT_FAILS] = EXIT_FAULTY, [VERDICT_UNKNOWN] = EXIT_UNDECIDED};
    Arena *arena = invocation->arena;
    const char *folder = option(invocation, "output");
    int cause = folder ? file_make_folders(arena, folder) : 0;
    if (cause) return failure("cannot make `%s`: %s", folder, strerror(cause));
    clock_t start = clock();
    const Proof *proof = search(arena, scenario, options);
    const char **paths = NEW_ARRAY(arena, const char *, scenario->claims.count + 1);
    const char *error = folder ? write_witnesses(arena, proof, folder, paths) : NULL;
    proof_print(proof, error ? NULL : paths, stdout);
    if (option(invocation, "cost")) print_cost(proof, start);
    return error ? failure("%s", error) : STATUSES[proof_verdict(proof)];
}

static int run(const Invocation *invocation) {
    ProofOptions options = {0};
    if (!whole_option(invocation, "max-states", 1, UINT32_MAX, &options.max_states) ||
        !whole_option(invocation, "max-memory", 1, UINT32_MAX, &options.max_megabytes))
        return EXIT_USAGE;
    const Scenario *scenario = load_scenario(invocation, invocation->parsing);
    if (!scenario) return EXIT_FAULTY;
    if (!scenario->claims.count) return failure("`%s` has no `never` or `possible` line", scenario->source->path);
    return prove_scenario(invocation, scenario, options);
}

const Command prove_command = {
    .name = "prove",
    .usage = "FILE.scn [-o DIR] [--max-states N] [--max-memory MB] [--cost]",
    .summary = "decide a scenario's claims by trying every way of playing",
    .help = "Tries every schedule of the `explore` lines and every random draw, and says of each `never` and\n"
            "`possible` line that it holds, fails or is unknown. Exits with 3 if a limit ended the search first.\n\n"
            "  -o DIR            write the shortest run found for the Nth claim as DIR/claim-N.scn\n"
            "  --max-states N    stop after that many states\n"
            "  --max-memory MB   stop when the states take that much (default 2048)\n"
            "  --cost            also print the search's speed and the process's peak memory\n\n"
            "example:\n  pdac prove tests/proofs/stun-lock.scn -o build/proof\n",
    .reads = PATHS_SCENARIOS,
    .least_paths = 1,
    .most_paths = 1,
    .options = {{"output", OPTION_VALUE},
                {"max-states", OPTION_VALUE},
                {"max-memory", OPTION_VALUE},
                {"cost", OPTION_FLAG}},
    .run = run,
};
