/* The command line. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum Mode { MODE_SOLO, MODE_HOST, MODE_SERVER, MODE_JOIN } Mode;

typedef struct Options {
    Mode mode;
    char address[256]; /* to listen on, or to join */
    uint64_t port, players, token, seed, hero, crowd, ticks, speed;
    bool bots, spectate, lockstep;
    const char *tables, *font, *hashes;
} Options;

/* Exits after --help or a mistake. */
Options read_options(int count, char **words);

#endif
