/* What a display or a tool asks, and a tick never does: how characters and states are related, and where things are. */
#ifndef PDA_REFLECT_H
#define PDA_REFLECT_H

#include "pda.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An id that no tables have. */
#define PDA_NO_ID UINT32_MAX

/* The character that a character extends, or the state that a state is nested in. PDA_NO_ID if there is none. */
pda_id pda_parent_of(const pda_tables *tables, pda_kind kind, pda_id id);
/* Whether it is that character or one of its heirs. */
bool pda_extends(const pda_tables *tables, pda_id character, pda_id ancestor);
/* Whether a frame in this state fits a match such as "Debuff !Curse": by a tag or a name of the state, of one that
 * contains it, or of one that either extends. Give it a frame's `leaf`. PDA_BAD_ID if a word fits nothing. */
pda_status pda_state_matches(const pda_tables *tables, pda_id state, const char *match, bool *found);

/* The attributes that a character names as its `position`. An axis that it lacks is 0. */
typedef struct pda_place {
    pda_number x, y, z;
} pda_place;

/* Where an entity is or, once it has gone, where it despawned, so that its last sounds and effects can be placed. That
 * is known while its despawn is among pda_events or in the world's history, which are searched. */
pda_status pda_get_place(pda_world *world, pda_entity entity, pda_place *place);

/* Whether the async action that began with this `instance` has yet to end. For a game that has missed events, through
 * an overflow or a restore. */
bool pda_is_running(const pda_world *world, pda_entity entity, uint64_t instance);

#ifdef __cplusplus
}
#endif
#endif
