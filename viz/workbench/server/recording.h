/* Recordings, which carry their tables inside them. */
#pragma once
#include "recording/tape.h"

/* Opens a tape that has its first two fields, and compiles its tables. NULL, or what went wrong. */
const char *recording_open(Tape *tape);
/* Gives the name of the main file inside it, and options that read from there. NULL, or what went wrong. */
const char *recording_tables(Arena *arena, const char *path, const char **name, ParseOptions *options);
