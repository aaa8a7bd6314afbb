/* The IR as C functions. C leaves the order of a call's arguments open, so where two of them have effects, they go
 * through temporaries. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "emit/source.h"

typedef struct Writer {
    Unit *unit;
    Text *text;
    const IrFunction *function;
    uint32_t temporaries, indent;
    bool *is_read; /* by local */
    bool uses_run, uses_frame;
    const Source *source; /* what the compiler takes the next line to be */
    uint32_t line;
    Span told;
} Writer;

static void write_expr(Writer *writer, const Ir *expr, bool bare);

/* ---- Expressions ---- */

static void write_constant(Writer *writer, const Ir *constant) {
    Unit *unit = writer->unit;
    Text *text = writer->text;
    const Names *names[] = {[MEANING_STATE] = &unit->states,   [MEANING_INPUT] = &unit->inputs,
                            [MEANING_ACTION] = &unit->actions, [MEANING_CHARACTER] = &unit->characters,
                            [MEANING_QUERY] = &unit->queries,  [MEANING_CODE] = &unit->codes,
                            [MEANING_COMMENT] = NULL};
    const Names *named = names[constant->meaning];
    int64_t value = constant->value;
    if (named && value < named->count && named->items[value]) {
        text_add(text, named->items[value]);
        return;
    }
    switch (constant->meaning) {
    case MEANING_NUMBER: c_fixed(text, "PDA_NUMBER", value); break;
    case MEANING_TIME: c_fixed(text, "PDA_TICKS", value); break;
    case MEANING_BOOL: text_add(text, value ? "true" : "false"); break;
    case MEANING_BITS: text_format(text, value < 0 ? "(pda_value)0x%" PRIx64 : "0x%" PRIx64, (uint64_t)value); break;
    case MEANING_SITE: text_format(text, "SITE(%" PRId64 ")", value); break;
    case MEANING_MACRO: text_add(text, constant->name); return;
    default: c_integer(text, value); break;
    }
    if (!constant->name) return;
    text_char(text, ' ');
    c_comment(text, constant->name);
}

static void write_local(Writer *writer, uint32_t index) {
    const char *name = c_identifier(writer->unit->arena, writer->function->locals.items[index]);
    /* No other name in the file begins so. */
    text_format(writer->text, "v%u_%s", index, name);
}

static void write_place(Writer *writer, const Ir *place) {
    static const char *const macros[] = {
        [PLACE_ATTRIBUTE] = "ATTRIBUTE", [PLACE_FRAME] = "FRAME", [PLACE_ARGUMENT] = "INPUT", [PLACE_GIVEN] = "GIVEN"};
    writer->uses_run |= place->place != PLACE_LOCAL;
    writer->uses_frame |= place->place == PLACE_FRAME;
    if (place->place == PLACE_LOCAL)
        write_local(writer, place->index);
    else
        text_format(writer->text, "%s(%s, %u)", macros[place->place], c_identifier(writer->unit->arena, place->name),
                    place->index);
}

/* Writes `(t0 = a, t1 = b, ` if need be, and gives for each operand 1 + its temporary, or 0; else NULL. */
static const uint32_t *sequence_effects(Writer *writer, Irs operands) {
    uint32_t effects = 0;
    for (uint32_t i = 0; operands.count > 1 && i < operands.count; i++) effects += ir_has_effect(operands.items[i]);
    if (effects < 2) return NULL;
    uint32_t *held = NEW_ARRAY(writer->unit->arena, uint32_t, operands.count);
    text_char(writer->text, '(');
    for (uint32_t i = 0; effects > 1; i++) {
        if (!ir_has_effect(operands.items[i])) continue;
        held[i] = ++writer->temporaries;
        text_format(writer->text, "t%u = ", held[i] - 1);
        write_expr(writer, operands.items[i], true);
        text_add(writer->text, ", ");
        effects--;
    }
    return held;
}

static void write_operands(Writer *writer, Irs operands, const uint32_t *held, uint32_t first, uint32_t end,
                           const char *between) {
    for (uint32_t i = first; i < end; i++) {
        if (i > first) text_add(writer->text, between);
        if (held && held[i])
            text_format(writer->text, "t%u", held[i] - 1);
        else
            write_expr(writer, operands.items[i], *between == ',');
    }
}

static const char *comparison_sign(pda_op op) {
    static const char *const signs[PDA_OPERATOR_COUNT] = {
        [PDA_OP_EQ] = " == ", [PDA_OP_NE] = " != ", [PDA_OP_LT] = " < ",
        [PDA_OP_LE] = " <= ", [PDA_OP_GT] = " > ",  [PDA_OP_GE] = " >= "};
    return signs[op];
}

