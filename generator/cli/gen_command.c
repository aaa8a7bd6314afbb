/* pdac gen */
#include "bytecode/bytecode.h"
#include "cli/cli.h"
#include "emit/csharp.h"

static int write_bytecode(const Invocation *invocation, const Model *model, const char *stem, bool with_csharp) {
    Arena *arena = invocation->arena;
    Program *program = lower(model);
    Text csharp = with_csharp ? emit_csharp(program, stem) : (Text){0};
    const pda_tables *tables = bytecode_tables(program);
    if (!tables) return failure("one list of actions names too many values at once for bytecode");
    FileBytes file = bytecode_file(arena, tables);
    const char *path = path_tidy(arena, path_join(arena, option(invocation, "output"), stem));
    OutputFiles files = {0};
    PUSH(arena, files, (OutputFile){arena_format(arena, "%s.pda", path), file.bytes, file.size});
    if (with_csharp) PUSH(arena, files, (OutputFile){arena_format(arena, "%s.cs", path), csharp.bytes, csharp.length});
    /* Not STEM.d, which may lie beside it and speak for the C. */
    add_depfile(program, &files, arena_format(arena, "%s.pda.d", path));
    const char *error = file_write_all(arena, files.items, files.count);
    return error ? failure("%s", error) : EXIT_GOOD;
}

static int run(const Invocation *invocation) {
    const char *path = invocation->paths.items[0], *stem = path_stem(invocation->arena, path);
    bool csharp;
    if (!either_option(invocation, "lang", "c", "csharp", &csharp)) return EXIT_USAGE;
    const Model *model = load_tables(invocation);
    if (!model) return EXIT_FAULTY;
    if (csharp || option(invocation, "bytecode")) return write_bytecode(invocation, model, stem, csharp);
    if (emit_stem_problem(stem)) return failure("rename `%s`: %s", path, emit_stem_problem(stem));
    OutputFiles files = emit_files(lower(model), stem, option(invocation, "output"));
    const char *error = file_write_all(invocation->arena, files.items, files.count);
    return error ? failure("%s", error) : EXIT_GOOD;
}

const Command gen_command = {
    .name = "gen",
    .usage = "FILE.xml -o DIR [--bytecode] [--lang csharp] [--werror]",
    .summary = "turn tables into C, or into bytecode",
    .help = "Writes STEM.c with the tables and their code, STEM.h with typed calls, and STEM.d,\n"
            "which tells Make what they were made from. If it fails, it changes nothing.\n\n"
            "  -o DIR       where to write; made if it is not there\n"
            "  --bytecode   write STEM.pda, for a running game's pda_load_tables, and STEM.pda.d\n"
            "  --lang L     `c`, the default, or `csharp`: STEM.pda, STEM.pda.d and typed calls in STEM.cs\n"
            "  --werror     fail on warnings too\n\n"
            "example:\n  pdac gen hero.xml -o build && cc -Ibuild main.c build/hero.c -lpda\n",
    .reads = PATHS_TABLES,
    .least_paths = 1,
    .most_paths = 1,
    .options = {{"output", OPTION_REQUIRED},
                {"bytecode", OPTION_FLAG},
                {"lang", OPTION_VALUE},
                {"werror", OPTION_FLAG}},
    .run = run,
};
