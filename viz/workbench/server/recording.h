/* Recordings, which carry their tables inside them. */
#pragma once
#include "recording/tape.h"

/* Opens a tape that has its first two fields, and compiles its tables. NULL, or what went wrong. */
const char *recording_open(Tape *tape);
/* The name of its main tables, which `options` are then set to read. NULL if it has none. */
const char *recording_tables(Arena *arena, const char *path, ParseOptions *options);
