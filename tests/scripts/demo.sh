#!/bin/sh
# The demo's fight still shows what it is there to show.
set -u
told=$("$BUILD/demo/fight") || exit 1
passed=0 failed=0

tells() {
    if printf '%s\n' "$told" | grep -q -- "$1"; then
        passed=$((passed + 1))
    else
        echo "the fight does not tell: $1"
        failed=$((failed + 1))
    fi
}

tells 'Doomaxe  *is Marked'
tells 'Doomaxe  *loses 60 health'
tells 'Cindermage is Chilled'
tells 'Cindermage is encased in ice'
tells 'Cindermage gives an order, but Frozen blocks it'
tells 'the action ends (removed)'
tells 'Cindermage  *0 of 650 health, killed by the Doomaxe'

echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
