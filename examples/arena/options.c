#include "options.h"

#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "roster.h"
#include "state.h"

enum {
    SOLO = 1 << MODE_SOLO,
    HOST = 1 << MODE_HOST,
    SERVER = 1 << MODE_SERVER,
    JOIN = 1 << MODE_JOIN,
    ONLINE = HOST | SERVER | JOIN,
    PLAYING = SOLO | HOST | JOIN,
    ANY = SOLO | ONLINE,
};

/* X(id, name, value, the modes that it is for, help). A line break in the help starts a new group. */
/* clang-format off */
#define OPTIONS(X) \
    X(HERO, "hero", "NAME", PLAYING, "start as this hero, by name or number, without being asked") \
    X(SIDE, "side", "blue|red", PLAYING, "fight for this side; else the seats take the two in turn") \
    X(SEED, "seed", "N", ANY, "chooses the bots, and their luck; peers must agree on it") \
    X(SPEED, "speed", "N", SOLO, "play at N times the speed") \
    X(STRESS, "stress", "N", SOLO, "watch N bots fight, with the time that a tick takes") \
    X(BOTS, "bots", "", ANY, "play by itself, with no window") \
    X(TICKS, "ticks", "N", ANY, "with no window: stop when tick N is confirmed, and print its hash") \
    X(TABLES, "tables", "FILE.xml", ANY, "play these tables, in place of those that it was built with") \
    X(FONT, "font", "FILE.ttf", PLAYING, "in place of DejaVu Sans") \
    X(HELP, "help", "", ANY, "print this\n") \
    X(HOSTING, "host", "PORT", HOST, "play peer to peer, and wait for the others; port 0 takes a free one") \
    X(SERVING, "server", "PORT", SERVER, "run a server, with no window") \
    X(JOINING, "join", "ADDRESS:PORT", JOIN, "join a host or a server") \
    X(LISTEN, "listen", "ADDRESS", HOST | SERVER, "where a host or a server listens, in place of 127.0.0.1") \
    X(PLAYERS, "players", "N", HOST, "how many peers, 2 to 4") \
    X(LOCKSTEP, "lockstep", "", HOST | JOIN, "as a peer, wait for the others' controls and never guess") \
    X(DELAY, "delay", "TICKS", HOST | JOIN, "of a peer's own controls: 2, or 6 in lockstep") \
    X(TIMEOUT, "timeout", "SECONDS", ONLINE, "of silence, after which another end has gone: 5") \
    X(TOKEN, "token", "N", JOIN, "gets a client the seat that it had before") \
    X(SPECTATE, "spectate", "", JOIN, "join a server without a seat\n") \
    X(LAG, "lag", "MS", ONLINE, "hold back what this end sends, by up to 500 ms") \
    X(LOSS, "loss", "PERCENT", ONLINE, "lose that much of it") \
    X(STRAY, "stray", "N", HOST | JOIN, "change the score at tick N on this end alone, to show a desync") \
    X(HASHES, "hashes", "FILE", ONLINE, "write each confirmed tick and its hash")
/* clang-format on */

#define AS_ID(id, ...) OPTION_##id,
#define AS_ROW(id, name, value, modes, help) {name, value, modes, help},
#define AS_LONG(id, name, value, ...) \
    {name, sizeof(value) > 1 ? required_argument : no_argument, NULL, FIRST_CODE + OPTION_##id},
typedef enum Id { OPTIONS(AS_ID) OPTION_COUNT } Id;
enum { FIRST_CODE = 256 };
/* In ticks. Lockstep has nothing else to hide the lag with. */
enum { INPUT_DELAY = 2, LOCKSTEP_DELAY = 6 };

static const struct {
    const char *name, *value;
    unsigned modes;
    const char *help;
} rows[] = {OPTIONS(AS_ROW)};

static _Noreturn void print_usage(void) {
    printf("usage: arena [OPTION]...\n\n");
    for (Id id = 0; id < OPTION_COUNT; id++)
        printf("  --%s %-*s%s\n", rows[id].name, 18 - (int)strlen(rows[id].name), rows[id].value, rows[id].help);
    exit(0);
}

__attribute__((format(printf, 1, 2))) static _Noreturn void refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("arena: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\nTry `arena --help`.\n", stderr);
    va_end(arguments);
    exit(2);
}

static uint64_t number(Id id, const char *text, unsigned long long least, unsigned long long most) {
    char *end;
    errno = 0;
    unsigned long long value = strtoull(text, &end, 10);
    if (*text >= '0' && *text <= '9' && !*end && !errno && value >= least && value <= most) return value;
    refuse("--%s needs a number from %llu to %llu", rows[id].name, least, most);
}

