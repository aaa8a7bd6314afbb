/* Decides which diagrams a model has, and names them. Top-level states that `to` joins share a diagram, but only with
 * states of the same character: else one `to="Dead"` in each hero would put the whole roster on one page. */
#include <ctype.h>
#include <string.h>

#include "base/unicode.h"
#include "diagram/cast.h"
#include "diagram/timeline.h"

enum { MOST_STEM_BYTES = 120, MOST_TITLE_STATES = 3 };

typedef struct Lister {
    DiagramSet *set;
    uint32_t *leaders;         /* by a top-level state's id: an earlier state of its group, or 0 for the first */
    States *groups;            /* by the id of a group's first state */
    const Character **keepers; /* by a top-level state's id: the character in whose chapter it stands, or NULL */
    Map stems;                 /* how often each folded stem was used */
} Lister;

static const char *safe_stem(Arena *arena, const char *name) {
    Text stem = {.arena = arena};
    for (const char *end = name + strlen(name); name < end && stem.length < MOST_STEM_BYTES;) {
        const char *start = name;
        uint32_t character = unicode_next(&name, end);
        if (character < 0x80 ? isalnum((int)character) || character == '_' : unicode_is_name_part(character))
            text_bytes(&stem, start, (size_t)(name - start));
        else
            text_char(&stem, '-');
    }
    return text_string(&stem);
}

/* Equal for any two stems that a file system might confuse. Outside ASCII and the Chinese characters, which have no
 * case, it takes all letters for one: a needless number does no harm, and a lost file does. */
static const char *fold(Arena *arena, const char *stem) {
    Text folded = {.arena = arena};
    for (const char *end = stem + strlen(stem); stem < end;) {
        const char *start = stem;
        uint32_t character = unicode_next(&stem, end);
        if (character >= 0x3400 && character <= 0x9FFF)
            text_bytes(&folded, start, (size_t)(stem - start));
        else
            text_char(&folded, (char)(character < 0x80 ? tolower((int)character) : '?'));
    }
    return text_string(&folded);
}

static const char *distinct_name(Lister *lister, const char *subject, const char *kind) {
    Arena *arena = lister->set->arena;
    const char *stem = arena_format(arena, "%s-%s", safe_stem(arena, subject), kind), *folded = fold(arena, stem);
    uint32_t *uses = map_get(&lister->stems, folded);
    if (!uses) map_put(arena, &lister->stems, folded, uses = NEW(arena, uint32_t));
    return ++*uses == 1 ? stem : arena_format(arena, "%s-%u", stem, *uses);
}

static Diagram *add_diagram(Lister *lister, DiagramKind kind, const Character *character, const char *subject) {
    static const char *const words[] = {"overview", "states", "floor", "timeline", "script", "pattern"};
    Arena *arena = lister->set->arena;
    Diagram *diagram = NEW(arena, Diagram);
    *diagram = (Diagram){.kind = kind,
                         .name = distinct_name(lister, subject, words[kind]),
                         .title = arena_format(arena, "%s · %s", subject, words[kind]),
                         .character = character};
    PUSH(arena, lister->set->all, diagram);
    return diagram;
}

static uint32_t leader_of(const Lister *lister, uint32_t id) {
    while (lister->leaders[id]) {
        uint32_t next = lister->leaders[id];
        if (lister->leaders[next]) lister->leaders[id] = lister->leaders[next];
        id = next;
    }
    return id;
}

static void join(Lister *lister, const State *a, const State *b) {
    if (a->global != b->global || lister->keepers[a->decl.id] != lister->keepers[b->decl.id]) return;
    uint32_t first = leader_of(lister, a->decl.id), second = leader_of(lister, b->decl.id);
    if (first < second) lister->leaders[second] = first;
    if (second < first) lister->leaders[first] = second;
}

static void add_details(Lister *lister, const Diagram *home, State *state) {
    Arena *arena = lister->set->arena;
    lister->set->homes[state->decl.id] = home;
    if (state_has_timeline(state)) {
        Diagram *timeline = add_diagram(lister, DIAGRAM_TIMELINE, home->character, state->full_name);
        PUSH(arena, timeline->states, state);
    }
    if (state->run) {
        Diagram *script = add_diagram(lister, DIAGRAM_SCRIPT, home->character, state->full_name);
        PUSH(arena, script->states, state);
    }
    EACH (State, child, state->children) add_details(lister, home, child);
}

