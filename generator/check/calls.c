/* Calls in expressions: the designer's functions and queries, the language's own, and questions put to an entity. */
#include "check/checker.h"

typedef struct Call Call;

typedef struct Builtin {
    const char *name;
    uint32_t least, most;
    Expr *(*check)(const Call *call);
    int detail;    /* a pda_op, a FrameQuery, a CooldownQuery or an ExprKind */
    bool of_other; /* it may follow an entity and a dot */
} Builtin;

struct Call {
    const Context *context;
    const Node *node;
    const Builtin *builtin;
    Node *const *arguments;
    uint32_t count;
    Expr *entity;
};

static Expr *failed(const Call *call) {
    return error_expr(call->context, call->node->span);
}

static Expr *result(const Call *call, ExprKind kind, Type type) {
    Expr *expr = new_expr(call->context, kind, type, call->node->span);
    expr->entity = call->entity;
    return expr;
}

static Expr *with_operand(const Call *call, Expr *expr, Expr *operand) {
    PUSH(call->context->checker->arena, expr->operands, operand);
    return is_error(operand) ? failed(call) : expr;
}

static Expr *with_operands_of(const Call *call, Expr *expr, Type type) {
    for (uint32_t i = 0; i < call->count; i++)
        expr = with_operand(call, expr, check_typed(call->context, call->arguments[i], type));
    return expr;
}

static Expr *reading(const Call *call, uint32_t reads, Expr *expr) {
    Checker *checker = call->context->checker;
    if (call->context->outside && !call->entity && reads & READS_STACK) {
        HINT(checker, REPORT(checker, NOT_HERE, expr->span, "`%s` needs an entity here", call->builtin->name),
             "say whose, as in `a.%s(...)`", call->builtin->name);
        return failed(call);
    }
    return allow(call->context, call->entity ? READS_OTHERS : reads, call->builtin->name, expr);
}

/* ---- Arithmetic ---- */

static Expr *apply(const Call *call, Expr *const *operands, uint32_t count) {
    Expr *expr = result(call, EXPR_OPERATOR, operands[0]->type);
    expr->op = (pda_op)call->builtin->detail;
    for (uint32_t i = 0; i < count; i++) PUSH(call->context->checker->arena, expr->operands, operands[i]);
    return fold(call->context, expr);
}

/* All numbers or all times. `min` and `max` take any count of them. */
static Expr *check_alike(const Call *call) {
    Expr *operands[LIMIT_PARAMETERS] = {0};
    uint32_t count = call->count;
    if (!count) return failed(call);
    uint32_t typical = 0;
    for (uint32_t i = 0; i < count; i++) {
        operands[i] = require_quantity(call->context, check_node(call->context, call->arguments[i]));
        if (operands[i]->type.kind == TYPE_TIME) typical = i;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!unify(call->context, operands[typical], operands[i], operands[i]->span, "mix")) return failed(call);
    if (call->builtin->least == call->builtin->most) return apply(call, operands, count);
    for (uint32_t i = 1; i < count; i++) operands[i] = apply(call, operands + i - 1, 2);
    return operands[count - 1];
}

static Expr *check_of_numbers(const Call *call) {
    Expr *expr = result(call, EXPR_OPERATOR, TYPE_OF(NUMBER));
    expr->op = (pda_op)call->builtin->detail;
    expr = with_operands_of(call, expr, TYPE_OF(NUMBER));
    return is_error(expr) ? expr : fold(call->context, expr);
}

static Expr *check_if(const Call *call) {
    Expr *condition = check_typed(call->context, call->arguments[0], TYPE_OF(BOOL));
    Expr *yes = check_node(call->context, call->arguments[1]), *no = check_node(call->context, call->arguments[2]);
    if (!unify(call->context, yes, no, no->span, "choose between") || is_error(condition)) return failed(call);
    return fold(call->context,
                with_operand(call,
                             with_operand(call, with_operand(call, result(call, EXPR_IF, yes->type), condition), yes),
                             no));
}

static Expr *check_draw(const Call *call) {
    ExprKind kind = (ExprKind)call->builtin->detail;
    return reading(call, READS_DRAWS,
                   with_operands_of(call, result(call, kind, kind == EXPR_CHANCE ? TYPE_OF(BOOL) : TYPE_OF(NUMBER)),
                                    TYPE_OF(NUMBER)));
}

/* ---- Names as arguments ---- */

static const char *name_argument(const Call *call, const char *what) {
    const Node *node = call->arguments[0];
    if (node->kind == NODE_NAME) return node->text;
    REPORT(call->context->checker, SYNTAX, node->span, "`%s` takes the name of %s", call->builtin->name, what);
    return NULL;
}

