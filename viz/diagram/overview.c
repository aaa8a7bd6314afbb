/* Draws a character's cast: a small card for each frame, a box for each company, and one arrow for all that one frame
 * does to another in the same way. All its restraints on another share one arrow, which has the looks of the first. */
#include <string.h>

#include "diagram/cast.h"
#include "diagram/markup.h"

enum { MOST_OCCASIONS = 3 };

typedef struct Overview {
    Graph *graph;
    Cast cast;
    Map arrows; /* by their ends and their style */
    Map labels; /* by their arrow and their text */
} Overview;

static void add_card(Overview *overview, Member *member) {
    const DiagramSet *set = overview->graph->set;
    const State *state = member->state;
    uint32_t layers = overview->cast.character->bases.count;
    NodeStyle style = member->own || state->can_be_base ? state_style(state) : NODE_ELSEWHERE;
    GraphNode *node = member->node = graph_state(overview->graph, member->cluster, state, style);
    if (member->layer && layers > 1)
        lines_add(set, &node->summary, LINE_FACT, arena_format(set->arena, "layer %u of %u", member->layer, layers));
    if (!member->own && state->character && !state->global)
        lines_add(set, &node->summary, LINE_FACT, arena_format(set->arena, "from %s", state->character->decl.name));
    if (member->alike.count)
        lines_add(set, &node->summary, LINE_ACTION,
                  arena_format(set->arena, "likewise %s", phrase_names(set, member->alike, ", ")));
    Lines facts = describe_state(set, state);
    for (uint32_t i = 0; i < facts.count; i++)
        if (member->own || facts.items[i].role == LINE_CONDITION || facts.items[i].role == LINE_WARNING)
            PUSH(set->arena, node->summary, facts.items[i]);
}

static void add_companies(Overview *overview) {
    Arena *arena = overview->graph->set->arena;
    Map heads = {0};
    EACH (Member, member, overview->cast.members) {
        if (!member->company) continue;
        Member *head = map_get_bytes(&heads, &member->company, sizeof member->company);
        if (!head) {
            map_put_bytes(arena, &heads, &member->company, sizeof member->company, member);
            continue;
        }
        if (!head->cluster) {
            head->cluster = graph_cluster(overview->graph, NULL,
                                          arena_format(arena, "company-%u", head->state->decl.id), NODE_FLOOR);
            head->cluster->tooltip = "An arrow that stops at this box holds for every state in it.";
        }
        member->cluster = head->cluster;
    }
}

static GraphEdge *arrow(Overview *overview, const GraphNode *from, const GraphNode *to, EdgeStyle style) {
    Arena *arena = overview->graph->set->arena;
    bool restrains = style >= EDGE_CANCELS && style <= EDGE_IMMUNE;
    const char *key = arena_format(arena, "%s-%s-%d", from->key, to->key, (int)(restrains ? EDGE_CANCELS : style));
    GraphEdge *edge = map_get(&overview->arrows, key);
    if (edge) return edge;
    edge = graph_edge(overview->graph, from, to, style);
    map_put(arena, &overview->arrows, key, edge);
    return edge;
}

/* Adds words that the arrow does not bear yet. Its tooltip names where the first of them come from. */
static void label(Overview *overview, GraphEdge *edge, const char *words, Span span) {
    const DiagramSet *set = overview->graph->set;
    const char *key = arena_format(set->arena, "%s %s", edge->key, words);
    if (map_get(&overview->labels, key) || edge->label.count > MOST_OCCASIONS) return;
    map_put(set->arena, &overview->labels, key, edge);
    lines_add(set, &edge->label, LINE_HEADING, edge->label.count < MOST_OCCASIONS ? words : "…");
    Lines line = {0};
    lines_add(set, &line, LINE_HEADING, markup_shorten(set->arena, words, 200));
    const char *tooltip = lines_tooltip(set, line, span);
    edge->tooltip = edge->tooltip ? arena_format(set->arena, "%s\n%s", edge->tooltip, tooltip) : tooltip;
}

