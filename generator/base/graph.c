/* Components are Tarjan's, with the depth-first path kept in an array; cycles come from a breadth-first search. */
#include "base/graph.h"

#include <stdbool.h>

#include "base/map.h"

Graph graph_new(Arena *arena, uint32_t node_count) {
    return (Graph){arena, {NEW_ARRAY(arena, Edges, node_count), node_count, node_count}};
}

void graph_add_edge(Graph *graph, uint32_t from, uint32_t to, const void *label) {
    PUSH(graph->arena, graph->nodes.items[from], (Edge){from, to, label});
}

typedef struct Visit {
    uint32_t order; /* from 1; 0 until the node is reached */
    uint32_t lowest, edges_followed;
    bool placed;
} Visit;

typedef struct Search {
    const Graph *graph;
    Visit *visits;
    uint32_t *components;
    Ids path, unplaced;
    uint32_t reached, component_count;
} Search;

static void enter(Search *search, uint32_t node) {
    search->reached++;
    search->visits[node] = (Visit){.order = search->reached, .lowest = search->reached};
    search->path.items[search->path.count++] = node;
    search->unplaced.items[search->unplaced.count++] = node;
}

static void leave(Search *search, uint32_t node) {
    search->path.count--;
    if (search->visits[node].lowest != search->visits[node].order) return;
    while (!search->visits[node].placed) {
        uint32_t member = search->unplaced.items[--search->unplaced.count];
        search->visits[member].placed = true;
        search->components[member] = search->component_count;
    }
    search->component_count++;
}

/* An edge counts as followed only once its end has been searched. */
static void advance(Search *search) {
    uint32_t node = search->path.items[search->path.count - 1];
    Visit *visit = &search->visits[node];
    const Edges *edges = &search->graph->nodes.items[node];
    for (; visit->edges_followed < edges->count; visit->edges_followed++) {
        uint32_t to = edges->items[visit->edges_followed].to;
        const Visit *next = &search->visits[to];
        if (!next->order) {
            enter(search, to);
            return;
        }
        if (!next->placed && next->lowest < visit->lowest) visit->lowest = next->lowest;
    }
    leave(search, node);
}

uint32_t *graph_components(const Graph *graph) {
    uint32_t count = graph->nodes.count;
    Search search = {.graph = graph,
                     .visits = NEW_ARRAY(graph->arena, Visit, count),
                     .components = NEW_ARRAY(graph->arena, uint32_t, count),
                     .path.items = NEW_ARRAY(graph->arena, uint32_t, count),
                     .unplaced.items = NEW_ARRAY(graph->arena, uint32_t, count)};
    for (uint32_t node = 0; node < count; node++) {
        if (!search.visits[node].order) enter(&search, node);
        while (search.path.count) advance(&search);
    }
    return search.components;
}

static const Edge *arrival_at(const Map *arrivals, uint32_t node) {
    return map_get_bytes(arrivals, &node, sizeof node);
}

/* The edge by which each node of the component is first reached. The map's own order is the queue. */
static Map find_arrivals(const Graph *graph, const uint32_t *components, Edge *first) {
    Map arrivals = {0};
    map_put_bytes(graph->arena, &arrivals, &first->to, sizeof first->to, first);
    for (uint32_t i = 0; i < arrivals.entries.count; i++) {
        const Edge *arrival = arrivals.entries.items[i].value;
        const Edges *edges = &graph->nodes.items[arrival->to];
        for (uint32_t j = 0; j < edges->count; j++) {
            Edge *edge = &edges->items[j];
            if (components[edge->to] != components[first->to] || arrival_at(&arrivals, edge->to)) continue;
            map_put_bytes(graph->arena, &arrivals, &edge->to, sizeof edge->to, edge);
        }
    }
    return arrivals;
}

Edges graph_cycle(const Graph *graph, const uint32_t *components, Edge first) {
    Map arrivals = find_arrivals(graph, components, &first);
    uint32_t length = 1;
    for (uint32_t node = first.from; node != first.to; node = arrival_at(&arrivals, node)->from) length++;
    Edges cycle = {NEW_ARRAY(graph->arena, Edge, length), length, length};
    for (uint32_t node = first.from; length; node = cycle.items[length].from) {
        cycle.items[--length] = *arrival_at(&arrivals, node);
    }
    return cycle;
}
