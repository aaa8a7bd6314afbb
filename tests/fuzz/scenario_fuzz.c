/* Any ASCII text, as the lines of a scenario after its first. One that is accepted is played for a while. */
#include "front.h"
#include "scenario/player.h"

enum { MOST_TABLE_BYTES = 1 << 16, MOST_TICKS = 40 };

static void play(Arena *arena, const Scenario *scenario) {
    Player player = {0};
    player_open(&player, arena, scenario, scenario->tables->bytecode);
    for (int tick = 0; tick < MOST_TICKS && player_step(&player);) tick++;
    player_close(&player);
}

static bool is_text(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (!bytes[i] || bytes[i] > INT8_MAX) return false;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!size || !is_text(bytes, size)) return 0;
    Arena arena = {0};
    FileBytes file;
    if (file_read(&arena, PDAC_SOURCE_DIR "/tests/compat/program-1/sampler.xml", MOST_TABLE_BYTES, &file)) abort();
    Text xml = {.arena = &arena}, text = xml;
    text_add(&xml, file.bytes);
    text_add(&text, "tables fuzz.xml\n");
    text_bytes(&text, (const char *)bytes, size);
    Shelf shelf = shelf_of(&xml);
    Diagnostics diagnostics = {.arena = &arena};
    const Source *source = source_new(&arena, "fuzz.scn", "fuzz.scn", text.bytes, (uint32_t)text.length);
    const Scenario *scenario = scenario_parse(&diagnostics, &shelf, source);
    print_to_nowhere(&diagnostics);
    if (!scenario && !diagnostics.errors) abort();
    if (scenario && !scenario->claims.count) play(&arena, scenario);
    arena_free(&arena);
    return 0;
}
