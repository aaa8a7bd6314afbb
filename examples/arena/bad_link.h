/* A transport in front of another, which delays and loses packets, so that one machine can show what lag does. */
#ifndef BAD_LINK_H
#define BAD_LINK_H

#include "pda/net.h"

typedef struct Parcel Parcel;

/* Set the first three, and leave the rest zero. It must then stay where it is. */
typedef struct BadLink {
    pda_transport real;
    uint32_t delay; /* ticks */
    uint32_t loss_percent;
    uint32_t now;
    unsigned dice;
    Parcel *first, *last;
} BadLink;

pda_transport bad_link_transport(BadLink *link);
/* Lets a tick pass, and sends what is due. */
void bad_link_tick(BadLink *link);
/* Sends all that it still holds. */
void bad_link_flush(BadLink *link);

#endif
