#include "wire.h"

#include <stdlib.h>
#include <string.h>

#include "core/mix.h"

uint32_t roll(uint64_t *seed, uint32_t count) {
    return (uint32_t)(pda_mix(0, ++*seed) % count);
}

void wire_make_bad(Wire *wire, uint64_t seed) {
    wire->delay = 3;
    wire->jitter = 3;
    wire->loss_percent = 10;
    wire->repeat_percent = 5;
    wire->seed = seed << 32;
}

static void carry(void *user, uint32_t to, const void *bytes, size_t size) {
    const Socket *socket = user;
    Wire *wire = socket->wire;
    if (roll(&wire->seed, 100) < wire->loss_percent) return;
    for (int copies = 1 + (roll(&wire->seed, 100) < wire->repeat_percent); copies--;) {
        uint8_t *copy = wire->count < WIRE_ROOM && to < WIRE_ENDS ? malloc(size) : NULL;
        if (!copy) abort();
        uint32_t due = wire->now + wire->delay + roll(&wire->seed, wire->jitter + 1);
        wire->flying[wire->count++] =
            (Datagram){(uint32_t)(socket - wire->sockets), to, due, size, memcpy(copy, bytes, size)};
    }
}

pda_transport wire_transport(Wire *wire, uint32_t address) {
    wire->sockets[address].wire = wire;
    return (pda_transport){carry, &wire->sockets[address]};
}

void wire_tick(Wire *wire) {
    uint32_t kept = 0;
    wire->now++;
    for (uint32_t i = 0; i < wire->count; i++) {
        Datagram datagram = wire->flying[i];
        if (datagram.due > wire->now) {
            wire->flying[kept++] = datagram;
            continue;
        }
        if (wire->tamper) wire->tamper(wire->user, &datagram);
        pda_session_receive(wire->sockets[datagram.to].session, datagram.from, datagram.bytes, datagram.size);
        free(datagram.bytes);
    }
    wire->count = kept;
}

void wire_clear(Wire *wire) {
    while (wire->count) free(wire->flying[--wire->count].bytes);
}
