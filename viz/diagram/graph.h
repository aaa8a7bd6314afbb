/* A graph as the diagrams think of it: cards, arrows and boxes with meanings, and no looks. dot.c gives the looks. */
#pragma once
#include "diagram/phrase.h"

typedef enum NodeStyle {
    NODE_BASE,
    NODE_PUSHED,
    NODE_FLOOR,
    NODE_ELSEWHERE,
    NODE_CHARACTER,
    NODE_BRANCHING, /* of scripts */
    NODE_WAITING,
    NODE_TEST,
    NODE_PLAIN,
    NODE_END,      /* where pops lead */
    NODE_PROGRESS, /* of patterns */
    NODE_FIRES,
    NODE_STYLE_COUNT
} NodeStyle;

typedef enum EdgeStyle {
    EDGE_INITIAL,
    EDGE_SWITCH,
    EDGE_PUSH,
    EDGE_PUSH_OTHER,
    EDGE_CALL,
    EDGE_POP,
    EDGE_SPAWN,
    EDGE_CANCELS,
    EDGE_REMOVES,
    EDGE_BLOCKS,
    EDGE_SUSPENDS,
    EDGE_IMMUNE,
    EDGE_CHILD,   /* of scripts */
    EDGE_ADVANCE, /* of patterns */
    EDGE_FALLBACK,
    EDGE_STYLE_COUNT
} EdgeStyle;

typedef struct Cluster {
    const char *key;   /* distinct in its graph, and of ASCII letters, digits and dashes; so are the other keys */
    const char *title; /* may be NULL */
    const char *tooltip;
    NodeStyle style;
    VEC(struct Cluster *) clusters;
    VEC(struct GraphNode *) nodes;
} Cluster;

/* One compartment of a card. */
typedef struct Section {
    Lines lines;
    const char *key, *tooltip; /* both or neither */
} Section;

typedef struct GraphNode {
    const char *key;
    NodeStyle style;
    const char *title; /* may be NULL */
    Lines summary;
    VEC(Section) sections;
    const char *tooltip;
    const Diagram *link; /* may be NULL */
    bool unexercised;
} GraphNode;

typedef struct GraphEdge {
    const char *key;
    EdgeStyle style;
    const GraphNode *from, *to;
    const Cluster *to_cluster; /* if set, it holds `to` and the arrow stops at its border */
    Lines label;
    const char *tooltip;
    VEC(const Transition *) transitions; /* those that it stands for */
} GraphEdge;

typedef struct Graph {
    const DiagramSet *set;
    const Diagram *diagram;
    Lines caption;
    Cluster root;
    Map nodes; /* by key */
    VEC(GraphEdge *) edges;
    bool downward; /* else it reads from left to right */
    bool is_tree;  /* children keep their order, and no size makes it tangled */
} Graph;

/* In each of these a NULL cluster is the graph itself. */
Cluster *graph_cluster(Graph *graph, Cluster *parent, const char *key, NodeStyle style);
GraphNode *graph_node(Graph *graph, Cluster *cluster, const char *key, NodeStyle style, const char *title);
/* A card with the state's name and tooltip. */
GraphNode *graph_state(Graph *graph, Cluster *cluster, const State *state, NodeStyle style);
/* NULL if it has no card yet. */
GraphNode *graph_find_state(const Graph *graph, const State *state);
GraphEdge *graph_edge(Graph *graph, const GraphNode *from, const GraphNode *to, EdgeStyle style);
/* Adds nothing if there are no lines. */
void graph_section(Graph *graph, GraphNode *node, Section section);

const char *state_key(const DiagramSet *set, const State *state);
const char *transition_key(const DiagramSet *set, const Transition *transition);
/* Whether the state has this transition only through `extends`. */
bool transition_is_inherited(const State *state, const Transition *transition);
/* Base frame, pushed frame or floor. */
NodeStyle state_style(const State *state);
/* The arrow for a push or a call. */
EdgeStyle push_style(const Action *action);

const char *graph_dot(const Graph *graph);

/* Each fills an empty graph. */
void graph_overview(Graph *graph);
void graph_states(Graph *graph);
void graph_script(Graph *graph);
void graph_pattern(Graph *graph);
