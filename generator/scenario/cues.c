/* Puts a scenario's timed lines, which may be written in any order of time, into the order of play. */
#include <stdlib.h>

#include "scenario/reader.h"

/* Draws come first so that they also hold for the values of an entity that is spawned on their tick. */
static int phase(const Cue *cue) {
    if (!cue->call) return 3;
    if (cue->call->kind == CALL_DRAW) return 0;
    return cue->opening ? 1 : 2;
}

static int compare_cues(const void *left, const void *right) {
    const Cue *a = *(const Cue *const *)left, *b = *(const Cue *const *)right;
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    if (phase(a) != phase(b)) return phase(a) - phase(b);
    return a->span.start < b->span.start ? -1 : a->span.start > b->span.start;
}

static const Actor *bound_by(const Cue *cue) {
    if (cue->naming) return cue->naming->actor;
    return cue->call && cue->call->kind == CALL_SPAWN ? cue->call->actor : NULL;
}

static bool is_too_early(const Cue *cue, const Cue *binding) {
    if (cue->call->kind == CALL_DRAW && binding->call) return cue->tick < binding->tick;
    return compare_cues(&cue, &binding) < 0;
}

static void report_too_early(Reader *reader, const Cue *cue, const Cue *binding) {
    Diagnostic *diagnostic = report(reader->diagnostics, CODE_SCENARIO_ORDER, cue->call->span, "`%s` is not there yet",
                                    cue->call->actor->local.name);
    report_hint(reader->diagnostics, diagnostic, "line %u %s tick %u", span_line(binding->span),
                binding->naming ? "names it after" : "spawns it later, for", binding->tick);
}

void cues_order(Reader *reader) {
    Scenario *scenario = reader->scenario;
    if (!scenario->cues.count) return;
    qsort((void *)scenario->cues.items, scenario->cues.count, sizeof(Cue *), compare_cues);
    scenario->last_tick = scenario->cues.items[scenario->cues.count - 1]->tick;

    const Cue **bindings = NEW_ARRAY(reader->arena, const Cue *, scenario->actors.count);
    EACH (Cue, cue, scenario->cues) {
        const Actor *actor = bound_by(cue);
        if (actor && !bindings[actor->local.id]) bindings[actor->local.id] = cue;
    }
    EACH (Cue, cue, scenario->cues) {
        const Cue *binding = cue->call && cue->call->actor ? bindings[cue->call->actor->local.id] : NULL;
        if (binding && is_too_early(cue, binding)) report_too_early(reader, cue, binding);
    }
}
