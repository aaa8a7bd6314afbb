/* The steps of a script. `input.x` is readable from an <await> until the next step that takes time, so each step says
 * which inputs may have been taken last when it succeeds. */
#include "check/checker.h"

const Inputs *join_inputs(Checker *checker, const Inputs *a, const Inputs *b) {
    if (!a || !b || a == b) return a ? a : b;
    Inputs *both = NEW(checker->arena, Inputs);
    Map seen = {0};
    for (uint32_t i = 0; i < a->count + b->count; i++) {
        Input *input = i < a->count ? a->items[i] : b->items[i - a->count];
        if (!map_get(&seen, input->decl.name)) PUSH(checker->arena, *both, input);
        map_put(checker->arena, &seen, input->decl.name, input);
    }
    return both;
}

static bool takes_time(const Element *element) {
    if (is_element(element, "wait") || is_element(element, "await") || is_element(element, "call")) return true;
    EACH (Element, child, element->children)
        if (takes_time(child)) return true;
    return false;
}

static Action *check_await(Context *context, const Element *element) {
    Action *step = new_action(context, STEP_AWAIT, element);
    step->inputs = read_inputs(context->checker, element_setting(element, "input"));
    context->inputs = &step->inputs;
    step->value = read_expr(context, element_setting(element, "when"), TYPE_OF(BOOL));
    return step;
}

static Action *check_call_step(Context *context, const Element *element) {
    Checker *checker = context->checker;
    const Snippet *setting = element_setting(element, "state");
    Action *step = new_action(context, STEP_CALL, element);
    step->state = read_state(context, setting, AS_TOP_LEVEL);
    step->time = read_expr(context, element_setting(element, "for"), TYPE_OF(TIME));
    if (step->state) step->arguments = check_variable_arguments(context, step->state, element_setting(element, "with"));
    if (step->state && step->state->stacking != STACKING_INDEPENDENT)
        HINT(checker,
             REPORT(checker, WRONG_STATE, setting->span,
                    "a called state needs a frame of its own, so the `stacking` of `%s` must be `independent`",
                    step->state->path),
             "remove its `stacking`, or use <push>, which does not wait");
    context->inputs = NULL;
    return step->state ? step : NULL;
}

/* Each child starts where the whole does. Of a <select>, a later one starts only after time may have passed. */
static void check_alternatives(Context *context, const Element *element, Action *step) {
    const Inputs *after = NULL;
    Context start = *context;
    for (uint32_t at = 0; at < element->children.count; at++) {
        Context branch = start;
        uint32_t first = at;
        Action *child = check_child(&branch, element, &at);
        if (child) PUSH(context->checker->arena, step->body, child);
        after = join_inputs(context->checker, after, branch.inputs);
        for (; step->kind == STEP_SELECT && first <= at; first++)
            if (takes_time(element->children.items[first])) start.inputs = NULL;
    }
    context->inputs = after;
}

static Action *check_composite(Context *context, const Element *element) {
    ActionKind kind = is_element(element, "select")     ? STEP_SELECT
                      : is_element(element, "parallel") ? STEP_PARALLEL
                      : is_element(element, "repeat")   ? STEP_REPEAT
                                                        : STEP_SEQUENCE;
    Action *step = new_action(context, kind, element);
    step->until_any = setting_is(element_setting(element, "until"), "any");
    step->count = read_expr(context, element_setting(element, "times"), TYPE_OF(NUMBER));
    if (kind == STEP_SELECT || kind == STEP_PARALLEL) {
        check_alternatives(context, element, step);
        return step;
    }
    Context inner = *context;
    if (kind == STEP_REPEAT && takes_time(element)) inner.inputs = NULL;
    step->body = check_actions(&inner, element);
    context->inputs = inner.inputs;
    return step;
}

static Action *check_bare_step(Context *context, const Element *element) {
    if (is_element(element, "await")) return check_await(context, element);
    if (is_element(element, "call")) return check_call_step(context, element);
    if (is_element(element, "fail")) return new_action(context, STEP_FAIL, element);
    if (!is_element(element, "wait") && !is_element(element, "require")) return check_composite(context, element);
    Action *step = new_action(context, is_element(element, "wait") ? STEP_WAIT : STEP_REQUIRE, element);
    step->time = read_expr(context, element_setting(element, "for"), TYPE_OF(TIME));
    step->value = read_expr(context, element_setting(element, "when"), TYPE_OF(BOOL));
    if (step->kind == STEP_WAIT) context->inputs = NULL;
    return step;
}

Action *check_step(Context *context, const Element *element) {
    Expr *within = read_expr(context, element_setting(element, "within"), TYPE_OF(TIME));
    Action *step = check_bare_step(context, element);
    if (step) step->within = within;
    return step;
}
