#!/bin/sh
# pdac run --record, replay and diff.
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
pdac=${SANITIZED_PDAC:-$PDAC}
frozen=tests/compat/recording-1/duel.pdr
passed=0 failed=0

verdict() {
    if [ "$1" = 0 ]; then passed=$((passed + 1)); else failed=$((failed + 1)) && echo "FAILED: $2" && tail -n 5 "$folder/out"; fi
}

# expect STATUS TEXT ARGUMENT...
expect() {
    status=$1 text=$2
    shift 2
    "$pdac" "$@" >"$folder/out" 2>&1
    [ $? = "$status" ] && grep -qF -- "$text" "$folder/out"
    verdict $? "pdac $* should give $status and say: $text"
}

# record NAME SED-SCRIPT: the duel with its scenario edited.
record() {
    sed -e '/expect/d' -e "$2" tests/compat/recording-1/duel.scn >"$folder/$1.scn"
    echo 'at 120t expect true' >>"$folder/$1.scn"
    "$pdac" run "$folder/$1.scn" --record "$folder/$1.pdr" >"$folder/$1.trace"
}

cp tests/compat/recording-1/duel.xml "$folder/"
record same ''
record late 's/hp = 7/hp = 8/'
record early 's/dose: 2/dose: 3/'

expect 0 'ticks 0 to 120 play as recorded' replay $frozen
expect 0 '> push a Unit.Burning for 10t with dose: 2 from b' replay $frozen
grep -v '^  > \|^ticks' "$folder/out" >"$folder/replayed"
grep -v '^  > \|^  ok: \|^tick 120' "$folder/same.trace" | diff - "$folder/replayed" >"$folder/out"
verdict $? 'a replay tells what the run told'

expect 0 '> set b.hp = 7' replay $frozen --from 105 --to 111
[ "$(grep '^tick ' "$folder/out")" = 'tick 110' ]
verdict $? '--from and --to leave out the other ticks'
expect 2 'from 0 to 120' replay $frozen --from 121
expect 2 'takes no --from' replay $frozen --from 1 --scenario
expect 1 'is not a recording' replay tests/compat/recording-1/duel.xml
expect 1 'cannot read' replay "$folder/missing"
expect 1 'cannot write' run tests/compat/recording-1/duel.scn --record "$folder/missing/a.pdr"

head -c $(($(wc -c <$frozen) - 3)) $frozen >"$folder/cut.pdr"
expect 0 'cut off or damaged after tick 119' replay "$folder/cut.pdr" --quiet

sed 's/name="hit"/name="strike" was="hit"/; s/input="hit"/input="strike"/; s/fire frost/frost fire/' tests/compat/recording-1/duel.xml >"$folder/edited.xml"
expect 0 '> send b strike with amount: 31, school: School.frost from a' replay $frozen --tables "$folder/edited.xml"
expect 0 'not checked' replay $frozen --tables "$folder/edited.xml" --quiet

expect 0 'at 120t expect a.hp == 86' replay $frozen --scenario
cp "$folder/out" "$folder/bug.scn"
expect 0 '1 passed' test "$folder/bug.scn"

expect 0 'the same on the ticks that both hold, 0 to 120' diff $frozen "$folder/same.pdr"
expect 1 'after tick 110 they differ' diff $frozen "$folder/late.pdr"
expect 1 'hp: 7 against 8' diff $frozen "$folder/late.pdr"
expect 1 'after tick 4 they differ' diff $frozen "$folder/early.pdr"
expect 1 'dose: 2 against 3' diff $frozen "$folder/early.pdr"
expect 1 'neither a save nor a recording' diff $frozen tests/compat/recording-1/duel.xml

# What a game writes: saves, and recordings without tables.
tables=$folder/duel.xml
"$pdac" gen "$tables" -o "$folder"
${CC:-cc} -Iruntime/include -I"$folder" tests/duel/record.c "$folder/duel.c" "$BUILD/libpda.a" -o "$folder/game"
for damage in 10 20; do "$folder/game" "$folder/$damage.pdr" "$folder/$damage.save" $damage; done
expect 1 'holds no tables' replay "$folder/10.pdr"
expect 0 'ticks 0 to 11 play as recorded' replay "$folder/10.pdr" --tables "$tables"
expect 0 'they are the same' diff "$folder/10.save" "$folder/10.save"
expect 1 'hp: 90 against 80' diff "$folder/10.save" "$folder/20.save"
expect 0 'they are the same' diff "$folder/10.save" "$folder/10.pdr" --tables "$tables"
expect 1 'hp: 90 against 80' diff "$folder/10.pdr" "$folder/20.save" --tables "$tables"
expect 1 'after tick 5 they differ' diff "$folder/10.pdr" "$folder/20.pdr" --tables "$tables"
expect 1 'hashes first differ after tick 5' diff "$folder/10.pdr" "$folder/20.pdr"
expect 1 'after tick 7 they differ' diff "$folder/10.pdr" "$folder/20.pdr"

# --scenario fails unless the recording plays as recorded and its scenario ends with the same hash.
for scenario in tables/common/*.scn tables/doomaxe/*.scn tables/bonepiper/*.scn; do
    "$PDAC" run "$scenario" --record "$folder/a.pdr" >"$folder/out" 2>&1 && "$PDAC" replay "$folder/a.pdr" --scenario >"$folder/out" 2>&1
    verdict $? "$scenario comes back from its recording"
done

echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
