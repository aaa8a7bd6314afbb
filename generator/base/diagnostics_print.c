/* Prints diagnostics, for people and for editors. An excerpt is laid out in terminal cells: tabs become spaces and a
 * wide character counts twice, so the caret stands under its place wherever the text is shown. */
#include <stdlib.h>
#include <string.h>

#include "base/diagnostics.h"
#include "base/unicode.h"

enum { TAB_CELLS = 4, SHOWN_CHARACTERS = 120, SHOWN_BEFORE_PLACE = 60, SHOWN_MESSAGE_CHARACTERS = 1000 };

typedef struct Ranked {
    const Diagnostic *diagnostic;
    uint32_t arrival;
} Ranked;

typedef struct Selection {
    VEC(const Diagnostic *) shown;
    uint32_t counts[2]; /* of all, by severity */
} Selection;

/* The part of a line that is shown. */
typedef struct Excerpt {
    const char *start, *end;
    bool cut_before, cut_after;
} Excerpt;

static int compare_places(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    Span x = a->diagnostic->span, y = b->diagnostic->span;
    int files = strcmp(x.source ? x.source->path : "", y.source ? y.source->path : "");
    if (files) return files;
    if (x.start != y.start) return x.start < y.start ? -1 : 1;
    return a->arrival < b->arrival ? -1 : a->arrival > b->arrival;
}

static Selection select_shown(const Diagnostics *diagnostics) {
    Selection selection = {0};
    uint32_t count = diagnostics->all.count;
    if (!count) return selection;
    Ranked *ranked = NEW_ARRAY(diagnostics->arena, Ranked, count);
    for (uint32_t i = 0; i < count; i++) ranked[i] = (Ranked){diagnostics->all.items[i], i};
    qsort(ranked, count, sizeof ranked[0], compare_places);
    for (uint32_t i = 0; i < count; i++)
        if (selection.counts[ranked[i].diagnostic->severity]++ < DIAGNOSTICS_PRINTED)
            PUSH(diagnostics->arena, selection.shown, ranked[i].diagnostic);
    return selection;
}

static const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

static void print_repeated(char character, unsigned count, FILE *out) {
    while (count--) fputc(character, out);
}

static bool is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7F && character < 0xA0);
}

/* Prints the character at `*at` in a form that cannot steer a terminal, and returns the cells that it fills. */
static unsigned print_character(const char **at, const char *end, FILE *out) {
    const char *start = *at;
    uint32_t character = unicode_next(at, end);
    unsigned cells = character == '\t' ? TAB_CELLS : unicode_width(character);
    if (is_control(character))
        print_repeated(' ', cells, out);
    else if (character == UNICODE_REPLACEMENT)
        fputs("\xEF\xBF\xBD", out);
    else
        fwrite(start, 1, (size_t)(*at - start), out);
    return cells;
}

static void print_sentence(const char *text, FILE *out) {
    const char *end = text + strlen(text);
    for (unsigned shown = 0; text < end && shown < SHOWN_MESSAGE_CHARACTERS; shown++) print_character(&text, end, out);
    fputs(text < end ? "...\n" : "\n", out);
}

static const char *skip_characters(const char *at, const char *end, uint32_t count) {
    while (at < end && count--) unicode_next(&at, end);
    return at;
}

static const char *back_characters(const char *at, const char *start, uint32_t count) {
    while (at > start && count) count -= unicode_count(--at, 1);
    return at;
}

static Excerpt find_excerpt(Span span) {
    const char *line = span.source->text + span.source->line_starts.items[span_line(span) - 1];
    const char *line_end = span.source->text + span.start;
    line_end += strcspn(line_end, "\r\n");
    bool fits = skip_characters(line, line_end, SHOWN_CHARACTERS) == line_end;
    const char *start = fits ? line : back_characters(span.source->text + span.start, line, SHOWN_BEFORE_PLACE);
    const char *end = skip_characters(start, line_end, SHOWN_CHARACTERS);
    return (Excerpt){start, end, start > line, end < line_end};
}

