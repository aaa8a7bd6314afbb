/* A timeline for the page to draw and drag. A grip is an end of a track that some written time decides. */
#include <string.h>

#include "diagram/timeline.h"
#include "model/evaluate.h"
#include "outline.h"
#include "scenario/cast.h"

enum { MOST_PULSES = 200 };

static const Expr *named_constant(const Model *model, const Expr *time) {
    const char *text = span_text(model->arena, time->span);
    EACH (Constant, constant, model->constants)
        if (strcmp(constant->decl.name, text) == 0) return constant->written;
    return NULL;
}

/* Follows names to where the time is written, so that `after="startup"` stays and the heir's `startup` changes. */
static const Expr *origin_of(const Model *model, const State *state, const Expr *time) {
    const Expr *named = time->kind == EXPR_VARIABLE ? state->top->variables.items[time->variable->decl.id]->value
                                                    : named_constant(model, time);
    return named ? origin_of(model, state, named) : time;
}

/* The time counts from tick `zero`. NULL if it is not a constant. */
static json_t *grip_json(const Model *model, const State *state, const Expr *time, int64_t zero, int64_t at) {
    int64_t value = 0;
    const Expr *origin = time && at != TICK_UNKNOWN ? origin_of(model, state, time) : NULL;
    if (!origin || !origin->span.source || !evaluate(&(Evaluator){0}, origin, &value)) return NULL;
    return json_pack("{s:I,s:I,s:I,s:o,s:s,s:s*}", "at", (json_int_t)at, "shown", (json_int_t)(at - zero), "ticks",
                     (json_int_t)pda_whole_ticks(value), "place", place_json(model->arena, origin->span), "text",
                     span_text(model->arena, origin->span), "name",
                     origin == time ? NULL : span_text(model->arena, time->span));
}

static bool inherits_duration(const State *state) {
    const Expr *own = state->duration, *inherited = state->extends ? state->extends->duration : NULL;
    return own && inherited && own->span.source == inherited->span.source && own->span.start == inherited->span.start;
}

static json_t *grips_json(const Model *model, const Track *track, int64_t entry) {
    json_t *grips = json_array();
    const State *state = track->state;
    const Transition *transition = track->transition;
    if (track->kind == TRACK_STATE) {
        json_t *grip = grip_json(model, state, state->duration, entry, track->end);
        /* Its siblings keep theirs: the page gives this state a duration of its own. */
        if (inherits_duration(state)) json_object_set_new(grip, "override", place_json(model->arena, state->decl.span));
        json_array_append_new(grips, grip);
    }
    if (track->wait) {
        int64_t start = pda_max(track->start, 0);
        json_array_append_new(grips, grip_json(model, state, track->wait->time, start,
                                               track->ticks == TICK_UNKNOWN ? TICK_UNKNOWN : start + track->ticks));
    }
    if (!transition || track->start == TICK_UNKNOWN) return grips;
    if (track->kind == TRACK_PULSES) {
        json_array_append_new(
            grips, grip_json(model, state, transition->time, track->start, track_pulse(track, track->pulses_at_start)));
        return grips;
    }
    json_array_append_new(grips,
                          grip_json(model, state, track->kind == TRACK_MOMENT ? transition->time : transition->from,
                                    entry, track->start));
    if (track->kind == TRACK_WINDOW)
        json_array_append_new(grips, grip_json(model, state, transition->until, entry, track->end));
    return grips;
}

static json_t *pulses_json(const Track *track, int64_t length) {
    json_t *pulses = json_array();
    if (track->kind != TRACK_PULSES || track->start == TICK_UNKNOWN) return pulses;
    int64_t last = track->end == TICK_UNKNOWN ? length : track->end;
    for (uint32_t i = 0; i < MOST_PULSES && track_pulse(track, i) <= last; i++)
        json_array_append_new(pulses, json_integer(track_pulse(track, i)));
    return pulses;
}

static int64_t entry_of(const Timeline *timeline, const State *state) {
    EACH (Track, track, timeline->tracks)
        if (track->kind == TRACK_STATE && track->state == state) return track->start;
    return 0;
}

json_t *tracks_json(const DiagramSet *set, const State *state) {
    static const char *const kinds[] = {"state", "moment", "pulses", "window", "wait"};
    Timeline timeline = timeline_of(set, state);
    json_t *tracks = json_array();
    EACH (Track, track, timeline.tracks)
        json_array_append_new(
            tracks, json_pack("{s:s,s:s,s:s,s:i,s:i,s:I,s:I,s:b,s:o,s:o,s:o}", "kind", kinds[track->kind], "heading",
                              track->heading, "detail", track->detail, "state", (int)track->state->decl.id,
                              "transition", track->transition ? (int)track->transition->id : -1, "start",
                              (json_int_t)track->start, "end", (json_int_t)track->end, "tooLate", track->too_late,
                              "place", place_json(set->arena, track->wait ? track->wait->span : (Span){0}), "pulses",
                              pulses_json(track, timeline.length), "grips",
                              grips_json(set->model, track, entry_of(&timeline, track->state))));
    return json_pack("{s:I,s:o}", "length", (json_int_t)timeline.length, "tracks", tracks);
}
