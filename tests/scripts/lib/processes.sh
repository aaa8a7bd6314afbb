# For scripts that run programs in the background. After checks.sh.
started=
trap 'for pid in $started; do kill -9 "$pid"; done 2>/dev/null; rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM

# start NAME COMMAND...: it writes to $scratch/NAME, and $pid is its process.
start() {
    output=$scratch/$1
    shift
    : >"$output"
    "$@" >"$output" 2>&1 </dev/null &
    pid=$!
    started="$started $pid"
}

# soon COMMAND...: it succeeds in the end. The limit is only so that a failure does not hang.
soon() {
    tries=$((failed ? 50 : 900))
    until "$@"; do
        tries=$((tries - 1))
        [ "$tries" != 0 ] || return 1
        sleep 0.1
    done
}

# says NAME PATTERN [TIMES]: what was started under that name prints such a line.
says() {
    soon has_said "$@" || { cat "$scratch/$1" && false; }
}
has_said() {
    [ "$(grep -c -- "$2" "$scratch/$1")" -ge "${3:-1}" ]
}

# ends PID [STATUS]: it ends by itself, with that status or 0.
ends() {
    soon is_gone "$1" || return 1
    wait "$1"
    status=$?
    started=$(for other in $started; do [ "$other" = "$1" ] || echo "$other"; done)
    echo "exit status $status"
    [ "$status" = "${2:-0}" ]
}
is_gone() {
    ! kill -0 "$1" 2>/dev/null
}
