/* A world's memory, for the core and the add-ons.
 *
 * The simulation's state is the clock, the generations, and each living entity's record and pages. All else can be
 * derived from those: the wheel, the views, the free slots. */
#ifndef PDA_ENGINE_WORLD_H
#define PDA_ENGINE_WORLD_H

#include "message.h"
#include "wheel.h"

enum {
    PDA_QUEUE_LIMIT = 256,
    PDA_WAVE_LIMIT = 64,
    PDA_MOST_WORKERS = 64,
    PDA_AXES = 3,
    PDA_SIFTED = 8192,
    PDA_NOT_QUICK = INT32_MAX,
    PDA_LINE = 64,  /* bytes of a cache line */
    PDA_AHEAD = 12, /* how many records are fetched before their turn */
    PDA_QUESTION_WORDS = 4,
    PDA_ATTRIBUTE_BIT_WORDS = 1024 / 64, /* a bit for each attribute that a character may have */
};
#define PDA_UNTIMED UINT32_MAX
#define PDA_NO_INPUT UINT32_MAX

/* Pages that entities borrow, one each. Each block of slots has its own, so it fills alike on any number of threads. */
typedef struct pda_pool {
    char *pages;
    uint16_t *page_of; /* by slot: 1 + its page in the block, or 0 */
    uint64_t *used;    /* PDA_BLOCK_WORDS for each block */
    size_t page_bytes;
    uint32_t block_pages;
} pda_pool;

/* Begins a page of pending work, oldest first. */
typedef struct pda_pending {
    uint32_t count;
    uint32_t counted; /* those that the character's `pending` limits */
} pda_pending;

/* An entity as it stood when the tick began. */
typedef struct pda_view {
    pda_entity entity; /* PDA_NONE if the slot was free */
    uint64_t traits;
    uint32_t character, depth;
    pda_value columns[];
} pda_view;

/* One frame, as the language's questions see it. */
typedef struct pda_glimpse {
    pda_entity source;
    uint32_t state, stacks;
    uint32_t left; /* ticks; if `running`, as of clock 0 */
    uint32_t running;
} pda_glimpse;

/* A call of the game. Its values lie at the inbox's other end, after a pda_call_detail if its kind is not a plain send.
 */
typedef struct pda_call {
    uint32_t slot;
    uint16_t input;
    uint8_t kind; /* 0, or 1 + a pda_message_kind */
    uint8_t words;
} pda_call;

typedef struct pda_call_detail {
    pda_entity sender;
    uint32_t id, given;
} pda_call_detail;
enum { PDA_DETAIL_WORDS = sizeof(pda_call_detail) / sizeof(pda_value) };

/* What becomes of a game's call that is first offered to a frame. Higher values are PDA_CALL_CODE + a code. */
enum { PDA_CALL_IGNORED, PDA_CALL_IN_FULL, PDA_CALL_CODE = PDA_CALL_IN_FULL };

/* What the sieve needs of an input. */
typedef struct pda_route {
    uint64_t takers, blockers;
    const uint16_t *fates; /* by pda_frame_key */
    uint64_t unused;       /* a size that is a power of two is quicker to index */
} pda_route;

/* The count that is kept of code from a file while it runs. */
typedef struct pda_guarded {
    uint32_t stack;
    uint32_t levels, outer_levels; /* of members: all that are open, and those that its callers opened */
} pda_guarded;

/* What one thread needs to run entities. */
struct pda_worker {
    pda_run run;
    pda_world *world;
    pda_tray queue;
    uint32_t queue_head;
    pda_tray outbox, events;
    uint32_t events_joined;
    uint32_t faults;
    bool lost_events, despawned, spawned;
    bool muted;         /* what it does is not real, so it tells nobody */
    bool peeking;       /* it only reads, so its draws are not counted */
    pda_value *members; /* the newest level, or just below the first */
    uint8_t *sifted;    /* by the low bits of a slot: the last batch that had a call on it */
    uint8_t batch;
    void *selections; /* the selector service's own */
    pda_guarded guarded;
    char apart[64]; /* keeps two workers off one cache line */
};

/* Hands out a world's memory. It runs twice: first without `base`, to measure. */
typedef struct pda_carver {
    char *base;
    uint64_t size;
} pda_carver;

void *pda_carve(pda_carver *carver, uint64_t count, uint64_t size);
void *pda_carve_zeroed(pda_carver *carver, uint64_t count, uint64_t size);

struct pda_selector_service {
    void (*lay_out)(pda_world *world, pda_carver *carver);
    void (*lay_out_worker)(const pda_world *world, pda_worker *worker, pda_carver *carver);
    void (*moved)(pda_world *world, uint32_t slot); /* its view has been renewed */
    void (*published)(pda_world *world);            /* all views have */
    /* `question` is the selector, the limit, the centre's entity and the radius, and then the arguments. */
    pda_value (*select)(pda_run *run, const pda_value *question, uint32_t length);
};

