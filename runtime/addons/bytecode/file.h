/* A .pda file, and one description of the tables' rows that serves its writer, its reader and its verifier.
 *
 * Inside the envelope: the layout's hash; the bytes of all strings; the count of each array; the head; each array's
 * rows, a varint or a string for each column; then the bytecode's words, starts and constants. */
#ifndef PDA_BYTECODE_FILE_H
#define PDA_BYTECODE_FILE_H

#include "addons/bytes/bytes.h"
#include "format.h"

#define PDA_FILE_MAGIC "PDAB"
enum { PDA_FILE_VERSION = 1 };

/* What an index may refer to. */
typedef enum pda_table {
#define PDA_TABLE(type, name) PDA_TABLE_##name,
    PDA_ARRAYS(PDA_TABLE)
#undef PDA_TABLE
        PDA_ARRAY_COUNT,
    PDA_TABLE_functions = PDA_ARRAY_COUNT,
    PDA_TABLE_types,
    PDA_TABLE_none,
} pda_table;

typedef enum pda_column_kind {
    PDA_COLUMN_BOOL,
    PDA_COLUMN_U16,
    PDA_COLUMN_U32, /* also int32_t */
    PDA_COLUMN_U64, /* also int64_t */
    PDA_COLUMN_STRING,
    PDA_COLUMN_INDEX, /* a row of `table` */
    PDA_COLUMN_COUNT, /* of rows of `table`, from the one in the column before */
} pda_column_kind;

typedef struct pda_column {
    uint16_t offset;
    uint8_t kind, table;
} pda_column;

typedef struct pda_row_layout {
    const pda_column *columns;
    uint32_t column_count, size;
} pda_row_layout;

typedef struct pda_array {
    const char *rows;
    uint32_t count;
} pda_array;

const pda_row_layout *pda_layout_of(pda_table array);
/* The numbers in pda_tables itself, as one row. */
const pda_row_layout *pda_head_layout(void);
/* Changes with the rows, the instructions and PDA_FORMAT. */
uint64_t pda_layout_hash(void);
/* Only an array has rows. */
pda_array pda_array_of(const pda_tables *tables, pda_table table);

static inline bool pda_rows_fit(pda_rows rows, uint32_t count) {
    return rows.first <= count && rows.count <= count - rows.first;
}

/* Of tables with bytecode. Sets `size`, and gives PDA_NO_ROOM if that is above `capacity`. */
pda_status pda_store_tables(const pda_tables *tables, void *buffer, size_t capacity, size_t *size);

#endif
