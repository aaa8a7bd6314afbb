/* enumerate FILE.scn
 * Holds the prover to plain enumeration. The file has `explore` lines, a `within`, `never` lines and one `measure`.
 * Every run is played from a new world, with nothing saved or merged, to learn the earliest tick of each claim and of
 * each value that the measure takes. The prover must find the same ticks, and its scenarios must pass. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "prove/prove.h"
#include "scenario/player.h"

enum { MOST_RUNS = 3000, MOST_CHOICES = 4096, MOST_CLAIMS = 64, MOST_VALUES = 100, NOT_SEEN = -1 };
enum { EXIT_TOO_LARGE = 3 };

typedef struct Seen {
    int64_t value, tick;
} Seen;

typedef struct Enumeration {
    Arena *arena;
    const Scenario *scenario;
    const Expr *measure;
    int64_t taken[MOST_CHOICES], counts[MOST_CHOICES];
    uint32_t depth, next;
    int64_t claim_ticks[MOST_CLAIMS], fault_tick;
    Map by_value;
    VEC(Seen *) values;
} Enumeration;

static void require(bool condition, const char *what) {
    if (condition) return;
    printf("expected %s\n", what);
    exit(1);
}

static int64_t pick(Enumeration *all, int64_t count) {
    if (all->next == MOST_CHOICES) exit(EXIT_TOO_LARGE);
    if (all->next == all->depth) all->taken[all->depth++] = 0;
    all->counts[all->next] = count;
    return all->taken[all->next++];
}

static int64_t pick_draw(void *user, const pda_draw *draw) {
    if (draw->is_chance && (draw->odds <= 0 || draw->odds >= PDA_ONE)) return draw->odds > 0;
    return pick(user, draw->outcomes);
}

static void make_calls(Enumeration *all, Stage *stage, uint32_t tick) {
    EACH (Cue, cue, all->scenario->cues)
        if (cue->tick == tick && cue->call) require(stage_call(stage, cue->call), "a call to be made");
    EACH (Actor, actor, all->scenario->actors) {
        const Call *calls[MOST_CLAIMS] = {NULL};
        int64_t count = 1;
        EACH (Exploration, option, all->scenario->explorations)
            if (option->call->actor == actor && tick % option->every == 0) calls[count++] = option->call;
        const Call *call = calls[pick(all, count)];
        require(!call || stage_call(stage, call), "a call to be made");
    }
}

static void keep_earliest(int64_t *earliest, uint32_t tick) {
    if (*earliest == NOT_SEEN || tick < *earliest) *earliest = tick;
}

static void observe(Enumeration *all, Stage *stage, uint32_t tick, uint32_t *streaks) {
    int64_t value = 0;
    for (uint32_t i = 0; i < all->scenario->claims.count; i++) {
        const Claim *claim = all->scenario->claims.items[i];
        require(stage_evaluate(stage, claim->condition, tick, &value), "a claim to have a value");
        streaks[i] = value ? streaks[i] + 1 : 0;
        if (streaks[i] >= claim->ticks) keep_earliest(&all->claim_ticks[i], tick);
    }
    size_t count = 0;
    for (const pda_event *events = pda_events(stage->world, &count); count--;)
        if (events[count].kind == PDA_EVENT_FAULT) keep_earliest(&all->fault_tick, tick);
    require(stage_evaluate(stage, all->measure, tick, &value), "the measure's value");
    Seen *seen = map_get_bytes(&all->by_value, &value, sizeof value);
    if (!seen) {
        seen = arena_copy(all->arena, &(Seen){value, tick}, sizeof *seen);
        map_put_bytes(all->arena, &all->by_value, &seen->value, sizeof value, seen);
        PUSH(all->arena, all->values, seen);
    }
    keep_earliest(&seen->tick, tick);
}

static void play_run(Enumeration *all) {
    Arena arena = {0};
    Stage stage;
    uint32_t streaks[MOST_CLAIMS] = {0};
    require(stage_open(&stage, &arena, all->scenario, all->scenario->tables->bytecode), "a world");
    pda_set_draw(stage.world, pick_draw, all);
    all->next = 0;
    for (uint32_t tick = 0; tick <= all->scenario->within; tick++) {
        make_calls(all, &stage, tick);
        require(stage_tick(&stage), "the tick to run");
        observe(all, &stage, tick, streaks);
    }
    stage_close(&stage);
    arena_free(&arena);
}

static bool play_all_runs(Enumeration *all) {
    for (uint32_t i = 0; i < MOST_CLAIMS; i++) all->claim_ticks[i] = NOT_SEEN;
    for (uint32_t runs = 0; runs < MOST_RUNS; runs++) {
        play_run(all);
        while (all->depth && ++all->taken[all->depth - 1] == all->counts[all->depth - 1]) all->depth--;
        if (!all->depth) return true;
    }
    return false;
}

static const Scenario *read_scenario(Shelf *shelf, const char *path, const char *text) {
    require(!text || !file_write_all(shelf->arena, &(OutputFile){path, text, strlen(text)}, 1), "to write a file");
    Diagnostics diagnostics = {.arena = shelf->arena};
    const Scenario *scenario = scenario_read(&diagnostics, shelf, path);
    diagnostics_print(&diagnostics, stdout);
    require(scenario, "a valid scenario");
    return scenario;
}

/* The file, with a claim for each of at most MOST_VALUES values, and one that keeps the search going to the end. */
static const char *with_value_claims(Enumeration *all) {
    Text text = {.arena = all->arena};
    const Expr *measure = all->measure;
    uint32_t count = all->values.count, kept = (uint32_t)pda_min(count, MOST_VALUES);
    text_add(&text, all->scenario->source->text);
    for (uint32_t i = 0; i < kept; i++) {
        all->values.items[i] = all->values.items[(uint64_t)i * count / kept];
        text_format(&text, "possible %s == %s\n", measure->text,
                    value_text(all->scenario->tables->model, measure->type, all->values.items[i]->value));
    }
    all->values.count = kept;
    text_add(&text, "never false\n");
    return text_string(&text);
}

