/* From the words that a pattern matches to the automaton that finds them in a stream. The language is first cut off at
 * the earliest end of each word. An anchored matcher is that, starting afresh where it would die. Any other tracks the
 * set of all partial matches, less those that cannot fire sooner than another: without that, `a (a | b){20}` would pass
 * through a million sets on its way to 21 states. */
#include "check/pattern_automaton.h"

/* Comparing partial matches is quadratic, so it is done only up to these sizes. The result is the same without it. */
enum { MOST_PAIR_MOVES = 4 * 1024 * 1024, MOST_COMPARED = 24 };

typedef struct Search {
    Recipe recipe;
    const Dfa *dfa;
    uint32_t fired;    /* the accepting state */
    const bool *beats; /* [p * count + q]: on some inputs, p fires and q has not */
} Search;

static Dfa copy_of(Arena *arena, const Dfa *dfa) {
    Dfa copy = *dfa;
    copy.next = arena_copy(arena, dfa->next, (size_t)dfa->count * dfa->symbols * sizeof *dfa->next);
    return copy;
}

/* Once it accepts, it accepts whatever follows. */
static const Dfa *stop_at_earliest_end(Workshop *workshop, const Dfa *language) {
    Dfa dfa = copy_of(workshop->arena, language);
    for (uint32_t cell = 0; cell < dfa.count * dfa.symbols; cell++) {
        if (dfa.accepts[cell / dfa.symbols]) dfa.next[cell] = cell / dfa.symbols;
    }
    return dfa_minimise(workshop, &dfa);
}

static const Dfa *restart_when_dead(Workshop *workshop, const Dfa *earliest) {
    Dfa dfa = copy_of(workshop->arena, earliest);
    for (uint32_t cell = 0; cell < dfa.count * dfa.symbols; cell++) {
        if (dfa.next[cell] == dfa.dead) dfa.next[cell] = 0;
    }
    return dfa_minimise(workshop, &dfa);
}

typedef struct Race {
    const Dfa *dfa;
    Arrivals arrivals;
    bool *beats;
    Ids fresh; /* pairs whose predecessors are yet to be marked */
} Race;

static void mark_winner(Race *race, uint32_t winner, uint32_t loser) {
    uint32_t pair = winner * race->dfa->count + loser;
    if (!race->beats[pair]) race->fresh.items[race->fresh.count++] = pair;
    race->beats[pair] = true;
}

static void mark_predecessors(Race *race, uint32_t pair, uint32_t symbol) {
    const Dfa *dfa = race->dfa;
    const uint32_t *winners = &race->arrivals.first[pair / dfa->count * dfa->symbols + symbol];
    const uint32_t *losers = &race->arrivals.first[pair % dfa->count * dfa->symbols + symbol];
    for (uint32_t i = winners[0]; i < winners[1]; i++) {
        for (uint32_t j = losers[0]; j < losers[1]; j++) {
            mark_winner(race, race->arrivals.from[i], race->arrivals.from[j]);
        }
    }
}

static const bool *find_winners(Arena *arena, const Dfa *dfa, uint32_t fired) {
    uint32_t pairs = dfa->count * dfa->count;
    Race race = {
        dfa, dfa_arrivals(arena, dfa), NEW_ARRAY(arena, bool, pairs), {NEW_ARRAY(arena, uint32_t, pairs), 0, pairs}};
    for (uint32_t state = 0; state < dfa->count; state++) {
        if (state != fired) mark_winner(&race, fired, state);
    }
    while (race.fresh.count) {
        uint32_t pair = race.fresh.items[--race.fresh.count];
        for (uint32_t symbol = 0; symbol < dfa->symbols; symbol++) mark_predecessors(&race, pair, symbol);
    }
    return race.beats;
}

static bool is_outrun(const Search *search, uint32_t state, const Ids *rivals) {
    const bool *beats = search->beats + (size_t)state * search->dfa->count;
    for (uint32_t i = 0; i < rivals->count; i++) {
        if (rivals->items[i] != state && !beats[rivals->items[i]]) return true;
    }
    return false;
}

/* The automaton is minimal, so no two states outrun each other. */
static void drop_outrun(const Recipe *recipe, Ids *states) {
    if (states->count > MOST_COMPARED) return;
    uint32_t kept[MOST_COMPARED];
    uint32_t count = 0;
    for (uint32_t i = 0; i < states->count; i++) {
        if (!is_outrun((const Search *)recipe, states->items[i], states)) kept[count++] = states->items[i];
    }
    for (states->count = 0; states->count < count; states->count++) states->items[states->count] = kept[states->count];
}

/* A new match may start at every input, so state 0 is in every set without being listed. */
static void search_step(const Recipe *recipe, Arena *arena, Ids from, uint32_t symbol, Ids *to) {
    const Search *search = (const Search *)recipe;
    for (uint32_t i = 0; i <= from.count; i++) {
        uint32_t state = dfa_next(search->dfa, i ? from.items[i - 1] : 0, symbol);
        if (state == search->fired) to->count = 0;
        if (state && state != search->dfa->dead) PUSH(arena, *to, state);
        if (state == search->fired) return;
    }
}

static bool search_accepts(const Recipe *recipe, Ids states) {
    return states.count && states.items[0] == ((const Search *)recipe)->fired;
}

static const Dfa *start_anywhere(Workshop *workshop, const Dfa *earliest) {
    Search search = {.recipe = {.step = search_step, .accepts = search_accepts, .is_set = true}, .dfa = earliest};
    while (!earliest->accepts[search.fired]) search.fired++;
    uint64_t pair_moves = (uint64_t)earliest->count * earliest->count * earliest->symbols;
    if (pair_moves <= MOST_PAIR_MOVES) {
        if (!workshop_pay(workshop, pair_moves)) return NULL;
        search.beats = find_winners(workshop->arena, earliest, search.fired);
        search.recipe.prune = drop_outrun;
    }
    return dfa_build(workshop, &search.recipe, (Ids){0});
}

const Dfa *dfa_matcher(Workshop *workshop, const Dfa *language, bool anchored) {
    const Dfa *earliest = stop_at_earliest_end(workshop, language);
    if (!earliest) return NULL;
    return anchored ? restart_when_dead(workshop, earliest) : start_anywhere(workshop, earliest);
}
