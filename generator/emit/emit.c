/* The files that `pdac gen` writes, and what they are called. */
#include "emit/emit.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "emit/c_text.h"

const char *emit_stem_problem(const char *stem) {
    if (!*stem) return "its name is empty";
    if (strpbrk(stem, "\n\r\"\\"))
        return "C cannot include a header whose name has a quote, a backslash or a line break";
    return strcasecmp(stem, "pda") == 0 ? "its names would be the runtime's own" : NULL;
}

const char *emit_tables_symbol(Arena *arena, const char *stem) {
    const char *name = c_identifier(arena, stem);
    return arena_format(arena, "%s%s_tables", isdigit((unsigned char)*name) || *name == '_' ? "t" : "", name);
}

static void write_make_path(Text *text, const char *path) {
    for (; *path; path++) {
        if (*path == '$') text_char(text, '$');
        if (strchr(" #:\t*?[", *path)) text_char(text, '\\');
        text_char(text, *path);
    }
}

static const char *output_path(Arena *arena, const char *folder, const char *stem, const char *extension) {
    return path_tidy(arena, path_join(arena, folder, arena_format(arena, "%s.%s", stem, extension)));
}

void add_depfile(const Program *program, OutputFiles *files, const char *path) {
    Arena *arena = program->model->arena;
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < files->count; i++) {
        write_make_path(&text, files->items[i].path);
        text_char(&text, i + 1 < files->count ? ' ' : ':');
    }
    EACH (const Source, source, program->model->sources) {
        text_add(&text, " \\\n  ");
        write_make_path(&text, source->path);
    }
    /* A rule for each, so that Make goes on when one is deleted or renamed. */
    EACH (const Source, source, program->model->sources) {
        text_char(&text, '\n');
        write_make_path(&text, source->path);
        text_char(&text, ':');
    }
    text_char(&text, '\n');
    PUSH(arena, *files, (OutputFile){path, text.bytes, text.length});
}

OutputFiles emit_files(const Program *program, const char *stem, const char *folder) {
    static const char *const extensions[] = {"c", "h"};
    Arena *arena = program->model->arena;
    Text texts[] = {emit_source(program, stem), emit_header(program, stem)};
    OutputFiles files = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        OutputFile file = {output_path(arena, folder, stem, extensions[i]), texts[i].bytes, texts[i].length};
        PUSH(arena, files, file);
    }
    add_depfile(program, &files, output_path(arena, folder, stem, "d"));
    return files;
}
