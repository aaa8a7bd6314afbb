/* Takes each function through the stages of routine.h, twice, and encodes the results as one array of words. */
#include "bytecode/bytecode.h"

#include "addons/bytecode/file.h"
#include "base/map.h"
#include "bytecode/routine.h"

typedef struct PooledConstant {
    pda_value value;
    uint32_t index;
} PooledConstant;

typedef struct Encoder {
    Arena *arena;      /* for what is kept */
    uint32_t *numbers; /* each function's in the bytecode, by its id */
    Ids words, starts;
    VEC(pda_value) constants;
    Map pool;
} Encoder;

static void put(Encoder *encoder, uint32_t word) {
    PUSH(encoder->arena, encoder->words, word);
}

static uint32_t constant_index(Encoder *encoder, pda_value value) {
    PooledConstant *pooled = map_get_bytes(&encoder->pool, &value, sizeof value);
    if (pooled) return pooled->index;
    pooled = NEW(encoder->arena, PooledConstant);
    *pooled = (PooledConstant){value, encoder->constants.count};
    PUSH(encoder->arena, encoder->constants, value);
    map_put_bytes(encoder->arena, &encoder->pool, &pooled->value, sizeof value, pooled);
    return pooled->index;
}

static void put_operand(Encoder *encoder, BcOperand operand) {
    int64_t index = operand.value;
    if (operand.base == PDA_BASE_CONSTANTS) index = constant_index(encoder, operand.value);
    if (operand.base == PDA_BASE_ATTRIBUTES) index = -1 - operand.value;
    put(encoder, (uint32_t)(index * (int64_t)sizeof(pda_value)) | operand.base);
}

static void put_operands(Encoder *encoder, const BcInstruction *instruction) {
    uint32_t fixed = instruction->has_list ? instruction->list_start : instruction->operand_count;
    for (uint32_t i = 0; i < fixed; i++) put_operand(encoder, instruction->operands[i]);
    if (instruction->has_list) put(encoder, instruction->operand_count - fixed);
    for (uint32_t i = fixed; i < instruction->operand_count; i++) put_operand(encoder, instruction->operands[i]);
}

/* A jump's distance, its last word, is filled in later. */
static void put_instruction(Encoder *encoder, const BcInstruction *instruction, bool tracing) {
    put(encoder, (uint32_t)instruction->opcode + instruction->form);
    if (instruction->callee) put(encoder, 2 * encoder->numbers[instruction->callee->id] + tracing);
    put_operands(encoder, instruction);
    if (instruction->has_result) put_operand(encoder, instruction->result);
    if (instruction->form == PDA_FORM_RETURN) put_operand(encoder, instruction->returned);
    if (instruction->form == PDA_FORM_TEST) put(encoder, instruction->jumps_if);
    if (bytecode_has_target(instruction)) put(encoder, 0);
}

static bool uses_frame(const BcInstruction *instruction) {
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].base == PDA_BASE_FRAME) return true;
    return instruction->result.base == PDA_BASE_FRAME || instruction->returned.base == PDA_BASE_FRAME;
}

static void put_opening(Encoder *encoder, const BcRoutine *routine) {
    if (routine->registers > PDA_BC_REGISTERS) {
        put(encoder, PDA_BC_GROW);
        put(encoder, routine->registers);
        put(encoder, routine->parameters);
    }
    bool needs_frame = false;
    for (uint32_t place = 0; place < routine->code.count; place++)
        needs_frame = needs_frame || uses_frame(&routine->code.items[place]);
    if (needs_frame) put(encoder, PDA_BC_FIND_FRAME);
}

static void put_routine(Encoder *encoder, const BcRoutine *routine, bool tracing) {
    PUSH(encoder->arena, encoder->starts, encoder->words.count);
    put_opening(encoder, routine);

    uint32_t *offsets = NEW_ARRAY(routine->arena, uint32_t, routine->code.count + 1);
    offsets[0] = encoder->words.count;
    for (uint32_t place = 0; place < routine->code.count; place++) {
        put_instruction(encoder, &routine->code.items[place], tracing);
        offsets[place + 1] = encoder->words.count;
    }
    for (uint32_t place = 0; place < routine->code.count; place++) {
        const BcInstruction *instruction = &routine->code.items[place];
        uint32_t last = offsets[place + 1] - 1;
        if (bytecode_has_target(instruction)) encoder->words.items[last] = offsets[instruction->target] - last;
    }
}