static GraphNode *spawned_card(Graph *graph, const Character *character) {
    const char *key = arena_format(graph->set->arena, "character-%u", character->decl.id);
    GraphNode *node = map_get(&graph->nodes, key);
    if (node) return node;
    node = graph_node(graph, NULL, key, NODE_CHARACTER, character->decl.name);
    Lines lines = {0};
    lines_add(graph->set, &lines, LINE_HEADING, character->decl.name);
    lines_add_note(graph->set, &lines, character->decl.note);
    node->tooltip = lines_tooltip(graph->set, lines, character->decl.span);
    node->link = graph->set->overviews[character->decl.id];
    return node;
}

static void add_move(Overview *overview, const Move *move) {
    if (move->removed) return;
    const GraphNode *to = move->to ? move->to->node : spawned_card(overview->graph, move->spawned);
    GraphEdge *edge = arrow(overview, move->from->node, to, move->style);
    label(overview, edge, move->occasion, move->span);
    if (move->transition) PUSH(overview->graph->set->arena, edge->transitions, move->transition);
}

static const char *restraint_words(const DiagramSet *set, const Restraint *restraint) {
    static const char *const verbs[EDGE_STYLE_COUNT] = {[EDGE_CANCELS] = "cancels",
                                                        [EDGE_REMOVES] = "removes",
                                                        [EDGE_BLOCKS] = "blocks",
                                                        [EDGE_SUSPENDS] = "suspends",
                                                        [EDGE_IMMUNE] = "immune to"};
    const char *match = markup_one_line(set->arena, restraint->match->text, strlen(restraint->match->text));
    if (restraint->holder == restraint->from->state)
        return arena_format(set->arena, "%s %s", verbs[restraint->style], match);
    return arena_format(set->arena, "in %s: %s %s", restraint->holder->decl.name, verbs[restraint->style], match);
}

static GraphNode *everything_card(Graph *graph) {
    GraphNode *node = map_get(&graph->nodes, "everything");
    if (node) return node;
    node = graph_node(graph, NULL, "everything", NODE_PLAIN, NULL);
    node->tooltip = "What * matches. Forced inputs are never blocked by it, and base frames never cancelled.";
    lines_add(graph->set, &node->summary, LINE_NOTE, "every other frame");
    return node;
}

/* An arrow from inside a box cannot stop at its border, so it goes to each of the others there. */
static void add_restraint(Overview *overview, const Restraint *restraint) {
    const DiagramSet *set = overview->graph->set;
    const Member *from = restraint->from;
    const char *words = restraint_words(set, restraint);
    Span span = restraint->holder->decl.span;
    if (!restraint->targets) {
        label(overview, arrow(overview, from->node, everything_card(overview->graph), restraint->style), words, span);
        return;
    }
    EACH (Member, target, *restraint->targets) {
        const Cluster *box = target->cluster == from->cluster ? NULL : target->cluster;
        if (target == from) continue;
        GraphEdge *edge = arrow(overview, from->node, box ? box->nodes.items[0] : target->node, restraint->style);
        edge->to_cluster = box;
        label(overview, edge, words, span);
    }
}

static void add_caption(Overview *overview) {
    const DiagramSet *set = overview->graph->set;
    const Character *character = overview->cast.character;
    Lines *caption = &overview->graph->caption;
    Text text = {.arena = set->arena};
    lines_add_note(set, caption, character->decl.note);
    if (character->parent) text_format(&text, "Extends %s.", character->parent->decl.name);
    if (overview->cast.left_out) text_format(&text, " Inherited states not shown: %u.", overview->cast.left_out);
    if (overview->cast.is_large) text_add(&text, " What inherited states cancel and block is on their cards.");
    if (!overview->cast.members.count) text_add(&text, "It has no states.");
    lines_add(set, caption, LINE_FACT, text.bytes);
}

void graph_overview(Graph *graph) {
    Overview overview = {.graph = graph, .cast = cast_gather(graph->set, graph->diagram->character)};
    add_caption(&overview);
    add_companies(&overview);
    EACH (Member, member, overview.cast.members) add_card(&overview, member);
    for (uint32_t i = 0; i < overview.cast.moves.count; i++) add_move(&overview, &overview.cast.moves.items[i]);
    for (uint32_t i = 0; i < overview.cast.restraints.count; i++)
        add_restraint(&overview, &overview.cast.restraints.items[i]);
}
