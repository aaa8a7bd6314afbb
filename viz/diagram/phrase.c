/* Lines of text, and the words for expressions and actions. Expressions are quoted as the designer wrote them. */
#include "diagram/phrase.h"

#include <string.h>

#include "diagram/markup.h"

void lines_add(const DiagramSet *set, Lines *lines, LineRole role, const char *text) {
    if (text) PUSH(set->arena, *lines, (Line){.text = text, .role = role});
}

void lines_add_note(const DiagramSet *set, Lines *lines, const char *note) {
    if (note) lines_add(set, lines, LINE_NOTE, markup_one_line(set->arena, note, strlen(note)));
}

void lines_add_setting(const DiagramSet *set, Lines *lines, LineRole role, const char *word, const Expr *expr) {
    if (expr) lines_add(set, lines, role, arena_format(set->arena, "%s %s", word, phrase_expr(set, expr)));
}

void lines_add_all(const DiagramSet *set, Lines *lines, Lines more) {
    for (uint32_t i = 0; i < more.count; i++) PUSH(set->arena, *lines, more.items[i]);
}

const char *lines_tooltip(const DiagramSet *set, Lines lines, Span span) {
    enum { MOST_COLUMNS = 2400 }; /* escaped, this stays under the 16,384 bytes that Graphviz allows a string */
    Text text = {.arena = set->arena};
    for (uint32_t i = 0; i < lines.count; i++)
        text_format(&text, "%s%*s%s", i ? "\n" : "", (int)lines.items[i].indent * 2, "", lines.items[i].text);
    const char *body = markup_shorten(set->arena, text_string(&text), MOST_COLUMNS);
    return span.source ? arena_format(set->arena, "%s\n%s:%u", body, span.source->name, span_line(span)) : body;
}

const char *phrase_expr(const DiagramSet *set, const Expr *expr) {
    Span span = expr->span;
    if (expr->text) return markup_one_line(set->arena, expr->text, strlen(expr->text));
    if (expr->kind == EXPR_CONSTANT) return value_text(set->model, expr->type, expr->value);
    return span.source ? markup_one_line(set->arena, span.source->text + span.start, span.end - span.start) : "…";
}

const char *phrase_names(const DiagramSet *set, Names names, const char *separator) {
    Text text = {.arena = set->arena};
    for (uint32_t i = 0; i < names.count; i++) text_format(&text, "%s%s", i ? separator : "", names.items[i]);
    return text_string(&text);
}

const char *phrase_inputs(const DiagramSet *set, Inputs inputs) {
    Names names = {0};
    EACH (Input, input, inputs) PUSH(set->arena, names, input->decl.name);
    return phrase_names(set, names, " | ");
}

static const char *in_brackets(const DiagramSet *set, Names names) {
    return names.count ? arena_format(set->arena, "(%s)", phrase_names(set, names, ", ")) : "";
}

const char *phrase_arguments(const DiagramSet *set, const Arguments *arguments) {
    Names written = {0};
    EACH (Argument, argument, *arguments)
        if (!argument->implied)
            PUSH(set->arena, written,
                 arena_format(set->arena, "%s: %s", argument->name, phrase_expr(set, argument->value)));
    return in_brackets(set, written);
}

static const char *list_name(const List *list) {
    if (list->constant) return list->constant->decl.name;
    return list->attribute ? list->attribute->decl.name : list->variable->decl.name;
}

static const char *phrase_selection(const DiagramSet *set, const Selection *selection) {
    if (!selection->selector) return list_name(&selection->list);
    Names arguments = {0};
    EACH (Expr, argument, selection->arguments) PUSH(set->arena, arguments, phrase_expr(set, argument));
    return arena_format(set->arena, "%s%s", selection->selector->decl.name, in_brackets(set, arguments));
}

static const char *phrase_change(const DiagramSet *set, const Action *action) {
    const char *place = phrase_expr(set, action->place), *value = phrase_expr(set, action->value);
    if (action->kind == ACTION_SET) return arena_format(set->arena, "%s = %s", place, value);
    bool negated_word = value[0] == '-' && !strpbrk(value + 1, "+- ");
    return arena_format(set->arena, negated_word ? "%s −= %s" : "%s += %s", place, value + negated_word);
}

