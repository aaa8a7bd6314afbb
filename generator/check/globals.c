/* The declarations of <tables> that hold no behaviour: constants, enums, inputs, rules and actions. */
#include "check/checker.h"

enum { DEFAULT_RULE_DEPTH = 8, MOST_RULE_DEPTH = 4096 };

static void declare_constant(Checker *checker, const Element *element) {
    ConstantSource *source = NEW(checker->arena, ConstantSource);
    Decl *decl = &source->constant.decl;
    if (!read_decl(checker, element, decl) || !declare(checker, &checker->constants, "constant", decl)) return;
    check_not_hiding(checker, "constant", decl);
    source->lazy.element = element;
    source->constant.is_list = element_setting(element, "values");
    decl->id = checker->model->constants.count;
    PUSH(checker->arena, checker->model->constants, &source->constant);
}

static void declare_enum(Checker *checker, const Element *element) {
    Enum *enumeration = NEW(checker->arena, Enum);
    if (!read_decl(checker, element, &enumeration->decl)) return;
    if (strcmp(enumeration->decl.name, "Reason") == 0) {
        REPORT(checker, DUPLICATE, enumeration->decl.span, "`Reason` is the language's own enum; choose another name");
        return;
    }
    if (!declare(checker, &checker->enums, "enum", &enumeration->decl)) return;
    enumeration->decl.id = checker->model->enums.count;
    PUSH(checker->arena, checker->model->enums, enumeration);
    Map given = {0};
    Words words = read_plain_words(checker, element_setting(element, "values"));
    EACH (Word, word, words) {
        if (strchr(word->text, '.')) REPORT(checker, SYNTAX, word->span, "an enum's value is one name, without dots");
        if (map_get(&given, word->text)) REPORT(checker, DUPLICATE, word->span, "`%s` is listed twice", word->text);
        map_put(checker->arena, &given, word->text, word);
        PUSH(checker->arena, enumeration->values, word->text);
    }
}

static void declare_input(Checker *checker, const Element *element) {
    Model *model = checker->model;
    Input *input = NEW(checker->arena, Input);
    if (!read_decl(checker, element, &input->decl) || !declare(checker, &checker->inputs, "input", &input->decl))
        return;
    if (model->inputs.count == LIMIT_INPUTS)
        within_limit(checker, LIMIT_INPUTS + 1, LIMIT_INPUTS, "inputs", input->decl.span);
    input->decl.id = model->inputs.count;
    input->forced = setting_is(element_setting(element, "forced"), "true");
    Words tags = read_plain_words(checker, element_setting(element, "tags"));
    EACH (Word, tag, tags) PUSH(checker->arena, input->tags, tag->text);
    PUSH(checker->arena, model->inputs, input);
}

static void declare_action(Checker *checker, const Element *element) {
    Model *model = checker->model;
    GameAction *action = NEW(checker->arena, GameAction);
    if (!read_decl(checker, element, &action->decl) || !declare(checker, &checker->actions, "action", &action->decl))
        return;
    if (model->game_actions.count == LIMIT_ACTIONS)
        within_limit(checker, LIMIT_ACTIONS + 1, LIMIT_ACTIONS, "actions", action->decl.span);
    action->decl.id = model->game_actions.count;
    action->async = setting_is(element_setting(element, "async"), "true");
    action->only_server = setting_is(element_setting(element, "only"), "server");
    action->only_client = setting_is(element_setting(element, "only"), "client");
    PUSH(checker->arena, model->game_actions, action);
}

void declare_global(Checker *checker, const Element *element) {
    if (is_element(element, "const")) declare_constant(checker, element);
    if (is_element(element, "enum")) declare_enum(checker, element);
    if (is_element(element, "input")) declare_input(checker, element);
    if (is_element(element, "action")) declare_action(checker, element);
    declare_callable(checker, element, NULL);
}

/* In `0 1s 2s` the first that is not `0` or `none` gives the type. */
static Type type_of_items(Exprs items) {
    EACH (Expr, item, items)
        if (item->kind != EXPR_CONSTANT || item->value ||
            (item->type.kind != TYPE_NUMBER && item->type.kind != TYPE_ENTITY))
            return item->type;
    return items.count ? items.items[0]->type : TYPE_OF(ERROR);
}

