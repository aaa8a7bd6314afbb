/* What a state says: its frame's variables and rules, its restraints, modifiers, actions and transitions. */
#include "check/checker.h"

Context state_context(Checker *checker, const State *state, const Character *home) {
    return (Context){.checker = checker,
                     .what = "an action",
                     .allowed = READS_ANYTHING,
                     .character = state->character,
                     .home = home,
                     .state = state,
                     .variables = &state_source(state->top)->variables,
                     .in_frame = state->decl.id <= checker->model->states.count};
}

static Context push_context(Checker *checker, const State *state, const Character *home, const char *what) {
    Context context = state_context(checker, state, home);
    context.what = what;
    context.in_frame = false;
    return context;
}

/* ---- Variables ---- */

typedef struct VariableSource {
    Variable variable;
    VEC(Part) parts; /* the declaration, then each heir's restatement */
} VariableSource;

static void declare_variable(Checker *checker, State *state, Map *declared, Map *own, Part part) {
    VariableSource *source = NEW(checker->arena, VariableSource);
    Decl *decl = &source->variable.decl;
    if (!read_decl(checker, part.element, decl) || !declare(checker, own, "variable", decl)) return;
    VariableSource *inherited = map_get(declared, decl->name);
    if (inherited) {
        decl->tooltip = ""; /* so that only the variable's own is filled in */
        read_display(checker, part.element, &inherited->variable.decl);
        PUSH(checker->arena, inherited->parts, part);
        return;
    }
    if (!within_limit(checker, state->variables.count + 1, LIMIT_VARIABLES, "variables", decl->span)) return;
    const Attribute *attribute = own_attribute(&(Context){.checker = checker, .character = part.home}, decl->name);
    if (attribute) report_hiding(checker, "variable", decl, "attribute", &attribute->decl);
    check_not_hiding(checker, "variable", decl);
    decl->id = state->variables.count;
    source->variable.state = state;
    PUSH(checker->arena, source->parts, part);
    map_put(checker->arena, declared, decl->name, source);
    PUSH(checker->arena, state->variables, &source->variable);
}

static void check_variable(Checker *checker, State *state, VariableSource *source) {
    Variable *variable = &source->variable;
    for (uint32_t i = 0; i < source->parts.count; i++) {
        const Element *element = source->parts.items[i].element;
        Context context = push_context(checker, state, source->parts.items[i].home, "a variable's first value");
        Type type = element_setting(element, "type") ? TYPE_OF(ERROR) : variable->type;
        Expr *value = read_value(&context, element, &type);
        if (i && type.kind && variable->type.kind && !type_equal(type, variable->type))
            REPORT(checker, TYPE, element->span, "`%s` is inherited as a `%s`, which an heir cannot change",
                   variable->decl.name, type_name(variable->type));
        if (value) variable->value = value;
        variable->type = type;
        variable->size =
            (uint32_t)read_whole(checker, element_setting(element, "size"), 1, LIMIT_LIST_SIZE, variable->size);
        if (variable->size) refuse_setting(checker, element, "value", "cannot go with `size`: a list starts empty");
    }
    map_put(checker->arena, &state_source(state)->variables, variable->decl.name, variable);
}

static void check_variables(Checker *checker, State *state) {
    const StateSource *source = state_source(state);
    Map declared = {0};
    for (uint32_t i = 0; i < source->parts.count; i++) {
        Map own = {0};
        EACH (Element, element, source->parts.items[i].element->children)
            if (is_element(element, "var"))
                declare_variable(checker, state, &declared, &own, (Part){element, source->parts.items[i].home});
    }
    EACH (Variable, variable, state->variables) check_variable(checker, state, (VariableSource *)variable);
}

/* ---- The frame ---- */

static const Part *own_part(const State *state) {
    return &state_source(state)->parts.items[state_source(state)->parts.count - 1];
}

