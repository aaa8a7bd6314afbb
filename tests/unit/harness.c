/* A suite's main, its checks and its scratch files. CUnit keeps the tests and counts the failures. Its own asserts
 * print no values, so every check here formats a message first. */
#include "harness.h"

#include <CUnit/CUnit.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

enum { OPEN_FOLDERS = 16 };

bool harness_check(const char *file, unsigned line, bool held, const char *format, ...) {
    if (!held) {
        va_list arguments;
        va_start(arguments, format);
        printf("%s:%u: %s: ", file, line, CU_get_current_test()->pName);
        vprintf(format, arguments);
        putchar('\n');
        va_end(arguments);
    }
    CU_assertImplementation(held, line, format, file, "", CU_FALSE);
    return held;
}

bool harness_check_int(const char *file, unsigned line, const char *what, int64_t actual, int64_t expected) {
    return harness_check(file, line, actual == expected, "%s is %" PRId64 ", expected %" PRId64, what, actual,
                         expected);
}

static const char *printable(const char *string) {
    return string ? string : "(null)";
}

bool harness_check_string(const char *file, unsigned line, const char *what, const char *actual, const char *expected) {
    bool same = actual && expected ? strcmp(actual, expected) == 0 : actual == expected;
    return harness_check(file, line, same, "%s is \"%s\", expected \"%s\"", what, printable(actual),
                         printable(expected));
}

bool harness_check_part(const char *file, unsigned line, const char *what, const char *text, const char *part,
                        bool wanted) {
    return harness_check(file, line, text && (strstr(text, part) != NULL) == wanted, "%s should %s \"%s\", but is:\n%s",
                         what, wanted ? "contain" : "lack", part, printable(text));
}

void harness_stop(void) {
    CU_FAIL_FATAL("stopped");
    abort();
}

const char *test_folder(Test *test) {
    if (test->folder) return test->folder;
    const char *parent = getenv("TMPDIR");
    test->folder = mkdtemp(arena_format(test->arena, "%s/pda-test-XXXXXX", parent ? parent : "/tmp"));
    if (test->folder) return test->folder;
    CHECK_THAT(false, "cannot make a scratch folder");
    harness_stop();
}

const char *test_write_bytes(Test *test, const char *name, const void *bytes, size_t size) {
    OutputFile file = {path_join(test->arena, test_folder(test), name), bytes, size};
    const char *failure = file_write_all(test->arena, &file, 1);
    if (!failure) return file.path;
    CHECK_THAT(false, "%s", failure);
    harness_stop();
}

const char *test_write(Test *test, const char *name, const char *text) {
    return test_write_bytes(test, name, text, strlen(text));
}

const char *test_read(Test *test, const char *path) {
    FileBytes content;
    return file_read(test->arena, path, LIMIT_FILE_BYTES, &content) == 0 ? content.bytes : NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void harness_run(void (*body)(Test *test)) {
    Arena arena = {0};
    Test test = {.arena = &arena};
    unsigned checks_before = CU_get_number_of_asserts();
    body(&test);
    if (CU_get_number_of_asserts() == checks_before) CHECK_THAT(false, "it checks nothing");
    EACH (pda_world, world, test.worlds) test.destroy_world(world);
    if (test.folder) nftw(test.folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    arena_free(&arena);
}

void harness_add(const char *file, const char *name, void (*run)(void)) {
    if (!CU_registry_initialized() && CU_initialize_registry() != CUE_SUCCESS) abort();
    CU_pSuite suite = CU_get_suite(file);
    if (!suite) suite = CU_add_suite(file, NULL, NULL);
    if (!CU_add_test(suite, name, run)) abort();
}

static void keep_tests_named(const char *word) {
    for (CU_pSuite suite = CU_get_registry()->pSuite; suite; suite = suite->pNext)
        for (CU_pTest test = suite->pTest; test; test = test->pNext)
            CU_set_test_active(test, strstr(test->pName, word) != NULL);
}

int main(int count, char **arguments) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    unsigned run = 0, failed = 0;
    if (CU_registry_initialized()) {
        CU_set_fail_on_inactive(CU_FALSE);
        if (count > 1) keep_tests_named(arguments[1]);
        CU_run_all_tests();
        run = CU_get_number_of_tests_run();
        failed = CU_get_number_of_tests_failed();
        CU_cleanup_registry();
    }
    if (!run) puts("no test ran");
    printf("%u passed, %u failed\n", run - failed, failed);
    return run && !failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
