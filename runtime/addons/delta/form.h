/* An entity's *form*: its state as lists of values that depend on no layout. Deltas compare and carry forms, and all
 * that comes from outside is checked as a form turns into an image.
 *
 * The parts are the head (attributes, cooldowns, request and patterns), each frame, and each piece of pending work. A
 * part's first value says what it is, and one that is too short goes on with zeros. */
#ifndef PDA_FORM_H
#define PDA_FORM_H

#include "addons/bytes/bytes.h"
#include "addons/history/ring.h"
#include "addons/image/image.h"
#include "pda/delta.h"

enum { PDA_DELTA_VERSION = 1, PDA_MESSAGE_KINDS = 16, PDA_INSTANCE_LOW_BITS = 33, PDA_INSTANCE_SLOT_SHIFT = 9 };
#define PDA_DELTA_MAGIC "PDAD"

/* How pending work names the code that it goes on with: none, its state's `done`, or a timer's `resume`. */
enum { PDA_NO_CODE, PDA_DONE_CODE, PDA_FIRST_RESUME_CODE };

typedef struct pda_form {
    pda_entity entity;
    uint32_t part_count; /* 0 if the slot is free */
    uint32_t part_room, value_room;
    uint32_t *starts; /* of each part, and the end of the last */
    pda_value *values;
} pda_form;

typedef struct pda_part {
    const pda_value *values;
    uint32_t count;
} pda_part;

static inline pda_part pda_part_at(const pda_form *form, uint32_t index) {
    return (pda_part){form->values + form->starts[index], form->starts[index + 1] - form->starts[index]};
}

static inline pda_value pda_part_value(pda_part part, uint32_t index) {
    return index < part.count ? part.values[index] : 0;
}

/* An instance is mostly its tick and its entity's slot. This leaves little of the rest, and undoes itself. */
static inline uint64_t pda_instance_rest(uint64_t instance, pda_entity entity) {
    return (instance ^ (uint64_t)pda_slot(entity) << PDA_INSTANCE_SLOT_SHIFT) &
           ((UINT64_C(1) << PDA_INSTANCE_LOW_BITS) - 1);
}

static inline const pda_state *pda_state_at_level(const pda_tables *tables, uint32_t frame, uint32_t level) {
    const pda_state *state = &tables->states[frame & PDA_FRAME_STATE];
    while (state->level > level && state->parent) state = &tables->states[state->parent];
    return state;
}

static inline pda_tray pda_tray_of(const pda_world *world, const pda_parts *parts) {
    return parts->pending ? (pda_tray){(char *)(parts->pending + 1), world->pending_stride, parts->pending->count}
                          : (pda_tray){0};
}

/* ---- desk.c: what one call works with ---- */

/* A slot's newest event, spawn or despawn, and begin or end. Each is 1 + a place among the world's events, or 0. */
typedef struct pda_slot_events {
    uint32_t any, life, async;
} pda_slot_events;

typedef struct pda_desk {
    pda_world *world;
    pda_form base, next;
    pda_value *image;
    pda_slot_events *slots;
    uint32_t *async_before; /* by event: the begin or end that came before it in its slot */
    void *memory;
    size_t bytes; /* 0 if the memory is the history's */
} pda_desk;

size_t pda_desk_bytes(pda_world *world, bool for_events);
pda_status pda_open_desk(pda_desk *desk, pda_world *world, bool for_events);
void pda_close_desk(pda_desk *desk);

/* A state of a world: the present, one that its history keeps, or with PDA_FROM_NOTHING an empty one. */
typedef struct pda_moment {
    const pda_world *world;
    pda_history *history; /* NULL for the present */
    uint32_t tick_count;
    uint64_t seed;
} pda_moment;

bool pda_find_moment(const pda_world *world, uint32_t tick_count, bool must_be_recorded, pda_moment *moment);
pda_parts pda_parts_at(const pda_moment *moment, uint32_t slot);
bool pda_is_seen(const pda_filter *filter, pda_entity entity, uint32_t tick_count);
/* No slot from here on has ever been used. */
uint32_t pda_slot_end(const pda_world *world);
uint64_t pda_hash_form(const pda_form *form);
/* Uses the desk's `base`. */
uint64_t pda_hash_moment(pda_desk *desk, const pda_moment *moment, const pda_filter *filter);

/* ---- flatten.c, rebuild.c ---- */

void pda_flatten(const pda_world *world, const pda_parts *parts, uint32_t clock, pda_form *form);
/* False if the tables could not run such an entity. It will wake on the next tick. */
bool pda_rebuild(const pda_world *world, const pda_form *form, uint32_t clock, pda_value *image);

/* ---- patch.c. Times near `clock` take few bytes. ---- */

void pda_put_values(pda_writer *writer, pda_part values, uint32_t clock);
void pda_take_values(pda_reader *reader, pda_value *values, uint32_t count, uint32_t clock);
bool pda_same_forms(const pda_form *a, const pda_form *b);
void pda_put_form(pda_writer *writer, const pda_form *base, const pda_form *next, uint32_t clock);
void pda_take_form(pda_reader *reader, const pda_form *base, pda_form *next, uint32_t clock);

/* ---- events.c ---- */

/* Gives how many it wrote. */
uint32_t pda_put_events(pda_writer *writer, const pda_history *history, uint32_t from, uint32_t to,
                        const pda_filter *filter);
/* `parcel` holds the arguments. `event` is the one before, or has only the delta's first tick. */
void pda_take_event(pda_reader *reader, const pda_world *world, uint32_t to, pda_event *event, pda_parcel *parcel);

/* ---- mend.c: makes a replica's events pair up, whatever the filter hid. Both come before the slot changes. ---- */

void pda_admit_event(pda_desk *desk, const pda_event *event);
void pda_mend_events(pda_desk *desk, const pda_parts *next, uint32_t tick);

#endif
