/* Reads a save's entries, knowing nothing of any tables. */
#include "format.h"

#include "core/mix.h"

enum { MOST_FIXED_VALUES = 6 };

static pda_status open_header(pda_save_reader *reader, const void *bytes, size_t size) {
    uint32_t version = 0;
    pda_reader *in = &reader->bytes;
    pda_snapshot_info *info = &reader->info;
    pda_status status = pda_open_envelope(bytes, size, PDA_SNAPSHOT_MAGIC, PDA_SNAPSHOT_VERSION, &version, in);
    if (status != PDA_OK) return status;
    info->is_entity = pda_take_up_to(in, 1);
    info->seed = pda_take_unsigned(in);
    info->fingerprint = pda_take_unsigned(in);
    info->tick_count = pda_take_up_to(in, PDA_MAX_TICKS);
    uint32_t *const counts[] = {&info->tick_rate,  &info->entity_count, &info->max_entities, &info->max_messages,
                                &info->max_events, &info->inbox_bytes,  &info->pool_percent, &reader->name_room};
    for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++) *counts[i] = pda_take_up_to(in, UINT32_MAX);
    reader->name_room = (uint32_t)pda_min(reader->name_room, (int64_t)(size / 2)) + 1;
    return in->failed ? PDA_DAMAGED : PDA_OK;
}

pda_status pda_describe_snapshot(const void *bytes, size_t size, pda_snapshot_info *info) {
    pda_save_reader reader = {0};
    pda_status status = info ? open_header(&reader, bytes, size) : PDA_BAD_ARGUMENT;
    if (info) *info = status == PDA_OK ? reader.info : (pda_snapshot_info){0};
    return status;
}

static uint64_t borrowed_bytes(const pda_save_reader *reader) {
    return PDA_MOST_SAVED_VALUES * sizeof(pda_saved_value) + (uint64_t)reader->name_room * sizeof(pda_saved_name);
}

pda_status pda_open_save(pda_save_reader *reader, const void *bytes, size_t size, const pda_allocator *allocator) {
    *reader = (pda_save_reader){.allocator = allocator ? *allocator : pda_default_allocator()};
    pda_status status = open_header(reader, bytes, size);
    if (status != PDA_OK) return status;
    if (!reader->allocator.allocate || !reader->allocator.release) return PDA_BAD_ARGUMENT;
    if (borrowed_bytes(reader) < SIZE_MAX)
        reader->entry.values = reader->allocator.allocate(reader->allocator.user, (size_t)borrowed_bytes(reader));
    if (!reader->entry.values) return PDA_NO_MEMORY;
    reader->names = (pda_saved_name *)(void *)(reader->entry.values + PDA_MOST_SAVED_VALUES);
    reader->names[reader->name_count++] = (pda_saved_name){.text = ""};
    return PDA_OK;
}

void pda_close_save(pda_save_reader *reader) {
    if (reader->entry.values)
        reader->allocator.release(reader->allocator.user, reader->entry.values, (size_t)borrowed_bytes(reader));
}

static pda_saved_name *take_name(pda_save_reader *reader) {
    uint32_t number = pda_take_up_to(&reader->bytes, (uint32_t)pda_min(reader->name_count, reader->name_room - 1));
    if (number == reader->name_count)
        reader->names[reader->name_count++] = (pda_saved_name){.text = pda_take_string(&reader->bytes)};
    return &reader->names[number];
}

static pda_saved_value take_value(pda_save_reader *reader) {
    pda_saved_value value = {.tag = pda_take_up_to(&reader->bytes, PDA_TAG_NEVER), .name = reader->names};
    if (value.tag == PDA_TYPE_STATE || value.tag == PDA_TYPE_ENUM)
        value.name = take_name(reader);
    else if (value.tag != PDA_TAG_NEVER)
        value.value = pda_max(pda_take_signed(&reader->bytes), -PDA_MAX);
    return value;
}

bool pda_next_entry(pda_save_reader *reader) {
    pda_entry *entry = &reader->entry;
    if (reader->bytes.at == reader->bytes.end) return false;
    entry->kind = (pda_entry_kind)pda_take_up_to(&reader->bytes, PDA_ENTRY_KIND_COUNT - 1);
    entry->name = take_name(reader);
    entry->count = pda_take_up_to(&reader->bytes, PDA_MOST_SAVED_VALUES);
    for (uint32_t i = 0; i < entry->count || i < MOST_FIXED_VALUES; i++)
        entry->values[i] = i < entry->count ? take_value(reader) : (pda_saved_value){.name = reader->names};
    return !reader->bytes.failed;
}

pda_value pda_pattern_signature(const pda_tables *tables, const pda_pattern *pattern) {
    uint64_t hash = pattern->symbols;
    for (uint32_t i = 0; i < pattern->moves.count; i++) hash = pda_mix(hash, tables->moves[pattern->moves.first + i]);
    return (pda_value)(hash >> 40);
}
