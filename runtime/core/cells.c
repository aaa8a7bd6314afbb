/* Gives pushed frames their cells: first those in the record, then those of a page. The cells in use are kept packed,
 * so whether an entity holds a page depends on its stack alone, and not on how it came about. */
#include "core.h"

pda_frame *pda_paged_frame(pda_run *run, uint32_t cell) {
    return (pda_frame *)(void *)(pda_page(&pda_world_of(run)->spills, run->slot) + run->layout->cell_offsets[cell]);
}

/* The place of the frame with the highest cell in the page, or 0. */
static uint32_t last_paged(const pda_run *run) {
    uint32_t last = 0, highest = run->layout->inline_cells;
    for (uint32_t place = 1; place <= run->self->depth; place++) {
        uint32_t frame = run->self->frames[place];
        if (frame & PDA_FRAME_BARE || pda_cell_number(frame) < highest) continue;
        highest = pda_cell_number(frame);
        last = place;
    }
    return last;
}

uint32_t pda_claim_paged_cell(pda_run *run) {
    uint32_t last = last_paged(run);
    if (!pda_claim_page(&pda_world_of(run)->spills, run->slot)) return 0;
    return (last ? pda_cell_number(run->self->frames[last]) + 1 : run->layout->inline_cells) << PDA_FRAME_CELL_SHIFT;
}

bool pda_repack_cells(pda_run *run, uint32_t freed) {
    pda_world *world = pda_world_of(run);
    uint32_t last = last_paged(run);
    uint32_t *moving = &run->self->frames[last];
    uint32_t vacated = pda_cell_number(freed);
    bool moves = last && pda_cell_number(*moving) > vacated;
    if (moves) {
        pda_frame *to = pda_frame_of(run, freed), *from = pda_frame_of(run, *moving);
        *to = *from;
        pda_copy_values(to->words, from->words, run->tables->shape.cell_words);
        vacated = pda_cell_number(*moving);
        *moving += (pda_cell_number(freed) - vacated) << PDA_FRAME_CELL_SHIFT;
    }
    if (vacated == run->layout->inline_cells) pda_release_page(&world->spills, run->slot);
    return moves;
}
