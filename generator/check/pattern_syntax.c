/* A recursive-descent parser for patterns. Chains of one operator become one term with many parts, so only brackets
 * and stacked repeats add height, and that is limited. */
#include "check/pattern_syntax.h"

#include <ctype.h>
#include <string.h>

#include "base/limits.h"

typedef struct Parser {
    Diagnostics *diagnostics;
    Arena *arena;
    const Snippet *text;
    uint32_t at, open_brackets;
    Terms names;
} Parser;

static Term *parse_chain(Parser *parser, TermKind kind);

static bool is_name_byte(char byte) {
    return (unsigned char)byte >= 0x80 || isalnum((unsigned char)byte) || byte == '_';
}

/* The first byte of the next token. */
static char peek(Parser *parser) {
    while (isspace((unsigned char)parser->text->text[parser->at])) parser->at++;
    return parser->text->text[parser->at];
}

static uint32_t token_length(Parser *parser) {
    if (!is_name_byte(peek(parser))) return peek(parser) ? 1 : 0;
    uint32_t length = 0;
    while (is_name_byte(parser->text->text[parser->at + length])) length++;
    return length;
}

static bool next_is(Parser *parser, const char *token) {
    return token_length(parser) == strlen(token) && !strncmp(parser->text->text + parser->at, token, strlen(token));
}

static bool take(Parser *parser, const char *token) {
    if (!next_is(parser, token)) return false;
    parser->at += (uint32_t)strlen(token);
    return true;
}

static Span span_from(const Parser *parser, uint32_t start) {
    return snippet_span(parser->text, start, parser->at);
}

static const char *hint_for(char found) {
    switch (found) {
    case '^': return "`^` can stand only at the very start of an input's `pattern`";
    case ',':
    case '>':
    case '-': return "inputs that follow one another have only spaces between them, as in `down forward punch`";
    case '|': return "write one `|` between two choices; for an input that may be left out, write `punch?`";
    case '&': return "write one `and` between two patterns that must both match";
    case '[': return "group with round brackets, as in `(jab | kick)`";
    case '.': return "there is no wildcard: list the inputs, as in `(jab | kick)`";
    default: return "a pattern looks like `down (jab | kick){2,3} punch?`";
    }
}

static Term *expected(Parser *parser, const char *what, const char *hint) {
    uint32_t length = token_length(parser);
    const char *token = parser->text->text + parser->at;
    const char *found = length ? arena_format(parser->arena, "`%.*s`", (int)length, token) : "the end of the pattern";
    Span span = snippet_span(parser->text, parser->at, parser->at + length);
    Diagnostic *fault = report(parser->diagnostics, CODE_PATTERN_SYNTAX, span, "expected %s, found %s", what, found);
    report_hint(parser->diagnostics, fault, "%s", hint ? hint : hint_for(*token));
    return NULL;
}

static Term *too_deep(Parser *parser) {
    Diagnostic *fault = report(parser->diagnostics, CODE_LIMIT, span_from(parser, parser->at - 1),
                               "this pattern nests more than %d deep", LIMIT_EXPRESSION_NESTING);
    report_hint(parser->diagnostics, fault, "name its inner parts with <rule>");
    return NULL;
}

static Term *new_term(Parser *parser, TermKind kind) {
    Term *term = NEW(parser->arena, Term);
    term->kind = kind;
    return term;
}

/* NULL if `part` is, or if the term grows too tall. */
static Term *add_part(Parser *parser, Term *term, Term *part) {
    if (!part) return NULL;
    PUSH(parser->arena, term->parts, part);
    if (part->height >= term->height) term->height = part->height + 1;
    return term->height > LIMIT_EXPRESSION_NESTING ? too_deep(parser) : term;
}

static bool starts_item(Parser *parser) {
    return peek(parser) == '(' || (is_name_byte(peek(parser)) && !next_is(parser, "and"));
}

