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
    while (history->told > history->events.end) {
        history->recurs[history->doubted.end] = false;
        append(history->world->tables, &history->doubted, pda_event_at(&history->events, --history->told));
    }
}

pda_status pda_history_confirm(pda_history *history, uint32_t tick_count) {
    if (!history) return PDA_BAD_ARGUMENT;
    if (tick_count > history->spans[history->open_span].start) return PDA_TICK_NOT_KEPT;
    if (tick_count > history->confirmed) history->confirmed = tick_count;
    return PDA_OK;
}

static bool is_same(const pda_tables *tables, const pda_event *a, const pda_event *b) {
    if (a->entity != b->entity || a->kind != b->kind || a->id != b->id || a->reason != b->reason ||
        a->instance != b->instance)
        return false;
    for (uint32_t i = pda_argument_count(tables, a); i-- > 0;)
        if (a->arguments[i] != b->arguments[i]) return false;
    return true;
}

/* The doubted events of one tick. They mostly recur in their old order, so each search starts where the last ended. */
typedef struct Candidates {
    uint64_t first, end, next;
} Candidates;

static void move_to_tick(const pda_event_ring *doubted, Candidates *candidates, uint32_t tick) {
    if (candidates->first < candidates->end && pda_event_at(doubted, candidates->first)->tick == tick) return;
    uint64_t at = candidates->first;
    while (at && pda_event_at(doubted, at - 1)->tick < tick) at--;
    candidates->next = candidates->end = at;
    while (at && pda_event_at(doubted, at - 1)->tick == tick) at--;
    candidates->first = at;
}

static bool claim_twin(pda_history *history, Candidates *candidates, const pda_event *event) {
    move_to_tick(&history->doubted, candidates, event->tick);
    for (uint64_t left = candidates->end - candidates->first; left; left--) {
        uint64_t at = candidates->next =
            (candidates->next == candidates->first ? candidates->end : candidates->next) - 1;
        if (history->recurs[at] || !is_same(history->world->tables, pda_event_at(&history->doubted, at), event))
            continue;
        return history->recurs[at] = true;
    }
    return false;
}

pda_status pda_history_tell(pda_history *history, pda_verdict_fn *tell, void *user) {
    if (!history || !tell) return PDA_BAD_ARGUMENT;
    if (history->world->busy || history->telling) return PDA_BUSY;
    const pda_event_ring *events = &history->events;
    Candidates candidates = {history->doubted.end, history->doubted.end, history->doubted.end};
    for (uint64_t at = history->told; at < events->end; at++)
        history->is_old[at & (events->room - 1)] = claim_twin(history, &candidates, pda_event_at(events, at));

    history->telling = true;
    for (uint64_t at = 0; at < history->doubted.end; at++)
        if (!history->recurs[at]) tell(user, PDA_RETRACTED, pda_event_at(&history->doubted, at));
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
