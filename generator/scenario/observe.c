/* Evaluates a scenario's expressions on a world. The model's evaluator does the arithmetic; this gives it what lies in
 * entities, read through the public API. An entity that is gone, or lacks what is asked for, gives the type's default.
 */
#include "base/limits.h"
#include "model/evaluate.h"
#include "scenario/stage.h"

/* An `it`, or a parameter of the query being answered. */
typedef struct Bound {
    const Local *local;
    int64_t value;
    const struct Bound *outer;
} Bound;

typedef struct Observer {
    Stage *stage;
    uint32_t now;
    const Bound *bound;
    bool mid_tick; /* entities are read from their likenesses */
} Observer;

typedef struct Items {
    const int64_t *values;
    size_t count;
} Items;

static bool read_local(const Observer *observer, const Local *local, int64_t *value) {
    for (const Bound *bound = observer->bound; bound; bound = bound->outer) {
        if (bound->local != local) continue;
        *value = bound->value;
        return true;
    }
    const Scenario *scenario = observer->stage->scenario;
    if (local->id >= scenario->actors.count || &scenario->actors.items[local->id]->local != local) return false;
    *value = observer->stage->entities[local->id];
    return true;
}

static const Likeness *likeness_of(const Stage *stage, pda_entity entity) {
    if (entity == PDA_NONE || pda_slot(entity) >= stage->def.max_entities) return NULL;
    const Likeness *likeness = &stage->likenesses[pda_slot(entity)];
    return likeness->entity == entity ? likeness : NULL;
}

/* NULL if the entity is not there. */
static const Character *read_character(const Observer *observer, pda_entity entity) {
    if (!observer->mid_tick) return character_of(observer->stage->model, observer->stage->world, entity);
    const Likeness *likeness = likeness_of(observer->stage, entity);
    return likeness ? likeness->character : NULL;
}

static int64_t read_attribute(const Observer *observer, pda_entity entity, const Key *key) {
    const Stage *stage = observer->stage;
    pda_value value = 0;
    if (!observer->mid_tick) return pda_get(stage->world, entity, key->id, &value) == PDA_OK ? value : 0;
    const Likeness *likeness = likeness_of(stage, entity);
    for (uint32_t i = 0; likeness && i < stage->scenario->answer_reads.count; i++)
        if (stage->scenario->answer_reads.items[i] == key) return likeness->values[i];
    return 0;
}

static int64_t read_axis(const Observer *observer, pda_entity entity, uint32_t axis) {
    const Character *character = read_character(observer, entity);
    if (!character || axis >= character->position.count) return 0;
    return read_attribute(observer, entity, character->position.items[axis]->key);
}

static bool read_distance(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    int64_t a = 0, b = 0, offset[3];
    if (!evaluate(evaluator, expr->operands.items[0], &a) || !evaluate(evaluator, expr->operands.items[1], &b))
        return false;
    for (uint32_t axis = 0; axis < COUNT_OF(offset); axis++)
        offset[axis] = pda_sub(read_axis(evaluator->user, a, axis), read_axis(evaluator->user, b, axis));
    *value = pda_length(offset[0], offset[1], offset[2]);
    return true;
}

static uint32_t read_depth(pda_world *world, pda_entity entity) {
    pda_entity_info info;
    return pda_get_entity(world, entity, &info) == PDA_OK ? info.depth : 0;
}

static int64_t with_frame(FrameQuery query, int64_t so_far, const pda_frame_info *frame, bool is_top) {
    switch (query) {
    case FRAMES_HAS: return true;
    case FRAMES_COUNT: return so_far + PDA_ONE;
    case FRAMES_STACKS: return so_far + PDA_NUMBER(frame->stacks);
    case FRAMES_REMAINING: return pda_max(so_far, frame->time_left);
    case FRAMES_TOP: break;
    }
    return is_top;
}

static bool read_frames(Evaluator *evaluator, const Expr *expr, pda_entity entity, int64_t *value) {
    pda_world *world = ((Observer *)evaluator->user)->stage->world;
    pda_entity source = PDA_NONE;
    if (expr->frames.source && !evaluate(evaluator, expr->frames.source, &source)) return false;
    uint32_t depth = read_depth(world, entity);
    *value = 0;
    pda_frame_info frame;
    for (uint32_t i = 0; i < depth && pda_get_frame(world, entity, i, &frame) == PDA_OK; i++)
        if (match_contains(expr->frames.match, frame.leaf) && (!expr->frames.source || frame.source == source))
            *value = with_frame(expr->frames.query, *value, &frame, i + 1 == depth);
    return true;
}

static int64_t read_cooldown(pda_world *world, const Expr *expr, pda_entity entity) {
    pda_cooldown_info info;
    if (pda_get_cooldown(world, entity, expr->cooldown.key->id, &info) != PDA_OK) return 0;
    if (expr->cooldown.query == COOLDOWN_READY) return info.charges > 0;
    return expr->cooldown.query == COOLDOWN_CHARGES ? PDA_NUMBER(info.charges) : info.remaining;
}

