/* What a name or a dotted name means in an expression. What the designer declared comes before the language's own
 * words, so that a word which a later version adds breaks no table. */
#include "check/checker.h"

const char *dotted_name(Arena *arena, const Node *node) {
    if (node->kind == NODE_NAME) return node->text;
    const char *head = node->kind == NODE_MEMBER ? dotted_name(arena, node->children.items[0]) : NULL;
    return head ? arena_format(arena, "%s.%s", head, node->text) : NULL;
}

const Attribute *own_attribute(const Context *context, const char *name) {
    return context->character ? map_get(&character_source(context->character)->attributes, name) : NULL;
}

const Cooldown *own_cooldown(const Context *context, const char *name) {
    return context->character ? map_get(&character_source(context->character)->cooldowns, name) : NULL;
}

static void *find_own(const Context *context, const Map *table, const char *what, const char *name, Span span) {
    Checker *checker = context->checker;
    if (is_lost(context)) return table ? map_get(table, name) : NULL;
    if (table) return find_named(checker, table, what, name, span);
    HINT(checker,
         REPORT(checker, UNKNOWN_NAME, span, "this stands in no character, so there is no %s `%s`", what, name),
         "give its state of=\"...\", with the character that has it");
    return NULL;
}

const Attribute *find_attribute(const Context *context, const char *name, Span span) {
    const Attribute *attribute =
        find_own(context, context->character ? &character_source(context->character)->attributes : NULL, "attribute",
                 name, span);
    if (attribute) type_attribute(context->checker, attribute, span);
    return attribute;
}

const Cooldown *find_cooldown(const Context *context, const char *name, Span span) {
    return find_own(context, context->character ? &character_source(context->character)->cooldowns : NULL, "cooldown",
                    name, span);
}

static Expr *refuse_list(const Context *context, const char *name, Span span) {
    HINT(context->checker, REPORT(context->checker, TYPE, span, "`%s` is a list, not one value", name),
         "write `%s[0]` or `count(%s)`", name, name);
    return error_expr(context, span);
}

Expr *attribute_expr(const Context *context, const Attribute *attribute, Span span) {
    type_attribute(context->checker, attribute, span);
    if (attribute->size) return refuse_list(context, attribute->decl.name, span);
    if (attribute->type.kind == TYPE_ERROR) return error_expr(context, span);
    Expr *expr = new_expr(context, EXPR_ATTRIBUTE, attribute->type, span);
    expr->attribute = attribute;
    return allow(context, READS_ATTRIBUTES, attribute->decl.name, expr);
}

/* NULL if no `let`, parameter, variable, attribute or constant has the name. */
static Expr *declared_value(const Context *context, const char *name, Span span) {
    for (const LocalLink *link = context->locals; link; link = link->outer) {
        if (strcmp(link->local->name, name) != 0) continue;
        Expr *expr = new_expr(context, EXPR_LOCAL, link->local->type, span);
        expr->local = link->local;
        return expr;
    }
    const Variable *variable = context->variables ? map_get(context->variables, name) : NULL;
    if (variable) {
        Expr *expr = new_expr(context, EXPR_VARIABLE, variable->type, span);
        expr->variable = variable;
        return variable->size ? refuse_list(context, name, span) : expr;
    }
    if (own_attribute(context, name)) return attribute_expr(context, own_attribute(context, name), span);
    ConstantSource *source = map_get(&context->checker->constants, name);
    if (!source) return NULL;
    check_constant(context->checker, source, span);
    if (source->constant.is_list) return refuse_list(context, name, span);
    if (source->lazy.progress != CHECKED) return error_expr(context, span);
    Expr *expr = constant_expr(context, source->constant.type, source->constant.values.items[0], span);
    expr->unfolded = source->constant.written;
    return expr;
}

typedef enum Need {
    NEEDS_NOTHING,
    NEEDS_ENTITY,
    NEEDS_STATE,
    NEEDS_AGE,
    NEEDS_FRAME,
    NEEDS_INPUT,
    NEEDS_EXIT,
    NEEDS_DONE
} Need;

