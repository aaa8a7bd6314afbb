/* The words that a pattern matches, with its rules unfolded to their depths. */
#pragma once
#include "check/pattern.h"
#include "check/pattern_automaton.h"
#include "check/pattern_syntax.h"

typedef struct Rule {
    const RuleSource *source;
    PatternSyntax syntax;
    uint32_t id;
    /* Rules that can reach one another form a circle. Only their nesting matters to one another. */
    uint32_t circle, circle_size, place_in_circle;
} Rule;

/* `heard` holds every input that the pattern or its rules name, and an input's place there is its symbol. */
const Dfa *pattern_language(Workshop *workshop, const PatternSyntax *pattern, Inputs heard);
