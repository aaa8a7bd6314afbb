/* Builds elements from libxml2's SAX2 events. libxml2 decides what is well formed and what each value is, but gives no
 * place for a name or a value, so each start tag that it has accepted is scanned once more to find them. */
#include <libxml/parserInternals.h>
#include <string.h>

#include "base/limits.h"
#include "base/unicode.h"
#include "parse/mistakes.h"
#include "parse/xml.h"

/* libxml2 gives each XML attribute as five pointers. */
enum { ATTRIBUTE_URI = 2, ATTRIBUTE_VALUE, ATTRIBUTE_VALUE_END, ATTRIBUTE_FIELDS };

typedef struct Reader {
    Diagnostics *diagnostics;
    Arena *arena;
    const Source *source;
    xmlParserCtxt *parser;
    OpenElements open;
    Element *root;
    uint32_t markup_end; /* where the last tag or comment ended */
    bool failed;
} Reader;

static uint32_t position(const Reader *reader) {
    long consumed = xmlByteConsumed(reader->parser);
    return consumed < 0 || consumed > (long)reader->source->length ? reader->source->length : (uint32_t)consumed;
}

/* Inside a tag this is the tag's own `<`, since no value may hold one. */
static uint32_t markup_start(const Reader *reader) {
    uint32_t at = position(reader);
    while (at > 0 && reader->source->text[--at] != '<') continue;
    return at;
}

/* From `start` up to the first of the characters `stops`. */
static Span span_until(const Source *source, uint32_t start, const char *stops) {
    return (Span){source, start, start + (uint32_t)strcspn(source->text + start, stops)};
}

static uint32_t skip_spaces(const Source *source, uint32_t at) {
    return at + (uint32_t)strspn(source->text + at, XML_SPACES);
}

static const char *span_string(Arena *arena, Span span) {
    return arena_string(arena, span.source->text + span.start, span.end - span.start);
}

static void stop(Reader *reader) {
    reader->failed = true;
    xmlStopParser(reader->parser);
}

/* Walks a value beside its spelling, where a reference or a CRLF stands for one character. */
static Snippet align_value(Arena *arena, Span written, const char *value, const char *value_end) {
    const char *spelling = written.source->text;
    char *text = arena_alloc(arena, (size_t)(value_end - value) + 1);
    uint32_t *offsets = NEW_ARRAY(arena, uint32_t, value_end - value + 1), length = 0;
    for (uint32_t at = written.start; at < written.end && value < value_end; at++) {
        const char *next = value;
        unicode_next(&next, value_end);
        bool reference = spelling[at] == '&';
        for (uint32_t byte = 0; value < next; byte++) {
            offsets[length] = reference || !byte ? at : ++at;
            text[length++] = *value++;
        }
        /* libxml2 hands an ampersand on as a reference. */
        if (text[length - 1] == '&' && value_end - value >= 4 && memcmp(value, "#38;", 4) == 0) value += 4;
        if (reference) at = span_until(written.source, at, ";").end;
        if (spelling[at] == '\r' && spelling[at + 1] == '\n') at++;
    }
    offsets[length] = written.end;
    return (Snippet){text, length, written, offsets};
}

static Snippet read_value(Arena *arena, Span written, const xmlChar *const *attribute) {
    const char *value = (const char *)attribute[ATTRIBUTE_VALUE], *end = (const char *)attribute[ATTRIBUTE_VALUE_END];
    uint32_t length = written.end - written.start;
    if (end - value != (ptrdiff_t)length || memchr(written.source->text + written.start, '&', length))
        return align_value(arena, written, value, end);
    return (Snippet){arena_string(arena, value, length), length, written, NULL};
}

static bool declares_namespace(const char *name) {
    return strcmp(name, "xmlns") == 0 || strncmp(name, "xmlns:", 6) == 0;
}

static bool is_for_editors(const xmlChar *const *attribute) {
    return xmlStrEqual(attribute[ATTRIBUTE_URI], (const xmlChar *)"http://www.w3.org/2001/XMLSchema-instance");
}

static void read_settings(Reader *reader, Element *element, const xmlChar *const *attribute, int count) {
    const Source *source = reader->source;
    for (uint32_t at = element->span.end; count > 0;) {
        Span name_span = span_until(source, skip_spaces(source, at), XML_SPACES "=");
        uint32_t quote = span_until(source, name_span.end, "\"'").end;
        Span written = span_until(source, quote + 1, source->text[quote] == '"' ? "\"" : "'");
        at = written.end + 1;
        const char *name = span_string(reader->arena, name_span);
        if (declares_namespace(name)) continue;
        if (!is_for_editors(attribute)) {
            Setting *setting = NEW(reader->arena, Setting);
            *setting = (Setting){name, name_span, read_value(reader->arena, written, attribute)};
            PUSH(reader->arena, element->settings, setting);
        }
        attribute += ATTRIBUTE_FIELDS;
        count--;
    }
}

static Element *innermost(const Reader *reader) {
    return reader->open.count ? reader->open.items[reader->open.count - 1] : NULL;
}

