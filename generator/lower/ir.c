/* Questions about the IR that both back ends ask. */
#include "lower/ir.h"

enum { IS_VOID, IS_VALUE, IS_PLAIN = 0, IS_LIST, IS_EFFECT = 0, IS_PURE };

const OperationInfo *ir_operation_info(pda_operation operation) {
#define INFO(name, result, operands, list, effect) {#name, operands, IS_##result, IS_##list, IS_##effect},
    static const OperationInfo all[] = {PDA_OPERATIONS(INFO)};
#undef INFO
    return &all[operation];
}

void ir_walk(Irs body, void (*visit)(const Ir *ir, void *user), void *user) {
    EACH (Ir, ir, body) {
        visit(ir, user);
        ir_walk(ir->operands, visit, user);
        ir_walk(ir->body, visit, user);
        ir_walk(ir->otherwise, visit, user);
    }
}

bool ir_has_effect(const Ir *expr) {
    if (expr->kind == IR_OPERATION && !expr->harmless && !ir_operation_info(expr->operation)->pure) return true;
    if (expr->kind == IR_CALL && !expr->function->pure) return true;
    EACH (Ir, operand, expr->operands)
        if (ir_has_effect(operand)) return true;
    return false;
}
