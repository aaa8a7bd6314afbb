/* What a search's findings come to, and how they are told. */
#include <inttypes.h>

#include "prove/prove.h"

static const char *const VERDICTS[] = {"holds", "fails", "unknown"};

Verdict claim_verdict(const Proof *proof, uint32_t claim) {
    bool found = proof->sightings[claim].found;
    if (!found && proof->ending != ENDING_COMPLETE) return VERDICT_UNKNOWN;
    return found == (proof->scenario->claims.items[claim]->kind == CLAIM_POSSIBLE) ? VERDICT_HOLDS : VERDICT_FAILS;
}

Verdict proof_verdict(const Proof *proof) {
    Verdict verdict = proof->mishap.found || proof->error ? VERDICT_FAILS : VERDICT_HOLDS;
    for (uint32_t i = 0; i < proof->scenario->claims.count && verdict != VERDICT_FAILS; i++)
        if (claim_verdict(proof, i) != VERDICT_HOLDS) verdict = claim_verdict(proof, i);
    return verdict;
}

static void print_sighting(const Sighting *sighting, const char *witness, FILE *out) {
    fprintf(out, "   # at %ut", sighting->tick);
    if (witness) fprintf(out, ": %s", witness);
}

/* What a verdict that rests on a complete search does not cover. */
static void print_scope(const Scenario *scenario, FILE *out) {
    uint32_t finest = UINT32_MAX, coarsest = 1;
    EACH (Exploration, exploration, scenario->explorations) {
        if (exploration->every < finest) finest = exploration->every;
        if (exploration->every > coarsest) coarsest = exploration->every;
    }
    if (scenario->bounded) fprintf(out, "   # within %ut", scenario->within);
    if (coarsest == 1) return;
    fprintf(out, "%s with calls only every ", scenario->bounded ? "," : "   #");
    if (finest != coarsest) fprintf(out, "%ut to ", finest);
    fprintf(out, "%ut", coarsest);
}

static const char *ending_text(Ending ending) {
    switch (ending) {
    case ENDING_COMPLETE: return "every run was tried";
    case ENDING_DECIDED: return "every claim was decided";
    case ENDING_STATES: return "stopped by --max-states";
    case ENDING_MEMORY: return "stopped by the memory limit";
    case ENDING_INTERRUPTED: return "interrupted";
    case ENDING_ERROR: break;
    }
    return "stopped by an error";
}

static void print_ending(const Proof *proof, FILE *out) {
    const Span *now = proof->raw_now ? &proof->raw_now->span : NULL;
    fprintf(out, "%" PRIu64 " state%s, up to %ut: %s\n", proof->states, proof->states == 1 ? "" : "s", proof->tick,
            ending_text(proof->ending));
    if (proof->error) fprintf(out, "%s: error: %s\n", proof->scenario->source->path, proof->error);
    if (proof_verdict(proof) != VERDICT_UNKNOWN) return;
    if (now && !proof->scenario->bounded)
        fprintf(out, "hint: %s:%u computes with `now`, so no state comes twice; add a `within` line\n",
                now->source->path, span_line(*now));
    else
        fputs("hint: explore fewer calls, or give them an `every`, or end the runs sooner with `within`\n", out);
}

void proof_print(const Proof *proof, const char *const *witnesses, FILE *out) {
    uint32_t claims = proof->scenario->claims.count;
    for (uint32_t i = 0; i < claims; i++) {
        fprintf(out, "%s %s", VERDICTS[claim_verdict(proof, i)], proof->scenario->claims.items[i]->text);
        if (proof->sightings[i].found)
            print_sighting(&proof->sightings[i], witnesses ? witnesses[i] : NULL, out);
        else if (proof->ending == ENDING_COMPLETE)
            print_scope(proof->scenario, out);
        fputc('\n', out);
    }
    if (proof->mishap.found) {
        fprintf(out, "%s %s", VERDICTS[VERDICT_FAILS], proof->mishap_text);
        print_sighting(&proof->mishap, witnesses ? witnesses[claims] : NULL, out);
        fputc('\n', out);
    }
    print_ending(proof, out);
}

bool prove_test(const Scenario *scenario, const pda_tables *tables, FILE *out) {
    Arena arena = {0};
    const Proof *proof = prove(&arena, scenario, tables, (ProofOptions){0});
    bool holds = proof_verdict(proof) == VERDICT_HOLDS;
    if (!holds) proof_print(proof, NULL, out);
    arena_free(&arena);
    return holds;
}
