/* The runtime's tables as C initialisers. A field that is 0 is left out, and ids are written by name. */
#include <inttypes.h>

#include "emit/source.h"

#define NUMBER(field) write_number(unit, #field, (int64_t)row->field)
#define BITS(field) write_bits(unit, #field, row->field)
#define NAMED(names, field) write_named(unit, #field, unit->names, row->field)
#define ROWS(field) write_rows(unit, #field, row->field)
#define OPERAND(field) write_operand(unit, #field, row->field)
#define STRING(field) write_string(unit, #field, row->field)

static Text *begin_field(Unit *unit, const char *field) {
    text_format(&unit->text, "%s.%s = ", unit->text.bytes[unit->text.length - 1] == '{' ? "" : ", ", field);
    return &unit->text;
}

static void end_row(Unit *unit) {
    text_add(&unit->text, unit->text.bytes[unit->text.length - 1] == '{' ? "0}," : "},");
}

static void write_number(Unit *unit, const char *field, int64_t value) {
    if (value) c_integer(begin_field(unit, field), value);
}

static void write_bits(Unit *unit, const char *field, uint64_t bits) {
    if (bits) text_format(begin_field(unit, field), "0x%" PRIx64, bits);
}

static void write_named(Unit *unit, const char *field, Names names, uint32_t id) {
    if (!id && !(names.count && names.items[0])) return;
    begin_field(unit, field);
    write_id(unit, names, id);
}

static void write_rows(Unit *unit, const char *field, pda_rows rows) {
    if (rows.count) text_format(begin_field(unit, field), "{%u, %u}", rows.first, rows.count);
}

static void write_range(Unit *unit, const char *field, pda_id_range range) {
    if (range.last) text_format(begin_field(unit, field), "{%u, %u}", range.first, range.last);
}

static void write_operand(Unit *unit, const char *field, pda_operand operand) {
    if (!operand.code && !operand.constant) return;
    text_char(begin_field(unit, field), '{');
    write_number(unit, "constant", operand.constant);
    write_named(unit, "code", unit->codes, operand.code);
    text_char(&unit->text, '}');
}

static void write_string(Unit *unit, const char *field, const char *string) {
    if (string) c_string(begin_field(unit, field), string);
}

static void write_flags(Unit *unit, uint32_t flags, const char *prefix, const char *const *names) {
    if (flags) begin_field(unit, "flags");
    for (; flags; flags >>= 1, names++)
        if (flags & 1) text_format(&unit->text, "%s%s%s", prefix, *names, flags > 1 ? " | " : "");
}

#define FLAGS(prefix, ...) write_flags(unit, row->flags, prefix, (const char *const[]){__VA_ARGS__})

/* ---- The fields of each kind of row ---- */

static void write_pda_state(Unit *unit, const pda_state *row) {
    BITS(traits), NUMBER(row);
    FLAGS("PDA_STATE_", "STIRS", "SUSPENDS_ALL", "ANCHORS", "HAS_DATA", "TIMED", "PER_SOURCE", "DECAYS", "WATCHED",
          "CAN_BE_BASE", "GLIMPSED", "SPANNED", "EXITS");
    ROWS(timers), NUMBER(blocks), NUMBER(immune), NUMBER(suspends);
    NAMED(states, parent), NAMED(states, top), NAMED(states, last), NUMBER(level);
    NAMED(codes, exit), NAMED(codes, restart), NAMED(codes, rearm), NAMED(codes, done), NAMED(states, family),
        ROWS(modifiers), ROWS(fields), NUMBER(site), NUMBER(priority);
    write_range(unit, "bearers", row->bearers);
    NAMED(codes, prepare), NUMBER(duration), NAMED(codes, bind), NAMED(states, opening), NAMED(codes, start),
        NAMED(states, leaf);
    NUMBER(stacking), NUMBER(max_stacks), NUMBER(channel), NUMBER(stacks_word), NUMBER(span_word);
}

static void write_pda_input(Unit *unit, const pda_input *row) {
    BITS(blockers), BITS(takers);
    FLAGS("PDA_INPUT_", "FORCED", "ON_FLOOR", "RAISED", "BLOCK_IS_FINAL", "INVOLVED", "CHECKED");
    NUMBER(parameters), NUMBER(buffer), NUMBER(priority), ROWS(hearings);
    if (row->taken) NAMED(inputs, taken);
}

static void write_pda_character(Unit *unit, const pda_character *row) {
    ROWS(bases), ROWS(cooldowns), ROWS(attributes), ROWS(spawn_order), ROWS(position), ROWS(published), ROWS(moving),
        ROWS(raised);
    NAMED(states, floor), NAMED(characters, last_heir), NUMBER(stack), NUMBER(pending);
    FLAGS("PDA_CHARACTER_", "LOOKS_AT_SPAWN", "SOUGHT");
}

static void write_pda_attribute(Unit *unit, const pda_attribute *row) {
    NUMBER(key), NUMBER(word), NUMBER(size);
    FLAGS("PDA_ATTRIBUTE_", "HAS_MIN", "HAS_MAX", "STIRS");
    NUMBER(column), NUMBER(decl), BITS(modifiers), OPERAND(value), OPERAND(min), OPERAND(max);
}

