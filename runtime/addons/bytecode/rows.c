/* The columns of every row in tables.h. A field that is added there and not here fails to compile. */
#include "core/mix.h"
#include "file.h"

/* Each list gives X(form, field, the table that it refers to), in the order of its struct. */
// clang-format off
#define pda_state_FIELDS(X) \
    X(U64, traits, none) X(INDEX, row, cells) X(U32, flags, none) X(ROWS, timers, timers) \
    X(INDEX, blocks, sets) X(INDEX, immune, sets) X(INDEX, suspends, sets) \
    X(INDEX, parent, states) X(INDEX, top, states) X(INDEX, last, states) X(U32, level, none) \
    X(INDEX, exit, functions) X(INDEX, restart, functions) X(INDEX, rearm, functions) X(INDEX, done, functions) \
    X(INDEX, leaf, states) X(ROWS, modifiers, modifiers) X(ROWS, fields, fields) X(INDEX, site, sites) \
    X(U32, priority, none) X(RANGE, bearers, none) X(INDEX, prepare, functions) X(U64, duration, none) \
    X(INDEX, bind, functions) X(INDEX, opening, states) X(INDEX, start, functions) X(INDEX, family, states) \
    X(U32, stacking, none) X(U32, max_stacks, none) X(U32, channel, none) \
    X(U32, stacks_word, none) X(U32, span_word, none)
#define pda_cell_FIELDS(X) X(U32, input, none) X(INDEX, code, functions)
#define pda_input_FIELDS(X) \
    X(U64, blockers, none) X(U64, takers, none) X(U32, flags, none) X(U32, parameters, none) \
    X(INDEX, taken, inputs) X(U32, buffer, none) X(U32, priority, none) X(ROWS, hearings, hearings)
#define pda_character_FIELDS(X) \
    X(ROWS, bases, ids) X(ROWS, cooldowns, cooldowns) X(ROWS, attributes, attributes) X(ROWS, spawn_order, ids) \
    X(ROWS, position, ids) X(ROWS, published, ids) X(ROWS, moving, ids) X(ROWS, raised, raised) \
    X(INDEX, floor, states) X(INDEX, last_heir, characters) X(U32, stack, none) X(U32, pending, none) \
    X(U32, flags, none)
#define pda_attribute_FIELDS(X) \
    X(U32, key, none) X(U32, word, none) X(U32, size, none) X(U32, flags, none) X(U32, column, none) \
    X(INDEX, decl, decls) X(U64, modifiers, none) X(OPERAND, value, none) X(OPERAND, min, none) X(OPERAND, max, none)
#define pda_cooldown_FIELDS(X) \
    X(U32, key, none) X(U32, word, none) X(U32, charges, none) X(INDEX, decl, decls) X(OPERAND, time, none)
#define pda_modifier_FIELDS(X) \
    X(U32, attribute, none) X(U32, group, none) X(U32, parts, none) \
    X(OPERAND, add, none) X(OPERAND, percent, none) X(OPERAND, multiply, none) X(OPERAND, override, none)
#define pda_timer_FIELDS(X) \
    X(INDEX, code, functions) X(INDEX, resume, functions) X(U32, level, none) X(BOOL, scripted, none)
#define pda_raised_FIELDS(X) X(U32, priority, none) X(INDEX, row, cells)
#define pda_id_set_FIELDS(X) X(U64, trait, none) X(ROWS, ranges, ranges) X(BOOL, exact, none)
#define pda_id_range_FIELDS(X) X(U32, first, none) X(U32, last, none)
#define pda_id_FIELDS(X) X(WHOLE, U32, none)
#define pda_list_FIELDS(X) X(U32, home, none) X(U32, at, none) X(U32, size, none)
#define pda_selector_FIELDS(X) \
    X(RANGE, characters, none) X(INDEX, where, functions) X(INDEX, order, functions) \
    X(BOOL, bounded, none) X(BOOL, shareable, none)
#define pda_pattern_FIELDS(X) \
    X(INDEX, input, inputs) X(INDEX, characters, sets) X(U32, symbols, none) X(ROWS, moves, moves) X(U32, gap, none)
#define pda_hearing_FIELDS(X) X(INDEX, pattern, patterns) X(U32, symbol, none) X(ROWS, shared, ids)
#define uint16_t_FIELDS(X) X(WHOLE, U16, none)
#define pda_field_FIELDS(X) \
    X(STRING, name, none) X(U32, kind, none) X(U32, word, none) X(U32, size, none) X(INDEX, type, types)
#define pda_decl_FIELDS(X) \
    X(STRING, name, none) X(STRING, was, none) X(STRING, label, none) X(STRING, icon, none) X(STRING, tooltip, none) \
    X(STRING, tags, none) X(U64, value, none) X(INDEX, type, types) X(ROWS, members, decls) X(BOOL, is_list, none)
#define pda_word_FIELDS(X) X(STRING, text, none) X(INDEX, set, sets)
#define pda_literal_FIELDS(X) X(U64, value, none) X(STRING, string, none)
#define pda_site_FIELDS(X) X(U32, file, none) X(U32, line, none) X(U32, column, none)
#define pda_path_FIELDS(X) X(WHOLE, STRING, none)

