/* The actions that carry named values somewhere: send, forward, push, do and spawn. */
#include "check/checker.h"

/* What a `with` may name. */
typedef struct Field {
    const Decl *decl;
    Type type;
    bool is_list;
} Field;

typedef struct Fields {
    const char *owner, *noun; /* "`damage`", "parameter" */
    VEC(Field) all;
} Fields;

static const Argument *find_argument(Arguments arguments, uint32_t index) {
    EACH (Argument, argument, arguments)
        if (argument->index == index) return argument;
    return NULL;
}

static void add_argument(Checker *checker, Arguments *arguments, const Decl *decl, Expr *value, bool implied) {
    Argument argument = {decl->name, decl->id, value, implied};
    PUSH(checker->arena, *arguments, arena_copy(checker->arena, &argument, sizeof argument));
}

static const Field *find_field(Checker *checker, const Fields *fields, const NamedNode *named) {
    for (uint32_t i = 0; i < fields->all.count; i++)
        if (strcmp(fields->all.items[i].decl->name, named->name) == 0) return &fields->all.items[i];
    Names known = {0};
    for (uint32_t i = 0; i < fields->all.count; i++) PUSH(checker->arena, known, fields->all.items[i].decl->name);
    Diagnostic *diagnostic = REPORT(checker, UNKNOWN_NAME, named->name_span, "`%s` has no %s `%s`", fields->owner,
                                    fields->noun, named->name);
    if (!report_nearest(checker->diagnostics, diagnostic, named->name, known))
        HINT(checker, diagnostic, "declare it there, or leave it out here");
    return NULL;
}

/* False if a name was reported, which may be why another seems to be missing. */
static bool read_arguments(const Context *context, const Fields *fields, const Snippet *with, Arguments *arguments) {
    Checker *checker = context->checker;
    NamedNodes values = {0};
    if (with && !parse_named_values(checker->diagnostics, with, &values)) return false;
    if (with && !within_limit(checker, values.count, LIMIT_PARAMETERS, "values in a `with`", with->span)) return false;
    bool known = true;
    EACH (NamedNode, named, values) {
        const Field *field = find_field(checker, fields, named);
        known &= field != NULL;
        if (!field) continue;
        if (field->is_list) REPORT(checker, TYPE, named->name_span, "`%s` is a list, which starts empty", named->name);
        if (find_argument(*arguments, field->decl->id))
            REPORT(checker, DUPLICATE, named->name_span, "`%s` is given twice", named->name);
        Expr *value = check_typed(context, named->value, field->type);
        value->text = named->text;
        add_argument(checker, arguments, field->decl, value, false);
    }
    return known;
}

static bool can_forward(const Context *context, const char *name) {
    EACH (Input, input, *context->inputs)
        if (parameter_index(&input->parameters, name) < 0) return false;
    return true;
}

static Arguments check_complete(const Context *context, const Element *element, const Decl *owner,
                                const Parameters *parameters, bool forwards) {
    Checker *checker = context->checker;
    Fields fields = {.owner = owner->name, .noun = "parameter"};
    Arguments arguments = {0};
    EACH (Parameter, parameter, *parameters)
        PUSH(checker->arena, fields.all, (Field){&parameter->decl, parameter->type, false});
    if (!read_arguments(context, &fields, element_setting(element, "with"), &arguments) || element->damaged)
        return arguments;
    EACH (Parameter, parameter, *parameters) {
        const char *name = parameter->decl.name;
        if (find_argument(arguments, parameter->decl.id)) continue;
        Expr *value = forwards && can_forward(context, name)
                          ? require_type(context, check_parameter(context, name, element->span), parameter->type)
                          : parameter->value;
        if (value)
            add_argument(checker, &arguments, &parameter->decl, value, true);
        else
            HINT(checker, REPORT(checker, ARGUMENTS, element->span, "`%s` needs its `%s`", owner->name, name),
                 "give it in with=\"%s: ...\", or give the <param> a `value`", name);
    }
    return arguments;
}

