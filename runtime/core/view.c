/* What others see of an entity: a copy, renewed between ticks, of only what some table reads from outside. */
#include "core.h"

void pda_publish(pda_world *world) {
    if (!world->views) return;
    const struct pda_selector_service *selectors = world->tables->selector_service;
    uint32_t slots[PDA_BLOCK];
    pda_share_blocks(world, pda_engine_of(world)->publish, true);
    for (uint32_t block = 0; block < world->used_blocks; block++) {
        uint32_t count = pda_take_marks(world->unpublished, block, slots);
        for (uint32_t i = 0; selectors && i < count; i++) selectors->moved(world, slots[i]);
    }
    if (selectors) selectors->published(world);
}

pda_value pda_run_distance(pda_run *run, pda_value a, pda_value b) {
    static const pda_value origin[PDA_AXES] = {0};
    const pda_view *from = pda_view_of(pda_world_of(run), a), *to = pda_view_of(pda_world_of(run), b);
    return pda_distance(from ? from->columns : origin, to ? to->columns : origin);
}
