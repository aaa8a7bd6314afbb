/* One version of the tables, with the script as it was last read against them. */
#pragma once
#include "scenario/scenario.h"
#include "taps.h"

typedef struct Edition {
    Arena arena;    /* the tables, and each script that was read against them */
    json_t *loaded; /* the request that brought the tables */
    Shelf shelf;
    size_t script_bytes;
    const Source *script;
    const char *conditions;
    Scenario *scenario; /* it has no expectations and no end, and its claims are the conditions to break on */
    Taps taps;
    uint32_t first; /* the first tick that it plays */
    json_t *losses; /* sentences on what the world lost as it was reloaded into these tables */
} Edition;

/* On the request's unsaved text. NULL without memory. */
Edition *edition_open(const Request *request);
void edition_close(Edition *edition);
/* Whether the request's tables are these, and one more script may be read against them. */
bool edition_serves(const Edition *edition, const Request *request);
/* Reads a script with more lines after it. NULL if there were errors. */
Scenario *edition_parse(Edition *edition, Diagnostics *diagnostics, const Source *script, const char *more);
/* Makes a scenario that was read from that script fit to play, with `conditions`, which are `never` lines, for its
 * claims. Conditions that these tables do not understand are left out. */
Scenario *edition_prepare(Edition *edition, Scenario *scenario, const Source *script, const char *conditions);
/* The first tick on which two scenarios do not make the same calls, or UINT32_MAX. */
uint32_t first_difference(const Scenario *a, const Scenario *b);