static const char *group_title(const DiagramSet *set, const Diagram *group) {
    Text title = {.arena = set->arena};
    text_add(&title, group->states.items[0]->full_name);
    for (uint32_t i = 1; i < group->states.count && i < MOST_TITLE_STATES; i++)
        text_format(&title, ", %s", group->states.items[i]->decl.name);
    if (group->states.count > MOST_TITLE_STATES)
        text_format(&title, " and %u more", group->states.count - MOST_TITLE_STATES);
    return title.bytes;
}

/* A group's timelines and scripts follow it. */
static void add_groups(Lister *lister, const Character *character, States tops) {
    Arena *arena = lister->set->arena;
    EACH (State, top, tops) PUSH(arena, lister->groups[leader_of(lister, top->decl.id)], top);
    EACH (State, top, tops) {
        if (lister->leaders[top->decl.id]) continue;
        Diagram *group = add_diagram(lister, DIAGRAM_STATES, character, top->full_name);
        group->states = lister->groups[top->decl.id];
        group->title = group_title(lister->set, group);
        EACH (State, member, group->states) add_details(lister, group, member);
    }
}

static void add_character(Lister *lister, const Character *character) {
    DiagramSet *set = lister->set;
    set->overviews[character->decl.id] = add_diagram(lister, DIAGRAM_OVERVIEW, character, character->decl.name);
    if (character->floor->transitions.count) {
        Diagram *floor = add_diagram(lister, DIAGRAM_FLOOR, character, character->decl.name);
        PUSH(set->arena, floor->states, character->floor);
        set->homes[character->floor->decl.id] = floor;
    }
    add_groups(lister, character, character->states);
    States kit = {0};
    EACH (State, state, set->borrowed[character->decl.id])
        if (lister->keepers[state->decl.id]) PUSH(set->arena, kit, state);
    add_groups(lister, character, kit);
}

/* A spell that any Hero may bear, written in the file of one of Hero's heirs, is drawn as that heir's. */
static const Character *find_keeper(const Model *model, const State *top) {
    const Character *bearer = top->character;
    if (!top->global) return bearer;
    if (!bearer || bearer->decl.span.source == top->decl.span.source) return NULL;
    EACH (Character, character, model->characters)
        if (character->decl.span.source == top->decl.span.source && character_is(character, bearer)) return character;
    return NULL;
}

/* Returns the top-level states that no character keeps. */
static States sort_states(Lister *lister) {
    DiagramSet *set = lister->set;
    States globals = {0};
    EACH (State, state, set->model->states)
        if (!state->parent) lister->keepers[state->decl.id] = find_keeper(set->model, state);
    EACH (State, state, set->model->states) {
        EACH (Transition, transition, state->transitions)
            if (transition->outcome == OUTCOME_SWITCH) join(lister, state->top, transition->to->top);
        if (state->parent || !state->global) continue;
        const Character *keeper = lister->keepers[state->decl.id], *bearer = keeper ? keeper : state->character;
        if (!keeper) PUSH(set->arena, globals, state);
        if (bearer)
            PUSH(set->arena, set->borrowed[bearer->decl.id], state);
        else if (state_restrains(set->model, state))
            PUSH(set->arena, set->common_restraints, state);
    }
    return globals;
}

/* Those come last, so that the index opens on the designer's own work. */
static bool is_from_library(const Character *character) {
    static const char library[] = "std/";
    return strncmp(character->decl.span.source->name, library, sizeof library - 1) == 0;
}

DiagramSet *diagrams_list(Arena *arena, const Model *model, const DiagramOptions *options) {
    uint32_t ids = model->states.count + model->characters.count + 1;
    DiagramSet *set = NEW(arena, DiagramSet);
    *set = (DiagramSet){.arena = arena,
                        .model = model,
                        .homes = NEW_ARRAY(arena, const Diagram *, ids),
                        .overviews = NEW_ARRAY(arena, const Diagram *, model->characters.count + 1),
                        .borrowed = NEW_ARRAY(arena, States, model->characters.count + 1)};
    if (options) set->options = *options;
    Lister lister = {.set = set,
                     .leaders = NEW_ARRAY(arena, uint32_t, ids),
                     .groups = NEW_ARRAY(arena, States, ids),
                     .keepers = NEW_ARRAY(arena, const Character *, ids)};
    States globals = sort_states(&lister);
    EACH (Character, character, model->characters)
        if (!is_from_library(character)) add_character(&lister, character);
    EACH (Character, character, model->characters)
        if (is_from_library(character)) add_character(&lister, character);
    add_groups(&lister, NULL, globals);
    EACH (Input, input, model->inputs)
        if (input->pattern) add_diagram(&lister, DIAGRAM_PATTERN, NULL, input->decl.name)->input = input;
    return set;
}
