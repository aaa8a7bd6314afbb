/* The names in a recording's opening. They are read into tables that have nothing else, so that entries are matched to
 * the tables that play them just as a game's calls are after a hot reload. */
#include "addons/bound/translate.h"
#include "format.h"

/* In the order that they are stored. */
static const pda_kind KINDS[] = {PDA_KIND_ENUM,  PDA_KIND_CHARACTER, PDA_KIND_STATE,
                                 PDA_KIND_INPUT, PDA_KIND_ATTRIBUTE, PDA_KIND_QUERY};
enum { KIND_COUNT = sizeof KINDS / sizeof KINDS[0] };

/* A character's members are its attributes, which are stored once for all. */
static pda_rows members_of(const pda_tables *tables, pda_kind kind, pda_id id) {
    return kind == PDA_KIND_CHARACTER || kind == PDA_KIND_ATTRIBUTE ? (pda_rows){0}
                                                                    : pda_decl_of(tables, kind, id)->members;
}

static void put_decl(pda_writer *writer, const pda_decl *decl) {
    pda_put_string(writer, decl->name ? decl->name : "");
    pda_put_unsigned(writer, 2 * decl->type + decl->is_list);
}

void pda_put_names(pda_writer *writer, const pda_tables *tables) {
    uint32_t total = 0;
    for (const pda_kind *kind = KINDS; kind < KINDS + KIND_COUNT; kind++)
        for (pda_id id = 0; id < pda_id_count(tables, *kind); id++) total += 1 + members_of(tables, *kind, id).count;
    pda_put_unsigned(writer, total);
    for (const pda_kind *kind = KINDS; kind < KINDS + KIND_COUNT; kind++) {
        pda_put_unsigned(writer, pda_id_count(tables, *kind));
        for (pda_id id = 0; id < pda_id_count(tables, *kind); id++) {
            pda_rows members = members_of(tables, *kind, id);
            put_decl(writer, pda_decl_of(tables, *kind, id));
            pda_put_unsigned(writer, members.count);
            for (uint32_t i = 0; i < members.count; i++) put_decl(writer, &tables->decls[members.first + i]);
        }
    }
}

typedef struct NameReader {
    pda_reader *reader;
    pda_tables *names;
    pda_decl *decls;
    uint32_t total;
} NameReader;

static pda_rows take_rows(NameReader *from) {
    pda_rows rows = {from->names->decls_count, pda_take_up_to(from->reader, from->total - from->names->decls_count)};
    from->names->decls_count += rows.count;
    return rows;
}

static pda_decl take_decl(NameReader *from) {
    const char *name = pda_take_string(from->reader);
    uint32_t type = pda_take_up_to(from->reader, 2 * (PDA_TYPE_ENUM + from->names->kinds[PDA_KIND_ENUM].count) - 1);
    return (pda_decl){.name = name, .type = type / 2, .is_list = type % 2};
}

static void take_kind(NameReader *from, pda_kind kind) {
    pda_rows rows = from->names->kinds[kind] = take_rows(from);
    for (pda_decl *decl = from->decls + rows.first; decl < from->decls + rows.first + rows.count; decl++) {
        *decl = take_decl(from);
        decl->members = take_rows(from);
        for (uint32_t i = 0; i < decl->members.count; i++) from->decls[decl->members.first + i] = take_decl(from);
        from->reader->failed |= kind == PDA_KIND_ENUM && decl->type >= PDA_TYPE_ENUM;
    }
}

/* Every state passes for top-level, as only those are ever values. */
static const pda_state *stand_in_states(pda_state *states, uint32_t count) {
    for (pda_id id = 0; id < count; id++) states[id] = (pda_state){.top = id};
    return states;
}