static Expr *check_base(const Call *call) {
    const char *name = name_argument(call, "an own attribute");
    const Attribute *attribute = name ? find_attribute(call->context, name, call->arguments[0]->span) : NULL;
    Expr *expr = attribute ? attribute_expr(call->context, attribute, call->node->span) : failed(call);
    if (!is_error(expr)) expr->kind = EXPR_BASE;
    return expr;
}

static Expr *check_got(const Call *call) {
    Checker *checker = call->context->checker;
    const char *name = name_argument(call, "an input");
    Expr *expr = result(call, EXPR_GOT, TYPE_OF(BOOL));
    expr->input = name ? find_named(checker, &checker->inputs, "input", name, call->arguments[0]->span) : NULL;
    if (!expr->input) return failed(call);
    if (call->context->inputs) return expr;
    HINT(checker, REPORT(checker, NOT_HERE, expr->span, "`got` has no value here"),
         "it can be used where an input is being taken");
    return failed(call);
}

static Expr *check_is(const Call *call) {
    Checker *checker = call->context->checker;
    const char *name = name_argument(call, "a character");
    Expr *expr = result(call, EXPR_IS, TYPE_OF(BOOL));
    expr->character =
        name ? find_named(checker, &checker->characters, "character", name, call->arguments[0]->span) : NULL;
    if (!call->entity) REPORT(checker, SYNTAX, expr->span, "`is` follows an entity, as in `sender.is(Unit)`");
    return expr->character && call->entity ? reading(call, READS_OTHERS, expr) : failed(call);
}

static Expr *check_exists(const Call *call) {
    Expr *expr = result(call, EXPR_EXISTS, TYPE_OF(BOOL));
    expr->entity = check_typed(call->context, call->arguments[0], TYPE_OF(ENTITY));
    return is_error(expr->entity) ? failed(call) : reading(call, READS_OTHERS, expr);
}

static Expr *check_distance(const Call *call) {
    return reading(call, READS_OTHERS,
                   with_operands_of(call, result(call, EXPR_DISTANCE, TYPE_OF(NUMBER)), TYPE_OF(ENTITY)));
}

/* ---- Frames, cooldowns and lists ---- */

static bool add_match_word(Checker *checker, Words *words, const Node *node) {
    Word word = {.span = node->span, .excluded = node->kind == NODE_EXCLUDE};
    if (word.excluded) node = node->children.items[0];
    word.text = node->kind == NODE_STAR ? "*" : dotted_name(checker->arena, node);
    if (word.text)
        PUSH(checker->arena, *words, arena_copy(checker->arena, &word, sizeof word));
    else
        REPORT(checker, SYNTAX, node->span, "expected a state's name, a tag or `*`");
    return word.text;
}

static const Match *check_match(Checker *checker, const Node *node) {
    Words words = {0};
    if (node->kind != NODE_MATCHES && !add_match_word(checker, &words, node)) return NULL;
    for (uint32_t i = 0; node->kind == NODE_MATCHES && i < node->children.count; i++)
        if (!add_match_word(checker, &words, node->children.items[i])) return NULL;
    return resolve_match(checker, words, false);
}

static Expr *check_frames(const Call *call) {
    FrameQuery query = (FrameQuery)call->builtin->detail;
    TypeKind type = query == FRAMES_REMAINING                    ? TYPE_TIME
                    : query == FRAMES_HAS || query == FRAMES_TOP ? TYPE_BOOL
                                                                 : TYPE_NUMBER;
    Expr *expr = result(call, EXPR_FRAMES, (Type){.kind = type});
    expr->frames.query = query;
    expr->frames.match = check_match(call->context->checker, call->arguments[0]);
    if (call->count > 1) expr->frames.source = check_typed(call->context, call->arguments[1], TYPE_OF(ENTITY));
    if (!expr->frames.match || (call->count > 1 && is_error(expr->frames.source))) return failed(call);
    return reading(call, READS_STACK | (query == FRAMES_REMAINING ? READS_CLOCK : 0), expr);
}

static Expr *cooldown_expr(const Call *call, CooldownQuery query) {
    const Context *context = call->context;
    Checker *checker = context->checker;
    const char *name = name_argument(call, "a cooldown");
    Span span = call->arguments[0]->span;
    if (call->entity && !context->outside) {
        HINT(checker, REPORT(checker, NOT_HERE, call->node->span, "an entity's cooldowns cannot be read from outside"),
             "have it keep what others need in an attribute");
        return failed(call);
    }
    Expr *expr = result(call, EXPR_COOLDOWN,
                        query == COOLDOWN_READY     ? TYPE_OF(BOOL)
                        : query == COOLDOWN_CHARGES ? TYPE_OF(NUMBER)
                                                    : TYPE_OF(TIME));
    expr->cooldown.query = query;
    if (name && context->outside)
        expr->cooldown.key = find_named(checker, &checker->cooldown_keys, "cooldown", name, span);
    if (name && !context->outside) expr->cooldown.own = find_cooldown(context, name, span);
    if (expr->cooldown.own) expr->cooldown.key = expr->cooldown.own->key;
    return expr->cooldown.key ? reading(call, READS_STACK | (query == COOLDOWN_REMAINING ? READS_CLOCK : 0), expr)
                              : failed(call);
}

