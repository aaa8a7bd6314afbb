/* A script as a tree that reads like its XML: the root at the left, children from the top down. A run of plain actions
 * is one leaf, so that the steps which take time or can fail stand out. */
#include "diagram/graph.h"

enum { MOST_NODES = 400, MOST_LEAF_ACTIONS = 6 };

static void find_step(const Action *action, void *user) {
    if (action->kind >= STEP_WAIT) *(bool *)user = true;
}

static bool is_plain(Action *action) {
    bool holds_step = false;
    actions_walk(&(Actions){.items = &action, .count = 1}, find_step, &holds_step);
    return !holds_step;
}

static NodeStyle step_style(const Action *step) {
    if (step->kind == STEP_REQUIRE || step->kind == STEP_FAIL) return NODE_TEST;
    return step->kind == STEP_WAIT || step->kind == STEP_AWAIT || step->kind == STEP_CALL ? NODE_WAITING
                                                                                          : NODE_BRANCHING;
}

static const char *step_meaning(const Action *step) {
    switch (step->kind) {
    case STEP_SEQUENCE: return "in order, until one fails";
    case STEP_SELECT: return "in order, until one succeeds";
    case STEP_PARALLEL: return "side by side";
    case ACTION_IF: return "the first that holds";
    default: return NULL;
    }
}

static GraphNode *add_node(Graph *graph, const GraphNode *parent, NodeStyle style, Lines lines, Span span) {
    const char *key = arena_format(graph->set->arena, "step-%u", graph->nodes.entries.count);
    GraphNode *node = graph_node(graph, NULL, key, style, NULL);
    node->summary = lines;
    node->tooltip = lines_tooltip(graph->set, lines, span);
    if (parent) graph_edge(graph, parent, node, EDGE_CHILD)->tooltip = node->tooltip;
    return node;
}

static Lines heading(const Graph *graph, const char *text) {
    Lines lines = {0};
    lines_add(graph->set, &lines, LINE_HEADING, text);
    return lines;
}

static void add_children(Graph *graph, const GraphNode *parent, const Actions *body, bool in_sequence);

static void add_step(Graph *graph, const GraphNode *parent, const Action *step) {
    const DiagramSet *set = graph->set;
    Lines lines = heading(graph, phrase_action(set, step));
    lines_add(set, &lines, LINE_FACT, step_meaning(step));
    lines_add_note(set, &lines, step->note);
    GraphNode *node = add_node(graph, parent, step_style(step), lines, step->span);
    if (step->kind == STEP_CALL) node->link = set->homes[step->state->decl.id];
    for (uint32_t i = 0; i < step->branches.count; i++) {
        GraphNode *branch = add_node(graph, node, NODE_TEST, heading(graph, phrase_branch(set, step, i)), step->span);
        add_children(graph, branch, &step->branches.items[i]->body, true);
    }
    add_children(graph, node, &step->body, step->kind != STEP_SELECT && step->kind != STEP_PARALLEL);
}

/* Returns how many actions the leaf took. */
static uint32_t add_leaf(Graph *graph, const GraphNode *parent, Action *const *actions, uint32_t most) {
    Lines lines = {0};
    uint32_t count = 0;
    while (count < most && lines.count < MOST_LEAF_ACTIONS && is_plain(actions[count]))
        lines_add_action(graph->set, &lines, actions[count++], 0);
    add_node(graph, parent, NODE_PLAIN, lines, actions[0]->span);
    return count;
}

/* Outside a sequence each action is an alternative or a branch of its own, and must stay one. */
static void add_children(Graph *graph, const GraphNode *parent, const Actions *body, bool in_sequence) {
    for (uint32_t i = 0; i < body->count;) {
        if (graph->nodes.entries.count >= MOST_NODES) {
            const char *rest = arena_format(graph->set->arena, "… %u more", body->count - i);
            add_node(graph, parent, NODE_PLAIN, heading(graph, rest), body->items[i]->span);
            return;
        }
        if (is_plain(body->items[i]))
            i += add_leaf(graph, parent, body->items + i, in_sequence ? body->count - i : 1);
        else
            add_step(graph, parent, body->items[i++]);
    }
}

void graph_script(Graph *graph) {
    const DiagramSet *set = graph->set;
    const State *state = graph->diagram->states.items[0];
    Lines lines = heading(graph, "run");
    lines_add_setting(set, &lines, LINE_CONDITION, "within", state->run->within);
    lines_add(set, &lines, LINE_FACT, step_meaning(state->run));
    lines_add_note(set, &lines, state->run->note);
    graph->is_tree = true;
    GraphNode *root = add_node(graph, NULL, NODE_BRANCHING, lines, state->run->span);
    root->unexercised = state_is_unexercised(set, state);
    add_children(graph, root, &state->run->body, true);
}
