/* Parts and entries, as bytes. */
#include "format.h"

enum { SUM_BYTES = 4, VARINT_BYTES = 10, LEAST_ROOM = 256 };

bool pda_reserve(pda_buffer *buffer, uint64_t more) {
    pda_writer *writer = &buffer->writer;
    if (more <= writer->capacity - writer->size) return true;
    if (more > SIZE_MAX / 4 || writer->size > SIZE_MAX / 4) return false;
    pda_writer larger = {.capacity = 2 * writer->size + (size_t)more + LEAST_ROOM};
    larger.bytes = buffer->allocator->allocate(buffer->allocator->user, larger.capacity);
    if (!larger.bytes) return false;
    pda_put_run(&larger, writer->bytes, writer->size);
    pda_release_buffer(buffer);
    *writer = larger;
    return true;
}

void pda_release_buffer(pda_buffer *buffer) {
    if (buffer->writer.bytes)
        buffer->allocator->release(buffer->allocator->user, buffer->writer.bytes, buffer->writer.capacity);
    buffer->writer = (pda_writer){0};
}

void pda_put_run(pda_writer *writer, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) pda_put_byte(writer, ((const uint8_t *)bytes)[i]);
}

void pda_put_part(pda_writer *writer, pda_part part, const pda_writer *body) {
    size_t start = writer->size;
    pda_put_byte(writer, (uint8_t)part);
    pda_put_unsigned(writer, body->size);
    pda_put_run(writer, body->bytes, body->size);
    uint64_t sum = pda_checksum(writer->bytes + start, writer->size - start);
    for (size_t i = 0; i < SUM_BYTES; i++, sum >>= 8) pda_put_byte(writer, (uint8_t)sum);
}

bool pda_take_part(pda_reader *reader, pda_part *part, pda_reader *body) {
    pda_reader ahead = *reader;
    *part = pda_take_up_to(&ahead, PDA_PART_TICK);
    uint64_t size = pda_take_unsigned(&ahead);
    if (ahead.failed || size > (uint64_t)(ahead.end - ahead.at)) return false;
    *body = (pda_reader){ahead.at, ahead.at + size, false};
    ahead.at = body->end;
    uint32_t stored = 0;
    for (size_t i = 0; i < SUM_BYTES; i++) stored |= (uint32_t)pda_take_byte(&ahead) << 8 * i;
    uint64_t sum = pda_checksum(reader->at, (size_t)(body->end - reader->at));
    if (ahead.failed || (sum && (uint32_t)sum != stored)) return false;
    *reader = ahead;
    return true;
}

/* An entry's first byte is its kind and flag; the fields that it has follow in this order. */
enum { FLAG = 8, ENTITY = 1, ID = 2, FROM = 4, VALUE = 8, VALUES = 16, VALUE_IDS = 32, MATCH = 64 };
static const uint8_t FIELDS[] = {
    [PDA_ENTRY_SPAWN] = ENTITY | ID | VALUES | VALUE_IDS,
    [PDA_ENTRY_SET] = ENTITY | ID | VALUE,
    [PDA_ENTRY_SEND] = ENTITY | ID | FROM | VALUES,
    [PDA_ENTRY_PUSH] = ENTITY | ID | FROM | VALUE | VALUES | VALUE_IDS,
    [PDA_ENTRY_REMOVE] = ENTITY | MATCH,
    [PDA_ENTRY_DESPAWN] = ENTITY,
    [PDA_ENTRY_ANSWER] = ID | VALUE | VALUES,
    [PDA_ENTRY_DRAW] = ENTITY | ID | VALUE,
};

size_t pda_entry_room(const pda_entry *entry) {
    size_t room = VARINT_BYTES * (8 + 2 * (size_t)entry->count);
    for (const char *at = entry->match; at && *at; at++) room++;
    return room;
}

static void put_entity(pda_writer *writer, pda_entity entity) {
    pda_put_unsigned(writer, pda_slot(entity));
    pda_put_unsigned(writer, pda_high(entity));
}

static pda_entity take_entity(pda_reader *reader) {
    uint32_t slot = pda_take_up_to(reader, UINT32_MAX);
    return pda_pack(pda_take_up_to(reader, UINT32_MAX), slot);
}

void pda_put_entry(pda_writer *writer, const pda_entry *entry) {
    uint32_t fields = FIELDS[entry->kind];
    pda_put_byte(writer, (uint8_t)(entry->kind | (entry->flag ? FLAG : 0)));
    if (fields & ENTITY) put_entity(writer, entry->entity);
    if (fields & ID) pda_put_unsigned(writer, entry->id);
    if (fields & FROM) put_entity(writer, entry->from);
    if (fields & VALUE) pda_put_signed(writer, entry->value);
    if (fields & VALUES) pda_put_unsigned(writer, entry->count);
    for (uint32_t i = 0; i < entry->count; i++) {
        if (fields & VALUE_IDS) pda_put_unsigned(writer, entry->values[i].id);
        pda_put_signed(writer, entry->values[i].value);
    }
    if (fields & MATCH) pda_put_string(writer, entry->match);
}

pda_entry pda_take_entry(pda_reader *reader, pda_assignment *values) {
    uint32_t first = pda_take_up_to(reader, FLAG | PDA_ENTRY_DRAW), fields = FIELDS[first % FLAG];
    pda_entry entry = {.kind = first % FLAG, .flag = first & FLAG, .values = values};
    if (fields & ENTITY) entry.entity = take_entity(reader);
    if (fields & ID) entry.id = pda_take_up_to(reader, UINT32_MAX);
    if (fields & FROM) entry.from = take_entity(reader);
    if (fields & VALUE) entry.value = pda_take_signed(reader);
    if (fields & VALUES)
        entry.count = pda_take_up_to(reader, entry.kind == PDA_ENTRY_SPAWN ? PDA_MOST_ENTRY_VALUES : PDA_MOST_VALUES);
    for (uint32_t i = 0; i < entry.count; i++) {
        values[i].id = fields & VALUE_IDS ? pda_take_up_to(reader, UINT32_MAX) : i;
        values[i].value = pda_take_signed(reader);
    }
    if (fields & MATCH) entry.match = pda_take_string(reader);
    return entry;
}
