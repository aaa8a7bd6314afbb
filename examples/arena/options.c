#include "options.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "behaviour.h"
#include "roster.h"

static const char usage[] =
    "usage: arena [OPTION]...\n\n"
    "  --hero N             start as hero 1 to 10, without being asked\n"
    "  --seed N             chooses the bots, and their luck; peers must agree on it\n"
    "  --speed N            play alone at N times the speed\n"
    "  --stress N           watch N bots fight, with the time that a tick takes\n"
    "  --bots               play by itself, with no window\n"
    "  --ticks N            with no window: stop when tick N is confirmed, and print its hash\n"
    "  --tables FILE.xml    the tables to reload whenever they are saved\n"
    "  --font FILE.ttf      in place of DejaVu Sans\n\n"
    "  --host PORT          play peer to peer, and wait for the others; port 0 takes a free one\n"
    "  --server PORT        run a server, with no window\n"
    "  --listen ADDRESS     where those two listen, in place of 127.0.0.1\n"
    "  --players N          how many peers, 2 to 4\n"
    "  --lockstep           as a peer, wait for the others' controls and never guess\n"
    "  --join ADDRESS:PORT  join a host or a server\n"
    "  --token N            gets a client the seat that it had before\n"
    "  --spectate           join a server without a seat\n"
    "  --hashes FILE        write each confirmed tick and its hash\n";

static _Noreturn void refuse(const char *word, const char *problem) {
    fprintf(stderr, "arena: %s %s\nTry `arena --help`.\n", word, problem);
    exit(2);
}

static uint64_t number(const char *option, const char *text, uint64_t least, uint64_t most) {
    char *end, problem[96];
    errno = 0;
    unsigned long long value = strtoull(text, &end, 10);
    if (*text >= '0' && *text <= '9' && !*end && !errno && value >= least && value <= most) return value;
    snprintf(problem, sizeof problem, "needs a number from %llu to %llu", (unsigned long long)least,
             (unsigned long long)most);
    refuse(option, problem);
}

static void set_address(Options *options, const char *option, const char *text, size_t length) {
    if (!length || length >= sizeof options->address) refuse(option, "needs an address");
    memcpy(options->address, text, length);
    options->address[length] = 0;
}

static void set_mode(Options *options, Mode mode, const char *option, const char *value) {
    if (options->mode != MODE_SOLO) refuse(option, "cannot go with another of --host, --server and --join");
    options->mode = mode;
    if (mode == MODE_JOIN) {
        const char *colon = strrchr(value, ':');
        if (!colon) refuse(option, "needs ADDRESS:PORT");
        set_address(options, option, value, colon - value);
        value = colon + 1;
    }
    options->port = number(option, value, mode == MODE_JOIN, UINT16_MAX);
}

static bool read_number(Options *options, const char *option, const char *value) {
    const struct {
        const char *name;
        uint64_t *value, least, most;
    } numbers[] = {
        {"--hero", &options->hero, 1, HERO_COUNT},   {"--seed", &options->seed, 0, UINT64_MAX},
        {"--speed", &options->speed, 1, 16},         {"--stress", &options->crowd, 2, 200000},
        {"--ticks", &options->ticks, 2, INT32_MAX},  {"--players", &options->players, 2, SEATS},
        {"--token", &options->token, 1, UINT64_MAX},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        if (strcmp(option, numbers[i].name) != 0) continue;
        *numbers[i].value = number(option, value, numbers[i].least, numbers[i].most);
        return true;
    }
    return false;
}

static const char *file_name(const char *option, const char *value) {
    if (!*value) refuse(option, "needs a file");
    return value;
}

/* Gives how many words it used. */
static int read_option(Options *options, const char *option, const char *value) {
    bool *flag = !strcmp(option, "--bots")       ? &options->bots
                 : !strcmp(option, "--spectate") ? &options->spectate
                 : !strcmp(option, "--lockstep") ? &options->lockstep
                                                 : NULL;
    const char **file = !strcmp(option, "--tables")   ? &options->tables
                        : !strcmp(option, "--font")   ? &options->font
                        : !strcmp(option, "--hashes") ? &options->hashes
                                                      : NULL;
    Mode mode = !strcmp(option, "--host")     ? MODE_HOST
                : !strcmp(option, "--server") ? MODE_SERVER
                : !strcmp(option, "--join")   ? MODE_JOIN
                                              : MODE_SOLO;
    if (flag)
        *flag = true;
    else if (file)
        *file = file_name(option, value);
    else if (mode != MODE_SOLO)
        set_mode(options, mode, option, value);
    else if (!strcmp(option, "--listen"))
        set_address(options, option, value, strlen(value));
    else if (!read_number(options, option, value))
        refuse(option, "is not an option");
    return flag ? 1 : 2;
}

static void check_together(const Options *options) {
    bool alone = options->mode == MODE_SOLO;
    if (!alone && options->crowd) refuse("--stress", "cannot be played over a network");
    if (!alone && options->speed > 1) refuse("--speed", "cannot be played over a network");
    if (alone && options->hashes) refuse("--hashes", "needs --host, --server or --join");
    if (options->spectate && options->mode != MODE_JOIN) refuse("--spectate", "needs --join");
    if (options->ticks && !options->bots && options->mode != MODE_SERVER) refuse("--ticks", "needs --bots or --server");
    if (alone && options->bots && !options->ticks) refuse("--bots", "needs --ticks, when it plays alone");
}

Options read_options(int count, char **words) {
    Options options = {.address = "127.0.0.1",
                       .players = 2,
                       .speed = 1,
                       .tables = ARENA_TABLES_FILE,
                       .font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"};
    for (int i = 1; i < count;) {
        if (!strcmp(words[i], "--help")) {
            fputs(usage, stdout);
            exit(0);
        }
        i += read_option(&options, words[i], i + 1 < count ? words[i + 1] : "");
    }
    check_together(&options);
    return options;
}
