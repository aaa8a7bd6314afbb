/* Reads the settings that many elements share, and keeps tables of names. */
#include <inttypes.h>

#include "check/checker.h"

bool setting_is(const Snippet *setting, const char *value) {
    return setting && strcmp(setting->text, value) == 0;
}

static void read_text(Checker *checker, const Element *element, const char *name, const char **text) {
    const Snippet *setting = element_setting(element, name);
    if (setting && within_limit(checker, setting->length, LIMIT_TEXT_BYTES, "bytes in a text", setting->span))
        *text = setting->text;
}

const char *read_note(const Element *element) {
    const Snippet *note = element_setting(element, "note");
    return note && note->length ? note->text : NULL;
}

void read_display(Checker *checker, const Element *element, Decl *decl) {
    const Snippet *tooltip = element_setting(element, "tooltip");
    if (read_note(element)) decl->note = read_note(element);
    read_text(checker, element, "label", &decl->label);
    read_text(checker, element, "icon", &decl->icon);
    if (tooltip) defer_tooltip(checker, decl, tooltip);
}

bool read_decl(Checker *checker, const Element *element, Decl *decl) {
    const Snippet *name = element_setting(element, "name"), *was = element_setting(element, "was");
    decl->name = name ? parse_name(checker->diagnostics, name) : NULL;
    if (!decl->name) return false;
    decl->span = name->span;
    Words former = read_plain_words(checker, was);
    if (former.count > 1) REPORT(checker, BAD_VALUE, was->span, "`was` is one name");
    if (former.count) decl->was = former.items[0]->text;
    read_display(checker, element, decl);
    return true;
}

void report_duplicate(Checker *checker, const char *what, const Decl *second, const Decl *first) {
    Diagnostic *diagnostic =
        REPORT(checker, DUPLICATE, second->span, "the %s `%s` is declared twice", what, second->name);
    HINT(checker, diagnostic, "rename one of them, or remove it");
    report_remark(checker->diagnostics, diagnostic, first->span, "the other is here");
}

bool declare(Checker *checker, Map *table, const char *what, Decl *decl) {
    const Decl *first = map_get(table, decl->name);
    if (first)
        report_duplicate(checker, what, decl, first);
    else
        map_put(checker->arena, table, decl->name, decl);
    return !first;
}

void report_hiding(Checker *checker, const char *what, const Decl *decl, const char *hidden_what, const Decl *hidden) {
    Diagnostic *diagnostic = REPORT(checker, HIDDEN_NAME, decl->span, "the %s `%s` would hide the %s of that name",
                                    what, decl->name, hidden_what);
    HINT(checker, diagnostic, "rename one of them");
    report_remark(checker->diagnostics, diagnostic, hidden->span, "the %s is here", hidden_what);
}

void check_not_hiding(Checker *checker, const char *what, const Decl *decl) {
    static const char *const words[] = {"true", "false", "none", "self", "input", "and",
                                        "or",   "not",   "lt",   "le",   "gt",    "ge"};
    const Decl *constant = map_get(&checker->constants, decl->name);
    if (constant && constant != decl) report_hiding(checker, what, decl, "constant", constant);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(words[i], decl->name) != 0) continue;
        HINT(checker, REPORT(checker, HIDDEN_NAME, decl->span, "`%s` is a word of the language", decl->name),
             "give the %s another name", what);
    }
}

void add_names(Checker *checker, Names *names, const Map *table) {
    if (!diagnostics_can_suggest(checker->diagnostics)) return;
    for (uint32_t i = 0; i < table->entries.count; i++) PUSH(checker->arena, *names, table->entries.items[i].key);
}

void *find_named(Checker *checker, const Map *table, const char *what, const char *name, Span span) {
    void *found = map_get(table, name);
    if (found) return found;
    Diagnostic *diagnostic = REPORT(checker, UNKNOWN_NAME, span, "there is no %s `%s`", what, name);
    Names known = {0};
    add_names(checker, &known, table);
    if (!report_nearest(checker->diagnostics, diagnostic, name, known))
        HINT(checker, diagnostic, "declare it, or include the file that does");
    return NULL;
}

void *find_setting(Checker *checker, const Map *table, const char *what, const Snippet *setting) {
    const char *name = setting ? parse_name(checker->diagnostics, setting) : NULL;
    return name ? find_named(checker, table, what, name, setting->span) : NULL;
}

Words read_words(Checker *checker, const Snippet *setting) {
    Words words = {0};
    return setting && parse_words(checker->diagnostics, setting, &words) ? words : (Words){0};
}

