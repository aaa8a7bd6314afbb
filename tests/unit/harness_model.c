/* Models for tests. This is a file apart so that a suite links only the stages that it uses. */
#include "check/check.h"
#include "harness.h"

Model *test_check(Test *test, const char *xml, Diagnostics *diagnostics) {
    *diagnostics = (Diagnostics){.arena = test->arena};
    ParseOptions options = {.library = PDAC_SOURCE_DIR "/tables/common"};
    return check_file(diagnostics, test_write(test, "test.xml", xml), &options);
}

Model *test_model(Test *test, const char *xml) {
    Diagnostics diagnostics;
    Model *model = test_check(test, xml, &diagnostics);
    if (model) return model;
    diagnostics_print(&diagnostics, stdout);
    CHECK_THAT(false, "its tables have errors");
    harness_stop();
}
