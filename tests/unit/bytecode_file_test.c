/* .pda files: what is written comes back, and what is out of range is refused. */
#include <glob.h>
#include <string.h>

#include "addons/bytecode/file.h"
#include "bytecode/bytecode.h"
#include "harness.h"
#include "pda/bytecode.h"
#include "scenario/player.h"

static pda_status status_of(FileBytes file) {
    const pda_tables *loaded = NULL;
    pda_status status = pda_load_tables(file.bytes, file.size, NULL, &loaded);
    CHECK((status == PDA_OK) == (loaded != NULL));
    pda_unload_tables(loaded);
    return status;
}

static pda_tables *duel(Test *test) {
    return (pda_tables *)test_tables(test, test_read(test, "tests/compat/recording-1/duel.xml"));
}

static void play_on_loaded_tables(Test *test, Shelf *shelf, const char *path) {
    Diagnostics diagnostics = {.arena = test->arena};
    const Scenario *scenario = scenario_read(&diagnostics, shelf, path);
    REQUIRE(scenario);
    FileBytes file = bytecode_file(test->arena, scenario->tables->bytecode);
    const pda_tables *loaded = NULL;
    REQUIRE(pda_load_tables(file.bytes, file.size, NULL, &loaded) == PDA_OK);
    FileBytes again = bytecode_file(test->arena, loaded);
    CHECK(again.size == file.size && memcmp(again.bytes, file.bytes, file.size) == 0);
    memset((char *)file.bytes, 0, file.size);
    Player original, copy;
    player_open(&original, test->arena, scenario, scenario->tables->bytecode);
    player_open(&copy, test->arena, scenario, loaded);
    while (player_step(&original) && player_step(&copy)) continue;
    CHECK_THAT(!copy.failures.count && pda_hash(copy.stage.world) == pda_hash(original.stage.world), "%s", path);
    player_close(&original);
    player_close(&copy);
    pda_unload_tables(loaded);
}

