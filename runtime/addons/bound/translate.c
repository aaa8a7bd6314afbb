/* Matches the declarations of two versions of a set of tables. A name wins over a former name. */
#include "translate.h"

static bool is_renamed(const pda_decl *a, const pda_decl *b) {
    return pda_same_name(a->was, b->name) || pda_same_name(a->name, b->was);
}

static bool has_same_type(const pda_tables *from, const pda_decl *a, const pda_tables *to, const pda_decl *b) {
    if (a->is_list != b->is_list) return false;
    if (a->type < PDA_TYPE_ENUM || b->type < PDA_TYPE_ENUM) return a->type == b->type;
    return pda_translate_id(from, to, PDA_KIND_ENUM, a->type - PDA_TYPE_ENUM) == b->type - PDA_TYPE_ENUM;
}

pda_id pda_find_same(const pda_tables *from, const pda_decl *decl, const pda_tables *to, pda_rows rows) {
    pda_id renamed = PDA_NO_ID;
    for (pda_id id = 0; id < rows.count; id++) {
        const pda_decl *other = &to->decls[rows.first + id];
        if (pda_same_name(decl->name, other->name) && has_same_type(from, decl, to, other)) return id;
        if (is_renamed(decl, other) && has_same_type(from, decl, to, other)) renamed = id;
    }
    return renamed;
}

pda_id pda_translate_id(const pda_tables *from, const pda_tables *to, pda_kind kind, pda_id id) {
    if (!to || id >= pda_id_count(from, kind)) return PDA_NO_ID;
    if (from == to || (kind == PDA_KIND_STATE && id == PDA_NONE)) return id;
    if (kind == PDA_KIND_STATE) return pda_translate_state(from, to, id);
    return pda_find_same(from, pda_decl_of(from, kind, id), to, to->kinds[kind]);
}

pda_value pda_translate_value(const pda_tables *from, const pda_tables *to, pda_type type, pda_value value) {
    if (from == to || (type != PDA_TYPE_STATE && type < PDA_TYPE_ENUM)) return value;
    pda_id id = type == PDA_TYPE_STATE ? PDA_NONE : pda_translate_id(from, to, PDA_KIND_ENUM, type - PDA_TYPE_ENUM);
    if (!from || !to || id == PDA_NO_ID || !pda_type_has(from, type, value)) return 0;
    if (type == PDA_TYPE_STATE) {
        id = pda_translate_id(from, to, PDA_KIND_STATE, (pda_id)value);
        return pda_type_has(to, type, id) ? id : PDA_NONE;
    }
    const pda_decl *named = &from->decls[pda_decl_of(from, PDA_KIND_ENUM, type - PDA_TYPE_ENUM)->members.first + value];
    id = pda_find_same(from, named, to, pda_decl_of(to, PDA_KIND_ENUM, id)->members);
    return id == PDA_NO_ID ? 0 : id;
}

pda_id pda_translate_call(const pda_tables *from, const pda_tables *to, pda_kind kind, pda_id id,
                          const pda_value *arguments, pda_value translated[PDA_MAX_ARGUMENTS]) {
    bool has_parameters = kind == PDA_KIND_INPUT || kind == PDA_KIND_ACTION || kind == PDA_KIND_QUERY;
    pda_id found = has_parameters && translated ? pda_translate_id(from, to, kind, id) : PDA_NO_ID;
    if (found == PDA_NO_ID) return found;
    pda_rows given = pda_decl_of(from, kind, id)->members, wanted = pda_decl_of(to, kind, found)->members;
    if (given.count && !arguments) return PDA_NO_ID;
    for (uint32_t i = 0; i < wanted.count; i++) {
        const pda_decl *parameter = &to->decls[wanted.first + i];
        pda_id place = from == to ? i : pda_find_same(to, parameter, from, given);
        translated[i] = place == PDA_NO_ID
                            ? parameter->value
                            : pda_translate_value(from, to, from->decls[given.first + place].type, arguments[place]);
    }
    return found;
}