pda_status pda_take_names(pda_reader *reader, pda_buffer *memory, pda_tables *names) {
    uint32_t total = pda_take_up_to(reader, (uint32_t)pda_min((reader->end - reader->at) / 2, INT32_MAX / 2));
    if (!pda_reserve(memory, (total + UINT64_C(1)) * (sizeof(pda_decl) + sizeof(pda_state)))) return PDA_NO_MEMORY;
    NameReader from = {reader, names, (pda_decl *)(void *)memory->writer.bytes, total};
    names->decls = from.decls;
    for (size_t i = 0; i < KIND_COUNT; i++) take_kind(&from, KINDS[i]);
    names->states = stand_in_states((pda_state *)(void *)(from.decls + total), names->kinds[PDA_KIND_STATE].count);
    return reader->failed ? PDA_DAMAGED : PDA_OK;
}

/* ---- Translating entries ---- */

/* Leaves out those that the tables no longer have. */
static void translate_assignments(const pda_tables *names, pda_rows named, const pda_tables *tables, pda_rows known,
                                  pda_entry *entry, pda_assignment *values) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entry->count; i++) {
        if (values[i].id >= named.count) continue;
        const pda_decl *decl = &names->decls[named.first + values[i].id];
        pda_id id = pda_find_same(names, decl, tables, known);
        if (id == PDA_NO_ID || (entry->kind == PDA_ENTRY_SPAWN && pda_find_attribute(tables, entry->id, id) < 0))
            continue;
        values[kept++] = (pda_assignment){id, pda_translate_value(names, tables, decl->type, values[i].value)};
    }
    entry->count = kept;
}

static bool translate_arguments(const pda_tables *names, const pda_tables *tables, pda_kind kind, pda_entry *entry,
                                pda_assignment *values) {
    pda_value given[PDA_MOST_VALUES], translated[PDA_MAX_ARGUMENTS];
    if (entry->id >= pda_id_count(names, kind)) return false;
    const pda_decl *decl = pda_decl_of(names, kind, entry->id);
    if (entry->count != decl->members.count) return false;
    for (uint32_t i = 0; i < entry->count; i++) given[i] = values[i].value;
    entry->id = pda_translate_call(names, tables, kind, entry->id, given, translated);
    if (entry->id == PDA_NO_ID) return false;
    entry->value = pda_translate_value(names, tables, decl->type, entry->value);
    entry->count = pda_decl_of(tables, kind, entry->id)->members.count;
    for (uint32_t i = 0; i < entry->count; i++) values[i] = (pda_assignment){i, translated[i]};
    return true;
}

static bool translate_id(const pda_tables *names, const pda_tables *tables, pda_kind kind, pda_entry *entry) {
    entry->id = pda_translate_id(names, tables, kind, entry->id);
    return entry->id != PDA_NO_ID;
}

bool pda_translate_entry(const pda_tables *names, const pda_tables *tables, pda_entry *entry, pda_assignment *values) {
    pda_id recorded = entry->id;
    switch (entry->kind) {
    case PDA_ENTRY_SPAWN:
        if (!translate_id(names, tables, PDA_KIND_CHARACTER, entry)) return false;
        translate_assignments(names, names->kinds[PDA_KIND_ATTRIBUTE], tables, tables->kinds[PDA_KIND_ATTRIBUTE], entry,
                              values);
        return true;
    case PDA_ENTRY_PUSH:
        if (!translate_id(names, tables, PDA_KIND_STATE, entry) || entry->id == PDA_NONE) return false;
        translate_assignments(names, members_of(names, PDA_KIND_STATE, recorded), tables,
                              members_of(tables, PDA_KIND_STATE, entry->id), entry, values);
        return true;
    case PDA_ENTRY_SET:
        if (!translate_id(names, tables, PDA_KIND_ATTRIBUTE, entry)) return false;
        entry->value =
            pda_translate_value(names, tables, pda_decl_of(names, PDA_KIND_ATTRIBUTE, recorded)->type, entry->value);
        return true;
    case PDA_ENTRY_SEND: return translate_arguments(names, tables, PDA_KIND_INPUT, entry, values);
    case PDA_ENTRY_ANSWER: return translate_arguments(names, tables, PDA_KIND_QUERY, entry, values);
    default: return true;
    }
}
