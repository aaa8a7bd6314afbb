#!/bin/sh
# The frozen program, from C and C++ and on each form of the library; then the same game from C# and Lua.
. tests/scripts/lib/checks.sh
frozen=tests/compat/program-1 strict='-Wall -Wextra -Wpedantic -Werror'
export LD_LIBRARY_PATH="$BUILD/lib" LUA_PATH='bindings/?.lua'

# prints FILE COMMAND...
prints() {
    expected=$1
    shift
    "$@" >"$scratch/printed" && diff "$expected" "$scratch/printed"
}
# plays COMPILER-AND-ARGUMENTS...
plays() {
    # shellcheck disable=SC2086
    "$@" $strict -I"$scratch" -o "$scratch/program" && prints $frozen/hash "$scratch/program"
}
generates() {
    "$PDAC" gen $frozen/sampler.xml -o "$scratch" && "$PDAC" gen $frozen/sampler.xml --lang csharp -o "$scratch" &&
        cc -std=c11 -Iruntime/include -c "$scratch/sampler.c" -o "$scratch/sampler.o"
}
keeps_its_symbols() {
    nm -D --defined-only "$BUILD/lib/libpda.so" | awk '{ print $3 }' >"$scratch/symbols" &&
        ! grep -vxFf "$scratch/symbols" $frozen/symbols
}
headers_are_cxx() {
    for header in runtime/include/pda/*.h; do
        # shellcheck disable=SC2086
        case $header in */code.h | */tables.h | */engine.h) ;; *) c++ -std=c++17 $strict -fsyntax-only -include "$header" -x c++ /dev/null || return ;; esac
    done
}
# compiles_as_csharp FILE.xml MCS-ARGUMENT...
compiles_as_csharp() {
    tables=$1
    shift
    "$SANITIZED_PDAC" gen "$tables" --lang csharp -o "$scratch" &&
        mcs -unsafe -warnaserror -codepage:utf8 bindings/Pda.cs "$scratch/$(basename "$tables" .xml).cs" "$@"
}

check "the frozen tables" generates
check "the frozen scenario" "$PDAC" test $frozen
check "the frozen program" plays cc -std=c11 -Iruntime/include $frozen/program.c "$scratch/sampler.o" "$BUILD/lib/libpda.a"
check "as C++17, on the shared library" \
    plays c++ -std=c++17 -Iruntime/include -x c++ $frozen/program.c -x none "$scratch/sampler.o" -L"$BUILD/lib" -lpda
check "on the amalgamation" plays cc -std=c11 -DPDA_WITH_THREADS -pthread -I"$BUILD/amalgamation" $frozen/program.c \
    "$scratch/sampler.c" "$BUILD/amalgamation/pda.c"
# shellcheck disable=SC2086
check "no declaration has changed" cc -std=c11 $strict -fsyntax-only -Iruntime/include -I"$scratch" $frozen/declarations.c
check "no exported symbol has gone" keeps_its_symbols
check "each header is C++17 by itself" headers_are_cxx

check "C# compiles" compiles_as_csharp $frozen/sampler.xml tests/bindings/Sampler.cs -out:"$scratch/Sampler.exe"
check "C# plays" prints $frozen/hash mono "$scratch/Sampler.exe" "$scratch/sampler.pda" "$BUILD/csharp/game.pda"
for tables in tests/awkward/words.xml tests/compat/battle-1/battle.xml; do
    check "$tables as C#" compiles_as_csharp $tables -target:library -out:"$scratch/tables.dll"
done
check "an unknown language" exits 2 'not `rust`' "$PDAC" gen $frozen/sampler.xml --lang rust -o "$scratch"
check "examples/csharp" prints tests/bindings/csharp.expected mono "$BUILD/csharp/Game.exe"

check "the library as bytecode" "$PDAC" gen tables/common/unit.xml --bytecode -o "$scratch"
check "Lua plays" prints $frozen/hash luajit tests/bindings/sampler.lua "$scratch/sampler.pda" "$scratch/unit.pda"
check "examples/love" prints tests/bindings/love.expected env XDG_DATA_HOME="$scratch" love "$BUILD/love" --script
finish
