/* The bytecode interpreter. Its handlers are generated from the lists of operators and operations, so it cannot
 * disagree with generated C about what one means.
 *
 * Each handler ends in a dispatch of its own where the compiler has computed goto, which lets the processor learn what
 * follows what. Elsewhere, or with PDA_PORTABLE_DISPATCH, they are the cases of a switch. It trusts what the
 * verifier checks, and asks the guards about the rest. */
#define PDA_PRIVATE_ENGINE
#include "pda/engine.h"

#include "guards.h"

const pda_engine *const pda_interpreter_engine = PDA_ENGINE;

static pda_value execute(pda_run *run, const uint32_t *at, pda_value *registers);

static inline const uint32_t *routine_start(const pda_run *run, uint32_t routine) {
    const pda_bytecode *bytecode = run->tables->bytecode;
    return bytecode->words + bytecode->starts[routine];
}

static inline bool may_enter(const pda_run *run, const pda_guards *guards, uint32_t routine) {
    return !guards || pda_frame_has_room(run, guards->routine_rooms[routine]);
}

static inline pda_value *locate(void *const *bases, uint32_t operand) {
    return (pda_value *)(void *)((char *)bases[operand & PDA_BASE_MASK] +
                                 (int32_t)(operand & ~(uint32_t)PDA_BASE_MASK));
}

static inline pda_value *gather(void *const *bases, const uint32_t *list, pda_value *values) {
    for (uint32_t i = 0; i < list[0]; i++) values[i] = *locate(bases, list[1 + i]);
    return values;
}

static inline void copy_values(pda_value *to, const pda_value *from, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) to[i] = from[i];
}

static pda_value execute_with_more(pda_run *run, const uint32_t *at, const pda_value *parameters, uint32_t count) {
    pda_value registers[PDA_BC_MORE_REGISTERS];
    copy_values(registers, parameters, count);
    return execute(run, at, registers);
}

static pda_value execute_with_most(pda_run *run, const uint32_t *at, const pda_value *parameters, uint32_t count) {
    pda_value registers[PDA_BC_MOST_REGISTERS];
    copy_values(registers, parameters, count);
    return execute(run, at, registers);
}

/* The pointer is volatile so that no compiler inlines those arrays into the stack frame of every routine. */
static pda_value grow(pda_run *run, const uint32_t *instruction, const pda_value *registers) {
    pda_value (*volatile larger)(pda_run *, const uint32_t *, const pda_value *, uint32_t) =
        instruction[1] <= PDA_BC_MORE_REGISTERS ? execute_with_more : execute_with_most;
    return larger(run, instruction + 3, registers, instruction[2]);
}

#if defined(__GNUC__) && !defined(PDA_PORTABLE_DISPATCH)
#pragma GCC diagnostic ignored "-Wpedantic"
#define PDA_BC_OPCODE(name) &&handle_##name,
#define DISPATCH                                            \
    static const void *const handlers[] = {PDA_BC_OPCODES}; \
    goto *handlers[*at];
#define HANDLE(name) handle_##name:
#define GO(words) goto *handlers[*(at += (words))]
#else
#define DISPATCH \
    dispatch:    \
    switch (*at)
#define HANDLE(name) case PDA_BC_##name:
#define GO(words)      \
    do {               \
        at += (words); \
        goto dispatch; \
    } while (0)
#endif

#define OPERAND(word) (*locate(bases, at[word]))
#define JUMP_BY(word) GO((ptrdiff_t)(word) + (int32_t)at[word])

/* The plain and returning forms of an instruction that does `work` and has `length` words before its ending. */
#define STEP(name, length, work) \
    HANDLE(name) {               \
        work;                    \
        GO(length);              \
    }                            \
    HANDLE(name##_RETURN) {      \
        work;                    \
        return OPERAND(length);  \
    }

#define STORE(name, length, value) STEP(name, (length) + 1, pda_value result = (value); OPERAND(length) = result)

#define COMPARISON(name, opposite, sign)                   \
    HANDLE(JUMP_##name) {                                  \
        if (OPERAND(1) sign OPERAND(2)) JUMP_BY(3);        \
        GO(4);                                             \
    }                                                      \
    HANDLE(JUMP_##name##_RETURN) {                         \
        if (OPERAND(1) sign OPERAND(2)) return OPERAND(3); \
        GO(4);                                             \
    }

