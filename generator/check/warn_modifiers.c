/* Modifiers that get mixed up with stored values, or with one another's pushes. */
#include "check/warnings.h"

/* Spans have no padding, and a declaration's is the same in every heir, so they serve as keys. */
typedef struct Uses {
    Arena *arena;
    Diagnostics *diagnostics;
    Map modified, written; /* by attribute, to a Span */
    Map pushed;            /* by the address of a variable that some push gives a value, to that Span */
    const Attribute *sought;
    const Expr *found;
} Uses;

static void note(Uses *uses, Map *map, const Attribute *attribute, const Span *where) {
    map_put_bytes(uses->arena, map, &attribute->origin->decl.span, sizeof(Span), (void *)where);
}

static const Span *noted(const Map *map, const Attribute *attribute) {
    return map_get_bytes(map, &attribute->origin->decl.span, sizeof(Span));
}

static void find_read(const Expr *expr, void *user) {
    Uses *uses = user;
    if (expr->kind == EXPR_ATTRIBUTE && expr->attribute->origin == uses->sought) uses->found = expr;
}

static void warn_of_set(Uses *uses, const Action *set) {
    const Attribute *attribute = set->place->attribute;
    const Span *modifier = noted(&uses->modified, attribute);
    uses->sought = attribute->origin;
    uses->found = NULL;
    if (modifier) expr_walk_deep(uses->arena, set->value, find_read, uses);
    if (!uses->found) return;
    Diagnostic *diagnostic =
        report(uses->diagnostics, CODE_SET_READS_MODIFIED, set->value->span,
               "this reads `%s` with its modifiers and stores that, so they stay for good", attribute->decl.name);
    report_hint(uses->diagnostics, diagnostic, "read base(%s), or use <add>", attribute->decl.name);
    report_remark(uses->diagnostics, diagnostic, *modifier, "it is modified here");
}

static void note_action(const Action *action, void *user) {
    Uses *uses = user;
    if (action->place && action->place->kind == EXPR_ATTRIBUTE) {
        note(uses, &uses->written, action->place->attribute, &action->span);
        if (action->kind == ACTION_SET) warn_of_set(uses, action);
    }
    if (action->kind != ACTION_PUSH || !action->state) return;
    EACH (Argument, argument, action->arguments) {
        const Variable *const *variable = (const Variable *const *)&action->state->variables.items[argument->index];
        map_put_bytes(uses->arena, &uses->pushed, variable, sizeof *variable, (void *)&action->span);
    }
}

static void find_pushed(const Expr *expr, void *user) {
    Uses *uses = user;
    if (expr->kind == EXPR_VARIABLE && map_get_bytes(&uses->pushed, &expr->variable, sizeof expr->variable))
        uses->found = expr;
}

static void warn_of_weak_push(Uses *uses, const State *state, const Modifier *modifier) {
    const Expr *parts[] = {modifier->add, modifier->percent, modifier->multiply, modifier->override};
    if (state->top->stacking != STACKING_REFRESH && state->top->stacking != STACKING_LONGEST) return;
    uses->found = NULL;
    for (size_t i = 0; i < COUNT_OF(parts); i++) expr_walk(parts[i], find_pushed, uses);
    if (!uses->found) return;
    const Variable *variable = uses->found->variable;
    Diagnostic *diagnostic = report(uses->diagnostics, CODE_WEAK_REPLACES_STRONG, uses->found->span,
                                    "a new push of `%s` replaces `%s`, so a weak one replaces a strong one",
                                    state->top->path, variable->decl.name);
    report_hint(uses->diagnostics, diagnostic,
                "leave `stacking` out and give the modifier a `group`: then only the strongest counts");
    report_remark(uses->diagnostics, diagnostic,
                  *(const Span *)map_get_bytes(&uses->pushed, &variable, sizeof variable), "it is pushed here");
}

static void warn_of_written(Uses *uses, const Modifier *modifier) {
    const Span *write = noted(&uses->written, modifier->attribute);
    if (!write) return;
    const char *name = modifier->attribute->decl.name;
    Diagnostic *diagnostic =
        report(uses->diagnostics, CODE_MODIFIED_AND_WRITTEN, modifier->span,
               "`%s` is modified here, and also written, which changes only its stored value", name);
    report_hint(uses->diagnostics, diagnostic, "modify what stays fixed, such as a maximum, and write what is spent");
    report_remark(uses->diagnostics, diagnostic, *write, "it is written here");
}

void warn_of_modifiers(const Model *model, Diagnostics *diagnostics) {
    Uses uses = {.arena = model->arena, .diagnostics = diagnostics};
    EACH (State, state, model->states)
        EACH (Modifier, modifier, state->modifiers) note(&uses, &uses.modified, modifier->attribute, &modifier->span);
    for (uint32_t id = 1; id < model_state_end(model); id++) {
        state_walk_actions(model_state(model, id), note_action, &uses);
        EACH (Transition, transition, model_state(model, id)->transitions)
            EACH (Cost, cost, transition->costs) note(&uses, &uses.written, cost->attribute, &transition->span);
    }
    EACH (State, state, model->states) {
        EACH (Modifier, modifier, state->modifiers) {
            warn_of_written(&uses, modifier);
            warn_of_weak_push(&uses, state, modifier);
        }
    }
}