Arguments check_variable_arguments(const Context *context, const State *state, const Snippet *with) {
    Fields fields = {.owner = state->path, .noun = "variable"};
    Arguments arguments = {0};
    EACH (Variable, variable, state->variables)
        PUSH(context->checker->arena, fields.all, (Field){&variable->decl, variable->type, variable->size > 0});
    if (!state_source(state)->lost) read_arguments(context, &fields, with, &arguments);
    return arguments;
}

Expr *read_target(const Context *context, const Snippet *setting) {
    Expr *target = read_expr(context, setting, TYPE_OF(ENTITY));
    return target && target->kind == EXPR_SELF ? NULL : target;
}

static bool has_input_to_forward(const Context *context, const Element *element) {
    if (!context->inputs)
        HINT(
            context->checker,
            REPORT(context->checker, NOT_HERE, element->span, "no input is being taken here, so none can be forwarded"),
            "forward from an `input` or `taken` transition, or after an <await>");
    return context->inputs;
}

static Action *send_of(const Context *context, const Element *element, const Input *input, bool forwards) {
    Action *action = new_action(context, ACTION_SEND, element);
    action->input = input;
    action->target = read_target(context, element_setting(element, "to"));
    action->time = read_expr(context, element_setting(element, "delay"), TYPE_OF(TIME));
    action->as = read_expr(context, element_setting(element, "as"), TYPE_OF(ENTITY));
    if (input) action->arguments = check_complete(context, element, &input->decl, &input->parameters, forwards);
    return input ? action : NULL;
}

Action *check_send(Context *context, const Element *element) {
    Checker *checker = context->checker;
    bool forwards = setting_is(element_setting(element, "forward"), "true");
    if (forwards && !has_input_to_forward(context, element)) return NULL;
    return send_of(context, element,
                   find_setting(checker, &checker->inputs, "input", element_setting(element, "input")), forwards);
}

/* With several inputs it becomes an <if> with a branch for each. */
Action *check_forward(Context *context, const Element *element) {
    Arena *arena = context->checker->arena;
    if (!has_input_to_forward(context, element)) return NULL;
    if (context->inputs->count == 1) return send_of(context, element, context->inputs->items[0], true);
    Action *choice = new_action(context, ACTION_IF, element);
    EACH (Input, input, *context->inputs) {
        Inputs *one = NEW(arena, Inputs);
        PUSH(arena, *one, input);
        Context inner = *context;
        inner.inputs = one;
        Branch *branch = NEW(arena, Branch);
        branch->when = new_expr(context, EXPR_GOT, TYPE_OF(BOOL), element->span);
        branch->when->input = input;
        branch->when->text = arena_format(arena, "got(%s)", input->decl.name);
        Action *send = send_of(&inner, element, input, true);
        PUSH(arena, branch->body, send);
        PUSH(arena, choice->branches, branch);
    }
    return choice;
}

static const State *read_pushed_state(const Context *context, const Snippet *setting) {
    Checker *checker = context->checker;
    const Variable *variable = map_get(context->variables, setting->text);
    const Attribute *attribute = own_attribute(context, setting->text);
    if ((!variable && !attribute) || look_up_state(context, setting->text, AS_TOP_LEVEL))
        return read_state(context, setting, AS_TOP_LEVEL);
    HINT(checker, REPORT(checker, UNKNOWN_NAME, setting->span, "there is no state `%s`", setting->text),
         "to push the state that it holds, write \"(%s)\"", setting->text);
    return NULL;
}

