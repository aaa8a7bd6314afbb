#!/bin/sh
# Installing from the tarball. `make test-clone` does the same from a clone.
exec sh tests/install/starter.sh tarball
