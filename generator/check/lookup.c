/* Finds the state that a name means: from where it is written outward, then in the character and its parents, then in
 * <tables>, then anywhere if only one state has it. */
#include "check/checker.h"

static size_t first_length(const char *path) {
    return strcspn(path, ".");
}

static const char *after_first(const char *path) {
    path += first_length(path);
    return *path ? path + 1 : path;
}

static void *get_first(const Map *table, const char *path) {
    return map_get_bytes(table, path, first_length(path));
}

/* Follows the rest of `path` down from the state that its first name means. */
static const State *descend(const State *state, const char *path) {
    for (path = after_first(path); state && *path; path = after_first(path))
        state = get_first(&state_source(state)->children, path);
    return state;
}

static const State *in_family(const Character *character, const char *path) {
    for (; character; character = character->parent) {
        const State *state = get_first(&character_source(character)->states, path);
        if (state) return descend(state, path);
    }
    return NULL;
}

/* What a state inherits may name the state that it was written in. As a target, that is now the heir. */
static const State *as_inherited(const Context *context, const State *found) {
    const State *top = context->state ? context->state->top : NULL;
    if (!found || !top || !context->inherited) return found;
    for (const State *base = top->extends; base; base = base->extends)
        if (base == found->top) return descend(top, found->path);
    return found;
}

static const State *qualified(const Context *context, const char *path) {
    const Character *character = *after_first(path) ? get_first(&context->checker->characters, path) : NULL;
    if (!character) return NULL;
    path = after_first(path);
    const State *state = in_family(character, path);
    if (state) return state;
    state = get_first(&context->checker->global_states, path);
    return state && (!state->character || character_is(character, state->character)) ? descend(state, path) : NULL;
}

static States anywhere(const Context *context, const char *path) {
    const States *named = get_first(&context->checker->states_by_name, path);
    States all = {0}, near = {0};
    for (uint32_t i = 0; named && i < named->count; i++) {
        State *state = (State *)descend(named->items[i], path);
        if (state) PUSH(context->checker->arena, all, state);
        if (state && state->character && character_is(context->character, state->character))
            PUSH(context->checker->arena, near, state);
    }
    return near.count ? near : all;
}

static const State *by_scope(const Context *context, const char *path, StateUse use) {
    const State *found = NULL;
    for (const State *outer = context->state; outer && !found && use == AS_TARGET; outer = outer->parent)
        found = descend(get_first(&state_source(outer)->children, path), path);
    if (!found) found = in_family(context->home, path);
    if (!found) found = descend(get_first(&context->checker->global_states, path), path);
    return found ? found : qualified(context, path);
}

const State *look_up_state(const Context *context, const char *path, StateUse use) {
    const State *found = by_scope(context, path, use);
    States candidates = found ? (States){0} : anywhere(context, path);
    if (candidates.count == 1) found = candidates.items[0];
    return use == AS_TARGET ? as_inherited(context, found) : found;
}

static void report_unknown_state(const Context *context, const char *path, Span span) {
    Checker *checker = context->checker;
    States candidates = anywhere(context, path);
    if (candidates.count > 1) {
        Diagnostic *diagnostic =
            REPORT(checker, AMBIGUOUS_NAME, span, "%u states are called `%s`", candidates.count, path);
        HINT(checker, diagnostic, "say which, as in `%s` or `%s`", candidates.items[0]->full_name,
             candidates.items[1]->full_name);
        return;
    }
    Diagnostic *diagnostic = REPORT(checker, UNKNOWN_NAME, span, "there is no state `%s`", path);
    Names known = {0};
    if (!strchr(path, '.')) {
        add_names(checker, &known, &checker->states_by_name);
    } else if (diagnostics_can_suggest(checker->diagnostics)) {
        EACH (State, state, checker->model->states) {
            PUSH(checker->arena, known, state->path);
            PUSH(checker->arena, known, state->full_name);
        }
    }
    if (!report_nearest(checker->diagnostics, diagnostic, path, known))
        HINT(checker, diagnostic, "declare it with <state>, or include the file that does");
}

const State *find_state(const Context *context, const char *path, Span span, StateUse use) {
    const State *state = look_up_state(context, path, use);
    if (!state) report_unknown_state(context, path, span);
    if (state) model_mention(context->checker->model, (Mention){span, path, state, NULL});
    if (!state || use == AS_TARGET || !state->parent) return state;
    HINT(context->checker,
         REPORT(context->checker, WRONG_STATE, span,
                "`%s` is nested in `%s`, and only a top-level state can be a frame", path, state->top->path),
         "name `%s`, or reach `%s` with `to`", state->top->path, path);
    return NULL;
}

const State *read_state(const Context *context, const Snippet *setting, StateUse use) {
    Words words = read_plain_words(context->checker, setting);
    if (words.count > 1) REPORT(context->checker, SYNTAX, words.items[1]->span, "only one state can be named here");
    return words.count == 1 ? find_state(context, words.items[0]->text, words.items[0]->span, use) : NULL;
}
