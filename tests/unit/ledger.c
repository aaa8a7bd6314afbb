#include "ledger.h"

#include "core/mix.h"

/* Each gives whether it could. */
static bool bag_remove(Bag *bag, uint64_t item) {
    for (uint32_t i = 0; i < bag->count; i++) {
        if (bag->items[i] != item) continue;
        bag->items[i] = bag->items[--bag->count];
        return true;
    }
    return false;
}

static bool bag_add(Bag *bag, uint64_t item) {
    if (bag->count == LEDGER_ROOM) return false;
    bag->items[bag->count++] = item;
    return true;
}

static bool bag_toggle(Bag *bag, uint64_t item, bool on) {
    return on ? !bag_remove(bag, item) && bag_add(bag, item) : bag_remove(bag, item);
}

void ledger_hear(void *user, pda_verdict verdict, const pda_event *event) {
    Ledger *ledger = user;
    pda_info action = {0};
    if (event->kind <= PDA_EVENT_END) pda_describe(ledger->tables, PDA_KIND_ACTION, event->id, &action);
    uint64_t digest = pda_mix(pda_mix(event->tick, (uint64_t)event->entity), event->instance);
    digest = pda_mix(pda_mix(digest, event->id), event->kind * 8U + event->reason);
    for (uint32_t i = 0; i < action.member_count; i++) digest = pda_mix(digest, (uint64_t)event->arguments[i]);

    ledger->told[verdict]++;
    ledger->only[action.value]++;
    ledger->broken += !(verdict == PDA_NEW ? bag_add : bag_remove)(&ledger->unsettled, digest);
    if (verdict == PDA_CONFIRMED) {
        if (!action.value && event->tick >= ledger->from_tick && event->tick < ledger->until_tick)
            ledger->sum += digest;
        return;
    }
    bool starts = (event->kind == PDA_EVENT_BEGIN || event->kind == PDA_EVENT_SPAWN) == (verdict == PDA_NEW);
    if (event->kind == PDA_EVENT_BEGIN || event->kind == PDA_EVENT_END)
        ledger->broken += !bag_toggle(&ledger->playing, event->instance, starts);
    if (event->kind == PDA_EVENT_SPAWN || event->kind == PDA_EVENT_DESPAWN)
        ledger->broken += !bag_toggle(&ledger->living, (uint64_t)event->entity, starts);
}