/* What follows an action's verb, before its options. */
static const char *phrase_object(const DiagramSet *set, const Action *action) {
    switch (action->kind) {
    case ACTION_APPEND:
        return arena_format(set->arena, "%s to %s", phrase_expr(set, action->value), list_name(action->list));
    case ACTION_CLEAR: return list_name(action->list);
    case ACTION_LET: return arena_format(set->arena, "%s = %s", action->local->name, phrase_expr(set, action->value));
    case ACTION_SEND: return action->input->decl.name;
    case ACTION_PUSH:
    case STEP_CALL: return action->state ? action->state->decl.name : phrase_expr(set, action->value);
    case ACTION_REMOVE: return action->match->text;
    case ACTION_RECHARGE:
    case ACTION_SPEND: return action->cooldown->decl.name;
    case ACTION_DO: return action->game_action->decl.name;
    case ACTION_SPAWN: return action->character->decl.name;
    case ACTION_EACH: return phrase_selection(set, action->selection);
    case STEP_AWAIT: return phrase_inputs(set, action->inputs);
    case STEP_REQUIRE: return phrase_expr(set, action->value);
    case STEP_PARALLEL: return action->until_any ? "until any" : "until all";
    case STEP_REPEAT:
        return action->count ? arena_format(set->arena, "%s times", phrase_expr(set, action->count)) : "for ever";
    default: return NULL;
    }
}

static void add_option(const DiagramSet *set, Text *text, const char *word, const Expr *expr) {
    if (expr) text_format(text, " %s %s", word, phrase_expr(set, expr));
}

static void add_options(const DiagramSet *set, Text *text, const Action *action) {
    bool sends = action->kind == ACTION_SEND;
    add_option(set, text, sends ? "to" : "on", action->target);
    add_option(set, text, sends ? "after" : action->kind == ACTION_RECHARGE ? "by" : "for", action->time);
    add_option(set, text, "as", action->as);
    add_option(set, text, "count", action->kind == ACTION_REMOVE ? action->count : NULL);
    add_option(set, text, "stacks", action->stacks);
    add_option(set, text, "by", action->by);
    add_option(set, text, "where", action->kind == ACTION_EACH ? action->selection->filter : NULL);
    add_option(set, text, "when", action->kind == STEP_AWAIT ? action->value : NULL);
    add_option(set, text, "within", action->within);
    if (action->into) text_format(text, " into %s", action->into->decl.name);
}

const char *phrase_action(const DiagramSet *set, const Action *action) {
    static const char *const verbs[] = {
        [ACTION_APPEND] = "append",   [ACTION_CLEAR] = "clear",       [ACTION_LET] = "let",
        [ACTION_IF] = "if",           [ACTION_SEND] = "send",         [ACTION_PUSH] = "push",
        [ACTION_REMOVE] = "remove",   [ACTION_RECHARGE] = "recharge", [ACTION_SPEND] = "spend",
        [ACTION_DO] = "do",           [ACTION_SPAWN] = "spawn",       [ACTION_DESPAWN] = "despawn",
        [ACTION_EACH] = "each in",    [STEP_WAIT] = "wait",           [STEP_AWAIT] = "await",
        [STEP_CALL] = "call",         [STEP_REQUIRE] = "require",     [STEP_FAIL] = "fail",
        [STEP_SEQUENCE] = "sequence", [STEP_SELECT] = "select",       [STEP_PARALLEL] = "parallel",
        [STEP_REPEAT] = "repeat",
    };
    if (action->kind == ACTION_SET || action->kind == ACTION_ADD) return phrase_change(set, action);
    Text text = {.arena = set->arena};
    const char *object = phrase_object(set, action);
    text_add(&text, verbs[action->kind]);
    if (object) text_format(&text, " %s%s", object, phrase_arguments(set, &action->arguments));
    add_options(set, &text, action);
    return markup_one_line(set->arena, text.bytes, text.length);
}

const char *phrase_branch(const DiagramSet *set, const Action *action, uint32_t index) {
    const Expr *when = action->branches.items[index]->when;
    return when ? arena_format(set->arena, "%s %s", index ? "elif" : "if", phrase_expr(set, when)) : "else";
}

void lines_add_action(const DiagramSet *set, Lines *lines, const Action *action, uint32_t indent) {
    if (action->kind != ACTION_IF) PUSH(set->arena, *lines, (Line){phrase_action(set, action), LINE_ACTION, indent});
    for (uint32_t i = 0; i < action->branches.count; i++) {
        PUSH(set->arena, *lines, (Line){phrase_branch(set, action, i), LINE_ACTION, indent});
        lines_add_actions(set, lines, &action->branches.items[i]->body, indent + 1);
    }
    lines_add_actions(set, lines, &action->body, indent + 1);
    lines_add_note(set, lines, action->note);
}

void lines_add_actions(const DiagramSet *set, Lines *lines, const Actions *actions, uint32_t indent) {
    EACH (Action, action, *actions) lines_add_action(set, lines, action, indent);
}
