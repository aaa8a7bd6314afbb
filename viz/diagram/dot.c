/* A graph as DOT, under a heading with its legend. Layout time soars with the number of labelled edges, so a crowded
 * graph gets shorter labels and a tangled one a simple packing. Size alone decides, so that the output never depends
 * on the machine's speed; the tooltips always hold everything. */
#include <string.h>

#include "diagram/graph.h"
#include "diagram/markup.h"
#include "diagram/palette.h"

enum {
    CROWDED_EDGES = 60,
    TANGLED_EDGES = 150,
    CARD_COLUMNS = 52,
    EDGE_COLUMNS = 42,
    CAPTION_COLUMNS = 90,
    MOST_WRAPPED_ROWS = 4,
    MOST_ACTION_LINES = 10,
    MOST_SECTIONS = 40,
    LEGEND_COLUMNS = 4,
    LOOSE_COLUMNS = 5,
};

typedef struct NodeLook {
    const char *class, *meaning, *colour, *fill, *shape;
} NodeLook;

#define CARD "shape=box style=\"rounded,filled\""
static const NodeLook node_looks[NODE_STYLE_COUNT] = {
    [NODE_BASE] = {"base", "base frame", COLOUR_BLUE, FILL_BLUE, CARD " penwidth=2"},
    [NODE_PUSHED] = {"pushed", "pushed frame", COLOUR_AMBER, FILL_AMBER, CARD},
    [NODE_FLOOR] = {"floor", "floor", COLOUR_MUTED, FILL_GREY, "shape=box style=filled"},
    [NODE_ELSEWHERE] = {"elsewhere", "declared elsewhere", COLOUR_MUTED, FILL_PAPER,
                        "shape=box style=\"rounded,filled,dashed\""},
    [NODE_CHARACTER] = {"character", "character", COLOUR_VIOLET, FILL_VIOLET, "shape=box3d style=filled"},
    [NODE_BRANCHING] = {"branching", "runs its children", COLOUR_BLUE, FILL_BLUE, "shape=box style=filled penwidth=2"},
    [NODE_WAITING] = {"waiting", "takes time", COLOUR_AMBER, FILL_AMBER, CARD},
    [NODE_TEST] = {"test", "tests", COLOUR_RED, FILL_RED, "shape=box style=\"diagonals,filled\""},
    [NODE_PLAIN] = {"plain", NULL, COLOUR_FAINT, FILL_PAPER, "shape=box style=filled"},
    [NODE_END] = {"end", NULL, COLOUR_RED, COLOUR_RED, "shape=doublecircle style=filled width=0.14 height=0.14"},
    [NODE_PROGRESS] = {"progress", NULL, COLOUR_BLUE, FILL_BLUE, "shape=circle style=filled margin=0.03"},
    [NODE_FIRES] = {"fires", NULL, COLOUR_GREEN, FILL_GREEN, CARD " peripheries=2"},
};

typedef struct EdgeLook {
    const char *class, *meaning, *sample, *colour, *arrow;
    bool doubled;
} EdgeLook;

