#!/bin/sh
# pdac without memory, on a full disk and in a folder that it may not write. It must name the cause, and leave earlier
# output as it was. The runtime's own allocations are refused in tests/unit/memory_test.c.
. tests/scripts/lib/checks.sh
${CC:-cc} -shared -fPIC tests/scarcity/refuse.c -o "$scratch/refuse.so" || exit 1
cp tests/compat/recording-1/* "$scratch"
cd "$scratch" || exit 1
cat >door.xml <<'TABLES'
<tables version="1">
  <input name="knock"/>
  <character name="Door" initial="Shut"><state name="Shut"><on input="knock" to="Open"/></state>
    <state name="Open" final="true"/></character>
</tables>
TABLES
printf 'tables door.xml\nspawn a Door\nexplore send a knock\nwithin 5t\npossible a.has(Open)\n' >door.scn

# Each run has all that it needs but one allocation. It fails for that reason, or does as well as with it.
survives_each_refusal() {
    rm -rf out wanted && mkdir out && "$PDAC" "$@" >out/printed && mv out wanted || return
    number=0
    while :; do
        number=$((number + 1))
        rm -rf out refused && mkdir out
        LD_PRELOAD=$scratch/refuse.so REFUSE=$number REFUSED=refused "$PDAC" "$@" >out/printed 2>complaint
        status=$?
        [ -e refused ] || break
        case $status in
        0) diff -r wanted out ;;
        1 | 3) grep -qi memory complaint out/printed && [ -z "$(find out -name '.pdac-*')" ] ;;
        *) false ;;
        esac || { echo "without allocation $number, the status is $status" && cat complaint out/printed && return 1; }
    done
    [ "$number" -gt 10 ]
}

for command in 'gen door.xml -o out' 'gen door.xml -o out --bytecode' 'run duel.scn --record out/duel.pdr' \
    'test duel.scn --rollback 2' 'replay duel.pdr' 'diff duel.pdr duel.pdr' 'prove door.scn -o out' \
    'sim door.scn --runs 2 --threads 1 -o out' 'frames duel.xml'; do
    # shellcheck disable=SC2086
    check "$command, short of memory" survives_each_refusal $command
done

# No file can grow, as on a full disk. What is said goes through a pipe, which the limit does not touch.
without_room() {
    said=$(trap '' XFSZ && ulimit -f 0 && "$@" 2>&1)
    status=$?
    echo "$said"
    return $status
}

# Root may write anywhere, unless it gives that right up.
without_the_right() {
    [ "$(id -u)" != 0 ] || set -- setpriv --bounding-set=-dac_override --inh-caps=-dac_override "$@"
    chmod a-w out
    "$@"
    status=$?
    chmod u+w out
    return $status
}

# leaves_all_as_it_was HARDSHIP CAUSE ARGUMENTS...
leaves_all_as_it_was() {
    hardship=$1 cause=$2
    shift 2
    rm -rf out wanted && mkdir out && echo earlier | tee out/door.c out/door.pda out/door.csv out/index.html &&
        cp -r out wanted && exits 1 "$cause" "$hardship" "$SANITIZED_PDAC" "$@" && diff -r wanted out
}

for command in 'gen door.xml -o out' 'gen door.xml -o out --bytecode' 'gen door.xml -o out --lang csharp' \
    'viz door.xml -o out' 'prove door.scn -o out' 'sim door.scn --runs 2 -o out' 'test duel.scn --coverage out' \
    'new out'; do
    # shellcheck disable=SC2086
    check "$command, on a full disk" leaves_all_as_it_was without_room 'File too large' $command
    # shellcheck disable=SC2086
    check "$command, without the right" leaves_all_as_it_was without_the_right 'Permission denied' $command
done
check 'a recording, without the right' leaves_all_as_it_was without_the_right 'Permission denied' \
    run duel.scn --record out/duel.pdr
check 'a recording, on a full disk' exits 1 'No space left' "$SANITIZED_PDAC" run duel.scn --record /dev/full
check 'generated C, on a full disk' exits 1 'File too large' without_room "$SANITIZED_PDAC" test duel.scn --native

to_a_full_disk() {
    "$SANITIZED_PDAC" "$@" >/dev/full
}
for command in 'run duel.scn' 'test duel.scn' 'frames duel.xml' 'replay duel.pdr --scenario' \
    'check door.xml --format json' --help; do
    # shellcheck disable=SC2086
    check "what $command prints, on a full disk" exits 1 'No space left' to_a_full_disk $command
done
finish
