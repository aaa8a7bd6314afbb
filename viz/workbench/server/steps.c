#include "steps.h"

#include <string.h>

#include "diagram/phrase.h"

enum { MOST_STEPS = 2000 };

static bool is_at(Span span, const pda_step *step) {
    return span.source && span_line(span) == step->line && span_column(span) == step->column &&
           strcmp(span.source->name, step->file) == 0;
}

/* NULL if the step is not of a transition. */
static const Transition *transition_of(const Steps *steps, const pda_step *step) {
    const Model *model = steps->stage->model;
    const Character *character = character_of(model, steps->stage->world, step->entity);
    if (!character || (step->kind != PDA_STEP_DECLINED && step->kind != PDA_STEP_TRANSITION)) return NULL;
    for (const State *state = step->state ? model_state(model, step->state) : character->floor; state;
         state = state->parent)
        EACH (Transition, transition, state->transitions)
            if (is_at(transition->span, step)) return transition;
    return NULL;
}

/* A step names a state, not a frame, so among several frames in that state none is chosen. */
static int64_t frame_of(const Steps *steps, const pda_step *step) {
    int64_t found = NO_FRAME;
    pda_frame_info frame;
    for (uint32_t i = 0; pda_get_frame(steps->stage->world, step->entity, i, &frame) == PDA_OK; i++) {
        if (frame.leaf == step->state && found != NO_FRAME) return NO_FRAME;
        if (frame.leaf == step->state) found = i;
    }
    return found;
}

static const char *state_name(const Model *model, pda_id state) {
    return state && state <= model->states.count ? model_state(model, state)->path : "the floor";
}

static const char *written(const Probe *probe, const Expr *expr, const char *otherwise) {
    int64_t value = 0;
    return !expr ? otherwise : probe_value(probe, expr, &value) ? probe_text(probe, expr->type, value) : expr->text;
}

static const char *cost_reason(const Probe *probe, const Taps *taps, const Key *key) {
    pda_value stored = 0, price = 0;
    pda_get_base(probe->stage->world, probe->entity, key->id, &stored);
    return arena_format(probe->arena, "too little %s: it has %s and needs %s", key->name,
                        probe_text(probe, key->type, stored),
                        taps_value(taps, &price) ? probe_text(probe, key->type, price) : "more");
}

static const char *reason(const Probe *probe, const Taps *taps, const pda_step *step, const Transition *transition) {
    const Model *model = probe->stage->model;
    Arena *arena = probe->arena;
    switch (step->why) {
    case PDA_WHY_BLOCKED: return arena_format(arena, "blocked by %s", state_name(model, step->other));
    case PDA_WHY_IMMUNE: return arena_format(arena, "%s is immune", state_name(model, step->other));
    case PDA_WHY_COOLDOWN:
        return arena_format(arena, "%s has no charge", model->cooldown_keys.items[step->other]->name);
    case PDA_WHY_COST: return cost_reason(probe, taps, model->attribute_keys.items[step->other]);
    default: break;
    }
    if (transition && step->why == PDA_WHY_WINDOW)
        return arena_format(arena, "outside its window, from %s until %s", written(probe, transition->from, "0t"),
                            written(probe, transition->until, "the end"));
    if (step->why == PDA_WHY_GUARD && taps_text(taps)) return arena_format(arena, "`%s` is false", taps_text(taps));
    return pda_why_name(step->why);
}

static const char *call_text(const Probe *probe, const Decl *decl, const Parameters *parameters,
                             const pda_value *arguments) {
    Text text = {.arena = probe->arena};
    text_add(&text, decl->name);
    cast_write_arguments(&probe->stage->cast, probe->stage->world, &text, parameters, arguments);
    return text_string(&text);
}

static const char *event_kind(const pda_event *event) {
    static const char *const kinds[] = {"action", "begin", "end", "spawn", "despawn", "fault"};
    return kinds[event->kind];
}

