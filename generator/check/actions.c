/* Lists of actions, and those actions that stay within the entity. */
#include "check/checker.h"

Action *new_action(const Context *context, ActionKind kind, const Element *element) {
    Action *action = NEW(context->checker->arena, Action);
    *action =
        (Action){.kind = kind, .span = element->span, .note = is_element(element, "on") ? NULL : read_note(element)};
    return action;
}

static const Node *read_node(const Context *context, const Element *element, const char *name) {
    const Snippet *setting = element_setting(element, name);
    return setting ? parse_expression(context->checker->diagnostics, setting) : NULL;
}

static bool is_writable(Checker *checker, const Expr *place) {
    ExprKind kind = place->kind;
    if (kind == EXPR_ATTRIBUTE || kind == EXPR_VARIABLE || kind == EXPR_PARAMETER || kind == EXPR_INPUT_FOR ||
        kind == EXPR_TIME_LEFT || (kind == EXPR_ITEM && !place->list->constant))
        return true;
    const char *hint = kind == EXPR_LOCAL ? "a `let` names one value; use a <var> for one that changes"
                       : kind != EXPR_REMOTE
                           ? "write to an own attribute, a variable, a list's item, `input.x` or `time_left`"
                       : place->entity->kind == EXPR_SELF ? "leave out `self.`"
                                                          : "an entity writes only itself; send the other an input";
    HINT(checker, REPORT(checker, NOT_WRITABLE, place->span, "`%s` cannot be written", place->text), "%s", hint);
    return false;
}

static Action *check_write(Context *context, const Element *element) {
    Action *action = new_action(context, is_element(element, "add") ? ACTION_ADD : ACTION_SET, element);
    action->place = read_expr(context, element_setting(element, "var"), TYPE_OF(ERROR));
    bool good = !is_error(action->place) && is_writable(context->checker, action->place) &&
                (action->kind == ACTION_SET || !is_error(require_quantity(context, action->place)));
    action->value = read_expr(context, element_setting(element, "value"), good ? action->place->type : TYPE_OF(ERROR));
    return good ? action : NULL;
}

static Action *check_list_write(Context *context, const Element *element) {
    Action *action = new_action(context, is_element(element, "append") ? ACTION_APPEND : ACTION_CLEAR, element);
    const Node *node = read_node(context, element, "var");
    Type item = {0};
    action->list = node ? check_list(context, node, &item) : NULL;
    action->value = read_expr(context, element_setting(element, "value"), item);
    if (action->list && action->list->constant)
        REPORT(context->checker, NOT_WRITABLE, node->span, "`%s` is a constant, so it cannot be written", node->text);
    return action->list ? action : NULL;
}

static Action *check_let(Context *context, const Element *element) {
    Checker *checker = context->checker;
    Action *action = new_action(context, ACTION_LET, element);
    Decl decl = {0};
    action->value = read_expr(context, element_setting(element, "value"), TYPE_OF(ERROR));
    if (!read_decl(checker, element, &decl)) return NULL;
    if (context->lets++ == LIMIT_LETS) within_limit(checker, context->lets, LIMIT_LETS, "`let`s", decl.span);
    if (context->lets > LIMIT_LETS) return NULL;
    const Variable *variable = map_get(context->variables, decl.name);
    const Attribute *attribute = own_attribute(&(Context){.character = context->home}, decl.name);
    if (variable && !context->inherited) report_hiding(checker, "`let`", &decl, "variable", &variable->decl);
    if (attribute) report_hiding(checker, "`let`", &decl, "attribute", &attribute->decl);
    check_not_hiding(checker, "`let`", &decl);
    Local *local = new_local(checker, decl.name, action->value ? action->value->type : TYPE_OF(ERROR), decl.span);
    if (action->value) local->character = known_character(context, action->value);
    add_local(context, action->local = local);
    return action;
}

static Action *check_remove(Context *context, const Element *element) {
    Action *action = new_action(context, ACTION_REMOVE, element);
    action->match = read_match(context->checker, element_setting(element, "state"), false);
    action->target = read_target(context, element_setting(element, "on"));
    action->count = read_expr(context, element_setting(element, "count"), TYPE_OF(NUMBER));
    action->stacks = read_expr(context, element_setting(element, "stacks"), TYPE_OF(NUMBER));
    action->by = read_expr(context, element_setting(element, "by"), TYPE_OF(ENTITY));
    return action->match ? action : NULL;
}

