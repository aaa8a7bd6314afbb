/* Builds the tree of states and numbers it. A state that extends another is made from both elements, and gets children
 * of its own for the inherited ones, so no later stage has to know of inheritance. */
#include "check/checker.h"

const Snippet *state_setting(const State *state, const char *name) {
    const StateSource *source = state_source(state);
    for (uint32_t i = source->parts.count; i-- > 0;) {
        const Snippet *setting = element_setting(source->parts.items[i].element, name);
        if (setting) return setting;
    }
    return NULL;
}

static State *new_state(Checker *checker, Part part) {
    StateSource *source = NEW(checker->arena, StateSource);
    if (!read_decl(checker, part.element, &source->state.decl)) return NULL;
    PUSH(checker->arena, source->parts, part);
    return &source->state;
}

static void index_by_name(Checker *checker, State *state) {
    States *named = map_get(&checker->states_by_name, state->decl.name);
    if (!named)
        map_put(checker->arena, &checker->states_by_name, state->decl.name, named = NEW(checker->arena, States));
    PUSH(checker->arena, *named, state);
}

static bool is_new_in_family(Checker *checker, const Character *character, const State *state) {
    for (const Character *ancestor = character->parent; ancestor; ancestor = ancestor->parent) {
        const State *inherited = map_get(&character_source(ancestor)->states, state->decl.name);
        if (!inherited) continue;
        Diagnostic *diagnostic = REPORT(checker, DUPLICATE, state->decl.span, "`%s` already inherits the state `%s`",
                                        character->decl.name, state->decl.name);
        HINT(checker, diagnostic, "give this one another name; it may say extends=\"%s\"", state->decl.name);
        report_remark(checker->diagnostics, diagnostic, inherited->decl.span, "it is declared here");
        return false;
    }
    return true;
}

static void declare_top(Checker *checker, States *tops, const Element *element, Character *standing_in) {
    const Character *character =
        standing_in ? standing_in
                    : find_setting(checker, &checker->characters, "character", element_setting(element, "of"));
    State *state = new_state(checker, (Part){element, character});
    if (!state || (standing_in && !is_new_in_family(checker, standing_in, state))) return;
    if (!declare(checker, standing_in ? &character_source(standing_in)->states : &checker->global_states, "state",
                 &state->decl))
        return;
    state->character = character;
    state->global = !standing_in;
    state->top = state;
    state->path = state->decl.name;
    state->full_name =
        standing_in ? arena_format(checker->arena, "%s.%s", character->decl.name, state->path) : state->path;
    state_source(state)->lost = !character && element_setting(element, "of");
    if (standing_in) PUSH(checker->arena, standing_in->states, state);
    index_by_name(checker, state);
    PUSH(checker->arena, *tops, state);
}

static bool can_extend(Checker *checker, const State *state, const State *base, Span span) {
    if (state_source(base)->progress == CHECKING) {
        HINT(checker, REPORT(checker, CYCLE, span, "`%s` would extend itself", state->path),
             "remove one `extends` of the circle");
        return false;
    }
    if (state->character && character_source(state->character)->lost) return true;
    if (!base->character || !state->character || character_is(state->character, base->character)) return true;
    HINT(checker,
         REPORT(checker, WRONG_STATE, span, "`%s` is a state of `%s`, which `%s` does not extend", base->path,
                base->character->decl.name, state->character->decl.name),
         "move it to <tables>, or to a character that both extend");
    return false;
}

static void inherit(Checker *checker, State *state, const State *base) {
    StateSource *source = state_source(state);
    Part own = source->parts.items[0];
    state->extends = base;
    if (!state->character) own.home = state->character = base->character;
    source->lost |= state_source(base)->lost;
    source->parts.count = 0;
    for (uint32_t i = 0; i < state_source(base)->parts.count; i++)
        PUSH(checker->arena, source->parts, state_source(base)->parts.items[i]);
    PUSH(checker->arena, source->parts, own);
    if (!state->decl.label) state->decl.label = base->decl.label;
    if (!state->decl.icon) state->decl.icon = base->decl.icon;
    if (!element_setting(own.element, "tooltip")) inherit_tooltip(checker, &state->decl, &base->decl);
}

