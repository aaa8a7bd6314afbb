/* The operators. Each is a recipe that says what a state is and how it moves; dfa_build finds the states that can be
 * reached, and minimises. Choice and intersection run two automata side by side. Sequence and repetition track the set
 * of places in a chain of automata that the input so far can have led to. */
#include "check/pattern_automaton.h"

#include <stdlib.h>

#include "base/map.h"

static int compare_ids(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/* Most steps keep a set in order, so look before sorting. */
static void make_set(Workshop *workshop, Ids *ids) {
    enum { COST_OF_SORTING_ONE = 6 };
    uint32_t ordered = 1;
    while (ordered < ids->count && ids->items[ordered - 1] < ids->items[ordered]) ordered++;
    if (ordered >= ids->count) return;
    workshop_pay(workshop, (uint64_t)ids->count * COST_OF_SORTING_ONE);
    qsort(ids->items, ids->count, sizeof *ids->items, compare_ids);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < ids->count; i++) {
        if (ids->items[i] != ids->items[kept - 1]) ids->items[kept++] = ids->items[i];
    }
    ids->count = kept;
}

typedef struct Found {
    uint32_t number;
    Ids list;
} Found;

static uint32_t number_of(Workshop *workshop, Map *states, Ids list) {
    size_t size = list.count * sizeof *list.items;
    Found *found = map_get_bytes(states, list.items, size);
    if (found) return found->number;
    workshop_pay(workshop, COST_OF_STATE + list.count);
    found = NEW(workshop->arena, Found);
    *found = (Found){states->entries.count, {arena_copy(workshop->arena, list.items, size), list.count, list.count}};
    map_put_bytes(workshop->arena, states, found->list.items, size, found);
    return found->number;
}

const Dfa *dfa_build(Workshop *workshop, const Recipe *recipe, Ids start) {
    Map states = {0};
    Ids next = {0};
    Ids to = {0};
    VEC(bool) accepts = {0};
    number_of(workshop, &states, start);
    for (uint32_t state = 0; state < states.entries.count; state++) {
        const Found *from = states.entries.items[state].value;
        PUSH(workshop->arena, accepts, recipe->accepts(recipe, from->list));
        for (uint32_t symbol = 0; symbol < workshop->symbols; symbol++) {
            to.count = 0;
            recipe->step(recipe, workshop->arena, from->list, symbol, &to);
            if (!workshop_pay(workshop, COST_OF_MOVE + (from->list.count + to.count) / 2)) return NULL;
            if (recipe->is_set) make_set(workshop, &to);
            if (recipe->prune) recipe->prune(recipe, &to);
            PUSH(workshop->arena, next, number_of(workshop, &states, to));
        }
    }
    return dfa_minimise(workshop, &(Dfa){accepts.count, workshop->symbols, DFA_NONE, next.items, accepts.items});
}

/* No state accepts, and every move leads to the last. */
static Dfa blank(Workshop *workshop, uint32_t count) {
    Dfa dfa = {count, workshop->symbols, DFA_NONE, NEW_ARRAY(workshop->arena, uint32_t, count * workshop->symbols),
               NEW_ARRAY(workshop->arena, bool, count)};
    for (uint32_t cell = 0; cell < count * workshop->symbols; cell++) dfa.next[cell] = count - 1;
    return dfa;
}

const Dfa *dfa_nothing(Workshop *workshop) {
    Dfa dfa = blank(workshop, 1);
    return dfa_minimise(workshop, &dfa);
}

static const Dfa *empty_sequence(Workshop *workshop) {
    Dfa dfa = blank(workshop, 2);
    dfa.accepts[0] = true;
    return dfa_minimise(workshop, &dfa);
}

const Dfa *dfa_symbol(Workshop *workshop, uint32_t symbol) {
    Dfa dfa = blank(workshop, 3);
    dfa.next[symbol] = 1;
    dfa.accepts[1] = true;
    return dfa_minimise(workshop, &dfa);
}

typedef struct Pair {
    Recipe recipe;
    const Dfa *a, *b;
    bool needs_both;
} Pair;

static void pair_step(const Recipe *recipe, Arena *arena, Ids from, uint32_t symbol, Ids *to) {
    const Pair *pair = (const Pair *)recipe;
    uint32_t a = dfa_next(pair->a, from.items[0], symbol);
    uint32_t b = dfa_next(pair->b, from.items[1], symbol);
    PUSH(arena, *to, a);
    PUSH(arena, *to, b);
}

