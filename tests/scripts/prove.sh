#!/bin/sh
# `pdac prove` and `pdac sim` as a designer uses them. A claim in tests/proofs states its verdict in its comment.
# shellcheck disable=SC2016
. tests/scripts/lib/checks.sh
pdac=${SANITIZED_PDAC:-$PDAC}
cp tests/proofs/*.xml "$scratch"

# says STATUS PATTERN ARGUMENT...
says() {
    status=$1 pattern=$2
    shift 2
    "$pdac" "$@" >"$scratch/said" 2>&1
    [ $? = "$status" ] && grep -q -e "$pattern" "$scratch/said" || ! cat "$scratch/said"
}

# given LINE...: writes $scn.
scn=$scratch/question.scn
given() { printf '%s\n' "$@" >"$scn"; }

gives_stated_verdicts() {
    out=$scratch/out/$(basename "$1" .scn)
    grep -q '# fails' "$1" && status=1 || status=0
    says "$status" ' states, up to ' prove "$1" -o "$out" || return
    sed -n 's/^\(never\|possible\) .*# //p' "$1" >"$scratch/stated"
    sed -n 's/^\([a-z][a-z]*\) .* # \(at [0-9]*t\):.*/\1 \2/p; t; s/^\([a-z][a-z]*\) .*/\1/p' "$scratch/said" |
        diff "$scratch/stated" - || return
    grep -n ' at ' "$scratch/stated" | while IFS=': ' read -r claim _ _ tick; do
        tail -n 1 "$out/claim-$claim.scn" | grep "^at $tick expect " && "$pdac" test "$out/claim-$claim.scn" || exit
    done || return
    says "$status" ' passed, ' test "$1"
}

