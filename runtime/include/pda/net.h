/* Network sessions, over any transport that carries packets and may lose, repeat or reorder them.
 *
 *     once for each tick of real time:
 *         for each packet that has come:  pda_session_receive(session, address, bytes, size);
 *         pda_session_advance(session, &controls);
 *
 * The session ticks and rewinds the world, and calls the game's hooks to do its part of each tick. Outside them the
 * game only reads the world. A session has no clock: it counts the calls of pda_session_advance. */
#ifndef PDA_NET_H
#define PDA_NET_H

#include "history.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PDA_MAX_PEERS = 4,
    PDA_MAX_PLAYERS = 32, /* of a server */
    PDA_HELD_VALUES = 8,
    PDA_MAX_ORDERS = 4,
    PDA_ORDER_ARGUMENTS = 6,
    PDA_SESSION_TICKS = 128, /* how many a session's history keeps */
};
#define PDA_NO_PLAYER UINT32_MAX

/* ---- What a player does in one tick ---- */

/* An input that the session sends to the player's own entity, with as many arguments as it has parameters. Its id and
 * values are the world's own; pda_translate_call gives them if that runs other tables than the game's header. */
typedef struct pda_order {
    pda_id input;
    pda_value arguments[PDA_ORDER_ARGUMENTS];
} pda_order;

/* Until a player's controls arrive, they are taken to hold what they held, with no orders. */
typedef struct pda_controls {
    /* The game's own: sticks, aim, the choice of hero. From others, they may be anything. */
    int32_t held[PDA_HELD_VALUES];
    uint32_t order_count;
    pda_order orders[PDA_MAX_ORDERS];
} pda_controls;

typedef struct pda_player {
    bool present; /* on a server: a client has this seat now */
    bool known;   /* false on a client for all players but its own: their controls are zero */
    pda_controls controls;
} pda_player;

/* ---- The game's part. Any hook may be NULL. ---- */

typedef struct pda_game {
    /* A tick, or the same tick again, is: `before`, each player's orders, pda_tick, `after`. These two may change the
     * world and the game's state, as a function of those and their arguments alone. `after` may read pda_events, but
     * may make only calls that take effect at once. */
    void (*before)(void *user, pda_world *world, const pda_player *players, uint32_t player_count);
    void (*after)(void *user, pda_world *world);
    /* The entity that a player commands, or PDA_NONE. It is asked after `before`. */
    pda_entity (*entity_of)(void *user, uint32_t player);

    /* The game's own state, as `state_bytes` bytes that are the same on every machine. It is rewound with the world,
     * and is part of the hash. A server sends it to every client, so `load` must check what it reads. */
    size_t state_bytes;
    void (*save)(void *user, void *bytes);
    void (*load)(void *user, const void *bytes);

    /* On a server, after each tick: may this player, or with PDA_NO_PLAYER a spectator, see that entity? */
    bool (*sees)(void *user, uint32_t player, pda_entity entity);
    /* Effects and sounds belong here. Actions with only="server" are not told on a client, nor the reverse. */
    pda_verdict_fn *event;
    /* A moment is final. Peers and servers tell of each; a client of those that reach it, hashing what it may see. */
    void (*confirmed)(void *user, uint32_t tick_count, uint64_t hash);
    void *user;
} pda_game;

/* ---- Sessions ---- */

/* An address is any number by which the transport knows another end. A peer's is its player, and a server's is 0. */
typedef struct pda_transport {
    void (*send)(void *user, uint32_t address, const void *bytes, size_t size);
    void *user;
} pda_transport;

typedef enum pda_role {
    PDA_PEER,   /* all peers start from equal worlds and states */
    PDA_SERVER, /* has no player of its own */
    PDA_CLIENT, /* starts from any world of the same tables and `max_entities`; the server replaces what is in it */
} pda_role;

