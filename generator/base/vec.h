/* Arrays that grow in an arena. Zero is an empty one. */
#pragma once
#include <stdint.h>

#include "base/arena.h"

#define VEC(type)                 \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

/* Returns `items`, moved if need be so that it has room for one more. */
void *vec_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_size);

/* Appends. The item must not itself append to the same array. */
#define PUSH(arena, vec, ...)                                                                          \
    ((vec).items = vec_grow(arena, (vec).items, (vec).count, &(vec).capacity, sizeof((vec).items[0])), \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

/* Visits an array of pointers to `type`, which must not grow meanwhile. */
#define EACH(type, name, vec)                                        \
    for (type *const *name##_at = (type *const *)(vec).items, *name; \
         name##_at && name##_at != (type *const *)(vec).items + (vec).count && (name = *name##_at); name##_at++)

typedef VEC(uint32_t) Ids;
typedef VEC(const char *) Names;
