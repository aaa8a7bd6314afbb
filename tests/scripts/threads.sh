#!/bin/sh
# A battle gives the same hashes and events on any number of workers, and ThreadSanitizer finds no race in it.
set -e
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"$PDAC" gen tables/battle.xml --bytecode -o "$folder"
clang -std=c11 -O1 -fsanitize=thread -Iruntime/include -Iruntime -o "$folder/battle" tests/threads/battle.c \
    runtime/core/*.c runtime/addons/bytecode/*.c runtime/addons/bytes/*.c runtime/addons/debug/*.c \
    runtime/addons/image/*.c runtime/addons/select/*.c runtime/addons/threads/*.c
# ThreadSanitizer of clang 14 cannot start under some kernels' address randomisation.
fixed="setarch $(uname -m) -R"
$fixed true 2>/dev/null || fixed=
$fixed "$folder/battle" "$folder/battle.pda"
