/* The harness's own helpers for files. */
#include "harness.h"

TEST(a_written_file_reads_back) {
    const char *path = test_write(test, "a folder/a.txt", "text");
    CHECK_CONTAINS(path, test_folder(test));
    CHECK_STRING(test_read(test, path), "text");
}

TEST(a_missing_file_reads_as_null) {
    CHECK_STRING(test_read(test, arena_format(test->arena, "%s/absent", test_folder(test))), NULL);
}
