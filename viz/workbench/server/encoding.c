#include "encoding.h"

#include <iconv.h>
#include <string.h>
#include <strings.h>

#include "base/unicode.h"
#include "parse/xml.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* No character grows more than this, whichever way it is converted. */
enum { MOST_GROWTH = 8 };

/* Gives how many bytes were left where it had to stop. */
static size_t convert(Arena *arena, const char *to, const char *from, FileBytes *content) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) return content->size;
    size_t left = content->size, room = MOST_GROWTH * (left + 1);
    char *in = (char *)content->bytes, *start = arena_alloc(arena, room + 1), *out = start;
    iconv(converter, &in, &left, &out, &room);
    iconv(converter, NULL, NULL, &out, &room);
    iconv_close(converter);
    *content = (FileBytes){start, (size_t)(out - start)};
    return left;
}

static bool begins(FileBytes content, const char *bytes, size_t size) {
    return content.size >= size && memcmp(content.bytes, bytes, size) == 0;
}

/* NULL unless it is in UTF-16. */
static const char *wide_encoding(FileBytes old) {
    if (begins(old, "\xFE\xFF", 2) || begins(old, "\0<", 2)) return "UTF-16BE";
    return begins(old, "\xFF\xFE", 2) || begins(old, "<\0", 2) ? "UTF-16LE" : NULL;
}

const char *encoding_decode(Arena *arena, FileBytes content, bool *guessed) {
    Source *source = NULL;
    if (content.size == 2 && wide_encoding(content)) content = (FileBytes){"", 0}; /* too short for libxml2 to tell */
    *guessed = !xml_decode(&(Diagnostics){.arena = arena}, "", "", content, &source);
    if (!*guessed) content = (FileBytes){source->text, source->length};
    if (*guessed && convert(arena, "UTF-8", "WINDOWS-1252", &content)) return NULL;
    return strlen(content.bytes) == content.size ? content.bytes : NULL;
}

/* `encoding="NAME"` in the XML declaration. `name` is NULL without one. */
typedef struct Declared {
    const char *name;
    size_t start, length;
} Declared;

static Declared find_declared(Arena *arena, const char *text) {
    const char *end = strncmp(text, "<?xml", strlen("<?xml")) == 0 ? strstr(text, "?>") : NULL;
    const char *word = end ? strstr(text, "encoding") : NULL, *open = word ? strpbrk(word, "\"'") : NULL;
    const char *close = open ? strchr(open + 1, *open) : NULL;
    if (!close || close > end) return (Declared){0};
    return (Declared){arena_string(arena, open + 1, (size_t)(close - open - 1)), (size_t)(word - text),
                      (size_t)(close + 1 - word)};
}

const char *encoding_undeclared(Arena *arena, const char *text) {
    Declared declared = find_declared(arena, text);
    if (!declared.name) return text;
    char *copy = arena_format(arena, "%s", text);
    for (size_t i = declared.start; i < declared.start + declared.length; i++)
        if (copy[i] != '\n') copy[i] = ' ';
    return copy;
}

static bool is_named(const char *encoding, const char *name) {
    return encoding && strncasecmp(encoding, name, strlen(name)) == 0;
}

const char *encoding_encode(Arena *arena, const char *text, FileBytes old, FileBytes *content) {
    const char *encoding = find_declared(arena, text).name, *wide = wide_encoding(old);
    if (!encoding) encoding = wide ? wide : "UTF-8";
    if (strcasecmp(encoding, "UTF-16") == 0) encoding = wide ? wide : "UTF-16LE";
    bool marked = is_named(encoding, "UTF-16") ? !begins(old, "\0<", 2) && !begins(old, "<\0", 2)
                                               : is_named(encoding, "UTF-8") && begins(old, BYTE_ORDER_MARK, 3);
    if (marked) text = arena_format(arena, BYTE_ORDER_MARK "%s", text);
    *content = (FileBytes){text, strlen(text)};
    size_t left = convert(arena, encoding, "UTF-8", content);
    if (!left) return NULL;
    if (left == strlen(text)) return arena_format(arena, "there is no encoding called %s", encoding);
    const char *stop = text + strlen(text) - left, *after = stop;
    unicode_next(&after, stop + left);
    return arena_format(arena, "its encoding, %s, has no `%.*s`. Change the first line to encoding=\"UTF-8\"", encoding,
                        (int)(after - stop), stop);
}