static void write_operator(Writer *writer, const Ir *expr, const uint32_t *held) {
#define NAME(name, operands, value) #name,
    static const char *const names[] = {PDA_OPERATORS(NAME)};
#undef NAME
    const char *sign = comparison_sign(expr->op);
    if (sign || expr->op == PDA_OP_NOT) {
        if (!sign) text_char(writer->text, '!');
        write_operands(writer, expr->operands, held, 0, expr->operands.count, sign ? sign : "");
        return;
    }
    text_add(writer->text, "pda_");
    for (const char *letter = names[expr->op]; *letter; letter++) text_char(writer->text, (char)tolower(*letter));
    text_char(writer->text, '(');
    write_operands(writer, expr->operands, held, 0, expr->operands.count, ", ");
    text_char(writer->text, ')');
}

static void write_call(Writer *writer, const Ir *expr, const uint32_t *held) {
    const OperationInfo *info = expr->kind == IR_OPERATION ? ir_operation_info(expr->operation) : NULL;
    uint32_t count = expr->operands.count, fixed = info ? info->operands : count;
    writer->uses_run = true;
    text_format(writer->text, "%s%s(run%s", info ? "pda_run_" : "",
                info ? info->name : writer->unit->functions.items[expr->function->id], fixed ? ", " : "");
    write_operands(writer, expr->operands, held, 0, fixed, ", ");
    if (info && info->has_list)
        text_format(writer->text, ", %u, %s", count - fixed, count > fixed ? "VALUES(" : "NULL");
    write_operands(writer, expr->operands, held, fixed, count, ", ");
    text_add(writer->text, count > fixed ? "))" : ")");
}

/* Its values go into an array that has room for all of the state's. */
static void write_last_push(Writer *writer, const Ir *push, const uint32_t *held) {
    const pda_tables *tables = &writer->unit->program->tables;
    const Ir *state = push->operands.items[1];
    uint32_t fixed = ir_operation_info(push->operation)->operands, room = tables->shape.message_words;
    if (state->kind == IR_CONSTANT)
        room = 1 + tables->decls[tables->kinds[PDA_KIND_STATE].first + state->value].members.count;
    writer->uses_run = true;
    text_add(writer->text, "pda_push_last(run, ");
    write_operands(writer, push->operands, held, 1, fixed, ", ");
    text_format(writer->text, ", (pda_value[%u]){%s", room, push->operands.count > fixed ? "" : "0");
    write_operands(writer, push->operands, held, fixed, push->operands.count, ", ");
    text_add(writer->text, "})");
}

static bool is_infix(const Ir *expr) {
    return expr->kind == IR_AND || expr->kind == IR_OR || expr->kind == IR_CHOOSE ||
           (expr->kind == IR_OPERATOR && (comparison_sign(expr->op) || expr->op == PDA_OP_NOT));
}

static void write_chain(Writer *writer, const Ir *expr) {
    for (uint32_t i = 0; i < expr->operands.count; i++) {
        const Ir *operand = expr->operands.items[i];
        if (i)
            text_add(writer->text, expr->kind == IR_AND  ? " && "
                                   : expr->kind == IR_OR ? " || "
                                   : i == 1              ? " ? "
                                                         : " : ");
        write_expr(writer, operand,
                   operand->kind == IR_OPERATOR ||
                       (operand->kind == expr->kind && (expr->kind != IR_CHOOSE || i == 2)));
    }
}

/* `bare` if nothing around it could bind more tightly. */
static void write_expr(Writer *writer, const Ir *expr, bool bare) {
    bool parenthesised = !bare && is_infix(expr);
    if (parenthesised) text_char(writer->text, '(');
    if (expr->kind == IR_CONSTANT) {
        write_constant(writer, expr);
    } else if (expr->kind == IR_PLACE) {
        if (expr->place == PLACE_LOCAL) writer->is_read[expr->index] = true;
        write_place(writer, expr);
    } else if (expr->kind == IR_AND || expr->kind == IR_OR || expr->kind == IR_CHOOSE) {
        write_chain(writer, expr);
    } else {
        const uint32_t *held = sequence_effects(writer, expr->operands);
        (expr->kind == IR_OPERATOR ? write_operator : expr->is_last ? write_last_push : write_call)(writer, expr, held);
        if (held) text_char(writer->text, ')');
    }
    if (parenthesised) text_char(writer->text, ')');
}

/* ---- Statements ---- */

static void begin_line(Writer *writer, Span span) {
    uint32_t line = span.source ? span_line(span) : 0;
    if (line && (span.source != writer->source || line != writer->line)) {
        text_format(writer->text, "#line %u", line);
        if (span.source != writer->source) {
            text_char(writer->text, ' ');
            c_string(writer->text, span.source->name);
        }
        text_char(writer->text, '\n');
        writer->source = span.source;
        writer->line = line;
    }
    writer->line++;
    text_format(writer->text, "%*s", (int)(4 * writer->indent), "");
}

static void write_block(Writer *writer, Irs block);

static void write_nested(Writer *writer, Irs block) {
    text_add(writer->text, " {\n");
    writer->indent++;
    write_block(writer, block);
    writer->indent--;
    begin_line(writer, (Span){0});
    text_char(writer->text, '}');
}

