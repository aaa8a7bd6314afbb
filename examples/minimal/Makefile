# `make run` plays it. To start a game of your own, copy this folder and point PUSHDOWN at Pushdown's.
PUSHDOWN ?= ../..
PDAC ?= $(PUSHDOWN)/build/pdac
LIBPDA ?= $(PUSHDOWN)/build/libpda.a
CFLAGS ?= -O2 -Wall -Wextra

build/game: main.c build/game.c build/game.h $(LIBPDA)
	$(CC) $(CFLAGS) -Ibuild -I$(PUSHDOWN)/runtime/include -o $@ main.c build/game.c $(LIBPDA)

build/game.c build/game.h &: game.xml $(PDAC)
	$(PDAC) gen game.xml -o build

# pdac lists here every table that it read, so that a change to an included one rebuilds too.
-include build/game.d

$(PDAC) $(LIBPDA) &:
	$(MAKE) -C $(PUSHDOWN)

.PHONY: run clean
run: build/game
	build/game

clean:
	$(RM) -r build