static void write_pda_cooldown(Unit *unit, const pda_cooldown *row) {
    NUMBER(key), NUMBER(word), NUMBER(charges), NUMBER(decl), OPERAND(time);
}

static void write_pda_modifier(Unit *unit, const pda_modifier *row) {
    NUMBER(attribute), NUMBER(group), BITS(parts), OPERAND(add), OPERAND(percent), OPERAND(multiply), OPERAND(override);
}

static void write_pda_timer(Unit *unit, const pda_timer *row) {
    NAMED(codes, code), NAMED(codes, resume), NUMBER(level), NUMBER(scripted);
}

static void write_pda_raised(Unit *unit, const pda_raised *row) {
    NUMBER(priority), NUMBER(row);
}

static void write_pda_id_set(Unit *unit, const pda_id_set *row) {
    BITS(trait), ROWS(ranges), NUMBER(exact);
}

static void write_pda_list(Unit *unit, const pda_list *row) {
    NUMBER(home), NUMBER(at), NUMBER(size);
}

static void write_pda_selector(Unit *unit, const pda_selector *row) {
    write_range(unit, "characters", row->characters);
    NAMED(codes, where), NAMED(codes, order), NUMBER(bounded), NUMBER(shareable);
}

static void write_pda_pattern(Unit *unit, const pda_pattern *row) {
    NAMED(inputs, input), NUMBER(characters), NUMBER(symbols), ROWS(moves), NUMBER(gap);
}

static void write_pda_hearing(Unit *unit, const pda_hearing *row) {
    NUMBER(pattern), NUMBER(symbol), ROWS(shared);
}

static void write_pda_field(Unit *unit, const pda_field *row) {
    STRING(name), NUMBER(kind), NUMBER(word), NUMBER(size), NUMBER(type);
}

static void write_pda_decl(Unit *unit, const pda_decl *row) {
    STRING(name), STRING(was), STRING(label), STRING(icon), STRING(tooltip), STRING(tags);
    NUMBER(value), NUMBER(type), ROWS(members), NUMBER(is_list);
}

static void write_pda_word(Unit *unit, const pda_word *row) {
    STRING(text), NUMBER(set);
}

static void write_pda_literal(Unit *unit, const pda_literal *row) {
    NUMBER(value), STRING(string);
}

/* ---- Arrays ---- */

/* What a row is, for the reader; or NULL. */
static const char *remark_on(const Unit *unit, const void *array, uint32_t index) {
    const pda_tables *tables = &unit->program->tables;
    if (array == tables->sets) return unit->program->set_names.items[index];
    if (array == tables->attributes) return tables->decls[tables->attributes[index].decl].name;
    if (array == tables->cooldowns) return tables->decls[tables->cooldowns[index].decl].name;
    return array == tables->selectors ? unit->program->model->selectors.items[index]->decl.name : NULL;
}

static void begin_row(Unit *unit, Names names, uint32_t index) {
    text_add(&unit->text, "    [");
    write_id(unit, names, index);
    text_add(&unit->text, "] = {");
}

static void finish_row(Unit *unit, const char *remark) {
    end_row(unit);
    if (remark) {
        text_char(&unit->text, ' ');
        c_comment(&unit->text, remark);
    }
    text_char(&unit->text, '\n');
}

#define WRITE_ROWS(type, array, names)                                \
    static void write_##array(Unit *unit, const pda_tables *tables) { \
        for (uint32_t i = 0; i < tables->array##_count; i++) {        \
            begin_row(unit, names, i);                                \
            write_##type(unit, &tables->array[i]);                    \
            finish_row(unit, remark_on(unit, tables->array, i));      \
        }                                                             \
    }
#define UNNAMED ((Names){0})

WRITE_ROWS(pda_state, states, unit->states)
WRITE_ROWS(pda_input, inputs, unit->inputs)
WRITE_ROWS(pda_character, characters, unit->characters)
WRITE_ROWS(pda_attribute, attributes, UNNAMED)
WRITE_ROWS(pda_cooldown, cooldowns, UNNAMED)
WRITE_ROWS(pda_modifier, modifiers, UNNAMED)
WRITE_ROWS(pda_timer, timers, UNNAMED)
WRITE_ROWS(pda_raised, raised, UNNAMED)
WRITE_ROWS(pda_id_set, sets, UNNAMED)
WRITE_ROWS(pda_list, lists, UNNAMED)
WRITE_ROWS(pda_selector, selectors, UNNAMED)
WRITE_ROWS(pda_pattern, patterns, UNNAMED)
WRITE_ROWS(pda_hearing, hearings, UNNAMED)
WRITE_ROWS(pda_field, fields, UNNAMED)
WRITE_ROWS(pda_decl, decls, UNNAMED)
WRITE_ROWS(pda_word, words, UNNAMED)
WRITE_ROWS(pda_literal, literals, UNNAMED)

