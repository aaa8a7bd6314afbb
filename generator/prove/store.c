#include "prove/store.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_BYTES = 256, LEAST_PLACES = 64 };

bool buffer_grow(Buffer *buffer, size_t more) {
    Budget *budget = buffer->budget;
    size_t capacity = buffer->size + buffer->size / 4 + more + LEAST_BYTES, added = capacity - buffer->capacity;
    uint8_t *bytes = added <= budget->limit - budget->used ? realloc(buffer->bytes, capacity) : NULL;
    if (!bytes) {
        budget->spent = true;
        return false;
    }
    budget->used += added;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    if (!size || !buffer_reserve(buffer, size)) return;
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    buffer->budget->used -= buffer->capacity;
    *buffer = (Buffer){.budget = buffer->budget};
}

static uint64_t stir(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static uint32_t hash_of(const uint8_t *bytes, size_t size) {
    uint64_t hash = size, word = 0;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = stir(hash, word);
    }
    for (word = 0; size; size--) word = word << 8 | *bytes++;
    return (uint32_t)stir(stir(hash, word), 0);
}

static uint64_t *places_of(const Buffer *places, size_t *count) {
    *count = places->size / sizeof(uint64_t);
    return (uint64_t *)(void *)places->bytes;
}

static bool double_places(StringSet *set) {
    size_t old_count = 0, count = 0;
    const uint64_t *old = places_of(&set->places, &old_count);
    Buffer wider = {.budget = set->strings.budget};
    size_t size = (old_count ? 2 * old_count : LEAST_PLACES) * sizeof *old;
    if (!buffer_grow(&wider, size)) return false;
    memset(wider.bytes, 0, wider.size = size);
    uint64_t *places = places_of(&wider, &count);
    for (size_t i = 0; i < old_count; i++) {
        size_t at = old[i] >> 32 & (count - 1);
        while (old[i] && places[at]) at = (at + 1) & (count - 1);
        if (old[i]) places[at] = old[i];
    }
    if (old_count) buffer_free(&set->places);
    set->places = wider;
    return true;
}

const uint8_t *set_string(const StringSet *set, uint32_t id, size_t *size) {
    const uint8_t *at = set->strings.bytes + id;
    *size = (size_t)number_read(&at);
    return at;
}

static bool is_string(const StringSet *set, uint32_t id, const uint8_t *bytes, size_t size) {
    size_t kept_size = 0;
    const uint8_t *kept = set_string(set, id, &kept_size);
    return kept_size == size && (!size || memcmp(kept, bytes, size) == 0);
}

uint32_t set_add(StringSet *set, const uint8_t *bytes, size_t size) {
    Budget *budget = set->strings.budget;
    if (set->count * sizeof(uint64_t) >= set->places.size / 4 * 3 && !double_places(set)) return 0;
    size_t count = 0;
    uint64_t *places = places_of(&set->places, &count), hash = hash_of(bytes, size);
    size_t at = hash & (count - 1), id = set->strings.size;
    for (; places[at]; at = (at + 1) & (count - 1))
        if (places[at] >> 32 == hash && is_string(set, (uint32_t)places[at] - 1, bytes, size))
            return (uint32_t)places[at] - 1;
    budget->spent |= id >= UINT32_MAX;
    buffer_put(&set->strings, (int64_t)size);
    buffer_append(&set->strings, bytes, size);
    if (budget->spent) return 0;
    places[at] = hash << 32 | (id + 1);
    set->count++;
    return (uint32_t)id;
}

void set_free(StringSet *set) {
    if (set->places.budget) buffer_free(&set->places);
    buffer_free(&set->strings);
    set->count = 0;
}
