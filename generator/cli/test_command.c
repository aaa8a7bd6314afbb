/* pdac test */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "cli/cli.h"
#include "coverage/coverage.h"
#include "prove/prove.h"
#include "scenario/mover.h"
#include "scenario/native.h"
#include "scenario/rewinder.h"

enum { MOST_ROLLBACK = 1000 };

typedef struct Finder {
    Arena *arena;
    Names scenarios;
    Map folders; /* by real path, since links may form a loop */
} Finder;

/* A folder that cannot be listed is kept as a scenario, which then fails with the cause. */
static void find_in(Finder *finder, const char *folder) {
    const char *identity = path_real(finder->arena, folder);
    if (identity && map_get(&finder->folders, identity)) return;
    if (identity) map_put(finder->arena, &finder->folders, identity, finder);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) PUSH(finder->arena, finder->scenarios, folder);
    for (int i = 0; i < count; i++) {
        const char *name = arena_format(finder->arena, "%s", entries[i]->d_name),
                   *path = path_join(finder->arena, folder, name);
        free(entries[i]);
        if (*name != '.' && file_is_folder(path))
            find_in(finder, path);
        else if (*name != '.' && path_has_extension(name, ".scn"))
            PUSH(finder->arena, finder->scenarios, path);
    }
    free((void *)entries);
}

typedef struct Session {
    const Invocation *invocation;
    Shelf shelf;
    uint64_t rollback; /* ticks, or 0 */
    Coverage *coverage;
} Session;

/* On generated C, the bytecode plays alongside, and the two must agree after every tick. */
static bool play(const Session *session, const Scenario *scenario, const pda_tables *tables) {
    bool native = tables != scenario->tables->bytecode;
    Arena arena = {0};
    Player player, twin;
    Mover mover = {0};
    player_open(&player, &arena, scenario, tables);
    if (native) player_open(&twin, &arena, scenario, scenario->tables->bytecode);
    if (session->coverage) coverage_watch(session->coverage, scenario->tables->model, player.stage.world);
    Rewinder *rewinder = session->rollback ? rewinder_open(&player, (uint32_t)session->rollback) : NULL;
    while (rewinder ? rewinder_step(rewinder) : player_step(&player)) {
        if (native && player_step(&twin) && pda_hash(player.stage.world) != pda_hash(twin.stage.world))
            player_stop(&player, "the generated C and the bytecode to agree", "their hashes differ");
        if (option(session->invocation, "snapshot")) mover_move(&mover, &player);
    }
    EACH (Failure, missed, player.failures) failure_print(missed, stdout);
    bool passed = !player.failures.count;
    if (rewinder) rewinder_close(rewinder);
    player_close(&player);
    mover_close(&mover);
    if (native) player_close(&twin);
    arena_free(&arena);
    return passed;
}

static bool test_one(Session *session, const char *path) {
    const Invocation *invocation = session->invocation;
    Diagnostics diagnostics = {.arena = invocation->arena};
    const Scenario *scenario = scenario_read(&diagnostics, &session->shelf, path);
    diagnostics_print(&diagnostics, stdout);
    if (!scenario) return false;
    if (option(invocation, "native")) native_load(scenario->tables, invocation->headers);
    const pda_tables *tables = option(invocation, "native") ? scenario->tables->native : scenario->tables->bytecode;
    if (!tables) printf("%s: cannot compile its tables: %s\n", path, scenario->tables->native_error);
    return tables && (scenario->claims.count ? prove_test(scenario, tables, stdout) : play(session, scenario, tables));
}

/* Gives how many failed. */
static uint32_t test_all(Session *session, Names scenarios) {
    uint32_t failed = 0;
    EACH (const char, path, scenarios) {
        bool passed = test_one(session, path);
        if (!passed) printf("FAILED %s\n\n", path);
        failed += !passed;
    }
    native_unload(&session->shelf);
    return failed;
}

static int run(const Invocation *invocation) {
    Session session = {.invocation = invocation, .shelf = {.arena = invocation->arena, .options = invocation->parsing}};
    const char *report = option(invocation, "coverage");
    if (!whole_option(invocation, "rollback", 1, MOST_ROLLBACK, &session.rollback)) return EXIT_USAGE;
    if (!!session.rollback + !!option(invocation, "snapshot") + !!report > 1)
        return usage_error(invocation, "give only one of --rollback, --snapshot and --coverage");
    Finder finder = {.arena = invocation->arena};
    EACH (const char, path, invocation->paths) {
        if (file_is_folder(path))
            find_in(&finder, path);
        else
            PUSH(finder.arena, finder.scenarios, path);
    }
    if (!finder.scenarios.count) return failure("there is no .scn file in `%s`", invocation->paths.items[0]);
    if (report) session.coverage = coverage_new(invocation->arena);
    uint32_t failed = test_all(&session, finder.scenarios);
    Text error = {.arena = invocation->arena};
    if (report) coverage_print(session.coverage, stdout);
    bool written = !report || coverage_write(session.coverage, report, &error);
    printf("%u passed, %u failed\n", finder.scenarios.count - failed, failed);
    return !written ? failure("%s", text_string(&error)) : failed ? EXIT_FAULTY : EXIT_GOOD;
}

const Command test_command = {
    .name = "test",
    .usage = "PATH... [--native] [--rollback N | --snapshot | --coverage DIR]",
    .summary = "run scenarios, or folders of them",
    .help = "Runs each .scn file, and shows what was expected and what was found where they differ.\n"
            "A file with `never` or `possible` lines is run as a proof.\n\n"
            "  --native         run on the generated C, compiled with $CC, and check it against the bytecode\n"
            "  --rollback N     on every tick, rewind N ticks and run them again; all must be the same\n"
            "  --snapshot       on every tick, save, restore into a fresh world and go on there\n"
            "  --coverage DIR   report what no scenario exercised, also as lcov and coloured diagrams\n\n"
            "example:\n  pdac test tables --native --rollback 8\n",
    .reads = PATHS_SCENARIOS,
    .least_paths = 1,
    .most_paths = UINT32_MAX,
    .options = {{"native", OPTION_FLAG},
                {"rollback", OPTION_VALUE},
                {"snapshot", OPTION_FLAG},
                {"coverage", OPTION_VALUE}},
    .run = run,
};
