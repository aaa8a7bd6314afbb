/* Checks loaded tables: first that every index is in its table, and then, trusting those, that rows agree with one
 * another and fit the memory that the shape gives a world. */
#include "verifier.h"

enum { MOST_WORDS = 1 << 22, MOST_RECORD_WORDS = 1 << 28, MOST_INLINE_CELLS = 4, MOST_MEMBER_LEVELS = 1 << 16 };

static bool has_sound_indices(const pda_tables *tables, const pda_row_layout *layout, const char *row) {
    for (const pda_column *column = layout->columns; column < layout->columns + layout->column_count; column++) {
        if (column->table == PDA_TABLE_none) continue;
        uint32_t limit = pda_array_of(tables, column->table).count;
        const uint32_t *field = (const void *)(row + column->offset);
        if (column->kind == PDA_COLUMN_INDEX ? *field >= limit : !pda_rows_fit((pda_rows){field[-1], *field}, limit))
            return false;
    }
    return true;
}

static bool all_indices_are_sound(const pda_tables *tables) {
    if (!has_sound_indices(tables, pda_head_layout(), (const char *)tables)) return false;
    for (pda_table table = 0; table < PDA_ARRAY_COUNT; table++) {
        pda_array array = pda_array_of(tables, table);
        const pda_row_layout *layout = pda_layout_of(table);
        for (size_t i = 0; i < array.count; i++)
            if (!has_sound_indices(tables, layout, array.rows + i * layout->size)) return false;
    }
    return true;
}

static bool ids_are_below(const pda_tables *tables, pda_rows rows, uint32_t limit) {
    for (uint32_t i = 0; i < rows.count; i++)
        if (tables->ids[rows.first + i] >= limit) return false;
    return true;
}

static bool shape_is_sound(const pda_tables *tables) {
    const pda_shape *shape = &tables->shape;
    int64_t last_special = pda_max(shape->owner_word, pda_max(shape->draws_word, shape->begins_word));
    return (shape->attribute_words | shape->cell_words | shape->queue_reserve | shape->max_list | shape->view_columns) <
               MOST_WORDS &&
           (!tables->characters_count || last_special <= shape->attribute_words) &&
           (shape->max_stack | shape->max_pending) <= UINT8_MAX && shape->inline_cells <= MOST_INLINE_CELLS &&
           shape->layers.count <= shape->max_stack + 1 && ids_are_below(tables, shape->layers, MOST_WORDS) &&
           pda_max(shape->message_words, pda_max(shape->request_words, shape->event_words)) <= PDA_MOST_VALUES &&
           shape->member_levels < MOST_MEMBER_LEVELS && (!shape->viewed || shape->view_columns >= PDA_AXES) &&
           (shape->viewed || (!shape->view_frames && !tables->selectors_count));
}

/* Offsets within a record and a page are 32 bits. */
static bool record_fits(const pda_tables *tables) {
    const pda_shape *shape = &tables->shape;
    uint64_t words = (uint64_t)(shape->max_stack + shape->inline_cells) * shape->cell_words + tables->patterns_count;
    for (uint32_t i = 0; i < shape->layers.count; i++) words += tables->ids[shape->layers.first + i];
    return words < MOST_RECORD_WORDS;
}

static bool counts_agree(const pda_tables *tables) {
    const pda_rows *kinds = tables->kinds;
    return tables->tick_rate && tables->functions_count && tables->sets_count && tables->sites_count &&
           tables->states_count <= PDA_FRAME_STATE && (tables->inputs_count | tables->characters_count) <= UINT16_MAX &&
           kinds[PDA_KIND_STATE].count &&
           kinds[PDA_KIND_STATE].count + tables->characters_count == tables->states_count &&
           kinds[PDA_KIND_INPUT].count <= tables->inputs_count &&
           kinds[PDA_KIND_CHARACTER].count == tables->characters_count;
}

static bool members_are_sound(const pda_tables *tables, pda_rows members) {
    for (uint32_t i = 0; i < members.count; i++)
        if (tables->decls[members.first + i].type == PDA_TYPE_NONE) return false;
    return true;
}

static bool members_are_named(const pda_tables *tables, pda_rows members) {
    for (uint32_t i = 0; i < members.count; i++)
        if (!tables->decls[members.first + i].name) return false;
    return true;
}

