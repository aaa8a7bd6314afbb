/* Which elements there are, what settings they take and what may stand in them. schema/pda.xsd says the same. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* An element by its name and its place: a <state> in a character is another form than one in a state. */
typedef enum Form {
    FORM_NONE,
    FORM_TABLES,
    FORM_INCLUDE,
    FORM_CONST,
    FORM_ENUM,
    FORM_FUNCTION,
    FORM_QUERY,
    FORM_SELECTOR,
    FORM_INPUT,
    FORM_RULE,
    FORM_ACTION,
    FORM_PARAM,
    FORM_CHARACTER,
    FORM_ATTRIBUTE,
    FORM_COOLDOWN,
    FORM_GLOBAL_STATE,
    FORM_TOP_STATE,
    FORM_NESTED_STATE,
    FORM_VAR,
    FORM_MODIFIER,
    FORM_ENTER,
    FORM_EXIT,
    FORM_ON,
    FORM_FLOOR_ON,
    FORM_RUN,
    FORM_SET,
    FORM_ADD,
    FORM_APPEND,
    FORM_CLEAR,
    FORM_LET,
    FORM_IF,
    FORM_ELIF,
    FORM_ELSE,
    FORM_SEND,
    FORM_FORWARD,
    FORM_PUSH,
    FORM_REMOVE,
    FORM_RECHARGE,
    FORM_SPEND,
    FORM_DO,
    FORM_SPAWN,
    FORM_DESPAWN,
    FORM_EACH,
    FORM_SCRIPT_IF,
    FORM_SCRIPT_ELIF,
    FORM_SCRIPT_ELSE,
    FORM_WAIT,
    FORM_AWAIT,
    FORM_CALL,
    FORM_REQUIRE,
    FORM_FAIL,
    FORM_SEQUENCE,
    FORM_SELECT,
    FORM_PARALLEL,
    FORM_REPEAT,
    FORM_COUNT
} Form;

typedef struct SettingRule {
    const char *name;
    bool required, may_be_empty;
    const char *const *choices; /* ends in NULL; NULL if the value is not a fixed choice */
} SettingRule;

typedef struct FormRule {
    const char *name;
    const SettingRule *settings; /* ends in one without a name */
    const Form *children;        /* ends in FORM_NONE */
    bool once;                   /* a parent holds at most one */
    const char *difference;      /* why it lacks settings that another form of this name has */
} FormRule;

const FormRule *vocabulary_form(Form form);
/* NULL if the form has no such setting. */
const SettingRule *vocabulary_setting(Form form, const char *name);
/* FORM_NONE if no element of this name may stand in `parent`. */
Form vocabulary_child(Form parent, const char *name);