static Expr *check_cooldown(const Call *call) {
    return cooldown_expr(call, (CooldownQuery)call->builtin->detail);
}

static Expr *check_remaining(const Call *call) {
    const Context *context = call->context;
    const char *name = call->count == 1 && call->arguments[0]->kind == NODE_NAME ? call->arguments[0]->text : "";
    Context whose = {.character = call->entity ? known_character(context, call->entity) : context->character};
    bool is_state = map_get(&context->checker->state_words, name);
    bool is_cooldown = is_state ? own_cooldown(&whose, name) && (!call->entity || context->outside)
                                : map_get(&context->checker->cooldown_keys, name) != NULL;
    return is_cooldown ? cooldown_expr(call, COOLDOWN_REMAINING) : check_frames(call);
}

static Expr *selection_expr(const Call *call, ExprKind kind) {
    Selection *selection = check_selection(call->context, call->arguments[0]);
    if (!selection) return failed(call);
    Context inner = *call->context;
    add_local(&inner, selection->it);
    if (call->count > 1) selection->filter = check_typed(&inner, call->arguments[1], TYPE_OF(BOOL));
    if (call->count > 1 && is_error(selection->filter)) return failed(call);
    Expr *expr = result(call, kind, kind == EXPR_COUNT ? TYPE_OF(NUMBER) : selection->it->type);
    expr->selection = selection;
    return fold(call->context, expr);
}

static Expr *check_count(const Call *call) {
    return !call->entity && is_selection(call->context, call->arguments[0]) ? selection_expr(call, EXPR_COUNT)
                                                                            : check_frames(call);
}

static Expr *check_first(const Call *call) {
    return selection_expr(call, EXPR_FIRST);
}

static Expr *check_contains(const Call *call) {
    Type item;
    Expr *expr = result(call, EXPR_CONTAINS, TYPE_OF(BOOL));
    expr->list = check_list(call->context, call->arguments[0], &item);
    if (!expr->list) return failed(call);
    expr = with_operand(call, expr, check_typed(call->context, call->arguments[1], item));
    return is_error(expr) ? expr : fold(call->context, expr);
}

static const Builtin BUILTINS[] = {
    {"min", 2, LIMIT_PARAMETERS, check_alike, PDA_OP_MIN, false},
    {"max", 2, LIMIT_PARAMETERS, check_alike, PDA_OP_MAX, false},
    {"abs", 1, 1, check_alike, PDA_OP_ABS, false},
    {"floor", 1, 1, check_alike, PDA_OP_FLOOR, false},
    {"ceil", 1, 1, check_alike, PDA_OP_CEIL, false},
    {"round", 1, 1, check_alike, PDA_OP_ROUND, false},
    {"mod", 2, 2, check_alike, PDA_OP_MOD, false},
    {"clamp", 3, 3, check_alike, PDA_OP_CLAMP, false},
    {"sqrt", 1, 1, check_of_numbers, PDA_OP_SQRT, false},
    {"sin", 1, 1, check_of_numbers, PDA_OP_SIN, false},
    {"cos", 1, 1, check_of_numbers, PDA_OP_COS, false},
    {"atan2", 2, 2, check_of_numbers, PDA_OP_ATAN2, false},
    {"if", 3, 3, check_if, 0, false},
    {"random", 1, 1, check_draw, EXPR_RANDOM, false},
    {"chance", 1, 1, check_draw, EXPR_CHANCE, false},
    {"base", 1, 1, check_base, 0, false},
    {"got", 1, 1, check_got, 0, false},
    {"exists", 1, 1, check_exists, 0, false},
    {"distance", 2, 2, check_distance, 0, false},
    {"first", 1, 2, check_first, 0, false},
    {"contains", 2, 2, check_contains, 0, false},
    {"is", 1, 1, check_is, 0, true},
    {"has", 1, 2, check_frames, FRAMES_HAS, true},
    {"top", 1, 2, check_frames, FRAMES_TOP, true},
    {"stacks", 1, 2, check_frames, FRAMES_STACKS, true},
    {"count", 1, 2, check_count, FRAMES_COUNT, true},
    {"remaining", 1, 2, check_remaining, FRAMES_REMAINING, true},
    {"ready", 1, 1, check_cooldown, COOLDOWN_READY, true},
    {"charges", 1, 1, check_cooldown, COOLDOWN_CHARGES, true},
};

/* ---- The designer's own ---- */

