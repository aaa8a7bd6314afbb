/* Copies one entity out of a world and back, as plain words: its generation, its record, and what it uses of its pages.
 */
#include "image.h"

enum { WORD = sizeof(pda_value) };

static void copy_words(void *to, const void *from, size_t words) {
#if defined(__GNUC__)
    __builtin_memcpy(to, from, words * WORD);
#else
    for (size_t i = 0; i < words * WORD; i++) ((char *)to)[i] = ((const char *)from)[i];
#endif
}

static char *record_start(const pda_world *world, uint32_t slot) {
    return (char *)pda_record_at(world, slot) + world->layout.record_end - world->layout.stride;
}

static size_t spilled_words(const pda_world *world, const pda_record *record) {
    size_t cells = 0;
    for (uint32_t place = 1; place <= record->depth; place++)
        cells +=
            !(record->frames[place] & PDA_FRAME_BARE) &&
            pda_cell_number(record->frames[place]) >= world->layout.layer_count + world->tables->shape.inline_cells;
    return cells * world->layout.cell_bytes / WORD;
}

static size_t pending_words(const pda_world *world, const void *page) {
    pda_pending pending;
    copy_words(&pending, page, 1);
    return (sizeof pending + (size_t)pending.count * world->pending_stride) / WORD;
}

size_t pda_save_pending(const pda_world *world, uint32_t slot, pda_value *words) {
    if (!(pda_record_at(world, slot)->flags & PDA_RECORD_PENDING)) return 0;
    const char *page = pda_page(&world->pendings, slot);
    size_t count = pending_words(world, page);
    copy_words(words, page, count);
    return count;
}

size_t pda_save_image(const pda_world *world, uint32_t slot, pda_value *image) {
    const pda_record *record = pda_record_at(world, slot);
    image[0] = world->generations[slot];
    if (!(image[0] & 1)) return 1;
    size_t size = 1 + world->layout.stride / WORD;
    copy_words(image + 1, record_start(world, slot), size - 1);
    /* The record says whether there is a page, which spares a cache miss. */
    size_t spilled = spilled_words(world, record);
    if (spilled) copy_words(image + size, pda_page(&world->spills, slot), spilled);
    size += spilled;
    return size + pda_save_pending(world, slot, image + size);
}

void pda_drop_pages(pda_world *world, uint32_t slot) {
    pda_release_page(&world->spills, slot);
    pda_release_page(&world->pendings, slot);
}

size_t pda_load_image(pda_world *world, uint32_t slot, const pda_value *image) {
    pda_record *record = pda_record_at(world, slot);
    world->generations[slot] = (uint32_t)image[0];
    pda_note_slot(world, slot);
    if (world->views) pda_mark(world->unpublished, slot);
    record->wake = 0;
    if (!(image[0] & 1)) return 1;
    size_t size = 1 + world->layout.stride / WORD;
    copy_words(record_start(world, slot), image + 1, size - 1);
    if (record->wake) pda_schedule(world->wheel, slot, record->wake);
    size_t words = spilled_words(world, record);
    if (words && pda_claim_page(&world->spills, slot)) copy_words(pda_page(&world->spills, slot), image + size, words);
    size += words;
    if (!(record->flags & PDA_RECORD_PENDING)) return size;
    words = pending_words(world, image + size);
    if (pda_claim_page(&world->pendings, slot)) copy_words(pda_page(&world->pendings, slot), image + size, words);
    return size + words;
}

pda_parts pda_parts_in_world(const pda_world *world, uint32_t slot) {
    pda_parts parts = {.entity = pda_handle_at(world, slot)};
    if (!(world->generations[slot] & 1)) return parts;
    parts.record = pda_record_at(world, slot);
    if (world->spills.page_of[slot]) parts.spill = pda_page(&world->spills, slot);
    if (parts.record->flags & PDA_RECORD_PENDING)
        parts.pending = (pda_pending *)(void *)pda_page(&world->pendings, slot);
    return parts;
}

pda_parts pda_parts_in_image(const pda_world *world, uint32_t slot, pda_value *image) {
    pda_parts parts = {.entity = pda_pack((uint32_t)image[0], slot)};
    if (!(image[0] & 1)) return parts;
    pda_value *pages = image + 1 + world->layout.stride / WORD;
    parts.record = (pda_record *)(void *)((char *)pages - world->layout.record_end);
    size_t words = spilled_words(world, parts.record);
    if (words) parts.spill = (char *)pages;
    if (parts.record->flags & PDA_RECORD_PENDING) parts.pending = (pda_pending *)(void *)(pages + words);
    return parts;
}
