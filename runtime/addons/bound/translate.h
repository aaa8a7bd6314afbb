/* Matching by name between two versions of a set of tables. */
#ifndef PDA_TRANSLATE_H
#define PDA_TRANSLATE_H

#include "core/core.h"
#include "pda/bound.h"

/* The place among `rows` of `to` of what is, or was, called as `decl` is and has its type; or PDA_NO_ID. */
pda_id pda_find_same(const pda_tables *from, const pda_decl *decl, const pda_tables *to, pda_rows rows);

#endif
