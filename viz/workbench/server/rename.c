/* Finds what must change when a state is renamed, in all the folder's tables and scenarios. The checker has noted where
 * each name was written, and what it meant there. */
#include <string.h>

#include "scenario/cast.h"
#include "workspace.h"

typedef struct Rename {
    Arena *arena;
    const Request *request;
    const char *name;
    const Model *model;  /* the one being searched */
    const State *target; /* in that */
    Map seen;
    json_t *changes;
    const char *objection;
} Rename;

static bool is_written_at(const Rename *rename, const State *state, const json_t *place) {
    Span span = state->decl.span;
    return span_line(span) == member_count(place, "line") && span_column(span) == member_count(place, "column") &&
           strcmp(path_tidy(rename->arena, span.source->path), member_text(place, "file")) == 0;
}

/* False if this model does not have it. */
static bool aim(Rename *rename, const Model *model) {
    rename->model = model;
    rename->target = NULL;
    EACH (State, state, model->states)
        if (is_written_at(rename, state, json_object_get(rename->request->body, "place"))) rename->target = state;
    return rename->target;
}

static const char *place_text(const Rename *rename, Span span) {
    return arena_format(rename->arena, "%s:%u", path_name(span.source->path), span_line(span));
}

static Names split(Arena *arena, const char *path) {
    Names parts = {0};
    for (const char *at = path;; at++) {
        size_t length = strcspn(at, ".");
        PUSH(arena, parts, arena_string(arena, at, length));
        if (!*(at += length)) return parts;
    }
}

/* Which part of a dotted name for `state` is the target's, or -1. An heir also goes by its base's name, and has copies
 * of its base's children. */
static int part_for_target(const Rename *rename, Names parts, const State *state) {
    Span target = rename->target->decl.span;
    int found = -1;
    for (int i = (int)parts.count - 1; i >= 0 && state; i--) {
        const State *named = state;
        while (named && strcmp(named->decl.name, parts.items[i]) != 0) named = named->extends;
        if (!named) return -1;
        if (named->decl.span.source == target.source && named->decl.span.start == target.start) found = i;
        state = state->parent;
    }
    return found;
}

/* With `keep`, the word stays for the other things that it matches, and the new one is put beside it. */
static void change(Rename *rename, Span span, int part, bool keep) {
    Arena *arena = rename->arena;
    const char *file = path_tidy(arena, span.source->path), *key = arena_format(arena, "%u %s", span.start, file);
    if (map_get(&rename->seen, key)) return;
    map_put(arena, &rename->seen, key, rename);
    const char *before = span_text(arena, span), *old = rename->target->decl.name, *at = before;
    while (part-- > 0 && strchr(at, '.')) at = strchr(at, '.') + 1;
    at = strstr(at, old);
    if (!at || !workspace_holds(arena, rename->request->setup, file)) {
        rename->objection =
            arena_format(arena, "%s uses %s, and cannot be changed from here.", place_text(rename, span), old);
        return;
    }
    const char *after = arena_format(arena, "%s%s%.*s%s%s", keep ? before : "", keep ? " " : "", (int)(at - before),
                                     before, rename->name, at + strlen(old));
    json_array_append_new(rename->changes, json_pack("{s:o,s:s,s:s}", "place", place_json(arena, span), "before",
                                                     before, "after", after));
}

static void change_name(Rename *rename, Span span, const char *text, const State *state) {
    int part = part_for_target(rename, split(rename->arena, text), state);
    if (part >= 0) change(rename, span, part, false);
}

static void change_match(Rename *rename, const Mention *mention) {
    Names parts = split(rename->arena, mention->text);
    bool has_others = false;
    int part = -1;
    EACH (State, state, rename->model->states) {
        if (!match_contains(mention->word, state->decl.id)) continue;
        int own = -1;
        for (const State *outer = state; outer && own < 0; outer = outer->parent)
            own = part_for_target(rename, parts, outer);
        has_others |= own < 0;
        part = (int)pda_max(part, own);
    }
    if (part >= 0) change(rename, mention->span, part, has_others);
}

static bool could_be_confused(const State *a, const State *b) {
    if (a->top == b->top) return true;
    if (a->parent && b->parent) return false;
    return !a->character || !b->character || character_is(a->character, b->character) ||
           character_is(b->character, a->character);
}

static void search_model(Rename *rename) {
    const State *target = rename->target;
    EACH (State, state, rename->model->states)
        if (strcmp(state->decl.name, rename->name) == 0 && could_be_confused(state, target))
            rename->objection = arena_format(rename->arena, "There is already a state %s.", state->full_name);
    EACH (Mention, mention, rename->model->mentions) {
        if (mention->word && strcmp(mention->text, rename->name) == 0 && !rename->objection)
            rename->objection = arena_format(rename->arena, "%s matches %s, and would then match this state too.",
                                             place_text(rename, mention->span), rename->name);
        if (!strstr(mention->text, target->decl.name)) continue;
        if (mention->word)
            change_match(rename, mention);
        else
            change_name(rename, mention->span, mention->text, mention->state);
    }
}

/* A scenario compares these as text, so the checker has not seen them. */
static void search_stack(Rename *rename, const Expectation *expectation) {
    const Character *character = expectation->actor->character;
    EACH (Word, word, expectation->frame_words)
        EACH (State, state, rename->model->states)
            if (strcmp(state->path, word->text) == 0 &&
                (!character || !state->character || character_is(character, state->character)))
                change_name(rename, word->span, word->text, state);
}

static void read_file(Rename *rename, Shelf *shelf, const char *path) {
    Diagnostics ignored = {.arena = rename->arena};
    if (file_kind(path) == FILE_TABLES) shelf_take(shelf, &ignored, path);
    const Scenario *scenario = workspace_scenario(&ignored, rename->request, shelf, path);
    if (!scenario || !aim(rename, scenario->tables->model)) return;
    EACH (Cue, cue, scenario->cues)
        if (cue->expectation && cue->expectation->kind == EXPECT_STACK) search_stack(rename, cue->expectation);
}

static const char *name_fault(Arena *arena, const char *name) {
    Diagnostics diagnostics = {.arena = arena};
    uint32_t length = (uint32_t)strlen(name);
    Snippet text = {name, length, {source_new(arena, "", "", name, length), 0, length}, NULL};
    if (parse_name(&diagnostics, &text)) return NULL;
    return arena_format(arena, "`%s` cannot be a name. Use letters, digits and _.", name);
}

json_t *answer_rename(const Request *request) {
    Rename rename = {.arena = request->arena, .request = request, .name = member_text(request->body, "name")};
    const char *fault = name_fault(rename.arena, rename.name);
    if (fault) return refusal("%s", fault);
    rename.changes = json_array();
    Shelf shelf = workspace_shelf(request->arena, request);
    Names files = workspace_list(request->arena, request->setup);
    PUSH(rename.arena, files, member_text(request->body, "path"));
    EACH (const char, path, files) read_file(&rename, &shelf, path);
    for (uint32_t i = 0; i < shelf.tables.entries.count; i++) {
        const Tables *tables = shelf.tables.entries.items[i].value;
        if (tables->model && aim(&rename, tables->model)) search_model(&rename);
    }
    if (!rename.objection) return json_pack("{s:o}", "changes", rename.changes);
    json_decref(rename.changes);
    return refusal("%s", rename.objection);
}
