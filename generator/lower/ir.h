/* The code that both back ends translate: trees of 64-bit values, the language's operators and the runtime's
 * operations. All of the language's sugar is gone by now. Operands are evaluated left to right. A tree may be shared.
 */
#pragma once
#include "base/source.h"
#include "pda/code.h"

typedef struct IrFunction IrFunction;
typedef VEC(struct Ir *) Irs;

/* What a constant stands for, so that C can name it. It never changes the value. */
typedef enum Meaning {
    MEANING_PLAIN,
    MEANING_NUMBER,
    MEANING_TIME,
    MEANING_BOOL,
    MEANING_BITS,
    MEANING_STATE,
    MEANING_INPUT,
    MEANING_ACTION,
    MEANING_CHARACTER,
    MEANING_QUERY,
    MEANING_SITE,
    MEANING_CODE,
    MEANING_MACRO,   /* `name` is a macro or an enumerator of the runtime's headers that has this value */
    MEANING_COMMENT, /* `name` says what it is, in the designer's words */
} Meaning;

typedef enum Place {
    PLACE_LOCAL,     /* the function's locals */
    PLACE_ATTRIBUTE, /* PDA_ATTRIBUTE(run->self, index) */
    PLACE_FRAME,     /* pda_run_words(run)[index]. A function that names one always runs in a frame with a cell */
    PLACE_ARGUMENT,  /* run->args[index] */
    PLACE_GIVEN,     /* run->given[index] */
} Place;

typedef enum IrKind {
    IR_CONSTANT, /* value, meaning, name */
    IR_PLACE,    /* place, index; `name` is the designer's for it */
    IR_OPERATOR, /* op on operands */
    IR_AND,      /* two operands that are 0 or 1; the second only if needed */
    IR_OR,
    IR_CHOOSE,    /* operands[0] ? operands[1] : operands[2] */
    IR_OPERATION, /* operation on operands; those past its fixed number are its list */
    IR_CALL,      /* function on operands, one for each parameter */

    IR_ASSIGN, /* operands[1] to the place operands[0] */
    IR_DO,     /* operands[0], an operation or a call, for its effect */
    IR_IF,     /* operands[0], body, otherwise */
    IR_WHILE,  /* operands[0], body */
    IR_LABEL,  /* index; some IR_GOTO names it */
    IR_GOTO,   /* index; it may jump into a body */
    IR_RETURN, /* operands[0] */
} IrKind;

typedef struct Ir {
    IrKind kind;
    uint32_t index;
    bool harmless; /* an operation that is known to have no effect here */
    bool is_last;  /* a push into the own queue, after which its item does nothing */
    union {
        Meaning meaning;
        Place place;
        pda_op op;
        pda_operation operation;
    };
    union {
        int64_t value;
        const IrFunction *function;
    };
    const char *name;
    Span span; /* of a statement, or nowhere */
    Irs operands, body, otherwise;
} Ir;

/* Gives 0 if it runs off its end. Functions never call themselves, even through others. */
struct IrFunction {
    const char *name; /* words in the designer's names, such as "Unit.Alive on damage"; not unique */
    Span span;
    pda_code code;       /* its place in the tables' `functions`, or 0 if only other functions call it */
    uint32_t id;         /* its place in Program.functions */
    uint32_t parameters; /* the first locals; none if it has a `code` */
    Names locals;        /* not unique. Each is assigned before it is read */
    uint32_t labels;
    bool pure;
    uint32_t member_levels; /* how many it has open at once, with what it calls */
    Irs body;
};

typedef struct OperationInfo {
    const char *name;
    uint32_t operands;
    bool has_result, has_list, pure;
} OperationInfo;

const OperationInfo *ir_operation_info(pda_operation operation);
/* Calls `visit` on each statement and on everything inside it. */
void ir_walk(Irs body, void (*visit)(const Ir *ir, void *user), void *user);
/* Whether evaluating it may fault, draw or change anything, so that its order matters. */
bool ir_has_effect(const Ir *expr);