static const EdgeLook edge_looks[EDGE_STYLE_COUNT] = {
    [EDGE_INITIAL] = {"initial", "starts in", "●─&gt;", COLOUR_MUTED, "dir=both arrowtail=dot arrowhead=vee", false},
    [EDGE_SWITCH] = {"switch", "switch", "──►", COLOUR_INK, "arrowhead=normal", false},
    [EDGE_PUSH] = {"push", "push", "══►", COLOUR_GREEN, "arrowhead=normal arrowsize=1.1", true},
    [EDGE_PUSH_OTHER] = {"push-other", "push on another", "══▷", COLOUR_VIOLET, "arrowhead=onormal arrowsize=1.2",
                         true},
    [EDGE_CALL] = {"call", "call", "══◆", COLOUR_GREEN, "arrowhead=diamond arrowsize=1.1", true},
    [EDGE_POP] = {"pop", "pop", "- - ►◉", COLOUR_RED, "style=dashed arrowhead=normal", false},
    [EDGE_SPAWN] = {"spawn", "spawns", "····&gt;", COLOUR_VIOLET, "style=dotted penwidth=1.6 arrowhead=vee", false},
    [EDGE_CANCELS] = {"cancels", "cancels", "──■", COLOUR_RED, "arrowhead=box", false},
    [EDGE_REMOVES] = {"removes", "removes", "- - □", COLOUR_RED, "style=dashed arrowhead=obox", false},
    [EDGE_BLOCKS] = {"blocks", "blocks its input", "──┤", COLOUR_AMBER, "arrowhead=tee arrowsize=1.2", false},
    [EDGE_SUSPENDS] = {"suspends", "suspends", "- - ◇", COLOUR_BLUE, "style=dashed arrowhead=odiamond", false},
    [EDGE_IMMUNE] = {"immune", "is immune to", "····○", COLOUR_BLUE, "style=dotted penwidth=1.6 arrowhead=odot", false},
    [EDGE_CHILD] = {"child", NULL, NULL, COLOUR_FAINT, "arrowhead=none tailport=e headport=w", false},
    [EDGE_ADVANCE] = {"advance", "advances", "──►", COLOUR_INK, "arrowhead=normal", false},
    [EDGE_FALLBACK] = {"fallback", "keeps some progress", "- - &gt;", COLOUR_MUTED, "style=dashed arrowhead=vee",
                       false},
};

typedef struct Writer {
    const Graph *graph;
    Text out;
    bool crowded, tangled;
    bool node_styles[NODE_STYLE_COUNT], edge_styles[EDGE_STYLE_COUNT]; /* those that the legend must explain */
} Writer;

static void write_row(Text *out, Line line, const char *heading_colour) {
    static const char *const colours[] = {[LINE_CONDITION] = COLOUR_BLUE,
                                          [LINE_ACTION] = COLOUR_TEXT,
                                          [LINE_FACT] = COLOUR_MUTED,
                                          [LINE_NOTE] = COLOUR_MUTED,
                                          [LINE_WARNING] = COLOUR_UNEXERCISED};
    const char *face = line.role == LINE_NOTE                                   ? "i"
                       : line.role == LINE_HEADING || line.role == LINE_WARNING ? "b"
                                                                                : NULL;
    text_format(out, "\n      <tr><td align=\"left\"><font color=\"%s\">",
                line.role == LINE_HEADING ? heading_colour : colours[line.role]);
    if (face) text_format(out, "<%s>", face);
    /* Some viewers drop even hard spaces at the start of a line, unless a character of no width comes first. */
    if (line.indent) text_add(out, "&#8203;");
    for (uint32_t i = 0; i < line.indent; i++) text_add(out, "&#160;&#160;&#160;");
    markup_label(out, line.text);
    if (face) text_format(out, "</%s>", face);
    text_add(out, "</font></td></tr>");
}

static void write_wrapped(Text *out, Line line, uint32_t columns, const char *heading_colour) {
    Names rows = markup_wrap(out->arena, markup_shorten(out->arena, line.text, columns * MOST_WRAPPED_ROWS), columns);
    bool hangs = line.role == LINE_ACTION || line.role == LINE_CONDITION;
    for (uint32_t i = 0; i < rows.count; i++)
        write_row(out, (Line){rows.items[i], line.role, line.indent + (hangs && i)}, heading_colour);
}

/* A long run of actions is cut short; the lines around it are kept. */
static void write_lines(Text *out, Lines lines, uint32_t columns, const char *heading_colour) {
    uint32_t actions = 0, seen = 0;
    for (uint32_t i = 0; i < lines.count; i++) actions += lines.items[i].role == LINE_ACTION;
    uint32_t shown = actions > MOST_ACTION_LINES ? MOST_ACTION_LINES - 1 : actions;
    for (uint32_t i = 0; i < lines.count; i++) {
        Line line = lines.items[i];
        if (line.role != LINE_ACTION || ++seen <= shown)
            write_wrapped(out, line, columns, heading_colour);
        else if (seen == shown + 1)
            write_row(out, (Line){arena_format(out->arena, "… %u more", actions - shown), LINE_FACT, 0}, NULL);
    }
}

