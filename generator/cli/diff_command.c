/* pdac diff */
#include "cli/cli.h"
#include "pda/debug.h"
#include "pda/snapshot.h"
#include "recording/facts.h"
#include "recording/tape.h"

/* A recording, or else a save. */
typedef struct Side {
    Tape tape;
    FileBytes content;
    uint32_t tick; /* of a save: the next to run */
} Side;

static const char *open_side(const Invocation *invocation, Side *side, const char *path) {
    Tape *tape = &side->tape;
    *tape = (Tape){.arena = invocation->arena, .path = path, .cast = {.arena = invocation->arena}};
    const char *error = tape_read_file(tape->arena, path, &side->content), *tables = option(invocation, "tables");
    if (error) return error;
    if (!tape_is_recording(side->content)) {
        pda_snapshot_info info = {0};
        pda_status status = pda_describe_snapshot(side->content.bytes, side->content.size, &info);
        side->tick = info.tick_count;
        return status == PDA_OK ? NULL
                                : arena_format(tape->arena, "`%s` is neither a save nor a recording: %s", path,
                                               pda_status_message(status));
    }
    error = tape_open(tape, side->content);
    if (error || (!tables && !tape->tables_name)) return error;
    error = tape_load_tables(tape, tables, &invocation->parsing);
    if (error) return error;
    if (tables && !tape_is_checked(tape))
        return arena_format(tape->arena, "`%s` was not recorded with `%s`", path, tables);
    return tape_start(tape, NULL, NULL);
}

/* Empty if it fails, which comparing then reports. */
static FileBytes save_of(const Tape *tape) {
    size_t size = 0;
    pda_save(tape->world, NULL, 0, &size);
    char *bytes = arena_alloc(tape->arena, size + 1);
    return (FileBytes){bytes, pda_save(tape->world, bytes, size, &size) == PDA_OK ? size : 0};
}

/* `tick` is the next to run. */
static int compare(const Side sides[2], const FileBytes saves[2], uint32_t tick) {
    const Cast *cast = &sides[sides[0].tape.recording ? 0 : 1].tape.cast;
    const char *heading =
        tick ? arena_format(cast->arena, "after tick %u they differ:", tick - 1) : "before tick 0 they differ:";
    pda_status status = PDA_OK;
    uint32_t count = facts_compare(cast, saves, heading, stdout, &status);
    if (status != PDA_OK) return failure("cannot compare them: %s", pda_status_message(status));
    return count ? EXIT_FAULTY : EXIT_GOOD;
}

static int compare_with_save(const Side sides[2]) {
    uint32_t tick = sides[sides[0].tape.recording ? 1 : 0].tick;
    FileBytes saves[] = {sides[0].content, sides[1].content};
    for (int i = 0; i < 2; i++) {
        const Tape *tape = &sides[i].tape;
        pda_keyframe keyframe;
        if (!tape->recording) continue;
        if (pda_recording_get_keyframe(tape->recording, tick, &keyframe) == PDA_OK && keyframe.tick == tick) {
            saves[i] = (FileBytes){keyframe.bytes, keyframe.size};
            continue;
        }
        if (!tape->replay) return failure("`%s` holds no tables; name them with --tables", tape->path);
        pda_status status = pda_replay_seek(tape->replay, tick);
        if (status != PDA_OK)
            return failure("cannot play `%s` up to tick %u: %s", tape->path, tick, pda_status_message(status));
        saves[i] = save_of(tape);
    }
    int status = compare(sides, saves, tick);
    if (status == EXIT_GOOD) puts("they are the same");
    return status;
}