static void check_stacking(Checker *checker, State *state) {
    static const char *const modes[] = {"independent", "keep", "replace", "refresh", "extend", "longest"};
    const Element *element = own_part(state)->element;
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (setting_is(state_setting(state, "stacking"), modes[i])) state->stacking = (Stacking)i;
    state->max_stacks = 1;
    state->per_source = setting_is(state_setting(state, "per-source"), "true");
    if (state->stacking >= STACKING_REFRESH) {
        state->max_stacks = (uint32_t)read_whole(checker, state_setting(state, "max-stacks"), 1, LIMIT_MAX_STACKS, 1);
        state->restart_timers = setting_is(state_setting(state, "restart-timers"), "true");
        state->decay_one = setting_is(state_setting(state, "decay"), "one");
        return;
    }
    if (state_source(state)->lost) return;
    const char *because = "means nothing unless `stacking` is `refresh`, `extend` or `longest`";
    if (!setting_is(element_setting(element, "max-stacks"), "1"))
        refuse_setting(checker, element, "max-stacks", because);
    if (setting_is(element_setting(element, "restart-timers"), "true"))
        refuse_setting(checker, element, "restart-timers", because);
    if (setting_is(element_setting(element, "decay"), "one")) refuse_setting(checker, element, "decay", because);
    if (state->stacking == STACKING_INDEPENDENT && setting_is(element_setting(element, "per-source"), "true"))
        refuse_setting(checker, element, "per-source", "means nothing without a `stacking` that looks at other frames");
}

void check_frame(Checker *checker, State *state) {
    const Snippet *channel = state_setting(state, "channel");
    check_variables(checker, state);
    check_stacking(checker, state);
    Context context = push_context(checker, state, own_part(state)->home, "a duration");
    state->duration = read_expr(&context, state_setting(state, "duration"), TYPE_OF(TIME));
    state->priority = (int32_t)read_whole(checker, state_setting(state, "priority"), -INT32_MAX, INT32_MAX, 0);
    state->channel = channel ? parse_name(checker->diagnostics, channel) : NULL;
}

/* ---- Any state ---- */

static void check_modifier(Context context, State *state, const Element *element) {
    Checker *checker = context.checker;
    const Snippet *name = element_setting(element, "attribute"), *group = element_setting(element, "group");
    const char *text = name ? parse_name(checker->diagnostics, name) : NULL;
    const Attribute *attribute = text ? find_attribute(&context, text, name->span) : NULL;
    if (!attribute || attribute->type.kind == TYPE_ERROR) return;
    context.what = "a modifier";
    context.allowed = READS_ATTRIBUTES;
    Modifier modifier = {.span = element->span, .note = read_note(element), .attribute = attribute};
    if (attribute->size) REPORT(checker, TYPE, name->span, "`%s` is a list, which cannot be modified", text);
    if (attribute->type.kind == TYPE_NUMBER || attribute->type.kind == TYPE_TIME) {
        modifier.add = read_expr(&context, element_setting(element, "add"), attribute->type);
        modifier.percent = read_expr(&context, element_setting(element, "percent"), TYPE_OF(NUMBER));
        modifier.multiply = read_expr(&context, element_setting(element, "multiply"), TYPE_OF(NUMBER));
    } else if (element_setting(element, "add") || element_setting(element, "percent") ||
               element_setting(element, "multiply")) {
        HINT(checker,
             REPORT(checker, TYPE, name->span, "`%s` is a `%s`, which has no arithmetic", text,
                    type_name(attribute->type)),
             "use `override`");
        return;
    }
    modifier.override = read_expr(&context, element_setting(element, "override"), attribute->type);
    modifier.group = group ? parse_name(checker->diagnostics, group) : NULL;
    if (!modifier.add && !modifier.percent && !modifier.multiply && !modifier.override && !element->damaged)
        REPORT(checker, MISSING_SETTING, element->span, "<modifier> needs `add`, `percent`, `multiply` or `override`");
    PUSH(checker->arena, state->modifiers, arena_copy(checker->arena, &modifier, sizeof modifier));
}

