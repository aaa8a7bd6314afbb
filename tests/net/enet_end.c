/* One end of the test game, over ENet on loopback, at several times the real speed.
 *
 *     enet-end peer GUESTS TICKS | server GUESTS TICKS | join PORT TICKS TOKEN
 *
 * It prints "port P" if it listens, "player N" once it plays, and "hash TICK HASH" for each moment that it confirms. It
 * stops when all have confirmed TICKS, or when its session is over. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "../../runtime/transports/enet/pda_enet.h"
#include "../unit/skirmish.h"

extern const pda_tables skirmish_tables;

enum { TICK_NANOSECONDS = 3000000, PATIENCE = 10000, PATIENCE_MILLISECONDS = 30000 };

static uint32_t number(const char *text) {
    return (uint32_t)strtoul(text, NULL, 10);
}

static void step(pda_enet *enet, Skirmish *game) {
    pda_enet_poll(enet, game->session);
    if (skirmish_play(game) != PDA_OK) exit(EXIT_FAILURE);
    nanosleep(&(struct timespec){.tv_nsec = TICK_NANOSECONDS}, NULL);
}

static pda_session_state play(pda_enet *enet, Skirmish *game, uint32_t ticks) {
    pda_session_info info = {.state = PDA_SESSION_JOINING};
    for (uint32_t printed = 0; info.state <= PDA_SESSION_RUNNING && info.confirmed_by_all < ticks;) {
        bool was_joining = info.state == PDA_SESSION_JOINING;
        step(enet, game);
        info = pda_session_get_info(game->session);
        if (was_joining && info.state == PDA_SESSION_RUNNING) printf("player %" PRIu32 "\n", info.player);
        for (uint64_t hash = 0; printed < game->confirmed;)
            if (skirmish_hash(game, ++printed, &hash)) printf("hash %" PRIu32 " %016" PRIx64 "\n", printed, hash);
        fflush(stdout);
    }
    return game->confirmed >= ticks ? PDA_SESSION_RUNNING : info.state;
}

int main(int argc, char **argv) {
    bool joins = argc == 5 && !strcmp(argv[1], "join");
    if (argc != 4 && !joins) return 2;
    const char *error = NULL;
    pda_enet *enet = joins ? pda_enet_connect(NULL, (uint16_t)number(argv[2]), PATIENCE_MILLISECONDS, &error)
                           : pda_enet_listen(NULL, 0, strcmp(argv[1], "peer") ? PDA_SERVER : PDA_PEER, number(argv[2]),
                                             PATIENCE_MILLISECONDS, &error);
    if (!enet) return fprintf(stderr, "%s\n", error), EXIT_FAILURE;
    if (!joins) printf("port %u\n", pda_enet_port(enet));
    Skirmish *game =
        skirmish_new(&skirmish_tables, pda_enet_role(enet), pda_enet_address(enet), pda_enet_transport(enet));
    game->def.players = game->def.role == PDA_PEER ? pda_enet_guests(enet) + 1 : 2;
    game->def.timeout = PATIENCE;
    if (joins) game->def.token = number(argv[4]);
    skirmish_start(game);
    pda_session_state state = play(enet, game, number(argv[3]));
    printf("%s\n", pda_session_message(state));
    bool sound = state == PDA_SESSION_RUNNING && !game->ledger.broken;
    skirmish_free(game);
    pda_enet_close(enet);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