static bool pair_accepts(const Recipe *recipe, Ids state) {
    const Pair *pair = (const Pair *)recipe;
    bool a = pair->a->accepts[state.items[0]];
    bool b = pair->b->accepts[state.items[1]];
    return pair->needs_both ? a && b : a || b;
}

static const Dfa *side_by_side(Workshop *workshop, const Dfa *a, const Dfa *b, bool needs_both) {
    Pair pair = {{.step = pair_step, .accepts = pair_accepts}, a, b, needs_both};
    return a && b ? dfa_build(workshop, &pair.recipe, (Ids){(uint32_t[]){0, 0}, 2, 2}) : NULL;
}

const Dfa *dfa_either(Workshop *workshop, const Dfa *a, const Dfa *b) {
    return side_by_side(workshop, a, b, false);
}

const Dfa *dfa_both(Workshop *workshop, const Dfa *a, const Dfa *b) {
    return side_by_side(workshop, a, b, true);
}

/* A place in a chain is a link's number, shifted, and a state of that link. */
typedef struct Chain {
    Recipe recipe;
    const Dfa *const *links;
    uint32_t length;
    uint32_t needed; /* links that must be passed; at least 1 */
    bool loops;      /* the last link may be passed again and again */
    uint32_t shift;
} Chain;

/* Adds the start of a link, and of those after it that need no input to reach. Returns the first link not added. */
static uint32_t enter_link(const Chain *chain, Arena *arena, uint32_t link, Ids *places) {
    while (link < chain->length) {
        PUSH(arena, *places, link << chain->shift);
        if (!chain->links[link++]->accepts[0]) break;
    }
    return link;
}

static uint32_t state_at(const Chain *chain, uint32_t place) {
    return place & ((1U << chain->shift) - 1);
}

static void chain_step(const Recipe *recipe, Arena *arena, Ids from, uint32_t symbol, Ids *to) {
    const Chain *chain = (const Chain *)recipe;
    uint32_t unentered = 0;
    for (uint32_t i = 0; i < from.count; i++) {
        uint32_t link = from.items[i] >> chain->shift;
        const Dfa *dfa = chain->links[link];
        uint32_t state = dfa_next(dfa, state_at(chain, from.items[i]), symbol);
        if (state != dfa->dead) PUSH(arena, *to, link << chain->shift | state);
        if (!dfa->accepts[state]) continue;
        if (link + 1 >= unentered) unentered = enter_link(chain, arena, link + 1, to);
        if (link + 1 == chain->length && chain->loops) enter_link(chain, arena, link, to);
    }
}

static bool chain_accepts(const Recipe *recipe, Ids places) {
    const Chain *chain = (const Chain *)recipe;
    for (uint32_t i = 0; i < places.count; i++) {
        uint32_t link = places.items[i] >> chain->shift;
        if (link + 1 >= chain->needed && chain->links[link]->accepts[state_at(chain, places.items[i])]) return true;
    }
    return false;
}

static const Dfa *build_chain(Workshop *workshop, Chain chain) {
    chain.recipe = (Recipe){.step = chain_step, .accepts = chain_accepts, .is_set = true};
    for (uint32_t link = 0; link < chain.length; link++) {
        if (!chain.links[link]) return NULL;
        while (chain.links[link]->count > 1U << chain.shift) chain.shift++;
    }
    if ((uint64_t)chain.length << chain.shift > UINT32_MAX) return NULL;
    Ids start = {0};
    enter_link(&chain, workshop->arena, 0, &start);
    return dfa_build(workshop, &chain.recipe, start);
}

const Dfa *dfa_sequence(Workshop *workshop, const Dfa *const *parts, uint32_t count) {
    return build_chain(workshop, (Chain){.links = parts, .length = count, .needed = count});
}

const Dfa *dfa_repeat(Workshop *workshop, const Dfa *body, uint32_t least, uint32_t most) {
    if (!most) return empty_sequence(workshop);
    Chain chain = {.needed = least ? least : 1, .loops = most == UINT32_MAX};
    chain.length = chain.loops ? chain.needed : most;
    if (!workshop_pay(workshop, (uint64_t)chain.length * COST_OF_STATE)) return NULL;
    const Dfa **links = NEW_ARRAY(workshop->arena, const Dfa *, chain.length);
    for (uint32_t link = 0; link < chain.length; link++) links[link] = body;
    chain.links = links;
    const Dfa *some = most == 1 ? body : build_chain(workshop, chain);
    return least ? some : dfa_either(workshop, some, empty_sequence(workshop));
}
