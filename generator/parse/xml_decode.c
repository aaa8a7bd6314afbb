/* Places are offsets into decoded text, which libxml2 never hands over whole. So it reads the file's start to choose
 * the encoding, its own converter then makes the text, and that text is what gets parsed. */
#include <libxml/parserInternals.h>
#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "parse/xml.h"

enum { PROBE_BYTES = 4096 };

typedef struct Probe {
    Arena *arena;
    xmlParserCtxt *parser;
    const char *encoding; /* NULL for UTF-8 */
} Probe;

/* libxml2 would go on without the memory, and then blame the file or crash. */
static void *allocate(size_t size) {
    return memory_or_exit(malloc(size));
}

static void *reallocate(void *memory, size_t size) {
    return memory_or_exit(realloc(memory, size));
}

static char *duplicate(const char *text) {
    return memory_or_exit(strdup(text));
}

static void note_encoding(void *user) {
    Probe *probe = user;
    const xmlParserInputBuffer *input = probe->parser->input->buf;
    if (input && input->encoder) probe->encoding = arena_format(probe->arena, "%s", input->encoder->name);
}

static void stop_probe(void *user) {
    note_encoding(user);
    xmlStopParser(((Probe *)user)->parser);
}

/* Every other fault is met again, and reported, when the decoded text is parsed. */
static void note_unknown_encoding(void *user, XmlError *error) {
    Probe *probe = user;
    if (error->code == XML_ERR_UNSUPPORTED_ENCODING && error->str1)
        probe->encoding = arena_format(probe->arena, "%s", error->str1);
    else if (probe->parser && !probe->encoding)
        note_encoding(probe);
}

static void find_encoding(Probe *probe, FileBytes content) {
    probe->parser =
        xmlCreateMemoryParserCtxt(content.bytes, content.size < PROBE_BYTES ? (int)content.size : PROBE_BYTES);
    if (!probe->parser) return;
    xmlCtxtUseOptions(probe->parser, XML_PARSE_NONET);
    *probe->parser->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC, .startDocument = stop_probe};
    probe->parser->userData = probe;
    xmlParseDocument(probe->parser);
    xmlFreeParserCtxt(probe->parser);
    probe->parser = NULL;
}

/* Replaces `content` by as much as could be converted, and says whether that was all. */
static bool convert(Arena *arena, const char *encoding, FileBytes *content) {
    xmlCharEncodingHandler *converter = xmlFindCharEncodingHandler(encoding);
    xmlBuffer *in = xmlBufferCreate(), *out = xmlBufferCreate();
    bool whole = converter && in && out && xmlBufferAdd(in, (const xmlChar *)content->bytes, (int)content->size) == 0;
    while (whole && xmlBufferLength(in) > 0) {
        int before = xmlBufferLength(in);
        xmlCharEncInFunc(converter, out, in);
        whole = xmlBufferLength(in) < before;
    }
    content->size = out ? (size_t)xmlBufferLength(out) : 0;
    content->bytes = content->size ? arena_string(arena, (const char *)xmlBufferContent(out), content->size) : "";
    if (converter) xmlCharEncCloseFunc(converter);
    xmlBufferFree(in);
    xmlBufferFree(out);
    return whole;
}

static bool is_utf8(Diagnostics *diagnostics, const Source *source) {
    const char *end = source->text + source->length;
    for (const char *at = source->text; at < end;) {
        uint32_t offset = (uint32_t)(at - source->text);
        if (unicode_next(&at, end) != UNICODE_REPLACEMENT || at > source->text + offset + 1) continue;
        Diagnostic *diagnostic = report(diagnostics, CODE_ENCODING, (Span){source, offset, offset + 1},
                                        "this is not text in the encoding UTF-8");
        report_hint(
            diagnostics, diagnostic,
            "save the file as UTF-8; tables may instead name theirs first: <?xml version=\"1.0\" encoding=\"GBK\"?>");
        return false;
    }
    return true;
}

bool xml_decode(Diagnostics *diagnostics, const char *path, const char *name, FileBytes content, Source **source) {
    Probe probe = {.arena = diagnostics->arena};
    xmlMemSetup(free, allocate, reallocate, duplicate);
    /* A converter's complaints go to this handler, or else to stderr. */
    xmlSetStructuredErrorFunc(&probe, note_unknown_encoding);
    find_encoding(&probe, content);
    bool whole = !probe.encoding || convert(probe.arena, probe.encoding, &content);
    xmlSetStructuredErrorFunc(NULL, NULL);

    uint32_t mark = strncmp(content.bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0, length = (uint32_t)content.size - mark;
    *source = source_new(probe.arena, path, name, content.bytes + mark, length);
    if (whole) return is_utf8(diagnostics, *source);
    Diagnostic *diagnostic = report(diagnostics, CODE_ENCODING, (Span){*source, length, length},
                                    "from here on, the file cannot be read in the encoding %s", probe.encoding);
    report_hint(diagnostics, diagnostic, "save it as UTF-8, and take any other encoding=\"...\" out of its first line");
    return false;
}
