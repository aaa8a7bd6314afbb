/* Memory that is freed all at once. Everything that the generator builds for one set of tables lives in one arena. */
#pragma once
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

/* Zero is an empty arena. */
typedef struct Arena {
    ArenaBlock *blocks;
    char *next;
    size_t room;
} Arena;

/* Zeroed and aligned for any type. Never NULL: without memory the command stops with a message. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* A copy that ends in a NUL. */
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
void arena_free(Arena *arena);
/* For what malloc gave: NULL ends the program, with a message. */
void *memory_or_exit(void *memory);

#define NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (size_t)(count)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
