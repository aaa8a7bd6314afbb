/* Questions about expressions, types and matches that every later stage asks. */
#include <stdlib.h>

#include "model/model.h"

typedef void (*ExprVisitor)(const Expr *expr, void *user);

static void walk_all(const Exprs *exprs, ExprVisitor visit, void *user) {
    EACH (Expr, expr, *exprs) expr_walk(expr, visit, user);
}

void selection_walk_exprs(const Selection *selection, ExprVisitor visit, void *user) {
    walk_all(&selection->arguments, visit, user);
    expr_walk(selection->list.entity, visit, user);
    expr_walk(selection->filter, visit, user);
}

void expr_walk(const Expr *expr, ExprVisitor visit, void *user) {
    if (!expr) return;
    visit(expr, user);
    expr_walk(expr->entity, visit, user);
    switch (expr->kind) {
    case EXPR_FRAMES: expr_walk(expr->frames.source, visit, user); break;
    case EXPR_ITEM:
    case EXPR_CONTAINS: expr_walk(expr->list->entity, visit, user); break;
    case EXPR_COUNT:
    case EXPR_FIRST: selection_walk_exprs(expr->selection, visit, user); break;
    default: break;
    }
    walk_all(&expr->operands, visit, user);
}

bool match_contains(const Match *match, uint32_t id) {
    uint32_t low = 0;
    uint32_t high = match->ranges.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (match->ranges.items[middle].last < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < match->ranges.count && match->ranges.items[low].first <= id;
}

static int compare_ranges(const void *left, const void *right) {
    const IdRange *a = left, *b = right;
    return a->first < b->first ? -1 : a->first > b->first;
}

void ranges_normalise(IdRanges *ranges) {
    if (ranges->count < 2) return;
    qsort(ranges->items, ranges->count, sizeof(IdRange), compare_ranges);
    IdRange *last = ranges->items;
    for (uint32_t i = 1; i < ranges->count; i++) {
        if (ranges->items[i].first > last->last + 1)
            *++last = ranges->items[i];
        else if (ranges->items[i].last > last->last)
            last->last = ranges->items[i].last;
    }
    ranges->count = (uint32_t)(last - ranges->items) + 1;
}

bool type_equal(Type a, Type b) {
    return a.kind == b.kind && (a.kind != TYPE_ENUM || a.enumeration == b.enumeration);
}

const char *type_name(Type type) {
    switch (type.kind) {
    case TYPE_NUMBER: return "number";
    case TYPE_TIME: return "time";
    case TYPE_BOOL: return "bool";
    case TYPE_ENTITY: return "entity";
    case TYPE_STATE: return "state";
    case TYPE_TEXT: return "text";
    case TYPE_ENUM: return type.enumeration->decl.name;
    default: return "error";
    }
}
