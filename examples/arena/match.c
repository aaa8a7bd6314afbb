#include "match.h"

#include <stdlib.h>
#include <strings.h>
#include <time.h>

#include "reload.h"
#include "roster.h"

bool succeeded(pda_status status) {
    if (status != PDA_OK) fprintf(stderr, "arena: %s\n", pda_status_message(status));
    return status == PDA_OK;
}

double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool find_pick(Match *match, const char *wanted) {
    const pda_world *world = match->game.world;
    int count = hero_count(world);
    for (int i = 0; i < count; i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", i + 1);
        if (!strcasecmp(wanted, number) ||
            !strcasecmp(wanted, described(world, PDA_KIND_CHARACTER, hero_at(world, i)).name))
            match->pick = i + 1;
    }
    if (match->pick) return true;
    fprintf(stderr, "arena: --hero needs a number from 1 to %d, or one of", count);
    for (int i = 0; i < count; i++)
        fprintf(stderr, " %s", described(world, PDA_KIND_CHARACTER, hero_at(world, i)).name);
    fputc('\n', stderr);
    return false;
}

static bool start(Match *match, const Options *options) {
    const pda_tables *tables = options->tables ? compile_tables(options->tables) : NULL;
    if (options->tables && !tables) return false;
    pda_status status = game_create(&match->game, tables, options->seed, (uint32_t)options->crowd);
    if (!succeeded(status) || (options->hero && !find_pick(match, options->hero))) return false;
    match->online = options->mode != MODE_SOLO;
    return match->online ? network_open(&match->network, &match->game, &match->effects, options)
                         : succeeded(solo_open(&match->solo, &match->game, &match->effects));
}

Match *match_open(const Options *options) {
    Match *match = calloc(1, sizeof *match);
    if (!match) succeeded(PDA_NO_MEMORY);
    if (!match || start(match, options)) return match;
    match_close(match);
    return NULL;
}

void match_close(Match *match) {
    if (match->online)
        network_close(&match->network);
    else
        solo_close(&match->solo);
    game_destroy(&match->game);
    free(match);
}

uint32_t match_seat(const Match *match) {
    return match->online ? match->network.info.player : 0;
}

pda_entity match_hero(const Match *match) {
    return match_seat(match) < SEATS ? match->game.state.seats[match_seat(match)].hero : PDA_NONE;
}

double match_tick_rate(const Match *match) {
    return pda_tick_rate(pda_world_tables(match->game.world));
}

static void print_own_kills(Match *match) {
    pda_entity hero = match_hero(match);
    for (; match->kills_told < match->effects.kill_count; match->kills_told++) {
        const Kill *kill = &match->effects.kills[match->kills_told % MOST_KILLS];
        if (!hero || !kill->victim) continue;
        if (kill->victim == hero)
            printf("%s killed you\n", kill->killer_label);
        else if (kill->killer == hero)
            printf("you killed %s\n", kill->victim_label);
    }
}

bool match_tick(Match *match, const Intent *intent) {
    pda_controls controls = make_controls(&match->requests, intent, match->game.world, match_hero(match));
    pda_status status = match->online ? network_tick(&match->network, &controls) : solo_tick(&match->solo, &controls);
    print_own_kills(match);
    return succeeded(status);
}
