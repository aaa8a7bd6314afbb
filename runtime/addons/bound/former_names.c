/* Finds a state by a full name that it had in an earlier version of the tables. Any part of that may have been renamed,
 * and a top-level state may have moved into a character, out of one, or to another. */
#include "translate.h"

static const char *end_of(const char *text) {
    while (*text) text++;
    return text;
}

/* Where the last part of a dotted name begins. */
static const char *last_part(const char *start, const char *end) {
    while (end > start && end[-1] != '.') end--;
    return end;
}

static bool spells(const char *start, const char *end, const char *name) {
    for (; name && start < end && *start == *name; start++) name++;
    return name && start == end && !*name;
}

/* How well a name fits, the higher the better. */
enum { MISFIT, MOVED, RENAMED, EXACT };

static int fit_of_top(const pda_tables *tables, pda_id top, const char *start, const char *part) {
    const char *name = pda_decl_of(tables, PDA_KIND_STATE, top)->name;
    bool stands_in_character = last_part(name, end_of(name)) != name;
    if (part == start) return stands_in_character ? MOVED : RENAMED;
    if (last_part(start, part - 1) != start) return MISFIT;
    const pda_decl *character =
        stands_in_character ? pda_decl_of(tables, PDA_KIND_CHARACTER, tables->states[top].bearers.first) : NULL;
    if (character && (spells(start, part - 1, character->name) || spells(start, part - 1, character->was)))
        return RENAMED;
    /* What comes first must be a character, and not a state that this one was nested in. */
    for (pda_id id = 0; id < tables->characters_count; id++)
        if (spells(start, part - 1, pda_decl_of(tables, PDA_KIND_CHARACTER, id)->name)) return MOVED;
    return MISFIT;
}

static int fit_of(const pda_tables *tables, pda_id id, const char *start, const char *end) {
    if (spells(start, end, pda_decl_of(tables, PDA_KIND_STATE, id)->name)) return EXACT;
    for (;; id = tables->states[id].parent) {
        const pda_decl *decl = pda_decl_of(tables, PDA_KIND_STATE, id);
        const char *part = last_part(start, end);
        if (!spells(part, end, last_part(decl->name, end_of(decl->name))) && !spells(part, end, decl->was))
            return MISFIT;
        if (!tables->states[id].parent) return fit_of_top(tables, id, start, part);
        if (part == start) return MISFIT;
        end = part - 1;
    }
}

static pda_id find(const pda_tables *tables, const char *start, const char *end) {
    pda_id best = PDA_NO_ID;
    int best_fit = MISFIT;
    for (pda_id id = 1; id < tables->kinds[PDA_KIND_STATE].count && best_fit != EXACT; id++) {
        int fit = fit_of(tables, id, start, end);
        if (fit && fit >= best_fit) best = fit > best_fit ? id : PDA_NO_ID;
        if (fit > best_fit) best_fit = fit;
    }
    return best;
}

pda_id pda_find_former_state(const pda_tables *tables, const char *name) {
    return find(tables, name, end_of(name));
}

pda_id pda_find_former_ancestor(const pda_tables *tables, const char *name) {
    pda_id found = PDA_NO_ID;
    for (const char *end = last_part(name, end_of(name)); end > name && found == PDA_NO_ID;
         end = last_part(name, end - 1))
        found = find(tables, name, end - 1);
    return found;
}

pda_id pda_translate_state(const pda_tables *from, const pda_tables *to, pda_id id) {
    pda_id found = pda_find_former_state(to, pda_decl_of(from, PDA_KIND_STATE, id)->name);
    for (pda_id other = 1; found == PDA_NO_ID && other < to->kinds[PDA_KIND_STATE].count; other++) {
        const char *name = pda_decl_of(to, PDA_KIND_STATE, other)->name;
        if (fit_of(from, id, name, end_of(name)) >= RENAMED) found = other;
    }
    return found;
}
