/* The inside of a session. session.c does what all roles share, packet.c the bytes, and each role has a file. */
#ifndef PDA_SESSION_H
#define PDA_SESSION_H

#include "addons/bytes/bytes.h"
#include "addons/history/ring.h"
#include "pda/delta.h"
#include "pda/net.h"

enum {
    PDA_CONTROL_TICKS = 256, /* of each player, around the present */
    PDA_MOST_SENT = 64,      /* ticks of controls in one packet */
    PDA_MOST_EARLY = 96,     /* controls for a tick further off than this are not kept */
    PDA_STATES = PDA_SESSION_TICKS + 1,
    PDA_FLOOD = 64, /* packets from one end, or from all strangers, between two advances */
    PDA_FINE = 16,  /* estimates of time are in this many parts of a tick */
};

typedef enum pda_packet_kind {
    PDA_PACKET_HELLO,   /* fingerprint, setup, token, whether it spectates */
    PDA_PACKET_WELCOME, /* token, 1 + seat, the sequence to go on from */
    PDA_PACKET_REFUSAL, /* token, a pda_session_state */
    PDA_PACKET_PLAY,    /* from here on they are numbered. See the roles */
    PDA_PACKET_BYE,
} pda_packet_kind;

/* Another end of the session. Times are the session's `now`. */
typedef struct pda_end {
    bool open;  /* it has said hello */
    bool ready; /* and has answered */
    uint32_t address;
    uint64_t token;
    uint32_t heard_at, packets;
    uint32_t newest, newest_at; /* its highest sequence */
    uint64_t window;            /* a bit for that and each before it that has come */
    uint32_t round_trip;

    uint32_t received;     /* its controls have come for the ticks before this */
    uint32_t acknowledged; /* likewise ours to it; on a server, 1 + the moment that the client has, or 0 */

    uint32_t checked, its_checked; /* the next moments at which each compares the other's hash */
    uint32_t its_tick;
    int32_t drift; /* twice how far we are ahead of it, finely */

    pda_controls late; /* on a server: what it holds, and orders that missed their tick */
    uint32_t next_update;
    uint32_t requested; /* a moment that its updates must not skip, or 0 */
} pda_end;

/* A numbered packet that has passed the common checks. */
typedef struct pda_packet {
    pda_reader reader;
    pda_end *end;
    bool is_newest;
    bool echoes;
    uint32_t left_at, held; /* of our newest that the other end had: when it left, and how long it lay there */
} pda_packet;

typedef struct pda_stamped {
    uint32_t after; /* 1 + its tick */
    pda_controls controls;
} pda_stamped;

/* Those that read give false if the packet is malformed, and have then changed nothing. */
typedef struct pda_conduct {
    bool (*greet)(pda_session *session, uint32_t address, pda_packet_kind kind, pda_reader *reader);
    bool (*play)(pda_session *session, pda_packet *packet);
    void (*lose)(pda_session *session, pda_end *end, pda_session_state why);
    pda_status (*step)(pda_session *session);
    void (*send)(pda_session *session, pda_end *end);
    /* The moment that it is known to have confirmed; UINT32_MAX if it cannot be behind this end. */
    uint32_t (*confirmed_by)(const pda_session *session, const pda_end *end);
} pda_conduct;
extern const pda_conduct pda_peer_conduct, pda_server_conduct, pda_client_conduct;

struct pda_session {
    pda_session_def def;
    const pda_conduct *conduct;
    pda_world *world;
    pda_history *history;
    pda_session_info info;
    uint32_t now;             /* advances so far */
    uint32_t sequence_offset; /* a packet's sequence is `now` and this */
    uint64_t setup;           /* a hash of what the ends must agree on, but for the tables */
    bool busy, lost_update;

