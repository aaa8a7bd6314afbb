/* Checks rules and patterns, and gives each pattern input its automaton: parse, resolve the names, build the language
 * (pattern_language.c), turn that into a matcher (pattern_matcher.c). A pattern that uses a faulty rule is passed over
 * in silence. */
#include "check/pattern.h"

#include <string.h>

#include "base/graph.h"
#include "base/limits.h"
#include "check/pattern_language.h"

/* The work that one pattern may take, in the units of pattern_automaton.h. */
enum { FULL_BUDGET = 40 * 1000 * 1000, SMALL_BUDGET = FULL_BUDGET / 256 };

typedef struct Compiler {
    Arena *arena;
    Diagnostics *diagnostics;
    Map inputs, rules;
    Names known;
    /* After one pattern has spent its whole budget the rest get a small one, so that refusal stays quick. */
    bool exploded;
} Compiler;

static void report_unknown(Compiler *compiler, const Term *term) {
    Diagnostics *diagnostics = compiler->diagnostics;
    Diagnostic *fault =
        report(diagnostics, CODE_PATTERN_UNKNOWN_NAME, term->span, "unknown input or rule `%s`", term->name);
    if (!strcmp(term->name, "or")) {
        report_hint(diagnostics, fault, "write `|` between choices");
    } else if (!report_nearest(diagnostics, fault, term->name, compiler->known)) {
        report_hint(diagnostics, fault, "a pattern names declared <input>s and <rule>s, with spaces between them");
    }
}

static bool resolve_name(Compiler *compiler, Term *term) {
    term->input = map_get(&compiler->inputs, term->name);
    term->rule = map_get(&compiler->rules, term->name);
    if (term->rule || (term->input && !term->input->pattern)) return true;
    if (!term->input) {
        report_unknown(compiler, term);
        return false;
    }
    Diagnostic *fault = report(compiler->diagnostics, CODE_PATTERN_IN_PATTERN, term->span,
                               "`%s` is a pattern input, which a pattern cannot name", term->name);
    report_hint(compiler->diagnostics, fault, "give its pattern a name with <rule>, and use that rule in both");
    return false;
}

static PatternSyntax read_text(Compiler *compiler, const Snippet *text, bool is_rule) {
    if (!text) return (PatternSyntax){0};
    PatternSyntax syntax = pattern_parse(compiler->diagnostics, text, is_rule);
    EACH (Term, name, syntax.names) {
        if (!resolve_name(compiler, name)) syntax.root = NULL;
    }
    return syntax;
}

static void declare_rule(Compiler *compiler, Rule *rule) {
    const char *name = rule->source->name;
    const Input *input = map_get(&compiler->inputs, name);
    const Rule *earlier = map_get(&compiler->rules, name);
    if (input || earlier) {
        Diagnostic *fault = report(compiler->diagnostics, CODE_PATTERN_DUPLICATE_RULE, rule->source->span,
                                   "`%s` is already the name of %s", name, input ? "an input" : "a rule");
        report_remark(compiler->diagnostics, fault, input ? input->decl.span : earlier->source->span, "declared here");
        report_hint(compiler->diagnostics, fault, "a pattern could mean either, so rename one");
        return;
    }
    map_put(compiler->arena, &compiler->rules, name, rule);
    PUSH(compiler->arena, compiler->known, name);
}

static void find_circles(Arena *arena, Rule *rules, uint32_t count) {
    Graph graph = graph_new(arena, count);
    for (uint32_t i = 0; i < count; i++) {
        EACH (Term, name, rules[i].syntax.names) {
            if (name->rule) graph_add_edge(&graph, i, name->rule->id, NULL);
        }
    }
    const uint32_t *circles = graph_components(&graph);
    uint32_t *sizes = NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        rules[i].circle = circles[i];
        rules[i].place_in_circle = sizes[circles[i]]++;
    }
    for (uint32_t i = 0; i < count; i++) rules[i].circle_size = sizes[circles[i]];
}

static void read_rules(Compiler *compiler, RuleSources sources) {
    Rule *rules = NEW_ARRAY(compiler->arena, Rule, sources.count);
    for (uint32_t i = 0; i < sources.count; i++) {
        rules[i] = (Rule){.source = sources.items[i], .id = i};
        declare_rule(compiler, &rules[i]);
    }
    for (uint32_t i = 0; i < sources.count; i++) rules[i].syntax = read_text(compiler, rules[i].source->is, true);
    find_circles(compiler->arena, rules, sources.count);
}

/* Lists the inputs that a pattern names, itself or through rules. False if any of those texts is faulty. */
static bool find_heard(Compiler *compiler, Arena *scratch, const PatternSyntax *syntax, Inputs *heard) {
    Map seen = {0};
    VEC(const PatternSyntax *) texts = {0};
    PUSH(scratch, texts, syntax);
    for (uint32_t i = 0; i < texts.count; i++) {
        const PatternSyntax *text = texts.items[i];
        if (!text->root) return false;
        EACH (Term, name, text->names) {
            if (map_get(&seen, name->name)) continue;
            map_put(scratch, &seen, name->name, name);
            if (name->rule) PUSH(scratch, texts, &name->rule->syntax);
            if (name->input) PUSH(compiler->arena, *heard, name->input);
        }
    }
    return true;
}

static void refuse(Compiler *compiler, const PatternSource *source, Code code, const char *why, const char *hint) {
    Diagnostic *fault = report(compiler->diagnostics, code, source->text->span, "the pattern of `%s` %s",
                               source->input->decl.name, why);
    report_hint(compiler->diagnostics, fault, "%s", hint);
}

