/* Types expressions, and folds what is constant. Names are in names.c, calls in calls.c and lists in selections.c. */
#include "check/checker.h"
#include "model/evaluate.h"
#include "pda/pda.h"

enum { MILLISECONDS = 1000, PERCENT = 100 };

Context constant_context(Checker *checker) {
    return (Context){.checker = checker, .what = "a constant value"};
}

Expr *new_expr(const Context *context, ExprKind kind, Type type, Span span) {
    Expr *expr = NEW(context->checker->arena, Expr);
    *expr = (Expr){.kind = kind, .type = type, .span = span};
    return expr;
}

Expr *constant_expr(const Context *context, Type type, int64_t value, Span span) {
    Expr *expr = new_expr(context, EXPR_CONSTANT, type, span);
    expr->value = value;
    return expr;
}

Expr *error_expr(const Context *context, Span span) {
    return constant_expr(context, TYPE_OF(ERROR), 0, span);
}

Local *new_local(Checker *checker, const char *name, Type type, Span span) {
    Local local = {name, type, span, checker->model->local_count++, NULL};
    return arena_copy(checker->arena, &local, sizeof local);
}

void add_local(Context *context, const Local *local) {
    LocalLink link = {local, context->locals};
    context->locals = arena_copy(context->checker->arena, &link, sizeof link);
}

static const char *describe_reads(uint32_t reads) {
    if (reads & READS_CLOCK) return "a clock";
    if (reads & READS_DRAWS) return "a random draw";
    if (reads & READS_OTHERS) return "another entity, or this one as the tick began";
    if (reads & READS_QUERIES) return "the game's answer";
    return reads & READS_STACK ? "frames or cooldowns" : "the entity";
}

Expr *allow(const Context *context, uint32_t reads, const char *name, Expr *expr) {
    Checker *checker = context->checker;
    uint32_t refused = reads & ~context->allowed;
    if (context->inside) context->inside->reads |= reads;
    if (!refused || is_error(expr)) return expr;
    Diagnostic *diagnostic = REPORT(checker, NOT_HERE, expr->span, "%s cannot use `%s`, which reads %s", context->what,
                                    name, describe_reads(refused));
    if (context->allowed & READS_STACK && !(context->allowed & READS_CLOCK))
        HINT(checker, diagnostic,
             "a watch is checked only when its entity changes; give this <on> an `after` or an `every`");
    else if (context->allowed == READS_ATTRIBUTES)
        HINT(checker, diagnostic, "keep the value in an attribute or a variable, and read that");
    return error_expr(context, expr->span);
}

/* `0` is also a time, and `none` also a state. */
static bool adapt(Expr *expr, Type type) {
    if (type_equal(expr->type, type)) return true;
    bool fits = (expr->type.kind == TYPE_NUMBER && type.kind == TYPE_TIME) ||
                (expr->type.kind == TYPE_ENTITY && type.kind == TYPE_STATE);
    if (!fits || expr->kind != EXPR_CONSTANT || expr->value) return false;
    expr->type = type;
    return true;
}

static void hint_types(Checker *checker, Diagnostic *diagnostic, const Expr *expr, Type wanted) {
    if (expr->type.kind == TYPE_NUMBER && wanted.kind == TYPE_TIME && expr->kind == EXPR_CONSTANT) {
        const char *number = value_text(checker->model, expr->type, expr->value);
        HINT(checker, diagnostic, "give it a unit: `%ss` for seconds, `%sms`, or `%st` for ticks", number, number,
             number);
    } else if (expr->type.kind == TYPE_NUMBER && wanted.kind == TYPE_TIME) {
        HINT(checker, diagnostic, "multiply it by `1s` or `1t`");
    } else if (expr->type.kind == TYPE_TIME && wanted.kind == TYPE_NUMBER) {
        HINT(checker, diagnostic, "divide it by `1s` or `1t`");
    } else if (wanted.kind == TYPE_BOOL) {
        HINT(checker, diagnostic, "compare it with something, with `==`, `!=`, `gt` or `lt`");
    } else if (expr->type.kind == TYPE_BOOL) {
        HINT(checker, diagnostic, "if(condition, a, b) turns a condition into a value");
    } else if (wanted.kind == TYPE_ENUM && wanted.enumeration->values.count) {
        HINT(checker, diagnostic, "write a value such as `%s`", value_text(checker->model, wanted, 0));
    }
}

