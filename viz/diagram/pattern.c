/* A pattern as its automaton. Arrows back to the start would hide the rest, so one sentence stands for them. Of a large
 * automaton only the states nearest the start are drawn, with its size and its shortest match. */
#include <string.h>

#include "diagram/graph.h"
#include "diagram/markup.h"

enum { MOST_STATES = 20, MOST_STATES_WITH_FALLBACKS = 12 };

/* A state of the automaton, as a breadth-first walk finds it. */
typedef struct Progress {
    const struct Progress *before;
    const Input *input; /* what led here from `before` */
    uint32_t state, distance;
    GraphNode *node; /* NULL if it is not drawn */
} Progress;

typedef struct Automaton {
    Graph *graph;
    const Pattern *pattern;
    Progress *states; /* by number, and then one for having fired */
    VEC(Progress *) found;
    GraphNode *rest;
} Automaton;

static Progress *follow(const Automaton *automaton, const Progress *from, uint32_t input) {
    const Pattern *pattern = automaton->pattern;
    uint32_t next = pattern->next[from->state * pattern->heard.count + input];
    return &automaton->states[next == PATTERN_FIRES ? pattern->state_count : next];
}

static void explore(Automaton *automaton) {
    Arena *arena = automaton->graph->set->arena;
    const Pattern *pattern = automaton->pattern;
    PUSH(arena, automaton->found, automaton->states);
    for (uint32_t i = 0; i < automaton->found.count; i++) {
        const Progress *from = automaton->found.items[i];
        for (uint32_t input = 0; input < pattern->heard.count; input++) {
            Progress *to = follow(automaton, from, input);
            if (to == automaton->states || to->before) continue;
            *to = (Progress){from, pattern->heard.items[input], (uint32_t)(to - automaton->states), from->distance + 1,
                             NULL};
            if (to->state < pattern->state_count) PUSH(arena, automaton->found, to);
        }
    }
}

static const char *shortest_way(const DiagramSet *set, const Progress *to) {
    Names names = {.items = NEW_ARRAY(set->arena, const char *, to->distance + 1), .count = to->distance};
    for (; to->before; to = to->before) names.items[to->distance - 1] = to->input->decl.name;
    return phrase_names(set, names, " ");
}

static void add_nodes(Automaton *automaton) {
    Graph *graph = automaton->graph;
    const DiagramSet *set = graph->set;
    const Input *input = graph->diagram->input;
    for (uint32_t i = 0; i < automaton->found.count && i < MOST_STATES; i++) {
        Progress *progress = automaton->found.items[i];
        progress->node = graph_node(graph, NULL, arena_format(set->arena, "progress-%u", progress->state),
                                    NODE_PROGRESS, i ? arena_format(set->arena, "%u", i) : "start");
        Lines lines = {0};
        lines_add(set, &lines, LINE_FACT,
                  i ? arena_format(set->arena, "after %s", shortest_way(set, progress)) : "no progress");
        progress->node->tooltip = lines_tooltip(set, lines, input->decl.span);
    }
    automaton->states[automaton->pattern->state_count].node =
        graph_node(graph, NULL, "fires", NODE_FIRES, input->decl.name);
    if (automaton->found.count > MOST_STATES)
        automaton->rest = graph_node(graph, NULL, "rest", NODE_PLAIN,
                                     arena_format(set->arena, "%u more states", automaton->found.count - MOST_STATES));
}

/* One arrow for all the inputs that lead to the same place. */
static void add_arrows(Automaton *automaton, const Progress *from) {
    Graph *graph = automaton->graph;
    const DiagramSet *set = graph->set;
    const Pattern *pattern = automaton->pattern;
    Map arrows = {0};
    for (uint32_t i = 0; i < pattern->heard.count; i++) {
        const Progress *to = follow(automaton, from, i);
        bool advances = to->distance > from->distance || to->state == pattern->state_count;
        if (!to->state || (!advances && automaton->found.count > MOST_STATES_WITH_FALLBACKS)) continue;
        const GraphNode *node = to->node ? to->node : automaton->rest;
        const char *name = pattern->heard.items[i]->decl.name;
        GraphEdge *edge = map_get(&arrows, node->key);
        if (edge) {
            edge->label.items[0].text = arena_format(set->arena, "%s | %s", edge->label.items[0].text, name);
        } else {
            edge = graph_edge(graph, from->node, node, advances ? EDGE_ADVANCE : EDGE_FALLBACK);
            lines_add(set, &edge->label, advances ? LINE_HEADING : LINE_FACT, name);
            map_put(set->arena, &arrows, node->key, edge);
        }
    }
    for (uint32_t i = 0; i < arrows.entries.count; i++) {
        GraphEdge *edge = arrows.entries.items[i].value;
        edge->tooltip = lines_tooltip(set, edge->label, graph->diagram->input->decl.span);
    }
}

static void add_caption(const Automaton *automaton) {
    const DiagramSet *set = automaton->graph->set;
    const Input *input = automaton->graph->diagram->input;
    const Pattern *pattern = automaton->pattern;
    Lines *caption = &automaton->graph->caption;
    Text facts = {.arena = set->arena};
    if (automaton->found.count > MOST_STATES_WITH_FALLBACKS)
        text_format(&facts, "%u states; only arrows that advance are drawn.", automaton->found.count);
    else
        text_add(&facts, "An input of the pattern that has no arrow goes back to the start.");
    if (pattern->has_gap) text_format(&facts, " A pause over %ut drops all progress.", pattern->gap);
    if (input->buffer) text_format(&facts, " Buffered for %ut.", input->buffer);
    lines_add(set, caption, LINE_CONDITION, markup_one_line(set->arena, pattern->text, strlen(pattern->text)));
    lines_add_note(set, caption, input->decl.note);
    lines_add(set, caption, LINE_FACT, facts.bytes);
    if (automaton->rest)
        lines_add(set, caption, LINE_FACT,
                  arena_format(set->arena, "Shortest match: %s",
                               shortest_way(set, &automaton->states[pattern->state_count])));
}

void graph_pattern(Graph *graph) {
    const Pattern *pattern = graph->diagram->input->pattern;
    Automaton automaton = {
        .graph = graph, .pattern = pattern, .states = NEW_ARRAY(graph->set->arena, Progress, pattern->state_count + 1)};
    explore(&automaton);
    add_nodes(&automaton);
    add_caption(&automaton);
    EACH (Progress, progress, automaton.found)
        if (progress->node) add_arrows(&automaton, progress);
}
