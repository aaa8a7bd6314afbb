#include "recording/entry_text.h"

#include <inttypes.h>

void entry_write_value(const Cast *cast, pda_world *world, Text *text, pda_type type, pda_value value) {
    static const TypeKind kinds[] = {
        [PDA_TYPE_NUMBER] = TYPE_NUMBER, [PDA_TYPE_TIME] = TYPE_TIME,   [PDA_TYPE_BOOL] = TYPE_BOOL,
        [PDA_TYPE_ENTITY] = TYPE_ENTITY, [PDA_TYPE_STATE] = TYPE_STATE, [PDA_TYPE_TEXT] = TYPE_TEXT,
    };
    Type known = {.kind = type < PDA_TYPE_ENUM ? kinds[type] : TYPE_ENUM};
    if (type >= PDA_TYPE_ENUM) known.enumeration = cast->model->enums.items[type - PDA_TYPE_ENUM];
    cast_write_value(cast, world, text, known, value);
}

static pda_info info_of(pda_world *world, pda_kind kind, pda_id id) {
    pda_info info;
    pda_describe(pda_world_tables(world), kind, id, &info);
    return info;
}

static void write_values(const Cast *cast, pda_world *world, Text *text, pda_kind kind, const pda_entry *entry) {
    for (uint32_t i = 0; i < entry->count; i++) {
        pda_info member = info_of(world, PDA_KIND_ATTRIBUTE, entry->values[i].id);
        if (kind != PDA_KIND_CHARACTER)
            pda_describe_member(pda_world_tables(world), kind, entry->id, entry->values[i].id, &member);
        text_format(text, "%s%s: ", i ? ", " : " with ", member.name);
        entry_write_value(cast, world, text, member.type, entry->values[i].value);
    }
}

static void write_call(const Cast *cast, pda_world *world, Text *text, pda_kind kind, const pda_entry *entry) {
    text_format(text, " %s", info_of(world, kind, entry->id).name);
    if (entry->flag) {
        text_add(text, " for ");
        entry_write_value(cast, world, text, PDA_TYPE_TIME, entry->value);
    }
    write_values(cast, world, text, kind, entry);
    if (entry->from) {
        text_add(text, " from ");
        cast_write_entity(cast, world, text, entry->from);
    }
}

static void write_result(const Cast *cast, pda_world *world, Text *text, pda_kind kind, const pda_entry *entry) {
    text_add(text, " = ");
    entry_write_value(cast, world, text, info_of(world, kind, entry->id).type, entry->value);
}

void entry_write(const Cast *cast, pda_world *world, Text *text, const pda_entry *entry) {
    static const char *const words[] = {"spawn ", "set ", "send ", "push ", "remove ", "despawn ", "query", "draw "};
    text_add(text, words[entry->kind]);
    if (entry->kind != PDA_ENTRY_ANSWER) cast_write_entity(cast, world, text, entry->entity);
    switch (entry->kind) {
    case PDA_ENTRY_SPAWN: write_call(cast, world, text, PDA_KIND_CHARACTER, entry); break;
    case PDA_ENTRY_SEND: write_call(cast, world, text, PDA_KIND_INPUT, entry); break;
    case PDA_ENTRY_PUSH: write_call(cast, world, text, PDA_KIND_STATE, entry); break;
    case PDA_ENTRY_REMOVE: text_format(text, " %s", entry->match); break;
    case PDA_ENTRY_DESPAWN: break;
    case PDA_ENTRY_SET:
        text_format(text, ".%s", info_of(world, PDA_KIND_ATTRIBUTE, entry->id).name);
        write_result(cast, world, text, PDA_KIND_ATTRIBUTE, entry);
        break;
    case PDA_ENTRY_ANSWER:
        write_call(cast, world, text, PDA_KIND_QUERY, entry);
        write_result(cast, world, text, PDA_KIND_QUERY, entry);
        break;
    case PDA_ENTRY_DRAW:
        if (entry->flag)
            text_add(text, entry->value ? " true" : " false");
        else
            text_format(text, " %" PRId64, entry->value);
        break;
    }
}
