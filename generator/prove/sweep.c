#include "prove/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

#define FORM "--sweep takes CONST=FROM..TO:STEP, as in stun=1s..2s:250ms"
#define MOST_MAGNITUDE 1e10

enum { MOST_FILE_BYTES = 1 << 28 };

/* In the fixed point of its own unit, so that steps add up exactly. A time's is ticks. */
static bool read_amount(const Model *model, Type type, const char *text, int64_t *amount) {
    const struct {
        const char *suffix;
        TypeKind kind;
        double scale;
    } units[] = {{"", TYPE_NUMBER, 1},
                 {"%", TYPE_NUMBER, 0.01},
                 {"t", TYPE_TIME, 1},
                 {"s", TYPE_TIME, model->tick_rate},
                 {"ms", TYPE_TIME, model->tick_rate / 1000.0}};
    char *suffix = NULL;
    double number = strtod(text, &suffix);
    if (suffix == text || !(number > -MOST_MAGNITUDE && number < MOST_MAGNITUDE)) return false;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strcmp(suffix, units[i].suffix) != 0 || (units[i].kind != type.kind && number != 0)) continue;
        *amount = (int64_t)(number * units[i].scale * PDA_ONE + (number < 0 ? -0.5 : 0.5));
        return true;
    }
    return false;
}

/* Ends `text` at the mark, and gives what follows it; NULL if either is missing. */
static char *cut(char *text, const char *mark) {
    char *at = text ? strstr(text, mark) : NULL;
    if (at) *at = '\0';
    return at ? at + strlen(mark) : NULL;
}

/* An expression's span may leave out the brackets around its ends. */
static Span between_quotes(Span span) {
    const char *text = span.source->text;
    while (span.start && text[span.start - 1] != '"' && text[span.start - 1] != '\'') span.start--;
    span.end = span.start;
    while (span.start && text[span.end] && text[span.end] != text[span.start - 1]) span.end++;
    return span;
}

static const char *find_constant(Arena *arena, const Model *model, const char *name, Sweep *sweep) {
    EACH (Constant, constant, model->constants)
        if (strcmp(constant->decl.name, name) == 0) sweep->constant = constant;
    const Constant *constant = sweep->constant;
    if (!constant) return arena_format(arena, "the tables have no constant `%s`", name);
    if (constant->is_list || (constant->type.kind != TYPE_NUMBER && constant->type.kind != TYPE_TIME))
        return arena_format(arena, "`%s` is not one number or time, so it cannot be swept", name);
    sweep->written = between_quotes(constant->written->span);
    return NULL;
}

const char *sweep_read(Arena *arena, const Model *model, const char *text, Sweep *sweep) {
    char *name = arena_format(arena, "%s", text), *first = cut(name, "="), *last = cut(first, ".."),
         *stride = cut(last, ":");
    const char *error = stride ? find_constant(arena, model, name, sweep) : FORM;
    if (error) return error;
    Type type = sweep->constant->type;
    int64_t from = 0, to = 0, step = 0;
    if (!read_amount(model, type, first, &from) || !read_amount(model, type, last, &to) ||
        !read_amount(model, type, stride, &step))
        return arena_format(arena, "`%s` is a %s, so FROM, TO and STEP must be too", name, type_name(type));
    if (step <= 0 || to < from) return "a sweep goes up: STEP must be above 0, and TO at least FROM";
    if ((to - from) / step >= SWEEP_MOST_VALUES)
        return arena_format(arena, "a sweep has at most %d values", SWEEP_MOST_VALUES);
    for (int64_t value = from; value <= to; value += step) PUSH(arena, sweep->values, value_text(model, type, value));
    return NULL;
}

typedef struct Patch {
    Arena *arena;
    const char *real_path, *text;
} Patch;

static bool read_patched(void *user, const char *path, const char **bytes, size_t *size) {
    const Patch *patch = user;
    const char *real_path = path_real(patch->arena, path);
    FileBytes content = {patch->text, strlen(patch->text)};
    bool patched = real_path && patch->real_path && strcmp(real_path, patch->real_path) == 0;
    if (!patched && file_read(patch->arena, path, MOST_FILE_BYTES, &content) != 0) return false;
    *bytes = content.bytes;
    *size = content.size;
    return true;
}

/* The text is UTF-8 by now, whatever its first line says. */
static void blank_declaration(char *text) {
    const char *end = strncmp(text, "<?xml ", strlen("<?xml ")) == 0 ? strstr(text, "?>") : NULL;
    for (; end && text < end + strlen("?>"); text++)
        if (*text != '\n') *text = ' ';
}

ParseOptions sweep_options(Arena *arena, const Sweep *sweep, const char *value, ParseOptions usual) {
    const Source *source = sweep->written.source;
    char *text = arena_format(arena, "%.*s%s%s", (int)sweep->written.start, source->text, value,
                              source->text + sweep->written.end);
    blank_declaration(text);
    usual.read = read_patched;
    usual.user = arena_copy(arena, &(Patch){arena, path_real(arena, source->path), text}, sizeof(Patch));
    return usual;
}