static void open_table(Text *out, int padding) {
    text_format(out, "<table border=\"0\" cellspacing=\"0\" cellpadding=\"%d\" color=\"" COLOUR_FAINT "\">", padding);
}

static void write_block(Text *out, Lines lines, uint32_t columns, const char *heading_colour) {
    open_table(out, 0);
    write_lines(out, lines, columns, heading_colour);
    text_add(out, "</table>");
}

static void write_section(Writer *writer, const Section *section) {
    Text *out = &writer->out;
    text_add(out, "\n    <tr><td align=\"left\"");
    if (section->key) {
        text_format(out, " id=\"%s-%s\" href=\"\" tooltip=\"", writer->graph->diagram->name, section->key);
        markup_label(out, section->tooltip);
        text_char(out, '"');
    }
    text_add(out, "><table border=\"0\" cellspacing=\"0\" cellpadding=\"0\" align=\"left\">");
    write_lines(out, section->lines, CARD_COLUMNS, COLOUR_INK);
    text_add(out, "</table></td></tr>");
}

static void write_card(Writer *writer, const GraphNode *node) {
    Text *out = &writer->out;
    text_add(out, " label=<");
    open_table(out, 2);
    if (node->title) {
        text_format(out, "<tr><td align=\"%s\"><font point-size=\"13\"><b>",
                    node->summary.count || node->sections.count ? "left" : "center");
        markup_label(out, markup_shorten(out->arena, node->title, 2 * CARD_COLUMNS));
        text_add(out, "</b></font></td></tr>");
    }
    if (node->summary.count) write_section(writer, &(Section){.lines = node->summary});
    for (uint32_t i = 0; i < node->sections.count && i < MOST_SECTIONS; i++) {
        text_add(out, "<hr/>");
        write_section(writer, &node->sections.items[i]);
    }
    if (node->sections.count > MOST_SECTIONS)
        write_row(out,
                  (Line){arena_format(out->arena, "… %u more", node->sections.count - MOST_SECTIONS), LINE_FACT, 0},
                  NULL);
    text_add(out, "</table>>");
}

static void write_tooltip(Text *out, const char *attribute, const char *tooltip) {
    text_format(out, " %s=\"", attribute);
    markup_tooltip(out, tooltip);
    text_char(out, '"');
}

static void write_node(Writer *writer, const GraphNode *node) {
    Text *out = &writer->out;
    const NodeLook *look = &node_looks[node->style];
    writer->node_styles[node->style] = true;
    text_format(out, "  \"%s\" [id=\"%s-%s\" class=\"%s %s%s\" %s color=\"%s\" fillcolor=\"%s\"", node->key,
                writer->graph->diagram->name, node->key, look->class, node->key,
                node->unexercised ? " unexercised" : "", look->shape,
                node->unexercised ? COLOUR_UNEXERCISED : look->colour,
                node->unexercised ? FILL_UNEXERCISED : look->fill);
    if (node->link) text_format(out, " href=\"index.html#%s\"", node->link->name);
    write_tooltip(out, "tooltip", node->tooltip);
    if (node->title || node->summary.count)
        write_card(writer, node);
    else
        text_add(out, " label=\"\"");
    text_add(out, "]\n");
}

static void write_contents(Writer *writer, const Cluster *cluster, uint32_t depth);

static void write_cluster(Writer *writer, const Cluster *cluster, uint32_t depth) {
    Text *out = &writer->out;
    const NodeLook *look = &node_looks[cluster->style];
    text_format(out, "  subgraph \"cluster-%s\" {\n  graph [id=\"%s-cluster-%s\" class=\"%s\" style=\"rounded,filled\"",
                cluster->key, writer->graph->diagram->name, cluster->key, cluster->key);
    text_format(out, " color=\"%s66\" fillcolor=\"%s\" margin=12", look->colour, depth % 2 ? FILL_PAPER : "#f8f9fb");
    write_tooltip(out, "tooltip", cluster->tooltip);
    if (cluster->title) {
        text_format(out, " label=<<font color=\"%s\">", look->colour);
        markup_label(out, markup_shorten(out->arena, cluster->title, CARD_COLUMNS));
        text_add(out, "</font>>]\n");
    } else {
        text_add(out, " label=\"\"]\n");
    }
    write_contents(writer, cluster, depth + 1);
    text_add(out, "  }\n");
}