/* EXIT_UNDECIDED if either does not play here as it did where it was made. */
static int compare_by_playing(const Side sides[2], uint32_t first, uint32_t end) {
    const Tape *a = &sides[0].tape, *b = &sides[1].tape;
    if (!a->replay || !b->replay || !tape_is_checked(a) || !tape_is_checked(b)) return EXIT_UNDECIDED;
    for (uint32_t tick = first; tick <= end; tick++) {
        for (const Side *side = sides; side < sides + 2; side++) {
            pda_status status =
                tick == first ? pda_replay_seek(side->tape.replay, tick) : pda_replay_step(side->tape.replay);
            if (status == PDA_OK && pda_tick_count(side->tape.world) == tick) continue;
            printf("`%s` does not play here as it was recorded, so only what is stored is compared\n", side->tape.path);
            return EXIT_UNDECIDED;
        }
        if (pda_hash(a->world) == pda_hash(b->world)) continue;
        int status = compare(sides, (FileBytes[]){save_of(a), save_of(b)}, tick);
        if (status != EXIT_GOOD) return status;
    }
    return EXIT_GOOD;
}

/* The first tick from `tick` on for which both have a keyframe. */
static bool find_keyframes(const Side sides[2], uint32_t tick, pda_keyframe keyframes[2]) {
    while (pda_recording_get_keyframe(sides[0].tape.recording, tick, &keyframes[0]) == PDA_OK &&
           pda_recording_get_keyframe(sides[1].tape.recording, keyframes[0].tick, &keyframes[1]) == PDA_OK) {
        if (keyframes[0].tick == keyframes[1].tick) return true;
        tick = keyframes[1].tick;
    }
    return false;
}

static int compare_stored(const Side sides[2], uint32_t first, uint32_t end) {
    uint32_t tick = first, compared = 0;
    for (uint64_t a = 0, b = 0; tick < end; tick++) {
        if (pda_recording_get_hash(sides[0].tape.recording, tick, &a) != PDA_OK ||
            pda_recording_get_hash(sides[1].tape.recording, tick, &b) != PDA_OK)
            continue;
        if (a != b) break;
        compared++;
    }
    if (tick == end) return compared ? EXIT_GOOD : failure("there is no tick for which both have a hash");
    printf("their hashes first differ after tick %u\n", tick);
    pda_keyframe found[2];
    if (find_keyframes(sides, tick + 1, found))
        compare(sides, (FileBytes[]){{found[0].bytes, found[0].size}, {found[1].bytes, found[1].size}}, found[0].tick);
    else
        puts("they have no later keyframe in common, which would name the fields");
    return EXIT_FAULTY;
}

static int compare_recordings(const Side sides[2]) {
    pda_recording_info a = sides[0].tape.info, b = sides[1].tape.info;
    uint32_t first = (uint32_t)pda_max(a.first_tick, b.first_tick), end = (uint32_t)pda_min(a.end_tick, b.end_tick);
    if (first >= end) return failure("the recordings have no tick in common");
    if (a.fingerprint != b.fingerprint) puts("they were recorded with different tables");
    int status = compare_by_playing(sides, first, end);
    if (status == EXIT_UNDECIDED) status = compare_stored(sides, first, end);
    if (status == EXIT_GOOD) printf("they are the same on the ticks that both hold, %u to %u\n", first, end - 1);
    return status;
}

static int run(const Invocation *invocation) {
    Side *sides = NEW_ARRAY(invocation->arena, Side, 2);
    const char *error = open_side(invocation, &sides[0], invocation->paths.items[0]);
    if (!error) error = open_side(invocation, &sides[1], invocation->paths.items[1]);
    int status = error                                                ? failure("%s", error)
                 : sides[0].tape.recording && sides[1].tape.recording ? compare_recordings(sides)
                                                                      : compare_with_save(sides);
    tape_close(&sides[0].tape);
    tape_close(&sides[1].tape);
    return status;
}

const Command diff_command = {
    .name = "diff",
    .usage = "A B [--tables FILE.xml]",
    .summary = "find where two saves or recordings first differ",
    .help = "Names the first tick, entity and field that differ, and then fails. Each file is a save\n"
            "or a recording. Recordings are played; without tables, their hashes and keyframes serve.\n\n"
            "  --tables FILE.xml   for recordings that hold none\n\n"
            "example:\n  pdac diff client.pdr server.pdr\n",
    .least_paths = 2,
    .most_paths = 2,
    .options = {{"tables", OPTION_VALUE}},
    .run = run,
};
