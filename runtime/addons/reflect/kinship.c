/* How declarations are related. A character's heirs follow it without a gap, and so do the states inside a state. */
#include "core/core.h"
#include "pda/reflect.h"

bool pda_extends(const pda_tables *tables, pda_id character, pda_id ancestor) {
    return ancestor < pda_id_count(tables, PDA_KIND_CHARACTER) &&
           pda_in_range((pda_id_range){ancestor, tables->characters[ancestor].last_heir}, character);
}

pda_id pda_parent_of(const pda_tables *tables, pda_kind kind, pda_id id) {
    if (id >= pda_id_count(tables, kind)) return PDA_NO_ID;
    if (kind == PDA_KIND_STATE && tables->states[id].parent) return tables->states[id].parent;
    for (pda_id earlier = id; kind == PDA_KIND_CHARACTER && earlier-- > 0;)
        if (pda_extends(tables, id, earlier)) return earlier;
    return PDA_NO_ID;
}

pda_status pda_state_matches(const pda_tables *tables, pda_id state, const char *match, bool *found) {
    if (found) *found = false;
    if (!tables || !found) return PDA_BAD_ARGUMENT;
    if (!state || state >= pda_id_count(tables, PDA_KIND_STATE)) return PDA_BAD_ID;
    pda_value sets[PDA_MOST_VALUES];
    uint32_t count = 0;
    pda_status status = pda_parse_match(tables, match, sets, &count);
    *found = status == PDA_OK && pda_sets_match(tables, sets, count, state);
    return status;
}
