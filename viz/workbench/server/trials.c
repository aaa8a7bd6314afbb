/* Runs the folder's scenarios with coverage, and proves one scenario's claims, on the text in the editor. */
#include <string.h>

#include "coverage/counts.h"
#include "prove/prove.h"
#include "scenario/player.h"
#include "workspace.h"

/* Small enough to end within the request's time. `pdac prove` goes further. */
enum { PROOF_STATES = 1000000, PROOF_MEGABYTES = 1024 };

static void add_failure(json_t *failures, Arena *arena, Span span, const char *message) {
    json_array_append_new(failures, json_pack("{s:o,s:s}", "place", place_json(arena, span), "message", message));
}

static void play(const Scenario *scenario, Coverage *coverage, json_t *failures) {
    Arena arena = {0};
    Player player;
    player_open(&player, &arena, scenario, scenario->tables->bytecode);
    if (player.stage.world) coverage_watch(coverage, scenario->tables->model, player.stage.world);
    while (player_step(&player)) continue;
    EACH (Failure, missed, player.failures)
        add_failure(failures, &arena, missed->span,
                    arena_format(&arena, "at %ut expected %s, but %s", missed->tick, missed->expected, missed->actual));
    player_close(&player);
    arena_free(&arena);
}

static json_t *test_one(const Request *request, Shelf *shelf, Coverage *coverage, const char *path) {
    Diagnostics diagnostics = {.arena = request->arena};
    const Scenario *scenario = workspace_scenario(&diagnostics, request, shelf, path);
    json_t *failures = json_array();
    EACH (Diagnostic, diagnostic, diagnostics.all)
        if (diagnostic->severity == SEVERITY_ERROR)
            add_failure(failures, request->arena, diagnostic->span, diagnostic->message);
    if (!scenario && !diagnostics.errors) add_failure(failures, request->arena, (Span){0}, "it cannot be read");
    bool is_proof = scenario && scenario->claims.count;
    if (scenario && !is_proof) play(scenario, coverage, failures);
    return json_pack("{s:s,s:b,s:o}", "path", path, "proof", is_proof, "failures", failures);
}

/* The places of the states and transitions that some scenario exercised. */
static json_t *exercised_json(Arena *arena, const Coverage *coverage) {
    json_t *places = json_array();
    for (uint32_t i = 0; i < coverage->files.entries.count; i++) {
        const CoveredFile *file = coverage->files.entries.items[i].value;
        EACH (Spot, spot, file->spots)
            if (spot->hits) json_array_append_new(places, place_json(arena, spot->span));
    }
    return places;
}

json_t *answer_test(const Request *request) {
    Shelf shelf = workspace_shelf(request->arena, request);
    Coverage *coverage = coverage_new(request->arena);
    json_t *results = json_array();
    Names files = workspace_list(request->arena, request->setup);
    EACH (const char, path, files)
        if (file_kind(path) == FILE_SCENARIO) json_array_append_new(results, test_one(request, &shelf, coverage, path));
    return json_pack("{s:o,s:o}", "results", results, "exercised", exercised_json(request->arena, coverage));
}

/* The `tables` line of a scenario that is to lie beside this one. */
static const char *tables_as_written(Arena *arena, const Scenario *scenario) {
    const char *folder = path_folder(arena, scenario->source->path), *path = scenario->tables->path;
    return path_is_inside(folder, path) ? path + strlen(folder) + (folder[1] != 0) : path;
}

static json_t *finding_json(Arena *arena, const Proof *proof, uint32_t index, const char *text, Verdict verdict) {
    static const char *const verdicts[] = {"holds", "fails", "unknown"};
    const Sighting *run = index < proof->scenario->claims.count ? &proof->sightings[index] : &proof->mishap;
    const char *witness =
        run->found ? witness_text(arena, proof, index, tables_as_written(arena, proof->scenario)) : NULL;
    return json_pack("{s:s,s:s,s:i,s:s*}", "text", text, "verdict", verdicts[verdict], "tick", (int)run->tick,
                     "witness", witness);
}

json_t *answer_prove(const Request *request) {
    Arena *arena = request->arena;
    Shelf shelf = workspace_shelf(request->arena, request);
    Diagnostics diagnostics = {.arena = arena};
    const Scenario *scenario = workspace_scenario(&diagnostics, request, &shelf, member_text(request->body, "path"));
    if (!scenario) return refusal("The scenario or its tables have errors. Mend them first.");
    if (!scenario->claims.count)
        return refusal("There is nothing to prove. Add a line such as `never a.hp < 0`, and `explore` lines for what "
                       "players may do.");
    const Proof *proof = prove(arena, scenario, scenario->tables->bytecode,
                               (ProofOptions){.max_states = PROOF_STATES, .max_megabytes = PROOF_MEGABYTES});
    if (proof->error) return refusal("%s", proof->error);
    json_t *findings = json_array();
    for (uint32_t i = 0; i < scenario->claims.count; i++)
        json_array_append_new(findings,
                              finding_json(arena, proof, i, scenario->claims.items[i]->text, claim_verdict(proof, i)));
    if (proof->mishap.found)
        json_array_append_new(findings,
                              finding_json(arena, proof, scenario->claims.count, proof->mishap_text, VERDICT_FAILS));
    return json_pack("{s:o,s:I}", "findings", findings, "states", (json_int_t)proof->states);
}
