/* Collects diagnostics. Repeats and allowed warnings are dropped here, so no stage has to think of either: the caller
 * gets a diagnostic all the same, and its hints go nowhere. */
#include "base/diagnostics.h"

#include "base/nearest.h"
#include "base/text.h"

/* About a tenth of a second. Without it, n misspellings among n names would take n * n steps. */
enum { SUGGESTION_BUDGET = 30 * 1000 * 1000 };

static const struct {
    const char *name;
    Severity severity;
} codes[CODE_COUNT] = {
#define CODE(name, code, severity) {code, severity},
#include "base/codes/all.def"
#undef CODE
};

/* A key of the maps. It has no padding, since its bytes are hashed. */
typedef struct Place {
    uint64_t source, code, start, end;
} Place;

/* Sorted, and none overlaps another. */
typedef VEC(Span) Spans;

const char *code_name(Code code) {
    return codes[code].name;
}

Severity code_severity(Code code) {
    return codes[code].severity;
}

void diagnostics_allow(Diagnostics *diagnostics, Code code, Span span) {
    Arena *arena = diagnostics->arena;
    Place key = {.source = (uintptr_t)span.source, .code = code};
    Spans *spans = map_get_bytes(&diagnostics->allowed, &key, sizeof key);
    if (!spans) {
        spans = NEW(arena, Spans);
        map_put_bytes(arena, &diagnostics->allowed, arena_copy(arena, &key, sizeof key), sizeof key, spans);
    }
    if (!spans->count || spans->items[spans->count - 1].end <= span.start) PUSH(arena, *spans, span);
}

bool diagnostics_allows(const Diagnostics *diagnostics, Code code, Span span) {
    Place key = {.source = (uintptr_t)span.source, .code = code};
    const Spans *spans = map_get_bytes(&diagnostics->allowed, &key, sizeof key);
    uint32_t low = 0, high = spans ? spans->count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (span.start < spans->items[middle].start)
            high = middle;
        else if (span.start >= spans->items[middle].end)
            low = middle + 1;
        else
            return true;
    }
    return false;
}

static bool is_first_at_its_place(Diagnostics *diagnostics, Diagnostic *diagnostic) {
    Span span = diagnostic->span;
    if (!span.source) return true;
    Place key = {(uintptr_t)span.source, diagnostic->code, span.start, span.end};
    if (map_get_bytes(&diagnostics->seen, &key, sizeof key)) return false;
    Arena *arena = diagnostics->arena;
    map_put_bytes(arena, &diagnostics->seen, arena_copy(arena, &key, sizeof key), sizeof key, diagnostic);
    return true;
}

static void keep(Diagnostics *diagnostics, Diagnostic *diagnostic) {
    if (diagnostic->severity == SEVERITY_WARNING && diagnostics_allows(diagnostics, diagnostic->code, diagnostic->span))
        return;
    if (diagnostics->warnings_are_errors) diagnostic->severity = SEVERITY_ERROR;
    if (diagnostic->severity == SEVERITY_ERROR) diagnostics->errors++;
    if (!is_first_at_its_place(diagnostics, diagnostic)) return;
    if (diagnostic->severity == SEVERITY_WARNING) diagnostics->warnings++;
    PUSH(diagnostics->arena, diagnostics->all, diagnostic);
}

__attribute__((format(printf, 2, 0))) static const char *compose(Arena *arena, const char *format, va_list arguments) {
    Text text = {.arena = arena};
    text_vformat(&text, format, arguments);
    return text_string(&text);
}

Diagnostic *report(Diagnostics *diagnostics, Code code, Span span, const char *format, ...) {
    Diagnostic *diagnostic = NEW(diagnostics->arena, Diagnostic);
    *diagnostic = (Diagnostic){.code = code, .severity = code_severity(code), .span = span};
    va_list arguments;
    va_start(arguments, format);
    diagnostic->message = compose(diagnostics->arena, format, arguments);
    va_end(arguments);
    keep(diagnostics, diagnostic);
    return diagnostic;
}

void report_hint(Diagnostics *diagnostics, Diagnostic *diagnostic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostic->hint = compose(diagnostics->arena, format, arguments);
    va_end(arguments);
}

void report_remark(Diagnostics *diagnostics, Diagnostic *diagnostic, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Remark remark = {span, compose(diagnostics->arena, format, arguments)};
    va_end(arguments);
    PUSH(diagnostics->arena, diagnostic->remarks, remark);
}

bool diagnostics_can_suggest(const Diagnostics *diagnostics) {
    return diagnostics->suggestion_work < SUGGESTION_BUDGET;
}

bool report_nearest(Diagnostics *diagnostics, Diagnostic *diagnostic, const char *name, Names known) {
    if (!diagnostics_can_suggest(diagnostics)) return false;
    Nearest nearest = nearest_name(name, known);
    diagnostics->suggestion_work += nearest.work + known.count;
    if (nearest.name) report_hint(diagnostics, diagnostic, "did you mean `%s`?", nearest.name);
    return nearest.name != NULL;
}
