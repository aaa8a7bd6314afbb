/* pdac replay */
#include "cli/cli.h"
#include "recording/entry_text.h"
#include "recording/transcript.h"
#include "scenario/narrator.h"

static void tell_entry(void *user, const pda_entry *entry) {
    Narrator *narrator = user;
    if (!narrator->out) return;
    Text text = {.arena = &narrator->scratch};
    text_add(&text, "> ");
    entry_write(narrator->cast, narrator->world, &text, entry);
    narrator_say(narrator, entry->tick, text.bytes);
}

static int trace(Tape *tape, uint32_t from, uint32_t last, bool quiet) {
    Narrator narrator = {.cast = &tape->cast};
    const char *error = tape_start(tape, tell_entry, &narrator);
    if (error) return failure("%s", error);
    narrator.world = tape->world;
    if (!quiet) pda_set_trace(tape->world, narrator_step, &narrator);
    pda_status status = pda_replay_seek(tape->replay, from);
    narrator.out = quiet ? NULL : stdout;
    while (status == PDA_OK && pda_tick_count(tape->world) <= last && !ferror(stdout))
        status = pda_replay_step(tape->replay);
    narrator_close(&narrator);
    fflush(stdout);
    if (status == PDA_DESYNC)
        return failure("after tick %u, the world is not as it was recorded", pda_tick_count(tape->world) - 1);
    if (status != PDA_OK) return failure("cannot play `%s`: %s", tape->path, pda_status_message(status));
    printf("ticks %u to %u %s\n", from, last,
           tape_is_checked(tape) ? "play as recorded" : "were played, but not checked, as the tables have changed");
    return EXIT_GOOD;
}

static int print_scenario(Tape *tape, uint32_t last) {
    const char *scenario = "", *error = transcribe(tape, last, &scenario);
    fputs(scenario, stdout);
    return error ? failure("%s", error) : EXIT_GOOD;
}

static int play(const Invocation *invocation, Tape *tape) {
    pda_recording_info info = tape->info;
    if (info.first_tick == info.end_tick) return failure("`%s` ends before its first tick", tape->path);
    uint64_t from = info.first_tick, last = info.end_tick - 1;
    if (!whole_option(invocation, "from", from, last, &from) || !whole_option(invocation, "to", from, last, &last))
        return EXIT_USAGE;
    if (info.cut) fprintf(stderr, "pdac: `%s` is cut off or damaged after tick %u\n", tape->path, info.end_tick - 1);
    const char *error = tape_load_tables(tape, option(invocation, "tables"), &invocation->parsing);
    if (error) return failure("%s", error);
    if (option(invocation, "scenario")) return print_scenario(tape, (uint32_t)last);
    return trace(tape, (uint32_t)from, (uint32_t)last, option(invocation, "quiet"));
}

static int run(const Invocation *invocation) {
    if (option(invocation, "scenario") && option(invocation, "from"))
        return usage_error(invocation, "a scenario starts at tick 0, so --scenario takes no --from");
    Tape tape = {.arena = invocation->arena, .path = invocation->paths.items[0]};
    FileBytes content;
    const char *error = tape_read_file(tape.arena, tape.path, &content);
    if (!error) error = tape_open(&tape, content);
    int status = error ? failure("%s", error) : play(invocation, &tape);
    tape_close(&tape);
    return status;
}

const Command replay_command = {
    .name = "replay",
    .usage = "FILE [--from TICK] [--to TICK] [--quiet] [--tables FILE.xml] [--scenario]",
    .summary = "check a recording and print what happens in it",
    .help = "Plays what a game or `pdac run --record` recorded, and fails at the first hash that differs.\n\n"
            "  --from TICK         start there, from the keyframe before it\n"
            "  --to TICK           stop after that tick\n"
            "  --quiet             only check\n"
            "  --tables FILE.xml   play these tables instead of those inside; they may have been edited\n"
            "  --scenario          print a scenario that makes the same calls and expects the same end\n\n"
            "example:\n  pdac replay bug.pdr --to 900 --tables hero.xml --scenario > bug.scn\n",
    .least_paths = 1,
    .most_paths = 1,
    .options = {{"from", OPTION_VALUE},
                {"to", OPTION_VALUE},
                {"quiet", OPTION_FLAG},
                {"tables", OPTION_VALUE},
                {"scenario", OPTION_FLAG}},
    .run = run,
};