Words read_plain_words(Checker *checker, const Snippet *setting) {
    Words words = read_words(checker, setting), plain = {0};
    EACH (Word, word, words) {
        if (word->excluded || word->text[0] == '*')
            HINT(checker, REPORT(checker, SYNTAX, word->span, "`!` and `*` belong in a match, not here"),
                 "list the names");
        else
            PUSH(checker->arena, plain, word);
    }
    return plain;
}

Inputs read_inputs(Checker *checker, const Snippet *setting) {
    Inputs inputs = {0};
    Map given = {0};
    Words words = read_plain_words(checker, setting);
    EACH (Word, word, words) {
        Input *input = find_named(checker, &checker->inputs, "input", word->text, word->span);
        if (input && map_get(&given, word->text))
            REPORT(checker, DUPLICATE, word->span, "`%s` is listed twice", word->text);
        else if (input)
            PUSH(checker->arena, inputs, input);
        map_put(checker->arena, &given, word->text, word);
    }
    /* With one missing, `input.x` might be reported wrongly. */
    return inputs.count == given.entries.count ? inputs : (Inputs){0};
}

Type read_type(Checker *checker, const Snippet *setting) {
    const char *name = parse_name(checker->diagnostics, setting);
    if (!name) return TYPE_OF(ERROR);
    Names known = {0};
    for (TypeKind kind = TYPE_NUMBER; kind < TYPE_ENUM; kind++) {
        PUSH(checker->arena, known, type_name((Type){.kind = kind}));
        if (strcmp(name, known.items[known.count - 1]) == 0) return (Type){.kind = kind};
    }
    const Enum *enumeration = map_get(&checker->enums, name);
    if (enumeration) return (Type){TYPE_ENUM, enumeration};
    add_names(checker, &known, &checker->enums);
    Diagnostic *diagnostic = REPORT(checker, UNKNOWN_NAME, setting->span, "there is no type `%s`", name);
    if (!report_nearest(checker->diagnostics, diagnostic, name, known))
        HINT(checker, diagnostic, "a type is `number`, `time`, `bool`, `entity`, `state`, `text` or an enum's name");
    return TYPE_OF(ERROR);
}

static const Expr *read_constant(Checker *checker, const Snippet *setting, Type type) {
    Context context = constant_context(checker);
    return require_constant(&context, read_expr(&context, setting, type));
}

int64_t read_whole(Checker *checker, const Snippet *setting, int64_t least, int64_t most, int64_t otherwise) {
    const Expr *expr = read_constant(checker, setting, TYPE_OF(NUMBER));
    if (is_error(expr)) return otherwise;
    int64_t whole = expr->value / PDA_ONE;
    if (expr->value % PDA_ONE == 0 && whole >= least && whole <= most) return whole;
    REPORT(checker, BAD_VALUE, setting->span, "this must be a whole number from %" PRId64 " to %" PRId64, least, most);
    return otherwise;
}

uint32_t read_ticks_setting(Checker *checker, const Snippet *setting) {
    const Expr *expr = read_constant(checker, setting, TYPE_OF(TIME));
    if (is_error(expr)) return 0;
    if (expr->value < 0) REPORT(checker, BAD_VALUE, setting->span, "this time cannot be negative");
    return (uint32_t)pda_whole_ticks(pda_max(expr->value, 0));
}

bool within_limit(Checker *checker, uint32_t count, uint32_t limit, const char *what, Span span) {
    if (count > limit) REPORT(checker, LIMIT, span, "this is past the limit of %u %s", limit, what);
    return count <= limit;
}

void refuse_setting(Checker *checker, const Element *element, const char *name, const char *because) {
    EACH (Setting, setting, element->settings) {
        if (element->damaged || strcmp(setting->name, name) != 0) continue;
        HINT(checker, REPORT(checker, CONFLICT, setting->name_span, "`%s` %s", name, because), "remove `%s`", name);
    }
}

bool begin_lazy(Checker *checker, Lazy *lazy, const Decl *decl, Span used) {
    if (lazy->progress == CHECKING && used.source) {
        Diagnostic *diagnostic = REPORT(checker, CYCLE, used, "`%s` depends on itself", decl->name);
        HINT(checker, diagnostic, "break the circle: nothing may be defined by way of itself");
        report_remark(checker->diagnostics, diagnostic, decl->span, "it is declared here");
    }
    if (lazy->progress != UNCHECKED) return false;
    if (!within_limit(checker, checker->nesting + 1, LIMIT_CALL_NESTING, "declarations that rest on one another",
                      decl->span))
        return false;
    lazy->progress = CHECKING;
    checker->nesting++;
    return true;
}

void end_lazy(Checker *checker, Lazy *lazy) {
    lazy->progress = CHECKED;
    checker->nesting--;
}
