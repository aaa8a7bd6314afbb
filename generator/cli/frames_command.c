/* pdac frames */
#include "cli/cli.h"
#include "frames/frames.h"

static int run(const Invocation *invocation) {
    bool csv;
    if (!either_option(invocation, "format", "markdown", "csv", &csv)) return EXIT_USAGE;
    const Model *model = load_tables(invocation);
    if (!model) return EXIT_FAULTY;
    fputs((csv ? moves_csv : moves_markdown)(model, moves_of(model)), stdout);
    return EXIT_GOOD;
}

const Command frames_command = {
    .name = "frames",
    .usage = "FILE.xml [--format markdown|csv]",
    .summary = "print the frame data of each timed skill",
    .help = "For each timed state that an input starts: the ticks before it first acts on another entity (start-up),\n"
            "from then to the last time (active) and the rest (recovery), its cancel windows, cost and cooldown.\n"
            "A ? is a time that is decided as the game runs.\n\n"
            "  --format csv   one table for a spreadsheet, in place of Markdown\n\n"
            "example:\n  pdac frames tables/roster.xml\n",
    .reads = PATHS_TABLES,
    .least_paths = 1,
    .most_paths = 1,
    .options = {{"format", OPTION_VALUE}},
    .run = run,
};