static Term *parse_item(Parser *parser) {
    if (!starts_item(parser)) return expected(parser, "an input or a rule", NULL);
    if (take(parser, "(")) {
        if (++parser->open_brackets > LIMIT_EXPRESSION_NESTING) return too_deep(parser);
        Term *inner = parse_chain(parser, TERM_EITHER);
        parser->open_brackets--;
        if (!inner || take(parser, ")")) return inner;
        return expected(parser, "`)`", peek(parser) ? NULL : "every `(` needs its `)`");
    }
    uint32_t start = parser->at;
    parser->at += token_length(parser);
    Term *term = new_term(parser, TERM_NAME);
    term->name = arena_string(parser->arena, parser->text->text + start, parser->at - start);
    term->span = span_from(parser, start);
    PUSH(parser->arena, parser->names, term);
    return term;
}

/* A count too great for 32 bits is cut, which leaves it far too great to build. */
static bool parse_count(Parser *parser, uint32_t *count) {
    if (!isdigit((unsigned char)peek(parser))) return false;
    uint64_t value = 0;
    for (; isdigit((unsigned char)parser->text->text[parser->at]); parser->at++) {
        value = value * 10 + (uint64_t)(parser->text->text[parser->at] - '0');
        if (value > INT32_MAX) value = INT32_MAX;
    }
    *count = (uint32_t)value;
    return true;
}

/* After the `{`. */
static Term *parse_counts(Parser *parser, Term *repeat) {
    const char *hint = "write `{3}` for three times, `{2,4}` for two to four, or `{2,}` for two or more";
    uint32_t start = parser->at - 1;
    if (!parse_count(parser, &repeat->least)) return expected(parser, "a whole number", hint);
    repeat->most = repeat->least;
    if (take(parser, ",") && !parse_count(parser, &repeat->most)) repeat->most = TERM_UNBOUNDED;
    if (!take(parser, "}")) return expected(parser, "`}`", hint);
    if (repeat->least <= repeat->most) return repeat;
    Diagnostic *fault = report(parser->diagnostics, CODE_PATTERN_SYNTAX, span_from(parser, start),
                               "nothing can repeat at least %u and at most %u times", repeat->least, repeat->most);
    report_hint(parser->diagnostics, fault, "the smaller count comes first: `{%u,%u}`", repeat->most, repeat->least);
    return NULL;
}

static Term *parse_repeats(Parser *parser) {
    Term *term = parse_item(parser);
    while (term && peek(parser) && strchr("*+?{", peek(parser))) {
        char sign = parser->text->text[parser->at++];
        Term *repeat = new_term(parser, TERM_REPEAT);
        repeat->least = sign == '+';
        repeat->most = sign == '?' ? 1 : TERM_UNBOUNDED;
        if (sign == '{' && !parse_counts(parser, repeat)) return NULL;
        term = add_part(parser, repeat, term);
    }
    return term;
}

static Term *parse_link(Parser *parser, TermKind kind) {
    if (kind == TERM_SEQUENCE) return parse_repeats(parser);
    return parse_chain(parser, kind == TERM_EITHER ? TERM_BOTH : TERM_SEQUENCE);
}

static bool chain_goes_on(Parser *parser, TermKind kind) {
    if (kind == TERM_SEQUENCE) return starts_item(parser);
    return kind == TERM_EITHER ? take(parser, "|") : take(parser, "&") || take(parser, "and");
}

static Term *parse_chain(Parser *parser, TermKind kind) {
    Term *first = parse_link(parser, kind);
    if (!first || !chain_goes_on(parser, kind)) return first;
    Term *chain = add_part(parser, new_term(parser, kind), first);
    while (chain) {
        chain = add_part(parser, chain, parse_link(parser, kind));
        if (chain && !chain_goes_on(parser, kind)) break;
    }
    return chain;
}

PatternSyntax pattern_parse(Diagnostics *diagnostics, const Snippet *text, bool is_rule) {
    Parser parser = {.diagnostics = diagnostics, .arena = diagnostics->arena, .text = text};
    bool anchored = !is_rule && take(&parser, "^");
    Term *root = parse_chain(&parser, TERM_EITHER);
    if (root && peek(&parser)) {
        root =
            expected(&parser, "an input, a rule or an operator", peek(&parser) == ')' ? "no `(` is open here" : NULL);
    }
    return root ? (PatternSyntax){root, parser.names, anchored} : (PatternSyntax){0};
}
