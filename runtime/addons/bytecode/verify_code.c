/* Checks loaded bytecode, which the interpreter then trusts: every instruction lies whole in its routine, its operands
 * are within their bases, the ids that it passes are in their tables, jumps land on instructions, and calls end.
 * What a routine needs, with all that it calls, must be within what its callers provide. */
#include "verifier.h"

enum { MOST_GIVEN = 1 + 2 * PDA_MOST_VALUES, REMOVE_VALUES = 3 };

/* What an operand of an operation stands for. All but VALUE must be constants, unless they are ..._OR_VALUE. */
typedef enum Role {
    VALUE,
    SITE,
    SET,
    STATE,
    STATE_OR_VALUE,
    INPUT_OR_VALUE,
    ACTION,
    QUERY,
    CHARACTER,
    SELECTOR,
    LIST,
    CODE,
    IDS,
    ATTRIBUTE,
    INTO,
    COOLDOWN,
    COLUMN,
    TIMER,
    BIT,
    LEVEL,
    REASON,
    REMOVAL,
    ROLE_COUNT,
} Role;

/* An operation that is not here takes only values. */
static const uint8_t ROLES[PDA_OPERATION_COUNT][8] = {
    [PDA_RUN_lacks] = {BIT},
    [PDA_RUN_in_set] = {SET},
    [PDA_RUN_frames] = {VALUE, SET},
    [PDA_RUN_attribute] = {ATTRIBUTE},
    [PDA_RUN_cooldown] = {VALUE, COOLDOWN},
    [PDA_RUN_seen] = {VALUE, COLUMN},
    [PDA_RUN_seen_frames] = {VALUE, VALUE, SET},
    [PDA_RUN_divide] = {VALUE, VALUE, SITE},
    [PDA_RUN_modulo] = {VALUE, VALUE, SITE},
    [PDA_RUN_query] = {QUERY},
    [PDA_RUN_list_count] = {LIST},
    [PDA_RUN_list_contains] = {LIST},
    [PDA_RUN_list_get] = {LIST, VALUE, SITE},
    [PDA_RUN_list_set] = {LIST, VALUE, VALUE, SITE},
    [PDA_RUN_list_append] = {LIST},
    [PDA_RUN_list_clear] = {LIST},
    [PDA_RUN_select] = {SELECTOR},
    [PDA_RUN_gather] = {LIST},
    [PDA_RUN_store] = {ATTRIBUTE},
    [PDA_RUN_move] = {STATE},
    [PDA_RUN_become] = {STATE},
    [PDA_RUN_exit] = {LEVEL, REASON},
    [PDA_RUN_pop] = {STATE_OR_VALUE},
    [PDA_RUN_cancel] = {SET, SITE},
    [PDA_RUN_arm] = {TIMER},
    [PDA_RUN_disarm] = {TIMER},
    [PDA_RUN_send] = {VALUE, INPUT_OR_VALUE, VALUE, SITE},
    [PDA_RUN_delay] = {VALUE, INPUT_OR_VALUE, VALUE, VALUE, SITE},
    [PDA_RUN_push] = {VALUE, STATE_OR_VALUE, VALUE, VALUE, SITE},
    [PDA_RUN_remove] = {VALUE, SET, REMOVAL, SITE},
    [PDA_RUN_spawn] = {CHARACTER, IDS, INTO, SITE},
    [PDA_RUN_act] = {ACTION, SITE},
    [PDA_RUN_begin] = {ACTION, VALUE, VALUE, SITE},
    [PDA_RUN_spend] = {COOLDOWN},
    [PDA_RUN_recharge] = {COOLDOWN},
    [PDA_RUN_refill] = {COOLDOWN},
    [PDA_RUN_call] = {STATE_OR_VALUE, VALUE, LEVEL, CODE, SITE},
    [PDA_RUN_abandon] = {CODE},
    [PDA_RUN_finish] = {LEVEL, CODE, VALUE, SITE},
    [PDA_RUN_round] = {SITE},
    [PDA_RUN_declined] = {SITE},
    [PDA_RUN_fired] = {SITE},
    [PDA_RUN_switched] = {SITE},
};

