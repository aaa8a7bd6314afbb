/* Rows that code and other rows refer to. Equal ones are kept once. */
#include <string.h>

#include "lower/lowering.h"

/* How far behind the table's end a new row looks for gaps, so that packing takes linear time. */
enum { PACKING_WINDOW = 256 };

static uint32_t recall(const Map *map, const void *key, size_t length) {
    const uint32_t *id = map_get_bytes(map, key, length);
    return id ? *id : 0;
}

static uint32_t remember(Lowering *lowering, Map *map, const void *key, size_t length, uint32_t id) {
    map_put_bytes(lowering->arena, map, arena_copy(lowering->arena, key, length), length,
                  arena_copy(lowering->arena, &id, sizeof id));
    return id;
}

uint32_t add_set(Lowering *lowering, IdRanges ranges, const char *name) {
    size_t length = ranges.count * sizeof(IdRange);
    const void *key = length ? (const void *)ranges.items : "";
    uint32_t id = recall(&lowering->set_ids, key, length);
    if (id) return id;
    const Trait *trait = trait_of(lowering, ranges);
    PUSH(lowering->arena, lowering->sets,
         (pda_id_set){trait ? trait->bit : 0, {lowering->ranges.count, ranges.count}, trait && trait->exact});
    PUSH(lowering->arena, lowering->program->set_names, name);
    for (uint32_t i = 0; i < ranges.count; i++)
        PUSH(lowering->arena, lowering->ranges, (pda_id_range){ranges.items[i].first, ranges.items[i].last});
    return remember(lowering, &lowering->set_ids, key, length, lowering->sets.count - 1);
}

uint32_t set_of(Lowering *lowering, const Match *match) {
    if (match && !lowering->match_sets[match->id])
        lowering->match_sets[match->id] = add_set(lowering, match->ranges, match->text);
    return match ? lowering->match_sets[match->id] : 0;
}

static uint32_t file_of(Lowering *lowering, const Source *source) {
    uint32_t known = recall(&lowering->file_ids, source->name, strlen(source->name));
    if (known) return known - 1;
    PUSH(lowering->arena, lowering->files, source->name);
    return remember(lowering, &lowering->file_ids, source->name, strlen(source->name), lowering->files.count) - 1;
}

uint32_t site_of(Lowering *lowering, Span span) {
    uintptr_t key[] = {(uintptr_t)span.source, span.start};
    uint32_t id = recall(&lowering->site_ids, key, sizeof key);
    if (id || !span.source) return id;
    pda_site site = {file_of(lowering, span.source), span_line(span), span_column(span)};
    PUSH(lowering->arena, lowering->sites, site);
    return remember(lowering, &lowering->site_ids, key, sizeof key, lowering->sites.count - 1);
}

static pda_list describe_list(const Lowering *lowering, const List *list) {
    if (list->attribute)
        return (pda_list){PDA_LIST_IN_ATTRIBUTES, attribute_facts(lowering, list->attribute)->word,
                          list->attribute->size};
    if (list->variable)
        return (pda_list){PDA_LIST_IN_FRAME, variable_word(lowering, list->variable), list->variable->size};
    pda_rows items =
        lowering->decls.items[lowering->tables->kinds[PDA_KIND_CONSTANT].first + list->constant->decl.id].members;
    return (pda_list){PDA_LIST_IN_DECLS, items.first, items.count};
}

uint32_t list_of(Lowering *lowering, const List *list) {
    pda_list row = describe_list(lowering, list);
    uint32_t known = recall(&lowering->list_ids, &row, sizeof row);
    if (known) return known - 1;
    PUSH(lowering->arena, lowering->lists, row);
    raise_to(&lowering->tables->shape.max_list, row.size);
    return remember(lowering, &lowering->list_ids, &row, sizeof row, lowering->lists.count) - 1;
}

uint32_t column_of(Lowering *lowering, const Key *key) {
    if (!lowering->columns[key->id]) lowering->columns[key->id] = ++lowering->tables->shape.view_columns;
    return lowering->columns[key->id] - 1;
}

pda_rows add_ids(Lowering *lowering, Ids ids) {
    pda_rows rows = {ids.count ? lowering->ids.count : 0, ids.count};
    for (uint32_t i = 0; i < ids.count; i++) PUSH(lowering->arena, lowering->ids, ids.items[i]);
    return rows;
}

pda_type type_of(Type type) {
    return type.kind == TYPE_ENUM ? PDA_TYPE_ENUM + type.enumeration->decl.id : (pda_type)type.kind;
}

_Static_assert((int)TYPE_NUMBER == (int)PDA_TYPE_NUMBER && (int)TYPE_TEXT == (int)PDA_TYPE_TEXT,
               "types are in one order");

/* Two rows may not start at one place, or each would take the other's cells for its own. */
static bool fits_at(const Lowering *lowering, Offers offers, uint32_t row) {
    if (row < lowering->row_starts.count && lowering->row_starts.items[row]) return false;
    for (uint32_t i = 0; i < offers.count; i++) {
        uint32_t cell = row + offers.items[i].input;
        if (cell < lowering->cells.count && lowering->cells.items[cell].code) return false;
    }
    return true;
}

uint32_t add_row(Lowering *lowering, Offers offers) {
    if (!offers.count) return 0;
    uint32_t row = (uint32_t)pda_max((int64_t)lowering->row_starts.count - PACKING_WINDOW, 1);
    while (!fits_at(lowering, offers, row)) row++;
    while (lowering->row_starts.count <= row) PUSH(lowering->arena, lowering->row_starts, false);
    while (lowering->cells.count < row + lowering->input_count) PUSH(lowering->arena, lowering->cells, (pda_cell){0});
    lowering->row_starts.items[row] = true;
    for (uint32_t i = 0; i < offers.count; i++)
        lowering->cells.items[row + offers.items[i].input] =
            (pda_cell){offers.items[i].input, code_of(lowering, offers.items[i].function)};
    return row;
}
