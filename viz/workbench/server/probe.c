#include "probe.h"

#include "model/evaluate.h"

static bool read_frame(const Probe *probe, const Expr *expr, int64_t *value) {
    pda_world *world = probe->stage->world;
    pda_frame_info frame;
    if (probe->frame == NO_FRAME || pda_get_frame(world, probe->entity, probe->frame, &frame) != PDA_OK) return false;
    if (expr->kind == EXPR_VARIABLE)
        return pda_get_variable(world, probe->entity, probe->frame, expr->variable->decl.id, value) == PDA_OK;
    *value = expr->kind == EXPR_SOURCE ? frame.source : PDA_NUMBER(frame.stacks);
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