/* An operation that is not here only reads, or writes words that may hold any value. */
static const uint8_t POWERS[PDA_OPERATION_COUNT] = {
    [PDA_RUN_arm] = PDA_MAY_ARM,     [PDA_RUN_disarm] = PDA_MAY_ARM,  [PDA_RUN_set_time_left] = PDA_MAY_ACT,
    [PDA_RUN_retime] = PDA_MAY_ACT,  [PDA_RUN_cancel] = PDA_MAY_ACT,  [PDA_RUN_send] = PDA_MAY_ACT,
    [PDA_RUN_delay] = PDA_MAY_ACT,   [PDA_RUN_push] = PDA_MAY_ACT,    [PDA_RUN_remove] = PDA_MAY_ACT,
    [PDA_RUN_spawn] = PDA_MAY_ACT,   [PDA_RUN_despawn] = PDA_MAY_ACT, [PDA_RUN_act] = PDA_MAY_ACT,
    [PDA_RUN_begin] = PDA_MAY_ACT,   [PDA_RUN_spend] = PDA_MAY_ACT,   [PDA_RUN_recharge] = PDA_MAY_ACT,
    [PDA_RUN_refill] = PDA_MAY_ACT,  [PDA_RUN_call] = PDA_MAY_ACT,    [PDA_RUN_abandon] = PDA_MAY_ACT,
    [PDA_RUN_finish] = PDA_MAY_ACT,  [PDA_RUN_round] = PDA_MAY_ACT,   [PDA_RUN_move] = PDA_MAY_MOVE,
    [PDA_RUN_become] = PDA_MAY_MOVE, [PDA_RUN_exit] = PDA_MAY_MOVE,   [PDA_RUN_pop] = PDA_MAY_MOVE,
};

/* The words of an opcode, in the order of format.h. */
typedef struct Shape {
    uint8_t operands, form;
    bool calls, has_list, has_result, jumps, is_operation;
    uint8_t operation;
} Shape;

