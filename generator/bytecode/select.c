/* Chooses instructions for a function's trees. Constants and places are operands and cost no instruction; a value is
 * computed straight into the place that it is assigned to; a condition becomes jumps and never a value. */
#include "bytecode/routine.h"

typedef struct Selection {
    BcRoutine routine;
    Ids labels; /* each one's place in the code; the IR's own come first */
    bool tracing;
} Selection;

static void compute_into(Selection *selection, const Ir *expr, BcOperand result);
static void select_body(Selection *selection, Irs body);

static void add(Selection *selection, BcInstruction instruction) {
    PUSH(selection->routine.arena, selection->routine.code, instruction);
}

static uint32_t new_label(Selection *selection) {
    PUSH(selection->routine.arena, selection->labels, 0);
    return selection->labels.count - 1;
}

static void place_label(Selection *selection, uint32_t label) {
    if (label < selection->labels.count) selection->labels.items[label] = selection->routine.code.count;
}

static BcOperand new_register(Selection *selection) {
    return (BcOperand){PDA_BASE_REGISTERS, selection->routine.registers++};
}

static BcOperand constant(int64_t value) {
    return (BcOperand){PDA_BASE_CONSTANTS, value};
}

static BcOperand place_operand(const Ir *place) {
    static const pda_base bases[] = {
        [PLACE_LOCAL] = PDA_BASE_REGISTERS,    [PLACE_ATTRIBUTE] = PDA_BASE_ATTRIBUTES, [PLACE_FRAME] = PDA_BASE_FRAME,
        [PLACE_ARGUMENT] = PDA_BASE_ARGUMENTS, [PLACE_GIVEN] = PDA_BASE_GIVEN,
    };
    return (BcOperand){bases[place->place], place->index};
}

static BcInstruction with_operands(Selection *selection, pda_opcode opcode, const BcOperand *operands, uint32_t count) {
    BcOperand *copy = arena_copy(selection->routine.arena, operands, count * sizeof *operands);
    return (BcInstruction){.opcode = opcode, .operands = copy, .operand_count = count};
}

static void add_jump(Selection *selection, uint32_t label) {
    add(selection, (BcInstruction){.opcode = PDA_BC_JUMP, .is_jump = true, .target = label});
}

static void add_return(Selection *selection, BcOperand value) {
    add(selection, (BcInstruction){.opcode = PDA_BC_JUMP, .is_jump = true, .form = PDA_FORM_RETURN, .returned = value});
}

static void add_storing(Selection *selection, BcInstruction instruction, BcOperand result) {
    instruction.has_result = true;
    instruction.result = result;
    add(selection, instruction);
}

static void add_copy(Selection *selection, BcOperand value, BcOperand result) {
    add_storing(selection, with_operands(selection, PDA_BC_COPY, &value, 1), result);
}

/* ---- Values ---- */

static BcOperand compute_apart(Selection *selection, const Ir *expr) {
    BcOperand result = new_register(selection);
    compute_into(selection, expr, result);
    return result;
}

static BcOperand compute(Selection *selection, const Ir *expr) {
    if (expr->kind == IR_CONSTANT) return constant(expr->value);
    return expr->kind == IR_PLACE ? place_operand(expr) : compute_apart(selection, expr);
}

/* An instruction reads its places last of all, so one that a later operand might change is copied in its turn. */
static BcInstruction apply(Selection *selection, pda_opcode opcode, Irs operands) {
    uint32_t last_effect = 0;
    for (uint32_t i = 1; i < operands.count; i++)
        if (ir_has_effect(operands.items[i])) last_effect = i;

    BcOperand *computed = NEW_ARRAY(selection->routine.arena, BcOperand, operands.count);
    for (uint32_t i = 0; i < operands.count; i++) {
        const Ir *operand = operands.items[i];
        bool may_change = i < last_effect && operand->kind == IR_PLACE && operand->place != PLACE_LOCAL;
        computed[i] = may_change ? compute_apart(selection, operand) : compute(selection, operand);
    }
    return (BcInstruction){.opcode = opcode, .operands = computed, .operand_count = operands.count};
}

static bool is_operator(const Ir *expr, pda_op op) {
    return expr->kind == IR_OPERATOR && expr->op == op;
}

