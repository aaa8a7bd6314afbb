#!/bin/sh
# How the cost of a tick grows with the world and with the work.
set -e
bin=$BUILD/bench

# w2 ENTITIES LOAD TICKS: nanoseconds a tick.
w2() {
    said=$("$bin/w2_pushdown" "$@")
    echo "${said%% *}"
}

for heroes in 100 1000 10000; do
    said=$("$bin/w3_pushdown" $heroes 300)
    echo "$said" | awk -v heroes=$heroes '{
        printf "W3, %d heroes and %d entities in all: median tick %.3f ms, worst %.3f ms; %d entities a millisecond\n",
            heroes, $4, $1 / 1e6, $3 / 1e6, $4 * 1e6 / $1 }'
done

for entities in 1000 10000 100000 1000000; do
    ticks=$((20000000 / entities))
    idle=$(w2 $entities 0 1000) light=$(w2 $entities 10 $ticks) busy=$(w2 $entities 100 $ticks)
    awk -v n=$entities -v idle="$idle" -v light="$light" -v busy="$busy" 'BEGIN {
        printf "W2, %d entities: %.0f ns an input when 1%% act, %.0f when 10%% do; an idle tick costs %.3f%% of that one\n",
            n, light / (n / 100), busy / (n / 10), 100 * idle / busy }'
done
