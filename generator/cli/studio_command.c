/* pdac studio. The workbench is a program of its own, so that pdac builds without Node and the HTTP and JSON
 * libraries. This finds it and becomes it. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/cli.h"

/* Beside pdac, as it is built, or where it is installed. NULL if it is in neither place. */
static const char *find_part(Arena *arena, const char *built, const char *installed) {
    const char *found = find_beside(arena, built);
    return found ? found : find_beside(arena, installed);
}

static int run(const Invocation *invocation) {
    Arena *arena = invocation->arena;
    uint64_t port = 0;
    if (!whole_option(invocation, "port", 1, UINT16_MAX, &port)) return EXIT_USAGE;
    const char *given = invocation->paths.items[0], *file = path_real(arena, given);
    if (!file) return failure("cannot read `%s`: %s", given, strerror(errno));
    if (file_is_folder(file)) return usage_error(invocation, "`%s` is a folder; name a file in it", given);
    const char *wanted = option(invocation, "folder");
    const char *folder = wanted ? path_real(arena, wanted) : path_folder(arena, file);
    if (!folder || !file_is_folder(folder)) return usage_error(invocation, "`%s` is not a folder", wanted);

    const char *server = find_part(arena, "pdac-studio", "../libexec/pushdown/pdac-studio");
    const char *page = find_part(arena, "studio/page/index.html", "../share/pushdown/studio/index.html");
    if (!server || !page) return failure("this pdac was built without the workbench; add it with `make studio`");
    execl(server, server, file, folder, invocation->parsing.library, path_folder(arena, page),
          arena_format(arena, "%" PRIu64, port), (char *)NULL);
    return failure("cannot start `%s`: %s", server, strerror(errno));
}

const Command studio_command = {
    .name = "studio",
    .usage = "FILE [--folder DIR] [--port N]",
    .summary = "edit, play, scrub and ask why, in a browser",
    .help = "Opens tables (.xml), a scenario (.scn) or a recording in the workbench, and prints its address,\n"
            "which works on this computer only. Ctrl-C ends it. Needs Graphviz, and `make studio`.\n\n"
            "  --folder DIR   the folder whose files it may change (default: that of FILE)\n"
            "  --port N       listen on this port (default: any free one)\n\n"
            "example:\n  pdac studio tables/ironheron/combo.scn\n",
    .least_paths = 1,
    .most_paths = 1,
    .options = {{"folder", OPTION_VALUE}, {"port", OPTION_VALUE}},
    .run = run,
};