static void write_contents(Writer *writer, const Cluster *cluster, uint32_t depth) {
    EACH (GraphNode, node, cluster->nodes) write_node(writer, node);
    EACH (Cluster, inner, cluster->clusters) write_cluster(writer, inner, depth);
}

static bool edge_is_unexercised(const Graph *graph, const GraphEdge *edge) {
    EACH (const Transition, transition, edge->transitions)
        if (!transition_is_unexercised(graph->set, transition)) return false;
    return edge->transitions.count > 0;
}

static void write_edge_label(Writer *writer, const GraphEdge *edge, const char *colour) {
    Text *out = &writer->out;
    Lines label = edge->label;
    if (!label.count || writer->tangled) return;
    if (writer->crowded) label.count = 1;
    if (edge->tooltip) write_tooltip(out, "labeltooltip", edge->tooltip);
    text_add(out, " label=<");
    open_table(out, 3);
    text_add(out, "<tr><td>");
    write_block(out, label, EDGE_COLUMNS, colour);
    text_add(out, "</td></tr></table>>");
}

static void write_edge(Writer *writer, const GraphEdge *edge) {
    Text *out = &writer->out;
    const EdgeLook *look = &edge_looks[edge->style];
    bool unexercised = edge_is_unexercised(writer->graph, edge);
    const char *colour = unexercised ? COLOUR_UNEXERCISED : look->colour;
    writer->edge_styles[edge->style] = true;
    text_format(out, "  \"%s\" -> \"%s\" [id=\"%s-%s\" class=\"%s", edge->from->key, edge->to->key,
                writer->graph->diagram->name, edge->key, look->class);
    EACH (const Transition, transition, edge->transitions) text_format(out, " transition-%u", transition->id);
    text_format(out, "%s\" %s color=\"%s", unexercised ? " unexercised" : "", look->arrow, colour);
    if (look->doubled) text_format(out, ":invis:%s", colour);
    text_add(out, look->doubled ? "\" penwidth=0.9" : "\"");
    if (edge->to_cluster) text_format(out, " lhead=\"cluster-%s\"", edge->to_cluster->key);
    if (edge->tooltip) write_tooltip(out, "tooltip", edge->tooltip);
    write_edge_label(writer, edge, colour);
    text_add(out, "]\n");
}

/* Graphviz would pile all cards that no arrow touches in one tall column. Unseen arrows string them into rows. */
static void write_loose_rows(Writer *writer) {
    Map touched = {0};
    EACH (GraphEdge, edge, writer->graph->edges) {
        map_put(writer->out.arena, &touched, edge->from->key, edge);
        map_put(writer->out.arena, &touched, edge->to->key, edge);
    }
    const GraphNode *before = NULL;
    uint32_t count = 0;
    EACH (GraphNode, node, writer->graph->root.nodes) {
        if (map_get(&touched, node->key)) continue;
        if (before && count % LOOSE_COLUMNS)
            text_format(&writer->out, "  \"%s\" -> \"%s\" [style=invis]\n", before->key, node->key);
        before = node;
        count++;
    }
}

static const char *swatch(Arena *arena, const char *colour, const char *fill, bool dashed, const char *meaning) {
    return arena_format(arena,
                        "<td border=\"1\" color=\"%s\" bgcolor=\"%s\" width=\"24\"%s></td><td align=\"left\">%s</td>",
                        colour, fill, dashed ? " style=\"dashed\"" : "", meaning);
}

