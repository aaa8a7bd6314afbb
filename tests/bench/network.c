/* Four players and six bots of the roster, for two minutes over a bad network: bytes on the wire, and what rollback
 * costs. Bytes are the session's own, without a transport's headers. */
#include "../unit/skirmish.h"
#include "pushdown.h"
#include "w3.h"

enum { PLAYERS = 4, BOTS = 6, SECONDS = 120 };

static void measure(bool with_server) {
    static Wire wire;
    Skirmish *ends[PLAYERS + 1];
    uint32_t count = PLAYERS + with_server, ticks = SECONDS * pda_tick_rate(&w3_tables);
    wire_make_bad(&wire, 1);
    for (uint32_t i = 0; i < count; i++) {
        ends[i] = skirmish_new(&w3_tables,
                               !with_server ? PDA_PEER
                               : i          ? PDA_CLIENT
                                            : PDA_SERVER,
                               i, wire_transport(&wire, i));
        ends[i]->def.players = PLAYERS;
        ends[i]->def.game.event = NULL;
        ends[i]->def.game.confirmed = NULL;
        ends[i]->bots = BOTS;
        skirmish_start(ends[i]);
        wire.sockets[i].session = ends[i]->session;
    }
    double start = now_ns();
    for (uint32_t tick = 0; tick < ticks; tick++) {
        wire_tick(&wire);
        for (uint32_t i = 0; i < count; i++) must(skirmish_play(ends[i]));
    }
    double each = (now_ns() - start) / 1000 / ticks / count;
    pda_session_info info = pda_session_get_info(ends[1]->session);
    if (info.state != PDA_SESSION_RUNNING) must(PDA_DESYNC);
    printf("%s: %.0f bytes a second in, %.0f out; %.0f rollbacks a second, of %.1f ticks each; %.0f us a tick in all "
           "for each end\n",
           with_server ? "a client" : "a peer", (double)info.bytes_received / SECONDS,
           (double)info.bytes_sent / SECONDS, (double)info.rollbacks / SECONDS,
           (double)info.ticks_rerun / info.rollbacks, each);
    for (uint32_t i = 0; i < count; i++) skirmish_free(ends[i]);
    wire_clear(&wire);
}

int main(void) {
    measure(false);
    measure(true);
    return 0;
}