static void check_constant_list(const Context *context, const Element *element, Constant *constant) {
    Checker *checker = context->checker;
    const Snippet *values = element_setting(element, "values"), *type = element_setting(element, "type");
    Nodes nodes = {0};
    Exprs items = {0};
    refuse_setting(checker, element, "value", "cannot go with `values`");
    if (!parse_value_list(checker->diagnostics, values, &nodes)) return;
    if (!within_limit(checker, nodes.count, LIMIT_LIST_SIZE, "items in a list", values->span)) return;
    EACH (Node, node, nodes) {
        Expr *item = check_node(context, node);
        PUSH(checker->arena, items, item);
    }
    constant->type = type ? read_type(checker, type) : type_of_items(items);
    EACH (Expr, item, items) {
        const Expr *checked = require_constant(context, require_type(context, item, constant->type));
        PUSH(checker->arena, constant->values, is_error(checked) ? 0 : checked->value);
    }
}

void check_constant(Checker *checker, ConstantSource *source, Span used) {
    Constant *constant = &source->constant;
    const Element *element = source->lazy.element;
    if (!begin_lazy(checker, &source->lazy, &constant->decl, used)) return;
    Context context = constant_context(checker);
    if (constant->is_list) {
        check_constant_list(&context, element, constant);
    } else {
        Type type = {0};
        const Expr *value = require_constant(&context, read_value(&context, element, &type));
        if (!value && !element->damaged)
            REPORT(checker, MISSING_SETTING, element->span, "<const> needs `value` or `values`");
        constant->written = value;
        constant->type = is_error(value) ? TYPE_OF(ERROR) : type;
        PUSH(checker->arena, constant->values, is_error(value) ? 0 : value->value);
    }
    end_lazy(checker, &source->lazy);
}

void check_parameters(Checker *checker, const Element *element, Parameters *parameters, bool as_locals) {
    Context context = constant_context(checker);
    Map names = {0};
    EACH (Element, child, element->children) {
        Parameter *parameter = NEW(checker->arena, Parameter);
        if (!read_decl(checker, child, &parameter->decl) || !declare(checker, &names, "parameter", &parameter->decl))
            continue;
        if (!within_limit(checker, parameters->count + 1, LIMIT_PARAMETERS, "parameters", child->span)) return;
        parameter->decl.id = parameters->count;
        parameter->value = require_constant(&context, read_value(&context, child, &parameter->type));
        if (as_locals)
            parameter->local = new_local(checker, parameter->decl.name, parameter->type, parameter->decl.span);
        PUSH(checker->arena, *parameters, parameter);
    }
}

/* What an element declared; NULL if it was a duplicate, or had no usable name. */
static void *declared_by(Checker *checker, const Map *table, const Element *element) {
    const Snippet *setting = element_setting(element, "name");
    const char *name = setting ? parse_name(checker->diagnostics, setting) : NULL;
    Decl *decl = name ? map_get(table, name) : NULL;
    return decl && decl->span.source == setting->span.source && decl->span.start == setting->span.start ? decl : NULL;
}

static void check_input(Checker *checker, const Element *element, Input *input) {
    const Snippet *pattern = element_setting(element, "pattern"), *gap = element_setting(element, "gap");
    check_parameters(checker, element, &input->parameters, false);
    input->buffer = read_ticks_setting(checker, element_setting(element, "buffer"));
    input->priority = (int32_t)read_whole(checker, element_setting(element, "priority"), -INT32_MAX, INT32_MAX, 0);
    if (!pattern) {
        refuse_setting(checker, element, "gap", "means nothing without a `pattern`");
        return;
    }
    input->pattern = NEW(checker->arena, Pattern);
    *input->pattern = (Pattern){.text = pattern->text, .has_gap = gap, .gap = read_ticks_setting(checker, gap)};
    PatternSource source = {input, pattern};
    PUSH(checker->arena, checker->patterns, arena_copy(checker->arena, &source, sizeof source));
}

static void check_rule(Checker *checker, const Element *element) {
    Decl *decl = NEW(checker->arena, Decl);
    if (!read_decl(checker, element, decl) || !element_setting(element, "is")) return;
    RuleSource rule = {
        decl->name, decl->span, element_setting(element, "is"),
        (uint32_t)read_whole(checker, element_setting(element, "depth"), 1, MOST_RULE_DEPTH, DEFAULT_RULE_DEPTH)};
    PUSH(checker->arena, checker->rules, arena_copy(checker->arena, &rule, sizeof rule));
}

void check_globals(Checker *checker, const Document *document) {
    EACH (Constant, constant, checker->model->constants) check_constant(checker, (ConstantSource *)constant, (Span){0});
    EACH (Element, element, document->declarations) {
        Input *input = is_element(element, "input") ? declared_by(checker, &checker->inputs, element) : NULL;
        GameAction *action = is_element(element, "action") ? declared_by(checker, &checker->actions, element) : NULL;
        if (input) check_input(checker, element, input);
        if (action) check_parameters(checker, element, &action->parameters, false);
        if (is_element(element, "rule")) check_rule(checker, element);
    }
}