static bool decl_is_sound(const pda_tables *tables, pda_kind kind, pda_id id) {
    const pda_decl *decl = pda_decl_of(tables, kind, id);
    uint32_t count = decl->members.count;
    if (!decl->name) return kind == PDA_KIND_STATE && id == PDA_NONE;
    if (kind != PDA_KIND_CONSTANT && !members_are_named(tables, decl->members)) return false;
    switch (kind) {
    case PDA_KIND_INPUT: return count == tables->inputs[id].parameters && members_are_sound(tables, decl->members);
    case PDA_KIND_ACTION: return count <= tables->shape.event_words && members_are_sound(tables, decl->members);
    case PDA_KIND_STATE:
        return count < PDA_MOST_VALUES && count <= tables->states[id].fields.count &&
               members_are_sound(tables, decl->members);
    case PDA_KIND_QUERY: return decl->type && count <= PDA_MOST_VALUES && members_are_sound(tables, decl->members);
    case PDA_KIND_ATTRIBUTE: return decl->type;
    case PDA_KIND_ENUM: return decl->type < PDA_TYPE_ENUM;
    default: return true;
    }
}

static bool decls_are_sound(const pda_tables *tables) {
    for (pda_kind kind = 0; kind <= PDA_KIND_CONSTANT; kind++)
        for (pda_id id = 0; id < tables->kinds[kind].count; id++)
            if (!decl_is_sound(tables, kind, id)) return false;
    return true;
}

uint32_t pda_most_frame_words(const pda_tables *tables) {
    int64_t most = tables->shape.cell_words;
    for (uint32_t i = 0; i < tables->shape.layers.count; i++)
        most = pda_max(most, (int64_t)tables->ids[tables->shape.layers.first + i] - 1);
    return (uint32_t)most;
}

/* A list of `size` items and its count, or one word. Words of attributes count downward. */
static bool fits_attributes(const pda_tables *tables, uint32_t word, uint32_t size) {
    return word < tables->shape.attribute_words && size <= word;
}

static bool fits_frame(const pda_tables *tables, uint32_t word, uint32_t size) {
    return (uint64_t)word + size < pda_most_frame_words(tables);
}

static bool row_fits(const pda_tables *tables, uint32_t row) {
    return pda_rows_fit((pda_rows){row, tables->inputs_count}, tables->cells_count);
}

/* A parent comes before its children, so every walk outward ends. */
static bool states_row_is_sound(const pda_tables *tables, const pda_state *state) {
    pda_id id = (pda_id)(state - tables->states);
    uint32_t room = pda_most_frame_words(tables);
    return row_fits(tables, state->row) && (state->parent < id || !state->parent) && state->level < PDA_NO_LEVEL &&
           state->timers.count <= room && state->stacks_word <= room && state->stacking <= PDA_LONGEST &&
           (!(state->flags & (PDA_STATE_DECAYS | PDA_STATE_SPANNED)) || state->span_word < room);
}

static bool inputs_row_is_sound(const pda_tables *tables, const pda_input *input) {
    bool is_own = (uint32_t)(input - tables->inputs) < tables->kinds[PDA_KIND_INPUT].count;
    return !is_own || (input->parameters <= tables->shape.message_words &&
                       (!input->buffer || input->parameters < tables->shape.request_words));
}

/* Its attributes and cooldowns do not share words, and those that it publishes have columns. */
static bool attributes_agree(const pda_tables *tables, const pda_character *character) {
    const pda_attribute *attributes = &tables->attributes[character->attributes.first];
    uint64_t words = character->cooldowns.count;
    for (uint32_t place = 0; place < character->attributes.count; place++)
        words += UINT64_C(1) + attributes[place].size;
    for (uint32_t i = 0; i < character->published.count; i++)
        if (!attributes[tables->ids[character->published.first + i]].column) return false;
    return words <= tables->shape.attribute_words;
}

static bool characters_row_is_sound(const pda_tables *tables, const pda_character *character) {
    uint32_t attributes = character->attributes.count;
    return attributes <= 64 * PDA_ATTRIBUTE_BIT_WORDS && character->stack <= tables->shape.max_stack &&
           character->pending <= tables->shape.max_pending && character->bases.count <= character->stack &&
           character->bases.count < tables->shape.layers.count && character->floor &&
           character->position.count <= pda_min(PDA_AXES, tables->shape.event_words) &&
           ids_are_below(tables, character->bases, tables->kinds[PDA_KIND_STATE].count) &&
           ids_are_below(tables, character->spawn_order, attributes) &&
           ids_are_below(tables, character->position, attributes) &&
           ids_are_below(tables, character->published, attributes) &&
           ids_are_below(tables, character->moving, attributes) && attributes_agree(tables, character);
}

