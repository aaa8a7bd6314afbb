/* Shared by every C and C++ benchmark: PRNG, checksum, clock. See WORKLOADS.md. */
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static uint32_t rng_state = 12345;
static inline uint32_t rnd(uint32_t n) {
    rng_state = (uint32_t)((uint64_t)rng_state * 48271 % 2147483647);
    return rng_state % n;
}
static inline uint32_t mix(uint32_t h, uint32_t v) {
    return h * 1000003u + v;
}
static inline double now_ns(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e9 + t.tv_nsec;
}
/* Zeroed, cache-line aligned and already paged in. */
static inline void *alloc(size_t bytes) {
    bytes = (bytes + 63) & ~(size_t)63;
    void *p = aligned_alloc(64, bytes ? bytes : 64);
    if (!p) abort();
    return memset(p, 0, bytes);
}
static inline uint32_t number(const char *text) {
    return (uint32_t)strtoul(text, NULL, 10);
}
