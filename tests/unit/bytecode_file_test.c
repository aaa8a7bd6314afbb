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
    if (scenario->claims.count) return;
    FileBytes file = bytecode_file(test->arena, scenario->tables->bytecode);
    const pda_tables *loaded = NULL;
    if (!CHECK_THAT(pda_load_tables(file.bytes, file.size, NULL, &loaded) == PDA_OK, "%s is refused", path)) return;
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

TEST(every_scenario_plays_the_same_from_a_file) {
    Shelf shelf = {.arena = test->arena, .options = {.library = "tables/common"}};
    glob_t found;
    REQUIRE(glob("tables/*/*.scn", 0, NULL, &found) == 0);
    REQUIRE(glob("tests/cases/*/*.scn", GLOB_APPEND, NULL, &found) == 0);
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
    pda_bytecode code = {words.items, starts.items, (const pda_value[]){0, 1000}, starts.count - 1, 2, NULL};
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

TEST(code_may_do_only_what_its_caller_allows) {
    CHECK_INT(ROUTINE(PDA_BC_RUN_despawn, RETURN), PDA_DAMAGED);
    CHECK_INT(ROUTINE(PDA_BC_JUMP_RETURN, AT(GIVEN, 0)), PDA_DAMAGED);
    pda_tables *tables = duel(test);
    pda_state *state = (pda_state *)tables->states;
    while (!state->start) state++;
    state->exit = state->start;
    CHECK_INT(status_of(bytecode_file(test->arena, tables)), PDA_DAMAGED);
}

TEST(a_frame_must_have_room_for_its_state) {
    pda_tables *tables = duel(test);
    for (pda_id id = 0; id < tables->states_count; id++) ((pda_state *)tables->states)[id].flags &= ~PDA_STATE_HAS_DATA;
    CHECK_INT(status_of(bytecode_file(test->arena, tables)), PDA_DAMAGED);
}

static const char GUARDED[] = "<tables version='1'><input name='go'/><character name='A' initial='Idle'>"
                              "<attribute name='hp' value='1' max='cap'/><attribute name='cap' value='5' max='top'/>"
                              "<attribute name='top' value='9'/><state name='Idle'><modifier attribute='cap' add='1'/>"
                              "<on input='go'><set var='hp' value='cap'/></on></state></character>"
                              "<character name='B' initial='Still'><state name='Still'/></character></tables>";

/* Loads the altered tables, sends `go` to one entity, and gives how many times its code was refused. */
static size_t refusals(Test *test, const pda_tables *altered, pda_id character) {
    FileBytes file = bytecode_file(test->arena, altered);
    const pda_tables *loaded = NULL;
    REQUIRE(pda_load_tables(file.bytes, file.size, NULL, &loaded) == PDA_OK);
    pda_world_def def = PDA_WORLD_DEF(loaded);
    pda_world *world = NULL;
    pda_entity entity = PDA_NONE;
    REQUIRE(pda_world_create(&def, &world) == PDA_OK);
    CHECK_OK(pda_spawn(world, character, NULL, 0, &entity));
    CHECK_OK(pda_send(world, entity, 0, NULL, 0, PDA_NONE));
    CHECK_OK(pda_tick(world));
    size_t count = 0, refused = 0;
    const pda_event *events = pda_events(world, &count);
    while (count--) refused += events[count].kind == PDA_EVENT_FAULT && events[count].id == PDA_FAULT_OUT_OF_RANGE;
    pda_world_destroy(world);
    pda_unload_tables(loaded);
    return refused;
}

TEST(code_that_runs_on_another_character_is_stopped) {
    const pda_tables *tables = test_tables(test, GUARDED);
    CHECK_INT(refusals(test, tables, 0), 0);
    pda_id *base_of_b = (pda_id *)&tables->ids[tables->characters[1].bases.first];
    *base_of_b = tables->ids[tables->characters[0].bases.first];
    CHECK_INT(refusals(test, tables, 1), 1);
}

TEST(a_bound_that_depends_on_itself_does_not_exhaust_the_stack) {
    const pda_tables *tables = test_tables(test, GUARDED);
    pda_attribute *attributes = (pda_attribute *)&tables->attributes[tables->characters[0].attributes.first];
    attributes[1].max = attributes[0].max;
    CHECK(refusals(test, tables, 0) > 0);
}
