#include "solo.h"

#include <stdio.h>

#include "pda/bytecode.h"
#include "pda/snapshot.h"
#include "requests.h"

static GameState *state_at(Solo *solo, uint32_t tick_count) {
    return &solo->states[tick_count % (REWIND_TICKS + 1)];
}

static pda_status begin_past(Solo *solo) {
    Game *game = solo->game;
    if (game->crowd) return PDA_OK;
    *state_at(solo, pda_tick_count(game->world)) = game->state;
    pda_history_def def = PDA_HISTORY_DEF(REWIND_TICKS);
    def.bytes = 32 << 20;
    return pda_history_create(game->world, &def, &solo->history);
}

static void forget_past(Solo *solo) {
    tape_stop(&solo->tape);
    pda_history_destroy(solo->history);
    solo->history = NULL;
}

pda_status solo_open(Solo *solo, Game *game, Effects *effects) {
    *solo = (Solo){.game = game, .effects = effects};
    return begin_past(solo);
}

void solo_close(Solo *solo) {
    forget_past(solo);
}

static void tell(void *user, pda_verdict verdict, const pda_event *event) {
    Solo *solo = user;
    effects_tell(solo->effects, solo->game->world, verdict, event);
}

pda_status solo_tick(Solo *solo, const pda_controls *controls) {
    Game *game = solo->game;
    pda_status status = solo->history ? tape_start(&solo->tape, game->world) : PDA_OK;
    if (status != PDA_OK) return status;

    game_before(game, &(pda_player){.present = true, .known = true, .controls = *controls}, 1);
    send_orders(game->world, game->state.seats[0].hero, controls);
    status = pda_tick(game->world);
    if (status != PDA_OK) return status;
    game_after(game);
    if (!solo->history) return PDA_OK;

    *state_at(solo, pda_tick_count(game->world)) = game->state;
    status = pda_history_record(solo->history);
    return status == PDA_OK ? pda_history_tell(solo->history, tell, solo) : status;
}

pda_status solo_rewind(Solo *solo, uint32_t ticks) {
    if (!solo->history) return PDA_OK;
    uint32_t now = pda_tick_count(solo->game->world), oldest = pda_history_oldest(solo->history);
    uint32_t then = now - oldest > ticks ? now - ticks : oldest;
    tape_stop(&solo->tape);
    pda_status status = pda_history_rewind(solo->history, then);
    if (status != PDA_OK) return status;
    solo->game->state = *state_at(solo, then);
    return pda_history_tell(solo->history, tell, solo);
}

static void on_loss(void *user, const pda_loss *loss) {
    if (loss->instance) effects_stop(user, loss->instance);
    printf("reload: %s %s %s\n", loss->what, loss->name, loss->outcome);
}

pda_status solo_reload(Solo *solo, const pda_tables *tables) {
    forget_past(solo);
    pda_status status =
        pda_reload(&solo->game->world, tables, &(pda_restore_def){.lost = on_loss, .user = solo->effects});
    pda_unload_tables(status == PDA_OK ? solo->game->loaded : tables);
    if (status == PDA_OK) solo->game->loaded = tables;
    pda_status begun = begin_past(solo);
    return status == PDA_OK ? begun : status;
}
