/* Names and display data, from the tables alone. */
#include "core.h"

#define NAME_OF(names, value) ((size_t)(value) < sizeof(names) / sizeof((names)[0]) ? (names)[value] : NULL)

const char *pda_status_message(pda_status status) {
    static const char *const messages[] = {
        [PDA_OK] = "all is well",
        [PDA_BAD_ARGUMENT] = "a pointer is null, or a count or a definition makes no sense",
        [PDA_BAD_ID] = "the tables have no such id or name",
        [PDA_BAD_VALUE] = "a value does not suit its type",
        [PDA_STALE_ENTITY] = "the entity is none, or has despawned",
        [PDA_NOT_IN_CHARACTER] = "the entity's character has no such attribute or cooldown",
        [PDA_WORLD_FULL] = "the world has no free slot; raise max_entities",
        [PDA_INBOX_FULL] = "too many calls were made since the last tick; raise inbox_bytes",
        [PDA_NO_MEMORY] = "there is not enough memory",
        [PDA_WRONG_FORMAT] = "the tables were generated for another version of the runtime; run pdac gen again",
        [PDA_BUSY] = "the world is in the middle of a tick",
        [PDA_END_OF_TIME] = "the world has run its last tick",
        [PDA_NO_ROOM] = "the buffer is too small",
        [PDA_DAMAGED] = "the data is cut short, corrupt, or of another kind",
        [PDA_TOO_NEW] = "the data was written by a later version of Pushdown",
        [PDA_TOO_LARGE] = "the data needs a larger world; raise max_entities or pool_percent",
        [PDA_WOULD_LOSE] = "the tables have changed so that something could not be carried over",
        [PDA_OTHER_TABLES] = "the data is for other tables",
        [PDA_WRONG_BASE] = "the delta does not start from the state that the world is in",
        [PDA_TICK_NOT_KEPT] = "that tick is not kept",
        [PDA_CALLS_WAITING] = "calls are waiting for the next tick; do this straight after one",
        [PDA_STILL_FOLLOWED] = "a history or a recorder still follows the world; end it first",
        [PDA_WRITE_FAILED] = "the recording could not be written",
        [PDA_DESYNC] = "the world's hash is not the one that was expected",
    };
    const char *message = NAME_OF(messages, status);
    return message ? message : "unknown status";
}

const char *pda_reason_name(pda_reason reason) {
    static const char *const names[] = {"switched", "popped", "expired", "removed"};
    return NAME_OF(names, reason);
}

const char *pda_fault_name(pda_fault fault) {
    static const char *const names[] = {"divide-by-zero", "out-of-range", "stack-full", "pending-full",
                                        "queue-full",     "world-full",   "pool-full",  "runaway"};
    return NAME_OF(names, fault);
}

uint32_t pda_tick_rate(const pda_tables *tables) {
    return tables ? tables->tick_rate : 0;
}

uint64_t pda_fingerprint(const pda_tables *tables) {
    return tables ? tables->fingerprint : 0;
}

uint32_t pda_id_count(const pda_tables *tables, pda_kind kind) {
    return tables && (uint32_t)kind < PDA_KIND_COUNT ? tables->kinds[kind].count : 0;
}

bool pda_same_name(const char *a, const char *b) {
    if (!a || !b) return false;
    while (*a && *a == *b) a++, b++;
    return *a == *b;
}

static bool ends_in(const char *full_name, const char *name) {
    for (; full_name && *full_name; full_name++)
        if (*full_name == '.' && pda_same_name(full_name + 1, name)) return true;
    return false;
}

pda_status pda_find(const pda_tables *tables, pda_kind kind, const char *name, pda_id *id) {
    if (id) *id = 0;
    if (!tables || !name || !id) return PDA_BAD_ARGUMENT;
    uint32_t endings = 0, ending = 0;
    for (pda_id other = 0; other < pda_id_count(tables, kind); other++) {
        const char *full_name = pda_decl_of(tables, kind, other)->name;
        if (pda_same_name(full_name, name)) {
            *id = other;
            return PDA_OK;
        }
        if (kind != PDA_KIND_STATE || !ends_in(full_name, name)) continue;
        endings++;
        ending = other;
    }
    if (endings != 1) return PDA_BAD_ID;
    *id = ending;
    return PDA_OK;
}

static const char *or_empty(const char *string) {
    return string ? string : "";
}

static pda_status describe(const pda_tables *tables, const pda_decl *decl, pda_info *info) {
    static const pda_decl nothing = {0};
    if (!info) return PDA_BAD_ARGUMENT;
    const pda_decl *told = decl ? decl : &nothing;
    *info = (pda_info){or_empty(told->name),    or_empty(told->label), or_empty(told->icon),
                       or_empty(told->tooltip), or_empty(told->tags),  told->type,
                       told->is_list,           told->value,           told->members.count};
    return !tables ? PDA_BAD_ARGUMENT : decl ? PDA_OK : PDA_BAD_ID;
}

static const pda_decl *find_decl(const pda_tables *tables, pda_kind kind, pda_id id) {
    return id < pda_id_count(tables, kind) && pda_decl_of(tables, kind, id)->name ? pda_decl_of(tables, kind, id)
                                                                                  : NULL;
}

pda_status pda_describe(const pda_tables *tables, pda_kind kind, pda_id id, pda_info *info) {
    return describe(tables, find_decl(tables, kind, id), info);
}

pda_status pda_describe_member(const pda_tables *tables, pda_kind kind, pda_id id, uint32_t member, pda_info *info) {
    const pda_decl *decl = find_decl(tables, kind, id);
    return describe(tables, decl && member < decl->members.count ? &tables->decls[decl->members.first + member] : NULL,
                    info);
}

pda_status pda_describe_in(const pda_tables *tables, pda_id character, pda_kind kind, pda_id id, pda_info *info) {
    bool is_attribute = kind == PDA_KIND_ATTRIBUTE;
    if (!find_decl(tables, PDA_KIND_CHARACTER, character) || !find_decl(tables, kind, id) ||
        (!is_attribute && kind != PDA_KIND_COOLDOWN))
        return describe(tables, NULL, info);
    const pda_character *row = &tables->characters[character];
    int place = (is_attribute ? pda_find_attribute : pda_find_cooldown)(tables, character, id);
    if (place < 0) return describe(tables, NULL, info) == PDA_BAD_ID ? PDA_NOT_IN_CHARACTER : PDA_BAD_ARGUMENT;
    uint32_t decl = is_attribute ? tables->attributes[row->attributes.first + place].decl
                                 : tables->cooldowns[row->cooldowns.first + place].decl;
    return describe(tables, &tables->decls[decl], info);
}

const char *pda_text_string(const pda_tables *tables, pda_text text) {
    if (!text) return "";
    for (uint32_t low = 0, high = tables ? tables->literals_count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (tables->literals[middle].value == text) return tables->literals[middle].string;
        if (tables->literals[middle].value > text)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

int pda_find_attribute(const pda_tables *tables, pda_id character, pda_id key) {
    pda_rows rows = tables->characters[character].attributes;
    for (uint32_t place = 0; place < rows.count; place++)
        if (tables->attributes[rows.first + place].key == key) return (int)place;
    return -1;
}
