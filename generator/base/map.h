/* A hash table from bytes to pointers, in an arena. It keeps the order of insertion, so output built from it is the
 * same on every run. Zero is an empty map. Keys are not copied. */
#pragma once
#include "base/vec.h"

typedef struct MapEntry {
    const char *key;
    uint32_t length, hash;
    void *value;
} MapEntry;

typedef struct Map {
    VEC(MapEntry) entries;
    uint32_t *buckets; /* an entry's index + 1, or 0 */
    uint32_t bucket_count;
} Map;

/* NULL if the key is absent. */
void *map_get(const Map *map, const char *key);
void *map_get_bytes(const Map *map, const void *key, size_t length);
/* Adds the key or replaces its value. */
void map_put(Arena *arena, Map *map, const char *key, void *value);
void map_put_bytes(Arena *arena, Map *map, const void *key, size_t length, void *value);
