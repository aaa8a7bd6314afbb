/* random-tables FOLDER FIRST_SEED COUNT
 * Writes a pair SEED.xml and SEED.scn for each seed, and checks the invariants on it. `pdac test FOLDER --native` then
 * holds the generated C to the bytecode. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "invariants.h"
#include "invent.h"

static const char *write_text(Arena *arena, const char *path, const char *text) {
    return file_write_all(arena, &(OutputFile){path, text, strlen(text)}, 1);
}

/* NULL if all is well. */
static const char *try_seed(Arena *arena, const char *folder, unsigned long seed, unsigned attempt) {
    Inventor inventor = {.out = {.arena = arena}, .dice = seed * 0x9e3779b97f4a7c15U + attempt};
    const char *tables_name = arena_format(arena, "%lu.xml", seed),
               *path = arena_format(arena, "%s/%lu.scn", folder, seed);
    const char *failure = write_text(arena, path_join(arena, folder, tables_name), invent_tables(&inventor));
    if (!failure) failure = write_text(arena, path, invent_calls(&inventor, tables_name));
    if (failure) return failure;

    Diagnostics diagnostics = {.arena = arena};
    Shelf shelf = {.arena = arena};
    const Scenario *scenario = scenario_read(&diagnostics, &shelf, path);
    diagnostics_print(&diagnostics, stdout);
    if (!scenario) return "valid tables or calls were refused";
    const char *broken = invariants_check(arena, scenario, &inventor.out);
    return broken ? broken : write_text(arena, path, text_string(&inventor.out));
}

static bool read_number(const char *text, unsigned long *number) {
    char *end = NULL;
    *number = strtoul(text, &end, 10);
    return end != text && !*end;
}

int main(int argc, char **argv) {
    unsigned long first = 0, count = 0, failed = 0;
    if (argc != 4 || !read_number(argv[2], &first) || !read_number(argv[3], &count)) {
        fputs("usage: random-tables FOLDER FIRST_SEED COUNT\n", stderr);
        return 2;
    }
    for (unsigned long seed = first; seed - first < count; seed++) {
        Arena arena = {0};
        const char *failure = TOO_BUSY;
        for (unsigned attempt = 0; failure == TOO_BUSY; attempt++) failure = try_seed(&arena, argv[1], seed, attempt);
        if (failure) printf("%s/%lu.scn: %s\n", argv[1], seed, failure);
        fflush(stdout);
        failed += failure != NULL;
        arena_free(&arena);
    }
    printf("%lu passed, %lu failed\n", count - failed, failed);
    return failed != 0;
}
