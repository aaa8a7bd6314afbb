/* The files that people wrote, and places in them. */
#pragma once
#include <stdint.h>

#include "base/vec.h"

typedef struct Source {
    const char *path; /* as it was opened: for messages, #line and depfiles */
    const char *name; /* the same on every machine: relative to the first file's folder, or "std/..." */
    const char *text; /* decoded to UTF-8, ending in a NUL */
    uint32_t length;
    Ids line_starts;
    Ids milestones; /* the characters before every so many bytes, so that a file on one line is no slower */
} Source;

/* Bytes `start` up to `end` of a source. Zero is nowhere. */
typedef struct Span {
    const Source *source;
    uint32_t start, end;
} Span;

/* Text to be parsed, which knows where each of its bytes was written even after XML has turned `&lt;` into `<`. */
typedef struct Snippet {
    const char *text; /* ends in a NUL */
    uint32_t length;
    Span span;
    const uint32_t *offsets; /* of bytes 0 to `length` in the source; NULL if the text is the span's own */
} Snippet;

Source *source_new(Arena *arena, const char *path, const char *name, const char *text, uint32_t length);
/* Both count from 1, and a column counts characters. */
uint32_t span_line(Span span);
uint32_t span_column(Span span);
/* Where bytes `start` up to `end` of a snippet were written. */
Span snippet_span(const Snippet *snippet, uint32_t start, uint32_t end);
Snippet snippet_slice(Arena *arena, const Snippet *snippet, uint32_t start, uint32_t end);
