#include "recording/tape.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"

#define TABLES_PREFIX "tables/"
#define TEXT_PREFIX "text/"
#define ENTITY_PREFIX "entity/"

/* ---- Writing ---- */

static bool write_part(void *user, pda_part part, const void *bytes, size_t size) {
    TapeWriter *writer = user;
    bool written = fwrite(bytes, 1, size, writer->file) == size && (part != PDA_PART_KEYFRAME || !fflush(writer->file));
    if (!written) writer->write_error = errno;
    return written;
}

static const char *write_failure(const TapeWriter *writer, const char *cause) {
    return arena_format(writer->cast->arena, "cannot write `%s`: %s", writer->path, cause);
}

/* A Source is decoded, while its declaration may still name another encoding, so the files are read again. */
static const char *attach_tables(TapeWriter *writer) {
    Arena *arena = writer->cast->arena;
    EACH (const Source, source, writer->cast->model->sources) {
        FileBytes content;
        int error = file_read(arena, source->path, LIMIT_FILE_BYTES, &content);
        if (error) return arena_format(arena, "cannot read `%s`: %s", source->path, strerror(error));
        pda_recorder_attach(writer->recorder, arena_format(arena, TABLES_PREFIX "%s", source->name), content.bytes,
                            content.size);
    }
    return NULL;
}

/* A call holds only a text's hash, so the scenario's own texts are stored to spell them by. */
static void attach_texts(TapeWriter *writer, const pda_tables *tables) {
    EACH (const char, text, writer->cast->model->texts)
        if (!pda_text_string(tables, pda_text_of(text)))
            pda_recorder_attach(writer->recorder, arena_format(writer->cast->arena, TEXT_PREFIX "%s", text), NULL, 0);
}

const char *tape_writer_open(TapeWriter *writer, const char *path, const Cast *cast, pda_world *world) {
    *writer = (TapeWriter){.cast = cast, .path = path, .file = fopen(path, "wb")};
    if (!writer->file) return write_failure(writer, strerror(errno));
    pda_status status =
        pda_recorder_create(world, &(pda_recorder_def){.write = write_part, .user = writer}, &writer->recorder);
    attach_texts(writer, pda_world_tables(world));
    if (status == PDA_OK) return attach_tables(writer);
    return write_failure(writer, writer->write_error ? strerror(writer->write_error) : pda_status_message(status));
}

void tape_writer_note_names(TapeWriter *writer) {
    for (; writer->recorder && writer->names_written < writer->cast->names.entries.count; writer->names_written++) {
        const MapEntry *named = &writer->cast->names.entries.items[writer->names_written];
        const char *key =
            arena_format(writer->cast->arena, ENTITY_PREFIX "%" PRId64, *(const pda_entity *)(const void *)named->key);
        pda_recorder_attach(writer->recorder, key, named->value, strlen(named->value));
    }
}

const char *tape_writer_close(TapeWriter *writer) {
    pda_status status = pda_recorder_destroy(writer->recorder);
    if (writer->file && fclose(writer->file) && !writer->write_error) writer->write_error = errno;
    if (writer->write_error) return write_failure(writer, strerror(writer->write_error));
    return status == PDA_OK ? NULL : write_failure(writer, pda_status_message(status));
}

/* ---- Reading ---- */

static const char *read_failure(const Tape *tape, pda_status status) {
    return status == PDA_OK ? NULL
                            : arena_format(tape->arena, "cannot play `%s`: %s", tape->path, pda_status_message(status));
}

/* The rest of its name, or NULL. */
static const char *attachment_under(const Tape *tape, uint32_t index, const char *prefix, pda_attachment *attachment) {
    pda_recording_get_attachment(tape->recording, index, attachment);
    return strncmp(attachment->name, prefix, strlen(prefix)) == 0 ? attachment->name + strlen(prefix) : NULL;
}

const char *tape_read_file(Arena *arena, const char *path, FileBytes *content) {
    int error = file_read(arena, path, INT32_MAX, content);
    return error ? arena_format(arena, "cannot read `%s`: %s", path, strerror(error)) : NULL;
}

bool tape_is_recording(FileBytes content) {
    return strncmp(content.bytes, "PDAR", strlen("PDAR")) == 0;
}

const char *tape_open(Tape *tape, FileBytes content) {
    if (!tape_is_recording(content)) return arena_format(tape->arena, "`%s` is not a recording", tape->path);
    pda_status status = pda_recording_open(content.bytes, content.size, NULL, &tape->recording);
    tape->info = pda_recording_get_info(tape->recording);
    pda_attachment attachment;
    for (uint32_t i = 0; i < tape->info.attachment_count && !tape->tables_name; i++)
        tape->tables_name = attachment_under(tape, i, TABLES_PREFIX, &attachment);
    return read_failure(tape, status);
}

static bool read_inside(void *user, const char *path, const char **bytes, size_t *size) {
    const Tape *tape = user;
    for (uint32_t i = 0; i < tape->info.attachment_count; i++) {
        pda_attachment attachment;
        const char *name = attachment_under(tape, i, TABLES_PREFIX, &attachment);
        if (!name || strcmp(name, path) != 0) continue;
        *bytes = attachment.bytes;
        *size = attachment.size;
        return true;
    }
    return false;
}

static bool is_word(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (*at < 128 && !isalnum(*at) && *at != '_') return false;
    return *text && !isdigit((unsigned char)*text);
}

static void take_names(Tape *tape) {
    tape->cast = (Cast){.arena = tape->arena, .model = tape->tables->model};
    for (uint32_t i = 0; i < tape->info.attachment_count; i++) {
        pda_attachment attachment;
        const char *handle = attachment_under(tape, i, ENTITY_PREFIX, &attachment);
        const char *name = handle ? arena_string(tape->arena, attachment.bytes, attachment.size) : "";
        if (handle && is_word(name)) cast_add(&tape->cast, strtoll(handle, NULL, 10), name);
        const char *text = attachment_under(tape, i, TEXT_PREFIX, &attachment);
        if (text && !strpbrk(text, "'\n\r")) PUSH(tape->arena, tape->tables->model->texts, text);
    }
}

const char *tape_load_tables(Tape *tape, const char *path, const ParseOptions *options) {
    Arena *arena = tape->arena;
    if (!path && !tape->tables_name)
        return arena_format(arena, "`%s` holds no tables; name them with --tables", tape->path);
    tape->shelf = (Shelf){.arena = arena, .options = path ? *options : (ParseOptions){"std", read_inside, tape}};
    Diagnostics diagnostics = {.arena = arena};
    tape->tables = shelf_take(&tape->shelf, &diagnostics, path ? path : tape->tables_name);
    if (!tape->tables) return arena_format(arena, "cannot read `%s`: %s", path, strerror(errno));
    diagnostics_print(&diagnostics, stderr);
    if (!tape->tables->model) return arena_format(arena, "cannot play `%s`: the tables have errors", tape->path);
    take_names(tape);
    return NULL;
}

const char *tape_start(Tape *tape, void (*entry)(void *user, const pda_entry *entry), void *user) {
    pda_replay_def def = {.tables = tape->tables->bytecode, .edited = true, .entry = entry, .user = user};
    pda_status status = pda_replay_create(tape->recording, &def, &tape->replay);
    tape->world = pda_replay_world(tape->replay);
    return read_failure(tape, status);
}

void tape_close(Tape *tape) {
    pda_replay_destroy(tape->replay);
    pda_recording_close(tape->recording);
}
