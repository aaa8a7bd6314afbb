/* Graphviz unescapes a label once and a tooltip twice, and reads `\N` and its like in both, so each has its own table
 * of escapes. Whatever XML cannot hold, which a path may, becomes the replacement character. */
#include "diagram/markup.h"

#include <string.h>

#include "base/unicode.h"

typedef const char *Escapes[128];

static const Escapes xml_escapes = {
    ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\n'] = "&#10;",
};
/* Graphviz takes a lone `]` for the end of a CDATA section. */
static const Escapes label_escapes = {
    ['&'] = "&amp;",  ['<'] = "&lt;",  ['>'] = "&gt;",  ['"'] = "&quot;",
    ['\n'] = "&#10;", ['\\'] = "\\\\", [']'] = "&#93;",
};
static const Escapes tooltip_escapes = {
    ['&'] = "&amp;",
    ['"'] = "\\\"",
    ['\n'] = "&#10;",
    ['\\'] = "\\\\\\\\",
};

static bool is_unprintable(uint32_t character) {
    return character < ' ' || (character >= UNICODE_REPLACEMENT && character <= 0xFFFF) ||
           (character >= 0xD800 && character <= 0xDFFF);
}

static void escape(Text *out, const char *text, const Escapes escapes) {
    const char *end = text + strlen(text);
    while (text < end) {
        const char *start = text;
        uint32_t character = unicode_next(&text, end);
        if (character < sizeof(Escapes) / sizeof *escapes && escapes[character])
            text_add(out, escapes[character]);
        else if (is_unprintable(character))
            text_add(out, "\xEF\xBF\xBD");
        else
            text_bytes(out, start, (size_t)(text - start));
    }
}

void markup_xml(Text *out, const char *text) {
    escape(out, text, xml_escapes);
}

void markup_label(Text *out, const char *text) {
    escape(out, text, label_escapes);
}

void markup_tooltip(Text *out, const char *text) {
    escape(out, text, tooltip_escapes);
}

uint32_t markup_width(const char *text) {
    uint32_t width = 0;
    for (const char *end = text + strlen(text); text < end;) width += unicode_width(unicode_next(&text, end));
    return width;
}

/* The end of the longest start of the text that fits, which is at least one character. */
static const char *fitting_end(const char *text, const char *end, uint32_t width) {
    const char *at = text;
    for (uint32_t used = 0; at < end;) {
        const char *next = at;
        used += unicode_width(unicode_next(&next, end));
        if (used > width && at > text) break;
        at = next;
    }
    return at;
}

const char *markup_shorten(Arena *arena, const char *text, uint32_t width) {
    const char *end = text + strlen(text);
    if (fitting_end(text, end, width) == end) return text;
    return arena_format(arena, "%.*s…", (int)(fitting_end(text, end, width - 1) - text), text);
}

/* The last space in the later two thirds of a full line, or else the line's end. */
static const char *line_break(const char *start, const char *full) {
    for (const char *at = full; at > start + (full - start) / 3; at--)
        if (*at == ' ') return at;
    return full;
}

Names markup_wrap(Arena *arena, const char *text, uint32_t width) {
    Names lines = {0};
    for (const char *end = text + strlen(text); text < end; text += strspn(text, " ")) {
        const char *stop = fitting_end(text, end, width);
        if (stop < end) stop = line_break(text, stop);
        PUSH(arena, lines, arena_string(arena, text, (size_t)(stop - text)));
        text = stop;
    }
    return lines;
}

const char *markup_one_line(Arena *arena, const char *text, size_t length) {
    char *line = arena_alloc(arena, length + 1), *out = line;
    bool gap = false;
    for (size_t i = 0; i < length; i++) {
        bool space = (unsigned char)text[i] <= ' ';
        if (!space && gap && out > line) *out++ = ' ';
        if (!space) *out++ = text[i];
        gap = space;
    }
    return line;
}
