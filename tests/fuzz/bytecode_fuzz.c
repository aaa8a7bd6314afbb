/* The loader must survive any bytes, and whatever it accepts must run. A .pda file is good for one release only, so
 * none is kept as a seed: the input is tried as it is, and as edits to a file that is made here from the tests' tables.
 */
#include <glob.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include "bytecode/bytecode.h"
#include "check/check.h"
#include "exercise.h"
#include "pda/bytecode.h"

enum { CHOICE_BYTES = 2, EDIT_BYTES = 3, MOST_EDITS = 6 };
enum { MOST_BLOCKS = 32, MOST_BLOCK_BYTES = 1 << 24, PATIENCE_MICROSECONDS = 300000 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* ---- Altered code may loop for ever. Such a run is given up, and its memory is freed from this list. ---- */

static void *blocks[MOST_BLOCKS];
static volatile sig_atomic_t allocating;
static sigjmp_buf given_up;

static void *allocate(void *user, size_t size) {
    (void)user;
    void **place = blocks;
    while (*place) place++;
    allocating = true;
    *place = size <= MOST_BLOCK_BYTES ? malloc(size) : NULL;
    allocating = false;
    /* Altered code may read words that it never set. So that a fault recurs, they are always the same, and awkward. */
    for (size_t i = 0; *place && i < size / sizeof(int64_t); i++) ((int64_t *)*place)[i] = INT64_MIN;
    return *place;
}

static void release(void *user, void *memory, size_t size) {
    (void)user, (void)size;
    void **place = blocks;
    while (*place != memory) place++;
    allocating = true;
    free(memory);
    *place = NULL;
    allocating = false;
}

static void give_up(int signal) {
    (void)signal;
    if (!allocating) siglongjmp(given_up, 1);
}

static void set_patience(long microseconds) {
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

/* A report of the sanitizer's takes time, and must not be cut short. */
void __asan_on_error(void);  /* NOLINT(bugprone-reserved-identifier) */
void __asan_on_error(void) { /* NOLINT(bugprone-reserved-identifier) */
    set_patience(0);
}

static void try_file(const void *bytes, size_t size) {
    const pda_allocator allocator = {allocate, release, NULL};
    const pda_tables *tables = NULL;
    if (pda_load_tables(bytes, size, &allocator, &tables) != PDA_OK) return;
    if (!sigsetjmp(given_up, true)) {
        set_patience(PATIENCE_MICROSECONDS);
        exercise(tables, allocator);
    }
    set_patience(0);
    for (size_t i = 0; i < MOST_BLOCKS; i++)
        if (blocks[i]) release(NULL, blocks[i], 0);
}

/* ---- Sound files ---- */

static FileBytes sound_file(size_t choice) {
    static Arena arena;
    static glob_t paths;
    static FileBytes *files;
    if (!files) {
        if (glob(PDAC_SOURCE_DIR "/tests/cases/*/*.xml", 0, NULL, &paths) != 0) abort();
        files = NEW_ARRAY(&arena, FileBytes, paths.gl_pathc);
    }
    choice %= paths.gl_pathc;
    if (files[choice].size) return files[choice];
    Diagnostics diagnostics = {.arena = &arena};
    const ParseOptions options = {.library = PDAC_SOURCE_DIR "/tables/common"};
    const Model *model = check_file(&diagnostics, paths.gl_pathv[choice], &options);
    /* Some are only parts, which others include. */
    return files[choice] = model ? bytecode_file(&arena, bytecode_tables(lower(model))) : sound_file(choice + 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    try_file(bytes, size);
    if (size < CHOICE_BYTES) return 0;
    FileBytes sound = sound_file((size_t)(bytes[0] << 8 | bytes[1]));
    uint8_t *edited = malloc(sound.size);
    if (!edited) abort();
    memcpy(edited, sound.bytes, sound.size);
    for (size_t i = 0, at = CHOICE_BYTES; i < MOST_EDITS && at + EDIT_BYTES <= size; i++, at += EDIT_BYTES)
        edited[(size_t)(bytes[at] << 8 | bytes[at + 1]) % sound.size] = bytes[at + 2];
    try_file(edited, sound.size);
    free(edited);
    return 0;
}