static bool check_argument_count(Checker *checker, const Node *node, const char *name, uint32_t least, uint32_t most) {
    uint32_t count = node->kind == NODE_CALL ? node->children.count - 1 : 0, wanted = count < least ? least : most;
    if (count >= least && count <= most) return true;
    REPORT(checker, ARGUMENTS, node->span, "`%s` takes %s%u value%s, but is given %u", name,
           least == most   ? ""
           : count < least ? "at least "
                           : "at most ",
           wanted, wanted == 1 ? "" : "s", count);
    return false;
}

bool check_operands(const Context *context, const Node *call, Callable *callable, Exprs *operands) {
    Checker *checker = context->checker;
    if (!check_callable(checker, callable, call->span)) return false;
    const Parameters *parameters = callable->parameters;
    uint32_t least = parameters->count;
    while (least && parameters->items[least - 1]->value) least--;
    if (!check_argument_count(checker, call, callable->decl.name, least, parameters->count)) return false;
    bool good = true;
    for (uint32_t i = 0; i < parameters->count; i++) {
        const Parameter *parameter = parameters->items[i];
        Expr *operand = i + 1 < call->children.count
                            ? check_typed(context, call->children.items[i + 1], parameter->type)
                            : parameter->value;
        PUSH(checker->arena, *operands, operand);
        good &= !is_error(operand);
    }
    if (context->inside && context->inside->height < callable->height) context->inside->height = callable->height;
    if (context->inside && context->inside->calls <= LIMIT_CALLS) context->inside->calls += 1 + callable->calls;
    return good && !is_error(allow(context, callable->reads, callable->decl.name,
                                   constant_expr(context, TYPE_OF(BOOL), 0, call->span)));
}

static Expr *check_own_call(const Call *call, Callable *callable) {
    Checker *checker = call->context->checker;
    Exprs operands = {0};
    if (callable->kind == CALLABLE_SELECTOR) {
        HINT(checker,
             REPORT(checker, TYPE, call->node->span, "`%s` gives several entities, not one value", callable->decl.name),
             "put it in first(...), count(...) or <each in>");
        return failed(call);
    }
    if (!check_operands(call->context, call->node, callable, &operands)) return failed(call);
    bool is_query = callable->kind == CALLABLE_QUERY;
    Expr *expr = result(call, is_query ? EXPR_QUERY : EXPR_CALL,
                        is_query ? callable->query.type : callable->function.body->type);
    expr->operands = operands;
    if (is_query)
        expr->query = &callable->query;
    else
        expr->function = &callable->function;
    return is_error(expr) ? failed(call) : fold(call->context, expr);
}

static Expr *report_unknown(const Call *call, const Node *callee) {
    Checker *checker = call->context->checker;
    if (is_lost(call->context)) return failed(call);
    Names known = {0};
    for (size_t i = 0; i < COUNT_OF(BUILTINS); i++)
        if (!call->entity || BUILTINS[i].of_other) PUSH(checker->arena, known, BUILTINS[i].name);
    if (!call->entity) add_names(checker, &known, &checker->callables);
    for (const Character *character = call->context->character; character && !call->entity;
         character = character->parent)
        add_names(checker, &known, &character_source(character)->callables);
    Diagnostic *diagnostic =
        REPORT(checker, UNKNOWN_NAME, callee->name_span,
               call->entity ? "an entity cannot be asked `%s`" : "there is no function or selector `%s`", callee->text);
    if (!report_nearest(checker->diagnostics, diagnostic, callee->text, known))
        HINT(checker, diagnostic, "%s",
             call->entity ? "it answers has, count, stacks, remaining, top and is"
                          : "declare it, or include the file that does");
    return failed(call);
}

Expr *check_call(const Context *context, const Node *node) {
    const Node *callee = node->children.items[0];
    Call call = {context, node, NULL, node->children.items + 1, node->children.count - 1, NULL};
    if (callee->kind == NODE_MEMBER) {
        call.entity = check_typed(context, callee->children.items[0], TYPE_OF(ENTITY));
        if (is_error(call.entity)) return failed(&call);
    } else if (callee->kind != NODE_NAME) {
        REPORT(context->checker, SYNTAX, callee->span, "only a name can be called; to multiply, write `*`");
        return failed(&call);
    } else if (find_callable(context, callee->text)) {
        return check_own_call(&call, find_callable(context, callee->text));
    }
    for (call.builtin = BUILTINS; call.builtin < BUILTINS + COUNT_OF(BUILTINS); call.builtin++) {
        if (strcmp(call.builtin->name, callee->text) != 0 || (call.entity && !call.builtin->of_other)) continue;
        bool fits = check_argument_count(context->checker, node, callee->text, call.builtin->least, call.builtin->most);
        return fits ? call.builtin->check(&call) : failed(&call);
    }
    return report_unknown(&call, callee);
}
