/* Patterns and rules, compiled to minimal automata. */
#pragma once
#include "model/model.h"
#include "parse/syntax.h"

typedef struct RuleSource {
    const char *name;
    Span span;
    const Snippet *is;
    uint32_t depth;
} RuleSource;

typedef struct PatternSource {
    Input *input; /* its `pattern` exists and holds `text` and the gap; the automaton is filled in here */
    const Snippet *text;
} PatternSource;

typedef VEC(RuleSource *) RuleSources;
typedef VEC(PatternSource *) PatternSources;

/* Needs the model's inputs with their parameters. Also checks that each input which can complete a pattern supplies
 * the pattern's parameters that have no default, and that parameters of one name have one type. */
void check_patterns(Model *model, Diagnostics *diagnostics, RuleSources rules, PatternSources patterns);
