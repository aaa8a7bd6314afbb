/* Decides a scenario's claims by trying every way of playing it on the real engine, breadth first. */
#pragma once
#include <signal.h>
#include <stdio.h>

#include "scenario/scenario.h"

enum { PROOF_DEFAULT_MEGABYTES = 2048 };

typedef enum Verdict { VERDICT_HOLDS, VERDICT_FAILS, VERDICT_UNKNOWN } Verdict;

/* Why the search ended. Only after the first is anything known about runs that it did not meet. */
typedef enum Ending {
    ENDING_COMPLETE,
    ENDING_DECIDED, /* a run was found for every claim */
    ENDING_STATES,
    ENDING_MEMORY,
    ENDING_INTERRUPTED,
    ENDING_ERROR,
} Ending;

/* One of the shortest runs that show something. */
typedef struct Sighting {
    bool found;
    uint32_t tick;
    VEC(int64_t) choices; /* for a Play, in order */
} Sighting;

typedef struct Proof {
    const Scenario *scenario;
    const pda_tables *tables;
    Sighting *sightings; /* by claim: a run in which its condition came true */
    Sighting mishap;     /* a fault, or an `expect` that was not met */
    const char *mishap_text, *error;
    Ending ending;
    const Expr *raw_now; /* what keeps every tick's states apart, or NULL */
    uint64_t states, steps;
    uint32_t tick; /* the last that was tried */
} Proof;

/* Zero means default. */
typedef struct ProofOptions {
    uint64_t max_states, max_megabytes;
    const volatile sig_atomic_t *interrupted;
    void (*progress)(const Proof *proof); /* every so many steps */
} ProofOptions;

/* ---- search.c ---- */

/* `tables` are the scenario's, as either kind of code. */
Proof *prove(Arena *arena, const Scenario *scenario, const pda_tables *tables, ProofOptions options);

/* ---- verdict.c ---- */

Verdict claim_verdict(const Proof *proof, uint32_t claim);
/* Of the whole file. */
Verdict proof_verdict(const Proof *proof);
/* A line a claim, and one on the search. `witnesses` is NULL, or has a path or NULL for each claim and the mishap. */
void proof_print(const Proof *proof, const char *const *witnesses, FILE *out);
/* For `pdac test`: whether every claim holds. It prints nothing if so. */
bool prove_test(const Scenario *scenario, const pda_tables *tables, FILE *out);

/* ---- witness.c ---- */

/* An ordinary scenario that plays the run found for a claim or, one past the last claim, for the mishap. `tables_path`
 * is what its `tables` line says. NULL if no scenario can force that run's draws. */
const char *witness_text(Arena *arena, const Proof *proof, uint32_t claim, const char *tables_path);
