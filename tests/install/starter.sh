#!/bin/sh
# tests/install/starter.sh tarball|clone: does what a newcomer does. It gets the source, installs it, deletes it, moves
# the installed tree, and builds the game of `pdac new` with Make and with CMake.
. tests/scripts/lib/checks.sh
unset MAKEFLAGS MAKELEVEL BUILD PDAC
root=$PWD source=$scratch/source stage=$scratch/stage prefix="$scratch/moved here" game="$scratch/my game"

from_tarball() {
    tarball=$(make -s BUILD="$scratch/dist" dist) && mkdir "$source" && tar -xzf "$tarball" -C "$source" --strip-components=1
}
from_clone() { git clone -q --depth 1 "file://$root" "$source"; }
in_source() { make -s -C "$source" CFLAGS=-O0 PREFIX=/opt/pushdown "$@"; }

uninstalls() {
    in_source DESTDIR="$scratch/other" install && touch "$scratch/other/opt/pushdown/bin/neighbour" &&
        in_source DESTDIR="$scratch/other" uninstall &&
        [ "$(find "$scratch/other" ! -type d | tee /dev/stderr)" = "$scratch/other/opt/pushdown/bin/neighbour" ]
}

packages() {
    in_source deb && dpkg-deb -f "$source"/build/*.deb Depends | grep libxml2 &&
        dpkg-deb -x "$source"/build/*.deb "$scratch/deb" && "$scratch/deb/usr/bin/pdac" test "$root/examples/starter"
}

moves() { rm -rf "$source" && mv "$stage/opt/pushdown" "$prefix"; }
has_only_its_own_symbols() {
    { nm -D --defined-only "$prefix/lib/libpda.so" && nm -g --defined-only "$prefix/lib/libpda.a"; } >"$scratch/symbols" &&
        grep -q ' pda_tick$' "$scratch/symbols" && ! awk 'NF == 3' "$scratch/symbols" | grep -v ' pda_'
}
finds_the_library() {
    echo '<tables version="1"><include file="std/hero.xml"/></tables>' >"$scratch/hero.xml" && pdac check "$scratch/hero.xml"
}
has_a_manual() {
    man --warnings -l "$prefix/share/man/man1/pdac.1" 2>"$scratch/warnings" | grep -q 'pdac gen FILE.xml' &&
        ! grep . "$scratch/warnings"
}
# completes EXPECTED WORD...
completes() {
    bash -c '. "$1"; wanted=$2; shift 2; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _pdac pdac
        echo "${COMPREPLY[*]}"; [ "${COMPREPLY[*]}" = "$wanted" ]' - "$prefix/share/bash-completion/completions/pdac" "$@"
}

with_make() { make -s -C "$game" CFLAGS='-Wall -Wextra -Wpedantic -Werror' "$@"; }
with_cmake() { cmake --build "$game/build/cmake" && "$game/build/cmake/game"; }
# The change is to an included file, which only the list of dependencies can tell of.
split_the_rules() {
    mv "$game/rules.xml" "$game/inner.xml" &&
        echo '<tables version="1"><include file="inner.xml"/></tables>' >"$game/rules.xml" && with_make && with_cmake &&
        sed -i 's/amount: 40/amount: 50/' "$game/inner.xml"
}

check "the source comes as a $1" "from_$1"
check "make install" in_source DESTDIR="$stage" install
check "make uninstall removes all of it, and nothing else" uninstalls
if command -v dpkg-shlibdeps >/dev/null; then check "make deb" packages; fi
check "the installed tree is moved" moves
check "pdac new" "$prefix/bin/pdac" new "$game"
check "make run, with pdac not on the PATH" exits 0 'took 265 ticks' with_make run
check "the game needs the library by its soname" exits 0 '[libpda.so.0]' readelf -d "$game/build/game"
check "make test" exits 0 '1 passed' with_make test
check "CMake finds the package" cmake -S "$game" -B "$game/build/cmake"
check "CMake builds the game" exits 0 'took 265 ticks' with_cmake
check "ctest" ctest --test-dir "$game/build/cmake" --no-tests=error
check "the rules are split and changed" split_the_rules
check "Make sees the change" exits 0 'took 145 ticks' with_make run
check "CMake sees the change" exits 0 'took 145 ticks' with_cmake
check "the scenario sees the change" exits 2 'troll.hp == 60' with_make test

PATH=$prefix/bin:$PATH
rm "$game/.pdac"
check "make run, with pdac on the PATH" exits 0 'took 145 ticks' with_make clean run
check "pdac new replaces nothing" exits 1 'is there already' pdac new "$game"
check "pdac new into a file" exits 1 'Not a directory' pdac new "$game/main.c/game"
check "pdac new with no folder" exits 2 'DIR is missing' pdac new
check "pdac finds its headers" pdac test --native "$prefix/share/pushdown/starter"
check "pdac finds the standard library" finds_the_library
check "every symbol starts with pda_" has_only_its_own_symbols
check "the manual page" has_a_manual
check "a command is completed" completes check pdac ch
check "an option is completed" completes --bytecode pdac gen --by
finish