TEST(the_roster_plays_the_same_from_a_file) {
    Shelf shelf = {.arena = test->arena, .options = {.library = "tables/common"}};
    glob_t found;
    REQUIRE(glob("tables/[a-m]*/*.scn", 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        play_on_loaded_tables(test, &shelf, arena_format(test->arena, "%s", found.gl_pathv[i]));
    globfree(&found);
}

TEST(tables_without_characters_load) {
    const char *library = "<tables version='1'><action name='glow' async='true'/></tables>";
    CHECK_OK(status_of(bytecode_file(test->arena, test_tables(test, library))));
    CHECK_OK(status_of(bytecode_file(test->arena, test_tables(test, "<tables version='1'/>"))));
}

TEST(every_cut_and_every_changed_byte_is_refused) {
    FileBytes file = bytecode_file(test->arena, duel(test));
    char *bytes = (char *)file.bytes;
    for (size_t i = 0; i < file.size; i++) {
        CHECK_INT(status_of((FileBytes){bytes, i}), PDA_DAMAGED);
        bytes[i] ^= 4;
        CHECK_INT(status_of(file), i == strlen(PDA_FILE_MAGIC) ? PDA_TOO_NEW : PDA_DAMAGED);
        bytes[i] ^= 4;
    }
    CHECK_OK(status_of(file));
}

TEST(a_file_of_another_release_is_told_from_a_damaged_one) {
    FileBytes file = bytecode_file(test->arena, duel(test));
    pda_writer writer = {(uint8_t *)file.bytes, file.size, file.size - sizeof(uint64_t)};
    writer.bytes[strlen(PDA_FILE_MAGIC) + 1] ^= 1;
    CHECK_OK(pda_put_closing(&writer, &file.size));
    CHECK_INT(status_of(file), PDA_WRONG_FORMAT);
}

TEST(a_row_that_is_out_of_range_is_refused) {
    pda_tables *tables = duel(test);
    const struct {
        const uint32_t *field;
        uint32_t value;
    } faults[] = {
        {&tables->states[1].exit, tables->functions_count},
        {&tables->states[1].parent, 1},
        {&tables->states[1].row, tables->cells_count - 1},
        {&tables->states[1].timers.count, UINT32_MAX},
        {&tables->attributes[0].word, tables->shape.attribute_words},
        {&tables->characters[0].stack, tables->shape.max_stack + 1},
        {&tables->ids[tables->characters[0].bases.first], tables->states_count},
        {&tables->inputs[0].parameters, 1},
        {&tables->fields[0].word, 100},
        {&tables->sites[1].file, 1},
        {&tables->shape.draws_word, 0},
        {&tables->shape.message_words, 33},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        uint32_t *field = (uint32_t *)faults[i].field, sound = *field;
        *field = faults[i].value;
        CHECK_THAT(status_of(bytecode_file(test->arena, tables)) == PDA_DAMAGED, "fault %zu", i);
        *field = sound;
    }
    CHECK_OK(status_of(bytecode_file(test->arena, tables)));
}

#define AT(base, index) ((uint32_t)((index)*8) | PDA_BASE_##base)
#define RETURN PDA_BC_JUMP_RETURN, AT(CONSTANTS, 0)
#define ROUTINE(...) \
    status_with(test, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

/* Those words are routine 0, and all the others return. The constants are 0 and 1,000. */
static pda_status status_with(Test *test, const uint32_t *first, uint32_t length) {
    pda_tables *tables = duel(test);
    Ids words = {0}, starts = {0};
    PUSH(test->arena, starts, 0);
    for (uint32_t i = 0; i < length; i++) PUSH(test->arena, words, first[i]);
    while (starts.count <= 2 * tables->functions_count) {
        PUSH(test->arena, starts, words.count);
        PUSH(test->arena, words, PDA_BC_JUMP_RETURN);
        PUSH(test->arena, words, AT(CONSTANTS, 0));
    }
    pda_bytecode code = {words.items, starts.items, (const pda_value[]){0, 1000}, starts.count - 1, 2};
    tables->bytecode = &code;
    return status_of(bytecode_file(test->arena, tables));
}

TEST(operands_must_be_within_their_bases) {
    CHECK_OK(ROUTINE(PDA_BC_COPY, AT(CONSTANTS, 1), AT(REGISTERS, 63), RETURN));
    CHECK_INT(ROUTINE(PDA_BC_COPY, AT(CONSTANTS, 1), AT(REGISTERS, 64), RETURN), PDA_DAMAGED);
    CHECK_OK(ROUTINE(PDA_BC_GROW, 65, 0, PDA_BC_COPY, AT(CONSTANTS, 1), AT(REGISTERS, 64), RETURN));
    CHECK_INT(ROUTINE(PDA_BC_GROW, PDA_BC_MOST_REGISTERS + 1, 0, RETURN), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_COPY, AT(CONSTANTS, 1), AT(CONSTANTS, 0), RETURN), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_JUMP_RETURN, AT(CONSTANTS, 2)), PDA_DAMAGED);
    CHECK_OK(ROUTINE(PDA_BC_JUMP_RETURN, AT(ATTRIBUTES, -1)));
    CHECK_INT(ROUTINE(PDA_BC_JUMP_RETURN, AT(ATTRIBUTES, 0)), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_JUMP_RETURN, AT(ATTRIBUTES, -100)), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_JUMP_RETURN, AT(ARGUMENTS, 2)), PDA_DAMAGED);
    CHECK_OK(ROUTINE(PDA_BC_FIND_FRAME, PDA_BC_JUMP_RETURN, AT(FRAME, 0)));
    CHECK_INT(ROUTINE(PDA_BC_JUMP_RETURN, AT(FRAME, 0)), PDA_DAMAGED);
}

TEST(ids_must_be_constants_within_their_tables) {
    CHECK_OK(ROUTINE(PDA_BC_RUN_fired, AT(CONSTANTS, 0), RETURN));
    CHECK_INT(ROUTINE(PDA_BC_RUN_fired, AT(CONSTANTS, 1), RETURN), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_RUN_fired, AT(REGISTERS, 0), RETURN), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_RUN_query, AT(CONSTANTS, 0), 0, AT(REGISTERS, 0), RETURN), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_RUN_release, RETURN), PDA_DAMAGED);
}

TEST(control_must_stay_on_the_instructions_of_its_routine) {
    CHECK_OK(ROUTINE(PDA_BC_JUMP, 1, RETURN));
    CHECK_INT(ROUTINE(PDA_BC_JUMP, 2, RETURN), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_JUMP, 3, RETURN), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_RUN_stir), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_JUMP_RETURN), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_OPCODE_COUNT, RETURN), PDA_DAMAGED);
    CHECK_OK(ROUTINE(PDA_BC_TAIL_CALL, 1, 0));
    CHECK_INT(ROUTINE(PDA_BC_TAIL_CALL, 1000, 0), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_CALL, 0, 0, AT(REGISTERS, 0), RETURN), PDA_DAMAGED);
}
