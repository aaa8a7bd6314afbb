/* The cursor, and the leaves of a tree: names, texts and numbers. A number is read digit by digit into fixed point, so
 * it is exact or it is refused. */
#include "parse/parser.h"

#include <string.h>

#include "base/limits.h"
#include "parse/mistakes.h"
#include "pda/fixed.h"

enum { SHOWN_TOKEN_BYTES = 60 };

static const char *const unit_spellings[] = {
    [UNIT_NONE] = "", [UNIT_PERCENT] = "%", [UNIT_TICKS] = "t", [UNIT_SECONDS] = "s", [UNIT_MILLISECONDS] = "ms",
};

Parser parser_start(Diagnostics *diagnostics, const Snippet *text) {
    return (Parser){.diagnostics = diagnostics,
                    .arena = diagnostics->arena,
                    .text = text,
                    .token = scan_token(text->text, text->length, 0)};
}

Token parser_peek(const Parser *parser) {
    return scan_token(parser->text->text, parser->text->length, parser->token.end);
}

Token parser_advance(Parser *parser) {
    parser->previous = parser->token;
    parser->token = parser_peek(parser);
    return parser->previous;
}

bool parser_accept(Parser *parser, TokenKind kind) {
    if (parser->token.kind != kind) return false;
    parser_advance(parser);
    return true;
}

bool parser_at_word(const Parser *parser, const char *word) {
    return token_spells(parser->text->text, parser->token, word);
}

bool parser_touches(const Parser *parser) {
    return parser->previous.end == parser->token.start;
}

Span parser_span(const Parser *parser, Token token) {
    return snippet_span(parser->text, token.start, token.end);
}

const char *parser_spelling(const Parser *parser, Token token) {
    const char *start = parser->text->text + token.start;
    int length = (int)(token.end - token.start), shown = length < SHOWN_TOKEN_BYTES ? length : SHOWN_TOKEN_BYTES;
    while (shown < length && ((unsigned char)start[shown] & 0xC0) == 0x80) shown++;
    return arena_format(parser->arena, "%.*s%s", shown, start, shown < length ? "..." : "");
}

void parser_fail(Parser *parser, Code code, Span span, const char *message, const char *hint) {
    if (parser->failed) return;
    Diagnostic *diagnostic = report(parser->diagnostics, code, span, "%s", message);
    if (hint) report_hint(parser->diagnostics, diagnostic, "%s", hint);
    parser->failed = true;
    parser->token = (Token){TOKEN_END, parser->text->length, parser->text->length};
}

void parser_expected(Parser *parser, const char *what, const char *hint) {
    if (parser->failed) return;
    Arena *arena = parser->arena;
    const char *message;
    if (parser->token.kind != TOKEN_END)
        message = arena_format(arena, "expected %s, not `%s`", what, parser_spelling(parser, parser->token));
    else if (parser->previous.end)
        message = arena_format(arena, "expected %s after `%s`", what, parser_spelling(parser, parser->previous));
    else
        message = arena_format(arena, "expected %s, but there is nothing", what);
    if (!hint) hint = mistaken_token_hint(arena, parser->text, parser->previous, parser->token);
    parser_fail(parser, CODE_SYNTAX, parser_span(parser, parser->token), message, hint);
}

void parser_fail_nesting(Parser *parser, Span span) {
    parser_fail(parser, CODE_LIMIT, span,
                arena_format(parser->arena, "an expression nests more than %d deep", LIMIT_EXPRESSION_NESTING),
                "each operator in a row counts; name a part of it with <let>, <const> or <function>");
}

Node *node_new(Parser *parser, NodeKind kind, Token token) {
    Node *node = NEW(parser->arena, Node);
    Span span = parser_span(parser, token);
    *node = (Node){.kind = kind, .span = span, .name_span = span, .height = 1};
    return node;
}