static const char *subject(const Probe *probe, const pda_step *step) {
    const Model *model = probe->stage->model;
    if (step->kind == PDA_STEP_INPUT) {
        const Input *input = model->inputs.items[step->id];
        return call_text(probe, &input->decl, &input->parameters, step->arguments);
    }
    if (step->kind != PDA_STEP_EVENT) return state_name(model, step->state);
    const pda_event *event = step->event;
    if (event->kind == PDA_EVENT_FAULT) return pda_fault_name((pda_fault)event->id);
    if (event->kind > PDA_EVENT_END) return model->characters.items[event->id]->decl.name;
    const GameAction *action = model->game_actions.items[event->id];
    return call_text(probe, &action->decl, &action->parameters, event->arguments);
}

static const char *detail(const Probe *probe, const Taps *taps, const pda_step *step, const Transition *transition) {
    if (step->kind == PDA_STEP_DECLINED || step->kind == PDA_STEP_REFUSED) return reason(probe, taps, step, transition);
    if (transition)
        return phrase_trigger(&(DiagramSet){.arena = probe->arena, .model = probe->stage->model}, transition);
    if (step->kind == PDA_STEP_POP) return pda_reason_name((pda_reason)step->other);
    Text text = {.arena = probe->arena};
    if (step->time) text_format(&text, "for %s ", probe_text(probe, (Type){.kind = TYPE_TIME}, step->time));
    if (step->sender && step->sender != step->entity)
        text_format(&text, "from %s", probe_text(probe, (Type){.kind = TYPE_ENTITY}, step->sender));
    return text_string(&text);
}

/* A step's column counts characters. */
static Span span_at(const Source *source, const pda_step *step) {
    uint32_t at = source->line_starts.items[step->line - 1];
    for (uint32_t column = 1; column < step->column; column++)
        for (at++; (source->text[at] & 0xC0) == 0x80;) at++;
    return (Span){source, at, at};
}

static Span step_span(const Model *model, const pda_step *step) {
    EACH (const Source, source, model->sources)
        if (step->line && strcmp(source->name, step->file) == 0) return span_at(source, step);
    bool has_cause = step->kind == PDA_STEP_DECLINED && step->why == PDA_WHY_BLOCKED;
    return has_cause ? model_state(model, step->other)->decl.span : (Span){0};
}

void steps_hear(void *user, const pda_step *step) {
    static const char *const kinds[] = {
        [PDA_STEP_INPUT] = "input",     [PDA_STEP_DECLINED] = "declined", [PDA_STEP_TRANSITION] = "transition",
        [PDA_STEP_TAKEN] = "taken",     [PDA_STEP_UNTAKEN] = "untaken",   [PDA_STEP_BUFFERED] = "buffered",
        [PDA_STEP_PUSH] = "push",       [PDA_STEP_RESTACK] = "restack",   [PDA_STEP_WAITING] = "waiting",
        [PDA_STEP_REFUSED] = "refused", [PDA_STEP_SWITCH] = "switch",     [PDA_STEP_POP] = "pop"};
    Steps *steps = user;
    if (step->entity != steps->entity || json_array_size(steps->list) >= MOST_STEPS) return;
    if (step->kind > PDA_STEP_EVENT) return;
    const Transition *transition = transition_of(steps, step);
    Stage *stage = steps->stage;
    Probe probe = {steps->kin.arena, stage, step->entity, frame_of(steps, step)};
    json_t *parts =
        step->why == PDA_WHY_GUARD ? taps_parts(steps->taps, probe.arena, &stage->cast, stage->world) : NULL;
    json_array_append_new(
        steps->list, json_pack("{s:s,s:s,s:s,s:i,s:o,s:o*}", "kind",
                               step->kind == PDA_STEP_EVENT ? event_kind(step->event) : kinds[step->kind], "subject",
                               subject(&probe, step), "detail", detail(&probe, steps->taps, step, transition),
                               "transition", transition ? kin_transition(&steps->kin, transition) : -1, "place",
                               kin_place(&steps->kin, step_span(stage->model, step)), "parts", parts));
}