static void print_excerpt(Span span, FILE *out) {
    if (!span.source || !span.source->length) return;
    Excerpt excerpt = find_excerpt(span);
    int gutter = fprintf(out, "%5u ", span_line(span));
    fputs(excerpt.cut_before ? "| ..." : "| ", out);
    unsigned before = excerpt.cut_before ? 3 : 0, marked = 0;
    for (const char *at = excerpt.start; at < excerpt.end;) {
        size_t offset = (size_t)(at - span.source->text);
        unsigned cells = print_character(&at, excerpt.end, out);
        if (offset < span.start)
            before += cells;
        else if (offset < span.end)
            marked += cells;
    }
    fprintf(out, "%s\n%*s| %*s^", excerpt.cut_after ? "..." : "", gutter, "", (int)before, "");
    print_repeated('~', marked ? marked - 1 : 0, out);
    fputc('\n', out);
}

static void print_place(Span span, FILE *out) {
    if (span.source) fprintf(out, "%s:%u:%u: ", span.source->path, span_line(span), span_column(span));
}

static void print_diagnostic(const Diagnostic *diagnostic, FILE *out) {
    print_place(diagnostic->span, out);
    fprintf(out, "%s[%s]: ", severity_name(diagnostic->severity), code_name(diagnostic->code));
    print_sentence(diagnostic->message, out);
    print_excerpt(diagnostic->span, out);
    if (diagnostic->hint) {
        fputs("      = hint: ", out);
        print_sentence(diagnostic->hint, out);
    }
    for (uint32_t i = 0; i < diagnostic->remarks.count; i++) {
        const Remark *remark = &diagnostic->remarks.items[i];
        print_place(remark->span, out);
        fputs("note: ", out);
        print_sentence(remark->message, out);
        print_excerpt(remark->span, out);
    }
}

void diagnostics_print(const Diagnostics *diagnostics, FILE *out) {
    Selection selection = select_shown(diagnostics);
    EACH (const Diagnostic, diagnostic, selection.shown) print_diagnostic(diagnostic, out);
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_WARNING; severity++) {
        if (selection.counts[severity] <= DIAGNOSTICS_PRINTED) continue;
        uint32_t hidden = selection.counts[severity] - DIAGNOSTICS_PRINTED;
        fprintf(out, "... and %u more %s%s\n", hidden, severity_name(severity), hidden == 1 ? "" : "s");
    }
}

static void print_json_field(const char *name, const char *text, FILE *out) {
    fprintf(out, "\"%s\": \"", name);
    for (const char *end = text + strlen(text); text < end;) {
        if (*text == '"' || *text == '\\') fputc('\\', out);
        if ((unsigned char)*text < ' ')
            fprintf(out, "\\u%04x", (unsigned)*text++);
        else
            print_character(&text, end, out);
    }
    fputc('"', out);
}

static void print_json_remark(Span span, const char *message, FILE *out) {
    if (span.source) {
        Span end = {span.source, span.end, span.end};
        print_json_field("file", span.source->path, out);
        fprintf(out, ", \"line\": %u, \"column\": %u, \"endLine\": %u, \"endColumn\": %u, ", span_line(span),
                span_column(span), span_line(end), span_column(end));
    }
    print_json_field("message", message, out);
}

static void print_json_diagnostic(const Diagnostic *diagnostic, FILE *out) {
    fprintf(out, "{\"severity\": \"%s\", \"code\": \"%s\", ", severity_name(diagnostic->severity),
            code_name(diagnostic->code));
    print_json_remark(diagnostic->span, diagnostic->message, out);
    if (diagnostic->hint) {
        fputs(", ", out);
        print_json_field("hint", diagnostic->hint, out);
    }
    for (uint32_t i = 0; i < diagnostic->remarks.count; i++) {
        fputs(i ? ", {" : ", \"remarks\": [{", out);
        print_json_remark(diagnostic->remarks.items[i].span, diagnostic->remarks.items[i].message, out);
        fputc('}', out);
    }
    fputs(diagnostic->remarks.count ? "]}" : "}", out);
}

void diagnostics_print_json(const Diagnostics *diagnostics, FILE *out) {
    Selection selection = select_shown(diagnostics);
    fputc('[', out);
    for (uint32_t i = 0; i < selection.shown.count; i++) {
        if (i) fputs(",\n ", out);
        print_json_diagnostic(selection.shown.items[i], out);
    }
    fputs("]\n", out);
}
