/* Builds entities from a save's entries. It trusts nothing in them: whatever it reads becomes a sound entity, a
 * reported loss, or PDA_DAMAGED. */
#ifndef PDA_SNAPSHOT_LOADER_H
#define PDA_SNAPSHOT_LOADER_H

#include "addons/bound/translate.h"
#include "format.h"

enum { PDA_MOST_PLACES = 256, PDA_NO_PLACE = -1 };

/* Of the entity being built. */
typedef struct pda_building {
    pda_entity saved;
    bool alive; /* false if its character is gone, and its entries are skipped */
    bool fresh, stack_is_whole;
    uint64_t given[PDA_ATTRIBUTE_BIT_WORDS];
    uint32_t frame_count;
    int16_t places[PDA_MOST_PLACES]; /* where each saved frame is now */
    /* From the last SCOPE and SCRIPT. */
    bool scoped, scripted;
    uint32_t place;
    pda_id state; /* PDA_NONE if it is not active now */
    pda_code code;
    /* Where the next ARGUMENTs go; NULL if they are skipped. */
    pda_value *arguments;
    pda_rows parameters;
} pda_building;

typedef struct pda_loader {
    pda_world *world;
    const pda_tables *tables;
    pda_run *run;
    pda_save_reader reader;
    pda_restore_def def;
    pda_status status;
    bool lost, same_tables;
    uint32_t frame_words; /* the most that any frame has */
    pda_value *scratch;   /* that many */
    bool *loaded;         /* by place, then word: whether the save had it */
    pda_building entity;
} pda_loader;

/* Close it even if this fails. */
pda_status pda_open_loader(pda_loader *loader, pda_world *world, const void *bytes, size_t size,
                           const pda_restore_def *def);
void pda_close_loader(pda_loader *loader);
/* The present entry is an ENTITY, whose slot is taken and focused. False if its character is gone. */
bool pda_begin_entity(pda_loader *loader);
/* Any other entry. */
void pda_load_entry(pda_loader *loader);
void pda_finish_entity(pda_loader *loader);

/* ---- For the loader's own files ---- */

void pda_lose(pda_loader *loader, const char *what, const char *name, const char *outcome);
void pda_refuse(pda_loader *loader, pda_status status);
/* By its name or its former name; or PDA_NO_ID. */
pda_id pda_saved_id(const pda_loader *loader, pda_saved_name *name, pda_rows among);
pda_id pda_saved_state(const pda_loader *loader, pda_saved_name *name);
/* False if the value is of another type. */
bool pda_load_value(pda_loader *loader, const pda_saved_value *saved, pda_type type, pda_value *value);
pda_entity pda_load_handle(pda_loader *loader, pda_value saved);
/* The present entry's values, into one word or a list. False if they do not fit. */
bool pda_load_words(pda_loader *loader, bool is_list, pda_type type, uint32_t size, pda_value *words);
void pda_load_frame(pda_loader *loader);
void pda_load_scope(pda_loader *loader);
void pda_load_field(pda_loader *loader);
/* Once all frames are there. */
void pda_close_stack(pda_loader *loader);
/* Starts what the save did not have of the active states. */
void pda_complete_frames(pda_loader *loader);
void pda_load_work(pda_loader *loader);

static inline pda_value pda_entry_value(const pda_loader *loader, uint32_t index) {
    return loader->reader.entry.values[index].value;
}

/* The clock at which something that has this long to go is due. */
static inline uint32_t pda_due_after(const pda_loader *loader, pda_value remaining) {
    return remaining < 0 ? PDA_NOT_DUE : pda_later(loader->run->clock, pda_min(remaining, UINT32_MAX));
}

#endif
