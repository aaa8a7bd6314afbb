/* Checks each kind of expectation against the world, the last tick's events or the tally of all events. */
#include "scenario/expect.h"

#include <inttypes.h>
#include <string.h>

#include "base/limits.h"

static uint32_t last_tick(const Stage *stage) {
    return pda_tick_count(stage->world) - 1;
}

static const char *check_condition(Stage *stage, const Expr *condition) {
    int64_t holds = false;
    if (!stage_evaluate(stage, condition, last_tick(stage), &holds)) return stage->error;
    return holds ? NULL : condition_explain(stage, condition);
}

static bool stack_is(const Stage *stage, pda_entity entity, const Names *frames) {
    pda_frame_info frame;
    uint32_t i = 0;
    for (; pda_get_frame(stage->world, entity, i, &frame) == PDA_OK; i++) {
        const State *leaf = stage->model->states.items[frame.leaf - 1];
        if (i == frames->count) return false;
        if (strcmp(frames->items[i], leaf->path) != 0 && strcmp(frames->items[i], leaf->full_name) != 0) return false;
    }
    return i == frames->count;
}

static const char *check_stack(Stage *stage, const Expectation *expectation) {
    const char *name = expectation->actor->local.name;
    pda_entity entity = stage_entity(stage, expectation->actor);
    if (stack_is(stage, entity, &expectation->frames)) return NULL;
    if (!pda_exists(stage->world, entity)) return arena_format(stage->arena, "%s does not exist", name);
    Text actual = {.arena = stage->arena};
    text_format(&actual, "stack %s = ", name);
    size_t length = actual.length;
    cast_write_stack(&stage->cast, stage->world, &actual, entity);
    if (actual.length == length) text_add(&actual, "(empty)");
    return text_string(&actual);
}

/* What the count would be without the line's `with` and reason, which is often the clue. */
static void write_other_counts(Text *text, const Tally *tally, const Expectation *expectation, pda_entity entity) {
    Expectation wider = *expectation;
    wider.arguments.count = 0;
    if (expectation->arguments.count)
        text_format(text, " with those values, %" PRIu64 " with any", tally_count(tally, &wider, entity, NULL));
    if (expectation->reason == ANY_REASON) return;
    for (wider.reason = 0; pda_reason_name((pda_reason)wider.reason); wider.reason++) {
        uint64_t count = tally_count(tally, &wider, entity, NULL);
        if (count && wider.reason != expectation->reason)
            text_format(text, "; %" PRIu64 " %s", count, pda_reason_name((pda_reason)wider.reason));
    }
}

static const char *check_count(Stage *stage, const Tally *tally, const Expectation *expectation) {
    pda_value values[LIMIT_PARAMETERS] = {0};
    EACH (Argument, argument, expectation->arguments)
        if (!stage_evaluate(stage, argument->value, last_tick(stage), &values[argument->index])) return stage->error;
    pda_entity entity = stage_entity(stage, expectation->actor);
    uint64_t count = tally_count(tally, expectation, entity, values);
    if (count == expectation->count) return NULL;
    Text actual = {.arena = stage->arena};
    text_format(&actual, "%s %s %s %" PRIu64, expectation->kind == EXPECT_DID ? "did" : "ended",
                expectation->actor->local.name, expectation->action->decl.name, count);
    if (expectation->reason != ANY_REASON)
        text_format(&actual, " %s", pda_reason_name((pda_reason)expectation->reason));
    write_other_counts(&actual, tally, expectation, entity);
    return text_string(&actual);
}

static const char *check_population(Stage *stage, const Expectation *expectation) {
    const Decl *character = &expectation->character->decl;
    uint64_t count = 0;
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(stage->world, entity));)
        count += pda_is(stage->world, entity, character->id);
    return count == expectation->count ? NULL
                                       : arena_format(stage->arena, "population %s %" PRIu64, character->name, count);
}

static const char *check_fault(const Stage *stage, pda_fault fault) {
    size_t count = 0;
    const pda_event *events = pda_events(stage->world, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == PDA_EVENT_FAULT && events[i].id == (pda_id)fault) return NULL;
    return "no such fault on this tick";
}

const char *expectation_check(Stage *stage, const Tally *tally, const Expectation *expectation) {
    switch (expectation->kind) {
    case EXPECT_TRUE: return check_condition(stage, expectation->condition);
    case EXPECT_STACK: return check_stack(stage, expectation);
    case EXPECT_DID:
    case EXPECT_ENDED: return check_count(stage, tally, expectation);
    case EXPECT_POPULATION: return check_population(stage, expectation);
    case EXPECT_FAULT: break;
    }
    return check_fault(stage, expectation->fault);
}