Node *node_adopt(Parser *parser, Node *parent, Node *child) {
    PUSH(parser->arena, parent->children, child);
    if (child->span.start < parent->span.start) parent->span.start = child->span.start;
    if (child->span.end > parent->span.end) parent->span.end = child->span.end;
    if (child->height >= parent->height) parent->height = (uint16_t)(child->height + 1);
    if (parent->height > LIMIT_EXPRESSION_NESTING) parser_fail_nesting(parser, parent->name_span);
    return parent;
}

/* The token just taken, less `margin` bytes at each end. */
static const char *taken_string(Parser *parser, uint32_t margin, uint32_t limit, const char *what) {
    Token token = parser->previous;
    uint32_t length = token.end - token.start - 2 * margin;
    if (length <= limit) return arena_string(parser->arena, parser->text->text + token.start + margin, length);
    parser_fail(parser, CODE_LIMIT, parser_span(parser, token),
                arena_format(parser->arena, "%s is longer than %u bytes", what, limit), NULL);
    return "";
}

const char *parser_take_name(Parser *parser) {
    if (parser_accept(parser, TOKEN_NAME)) return taken_string(parser, 0, LIMIT_NAME_BYTES, "a name");
    bool digit_first = parser->token.kind == TOKEN_NUMBER && parser->previous.kind != TOKEN_COMMA;
    parser_expected(parser, "a name", digit_first ? "a name starts with a letter or `_`" : NULL);
    return "";
}

static void fail_number(Parser *parser, const char *fault, const char *hint) {
    Token token = parser->previous;
    parser_fail(parser, CODE_BAD_NUMBER, parser_span(parser, token),
                arena_format(parser->arena, "`%s` %s", parser_spelling(parser, token), fault), hint);
}

/* Reads digits and a fraction, and moves `*at` past them. */
static int64_t read_fixed(Parser *parser, uint32_t *at) {
    const char *text = parser->text->text;
    int64_t whole = 0, fraction = 0, place = PDA_ONE;
    bool in_fraction = false, too_fine = false;
    for (; *at < parser->previous.end && strchr("0123456789.", text[*at]); ++*at) {
        int digit = text[*at] - '0';
        if (text[*at] == '.') {
            in_fraction = true;
        } else if (in_fraction) {
            place /= 10;
            fraction += digit * place;
            too_fine |= digit && !place;
        } else if (whole <= PDA_MAX / PDA_ONE) {
            whole = whole * 10 + digit;
        }
    }
    if (too_fine) fail_number(parser, "has more than four decimals", "numbers are exact to 0.0001; round it");
    if (whole <= (PDA_MAX - fraction) / PDA_ONE) return whole * PDA_ONE + fraction;
    fail_number(parser, "is too large", "the largest number is 922337203685477.5807");
    return 0;
}

static void read_number(Parser *parser, Node *node) {
    Token unit = parser->previous;
    node->kind = NODE_NUMBER;
    node->value = read_fixed(parser, &unit.start);
    for (node->unit = UNIT_NONE; node->unit < COUNT_OF(unit_spellings); node->unit++)
        if (token_spells(parser->text->text, unit, unit_spellings[node->unit])) return;
    fail_number(parser, "has an unknown unit", "a number is digits, then `s`, `ms`, `t` (ticks), `%` or nothing");
}

Node *parser_take_leaf(Parser *parser) {
    Node *node = node_new(parser, NODE_NAME, parser->token);
    if (parser_accept(parser, TOKEN_NUMBER)) {
        read_number(parser, node);
    } else if (parser_accept(parser, TOKEN_TEXT)) {
        node->kind = NODE_TEXT;
        node->text = taken_string(parser, 1, LIMIT_TEXT_BYTES, "a text");
    } else {
        if (parser->token.kind != TOKEN_NAME) parser_expected(parser, "a value", NULL);
        node->text = parser_take_name(parser);
    }
    return node;
}

Node *parser_take_member(Parser *parser, Node *object) {
    parser_advance(parser);
    Node *member = node_new(parser, NODE_MEMBER, parser->token);
    member->text = parser_take_name(parser);
    return node_adopt(parser, member, object);
}
