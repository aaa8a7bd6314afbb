/* A group of top-level states, or a floor, with every transition. A state is a card, and one with children is a box
 * around its card and theirs. A transition that leads nowhere is a compartment of its card, not a loop, which keeps
 * the arrows for what changes the stack. */
#include "diagram/graph.h"

/* The arrows that leave one list of actions. */
typedef struct Pushes {
    Graph *graph;
    const GraphNode *from;
    const Transition *transition; /* NULL for <enter>, <exit> and <run> */
    const char *occasion;
    uint32_t arrows;
    Map drawn; /* by state and style */
} Pushes;

static GraphNode *card_of(Graph *graph, const State *state) {
    GraphNode *node = graph_find_state(graph, state);
    if (node) return node;
    node = graph_state(graph, NULL, state, NODE_ELSEWHERE);
    lines_add_setting(graph->set, &node->summary, LINE_FACT, "lasts", state->duration);
    return node;
}

static GraphNode *end_of(Graph *graph, const State *state) {
    const char *key = arena_format(graph->set->arena, "end-%u", state->top->decl.id);
    GraphNode *node = map_get(&graph->nodes, key);
    if (node) return node;
    node = graph_node(graph, NULL, key, NODE_END, NULL);
    node->tooltip = "the frame leaves the stack";
    return node;
}

static void add_action_lists(Graph *graph, GraphNode *node, const State *state, bool entering) {
    const DiagramSet *set = graph->set;
    const char *word = entering ? "enter" : "exit";
    Lines lines = {0};
    lines_add(set, &lines, LINE_HEADING, word);
    if (entering)
        EACH (Actions, actions, state->enter) lines_add_actions(set, &lines, actions, 0);
    else
        EACH (Actions, actions, state->exit) lines_add_actions(set, &lines, actions, 0);
    if (lines.count == 1) return;
    const char *key = arena_format(set->arena, "%s-%u", word, state->decl.id);
    graph_section(graph, node, (Section){lines, key, lines_tooltip(set, lines, state->decl.span)});
}

static void add_script(Graph *graph, GraphNode *node, const State *state) {
    const DiagramSet *set = graph->set;
    Lines lines = {0};
    lines_add(set, &lines, LINE_HEADING, "run");
    lines_add_setting(set, &lines, LINE_CONDITION, "within", state->run->within);
    lines_add_actions(set, &lines, &state->run->body, 0);
    const char *key = arena_format(set->arena, "run-%u", state->decl.id);
    graph_section(graph, node, (Section){lines, key, lines_tooltip(set, lines, state->run->span)});
}

static void add_cards(Graph *graph, Cluster *cluster, const State *state) {
    if (state->children.count) {
        cluster = graph_cluster(graph, cluster, state_key(graph->set, state), state_style(state));
        cluster->title = state->path;
        cluster->tooltip = state_tooltip(graph->set, state);
    }
    GraphNode *node = graph_state(graph, cluster, state, state_style(state));
    node->summary = describe_state(graph->set, state);
    graph_section(graph, node, (Section){.lines = describe_values(graph->set, state)});
    add_action_lists(graph, node, state, true);
    if (state->run) add_script(graph, node, state);
    add_action_lists(graph, node, state, false);
    EACH (State, child, state->children) add_cards(graph, cluster, child);
}

/* A transition's first arrow carries all its words, and any other only its trigger. */
static GraphEdge *add_arrow(Pushes *pushes, const GraphNode *to, EdgeStyle style) {
    const DiagramSet *set = pushes->graph->set;
    const Transition *transition = pushes->transition;
    GraphEdge *edge = graph_edge(pushes->graph, pushes->from, to, style);
    if (transition && !pushes->arrows++) {
        edge->key = transition_key(set, transition);
        edge->label = describe_transition(set, transition);
    } else {
        lines_add(set, &edge->label, LINE_HEADING, pushes->occasion);
    }
    if (transition) {
        edge->tooltip = transition_tooltip(set, transition);
        PUSH(set->arena, edge->transitions, transition);
    }
    return edge;
}

