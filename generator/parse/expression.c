/* Expressions, by precedence climbing. Both the parser's own depth and the height of the tree are limited, so neither
 * this code nor any later walk over the tree can overflow the stack. */
#include <string.h>

#include "base/limits.h"
#include "parse/parser.h"

typedef enum Level { LEVEL_OR, LEVEL_AND, LEVEL_NOT, LEVEL_COMPARE, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_SIGN } Level;

typedef struct Operator {
    TokenKind token;
    const char *word; /* for TOKEN_NAME */
    NodeKind kind;
    Level level;
} Operator;

static const Operator operators[] = {
    {TOKEN_NAME, "or", NODE_OR, LEVEL_OR},
    {TOKEN_NAME, "and", NODE_AND, LEVEL_AND},
    {TOKEN_EQUAL, NULL, NODE_EQUAL, LEVEL_COMPARE},
    {TOKEN_UNEQUAL, NULL, NODE_UNEQUAL, LEVEL_COMPARE},
    {TOKEN_LESS, NULL, NODE_LESS, LEVEL_COMPARE},
    {TOKEN_NAME, "lt", NODE_LESS, LEVEL_COMPARE},
    {TOKEN_LESS_OR_EQUAL, NULL, NODE_LESS_OR_EQUAL, LEVEL_COMPARE},
    {TOKEN_NAME, "le", NODE_LESS_OR_EQUAL, LEVEL_COMPARE},
    {TOKEN_GREATER, NULL, NODE_GREATER, LEVEL_COMPARE},
    {TOKEN_NAME, "gt", NODE_GREATER, LEVEL_COMPARE},
    {TOKEN_GREATER_OR_EQUAL, NULL, NODE_GREATER_OR_EQUAL, LEVEL_COMPARE},
    {TOKEN_NAME, "ge", NODE_GREATER_OR_EQUAL, LEVEL_COMPARE},
    {TOKEN_PLUS, NULL, NODE_ADD, LEVEL_SUM},
    {TOKEN_MINUS, NULL, NODE_SUBTRACT, LEVEL_SUM},
    {TOKEN_STAR, NULL, NODE_MULTIPLY, LEVEL_PRODUCT},
    {TOKEN_SLASH, NULL, NODE_DIVIDE, LEVEL_PRODUCT},
};

/* Only in these may the first argument be a list of matches; elsewhere `!x` and `a b` are mistakes. */
static const char *const match_functions[] = {"has", "count", "stacks", "remaining", "top"};

static Node *take_level(Parser *parser, Level loosest);

static const Operator *current_operator(const Parser *parser) {
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        const Operator *candidate = &operators[i];
        if (candidate->token != parser->token.kind) continue;
        if (!candidate->word) return candidate;
        if (parser_at_word(parser, candidate->word) && parser_peek(parser).kind != TOKEN_COLON) return candidate;
    }
    return NULL;
}

static bool at_plain_name(const Parser *parser) {
    return parser->token.kind == TOKEN_NAME && !current_operator(parser) && !parser_at_word(parser, "not");
}

static Node *take_nested(Parser *parser, Level loosest) {
    if (++parser->depth > LIMIT_EXPRESSION_NESTING) parser_fail_nesting(parser, parser_span(parser, parser->previous));
    Node *node = take_level(parser, loosest);
    parser->depth--;
    return node;
}

static Node *take_closer(Parser *parser, Node *node, TokenKind closer, const char *expected) {
    if (!parser_accept(parser, closer)) parser_expected(parser, expected, NULL);
    node->span.end = parser_span(parser, parser->previous).end;
    return node;
}

static Node *take_primary(Parser *parser) {
    if (parser->token.kind == TOKEN_NAME && !at_plain_name(parser)) parser_expected(parser, "a value", NULL);
    if (parser->token.kind != TOKEN_OPEN) return parser_take_leaf(parser);
    Span open = parser_span(parser, parser_advance(parser));
    Node *inner = take_nested(parser, LEVEL_OR);
    inner->parenthesised = true;
    inner->span.start = open.start;
    return take_closer(parser, inner, TOKEN_CLOSE, "an operator or `)`");
}

static bool takes_matches(const Node *callee) {
    bool named = callee->kind == NODE_NAME || callee->kind == NODE_MEMBER;
    for (size_t i = 0; named && i < COUNT_OF(match_functions); i++)
        if (strcmp(callee->text, match_functions[i]) == 0) return true;
    return false;
}

static Node *take_match(Parser *parser) {
    Node *exclusion = parser->token.kind == TOKEN_BANG ? node_new(parser, NODE_EXCLUDE, parser_advance(parser)) : NULL;
    Node *match = node_new(parser, NODE_STAR, parser->token);
    if (!parser_accept(parser, TOKEN_STAR)) {
        match->kind = NODE_NAME;
        match->text = parser_take_name(parser);
        while (parser->token.kind == TOKEN_DOT) match = parser_take_member(parser, match);
    }
    return exclusion ? node_adopt(parser, exclusion, match) : match;
}

