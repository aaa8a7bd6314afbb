/* A game on one machine, which is free to be rewound and to take new tables. A crowd keeps no past. */
#ifndef SOLO_H
#define SOLO_H

#include "behaviour.h"
#include "effects.h"
#include "tape.h"

enum { REWIND_TICKS = 600 };

typedef struct Solo {
    Game *game;
    Effects *effects;
    pda_history *history;
    GameState states[REWIND_TICKS + 1]; /* by tick count */
    Tape tape;
} Solo;

pda_status solo_open(Solo *solo, Game *game, Effects *effects);
void solo_close(Solo *solo);

pda_status solo_tick(Solo *solo, const pda_controls *controls);
/* Goes back that far, or as far as it can. */
pda_status solo_rewind(Solo *solo, uint32_t ticks);
/* Takes over tables from pda_load_tables. If it fails, the old ones run on. Either way the past is forgotten. */
pda_status solo_reload(Solo *solo, const pda_tables *tables);

#endif
