/* An <on>: its one trigger, its guard and price, its actions and its outcome. */
#include "check/checker.h"

static const char *const TRIGGERS[] = {
    [TRIGGER_INPUT] = "input", [TRIGGER_TAKEN] = "taken", [TRIGGER_INCOMING] = "incoming", [TRIGGER_AFTER] = "after",
    [TRIGGER_EVERY] = "every", [TRIGGER_WATCH] = "when",  [TRIGGER_DONE] = "done",
};

static bool find_trigger(Checker *checker, const Element *element, Trigger *trigger) {
    *trigger = TRIGGER_WATCH;
    for (Trigger other = 0; other < COUNT_OF(TRIGGERS); other++) {
        const Snippet *setting = other == TRIGGER_WATCH ? NULL : element_setting(element, TRIGGERS[other]);
        if (setting && *trigger != TRIGGER_WATCH) {
            HINT(checker,
                 REPORT(checker, TRIGGER, setting->span, "this <on> has two triggers, `%s` and `%s`",
                        TRIGGERS[*trigger], TRIGGERS[other]),
                 "write one <on> for each; `from` and `until` limit an input to a window");
            return false;
        }
        if (setting) *trigger = other;
    }
    if (*trigger != TRIGGER_WATCH) return true;
    if (!element->damaged && !element_setting(element, "when"))
        HINT(checker, REPORT(checker, TRIGGER, element->span, "this <on> has no trigger"),
             "give it `input`, `taken`, `incoming`, `after`, `every`, `done`, or `when` alone");
    return !element->damaged && element_setting(element, "when");
}

static void check_window(const Context *context, const Element *element, Transition *transition) {
    Trigger trigger = transition->trigger;
    if (trigger == TRIGGER_AFTER || trigger == TRIGGER_WATCH || trigger == TRIGGER_DONE) {
        refuse_setting(context->checker, element, "from",
                       "gives a window to an input or to `every`, and to nothing else");
        refuse_setting(context->checker, element, "until",
                       "gives a window to an input or to `every`, and to nothing else");
        return;
    }
    transition->from = read_expr(context, element_setting(element, "from"), TYPE_OF(TIME));
    transition->until = read_expr(context, element_setting(element, "until"), TYPE_OF(TIME));
}

static void check_done(const Context *context, const Snippet *setting, Transition *transition) {
    transition->on_success = !setting_is(setting, "failure");
    transition->on_failure = !setting_is(setting, "success");
    if (!context->state->run)
        HINT(context->checker,
             REPORT(context->checker, CONFLICT, setting->span, "`done` waits for a script, and `%s` has no <run>",
                    context->state->path),
             "put this <on> in the state that has the <run>");
}

/* Afterwards the context holds what the trigger makes readable. */
static void check_trigger(Context *context, const Element *element, Transition *transition) {
    Checker *checker = context->checker;
    const Snippet *setting = element_setting(element, TRIGGERS[transition->trigger]);
    context->what = "a time, which is evaluated on entry,";
    check_window(context, element, transition);
    switch (transition->trigger) {
    case TRIGGER_INPUT:
    case TRIGGER_TAKEN:
        transition->inputs = read_inputs(checker, setting);
        context->inputs = &transition->inputs;
        break;
    case TRIGGER_INCOMING: transition->incoming = read_match(checker, setting, false); break;
    case TRIGGER_AFTER:
    case TRIGGER_EVERY: transition->time = read_expr(context, setting, TYPE_OF(TIME)); break;
    case TRIGGER_DONE: check_done(context, setting, transition); break;
    case TRIGGER_WATCH: break;
    }
    context->incoming = transition->trigger == TRIGGER_INCOMING;
    context->done = transition->trigger == TRIGGER_DONE;
    context->what = "this transition";
}

static void check_uses(const Context *context, const Element *element, Transition *transition) {
    Words words = read_plain_words(context->checker, element_setting(element, "uses"));
    EACH (Word, word, words) {
        const Cooldown *cooldown = find_cooldown(context, word->text, word->span);
        EACH (const Cooldown, used, transition->uses)
            if (used == cooldown) REPORT(context->checker, DUPLICATE, word->span, "`%s` is listed twice", word->text);
        if (cooldown) PUSH(context->checker->arena, transition->uses, cooldown);
    }
}

