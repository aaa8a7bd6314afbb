#include "outline.h"

static json_t *decl_json(Arena *arena, const Decl *decl) {
    return json_pack("{s:i,s:s,s:s*,s:o}", "id", (int)decl->id, "name", decl->name, "label", decl->label, "place",
                     place_json(arena, decl->span));
}

static json_t *names_json(Names names) {
    json_t *list = json_array();
    EACH (const char, name, names) json_array_append_new(list, json_string(name));
    return list;
}

static json_t *with(json_t *object, json_t *more) {
    json_object_update_new(object, more);
    return object;
}

static json_t *parameter_json(const Model *model, const Parameter *parameter) {
    const Enum *choices = parameter->type.enumeration;
    const char *value = parameter->value ? value_text(model, parameter->type, parameter->value->value) : NULL;
    return json_pack("{s:s,s:s,s:s*,s:o*}", "name", parameter->decl.name, "type", type_name(parameter->type), "value",
                     value, "choices", choices ? names_json(choices->values) : NULL);
}

static json_t *input_json(const Model *model, const Input *input) {
    json_t *parameters = json_array(), *hears = json_array();
    if (input->pattern)
        EACH (Input, heard, input->pattern->heard) json_array_append_new(hears, json_integer(heard->decl.id));
    EACH (Parameter, parameter, input->parameters) json_array_append_new(parameters, parameter_json(model, parameter));
    return with(decl_json(model->arena, &input->decl),
                json_pack("{s:o,s:b,s:o}", "parameters", parameters, "forced", input->forced, "hears", hears));
}

static json_t *character_json(Arena *arena, const Character *character) {
    return with(decl_json(arena, &character->decl),
                json_pack("{s:i,s:i}", "parent", character->parent ? (int)character->parent->decl.id : -1, "heirs",
                          (int)character->heirs.count));
}

static json_t *state_json(const DiagramSet *set, const State *state) {
    const Diagram *home = set->homes[state->decl.id];
    return with(decl_json(set->arena, &state->decl),
                json_pack("{s:s,s:s,s:i,s:i,s:i,s:s*}", "path", state->path, "fullName", state->full_name, "parent",
                          state->parent ? (int)state->parent->decl.id : 0, "top", (int)state->top->decl.id, "character",
                          state->character ? (int)state->character->decl.id : -1, "home", home ? home->name : NULL));
}

static void add_transitions(const DiagramSet *set, json_t *list, const State *state) {
    const Diagram *home = set->homes[state->decl.id];
    EACH (Transition, transition, state->transitions) {
        json_t *inputs = json_array();
        if (transition->trigger == TRIGGER_INPUT)
            EACH (Input, input, transition->inputs) json_array_append_new(inputs, json_integer(input->decl.id));
        json_array_append_new(
            list, json_pack("{s:i,s:i,s:i,s:o,s:o,s:s*}", "id", (int)transition->id, "holder", (int)state->decl.id,
                            "character", state->character ? (int)state->character->decl.id : -1, "inputs", inputs,
                            "place", place_json(set->arena, transition->span), "home", home ? home->name : NULL));
    }
}

static json_t *diagram_json(const Diagram *diagram) {
    static const char *const kinds[] = {"overview", "states", "floor", "timeline", "script", "pattern"};
    json_t *states = json_array();
    EACH (State, state, diagram->states) json_array_append_new(states, json_integer(state->decl.id));
    return json_pack("{s:s,s:s,s:s,s:i,s:o}", "name", diagram->name, "title", diagram->title, "kind",
                     kinds[diagram->kind], "character", diagram->character ? (int)diagram->character->decl.id : -1,
                     "states", states);
}

static void add_word(json_t *words, const char *kind, const char *name) {
    if (!json_object_get(words, kind)) json_object_set_new(words, kind, json_array());
    json_array_append_new(json_object_get(words, kind), json_string(name));
}

/* The tables' own names by kind, for completion. */
static json_t *words_json(const Model *model) {
    json_t *words = json_object();
    EACH (Input, input, model->inputs) add_word(words, "input", input->decl.name);
    EACH (Character, character, model->characters) add_word(words, "character", character->decl.name);
    EACH (GameAction, action, model->game_actions) add_word(words, "action", action->decl.name);
    EACH (Constant, constant, model->constants) add_word(words, "constant", constant->decl.name);
    EACH (Function, function, model->functions) add_word(words, "function", function->decl.name);
    EACH (Query, query, model->queries) add_word(words, "function", query->decl.name);
    EACH (Selector, selector, model->selectors) add_word(words, "selector", selector->decl.name);
    EACH (Key, key, model->attribute_keys) add_word(words, "attribute", key->name);
    EACH (Key, key, model->cooldown_keys) add_word(words, "cooldown", key->name);
    EACH (Enum, enumeration, model->enums) {
        add_word(words, "enum", enumeration->decl.name);
        EACH (const char, value, enumeration->values)
            add_word(words, "constant", arena_format(model->arena, "%s.%s", enumeration->decl.name, value));
    }
    EACH (State, state, model->states) {
        add_word(words, "state", state->decl.name);
        EACH (const char, tag, state->tags) add_word(words, "tag", tag);
        EACH (Variable, variable, state->variables) add_word(words, "variable", variable->decl.name);
    }
    EACH (Input, input, model->inputs)
        EACH (const char, tag, input->tags) add_word(words, "input tag", tag);
    return words;
}

json_t *outline_json(const DiagramSet *set) {
    const Model *model = set->model;
    json_t *characters = json_array(), *states = json_array(), *transitions = json_array(), *inputs = json_array(),
           *diagrams = json_array();
    EACH (Character, character, model->characters) {
        json_array_append_new(characters, character_json(set->arena, character));
        add_transitions(set, transitions, character->floor);
    }
    EACH (State, state, model->states) {
        json_array_append_new(states, state_json(set, state));
        add_transitions(set, transitions, state);
    }
    EACH (Input, input, model->inputs) json_array_append_new(inputs, input_json(model, input));
    EACH (Diagram, diagram, set->all) json_array_append_new(diagrams, diagram_json(diagram));
    return json_pack("{s:i,s:o,s:o,s:o,s:o,s:o,s:o}", "tickRate", (int)model->tick_rate, "characters", characters,
                     "states", states, "transitions", transitions, "inputs", inputs, "diagrams", diagrams, "words",
                     words_json(model));
}
