/* Counts actions as they happen. Each event is counted once for each way in which the scenario may ask about it, so no
 * event is kept and an expectation is one look-up. */
#include "scenario/tally.h"

#include "base/limits.h"

enum { BEGUN = ANY_REASON - 1 };

/* Only 64-bit members, so that its bytes can be compared. */
typedef struct Counted {
    int64_t entity, action;
    int64_t reason; /* a pda_reason, ANY_REASON or BEGUN */
    int64_t shape;
    int64_t values[LIMIT_PARAMETERS];
} Counted;

static uint32_t shape_of(const Expectation *expectation) {
    uint32_t shape = 0;
    EACH (Argument, argument, expectation->arguments) shape |= UINT32_C(1) << argument->index;
    return shape;
}

static void add_shape(Arena *arena, Ids *shapes, uint32_t shape) {
    for (uint32_t i = 0; i < shapes->count; i++)
        if (shapes->items[i] == shape) return;
    PUSH(arena, *shapes, shape);
}

void tally_start(Tally *tally, const Stage *stage) {
    *tally = (Tally){.arena = stage->arena};
    tally->shapes = NEW_ARRAY(stage->arena, Ids, stage->model->game_actions.count);
    tally->births = NEW_ARRAY(stage->arena, uint64_t, stage->def.max_entities);
    EACH (Cue, cue, stage->scenario->cues) {
        if (!cue->expectation || !cue->expectation->action) continue;
        Ids *shapes = &tally->shapes[cue->expectation->action->decl.id];
        add_shape(stage->arena, shapes, 0);
        add_shape(stage->arena, shapes, shape_of(cue->expectation));
    }
}

/* Adds the values that the key's shape names, and gives its size in bytes. */
static size_t complete_key(Counted *key, const pda_value *values) {
    size_t count = 0;
    for (uint32_t i = 0; i < LIMIT_PARAMETERS; i++)
        if (key->shape >> i & 1) key->values[count++] = values[i];
    return offsetof(Counted, values) + count * sizeof key->values[0];
}

static void count_event(Tally *tally, const pda_event *event, int reason) {
    const Ids *shapes = &tally->shapes[event->id];
    for (uint32_t i = 0; i < shapes->count; i++) {
        Counted key = {event->entity, event->id, reason, shapes->items[i], {0}};
        size_t size = complete_key(&key, event->arguments);
        uint64_t *count = map_get_bytes(&tally->counts, &key, size);
        if (!count) {
            count = NEW(tally->arena, uint64_t);
            map_put_bytes(tally->arena, &tally->counts, arena_copy(tally->arena, &key, size), size, count);
        }
        ++*count;
    }
}

void tally_add(Tally *tally, const pda_event *event) {
    if (event->kind == PDA_EVENT_SPAWN) tally->births[pda_slot(event->entity)] = ++tally->spawns;
    if (event->kind == PDA_EVENT_ACTION || event->kind == PDA_EVENT_BEGIN) count_event(tally, event, BEGUN);
    if (event->kind == PDA_EVENT_END) {
        count_event(tally, event, ANY_REASON);
        count_event(tally, event, (int)event->reason);
    }
}

uint64_t tally_count(const Tally *tally, const Expectation *expectation, pda_entity entity, const pda_value *values) {
    int reason = expectation->kind == EXPECT_DID ? BEGUN : expectation->reason;
    Counted key = {entity, expectation->action->decl.id, reason, shape_of(expectation), {0}};
    const uint64_t *count = map_get_bytes(&tally->counts, &key, complete_key(&key, values));
    return count ? *count : 0;
}
