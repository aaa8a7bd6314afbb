/* The inside of a history, for its own files and for deltas.
 *
 * It is an undo log. A *span* runs from one recorded moment to the next, and holds the image that each entity had
 * before its first change in that span. The newest span is open. Each slot's images are linked, newest first. */
#ifndef PDA_RING_H
#define PDA_RING_H

#include "addons/image/image.h"
#include "pda/history.h"

/* Names an entry. */
typedef struct pda_link {
    uint32_t after; /* 1 + the tick count at which its span starts; 0 for no entry */
    uint32_t word;  /* in the history's pool */
} pda_link;

typedef struct pda_entry {
    uint32_t slot, words;
    pda_link older;
    pda_value image[];
} pda_entry;
enum { PDA_ENTRY_WORDS = sizeof(pda_entry) / sizeof(pda_value) };

/* Entries of one span and one worker. */
typedef struct pda_chunk {
    struct pda_chunk *next;
    size_t used, linked;
    pda_value words[];
} pda_chunk;

/* One worker's part of the log. The chunks that were freed last are used first, as they may still be in the cache. */
typedef struct pda_log {
    pda_chunk **chunks; /* by span: a list, which begins with the one that is being filled */
    pda_chunk *free;
    pda_value *fresh, *end;
    uint32_t floor; /* it has given up entries that moments before this one need */
    char apart[64];
} pda_log;

typedef struct pda_span {
    uint32_t start;
    uint64_t seed;
} pda_span;

/* Events, each followed by its arguments. Positions only grow, and wrap around the room. */
typedef struct pda_event_ring {
    char *bytes;
    uint32_t stride, room;
    uint64_t first, end;
} pda_event_ring;

typedef struct pda_doubt {
    uint32_t next; /* 1 + the slot's next doubted event, or 0 */
    bool is_decided, recurs;
} pda_doubt;

struct pda_history {
    pda_world *world;
    pda_watcher watcher;
    bool world_tracked;

    pda_span *spans;
    uint32_t span_room, oldest_span, open_span;
    uint32_t unlinked_span; /* the first that may have entries that are not linked yet */
    pda_log *logs;
    pda_link *newest; /* by slot */
    pda_value *pool;
    size_t chunk_words; /* with its header */
    size_t most_used;   /* a chunk that has used more may not hold another entry */

    pda_event_ring events;  /* of the present timeline */
    pda_event_ring doubted; /* were told, and then rewound; newest first */
    pda_doubt *doubts;      /* by doubted event */
    uint32_t *first_doubt;  /* by slot, while telling: 1 + its oldest doubted event, or 0 */
    bool *is_old;           /* by place in `events`: it has been told before */
    uint64_t told, settled; /* events before these have been told as new, and as confirmed */
    uint32_t confirmed;
    uint32_t event_floor; /* like a log's */
    bool lost_events, telling;

    void *desk_memory; /* pda_desk_bytes that a session has lent, while no desk is using them */
    size_t bytes;
};

static inline pda_event *pda_event_at(const pda_event_ring *ring, uint64_t position) {
    return (pda_event *)(void *)(ring->bytes + (size_t)(position & (ring->room - 1)) * ring->stride);
}

static inline pda_entry *pda_entry_at(const pda_history *history, pda_link link) {
    return (pda_entry *)(void *)(history->pool + link.word);
}

static inline uint32_t pda_argument_count(const pda_tables *tables, const pda_event *event) {
    if (event->kind == PDA_EVENT_DESPAWN) return tables->characters[event->id].position.count;
    return event->kind <= PDA_EVENT_END ? pda_decl_of(tables, PDA_KIND_ACTION, event->id)->members.count : 0;
}

/* ---- history.c ---- */

/* NULL if it has none. */
pda_history *pda_history_of(const pda_world *world);
/* NULL if that moment is not kept. It links the entries, so it comes before any look at the past. */
const pda_span *pda_span_from(pda_history *history, uint32_t tick_count);
/* Drops the waiting calls and the events, and sets the clock. */
void pda_move_clock(pda_world *world, uint32_t clock);

/* ---- past.c ---- */

/* The slot at a moment that is kept. */
pda_parts pda_parts_then(const pda_history *history, uint32_t slot, uint32_t tick_count);

/* ---- verdicts.c ---- */

void pda_keep_events(pda_history *history);
void pda_doubt_events(pda_history *history, uint32_t from_tick);
/* The position of the first event that is of this tick or a later one. */
uint64_t pda_first_event_from(const pda_history *history, uint32_t tick);

#endif
