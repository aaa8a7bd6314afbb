/* Reads the game's calls, which follow `at T` or `explore`, and the `name` line. */
#include "scenario/reader.h"

static const char *const CLAUSES[] = {"with", "for", "from", NULL};

/* `with`, `for` and `from`, in any order, each at most once. */
static bool read_clauses(Reader *reader, Call *call, const Settables *settables) {
    bool good = true;
    while (good) {
        if (!call->arguments.count && cursor_accept(reader, "with")) {
            good = read_arguments(reader, settables, CLAUSES, &call->arguments);
        } else if (call->kind == CALL_PUSH && !call->duration && cursor_accept(reader, "for")) {
            call->duration = read_expression(reader, (Type){.kind = TYPE_TIME}, CLAUSES);
            good = call->duration;
        } else if (call->kind != CALL_SPAWN && !call->from && cursor_accept(reader, "from")) {
            call->from = read_expression(reader, (Type){.kind = TYPE_ENTITY}, CLAUSES);
            good = call->from;
        } else {
            return cursor_finish(reader);
        }
    }
    return false;
}

static Settables settables_of_character(Reader *reader, const Character *character) {
    Settables settables = {.what = arena_format(reader->arena, "attribute of `%s`", character->decl.name)};
    EACH (Attribute, attribute, character->attributes)
        settables_add(reader, &settables, attribute->decl.name,
                      (Settable){attribute->key->id, attribute->type, attribute->size > 0});
    return settables;
}

/* Those of a character, or of any if it is NULL. They are kept, as one scenario may spawn thousands. */
static const Settables *attributes_of(Reader *reader, const Character *character) {
    const char *name = character ? character->decl.name : "";
    Settables *kept = map_get(&reader->attributes, name);
    if (kept) return kept;
    kept = NEW(reader->arena, Settables);
    map_put(reader->arena, &reader->attributes, name, kept);
    if (character) {
        *kept = settables_of_character(reader, character);
        return kept;
    }
    kept->what = "attribute";
    EACH (Key, key, reader->model->attribute_keys)
        settables_add(reader, kept, key->name, (Settable){key->id, key->type, key->is_list});
    return kept;
}

static bool read_spawn(Reader *reader, Call *call) {
    call->character = read_known(reader, &reader->characters, "character");
    return call->character && read_clauses(reader, call, attributes_of(reader, call->character));
}

static bool is_given(const Call *call, uint32_t index) {
    EACH (Argument, argument, call->arguments)
        if (argument->index == index) return true;
    return false;
}

static bool add_default(Reader *reader, Call *call, uint32_t index) {
    const Parameter *parameter = call->input->parameters.items[index];
    if (!parameter->value) {
        Diagnostic *diagnostic = report(reader->diagnostics, CODE_SCENARIO_VALUE, call->span, "`%s` needs its `%s`",
                                        call->input->decl.name, parameter->decl.name);
        report_hint(reader->diagnostics, diagnostic, "give it in `with %s: ...`", parameter->decl.name);
        return false;
    }
    Argument argument = {parameter->decl.name, index, parameter->value, true};
    PUSH(reader->arena, call->arguments, arena_copy(reader->arena, &argument, sizeof argument));
    return true;
}

static bool read_send(Reader *reader, Call *call) {
    const Input *input = call->input = read_known(reader, &reader->inputs, "input");
    if (!input) return false;
    Settables parameters = settables_of_parameters(reader, input->decl.name, &input->parameters);
    if (!read_clauses(reader, call, &parameters)) return false;
    for (uint32_t i = 0; i < input->parameters.count; i++)
        if (!is_given(call, i) && !add_default(reader, call, i)) return false;
    return true;
}

static bool read_push(Reader *reader, Call *call) {
    Snippet name;
    if (!cursor_run(reader, "the state's name", &name)) return false;
    call->state = check_outside_state(reader->model, reader->diagnostics, &name, call->actor->character);
    if (!call->state) return false;
    Settables variables = {.what = arena_format(reader->arena, "variable of `%s`", call->state->path)};
    EACH (Variable, variable, call->state->variables)
        settables_add(reader, &variables, variable->decl.name,
                      (Settable){variable->decl.id, variable->type, variable->size > 0});
    return read_clauses(reader, call, &variables);
}