static bool witness_passes(Shelf *shelf, const Proof *proof, uint32_t claim) {
    const char *text = witness_text(shelf->arena, proof, claim, path_name(proof->scenario->tables->path));
    require(text, "a scenario for the run");
    const Scenario *scenario =
        read_scenario(shelf, arena_format(shelf->arena, "%s.witness", proof->scenario->source->path), text);
    Player player;
    player_open(&player, shelf->arena, scenario, scenario->tables->bytecode);
    while (player_step(&player)) continue;
    EACH (Failure, missed, player.failures) failure_print(missed, stdout);
    player_close(&player);
    return !player.failures.count;
}

static void compare(Shelf *shelf, const Proof *proof, uint32_t claim, int64_t tick) {
    bool is_claim = claim < proof->scenario->claims.count;
    const Sighting *sighting = is_claim ? &proof->sightings[claim] : &proof->mishap;
    int64_t found = sighting->found ? (int64_t)sighting->tick : NOT_SEEN;
    require(found == tick, arena_format(shelf->arena, "tick %d, not %d, for %s", (int)tick, (int)found,
                                        is_claim ? proof->scenario->claims.items[claim]->text : "a fault"));
    require(!sighting->found || witness_passes(shelf, proof, claim), "the run's scenario to pass");
}

int main(int argc, char **argv) {
    require(argc == 2, "one scenario");
    Arena arena = {0};
    Enumeration all = {.arena = &arena, .fault_tick = NOT_SEEN};
    Shelf shelf = {.arena = &arena};
    all.scenario = read_scenario(&shelf, argv[1], NULL);
    uint32_t claims = all.scenario->claims.count;
    require(all.scenario->bounded && all.scenario->measures.count == 1, "a `within` and one measure");
    require(claims <= MOST_CLAIMS && all.scenario->explorations.count < MOST_CLAIMS, "fewer lines");
    all.measure = all.scenario->measures.items[0]->value;
    if (!play_all_runs(&all)) return EXIT_TOO_LARGE;

    const Scenario *asked = read_scenario(&shelf, arena_format(&arena, "%s.asked", argv[1]), with_value_claims(&all));
    const Proof *proof = prove(&arena, asked, asked->tables->bytecode, (ProofOptions){0});
    require(proof->ending == ENDING_COMPLETE, "a complete search");
    for (uint32_t i = 0; i < claims; i++) compare(&shelf, proof, i, all.claim_ticks[i]);
    for (uint32_t i = 0; i < all.values.count; i++) compare(&shelf, proof, claims + i, all.values.items[i]->tick);
    compare(&shelf, proof, asked->claims.count, all.fault_tick);
    printf("%u values in %u states\n", all.values.count, (unsigned)proof->states);
    arena_free(&arena);
    return 0;
}
