/* Reads a .pda file into one allocation, and hands it out only once it has been verified. */
#include "memory.h"
#include "pda/bytecode.h"
#include "verifier.h"

typedef struct Loaded {
    pda_tables tables; /* first, so that pda_unload_tables finds the rest */
    pda_bytecode bytecode;
    pda_guards guards;
    pda_allocator allocator;
    size_t size;
} Loaded;

typedef struct Load {
    pda_reader reader;
    uint32_t string_bytes, counts[PDA_TABLE_functions + 1], word_count, routine_count, constant_count;
    Loaded *loaded;
    char *strings, *arrays[PDA_ARRAY_COUNT];
    pda_function **functions;
    uint32_t *words, *starts;
    pda_value *constants;
    pda_guards guards;
    pda_verifier verifier;
} Load;

/* Each thing takes a byte of the file at least, so a small file cannot ask for much memory. */
static uint32_t take_count(Load *load) {
    return pda_take_up_to(&load->reader, (uint32_t)pda_min(load->reader.end - load->reader.at, INT32_MAX));
}

static void take_counts(Load *load) {
    load->string_bytes = take_count(load);
    for (pda_table table = 0; table <= PDA_TABLE_functions; table++) load->counts[table] = take_count(load);
    load->word_count = take_count(load);
    load->routine_count = take_count(load);
    load->constant_count = take_count(load);
}

/* Altered code can leave a state while one of its timers is queued. That number then counts from the next state's
 * first timer, and may reach the empty rows that follow. */
static uint64_t rows_to_carve(const Load *load, pda_table table) {
    return (uint64_t)load->counts[table] * (table == PDA_TABLE_timers ? 2 : 1);
}

static void lay_out_verifier(Load *load, pda_carver *carver) {
    uint32_t states = load->counts[PDA_TABLE_states];
    load->guards.state_rooms = pda_carve_zeroed(carver, states, sizeof(uint32_t));
    load->guards.routine_rooms = pda_carve_zeroed(carver, load->routine_count, sizeof(uint32_t));
    load->guards.routine_stack = pda_carve_zeroed(carver, load->routine_count, sizeof(uint32_t));
    load->guards.arguments = pda_carve_zeroed(carver, load->counts[PDA_TABLE_functions], 1);
    load->verifier.family_rooms = pda_carve_zeroed(carver, states, sizeof(uint32_t));
    load->verifier.falls = pda_carve(carver, load->counts[PDA_TABLE_inputs], sizeof(pda_terms));
    load->verifier.provided = pda_carve(carver, load->counts[PDA_TABLE_functions], sizeof(pda_terms));
}

static uint64_t lay_out(Load *load, char *memory) {
    pda_carver carver = {.size = 0};
    carver.base = memory;
    load->loaded = pda_carve_zeroed(&carver, 1, sizeof(Loaded));
    load->strings = pda_carve(&carver, load->string_bytes, 1);
    for (pda_table table = 0; table < PDA_ARRAY_COUNT; table++)
        load->arrays[table] = pda_carve_zeroed(&carver, rows_to_carve(load, table), pda_layout_of(table)->size);
    load->functions = pda_carve(&carver, load->counts[PDA_TABLE_functions], sizeof *load->functions);
    load->words = pda_carve(&carver, load->word_count, sizeof *load->words);
    load->starts = pda_carve(&carver, load->routine_count + 1, sizeof *load->starts);
    load->constants = pda_carve(&carver, load->constant_count, sizeof *load->constants);
    lay_out_verifier(load, &carver);
    return carver.size;
}

static const char *take_string(Load *load) {
    if (!pda_take_up_to(&load->reader, 1)) return NULL;
    const char *string = load->strings;
    for (char byte = 1; byte; load->string_bytes--) {
        load->reader.failed |= !load->string_bytes;
        if (load->reader.failed) return NULL;
        *load->strings++ = byte = (char)pda_take_byte(&load->reader);
    }
    return string;
}

static void take_row(Load *load, const pda_row_layout *layout, char *row) {
    pda_reader *reader = &load->reader;
    for (uint32_t i = 0; i < layout->column_count; i++) {
        void *field = row + layout->columns[i].offset;
        switch (layout->columns[i].kind) {
        case PDA_COLUMN_BOOL: *(bool *)field = pda_take_up_to(reader, 1); break;
        case PDA_COLUMN_U16: *(uint16_t *)field = (uint16_t)pda_take_up_to(reader, UINT16_MAX); break;
        case PDA_COLUMN_U64: *(int64_t *)field = pda_take_signed(reader); break;
        case PDA_COLUMN_STRING: *(const char **)field = take_string(load); break;
        default: *(uint32_t *)field = pda_take_up_to(reader, UINT32_MAX); break;
        }
    }
}