#define READ_1 pda_value a = OPERAND(1)
#define READ_2 READ_1, b = OPERAND(2)
#define READ_3 READ_2, c = OPERAND(3)
#define OPERATOR(name, operands, value) \
    STEP(OP_##name, 2 + (operands), READ_##operands; OPERAND(1 + (operands)) = (value))

#define PASS_0 run
#define PASS_1 PASS_0, OPERAND(1)
#define PASS_2 PASS_1, OPERAND(2)
#define PASS_3 PASS_2, OPERAND(3)
#define PASS_4 PASS_3, OPERAND(4)
#define PASS_5 PASS_4, OPERAND(5)
#define PASS_6 PASS_5, OPERAND(6)
#define PASS_7 PASS_6, OPERAND(7)
#define PASS_8 PASS_7, OPERAND(8)
#define PASS_PLAIN(operands) PASS_##operands
#define PASS_LIST(operands) PASS_##operands, at[1 + (operands)], gather(bases, at + 1 + (operands), values)
#define LENGTH_PLAIN(operands) (1 + (operands))
#define LENGTH_LIST(operands) (2 + (operands) + at[1 + (operands)])

/* The table of guards is constant, so an operation that has none pays nothing. */
#define OPERAND_OR_0(word, operands) ((word) <= (operands) ? OPERAND(word) : 0)
#define GUARD(name, count)                                                                         \
    pda_guard *guard = PDA_GUARDS[PDA_RUN_##name];                                                 \
    if (guard && guards &&                                                                         \
        PDA_UNLIKELY(!guard(run, (pda_operands){OPERAND_OR_0(1, count), OPERAND_OR_0(2, count),    \
                                                OPERAND_OR_0(3, count), OPERAND_OR_0(4, count)}))) \
    return pda_refuse_code(run)

#define OPERATION_VOID(name, length, check, call) STEP(name, length, check; call)
#define OPERATION_VALUE(name, length, check, call)                                       \
    STEP(name, (length) + 1, check; pda_value result = (call); OPERAND(length) = result) \
    HANDLE(name##_TEST) {                                                                \
        check;                                                                           \
        if (((call) != 0) == at[length]) JUMP_BY((length) + 1);                          \
        GO((length) + 2);                                                                \
    }
#define OPERATION(name, result, operands, list, effect)                            \
    OPERATION_##result(RUN_##name, LENGTH_##list(operands), GUARD(name, operands), \
                       pda_run_##name(PASS_##list(operands)))

/* Operations leave run->self, run->args and run->given as they found them, so the bases are read once. */
/* NOLINTNEXTLINE(readability-function-size): its handlers are generated, and must share one function to jump */
static pda_value execute(pda_run *run, const uint32_t *at, pda_value *registers) {
    void *bases[] = {
        [PDA_BASE_REGISTERS] = registers,  [PDA_BASE_CONSTANTS] = (void *)run->tables->bytecode->constants,
        [PDA_BASE_ATTRIBUTES] = run->self, [PDA_BASE_ARGUMENTS] = run->args,
        [PDA_BASE_GIVEN] = run->given,
    };
    const pda_guards *guards = run->tables->bytecode->guards;
    pda_value values[PDA_BC_REGISTERS]; /* an operation's list, or the registers of a routine that this one calls */

    DISPATCH {
        HANDLE(GROW) {
            return grow(run, at, registers);
        }
        HANDLE(FIND_FRAME) {
            bases[PDA_BASE_FRAME] = pda_run_words(run);
            GO(1);
        }
        HANDLE(TAIL_CALL) {
            if (!may_enter(run, guards, at[1])) return pda_refuse_code(run);
            copy_values(registers, gather(bases, at + 2, values), at[2]);
            at = routine_start(run, at[1]);
            GO(0);
        }
        HANDLE(JUMP) {
            JUMP_BY(1);
        }
        HANDLE(JUMP_RETURN) {
            return OPERAND(1);
        }
        STORE(CALL, 3 + at[2],
              may_enter(run, guards, at[1]) ? execute(run, routine_start(run, at[1]), gather(bases, at + 2, values))
                                            : pda_refuse_code(run))
        STORE(COPY, 2, OPERAND(1))
        PDA_BC_COMPARISONS(COMPARISON)
        PDA_OPERATORS(OPERATOR)
        PDA_OPERATIONS(OPERATION)
    }
    return 0;
}

pda_value pda_interpret(pda_run *run) {
    pda_value registers[PDA_BC_REGISTERS];
    return execute(run, routine_start(run, 2 * run->code + run->tracing), registers);
}

pda_value pda_refuse_code(pda_run *run) {
    pda_report_fault(run, PDA_FAULT_OUT_OF_RANGE, 0);
    return 0;
}

static uint32_t count_arguments(const pda_run *run, pda_arguments source) {
    if (source == PDA_ARGUMENTS_OF_INPUT) return run->tables->inputs[run->input].parameters;
    return source == PDA_ARGUMENTS_OF_PUSH ? 1 + pda_decl_of(run->tables, PDA_KIND_STATE, run->input)->members.count
                                           : 0;
}

static PDA_NOINLINE pda_value interpret_on_a_copy(pda_run *run, pda_arguments source) {
    pda_value copy[PDA_MOST_VALUES] = {0}, *arguments = run->args;
    uint32_t count = count_arguments(run, source);
    copy_values(copy, arguments, count);
    run->args = copy;
    pda_value result = pda_interpret(run);
    run->args = arguments;
    copy_values(arguments, copy, count);
    return result;
}

/* Operations call code in their turn, so the stack is counted here. Levels that the code leaves open are closed. */
pda_value pda_interpret_guarded(pda_run *run) {
    const pda_guards *guards = run->tables->bytecode->guards;
    pda_guarded *guarded = &pda_worker_of(run)->guarded, outer = *guarded;
    uint32_t routine = 2 * run->code + run->tracing, stack = outer.stack + guards->routine_stack[routine];
    if (PDA_UNLIKELY(stack > PDA_MOST_STACK || !may_enter(run, guards, routine))) return pda_refuse_code(run);
    guarded->stack = stack;
    guarded->outer_levels = outer.levels;
    pda_arguments source = guards->arguments[run->code];
    pda_value result = source == PDA_ARGUMENTS_ENOUGH ? pda_interpret(run) : interpret_on_a_copy(run, source);
    for (; PDA_UNLIKELY(guarded->levels > outer.levels); guarded->levels--) pda_run_release(run);
    guarded->stack = outer.stack;
    guarded->outer_levels = outer.outer_levels;
    return result;
}
