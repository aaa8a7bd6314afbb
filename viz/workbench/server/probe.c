#include "probe.h"

#include <string.h>

#include "model/evaluate.h"

enum { MOST_PARTS = 24 };

static Expr *constant(const Probe *probe, Type type, int64_t value) {
    return arena_copy(probe->arena, &(Expr){.kind = EXPR_CONSTANT, .type = type, .value = value}, sizeof(Expr));
}

static bool settle(Evaluator *evaluator, Expr **expr) {
    int64_t value = 0;
    if (*expr && !evaluate(evaluator, *expr, &value)) return false;
    if (*expr) *expr = constant(evaluator->user, (*expr)->type, value);
    return true;
}

/* With its operands worked out and its entity named, it is an expression that a scenario could hold. */
static bool read_on_stage(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    const Probe *probe = evaluator->user;
    Stage *stage =
        expr->entity || expr->kind == EXPR_DISTANCE || expr->kind == EXPR_QUERY ? probe->before : probe->stage;
    Expr copy = *expr;
    copy.operands = (Exprs){0};
    for (uint32_t i = 0; i < expr->operands.count; i++) {
        Expr *operand = expr->operands.items[i];
        if (!settle(evaluator, &operand)) return false;
        PUSH(probe->arena, copy.operands, operand);
    }
    if (!settle(evaluator, &copy.entity) || (expr->kind == EXPR_FRAMES && !settle(evaluator, &copy.frames.source)))
        return false;
    if (!copy.entity) copy.entity = constant(probe, (Type){.kind = TYPE_ENTITY}, probe->entity);
    return stage && stage_evaluate(stage, &copy, probe->tick, value);
}

static bool read_frame(const Probe *probe, const Expr *expr, int64_t *value) {
    pda_world *world = probe->stage->world;
    pda_frame_info frame;
    if (probe->frame == NO_FRAME || pda_get_frame(world, probe->entity, probe->frame, &frame) != PDA_OK) return false;
    if (expr->kind == EXPR_VARIABLE)
        return pda_get_variable(world, probe->entity, probe->frame, expr->variable->decl.id, value) == PDA_OK;
    *value = expr->kind == EXPR_SOURCE ? frame.source : PDA_NUMBER(frame.stacks);
    return true;
}

static bool read_input(const Probe *probe, const Expr *expr, int64_t *value) {
    if (!probe->input) return false;
    const Input *input = probe->stage->model->inputs.items[probe->input->id];
    if (expr->kind != EXPR_PARAMETER) {
        *value = expr->kind == EXPR_SENDER ? probe->input->sender : expr->input == input;
        return true;
    }
    int index = parameter_index(&input->parameters, expr->parameter.name);
    if (index >= 0) *value = probe->input->arguments[index];
    return index >= 0;
}

static bool read_own(const Probe *probe, const Expr *expr, int64_t *value) {
    pda_entity_info info;
    if (pda_get_entity(probe->stage->world, probe->entity, &info) != PDA_OK) return false;
    *value = expr->kind == EXPR_OWNER ? info.owner : expr->kind == EXPR_SELF ? probe->entity : PDA_TICKS(probe->tick);
    return true;
}

static bool read_expr(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    const Probe *probe = evaluator->user;
    pda_world *world = probe->stage->world;
    switch (expr->kind) {
    case EXPR_ATTRIBUTE: return pda_get(world, probe->entity, expr->attribute->key->id, value) == PDA_OK;
    case EXPR_BASE: return pda_get_base(world, probe->entity, expr->attribute->key->id, value) == PDA_OK;
    case EXPR_VARIABLE:
    case EXPR_SOURCE:
    case EXPR_STACKS: return read_frame(probe, expr, value);
    case EXPR_PARAMETER:
    case EXPR_GOT:
    case EXPR_SENDER: return read_input(probe, expr, value);
    case EXPR_SELF:
    case EXPR_OWNER:
    case EXPR_NOW: return read_own(probe, expr, value);
    case EXPR_QUERY: return probe->stage->answers[expr->query->decl.id] && read_on_stage(evaluator, expr, value);
    case EXPR_DEPTH:
    case EXPR_FRAMES:
    case EXPR_COOLDOWN:
    case EXPR_REMOTE:
    case EXPR_IS:
    case EXPR_EXISTS:
    case EXPR_DISTANCE: return read_on_stage(evaluator, expr, value);
    default: return false;
    }
}

bool probe_value(const Probe *probe, const Expr *expr, int64_t *value) {
    return evaluate(&(Evaluator){.read = read_expr, .user = (void *)probe}, expr, value);
}

const char *probe_text(const Probe *probe, Type type, int64_t value) {
    Text text = {.arena = probe->arena};
    cast_write_value(&probe->stage->cast, probe->stage->world, &text, type, value);
    return text_string(&text);
}

typedef struct Parts {
    const Probe *probe;
    json_t *list;
    Map said;
} Parts;

/* A part of a function's body is evaluated as a call of a function that has only that part. */
typedef struct Scope {
    const Expr *call;
    const struct Scope *outer;
    int depth;
} Scope;

static bool value_in(const Probe *probe, const Scope *scope, const Expr *expr, int64_t *value) {
    if (!scope->call) return probe_value(probe, expr, value);
    Function function = *scope->call->function;
    Expr call = *scope->call;
    function.body = (Expr *)expr;
    call.function = &function;
    return value_in(probe, scope->outer, &call, value);
}

static void say(Parts *parts, const Scope *scope, const Expr *expr) {
    const Probe *probe = parts->probe;
    const char *text = span_text(probe->arena, expr->span);
    int64_t value = 0;
    if (!*text || !value_in(probe, scope, expr, &value)) return;
    const char *shown = probe_text(probe, expr->type, value), *line = arena_format(probe->arena, "%s=%s", text, shown);
    if (strcmp(text, shown) == 0 || map_get(&parts->said, line)) return;
    map_put(probe->arena, &parts->said, line, parts);
    json_array_append_new(parts->list, json_pack("[s,s,i]", text, shown, scope->depth));
}

static void add_parts(Parts *parts, const Scope *scope, const Expr *expr) {
    if (json_array_size(parts->list) >= MOST_PARTS) return;
    bool is_logic = expr->kind == EXPR_AND || expr->kind == EXPR_OR;
    int64_t whole = 0, part = 0;
    bool known = is_logic && value_in(parts->probe, scope, expr, &whole);
    if (!is_logic && expr->kind != EXPR_OPERATOR) say(parts, scope, expr);
    if (expr->kind == EXPR_CALL) {
        add_parts(parts, &(Scope){expr, scope, scope->depth + 1}, expr->function->body);
        return;
    }
    EACH (Expr, operand, expr->operands)
        if (!known || (value_in(parts->probe, scope, operand, &part) && part == whole))
            add_parts(parts, scope, operand);
}

json_t *probe_parts(const Probe *probe, const Expr *condition) {
    Parts parts = {.probe = probe, .list = json_array()};
    add_parts(&parts, &(Scope){0}, condition);
    return parts.list;
}
