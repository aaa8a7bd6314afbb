#include "request.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

static const Service SERVICES[] = {
    {"files", answer_files, DESK_EDIT, 20},
    {"read", answer_read, DESK_EDIT, 20},
    {"save", answer_save, DESK_EDIT, 60},
    {"vocabulary", answer_vocabulary, DESK_EDIT, 20},
    {"check", answer_check, DESK_EDIT, 20},
    {"diagram", answer_diagram, DESK_DRAW, 60},
    {"load", answer_load, DESK_PLAY, 20},
    {"view", answer_view, DESK_PLAY, 5},
    {"history", answer_history, DESK_PLAY, 5},
    {"expectations", answer_expectations, DESK_PLAY, 5},
    {"transcribe", answer_transcribe, DESK_TRIAL, 120},
    {"rename", answer_rename, DESK_DRAW, 120},
    {"test", answer_test, DESK_TRIAL, 120},
    {"prove", answer_prove, DESK_TRIAL, 120},
};

const Service *service_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(SERVICES); i++)
        if (strcmp(SERVICES[i].name, name) == 0) return &SERVICES[i];
    return NULL;
}

const char *member_text(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

uint32_t member_count(const json_t *object, const char *name) {
    json_int_t value = json_integer_value(json_object_get(object, name));
    return value < 0 ? 0 : value > INT32_MAX ? INT32_MAX : (uint32_t)value;
}

json_t *refusal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *message = json_vsprintf(format, arguments);
    va_end(arguments);
    return json_pack("{s:o}", "error", message);
}

json_t *place_json(Arena *arena, Span span) {
    if (!span.source) return json_null();
    return json_pack("{s:s,s:i,s:i}", "file", path_tidy(arena, span.source->path), "line", (int)span_line(span),
                     "column", (int)span_column(span));
}

json_t *diagnostics_json(const Diagnostics *diagnostics) {
    char *text = NULL;
    size_t size = 0, index = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) return NULL;
    diagnostics_print_json(diagnostics, out);
    fclose(out);
    json_t *list = json_loadb(text, size, 0, NULL), *item = NULL;
    free(text);
    json_array_foreach(list, index, item) {
        if (json_object_get(item, "file"))
            json_object_set_new(item, "file", json_string(path_tidy(diagnostics->arena, member_text(item, "file"))));
    }
    return list;
}
