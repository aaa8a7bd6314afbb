#!/bin/sh
# Files as people save them, names and texts that mean something in C, what `gen` leaves behind, and exit statuses.
. tests/scripts/lib/checks.sh
root=$PWD awkward=$PWD/tests/awkward pdac=$SANITIZED_PDAC
strict="-Wall -Wextra -Wpedantic -Werror -I$root/runtime/include"
cd "$scratch" || exit 1

plain() { cat; }
bom() { printf '\357\273\277'; cat; }
crlf() { sed 's/$/\r/'; }
tabs() { sed 's/^  /\t\t/'; }
utf16() { bom | iconv -f UTF-8 -t UTF-16LE; }
utf16_big_endian() { bom | iconv -f UTF-8 -t UTF-16BE; }
gbk() { sed '1s/^/<?xml version="1.0" encoding="GBK"?>/' | iconv -f UTF-8 -t GBK; }
schema() { sed '1s|<tables|& xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="pda.xsd"|'; }

# saved_as TABLES_FORM SCENARIO_FORM: the scenario passes, and the C is that of the clean file.
saved_as() {
    folder="saved as/$1"
    mkdir -p "$folder" && $1 <"$awkward/words.xml" >"$folder/words.xml" && $2 <"$awkward/words.scn" >"$folder/words.scn" &&
        "$pdac" test "$folder" && "$pdac" gen "$folder/words.xml" -o "$folder" &&
        cmp "$folder/words.c" clean/words.c && cmp "$folder/words.h" clean/words.h
}

