#!/bin/sh
# Real processes play over ENet on loopback: three peers, and a server one of whose clients is killed and comes back.
passed=0 failed=0
end=$BUILD/net/enet-end
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

check() {
    what=$1
    shift
    if "$@"; then passed=$((passed + 1)); else failed=$((failed + 1)) && echo "FAILED: $what"; fi
}

# Prints the second word of a log's first line that starts so, once it is there.
await() {
    tries=0
    until grep -qs "^$2 " "$work/$1" || [ $((tries += 1)) -gt 600 ]; do sleep 0.1; done
    awk -v start="$2 " 'index($0, start) == 1 { print $2; exit }' "$work/$1"
}

# The second log has at least 50 hashes, and the first has them all.
agree() {
    grep '^hash' "$work/$2" | head -n 200 >"$work/hashes"
    [ "$(wc -l <"$work/hashes")" -ge 50 ] && ! grep -qvxFf "$work/$1" "$work/hashes"
}

timeout 120 "$end" peer 2 400 >"$work/host" &
host=$!
port=$(await host port)
timeout 120 "$end" join "$port" 400 1 >"$work/second" &
second=$!
check "the third peer finishes" timeout 120 "$end" join "$port" 400 2 >"$work/third"
check "the second peer finishes" wait $second
check "the first peer finishes" wait $host
for peer in second third; do
    check "the $peer peer agrees" agree host $peer
    check "the $peer peer ends alike" grep -qxF "$(grep '^hash 400 ' "$work/host")" "$work/$peer"
done

timeout 120 "$end" server 3 1000000 >"$work/server" &
server=$!
port=$(await server port)
"$end" join "$port" 1000000 11 >"$work/steady" &
steady=$!
await steady player >/dev/null
"$end" join "$port" 1000000 22 >"$work/killed" &
killed=$!
seat=$(await killed player)
await server "hash $(($(await killed hash) + 200))" >/dev/null
kill -9 $killed
"$end" join "$port" 1000000 22 >"$work/back" &
back=$!
check "the killed client gets its seat back" [ "$(await back player)" = "${seat:-none}" ]
tries=0
until [ "$(wc -l <"$work/back")" -gt 220 ] || [ $((tries += 1)) -gt 600 ]; do sleep 0.1; done
kill $steady $back $server
wait 2>/dev/null
for client in steady back; do check "the $client client agrees with the server" agree server $client; done

echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
