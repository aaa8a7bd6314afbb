/* The settings that are not one expression: names, lists of words, lists of values, and `name: value` pairs. In a list
 * a space parts two entries, so inside an entry the tokens must touch. A comma may stand for that space. */
#include "parse/mistakes.h"
#include "parse/parser.h"

#define NAME_HINT "a name is letters, digits and `_`"

static const char *text_since(const Parser *parser, uint32_t start) {
    return parser->failed ? "" : arena_string(parser->arena, parser->text->text + start, parser->previous.end - start);
}

/* Fails with `hint`, unless the token is a character that only looks like the right one. */
static void expected_here(Parser *parser, const char *what, const char *hint) {
    const char *lookalike = mistaken_character_hint(parser->arena, parser->text->text + parser->token.start);
    parser_expected(parser, what, lookalike ? lookalike : hint);
}

const char *parse_name(Diagnostics *diagnostics, const Snippet *text) {
    Parser parser = parser_start(diagnostics, text);
    const char *name = parser_take_name(&parser);
    if (parser.token.kind != TOKEN_END) expected_here(&parser, "the end of the name", NAME_HINT);
    return parser.failed ? NULL : name;
}

static NamedNode *take_named_value(Parser *parser) {
    NamedNode *named = NEW(parser->arena, NamedNode);
    named->name_span = parser_span(parser, parser->token);
    if (parser->token.kind != TOKEN_NAME && parser->previous.kind != TOKEN_COMMA)
        expected_here(parser, "a name", "each value has a name, as in `amount: 40`");
    named->name = parser_take_name(parser);
    if (!parser_accept(parser, TOKEN_COLON)) expected_here(parser, "`:`", "write `name: value`, as in `amount: 40`");
    uint32_t start = parser->token.start;
    named->value = parser_take_expression(parser);
    named->text = text_since(parser, start);
    return named;
}

bool parse_named_values(Diagnostics *diagnostics, const Snippet *text, NamedNodes *values) {
    Parser parser = parser_start(diagnostics, text);
    while (parser.token.kind != TOKEN_END) {
        NamedNode *named = take_named_value(&parser);
        if (!parser.failed) PUSH(parser.arena, *values, named);
        if (parser.token.kind == TOKEN_END || parser_accept(&parser, TOKEN_COMMA)) continue;
        bool next_pair = parser.token.kind == TOKEN_NAME && parser_peek(&parser).kind == TOKEN_COLON;
        parser_expected(&parser, "an operator or `,`", next_pair ? "put a comma between two values" : NULL);
    }
    return !parser.failed;
}

static bool at_touching_dot(const Parser *parser) {
    return parser->token.kind == TOKEN_DOT && parser_touches(parser);
}

static bool at_end_of_entry(const Parser *parser) {
    return parser->token.kind == TOKEN_END || parser->token.kind == TOKEN_COMMA || !parser_touches(parser);
}

static Node *take_list_value(Parser *parser) {
    const char *hint = "a list holds plain values, such as `80 -120 1.5s`; give a sum a name with <const>";
    Node *negation = parser->token.kind == TOKEN_MINUS ? node_new(parser, NODE_NEGATE, parser->token) : NULL;
    if ((parser_accept(parser, TOKEN_MINUS) || parser_accept(parser, TOKEN_PLUS)) && !parser_touches(parser))
        expected_here(parser, "a value that touches its sign", hint);
    Node *value = parser_take_leaf(parser);
    while (value->kind != NODE_NUMBER && value->kind != NODE_TEXT && at_touching_dot(parser))
        value = parser_take_member(parser, value);
    if (!at_end_of_entry(parser)) expected_here(parser, "a space", hint);
    return negation ? node_adopt(parser, negation, value) : value;
}

bool parse_value_list(Diagnostics *diagnostics, const Snippet *text, Nodes *values) {
    Parser parser = parser_start(diagnostics, text);
    Token tight_comma = {TOKEN_END, 0, 0};
    bool spaced = false;
    while (parser.token.kind != TOKEN_END) {
        Node *value = take_list_value(&parser);
        if (!parser.failed) PUSH(parser.arena, *values, value);
        Token last = parser.previous;
        parser_accept(&parser, TOKEN_COMMA);
        if (parser.token.kind != TOKEN_END && !parser_touches(&parser))
            spaced = true;
        else if (last.kind == TOKEN_NUMBER && parser.token.kind == TOKEN_NUMBER && !tight_comma.end)
            tight_comma = parser.previous;
    }
    /* `1,5 2,5` may be four values, or two with decimal commas. */
    if (spaced && tight_comma.end)
        parser_fail(&parser, CODE_SYNTAX, parser_span(&parser, tight_comma), "this comma may be part of a number",
                    "write `1.5` for a fraction, or `1 5` for two values");
    return !parser.failed;
}

static void take_dotted_name(Parser *parser) {
    if (parser->token.kind != TOKEN_NAME) expected_here(parser, "a name", "a list is names with spaces between them");
    parser_take_name(parser);
    while (at_touching_dot(parser)) {
        parser_advance(parser);
        if (parser->token.kind == TOKEN_STAR)
            parser_expected(parser, "a name", "leave out `.*`: a tag already matches all the tags under it");
        if (!parser_touches(parser)) parser_expected(parser, "a name that touches the dot", NULL);
        parser_take_name(parser);
    }
}

static Word *take_word(Parser *parser) {
    Word *word = NEW(parser->arena, Word);
    word->excluded = parser_accept(parser, TOKEN_BANG);
    uint32_t start = parser->token.start;
    if (!parser_accept(parser, TOKEN_STAR)) take_dotted_name(parser);
    if (!at_end_of_entry(parser)) expected_here(parser, "a space", NAME_HINT ", and spaces part the names of a list");
    word->text = text_since(parser, start);
    word->span = snippet_span(parser->text, start, parser->previous.end);
    return word;
}

bool parse_words(Diagnostics *diagnostics, const Snippet *text, Words *words) {
    Parser parser = parser_start(diagnostics, text);
    while (parser.token.kind != TOKEN_END) {
        Word *word = take_word(&parser);
        if (!parser.failed) PUSH(parser.arena, *words, word);
        parser_accept(&parser, TOKEN_COMMA);
    }
    return !parser.failed;
}