static bool read_remove(Reader *reader, Call *call) {
    Snippet text;
    if (!cursor_rest(reader, "a state's name, a tag or `*`", &text)) return false;
    call->match = check_outside_match(reader->model, reader->diagnostics, &text);
    return call->match;
}

static bool read_set(Reader *reader, Call *call) {
    Snippet name;
    if (!cursor_require(reader, ".") || !cursor_word(reader, "the attribute's name", &name)) return false;
    const Settables *attributes = attributes_of(reader, call->actor->character);
    const Settable *attribute = reader_find(reader, &attributes->by_name, attributes->what, name.text, name.span);
    if (!attribute) return false;
    if (attribute->is_list) {
        report(reader->diagnostics, CODE_SCENARIO_VALUE, name.span, "`%s` is a list, which only the tables write",
               name.text);
        return false;
    }
    call->attribute = reader->model->attribute_keys.items[attribute->id];
    call->value = cursor_require(reader, "=") ? read_expression(reader, attribute->type, NULL) : NULL;
    return call->value;
}

static bool read_despawn(Reader *reader, Call *call) {
    (void)call;
    return cursor_finish(reader);
}

static bool read_draw(Reader *reader, Call *call) {
    Snippet text;
    Nodes nodes = {0};
    if (!cursor_rest(reader, "`true`, `false` or a whole number", &text)) return false;
    if (!parse_value_list(reader->diagnostics, &text, &nodes)) return false;
    EACH (Node, node, nodes) {
        const Expr *expr = reader_check(reader, node, (Locals){0}, NULL);
        if (!expr) return false;
        int64_t result = expr->value;
        bool is_chance = expr->kind == EXPR_CONSTANT && expr->type.kind == TYPE_BOOL;
        if (!is_chance && !reader_whole(reader, expr, &result)) return false;
        PUSH(reader->arena, call->draws, result);
    }
    return true;
}

static const struct {
    const char *word, *form;
    bool (*read)(Reader *reader, Call *call);
} CALLS[CALL_KIND_COUNT] = {
    [CALL_SPAWN] = {"spawn", "spawn NAME CHARACTER [with name: value, ...]", read_spawn},
    [CALL_SEND] = {"send", "send NAME INPUT [with name: value, ...] [from NAME]", read_send},
    [CALL_PUSH] = {"push", "push NAME STATE [for TIME] [with name: value, ...] [from NAME]", read_push},
    [CALL_REMOVE] = {"remove", "remove NAME MATCH...", read_remove},
    [CALL_SET] = {"set", "set NAME.ATTRIBUTE = EXPR", read_set},
    [CALL_DESPAWN] = {"despawn", "despawn NAME", read_despawn},
    [CALL_DRAW] = {"draw", "draw NAME VALUE...", read_draw},
};

const char *call_word(CallKind kind) {
    return CALLS[kind].word;
}

Call *read_call(Reader *reader, CallKind kind) {
    Snippet whole = cursor_snippet(reader, reader->at - 1, reader->end);
    Call *call = NEW(reader->arena, Call);
    *call = (Call){.kind = kind, .span = whole.span, .text = whole.text};
    reader->form = CALLS[kind].form;
    call->actor = read_known(reader, &reader->actors, "entity");
    return call->actor && CALLS[kind].read(reader, call) ? call : NULL;
}

Naming *read_naming(Reader *reader) {
    Naming *naming = NEW(reader->arena, Naming);
    reader->form = "name NAME = EXPR` or `name NAME CHARACTER";
    naming->actor = read_known(reader, &reader->actors, "entity");
    if (!naming->actor) return NULL;
    if (cursor_accept(reader, "=")) {
        naming->entity = read_expression(reader, (Type){.kind = TYPE_ENTITY}, NULL);
        return naming->entity ? naming : NULL;
    }
    naming->character = read_known(reader, &reader->characters, "character");
    return naming->character && cursor_finish(reader) ? naming : NULL;
}
