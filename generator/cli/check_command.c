/* pdac check */
#include "cli/cli.h"

static int run(const Invocation *invocation) {
    bool json;
    if (!either_option(invocation, "format", "text", "json", &json)) return EXIT_USAGE;
    Diagnostics diagnostics = {.arena = invocation->arena, .warnings_are_errors = option(invocation, "werror")};
    EACH (const char, path, invocation->paths) check_file(&diagnostics, path, &invocation->parsing);
    if (json)
        diagnostics_print_json(&diagnostics, stdout);
    else
        diagnostics_print(&diagnostics, stderr);
    return diagnostics.errors ? EXIT_FAULTY : EXIT_GOOD;
}

const Command check_command = {
    .name = "check",
    .usage = "FILE.xml... [--werror] [--format text|json]",
    .summary = "report the errors and warnings of tables",
    .help = "Reads each file with all that it includes, and prints nothing if all is well.\n\n"
            "  --werror        fail on warnings too\n"
            "  --format json   print an array for editors and CI, on standard output\n\n"
            "example:\n  pdac check tables/roster.xml --werror\n",
    .reads = PATHS_TABLES,
    .least_paths = 1,
    .most_paths = UINT32_MAX,
    .options = {{"werror", OPTION_FLAG}, {"format", OPTION_VALUE}},
    .run = run,
};
