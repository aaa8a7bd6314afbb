/* What the engine knows while it is being compiled. One source makes three:
 *
 * - The shared engine serves any tables, and is small.
 * - Generated C that is optimised for speed has its own. It names its tables in PDA_OWN_TABLES, so the compiler folds
 *   them in and drops what they never use. Define PDA_SHARED_ENGINE to do without, for less code and a quicker build.
 * - The bytecode interpreter has a private one, by PDA_PRIVATE_ENGINE, so that those who link it get speed for size. */
#ifndef PDA_ENGINE_OWN_H
#define PDA_ENGINE_OWN_H

#include "pda/tables.h"

#if defined(__GNUC__)
#define PDA_PREFETCH(address) __builtin_prefetch(address)
#define PDA_NOINLINE __attribute__((noinline))
#define PDA_COLD __attribute__((cold))
#define PDA_PURE __attribute__((pure))
#else
#define PDA_PREFETCH(address) ((void)(address))
#define PDA_NOINLINE
#define PDA_COLD
#define PDA_PURE
#endif

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define PDA_FOR_SPEED 1
#define PDA_INLINE inline __attribute__((always_inline))
#else
#define PDA_FOR_SPEED 0
#define PDA_INLINE inline
#endif

enum { PDA_MOST_CELLS = 512 };

/* Where the parts of an entity's record lie, in bytes from its header. */
typedef struct pda_layout {
    size_t stride;
    ptrdiff_t first_byte;
    ptrdiff_t first_hot, last_hot; /* the bytes that are fetched ahead of its turn */
    uint32_t layer_count;          /* the floor and the base frames have the first cells, */
    uint32_t inline_cells;         /* and those below this number are in the record */
    uint32_t cell_bytes;           /* of a pushed frame's */
    uint32_t cell_flags;           /* the bits of a record's flags that stand for its pushed frames' cells */
    uint32_t request_offset, patterns_offset, record_end;
    uint32_t cell_offsets[PDA_MOST_CELLS]; /* from the header, or into the entity's page */
} pda_layout;

void pda_lay_out_record(const pda_tables *tables, pda_layout *layout);

/* What some tables ever use. */
typedef struct pda_usage {
    uint64_t traits;
    uint32_t state_flags, input_flags; /* that any has */
    uint32_t timers;                   /* the most in one frame */
    uint32_t least_bases, most_bases;  /* in one character */
    bool base_traits;                  /* a base frame may give a trait */
    bool blocks, priorities, pending, moving_bounds, modifier_groups, multipliers;
    bool inexact_blocks; /* some input lacks PDA_INPUT_BLOCK_IS_FINAL */
} pda_usage;

#if defined(PDA_OWN_TABLES) && PDA_FOR_SPEED && !defined(PDA_SHARED_ENGINE)

#define PDA_OWN_ENGINE
#define PDA_OWN_INLINE PDA_INLINE
#define PDA_UNROLL _Pragma("GCC unroll 24")
#define PDA_TABLES(otherwise) ((void)(otherwise), &PDA_OWN_TABLES)
#define PDA_LAYOUT(otherwise) ((void)(otherwise), &pda_own_layout)
extern const pda_tables PDA_OWN_TABLES;
static const pda_layout pda_own_layout = {PDA_OWN_LAYOUT};
static const pda_usage pda_uses = {PDA_OWN_USAGE};

#else

#define PDA_OWN_INLINE
#define PDA_UNROLL
#define PDA_TABLES(otherwise) (otherwise)
#define PDA_LAYOUT(otherwise) (otherwise)
#undef PDA_OWN_PUSHES
#define PDA_OWN_PUSHES(X)
static const pda_usage pda_uses = {UINT64_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX, 0,    UINT32_MAX, true,
                                   true,       true,       true,       true,       true, true,       true};

#endif

/* PDA_HOT marks the functions that each engine has for itself. */
#if defined(PDA_OWN_ENGINE) || (defined(PDA_PRIVATE_ENGINE) && PDA_FOR_SPEED)
#define PDA_HOT static __attribute__((unused))
#define PDA_HAS_ENGINE 1
#elif defined(PDA_OWN_TABLES) || defined(PDA_PRIVATE_ENGINE)
#define PDA_HOT
#define PDA_HAS_ENGINE 0
#else
#define PDA_HOT
#define PDA_HAS_ENGINE 1
#endif

#endif