static void refuse_size(Compiler *compiler, const PatternSource *source, const char *size) {
    refuse(compiler, source, CODE_PATTERN_TOO_LARGE,
           arena_format(compiler->arena, "%s; the limit is %d states", size, LIMIT_PATTERN_STATES),
           "lower its counts or its rules' `depth`, or split it into several inputs; as a match may start anywhere, "
           "it needs no `(a | b)*` in front");
}

/* NULL after a fault. */
static const Dfa *build_matcher(Compiler *compiler, Arena *scratch, const PatternSource *source,
                                const PatternSyntax *syntax) {
    Inputs heard = source->input->pattern->heard;
    Workshop workshop = {scratch, heard.count, compiler->exploded ? SMALL_BUDGET : FULL_BUDGET};
    const Dfa *language = pattern_language(&workshop, syntax, heard);
    if (language && language->dead == 0) {
        refuse(compiler, source, CODE_PATTERN_MATCHES_NOTHING, "matches nothing",
               "the two sides of `&` must match the same inputs, and a rule that names itself needs a way to end, "
               "as in `open Nest? close`");
        return NULL;
    }
    if (language && language->accepts[0]) {
        refuse(compiler, source, CODE_PATTERN_MATCHES_EMPTY, "matches the empty sequence",
               "at least one input must be needed: write `+` for `*`, or drop a `?`");
        return NULL;
    }
    const Dfa *matcher = language ? dfa_matcher(&workshop, language, syntax->anchored) : NULL;
    if (!matcher && !compiler->exploded) refuse_size(compiler, source, "grows too large to build");
    compiler->exploded = compiler->exploded || !matcher;
    return matcher;
}

/* The table has no row for the accepting state. */
static void fill_table(Arena *arena, Pattern *pattern, const Dfa *matcher) {
    uint32_t fired = 0;
    while (!matcher->accepts[fired]) fired++;
    pattern->state_count = matcher->count - 1;
    pattern->next = NEW_ARRAY(arena, uint16_t, pattern->state_count * matcher->symbols);
    for (uint32_t row = 0; row < pattern->state_count; row++) {
        for (uint32_t symbol = 0; symbol < matcher->symbols; symbol++) {
            uint32_t to = dfa_next(matcher, row + (row >= fired), symbol);
            pattern->next[row * matcher->symbols + symbol] =
                (uint16_t)(to == fired ? PATTERN_FIRES : to - (to > fired));
        }
    }
}

static bool can_complete(const Pattern *pattern, uint32_t symbol) {
    for (uint32_t state = 0; state < pattern->state_count; state++) {
        if (pattern->next[state * pattern->heard.count + symbol] == PATTERN_FIRES) return true;
    }
    return false;
}

static void check_parameter(Diagnostics *diagnostics, const Input *input, const Parameter *wanted, const Input *last) {
    const char *name = wanted->decl.name;
    int index = parameter_index(&last->parameters, name);
    if (index < 0) {
        if (wanted->value) return;
        Diagnostic *fault = report(diagnostics, CODE_PATTERN_PARAMETER, wanted->decl.span,
                                   "`%s` can complete `%s`, but has no parameter `%s` to give it", last->decl.name,
                                   input->decl.name, name);
        report_hint(diagnostics, fault, "give `%s` a `value`, or add it to `%s`", name, last->decl.name);
        return;
    }
    const Parameter *given = last->parameters.items[index];
    if (given->type.kind == TYPE_ERROR || wanted->type.kind == TYPE_ERROR || type_equal(given->type, wanted->type))
        return;
    Diagnostic *fault = report(diagnostics, CODE_PATTERN_PARAMETER, wanted->decl.span,
                               "`%s` has the type %s here, but %s in `%s`, which can complete `%s`", name,
                               type_name(wanted->type), type_name(given->type), last->decl.name, input->decl.name);
    report_remark(diagnostics, fault, given->decl.span, "its value comes from here");
    report_hint(diagnostics, fault, "give both one type, or rename one");
}

static void check_parameters(Diagnostics *diagnostics, const Input *input) {
    const Pattern *pattern = input->pattern;
    for (uint32_t symbol = 0; symbol < pattern->heard.count; symbol++) {
        if (!can_complete(pattern, symbol)) continue;
        EACH (Parameter, wanted, input->parameters)
            check_parameter(diagnostics, input, wanted, pattern->heard.items[symbol]);
    }
}

static void compile_pattern(Compiler *compiler, Arena *scratch, const PatternSource *source) {
    Pattern *pattern = source->input->pattern;
    PatternSyntax syntax = read_text(compiler, source->text, false);
    if (!find_heard(compiler, scratch, &syntax, &pattern->heard)) return;
    const Dfa *matcher = build_matcher(compiler, scratch, source, &syntax);
    if (!matcher) return;
    if (matcher->count - 1 > LIMIT_PATTERN_STATES) {
        refuse_size(compiler, source, arena_format(compiler->arena, "needs %u states", matcher->count - 1));
        compiler->exploded = true;
        return;
    }
    fill_table(compiler->arena, pattern, matcher);
    check_parameters(compiler->diagnostics, source->input);
}

void check_patterns(Model *model, Diagnostics *diagnostics, RuleSources rules, PatternSources patterns) {
    Compiler compiler = {.arena = model->arena, .diagnostics = diagnostics};
    EACH (Input, input, model->inputs) {
        map_put(compiler.arena, &compiler.inputs, input->decl.name, input);
        if (!input->pattern) PUSH(compiler.arena, compiler.known, input->decl.name);
    }
    read_rules(&compiler, rules);
    EACH (PatternSource, source, patterns) {
        Arena scratch = {0};
        compile_pattern(&compiler, &scratch, source);
        arena_free(&scratch);
    }
}
