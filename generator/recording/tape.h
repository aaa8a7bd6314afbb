/* Recordings as pdac writes and reads them: files that hold their tables' XML and their entities' names. */
#pragma once
#include "base/file.h"
#include "pda/replay.h"
#include "scenario/cast.h"
#include "scenario/shelf.h"

/* ---- Writing ---- */

/* Must not move while it is open. */
typedef struct TapeWriter {
    const Cast *cast;
    const char *path;
    FILE *file;
    pda_recorder *recorder;
    uint32_t names_written;
    int write_error;
} TapeWriter;

/* These two give NULL, or what went wrong. Close it even if it failed to open. */
const char *tape_writer_open(TapeWriter *writer, const char *path, const Cast *cast, pda_world *world);
const char *tape_writer_close(TapeWriter *writer);
/* Stores the names that the cast has gained. */
void tape_writer_note_names(TapeWriter *writer);

/* ---- Reading ---- */

/* Start one with its first two fields. It must not move then. Each function gives NULL, or what went wrong. */
typedef struct Tape {
    Arena *arena;
    const char *path;
    pda_recording *recording;
    pda_recording_info info;
    const char *tables_name; /* of the main file inside it, or NULL */
    Shelf shelf;
    const Tables *tables;
    Cast cast;
    pda_replay *replay;
    pda_world *world;
} Tape;

const char *tape_read_file(Arena *arena, const char *path, FileBytes *content);
bool tape_is_recording(FileBytes content);
const char *tape_open(Tape *tape, FileBytes content);
/* Compiles the tables at `path`, or if that is NULL those inside, and prints their errors. */
const char *tape_load_tables(Tape *tape, const char *path, const ParseOptions *options);
/* Makes the replay and its world. `entry` may be NULL. */
const char *tape_start(Tape *tape, void (*entry)(void *user, const pda_entry *entry), void *user);
void tape_close(Tape *tape);

/* Whether the tables are those that were recorded, so that hashes are checked. */
static inline bool tape_is_checked(const Tape *tape) {
    return tape->tables->model->fingerprint == tape->info.fingerprint;
}
