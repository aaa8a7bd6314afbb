/* What a rule matches depends on how deep it and the other rules of its circle are already nested. Each such use is
 * built once, after the uses inside it. They wait on a list of our own, so recursion follows only the height of one
 * text, however deep the rules go. */
#include "check/pattern_language.h"

/* A rule at one nesting, or the pattern itself. */
typedef struct Use {
    const PatternSyntax *syntax;
    const Rule *rule;
    const uint32_t *key; /* the rule's id, then how often each rule of its circle is open, this use included */
    const Dfa *language;
    bool opened; /* the uses inside it have been listed */
} Use;

typedef struct Unfolder {
    Workshop *workshop;
    Map symbols; /* an input's name to its Dfa */
    Map uses;
    Use too_deep;
    VEC(Use *) waiting;
} Unfolder;

static Use *use_inside(Unfolder *unfolder, const Use *outer, const Rule *rule) {
    Arena *arena = unfolder->workshop->arena;
    size_t size = (1 + rule->circle_size) * sizeof(uint32_t);
    workshop_pay(unfolder->workshop, COST_OF_STATE + size);
    bool recursive = outer->rule && outer->rule->circle == rule->circle;
    uint32_t *key = recursive ? arena_copy(arena, outer->key, size) : arena_alloc(arena, size);
    key[0] = rule->id;
    if (++key[1 + rule->place_in_circle] > rule->source->depth) return &unfolder->too_deep;
    Use *use = map_get_bytes(&unfolder->uses, key, size);
    if (use) return use;
    use = NEW(arena, Use);
    *use = (Use){.syntax = &rule->syntax, .rule = rule, .key = key};
    map_put_bytes(arena, &unfolder->uses, key, size, use);
    return use;
}

static const Dfa *build_term(Unfolder *unfolder, const Use *use, const Term *term);

static const Dfa *build_sequence(Unfolder *unfolder, const Use *use, Terms parts) {
    const Dfa **links = NEW_ARRAY(unfolder->workshop->arena, const Dfa *, parts.count);
    for (uint32_t i = 0; i < parts.count; i++) links[i] = build_term(unfolder, use, parts.items[i]);
    return dfa_sequence(unfolder->workshop, links, parts.count);
}

/* By halves, so that a long list of choices is not rebuilt once for each. */
static const Dfa *build_side_by_side(Unfolder *unfolder, const Use *use, TermKind kind, Term *const *parts,
                                     uint32_t count) {
    if (count == 1) return build_term(unfolder, use, parts[0]);
    const Dfa *first = build_side_by_side(unfolder, use, kind, parts, count / 2);
    const Dfa *second = build_side_by_side(unfolder, use, kind, parts + count / 2, count - count / 2);
    return (kind == TERM_BOTH ? dfa_both : dfa_either)(unfolder->workshop, first, second);
}

static const Dfa *build_term(Unfolder *unfolder, const Use *use, const Term *term) {
    if (!workshop_pay(unfolder->workshop, 1)) return NULL;
    switch (term->kind) {
    case TERM_NAME:
        return term->rule ? use_inside(unfolder, use, term->rule)->language : map_get(&unfolder->symbols, term->name);
    case TERM_SEQUENCE: return build_sequence(unfolder, use, term->parts);
    case TERM_REPEAT:
        return dfa_repeat(unfolder->workshop, build_term(unfolder, use, term->parts.items[0]), term->least, term->most);
    default: return build_side_by_side(unfolder, use, term->kind, term->parts.items, term->parts.count);
    }
}

static void open_use(Unfolder *unfolder, Use *use) {
    use->opened = true;
    EACH (Term, name, use->syntax->names) {
        if (!workshop_pay(unfolder->workshop, 1)) return;
        if (name->rule) PUSH(unfolder->workshop->arena, unfolder->waiting, use_inside(unfolder, use, name->rule));
    }
}

const Dfa *pattern_language(Workshop *workshop, const PatternSyntax *pattern, Inputs heard) {
    Unfolder unfolder = {.workshop = workshop, .too_deep.language = dfa_nothing(workshop)};
    for (uint32_t i = 0; i < heard.count && workshop->budget >= 0; i++) {
        map_put(workshop->arena, &unfolder.symbols, heard.items[i]->decl.name, (void *)dfa_symbol(workshop, i));
    }
    Use whole = {.syntax = pattern};
    PUSH(workshop->arena, unfolder.waiting, &whole);
    while (unfolder.waiting.count && workshop->budget >= 0) {
        Use *use = unfolder.waiting.items[unfolder.waiting.count - 1];
        if (use->language) {
            unfolder.waiting.count--;
        } else if (!use->opened) {
            open_use(&unfolder, use);
        } else {
            use->language = build_term(&unfolder, use, use->syntax->root);
            if (!use->language) return NULL;
        }
    }
    return whole.language;
}
