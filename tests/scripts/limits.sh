#!/bin/sh
# The generator takes tables at each of its limits, and refuses those past one without a crash.
. tests/scripts/lib/checks.sh
file=$scratch/big.xml

# repeat N TEXT, in which @ is the count from 1 and ~ the one before it.
repeat() {
    awk -v n="$1" -v text="$2" 'BEGIN {
        parts = split(text, part, /[@~]/); marks = text; gsub(/[^@~]/, "", marks)
        for (i = 1; i <= n; i++) {
            for (p = 1; p < parts; p++) printf "%s%d", part[p], i - (substr(marks, p, 1) == "~")
            printf "%s", part[parts]
        }
    }'
}
constant() { printf '<const name="c" value="%s"/>' "$1"; }
character() { printf '<character name="C">%s</character>' "$1"; }

elements() { character "<on after=\"1t\">$(repeat $(($1 - 3)) '<if when="true">')$(repeat $(($1 - 3)) '</if>')</on>"; }
states() { repeat "$1" '<state name="S">'; repeat "$1" '</state>'; }
brackets() { constant "$(repeat "$1" '(')1$(repeat "$1" ')')"; }
signs() { constant "$(repeat "$1" '- ')1"; }
negations() { constant "$(repeat "$1" 'not ')true"; }
sums() { constant "$(repeat "$1" '1+')1"; }
calls() { constant "$(repeat "$1" 'abs(')1$(repeat "$1" ')')"; }
members() { character "<attribute name=\"e\" type=\"entity\"/><on after=\"1t\" when=\"$(repeat "$1" 'e.')e == e\"/>"; }
functions() { echo '<function name="f0" is="1"/>'; repeat $(($1 - 1)) '<function name="f@" is="f~()"/>'; }
forward_constants() { repeat "$1" '<const name="c~" value="c@"/>'; echo "<const name=\"c$1\" value=\"1\"/>"; }
forward_attributes() { character "$(repeat "$1" '<attribute name="a~" value="a@"/>')<attribute name=\"a$1\"/>"; }
heirs() { echo '<character name="C0"/>'; repeat "$1" '<character name="C@" extends="C~"/>'; }
state_heirs() { repeat "$1" '<state name="S~" extends="S@"/>'; echo "<state name=\"S$1\"/>"; }
name() { echo "<input name=\"$(repeat "$1" a)\"/>"; }
text() { constant "'$(repeat "$1" a)'"; }
parameters() { echo "<input name=\"i\">$(repeat "$1" '<param name="p@"/>')</input>"; }
variables() { echo "<state name=\"S\">$(repeat "$1" '<var name="v@"/>')</state>"; }
attributes() { character "$(repeat "$1" '<attribute name="a@"/>')"; }
lets() { character "<on after=\"1t\">$(repeat "$1" '<let name="v@" value="now"/>')</on>"; }
cooldowns() { character "$(repeat "$1" '<cooldown name="q@" time="1s"/>')"; }
items() { echo "<const name=\"c\" values=\"$(repeat "$1" '@ ')\"/>"; }
inputs() { repeat "$1" '<input name="i@"/>'; }
actions() { repeat "$1" '<action name="a@"/>'; }
characters() { repeat "$1" '<character name="C@"/>'; }
settings() { echo "<input $(repeat "$1" 'a@="" ')/>"; }
groups() { echo "<input name=\"a\"/><input name=\"p\" pattern=\"$(repeat "$1" '(')a$(repeat "$1" ')')\"/>"; }
pattern() { echo "<input name=\"a\"/><input name=\"p\" pattern=\"a{$1}\"/>"; }
includes() {
    for level in $(seq 1 "$1"); do echo "<tables><include file=\"$((level + 1)).xml\"/></tables>" >"$scratch/$level.xml"; done
    echo '<tables><include file="big.xml"/></tables>' >"$scratch/$1.xml"
    echo '<include file="1.xml"/>'
}
# Each function calls the one before it twice, so that to unfold or evaluate the last takes 2 ^ N steps.
doubling() {
    echo '<function name="f0" is="n + 1"><param name="n"/></function>'
    repeat "$1" '<function name="f@" is="f~(n) + f~(n + 1)"><param name="n"/></function>'
    constant "f$1(1)"
}

write() { { echo '<tables version="1">'; "$1" "$2"; echo '</tables>'; } >"$file"; }
takes() { write "$1" "$2" && exits 0 '' "$SANITIZED_PDAC" gen "$file" -o "$scratch/out"; }
refuses() { write "$1" "$2" && exits 1 "${3:-error[limit]}" "$SANITIZED_PDAC" check "$file"; }

while read -r shape most; do
    check "$most $shape are taken" takes "$shape" "$most"
    check "one more than $most $shape is refused" refuses "$shape" $((most + 1))
done <<LIMITS
elements 64
states 32
functions 32
heirs 32
name 200
text 4000
parameters 30
variables 30
attributes 1024
lets 1024
cooldowns 255
items 1024
includes 64
LIMITS
for shape in brackets signs negations sums calls members; do
    check "190 $shape are taken" takes $shape 190
done
for shape in brackets signs negations sums calls members elements states forward_constants forward_attributes \
    state_heirs heirs functions settings inputs actions; do
    check "30,001 $shape are refused" refuses $shape 30001
done
check '60,001 characters are refused' refuses characters 60001
check 'a deep pattern is refused' refuses groups 30001 'error['
check 'a pattern of 4,096 states is taken' takes pattern 4096
check 'one of 4,097 is refused' refuses pattern 4097 'error[pattern-too-large]'
check 'calls that double 8 times are taken' takes doubling 8
check 'calls that double 30 times are refused' refuses doubling 30
head -c $((64 * 1024 * 1024 + 1)) /dev/zero >"$file"
check 'a file of over 64 MiB is refused' exits 1 'error[limit]' "$SANITIZED_PDAC" check "$file"
finish
