/* Finds the name that someone probably meant. */
#pragma once
#include <stdbool.h>

#include "base/vec.h"

typedef struct Nearest {
    const char *name; /* NULL if none is near; the first, if several are equally near */
    bool clear;       /* no other is as near */
    uint64_t work;    /* roughly, the pairs of characters that were compared */
} Nearest;

/* Never gives `name` itself. */
Nearest nearest_name(const char *name, Names known);
