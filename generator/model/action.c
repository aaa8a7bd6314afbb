/* Walks over actions, so that no later stage has to know where each kind keeps its parts. */
#include "model/action.h"

void actions_walk(const Actions *actions, void (*visit)(const Action *action, void *user), void *user) {
    EACH (Action, action, *actions) {
        visit(action, user);
        actions_walk(&action->body, visit, user);
        EACH (Branch, branch, action->branches) actions_walk(&branch->body, visit, user);
    }
}

void action_walk_exprs(const Action *action, void (*visit)(const Expr *expr, void *user), void *user) {
    const Expr *parts[] = {action->place, action->value, action->target, action->time, action->within,
                           action->as,    action->count, action->stacks, action->by};
    for (size_t i = 0; i < COUNT_OF(parts); i++) expr_walk(parts[i], visit, user);
    EACH (Argument, argument, action->arguments) expr_walk(argument->value, visit, user);
    EACH (Branch, branch, action->branches) expr_walk(branch->when, visit, user);
    if (action->kind == ACTION_EACH) selection_walk_exprs(action->selection, visit, user);
}