static BcInstruction apply_operator(Selection *selection, const Ir *expr) {
#define OPCODE(name, operands, value) PDA_BC_OP_##name,
    static const pda_opcode opcodes[] = {PDA_OPERATORS(OPCODE)};
#undef OPCODE
    /* Tables take away by adding a negative. */
    if (expr->op == PDA_OP_ADD && is_operator(expr->operands.items[1], PDA_OP_NEG)) {
        Ir *pair[] = {expr->operands.items[0], expr->operands.items[1]->operands.items[0]};
        return apply(selection, PDA_BC_OP_SUB, (Irs){.items = pair, .count = 2});
    }
    return apply(selection, opcodes[expr->op], expr->operands);
}

static BcInstruction apply_operation(Selection *selection, const Ir *expr) {
#define OPCODE(name, result, operands, list, effect) PDA_BC_RUN_##name,
    static const pda_opcode opcodes[] = {PDA_OPERATIONS(OPCODE)};
#undef OPCODE
    const OperationInfo *info = ir_operation_info(expr->operation);
    BcInstruction instruction = apply(selection, opcodes[expr->operation], expr->operands);
    instruction.has_list = info->has_list;
    instruction.list_start = info->operands;
    return instruction;
}

static BcInstruction apply_function(Selection *selection, const Ir *call) {
    BcInstruction instruction = apply(selection, PDA_BC_CALL, call->operands);
    instruction.has_list = true;
    instruction.callee = call->function;
    return instruction;
}

/* ---- Conditions. Each jumps to `label` if the condition's truth is `truth`, and else goes on. ---- */

static void jump_if(Selection *selection, const Ir *condition, bool truth, uint32_t label);

/* PDA_BC_JUMP if the operator is no comparison. */
static pda_opcode comparison_opcode(pda_op op, bool truth) {
    switch (op) {
#define OPCODE(name, opposite, sign) \
    case PDA_OP_##name: return truth ? PDA_BC_JUMP_##name : PDA_BC_JUMP_##opposite;
        PDA_BC_COMPARISONS(OPCODE)
#undef OPCODE
    default: return PDA_BC_JUMP;
    }
}

static void add_comparison(Selection *selection, BcInstruction instruction, uint32_t label) {
    instruction.is_jump = true;
    instruction.target = label;
    add(selection, instruction);
}

static void jump_if_logic(Selection *selection, const Ir *condition, bool truth, uint32_t label) {
    bool deciding = condition->kind == IR_OR;
    uint32_t after = new_label(selection);
    jump_if(selection, condition->operands.items[0], deciding, truth == deciding ? label : after);
    jump_if(selection, condition->operands.items[1], truth, label);
    place_label(selection, after);
}

static void jump_if_operation(Selection *selection, const Ir *condition, bool truth, uint32_t label) {
    BcInstruction instruction = apply_operation(selection, condition);
    instruction.form = PDA_FORM_TEST;
    instruction.jumps_if = truth;
    instruction.target = label;
    add(selection, instruction);
}

static void jump_if(Selection *selection, const Ir *condition, bool truth, uint32_t label) {
    if (condition->kind == IR_CONSTANT) {
        if ((condition->value != 0) == truth) add_jump(selection, label);
    } else if (condition->kind == IR_AND || condition->kind == IR_OR) {
        jump_if_logic(selection, condition, truth, label);
    } else if (condition->kind == IR_OPERATION) {
        jump_if_operation(selection, condition, truth, label);
    } else if (is_operator(condition, PDA_OP_NOT)) {
        jump_if(selection, condition->operands.items[0], !truth, label);
    } else if (condition->kind == IR_OPERATOR && comparison_opcode(condition->op, truth) != PDA_BC_JUMP) {
        add_comparison(selection, apply(selection, comparison_opcode(condition->op, truth), condition->operands),
                       label);
    } else {
        BcOperand pair[] = {compute(selection, condition), constant(0)};
        add_comparison(selection, with_operands(selection, comparison_opcode(PDA_OP_NE, truth), pair, 2), label);
    }
}