Action *check_push_of(const Context *context, const Element *element, const char *state) {
    const Snippet *setting = element_setting(element, state);
    Action *action = new_action(context, ACTION_PUSH, element);
    action->target = read_target(context, element_setting(element, "on"));
    action->time = read_expr(context, element_setting(element, "for"), TYPE_OF(TIME));
    action->as = read_expr(context, element_setting(element, "as"), TYPE_OF(ENTITY));
    if (!setting) return NULL;
    if (setting->text[strspn(setting->text, " \t\r\n")] == '(') {
        refuse_setting(context->checker, element, "with",
                       "cannot go with a state that is a value, since its variables are not known");
        action->value = read_expr(context, setting, TYPE_OF(STATE));
        return action;
    }
    action->state = read_pushed_state(context, setting);
    if (action->state)
        action->arguments = check_variable_arguments(context, action->state, element_setting(element, "with"));
    return action->state ? action : NULL;
}

Action *check_do(Context *context, const Element *element) {
    Checker *checker = context->checker;
    Action *action = new_action(context, ACTION_DO, element);
    const GameAction *done = action->game_action =
        find_setting(checker, &checker->actions, "action", element_setting(element, "action"));
    action->time = read_expr(context, element_setting(element, "for"), TYPE_OF(TIME));
    if (!done) return NULL;
    action->arguments = check_complete(context, element, &done->decl, &done->parameters, false);
    if (!done->async)
        refuse_setting(checker, element, "for", "says when an async action ends, and this action is not async");
    if (done->async && !action->time && !context->holds_async && !element->damaged)
        HINT(checker,
             REPORT(checker, ENDLESS_ACTION, element->span, "`%s` is async, so here it needs `for` to end it",
                    done->decl.name),
             "give it for=\"1s\", or begin it in <enter> or <run>, where it ends with the state");
    return action;
}

/* `at="self"` means where this entity is now, and any other where that one stood when the tick began. */
static void imply_position(const Context *context, Action *spawn, const Snippet *setting) {
    Checker *checker = context->checker;
    Expr *at = read_expr(context, setting, TYPE_OF(ENTITY));
    if (is_error(at)) return;
    const Character *own = at->kind == EXPR_SELF ? context->character : NULL;
    const Character *lacking = !spawn->character->position.count ? spawn->character
                               : own && !own->position.count     ? own
                                                                 : NULL;
    if (lacking)
        HINT(checker,
             REPORT(checker, CONFLICT, setting->span, "`at` needs a position, and `%s` has none", lacking->decl.name),
             "give that character position=\"x y\"");
    for (uint32_t i = 0; i < spawn->character->position.count && (!own || i < own->position.count); i++) {
        const Decl *axis = &spawn->character->position.items[i]->decl;
        if (find_argument(spawn->arguments, axis->id)) continue;
        Expr *value = own ? attribute_expr(context, own->position.items[i], setting->span)
                          : remote_expr(context, at, axis->name, setting->span);
        add_argument(checker, &spawn->arguments, axis, value, true);
    }
    within_limit(checker, spawn->arguments.count, LIMIT_PARAMETERS, "values in a spawn", setting->span);
}

static const Attribute *read_into(const Context *context, const Snippet *setting) {
    const char *name = setting ? parse_name(context->checker->diagnostics, setting) : NULL;
    const Attribute *into = name ? find_attribute(context, name, setting->span) : NULL;
    if (into && into->type.kind != TYPE_ENTITY && into->type.kind != TYPE_ERROR)
        REPORT(context->checker, TYPE, setting->span, "`into` names an attribute of type `entity`, and `%s` is a `%s`",
               name, type_name(into->type));
    return into;
}

Action *check_spawn(Context *context, const Element *element) {
    Checker *checker = context->checker;
    Action *action = new_action(context, ACTION_SPAWN, element);
    const Character *character = action->character =
        find_setting(checker, &checker->characters, "character", element_setting(element, "character"));
    action->into = read_into(context, element_setting(element, "into"));
    if (!character) return NULL;
    Fields fields = {.owner = character->decl.name, .noun = "attribute"};
    EACH (Attribute, attribute, character->attributes)
        PUSH(checker->arena, fields.all, (Field){&attribute->decl, attribute->type, attribute->size > 0});
    read_arguments(context, &fields, element_setting(element, "with"), &action->arguments);
    imply_position(context, action, element_setting(element, "at"));
    return action;
}