static bool at_match(const Parser *parser) {
    return parser->token.kind == TOKEN_BANG || parser->token.kind == TOKEN_STAR || at_plain_name(parser);
}

static bool is_dotted_name(const Node *node) {
    while (node->kind == NODE_MEMBER && !node->parenthesised) node = node->children.items[0];
    return node->kind == NODE_NAME && !node->parenthesised;
}

/* The first argument of `count` may also be a list or a selector, so it is an expression until it proves otherwise. */
static Node *take_matches(Parser *parser) {
    Token start = parser->token;
    bool surely = start.kind == TOKEN_BANG || start.kind == TOKEN_STAR;
    Node *first = surely ? take_match(parser) : take_nested(parser, LEVEL_OR);
    if (first->kind != NODE_EXCLUDE && !(at_match(parser) && (surely || is_dotted_name(first)))) return first;
    Node *matches = node_adopt(parser, node_new(parser, NODE_MATCHES, start), first);
    while (at_match(parser)) node_adopt(parser, matches, take_match(parser));
    return matches;
}

static Node *take_call(Parser *parser, Node *callee) {
    Node *call = node_adopt(parser, node_new(parser, NODE_CALL, parser_advance(parser)), callee);
    call->name_span = callee->name_span;
    if (parser->token.kind != TOKEN_CLOSE) {
        node_adopt(parser, call, takes_matches(callee) ? take_matches(parser) : take_nested(parser, LEVEL_OR));
        while (parser_accept(parser, TOKEN_COMMA)) node_adopt(parser, call, take_nested(parser, LEVEL_OR));
    }
    return take_closer(parser, call, TOKEN_CLOSE, "an operator, `,` or `)`");
}

static Node *take_index(Parser *parser, Node *list) {
    Node *index = node_adopt(parser, node_new(parser, NODE_INDEX, parser_advance(parser)), list);
    node_adopt(parser, index, take_nested(parser, LEVEL_OR));
    return take_closer(parser, index, TOKEN_CLOSE_BRACKET, "an operator or `]`");
}

static Node *take_postfix(Parser *parser) {
    Node *node = take_primary(parser);
    while (node->kind != NODE_NUMBER && node->kind != NODE_TEXT) {
        if (parser->token.kind == TOKEN_DOT)
            node = parser_take_member(parser, node);
        else if (parser->token.kind == TOKEN_OPEN)
            node = take_call(parser, node);
        else if (parser->token.kind == TOKEN_OPEN_BRACKET)
            node = take_index(parser, node);
        else
            break;
    }
    return node;
}

static Node *take_prefix(Parser *parser, NodeKind kind, Level level) {
    Node *node = node_new(parser, kind, parser_advance(parser));
    return node_adopt(parser, node, take_nested(parser, level));
}

static Node *take_operand(Parser *parser, Level loosest) {
    if (loosest <= LEVEL_NOT && parser_at_word(parser, "not")) return take_prefix(parser, NODE_NOT, LEVEL_NOT);
    if (parser->token.kind == TOKEN_MINUS) return take_prefix(parser, NODE_NEGATE, LEVEL_SIGN);
    /* Designers write a bonus as +30%. */
    if (parser->token.kind == TOKEN_PLUS && parser->previous.kind != TOKEN_PLUS) parser_advance(parser);
    return take_postfix(parser);
}

static Node *take_level(Parser *parser, Level loosest) {
    Node *left = take_operand(parser, loosest);
    bool compared = false;
    for (const Operator *next = current_operator(parser); next && next->level >= loosest;
         next = current_operator(parser)) {
        Node *node = node_adopt(parser, node_new(parser, next->kind, parser_advance(parser)), left);
        if (compared && next->level == LEVEL_COMPARE)
            parser_fail(parser, CODE_SYNTAX, node->name_span, "comparisons cannot be chained",
                        "join them with `and`, as in `0 lt hp and hp lt 10`");
        compared = next->level == LEVEL_COMPARE;
        left = node_adopt(parser, node, take_level(parser, next->level + 1));
    }
    return left;
}

Node *parser_take_expression(Parser *parser) {
    return take_level(parser, LEVEL_OR);
}

Node *parse_expression(Diagnostics *diagnostics, const Snippet *text) {
    Parser parser = parser_start(diagnostics, text);
    Node *node = parser_take_expression(&parser);
    if (parser.token.kind != TOKEN_END) parser_expected(&parser, "an operator", NULL);
    return parser.failed ? NULL : node;
}
