/* What counting leaves for the reports. */
#pragma once
#include "coverage/coverage.h"

/* A state or a transition as it is written. */
typedef struct Spot {
    Span span;
    const State *state; /* NULL for a transition */
    uint64_t hits;
} Spot;

typedef struct CoveredFile {
    const char *real_path;
    const Source *source;
    Map by_offset;
    VEC(Spot *) spots; /* in document order */
} CoveredFile;

typedef struct CoveredModel {
    const Model *model;
    Map files;                    /* by a source's name */
    Map sites;                    /* a transition's Spot, by its file, line and column */
    Spot **states, **transitions; /* by id */
} CoveredModel;

struct Coverage {
    Arena *arena;
    Map files;  /* by real path */
    Map models; /* by address */
};
