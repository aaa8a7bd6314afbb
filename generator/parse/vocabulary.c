/* The vocabulary is one table. It says only what can be told from an element and its parent; rules that tie one
 * setting to another, such as "one trigger", belong to the checker. */
#include "parse/vocabulary.h"

#include <string.h>

/* clang-format off */
#define NEEDS(name) {name, true, false, NULL}
#define MAY(name) {name, false, false, NULL}
#define MAY_EMPTY(name) {name, false, true, NULL}
#define CHOICE(name, ...) {name, false, false, (const char *const[]){__VA_ARGS__, NULL}}
#define FLAG(name) CHOICE(name, "true", "false")

#define ANYWHERE MAY_EMPTY("note"), MAY_EMPTY("allow")
#define NO_SETTINGS (const SettingRule[]){ANYWHERE, {0}}
#define SETTINGS(...) (const SettingRule[]){__VA_ARGS__, ANYWHERE, {0}}
#define DECLARATION(...) \
    SETTINGS(NEEDS("name"), __VA_ARGS__, MAY_EMPTY("label"), MAY_EMPTY("icon"), MAY_EMPTY("tooltip"), MAY("was"))
#define HOLDS(...) (const Form[]){__VA_ARGS__, FORM_NONE}
#define EMPTY (const Form[]){FORM_NONE}

#define ANY_STATE \
    MAY_EMPTY("tags"), MAY("initial"), MAY_EMPTY("blocks"), MAY_EMPTY("immune"), MAY_EMPTY("cancels"), \
    MAY_EMPTY("suspends"), FLAG("holds-request"), FLAG("final")
#define TOP_STATE \
    ANY_STATE, MAY("extends"), MAY("duration"), MAY("priority"), \
    CHOICE("stacking", "independent", "keep", "replace", "refresh", "extend", "longest"), MAY("max-stacks"), \
    FLAG("per-source"), FLAG("restart-timers"), CHOICE("decay", "one", "all"), MAY("channel")
#define IN_ANY_STATE FORM_NESTED_STATE, FORM_MODIFIER, FORM_ENTER, FORM_EXIT, FORM_ON, FORM_RUN

#define ANY_TRANSITION \
    MAY("input"), MAY("taken"), MAY("incoming"), MAY("after"), MAY("every"), MAY("when"), MAY("from"), MAY("until"), \
    MAY("uses"), MAY("cost"), MAY("push"), MAY("for"), MAY_EMPTY("with"), FLAG("pass")

#define PLAIN_ACTIONS \
    FORM_SET, FORM_ADD, FORM_APPEND, FORM_CLEAR, FORM_LET, FORM_SEND, FORM_FORWARD, FORM_PUSH, FORM_REMOVE, \
    FORM_RECHARGE, FORM_SPEND, FORM_DO, FORM_SPAWN, FORM_DESPAWN, FORM_EACH
#define ACTIONS HOLDS(PLAIN_ACTIONS, FORM_IF, FORM_ELIF, FORM_ELSE)
#define STEPS \
    HOLDS(PLAIN_ACTIONS, FORM_SCRIPT_IF, FORM_SCRIPT_ELIF, FORM_SCRIPT_ELSE, FORM_WAIT, FORM_AWAIT, FORM_CALL, \
          FORM_REQUIRE, FORM_FAIL, FORM_SEQUENCE, FORM_SELECT, FORM_PARALLEL, FORM_REPEAT)

#define FORM(element, ...) {.name = element, __VA_ARGS__}

