/* pdac test */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/file.h"
#include "cli/cli.h"
#include "scenario/native.h"
#include "scenario/player.h"

typedef struct Finder {
    Arena *arena;
    Names scenarios;
    Map folders; /* by real path, since links may form a loop */
} Finder;

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_scenario(const char *name) {
    const char *extension = strrchr(name, '.');
    return extension && strcasecmp(extension, ".scn") == 0;
}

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
        if (*name != '.' && is_folder(path))
            find_in(finder, path);
        else if (*name != '.' && is_scenario(name))
            PUSH(finder->arena, finder->scenarios, path);
    }
    free((void *)entries);
}

/* On generated C, the bytecode plays alongside, and the two must agree after every tick. */
static bool play(const Scenario *scenario, const pda_tables *native) {
    Arena arena = {0};
    Player player, twin;
    player_open(&player, &arena, scenario, native ? native : scenario->tables->bytecode);
    if (native) player_open(&twin, &arena, scenario, scenario->tables->bytecode);
    while (player_step(&player))
        if (native && player_step(&twin) && pda_hash(player.stage.world) != pda_hash(twin.stage.world))
            player_stop(&player, "the generated C and the bytecode to agree", "their hashes differ");
    EACH (Failure, missed, player.failures) failure_print(missed, stdout);
    bool passed = !player.failures.count;
    player_close(&player);
    if (native) player_close(&twin);
    arena_free(&arena);
    return passed;
}

static bool test_one(const Invocation *invocation, Shelf *shelf, const char *path) {
    Diagnostics diagnostics = {.arena = invocation->arena};
    const Scenario *scenario = scenario_read(&diagnostics, shelf, path);
    diagnostics_print(&diagnostics, stdout);
    if (!scenario) return false;
    if (!option(invocation, "native")) return play(scenario, NULL);
    native_load(scenario->tables, invocation->headers);
    if (!scenario->tables->native) printf("%s: cannot compile its tables: %s\n", path, scenario->tables->native_error);
    return scenario->tables->native && play(scenario, scenario->tables->native);
}

static int run(const Invocation *invocation) {
    Finder finder = {.arena = invocation->arena};
    EACH (const char, path, invocation->paths) {
        if (is_folder(path))
            find_in(&finder, path);
        else
            PUSH(finder.arena, finder.scenarios, path);
    }
    if (!finder.scenarios.count) return failure("there is no .scn file in `%s`", invocation->paths.items[0]);
    Shelf shelf = {.arena = invocation->arena, .options = invocation->parsing};
    uint32_t failed = 0;
    EACH (const char, path, finder.scenarios) {
        bool passed = test_one(invocation, &shelf, path);
        if (!passed) printf("FAILED %s\n\n", path);
        failed += !passed;
    }
    native_unload(&shelf);
    printf("%u passed, %u failed\n", finder.scenarios.count - failed, failed);
    return failed ? EXIT_FAULTY : EXIT_GOOD;
}

const Command test_command = {
    .name = "test",
    .usage = "PATH... [--native]",
    .summary = "run scenarios, or folders of them",
    .help = "Runs each .scn file, and shows what was expected and what was found where they differ.\n\n"
            "  --native   run on the generated C, compiled with $CC, and check it against the bytecode\n\n"
            "example:\n  pdac test tables --native\n",
    .least_paths = 1,
    .most_paths = UINT32_MAX,
    .options = {{"native", OPTION_FLAG}},
    .run = run,
};
