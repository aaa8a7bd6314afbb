/* Tables from the STEM.pda that `pdac gen --bytecode` writes, so that a game can take new ones while it runs:
 *
 *     const pda_tables *next;
 *     if (pda_load_tables(bytes, size, NULL, &next) == PDA_OK && pda_reload(&world, next, NULL) == PDA_OK) ...
 *
 * The file is a build product for one release of the runtime, the same on every platform. */
#ifndef PDA_BYTECODE_H
#define PDA_BYTECODE_H

#include "pda.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Verifies the bytes and copies them. PDA_DAMAGED if they are cut short, fail their checksum, or do not hold together;
 * PDA_WRONG_FORMAT if they are for another release. `allocator` may be NULL in a hosted build.
 *
 * What cannot be verified here is checked as the code runs, and gives the fault `out-of-range`. So a file that was
 * altered on purpose stays within the world's memory. It can still loop for ever, and give the game any value. */
pda_status pda_load_tables(const void *bytes, size_t size, const pda_allocator *allocator, const pda_tables **tables);
/* Only for what pda_load_tables gave, once no world runs it. NULL is allowed. */
void pda_unload_tables(const pda_tables *tables);

#ifdef __cplusplus
}
#endif
#endif
