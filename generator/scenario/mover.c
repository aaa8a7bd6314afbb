#include "scenario/mover.h"

#include <stdlib.h>
#include <string.h>

#include "pda/snapshot.h"

/* Asking the system for a world's memory twice a tick would take most of the time. Memory that is used again is also
 * not zero, which shows up anything that a world forgets to set. */
static void *lend(void *user, size_t size) {
    Mover *mover = user;
    for (Loan *loan = mover->loans.items; loan && loan < mover->loans.items + mover->loans.count; loan++) {
        if (loan->lent || loan->size != size) continue;
        loan->lent = true;
        return loan->memory;
    }
    void *memory = malloc(size);
    if (memory) PUSH(mover->arena, mover->loans, (Loan){memory, size, true});
    return memory;
}

static void take_back(void *user, void *memory, size_t size) {
    Mover *mover = user;
    for (uint32_t i = 0; i < mover->loans.count; i++)
        if (mover->loans.items[i].memory == memory && mover->loans.items[i].size == size)
            mover->loans.items[i].lent = false;
}

void mover_close(Mover *mover) {
    for (uint32_t i = 0; i < mover->loans.count; i++) free(mover->loans.items[i].memory);
}

static pda_status save(Mover *mover, const Stage *stage, size_t *size) {
    pda_status status = pda_save(stage->world, mover->bytes, mover->room, size);
    if (status != PDA_NO_ROOM) return status;
    mover->room = 2 * *size;
    mover->bytes = arena_alloc(stage->arena, mover->room);
    mover->again = arena_alloc(stage->arena, mover->room);
    return pda_save(stage->world, mover->bytes, mover->room, size);
}

/* NULL, or what is wrong. */
static const char *move(Mover *mover, Stage *stage) {
    uint64_t hash = pda_hash(stage->world);
    size_t size = 0, size_again = 0;
    pda_status status = save(mover, stage, &size);
    if (status != PDA_OK) return pda_status_message(status);
    mover->arena = stage->arena;
    stage->def.allocator = (pda_allocator){lend, take_back, mover};
    if (!stage_renew(stage)) return stage->error;
    status = pda_restore(stage->world, mover->bytes, size, &(pda_restore_def){.strict = true});
    if (status == PDA_OK) status = pda_save(stage->world, mover->again, mover->room, &size_again);
    if (status != PDA_OK) return pda_status_message(status);
    if (pda_hash(stage->world) != hash) return "the restored world has another hash";
    return size == size_again && memcmp(mover->bytes, mover->again, size) == 0
               ? NULL
               : "the restored world saves as other bytes";
}

void mover_move(Mover *mover, Player *player) {
    const char *fault = player->stopped ? NULL : move(mover, &player->stage);
    if (fault) player_stop(player, "a save to come back whole", fault);
}
