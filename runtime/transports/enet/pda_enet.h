/* Carries a session's packets over ENet. It is no part of libpda: compile pda_enet.c with the game, and link -lenet.
 *
 * One end listens and has address 0. Those that connect get the lowest free address from 1, which for peers is their
 * player. Peers reach one another through the one that listens. */
#ifndef PDA_ENET_H
#define PDA_ENET_H

#include "pda/net.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pda_enet pda_enet;

/* These give NULL, and a sentence in `error`, if they fail. A NULL `host` is 127.0.0.1; "0.0.0.0" listens everywhere.
 * Port 0 takes a free one. `role` is PDA_PEER or PDA_SERVER, and `guests` is how many may connect, at most 255.
 * A guest's place is freed after `milliseconds` of silence, so make that no less than the session's `timeout`. */
pda_enet *pda_enet_listen(const char *host, uint16_t port, pda_role role, uint32_t guests, uint32_t milliseconds,
                          const char **error);
/* Waits up to `milliseconds` to be given an address. */
pda_enet *pda_enet_connect(const char *host, uint16_t port, uint32_t milliseconds, const char **error);
/* After the session is destroyed. NULL is allowed. */
void pda_enet_close(pda_enet *enet);

uint16_t pda_enet_port(const pda_enet *enet);
uint32_t pda_enet_address(const pda_enet *enet);
/* What this end's session is to be: one that connects is PDA_CLIENT to a server, and PDA_PEER to a peer. */
pda_role pda_enet_role(const pda_enet *enet);
/* The `guests` of the end that listens. Peers are one more than that. */
uint32_t pda_enet_guests(const pda_enet *enet);

pda_transport pda_enet_transport(pda_enet *enet);
/* Hands the session what has come. Call it before each pda_session_advance. */
void pda_enet_poll(pda_enet *enet, pda_session *session);

#ifdef __cplusplus
}
#endif
#endif