static void take_rows(Load *load) {
    take_row(load, pda_head_layout(), (char *)&load->loaded->tables);
    for (pda_table table = 0; table < PDA_ARRAY_COUNT; table++) {
        const pda_row_layout *layout = pda_layout_of(table);
        for (size_t i = 0; i < load->counts[table]; i++) take_row(load, layout, load->arrays[table] + i * layout->size);
    }
}

static void take_code(Load *load) {
    pda_reader *reader = &load->reader;
    for (uint32_t i = 0; i < load->word_count; i++) load->words[i] = (uint32_t)pda_take_signed(reader);
    load->starts[0] = 0;
    for (uint32_t i = 0; i < load->routine_count; i++)
        load->starts[i + 1] = load->starts[i] + pda_take_up_to(reader, load->word_count - load->starts[i]);
    for (uint32_t i = 0; i < load->constant_count; i++) load->constants[i] = pda_take_signed(reader);
    load->loaded->guards = load->guards;
    load->loaded->bytecode = (pda_bytecode){load->words,         load->starts,         load->constants,
                                            load->routine_count, load->constant_count, &load->loaded->guards};
}

static void link_tables(const Load *load) {
    pda_tables *tables = &load->loaded->tables;
    tables->format = PDA_FORMAT;
#define LINK(type, name)                                                 \
    tables->name = (const type *)(void *)load->arrays[PDA_TABLE_##name]; \
    tables->name##_count = load->counts[PDA_TABLE_##name];
    PDA_ARRAYS(LINK)
    tables->functions = load->functions;
    tables->functions_count = load->counts[PDA_TABLE_functions];
    for (uint32_t code = 0; code < tables->functions_count; code++) load->functions[code] = pda_interpret_guarded;
    tables->engine = pda_interpreter_engine;
    tables->selector_service = tables->selectors_count ? &pda_selectors : NULL;
    tables->bytecode = &load->loaded->bytecode;
}

static pda_status take_and_verify(Load *load) {
    const pda_tables *tables = &load->loaded->tables;
    take_rows(load);
    take_code(load);
    link_tables(load);
    load->verifier.tables = tables;
    load->verifier.guards = &load->guards;
    if (load->reader.failed || load->reader.at != load->reader.end) return PDA_DAMAGED;
    if (!pda_verify_rows(tables) || !pda_verify_states(&load->verifier)) return PDA_DAMAGED;
    pda_note_callers(&load->verifier);
    return pda_verify_code(&load->verifier, &load->loaded->allocator);
}

static pda_status open_file(Load *load, const void *bytes, size_t size) {
    uint32_t version = 0;
    pda_status status = pda_open_envelope(bytes, size, PDA_FILE_MAGIC, PDA_FILE_VERSION, &version, &load->reader);
    if (status != PDA_OK) return status;
    if (pda_take_unsigned(&load->reader) != pda_layout_hash()) return PDA_WRONG_FORMAT;
    take_counts(load);
    return load->reader.failed ? PDA_DAMAGED : PDA_OK;
}

pda_status pda_load_tables(const void *bytes, size_t size, const pda_allocator *allocator, const pda_tables **tables) {
    pda_allocator picked;
    if (tables) *tables = NULL;
    if (!tables || !pda_pick_allocator(allocator, &picked)) return PDA_BAD_ARGUMENT;
    Load load = {0};
    pda_status status = open_file(&load, bytes, size);
    if (status != PDA_OK) return status;
    uint64_t needed = lay_out(&load, NULL);
    char *memory = needed <= SIZE_MAX / 2 ? picked.allocate(picked.user, (size_t)needed) : NULL;
    if (!memory) return PDA_NO_MEMORY;
    lay_out(&load, memory);
    load.loaded->allocator = picked;
    load.loaded->size = (size_t)needed;
    status = take_and_verify(&load);
    if (status == PDA_OK)
        *tables = &load.loaded->tables;
    else
        pda_unload_tables(&load.loaded->tables);
    return status;
}

void pda_unload_tables(const pda_tables *tables) {
    Loaded *loaded = (Loaded *)tables;
    if (loaded) loaded->allocator.release(loaded->allocator.user, loaded, loaded->size);
}
