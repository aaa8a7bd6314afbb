#!/bin/sh
# Invented tables and input streams keep the invariants, compile without a warning, and play alike on both kinds of
# code. For a longer search: FIRST_SEED=1000 SEEDS=5000 COMPILED_SEEDS=300, with the variables that tests/run.sh sets.
first=${FIRST_SEED:-1} seeds=${SEEDS:-100} compiled=${COMPILED_SEEDS:-3}
strict='-Wall -Wextra -Wpedantic -Werror'
folder=$(mktemp -d) || exit 1
trap 'rm -rf "$folder"' EXIT
set -e

"$(dirname "$SANITIZED_PDAC")/random-tables" "$folder/many" "$first" "$seeds"
"$SANITIZED_PDAC" test "$folder/many"
"$PDAC" test "$folder/many" --rollback 8
"$PDAC" test "$folder/many" --snapshot
for seed in $(seq "$first" $((first + 9))); do
    "$SANITIZED_PDAC" run "$folder/many/$seed.scn" >/dev/null
done

"$BUILD/random-tables" "$folder/gcc" "$first" "$compiled"
"$BUILD/random-tables" "$folder/clang" $((first + compiled)) "$compiled"
"$BUILD/random-tables" "$folder/sanitized" $((first + 2 * compiled)) 1
CC="gcc $strict" "$PDAC" test "$folder/gcc" --native
CC="clang $strict" "$PDAC" test "$folder/clang" --native
CC="${CC:-cc} -fsanitize=address,undefined -fno-sanitize-recover=all" "$SANITIZED_PDAC" test "$folder/sanitized" --native

for table in "$folder"/gcc/*.xml; do
    "$PDAC" gen "$table" -o "$folder/c" 2>/dev/null
done
for header in "$folder"/c/*.h; do
    for compiler in g++ clang++; do
        # shellcheck disable=SC2086
        echo "#include \"$header\"" | $compiler -x c++ -std=c++11 $strict -Iruntime/include -fsyntax-only -
    done
done
echo "$((seeds + 2 * compiled + 1)) passed, 0 failed"