static void write_branching(Writer *writer, const Ir *statement) {
    text_add(writer->text, statement->kind == IR_IF ? "if (" : "while (");
    write_expr(writer, statement->operands.items[0], true);
    text_char(writer->text, ')');
    write_nested(writer, statement->body);
    if (!statement->otherwise.count) return;
    text_add(writer->text, " else");
    if (statement->otherwise.count > 1 || statement->otherwise.items[0]->kind != IR_IF) {
        write_nested(writer, statement->otherwise);
        return;
    }
    text_char(writer->text, ' ');
    write_branching(writer, statement->otherwise.items[0]);
}

static void write_statement(Writer *writer, const Ir *statement) {
    Text *text = writer->text;
    switch (statement->kind) {
    case IR_IF:
    case IR_WHILE: write_branching(writer, statement); return;
    case IR_LABEL: text_format(text, "label%u:", statement->index); break;
    case IR_GOTO: text_format(text, "goto label%u", statement->index); break;
    case IR_RETURN: text_add(text, "return "); break;
    case IR_ASSIGN:
        write_place(writer, statement->operands.items[0]);
        text_add(text, " = ");
        break;
    default: break;
    }
    if (statement->operands.count) write_expr(writer, statement->operands.items[statement->operands.count - 1], true);
    text_char(text, ';');
}

static void write_block(Writer *writer, Irs block) {
    EACH (Ir, statement, block) {
        /* One directive for each element of the XML is enough to find it, and leaves the C readable. */
        bool follows = statement->span.source == writer->told.source && statement->span.start == writer->told.start;
        begin_line(writer, follows ? (Span){0} : statement->span);
        writer->told = statement->span;
        write_statement(writer, statement);
        text_char(writer->text, '\n');
    }
}

/* ---- Functions ---- */

static void write_signature(Writer *writer) {
    const IrFunction *function = writer->function;
    text_format(writer->text, "static inline pda_value %s(pda_run *run", writer->unit->functions.items[function->id]);
    for (uint32_t i = 0; i < function->parameters; i++) {
        text_add(writer->text, ", pda_value ");
        write_local(writer, i);
    }
    text_char(writer->text, ')');
}

static void write_declarations(Writer *writer) {
    const IrFunction *function = writer->function;
    Text *text = writer->text;
    if (writer->uses_frame) text_add(text, "    pda_value *const frame = pda_run_words(run);\n");
    for (uint32_t i = function->parameters; i < function->locals.count; i++) {
        text_add(text, "    pda_value ");
        write_local(writer, i);
        text_add(text, " = 0;\n");
    }
    for (uint32_t i = 0; i < writer->temporaries; i++) text_format(text, "    pda_value t%u;\n", i);
    if (!writer->uses_run) text_add(text, "    (void)run;\n");
    for (uint32_t i = 0; i < function->locals.count; i++) {
        if (writer->is_read[i]) continue;
        text_add(text, "    (void)");
        write_local(writer, i);
        text_add(text, ";\n");
    }
}

static void write_function(Writer *writer, Text *body) {
    const IrFunction *function = writer->function;
    text_char(writer->text, '\n');
    writer->line = 0;
    begin_line(writer, function->span);
    write_signature(writer);
    text_add(writer->text, " {\n");

    writer->text = body;
    writer->indent = 1;
    writer->line = 0;
    write_block(writer, function->body);
    if (!function->body.count || function->body.items[function->body.count - 1]->kind != IR_RETURN)
        text_add(body, "    return 0;\n");
    writer->text = &writer->unit->text;
    write_declarations(writer);
    text_bytes(writer->text, body->bytes, body->length);
    text_add(writer->text, "}\n");
}

void write_functions(Unit *unit) {
    Text body = {.arena = unit->arena};
    const Source *source = NULL;
    EACH (IrFunction, function, unit->program->functions) {
        Writer writer = {.unit = unit, .text = &unit->text, .function = function, .source = source};
        writer.is_read = NEW_ARRAY(unit->arena, bool, function->locals.count);
        body.length = 0;
        write_function(&writer, &body);
        source = writer.source;
    }
}

void write_prototypes(Unit *unit) {
    text_add(&unit->text, "\nstatic pda_value nothing(pda_run *run) {\n    (void)run;\n    return 0;\n}\n\n");
    EACH (IrFunction, function, unit->program->functions) {
        write_signature(&(Writer){.unit = unit, .text = &unit->text, .function = function});
        text_add(&unit->text, ";\n");
    }
    text_format(&unit->text, "\nstatic pda_function *const functions[%u] = {\n    nothing,\n",
                array_room(unit->program->tables.functions_count));
    EACH (IrFunction, function, unit->program->functions)
        if (function->code)
            text_format(&unit->text, "    [%s] = %s,\n", unit->codes.items[function->code],
                        unit->functions.items[function->id]);
    text_add(&unit->text, "};\n");
}
