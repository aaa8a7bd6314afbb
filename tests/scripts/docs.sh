#!/bin/sh
# Holds README.md and docs/*.md to the product. A page's fenced blocks are played in order, in a folder of its own:
#
#   ```xml file=NAME.xml      is written there, and must pass `pdac check --werror`
#   ```scn file=NAME.scn      is written there, and must pass `pdac test`
#   ```c file=NAME.c          must compile against the headers of the tables so far, and run
#   ```text output=run:NAME   must be what `pdac run NAME` prints; likewise for other commands
#
# A block that is also marked `fails` must exit with 1, and one marked `command=prove` goes to that command instead.
# An image in docs/images must have the words that `pdac viz` now gives the latest table above it. With RENEW=1 the
# images and the outputs are replaced by what pdac now gives.
passed=0 failed=0
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

check() {
    what=$1
    shift
    if "$@" >"$work/log" 2>&1 </dev/null; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "failed: $what"
        cat "$work/log"
    fi
}

# ---- Examples ----

# Writes each marked block to $2/LINE, and lists the blocks and images as "LINE KIND MARKS".
extract() {
    awk -v folder="$2" '
        /^```/ && inside { inside = 0; if (file) close(file); next }
        /^```/ {
            inside = 1; file = ""
            if (/ (file|output)=/) { file = folder "/" NR; printf "" >file; print NR, substr($0, 4) }
            next
        }
        inside { if (file) print >file; next }
        match($0, /images\/[^)]*\.svg\)/) { print NR, "image", "file=" substr($0, RSTART + 7, RLENGTH - 8) }
    ' "$1"
}

mark() { printf '%s\n' $marks | sed -n "s/^$1=//p"; }

exits_as_marked() {
    case " $marks " in *" fails "*) expected=1 ;; *) expected=0 ;; esac
    (cd "$folder" && "$PDAC" "$@")
    [ $? = "$expected" ]
}

prints() {
    (cd "$folder" && "$PDAC" "${2%%:*}" "${2#*:}" >"$line.printed" 2>&1)
    [ -n "${RENEW:-}" ] || diff "$1" "$1.printed"
}

renew_outputs() {
    awk -v folder="$folder" '
        skipping && !/^```/ { next }
        { skipping = 0; print }
        /^```text output=/ { skipping = 1; while ((getline text <(folder "/" NR ".printed")) > 0) print text }
    ' "$page" >"$work/renewed" && cp "$work/renewed" "$page"
}

compiles_and_runs() (
    cd "$folder" && "$PDAC" gen "$table" -o c &&
        ${CC:-cc} -Wall -Wextra -Werror -Ic -I"$root/runtime/include" "$1" "c/${table%.xml}.c" "$BUILD/libpda.a" -o c/run &&
        c/run
)

# Places differ between versions of Graphviz, and words do not.
words_of() { sed -n 's/.*<text[^>]*>\(.*\)<\/text>.*/\1/p' "$1" | sed 's/&#45;/-/g' | sort; }

is_current() {
    (cd "$folder" && "$PDAC" viz "$table" -o drawn) || return
    [ -z "${RENEW:-}" ] || cp "$folder/drawn/$1" "docs/images/$1"
    words_of "docs/images/$1" >"$work/shown"
    [ -s "$work/shown" ] && words_of "$folder/drawn/$1" | diff "$work/shown" -
}

play() {
    name=$(mark file) command=$(mark command)
    if [ -n "$name" ] && [ "$kind" != image ]; then
        mkdir -p "$(dirname "$folder/$name")" && cp "$folder/$line" "$folder/$name"
    fi
    case $kind in
    xml) table=$name && exits_as_marked check --werror "$name" ;;
    scn) exits_as_marked "${command:-test}" "$name" ;;
    c) compiles_and_runs "$name" ;;
    text) prints "$folder/$line" "$(mark output)" ;;
    image) is_current "$name" ;;
    *) echo "a block of kind $kind cannot be run" && false ;;
    esac
}

# ---- Lists that must be whole. Each prints what is wrong. ----

broken_links() {
    grep -o '](\([^)#:]*\)[)#]' "$1" | sed 's/^](//; s/.$//' | while read -r target; do
        [ -e "$(dirname "$1")/$target" ] || echo "$target"
    done
}

codes() { sed -n 's/^CODE([A-Z_]*, *"\([^"]*\)".*/\1/p' generator/base/codes/*.def; }
codes_amiss() { { codes && sed -n 's/^| `\([a-z-]*\)` |.*/\1/p' docs/diagnostics.md; } | sort | uniq -u; }

pages_unlisted() {
    for page in docs/*.md; do
        [ "$page" = docs/README.md ] || grep -qF "(${page#docs/})" docs/README.md || echo "$page"
    done
}

vocabulary_unexplained() {
    sed -n 's/.*<xs:\(element\|attribute\) name="\([^"]*\)".*/\2/p' schema/pda.xsd | sort -u | while read -r word; do
        grep -qE "[\`< ]$word(\`|=|>|/>| [a-z -]*(/?>|=))" docs/language.md || echo "$word"
    done
}

limits_misstated() {
    sed -n 's/^ *\(LIMIT_[A-Z_]*\) = \([0-9 *]*\),.*/\1 \2/p' generator/base/limits.h | while read -r limit value; do
        tr -d , <docs/limits.md | grep -F "\`$limit\`" | grep -qF "| $(($value)) |" || echo "$limit"
    done
}

invalid_tables() {
    find tables examples tests/cases/core tests/cases/abilities -name '*.xml' -exec \
        xmllint --nonet --noout --schema schema/pda.xsd {} + 2>&1 | grep -v ' validates$'
}

finds_nothing() { ! "$@" 2>&1 | grep .; }

for page in README.md docs/*.md; do
    folder=$work/$page table=
    mkdir -p "$folder"
    extract "$page" "$folder" >"$work/blocks"
    while read -r line kind marks; do check "$page:$line" play; done <"$work/blocks"
    if [ -n "${RENEW:-}" ] && grep -q ' output=' "$work/blocks"; then renew_outputs; fi
    check "the links of $page" finds_nothing broken_links "$page"
done
check "docs/diagnostics.md has each code, and no other" finds_nothing codes_amiss
check "docs/README.md lists each page" finds_nothing pages_unlisted
check "docs/language.md has each element and setting" finds_nothing vocabulary_unexplained
check "docs/limits.md has the numbers of limits.h" finds_nothing limits_misstated
check "the repository's tables fit the schema" finds_nothing invalid_tables

echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
