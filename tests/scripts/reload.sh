#!/bin/sh
# Hot reload: a game compiled against a generated header moves to .pda files of edited tables.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tables=tests/compat/recording-1/duel.xml

"$PDAC" gen $tables -o "$work"
${CC:-cc} -Iruntime/include -I"$work" tests/duel/reload.c "$work/duel.c" "$BUILD/libpda.a" -o "$work/game"

# Blows count double, and every id that the game uses moves or is renamed.
sed -e 's/fire frost/frost arcane fire/' -e 's/- input.amount/- 2 * input.amount/' \
    -e 's/<input name="hit">/<input name="first"\/><input name="strike" was="hit">/; s/input="hit"/input="strike"/' \
    -e 's/<attribute name="hp"/<attribute name="mana"\/>&/' -e 's/<state name="Burning"/<state name="Chilled"\/>&/' \
    $tables >"$work/edited.xml"
"$PDAC" gen --bytecode "$work/edited.xml" -o "$work" 2>/dev/null
"$PDAC" gen --bytecode $tables -o "$work/alone"
[ "$(ls "$work/alone")" = "$(printf 'duel.pda\nduel.pda.d')" ]
grep -q '/alone/duel.pda: ' "$work/alone/duel.pda.d"
grep -q 'duel.xml:$' "$work/alone/duel.pda.d"
head -c 200 "$work/edited.pda" >"$work/cut.pda"

"$work/game" "$work/edited.pda" "$work/cut.pda" "$work/alone/duel.pda" >"$work/played"
diff - "$work/played" <<'EOF'
hp 91, frost, burning
hp 71, frost, burning
the data is cut short, corrupt, or of another kind
hp 51, frost, burning
hp 41, frost, burning
EOF
