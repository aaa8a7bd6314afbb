/* Reads the definitions that games pass, which begin with their size. */
#ifndef PDA_DEF_H
#define PDA_DEF_H

#include "pda/pda.h"

/* Copies `given`, which may be NULL, into `def`. One from an older header is shorter, and the rest is zero. One from a
 * newer header is refused if it uses what that added.
 *
 * A size of 0 stands for the first release's. No definition has grown yet; one that does must pass that size here. */
static inline bool pda_read_def(const void *given, void *def, uint32_t size) {
    const char *from = given;
    uint32_t given_size = !given ? 0 : *(const uint32_t *)given ? *(const uint32_t *)given : size;
    for (uint32_t i = 0; i < size; i++) ((char *)def)[i] = (char)(i < given_size ? from[i] : 0);
    *(uint32_t *)def = size;
    for (uint32_t i = size; i < given_size; i++)
        if (from[i]) return false;
    return true;
}

#endif
