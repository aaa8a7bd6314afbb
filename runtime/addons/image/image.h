/* An entity's bytes, which mean something only to a world of the same tables. For the other add-ons. */
#ifndef PDA_IMAGE_H
#define PDA_IMAGE_H

#include "core/core.h"

/* Gives the words that it wrote. A free slot has an image too. */
size_t pda_save_image(const pda_world *world, uint32_t slot, pda_value *image);
/* Its last part alone. */
size_t pda_save_pending(const pda_world *world, uint32_t slot, pda_value *words);
/* Gives the words that it read. The slot must hold no pages: see pda_drop_pages. */
size_t pda_load_image(pda_world *world, uint32_t slot, const pda_value *image);
void pda_drop_pages(pda_world *world, uint32_t slot);

/* Where an entity's bytes lie, in a world or in an image. What it lacks is NULL. */
typedef struct pda_parts {
    pda_entity entity; /* the slot and its generation, even if it is free */
    pda_record *record;
    char *spill;
    pda_pending *pending;
} pda_parts;

pda_parts pda_parts_in_world(const pda_world *world, uint32_t slot);
pda_parts pda_parts_in_image(const pda_world *world, uint32_t slot, pda_value *image);

#endif
