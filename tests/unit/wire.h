/* A simulated network between sessions, with a seed. It needs no harness, so benchmarks and fuzz targets use it too. */
#pragma once
#include "pda/net.h"

enum { WIRE_ENDS = 8, WIRE_ROOM = 4096 };

typedef struct Wire Wire;

typedef struct Datagram {
    uint32_t from, to, due;
    size_t size;
    uint8_t *bytes;
} Datagram;

typedef struct Socket {
    Wire *wire;
    pda_session *session; /* NULL drops what comes */
} Socket;

/* Zero is a perfect network. Times are ticks, one way. */
struct Wire {
    uint32_t delay, jitter;
    uint32_t loss_percent, repeat_percent;
    uint64_t seed;
    void (*tamper)(void *user, Datagram *datagram); /* just before it arrives */
    void *user;

    uint32_t now, count;
    Socket sockets[WIRE_ENDS];
    Datagram flying[WIRE_ROOM];
};

/* A round trip of 150 ms at 60 ticks a second, with jitter that reorders, 10% loss and 5% repeats. */
void wire_make_bad(Wire *wire, uint64_t seed);
pda_transport wire_transport(Wire *wire, uint32_t address);
/* Lets a tick pass, and delivers what is due. */
void wire_tick(Wire *wire);
void wire_clear(Wire *wire);
/* From 0 to `count` - 1. */
uint32_t roll(uint64_t *seed, uint32_t count);
