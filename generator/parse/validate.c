/* Walks the elements beside the vocabulary. A misspelt name with one clear nearest match is reported and then read as
 * that match, so that later stages neither miss what it declares nor complain of it again. */
#include "parse/validate.h"

#include <string.h>

#include "base/nearest.h"
#include "base/text.h"
#include "parse/mistakes.h"
#include "parse/vocabulary.h"

static bool has_name(Names names, const char *name) {
    EACH (const char, other, names)
        if (strcmp(other, name) == 0) return true;
    return false;
}

/* "a, b or c", each between `open` and `close`. */
static const char *list_names(Arena *arena, Names names, char open, char close, const char *conjunction) {
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < names.count; i++) {
        if (i) text_add(&text, i + 1 < names.count ? ", " : conjunction);
        text_format(&text, "%c%s%c", open, names.items[i], close);
    }
    return text_string(&text);
}

/* Hints at the nearest name, and returns it if no other is as near. */
static const char *correct(Diagnostics *diagnostics, Diagnostic *diagnostic, const char *name, Names known) {
    if (!report_nearest(diagnostics, diagnostic, name, known)) return NULL;
    Nearest nearest = nearest_name(name, known);
    return nearest.clear ? nearest.name : NULL;
}

static bool another_form_has(Form form, const char *setting) {
    for (Form other = FORM_TABLES; other < FORM_COUNT; other++)
        if (strcmp(vocabulary_form(other)->name, vocabulary_form(form)->name) == 0 &&
            vocabulary_setting(other, setting))
            return true;
    return false;
}

/* Reports a setting that the form lacks. Returns the rule of the one that was clearly meant, or NULL. */
static const SettingRule *correct_setting(Diagnostics *diagnostics, const Element *element, Form form,
                                          const Setting *setting) {
    const FormRule *rule = vocabulary_form(form);
    if (another_form_has(form, setting->name)) {
        report(diagnostics, CODE_MISPLACED_SETTING, setting->name_span, "this <%s> cannot have `%s`: %s", rule->name,
               setting->name, rule->difference);
        return NULL;
    }
    Diagnostic *diagnostic = report(diagnostics, CODE_UNKNOWN_SETTING, setting->name_span,
                                    "<%s> has no XML attribute `%s`", rule->name, setting->name);
    if (!diagnostics_can_suggest(diagnostics)) return NULL;
    Names unused = {0};
    for (const SettingRule *known = rule->settings; known->name; known++)
        if (!element_setting(element, known->name)) PUSH(diagnostics->arena, unused, known->name);
    /* One sends `to` an entity, but pushes and removes `on` it. */
    const char *other_word = !strcmp(setting->name, "to") ? "on" : !strcmp(setting->name, "on") ? "to" : "";
    if (vocabulary_setting(form, other_word)) {
        report_hint(diagnostics, diagnostic, "did you mean `%s`?", other_word);
        return NULL;
    }
    const char *meant = correct(diagnostics, diagnostic, setting->name, unused);
    if (!diagnostic->hint && unused.count)
        report_hint(diagnostics, diagnostic, "it may have %s",
                    list_names(diagnostics->arena, unused, '`', '`', " or "));
    return meant ? vocabulary_setting(form, meant) : NULL;
}

/* Without spaces at its ends, and with one for each run of them inside. */
static const char *collapse_spaces(Arena *arena, const char *value) {
    Text text = {.arena = arena};
    for (value += strspn(value, XML_SPACES); *value; value += strspn(value, XML_SPACES)) {
        size_t length = strcspn(value, XML_SPACES);
        if (text.length) text_char(&text, ' ');
        text_bytes(&text, value, length);
        value += length;
    }
    return text_string(&text);
}

static void report_choice(Diagnostics *diagnostics, const Setting *setting, const SettingRule *rule,
                          const char *typed) {
    Names choices = {0};
    for (const char *const *choice = rule->choices; *choice; choice++) PUSH(diagnostics->arena, choices, *choice);
    Diagnostic *diagnostic = report(diagnostics, CODE_UNKNOWN_CHOICE, setting->value.span, "`%s` is %s, not `%s`",
                                    rule->name, list_names(diagnostics->arena, choices, '`', '`', " or "), typed);
    if (choices.count > 1) report_nearest(diagnostics, diagnostic, typed, choices);
}

