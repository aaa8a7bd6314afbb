/* The model in a designer's words. Every kind of diagram takes its text from here, so that all say the same. */
#pragma once
#include "diagram/diagram.h"

typedef enum LineRole { LINE_HEADING, LINE_CONDITION, LINE_ACTION, LINE_FACT, LINE_NOTE, LINE_WARNING } LineRole;

typedef struct Line {
    const char *text;
    LineRole role;
    uint32_t indent;
} Line;
typedef VEC(Line) Lines;

/* Each of these adds nothing for a NULL text. */
void lines_add(const DiagramSet *set, Lines *lines, LineRole role, const char *text);
void lines_add_note(const DiagramSet *set, Lines *lines, const char *note);
/* Adds `word` and the expression, if there is one. */
void lines_add_setting(const DiagramSet *set, Lines *lines, LineRole role, const char *word, const Expr *expr);
void lines_add_all(const DiagramSet *set, Lines *lines, Lines more);
/* A line an action, with those inside branches and loops indented. */
void lines_add_action(const DiagramSet *set, Lines *lines, const Action *action, uint32_t indent);
void lines_add_actions(const DiagramSet *set, Lines *lines, const Actions *actions, uint32_t indent);
/* All of the lines, then `file:line`. */
const char *lines_tooltip(const DiagramSet *set, Lines lines, Span span);

/* As it was written, on one line. */
const char *phrase_expr(const DiagramSet *set, const Expr *expr);
/* `(amount: 40)`, or nothing. */
const char *phrase_arguments(const DiagramSet *set, const Arguments *arguments);
/* One action or step, without what is inside it. */
const char *phrase_action(const DiagramSet *set, const Action *action);
/* `if hp lt 10`, `elif ...` or `else`. */
const char *phrase_branch(const DiagramSet *set, const Action *action, uint32_t index);
const char *phrase_names(const DiagramSet *set, Names names, const char *separator);
const char *phrase_inputs(const DiagramSet *set, Inputs inputs);
const char *phrase_trigger(const DiagramSet *set, const Transition *transition);
/* `to Idle` or `pop`; NULL if it stays. */
const char *phrase_outcome(const DiagramSet *set, const Transition *transition);

/* Its trigger, conditions, actions and note. What an arrow would show, the outcome, is left out. */
Lines describe_transition(const DiagramSet *set, const Transition *transition);
/* The same with its outcome and its hits, for a tooltip. */
const char *transition_tooltip(const DiagramSet *set, const Transition *transition);
/* Its note, tags, duration, stacking and restraints. */
Lines describe_state(const DiagramSet *set, const State *state);
/* Its variables and modifiers. */
Lines describe_values(const DiagramSet *set, const State *state);
const char *state_tooltip(const DiagramSet *set, const State *state);

bool state_is_floor(const State *state);
/* False unless the options hold hits. */
bool state_is_unexercised(const DiagramSet *set, const State *state);
bool transition_is_unexercised(const DiagramSet *set, const Transition *transition);