compiles() {
    for compiler in 'gcc -std=c11' 'clang -std=gnu11'; do $compiler $strict -fsyntax-only "$1"/*.c || return; done
    for compiler in g++ clang++; do
        printf '#include <stdio.h>\n#include "%s"\n' "$1"/*.h | $compiler -x c++ $strict -fsyntax-only - || return
    done
}

named() {
    rm -rf named && mkdir named && cp "$awkward/words.xml" "named/$1.xml" && "$pdac" gen "named/$1.xml" -o named &&
        gcc -std=c11 $strict -fsyntax-only named/*.c
}

included_from() {
    rm -rf from && mkdir -p "from/$1" && cp "$awkward/words.xml" "from/$1" &&
        echo "<tables><include file='$1/words.xml'/></tables>" >from/top.xml &&
        "$pdac" gen from/top.xml -o from && gcc -std=c11 $strict -fsyntax-only from/top.c
}

failure_keeps_output() {
    cp -r clean kept && mkdir faulty && sed 's/push="a_b"/push="nowhere"/' "$awkward/words.xml" >faulty/words.xml &&
        exits 1 nowhere "$pdac" gen faulty/words.xml -o kept && diff -r clean kept
}

half_writable_keeps_output() {
    mkdir -p half/words.h && echo earlier >half/words.c && exits 1 words.h "$pdac" gen "$awkward/words.xml" -o half &&
        [ "$(cat half/words.c)" = earlier ] && [ "$(ls -A half | wc -l)" = 2 ]
}

depfile_serves_make() {
    mkdir -p 'my parts' && cp "$awkward/words.xml" 'my parts/a #1.xml' &&
        echo '<tables><include file="my parts/a #1.xml"/></tables>' >top.xml && "$pdac" gen top.xml -o made &&
        printf 'made/top.c:\n\t@echo stale\ninclude made/top.d\n' >Makefile &&
        touch -d 2001-01-01 top.xml 'my parts/a #1.xml' && MAKEFLAGS= make -q made/top.c &&
        touch -d 2002-01-01 made/top.c && touch 'my parts/a #1.xml' && exits 0 stale env MAKEFLAGS= make made/top.c
}

two_sets_link() {
    mkdir two && for set in left right; do
        cp "$awkward/words.xml" two/$set.xml && "$pdac" gen two/$set.xml -o two || return
    done
    cat >two/main.c <<'PROGRAM'
#include "left.h"
#include "right.h"
int main(void) {
    pda_world_def left_def = PDA_WORLD_DEF(&left_tables), right_def = PDA_WORLD_DEF(&right_tables);
    pda_world *left, *right;
    pda_entity a, b;
    return pda_world_create(&left_def, &left) || pda_world_create(&right_def, &right) ||
           left_spawn(left, LEFT_CHARACTER_struct, NULL, 0, &a) || right_spawn(right, RIGHT_CHARACTER_struct, NULL, 0, &b) ||
           left_send_Switch(left, a) || pda_tick(left) || pda_tick(right) ||
           !left_in_state(left, a, LEFT_STATE_struct_a) || right_in_state(right, b, RIGHT_STATE_struct_a);
}
PROGRAM
    ${CC:-cc} $strict two/*.c "$BUILD/libpda.a" -pthread -o two/main && two/main
}

# Only the optimiser looks at the engine with these very tables in it.
optimises() {
    echo "<tables version='1'>$1</tables>" >bare.xml && "$pdac" gen bare.xml -o bare &&
        gcc -std=c11 -O2 $strict -c bare/bare.c -o bare/bare.o
}

check 'tables with nothing in them compile' optimises ''
check 'tables with no code compile' optimises '<input name="poke"/><character name="Stone"/>'
check 'awkward names generate' "$pdac" gen "$awkward/words.xml" -o clean
check 'awkward names and texts compile as C and C++' compiles clean
check 'awkward names and texts keep their meaning' "$PDAC" test "$awkward" --native
for form in plain bom crlf tabs utf16 utf16_big_endian; do check "saved as $form" saved_as $form $form; done
for form in gbk schema; do check "saved as $form" saved_as $form plain; done
for name in 'two words' 3d int 英雄 'a.b-c' "it's" 'x??='; do check "tables called $name" named "$name"; done
for folder in 'a "quoted" folder' 'ends in *' 'x??' '100%s'; do check "an include from $folder" included_from "$folder"; done
check 'a failed gen leaves the earlier output' failure_keeps_output
check 'a gen that cannot write one file writes none' half_writable_keeps_output
check 'Make reads the depfile' depfile_serves_make
check 'two sets of tables link into one program' two_sets_link

iconv -f UTF-8 -t GBK "$awkward/words.xml" >undeclared.xml
iconv -f UTF-8 -t GBK "$awkward/words.scn" >undeclared.scn
echo '<?xml version="1.0" encoding="no-such"?><tables/>' >unknown.xml
: >empty.xml
printf '<tables>\0</tables>' >zero.xml
cp "$awkward/words.xml" words.xml
cp words.xml pda.xml
printf 'tables %s\nspawn a struct\nat 0 expect a.int == 1\n' "$awkward/words.xml" >wrong.scn
echo '<tables><state name="Orphan"/></tables>' >warned.xml
check 'undeclared GBK' exits 1 'error[encoding]' "$pdac" check undeclared.xml
check 'a zero byte' exits 1 'error[encoding]' "$pdac" check zero.xml
check 'an unknown encoding' exits 1 'error[encoding]' "$pdac" check unknown.xml
check 'a scenario in GBK' exits 1 'error[encoding]' "$pdac" test undeclared.scn
check 'an absent scenario' exits 1 'error[scenario-file]' "$pdac" run absent.scn
check "tables with the runtime's name" exits 1 rename "$pdac" gen pda.xml -o refused
check 'an empty file' exits 1 'error[xml]' "$pdac" check empty.xml
check 'a folder for a file' exits 1 'error[unreadable-file]' "$pdac" check clean
check 'a program for a file' exits 1 'error[' "$pdac" check two/main
check 'an unmet expectation' exits 1 '0 passed, 1 failed' "$pdac" test wrong.scn
check 'a folder without scenarios' exits 1 '.scn' "$pdac" test clean
check 'a compiler that is not there' exits 1 no-such-cc env CC=no-such-cc "$pdac" test "$awkward" --native
check 'a warning' exits 0 'warning[' "$pdac" check warned.xml
check 'a warning under --werror' exits 1 'error[unreachable-state]' "$pdac" check warned.xml --werror
check '--help' exits 0 gen "$pdac" --help
check '--version' exits 0 pdac "$pdac" --version
for usage in '' chek check 'run a.scn b.scn' 'gen warned.xml' 'gen warned.xml -o' 'check warned.xml --native' 'run --nope'; do
    check "wrong usage: pdac $usage" exits 2 pdac "$pdac" $usage
done
finish