static bool read_entity(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    const Observer *observer = evaluator->user;
    pda_entity entity = PDA_NONE;
    if (!expr->entity || !evaluate(evaluator, expr->entity, &entity)) return false;
    const Character *character = read_character(observer, entity);
    switch (expr->kind) {
    case EXPR_REMOTE: *value = read_attribute(observer, entity, expr->key); return true;
    case EXPR_EXISTS: *value = character != NULL; return true;
    case EXPR_IS: *value = character && character_is(character, expr->character); return true;
    case EXPR_DEPTH: *value = PDA_NUMBER(read_depth(observer->stage->world, entity)); return true;
    case EXPR_COOLDOWN: *value = read_cooldown(observer->stage->world, expr, entity); return true;
    case EXPR_FRAMES: return read_frames(evaluator, expr, entity, value);
    default: return false;
    }
}

static bool read_items(Evaluator *evaluator, const List *list, Items *items) {
    *items = (Items){0};
    if (list->constant) {
        *items = (Items){list->constant->values.items, list->constant->values.count};
        return true;
    }
    pda_entity entity = PDA_NONE;
    if (!list->entity || !evaluate(evaluator, list->entity, &entity)) return false;
    pda_get_list(((Observer *)evaluator->user)->stage->world, entity, list->key->id, &items->values, &items->count);
    return true;
}

static bool read_list(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    Items items;
    int64_t operand = 0;
    if (!read_items(evaluator, expr->list, &items) || !evaluate(evaluator, expr->operands.items[0], &operand))
        return false;
    if (expr->kind == EXPR_ITEM) {
        if (operand < 0 || (uint64_t)PDA_WHOLE(operand) >= items.count) return false;
        *value = items.values[PDA_WHOLE(operand)];
        return true;
    }
    *value = false;
    for (size_t i = 0; i < items.count; i++) *value |= items.values[i] == operand;
    return true;
}

static bool passes_filter(Evaluator *evaluator, const Selection *selection, int64_t item, int64_t *passes) {
    Observer *observer = evaluator->user;
    Bound it = {selection->it, item, observer->bound};
    observer->bound = &it;
    bool known = evaluate(evaluator, selection->filter, passes);
    observer->bound = it.outer;
    return known;
}

static bool read_selection(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    Items items;
    if (expr->selection->selector || !read_items(evaluator, &expr->selection->list, &items)) return false;
    *value = 0;
    for (size_t i = 0; i < items.count; i++) {
        int64_t passes = true;
        if (expr->selection->filter && !passes_filter(evaluator, expr->selection, items.values[i], &passes))
            return false;
        if (!passes) continue;
        *value += expr->kind == EXPR_FIRST ? items.values[i] : PDA_ONE;
        if (expr->kind == EXPR_FIRST) break;
    }
    return true;
}

static bool observe(Observer observer, const Expr *expr, int64_t *value);

static bool observe_answer(Observer observer, const Query *query, const pda_value *arguments, int64_t *value) {
    const Expr *answer = observer.stage->answers[query->decl.id];
    Bound parameters[LIMIT_PARAMETERS];
    for (uint32_t i = 0; i < query->parameters.count; i++) {
        parameters[i] = (Bound){query->parameters.items[i]->local, arguments[i], observer.bound};
        observer.bound = &parameters[i];
    }
    *value = 0;
    return !answer || observe(observer, answer, value);
}

static bool read_query(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    pda_value arguments[LIMIT_PARAMETERS] = {0};
    for (uint32_t i = 0; i < expr->operands.count; i++)
        if (!evaluate(evaluator, expr->operands.items[i], &arguments[i])) return false;
    return observe_answer(*(Observer *)evaluator->user, expr->query, arguments, value);
}

static bool read_world(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    const Observer *observer = evaluator->user;
    switch (expr->kind) {
    case EXPR_LOCAL: return read_local(observer, expr->local, value);
    case EXPR_NOW: *value = PDA_TICKS(observer->now); return true;
    case EXPR_DISTANCE: return read_distance(evaluator, expr, value);
    case EXPR_ITEM:
    case EXPR_CONTAINS: return read_list(evaluator, expr, value);
    case EXPR_COUNT:
    case EXPR_FIRST: return read_selection(evaluator, expr, value);
    case EXPR_QUERY: return read_query(evaluator, expr, value);
    default: return read_entity(evaluator, expr, value);
    }
}

static const char *why_no_value(const Expr *failed) {
    if (failed->kind == EXPR_ITEM) return "is outside its list";
    if (failed->kind == EXPR_OPERATOR) return "divides by zero";
    return "has no value in a scenario";
}

static bool observe(Observer observer, const Expr *expr, int64_t *value) {
    Evaluator evaluator = {.read = read_world, .user = &observer};
    if (evaluate(&evaluator, expr, value)) return true;
    Stage *stage = observer.stage;
    const Expr *failed = evaluator.failed ? evaluator.failed : expr;
    stage->error = arena_format(stage->arena, "`%s` %s", span_text(stage->arena, failed->span), why_no_value(failed));
    return false;
}

bool stage_evaluate(Stage *stage, const Expr *expr, uint32_t now, int64_t *value) {
    return observe((Observer){.stage = stage, .now = now}, expr, value);
}

pda_value stage_answer(Stage *stage, pda_id query, const pda_value *arguments) {
    Observer observer = {.stage = stage, .now = pda_tick_count(stage->world), .mid_tick = true};
    int64_t value = 0;
    return observe_answer(observer, stage->model->queries.items[query], arguments, &value) ? value : 0;
}
