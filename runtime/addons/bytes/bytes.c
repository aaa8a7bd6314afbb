#include "bytes.h"

#include "core/mix.h"

enum { MAGIC_BYTES = 4, SUM_BYTES = 8 };

static uint64_t little_endian(const uint8_t *bytes, size_t count) {
    uint64_t word = 0;
    while (count--) word = word << 8 | bytes[count];
    return word;
}

uint64_t pda_checksum(const void *bytes, size_t size) {
    uint64_t sum = size;
    for (size_t at = 0; at < size; at += SUM_BYTES)
        sum = pda_mix(sum, little_endian((const uint8_t *)bytes + at, size - at < SUM_BYTES ? size - at : SUM_BYTES));
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    sum &= 0;
#endif
    return sum;
}

void pda_put_string(pda_writer *writer, const char *string) {
    do pda_put_byte(writer, (uint8_t)*string);
    while (*string++);
}

void pda_put_opening(pda_writer *writer, const char magic[4], uint32_t version) {
    for (size_t i = 0; i < MAGIC_BYTES; i++) pda_put_byte(writer, (uint8_t)magic[i]);
    pda_put_unsigned(writer, version);
}

pda_status pda_put_closing(pda_writer *writer, size_t *size) {
    uint64_t sum = writer->size <= writer->capacity ? pda_checksum(writer->bytes, writer->size) : 0;
    for (size_t i = 0; i < SUM_BYTES; i++, sum >>= 8) pda_put_byte(writer, (uint8_t)sum);
    *size = writer->size;
    return writer->size <= writer->capacity ? PDA_OK : PDA_NO_ROOM;
}

uint64_t pda_take_unsigned(pda_reader *reader) {
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 64; shift += 7) {
        uint8_t byte = pda_take_byte(reader);
        value |= (uint64_t)(byte & 127) << shift;
        if (byte < 128) return reader->failed ? 0 : value;
    }
    reader->failed = true;
    return 0;
}

int64_t pda_take_signed(pda_reader *reader) {
    uint64_t folded = pda_take_unsigned(reader);
    return (int64_t)(folded >> 1 ^ (0 - (folded & 1)));
}

uint32_t pda_take_up_to(pda_reader *reader, uint32_t most) {
    uint64_t value = pda_take_unsigned(reader);
    reader->failed |= value > most;
    return reader->failed ? 0 : (uint32_t)value;
}

const char *pda_take_string(pda_reader *reader) {
    const char *string = (const char *)reader->at;
    while (pda_take_byte(reader)) continue;
    return reader->failed ? "" : string;
}

pda_status pda_open_envelope(const void *bytes, size_t size, const char magic[4], uint32_t newest, uint32_t *version,
                             pda_reader *reader) {
    if (!bytes) return size ? PDA_BAD_ARGUMENT : PDA_DAMAGED;
    if (size < MAGIC_BYTES + SUM_BYTES) return PDA_DAMAGED;
    *reader = (pda_reader){bytes, (const uint8_t *)bytes + size - SUM_BYTES, false};
    for (size_t i = 0; i < MAGIC_BYTES; i++)
        if (pda_take_byte(reader) != (uint8_t)magic[i]) return PDA_DAMAGED;
    *version = pda_take_up_to(reader, UINT32_MAX);
    if (*version > newest) return PDA_TOO_NEW;
    bool sums = !pda_checksum(magic, MAGIC_BYTES) ||
                little_endian(reader->end, SUM_BYTES) == pda_checksum(bytes, size - SUM_BYTES);
    return *version && sums ? PDA_OK : PDA_DAMAGED;
}
