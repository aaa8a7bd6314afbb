#!/bin/sh
# A finding shows the lines that cause it, and one knot of cycles is one finding however large it is.
# What is and is not found is in tests/diagnostics.
. tests/scripts/lib/checks.sh

"$PDAC" check tests/diagnostics/findings.xml >"$scratch/found" 2>&1
for note in '19:25: note: on `ping`, `Idle` sends `pong` to sender' \
    '20:25: note: on `pong`, `Idle` sends `ping` to sender' \
    '21:26: note: on `sting`, `Idle` pushes `Stung` on sender' \
    '25:47: note: on entry, `Stung` sends `sting` to source' \
    '10:8: note: it is entered here' \
    '46:46: note: `Tick` pushes `Tock`' \
    '47:66: note: `Tock` pushes `Tick`' \
    '37:8: note: this fires only after another transition has taken it'; do
    check "$note" grep -qF "findings.xml:$note" "$scratch/found"
done

awk -v n=3000 'BEGIN {
    print "<tables version=\"1\"><character name=\"C\"><on input=\"i0\" priority=\"1\" pass=\"true\" push=\"S0\"/>"
    for (i = 0; i < n; i++) {
        printf "<on input=\"i%d\"><send input=\"i%d\" to=\"sender\"/><send input=\"i%d\"/></on>\n", i, (i + 1) % n, i * 7 % n
        printf "<state name=\"S%d\" duration=\"1s\"><enter><push state=\"S%d\"/></enter></state>\n", i, (i + 1) % n
    }
    print "</character>"
    for (i = 0; i < n; i++) printf "<input name=\"i%d\"/>\n", i
    print "</tables>"
}' >"$scratch/knots.xml"
"$SANITIZED_PDAC" check "$scratch/knots.xml" >"$scratch/found" 2>&1
for code in endless-bounce stack-overflow; do
    check "one $code" test "$(grep -c "warning\[$code\]" "$scratch/found")" = 1
done
check "a long chain is cut short, and says so" grep -q 'and 2988 more steps' "$scratch/found"
finish
