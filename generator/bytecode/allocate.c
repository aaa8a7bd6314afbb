/* Lets values share registers, by a linear scan. Registers are on the C stack, and a function may have any number of
 * locals, but few at a time. A value lives from its first mention to its last; a local that a loop mentions lives
 * throughout that loop, since it may be carried from one round to the next. */
#include "bytecode/routine.h"

typedef struct Life {
    bool is_used;
    uint32_t first, last; /* places in the code */
    uint32_t assigned;
    struct Life *next_starting, *next_ending; /* among those with the same `first`, and the same `last` */
} Life;

typedef struct Moment {
    uint32_t loop_first, loop_last; /* around it, with overlapping loops as one; else its own place */
    Life *starting, *ending;
} Moment;

typedef struct Allocation {
    BcRoutine *routine;
    Life *lives;
    Moment *moments;
} Allocation;

typedef void Visit(Allocation *allocation, BcOperand *operand, uint32_t place);

static void visit_registers(Allocation *allocation, Visit *visit) {
    for (uint32_t place = 0; place < allocation->routine->code.count; place++) {
        BcInstruction *instruction = &allocation->routine->code.items[place];
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            if (instruction->operands[i].base == PDA_BASE_REGISTERS)
                visit(allocation, &instruction->operands[i], place);
        if (instruction->has_result && instruction->result.base == PDA_BASE_REGISTERS)
            visit(allocation, &instruction->result, place);
        if (instruction->form == PDA_FORM_RETURN && instruction->returned.base == PDA_BASE_REGISTERS)
            visit(allocation, &instruction->returned, place);
    }
}

static void find_loops(Allocation *allocation) {
    const BcRoutine *routine = allocation->routine;
    for (uint32_t end = routine->code.count; end > 0;) {
        uint32_t first = end - 1;
        for (uint32_t place = end; place-- > first;) {
            const BcInstruction *instruction = &routine->code.items[place];
            if (bytecode_has_target(instruction) && instruction->target < first) first = instruction->target;
        }
        for (uint32_t place = first; place < end; place++)
            allocation->moments[place] = (Moment){.loop_first = first, .loop_last = end - 1};
        end = first;
    }
}

static void note_mention(Allocation *allocation, BcOperand *operand, uint32_t place) {
    Life *life = &allocation->lives[operand->value];
    bool is_local = operand->value < allocation->routine->locals;
    if (!life->is_used) life->first = is_local ? allocation->moments[place].loop_first : place;
    life->last = is_local ? allocation->moments[place].loop_last : place;
    life->is_used = true;
}

static void rename_register(Allocation *allocation, BcOperand *operand, uint32_t place) {
    (void)place;
    operand->value = allocation->lives[operand->value].assigned;
}

/* Parameters arrive in the first registers, and keep them. */
static void list_lives(Allocation *allocation) {
    for (uint32_t i = 0; i < allocation->routine->parameters; i++) allocation->lives[i].assigned = i;
    for (uint32_t i = allocation->routine->parameters; i < allocation->routine->registers; i++) {
        Life *life = &allocation->lives[i];
        if (!life->is_used) continue;
        life->next_starting = allocation->moments[life->first].starting;
        life->next_ending = allocation->moments[life->last].ending;
        allocation->moments[life->first].starting = allocation->moments[life->last].ending = life;
    }
}

static void assign_registers(Allocation *allocation) {
    BcRoutine *routine = allocation->routine;
    Ids spare = {0};
    routine->registers = routine->parameters;
    for (uint32_t place = 0; place < routine->code.count; place++) {
        for (Life *life = allocation->moments[place].starting; life; life = life->next_starting)
            life->assigned = spare.count ? spare.items[--spare.count] : routine->registers++;
        for (Life *life = allocation->moments[place].ending; life; life = life->next_ending)
            PUSH(routine->arena, spare, life->assigned);
    }
}

void bytecode_allocate(BcRoutine *routine) {
    if (routine->registers <= PDA_BC_REGISTERS) return;
    Allocation allocation = {
        .routine = routine,
        .lives = NEW_ARRAY(routine->arena, Life, routine->registers),
        .moments = NEW_ARRAY(routine->arena, Moment, routine->code.count),
    };
    find_loops(&allocation);
    visit_registers(&allocation, note_mention);
    list_lives(&allocation);
    assign_registers(&allocation);
    visit_registers(&allocation, rename_register);
}
