#!/bin/sh
# Runs every test, for `make test`, and adds up the results. A part that ends with "N passed, N failed" counts as that
# many tests, and any other as one.
set -u
passed=0 failed=0
log=$BUILD/test.log

part() {
    title=$1
    shift
    "$@" >"$log" 2>&1 </dev/null
    status=$?
    counts=$(tail -n 1 "$log" | sed -n 's/^\([0-9][0-9]*\) passed, \([0-9][0-9]*\) failed$/\1 \2/p')
    good=${counts% *} bad=${counts#* }
    [ -n "$counts" ] || good=$((status == 0)) bad=0
    [ "$status" = 0 ] || [ "$bad" != 0 ] || bad=1
    [ "$bad" = 0 ] || cat "$log"
    printf '%-64s %5s ok %s\n' "$title" "$good" "$([ "$bad" = 0 ] || echo "and $bad FAILED")"
    passed=$((passed + good)) failed=$((failed + bad))
}

scenarios() {
    pdac=$1/pdac
    part "$1: scenarios on bytecode" "$pdac" test tests/cases tables
    part "$1: scenarios on generated C" env CC="$2" "$pdac" test tests/cases tables --native
    for check in '--rollback 8' --snapshot; do
        # shellcheck disable=SC2086
        part "$1: scenarios with $check" "$pdac" test tests/cases tables $check
    done
}

for build in "$BUILD" "$SANITIZED"; do
    for suite in tests/unit/*_test.c; do
        name=$(basename "$suite" .c)
        part "$build: $name" "$build/unit/$name"
    done
done
scenarios "$BUILD" "$CC -Wall -Wextra -Wpedantic -Werror"
part "$BUILD: scenarios on generated C with --rollback 8" \
    "$BUILD/pdac" test tests/cases/reports tables/doomaxe --native --rollback 8
part "$BUILD: scenarios on generated C with --snapshot" \
    "$BUILD/pdac" test tests/cases/reports tables/doomaxe --native --snapshot
# The engine takes long to compile with sanitizers, so only some tables get their own.
scenarios "$SANITIZED" "$CC $SANITIZERS -DPDA_SHARED_ENGINE"
part "$SANITIZED: scenarios on generated C with its own engine" \
    env CC="$CC $SANITIZERS" "$SANITIZED/pdac" test tests/cases/reports tables/doomaxe --native
for script in tests/scripts/*.sh; do
    part "$script" env PDAC="$(realpath "$BUILD/pdac")" SANITIZED_PDAC="$(realpath "$SANITIZED/pdac")" \
        BUILD="$(realpath "$BUILD")" sh "$script"
done

echo "$passed passed, $failed failed"
[ "$failed" = 0 ] && [ "$passed" != 0 ]
