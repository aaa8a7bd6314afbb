#!/bin/bash
# Runs the benchmarks for `make bench` (all) and `make bench-quick` (quick), and writes $BUILD/bench.tsv.
# The programs of a group take turns on one core. A ratio is the peer's time over ours, the median of the rounds.
set -eu
# A large world asks for huge pages, so the peers' malloc is told to do the same.
export LC_ALL=C GLIBC_TUNABLES=glibc.malloc.hugetlb=1
here=$(dirname "$0") bin=$BUILD/bench table=$BUILD/bench.tsv
rounds=$([ "$1" = all ] && echo 5 || echo 3)
pin=(taskset -c "$(taskset -cp $$ | sed 's/.*[ ,-]//')")

median() { sort -g | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }

# timed CHECKSUM COMMAND: prints its time. A checksum of - is not checked.
timed() {
    local expected=$1 time sum
    read -r time sum _ < <("${pin[@]}" sh -c "$2")
    [ -n "$time" ] && { [ "$expected" = - ] || [ "$sum" = "$expected" ]; } && echo "$time" && return
    echo "$2 gave the checksum $sum, not $expected" >&2
    return 1
}

# compare WORKLOAD ENTITIES LOAD CHECKSUM OURS [PEER COMMAND]...
compare() {
    local label=("$1" "$2" "$3") sum=$4 ours=$5 round i own time
    shift 5
    local peers=("$@") times=()
    for ((round = 0; round < rounds; round++)); do
        own=$(timed "$sum" "$ours")
        for ((i = 0; i < ${#peers[@]}; i += 2)); do
            time=$(timed "$sum" "${peers[i + 1]}")
            times[i]+="$time $own"$'\n'
        done
    done
    for ((i = 0; i < ${#peers[@]}; i += 2)); do
        printf '%s\t%s\t%s\t%s\t%.3g\t%s\t%s\n' "${label[@]}" "${peers[i]}" \
            "$(printf %s "${times[i]}" | awk '{ print $1 / $2 }' | median)" \
            "$(printf %s "${times[i]}" | cut -d' ' -f2 | median)" "$(printf %s "${times[i]}" | median)"
    done | tee -a "$table" | expand -t 10,20,30,48,58,72
}

# w1 ENTITIES LOAD CHECKSUM [PEER PROGRAM]... and w2 likewise, with the ticks after the load.
workload() {
    local name=$1 entities=$2 load=$3 arguments=$4 sum=$5 peers=()
    shift 5
    for (( ; $#; )); do peers+=("$1" "${2/ARGS/$arguments}") && shift 2; done
    compare "$name" "$entities" "$load" "$sum" "$bin/${name,}_pushdown $arguments" "${peers[@]}"
}

# Lua is too slow for many ticks or rounds, so its checksum is the one that the C baseline gives.
lua_row() {
    local sum
    sum=$("$bin/w2_scan" 100000 100 10 | cut -d' ' -f2)
    rounds=1 workload W2 100000 100 "100000 100 10" "$sum" lua "lua5.4 $here/w2.lua ARGS"
}

headlines() {
    workload W1 100000 random "100000 2000000 random" 997430528 switch "$bin/w1_switch ARGS" msm "$bin/w1_msm ARGS"
    workload W1 1000 random "1000 2000000 random" 3767387313 switch "$bin/w1_switch ARGS" msm "$bin/w1_msm ARGS"
    workload W2 100000 100 "100000 100 100" 427927008 scan "$bin/w2_scan ARGS" wheel "$bin/w2_wheel ARGS" \
        luajit-ffi "luajit $here/w2.lua ARGS ffi"
    workload W2 100000 10 "100000 10 100" 1166233859 scan "$bin/w2_scan ARGS" wheel "$bin/w2_wheel ARGS"
    lua_row
}

# w3 HEROES TICKS [PEER PROGRAM]...: every way of running it must give the hash of the plain one.
w3() { workload W3 "$1" bots "$1 $2" "$("$bin/w3_pushdown" "$1" "$2" | cut -d' ' -f2)" "${@:3}"; }

# The peers called ours-... are Pushdown itself, run in another way.
further_rows() {
    workload W1 100000 random "100000 2000000 random" 997430528 switch-prefetch "$bin/w1_switch_prefetch ARGS" \
        ours-singly "SINGLY=1 $bin/w1_pushdown ARGS" ours-bytecode "TABLES=$bin/w1.pda $bin/w1_pushdown ARGS"
    workload W1 1000 lockstep "1000 2000000 lockstep" 1685424494 switch "$bin/w1_switch ARGS"
    workload W1 1000000 random "1000000 2000000 random" 3043455788 switch "$bin/w1_switch ARGS"
    workload W2 1000 100 "1000 100 4000" 388332101 scan "$bin/w2_scan ARGS"
    workload W2 100000 0 "100000 0 100" 4288670133 scan "$bin/w2_scan ARGS"
    workload W2 100000 100 "100000 100 100" 427927008 wheel-prefetch "$bin/w2_wheel_prefetch ARGS" \
        ours-bytecode "TABLES=$bin/w2.pda $bin/w2_pushdown ARGS" ours-ring "RING=8 $bin/w2_pushdown ARGS"
    w3 1000 300 ours-bytecode "TABLES=$bin/w3.pda $bin/w3_pushdown ARGS" ours-ring "RING=8 $bin/w3_pushdown ARGS"
    w3 100 2000 ours-ring "RING=8 $bin/w3_pushdown ARGS"
    local pin=(env) rounds=3
    workload W2 100000 100 "100000 100 100" 427927008 ours-2-threads "WORKERS=2 $bin/w2_pushdown ARGS"
    w3 10000 60 ours-2-threads "WORKERS=2 $bin/w3_pushdown ARGS"
}

printf 'workload\tentities\tload\tpeer\tratio\tours_ns\tpeer_ns\n' | tee "$table" | expand -t 10,20,30,48,58,72
headlines
[ "$1" = all ] || exit 0
further_rows
for script in "$here"/more/*.sh; do
    echo
    "${pin[@]}" sh "$script"
done
