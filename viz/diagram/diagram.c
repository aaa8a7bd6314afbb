/* Draws one diagram, or all of them into a folder. */
#include "diagram/diagram.h"

#include <string.h>

#include "base/file.h"
#include "diagram/graph.h"
#include "diagram/timeline.h"

static const char *graph_text(const DiagramSet *set, const Diagram *diagram) {
    Graph graph = {.set = set, .diagram = diagram};
    switch (diagram->kind) {
    case DIAGRAM_OVERVIEW: graph_overview(&graph); break;
    case DIAGRAM_SCRIPT: graph_script(&graph); break;
    case DIAGRAM_PATTERN: graph_pattern(&graph); break;
    default: graph_states(&graph); break;
    }
    return graph_dot(&graph);
}

void diagram_draw(const DiagramSet *set, Diagram *diagram) {
    Arena scratch = {0};
    DiagramSet view = *set;
    view.arena = &scratch;
    bool direct = diagram->kind == DIAGRAM_TIMELINE;
    const char *text = direct ? timeline_svg(&view, diagram) : graph_text(&view, diagram);
    *(direct ? &diagram->svg : &diagram->dot) = arena_string(set->arena, text, strlen(text));
    arena_free(&scratch);
}

static void add_file(Arena *arena, OutputFiles *files, const char *folder, const char *name, const char *text) {
    if (text) PUSH(arena, *files, (OutputFile){path_join(arena, folder, name), text, strlen(text)});
}

static bool write_files(const DiagramSet *set, const char *folder, Text *error) {
    Arena *arena = set->arena;
    OutputFiles files = {0};
    EACH (Diagram, diagram, set->all) {
        add_file(arena, &files, folder, arena_format(arena, "%s.dot", diagram->name), diagram->dot);
        add_file(arena, &files, folder, arena_format(arena, "%s.svg", diagram->name), diagram->svg);
    }
    add_file(arena, &files, folder, "index.html", diagrams_index(set));
    const char *failure = file_write_all(arena, files.items, files.count);
    if (failure) text_add(error, failure);
    return !failure;
}

bool diagrams_write(const Model *model, const char *folder, const DiagramOptions *options, Text *error) {
    Arena arena = {0};
    DiagramSet *set = diagrams_list(&arena, model, options);
    EACH (Diagram, diagram, set->all) diagram_draw(set, diagram);
    bool written = diagrams_lay_out(&arena, set->all, error) && write_files(set, folder, error);
    arena_free(&arena);
    return written;
}
