#!/bin/sh
set -e
echo "rollback and deltas"
"$BUILD/bench/rollback"
echo "sessions of 4 players and 6 bots, with a round trip of 150 ms and 10% loss"
"$BUILD/bench/network"