static void open_element(Reader *reader, const xmlChar *const *attributes, int count) {
    Element *element = NEW(reader->arena, Element), *parent = innermost(reader);
    uint32_t start = markup_start(reader);
    element->span = span_until(reader->source, start + 1, XML_SPACES "/>");
    element->whole = (Span){reader->source, start, start};
    element->name = span_string(reader->arena, element->span);
    read_settings(reader, element, attributes, count);
    if (parent)
        PUSH(reader->arena, parent->children, element);
    else
        reader->root = element;
    PUSH(reader->arena, reader->open, element);
    reader->markup_end = position(reader) + 1;
    if (reader->open.count <= LIMIT_ELEMENT_NESTING) return;
    report(reader->diagnostics, CODE_LIMIT, element->span, "elements nest more than %d deep", LIMIT_ELEMENT_NESTING);
    stop(reader);
}

static void on_start(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri, int namespace_count,
                     const xmlChar **namespaces, int count, int defaulted, const xmlChar **attributes) {
    (void)name, (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
    Reader *reader = user;
    if (reader->failed)
        stop(reader);
    else
        open_element(reader, attributes, count);
}

static void on_end(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    Reader *reader = user;
    if (reader->failed) return;
    innermost(reader)->whole.end = reader->markup_end = position(reader);
    reader->open.count--;
}

static void on_comment(void *user, const xmlChar *text) {
    (void)text;
    Reader *reader = user;
    reader->markup_end = position(reader);
}

static void on_instruction(void *user, const xmlChar *target, const xmlChar *text) {
    (void)target;
    on_comment(user, text);
}

static void on_text(void *user, const xmlChar *text, int length) {
    Reader *reader = user;
    Element *element = innermost(reader);
    if (!element || element->text.source) return;
    for (int i = 0; i < length; i++) {
        if (strchr(XML_SPACES, text[i])) continue;
        element->text = span_until(reader->source, skip_spaces(reader->source, reader->markup_end), "<\r\n");
        return;
    }
}

static void on_doctype(void *user, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id) {
    (void)name, (void)public_id, (void)system_id;
    Reader *reader = user;
    Span span = span_until(reader->source, markup_start(reader), XML_SPACES);
    Diagnostic *diagnostic = report(reader->diagnostics, CODE_DOCTYPE, span, "tables may not have a DOCTYPE");
    report_hint(reader->diagnostics, diagnostic, "take it out; <const> names a value and <include> reads a file");
    stop(reader);
}

static void on_fault(void *user, XmlError *error) {
    Reader *reader = user;
    if (reader->failed || error->level < XML_ERR_ERROR) return;
    reader->failed = true;
    uint32_t at = position(reader);
    xml_report_fault(reader->diagnostics, error, (Span){reader->source, at, at}, reader->open);
}

/* libxml2 compares each XML attribute with all before it, so a tag with very many must not reach it. */
static bool tags_are_small(Diagnostics *diagnostics, const Source *source) {
    for (const char *tag = strchr(source->text, '<'); tag; tag = strchr(tag + 1, '<')) {
        if (tag[1] == '!' || tag[1] == '?') continue;
        int values = 0;
        for (const char *at = strpbrk(tag + 1, "<>\"'"); at && *at != '<' && *at != '>'; values++) {
            at = strpbrk(at + 1, *at == '"' ? "<\"" : "<'");
            if (at && *at != '<') at = strpbrk(at + 1, "<>\"'");
        }
        if (values <= LIMIT_SETTINGS) continue;
        report(diagnostics, CODE_LIMIT, span_until(source, (uint32_t)(tag + 1 - source->text), XML_SPACES),
               "a tag has more than %d XML attributes", LIMIT_SETTINGS);
        return false;
    }
    return true;
}

static const xmlSAXHandler handlers = {
    .initialized = XML_SAX2_MAGIC,
    .startElementNs = on_start,
    .endElementNs = on_end,
    .characters = on_text,
    .ignorableWhitespace = on_text,
    .cdataBlock = on_text,
    .comment = on_comment,
    .processingInstruction = on_instruction,
    .internalSubset = on_doctype,
    .serror = on_fault,
};

Element *xml_read(Diagnostics *diagnostics, const Source *source) {
    if (!tags_are_small(diagnostics, source)) return NULL;
    Reader reader = {.diagnostics = diagnostics, .arena = diagnostics->arena, .source = source};
    reader.parser = xmlCreateMemoryParserCtxt(source->text, (int)source->length);
    if (reader.parser) {
        /* HUGE lifts libxml2's own limits, since ours are stated and come first. */
        xmlCtxtUseOptions(reader.parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_HUGE);
        *reader.parser->sax = handlers;
        reader.parser->userData = &reader;
        xmlParseDocument(reader.parser);
        xmlFreeParserCtxt(reader.parser);
    }
    if (!reader.failed && !reader.root)
        xml_report_fault(diagnostics, &(xmlError){.code = XML_ERR_DOCUMENT_EMPTY}, (Span){source, 0, 0}, reader.open);
    return reader.failed ? NULL : reader.root;
}
