#!/bin/sh
# A copy of examples/minimal builds and plays, and is rebuilt exactly when a table changes.
set -eu
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp examples/minimal/Makefile examples/minimal/*.c examples/minimal/*.xml "$work"
cd "$work"
# Make cannot take a path with spaces, which the source tree's may have.
ln -s "$root" pushdown
cp "$PDAC" pdac
cp "$BUILD/libpda.a" .
unset MAKEFLAGS MAKELEVEL

build() { make -s PUSHDOWN=pushdown PDAC=./pdac LIBPDA=libpda.a CFLAGS='-Wall -Wextra -Wpedantic -Werror' "$@"; }
fail() { echo "$1" && exit 1; }

build run >played
diff - played <<'EOF'
The goblin has 100 health.
tick   0  knight: Have at you!
tick  12  goblin: (sees stars)
tick  42  goblin: (the stars fade)
tick  60  knight: Have at you!
tick  72  goblin: (sees stars)
tick 102  goblin: (the stars fade)
tick 120  knight: Have at you!
tick 132  goblin: Argh.
The fight took 133 ticks.
EOF

# Dates are set by hand, since a file system's clock may be too coarse to tell these steps apart.
touch -t 200001010000 ./*.* pdac
touch -t 200101010000 build/*
build -q || fail "it rebuilds though nothing changed"
sed 's/value="100"/value="40"/' "$root/examples/minimal/creature.xml" >creature.xml
build run | grep -q 'took 13 ticks' || fail "a change to an included table was missed"
build -q || fail "it rebuilds again after that"
