/* The verifier's stages, in their order. Each trusts what those before it have checked. With the guards, they see to it
 * that no file makes the runtime reach outside a world's memory or the tables. */
#ifndef PDA_BYTECODE_VERIFIER_H
#define PDA_BYTECODE_VERIFIER_H

#include "file.h"
#include "guards.h"

/* What code may do. Each includes those before it. */
typedef enum pda_power {
    PDA_MAY_READ,
    PDA_MAY_ARM,  /* set timers */
    PDA_MAY_ACT,  /* use the queue, the outbox and pending work */
    PDA_MAY_MOVE, /* change the running frame's state, or pop it */
} pda_power;

/* What a routine needs of whoever calls it, or what they provide. */
typedef struct pda_terms {
    uint8_t arguments, given; /* words of run->args and of run->given */
    uint8_t power;
    uint8_t source; /* of the arguments that are provided: a pda_arguments */
} pda_terms;

typedef struct pda_verifier {
    const pda_tables *tables;
    const pda_guards *guards;
    uint32_t *family_rooms; /* by state: the most that a base frame of its family needs */
    pda_terms *falls;       /* by input: what its cells are provided with */
    pda_terms *provided;    /* by code: the least that any of its callers provides */
} pda_verifier;

/* Notes a caller that provides no arguments. */
void pda_provide(const pda_verifier *verifier, pda_code code, pda_power power, uint32_t given);

bool pda_verify_rows(const pda_tables *tables);
/* Sets the guards' `state_rooms`. */
bool pda_verify_states(const pda_verifier *verifier);
/* Sets `provided`, from the rows that name each code. */
void pda_note_callers(const pda_verifier *verifier);
/* Sets the rest of the guards. */
pda_status pda_verify_code(const pda_verifier *whole, const pda_allocator *allocator);

/* The most words that any frame has. */
uint32_t pda_most_frame_words(const pda_tables *tables);

#endif