Expr *require_type(const Context *context, Expr *expr, Type type) {
    if (is_error(expr) || type.kind == TYPE_ERROR || adapt(expr, type)) return expr;
    Diagnostic *diagnostic =
        REPORT(context->checker, TYPE, expr->span, "expected a value of type `%s`, but this is of type `%s`",
               type_name(type), type_name(expr->type));
    hint_types(context->checker, diagnostic, expr, type);
    return error_expr(context, expr->span);
}

Expr *require_quantity(const Context *context, Expr *expr) {
    return expr->type.kind == TYPE_TIME ? expr : require_type(context, expr, TYPE_OF(NUMBER));
}

bool unify(const Context *context, Expr *a, Expr *b, Span span, const char *verb) {
    if (is_error(a) || is_error(b)) return false;
    if (adapt(a, b->type) || adapt(b, a->type)) return true;
    Diagnostic *diagnostic = REPORT(context->checker, TYPE, span, "cannot %s a `%s` and a `%s`", verb,
                                    type_name(a->type), type_name(b->type));
    bool blames_first = a->type.kind == TYPE_NUMBER && b->type.kind != TYPE_BOOL;
    hint_types(context->checker, diagnostic, blames_first ? a : b, (blames_first ? b : a)->type);
    return false;
}

Expr *fold(const Context *context, Expr *expr) {
    bool constant = true;
    EACH (Expr, operand, expr->operands) {
        if (is_error(operand)) return error_expr(context, expr->span);
        constant &= operand->kind == EXPR_CONSTANT;
    }
    int64_t value = 0;
    if (!constant || !evaluate(&(Evaluator){0}, expr, &value)) return expr;
    Expr *folded = constant_expr(context, expr->type, value, expr->span);
    folded->unfolded = expr;
    return folded;
}

Expr *require_constant(const Context *context, Expr *expr) {
    if (is_error(expr) || expr->kind == EXPR_CONSTANT) return expr;
    HINT(context->checker,
         REPORT(context->checker, NOT_CONSTANT, expr->span, "this has no value when the tables are built"),
         "it may use only constants and arithmetic, and may not divide by zero or go outside a list");
    return error_expr(context, expr->span);
}

static Expr *check_number(const Context *context, const Node *node) {
    int64_t rate = context->checker->model->tick_rate;
    switch (node->unit) {
    case UNIT_PERCENT: return constant_expr(context, TYPE_OF(NUMBER), node->value / PERCENT, node->span);
    case UNIT_TICKS: return constant_expr(context, TYPE_OF(TIME), node->value, node->span);
    case UNIT_SECONDS: return constant_expr(context, TYPE_OF(TIME), pda_mul_div(node->value, rate, 1), node->span);
    case UNIT_MILLISECONDS:
        return constant_expr(context, TYPE_OF(TIME),
                             pda_max(pda_mul_div(node->value, rate, MILLISECONDS), node->value > 0), node->span);
    default: return constant_expr(context, TYPE_OF(NUMBER), node->value, node->span);
    }
}

static Expr *check_text(const Context *context, const Node *node) {
    Checker *checker = context->checker;
    if (!within_limit(checker, (uint32_t)strlen(node->text), LIMIT_TEXT_BYTES, "bytes in a text", node->span))
        return error_expr(context, node->span);
    if (*node->text && !map_get(&checker->texts, node->text)) {
        map_put(checker->arena, &checker->texts, node->text, checker);
        PUSH(checker->arena, checker->model->texts, node->text);
    }
    return constant_expr(context, TYPE_OF(TEXT), pda_text_of(node->text), node->span);
}

static Expr *combine(const Context *context, const Node *node, ExprKind kind, pda_op op, Type type, Expr *a, Expr *b) {
    Expr *expr = new_expr(context, kind, type, node->span);
    expr->op = op;
    PUSH(context->checker->arena, expr->operands, a);
    if (b) PUSH(context->checker->arena, expr->operands, b);
    return fold(context, expr);
}

