#include "base/map.h"

#include <string.h>

static uint32_t hash_bytes(const unsigned char *bytes, size_t length) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++) hash = (hash ^ bytes[i]) * 16777619U;
    return hash ^ (hash >> 15);
}

/* The bucket that holds the key, or the empty one where it belongs. */
static uint32_t *find_bucket(const Map *map, const void *key, size_t length, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        uint32_t *bucket = &map->buckets[at & (map->bucket_count - 1)];
        if (!*bucket) return bucket;
        const MapEntry *entry = &map->entries.items[*bucket - 1];
        if (entry->hash == hash && entry->length == length && (!length || !memcmp(entry->key, key, length))) {
            return bucket;
        }
    }
}

static void grow(Arena *arena, Map *map) {
    map->bucket_count = map->bucket_count ? 4 * map->bucket_count : 8;
    map->buckets = NEW_ARRAY(arena, uint32_t, map->bucket_count);
    for (uint32_t i = 0; i < map->entries.count; i++) {
        const MapEntry *entry = &map->entries.items[i];
        *find_bucket(map, entry->key, entry->length, entry->hash) = i + 1;
    }
}

void *map_get_bytes(const Map *map, const void *key, size_t length) {
    if (!map->bucket_count) return NULL;
    uint32_t found = *find_bucket(map, key, length, hash_bytes(key, length));
    return found ? map->entries.items[found - 1].value : NULL;
}

void *map_get(const Map *map, const char *key) {
    return map_get_bytes(map, key, strlen(key));
}

void map_put_bytes(Arena *arena, Map *map, const void *key, size_t length, void *value) {
    if (2 * map->entries.count >= map->bucket_count) grow(arena, map);
    uint32_t hash = hash_bytes(key, length);
    uint32_t *bucket = find_bucket(map, key, length, hash);
    if (!*bucket) {
        PUSH(arena, map->entries, (MapEntry){key, (uint32_t)length, hash, NULL});
        *bucket = map->entries.count;
    }
    map->entries.items[*bucket - 1].value = value;
}

void map_put(Arena *arena, Map *map, const char *key, void *value) {
    map_put_bytes(arena, map, key, strlen(key), value);
}