static const struct Builtin {
    const char *name;
    ExprKind kind;
    TypeKind type;
    Need need;
    uint32_t reads;
} BUILTINS[] = {
    {"true", EXPR_CONSTANT, TYPE_BOOL, NEEDS_NOTHING, 0},
    {"false", EXPR_CONSTANT, TYPE_BOOL, NEEDS_NOTHING, 0},
    {"none", EXPR_CONSTANT, TYPE_ENTITY, NEEDS_NOTHING, 0},
    {"now", EXPR_NOW, TYPE_TIME, NEEDS_NOTHING, READS_CLOCK},
    {"self", EXPR_SELF, TYPE_ENTITY, NEEDS_ENTITY, READS_IDENTITY},
    {"owner", EXPR_OWNER, TYPE_ENTITY, NEEDS_ENTITY, READS_IDENTITY},
    {"depth", EXPR_DEPTH, TYPE_NUMBER, NEEDS_ENTITY, READS_STACK},
    {"source", EXPR_SOURCE, TYPE_ENTITY, NEEDS_STATE, READS_IDENTITY},
    {"elapsed", EXPR_ELAPSED, TYPE_TIME, NEEDS_AGE, READS_CLOCK},
    {"time_left", EXPR_TIME_LEFT, TYPE_TIME, NEEDS_FRAME, READS_CLOCK},
    {"stacks", EXPR_STACKS, TYPE_NUMBER, NEEDS_FRAME, 0},
    {"sender", EXPR_SENDER, TYPE_ENTITY, NEEDS_INPUT, 0},
    {"reason", EXPR_REASON, TYPE_ENUM, NEEDS_EXIT, 0},
    {"succeeded", EXPR_SUCCEEDED, TYPE_BOOL, NEEDS_DONE, 0},
};

/* NULL if the context has it, else where it can be used. */
static const char *lacks(const Context *context, Need need) {
    bool on_floor = context->state && context->state->decl.id > context->checker->model->states.count;
    switch (need) {
    case NEEDS_ENTITY: return context->outside ? "in the tables; here, name the entity" : NULL;
    case NEEDS_STATE: return context->state ? NULL : "in a state; a function can take it as a parameter";
    case NEEDS_AGE: return context->in_frame || on_floor ? NULL : "in a state's transitions and actions";
    case NEEDS_FRAME: return context->in_frame ? NULL : "in a state's transitions, actions and modifiers";
    case NEEDS_INPUT: return context->inputs || context->incoming ? NULL : "where an input is being taken";
    case NEEDS_EXIT: return context->exiting ? NULL : "in <exit>";
    case NEEDS_DONE: return context->done ? NULL : "in a `done` transition";
    default: return NULL;
    }
}

static Expr *builtin_value(const Context *context, const char *name, Span span) {
    for (const struct Builtin *builtin = BUILTINS; builtin < BUILTINS + COUNT_OF(BUILTINS); builtin++) {
        if (strcmp(builtin->name, name) != 0) continue;
        const char *home = lacks(context, builtin->need);
        if (home) {
            HINT(context->checker, REPORT(context->checker, NOT_HERE, span, "`%s` has no value here", name),
                 "it can be used %s", home);
            return error_expr(context, span);
        }
        Expr *expr = new_expr(context, builtin->kind, (Type){.kind = builtin->type}, span);
        if (builtin->type == TYPE_ENUM) expr->type.enumeration = context->checker->model->enums.items[0];
        if (builtin->kind == EXPR_CONSTANT) expr->value = builtin == BUILTINS;
        if (builtin->kind == EXPR_ELAPSED) expr->state = context->state;
        return allow(context, builtin->reads, name, expr);
    }
    return NULL;
}

static Expr *state_value(const Context *context, const char *path, Span span) {
    const State *state = find_state(context, path, span, AS_TOP_LEVEL);
    return state ? constant_expr(context, TYPE_OF(STATE), state->decl.id, span) : error_expr(context, span);
}

static bool has_parameter(const Context *context, const char *name) {
    return context->inputs && context->inputs->count &&
           parameter_index(&context->inputs->items[0]->parameters, name) >= 0;
}

