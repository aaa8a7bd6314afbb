#!/bin/sh
# The prover's speed on one core, and the whole process's peak memory for each state.
set -e
echo "pdac prove"
for scenario in tests/bench/duel.scn tables/proofs/ironheron-has-no-endless-combo.scn; do
    said=$("$BUILD/pdac" prove "$scenario" --cost)
    printf '%s\n' "$said" | awk -v name="$scenario" '/ states, up to / { states = $1 } END { print name ": " states " states, " $0 }'
done
