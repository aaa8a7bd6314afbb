/* What every stored format is made of: varints, and an envelope of four letters, a version and a checksum. Neither side
 * has to check each step: a writer counts on past its buffer, and a reader that fails gives zeros from then on. */
#ifndef PDA_BYTES_H
#define PDA_BYTES_H

#include "pda/pda.h"

typedef struct pda_writer {
    uint8_t *bytes;
    size_t capacity, size;
} pda_writer;

typedef struct pda_reader {
    const uint8_t *at, *end;
    bool failed;
} pda_reader;

static inline void pda_put_byte(pda_writer *writer, uint8_t byte) {
    if (writer->size < writer->capacity) writer->bytes[writer->size] = byte;
    writer->size++;
}

static inline void pda_put_unsigned(pda_writer *writer, uint64_t value) {
    for (; value >= 128; value >>= 7) pda_put_byte(writer, (uint8_t)(value | 128));
    pda_put_byte(writer, (uint8_t)value);
}

static inline void pda_put_signed(pda_writer *writer, int64_t value) {
    pda_put_unsigned(writer, (uint64_t)value << 1 ^ (value < 0 ? UINT64_MAX : 0));
}

/* With its NUL. */
void pda_put_string(pda_writer *writer, const char *string);
void pda_put_opening(pda_writer *writer, const char magic[4], uint32_t version);
/* Adds the checksum and sets `size`. PDA_NO_ROOM if it did not all fit. */
pda_status pda_put_closing(pda_writer *writer, size_t *size);

static inline uint8_t pda_take_byte(pda_reader *reader) {
    reader->failed |= reader->at == reader->end;
    return reader->failed ? 0 : *reader->at++;
}

uint64_t pda_take_unsigned(pda_reader *reader);
int64_t pda_take_signed(pda_reader *reader);
/* Fails above `most`. */
uint32_t pda_take_up_to(pda_reader *reader, uint32_t most);
/* Points into the bytes. */
const char *pda_take_string(pda_reader *reader);
/* Checks an envelope, and gives a reader of what is inside it. */
pda_status pda_open_envelope(const void *bytes, size_t size, const char magic[4], uint32_t newest, uint32_t *version,
                             pda_reader *reader);
/* Always 0 in a fuzzing build, so that damage gets past it. */
uint64_t pda_checksum(const void *bytes, size_t size);

#endif