/* What the name would mean if it were written a little differently. */
static const char *other_spelling(const Context *context, const char *name) {
    Checker *checker = context->checker;
    if (has_parameter(context, name)) return arena_format(checker->arena, "input.%s", name);
    if (own_cooldown(context, name)) return arena_format(checker->arena, "ready(%s)", name);
    const Callable *callable = find_callable(context, name);
    if (callable) return arena_format(checker->arena, callable->kind == CALLABLE_SELECTOR ? "first(%s)" : "%s()", name);
    if (context->expected.kind == TYPE_TEXT) return arena_format(checker->arena, "'%s'", name);
    EACH (Enum, enumeration, checker->model->enums)
        EACH (const char, value, enumeration->values)
            if (strcmp(value, name) == 0) return arena_format(checker->arena, "%s.%s", enumeration->decl.name, name);
    return map_get(&checker->state_words, name) ? arena_format(checker->arena, "has(%s)", name) : NULL;
}

static Names visible_names(const Context *context) {
    Checker *checker = context->checker;
    Names known = {0};
    for (const LocalLink *link = context->locals; link; link = link->outer)
        PUSH(checker->arena, known, link->local->name);
    if (context->variables) add_names(checker, &known, context->variables);
    if (context->character) add_names(checker, &known, &character_source(context->character)->attributes);
    add_names(checker, &known, &checker->constants);
    add_names(checker, &known, &checker->enums);
    for (size_t i = 0; i < COUNT_OF(BUILTINS); i++) PUSH(checker->arena, known, BUILTINS[i].name);
    PUSH(checker->arena, known, "input");
    if (context->expected.kind == TYPE_STATE) add_names(checker, &known, &checker->states_by_name);
    return known;
}

static Expr *report_unknown(const Context *context, const char *name, Span span) {
    Checker *checker = context->checker;
    if (is_lost(context)) return error_expr(context, span);
    Diagnostic *diagnostic = REPORT(checker, UNKNOWN_NAME, span, "`%s` is not known here", name);
    if (!diagnostics_can_suggest(checker->diagnostics)) return error_expr(context, span);
    const char *meant = other_spelling(context, name);
    bool elsewhere = map_get(&checker->attributes_by_name, name);
    if (meant)
        HINT(checker, diagnostic, "did you mean `%s`?", meant);
    else if (elsewhere && context->outside)
        HINT(checker, diagnostic, "say whose, as in `a.%s`", name);
    else if (elsewhere && context->state && !context->character)
        HINT(checker, diagnostic, "to read an attribute, give this state of=\"...\" with the character that has it");
    else if (!report_nearest(checker->diagnostics, diagnostic, name, visible_names(context)))
        HINT(checker, diagnostic, "%s",
             elsewhere ? "it is an attribute of another character"
                       : "declare it as an <attribute>, a <var> or a <const>");
    return error_expr(context, span);
}

Expr *check_name(const Context *context, const Node *node) {
    Expr *expr = declared_value(context, node->text, node->span);
    if (!expr) expr = builtin_value(context, node->text, node->span);
    if (expr) return expr;
    if (map_get(&context->checker->states_by_name, node->text) && context->expected.kind != TYPE_TEXT)
        return state_value(context, node->text, node->span);
    return report_unknown(context, node->text, node->span);
}

static void report_missing_parameter(const Context *context, const Input *input, const char *name, Span span) {
    Checker *checker = context->checker;
    Diagnostic *diagnostic =
        REPORT(checker, UNKNOWN_NAME, span, "the input `%s` has no parameter `%s`", input->decl.name, name);
    Names known = {0};
    EACH (Parameter, parameter, input->parameters) PUSH(checker->arena, known, parameter->decl.name);
    if (!report_nearest(checker->diagnostics, diagnostic, name, known))
        HINT(checker, diagnostic, "%s",
             context->inputs->count > 1 ? "with several inputs, it must be common to all"
                                        : "declare it with <param> in that <input>");
}

