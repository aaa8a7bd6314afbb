/* The format of saves, version 1. Inside the envelope "PDAS" comes the pda_snapshot_info, and then entries to the end:
 *
 *     kind  name  count  values...
 *
 * A name is its number, from 1 in the order of first use, and at that first use is followed by its text; 0 is no name.
 * A value is a tag, and then a name or a signed number. Every time counts from the present, and -1 is "never". No id
 * and no place in memory is stored, so these numbers are all that a later version must keep. */
#ifndef PDA_SNAPSHOT_FORMAT_H
#define PDA_SNAPSHOT_FORMAT_H

#include "addons/bytes/bytes.h"
#include "core/core.h"
#include "pda/snapshot.h"

#define PDA_SNAPSHOT_MAGIC "PDAS"
#define PDA_SCRIPT_END "#done"
enum { PDA_SNAPSHOT_VERSION = 1, PDA_SAVED_NEVER = -1, PDA_MOST_SAVED_VALUES = 1024 };

/* X(KIND, its word, what its values are). An entity's entries follow it, in this order. */
#define PDA_ENTRY_KINDS(X)                                                                                        \
    X(SLOTS, "slots", "count generation")                                                                         \
    X(ENTITY, "character", "handle owner fresh written restless draws")                                           \
    X(ATTRIBUTE, "", "")                                                                                          \
    X(LIST, "", "")                                                                                               \
    X(COOLDOWN, "cooldown", "spent remaining")                                                                    \
    X(FRAME, "frame", "base source age time_left") /* the floor first; named by its deepest state */              \
    X(SCOPE, "", "frame")                          /* the state that the next fields, or the next work, are of */ \
    X(FIELD, "", "")                                                                                              \
    X(FIELD_LIST, "", "")                                                                                         \
    X(SCRIPT, "script", "") /* the thread of that state that the next work is of */                               \
    X(DELAYED, "delayed", "site remaining target sender")                                                         \
    X(ASYNC, "running", "site remaining instance orphaned")                                                       \
    X(WAITING, "waiting", "site timed duration source")                                                           \
    X(CALL, "call", "site callee")                                                                                \
    X(RETURN, "return", "site succeeded")                                                                         \
    X(REQUEST, "request", "remaining sender")                                                                     \
    X(ARGUMENT, "", "") /* of the entry before */                                                                 \
    X(PATTERN, "pattern", "automaton progress remaining")

typedef enum pda_entry_kind {
#define PDA_ENTRY_KIND(kind, word, values) PDA_ENTRY_##kind,
    PDA_ENTRY_KINDS(PDA_ENTRY_KIND)
#undef PDA_ENTRY_KIND
        PDA_ENTRY_KIND_COUNT
} pda_entry_kind;

/* A value's tag is its pda_type, with PDA_TYPE_ENUM for every enum and PDA_TYPE_NONE for a plain count; or this. */
enum { PDA_TAG_NEVER = PDA_TYPE_ENUM + 1 };

/* With what it was last found to be in the tables, since most are looked up in one place again and again. */
typedef struct pda_saved_name {
    const char *text;
    uint32_t among; /* 1 + the first of those decls */
    pda_id id;
} pda_saved_name;

typedef struct pda_saved_value {
    uint32_t tag;
    pda_value value;
    pda_saved_name *name; /* of a state or an enum's value */
} pda_saved_value;

typedef struct pda_entry {
    pda_entry_kind kind;
    pda_saved_name *name; /* never NULL; its text may be "" */
    uint32_t count;
    pda_saved_value *values; /* those past `count` are plain zeros, up to any kind's own count */
} pda_entry;

typedef struct pda_save_reader {
    pda_reader bytes;
    pda_snapshot_info info;
    pda_allocator allocator;
    pda_saved_name *names;
    uint32_t name_count, name_room;
    pda_entry entry;
} pda_save_reader;

/* Close it even if this fails. */
pda_status pda_open_save(pda_save_reader *reader, const void *bytes, size_t size, const pda_allocator *allocator);
/* False at the end, or on damage, which sets bytes.failed. */
bool pda_next_entry(pda_save_reader *reader);
void pda_close_save(pda_save_reader *reader);
/* NULL unless the field is one of the state's timers. */
static inline const pda_timer *pda_timer_of_field(const pda_tables *tables, const pda_state *state,
                                                  const pda_field *field) {
    bool is_timer = field->kind == PDA_FIELD_TIMER && field->word < state->timers.count;
    return is_timer ? &tables->timers[state->timers.first + field->word] : NULL;
}

/* Tells one version of a pattern's automaton from another. */
pda_value pda_pattern_signature(const pda_tables *tables, const pda_pattern *pattern);

#endif
