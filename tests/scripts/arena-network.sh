#!/bin/sh
# Real processes of the arena, over ENet on loopback. Each step waits for what the last one prints, and no check counts
# on which process runs first, so any of them may be held up, for less than their timeout.
. tests/scripts/lib/checks.sh
. tests/scripts/lib/processes.sh
cp -R tables "$scratch/tables" && mkdir -p "$scratch/examples/arena" &&
    cp -R examples/arena/tables "$scratch/examples/arena/tables" && cd "$scratch" || exit 1

play() {
    name=$1
    shift
    start "$name" "$BUILD/arena" --bots --timeout 30 --hashes "$name.hashes" "$@"
}
address_of() {
    says "$1" '^listening on 127.0.0.1:' >&2 && sed -n 's/^listening on //p' "$1"
}
all_end() {
    what=$1 wanted=$2
    shift 2
    for process; do check "$what" ends "$process" "$wanted"; done
}
# It ends with the hash of that tick, as another end confirmed it.
ends_with() {
    tail -n 2 "$1"
    [ "$(tail -n 2 "$1")" = "$(printf 'tick %s\nhash %s' "$2" "$(sed -n "s/^$2 //p" "$3.hashes")")" ]
}
has_confirmed() {
    [ -f "$1.hashes" ] && [ "$(wc -l <"$1.hashes")" -ge "$2" ]
}
# Every moment that this end confirmed is one that the server did, with the same hash.
agrees() {
    has_confirmed "$1" 60 && ! grep -vxFf server.hashes "$1.hashes"
}

# ---- Peers. These games run while the server's does, since each takes real time. ----

play host --ticks 420 --delay 0 --host 0 --players 3 --hero 2
peers=$pid
play second --ticks 420 --delay 0 --join "$(address_of host)" --hero Ironheron --lag 50 --loss 10
peers="$peers $pid"
play third --ticks 420 --delay 0 --join "$(address_of host)" --hero 4
peers="$peers $pid"

play lock-host --ticks 120 --host 0 --lockstep
peers="$peers $pid"
play lock-guest --ticks 120 --join "$(address_of lock-host)" --lockstep
peers="$peers $pid"

# ---- A server, whose second client is killed and comes back ----

play server --server 0
server=$pid
address=$(address_of server)
play steady --join "$address" --hero 3
clients=$pid
check "a client gets the first seat" says steady '^playing in seat 1'
play victim --join "$address" --hero 10 --token 77
check "another gets the second" says victim '^playing in seat 2'
check "and plays" soon has_confirmed victim 90
kill -9 "$pid"
check "it is killed" ends "$pid" 137

play late --join "$address" --hero 5 --side red
clients="$clients $pid"
check "a late client does not get its seat" says late '^playing in seat 3'
play back --join "$address" --hero 10 --token 77
clients="$clients $pid"
check "it rejoins in its own" says back '^playing in seat 2'
play watcher --join "$address" --spectate
watcher=$pid
for name in steady back late watcher; do check "$name plays on" soon has_confirmed $name 120; done
check "a port that is taken is refused" exits 1 "arena: 127.0.0.1:" "$BUILD/arena" --server "${address#*:}"

sed -i 's/"winning_score" value="[0-9]*"/"winning_score" value="7"/' examples/arena/tables/match.xml
play stranger --join "$address" --tables examples/arena/tables/arena.xml
check "a client with other tables is refused" ends "$pid" 1
check "and told why" grep '^arena: the other side has different tables' stranger

# A server keeps two seconds, so a client that is held up for longer is right to say that it missed the tick.
goal=$(($(wc -l <server.hashes) + 120))
play brief --join "$address" --ticks $goal --spectate
check "a client stops by itself" soon is_gone "$pid"
reaches_goal() {
    ends_with brief $goal server || grep "too far past tick $goal" brief
}
check "with the server's hash of its tick" reaches_goal

kill $clients
all_end "a client leaves" 0 $clients
kill "$server"
check "the server stops" ends "$server"
check "and the spectator with it" ends "$watcher" 1
for name in steady victim back late watcher; do check "$name agrees with the server" agrees $name; done

# ---- How the peers fared ----

all_end "a peer gets to the end" 0 $peers
for name in host second third; do check "$name has the host's hash" ends_with $name 420 host; done
# With no input delay, whoever runs the first tick first has to guess the others' heroes.
check "though they guessed wrongly on the way" grep '^[1-9][0-9]* rollbacks' host second third
check "players are on opposite sides" grep '^seat 2, .* for red' host
check "peers in lockstep agree" ends_with lock-guest 120 lock-host
check "and never guess" [ "$(cat lock-host lock-guest | grep -c '^0 rollbacks')" = 2 ]
for name in host second third steady back late watcher; do
    check "$name leaves no effect behind" grep '^effects: .* and 0 on entities that have gone' $name
done

play odd-host --host 0 --seed 1
peers=$pid
play odd-guest --join "$(address_of odd-host)" --seed 2
peers="$peers $pid"
play true-host --host 0
peers="$peers $pid"
play stray-guest --join "$(address_of true-host)" --stray 20
all_end "peers that start or go on differently give up" 1 $peers $pid
check "the first say why" grep '^arena: .*different .* first state' odd-guest
check "the second leave saves that show where" exits 1 "red_score" "$PDAC" diff desync-0.save desync-1.save
finish