/* Lets an add-on follow what changes. */
typedef struct pda_watcher {
    /* Before the first change of an entity since its mark in `changed` was cleared, on the thread that owns it. */
    void (*changing)(void *user, pda_worker *worker, uint32_t slot);
    pda_marks changed;
    void *user;
} pda_watcher;

/* Lets an add-on follow the game's calls. It is told of those that take effect at once when they have; the others are
 * in the inbox as a tick is about to begin. */
typedef struct pda_listener {
    void (*spawned)(void *user, pda_entity entity, pda_id character, const pda_assignment *attributes, size_t count);
    void (*wrote)(void *user, pda_entity entity, pda_id attribute, pda_value value);
    void (*jumped)(void *user); /* it was changed in a way that no call describes, such as a restore */
    void (*ticking)(void *user);
    void (*ticked)(void *user);
    void *user;
} pda_listener;

struct pda_world {
    const pda_tables *tables; /* first, for the generated header's sake */
    char *records;            /* the header of slot 0 */
    uint32_t *generations;    /* odd while the slot is taken */
    uint32_t capacity;
    uint32_t clock; /* the running tick + 1; between ticks, the last one's */
    bool busy;
    bool tracks; /* whether touching an entity must be noted */

    uint32_t open_slots; /* the capacity, or 0 while it is busy */
    uint32_t input_count;
    pda_call *quick_calls; /* by input. Its `slot` is its words, or PDA_NOT_QUICK if its values take more than a look at
                              their signs */
    uint8_t *base_counts;  /* by character */
    pda_route *routes;     /* by input; NULL in a world that does not sift its calls */
    pda_value *inbox, *next_value;   /* the calls' values grow upward */
    pda_call *inbox_end, *last_call; /* and the calls downward, toward them */

    uint32_t blocks, used_blocks;
    uint32_t wave;
    uint64_t *taken;     /* a bit for each slot */
    uint32_t first_free; /* no word of `taken` below this has room */
    pda_wheel wheel;
    pda_marks dead, unpublished;

    pda_layout layout;
    pda_pool spills, pendings;
    uint32_t pending_room, pending_stride;

    char *views;
    size_t view_stride;
    pda_glimpse *glimpses; /* `max_stack` for each slot */
    void *grid;            /* the selector service's own */
    size_t member_room;

    pda_worker *workers;
    pda_worker *reader; /* serves the game's questions, also from hooks */
    uint32_t worker_count;
    pda_tray posted, delivered; /* each holds every worker's outbox, `outbox_room` apart */
    uint32_t outbox_room;
    pda_tray raw_events;         /* likewise, `max_events` apart */
    uint64_t *keys, *spare_keys; /* a slot above, a place in a tray below */
    uint32_t key_count;

    pda_event *events;
    uint32_t event_count;
    uint32_t *sequences;
    bool events_overflowed;

    pda_value *sandbox; /* room for one entity's image */
    pda_trace_fn *trace;
    pda_draw_fn *draw;
    void *trace_user, *draw_user;
    pda_watcher *watcher;
    const pda_listener *listener;
    pda_world_def def; /* with its defaults filled in */
    void *memory;
    size_t bytes;
};

static inline pda_worker *pda_worker_of(pda_run *run) {
    return (pda_worker *)(void *)run;
}

static inline pda_world *pda_world_of(pda_run *run) {
    return pda_worker_of(run)->world;
}

static inline void pda_set_busy(pda_world *world, bool busy) {
    world->busy = busy;
    world->open_slots = busy ? 0 : world->capacity;
}

static inline void pda_note_jump(const pda_world *world) {
    if (world->listener) world->listener->jumped(world->listener->user);
}

static inline pda_record *pda_record_at(const pda_world *world, uint32_t slot) {
    return (pda_record *)(void *)(world->records + slot * PDA_LAYOUT(&world->layout)->stride);
}

static inline pda_entity pda_handle_at(const pda_world *world, uint32_t slot) {
    return (pda_value)world->generations[slot] << 32 | slot;
}

static inline bool pda_is_living(const pda_world *world, pda_entity entity) {
    uint32_t generation = (uint32_t)((uint64_t)entity >> 32);
    return pda_slot(entity) < world->capacity && generation & 1 && world->generations[pda_slot(entity)] == generation;
}

static inline pda_view *pda_view_at(const pda_world *world, uint32_t slot) {
    return (pda_view *)(void *)(world->views + slot * world->view_stride);
}

/* NULL if it was not there when the tick began. */
static inline const pda_view *pda_view_of(const pda_world *world, pda_entity entity) {
    if (entity == PDA_NONE || pda_slot(entity) >= world->capacity) return NULL;
    const pda_view *view = pda_view_at(world, pda_slot(entity));
    return view->entity == entity ? view : NULL;
}

static inline bool pda_in_range(pda_id_range range, pda_id id) {
    return id >= range.first && id <= range.last;
}

#endif
