/* The allocator of what is made without a world. */
#ifndef PDA_MEMORY_H
#define PDA_MEMORY_H

#include "core/core.h"

/* False if it is incomplete, or missing where there is no default. */
static inline bool pda_pick_allocator(const pda_allocator *given, pda_allocator *picked) {
    *picked = given ? *given : (pda_allocator){0};
    if (!picked->allocate && !picked->release) *picked = pda_default_allocator();
    return picked->allocate && picked->release;
}

#endif