static const FormRule forms[FORM_COUNT] = {
    [FORM_NONE] = FORM("", NO_SETTINGS, HOLDS(FORM_TABLES)),
    [FORM_TABLES] = FORM("tables", SETTINGS(CHOICE("version", "1"), MAY("tick-rate")),
        HOLDS(FORM_INCLUDE, FORM_CONST, FORM_ENUM, FORM_FUNCTION, FORM_QUERY, FORM_SELECTOR, FORM_INPUT, FORM_RULE,
              FORM_ACTION, FORM_CHARACTER, FORM_GLOBAL_STATE)),
    [FORM_INCLUDE] = FORM("include", SETTINGS(NEEDS("file")), EMPTY),
    [FORM_CONST] = FORM("const", DECLARATION(MAY("type"), MAY("value"), MAY("values")), EMPTY),
    [FORM_ENUM] = FORM("enum", DECLARATION(NEEDS("values")), EMPTY),
    [FORM_FUNCTION] = FORM("function", DECLARATION(NEEDS("is")), HOLDS(FORM_PARAM)),
    [FORM_QUERY] = FORM("query", DECLARATION(MAY("type")), HOLDS(FORM_PARAM)),
    [FORM_SELECTOR] = FORM("selector",
        DECLARATION(MAY("of"), MAY("around"), MAY("within"), MAY("where"), MAY("order"), MAY("limit")),
        HOLDS(FORM_PARAM)),
    [FORM_INPUT] = FORM("input",
        DECLARATION(MAY_EMPTY("tags"), FLAG("forced"), MAY("buffer"), MAY("priority"), MAY("pattern"), MAY("gap")),
        HOLDS(FORM_PARAM)),
    [FORM_RULE] = FORM("rule", DECLARATION(NEEDS("is"), MAY("depth")), EMPTY),
    [FORM_ACTION] = FORM("action", DECLARATION(FLAG("async"), CHOICE("only", "server", "client")), HOLDS(FORM_PARAM)),
    [FORM_PARAM] = FORM("param", DECLARATION(MAY("type"), MAY("value")), EMPTY),

    [FORM_CHARACTER] = FORM("character",
        DECLARATION(MAY("extends"), MAY("initial"), MAY("stack"), MAY("pending"), MAY("position")),
        HOLDS(FORM_ATTRIBUTE, FORM_COOLDOWN, FORM_FUNCTION, FORM_SELECTOR, FORM_TOP_STATE, FORM_FLOOR_ON)),
    [FORM_ATTRIBUTE] = FORM("attribute",
        DECLARATION(MAY("type"), MAY("value"), MAY("min"), MAY("max"), MAY("size")), EMPTY),
    [FORM_COOLDOWN] = FORM("cooldown", DECLARATION(MAY("time"), MAY("charges")), EMPTY),

    [FORM_GLOBAL_STATE] = FORM("state", DECLARATION(MAY("of"), TOP_STATE), HOLDS(FORM_VAR, IN_ANY_STATE)),
    [FORM_TOP_STATE] = FORM("state", DECLARATION(TOP_STATE), HOLDS(FORM_VAR, IN_ANY_STATE),
        .difference = "a state in a <character> is already of that character"),
    [FORM_NESTED_STATE] = FORM("state", DECLARATION(ANY_STATE), HOLDS(IN_ANY_STATE),
        .difference = "this state is nested, and only a top-level state has a frame of its own"),
    [FORM_VAR] = FORM("var", DECLARATION(MAY("type"), MAY("value"), MAY("size")), EMPTY),
    [FORM_MODIFIER] = FORM("modifier",
        SETTINGS(NEEDS("attribute"), MAY("add"), MAY("percent"), MAY("multiply"), MAY("override"), MAY("group")),
        EMPTY),
    [FORM_ENTER] = FORM("enter", NO_SETTINGS, ACTIONS),
    [FORM_EXIT] = FORM("exit", NO_SETTINGS, ACTIONS),
    [FORM_ON] = FORM("on",
        SETTINGS(ANY_TRANSITION, CHOICE("done", "success", "failure", "any", "success failure", "failure success"),
                 MAY("to"), CHOICE("pop", "true", "failure", "false")),
        ACTIONS, .difference = "only the floor, directly in a <character>, has one; a state's come in document order"),
    [FORM_FLOOR_ON] = FORM("on", SETTINGS(ANY_TRANSITION, MAY("priority")), ACTIONS,
        .difference = "directly in a <character> it is on the floor, which has no state to leave and no script"),
    [FORM_RUN] = FORM("run", SETTINGS(MAY("within")), STEPS, .once = true),

    [FORM_SET] = FORM("set", SETTINGS(NEEDS("var"), NEEDS("value")), EMPTY),
    [FORM_ADD] = FORM("add", SETTINGS(NEEDS("var"), NEEDS("value")), EMPTY),
    [FORM_APPEND] = FORM("append", SETTINGS(NEEDS("var"), NEEDS("value")), EMPTY),
    [FORM_CLEAR] = FORM("clear", SETTINGS(NEEDS("var")), EMPTY),
    [FORM_LET] = FORM("let", SETTINGS(NEEDS("name"), NEEDS("value")), EMPTY),
    [FORM_IF] = FORM("if", SETTINGS(NEEDS("when")), ACTIONS),
    [FORM_ELIF] = FORM("elif", SETTINGS(NEEDS("when")), ACTIONS),
    [FORM_ELSE] = FORM("else", NO_SETTINGS, ACTIONS),
    [FORM_SEND] = FORM("send",
        SETTINGS(NEEDS("input"), MAY("to"), MAY_EMPTY("with"), MAY("delay"), MAY("as"), FLAG("forward")), EMPTY),
    [FORM_FORWARD] = FORM("forward", SETTINGS(MAY("to"), MAY_EMPTY("with"), MAY("delay"), MAY("as")), EMPTY),
    [FORM_PUSH] = FORM("push", SETTINGS(NEEDS("state"), MAY("on"), MAY("for"), MAY_EMPTY("with"), MAY("as")), EMPTY),
    [FORM_REMOVE] = FORM("remove", SETTINGS(NEEDS("state"), MAY("on"), MAY("count"), MAY("stacks"), MAY("by")), EMPTY),
    [FORM_RECHARGE] = FORM("recharge", SETTINGS(NEEDS("cooldown"), MAY("by")), EMPTY),
    [FORM_SPEND] = FORM("spend", SETTINGS(NEEDS("cooldown")), EMPTY),
    [FORM_DO] = FORM("do", SETTINGS(NEEDS("action"), MAY_EMPTY("with"), MAY("for")), EMPTY),
    [FORM_SPAWN] = FORM("spawn", SETTINGS(NEEDS("character"), MAY_EMPTY("with"), MAY("at"), MAY("into")), EMPTY),
    [FORM_DESPAWN] = FORM("despawn", NO_SETTINGS, EMPTY),
    [FORM_EACH] = FORM("each", SETTINGS(NEEDS("in"), MAY("where")), ACTIONS),

    [FORM_SCRIPT_IF] = FORM("if", SETTINGS(NEEDS("when")), STEPS),
    [FORM_SCRIPT_ELIF] = FORM("elif", SETTINGS(NEEDS("when")), STEPS),
    [FORM_SCRIPT_ELSE] = FORM("else", NO_SETTINGS, STEPS),
    [FORM_WAIT] = FORM("wait", SETTINGS(NEEDS("for")), EMPTY),
    [FORM_AWAIT] = FORM("await", SETTINGS(NEEDS("input"), MAY("when"), MAY("within")), EMPTY),
    [FORM_CALL] = FORM("call", SETTINGS(NEEDS("state"), MAY("for"), MAY_EMPTY("with"), MAY("within")), EMPTY),
    [FORM_REQUIRE] = FORM("require", SETTINGS(NEEDS("when")), EMPTY),
    [FORM_FAIL] = FORM("fail", NO_SETTINGS, EMPTY),
    [FORM_SEQUENCE] = FORM("sequence", SETTINGS(MAY("within")), STEPS),
    [FORM_SELECT] = FORM("select", SETTINGS(MAY("within")), STEPS),
    [FORM_PARALLEL] = FORM("parallel", SETTINGS(CHOICE("until", "all", "any"), MAY("within")), STEPS),
    [FORM_REPEAT] = FORM("repeat", SETTINGS(MAY("times"), MAY("within")), STEPS),
};
/* clang-format on */

const FormRule *vocabulary_form(Form form) {
    return &forms[form];
}

const SettingRule *vocabulary_setting(Form form, const char *name) {
    for (const SettingRule *rule = forms[form].settings; rule->name; rule++)
        if (strcmp(rule->name, name) == 0) return rule;
    return NULL;
}

Form vocabulary_child(Form parent, const char *name) {
    for (const Form *child = forms[parent].children; *child; child++)
        if (strcmp(forms[*child].name, name) == 0) return *child;
    return FORM_NONE;
}
