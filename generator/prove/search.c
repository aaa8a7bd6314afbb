/* The search goes a tick at a time. From each moment of the frontier it plays one tick for every combination of
 * choices, and keeps the moments whose keys are new. So a state is first met on the earliest tick that allows it, with
 * the most time left before a `within`. */
#include <string.h>

#include "prove/key.h"
#include "prove/moment.h"
#include "prove/play.h"
#include "prove/prove.h"

enum { STEPS_BETWEEN_REPORTS = 1 << 16, MEGABYTE = 1 << 20, MOST_OUTCOMES = 16 };

typedef struct Choice {
    int64_t taken, count;
} Choice;

/* How a state was first reached. The first state is the empty world, and has none. */
typedef struct Link {
    uint32_t from, move;
} Link;

typedef struct Search {
    Arena *arena;
    Proof *proof;
    ProofOptions options;
    bool stopped;
    Play play;
    Keyer keyer;
    Budget budget;
    StringSet seen, moves;
    Buffer links;
    Buffer frontier, next; /* for each state in order: its claims' streaks, and its moment */
    Buffer moment, move;
    Buffer outcomes; /* the different moments that the state being left has led to so far */
    size_t outcome_starts[MOST_OUTCOMES];
    uint32_t outcome_count;
    uint32_t state;       /* the one being left */
    VEC(Choice) choices;  /* of the present step */
    uint32_t next_choice; /* those from here on are still to be asked for */
    uint32_t *streaks_before, *streaks;
    uint32_t undecided;
} Search;

static void stop(Search *search, Ending ending) {
    if (!search->stopped) search->proof->ending = ending;
    search->stopped = true;
}

static void stop_with_error(Search *search) {
    search->proof->error = search->play.stage.error;
    stop(search, ENDING_ERROR);
}

/* ---- Choices: they turn like an odometer, whose later wheels depend on the earlier ones ---- */

static int64_t choose(void *user, int64_t count) {
    Search *search = user;
    if (search->next_choice == search->choices.count) PUSH(search->arena, search->choices, (Choice){0, count});
    return search->choices.items[search->next_choice++].taken;
}

static bool turn_choices(Search *search) {
    for (; search->choices.count; search->choices.count--) {
        Choice *last = &search->choices.items[search->choices.count - 1];
        if (++last->taken < last->count) return true;
    }
    return false;
}

static uint32_t keep_move(Search *search) {
    search->move.size = 0;
    for (uint32_t i = 0; i < search->choices.count; i++) buffer_put(&search->move, search->choices.items[i].taken);
    return set_add(&search->moves, search->move.bytes, search->move.size);
}

/* ---- What a step shows ---- */

static void record_sighting(Search *search, Sighting *sighting) {
    const Link *links = (const Link *)(const void *)search->links.bytes;
    Ids moves = {0};
    *sighting = (Sighting){.found = true, .tick = search->proof->tick};
    for (uint32_t state = search->state; state; state = links[state].from)
        PUSH(search->arena, moves, links[state].move);
    while (moves.count) {
        size_t size = 0;
        const uint8_t *at = set_string(&search->moves, moves.items[--moves.count], &size), *end = at + size;
        while (at < end) PUSH(search->arena, sighting->choices, number_read(&at));
    }
    for (uint32_t i = 0; i < search->choices.count; i++)
        PUSH(search->arena, sighting->choices, search->choices.items[i].taken);
}

static bool check_claims(Search *search) {
    Proof *proof = search->proof;
    for (uint32_t i = 0; i < proof->scenario->claims.count; i++) {
        const Claim *claim = proof->scenario->claims.items[i];
        search->streaks[i] = proof->sightings[i].found ? 0 : search->streaks_before[i];
        if (proof->sightings[i].found) continue;
        if (!play_count_streak(&search->play, claim, &search->streaks[i])) return false;
        if (search->streaks[i] < claim->ticks) continue;
        record_sighting(search, &proof->sightings[i]);
        search->streaks[i] = 0;
        search->undecided--;
    }
    return true;
}

static void check_mishap(Search *search) {
    Proof *proof = search->proof;
    if (proof->mishap.found || (!search->play.fault && !search->play.missed)) return;
    record_sighting(search, &proof->mishap);
    proof->mishap_text = play_mishap(&search->play, search->arena);
}

/* ---- States ---- */

static bool is_last_tick(const Search *search) {
    const Scenario *scenario = search->proof->scenario;
    return scenario->bounded && search->proof->tick >= scenario->within;
}

/* Many calls change nothing, as a guard or a cooldown refuses them. A step that ends on the very bytes of an earlier
 * one from the same state can show nothing new, and needs neither a key nor a look at the claims. */
static bool take_new_outcome(Search *search) {
    Buffer *outcomes = &search->outcomes;
    size_t *starts = search->outcome_starts;
    if (search->outcome_count == MOST_OUTCOMES) outcomes->size = starts[--search->outcome_count];
    size_t start = starts[search->outcome_count] = outcomes->size;
    moment_take(&search->play.stage, outcomes);
    size_t size = outcomes->size - start;
    for (uint32_t i = 0; size && i < search->outcome_count; i++) {
        if (starts[i + 1] - starts[i] != size ||
            memcmp(outcomes->bytes + starts[i], outcomes->bytes + start, size) != 0)
            continue;
        outcomes->size = start;
        return false;
    }
    search->outcome_count++;
    return true;
}

