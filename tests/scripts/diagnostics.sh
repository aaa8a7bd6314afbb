#!/bin/sh
# Each file in tests/diagnostics marks what must be reported on a line, as `<!-- error[code]: words -->` in tables and
# `# error[code]: words` in scenarios. The words are in the message or its hint, and nothing else may be reported.
. tests/scripts/lib/checks.sh

# Reads the file, then what pdac said of it, and prints where they differ.
compare() {
    awk -v file="$1" '
        FNR == NR {
            rest = $0
            while (match(rest, /(<!--|#) (error|warning)\[[a-z-]+\]: /)) {
                kind = substr(rest, RSTART, RLENGTH - 2); sub(/^[^ ]* /, "", kind)
                words = rest = substr(rest, RSTART + RLENGTH); sub(/ -->.*/, "", words)
                wanted[++marks] = FNR " " kind; wanted_words[marks] = words
            }
            next
        }
        /^[^ ]+:[0-9]+:[0-9]+: (error|warning)\[/ {
            split($0, part, ":")
            found[++reports] = (part[1] == file ? "" : part[1] ":") part[2] part[4]; said[reports] = $0
        }
        /^ *= hint: / { said[reports] = said[reports] $0 }
        END {
            for (m = 1; m <= marks; m++) {
                for (r = 1; r <= reports; r++)
                    if (!used[r] && found[r] == wanted[m] && index(said[r], wanted_words[m])) break
                if (r > reports) print "missing: " file ":" wanted[m] ": " wanted_words[m]
                used[r] = 1
            }
            for (r = 1; r <= reports; r++) if (!used[r]) print "unmarked: " said[r]
        }' "$1" "$scratch/said"
}

is_reported_as_marked() {
    case $1 in *.scn) command=run ;; *) command=check ;; esac
    "$SANITIZED_PDAC" $command "$1" >"$scratch/said" 2>&1
    status=$?
    compare "$1" | grep . && return 1
    if grep -q ' error\[' "$1"; then [ $status = 1 ]; else [ $status = 0 ]; fi
}

for file in tests/diagnostics/*.xml tests/diagnostics/*.scn; do
    check "$file" is_reported_as_marked "$file"
done
for code in $(sed -n 's/^CODE([A-Z_]*, "\([a-z-]*\)".*/\1/p' generator/base/codes/*.def); do
    check "some test expects \`$code\`" grep -rqF "[$code]" tests/diagnostics tests/scripts
done
finish
