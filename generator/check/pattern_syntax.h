/* The text of a pattern or a rule, as a tree. */
#pragma once
#include "base/diagnostics.h"
#include "model/model.h"

#define TERM_UNBOUNDED UINT32_MAX

typedef enum TermKind { TERM_NAME, TERM_EITHER, TERM_BOTH, TERM_SEQUENCE, TERM_REPEAT } TermKind;

typedef VEC(struct Term *) Terms;

typedef struct Term {
    TermKind kind;
    uint32_t height;
    Terms parts;
    uint32_t least, most; /* of a repeat */
    const char *name;
    Span span;    /* of a name */
    Input *input; /* a name is resolved to one of these two */
    struct Rule *rule;
} Term;

typedef struct PatternSyntax {
    Term *root; /* NULL after a fault */
    Terms names;
    bool anchored;
} PatternSyntax;

/* Reports the first fault. A rule may not be anchored. */
PatternSyntax pattern_parse(Diagnostics *diagnostics, const Snippet *text, bool is_rule);