static void check_costs(const Context *context, const Snippet *setting, Transition *transition) {
    Checker *checker = context->checker;
    NamedNodes values = {0};
    if (!setting || !parse_named_values(checker->diagnostics, setting, &values)) return;
    EACH (NamedNode, named, values) {
        const Attribute *attribute = find_attribute(context, named->name, named->name_span);
        if (!attribute || is_error(require_quantity(context, attribute_expr(context, attribute, named->name_span))))
            continue;
        EACH (Cost, other, transition->costs)
            if (other->attribute == attribute)
                REPORT(checker, DUPLICATE, named->name_span, "`%s` is given twice", named->name);
        Cost cost = {attribute, check_typed(context, named->value, attribute->type)};
        cost.amount->text = named->text;
        PUSH(checker->arena, transition->costs, arena_copy(checker->arena, &cost, sizeof cost));
    }
}

static void check_guard(Context context, const Element *element, Transition *transition) {
    if (transition->trigger == TRIGGER_WATCH) {
        context.what = "a watch";
        context.allowed = READS_ATTRIBUTES | READS_STACK | READS_IDENTITY;
    }
    transition->when = read_expr(&context, element_setting(element, "when"), TYPE_OF(BOOL));
    check_uses(&context, element, transition);
    check_costs(&context, element_setting(element, "cost"), transition);
}

static void check_switch(const Context *context, const Element *element, Transition *transition) {
    Checker *checker = context->checker;
    const Snippet *to = element_setting(element, "to");
    refuse_setting(checker, element, "push", "cannot go with `to`; use a <push> action");
    if (transition->outcome != OUTCOME_STAY) refuse_setting(checker, element, "pop", "cannot go with `to`");
    transition->outcome = OUTCOME_SWITCH;
    const State *target = transition->to = read_state(context, to, AS_TARGET);
    if (!target) return;
    if (target->character && !character_is(context->character, target->character) && !is_lost(context))
        HINT(checker,
             REPORT(checker, WRONG_STATE, to->span, "`%s` is a state of `%s`, and not all who bear `%s` are one",
                    target->path, target->character->decl.name, context->state->path),
             "push it instead, which is refused where it does not fit");
    if (target->top == context->state->top)
        refuse_setting(checker, element, "with", "sets the variables of another top-level state; here use <set>");
    else
        transition->arguments = check_variable_arguments(context, target->top, element_setting(element, "with"));
}

static void check_outcome(const Context *context, const Element *element, Transition *transition) {
    Checker *checker = context->checker;
    const Snippet *pop = element_setting(element, "pop");
    bool pushes = element_setting(element, "push");
    transition->pass = setting_is(element_setting(element, "pass"), "true");
    transition->outcome = setting_is(pop, "true")      ? OUTCOME_POP
                          : setting_is(pop, "failure") ? OUTCOME_POP_FAILURE
                                                       : OUTCOME_STAY;
    if (!pushes) refuse_setting(checker, element, "for", "means nothing without `push`");
    if (element_setting(element, "to")) {
        check_switch(context, element, transition);
    } else if (pushes) {
        Action *push = check_push_of(context, element, "push");
        if (push) PUSH(checker->arena, transition->actions, push);
        transition->push = push;
    } else {
        refuse_setting(checker, element, "with", "means nothing without `push` or `to`");
    }
}

Transition *check_transition(Context context, const Element *element) {
    Checker *checker = context.checker;
    Transition *transition = NEW(checker->arena, Transition);
    if (!find_trigger(checker, element, &transition->trigger)) return NULL;
    transition->span = element->span;
    transition->note = read_note(element);
    transition->id = checker->model->transition_count++;
    transition->holder = context.state;
    check_trigger(&context, element, transition);
    check_guard(context, element, transition);
    transition->actions = check_actions(&context, element);
    check_outcome(&context, element, transition);
    if (transition->time) refuse_setting(checker, element, "priority", "places an input's turn, and a timer has none");
    transition->raised = element_setting(element, "priority");
    transition->priority = (int32_t)read_whole(checker, element_setting(element, "priority"), -INT32_MAX, INT32_MAX, 0);
    return transition;
}
