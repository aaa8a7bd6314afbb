/* pdac run */
#include "cli/cli.h"
#include "recording/tape.h"
#include "scenario/narrator.h"
#include "scenario/player.h"

static void tell_call(void *user, const Cue *cue) {
    Narrator *narrator = user;
    narrator_say(narrator, cue->tick, arena_format(&narrator->scratch, "> %s", cue->call->text));
}

static void tell_check(void *user, const Cue *cue, const Failure *missed) {
    Narrator *narrator = user;
    if (missed)
        narrator_say(narrator, cue->tick,
                     arena_format(&narrator->scratch, "FAILED: %s, since %s", missed->expected, missed->actual));
    else if (cue->expectation)
        narrator_say(narrator, cue->tick, arena_format(&narrator->scratch, "ok: %s", cue->expectation->text));
}

/* NULL, or why it could not be recorded. */
static const char *play(Player *player, const char *recording) {
    TapeWriter writer = {0};
    const char *error = recording && !player->stopped
                            ? tape_writer_open(&writer, recording, &player->stage.cast, player->stage.world)
                            : NULL;
    while (!error && !ferror(stdout) && player_step(player)) tape_writer_note_names(&writer);
    const char *closing = tape_writer_close(&writer);
    return error ? error : closing;
}

static int run(const Invocation *invocation) {
    const Scenario *scenario = load_scenario(invocation, invocation->parsing);
    if (!scenario) return EXIT_FAULTY;
    Player player;
    player_open(&player, invocation->arena, scenario, scenario->tables->bytecode);
    Narrator narrator = {.cast = &player.stage.cast, .world = player.stage.world, .out = stdout};
    player.audience = (Audience){.call = tell_call, .checked = tell_check, .user = &narrator};
    pda_set_trace(player.stage.world, narrator_step, &narrator);
    const char *error = play(&player, option(invocation, "record"));
    fflush(stdout);
    EACH (Failure, missed, player.failures) failure_print(missed, stderr);
    narrator_close(&narrator);
    player_close(&player);
    if (error) return failure("%s", error);
    return player.failures.count ? EXIT_FAULTY : EXIT_GOOD;
}

const Command run_command = {
    .name = "run",
    .usage = "FILE.scn [--record FILE]",
    .summary = "play a scenario and print what happens",
    .help = "Prints each input, who took it or why nobody did, and each push, pop, change and action,\n"
            "with the line of the tables that caused it. Needs no C compiler.\n\n"
            "  --record FILE   also write a recording, with the tables inside, for `pdac replay`\n\n"
            "example:\n  pdac run tables/doomaxe/last-word.scn\n",
    .reads = PATHS_SCENARIOS,
    .least_paths = 1,
    .most_paths = 1,
    .options = {{"record", OPTION_VALUE}},
    .run = run,
};
