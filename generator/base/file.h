/* Whole files and paths. Output is written as a set, so that a failure never leaves half of it new. */
#pragma once
#include <stdbool.h>
#include <stdio.h>

#include "base/vec.h"

typedef struct FileBytes {
    const char *bytes; /* followed by a NUL */
    size_t size;
} FileBytes;

typedef struct OutputFile {
    const char *path;
    const char *bytes;
    size_t size;
} OutputFile;
typedef VEC(OutputFile) OutputFiles;

/* Returns 0 or an errno value: EFBIG if it holds more than `limit` bytes. */
int file_read(Arena *arena, const char *path, size_t limit, FileBytes *content);
int file_read_stream(Arena *arena, FILE *stream, size_t limit, FileBytes *content);
bool file_is_folder(const char *path);
/* Makes a folder and those above it. Returns 0 or an errno value. */
int file_make_folders(Arena *arena, const char *path);
/* Writes every file or none, and makes their folders. Returns NULL, or a message that names the file and the cause. */
const char *file_write_all(Arena *arena, const OutputFile *files, size_t count);

/* "a/b.xml" gives "a", and "b.xml" gives ".". */
const char *path_folder(Arena *arena, const char *path);
/* "a/b.xml" gives "b.xml". */
const char *path_name(const char *path);
/* "a/b.xml" gives "b". */
const char *path_stem(Arena *arena, const char *path);
/* Whether it ends in this extension, such as ".scn", in capitals or not. */
bool path_has_extension(const char *path, const char *extension);
/* `path` as seen from `folder`: itself if it is absolute or the folder is ".". */
const char *path_join(Arena *arena, const char *folder, const char *path);
/* Drops "." and "x/.." without asking the disk. */
const char *path_tidy(Arena *arena, const char *path);
/* Absolute and free of links, or NULL if there is no such file. */
const char *path_real(Arena *arena, const char *path);
