/* Fills in tooltips. `{EXPR}` becomes the value as the tables give it, `{EXPR%}` a percentage, and `{{` a brace. A
 * variable or an attribute stands for its first value. An inherited tooltip is filled in anew, with the heir's values.
 */
#include "base/text.h"
#include "check/checker.h"
#include "model/evaluate.h"

enum { MOST_OWN_VALUES = 3, PERCENT = 100 };

typedef struct Tooltip {
    Decl *decl;
    const Snippet *text;
    Context context;
    const Local *locals[MOST_OWN_VALUES]; /* such as `duration` */
    const Expr *values[MOST_OWN_VALUES];
    uint32_t count;
} Tooltip;

static Tooltip *tooltip_of(const Checker *checker, const Decl *decl) {
    return map_get_bytes(&checker->tooltips, &decl, sizeof decl);
}

void defer_tooltip(Checker *checker, Decl *decl, const Snippet *text) {
    Tooltip *tooltip = NEW(checker->arena, Tooltip);
    *tooltip = (Tooltip){
        .decl = decl, .text = text, .context = {.checker = checker, .what = "a tooltip", .allowed = READS_ATTRIBUTES}};
    map_put_bytes(checker->arena, &checker->tooltips, &tooltip->decl, sizeof decl, tooltip);
}

void inherit_tooltip(Checker *checker, Decl *decl, const Decl *inherited) {
    const Tooltip *tooltip = tooltip_of(checker, inherited);
    if (tooltip) defer_tooltip(checker, decl, tooltip->text);
}

static bool read_first_value(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    const Tooltip *tooltip = evaluator->user;
    for (uint32_t i = 0; i < tooltip->count; i++)
        if (expr->kind == EXPR_LOCAL && expr->local == tooltip->locals[i])
            return evaluate(evaluator, tooltip->values[i], value);
    if (expr->kind != EXPR_VARIABLE && expr->kind != EXPR_ATTRIBUTE && expr->kind != EXPR_BASE) return false;
    const Expr *first = expr->kind == EXPR_VARIABLE
                            ? expr->variable->value
                            : tooltip->context.character->attributes.items[expr->attribute->decl.id]->value;
    *value = 0;
    return !first || evaluate(evaluator, first, value);
}

static void write_value(const Model *model, Text *text, Type type, int64_t value) {
    const char *written = value_text(model, type, value);
    if (type.kind == TYPE_TIME)
        text_format(text, "%ss", value_text(model, TYPE_OF(NUMBER), value / model->tick_rate));
    else if (type.kind == TYPE_TEXT)
        text_bytes(text, written + 1, strlen(written) - 2);
    else
        text_add(text, type.kind == TYPE_ENUM ? strchr(written, '.') + 1 : written);
}

static void write_expression(Checker *checker, Tooltip *tooltip, Text *text, uint32_t start, uint32_t end) {
    bool percent = tooltip->text->text[end - 1] == '%';
    Snippet snippet = snippet_slice(checker->arena, tooltip->text, start, end - percent);
    const Expr *expr = read_expr(&tooltip->context, &snippet, percent ? TYPE_OF(NUMBER) : TYPE_OF(ERROR));
    int64_t value = 0;
    if (is_error(expr)) return;
    if (!evaluate(&(Evaluator){.read = read_first_value, .user = tooltip}, expr, &value)) {
        REPORT(checker, NOT_CONSTANT, expr->span,
               "a tooltip shows the tables' own numbers, and this one is known only in play");
        return;
    }
    write_value(checker->model, text, expr->type, percent ? pda_mul_div(value, PERCENT, 1) : value);
    if (percent) text_char(text, '%');
}

static void fill_in(Checker *checker, Tooltip *tooltip) {
    const char *source = tooltip->text->text;
    Text text = {.arena = checker->arena};
    for (uint32_t at = 0; source[at]; at++) {
        bool doubled = (source[at] == '{' || source[at] == '}') && source[at + 1] == source[at];
        if (source[at] != '{' || doubled) {
            text_char(&text, source[at += doubled]);
            continue;
        }
        uint32_t end = at + (uint32_t)strcspn(source + at, "}");
        if (!source[end]) {
            HINT(checker, REPORT(checker, SYNTAX, snippet_span(tooltip->text, at, at + 1), "this `{` is never closed"),
                 "write `{{` for a brace that is only text");
            return;
        }
        write_expression(checker, tooltip, &text, at + 1, end);
        at = end;
    }
    within_limit(checker, (uint32_t)text.length, LIMIT_TEXT_BYTES, "bytes in a text", tooltip->text->span);
    tooltip->decl->tooltip = text_string(&text);
}

static Tooltip *place_in(Checker *checker, const Decl *decl, const Character *character, const State *state) {
    Tooltip *tooltip = tooltip_of(checker, decl);
    if (!tooltip) return NULL;
    tooltip->context.character = tooltip->context.home = character;
    if (state) tooltip->context.variables = &state_source(state->top)->variables;
    return tooltip;
}

static void offer(Tooltip *tooltip, const char *name, const Expr *value) {
    if (!tooltip || !value) return;
    tooltip->values[tooltip->count] = value;
    tooltip->locals[tooltip->count] = new_local(tooltip->context.checker, name, value->type, value->span);
    add_local(&tooltip->context, tooltip->locals[tooltip->count++]);
}

static void offer_count(Tooltip *tooltip, const char *name, uint32_t count) {
    if (tooltip) offer(tooltip, name, constant_expr(&tooltip->context, TYPE_OF(NUMBER), count * PDA_ONE, (Span){0}));
}

static void place_in_character(Checker *checker, const Character *character) {
    place_in(checker, &character->decl, character, NULL);
    EACH (Attribute, attribute, character->attributes)
        if (attribute->character == character) place_in(checker, &attribute->decl, character, NULL);
    EACH (Cooldown, cooldown, character->cooldowns) {
        Tooltip *tooltip =
            cooldown->character == character ? place_in(checker, &cooldown->decl, character, NULL) : NULL;
        offer(tooltip, "time", cooldown->time);
        offer_count(tooltip, "charges", cooldown->charges);
    }
}

void check_tooltips(Checker *checker) {
    if (!checker->tooltips.entries.count) return;
    EACH (Character, character, checker->model->characters) place_in_character(checker, character);
    EACH (Callable, callable, checker->all_callables) place_in(checker, &callable->decl, callable->character, NULL);
    EACH (State, state, checker->model->states) {
        Tooltip *tooltip = place_in(checker, &state->decl, state->character, state);
        offer(tooltip, "duration", state->top->duration);
        offer_count(tooltip, "max_stacks", state->top->max_stacks);
        EACH (Variable, variable, state->variables) place_in(checker, &variable->decl, state->character, state);
    }
    for (uint32_t i = 0; i < checker->tooltips.entries.count; i++) {
        Tooltip *tooltip = checker->tooltips.entries.items[i].value;
        if (!tooltip->decl->tooltip) fill_in(checker, tooltip);
    }
}