static void resolve_extends(Checker *checker, State *state, uint32_t depth) {
    StateSource *source = state_source(state);
    if (source->progress != UNCHECKED) return;
    source->progress = CHECKING;
    const Snippet *extends = state_setting(state, "extends");
    Context context = {.checker = checker, .character = state->character, .home = state->character};
    State *base = (State *)read_state(&context, extends, AS_TOP_LEVEL);
    if (base && depth < LIMIT_INHERITANCE) resolve_extends(checker, base, depth + 1);
    if (base &&
        within_limit(checker, (uint32_t)pda_max(depth + 1, state_source(base)->parts.count), LIMIT_INHERITANCE,
                     "states that extend one another", extends->span) &&
        can_extend(checker, state, base, extends->span))
        inherit(checker, state, base);
    else if (extends)
        source->lost = true;
    source->progress = CHECKED;
}

static void add_child(Checker *checker, State *parent, Part part, const State *copied_from) {
    State *child = new_state(checker, part);
    if (!child || !within_limit(checker, parent->level + 2, LIMIT_STATE_NESTING, "nested states", child->decl.span))
        return;
    if (!declare(checker, &state_source(parent)->children, "state", &child->decl)) return;
    child->parent = parent;
    child->top = parent->top;
    child->level = parent->level + 1;
    child->character = parent->character;
    child->global = parent->global;
    child->path = arena_format(checker->arena, "%s.%s", parent->path, child->decl.name);
    child->full_name = arena_format(checker->arena, "%s.%s", parent->full_name, child->decl.name);
    state_source(child)->copied_from = copied_from;
    if (!copied_from) index_by_name(checker, child);
    PUSH(checker->arena, parent->children, child);
}

static void number_tree(Checker *checker, State *state) {
    const StateSource *source = state_source(state);
    PUSH(checker->arena, checker->model->states, state);
    state->decl.id = checker->model->states.count;
    if (state->decl.id == LIMIT_STATES + 1)
        within_limit(checker, state->decl.id, LIMIT_STATES, "states", state->decl.span);
    for (uint32_t i = 0; i < source->parts.count && state->decl.id <= LIMIT_STATES; i++) {
        const State *written_in = source->copied_from;
        for (uint32_t above = source->parts.count - 1; above > i; above--)
            written_in = (written_in ? written_in : state)->extends;
        EACH (Element, element, source->parts.items[i].element->children)
            if (is_element(element, "state"))
                add_child(checker, state, (Part){element, source->parts.items[i].home}, written_in);
    }
    EACH (State, child, state->children) number_tree(checker, child);
    state->last_id = checker->model->states.count;
}

static void add_floor(Checker *checker, Character *character) {
    StateSource *source = NEW(checker->arena, StateSource);
    State *floor = character->floor = &source->state;
    PUSH(checker->arena, source->parts, (Part){character_source(character)->element, character});
    floor->decl = (Decl){.name = character->decl.name, .span = character->decl.span};
    floor->decl.id = floor->last_id = checker->model->states.count + 1 + character->decl.id;
    floor->path = floor->full_name = character->decl.name;
    floor->character = character;
    floor->parent = character->parent ? character->parent->floor : NULL;
    floor->top = floor->parent ? floor->parent->top : floor;
    floor->level = floor->parent ? floor->parent->level + 1 : 0;
    floor->max_stacks = 1;
}

void declare_states(Checker *checker, const Document *document) {
    States tops = {0};
    EACH (Character, character, checker->model->characters)
        EACH (Element, element, character_source(character)->element->children)
            if (is_element(element, "state")) declare_top(checker, &tops, element, character);
    EACH (Element, element, document->declarations)
        if (is_element(element, "state")) declare_top(checker, &tops, element, NULL);
    EACH (State, state, tops) resolve_extends(checker, state, 0);
    EACH (State, state, tops) {
        number_tree(checker, state);
        if (state->global && state->character)
            PUSH(checker->arena, character_source(state->character)->borrowed, state);
    }
    EACH (Character, character, checker->model->characters) add_floor(checker, character);
}
