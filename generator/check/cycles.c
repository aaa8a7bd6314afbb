/* Attributes that depend on one another: finds the order in which a spawn evaluates them, and reports circles among
 * first values, bounds and modifiers. */
#include "base/graph.h"
#include "check/checker.h"

typedef struct Linker {
    Graph *graph;
    uint32_t from;
    bool stored_too; /* base(x) counts as a dependency */
} Linker;

static void link_read(const Expr *expr, void *user) {
    const Linker *linker = user;
    if (expr->kind == EXPR_ATTRIBUTE || (expr->kind == EXPR_BASE && linker->stored_too))
        graph_add_edge(linker->graph, linker->from, expr->attribute->decl.id, expr);
}

static void link_expr(Graph *graph, const Attribute *attribute, const Expr *expr, bool stored_too) {
    expr_walk_deep(graph->arena, expr, link_read, &(Linker){graph, attribute->decl.id, stored_too});
}

static Graph graph_of_bounds(Checker *checker, const Character *character, bool at_spawn) {
    Graph graph = graph_new(checker->arena, character->attributes.count);
    EACH (Attribute, attribute, character->attributes) {
        link_expr(&graph, attribute, attribute->min, at_spawn);
        link_expr(&graph, attribute, attribute->max, at_spawn);
        if (at_spawn) link_expr(&graph, attribute, attribute->value, true);
    }
    return graph;
}

static void link_modifiers(Checker *checker, Graph *graph, States tops) {
    EACH (State, top, tops) {
        for (uint32_t id = top->decl.id; id <= top->last_id; id++) {
            EACH (Modifier, modifier, model_state(checker->model, id)->modifiers) {
                const Expr *parts[] = {modifier->add, modifier->percent, modifier->multiply, modifier->override};
                for (size_t i = 0; i < COUNT_OF(parts); i++) link_expr(graph, modifier->attribute, parts[i], false);
            }
        }
    }
}

static void report_cycle(Checker *checker, const Character *character, Edges cycle, const char *hint) {
    Attribute *const *attributes = character->attributes.items;
    Edge first = cycle.items[0];
    const char *name = attributes[first.from]->decl.name;
    Span span = ((const Expr *)first.label)->span;
    Diagnostic *diagnostic = cycle.count == 1 ? REPORT(checker, CYCLE, span, "`%s` depends on itself", name)
                                              : REPORT(checker, CYCLE, span, "`%s` depends on itself, by way of `%s`",
                                                       name, attributes[first.to]->decl.name);
    HINT(checker, diagnostic, "%s", hint);
    for (uint32_t i = 1; i < cycle.count; i++)
        report_remark(checker->diagnostics, diagnostic, ((const Expr *)cycle.items[i].label)->span, "`%s` reads `%s`",
                      attributes[cycle.items[i].from]->decl.name, attributes[cycle.items[i].to]->decl.name);
}

/* Gives each attribute's rank in the order of dependency, or NULL if there is a circle. */
static const uint32_t *rank_attributes(Checker *checker, const Character *character, const Graph *graph,
                                       const char *hint) {
    const uint32_t *components = graph_components(graph);
    bool *reported = NEW_ARRAY(checker->arena, bool, graph->nodes.count), any = false;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        Edges edges = graph->nodes.items[node];
        for (uint32_t i = 0; i < edges.count && !reported[components[node]]; i++) {
            if (components[edges.items[i].to] != components[node]) continue;
            report_cycle(checker, character, graph_cycle(graph, components, edges.items[i]), hint);
            any = reported[components[node]] = true;
        }
    }
    return any ? NULL : components;
}

void check_cycles(Checker *checker, Character *character) {
    Graph graph = graph_of_bounds(checker, character, true);
    const uint32_t *ranks = rank_attributes(checker, character, &graph, "first values and bounds cannot form a circle");
    if (!ranks) return;
    EACH (Attribute, attribute, character->attributes) PUSH(checker->arena, character->spawn_order, attribute);
    EACH (Attribute, attribute, character->attributes)
        character->spawn_order.items[ranks[attribute->decl.id]] = attribute;

    graph = graph_of_bounds(checker, character, false);
    for (const Character *ancestor = character; ancestor; ancestor = ancestor->parent) {
        link_modifiers(checker, &graph, ancestor->states);
        link_modifiers(checker, &graph, character_source(ancestor)->borrowed);
    }
    rank_attributes(checker, character, &graph,
                    "in a modifier, base(...) reads the stored value and breaks the circle");
}
