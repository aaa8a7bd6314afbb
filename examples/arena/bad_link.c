#include "bad_link.h"

#include <stdlib.h>
#include <string.h>

struct Parcel {
    Parcel *next;
    uint32_t address, due;
    size_t size;
    uint8_t bytes[];
};

static void send_due(BadLink *link) {
    while (link->first && link->first->due <= link->now) {
        Parcel *parcel = link->first;
        link->first = parcel->next;
        link->real.send(link->real.user, parcel->address, parcel->bytes, parcel->size);
        free(parcel);
    }
}

static void hold(void *user, uint32_t address, const void *bytes, size_t size) {
    BadLink *link = user;
    Parcel *parcel = (uint32_t)rand_r(&link->dice) % 100 < link->loss_percent ? NULL : malloc(sizeof *parcel + size);
    if (!parcel) return;
    *parcel = (Parcel){NULL, address, link->now + link->delay, size};
    memcpy(parcel->bytes, bytes, size);
    *(link->first ? &link->last->next : &link->first) = parcel;
    link->last = parcel;
    send_due(link);
}

pda_transport bad_link_transport(BadLink *link) {
    return link->delay || link->loss_percent ? (pda_transport){hold, link} : link->real;
}

void bad_link_tick(BadLink *link) {
    link->now++;
    send_due(link);
}

void bad_link_flush(BadLink *link) {
    link->now += link->delay;
    send_due(link);
}
