/* Building a graph. Keys come from the model's ids, never from users' names, so they need no escaping. */
#include "diagram/graph.h"

Cluster *graph_cluster(Graph *graph, Cluster *parent, const char *key, NodeStyle style) {
    Cluster *cluster = NEW(graph->set->arena, Cluster);
    *cluster = (Cluster){.key = key, .style = style};
    if (!parent) parent = &graph->root;
    PUSH(graph->set->arena, parent->clusters, cluster);
    return cluster;
}

GraphNode *graph_node(Graph *graph, Cluster *cluster, const char *key, NodeStyle style, const char *title) {
    Arena *arena = graph->set->arena;
    GraphNode *node = NEW(arena, GraphNode);
    *node = (GraphNode){.key = key, .style = style, .title = title, .tooltip = title};
    if (!cluster) cluster = &graph->root;
    PUSH(arena, cluster->nodes, node);
    map_put(arena, &graph->nodes, key, node);
    return node;
}

GraphNode *graph_state(Graph *graph, Cluster *cluster, const State *state, NodeStyle style) {
    const DiagramSet *set = graph->set;
    const Diagram *home = set->homes[state->decl.id];
    const char *title = state_is_floor(state)    ? arena_format(set->arena, "%s floor", state->character->decl.name)
                        : home == graph->diagram ? state->decl.name
                                                 : state->path;
    GraphNode *node = graph_node(graph, cluster, state_key(set, state), style, title);
    node->tooltip = state_tooltip(set, state);
    node->unexercised = state_is_unexercised(set, state);
    if (home != graph->diagram) node->link = home;
    return node;
}

GraphNode *graph_find_state(const Graph *graph, const State *state) {
    return map_get(&graph->nodes, state_key(graph->set, state));
}

GraphEdge *graph_edge(Graph *graph, const GraphNode *from, const GraphNode *to, EdgeStyle style) {
    Arena *arena = graph->set->arena;
    GraphEdge *edge = NEW(arena, GraphEdge);
    *edge =
        (GraphEdge){.key = arena_format(arena, "edge-%u", graph->edges.count), .style = style, .from = from, .to = to};
    PUSH(arena, graph->edges, edge);
    return edge;
}

void graph_section(Graph *graph, GraphNode *node, Section section) {
    if (section.lines.count) PUSH(graph->set->arena, node->sections, section);
}

const char *state_key(const DiagramSet *set, const State *state) {
    return arena_format(set->arena, "state-%u", state->decl.id);
}

const char *transition_key(const DiagramSet *set, const Transition *transition) {
    return arena_format(set->arena, "transition-%u", transition->id);
}

bool transition_is_inherited(const State *state, const Transition *transition) {
    if (state->extends)
        EACH (Transition, other, state->extends->transitions)
            if (other->span.source == transition->span.source && other->span.start == transition->span.start)
                return true;
    return false;
}

NodeStyle state_style(const State *state) {
    if (state_is_floor(state)) return NODE_FLOOR;
    return state->top->can_be_base ? NODE_BASE : NODE_PUSHED;
}

EdgeStyle push_style(const Action *action) {
    if (action->kind == STEP_CALL) return EDGE_CALL;
    return action->target ? EDGE_PUSH_OTHER : EDGE_PUSH;
}
