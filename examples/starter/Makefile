# `make run` plays the game, and `make test` the scenarios.
# .pdac links to the pdac that made this folder. Without it, the one on the PATH serves.
PDAC ?= $(if $(realpath .pdac),./.pdac,pdac)
CFLAGS ?= -O2 -Wall -Wextra

# Asks about the libpda that belongs to that pdac, installed or not.
pda = $(or $(shell bin=$$(dirname "$$(realpath "$$(command -v $(PDAC) || echo .)")"); \
    PKG_CONFIG_PATH="$$bin:$$bin/../lib/pkgconfig:$$PKG_CONFIG_PATH" pkg-config $1 pda), \
    $(error Pushdown was not found: put pdac on the PATH, or set PDAC))

build/game: main.c build/rules.c build/rules.h
	$(CC) $(CFLAGS) -Ibuild $(call pda,--cflags) -o $@ main.c build/rules.c $(call pda,--libs) \
	    -Wl,-rpath,$(call pda,--variable=libdir)

build/rules.c build/rules.h &: rules.xml
	$(PDAC) gen rules.xml -o build

# pdac lists here every table that it read, so that a change to an included one rebuilds too.
-include build/rules.d

.PHONY: run test clean
run: build/game
	build/game

test:
	$(PDAC) test .

clean:
	$(RM) -r build
