/* Matching by name between two versions of a set of tables. */
#ifndef PDA_TRANSLATE_H
#define PDA_TRANSLATE_H

#include "core/core.h"
#include "pda/bound.h"

/* The place among `rows` of `to` of what is, or was, called as `decl` is and has its type; or PDA_NO_ID. */
pda_id pda_find_same(const pda_tables *from, const pda_decl *decl, const pda_tables *to, pda_rows rows);

/* The state that has, or had, this full name; or PDA_NO_ID. */
pda_id pda_find_former_state(const pda_tables *tables, const char *name);
/* The same for the deepest state that contained it. */
pda_id pda_find_former_ancestor(const pda_tables *tables, const char *name);
/* Either of the two may be the later version. */
pda_id pda_translate_state(const pda_tables *from, const pda_tables *to, pda_id id);

#endif
