/* Bytecode: the tables' code for a register machine, so that tables can run without a C compiler. Any release may
 * change it.
 *
 * A mispredicted dispatch costs more than the work of most instructions, so the design makes few of them. Operands
 * name attributes, frame words, arguments and constants directly; comparisons branch; most instructions have a form
 * that also returns; and each function is there twice, with and without its trace operations.
 *
 * Code is 32-bit words and holds no pointers. An instruction's length follows from its opcode and its list's count,
 * and its jumps stay in its routine, so one pass can verify it. Its words are, where it has them:
 *
 *     opcode  routine  operands...  count  list...  result  ending...
 */
#ifndef PDA_BYTECODE_FORMAT_H
#define PDA_BYTECODE_FORMAT_H

#include "pda/code.h"

/* An operand is a signed offset in bytes, with its base in the three low bits. */
typedef enum pda_base {
    PDA_BASE_REGISTERS,
    PDA_BASE_CONSTANTS,  /* never a result */
    PDA_BASE_ATTRIBUTES, /* the record, so offsets are negative */
    PDA_BASE_FRAME,      /* once PDA_BC_FIND_FRAME has run */
    PDA_BASE_ARGUMENTS,
    PDA_BASE_GIVEN,
    PDA_BASE_MASK = 7,
} pda_base;

enum {
    /* What a routine has unless it begins with PDA_BC_GROW. Also the longest list, and the most parameters. */
    PDA_BC_REGISTERS = 64,
    PDA_BC_MORE_REGISTERS = 1024,
    PDA_BC_MOST_REGISTERS = 32768,
};

/* X(NAME, its opposite, C's operator) */
#define PDA_BC_COMPARISONS(X) X(EQ, NE, ==) X(NE, EQ, !=) X(LT, GE, <) X(LE, GT, <=) X(GT, LE, >) X(GE, LT, >=)

/* Added to an opcode that has that form. */
typedef enum pda_form {
    /* Goes on to the next instruction. A jump ends with its distance in words, counted from that last word. */
    PDA_FORM_PLAIN,
    /* Ends with an operand, and returns it where the plain form would go on or, if it is a jump, would jump. */
    PDA_FORM_RETURN,
    /* Of an operation with a value. Stores no result, and ends with 0 or 1 and a distance: it jumps if that is the
     * truth of the value. */
    PDA_FORM_TEST,
} pda_form;

/* Each applies PDA_BC_OPCODE, which the user of PDA_BC_OPCODES defines, to an instruction's forms. */
#define PDA_BC_FORMS_VOID(name) PDA_BC_OPCODE(name) PDA_BC_OPCODE(name##_RETURN)
#define PDA_BC_FORMS_VALUE(name) PDA_BC_FORMS_VOID(name) PDA_BC_OPCODE(name##_TEST)
#define PDA_BC_COMPARISON_FORMS(name, opposite, sign) PDA_BC_FORMS_VOID(JUMP_##name)
#define PDA_BC_OPERATOR_FORMS(name, operands, value) PDA_BC_FORMS_VOID(OP_##name)
#define PDA_BC_OPERATION_FORMS(name, result, operands, list, effect) PDA_BC_FORMS_##result(RUN_##name)

#define PDA_BC_OPCODES                                                                             \
    PDA_BC_OPCODE(GROW)       /* two plain numbers: the registers that it needs; its parameters */ \
    PDA_BC_OPCODE(FIND_FRAME) /* sets PDA_BASE_FRAME */                                            \
    PDA_BC_OPCODE(TAIL_CALL)  /* routine, list */                                                  \
    PDA_BC_FORMS_VOID(CALL)   /* routine, list, result; the list becomes the first registers */    \
    PDA_BC_FORMS_VOID(COPY)   /* operand, result */                                                \
    PDA_BC_FORMS_VOID(JUMP)   /* always jumps, or always returns */                                \
    PDA_BC_COMPARISONS(PDA_BC_COMPARISON_FORMS)                                                    \
    PDA_OPERATORS(PDA_BC_OPERATOR_FORMS)                                                           \
    PDA_OPERATIONS(PDA_BC_OPERATION_FORMS)

typedef enum pda_opcode {
#define PDA_BC_OPCODE(name) PDA_BC_##name,
    PDA_BC_OPCODES
#undef PDA_BC_OPCODE
        PDA_BC_OPCODE_COUNT
} pda_opcode;

/* Function f is routine 2f, or 2f + 1 while tracing. The tables' codes come first, then the functions that they call.
 * Routine r is words starts[r] up to starts[r + 1], and cannot run off its end. */
typedef struct pda_bytecode {
    const uint32_t *words;
    const uint32_t *starts;
    const pda_value *constants;
    uint32_t routine_count, constant_count;
    const struct pda_guards *guards; /* NULL unless it came from a file */
} pda_bytecode;

/* A pda_function for every code: runs function run->code of the tables' bytecode. It keeps nothing between calls. */
pda_value pda_interpret(pda_run *run);
/* The same, for bytecode that has guards. */
pda_value pda_interpret_guarded(pda_run *run);
/* The `engine` of tables that either of them runs. */
extern const pda_engine *const pda_interpreter_engine;

#endif
