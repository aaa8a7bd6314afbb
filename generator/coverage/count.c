/* Turns a world's trace into counts. The trace names transitions by their place, and only the deepest state of a frame,
 * so the states that were entered are worked out from the model. */
#include <stdlib.h>

#include "base/file.h"
#include "coverage/counts.h"
#include "pda/debug.h"

/* A key without padding. */
typedef struct Site {
    uint64_t file;
    uint32_t line, column;
} Site;

typedef struct Watcher {
    Arena *arena;
    const CoveredModel *covered;
    pda_world *world;
    VEC(pda_entity) seen; /* by slot */
    const State *leaving; /* the frame's state when the last transition fired */
    const Spot *fired;
} Watcher;

Coverage *coverage_new(Arena *arena) {
    Coverage *coverage = NEW(arena, Coverage);
    coverage->arena = arena;
    return coverage;
}

/* ---- Places ---- */

static CoveredFile *file_for(Coverage *coverage, const Source *source) {
    const char *real_path = path_real(coverage->arena, source->path);
    if (!real_path) real_path = source->path;
    CoveredFile *file = map_get(&coverage->files, real_path);
    if (file) return file;
    file = NEW(coverage->arena, CoveredFile);
    *file = (CoveredFile){.real_path = real_path, .source = source};
    map_put(coverage->arena, &coverage->files, real_path, file);
    return file;
}

static Spot *spot_at(Arena *arena, CoveredFile *file, Span span) {
    Spot *spot = map_get_bytes(&file->by_offset, &span.start, sizeof span.start);
    if (spot) return spot;
    spot = NEW(arena, Spot);
    spot->span = span;
    map_put_bytes(arena, &file->by_offset, &spot->span.start, sizeof span.start, spot);
    PUSH(arena, file->spots, spot);
    return spot;
}

static uint32_t generation(const State *state) {
    uint32_t count = 0;
    for (const State *top = state->top; top->extends; top = top->extends) count++;
    return count;
}

static void place_state(Arena *arena, CoveredModel *covered, const State *state) {
    Spot *spot = spot_at(arena, map_get(&covered->files, state->decl.span.source->name), state->decl.span);
    covered->states[state->decl.id] = spot;
    /* An inherited child goes by the name that it has where it is written. */
    if (!spot->state || generation(state) < generation(spot->state)) spot->state = state;
}

static void place_transition(Arena *arena, CoveredModel *covered, const Transition *transition) {
    CoveredFile *file = map_get(&covered->files, transition->span.source->name);
    Site site = {(uintptr_t)file, span_line(transition->span), span_column(transition->span)};
    Spot *spot = covered->transitions[transition->id] = spot_at(arena, file, transition->span);
    map_put_bytes(arena, &covered->sites, arena_copy(arena, &site, sizeof site), sizeof site, spot);
}

static int compare_spots(const void *a, const void *b) {
    uint32_t first = (*(Spot *const *)a)->span.start, second = (*(Spot *const *)b)->span.start;
    return (first > second) - (first < second);
}

static void sort_spots(CoveredFile *file) {
    if (file->spots.count) qsort((void *)file->spots.items, file->spots.count, sizeof(Spot *), compare_spots);
}

static const CoveredModel *cover_model(Coverage *coverage, const Model *model) {
    Arena *arena = coverage->arena;
    CoveredModel *covered = map_get_bytes(&coverage->models, (const void *)&model, sizeof(Model *));
    if (covered) return covered;
    covered = NEW(arena, CoveredModel);
    *covered = (CoveredModel){.model = model,
                              .states = NEW_ARRAY(arena, Spot *, model->states.count + 1),
                              .transitions = NEW_ARRAY(arena, Spot *, model->transition_count)};
    map_put_bytes(arena, &coverage->models, (const void *)&covered->model, sizeof(Model *), covered);
    EACH (const Source, source, model->sources)
        map_put(arena, &covered->files, source->name, file_for(coverage, source));
    EACH (State, state, model->states) place_state(arena, covered, state);
    for (uint32_t id = 1; id < model_state_end(model); id++)
        EACH (Transition, transition, model_state(model, id)->transitions) place_transition(arena, covered, transition);
    for (uint32_t i = 0; i < covered->files.entries.count; i++) sort_spots(covered->files.entries.items[i].value);
    return covered;
}

/* ---- The trace ---- */

/* `from` is the frame's state before a switch, or NULL. An heir is also all that it extends. */
static void count_entry(const Watcher *watcher, const State *target, const State *from) {
    const State *state = target;
    while (state->initial) state = state->initial;
    for (; state; state = state->parent) {
        if (from && state != target && state_contains(state, target) && state_contains(state, from)) return;
        for (const State *part = state; part; part = part->extends) watcher->covered->states[part->decl.id]->hits++;
    }
}

/* Base frames have no step of their own. */
static void count_birth(Watcher *watcher, pda_entity entity) {
    uint32_t slot = pda_slot(entity);
    while (watcher->seen.count <= slot) PUSH(watcher->arena, watcher->seen, PDA_NONE);
    if (watcher->seen.items[slot] == entity) return;
    watcher->seen.items[slot] = entity;
    const Character *kind = NULL;
    EACH (Character, character, watcher->covered->model->characters)
        if (pda_is(watcher->world, entity, character->decl.id)) kind = character; /* heirs come last */
    if (kind)
        EACH (State, base, kind->bases) count_entry(watcher, base, NULL);
}

/* An <await> makes the same step, and has no spot. */
static void count_transition(Watcher *watcher, const pda_step *step) {
    const CoveredModel *covered = watcher->covered;
    Site site = {(uintptr_t)map_get(&covered->files, step->file), step->line, step->column};
    Spot *spot = map_get_bytes(&covered->sites, &site, sizeof site);
    if (spot) spot->hits++;
    watcher->fired = spot;
    watcher->leaving = step->state == PDA_NONE ? NULL : model_state(covered->model, step->state);
}

static void count_switch(const Watcher *watcher) {
    for (const State *state = watcher->leaving; state; state = state->parent)
        EACH (Transition, transition, state->transitions)
            if (transition->to && watcher->covered->transitions[transition->id] == watcher->fired)
                count_entry(watcher, transition->to, watcher->leaving);
}

static void count_step(void *user, const pda_step *step) {
    Watcher *watcher = user;
    count_birth(watcher, step->entity);
    if (step->kind == PDA_STEP_TRANSITION) count_transition(watcher, step);
    if (step->kind == PDA_STEP_SWITCH) count_switch(watcher);
    if (step->kind == PDA_STEP_PUSH) count_entry(watcher, model_state(watcher->covered->model, step->state), NULL);
}

void coverage_watch(Coverage *coverage, const Model *model, pda_world *world) {
    Watcher *watcher = NEW(coverage->arena, Watcher);
    *watcher = (Watcher){.arena = coverage->arena, .covered = cover_model(coverage, model), .world = world};
    if (world) pda_set_trace(world, count_step, watcher);
}
