#!/bin/sh
# The prover finds what plain enumeration finds, on the same ticks: on tables that each hide a memory in another place,
# and on invented ones. For a longer search: FIRST_SEED=1000 SEEDS=2000, with the variables that tests/run.sh sets.
first=${FIRST_SEED:-1} seeds=${SEEDS:-16}
passed=0 failed=0 compared=0
folder=$(mktemp -d) || exit 1
trap 'rm -rf "$folder"' EXIT

# Status 3 means that there are too many runs to enumerate, which only invented tables are allowed.
compare() {
    "$BUILD/enumerate" "$1" >"$folder/log" 2>&1
    status=$?
    [ "$status" = 3 ] && [ "${2:-}" = invented ] && return 1
    [ "$status" = 0 ] && passed=$((passed + 1)) && return
    failed=$((failed + 1))
    echo "failed: $(basename "$1"), with status $status"
    cat "$folder/log"
}

cp tests/proofs/memory.xml "$folder"
sed -n 's/.*<character name="\([A-Za-z]*\)" extends="Shower">.*/\1/p' "$folder/memory.xml" >"$folder/characters"
while read -r character; do
    [ "$character" = Draw ] && last=3t || last=6t
    cat >"$folder/$character.scn" <<END
tables memory.xml
spawn a $character
explore send a one
explore send a two
within $last
never a.shown > 0 for 2t
measure shown = a.shown
END
    compare "$folder/$character.scn"
done <"$folder/characters"

"$BUILD/random-tables" "$folder/invented" "$first" "$seeds" >"$folder/log" || { cat "$folder/log" && exit 1; }
for seed in $(seq "$first" $((first + seeds - 1))); do
    stem=$folder/invented/$seed
    # Tables that compute with `now` have no states to merge across ticks, so most are rid of it.
    [ $((seed % 5)) = 0 ] || sed -i 's|now / 8|2t|g' "$stem.xml"
    # Likewise of draws, each of which multiplies the runs.
    [ $((seed % 4)) = 0 ] || sed -i 's|random(|abs(|g; s|chance(|is_likely(|g
        1a <function name="is_likely" is="odds ge 50%"><param name="odds"/></function>' "$stem.xml"
    awk -v seed="$seed" -f tests/proofs/questions.awk "$stem.scn" >"$stem-question.scn"
    compare "$stem-question.scn" invented && compared=$((compared + 1))
done
if [ $((2 * compared)) -lt "$seeds" ]; then
    failed=$((failed + 1))
    echo "failed: only $compared of $seeds invented tables were small enough to enumerate"
fi

echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
