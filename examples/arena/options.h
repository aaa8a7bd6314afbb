/* The command line. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum Mode { MODE_SOLO, MODE_HOST, MODE_SERVER, MODE_JOIN } Mode;

typedef struct Options {
    Mode mode;
    char address[256]; /* to listen on, or to join */
    uint64_t port, players, token, seed, crowd, ticks, speed, delay, timeout, lag, loss, stray;
    int team; /* 0 leaves it to the seat */
    bool bots, spectate, lockstep;
    const char *hero, *tables, *font, *hashes; /* NULL if not given, but for the font */
} Options;

/* Exits after --help or a mistake. */
Options read_options(int count, char **words);

#endif
