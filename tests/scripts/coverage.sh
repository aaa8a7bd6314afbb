#!/bin/sh
# The counts of a small table, worked out from its scenarios; and the scenarios under tables/ leave nothing out.
. tests/scripts/lib/checks.sh

mkdir "$scratch/in"
cp tests/analysis/door.xml "$scratch/in"
echo '<tables version="1"><include file="door.xml"/></tables>' >"$scratch/in/a<b.xml"
printf 'tables door.xml\nspawn a Door\nspawn idle Door\nat 0 send a knock\nat 5t send a knock\nat 9t expect a.has(Quiet)\n' \
    >"$scratch/in/twice.scn"
printf 'tables a<b.xml\nspawn a Door\nat 0 send a knock\nat 1t expect a.has(Rattling)\n' >"$scratch/in/once.scn"

cat >"$scratch/wanted" <<LCOV
FNDA:3,Door.Shut FNDA:5,Door.Shut.Quiet FNDA:3,Door.Shut.Rattling FNDA:0,Door.Broken FNDA:3,Door.Sound FNDA:3,Door.Echo
FNF:6 FNH:5 BRDA:6,0,0,3 BRDA:9,0,1,2 BRDA:9,0,2,0 BRDA:14,0,3,3 BRF:4 BRH:3
DA:4,3 DA:5,5 DA:6,3 DA:8,3 DA:9,0 DA:12,0 DA:13,3 DA:14,3 DA:16,3 LF:9 LH:7 end_of_record
LCOV
has_the_counts() {
    grep -v '^TN:\|^SF:\|^FN:' "$1/lcov.info" >"$scratch/found"
    tr ' ' '\n' <"$scratch/wanted" | diff - "$scratch/found"
}

check "the totals" exits 0 "covered 5 of 6 states (83%) and 3 of 4 transitions (75%)" \
    "$SANITIZED_PDAC" test "$scratch/in" --coverage "$scratch/out"
cp "$scratch/said" "$scratch/summary"
check "a missed state" grep -q 'door.xml:12:18: the state `Broken` is never entered' "$scratch/summary"
check "a missed transition" grep -q 'door.xml:9:38: this transition never fires' "$scratch/summary"
check "lcov" has_the_counts "$scratch/out"
check "the page keeps text as text" grep -qF 'a&lt;b.xml' "$scratch/out/index.html"
check "the diagrams show it" grep -q 'never entered' "$scratch/out/diagrams-1/index.html"
check "the same tables are drawn once" test ! -e "$scratch/out/diagrams-2"
check "on generated C" exits 0 "2 passed" "$PDAC" test "$scratch/in" --native --coverage "$scratch/native"
check "lcov from generated C" has_the_counts "$scratch/native"
check "a folder that cannot be made" exits 1 "wanted" "$PDAC" test "$scratch/in" --coverage "$scratch/wanted/out"

# A battle of bots exercises much and checks little, so it does not count.
set --
for scenario in tables/*/*.scn; do
    case $scenario in tables/bots/five-against-five.scn | tables/proofs/*) ;; *) set -- "$@" "$scenario" ;; esac
done
is_all_covered() {
    "$PDAC" test "$@" --coverage "$scratch/roster" | tee "$scratch/said"
    grep -q 'states (100%) and .* transitions (100%)' "$scratch/said" || return 1
    for tables in $(grep -l '<state ' tables/*/*.xml | grep -v '^tables/proofs/'); do
        grep -q "^SF:.*/$tables\$" "$scratch/roster/lcov.info" || { echo "no scenario loads $tables" && return 1; }
    done
}
check "the roster and the library are covered" is_all_covered "$@"
finish