static Expr *check_product(const Context *context, const Node *node, Expr *a, Expr *b) {
    bool divides = node->kind == NODE_DIVIDE;
    if (is_error(a) || is_error(b)) return error_expr(context, node->span);
    int power = (a->type.kind == TYPE_TIME) + (b->type.kind == TYPE_TIME) * (divides ? -1 : 1);
    if (power == 0 || power == 1)
        return combine(context, node, EXPR_OPERATOR, divides ? PDA_OP_DIV : PDA_OP_MUL,
                       power ? TYPE_OF(TIME) : TYPE_OF(NUMBER), a, b);
    Diagnostic *diagnostic = REPORT(context->checker, TYPE, node->name_span, "%s",
                                    divides ? "cannot divide a number by a time" : "cannot multiply a time by a time");
    HINT(context->checker, diagnostic, "divide one time by `1s` or `1t` first, which gives a number");
    return error_expr(context, node->span);
}

static Expr *check_binary(const Context *context, const Node *node) {
    static const pda_op ops[] = {
        [NODE_EQUAL] = PDA_OP_EQ,         [NODE_UNEQUAL] = PDA_OP_NE,  [NODE_LESS] = PDA_OP_LT,
        [NODE_LESS_OR_EQUAL] = PDA_OP_LE, [NODE_GREATER] = PDA_OP_GT,  [NODE_GREATER_OR_EQUAL] = PDA_OP_GE,
        [NODE_ADD] = PDA_OP_ADD,          [NODE_SUBTRACT] = PDA_OP_SUB};
    Expr *a = check_node(context, node->children.items[0]), *b = check_node(context, node->children.items[1]);
    if (node->kind == NODE_AND || node->kind == NODE_OR) {
        a = require_type(context, a, TYPE_OF(BOOL));
        return combine(context, node, node->kind == NODE_AND ? EXPR_AND : EXPR_OR, 0, TYPE_OF(BOOL), a,
                       require_type(context, b, TYPE_OF(BOOL)));
    }
    if (node->kind != NODE_EQUAL && node->kind != NODE_UNEQUAL) {
        a = require_quantity(context, a);
        if (!is_error(a)) b = require_quantity(context, b);
    }
    if (node->kind >= NODE_MULTIPLY) return check_product(context, node, a, b);
    bool compares = node->kind < NODE_ADD;
    if (!unify(context, a, b, node->name_span, compares ? "compare" : node->kind == NODE_ADD ? "add" : "subtract"))
        return error_expr(context, node->span);
    return combine(context, node, EXPR_OPERATOR, ops[node->kind], compares ? TYPE_OF(BOOL) : a->type, a, b);
}

Expr *check_node(const Context *context, const Node *node) {
    Expr *operand = NULL;
    switch (node->kind) {
    case NODE_NUMBER: return check_number(context, node);
    case NODE_TEXT: return check_text(context, node);
    case NODE_NAME: return check_name(context, node);
    case NODE_MEMBER: return check_member(context, node);
    case NODE_INDEX: return check_index(context, node);
    case NODE_CALL: return check_call(context, node);
    case NODE_NEGATE:
        operand = require_quantity(context, check_node(context, node->children.items[0]));
        return combine(context, node, EXPR_OPERATOR, PDA_OP_NEG, operand->type, operand, NULL);
    case NODE_NOT:
        operand = check_typed(context, node->children.items[0], TYPE_OF(BOOL));
        return combine(context, node, EXPR_OPERATOR, PDA_OP_NOT, operand->type, operand, NULL);
    case NODE_STAR:
    case NODE_EXCLUDE:
    case NODE_MATCHES:
        REPORT(context->checker, SYNTAX, node->span, "a match is no value; it belongs in has(...) and its like");
        return error_expr(context, node->span);
    default: return check_binary(context, node);
    }
}

Expr *check_typed(const Context *context, const Node *node, Type type) {
    Context expecting = *context;
    expecting.expected = type;
    return require_type(context, check_node(&expecting, node), type);
}

Expr *read_expr(const Context *context, const Snippet *setting, Type type) {
    if (!setting) return NULL;
    const Node *node = parse_expression(context->checker->diagnostics, setting);
    Expr *expr = node ? check_typed(context, node, type) : error_expr(context, setting->span);
    expr->text = setting->text;
    return expr;
}

Expr *read_value(const Context *context, const Element *element, Type *type) {
    const Snippet *stated = element_setting(element, "type");
    if (stated) *type = read_type(context->checker, stated);
    Expr *value = read_expr(context, element_setting(element, "value"), *type);
    if (!stated && type->kind == TYPE_ERROR) *type = value ? value->type : TYPE_OF(NUMBER);
    return value;
}
