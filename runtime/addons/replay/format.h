/* A recording is "PDAR", a version, and then parts. Each part is its pda_part, its length, its body and a checksum of
 * its own, so a file that was cut off is sound up to its last whole part.
 *
 *     opening     the fingerprint, the tick rate, and the names that the ids of entries stand for
 *     attachment  a name, bytes
 *     keyframe    the next tick, whether the world jumped to it, a save
 *     tick        its number, whether it has a hash, the hash, entries
 *
 * A tick or keyframe replaces all that came before it for that tick or later ones: that is how a rollback is stored. */
#ifndef PDA_REPLAY_FORMAT_H
#define PDA_REPLAY_FORMAT_H

#include "addons/bytes/bytes.h"
#include "core/core.h"
#include "pda/replay.h"

#define PDA_RECORDING_MAGIC "PDAR"
enum { PDA_RECORDING_VERSION = 1, PDA_MOST_ENTRY_VALUES = 64 * PDA_ATTRIBUTE_BIT_WORDS };

/* Memory that grows. Start one with its allocator. */
typedef struct pda_buffer {
    const pda_allocator *allocator;
    pda_writer writer;
} pda_buffer;

/* Makes room for that many more bytes. */
bool pda_reserve(pda_buffer *buffer, uint64_t more);
void pda_release_buffer(pda_buffer *buffer);
void pda_put_run(pda_writer *writer, const void *bytes, size_t size);

enum { PDA_PART_OVERHEAD = 32 };
void pda_put_part(pda_writer *writer, pda_part part, const pda_writer *body);
/* False, taking nothing, if no sound part comes next. */
bool pda_take_part(pda_reader *reader, pda_part *part, pda_reader *body);

/* The most bytes that it takes. */
size_t pda_entry_room(const pda_entry *entry);
void pda_put_entry(pda_writer *writer, const pda_entry *entry);
/* `values` has room for PDA_MOST_ENTRY_VALUES. */
pda_entry pda_take_entry(pda_reader *reader, pda_assignment *values);

void pda_put_names(pda_writer *writer, const pda_tables *tables);
/* Makes as much of `names` as translating by name needs, in `memory`. */
pda_status pda_take_names(pda_reader *reader, pda_buffer *memory, pda_tables *names);
/* Gives the entry the ids and values of `tables`. False if they have no place for it. */
bool pda_translate_entry(const pda_tables *names, const pda_tables *tables, pda_entry *entry, pda_assignment *values);

/* A keyframe or a tick. Those of a recording are in order, a keyframe before the tick of its number. */
typedef struct pda_moment {
    pda_reader body; /* the save, or the entries */
    uint64_t hash;
    uint32_t tick;
    bool is_keyframe, jumps, has_hash;
} pda_moment;

struct pda_recording {
    pda_allocator allocator;
    pda_buffer names_memory, moment_memory, attachment_memory;
    pda_tables names;
    pda_moment *moments;
    uint32_t moment_count;
    pda_recording_info info;
};

/* The place of the first moment of that tick or a later one. */
uint32_t pda_first_moment_from(const pda_recording *recording, uint32_t tick);

#endif
