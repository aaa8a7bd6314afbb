/* A place is a byte offset. Lines and columns are worked out only when someone asks, from an index of line starts. */
#include "base/source.h"

#include "base/unicode.h"

enum { MILESTONE_BYTES = 128 };

Source *source_new(Arena *arena, const char *path, const char *name, const char *text, uint32_t length) {
    Source *source = NEW(arena, Source);
    *source = (Source){.path = path, .name = name, .text = text, .length = length};
    PUSH(arena, source->line_starts, 0);
    for (uint32_t i = 0; i < length; i++)
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) PUSH(arena, source->line_starts, i + 1);
    PUSH(arena, source->milestones, 0);
    for (uint32_t passed = 0, characters = 0; length - passed >= MILESTONE_BYTES; passed += MILESTONE_BYTES)
        PUSH(arena, source->milestones, characters += unicode_count(text + passed, MILESTONE_BYTES));
    return source;
}

static uint32_t characters_before(const Source *source, uint32_t offset) {
    uint32_t rest = offset % MILESTONE_BYTES;
    return source->milestones.items[offset / MILESTONE_BYTES] + unicode_count(source->text + offset - rest, rest);
}

uint32_t span_line(Span span) {
    if (!span.source) return 0;
    const Ids *starts = &span.source->line_starts;
    uint32_t low = 0, high = starts->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (starts->items[middle] <= span.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t span_column(Span span) {
    if (!span.source) return 0;
    uint32_t line_start = span.source->line_starts.items[span_line(span) - 1];
    return 1 + characters_before(span.source, span.start) - characters_before(span.source, line_start);
}

Span snippet_span(const Snippet *snippet, uint32_t start, uint32_t end) {
    const Source *source = snippet->span.source;
    if (!source) return (Span){0};
    if (snippet->offsets) return (Span){source, snippet->offsets[start], snippet->offsets[end]};
    return (Span){source, snippet->span.start + start, snippet->span.start + end};
}

Snippet snippet_slice(Arena *arena, const Snippet *snippet, uint32_t start, uint32_t end) {
    return (Snippet){
        .text = arena_string(arena, snippet->text + start, end - start),
        .length = end - start,
        .span = snippet_span(snippet, start, end),
        .offsets = snippet->offsets ? snippet->offsets + start : NULL,
    };
}
