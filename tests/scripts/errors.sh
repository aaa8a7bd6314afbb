#!/bin/sh
# Each table in tests/cases/errors is rejected on a line that says `<!-- error: WORD -->`, with that word in the message.
passed=0 failed=0
for table in tests/cases/errors/*.xml; do
    output=$("$PDAC" check "$table" 2>&1)
    status=$?
    first=$(printf '%s\n' "$output" | grep -m 1 ': error\[')
    line=$(printf '%s\n' "$first" | cut -d: -f2)
    mark=$(sed -n "${line:-1}s/.*<!-- error: *\(.*\)-->.*/+\1/p" "$table" | sed 's/ *$//')
    if [ "$status" = 1 ] && [ -n "$mark" ] && printf '%s\n' "${first#*: error}" | grep -qF -- "${mark#+}"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf '%s is not rejected as marked:\n%s\n' "$table" "$output"
    fi
done
echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
