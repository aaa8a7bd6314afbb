#!/bin/sh
# Frame data is held to the engine: each row that has all its times becomes a scenario, which must pass.
. tests/scripts/lib/checks.sh
tables=$PWD/tests/analysis/moves.xml

"$SANITIZED_PDAC" frames "$tables" --format csv >"$scratch/rows.csv"
awk -F, -v tables="$tables" -v folder="$scratch" '$4 $5 $6 ~ /^[0-9]+$/ {
    file = folder "/" $2 ".scn"
    print "tables " tables "\nspawn foe Target\nspawn me Fighter with foe: foe\nat 0 send me " $3 > file
    print "at " $7 - 1 "t expect me.depth > 0\nat " $7 "t expect me.depth == 0" > file
    print "at 99t expect foe.first == " $4 "t and foe.last == " $4 + $5 - 1 "t" > file
    print "at 99t expect " $4 " + " $5 " + " $6 " == " $7 > file
}' "$scratch/rows.csv"
check "the engine agrees" exits 0 "10 passed, 0 failed" "$PDAC" test "$scratch"

has_row() { grep -qxF -- "$1" "$scratch/rows.csv"; }
check "a cancel, a cost and a cooldown, quoted" has_row \
    "Fighter,Plain,plain,4,1,11,16,\"quit 6-13 if mood != 'a|b, \"\"c\"\"'\",20 mana,60 (2 charges)"
check "a phase's window counts from the skill's start" has_row 'Fighter,Phased,phased,5,3,10,18,quit 11-17,,'
check "a skill that never acts, and spends its cooldown as it ends" has_row 'Fighter,Buff,buff,,,,60,,,60 (2 charges)'
check "what waits for the player" has_row 'Fighter,Aimed,aimed,0,?,?,?,,,'
check "an untimed state is no skill" exits 1 "" grep Untimed "$scratch/rows.csv"
check "Markdown keeps text in its cell" exits 0 "'a\\|b" "$PDAC" frames "$tables"
check "the roster's Jab" exits 0 "| Jab | attack | 4 | 1 | 11 | 16 | attack 6-13 to Cross;" \
    "$SANITIZED_PDAC" frames tables/roster.xml
check "tables without skills" exits 0 "No input starts" "$PDAC" frames tables/common/actions.xml
check "an unknown format" exits 2 "markdown" "$PDAC" frames "$tables" --format pdf
check "faulty tables" exits 1 "error[" "$PDAC" frames tests/diagnostics/names.xml

cat >"$scratch/endless.xml" <<'XML'
<tables version="1"><input name="a"/><character name="C">
  <on input="a"><push state="Round"/><push state="Deep"/><push state="Spin"/></on>
  <state name="Round"><state name="A"><on after="0" to="B"/></state><state name="B"><on after="1t" to="A"/></state></state>
  <state name="Deep"><run><wait for="1t"/><call state="Deep"/><call state="Deep"/></run></state>
  <state name="Spin" duration="1s"><run><repeat><repeat><wait for="0"/></repeat></repeat></run></state>
</character></tables>
XML
check "skills without an end" exits 0 "C,Deep,a,,,,?," "$SANITIZED_PDAC" frames "$scratch/endless.xml" --format csv
finish
