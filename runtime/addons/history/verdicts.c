/* Squares what the game has been told with the present timeline. A rewind puts the events that were told in doubt;
 * those that come again are not told twice, and the others are retracted. */
#include "ring.h"

static void append(const pda_tables *tables, pda_event_ring *ring, const pda_event *event) {
    pda_event *kept = pda_event_at(ring, ring->end++);
    pda_value *arguments = (pda_value *)(void *)((char *)kept + ring->stride) - tables->shape.event_words;
    *kept = *event;
    kept->arguments = arguments;
    pda_copy_values(arguments, event->arguments, pda_argument_count(tables, event));
}

static void drop_oldest(pda_history *history) {
    history->event_floor = pda_event_at(&history->events, history->events.first++)->tick + 1;
    history->lost_events |= history->settled < history->events.first;
    if (history->settled < history->events.first) history->settled++;
    if (history->told < history->events.first) history->told++;
}

void pda_keep_events(pda_history *history) {
    const pda_world *world = history->world;
    for (uint32_t i = 0; i < world->event_count; i++) {
        if (history->events.end - history->events.first == history->events.room) drop_oldest(history);
        append(world->tables, &history->events, &world->events[i]);
    }
    history->lost_events |= world->events_overflowed;
}

uint64_t pda_first_event_from(const pda_history *history, uint32_t tick) {
    uint64_t position = history->events.end;
    while (position > history->events.first && pda_event_at(&history->events, position - 1)->tick >= tick) position--;
    return position;
}

/* All that are in doubt were in `events` together when they were told, so they have room. */
void pda_doubt_events(pda_history *history, uint32_t from_tick) {
    history->events.end = pda_first_event_from(history, from_tick);
    while (history->told > history->events.end)
        append(history->world->tables, &history->doubted, pda_event_at(&history->events, --history->told));
}

pda_status pda_history_confirm(pda_history *history, uint32_t tick_count) {
    if (!history) return PDA_BAD_ARGUMENT;
    if (tick_count > history->spans[history->open_span].start) return PDA_TICK_NOT_KEPT;
    if (tick_count > history->confirmed) history->confirmed = tick_count;
    return PDA_OK;
}

static bool is_same(const pda_tables *tables, const pda_event *a, const pda_event *b) {
    if (a->tick != b->tick || a->entity != b->entity || a->kind != b->kind || a->id != b->id ||
        a->reason != b->reason || a->instance != b->instance)
        return false;
    for (uint32_t i = pda_argument_count(tables, a); i-- > 0;)
        if (a->arguments[i] != b->arguments[i]) return false;
    return true;
}

/* Whether both start or stop the same effect or entity. */
static bool share_subject(const pda_event *a, const pda_event *b) {
    bool a_lives = a->kind == PDA_EVENT_SPAWN || a->kind == PDA_EVENT_DESPAWN;
    bool b_lives = b->kind == PDA_EVENT_SPAWN || b->kind == PDA_EVENT_DESPAWN;
    return a->entity == b->entity && (a->instance ? a->instance == b->instance : a_lives && b_lives);
}

/* An end may stand only if all that came before it of its subject does: else the game would hear of a new begin, and
 * never again of its end. A new spawn likewise starts the whole entity afresh. */
static bool claim_twin(pda_history *history, const pda_event *event) {
    uint32_t *first = &history->first_doubt[pda_slot(event->entity)];
    while (*first && history->doubts[*first - 1].is_decided) *first = history->doubts[*first - 1].next;
    bool diverged = false;
    for (uint32_t place = *first; place; place = history->doubts[place - 1].next) {
        pda_doubt *doubt = &history->doubts[place - 1];
        const pda_event *old = pda_event_at(&history->doubted, place - 1);
        if (doubt->is_decided) continue;
        if (!diverged && is_same(history->world->tables, old, event)) return doubt->is_decided = doubt->recurs = true;
        doubt->is_decided = share_subject(old, event);
        diverged |= doubt->is_decided;
    }
    for (uint32_t place = *first; place && event->kind == PDA_EVENT_SPAWN; place = history->doubts[place - 1].next)
        history->doubts[place - 1].is_decided |= pda_event_at(&history->doubted, place - 1)->entity == event->entity;
    return false;
}

static void find_twins(pda_history *history) {
    const pda_event_ring *events = &history->events, *doubted = &history->doubted;
    for (uint32_t at = 0; at < doubted->end; at++) {
        uint32_t *first = &history->first_doubt[pda_slot(pda_event_at(doubted, at)->entity)];
        history->doubts[at] = (pda_doubt){.next = *first};
        *first = at + 1;
    }
    for (uint64_t at = history->told; at < events->end; at++)
        history->is_old[at & (events->room - 1)] = claim_twin(history, pda_event_at(events, at));
    for (uint32_t at = 0; at < doubted->end; at++)
        history->first_doubt[pda_slot(pda_event_at(doubted, at)->entity)] = 0;
}

pda_status pda_history_tell(pda_history *history, pda_verdict_fn *tell, void *user) {
    if (!history || !tell) return PDA_BAD_ARGUMENT;
    if (history->world->busy || history->telling) return PDA_BUSY;
    const pda_event_ring *events = &history->events;
    find_twins(history);
    history->telling = true;
    for (uint64_t at = 0; at < history->doubted.end; at++)
        if (!history->doubts[at].recurs) tell(user, PDA_RETRACTED, pda_event_at(&history->doubted, at));
    history->doubted.end = 0;
    for (; history->told < events->end; history->told++)
        if (!history->is_old[history->told & (events->room - 1)])
            tell(user, PDA_NEW, pda_event_at(events, history->told));
    int64_t final = pda_max(history->confirmed, pda_history_oldest(history));
    for (; history->settled < events->end && pda_event_at(events, history->settled)->tick < final; history->settled++)
        tell(user, PDA_CONFIRMED, pda_event_at(events, history->settled));
    history->telling = false;

    bool lost = history->lost_events;
    history->lost_events = false;
    return lost ? PDA_NO_ROOM : PDA_OK;
}
