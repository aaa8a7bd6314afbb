/* pdac viz */
#include "base/file.h"
#include "cli/cli.h"
#include "diagram/diagram.h"

static int run(const Invocation *invocation) {
    const char *folder = option(invocation, "output");
    const Model *model = load_tables(invocation);
    Text error = {.arena = invocation->arena};
    if (!model) return EXIT_FAULTY;
    if (!diagrams_write(model, folder, NULL, &error)) return failure("%s", text_string(&error));
    printf("Open %s\n", path_join(invocation->arena, folder, "index.html"));
    return EXIT_GOOD;
}

const Command viz_command = {
    .name = "viz",
    .usage = "FILE.xml -o DIR",
    .summary = "draw tables as diagrams",
    .help = "Writes an overview of each character, a diagram of each state, timelines, scripts' trees and\n"
            "patterns' automata, as .dot and .svg, and index.html, which shows them all. Needs Graphviz.\n\n"
            "  -o DIR   where to write; made if it is not there\n\n"
            "example:\n  pdac viz hero.xml -o diagrams\n",
    .reads = PATHS_TABLES,
    .least_paths = 1,
    .most_paths = 1,
    .options = {{"output", OPTION_REQUIRED}},
    .run = run,
};