static void choose_into(Selection *selection, const Ir *condition, const Ir *yes, const Ir *no, BcOperand result) {
    uint32_t otherwise = new_label(selection), after = new_label(selection);
    jump_if(selection, condition, false, otherwise);
    compute_into(selection, yes, result);
    add_jump(selection, after);
    place_label(selection, otherwise);
    compute_into(selection, no, result);
    place_label(selection, after);
}

/* Only the last instruction on each path writes `result`, so the expression may read it. */
static void compute_into(Selection *selection, const Ir *expr, BcOperand result) {
    static const Ir zero = {.kind = IR_CONSTANT}, one = {.kind = IR_CONSTANT, .value = 1};
    Ir *const *operands = expr->operands.items;
    switch (expr->kind) {
    case IR_OPERATOR: add_storing(selection, apply_operator(selection, expr), result); break;
    case IR_OPERATION: add_storing(selection, apply_operation(selection, expr), result); break;
    case IR_CALL: add_storing(selection, apply_function(selection, expr), result); break;
    case IR_AND: choose_into(selection, operands[0], operands[1], &zero, result); break;
    case IR_OR: choose_into(selection, operands[0], &one, operands[1], result); break;
    case IR_CHOOSE: choose_into(selection, operands[0], operands[1], operands[2], result); break;
    case IR_PLACE: add_copy(selection, place_operand(expr), result); break;
    default: add_copy(selection, constant(expr->value), result); break;
    }
}

/* ---- Statements ---- */

static bool only_traces(pda_operation operation) {
    return operation == PDA_RUN_fired || operation == PDA_RUN_declined || operation == PDA_RUN_switched;
}

static void select_effect(Selection *selection, const Ir *expr) {
    if (expr->kind != IR_OPERATION || ir_operation_info(expr->operation)->has_result) {
        compute_apart(selection, expr);
    } else if (selection->tracing || !only_traces(expr->operation)) {
        add(selection, apply_operation(selection, expr));
    } else {
        EACH (Ir, operand, expr->operands)
            if (ir_has_effect(operand)) compute_apart(selection, operand);
    }
}

static void select_if(Selection *selection, const Ir *statement) {
    uint32_t otherwise = new_label(selection), after = new_label(selection);
    jump_if(selection, statement->operands.items[0], false, otherwise);
    select_body(selection, statement->body);
    add_jump(selection, after);
    place_label(selection, otherwise);
    select_body(selection, statement->otherwise);
    place_label(selection, after);
}

/* With the test at the bottom, a round takes one jump. */
static void select_while(Selection *selection, const Ir *statement) {
    uint32_t body = new_label(selection), test = new_label(selection);
    add_jump(selection, test);
    place_label(selection, body);
    select_body(selection, statement->body);
    place_label(selection, test);
    jump_if(selection, statement->operands.items[0], true, body);
}

static void select_statement(Selection *selection, const Ir *statement) {
    Ir *const *operands = statement->operands.items;
    switch (statement->kind) {
    case IR_ASSIGN: compute_into(selection, operands[1], place_operand(operands[0])); break;
    case IR_DO: select_effect(selection, operands[0]); break;
    case IR_IF: select_if(selection, statement); break;
    case IR_WHILE: select_while(selection, statement); break;
    case IR_LABEL: place_label(selection, statement->index); break;
    case IR_GOTO: add_jump(selection, statement->index); break;
    default: add_return(selection, compute(selection, operands[0])); break;
    }
}

static void select_body(Selection *selection, Irs body) {
    EACH (Ir, statement, body) select_statement(selection, statement);
}

BcRoutine bytecode_select(Arena *arena, const IrFunction *function, bool tracing) {
    uint32_t locals = function->locals.count;
    Selection selection = {
        .routine = {.arena = arena, .parameters = function->parameters, .locals = locals, .registers = locals},
        .tracing = tracing,
    };
    for (uint32_t i = 0; i < function->labels; i++) new_label(&selection);
    select_body(&selection, function->body);
    add_return(&selection, constant(0));

    for (uint32_t i = 0; i < selection.routine.code.count; i++) {
        BcInstruction *instruction = &selection.routine.code.items[i];
        if (bytecode_has_target(instruction)) instruction->target = selection.labels.items[instruction->target];
    }
    return selection.routine;
}