static bool settle_choice(Diagnostics *diagnostics, Setting *setting, const SettingRule *rule) {
    const char *typed = collapse_spaces(diagnostics->arena, setting->value.text);
    for (const char *const *choice = rule->choices; *choice; choice++) {
        if (strcmp(*choice, typed) != 0) continue;
        setting->value = (Snippet){.text = *choice, .length = (uint32_t)strlen(*choice), .span = setting->value.span};
        return true;
    }
    report_choice(diagnostics, setting, rule, typed);
    return false;
}

/* Whether the setting stays. */
static bool validate_setting(Diagnostics *diagnostics, const Element *element, Form form, Setting *setting) {
    const SettingRule *rule = vocabulary_setting(form, setting->name);
    if (!rule) rule = correct_setting(diagnostics, element, form, setting);
    if (!rule) return false;
    setting->name = rule->name;
    if (!rule->may_be_empty && strspn(setting->value.text, XML_SPACES) == setting->value.length) {
        Diagnostic *diagnostic =
            report(diagnostics, CODE_MISSING_SETTING, setting->name_span, "`%s` is empty", rule->name);
        report_hint(diagnostics, diagnostic, "give it a value%s", rule->required ? "" : ", or leave it out");
        return false;
    }
    return !rule->choices || settle_choice(diagnostics, setting, rule);
}

static void report_missing_settings(Diagnostics *diagnostics, Element *element, Form form) {
    Names missing = {0};
    for (const SettingRule *rule = vocabulary_form(form)->settings; rule->name; rule++)
        if (rule->required && !element_setting(element, rule->name)) PUSH(diagnostics->arena, missing, rule->name);
    if (!missing.count) return;
    Diagnostic *diagnostic = report(diagnostics, CODE_MISSING_SETTING, element->span, "<%s> needs %s", element->name,
                                    list_names(diagnostics->arena, missing, '`', '`', " and "));
    report_hint(diagnostics, diagnostic, "write <%s %s=\"...\">", element->name, missing.items[0]);
    element->damaged = true;
}

static void validate_settings(Diagnostics *diagnostics, Element *element, Form form) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < element->settings.count; i++) {
        Setting *setting = element->settings.items[i];
        if (validate_setting(diagnostics, element, form, setting)) element->settings.items[kept++] = setting;
    }
    element->damaged = kept < element->settings.count;
    element->settings.count = kept;
    /* One that was taken out may well be the one that is missing. */
    if (!element->damaged) report_missing_settings(diagnostics, element, form);
}

static void report_not_a_warning(Diagnostics *diagnostics, Span span, const char *name) {
    Names warnings = {0};
    for (Code code = 0; code < CODE_COUNT; code++)
        if (code_severity(code) == SEVERITY_WARNING) PUSH(diagnostics->arena, warnings, code_name(code));
    Diagnostic *diagnostic = report(diagnostics, CODE_UNKNOWN_CHOICE, span, "no warning has the code `%s`", name);
    if (!report_nearest(diagnostics, diagnostic, name, warnings))
        report_hint(diagnostics, diagnostic, "`allow` takes the code in a warning[...]; errors cannot be allowed");
}

static void allow_warning(Diagnostics *diagnostics, const Element *element, const Snippet *name) {
    for (Code code = 0; code < CODE_COUNT; code++) {
        if (code_severity(code) != SEVERITY_WARNING || strcmp(code_name(code), name->text) != 0) continue;
        diagnostics_allow(diagnostics, code, element->whole);
        return;
    }
    report_not_a_warning(diagnostics, name->span, name->text);
}

static void allow_warnings(Diagnostics *diagnostics, const Element *element) {
    const Snippet *codes = element_setting(element, "allow");
    for (uint32_t start = 0; codes && start < codes->length; start++) {
        uint32_t end = start + (uint32_t)strcspn(codes->text + start, XML_SPACES ",");
        if (end == start) continue;
        Snippet name = snippet_slice(diagnostics->arena, codes, start, end);
        allow_warning(diagnostics, element, &name);
        start = end;
    }
}

static void report_stray_text(Diagnostics *diagnostics, const Element *element) {
    Span text = element->text;
    Diagnostic *diagnostic = report(diagnostics, CODE_STRAY_TEXT, text, "<%s> cannot hold text", element->name);
    const char *hint = mistaken_character_hint(diagnostics->arena, text.source->text + text.start);
    report_hint(diagnostics, diagnostic, "%s",
                hint ? hint : "a value goes in an XML attribute, and a remark in note=\"...\" or <!-- a comment -->");
}

