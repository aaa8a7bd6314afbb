/* States and conditions break as they become true, so that playing on from a break does not stop again at once. */
#include "breaks.h"

#include <string.h>

typedef struct Watch {
    Arena *arena;
    Stage *stage;
    States states;
    Inputs inputs;
    bool faults;
    int64_t *levels; /* for each state, how many are in it; then for each condition, whether it holds */
    const char *hit;
} Watch;

static bool is_listed(const json_t *breaks, const char *kind, const char *name) {
    const json_t *names = json_object_get(breaks, kind);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *listed = json_string_value(json_array_get(names, i));
        if (listed && strcmp(listed, name) == 0) return true;
    }
    return false;
}

static void report_hit(Watch *watch, pda_entity entity, const char *verb, const char *what) {
    Text text = {.arena = watch->arena};
    cast_write_entity(&watch->stage->cast, watch->stage->world, &text, entity);
    if (!watch->hit) watch->hit = arena_format(watch->arena, "%s %s %s", text.bytes, verb, what);
}

static void hear(void *user, const pda_step *step) {
    Watch *watch = user;
    if (watch->faults && step->kind == PDA_STEP_EVENT && step->event->kind == PDA_EVENT_FAULT)
        report_hit(watch, step->entity, "has the fault", pda_fault_name((pda_fault)step->event->id));
    EACH (Input, input, watch->inputs)
        if (step->kind == PDA_STEP_INPUT && step->id == input->decl.id)
            report_hit(watch, step->entity, "gets", input->decl.name);
    EACH (State, state, watch->states)
        if ((step->kind == PDA_STEP_PUSH || step->kind == PDA_STEP_SWITCH) && step->state == state->decl.id)
            report_hit(watch, step->entity, "enters", state->path);
}

static bool rose(int64_t *level, int64_t now) {
    bool higher = now > *level;
    *level = now;
    return higher;
}

/* What has become true since the last call, or NULL. The trace names no state that is entered along with another. */
static const char *measure(Watch *watch) {
    Stage *stage = watch->stage;
    int64_t *level = watch->levels;
    const char *risen = NULL;
    EACH (State, state, watch->states) {
        int64_t count = 0;
        for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(stage->world, entity));)
            count += pda_in_state(stage->world, entity, state->decl.id);
        if (rose(level++, count)) risen = arena_format(watch->arena, "%s is entered", state->path);
    }
    EACH (Claim, claim, stage->scenario->claims) {
        int64_t holds = false;
        bool known = stage_evaluate(stage, claim->condition, pda_tick_count(stage->world) - 1, &holds);
        if (rose(level++, known && holds)) risen = span_text(watch->arena, claim->condition->span);
    }
    return risen;
}

const char *breaks_run(Arena *arena, Reel *reel, const json_t *breaks, uint32_t last, double deadline) {
    reel_reload(reel);
    Watch watch = {
        .arena = arena, .stage = &reel->player.stage, .faults = json_is_true(json_object_get(breaks, "faults"))};
    EACH (State, state, watch.stage->model->states)
        if (is_listed(breaks, "states", state->full_name)) PUSH(arena, watch.states, state);
    EACH (Input, input, watch.stage->model->inputs)
        if (is_listed(breaks, "inputs", input->decl.name)) PUSH(arena, watch.inputs, input);
    watch.levels = NEW_ARRAY(arena, int64_t, watch.states.count + watch.stage->scenario->claims.count);
    measure(&watch);
    while (!watch.hit && reel_position(reel) <= last && reel_step(reel, hear, &watch)) {
        const char *risen = measure(&watch);
        if (!watch.hit) watch.hit = risen;
        if (reel_clock() > deadline || reel_reload_is_due(reel)) break;
    }
    return watch.hit;
}