#define pda_shape_FIELDS(X) \
    X(U32, attribute_words, none) X(U32, owner_word, none) X(U32, draws_word, none) X(U32, begins_word, none) \
    X(U32, max_stack, none) X(U32, max_pending, none) X(U32, first_clocked, none) X(U32, cell_words, none) \
    X(U32, inline_cells, none) X(ROWS, layers, ids) \
    X(U32, message_words, none) X(U32, request_words, none) X(U32, event_words, none) X(U32, queue_reserve, none) \
    X(U32, member_levels, none) X(U32, max_list, none) X(U32, view_columns, none) \
    X(BOOL, viewed, none) X(BOOL, view_frames, none) X(BOOL, posts, none) X(BOOL, pends, none)
#define HEAD_FIELDS(X) \
    X(U32, tick_rate, none) X(U64, fingerprint, none) \
    X(ROWS, kinds[0], decls) X(ROWS, kinds[1], decls) X(ROWS, kinds[2], decls) X(ROWS, kinds[3], decls) \
    X(ROWS, kinds[4], decls) X(ROWS, kinds[5], decls) X(ROWS, kinds[6], decls) X(ROWS, kinds[7], decls) \
    X(ROWS, kinds[8], decls) \
    X(INDEX, watch_input, inputs) X(INDEX, incoming_input, inputs) X(U64, pushed_only, none)

/* A form gives its columns. NOLINTBEGIN(bugprone-macro-parentheses) */
#define AT(kind, field, table) {offsetof(Row, field), PDA_COLUMN_##kind, PDA_TABLE_##table},
#define FORM_BOOL(field, table) AT(BOOL, field, table)
#define FORM_U32(field, table) AT(U32, field, table)
#define FORM_U64(field, table) AT(U64, field, table)
#define FORM_STRING(field, table) AT(STRING, field, table)
#define FORM_INDEX(field, table) AT(INDEX, field, table)
#define FORM_ROWS(field, table) AT(U32, field.first, none) AT(COUNT, field.count, table)
#define FORM_RANGE(field, table) AT(U32, field.first, none) AT(U32, field.last, none)
#define FORM_OPERAND(field, table) AT(U64, field.constant, none) AT(INDEX, field.code, functions)
#define FORM_WHOLE(kind, table) {0, PDA_COLUMN_##kind, PDA_TABLE_none},
#define COLUMNS(form, field, table) FORM_##form(field, table)
#define SHAPE_COLUMNS(form, field, table) FORM_##form(shape.field, table)

/* And a zero to initialise it with, so that the compiler counts the fields. */
#define ZERO_BOOL 0
#define ZERO_U32 0
#define ZERO_U64 0
#define ZERO_STRING NULL
#define ZERO_INDEX 0
#define ZERO_ROWS {0, 0}
#define ZERO_RANGE {0, 0}
#define ZERO_OPERAND {0, 0}
#define ZERO_WHOLE 0
#define ZERO(form, field, table) ZERO_##form,
#if defined(__GNUC__)
#pragma GCC diagnostic error "-Wmissing-field-initializers"
#endif

#define LAYOUT(name, type, all_columns, zeros) \
    static const pda_row_layout *name##_layout(void) { \
        typedef type Row; \
        static const pda_column columns[] = {all_columns}; \
        static const Row complete = {zeros}; \
        static const pda_row_layout layout = {columns, sizeof columns / sizeof columns[0], sizeof complete}; \
        return &layout; \
    }
#define ARRAY_LAYOUT(type, name) LAYOUT(name, type, type##_FIELDS(COLUMNS), type##_FIELDS(ZERO))
PDA_ARRAYS(ARRAY_LAYOUT)
LAYOUT(head, pda_tables, HEAD_FIELDS(COLUMNS) pda_shape_FIELDS(SHAPE_COLUMNS), .shape = {pda_shape_FIELDS(ZERO)})
/* NOLINTEND(bugprone-macro-parentheses) */
// clang-format on

_Static_assert(PDA_KIND_COUNT == 9, "HEAD_FIELDS lists each kind");

const pda_row_layout *pda_head_layout(void) {
    return head_layout();
}

const pda_row_layout *pda_layout_of(pda_table array) {
#define GETTER(type, name) name##_layout,
    static const pda_row_layout *(*const getters[])(void) = {PDA_ARRAYS(GETTER)};
    return getters[array]();
}

pda_array pda_array_of(const pda_tables *tables, pda_table table) {
    switch (table) {
#define ARRAY(type, name) \
    case PDA_TABLE_##name: return (pda_array){(const char *)tables->name, tables->name##_count};
        PDA_ARRAYS(ARRAY)
    case PDA_TABLE_functions: return (pda_array){NULL, tables->functions_count};
    case PDA_TABLE_types: return (pda_array){NULL, PDA_TYPE_ENUM + tables->kinds[PDA_KIND_ENUM].count};
    default: return (pda_array){0};
    }
}

uint64_t pda_layout_hash(void) {
#define FIELD_NAME(form, field, table) #form #field,
#define ARRAY_NAMES(type, name) #name, type##_FIELDS(FIELD_NAME)
#define OPERATION_NAME(name, result, operands, list, effect) #result #operands #list,
#define PDA_BC_OPCODE(name) #name,
    static const char *const names[] = {PDA_ARRAYS(ARRAY_NAMES) HEAD_FIELDS(FIELD_NAME) pda_shape_FIELDS(FIELD_NAME)
                                            PDA_OPERATIONS(OPERATION_NAME) PDA_BC_OPCODES};
    uint64_t hash = PDA_FORMAT;
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) hash = pda_mix(hash, (uint64_t)pda_text_of(names[i]));
    return hash;
}