static Names legend_entries(const Writer *writer) {
    Arena *arena = writer->out.arena;
    Names entries = {0};
    for (const NodeLook *look = node_looks; look < node_looks + NODE_STYLE_COUNT; look++)
        if (writer->node_styles[look - node_looks] && look->meaning)
            PUSH(arena, entries, swatch(arena, look->colour, look->fill, strstr(look->shape, "dashed"), look->meaning));
    for (const EdgeLook *look = edge_looks; look < edge_looks + EDGE_STYLE_COUNT; look++)
        if (writer->edge_styles[look - edge_looks] && look->meaning)
            PUSH(arena, entries,
                 arena_format(arena, "<td><font color=\"%s\">%s</font></td><td align=\"left\">%s</td>", look->colour,
                              look->sample, look->meaning));
    const DiagramOptions *options = &writer->graph->set->options;
    if ((options->state_hits || options->transition_hits) && !writer->graph->diagram->input)
        PUSH(arena, entries, swatch(arena, COLOUR_UNEXERCISED, FILL_UNEXERCISED, false, "never exercised"));
    return entries;
}

static void write_legend(Writer *writer) {
    Text *out = &writer->out;
    Names entries = legend_entries(writer);
    if (!entries.count) return;
    text_format(out,
                "\n    <tr><td align=\"left\" id=\"%s-legend\" href=\"\" tooltip=\"legend\">"
                "<font point-size=\"9\" color=\"" COLOUR_MUTED "\">"
                "<table border=\"0\" cellspacing=\"3\" cellpadding=\"0\" align=\"left\"><tr>",
                writer->graph->diagram->name);
    for (uint32_t i = 0; i < entries.count; i++)
        text_format(out, "%s\n      %s<td width=\"6\"></td>", i && i % LEGEND_COLUMNS == 0 ? "</tr><tr>" : "",
                    entries.items[i]);
    text_add(out, "</tr></table></font></td></tr>");
}

/* Written last, so that clusters do not inherit it, and so that the legend knows what was used. */
static void write_heading(Writer *writer) {
    Text *out = &writer->out;
    text_add(out, "  label=<");
    open_table(out, 1);
    text_add(out, "<tr><td align=\"left\"><font point-size=\"17\" color=\"" COLOUR_INK "\"><b>");
    markup_label(out, writer->graph->diagram->title);
    text_add(out, "</b></font></td></tr>");
    write_lines(out, writer->graph->caption, CAPTION_COLUMNS, COLOUR_INK);
    if (writer->crowded)
        write_row(out, (Line){"Too many arrows to label in full: point at one to read it.", LINE_NOTE, 0}, NULL);
    write_legend(writer);
    text_add(out, "<tr><td height=\"8\"></td></tr></table>>\n");
}

static void write_defaults(Writer *writer) {
    Text *out = &writer->out;
    const Graph *graph = writer->graph;
    text_format(
        out,
        "  graph [id=\"%s-graph\" rankdir=%s compound=true pad=0.2 nodesep=%s ranksep=0.35 labelloc=t labeljust=l\n"
        "         bgcolor=\"" FILL_PAPER "\" fontname=\"" FONT_FAMILY "\" fontsize=10 tooltip=\" \"%s]\n",
        graph->diagram->name, graph->downward ? "TB" : "LR", graph->is_tree ? "0.12" : "0.25",
        graph->is_tree ? " ordering=out" : "");
    if (writer->crowded) text_add(out, "  graph [nslimit=4 mclimit=0.5]\n");
    if (writer->tangled) text_add(out, "  graph [layout=osage splines=line pack=36]\n");
    text_add(out, "  node [fontname=\"" FONT_FAMILY "\" fontsize=10 fontcolor=\"" COLOUR_INK
                  "\" margin=\"0.12,0.05\" width=0.3 height=0.3]\n"
                  "  edge [fontname=\"" FONT_FAMILY "\" fontsize=10 arrowsize=0.8 penwidth=1.2]\n");
}

const char *graph_dot(const Graph *graph) {
    Writer writer = {.graph = graph,
                     .out = {.arena = graph->set->arena},
                     .crowded = !graph->is_tree && graph->edges.count > CROWDED_EDGES,
                     .tangled = !graph->is_tree && graph->edges.count > TANGLED_EDGES};
    text_format(&writer.out, "digraph \"%s\" {\n", graph->diagram->name);
    write_defaults(&writer);
    write_contents(&writer, &graph->root, 0);
    EACH (GraphEdge, edge, graph->edges) write_edge(&writer, edge);
    write_loose_rows(&writer);
    write_heading(&writer);
    text_add(&writer.out, "}\n");
    return writer.out.bytes;
}