/* The elements in which one of this name may stand. */
static Names possible_parents(Arena *arena, const char *name) {
    Names parents = {0};
    for (Form form = FORM_TABLES; form < FORM_COUNT; form++)
        if (vocabulary_child(form, name) && !has_name(parents, vocabulary_form(form)->name))
            PUSH(arena, parents, vocabulary_form(form)->name);
    return parents;
}

static const char *describe_home(Arena *arena, const char *name) {
    if (vocabulary_child(FORM_NONE, name)) return "it is a file's outermost element; join files with <include>";
    if (vocabulary_child(FORM_ENTER, name)) return "an action stands in <enter>, <exit>, <on> or <run>";
    if (vocabulary_child(FORM_RUN, name)) return "a script step stands in a state's <run>, and never inside <each>";
    if (vocabulary_child(FORM_TOP_STATE, name) && !vocabulary_child(FORM_NESTED_STATE, name))
        return "it stands in a top-level <state>";
    Names parents = possible_parents(arena, name);
    return parents.count ? arena_format(arena, "it stands in %s", list_names(arena, parents, '<', '>', " or ")) : NULL;
}

/* Reports an element that `parent` cannot hold. Returns the form that was clearly meant, or FORM_NONE. */
static Form correct_element(Diagnostics *diagnostics, Form parent, const Element *element) {
    Arena *arena = diagnostics->arena;
    const FormRule *rule = vocabulary_form(parent);
    const char *home = describe_home(arena, element->name);
    if (home) {
        Diagnostic *diagnostic = report(diagnostics, CODE_MISPLACED_ELEMENT, element->span,
                                        "<%s> cannot stand in this <%s>", element->name, rule->name);
        report_hint(diagnostics, diagnostic, "%s", home);
        return FORM_NONE;
    }
    Diagnostic *diagnostic =
        report(diagnostics, CODE_UNKNOWN_ELEMENT, element->span, "unknown element <%s>", element->name);
    if (!diagnostics_can_suggest(diagnostics)) return FORM_NONE;
    Names known = {0};
    for (const Form *child = rule->children; *child; child++) PUSH(arena, known, vocabulary_form(*child)->name);
    const char *meant = correct(diagnostics, diagnostic, element->name, known);
    if (!diagnostic->hint)
        report_hint(diagnostics, diagnostic, "<%s> holds %s", rule->name,
                    known.count ? list_names(arena, known, '<', '>', " and ") : "no elements");
    return meant ? vocabulary_child(parent, meant) : FORM_NONE;
}

static void report_second(Diagnostics *diagnostics, const Element *parent, const Element *first,
                          const Element *second) {
    Diagnostic *diagnostic = report(diagnostics, CODE_MISPLACED_ELEMENT, second->span, "a <%s> holds only one <%s>",
                                    parent->name, first->name);
    report_hint(diagnostics, diagnostic, "join the two; <parallel> runs steps side by side");
    report_remark(diagnostics, diagnostic, first->span, "the first is here");
}

static void validate_element(Diagnostics *diagnostics, Element *element, Form form);

static void validate_children(Diagnostics *diagnostics, Element *element, Form form) {
    const Element *first[FORM_COUNT] = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < element->children.count; i++) {
        Element *child = element->children.items[i];
        Form child_form = vocabulary_child(form, child->name);
        if (!child_form) child_form = correct_element(diagnostics, form, child);
        if (!child_form) continue;
        if (first[child_form] && vocabulary_form(child_form)->once) {
            report_second(diagnostics, element, first[child_form], child);
            continue;
        }
        first[child_form] = child;
        validate_element(diagnostics, child, child_form);
        element->children.items[kept++] = child;
    }
    element->damaged |= kept < element->children.count;
    element->children.count = kept;
}

static void validate_element(Diagnostics *diagnostics, Element *element, Form form) {
    element->name = vocabulary_form(form)->name;
    validate_settings(diagnostics, element, form);
    allow_warnings(diagnostics, element);
    if (element->text.source) report_stray_text(diagnostics, element);
    validate_children(diagnostics, element, form);
}

bool validate_tables(Diagnostics *diagnostics, Element *root) {
    if (!vocabulary_child(FORM_NONE, root->name)) {
        Diagnostic *diagnostic = report(diagnostics, CODE_MISPLACED_ELEMENT, root->span,
                                        "a file's outermost element is <tables>, not <%s>", root->name);
        report_hint(diagnostics, diagnostic, "put everything between <tables version=\"1\"> and </tables>");
        return false;
    }
    validate_element(diagnostics, root, FORM_TABLES);
    return true;
}
