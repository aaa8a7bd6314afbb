/* A small pool of POSIX threads, for a game that has no task system of its own. Link with -pthread.
 *
 *     pda_threads_create(4, &threads);
 *     def.tasks = pda_threads_tasks(threads);
 *
 * Several worlds may share a pool if they do not tick at the same time. */
#ifndef PDA_THREADS_H
#define PDA_THREADS_H

#include "pda.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pda_threads pda_threads;

/* From 1 to 64 workers. The thread that ticks is one of them. */
pda_status pda_threads_create(uint32_t workers, pda_threads **threads);
/* NULL is allowed. No world may use it afterwards. */
void pda_threads_destroy(pda_threads *threads);
pda_tasks pda_threads_tasks(pda_threads *threads);

#ifdef __cplusplus
}
#endif
#endif
