#!/bin/sh
# The workbench, end to end in Chromium. Its tests are in viz/workbench/tests, and `make test` bundles them.
alone=$(mktemp -d)
trap 'rm -rf "$alone"' EXIT
mkdir "$alone/bin"
cp "$PDAC" "$alone/bin/pdac"
if ! "$alone/bin/pdac" studio tables/roster.xml 2>&1 | grep -q 'add it with `make studio`'; then
    echo "failed: a pdac without the workbench does not say how to add it"
    exit 1
fi
node "$BUILD/studio/tests.mjs"
