#!/bin/sh
# Memory, the size of the code, and how generated code grows with the tables.
set -e
bin=$BUILD/bench
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

code_bytes() { size -A "$@" | awk '/^.text/ { sum += $2 } END { print sum }'; }
milliseconds() { echo $(($(date +%s%N) / 1000000)); }

# build TITLE FILE [FLAG]
build() {
    start=$(milliseconds)
    "$BUILD/pdac" gen "$2" -o "$folder"
    generated=$(milliseconds) source=$folder/$(basename "$2" .xml).c
    cc -O2 ${3:+"$3"} -Iruntime/include -c -o "$folder/tables.o" "$source"
    echo "$1: $((generated - start)) ms to generate $(($(wc -c <"$source") / 1024)) KB of C," \
        "$(($(milliseconds) - generated)) ms to compile it to $(($(code_bytes "$folder/tables.o") / 1024)) KB of code"
}

# A ring of states, each with an input, a timer and an action.
ring() {
    awk -v n="$1" 'BEGIN {
        print "<tables version=\"1\"><input name=\"next\"/><character name=\"Ring\" initial=\"S0\"><attribute name=\"laps\"/>"
        for (i = 0; i < n; i++)
            printf "<state name=\"S%d\"><on input=\"next\" to=\"S%d\"><add var=\"laps\" value=\"%d\"/></on><on after=\"1s\" to=\"S0\"/></state>\n",
                i, (i + 1) % n, i + 1
        print "</character></tables>" }' >"$folder/ring.xml"
}

echo "Bytes an entity: W1 $(BYTES=1 "$bin/w1_pushdown" 100000 1), W2 $(BYTES=1 "$bin/w2_pushdown" 100000 1 1)"
echo "The core's code: $(code_bytes "$BUILD"/obj/runtime/core/*.o) bytes"
build "The roster" tests/bench/w3.xml
build "The roster on the shared engine" tests/bench/w3.xml -DPDA_SHARED_ENGINE
for states in 10 100 1000; do
    ring $states
    build "$states states" "$folder/ring.xml"
done