/* Times are in ticks. */
typedef struct pda_session_def {
    uint32_t size;
    pda_role role;
    pda_world *world; /* with no history and no calls waiting; must outlive the session */
    pda_transport transport;
    pda_game game;
    const pda_id *inputs; /* the only ones that players may order; copied */
    uint32_t input_count;
    uint32_t players;    /* how many peers, or a server's seats, which its clients must also give: 2 */
    uint32_t timeout;    /* of silence, after which another end has gone: 5 seconds' worth */
    uint32_t max_packet; /* bytes: 65,536. A client's first update holds the whole world */

    uint32_t player;      /* a peer's own, from 0 */
    uint32_t input_delay; /* a peer's controls take effect this much later: 0; at most 16 */
    uint32_t max_ahead;   /* how far a peer or a client may run on guesses: 12 and 40; at most 48 */
    bool lockstep;        /* a peer never guesses, and waits for all controls */

    uint32_t spectators; /* how many a server admits besides its players: 0; at most 256 */
    uint32_t send_every; /* a server's ticks between updates: 2; at most 16 */

    uint64_t token; /* a client's secret, not 0. Joining with it again gives back the same seat */
    bool spectate;

    size_t history_bytes; /* the `bytes` of its pda_history_def */
} pda_session_def;

static inline pda_session_def pda_session_def_for(pda_role role, pda_world *world) {
    pda_session_def def = PDA_ZEROED;
    def.size = sizeof def;
    def.role = role;
    def.world = world;
    return def;
}
#define PDA_SESSION_DEF(role, world) pda_session_def_for(role, world)

typedef struct pda_session pda_session;

/* Takes all the memory that it will need from the world's allocator. */
pda_status pda_session_create(const pda_session_def *def, pda_session **session);
/* Tells the other ends, who time out if that is lost. NULL is allowed. */
void pda_session_destroy(pda_session *session);

/* A packet that is of no use is dropped and counted. */
void pda_session_receive(pda_session *session, uint32_t address, const void *bytes, size_t size);
/* Corrects what was guessed wrongly, runs the next tick unless it must wait, sends packets, and tells events.
 * `controls` may be NULL. Orders wait for the next tick that is run, as far as there is room for them. An order that is
 * not allowed gives PDA_BAD_ID or PDA_BAD_VALUE, and then nothing is done. PDA_NO_ROOM means that the tick was run, but
 * a packet was larger than `max_packet`, or events were lost to the world's `max_events`. */
pda_status pda_session_advance(pda_session *session, const pda_controls *controls);
/* A client confirms only the moments that updates bring. This has the server bring it one in particular, such as the
 * end of a match, if the server still keeps that. It replaces the last request. Other roles confirm every moment. */
void pda_session_request(pda_session *session, uint32_t tick_count);

typedef enum pda_session_state {
    PDA_SESSION_JOINING,
    PDA_SESSION_RUNNING,
    /* From here on it is over. Go on calling it for a moment, so that the other ends learn why. */
    PDA_SESSION_OTHER_TABLES,
    PDA_SESSION_OTHER_SETUP, /* players, capacities, or the peers' first states differ */
    PDA_SESSION_FULL,
    PDA_SESSION_TIMED_OUT,
    PDA_SESSION_LEFT, /* a peer or the server has closed its session */
    /* Each peer's world is back at the same moment, where they differ: pda_save it for `pdac diff`. */
    PDA_SESSION_DESYNC,
} pda_session_state;

/* One sentence, in static storage. */
const char *pda_session_message(pda_session_state state);

typedef struct pda_session_info {
    pda_session_state state;
    uint32_t player;    /* its own, or PDA_NO_PLAYER */
    uint32_t present;   /* a bit for each player */
    uint32_t confirmed; /* the tick count up to which nothing is a guess */
    /* And that which the other ends are known to have confirmed too. An end that leaves once this has passed the end of
     * a match leaves nobody short of it. Among peers it grows by eights, as they compare hashes. */
    uint32_t confirmed_by_all;
    uint32_t round_trip; /* in ticks, to the farthest end */
    uint64_t rollbacks, ticks_rerun, waits;
    uint64_t bytes_sent, bytes_received;
    uint64_t malformed, oversized, replayed, flooding, strangers; /* packets that were dropped */
    uint64_t forbidden;                                           /* orders that were */
} pda_session_info;

pda_session_info pda_session_get_info(const pda_session *session);
/* For reading past attributes, and for pda_write_delta. */
pda_history *pda_session_history(pda_session *session);
/* On a server: the hash that this player's client, or a spectator, is to confirm for a recent moment. */
pda_status pda_session_hash_for(pda_session *session, uint32_t player, uint32_t tick_count, uint64_t *hash);

#ifdef __cplusplus
}
#endif
#endif
