/* Writes a .pda file. Only pdac links this. */
#include "file.h"

typedef struct Store {
    pda_writer writer;
    size_t string_bytes;
} Store;

static void put_string(Store *store, const char *string) {
    pda_put_byte(&store->writer, string != NULL);
    size_t before = store->writer.size;
    if (string) pda_put_string(&store->writer, string);
    store->string_bytes += store->writer.size - before;
}

static void put_row(Store *store, const pda_row_layout *layout, const char *row) {
    pda_writer *writer = &store->writer;
    for (uint32_t i = 0; i < layout->column_count; i++) {
        const void *field = row + layout->columns[i].offset;
        switch (layout->columns[i].kind) {
        case PDA_COLUMN_BOOL: pda_put_unsigned(writer, *(const bool *)field); break;
        case PDA_COLUMN_U16: pda_put_unsigned(writer, *(const uint16_t *)field); break;
        case PDA_COLUMN_U64: pda_put_signed(writer, *(const int64_t *)field); break;
        case PDA_COLUMN_STRING: put_string(store, *(const char *const *)field); break;
        default: pda_put_unsigned(writer, *(const uint32_t *)field); break;
        }
    }
}

static void put_rows(Store *store, const pda_tables *tables) {
    put_row(store, pda_head_layout(), (const char *)tables);
    for (pda_table table = 0; table < PDA_ARRAY_COUNT; table++) {
        pda_array array = pda_array_of(tables, table);
        const pda_row_layout *layout = pda_layout_of(table);
        for (size_t i = 0; i < array.count; i++) put_row(store, layout, array.rows + i * layout->size);
    }
}

pda_status pda_store_tables(const pda_tables *tables, void *buffer, size_t capacity, size_t *size) {
    const pda_bytecode *code = tables->bytecode;
    uint32_t word_count = code->starts[code->routine_count];
    Store measured = {0}, store = {.writer = {buffer, capacity, 0}};
    pda_writer *writer = &store.writer;
    put_rows(&measured, tables);

    pda_put_opening(writer, PDA_FILE_MAGIC, PDA_FILE_VERSION);
    pda_put_unsigned(writer, pda_layout_hash());
    pda_put_unsigned(writer, measured.string_bytes);
    for (pda_table table = 0; table <= PDA_TABLE_functions; table++)
        pda_put_unsigned(writer, pda_array_of(tables, table).count);
    pda_put_unsigned(writer, word_count);
    pda_put_unsigned(writer, code->routine_count);
    pda_put_unsigned(writer, code->constant_count);
    put_rows(&store, tables);
    for (uint32_t i = 0; i < word_count; i++) pda_put_signed(writer, (int32_t)code->words[i]);
    for (uint32_t i = 0; i < code->routine_count; i++) pda_put_unsigned(writer, code->starts[i + 1] - code->starts[i]);
    for (uint32_t i = 0; i < code->constant_count; i++) pda_put_signed(writer, code->constants[i]);
    return pda_put_closing(writer, size);
}
