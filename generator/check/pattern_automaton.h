/* Deterministic automata, and the operators of patterns on them. Every result is minimal, so an automaton is never
 * larger than its language demands. All work is paid for from a budget: once that is spent every operator gives NULL,
 * as it does for a NULL operand. */
#pragma once
#include <stdbool.h>

#include "base/vec.h"

#define DFA_NONE UINT32_MAX

/* It starts in state 0, and every state has a move for every symbol. */
typedef struct Dfa {
    uint32_t count, symbols;
    uint32_t dead;  /* the state from which nothing is accepted, or DFA_NONE */
    uint32_t *next; /* [state * symbols + symbol] */
    bool *accepts;
} Dfa;

typedef struct Workshop {
    Arena *arena; /* the budget bounds its size too */
    uint32_t symbols;
    int64_t budget;
} Workshop;

/* What things cost. The unit is one step of one partial match. */
enum { COST_OF_MOVE = 16, COST_OF_STATE = 32, COST_OF_AUTOMATON = 256 };

/* False once the budget is spent. */
static inline bool workshop_pay(Workshop *workshop, uint64_t cost) {
    workshop->budget -= (int64_t)cost;
    return workshop->budget >= 0;
}

static inline uint32_t dfa_next(const Dfa *dfa, uint32_t state, uint32_t symbol) {
    return dfa->next[(size_t)state * dfa->symbols + symbol];
}

const Dfa *dfa_nothing(Workshop *workshop);
const Dfa *dfa_symbol(Workshop *workshop, uint32_t symbol);
const Dfa *dfa_either(Workshop *workshop, const Dfa *a, const Dfa *b);
const Dfa *dfa_both(Workshop *workshop, const Dfa *a, const Dfa *b);
const Dfa *dfa_sequence(Workshop *workshop, const Dfa *const *parts, uint32_t count);
/* `most` is UINT32_MAX for no bound. */
const Dfa *dfa_repeat(Workshop *workshop, const Dfa *body, uint32_t least, uint32_t most);
/* Finds a language's words in a stream: its one accepting state is entered at the earliest end of a match, and state 0
 * is no progress. The language has words, but not the empty one. */
const Dfa *dfa_matcher(Workshop *workshop, const Dfa *language, bool anchored);

/* What the operators are built from. */

/* Describes an automaton whose states are lists of numbers. `step` appends to `to`. */
typedef struct Recipe Recipe;
struct Recipe {
    void (*step)(const Recipe *recipe, Arena *arena, Ids from, uint32_t symbol, Ids *to);
    bool (*accepts)(const Recipe *recipe, Ids state);
    bool is_set; /* order and repetition in a list mean nothing */
    /* If set, drops from a sorted set what makes no difference. */
    void (*prune)(const Recipe *recipe, Ids *state);
};

const Dfa *dfa_build(Workshop *workshop, const Recipe *recipe, Ids start);
/* The states of the result are numbered breadth first. */
const Dfa *dfa_minimise(Workshop *workshop, const Dfa *dfa);

/* The moves turned round: `from[first[m]]` up to `from[first[m + 1]]` lead to the state and by the symbol of cell m. */
typedef struct Arrivals {
    uint32_t *first, *from;
} Arrivals;
Arrivals dfa_arrivals(Arena *arena, const Dfa *dfa);
