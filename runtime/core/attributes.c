/* Writes an attribute within its bounds. Generated code does so by itself where they are the same in every heir. */
#include "core.h"

void pda_run_store(pda_run *run, pda_value place, pda_value value) {
    const pda_attribute *attribute = pda_attribute_at(run, place);
    PDA_ATTRIBUTE(run->self, attribute->word) = pda_bounded(run, attribute, value);
}

void pda_clamp_to_moved_bounds(pda_run *run) {
    pda_rows moving = pda_character_of(run)->moving;
    for (uint32_t i = 0; i < moving.count; i++) {
        pda_id place = run->tables->ids[moving.first + i];
        pda_run_store(run, place, PDA_ATTRIBUTE(run->self, pda_attribute_at(run, place)->word));
    }
}

int pda_find_attribute(const pda_tables *tables, pda_id character, pda_id key) {
    pda_rows rows = tables->characters[character].attributes;
    for (uint32_t place = 0; place < rows.count; place++)
        if (tables->attributes[rows.first + place].key == key) return (int)place;
    return -1;
}
