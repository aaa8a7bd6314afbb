/* An end that closes is heard to leave, even by one that reads all of its last packets at once, and its place is free
 * again, as is that of one that falls silent. Both ends are in this process and take turns, so the order of things is
 * fixed. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "../../runtime/transports/enet/pda_enet.h"
#include "../unit/skirmish.h"

extern const pda_tables skirmish_tables;

enum { PATIENCE = 30000 }; /* milliseconds, and as many steps */

typedef struct End {
    pda_enet *enet;
    Skirmish *game;
    uint16_t port;
    atomic_bool has_called;
} End;

static void require(bool holds, const char *what) {
    if (holds) return;
    printf("not so: %s\n", what);
    exit(EXIT_FAILURE);
}

static pda_session_info step(End *end) {
    pda_enet_poll(end->enet, end->game->session);
    require(skirmish_play(end->game) == PDA_OK, "it advances");
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    return pda_session_get_info(end->game->session);
}

static void begin(End *end) {
    require(end->enet, "it has a place");
    end->game = skirmish_new(&skirmish_tables, pda_enet_role(end->enet), pda_enet_address(end->enet),
                             pda_enet_transport(end->enet));
    end->game->def.timeout = PATIENCE;
    skirmish_start(end->game);
}

static void leave(End *end) {
    skirmish_free(end->game);
    pda_enet_close(end->enet);
}

static void *call(void *user) {
    End *client = user;
    client->enet = pda_enet_connect(NULL, client->port, PATIENCE / 2, NULL);
    client->has_called = true;
    return NULL;
}

static void connect_to(End *client, End *server) {
    pthread_t caller;
    *client = (End){.port = pda_enet_port(server->enet)};
    require(!pthread_create(&caller, NULL, call, client), "there is a thread");
    while (!client->has_called) step(server);
    pthread_join(caller, NULL);
}

static void join(End *client, End *server) {
    connect_to(client, server);
    begin(client);
    while (step(client).state == PDA_SESSION_JOINING) step(server);
    require(step(client).state == PDA_SESSION_RUNNING, "the client plays");
}

/* The server has one place. It answers a second call, though the first caller has not left. */
static void check_silent_guest_is_forgotten(End *server) {
    End callers[2];
    for (End *caller = callers; caller < callers + 2; caller++) {
        connect_to(caller, server);
        require(caller->enet, "a silent guest's place is freed");
    }
    for (End *caller = callers; caller < callers + 2; caller++) pda_enet_close(caller->enet);
}

int main(void) {
    End server = {.enet = pda_enet_listen(NULL, 0, PDA_SERVER, 1, PATIENCE, NULL)}, client;
    begin(&server);
    join(&client, &server);
    leave(&client);
    join(&client, &server);
    leave(&server);
    while (step(&client).state == PDA_SESSION_RUNNING) continue;
    require(step(&client).state == PDA_SESSION_LEFT, "the client hears the server leave");
    leave(&client);

    server = (End){.enet = pda_enet_listen(NULL, 0, PDA_SERVER, 1, 1, NULL)};
    begin(&server);
    check_silent_guest_is_forgotten(&server);
    leave(&server);
    return EXIT_SUCCESS;
}
