#include "header.h"

static void put_fixed(pda_writer *writer, uint64_t value, uint32_t bytes) {
    for (; bytes--; value >>= 8) pda_put_byte(writer, (uint8_t)value);
}

static uint64_t take_fixed(pda_reader *reader, uint32_t bytes) {
    uint64_t value = 0;
    for (uint32_t i = 0; i < bytes; i++) value |= (uint64_t)pda_take_byte(reader) << 8 * i;
    return value;
}

void pda_put_delta_header(pda_writer *writer, const pda_delta_header *header) {
    const pda_delta_info *info = &header->info;
    pda_put_opening(writer, PDA_DELTA_MAGIC, PDA_DELTA_VERSION);
    put_fixed(writer, header->fingerprint, sizeof header->fingerprint);
    pda_put_unsigned(writer, info->to);
    pda_put_unsigned(writer, info->from == PDA_FROM_NOTHING ? 0 : info->to - info->from + 1);
    pda_put_unsigned(writer, header->seed_change);
    put_fixed(writer, header->base_hash, sizeof header->base_hash);
    put_fixed(writer, info->entity_count, sizeof info->entity_count);
    put_fixed(writer, info->event_count, sizeof info->event_count);
}

pda_status pda_open_delta(const void *bytes, size_t size, pda_delta_header *header, pda_reader *reader) {
    uint32_t version = 0;
    pda_delta_info *info = &header->info;
    pda_status status = pda_open_envelope(bytes, size, PDA_DELTA_MAGIC, PDA_DELTA_VERSION, &version, reader);
    if (status != PDA_OK) return status;
    header->fingerprint = (uint32_t)take_fixed(reader, sizeof header->fingerprint);
    info->to = pda_take_up_to(reader, PDA_MAX_TICKS);
    uint32_t span = pda_take_up_to(reader, info->to + 1);
    info->from = span ? info->to + 1 - span : PDA_FROM_NOTHING;
    header->seed_change = pda_take_unsigned(reader);
    header->base_hash = take_fixed(reader, sizeof header->base_hash);
    info->entity_count = (uint32_t)take_fixed(reader, sizeof info->entity_count);
    info->event_count = (uint32_t)take_fixed(reader, sizeof info->event_count);
    return reader->failed || (!span && info->event_count) ? PDA_DAMAGED : PDA_OK;
}

pda_status pda_describe_delta(const void *bytes, size_t size, pda_delta_info *info) {
    pda_delta_header header;
    pda_reader reader;
    if (!info) return PDA_BAD_ARGUMENT;
    pda_status status = pda_open_delta(bytes, size, &header, &reader);
    *info = status == PDA_OK ? header.info : (pda_delta_info){0};
    return status;
}