static void add_state(Search *search) {
    Link link = {search->state, keep_move(search)};
    buffer_append(&search->links, &link, sizeof link);
    for (uint32_t i = 0; i < search->proof->scenario->claims.count; i++) buffer_put(&search->next, search->streaks[i]);
    moment_pack(&search->outcomes, search->outcome_starts[search->outcome_count - 1], &search->next);
    search->proof->states++;
}

static void add_state_if_new(Search *search) {
    size_t known = search->seen.count;
    keyer_take(&search->keyer, search->streaks);
    set_add(&search->seen, search->keyer.key.bytes, search->keyer.key.size);
    if (search->seen.count == known) return;
    if (search->proof->states < search->options.max_states)
        add_state(search);
    else
        stop(search, ENDING_STATES);
}

static void check_limits(Search *search) {
    const ProofOptions *options = &search->options;
    if (search->budget.spent) stop(search, ENDING_MEMORY);
    if (options->interrupted && *options->interrupted) stop(search, ENDING_INTERRUPTED);
}

static void step(Search *search) {
    moment_restore(&search->play.stage, &search->moment);
    search->next_choice = 0;
    bool played = play_tick(&search->play), is_new = played && take_new_outcome(search);
    if (!played || (is_new && !check_claims(search))) {
        stop_with_error(search);
        return;
    }
    check_mishap(search);
    if (is_new && !is_last_tick(search)) add_state_if_new(search);
    if (++search->proof->steps % STEPS_BETWEEN_REPORTS == 0 && search->options.progress)
        search->options.progress(search->proof);
    check_limits(search);
}

static void leave_state(Search *search, const uint8_t **at) {
    for (uint32_t i = 0; i < search->proof->scenario->claims.count; i++)
        search->streaks_before[i] = (uint32_t)number_read(at);
    moment_unpack(at, &search->moment);
    search->outcomes.size = search->outcome_count = 0;
    check_limits(search);
    for (bool more = true; more && !search->stopped; more = turn_choices(search)) step(search);
    search->state++;
}

static bool expects_more(const Proof *proof) {
    return proof->scenario->expectation_count && proof->tick < proof->scenario->last_tick;
}

static void search_tick(Search *search) {
    Buffer emptied = search->frontier;
    search->frontier = search->next;
    search->next = emptied;
    search->next.size = 0;
    const uint8_t *at = search->frontier.bytes, *end = at + search->frontier.size;
    while (at < end && !search->stopped) leave_state(search, &at);
    if (!search->next.size) stop(search, ENDING_COMPLETE);
    if (!search->undecided && !expects_more(search->proof)) stop(search, ENDING_DECIDED);
}

static void search_all(Search *search) {
    Budget *budget = &search->budget;
    Buffer *buffers[] = {&search->links,  &search->frontier, &search->next,
                         &search->moment, &search->outcomes, &search->move};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffers[i]->budget = budget;
    search->seen.strings.budget = search->moves.strings.budget = budget;
    keyer_open(&search->keyer, &search->play.stage, budget);
    search->proof->raw_now = search->keyer.horizons.raw_now;

    take_new_outcome(search);
    add_state(search);
    check_limits(search);
    for (uint32_t tick = 0; !search->stopped; tick++) {
        search->proof->tick = tick;
        search_tick(search);
    }

    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    set_free(&search->seen);
    set_free(&search->moves);
    keyer_close(&search->keyer);
}

Proof *prove(Arena *arena, const Scenario *scenario, const pda_tables *tables, ProofOptions options) {
    uint32_t claims = scenario->claims.count;
    Proof *proof = NEW(arena, Proof);
    *proof = (Proof){.scenario = scenario, .tables = tables, .ending = ENDING_ERROR};
    proof->sightings = NEW_ARRAY(arena, Sighting, claims);
    proof->error = play_refusal(arena, scenario);
    if (proof->error) return proof;

    if (!options.max_states || options.max_states > UINT32_MAX) options.max_states = UINT32_MAX;
    if (!options.max_megabytes) options.max_megabytes = PROOF_DEFAULT_MEGABYTES;
    Search search = {.arena = arena, .proof = proof, .options = options, .undecided = claims};
    search.budget.limit = options.max_megabytes < SIZE_MAX / MEGABYTE ? options.max_megabytes * MEGABYTE : SIZE_MAX;
    search.streaks_before = NEW_ARRAY(arena, uint32_t, claims);
    search.streaks = NEW_ARRAY(arena, uint32_t, claims);
    Chooser chooser = {.choose = choose, .is_exhaustive = true, .user = &search};
    if (play_open(&search.play, arena, scenario, tables, chooser))
        search_all(&search);
    else
        stop_with_error(&search);
    stage_close(&search.play.stage);
    return proof;
}
