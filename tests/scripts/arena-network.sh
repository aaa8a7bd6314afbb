#!/bin/sh
# Real processes of the arena, over ENet on loopback.
. tests/scripts/lib/checks.sh
. tests/scripts/lib/processes.sh
arena=$BUILD/arena
cd "$scratch" || exit 1

address_of() {
    says "$1" '^listening on 127.0.0.1:' >&2 && sed -n 's/^listening on //p' "$1"
}
same_result() {
    tail -n 2 "$@"
    grep -q '^tick 420$' "$1" && grep -q '^hash ' "$1" && [ "$(tail -n 2 "$1")" = "$(tail -n 2 "$2")" ]
}
has_confirmed() {
    [ -f "$1.hashes" ] && [ "$(wc -l <"$1.hashes")" -ge "$2" ]
}
# Every moment that this end confirmed is one that the server did, with the same hash.
agrees() {
    has_confirmed "$1" 60 && ! grep -vxFf server.hashes "$1.hashes"
}

# All the games run at once, since each takes real time.
start host "$arena" --bots --ticks 420 --host 0 --players 3 --hero 2
host=$pid
address=$(address_of host)
start second "$arena" --bots --ticks 420 --join "$address" --hero 9
second=$pid
start third "$arena" --bots --ticks 420 --join "$address" --hero 4
third=$pid

start odd-host "$arena" --bots --ticks 420 --host 0 --seed 1
odd_host=$pid
start odd-guest "$arena" --bots --ticks 420 --join "$(address_of odd-host)" --seed 2
odd_guest=$pid

start server "$arena" --server 0 --hashes server.hashes
server=$pid
address=$(address_of server)
join() {
    name=$1
    shift
    start "$name" "$arena" --bots --join "$address" --hashes "$name.hashes" "$@"
}

# ---- A server, whose second client is killed and comes back ----

join steady --hero 3
steady=$pid
check "a client gets the first seat" says steady '^playing in seat 1'
join victim --hero 10 --token 77
victim=$pid
check "another gets the second" says victim '^playing in seat 2'
check "and plays" soon has_confirmed victim 90
kill -9 "$victim"
check "it is killed" ends "$victim" 137

join late --hero 5
late=$pid
check "a late client does not get its seat" says late '^playing in seat 3'
join back --hero 10 --token 77
back=$pid
check "it rejoins in its own" says back '^playing in seat 2'
join watcher --spectate
watcher=$pid
for name in back late watcher; do check "$name plays on" soon has_confirmed $name 120; done
check "a port that is taken is refused" exits 1 "arena: 127.0.0.1:" "$arena" --server "${address#*:}"

kill "$steady" "$late" "$back"
for pid in $steady $late $back; do check "a client leaves" ends "$pid"; done
kill "$server"
check "the server stops" ends "$server"
check "and the spectator with it" ends "$watcher" 1
for name in steady victim back late watcher; do check "$name agrees with the server" agrees $name; done

# ---- Peers ----

for pid in $host $second $third; do check "a peer gets to the end" ends "$pid"; done
check "the second peer has the host's hash" same_result host second
check "and so has the third" same_result host third
for name in host second third steady back late watcher; do
    check "$name leaves no effect behind" grep '^effects: .* and 0 on entities that have gone' $name
done

for pid in $odd_host $odd_guest; do check "peers that start differently give up" ends "$pid" 1; done
check "and say why" grep '^arena: .*differ' odd-guest
finish
