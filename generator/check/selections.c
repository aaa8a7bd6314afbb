/* Lists and selectors, as expressions and <each> name them. */
#include "check/checker.h"

static const Node *callee_of(const Node *node) {
    return node->kind == NODE_CALL ? node->children.items[0] : node;
}

static Callable *selector_named(const Context *context, const Node *node) {
    Callable *callable = callee_of(node)->kind == NODE_NAME ? find_callable(context, callee_of(node)->text) : NULL;
    return callable && callable->kind == CALLABLE_SELECTOR ? callable : NULL;
}

/* False if the name is no list. */
static bool named_list(const Context *context, const Node *node, List *list, Type *item) {
    Checker *checker = context->checker;
    const Variable *variable = context->variables ? map_get(context->variables, node->text) : NULL;
    const Attribute *attribute = own_attribute(context, node->text);
    ConstantSource *constant = map_get(&checker->constants, node->text);
    if (attribute) type_attribute(checker, attribute, node->span);
    if (constant) check_constant(checker, constant, node->span);
    if (variable && variable->size) {
        list->variable = variable;
        *item = variable->type;
    } else if (attribute && attribute->size) {
        list->attribute = attribute;
        *item = attribute->type;
    } else if (constant && constant->constant.is_list) {
        list->constant = &constant->constant;
        *item = constant->constant.type;
    }
    return list->variable || list->attribute || list->constant;
}

static bool is_remote_list(const Context *context, const Node *node) {
    if (!context->outside || node->kind != NODE_MEMBER) return false;
    EACH (Key, key, context->checker->model->attribute_keys)
        if (key->is_list && strcmp(key->name, node->text) == 0) return true;
    return false;
}

bool is_selection(const Context *context, const Node *node) {
    return node->kind == NODE_CALL || selector_named(context, node) || is_remote_list(context, node) ||
           (node->kind == NODE_NAME && named_list(context, node, &(List){0}, &(Type){0}));
}

static bool remote_list(const Context *context, const Node *node, List *list, Type *item) {
    list->entity = check_typed(context, node->children.items[0], TYPE_OF(ENTITY));
    if (!is_error(list->entity))
        list->key = find_key(context->checker, known_character(context, list->entity), node->text, node->span);
    if (list->key) *item = list->key->type;
    return !list->key || list->key->is_list;
}

const List *check_list(const Context *context, const Node *node, Type *item) {
    Checker *checker = context->checker;
    List *list = NEW(checker->arena, List);
    *item = TYPE_OF(ERROR);
    if (is_remote_list(context, node) ? remote_list(context, node, list, item)
                                      : node->kind == NODE_NAME && named_list(context, node, list, item)) {
        bool allowed = !list->attribute || !is_error(allow(context, READS_ATTRIBUTES, node->text,
                                                           constant_expr(context, *item, 0, node->span)));
        return allowed && item->kind != TYPE_ERROR ? list : NULL;
    }
    if (!is_error(check_node(context, node)))
        HINT(checker, REPORT(checker, TYPE, node->span, "this is one value, not a list"),
             "a list is declared with `size`, or with `values` in a <const>");
    return NULL;
}

Selection *check_selection(const Context *context, const Node *node) {
    Checker *checker = context->checker;
    Selection *selection = NEW(checker->arena, Selection);
    Callable *callable = selector_named(context, node);
    Type item = TYPE_OF(ENTITY);
    if (callable && context->outside) {
        REPORT(checker, NOT_HERE, node->span, "a selector needs an entity to ask it, so only the tables can use one");
        return NULL;
    }
    if (callable) {
        if (!check_operands(context, node, callable, &selection->arguments)) return NULL;
        selection->selector = &callable->selector;
    } else {
        const List *list = check_list(context, node, &item);
        if (!list) return NULL;
        selection->list = *list;
    }
    selection->it = new_local(checker, "it", item, node->span);
    selection->it->character = callable ? callable->selector.of : NULL;
    return selection;
}

Expr *check_index(const Context *context, const Node *node) {
    Type item;
    const List *list = check_list(context, node->children.items[0], &item);
    Expr *index = check_typed(context, node->children.items[1], TYPE_OF(NUMBER));
    if (!list) return error_expr(context, node->span);
    Expr *expr = new_expr(context, EXPR_ITEM, item, node->span);
    expr->list = list;
    PUSH(context->checker->arena, expr->operands, index);
    return fold(context, expr);
}
