/* The search's memory: buffers and sets of byte strings that draw on one budget, and say so when it is spent. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Once it is `spent`, something was not stored, and what was built from it must not be trusted. */
typedef struct Budget {
    size_t limit, used;
    bool spent;
} Budget;

/* Start one as `Buffer buffer = {.budget = budget}`. */
typedef struct Buffer {
    Budget *budget;
    uint8_t *bytes;
    size_t size, capacity;
} Buffer;

enum { MOST_NUMBER_BYTES = 10 };

bool buffer_grow(Buffer *buffer, size_t more);
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_free(Buffer *buffer);

static inline bool buffer_reserve(Buffer *buffer, size_t more) {
    return buffer->capacity - buffer->size >= more || buffer_grow(buffer, more);
}

/* Seven bits a byte, with the sign lowest, so that small numbers are short. Gives the byte after it. */
static inline uint8_t *number_write(uint8_t *at, int64_t number) {
    uint64_t bits = (uint64_t)number << 1 ^ (0 - ((uint64_t)number >> 63));
    for (; bits >= 0x80; bits >>= 7) *at++ = (uint8_t)(bits | 0x80);
    *at++ = (uint8_t)bits;
    return at;
}

static inline int64_t number_read(const uint8_t **at) {
    uint64_t bits = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        bits |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return (int64_t)(bits >> 1 ^ (0 - (bits & 1)));
    }
}

static inline void buffer_put(Buffer *buffer, int64_t number) {
    if (buffer_reserve(buffer, MOST_NUMBER_BYTES))
        buffer->size = (size_t)(number_write(buffer->bytes + buffer->size, number) - buffer->bytes);
}

/* Strings are kept whole, so two that share a hash are still two. Start one as `{.strings.budget = budget}`. */
typedef struct StringSet {
    Buffer strings; /* each after its length. Its id is where that begins */
    Buffer places;  /* open addressing: a hash above 1 + an id, or 0 */
    size_t count;
} StringSet;

/* Gives the string's id, and adds it if it is new, which `count` shows. */
uint32_t set_add(StringSet *set, const uint8_t *bytes, size_t size);
const uint8_t *set_string(const StringSet *set, uint32_t id, size_t *size);
void set_free(StringSet *set);