for file in tests/proofs/*.scn; do check "$file" gives_stated_verdicts "$file"; done

given 'tables opening.xml' 'spawn a Door' 'at 0 push a Barred' 'at 0 set a.key = 1' 'at 1t set a.key = 0' \
    'explore send a knock with force: 1 / a.key every 4t' 'never a.knocks == 1'
check "a blocked call's arguments are evaluated" says 1 'divides by zero' prove "$scn"

# ---- Limits: none of them may end in "holds" ----

cat >"$scratch/counter.xml" <<'END'
<tables version="1">
  <const name="gain" value="(1 + 0) * 1"/>
  <input name="up"/>
  <input name="split"/>
  <character name="Counter" initial="Counting">
    <attribute name="n"/>
    <attribute name="seen" type="time"/>
    <state name="Counting">
      <on input="up"><add var="n" value="gain"/></on>
      <on input="split"><set var="n" value="6 / (2 - n)"/></on>
    </state>
  </character>
</tables>
END
given 'tables counter.xml' 'spawn a Counter' 'explore send a up' 'never a.n < 0' 'possible a.n == 3'
check "--max-states" says 3 '^unknown never' prove "$scn" --max-states 50
check "what was found before a limit stands" grep '^holds possible.*at 2t' "$scratch/said"
check "--max-memory" says 3 'stopped by the memory limit' prove "$scn" --max-memory 1
check "a bad limit" says 2 'max-states' prove "$scn" --max-states 0

# The folder is made before the search, which is the sign that it has begun. A signal that comes early is ignored.
interrupt() {
    : >"$scratch/said"
    "$pdac" prove "$scn" -o "$scratch/begun" >"$scratch/said" 2>&1 &
    prover=$!
    until [ -d "$scratch/begun" ] || [ -s "$scratch/said" ]; do sleep 0.1; done
    while [ ! -s "$scratch/said" ] && kill -INT "$prover"; do sleep 0.2; done
    wait "$prover"
    [ $? = 3 ] && grep ': interrupted' "$scratch/said"
}
check "Ctrl-C" interrupt

given 'tables counter.xml' 'spawn a Counter' 'explore send a up every 2t' 'within 4t' 'never a.n > 3' 'possible a.n == 3'
check "a verdict names its scope" says 0 '^holds never.*# within 4t, with calls only every 2t' prove "$scn"
given 'tables counter.xml' 'spawn a Counter' 'explore set a.seen = now' 'never a.seen < 0'
check "a stored now is exact" says 3 'question.scn:3 computes with `now`' prove "$scn" --max-states 50
given 'tables counter.xml' 'spawn a Counter' 'at 500t send a up' 'never a.n > 0'
check "an idle world waits for its at lines" says 1 'at 500t' prove "$scn"
given 'tables counter.xml' 'spawn a Counter' 'never now > 90t'
check "and for a claim's now" says 1 'at 91t' prove "$scn"

# ---- Faults and mistakes ----

given 'tables counter.xml' 'spawn a Counter' 'explore send a up' 'explore send a split' 'within 3t' 'never a.n > 99'
check "a fault fails" says 1 '^fails no fault: divide-by-zero at .*counter.xml:10 .* at 2t' prove "$scn" -o "$scratch/f"
check "and has a scenario" says 0 '^1 passed' test "$scratch/f/fault.scn"
given 'tables counter.xml' 'spawn a Counter' 'explore send a up' 'possible a.n == 1' 'at 3t expect a.n < 4'
check "an expect is for every run" says 1 '^fails expect a.n < 4' prove "$scn"
given 'tables counter.xml' 'spawn a Counter' 'within 1t' 'never a.n > 0'
check "an old run is removed" says 0 '^holds' prove "$scn" -o "$scratch/f"
check "so that it cannot mislead" test ! -e "$scratch/f/fault.scn"
given 'tables counter.xml' 'spawn a Counter' 'never 1 / a.n > 0'
check "a claim without a value" says 1 'divides by zero' prove "$scn"
given 'tables counter.xml' 'spawn a Counter'
check "no claims" says 1 'has no `never`' prove "$scn"

# ---- Simulations. Ten fair coins: 5 heads on average, and the first by 90% of the ticks. ----

given 'tables counter.xml' 'spawn a Counter' 'explore send a up' 'within 9t' 'possible a.n >= 1' 'never a.n > 10' \
    'measure total = a.n' 'measure started = a.n > 0' 'measure length = now'
check "a simulation" says 0 '^ *0.0% .*a.n > 10' sim "$scn" --runs 2000 --threads 1 -o "$scratch/one"
means_are_right() {
    awk -F, 'NR > 1 { first += $2 == "0.0000"; total += $4; started += $5; if ($3 != "" || $6 != "0.1500") exit 1 }
        END { print first, total, started
              exit !(NR == 2001 && first > 900 && first < 1100 && total > 9700 && total < 10300 &&
                     started > 1770 && started < 1830) }' "$scratch/one/question.csv"
}
check "its values" means_are_right
check "on three threads" says 0 ' 5.00 .*total' sim "$scn" --runs 2000 --threads 3 -o "$scratch/three"
check "gives the same files" diff -r "$scratch/one" "$scratch/three"
check "its plot is XML" xmllint --noout "$scratch/one/question.svg"
check "another seed" says 0 total sim "$scn" --runs 2000 --seed 5 -o "$scratch/three"
check "gives other runs" test "$(cksum <"$scratch/one/question.csv")" != "$(cksum <"$scratch/three/question.csv")"
check "a sweep" says 0 '^gain = 2.5: 20 runs' sim "$scn" --runs 20 --sweep gain=1..2.5:0.5 -o "$scratch/swept"
check "scales each run" awk -F, 'NR > 1 { if ($2 == 1) base[$1] = $5; if ($5 != base[$1] * $2) wrong = 1; sum += $5 }
    END { exit wrong || NR != 81 || !sum }' "$scratch/swept/question.csv"
check "an unknown constant" says 2 'no constant `loss`' sim "$scn" --sweep loss=1..2:1
check "the wrong unit" says 2 'is a number' sim "$scn" --sweep gain=1s..2s:1s
check "no step" says 2 'STEP must be above 0' sim "$scn" --sweep gain=1..2:0
given 'tables counter.xml' 'spawn a Counter' 'explore send a up' 'explore send a split' 'within 1s' 'measure n = a.n'
check "a fault in a simulation" says 1 'divide-by-zero' sim "$scn" --runs 100

finish
