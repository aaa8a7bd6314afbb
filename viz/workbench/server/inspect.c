#include "inspect.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_LISTED = 500, LEAST_GAUGE = 10 };

pda_entity handle_of(const char *text) {
    return strtoll(text, NULL, 10);
}

json_t *entities_json(const Kin *kin, Stage *stage) {
    Arena *arena = kin->arena;
    json_t *list = json_array();
    for (pda_entity entity = PDA_NONE;
         (entity = pda_next_entity(stage->world, entity)) && json_array_size(list) < MOST_LISTED;) {
        Text name = {.arena = arena};
        cast_write_entity(&stage->cast, stage->world, &name, entity);
        json_array_append_new(list,
                              json_pack("{s:s,s:s,s:b,s:i}", "handle", arena_format(arena, "%" PRId64, entity), "name",
                                        name.bytes, "named", cast_given_name(&stage->cast, entity) != NULL, "character",
                                        kin_character(kin, character_of(stage->model, stage->world, entity))));
    }
    return list;
}

/* On the axis of its top state's timeline. A `to` starts that anew, but a renewal leaves its timers running. */
static pda_time time_in_state(const State *top, const pda_frame_info *frame) {
    bool timers_outlast_renewal = top->stacking >= STACKING_REFRESH && !top->restart_timers;
    return timers_outlast_renewal ? frame->age : frame->duration - frame->time_left;
}

static json_t *frame_json(const Kin *kin, const Probe *probe, const pda_frame_info *frame) {
    json_t *variables = json_array();
    pda_value value = 0;
    const State *top = model_state(probe->stage->model, frame->state);
    EACH (Variable, variable, top->variables)
        if (pda_get_variable(probe->stage->world, probe->entity, probe->frame, variable->decl.id, &value) == PDA_OK)
            json_array_append_new(variables,
                                  json_pack("[s,s]", variable->decl.name, probe_text(probe, variable->type, value)));
    return json_pack("{s:i,s:s,s:i,s:b,s:b,s:b,s:f,s:f,s:f,s:o}", "leaf", kin_state(kin, frame->leaf), "path",
                     model_state(probe->stage->model, frame->leaf)->path, "stacks", (int)frame->stacks, "base",
                     frame->base, "suspended", frame->suspended, "timed", frame->timed, "left",
                     PDA_TO_DOUBLE(frame->time_left), "duration", PDA_TO_DOUBLE(frame->duration), "elapsed",
                     PDA_TO_DOUBLE(time_in_state(top, frame)), "variables", variables);
}

static void write_term(const Probe *probe, Text *text, const char *word, const Expr *term, bool as_percent) {
    int64_t value = 0;
    if (!term) return;
    bool known = probe_value(probe, term, &value);
    text_format(text, "%s%s %s%s", text->length ? ", " : "", word,
                known ? probe_text(probe, term->type, as_percent ? pda_mul(value, PDA_NUMBER(100)) : value)
                      : term->text,
                known && as_percent ? "%" : "");
}

static json_t *modifier_json(const Kin *kin, const Probe *probe, const State *state, const Modifier *modifier,
                             uint32_t stacks) {
    Text text = {.arena = probe->arena};
    write_term(probe, &text, "add", modifier->add, false);
    write_term(probe, &text, "add", modifier->percent, true);
    if (stacks > 1 && text.length) text_format(&text, " for each of %u stacks", stacks);
    write_term(probe, &text, "times", modifier->multiply, false);
    write_term(probe, &text, "becomes", modifier->override, false);
    if (modifier->group) text_format(&text, ", if the strongest of %s", modifier->group);
    return json_pack("{s:s,s:s,s:o}", "state", state->path, "effect", text_string(&text), "place",
                     kin_place(kin, modifier->span));
}

static json_t *modifiers_json(const Kin *kin, Probe probe, const Attribute *attribute) {
    json_t *list = json_array();
    pda_frame_info frame;
    for (probe.frame = 0; pda_get_frame(probe.stage->world, probe.entity, probe.frame, &frame) == PDA_OK; probe.frame++)
        for (const State *state = frame.leaf ? model_state(probe.stage->model, frame.leaf) : NULL; state;
             state = state->parent)
            EACH (Modifier, modifier, state->modifiers)
                if (modifier->attribute->key == attribute->key)
                    json_array_append_new(list, modifier_json(kin, &probe, state, modifier, frame.stacks));
    return list;
}

/* NULL unless it is a gauge, such as health. A small maximum is only a cap, as on a percentage. */
static json_t *share_json(const Probe *probe, const Attribute *attribute, pda_value value) {
    int64_t most = 0;
    if (!attribute->max || attribute->size || !probe_value(probe, attribute->max, &most)) return NULL;
    return most >= PDA_NUMBER(LEAST_GAUGE) ? json_real((double)pda_max(value, 0) / (double)most) : NULL;
}

static json_t *attribute_json(const Kin *kin, const Probe *probe, const Attribute *attribute) {
    pda_world *world = probe->stage->world;
    Text text = {.arena = probe->arena};
    const pda_value *items = NULL;
    pda_value value = 0, base = 0;
    size_t count = 0;
    pda_get(world, probe->entity, attribute->key->id, &value);
    pda_get_base(world, probe->entity, attribute->key->id, &base);
    if (pda_get_list(world, probe->entity, attribute->key->id, &items, &count) == PDA_OK)
        cast_write_list(&probe->stage->cast, world, &text, attribute->type, items, count);
    else
        text_add(&text, probe_text(probe, attribute->type, value));
    return json_pack("{s:s,s:o*,s:s,s:s,s:o}", "name", attribute->decl.name, "share",
                     share_json(probe, attribute, value), "value", text_string(&text), "base",
                     probe_text(probe, attribute->type, base), "modifiers", modifiers_json(kin, *probe, attribute));
}

static json_t *cooldown_json(const Probe *probe, const Cooldown *cooldown) {
    pda_cooldown_info info;
    pda_get_cooldown(probe->stage->world, probe->entity, cooldown->key->id, &info);
    return json_pack("{s:s,s:s*,s:i,s:i,s:f,s:f}", "name", cooldown->decl.name, "label", cooldown->decl.label,
                     "charges", (int)info.charges, "most", (int)info.max_charges, "left", PDA_TO_DOUBLE(info.remaining),
                     "time", PDA_TO_DOUBLE(info.time));
}

json_t *inspection_json(const Kin *kin, Stage *stage, pda_entity entity) {
    const Character *character = character_of(stage->model, stage->world, entity);
    if (!character) return NULL;
    Probe probe = {.arena = kin->arena, .stage = stage, .entity = entity};
    json_t *frames = json_array(), *attributes = json_array(), *cooldowns = json_array();
    pda_frame_info frame;
    for (; pda_get_frame(stage->world, entity, probe.frame, &frame) == PDA_OK; probe.frame++)
        if (frame.leaf) json_array_append_new(frames, frame_json(kin, &probe, &frame));
    EACH (Attribute, attribute, character->attributes)
        json_array_append_new(attributes, attribute_json(kin, &probe, attribute));
    EACH (Cooldown, cooldown, character->cooldowns) json_array_append_new(cooldowns, cooldown_json(&probe, cooldown));
    return json_pack("{s:o,s:o,s:o}", "frames", frames, "attributes", attributes, "cooldowns", cooldowns);
}
