/* A spatial hash over the views' first two axes. It only narrows down where to look, so no result depends on it, and
 * its cells may follow the radii that are asked for. */
#ifndef PDA_GRID_H
#define PDA_GRID_H

#include "core/core.h"

/* Links are 1 + a slot, or 0. */
typedef struct pda_grid_link {
    pda_value place[2];
    uint32_t next, previous;
    uint32_t bucket; /* 1 + it, or 0 if the slot is in none */
} pda_grid_link;

typedef struct pda_grid {
    uint32_t *heads;
    pda_grid_link *links;
    uint32_t side_bits; /* the buckets are a square that wraps around */
    uint32_t cell_bits; /* a cell is 2 to this power wide, in fixed point */
    uint64_t edition;   /* changes whenever the views may have */
} pda_grid;

void pda_grid_lay_out(pda_world *world, pda_carver *carver);
void pda_grid_move(pda_world *world, uint32_t slot);
void pda_grid_resize(pda_world *world, uint32_t cell_bits);

/* The cells' columns and rows that a square around `centre` touches. They are few enough that no bucket comes twice. */
typedef struct pda_grid_span {
    uint64_t first[2], count[2];
} pda_grid_span;

pda_grid_span pda_grid_span_of(const pda_grid *grid, const pda_value *centre, pda_value radius);

static inline uint32_t pda_grid_bucket(const pda_grid *grid, uint64_t column, uint64_t row) {
    uint64_t mask = (UINT64_C(1) << grid->side_bits) - 1;
    return (uint32_t)((row & mask) << grid->side_bits | (column & mask));
}

#endif