static Actions *check_list_of(Context context, const Element *element) {
    context.exiting = is_element(element, "exit");
    context.holds_async = !context.exiting;
    Actions actions = check_actions(&context, element);
    return arena_copy(context.checker->arena, &actions, sizeof actions);
}

static Context part_context(Checker *checker, const State *state, uint32_t index) {
    const StateSource *source = state_source(state);
    Context context = state_context(checker, state, source->parts.items[index].home);
    context.inherited = source->copied_from || index + 1 < source->parts.count;
    return context;
}

static void check_contents(Checker *checker, State *state, uint32_t part) {
    Context context = part_context(checker, state, part);
    EACH (Element, element, state_source(state)->parts.items[part].element->children) {
        Actions *actions =
            is_element(element, "enter") || is_element(element, "exit") ? check_list_of(context, element) : NULL;
        if (is_element(element, "enter")) PUSH(checker->arena, state->enter, actions);
        if (is_element(element, "exit")) PUSH(checker->arena, state->exit, actions);
        if (is_element(element, "modifier")) check_modifier(context, state, element);
        if (!is_element(element, "run")) continue;
        Context script = context;
        script.holds_async = true;
        state->run = check_step(&script, element);
    }
}

static void check_transitions(Checker *checker, State *state, uint32_t part) {
    EACH (Element, element, state_source(state)->parts.items[part].element->children) {
        Transition *transition =
            is_element(element, "on") ? check_transition(part_context(checker, state, part), element) : NULL;
        if (transition) PUSH(checker->arena, state->transitions, transition);
    }
}

static void check_restraints(Checker *checker, State *state) {
    const Snippet *initial = state_setting(state, "initial");
    state->initial = find_setting(checker, &state_source(state)->children, "child state", initial);
    if (state->initial)
        model_mention(checker->model, (Mention){initial->span, state->initial->decl.name, state->initial, NULL});
    if (!state->initial && state->children.count) state->initial = state->children.items[0];
    state->blocks = read_match(checker, state_setting(state, "blocks"), true);
    state->immune = read_match(checker, state_setting(state, "immune"), false);
    state->cancels = read_match(checker, state_setting(state, "cancels"), false);
    state->suspends = read_match(checker, state_setting(state, "suspends"), false);
    state->holds_request = setting_is(state_setting(state, "holds-request"), "true");
    state->final = setting_is(state_setting(state, "final"), "true");
}

void check_state(Checker *checker, State *state) {
    uint32_t parts = state_source(state)->parts.count;
    if (state->decl.id <= checker->model->states.count) {
        check_restraints(checker, state);
        for (uint32_t part = 0; part < parts; part++) check_contents(checker, state, part);
    }
    for (uint32_t part = parts; part-- > 0;) check_transitions(checker, state, part);
}

/* ---- Base frames ---- */

static void report_base_frame(Checker *checker, const State *top, Span span, const char *setting, const char *hint) {
    HINT(checker,
         REPORT(checker, BASE_FRAME, span, "`%s` can be a base frame, which never ends, so it cannot have a `%s`",
                top->path, setting),
         "%s", hint);
}

static void reach_as_base(Checker *checker, States *reached, State *top) {
    if (!top->can_be_base) PUSH(checker->arena, *reached, top);
    top->can_be_base = true;
}

void check_base_frames(Checker *checker) {
    States reached = {0};
    EACH (Character, character, checker->model->characters)
        EACH (State, base, character->bases) reach_as_base(checker, &reached, base);
    for (uint32_t i = 0; i < reached.count; i++) {
        const State *top = reached.items[i];
        if (top->duration)
            report_base_frame(checker, top, top->duration->span, "duration",
                              "leave it with <on after=\"...\" to=\"...\"/>");
        for (uint32_t id = top->decl.id; id <= top->last_id; id++) {
            EACH (Transition, transition, model_state(checker->model, id)->transitions) {
                if (transition->to) reach_as_base(checker, &reached, transition->to->top);
                if (transition->outcome >= OUTCOME_POP)
                    report_base_frame(checker, top, transition->span, "pop",
                                      "leave it with `to`, or push this state instead");
            }
        }
    }
}
