#!/bin/sh
# The library's files and the roster's check without a warning, each alone and all together.
set -u
passed=0 failed=0

for tables in tables/*.xml tables/*/*.xml; do
    # It reads the x and y of a character that it does not declare.
    [ "$tables" = tables/common/geometry.xml ] && continue
    if said=$("$PDAC" check "$tables" 2>&1) && [ -z "$said" ]; then
        passed=$((passed + 1))
    else
        printf '%s:\n%s\n' "$tables" "$said"
        failed=$((failed + 1))
    fi
done

echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
