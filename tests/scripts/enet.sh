#!/bin/sh
# Real processes play over ENet on loopback: three peers, and a server one of whose clients is killed and comes back.
# Each step waits for what the last one prints, so any of them may be held up, for less than their timeout of 30 s.
. tests/scripts/lib/checks.sh
. tests/scripts/lib/processes.sh
end=$BUILD/net/enet-end
cd "$scratch" || exit 1

# word_after NAME WORD: on the first line that starts so, once it is there.
word_after() {
    says "$1" "^$2 " >&2 && awk -v word="$2" '$1 == word { print $2; exit }' "$1"
}
# The second's first hashes are all among the first's.
agree() {
    says "$2" '^hash' 101 && grep '^hash' "$2" | head -n 100 >hashes && soon has_all "$1"
}
has_all() {
    ! grep -qvxFf "$1" hashes
}

start host "$end" peer 2 400
peers=$pid
port=$(word_after host port)
for name in second third; do
    start $name "$end" join "$port" 400 1
    peers="$peers $pid"
done
for pid in $peers; do check "a peer finishes" ends "$pid"; done
for name in second third; do
    check "the $name peer agrees" agree host $name
    check "the $name peer ends alike" grep -xF "$(grep '^hash 400 ' host || echo none)" $name
done

start server "$end" server 3 1000000
port=$(word_after server port)
start steady "$end" join "$port" 1000000 11
check "a client plays" says steady '^player 0'
start killed "$end" join "$port" 1000000 22
check "a second agrees with the server" agree server killed
kill -9 "$pid"
start back "$end" join "$port" 1000000 22
check "it is killed, and gets its seat back" says back '^player 1'
for name in steady back; do check "the $name client agrees with the server" agree server $name; done

check "an end that closes is heard to leave" "$BUILD/net/enet-farewell"
finish
