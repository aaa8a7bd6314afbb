#include "recording/facts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "pda/snapshot.h"

enum { MOST_SHOWN = 10 };

typedef struct Fact {
    pda_entity entity;
    uint32_t order;
    const char *field, *values[2]; /* NULL where that save lacks it */
} Fact;

typedef struct Facts {
    Arena *arena;
    Map by_name;
    VEC(Fact *) all;
    int side;
} Facts;

/* A field that comes twice in one save is matched with the other's in turn. */
static void add_fact(void *user, pda_entity entity, const char *field, const char *value) {
    Facts *facts = user;
    Fact *fact = NULL;
    for (uint32_t turn = 0; !fact || fact->values[facts->side]; turn++) {
        const char *key = arena_format(facts->arena, "%" PRId64 " %u %s", entity, turn, field);
        fact = map_get(&facts->by_name, key);
        if (fact) continue;
        fact = NEW(facts->arena, Fact);
        *fact = (Fact){entity, facts->all.count, key + strlen(key) - strlen(field), {NULL, NULL}};
        map_put(facts->arena, &facts->by_name, key, fact);
        PUSH(facts->arena, facts->all, fact);
    }
    fact->values[facts->side] = arena_string(facts->arena, value, strlen(value));
}

static int64_t rank(const Fact *fact) {
    return fact->entity ? (int64_t)pda_slot(fact->entity) : -1;
}

static int by_slot(const void *a, const void *b) {
    const Fact *left = *(Fact *const *)a, *right = *(Fact *const *)b;
    int64_t order = rank(left) != rank(right) ? rank(left) - rank(right) : (int64_t)left->order - right->order;
    return (order > 0) - (order < 0);
}

static void print_fact(const Cast *cast, const Fact *fact, FILE *out) {
    const char *name = fact->entity ? cast_given_name(cast, fact->entity) : "the world";
    if (name)
        fprintf(out, "  %s", name);
    else
        fprintf(out, "  entity #%u", pda_slot(fact->entity));
    fprintf(out, ", %s: %s against %s\n", fact->field, fact->values[0] ? fact->values[0] : "nothing",
            fact->values[1] ? fact->values[1] : "nothing");
}

uint32_t facts_compare(const Cast *cast, const FileBytes saves[2], const char *heading, FILE *out, pda_status *status) {
    Facts facts = {.arena = cast->arena};
    for (*status = PDA_OK; facts.side < 2 && *status == PDA_OK; facts.side++)
        *status = pda_list_snapshot(saves[facts.side].bytes, saves[facts.side].size, NULL, add_fact, &facts);
    if (*status != PDA_OK || !facts.all.count) return 0;
    qsort(facts.all.items, facts.all.count, sizeof(Fact *), by_slot);
    uint32_t count = 0;
    EACH (Fact, fact, facts.all) {
        if (fact->values[0] && fact->values[1] && strcmp(fact->values[0], fact->values[1]) == 0) continue;
        if (!count) fprintf(out, "%s\n", heading);
        if (count++ < MOST_SHOWN) print_fact(cast, fact, out);
    }
    if (count > MOST_SHOWN) fprintf(out, "  and %u more\n", count - MOST_SHOWN);
    return count;
}
