/* The workbench's door: HTTP on loopback, for whoever has the token in the address. */
#pragma once
#include "worker.h"

enum { TOKEN_BYTES = 16 };

/* Must not move while it is open. */
typedef struct Server {
    const Setup *setup;
    struct MHD_Daemon *daemon;
    uint16_t port;
    char prefix[2 * TOKEN_BYTES + 3]; /* "/TOKEN/" */
    Worker workers[DESK_COUNT];
} Server;

/* Port 0 is any free one. False, with the cause in errno, if it cannot listen. */
bool server_open(Server *server, const Setup *setup, uint16_t port);
