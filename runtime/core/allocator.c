/* The allocator of those who name none. */
#define _DEFAULT_SOURCE /* for madvise */
#include "core.h"

#if __STDC_HOSTED__
#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

/* A tick reads all over a large world, so with small pages much of its time goes to translating addresses. */
static void ask_for_huge_pages(char *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t huge = 2 << 20, skipped = (0 - (uintptr_t)memory) % huge;
    if (memory && size >= 2 * huge) (void)madvise(memory + skipped, (size - skipped) / huge * huge, MADV_HUGEPAGE);
#endif
    (void)memory, (void)size;
}

static void *allocate(void *user, size_t size) {
    (void)user;
    char *memory = malloc(size);
    ask_for_huge_pages(memory, size);
    return memory;
}

static void release(void *user, void *memory, size_t size) {
    (void)user, (void)size;
    free(memory);
}

pda_allocator pda_default_allocator(void) {
    return (pda_allocator){allocate, release, NULL};
}
#else
pda_allocator pda_default_allocator(void) {
    return (pda_allocator){0};
}
#endif
