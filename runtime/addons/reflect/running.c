/* Whether an async action is still running, for a game that may have missed its end. */
#include "addons/image/image.h"
#include "pda/reflect.h"

bool pda_is_running(const pda_world *world, pda_entity entity, uint64_t instance) {
    if (!pda_exists(world, entity)) return false;
    pda_pending *pending = pda_parts_in_world(world, pda_slot(entity)).pending;
    if (!pending) return false;
    pda_tray work = {(char *)(pending + 1), world->pending_stride, pending->count};
    for (uint32_t i = 0; i < work.count; i++) {
        const pda_message *item = pda_tray_at(&work, i);
        if (item->kind == PDA_MESSAGE_ASYNC && (uint64_t)item->target == instance) return true;
    }
    return false;
}
