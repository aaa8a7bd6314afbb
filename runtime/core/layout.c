/* Where the parts of a record lie. The generator asks too, so that generated C has the answers as constants. */
#include "core.h"

enum { WORD = sizeof(pda_value), HOT_CELLS = 3, MOST_HOT_BYTES = 20 * PDA_LINE };

void pda_lay_out_record(const pda_tables *tables, pda_layout *layout) {
    const pda_shape *shape = &tables->shape;
    uint32_t offset = (uint32_t)sizeof(pda_record) + (shape->max_stack + 2) / 2 * WORD, cell = 0;
    layout->layer_count = shape->layers.count;
    layout->inline_cells = layout->layer_count + shape->inline_cells;
    layout->cell_flags = ((1U << shape->inline_cells) - 1) << PDA_RECORD_CELL_SHIFT;
    layout->cell_bytes = sizeof(pda_frame) + WORD * shape->cell_words;
    for (; cell < layout->layer_count; cell++) {
        uint32_t words = tables->ids[shape->layers.first + cell];
        layout->cell_offsets[cell] = offset;
        if (words) offset += sizeof(pda_frame) + WORD * (words - 1);
    }
    for (; cell < layout->inline_cells; offset += layout->cell_bytes) layout->cell_offsets[cell++] = offset;
    for (uint32_t i = 0; cell < PDA_MOST_CELLS; i++) layout->cell_offsets[cell++] = i * layout->cell_bytes;
    layout->request_offset = offset;
    layout->patterns_offset = offset + (shape->request_words ? WORD * (1 + shape->request_words) : 0);
    layout->record_end = layout->patterns_offset + WORD * tables->patterns_count;
    layout->stride = (size_t)WORD * shape->attribute_words + layout->record_end;
    layout->first_byte = -(ptrdiff_t)WORD * shape->attribute_words;
    uint32_t first_cold = layout->layer_count + HOT_CELLS;
    layout->last_hot = (ptrdiff_t)(first_cold < layout->inline_cells ? layout->cell_offsets[first_cold] : offset) - 1;
    layout->last_hot = (ptrdiff_t)pda_min(layout->last_hot, MOST_HOT_BYTES);
    layout->first_hot = (ptrdiff_t)pda_max(layout->first_byte, layout->last_hot - MOST_HOT_BYTES);
}
