/* Keeps each entity in the bucket of its cell. Only those that have changed are looked at. */
#include "grid.h"

enum { FIRST_CELL_BITS = 16 };

void pda_grid_lay_out(pda_world *world, pda_carver *carver) {
    pda_grid grid = {.cell_bits = FIRST_CELL_BITS, .edition = 1};
    while (UINT64_C(1) << 2 * grid.side_bits < world->capacity) grid.side_bits++;
    grid.heads = pda_carve_zeroed(carver, UINT64_C(1) << 2 * grid.side_bits, sizeof *grid.heads);
    grid.links = pda_carve_zeroed(carver, world->capacity, sizeof *grid.links);
    world->grid = pda_carve(carver, 1, sizeof grid);
    if (world->grid) *(pda_grid *)world->grid = grid;
}

static uint64_t cell_of(const pda_grid *grid, pda_value coordinate) {
    return ((uint64_t)coordinate ^ UINT64_C(1) << 63) >> grid->cell_bits;
}

static void unlink_slot(pda_grid *grid, const pda_grid_link *link) {
    if (link->next) grid->links[link->next - 1].previous = link->previous;
    *(link->previous ? &grid->links[link->previous - 1].next : &grid->heads[link->bucket - 1]) = link->next;
}

void pda_grid_move(pda_world *world, uint32_t slot) {
    pda_grid *grid = world->grid;
    const pda_view *view = pda_view_at(world, slot);
    pda_grid_link *link = &grid->links[slot];
    bool placed = view->entity && world->tables->characters[view->character].flags & PDA_CHARACTER_SOUGHT;
    uint32_t bucket =
        placed ? 1 + pda_grid_bucket(grid, cell_of(grid, view->columns[0]), cell_of(grid, view->columns[1])) : 0;
    link->place[0] = view->columns[0];
    link->place[1] = view->columns[1];
    if (bucket == link->bucket) return;
    if (link->bucket) unlink_slot(grid, link);
    link->next = bucket ? grid->heads[bucket - 1] : 0;
    link->previous = 0;
    link->bucket = bucket;
    if (link->next) grid->links[link->next - 1].previous = slot + 1;
    if (bucket) grid->heads[bucket - 1] = slot + 1;
}

void pda_grid_resize(pda_world *world, uint32_t cell_bits) {
    ((pda_grid *)world->grid)->cell_bits = cell_bits;
    for (uint32_t slot = 0; slot < world->capacity && slot < world->used_blocks * PDA_BLOCK; slot++)
        pda_grid_move(world, slot);
}

pda_grid_span pda_grid_span_of(const pda_grid *grid, const pda_value *centre, pda_value radius) {
    pda_grid_span span;
    uint64_t side = UINT64_C(1) << grid->side_bits;
    for (uint32_t axis = 0; axis < 2; axis++) {
        span.first[axis] = cell_of(grid, pda_sub(centre[axis], radius));
        uint64_t more = cell_of(grid, pda_add(centre[axis], radius)) - span.first[axis];
        span.count[axis] = more < side ? more + 1 : side;
    }
    return span;
}
