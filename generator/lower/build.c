/* Makes the nodes and statements of the IR. */
#include "base/text.h"
#include "lower/lowering.h"

IrFunction *new_function(Lowering *lowering, Span span, const char *format, ...) {
    Text name = {.arena = lowering->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&name, format, arguments);
    va_end(arguments);
    IrFunction *function = NEW(lowering->arena, IrFunction);
    *function = (IrFunction){.name = text_string(&name), .span = span, .id = lowering->functions.count};
    PUSH(lowering->arena, lowering->functions, function);
    return function;
}

Builder builder_of(Lowering *lowering, IrFunction *function, const State *state) {
    return (Builder){.lowering = lowering,
                     .arena = lowering->arena,
                     .function = function,
                     .block = &function->body,
                     .span = function->span,
                     .state = state};
}

pda_code code_of(Lowering *lowering, IrFunction *function) {
    if (function && !function->code) function->code = ++lowering->code_count;
    return function ? function->code : 0;
}

Ir *ir_node(const Builder *builder, IrKind kind, Irs operands) {
    Ir *ir = NEW(builder->arena, Ir);
    ir->kind = kind;
    if (operands.count)
        ir->operands = (Irs){arena_copy(builder->arena, operands.items, operands.count * sizeof(Ir *)), operands.count,
                             operands.count};
    return ir;
}

Ir *ir_named(const Builder *builder, int64_t value, Meaning meaning, const char *name) {
    Ir *ir = ir_node(builder, IR_CONSTANT, NO_IRS);
    ir->value = value;
    ir->meaning = meaning;
    ir->name = name;
    return ir;
}

Ir *ir_constant(const Builder *builder, int64_t value, Meaning meaning) {
    return ir_named(builder, value, meaning, NULL);
}

Ir *ir_plain(const Builder *builder, int64_t value) {
    return ir_constant(builder, value, MEANING_PLAIN);
}

Ir *ir_bool(const Builder *builder, bool value) {
    return ir_constant(builder, value, MEANING_BOOL);
}

Ir *ir_state(const Builder *builder, const State *state) {
    return ir_constant(builder, state->decl.id, MEANING_STATE);
}

Ir *ir_site(const Builder *builder, Span span) {
    return ir_constant(builder, site_of(builder->lowering, span), MEANING_SITE);
}

Ir *ir_set(const Builder *builder, const Match *match) {
    return ir_named(builder, set_of(builder->lowering, match), MEANING_COMMENT, match->text);
}

Ir *ir_place(const Builder *builder, Place place, uint32_t index, const char *name) {
    Ir *ir = ir_node(builder, IR_PLACE, NO_IRS);
    ir->place = place;
    ir->index = index;
    ir->name = name;
    return ir;
}

Ir *ir_operator(const Builder *builder, pda_op op, Irs operands) {
    Ir *ir = ir_node(builder, IR_OPERATOR, operands);
    ir->op = op;
    return ir;
}

Ir *ir_operation(const Builder *builder, pda_operation operation, Irs operands) {
    Ir *ir = ir_node(builder, IR_OPERATION, operands);
    ir->operation = operation;
    return ir;
}

Ir *ir_call(const Builder *builder, const IrFunction *function, Irs operands) {
    Ir *ir = ir_node(builder, IR_CALL, operands);
    ir->function = function;
    raise_to(&builder->function->member_levels, builder->open_levels + function->member_levels);
    return ir;
}

Ir *ir_and(const Builder *builder, Ir *a, Ir *b) {
    return a && b ? ir_node(builder, IR_AND, IRS(a, b)) : a ? a : b;
}

Ir *ir_or(const Builder *builder, Ir *a, Ir *b) {
    return a && b ? ir_node(builder, IR_OR, IRS(a, b)) : a ? a : b;
}

Ir *ir_scaled(const Builder *builder, Ir *count) {
    return OPERATOR(builder, MUL, count, ir_constant(builder, PDA_ONE * PDA_ONE, MEANING_NUMBER));
}

Ir *new_ir_local(const Builder *builder, const char *name) {
    PUSH(builder->arena, builder->function->locals, name);
    return ir_place(builder, PLACE_LOCAL, builder->function->locals.count - 1, name);
}

Ir *new_ir_parameter(const Builder *builder, const char *name) {
    builder->function->parameters++;
    return new_ir_local(builder, name);
}

Ir *hold(const Builder *builder, const char *name, Ir *value) {
    Ir *local = new_ir_local(builder, name);
    add_assign(builder, local, value);
    return local;
}

Ir *settled(const Builder *builder, const char *name, Ir *value) {
    return value->kind == IR_CONSTANT || (value->kind == IR_PLACE && value->place == PLACE_LOCAL)
               ? value
               : hold(builder, name, value);
}

static Ir *add(const Builder *builder, IrKind kind, Irs operands) {
    Ir *statement = ir_node(builder, kind, operands);
    statement->span = builder->span;
    PUSH(builder->arena, *builder->block, statement);
    return statement;
}

void add_assign(const Builder *builder, Ir *place, Ir *value) {
    add(builder, IR_ASSIGN, IRS(place, value));
}

void add_do(const Builder *builder, Ir *effect) {
    add(builder, IR_DO, IRS(effect));
}

void add_return(const Builder *builder, Ir *value) {
    add(builder, IR_RETURN, IRS(value));
}

static Builder inside(const Builder *builder, Irs *block) {
    Builder inner = *builder;
    inner.block = block;
    return inner;
}

Builder add_if(const Builder *builder, Ir *condition) {
    return inside(builder, &add(builder, IR_IF, IRS(condition))->body);
}

Builder add_while(const Builder *builder, Ir *condition) {
    return inside(builder, &add(builder, IR_WHILE, IRS(condition))->body);
}

Builder add_else(const Builder *builder) {
    return inside(builder, &builder->block->items[builder->block->count - 1]->otherwise);
}

Label new_label(const Builder *builder) {
    return (Label){builder->function->labels++, false};
}

void add_goto(const Builder *builder, Label *label) {
    label->used = true;
    add(builder, IR_GOTO, NO_IRS)->index = label->index;
}

void add_label(const Builder *builder, const Label *label) {
    if (label->used) add(builder, IR_LABEL, NO_IRS)->index = label->index;
}
