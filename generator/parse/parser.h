/* A cursor over one snippet's tokens, shared by the parsers of expressions and of lists. Only the first fault in a
 * snippet is reported. After it the cursor stands at the end, so every loop stops and callers need not unwind. */
#pragma once
#include "parse/scanner.h"
#include "parse/syntax.h"

typedef struct Parser {
    Diagnostics *diagnostics;
    Arena *arena;
    const Snippet *text;
    Token previous, token;
    uint32_t depth;
    bool failed;
} Parser;

Parser parser_start(Diagnostics *diagnostics, const Snippet *text);
/* Steps over the current token, and returns it. */
Token parser_advance(Parser *parser);
/* The token after the current one. */
Token parser_peek(const Parser *parser);
/* Steps over the current token if it is of this kind. */
bool parser_accept(Parser *parser, TokenKind kind);
bool parser_at_word(const Parser *parser, const char *word);
/* Whether no space parts the current token from the one before. */
bool parser_touches(const Parser *parser);
Span parser_span(const Parser *parser, Token token);
/* A token's text, cut short if it is very long. */
const char *parser_spelling(const Parser *parser, Token token);

/* `hint` may be NULL. */
void parser_fail(Parser *parser, Code code, Span span, const char *message, const char *hint);
/* Fails at the current token. Without a `hint` it gives the one for that token, if there is any. */
void parser_expected(Parser *parser, const char *what, const char *hint);

/* Each of these takes what it names or fails, and never returns NULL. */
const char *parser_take_name(Parser *parser);
/* A number, a text or a name. */
Node *parser_take_leaf(Parser *parser);
Node *parser_take_expression(Parser *parser);
/* `.name` after `object`, with the cursor on the dot. */
Node *parser_take_member(Parser *parser, Node *object);

Node *node_new(Parser *parser, NodeKind kind, Token token);
/* Adds a child, and widens the parent's span to hold it. */
Node *node_adopt(Parser *parser, Node *parent, Node *child);
void parser_fail_nesting(Parser *parser, Span span);
