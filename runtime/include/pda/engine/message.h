/* One shape serves all that waits to be done or told: messages between entities, entries of an own queue, pending work,
 * and events that have not yet been put in order. */
#ifndef PDA_ENGINE_MESSAGE_H
#define PDA_ENGINE_MESSAGE_H

#include "pda/code.h"

enum { PDA_MOST_VALUES = 32, PDA_NO_LEVEL = 255 };
#define PDA_NOT_DUE UINT32_MAX

typedef enum pda_message_kind {
    PDA_MESSAGE_INPUT,        /* id, sender, values. While it is pending: target, due */
    PDA_MESSAGE_PUSH,         /* id, sender, given, values. That of a <call>: frame, level, code */
    PDA_MESSAGE_REMOVE,       /* id (a set), given, values */
    PDA_MESSAGE_REMOVE_WORDS, /* from the game: `id` values, each a set, negated to exclude it */
    PDA_MESSAGE_DESPAWN,
    PDA_MESSAGE_SPAWN,  /* id, sender, given (its places), due (its `into`), values */
    PDA_MESSAGE_CANCEL, /* frame */
    PDA_MESSAGE_EXPIRE, /* frame */
    PDA_MESSAGE_TIMER,  /* frame, level, id, values[0] (when it was due) */
    PDA_MESSAGE_RESUME, /* frame, level, code, given (whether it succeeded). Pending while its frame is suspended */
    PDA_MESSAGE_ASYNC,  /* pending: id, target (its instance), due, values; frame and level if it ends with a state;
                           given if a reload took that state away */
    PDA_MESSAGE_CALL,   /* pending: frame, level and code wait for the frame `callee` */
} pda_message_kind;

typedef struct pda_message {
    pda_entity target, sender;
    uint32_t id, given, site, due;
    union {
        uint32_t from; /* between entities: the slot that it left */
        pda_code code;
    };
    uint8_t kind;
    /* The frame that it belongs to, and goes with; 0 with PDA_NO_LEVEL for none. With a level, it goes with that state.
     */
    uint8_t frame, level;
    uint8_t callee;
} pda_message;

/* A message with room for any values. */
typedef struct pda_parcel {
    pda_message message;
    pda_value values[PDA_MOST_VALUES];
} pda_parcel;

/* Messages side by side, each followed by room for its values. */
typedef struct pda_tray {
    char *bytes;
    uint32_t stride, count;
} pda_tray;

static inline pda_value *pda_values(pda_message *message) {
    return (pda_value *)(void *)(message + 1);
}

static inline pda_message *pda_tray_at(const pda_tray *tray, uint32_t index) {
    return (pda_message *)(void *)(tray->bytes + (size_t)index * tray->stride);
}

/* Counts are small, so the call of memmove that a compiler would make of this loop costs more than the loop. */
static inline void pda_copy_values(pda_value *to, const pda_value *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
#if defined(__GNUC__) && !defined(__clang_analyzer__)
        __asm__("" : "+r"(i));
#endif
    }
}

static inline void pda_clear_values(pda_value *values, size_t count) {
    for (size_t i = 0; i < count; i++) values[i] = 0;
}

static inline void pda_copy_message(pda_message *to, pda_message *from, uint32_t stride) {
    *to = *from;
    pda_copy_values(pda_values(to), pda_values(from), (stride - sizeof *to) / sizeof(pda_value));
}

/* Keeps the order of the rest. */
static inline void pda_tray_remove(pda_tray *tray, uint32_t index) {
    for (tray->count--; index < tray->count; index++)
        pda_copy_message(pda_tray_at(tray, index), pda_tray_at(tray, index + 1), tray->stride);
}

#endif
