# What the scripts share: a scratch folder, and a count of named checks.
scratch=$(mktemp -d) || exit 1
trap 'rm -rf "$scratch"' EXIT
passed=0 failed=0
# The sanitizers' own status is 1, which would pass for a refusal.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

# check NAME COMMAND...
check() {
    check_name=$1
    shift
    if "$@" >"$scratch/check.log" 2>&1; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: $check_name"
        head -n 40 "$scratch/check.log" | cut -c 1-240
    fi
}

# exits STATUS WORDS COMMAND...: the command ends so, and says that.
exits() {
    wanted_status=$1 wanted_words=$2
    shift 2
    "$@" >"$scratch/said" 2>&1
    status=$?
    cat "$scratch/said"
    echo "exit status $status"
    [ "$status" = "$wanted_status" ] && { [ -z "$wanted_words" ] || grep -qF -- "$wanted_words" "$scratch/said"; }
}

finish() {
    echo "$passed passed, $failed failed"
    [ "$failed" = 0 ]
}