static Action *check_cooldown_action(Context *context, const Element *element) {
    Action *action = new_action(context, is_element(element, "spend") ? ACTION_SPEND : ACTION_RECHARGE, element);
    const Snippet *setting = element_setting(element, "cooldown");
    const char *name = setting ? parse_name(context->checker->diagnostics, setting) : NULL;
    action->cooldown = name ? find_cooldown(context, name, setting->span) : NULL;
    action->time = read_expr(context, element_setting(element, "by"), TYPE_OF(TIME));
    return action->cooldown ? action : NULL;
}

static Action *check_each(Context *context, const Element *element) {
    Action *action = new_action(context, ACTION_EACH, element);
    const Node *node = read_node(context, element, "in");
    Selection *selection = node ? check_selection(context, node) : NULL;
    Context inner = *context;
    add_local(&inner, selection ? selection->it : new_local(context->checker, "it", TYPE_OF(ERROR), element->span));
    Expr *filter = read_expr(&inner, element_setting(element, "where"), TYPE_OF(BOOL));
    action->body = check_actions(&inner, element);
    if (!selection) return NULL;
    selection->filter = filter;
    action->selection = selection;
    return action;
}

static Action *check_push(Context *context, const Element *element) {
    return check_push_of(context, element, "state");
}

static Action *check_despawn(Context *context, const Element *element) {
    return new_action(context, ACTION_DESPAWN, element);
}

static Action *check_action(Context *context, const Element *element) {
    static const struct {
        const char *name;
        Action *(*check)(Context *context, const Element *element);
    } kinds[] = {
        {"set", check_write},
        {"add", check_write},
        {"append", check_list_write},
        {"clear", check_list_write},
        {"let", check_let},
        {"send", check_send},
        {"forward", check_forward},
        {"push", check_push},
        {"remove", check_remove},
        {"recharge", check_cooldown_action},
        {"spend", check_cooldown_action},
        {"do", check_do},
        {"spawn", check_spawn},
        {"despawn", check_despawn},
        {"each", check_each},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (is_element(element, kinds[i].name)) return kinds[i].check(context, element);
    return check_step(context, element);
}

/* Gives the inputs that may have been taken last, at the end of the branch. */
static const Inputs *add_branch(Context context, Action *choice, const Element *element) {
    Branch *branch = NEW(context.checker->arena, Branch);
    branch->when = read_expr(&context, element_setting(element, "when"), TYPE_OF(BOOL));
    branch->body = check_actions(&context, element);
    PUSH(context.checker->arena, choice->branches, branch);
    return context.inputs;
}

/* Takes an <if> with the <elif>s and the <else> after it, and leaves `at` on the last of them. */
static Action *check_choice(Context *context, const Element *parent, uint32_t *at) {
    Checker *checker = context->checker;
    Element *const *children = parent->children.items;
    Action *choice = new_action(context, ACTION_IF, children[*at]);
    if (!is_element(children[*at], "if") && !parent->damaged)
        HINT(checker,
             REPORT(checker, MISPLACED_ELEMENT, children[*at]->span,
                    "<%s> must come straight after an </if> or </elif>", children[*at]->name),
             "write <if when=\"...\">...</if> <else>...</else>, side by side");
    const Inputs *after = add_branch(*context, choice, children[*at]);
    while (!is_element(children[*at], "else") && *at + 1 < parent->children.count &&
           (is_element(children[*at + 1], "elif") || is_element(children[*at + 1], "else")))
        after = join_inputs(checker, after, add_branch(*context, choice, children[++*at]));
    context->inputs = is_element(children[*at], "else") ? after : join_inputs(checker, after, context->inputs);
    return choice;
}

Action *check_child(Context *context, const Element *parent, uint32_t *at) {
    const Element *element = parent->children.items[*at];
    bool branches = is_element(element, "if") || is_element(element, "elif") || is_element(element, "else");
    return branches ? check_choice(context, parent, at) : check_action(context, element);
}

Actions check_actions(Context *context, const Element *parent) {
    Actions actions = {0};
    for (uint32_t at = 0; at < parent->children.count; at++) {
        Action *action = check_child(context, parent, &at);
        if (action) PUSH(context->checker->arena, actions, action);
    }
    return actions;
}
