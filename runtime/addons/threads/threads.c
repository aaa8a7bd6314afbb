/* The waves of a tick follow one another within microseconds, far sooner than a sleeping thread wakes. So a thread
 * spins for a while after its work, and sleeps only when the tick seems to be over. */
#define _POSIX_C_SOURCE 200809L
#include "pda/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { MOST_WORKERS = 64, SPINS_BEFORE_YIELDING = 2000, SPINS_BEFORE_SLEEPING = 6000 };

struct pda_threads {
    pthread_mutex_t lock;
    pthread_cond_t woken;
    pthread_t helpers[MOST_WORKERS];
    uint32_t helper_count;
    pda_task_fn *task;
    void *job;
    atomic_uint_least64_t unclaimed; /* a bit for each part of the job */
    atomic_uint unfinished, sleepers, started;
    atomic_bool closing;
};

/* A worker takes its own part if it can, so that the same entities stay in the same core's cache. */
static bool run_a_part(pda_threads *threads, uint32_t own) {
    uint64_t parts = atomic_load(&threads->unclaimed);
    if (!parts) return false;
    uint32_t part = own;
    while (!(parts >> part & 1)) part = (part + 1) % MOST_WORKERS;
    uint64_t bit = UINT64_C(1) << part;
    if (!(atomic_fetch_and(&threads->unclaimed, ~bit) & bit)) return true;
    threads->task(part, part + 1, threads->job);
    atomic_fetch_sub(&threads->unfinished, 1);
    return true;
}

static void sleep_until_needed(pda_threads *threads) {
    pthread_mutex_lock(&threads->lock);
    atomic_fetch_add(&threads->sleepers, 1);
    while (!atomic_load(&threads->unclaimed) && !atomic_load(&threads->closing))
        pthread_cond_wait(&threads->woken, &threads->lock);
    atomic_fetch_sub(&threads->sleepers, 1);
    pthread_mutex_unlock(&threads->lock);
}

static void *help(void *user) {
    pda_threads *threads = user;
    uint32_t own = atomic_fetch_add(&threads->started, 1) + 1;
    for (uint32_t idle = 0; !atomic_load(&threads->closing);) {
        idle = run_a_part(threads, own) ? 0 : idle + 1;
        if (idle > SPINS_BEFORE_YIELDING) sched_yield();
        if (idle < SPINS_BEFORE_SLEEPING) continue;
        sleep_until_needed(threads);
        idle = 0;
    }
    return NULL;
}

static void wake_sleepers(pda_threads *threads) {
    pthread_mutex_lock(&threads->lock);
    pthread_cond_broadcast(&threads->woken);
    pthread_mutex_unlock(&threads->lock);
}

static void *enqueue(void *user, pda_task_fn *task, uint32_t count, void *job) {
    pda_threads *threads = user;
    threads->task = task;
    threads->job = job;
    atomic_store(&threads->unfinished, count);
    atomic_store(&threads->unclaimed, count < MOST_WORKERS ? (UINT64_C(1) << count) - 1 : UINT64_MAX);
    if (atomic_load(&threads->sleepers)) wake_sleepers(threads);
    return NULL;
}

static void finish(void *user, void *handle) {
    pda_threads *threads = user;
    (void)handle;
    for (uint32_t idle = 0; atomic_load(&threads->unfinished);)
        if (!run_a_part(threads, 0) && ++idle > SPINS_BEFORE_YIELDING) sched_yield();
}

pda_status pda_threads_create(uint32_t workers, pda_threads **threads) {
    if (threads) *threads = NULL;
    if (!threads || !workers || workers > MOST_WORKERS) return PDA_BAD_ARGUMENT;
    pda_threads *pool = calloc(1, sizeof *pool);
    if (!pool) return PDA_NO_MEMORY;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->woken, NULL);
    for (; pool->helper_count + 1 < workers; pool->helper_count++) {
        if (!pthread_create(&pool->helpers[pool->helper_count], NULL, help, pool)) continue;
        pda_threads_destroy(pool);
        return PDA_NO_MEMORY;
    }
    *threads = pool;
    return PDA_OK;
}

void pda_threads_destroy(pda_threads *threads) {
    if (!threads) return;
    atomic_store(&threads->closing, true);
    wake_sleepers(threads);
    for (uint32_t i = 0; i < threads->helper_count; i++) pthread_join(threads->helpers[i], NULL);
    pthread_cond_destroy(&threads->woken);
    pthread_mutex_destroy(&threads->lock);
    free(threads);
}

pda_tasks pda_threads_tasks(pda_threads *threads) {
    return threads ? (pda_tasks){threads->helper_count + 1, enqueue, finish, threads} : (pda_tasks){0};
}
