/* Errors and warnings, collected during a run and printed at its end. Each kind is declared once, in base/codes/. */
#pragma once
#include <stdbool.h>
#include <stdio.h>

#include "base/map.h"
#include "base/source.h"

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

/* CODE(name, "the stable code that users see", severity). docs/diagnostics.md explains each. */
typedef enum Code {
#define CODE(name, code, severity) CODE_##name,
#include "base/codes/all.def"
#undef CODE
    CODE_COUNT
} Code;

typedef struct Remark {
    Span span;
    const char *message;
} Remark;

typedef struct Diagnostic {
    Code code;
    Severity severity;
    Span span;
    const char *message;
    const char *hint;    /* or NULL */
    VEC(Remark) remarks; /* other places that explain it */
} Diagnostic;

/* Start one as `Diagnostics diagnostics = {.arena = arena}`. */
typedef struct Diagnostics {
    Arena *arena;
    VEC(Diagnostic *) all;
    Map seen;
    uint32_t errors, warnings;
    bool warnings_are_errors; /* set it before the first report */
    Map allowed;              /* for a source and a code, the spans in which that warning is dropped */
    uint64_t suggestion_work;
} Diagnostics;

/* Never NULL. A second report of one code at one place is kept once, but still counted in `errors`. */
Diagnostic *report(Diagnostics *diagnostics, Code code, Span span, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void report_hint(Diagnostics *diagnostics, Diagnostic *diagnostic, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_remark(Diagnostics *diagnostics, Diagnostic *diagnostic, Span span, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Hints "did you mean `X`?" if one of `known` is near `name`, and says whether one was. */
bool report_nearest(Diagnostics *diagnostics, Diagnostic *diagnostic, const char *name, Names known);
/* False once a run has spent its share of time on suggestions. Ask before gathering a long list of names. */
bool diagnostics_can_suggest(const Diagnostics *diagnostics);
/* Drops later warnings of this code that start inside `span`. A source's spans must come in document order. */
void diagnostics_allow(Diagnostics *diagnostics, Code code, Span span);
bool diagnostics_allows(const Diagnostics *diagnostics, Code code, Span span);

/* The most errors that are printed, and the most warnings. A last line counts the rest. */
enum { DIAGNOSTICS_PRINTED = 100 };

/* In order of file and place, each with its source line and a caret. */
void diagnostics_print(const Diagnostics *diagnostics, FILE *out);
/* The same for editors: a JSON array of {file, line, column, endLine, endColumn, severity, code, message, hint,
 * remarks}. A remark has a place and a message. What a diagnostic lacks is left out. */
void diagnostics_print_json(const Diagnostics *diagnostics, FILE *out);
const char *code_name(Code code);
Severity code_severity(Code code);
