#include "match.h"

#include <stdlib.h>
#include <time.h>

bool succeeded(pda_status status) {
    if (status != PDA_OK) fprintf(stderr, "arena: %s\n", pda_status_message(status));
    return status == PDA_OK;
}

double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

Match *match_open(const Options *options) {
    Match *match = calloc(1, sizeof *match);
    if (!match || !succeeded(game_create(&match->game, options->seed, (uint32_t)options->crowd))) {
        if (match) pda_world_destroy(match->game.world);
        free(match);
        return NULL;
    }
    match->online = options->mode != MODE_SOLO;
    if (match->online ? network_open(&match->network, &match->game, &match->effects, options)
                      : succeeded(solo_open(&match->solo, &match->game, &match->effects)))
        return match;
    match_close(match);
    return NULL;
}

void match_close(Match *match) {
    if (match->online)
        network_close(&match->network);
    else
        solo_close(&match->solo);
    free(match);
}

pda_entity match_hero(const Match *match) {
    uint32_t seat = match->online ? match->network.info.player : 0;
    return seat < SEATS ? match->game.state.heroes[seat] : PDA_NONE;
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
