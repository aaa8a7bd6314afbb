/* Removes dispatches from a routine: jumps to jumps, jumps that go nowhere, and returns that the instruction before
 * them can make by itself. One backward pass does it all, since by then the code ahead is in its final shape. */
#include "bytecode/routine.h"

static bool is_return(const BcInstruction *instruction) {
    return instruction->opcode == PDA_BC_JUMP && instruction->form == PDA_FORM_RETURN;
}

static bool goes_on(const BcInstruction *instruction) {
    if (instruction->is_left_out) return true;
    if (instruction->is_jump) return instruction->opcode != PDA_BC_JUMP;
    return instruction->form != PDA_FORM_RETURN && instruction->opcode != PDA_BC_TAIL_CALL;
}

static bool only_returns_result(const BcInstruction *instruction) {
    return instruction->has_result && instruction->result.base == PDA_BASE_REGISTERS &&
           instruction->returned.base == PDA_BASE_REGISTERS && instruction->returned.value == instruction->result.value;
}

static void take_over_return(BcInstruction *instruction, BcOperand returned) {
    instruction->form = PDA_FORM_RETURN;
    instruction->returned = returned;
    if (!only_returns_result(instruction)) return;
    if (instruction->opcode == PDA_BC_COPY) {
        *instruction = (BcInstruction){
            .opcode = PDA_BC_JUMP, .is_jump = true, .form = PDA_FORM_RETURN, .returned = instruction->operands[0]};
    } else if (instruction->opcode == PDA_BC_CALL) {
        instruction->opcode = PDA_BC_TAIL_CALL;
        instruction->form = PDA_FORM_PLAIN;
        instruction->has_result = false;
    }
}

/* `landings` gives, for each later place, the first instruction from there that does something. Returns this one's. */
static uint32_t fuse_instruction(BcInstruction *code, uint32_t place, const uint32_t *landings) {
    BcInstruction *instruction = &code[place];
    if (instruction->form == PDA_FORM_RETURN) return place;
    if (bytecode_has_target(instruction) && instruction->target > place)
        instruction->target = landings[instruction->target];
    if (instruction->form == PDA_FORM_TEST) return place;

    uint32_t next = landings[place + 1], destination = instruction->is_jump ? instruction->target : next;
    if (instruction->is_jump && destination == next) {
        instruction->is_left_out = true;
        return next;
    }
    if (is_return(&code[destination])) take_over_return(instruction, code[destination].returned);
    return instruction->opcode == PDA_BC_JUMP && instruction->form == PDA_FORM_PLAIN ? destination : place;
}

static void leave_out_unreached(BcRoutine *routine) {
    bool *reached = NEW_ARRAY(routine->arena, bool, routine->code.count);
    Ids starts = {0};
    PUSH(routine->arena, starts, 0);
    while (starts.count) {
        for (uint32_t place = starts.items[--starts.count]; !reached[place]; place++) {
            const BcInstruction *instruction = &routine->code.items[place];
            reached[place] = true;
            if (bytecode_has_target(instruction)) PUSH(routine->arena, starts, instruction->target);
            if (!goes_on(instruction)) break;
        }
    }
    for (uint32_t place = 0; place < routine->code.count; place++)
        if (!reached[place]) routine->code.items[place].is_left_out = true;
}

/* A jump to an instruction that is left out goes to the next that is kept. */
static void close_gaps(BcRoutine *routine) {
    uint32_t *new_places = NEW_ARRAY(routine->arena, uint32_t, routine->code.count);
    BcInstruction *code = routine->code.items;
    uint32_t kept = 0;
    for (uint32_t place = 0; place < routine->code.count; place++) {
        new_places[place] = kept;
        if (!code[place].is_left_out) code[kept++] = code[place];
    }
    routine->code.count = kept;
    for (uint32_t place = 0; place < kept; place++)
        if (bytecode_has_target(&code[place])) code[place].target = new_places[code[place].target];
}

void bytecode_fuse(BcRoutine *routine) {
    uint32_t *landings = NEW_ARRAY(routine->arena, uint32_t, routine->code.count);
    for (uint32_t place = routine->code.count; place-- > 0;)
        landings[place] = fuse_instruction(routine->code.items, place, landings);
    leave_out_unreached(routine);
    close_gaps(routine);
}
