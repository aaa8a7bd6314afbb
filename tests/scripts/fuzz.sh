#!/bin/sh
# A short run of each fuzz target, from a fixed seed. tests/fuzz/NAME.seeds lists the files that it starts from.
passed=0 failed=0
for source in tests/fuzz/*_fuzz.c; do
    name=$(basename "$source" _fuzz.c)
    corpus=$BUILD/fuzzing/corpus/$name
    rm -rf "$corpus" && mkdir -p "$corpus"
    # shellcheck disable=SC2013
    for seed in $(cat "tests/fuzz/$name.seeds"); do cp "$seed" "$corpus/"; done
    if "$BUILD/fuzzing/fuzz/$name" -seed=1 "${FUZZ_LIMIT:--runs=3000}" -timeout=25 -artifact_prefix="$corpus-" \
        "$corpus" >"$corpus.log" 2>&1; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        tail -n 40 "$corpus.log"
    fi
done
echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