static bool fits_interpreter(const BcRoutine *routine) {
    for (uint32_t place = 0; place < routine->code.count; place++) {
        const BcInstruction *instruction = &routine->code.items[place];
        if (instruction->operand_count - instruction->list_start > PDA_BC_REGISTERS) return false;
    }
    return routine->registers <= PDA_BC_MOST_REGISTERS;
}

static bool compile(Encoder *encoder, Arena *scratch, const IrFunction *function, bool tracing) {
    BcRoutine routine = bytecode_select(scratch, function, tracing);
    bytecode_fuse(&routine);
    bytecode_allocate(&routine);
    put_routine(encoder, &routine, tracing);
    return fits_interpreter(&routine);
}

/* Scratch memory is freed in batches: often enough to stay in the cache, seldom enough to cost nothing. */
static bool compile_all(Encoder *encoder, const IrFunction *const *functions, uint32_t count) {
    enum { BATCH = 32 };
    Arena scratch = {0};
    bool fits = true;
    for (uint32_t i = 0; i < count && fits; i++) {
        fits = compile(encoder, &scratch, functions[i], false) && compile(encoder, &scratch, functions[i], true);
        if (i % BATCH == BATCH - 1) arena_free(&scratch);
    }
    arena_free(&scratch);
    return fits;
}

/* A function with a code has that number, and the others follow. */
static const IrFunction **number_functions(Encoder *encoder, const Program *program, uint32_t *count) {
    static const IrFunction nothing = {0};
    const IrFunction **numbered = NEW_ARRAY(encoder->arena, const IrFunction *, program->functions.count + 1);
    encoder->numbers = NEW_ARRAY(encoder->arena, uint32_t, program->functions.count);
    numbered[0] = &nothing;
    *count = program->tables.functions_count;
    EACH (IrFunction, function, program->functions) {
        encoder->numbers[function->id] = function->code ? function->code : (*count)++;
        numbered[encoder->numbers[function->id]] = function;
    }
    return numbered;
}

static const pda_bytecode *encode(const Program *program) {
    Encoder encoder = {.arena = program->model->arena};
    uint32_t count;
    const IrFunction **functions = number_functions(&encoder, program, &count);
    if (!compile_all(&encoder, functions, count)) return NULL;
    PUSH(encoder.arena, encoder.starts, encoder.words.count);

    pda_bytecode *bytecode = NEW(encoder.arena, pda_bytecode);
    *bytecode = (pda_bytecode){
        .words = encoder.words.items,
        .starts = encoder.starts.items,
        .constants = encoder.constants.items,
        .routine_count = 2 * count,
        .constant_count = encoder.constants.count,
    };
    return bytecode;
}

const pda_tables *bytecode_tables(const Program *program) {
    Arena *arena = program->model->arena;
    pda_tables *tables = arena_copy(arena, &program->tables, sizeof *tables);
    pda_function **functions = NEW_ARRAY(arena, pda_function *, tables->functions_count);
    for (uint32_t code = 0; code < tables->functions_count; code++) functions[code] = pda_interpret;
    tables->engine = pda_interpreter_engine;
    tables->functions = functions;
    tables->selector_service = tables->selectors_count ? &pda_selectors : NULL;
    tables->bytecode = encode(program);
    return tables->bytecode ? tables : NULL;
}

FileBytes bytecode_file(Arena *arena, const pda_tables *tables) {
    size_t size = 0;
    pda_store_tables(tables, NULL, 0, &size);
    char *bytes = arena_alloc(arena, size + 1);
    pda_store_tables(tables, bytes, size, &size);
    return (FileBytes){bytes, size};
}
