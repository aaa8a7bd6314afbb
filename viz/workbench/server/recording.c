#include "recording.h"

#include <string.h>

#include "encoding.h"

const char *recording_open(Tape *tape) {
    FileBytes content;
    const char *error = tape_read_file(tape->arena, tape->path, &content);
    if (!error) error = tape_open(tape, content);
    return error ? error : tape_load_tables(tape, NULL, NULL);
}

static bool read_source(void *user, const char *path, const char **bytes, size_t *size) {
    const Model *model = user;
    EACH (const Source, source, model->sources) {
        if (strcmp(path_tidy(model->arena, source->path), path) != 0) continue;
        *bytes = encoding_undeclared(model->arena, source->text);
        *size = source->length;
        return true;
    }
    return false;
}

const char *recording_tables(Arena *arena, const char *path, const char **name, ParseOptions *options) {
    Tape tape = {.arena = arena, .path = path};
    const char *error = recording_open(&tape);
    if (!error) {
        *name = arena_format(arena, "%s", tape.tables_name);
        *options =
            (ParseOptions){.library = tape.shelf.options.library, .read = read_source, .user = tape.tables->model};
    }
    tape_close(&tape);
    return error;
}
