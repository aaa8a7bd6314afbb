/* Listens to verdicts as a game would, and counts those that break a promise. */
#pragma once
#include "pda/history.h"

enum { LEDGER_ROOM = 16384 };

typedef struct Bag {
    uint32_t count;
    uint64_t items[LEDGER_ROOM];
} Bag;

/* Start from zeros and `tables`. */
typedef struct Ledger {
    const pda_tables *tables;
    Bag unsettled; /* events that are new, and neither retracted nor confirmed */
    Bag playing;   /* effects */
    Bag living;    /* entities */
    uint32_t told[PDA_CONFIRMED + 1];
    uint32_t only[PDA_ONLY_CLIENT + 1]; /* events by whom they are for */
    uint32_t broken;
    uint32_t from_tick, until_tick;
    uint64_t sum; /* of the confirmed events of those ticks that are for both sides */
} Ledger;

/* A pda_verdict_fn. */
void ledger_hear(void *user, pda_verdict verdict, const pda_event *event);
