#!/bin/sh
# For `make coverage`: runs the suites and the scenarios in a build that counts lines, and adds up the runtime's.
set -eu
find "$BUILD" -name '*.gcda' -delete
for suite in tests/unit/*_test.c; do "$BUILD/unit/$(basename "$suite" .c)" >/dev/null; done
for way in '' '--rollback 8' --snapshot; do
    # shellcheck disable=SC2086
    "$BUILD/pdac" test tests/cases tables $way >/dev/null
done
gcovr --root . --filter runtime/ --fail-under-line "$LEAST" --print-summary --output "$BUILD/lines.txt" "$BUILD/obj/runtime"
echo "The lines that no test reaches are in $BUILD/lines.txt"