static void set_address(Options *options, Id id, const char *text, size_t length) {
    if (!length || length >= sizeof options->address) refuse("--%s needs an address", rows[id].name);
    memcpy(options->address, text, length);
    options->address[length] = 0;
}

static void set_mode(Options *options, Mode mode, Id id, const char *value) {
    if (options->mode != MODE_SOLO) refuse("only one of --host, --server and --join can be given");
    options->mode = mode;
    if (mode == MODE_JOIN) {
        const char *colon = strrchr(value, ':');
        if (!colon) refuse("--join needs ADDRESS:PORT");
        set_address(options, id, value, colon - value);
        value = colon + 1;
    }
    options->port = number(id, value, mode == MODE_JOIN, UINT16_MAX);
}

static int team_named(const char *name) {
    if (strcmp(name, "blue") != 0 && strcmp(name, "red") != 0) refuse("--side needs blue or red");
    return *name == 'b' ? BLUE_TEAM : RED_TEAM;
}

static void take(Options *options, Id id, const char *value) {
    switch (id) {
    case OPTION_HERO: options->hero = value; break;
    case OPTION_SIDE: options->team = team_named(value); break;
    case OPTION_SEED: options->seed = number(id, value, 0, UINT64_MAX); break;
    case OPTION_SPEED: options->speed = number(id, value, 1, 16); break;
    case OPTION_STRESS: options->crowd = number(id, value, 2, 200000); break;
    case OPTION_BOTS: options->bots = true; break;
    case OPTION_TICKS: options->ticks = number(id, value, 1, PDA_MAX_TICKS); break;
    case OPTION_TABLES: options->tables = value; break;
    case OPTION_FONT: options->font = value; break;
    case OPTION_HOSTING: set_mode(options, MODE_HOST, id, value); break;
    case OPTION_SERVING: set_mode(options, MODE_SERVER, id, value); break;
    case OPTION_JOINING: set_mode(options, MODE_JOIN, id, value); break;
    case OPTION_LISTEN: set_address(options, id, value, strlen(value)); break;
    case OPTION_PLAYERS: options->players = number(id, value, 2, SEATS); break;
    case OPTION_LOCKSTEP: options->lockstep = true; break;
    case OPTION_DELAY: options->delay = number(id, value, 0, 16); break;
    case OPTION_TIMEOUT: options->timeout = number(id, value, 1, 3600); break;
    case OPTION_TOKEN: options->token = number(id, value, 1, UINT64_MAX); break;
    case OPTION_SPECTATE: options->spectate = true; break;
    case OPTION_LAG: options->lag = number(id, value, 0, 500); break;
    case OPTION_LOSS: options->loss = number(id, value, 0, 100); break;
    case OPTION_STRAY: options->stray = number(id, value, 1, PDA_MAX_TICKS); break;
    case OPTION_HASHES: options->hashes = value; break;
    default: print_usage();
    }
}

static void check_together(const Options *options, const bool given[OPTION_COUNT]) {
    static const char *const modes[] = {"without --host, --server or --join", "with --host", "with --server",
                                        "with --join"};
    for (Id id = 0; id < OPTION_COUNT; id++)
        if (given[id] && !(rows[id].modes & 1U << options->mode))
            refuse("--%s cannot be used %s", rows[id].name, modes[options->mode]);
    if (options->ticks && !options->bots && options->mode != MODE_SERVER) refuse("--ticks needs --bots or --server");
    if (options->mode == MODE_SOLO && options->bots && !options->ticks)
        refuse("--bots needs --ticks, when it plays alone");
}

Options read_options(int count, char **words) {
    static const struct option longs[] = {OPTIONS(AS_LONG){0}};
    Options options = {.address = "127.0.0.1",
                       .players = 2,
                       .timeout = 5,
                       .speed = 1,
                       .font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"};
    bool given[OPTION_COUNT] = {0};
    for (int code, word = optind; (code = getopt_long(count, words, "+:", longs, NULL)) != -1; word = optind) {
        if (code == ':') refuse("%s needs %s", words[word], rows[optopt - FIRST_CODE].value);
        if (code < FIRST_CODE) refuse("%s is not an option", words[word]);
        take(&options, code - FIRST_CODE, optarg ? optarg : "");
        given[code - FIRST_CODE] = true;
    }
    if (optind < count) refuse("%s is not an option", words[optind]);
    check_together(&options, given);
    if (!given[OPTION_DELAY]) options.delay = options.lockstep ? LOCKSTEP_DELAY : INPUT_DELAY;
    return options;
}
