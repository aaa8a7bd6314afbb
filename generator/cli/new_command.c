/* pdac new */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/cli.h"

enum { MOST_TEMPLATE_BYTES = 1 << 20 };

static const char *const TEMPLATES[] = {"rules.xml", "fireball.scn", "main.c", "Makefile", "CMakeLists.txt"};
static const char IGNORED[] = "/build/\n/.pdac\n";

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* NULL, or why the templates cannot be read. */
static const char *gather(Arena *arena, const char *folder, OutputFiles *files) {
    const char *starter = find_folder(arena, "../share/pushdown/starter", "examples/starter");
    for (size_t i = 0; i < COUNT_OF(TEMPLATES); i++) {
        const char *source = path_join(arena, starter, TEMPLATES[i]);
        FileBytes content;
        int error = file_read(arena, source, MOST_TEMPLATE_BYTES, &content);
        if (error) return arena_format(arena, "cannot read `%s`: %s", source, strerror(error));
        OutputFile file = {path_join(arena, folder, TEMPLATES[i]), content.bytes, content.size};
        PUSH(arena, *files, file);
    }
    OutputFile ignored = {path_join(arena, folder, ".gitignore"), IGNORED, sizeof IGNORED - 1};
    if (!exists(ignored.path)) PUSH(arena, *files, ignored);
    return NULL;
}

/* A link lets the build files find this pdac, on the PATH or not, and keeps this machine's paths out of them. */
static void link_pdac(Arena *arena, const char *folder) {
    const char *program = path_real(arena, "/proc/self/exe");
    if (!program || symlink(program, path_join(arena, folder, ".pdac")) != 0)
        fprintf(stderr, "pdac: cannot make the link .pdac (%s), so keep pdac on the PATH\n", strerror(errno));
}

static int run(const Invocation *invocation) {
    Arena *arena = invocation->arena;
    if (!invocation->paths.count || !*invocation->paths.items[0]) return usage_error(invocation, "DIR is missing");
    const char *folder = invocation->paths.items[0];
    OutputFiles files = {0};
    const char *error = gather(arena, folder, &files);
    if (error) return failure("%s", error);
    for (uint32_t i = 0; i < files.count; i++)
        if (exists(files.items[i].path))
            return failure("`%s` is there already, so nothing was written; name a new folder", files.items[i].path);
    error = file_write_all(arena, files.items, files.count);
    if (error) return failure("%s", error);
    link_pdac(arena, folder);
    printf("Wrote a game in `%s`. There, `make run` plays it and `make test` tests it. Its rules are in rules.xml.\n",
           folder);
    return EXIT_GOOD;
}

const Command new_command = {
    .name = "new",
    .usage = "DIR",
    .summary = "start a game",
    .help = "Writes a small game that builds at once: a table, a scenario, main.c, a Makefile and a\n"
            "CMakeLists.txt. It never replaces a file.\n\n"
            "example:\n  pdac new quest && make -C quest run test\n",
    .most_paths = 1,
    .run = run,
};
