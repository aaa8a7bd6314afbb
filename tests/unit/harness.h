/* What the CUnit suites share. Each file NAME_test.c here becomes a program; there is no list to edit.
 *
 *     TEST(a_sum_saturates) {
 *         CHECK_INT(pda_add(PDA_MAX, 1), PDA_MAX);
 *     }
 *
 * `make unit` runs every suite, `make unit SUITE=fixed` one, and `build/unit/fixed_test saturates` the tests whose
 * names hold that word. Suites run in the repository's root. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "base/diagnostics.h"
#include "pda/pda.h"

/* What a test owns. All of it is released when the test ends. */
typedef struct Test {
    Arena *arena;
    const char *folder;
    VEC(pda_world *) worlds;
    void (*destroy_world)(pda_world *world); /* a pointer, so that a suite without worlds links no runtime */
} Test;

/* Defines a test. Its body may use `Test *test`. */
#define TEST(name)                                                   \
    static void test_body_##name(Test *test);                        \
    static void test_run_##name(void) {                              \
        harness_run(test_body_##name);                               \
    }                                                                \
    __attribute__((constructor)) static void test_add_##name(void) { \
        harness_add(__FILE__, #name, test_run_##name);               \
    }                                                                \
    static void test_body_##name(Test *test __attribute__((unused)))

/* Each check prints its values when it fails, lets the test go on, and gives whether it held. */
#define CHECK(condition) harness_check(__FILE__, __LINE__, condition, "%s", #condition)
/* With a message in printf's form, to say which row of a table failed. */
#define CHECK_THAT(condition, ...) harness_check(__FILE__, __LINE__, condition, __VA_ARGS__)
#define CHECK_INT(actual, expected) \
    harness_check_int(__FILE__, __LINE__, #actual, (int64_t)(actual), (int64_t)(expected))
/* Either string may be NULL. */
#define CHECK_STRING(actual, expected) harness_check_string(__FILE__, __LINE__, #actual, actual, expected)
#define CHECK_CONTAINS(text, part) harness_check_part(__FILE__, __LINE__, #text, text, part, true)
#define CHECK_LACKS(text, part) harness_check_part(__FILE__, __LINE__, #text, text, part, false)
#define CHECK_OK(status) CHECK_INT(status, PDA_OK)
/* Ends the test if it fails. */
#define REQUIRE(condition) ((condition) ? (void)CHECK(true) : (CHECK_THAT(false, "%s", #condition), harness_stop()))

/* The next of a seeded sequence (SplitMix64). */
static inline uint64_t test_random(uint64_t *dice) {
    uint64_t bits = *dice += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* ---- Files ---- */

/* An empty folder, the same one throughout a test. */
const char *test_folder(Test *test);
/* Writes a file in that folder and gives its path. The name may include folders. */
const char *test_write(Test *test, const char *name, const char *text);
const char *test_write_bytes(Test *test, const char *name, const void *bytes, size_t size);
/* NULL if it cannot be read. */
const char *test_read(Test *test, const char *path);

/* ---- Tables, from the text of a whole file. It may include "std/..." and what test_write wrote. ---- */

/* NULL if there were errors. Sets `diagnostics` to all that was reported. */
struct Model *test_check(Test *test, const char *xml, Diagnostics *diagnostics);
/* These print the diagnostics and end the test if there were errors. */
struct Model *test_model(Test *test, const char *xml);
/* With bytecode. */
const pda_tables *test_tables(Test *test, const char *xml);
/* With the default capacities. */
pda_world *test_world(Test *test, const char *xml);
pda_world *test_world_from(Test *test, const pda_world_def *def);
/* Ends the test if the tables have no such name. */
pda_id test_id(const pda_world *world, pda_kind kind, const char *name);

/* ---- For the macros ---- */

void harness_add(const char *file, const char *name, void (*run)(void));
void harness_run(void (*body)(Test *test));
_Noreturn void harness_stop(void);
bool harness_check(const char *file, unsigned line, bool held, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool harness_check_int(const char *file, unsigned line, const char *what, int64_t actual, int64_t expected);
bool harness_check_string(const char *file, unsigned line, const char *what, const char *actual, const char *expected);
bool harness_check_part(const char *file, unsigned line, const char *what, const char *text, const char *part,
                        bool wanted);