/* The rows lie over one another in memory, but are written apart, each under its state's name. */
static void write_cells(Unit *unit, const pda_tables *tables) {
    Ids *inputs = NEW_ARRAY(unit->arena, Ids, tables->cells_count);
    const char **owners = NEW_ARRAY(unit->arena, const char *, tables->cells_count);
    for (uint32_t id = 1; id < tables->states_count; id++) owners[tables->states[id].row] = unit->states.items[id];
    for (uint32_t i = 0; i < tables->cells_count; i++)
        if (tables->cells[i].code) PUSH(unit->arena, inputs[i - tables->cells[i].input], tables->cells[i].input);
    text_add(&unit->text, "    [0] = {0, 0},\n");
    for (uint32_t row = 1; row < tables->cells_count; row++) {
        if (inputs[row].count) text_format(&unit->text, "    /* %s */\n", owners[row] ? owners[row] : "a raised floor");
        for (uint32_t i = 0; i < inputs[row].count; i++) {
            const char *input = unit->inputs.items[inputs[row].items[i]];
            text_format(&unit->text, "    [%u + %s] = {%s, %s},\n", row, input, input,
                        unit->codes.items[tables->cells[row + inputs[row].items[i]].code]);
        }
    }
}

/* Short rows go several to a line. */
static Text *next_item(Unit *unit, uint32_t index, uint32_t to_a_line) {
    text_add(&unit->text, index % to_a_line ? " " : index ? "\n    " : "    ");
    return &unit->text;
}

#define WRITE_ITEMS(array, to_a_line, ...)                                                                            \
    static void write_##array(Unit *unit, const pda_tables *tables) {                                                 \
        for (uint32_t i = 0; i < tables->array##_count; i++) text_format(next_item(unit, i, to_a_line), __VA_ARGS__); \
        text_char(&unit->text, '\n');                                                                                 \
    }

WRITE_ITEMS(ranges, 8, "{%u, %u},", tables->ranges[i].first, tables->ranges[i].last)
WRITE_ITEMS(ids, 20, "%u,", tables->ids[i])
WRITE_ITEMS(moves, 16, "%u,", tables->moves[i])
WRITE_ITEMS(sites, 6, "{%u, %u, %u},", tables->sites[i].file, tables->sites[i].line, tables->sites[i].column)

static void write_files(Unit *unit, const pda_tables *tables) {
    for (uint32_t i = 0; i < tables->files_count; i++) {
        c_string(next_item(unit, 0, 1), tables->files[i]);
        text_add(&unit->text, ",\n");
    }
}

static void write_shape(Unit *unit, const pda_shape *row) {
    text_add(&unit->text, "    .shape = {");
    NUMBER(attribute_words), NUMBER(owner_word), NUMBER(draws_word), NUMBER(begins_word), NUMBER(max_stack),
        NUMBER(max_pending), NUMBER(first_clocked);
    NUMBER(cell_words), NUMBER(inline_cells), ROWS(layers), NUMBER(message_words), NUMBER(request_words),
        NUMBER(event_words);
    NUMBER(queue_reserve), NUMBER(member_levels), NUMBER(max_list), NUMBER(view_columns);
    NUMBER(viewed), NUMBER(view_frames), NUMBER(posts), NUMBER(pends);
    finish_row(unit, NULL);
}

void write_tables(Unit *unit, const char *symbol) {
    const pda_tables *tables = &unit->program->tables;
    Text *text = &unit->text;
#define DEFINE(type, array)                                                                          \
    text_format(text, "\nstatic const " #type " " #array "[%u]", array_room(tables->array##_count)); \
    if (tables->array##_count) {                                                                     \
        text_add(text, " = {\n");                                                                    \
        write_##array(unit, tables);                                                                 \
        text_char(text, '}');                                                                        \
    }                                                                                                \
    text_add(text, ";\n");
    PDA_ARRAYS(DEFINE)
#undef DEFINE
    text_format(
        text,
        "\nextern const pda_tables %s;\nconst pda_tables %s = {\n    .format = PDA_FORMAT,\n    .tick_rate = %u,\n",
        symbol, symbol, tables->tick_rate);
    text_format(text, "    .fingerprint = UINT64_C(0x%016" PRIx64 "),\n", tables->fingerprint);
    text_format(text, "    .functions = functions, .functions_count = %u,\n", tables->functions_count);
#define REFER(type, array) \
    text_format(text, "    ." #array " = " #array ", ." #array "_count = %u,\n", tables->array##_count);
    PDA_ARRAYS(REFER)
#undef REFER
    text_add(text, "    .kinds = {");
    for (uint32_t kind = 0; kind < PDA_KIND_COUNT; kind++)
        text_format(text, "%s{%u, %u}", kind ? ", " : "", tables->kinds[kind].first, tables->kinds[kind].count);
    text_format(text, "},\n    .watch_input = %u, .incoming_input = %u,\n", tables->watch_input,
                tables->incoming_input);
    write_shape(unit, &tables->shape);
    text_format(text, "    .pushed_only = 0x%" PRIx64 ",\n", tables->pushed_only);
    text_add(text, "    .engine = PDA_ENGINE,\n");
    text_format(text, "%s};\n", tables->selectors_count ? "    .selector_service = &pda_selectors,\n" : "");
}
