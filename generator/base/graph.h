/* Directed graphs over numbers from 0, and their cycles. Nothing here recurses, so a graph may be of any depth. */
#pragma once
#include "base/vec.h"

typedef struct Edge {
    uint32_t from, to;
    const void *label; /* the caller's own */
} Edge;
typedef VEC(Edge) Edges;

typedef struct Graph {
    Arena *arena;
    VEC(Edges) nodes; /* the edges that leave each */
} Graph;

Graph graph_new(Arena *arena, uint32_t node_count);
void graph_add_edge(Graph *graph, uint32_t from, uint32_t to, const void *label);
/* A number for each node, below the count of nodes. Two share one if each leads to the other, and no edge leads to a
 * higher number. */
uint32_t *graph_components(const Graph *graph);
/* A shortest cycle that starts with `first`, whose two ends share a component. Costs the size of that component. */
Edges graph_cycle(const Graph *graph, const uint32_t *components, Edge first);