Expr *check_parameter(const Context *context, const char *name, Span span) {
    Checker *checker = context->checker;
    if (context->incoming && strcmp(name, "for") == 0) return new_expr(context, EXPR_INPUT_FOR, TYPE_OF(TIME), span);
    if (!context->inputs) {
        HINT(checker, REPORT(checker, NOT_HERE, span, "`input.%s` has no value here", name), "%s",
             context->incoming ? "an `incoming` transition has only `input.for`"
                               : "no input is being taken; keep the value in a <var> when one is");
        return error_expr(context, span);
    }
    Expr *expr = new_expr(context, EXPR_PARAMETER, TYPE_OF(ERROR), span);
    expr->parameter.name = name;
    expr->parameter.inputs = context->inputs;
    EACH (Input, input, *context->inputs) {
        int index = parameter_index(&input->parameters, name);
        if (index < 0) report_missing_parameter(context, input, name, span);
        Type type = index < 0 ? TYPE_OF(ERROR) : input->parameters.items[index]->type;
        if (type.kind == TYPE_ERROR) return error_expr(context, span);
        if (expr->type.kind != TYPE_ERROR && !type_equal(type, expr->type)) {
            REPORT(checker, TYPE, span, "`%s` is a `%s` in `%s`, but a `%s` in another of these inputs", name,
                   type_name(type), input->decl.name, type_name(expr->type));
            return error_expr(context, span);
        }
        expr->type = type;
    }
    return expr;
}

static Expr *enum_value(const Context *context, const Enum *enumeration, const Node *node) {
    Checker *checker = context->checker;
    for (uint32_t i = 0; i < enumeration->values.count; i++)
        if (strcmp(enumeration->values.items[i], node->text) == 0)
            return constant_expr(context, (Type){TYPE_ENUM, enumeration}, i, node->span);
    Diagnostic *diagnostic =
        REPORT(checker, UNKNOWN_NAME, node->name_span, "`%s` has no value `%s`", enumeration->decl.name, node->text);
    report_nearest(checker->diagnostics, diagnostic, node->text, enumeration->values);
    return error_expr(context, node->span);
}

const Character *known_character(const Context *context, const Expr *entity) {
    if (entity->kind == EXPR_FIRST) return entity->selection->it->character;
    return entity->kind == EXPR_LOCAL  ? entity->local->character
           : entity->kind == EXPR_SELF ? context->character
                                       : NULL;
}

Expr *remote_expr(const Context *context, Expr *entity, const char *name, Span span) {
    Checker *checker = context->checker;
    if (is_error(entity)) return error_expr(context, span);
    bool is_depth = context->outside && strcmp(name, "depth") == 0 && !map_get(&checker->attributes_by_name, name);
    const Key *key = is_depth ? NULL : find_key(checker, known_character(context, entity), name, span);
    if (!is_depth && (!key || key->type.kind == TYPE_ERROR)) return error_expr(context, span);
    if (key && key->is_list) {
        REPORT(checker, TYPE, span, "`%s` is a list, %s", name,
               context->outside ? "not one value" : "which only its own entity can read");
        return error_expr(context, span);
    }
    Expr *expr = new_expr(context, is_depth ? EXPR_DEPTH : EXPR_REMOTE, key ? key->type : TYPE_OF(NUMBER), span);
    expr->key = key;
    expr->entity = entity;
    return allow(context, READS_OTHERS, name, expr);
}

static bool is_declared(const Context *context, const char *name) {
    for (const LocalLink *link = context->locals; link; link = link->outer)
        if (strcmp(link->local->name, name) == 0) return true;
    return (context->variables && map_get(context->variables, name)) || own_attribute(context, name);
}

Expr *check_member(const Context *context, const Node *node) {
    Checker *checker = context->checker;
    const Node *head = node->children.items[0], *root = head;
    while (root->kind == NODE_MEMBER) root = root->children.items[0];
    if (root->kind == NODE_NAME && !is_declared(context, root->text)) {
        const Enum *enumeration = map_get(&checker->enums, root->text);
        if (head == root && strcmp(root->text, "input") == 0) return check_parameter(context, node->text, node->span);
        if (head == root && enumeration) return enum_value(context, enumeration, node);
        if (map_get(&checker->characters, root->text) || map_get(&checker->states_by_name, root->text))
            return state_value(context, dotted_name(checker->arena, node), node->span);
    }
    return remote_expr(context, check_typed(context, head, TYPE_OF(ENTITY)), node->text, node->span);
}