static bool attributes_row_is_sound(const pda_tables *tables, const pda_attribute *attribute) {
    return attribute->key < tables->kinds[PDA_KIND_ATTRIBUTE].count &&
           fits_attributes(tables, attribute->word, attribute->size) &&
           attribute->column <= tables->shape.view_columns &&
           pda_decl_of(tables, PDA_KIND_ATTRIBUTE, attribute->key)->is_list == (attribute->size > 0);
}

static bool cooldowns_row_is_sound(const pda_tables *tables, const pda_cooldown *cooldown) {
    return cooldown->key < tables->kinds[PDA_KIND_COOLDOWN].count && fits_attributes(tables, cooldown->word, 0);
}

static bool raised_row_is_sound(const pda_tables *tables, const pda_raised *raised) {
    return row_fits(tables, raised->row);
}

static bool lists_row_is_sound(const pda_tables *tables, const pda_list *list) {
    switch (list->home) {
    case PDA_LIST_IN_ATTRIBUTES: return list->size && fits_attributes(tables, list->at, list->size);
    case PDA_LIST_IN_FRAME: return list->size && fits_frame(tables, list->at, list->size);
    case PDA_LIST_IN_DECLS: return pda_rows_fit((pda_rows){list->at, list->size}, tables->decls_count);
    default: return false;
    }
}

static bool patterns_row_is_sound(const pda_tables *tables, const pda_pattern *pattern) {
    if (pattern->input >= tables->kinds[PDA_KIND_INPUT].count) return false;
    if (!pattern->symbols || pattern->moves.count < pattern->symbols) return false;
    for (uint32_t i = 0; i < pattern->moves.count; i++) {
        uint16_t next = tables->moves[pattern->moves.first + i];
        if (next != PDA_PATTERN_FIRES && next >= pattern->moves.count / pattern->symbols) return false;
    }
    return true;
}

static bool hearings_row_is_sound(const pda_tables *tables, const pda_hearing *hearing) {
    const pda_pattern *pattern = &tables->patterns[hearing->pattern];
    return hearing->symbol < pattern->symbols && hearing->shared.count == tables->inputs[pattern->input].parameters &&
           ids_are_below(tables, hearing->shared, tables->shape.message_words + 1);
}

static bool fields_row_is_sound(const pda_tables *tables, const pda_field *field) {
    return field->name && field->kind <= PDA_FIELD_SHOWN && fits_frame(tables, field->word, field->size);
}

/* Site 0 is nowhere, and has no file. */
static bool sites_row_is_sound(const pda_tables *tables, const pda_site *site) {
    return site == tables->sites || site->file < tables->files_count;
}

static bool has_all_strings(const pda_tables *tables) {
    bool all = true;
    for (uint32_t i = 0; i < tables->words_count; i++) all &= tables->words[i].text != NULL;
    for (uint32_t i = 0; i < tables->literals_count; i++) all &= tables->literals[i].string != NULL;
    for (uint32_t i = 0; i < tables->files_count; i++) all &= tables->files[i] != NULL;
    return all;
}

bool pda_verify_rows(const pda_tables *tables) {
    if (!all_indices_are_sound(tables) || !shape_is_sound(tables) || !record_fits(tables) || !counts_agree(tables) ||
        !decls_are_sound(tables))
        return false;
    bool sound = has_all_strings(tables);
#define CHECK_ROWS(name) \
    for (uint32_t i = 0; sound && i < tables->name##_count; i++) sound = name##_row_is_sound(tables, &tables->name[i])
    CHECK_ROWS(states);
    CHECK_ROWS(inputs);
    CHECK_ROWS(characters);
    CHECK_ROWS(attributes);
    CHECK_ROWS(cooldowns);
    CHECK_ROWS(raised);
    CHECK_ROWS(lists);
    CHECK_ROWS(patterns);
    CHECK_ROWS(hearings);
    CHECK_ROWS(fields);
    CHECK_ROWS(sites);
    return sound;
}