    pda_end *ends; /* by player, and then the spectators; a client has only the server */
    uint32_t end_count, stranger_packets;
    bool *allowed;         /* by input */
    pda_controls own;      /* that no tick has taken yet */
    uint32_t committed;    /* its own controls are fixed for the ticks before this */
    pda_stamped *controls; /* PDA_CONTROL_TICKS for each player */
    pda_player *players;   /* for the tick that is run */
    pda_controls *arrived; /* those of the packet that is read */
    uint8_t *states, *outgoing;
    void *desk_memory; /* for hashes and deltas, which must not fail for want of it */

    uint32_t first_wrong, last_wait; /* a peer's */
    uint32_t hashes[PDA_CONTROL_TICKS];
    uint8_t *sights;                       /* a server's: by viewer and moment, a bit for each slot */
    bool has_world, needs_world, is_timed; /* a client's */
    uint32_t requested;
    int64_t lead; /* finely: the server's tick when a packet reaches it, less `now` when it left */

    size_t bytes;
};

static inline bool pda_is_over(const pda_session *session) {
    return session->info.state > PDA_SESSION_RUNNING;
}

static inline pda_stamped *pda_controls_at(const pda_session *session, uint32_t player, uint32_t tick) {
    return &session->controls[(size_t)player * PDA_CONTROL_TICKS + tick % PDA_CONTROL_TICKS];
}

static inline uint8_t *pda_state_at(const pda_session *session, uint32_t tick_count) {
    return session->states + tick_count % PDA_STATES * session->def.game.state_bytes;
}

static inline size_t pda_sight_bytes(const pda_session *session) {
    return ((size_t)session->world->capacity + 7) / 8;
}

/* ---- session.c ---- */

/* Keeps the first reason. */
void pda_end_session(pda_session *session, pda_session_state why);
/* With the controls in `players`. */
pda_status pda_run_tick(pda_session *session);
/* Rewinds the world and the game. */
pda_status pda_go_back(pda_session *session, uint32_t tick_count);
void pda_save_state(pda_session *session);
pda_status pda_hash_with_state(pda_session *session, uint32_t tick_count, const pda_filter *filter, uint64_t *hash);
/* Makes a moment final, and tells the game. */
pda_status pda_confirm(pda_session *session, uint32_t tick_count);
/* Fixes its own controls for the ticks before `end`. */
void pda_commit(pda_session *session, uint32_t end);

/* ---- controls.c ---- */

pda_status pda_check_order(const pda_session *session, const pda_order *order);
/* Takes over what is held, and adds the orders that there is room for. */
void pda_merge_controls(pda_controls *into, const pda_controls *controls);
bool pda_is_as_guessed(const pda_controls *guess, const pda_controls *controls);
void pda_put_controls(const pda_session *session, pda_writer *writer, uint32_t first, uint32_t end);
/* Into `arrived`. Gives their count. */
uint32_t pda_take_controls(pda_session *session, pda_reader *reader, uint32_t *first);
void pda_drop_forbidden(pda_session *session, pda_controls *controls);

/* ---- packet.c ---- */

/* `end` is for the numbered kinds. */
pda_writer pda_begin_packet(pda_session *session, pda_packet_kind kind, const pda_end *end);
void pda_send_packet(pda_session *session, uint32_t address, pda_writer *writer);
void pda_send_hello(pda_session *session, uint32_t address);
/* PDA_SESSION_RUNNING if the other end agrees with this one. */
pda_session_state pda_take_hello(const pda_session *session, pda_reader *reader, uint64_t *token, bool *spectates);
pda_end *pda_end_at(const pda_session *session, uint32_t address);
/* The game's state, as the runs of bytes in which it differs from `base`, or with NULL from zeros. */
void pda_put_state(pda_writer *writer, const uint8_t *base, const uint8_t *state, size_t size);
/* Over the base. With a NULL `state` it only checks. */
void pda_take_state(pda_reader *reader, uint8_t *state, size_t size);

static inline bool pda_is_read(const pda_reader *reader) {
    return !reader->failed && reader->at == reader->end;
}

#endif