// clang-format off
#define SHAPES_VOID(name, ...) \
    [PDA_BC_##name] = {__VA_ARGS__}, [PDA_BC_##name##_RETURN] = {.form = PDA_FORM_RETURN, __VA_ARGS__},
#define SHAPES_VALUE(name, ...) SHAPES_VOID(name, .has_result = true, __VA_ARGS__) \
    [PDA_BC_##name##_TEST] = {.form = PDA_FORM_TEST, __VA_ARGS__},
#define HAS_PLAIN false
#define HAS_LIST true
#define COMPARISON(name, opposite, sign) SHAPES_VOID(JUMP_##name, .operands = 2, .jumps = true)
#define OPERATOR(name, count, value) SHAPES_VOID(OP_##name, .operands = (count), .has_result = true)
#define OPERATION(name, result, count, list, effect) SHAPES_##result(RUN_##name, .operands = (count), \
    .has_list = HAS_##list, .is_operation = true, .operation = PDA_RUN_##name)
static const Shape SHAPES[PDA_BC_OPCODE_COUNT] = {
    [PDA_BC_TAIL_CALL] = {.calls = true, .has_list = true},
    SHAPES_VOID(CALL, .calls = true, .has_list = true, .has_result = true)
    SHAPES_VOID(COPY, .operands = 1, .has_result = true)
    SHAPES_VOID(JUMP, .jumps = true)
    PDA_BC_COMPARISONS(COMPARISON) PDA_OPERATORS(OPERATOR) PDA_OPERATIONS(OPERATION)
};
// clang-format on

enum Mark { BEGINS = 1, TARGET = 2 };

typedef struct Routine {
    uint32_t next_call, end_call; /* among `calls` */
    uint32_t own_stack;           /* without what it calls */
    pda_terms needs;
    uint32_t caller; /* while it is open */
    bool is_open;
} Routine;

typedef struct Verifier {
    const pda_verifier *whole;
    const pda_tables *tables;
    const uint32_t *words;
    uint32_t limits[ROLE_COUNT], frame_room;
    Routine *routines;
    uint32_t *calls, call_count; /* the place of each instruction that calls */
    uint8_t *arities;            /* by selector: 1 + the arguments that it is asked with, or 0 */
    uint8_t *marks;              /* by word */

    uint32_t body, at, end, registers, room; /* of the routine being read */
    pda_terms needs;
    bool has_frame, failed;
} Verifier;

static void require(Verifier *verifier, bool condition) {
    verifier->failed |= !condition;
}

static uint32_t take(Verifier *verifier) {
    require(verifier, verifier->at < verifier->end);
    return verifier->failed ? 0 : verifier->words[verifier->at++];
}

static bool is_in_base(const Verifier *verifier, pda_base base, int64_t index) {
    const pda_tables *tables = verifier->tables;
    if (base == PDA_BASE_ATTRIBUTES) return index < 0 && -index <= tables->shape.attribute_words;
    switch (index < 0 ? PDA_BASE_MASK : base) {
    case PDA_BASE_REGISTERS: return index < verifier->registers;
    case PDA_BASE_CONSTANTS: return index < tables->bytecode->constant_count;
    case PDA_BASE_FRAME: return verifier->has_frame && index < verifier->frame_room;
    case PDA_BASE_ARGUMENTS: return index < tables->shape.message_words;
    case PDA_BASE_GIVEN: return index < MOST_GIVEN;
    default: return false;
    }
}

static pda_terms greater_terms(pda_terms a, pda_terms b) {
    return (pda_terms){(uint8_t)pda_max(a.arguments, b.arguments), (uint8_t)pda_max(a.given, b.given),
                       (uint8_t)pda_max(a.power, b.power), 0};
}

static void note_use(Verifier *verifier, pda_base base, int64_t index) {
    pda_terms use = {.arguments = base == PDA_BASE_ARGUMENTS ? (uint8_t)(index + 1) : 0,
                     .given = base == PDA_BASE_GIVEN ? (uint8_t)(index + 1) : 0};
    verifier->needs = greater_terms(verifier->needs, use);
    if (base == PDA_BASE_FRAME) verifier->room = (uint32_t)pda_max(verifier->room, index + 2);
}

/* Its value if it is a constant, else NULL. */
static const pda_value *take_operand(Verifier *verifier) {
    uint32_t word = take(verifier);
    pda_base base = word & PDA_BASE_MASK;
    int64_t index = (int32_t)(word - base) / (int32_t)sizeof(pda_value);
    require(verifier, is_in_base(verifier, base, index));
    note_use(verifier, base, index);
    return base == PDA_BASE_CONSTANTS && !verifier->failed ? &verifier->tables->bytecode->constants[index] : NULL;
}

/* The id, if it is a constant; else 0. */
static uint32_t take_in_role(Verifier *verifier, Role role) {
    const pda_value *constant = take_operand(verifier);
    if (role == VALUE) return 0;
    if (constant)
        require(verifier, *constant >= 0 && *constant < verifier->limits[role]);
    else
        require(verifier, role == STATE_OR_VALUE || role == INPUT_OR_VALUE || role == REASON);
    if (role == CODE && constant && !verifier->failed)
        pda_provide(verifier->whole, (pda_code)*constant, PDA_MAY_MOVE, 0);
    return constant ? (uint32_t)*constant : 0;
}

static uint32_t take_list(Verifier *verifier) {
    uint32_t count = take(verifier);
    require(verifier, count <= PDA_BC_REGISTERS);
    for (uint32_t i = 0; i < count && !verifier->failed; i++) take_operand(verifier);
    return count;
}

static bool can_spawn(const pda_tables *tables, pda_id character, uint32_t places, uint32_t count) {
    if (tables->ids[places] != count || !pda_rows_fit((pda_rows){places + 1, count}, tables->ids_count)) return false;
    for (uint32_t i = 1; i <= count; i++)
        if (tables->ids[places + i] >= tables->characters[character].attributes.count) return false;
    return true;
}

/* Whether a world of this shape has the memory that the operation will use. */
static bool is_provided_for(const pda_tables *tables, pda_operation operation, const uint32_t *ids, uint32_t count) {
    const pda_shape *shape = &tables->shape;
    switch (operation) {
    case PDA_RUN_seen:
    case PDA_RUN_seen_is:
    case PDA_RUN_distance:
    case PDA_RUN_seen_frames: return shape->viewed;
    case PDA_RUN_random:
    case PDA_RUN_chance: return shape->draws_word;
    case PDA_RUN_query: return count == pda_decl_of(tables, PDA_KIND_QUERY, ids[0])->members.count;
    case PDA_RUN_list_set:
    case PDA_RUN_list_append:
    case PDA_RUN_list_clear: return tables->lists[ids[0]].home != PDA_LIST_IN_DECLS;
    case PDA_RUN_gather: return shape->member_levels && tables->lists[ids[0]].size <= shape->max_list;
    case PDA_RUN_select:
    case PDA_RUN_member:
    case PDA_RUN_keep:
    case PDA_RUN_release: return shape->member_levels;
    case PDA_RUN_act: return count == pda_decl_of(tables, PDA_KIND_ACTION, ids[0])->members.count;
    case PDA_RUN_begin:
        return shape->pends && shape->begins_word &&
               count == pda_decl_of(tables, PDA_KIND_ACTION, ids[0])->members.count;
    case PDA_RUN_spawn:
        return shape->posts && count <= shape->message_words && can_spawn(tables, ids[0], ids[1], count);
    case PDA_RUN_remove: return count <= shape->message_words && (count == REMOVE_VALUES || !ids[2]);
    case PDA_RUN_arm: return shape->message_words;
    case PDA_RUN_finish: return shape->pends || !shape->queue_reserve;
    case PDA_RUN_delay:
    case PDA_RUN_call: return shape->pends && count <= shape->message_words;
    default: return count <= shape->message_words;
    }
}

static void take_operands(Verifier *verifier, const Shape *shape) {
    uint32_t ids[sizeof ROLES[0]] = {0};
    for (uint32_t i = 0; i < shape->operands; i++)
        ids[i] = take_in_role(verifier, shape->is_operation ? ROLES[shape->operation][i] : VALUE);
    uint32_t count = shape->has_list ? take_list(verifier) : 0;
    if (!shape->is_operation || verifier->failed) return;
    require(verifier, is_provided_for(verifier->tables, shape->operation, ids, count));
    verifier->needs = greater_terms(verifier->needs, (pda_terms){.power = POWERS[shape->operation]});
    if (shape->operation != PDA_RUN_select) return;
    uint8_t *arity = &verifier->arities[ids[0]];
    require(verifier, !*arity || *arity == count + 1);
    *arity = (uint8_t)(count + 1);
}

static void take_distance(Verifier *verifier) {
    int64_t target = verifier->at;
    target += (int32_t)take(verifier);
    require(verifier, target >= verifier->body && target < verifier->end);
    if (!verifier->failed) verifier->marks[target] |= TARGET;
}

/* Gives whether control can reach the word after it. */
static bool take_instruction(Verifier *verifier) {
    uint32_t place = verifier->at, opcode = take(verifier);
    require(verifier, opcode < PDA_BC_OPCODE_COUNT && opcode != PDA_BC_GROW && opcode != PDA_BC_FIND_FRAME);
    if (verifier->failed) return false;
    const Shape *shape = &SHAPES[opcode];
    verifier->marks[place] |= BEGINS;
    if (shape->calls) {
        require(verifier, take(verifier) < verifier->tables->bytecode->routine_count);
        verifier->calls[verifier->call_count++] = place;
    }
    take_operands(verifier, shape);
    if (shape->has_result) require(verifier, !take_operand(verifier));
    if (shape->form == PDA_FORM_RETURN) take_operand(verifier);
    if (shape->form == PDA_FORM_TEST) require(verifier, take(verifier) <= 1);
    if (shape->form == PDA_FORM_TEST || (shape->jumps && shape->form == PDA_FORM_PLAIN)) take_distance(verifier);
    if (shape->jumps) return shape->operands;
    return shape->form != PDA_FORM_RETURN && opcode != PDA_BC_TAIL_CALL;
}

static bool accept(Verifier *verifier, pda_opcode opcode) {
    bool found = verifier->at < verifier->end && verifier->words[verifier->at] == opcode;
    verifier->at += found;
    return found;
}

/* The interpreter has three sizes of register file. */
static uint32_t stack_of_growing(uint32_t registers) {
    return 1 + (registers <= PDA_BC_MORE_REGISTERS ? PDA_BC_MORE_REGISTERS : PDA_BC_MOST_REGISTERS) /
                   (2 * PDA_BC_REGISTERS);
}

static void take_routine(Verifier *verifier, uint32_t routine) {
    uint32_t stack = 1;
    verifier->needs = (pda_terms){0};
    verifier->at = verifier->tables->bytecode->starts[routine];
    verifier->end = verifier->tables->bytecode->starts[routine + 1];
    verifier->registers = PDA_BC_REGISTERS;
    if (accept(verifier, PDA_BC_GROW)) {
        verifier->registers = take(verifier);
        require(verifier, verifier->registers <= PDA_BC_MOST_REGISTERS && take(verifier) <= PDA_BC_REGISTERS);
        stack += stack_of_growing(verifier->registers);
    }
    verifier->room = verifier->has_frame = accept(verifier, PDA_BC_FIND_FRAME);
    verifier->body = verifier->at;
    uint32_t first_call = verifier->call_count;
    bool goes_on = true;
    while (verifier->at < verifier->end && !verifier->failed) goes_on = take_instruction(verifier);
    require(verifier, !goes_on);
    for (uint32_t place = verifier->body; place < verifier->end; place++)
        require(verifier, verifier->marks[place] != TARGET);
    verifier->routines[routine] = (Routine){
        .next_call = first_call, .end_call = verifier->call_count, .own_stack = stack, .needs = verifier->needs};
    verifier->whole->guards->routine_rooms[routine] = verifier->room;
    verifier->whole->guards->routine_stack[routine] = stack;
}

/* A tail call takes its caller's place on the stack, but for the registers that the caller has grown. */
static void add_callee(Verifier *verifier, uint32_t caller, const uint32_t *call) {
    Routine *routine = &verifier->routines[caller];
    uint32_t *stack = verifier->whole->guards->routine_stack;
    uint32_t through = routine->own_stack - (call[0] == PDA_BC_TAIL_CALL) + stack[call[1]];
    stack[caller] = (uint32_t)pda_max(stack[caller], through);
    require(verifier, stack[caller] <= PDA_MOST_STACK);
    routine->needs = greater_terms(routine->needs, verifier->routines[call[1]].needs);
}

/* Depth first, without recursion, as a chain of tail calls may be as long as a script. */
static void follow_calls(Verifier *verifier, uint32_t root) {
    Routine *routines = verifier->routines;
    routines[root].is_open = true;
    for (uint32_t current = root; routines[root].is_open && !verifier->failed;) {
        Routine *routine = &routines[current];
        if (routine->next_call == routine->end_call) {
            routine->is_open = false;
            current = routine->caller;
            continue;
        }
        const uint32_t *call = &verifier->words[verifier->calls[routine->next_call]];
        Routine *callee = &routines[call[1]];
        require(verifier, !callee->is_open);
        if (callee->next_call < callee->end_call) {
            callee->is_open = true;
            callee->caller = current;
            current = call[1];
            continue;
        }
        add_callee(verifier, current, call);
        routine->next_call++;
    }
}

/* A script's code may name arguments that only some of its callers have. The interpreter then lends it a copy. */
static void hold_to_terms(Verifier *verifier, uint32_t routine) {
    pda_terms needs = verifier->routines[routine].needs, provided = verifier->whole->provided[routine / 2];
    require(verifier, needs.given <= provided.given && needs.power <= provided.power);
    if (needs.arguments > provided.arguments) verifier->whole->guards->arguments[routine / 2] = provided.source;
}

static void set_limits(Verifier *verifier) {
    const pda_tables *tables = verifier->tables;
    uint32_t *limits = verifier->limits;
    limits[SITE] = tables->sites_count;
    limits[SET] = tables->sets_count;
    limits[STATE] = tables->states_count;
    limits[STATE_OR_VALUE] = tables->kinds[PDA_KIND_STATE].count;
    limits[INPUT_OR_VALUE] = tables->kinds[PDA_KIND_INPUT].count;
    limits[ACTION] = tables->kinds[PDA_KIND_ACTION].count;
    limits[QUERY] = tables->kinds[PDA_KIND_QUERY].count;
    limits[CHARACTER] = tables->characters_count;
    limits[SELECTOR] = tables->selectors_count;
    limits[LIST] = tables->lists_count;
    limits[CODE] = tables->functions_count;
    limits[IDS] = tables->ids_count;
    limits[COLUMN] = tables->shape.view_columns;
    limits[TIMER] = verifier->frame_room = pda_most_frame_words(tables);
    limits[REMOVAL] = 1 << REMOVE_VALUES;
    limits[BIT] = PDA_MOST_VALUES;
    limits[LEVEL] = PDA_NO_LEVEL;
    limits[REASON] = PDA_REMOVED + 1;
    for (const pda_character *row = tables->characters; row < tables->characters + tables->characters_count; row++) {
        limits[ATTRIBUTE] = (uint32_t)pda_max(limits[ATTRIBUTE], row->attributes.count);
        limits[COOLDOWN] = (uint32_t)pda_max(limits[COOLDOWN], row->cooldowns.count);
    }
    limits[INTO] = limits[ATTRIBUTE] + 1;
}

static uint64_t lay_out(Verifier *verifier, char *memory) {
    const pda_bytecode *code = verifier->tables->bytecode;
    pda_carver carver = {.size = 0};
    carver.base = memory;
    verifier->routines = pda_carve(&carver, code->routine_count, sizeof(Routine));
    verifier->calls = pda_carve(&carver, code->starts[code->routine_count], sizeof *verifier->calls);
    verifier->arities = pda_carve_zeroed(&carver, verifier->tables->selectors_count, 1);
    verifier->marks = pda_carve_zeroed(&carver, code->starts[code->routine_count], 1);
    return carver.size;
}

pda_status pda_verify_code(const pda_verifier *whole, const pda_allocator *allocator) {
    const pda_tables *tables = whole->tables;
    const pda_bytecode *code = tables->bytecode;
    if (code->routine_count / 2 < tables->functions_count) return PDA_DAMAGED;
    Verifier verifier = {.whole = whole, .tables = tables, .words = code->words};
    uint64_t size = lay_out(&verifier, NULL);
    char *memory = size <= SIZE_MAX / 2 ? allocator->allocate(allocator->user, (size_t)size) : NULL;
    if (!memory) return PDA_NO_MEMORY;
    lay_out(&verifier, memory);
    set_limits(&verifier);
    for (uint32_t i = 0; i < code->routine_count && !verifier.failed; i++) take_routine(&verifier, i);
    for (uint32_t i = 0; i < code->routine_count && !verifier.failed; i++) follow_calls(&verifier, i);
    for (uint32_t i = 0; i < 2 * tables->functions_count && !verifier.failed; i++) hold_to_terms(&verifier, i);
    allocator->release(allocator->user, memory, (size_t)size);
    return verifier.failed ? PDA_DAMAGED : PDA_OK;
}
