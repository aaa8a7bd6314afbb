/* Preloaded into pdac, this refuses the allocation whose number is in $REFUSE, and then creates the file $REFUSED. */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static atomic_long left;
static const char *witness;

/* The libraries that pdac links are set up before this, and the programs that it starts are left alone. */
__attribute__((constructor)) static void start(void) {
    const char *number = getenv("REFUSE");
    witness = getenv("REFUSED");
    unsetenv("LD_PRELOAD");
    left = number && witness ? strtol(number, NULL, 10) : 0;
}

static bool refuses(void) {
    if (--left) return false;
    close(creat(witness, 0600));
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) {
    return refuses() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return refuses() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    return refuses() ? NULL : __libc_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
