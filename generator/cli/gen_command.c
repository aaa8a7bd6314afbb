/* pdac gen */
#include "cli/cli.h"
#include "emit/emit.h"

static int run(const Invocation *invocation) {
    const char *path = invocation->paths.items[0], *stem = path_stem(invocation->arena, path);
    const Model *model = load_tables(invocation);
    if (!model) return EXIT_FAULTY;
    if (emit_stem_problem(stem)) return failure("rename `%s`: %s", path, emit_stem_problem(stem));
    OutputFiles files = emit_files(lower(model), stem, option(invocation, "output"));
    const char *error = file_write_all(invocation->arena, files.items, files.count);
    return error ? failure("%s", error) : EXIT_GOOD;
}

const Command gen_command = {
    .name = "gen",
    .usage = "FILE.xml -o DIR [--werror]",
    .summary = "turn tables into C",
    .help = "Writes STEM.c with the tables and their code, STEM.h with typed calls, and STEM.d,\n"
            "which tells Make what they were made from. If it fails, it changes nothing.\n\n"
            "  -o DIR     where to write; made if it is not there\n"
            "  --werror   fail on warnings too\n\n"
            "example:\n  pdac gen hero.xml -o build && cc -Ibuild main.c build/hero.c -lpda\n",
    .least_paths = 1,
    .most_paths = 1,
    .options = {{"output", OPTION_REQUIRED}, {"werror", OPTION_FLAG}},
    .run = run,
};