static void add_push(const Action *action, void *user) {
    Pushes *pushes = user;
    const DiagramSet *set = pushes->graph->set;
    if ((action->kind != ACTION_PUSH && action->kind != STEP_CALL) || !action->state) return;
    const char *key = arena_format(set->arena, "%u %d", action->state->decl.id, (int)push_style(action));
    if (map_get(&pushes->drawn, key)) return;
    GraphEdge *edge = add_arrow(pushes, card_of(pushes->graph, action->state), push_style(action));
    map_put(set->arena, &pushes->drawn, key, edge);
    if (edge->tooltip) return;
    Lines lines = {0};
    lines_add_action(set, &lines, action, 0);
    edge->tooltip = lines_tooltip(set, lines, action->span);
}

/* Among several states, what each inherits gets a line and no arrows, or every heir would repeat them. */
static void add_inherited(Graph *graph, GraphNode *node, const State *state, const Transition *transition) {
    const DiagramSet *set = graph->set;
    Lines lines = {0};
    lines_add(set, &lines, LINE_FACT,
              arena_format(set->arena, "%s: as %s", phrase_trigger(set, transition), state->extends->decl.name));
    if (transition_is_unexercised(set, transition)) lines_add(set, &lines, LINE_WARNING, "never fired");
    graph_section(graph, node, (Section){lines, transition_key(set, transition), transition_tooltip(set, transition)});
}

static void add_transition(Graph *graph, GraphNode *node, const State *state, const Transition *transition) {
    const DiagramSet *set = graph->set;
    Pushes pushes = {
        .graph = graph, .from = node, .transition = transition, .occasion = phrase_trigger(set, transition)};
    if (transition->outcome == OUTCOME_SWITCH) {
        add_arrow(&pushes, card_of(graph, transition->to), EDGE_SWITCH);
    } else if (transition->outcome != OUTCOME_STAY) {
        GraphEdge *edge = add_arrow(&pushes, end_of(graph, state), EDGE_POP);
        if (transition->outcome == OUTCOME_POP_FAILURE) lines_add(set, &edge->label, LINE_FACT, "fails");
    }
    actions_walk(&transition->actions, add_push, &pushes);
    if (pushes.arrows) return;
    graph_section(graph, node,
                  (Section){describe_transition(set, transition), transition_key(set, transition),
                            transition_tooltip(set, transition)});
}

static bool handles_done(const State *state, bool success) {
    EACH (Transition, transition, state->transitions)
        if (transition->trigger == TRIGGER_DONE && (success ? transition->on_success : transition->on_failure))
            return true;
    return false;
}

/* How a frame ends with no transition: its time runs out, or its script ends. */
static const char *natural_end(const DiagramSet *set, const State *state) {
    if (state->duration) return arena_format(set->arena, "expires after %s", phrase_expr(set, state->duration));
    if (!state->run || state->parent || state->can_be_base) return NULL;
    bool success = handles_done(state, true), failure = handles_done(state, false);
    if (success && failure) return NULL;
    return success ? "script fails" : failure ? "script succeeds" : "script ends";
}

static void add_natural_end(Graph *graph, const GraphNode *node, const State *state) {
    const char *words = natural_end(graph->set, state);
    if (!words) return;
    GraphEdge *edge = graph_edge(graph, node, end_of(graph, state), EDGE_POP);
    lines_add(graph->set, &edge->label, LINE_HEADING, words);
    edge->tooltip = lines_tooltip(graph->set, edge->label, state->decl.span);
}

static void add_arrows(Graph *graph, const State *state) {
    GraphNode *node = graph_find_state(graph, state);
    if (state->initial) graph_edge(graph, node, card_of(graph, state->initial), EDGE_INITIAL)->tooltip = "starts in";
    EACH (Actions, actions, state->enter)
        actions_walk(actions, add_push, &(Pushes){.graph = graph, .from = node, .occasion = "enter"});
    if (state->run)
        actions_walk(&state->run->body, add_push, &(Pushes){.graph = graph, .from = node, .occasion = "run"});
    EACH (Transition, transition, state->transitions) {
        if (graph->diagram->states.count > 1 && transition_is_inherited(state, transition))
            add_inherited(graph, node, state, transition);
        else
            add_transition(graph, node, state, transition);
    }
    EACH (Actions, actions, state->exit)
        actions_walk(actions, add_push, &(Pushes){.graph = graph, .from = node, .occasion = "exit"});
    add_natural_end(graph, node, state);
    EACH (State, child, state->children) add_arrows(graph, child);
}

void graph_states(Graph *graph) {
    EACH (State, state, graph->diagram->states) add_cards(graph, NULL, state);
    EACH (State, state, graph->diagram->states) add_arrows(graph, state);
}
