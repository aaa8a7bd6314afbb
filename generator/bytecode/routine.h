/* One function on its way from the IR to words: selected, then fused, then given registers, then encoded. */
#pragma once
#include "addons/bytecode/format.h"
#include "lower/ir.h"

/* A constant's value, or an index from its base. Until registers are allocated there are any number of them. */
typedef struct BcOperand {
    pda_base base;
    int64_t value;
} BcOperand;

typedef struct BcInstruction {
    pda_opcode opcode; /* of its plain form */
    pda_form form;
    BcOperand *operands; /* its list included */
    uint32_t operand_count;
    uint32_t list_start; /* among the operands, if `has_list` */
    const IrFunction *callee;
    BcOperand result, returned;
    uint32_t target; /* a label while it is being selected, then an instruction's place */
    bool has_list, has_result;
    bool is_jump;     /* PDA_BC_JUMP or a comparison, in either form */
    bool jumps_if;    /* of PDA_FORM_TEST */
    bool is_left_out; /* it does nothing, or nothing reaches it */
} BcInstruction;

typedef struct BcRoutine {
    Arena *arena;
    VEC(BcInstruction) code;
    /* Before allocation, the first registers are the IR's locals, and each of the rest lives inside one statement. */
    uint32_t parameters, locals, registers;
} BcRoutine;

/* Its last instruction returns. */
BcRoutine bytecode_select(Arena *arena, const IrFunction *function, bool tracing);
void bytecode_fuse(BcRoutine *routine);
void bytecode_allocate(BcRoutine *routine);

static inline bool bytecode_has_target(const BcInstruction *instruction) {
    return instruction->form == PDA_FORM_TEST || (instruction->is_jump && instruction->form == PDA_FORM_PLAIN);
}
