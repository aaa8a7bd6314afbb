/* A moment is words: the clock, the entities' names, and an image of each slot that has ever been taken. Slots are
 * taken from the lowest up, so those are the first ones. */
#include "prove/moment.h"

#include "addons/image/image.h"

static pda_value *words_of(const Buffer *buffer) {
    return (pda_value *)(void *)buffer->bytes;
}

static uint32_t slots_used(const pda_world *world) {
    uint32_t count = 0;
    while (count < world->capacity && world->generations[count]) count++;
    return count;
}

void moment_take(const Stage *stage, Buffer *moments) {
    const pda_world *world = stage->world;
    uint32_t slots = slots_used(world), actors = stage->scenario->actors.count;
    if (!buffer_reserve(moments, (2 + actors + slots * pda_most_image_words(world)) * sizeof(pda_value))) return;
    pda_value *words = words_of(moments) + moments->size / sizeof(pda_value);
    size_t count = 0;
    words[count++] = world->clock;
    words[count++] = slots;
    for (uint32_t i = 0; i < actors; i++) words[count++] = stage->entities[i];
    for (uint32_t slot = 0; slot < slots; slot++) count += pda_save_image(world, slot, words + count);
    moments->size += count * sizeof(pda_value);
}

void moment_pack(const Buffer *moments, size_t start, Buffer *packed) {
    if (start == moments->size) return;
    const pda_value *words = words_of(moments) + start / sizeof(pda_value);
    size_t count = (moments->size - start) / sizeof(pda_value);
    if (!buffer_reserve(packed, (count + 1) * MOST_NUMBER_BYTES)) return;
    uint8_t *at = number_write(packed->bytes + packed->size, (int64_t)count);
    for (size_t i = 0; i < count; i++) at = number_write(at, words[i]);
    packed->size = (size_t)(at - packed->bytes);
}

void moment_unpack(const uint8_t **packed, Buffer *moment) {
    size_t count = (size_t)number_read(packed);
    if (!buffer_reserve(moment, count * sizeof(pda_value))) return;
    pda_value *words = words_of(moment);
    const uint8_t *at = *packed;
    for (size_t i = 0; i < count; i++) words[i] = number_read(&at);
    *packed = at;
}

void moment_restore(Stage *stage, const Buffer *moment) {
    static const pda_value never_taken = 0;
    pda_world *world = stage->world;
    const pda_value *words = words_of(moment);
    uint32_t used = slots_used(world);
    world->clock = (uint32_t)*words++;
    uint32_t slots = (uint32_t)*words++;
    for (uint32_t i = 0; i < stage->scenario->actors.count; i++) stage->entities[i] = *words++;
    for (uint32_t slot = 0; slot < used; slot++) pda_drop_pages(world, slot);
    for (uint32_t slot = 0; slot < slots; slot++) words += pda_load_image(world, slot, words);
    for (uint32_t slot = slots; slot < used; slot++) pda_load_image(world, slot, &never_taken);
}
