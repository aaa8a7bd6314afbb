/* What the files of the checker share.
 *
 * Everything is declared first, so that order in the files never matters. A declaration whose type comes from an
 * expression is checked when it is first needed. What has been reported becomes TYPE_ERROR or NULL, and whatever meets
 * one of those says nothing more. */
#pragma once
#include <string.h>

#include "base/limits.h"
#include "check/check.h"
#include "check/pattern.h"

/* What an expression may depend on. */
enum Reads {
    READS_ATTRIBUTES = 1,
    READS_STACK = 2, /* own frames and cooldowns */
    READS_CLOCK = 4,
    READS_OTHERS = 8,
    READS_DRAWS = 16,
    READS_QUERIES = 32,
    READS_IDENTITY = 64, /* self, owner, source */
    READS_ANYTHING = 127,
};

typedef enum Progress { UNCHECKED, CHECKING, CHECKED } Progress;

typedef struct Lazy {
    const Element *element;
    Progress progress;
} Lazy;

/* Each of these begins with the model's declaration, so one converts to the other. */
typedef struct ConstantSource {
    Constant constant;
    Lazy lazy;
} ConstantSource;

typedef struct AttributeSource {
    Attribute attribute;
    Lazy lazy;
    const Attribute *inherited;
} AttributeSource;

typedef struct CharacterSource {
    Character character;
    const Element *element;
    Map attributes, cooldowns, callables, states; /* the first two hold inherited ones too */
    States borrowed;                              /* the states of <tables> that are `of` it */
    bool lost; /* its `extends`, or an ancestor's, was reported, so unknown names in it would be noise */
} CharacterSource;

/* An element that a state is made from, and the character in which that was written. */
typedef struct Part {
    const Element *element;
    const Character *home;
} Part;

typedef struct StateSource {
    State state;
    VEC(Part) parts; /* inherited first */
    Map children, variables;
    const State *copied_from; /* of a child that its top-level state inherits: the state that it was written in */
    bool lost;                /* its `of` or `extends` was reported, so unknown names in it would be noise */
    Progress progress;
} StateSource;

typedef enum CallableKind { CALLABLE_FUNCTION, CALLABLE_QUERY, CALLABLE_SELECTOR } CallableKind;

typedef struct Callable {
    union {
        Decl decl;
        Function function;
        Query query;
        Selector selector;
    };
    CallableKind kind;
    Lazy lazy;
    const Character *character;
    Parameters *parameters;
    uint32_t reads, height;
    uint32_t calls; /* that one use of it may come to; it stops counting past the limit */
} Callable;

typedef struct Checker {
    Model *model;
    Arena *arena;
    Diagnostics *diagnostics;
    Map constants, enums, inputs, actions, callables, characters, global_states;
    Map states_by_name;     /* to States */
    Map attributes_by_name; /* to a list of first declarations */
    Map keys, cooldown_keys;
    Map state_words, input_words, state_matches, input_matches;
    Map texts;
    VEC(Callable *) all_callables;
    RuleSources rules;
    PatternSources patterns;
    Map tooltips;     /* by the address of their Decl */
    uint32_t nesting; /* of declarations that are being checked for one another */
} Checker;

typedef struct LocalLink {
    const Local *local;
    const struct LocalLink *outer;
} LocalLink;

/* Where an expression or an action stands. */
typedef struct Context {
    Checker *checker;
    const char *what; /* "a watch" */
    uint32_t allowed; /* Reads */
    Callable *inside; /* the function or selector, which learns what it reads */
    const Character *character, *home;
    const State *state;
    const Map *variables;
    bool in_frame; /* its frame is on the stack: not a floor's, nor one that is still being pushed */
    const LocalLink *locals;
    uint32_t lets;
    const Inputs *inputs;
    bool inherited; /* it was written in a state that this one extends */
    bool incoming, exiting, done;
    bool holds_async; /* an async action that begins here ends with the state */
    bool outside;     /* in a scenario */
    Type expected;    /* of the whole expression, for hints */
} Context;

#define TYPE_OF(type_kind) ((Type){.kind = TYPE_##type_kind})
#define REPORT(checker, code, ...) report((checker)->diagnostics, CODE_##code, __VA_ARGS__)
#define HINT(checker, ...) report_hint((checker)->diagnostics, __VA_ARGS__)

static inline CharacterSource *character_source(const Character *character) {
    return (CharacterSource *)character;
}

static inline StateSource *state_source(const State *state) {
    return (StateSource *)state;
}

/* Whether a name that is unknown here may be one that a faulty `of` or `extends` would have brought. */
static inline bool is_lost(const Context *context) {
    return (context->state && state_source(context->state->top)->lost) ||
           (context->character && character_source(context->character)->lost);
}

static inline bool is_element(const Element *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

static inline bool is_error(const Expr *expr) {
    return !expr || expr->type.kind == TYPE_ERROR;
}

/* ---- settings.c: an element's settings, and tables of names ---- */

bool setting_is(const Snippet *setting, const char *value);
/* False if it has no usable name. */
bool read_decl(Checker *checker, const Element *element, Decl *decl);
/* Takes the note and display data that the element has, and leaves the rest. */
void read_display(Checker *checker, const Element *element, Decl *decl);
const char *read_note(const Element *element);
/* Adds a declaration to a table, unless that has its name already. */
bool declare(Checker *checker, Map *table, const char *what, Decl *decl);
void report_duplicate(Checker *checker, const char *what, const Decl *second, const Decl *first);
/* Reports a value's name that a constant or a word of the language has. */
void check_not_hiding(Checker *checker, const char *what, const Decl *decl);
void report_hiding(Checker *checker, const char *what, const Decl *decl, const char *hidden_what, const Decl *hidden);
void add_names(Checker *checker, Names *names, const Map *table);
/* `what` is a noun, such as "input". Suggests the nearest name of the table. */
void *find_named(Checker *checker, const Map *table, const char *what, const char *name, Span span);
/* The same for a setting that is one name. NULL, silently, without the setting. */
void *find_setting(Checker *checker, const Map *table, const char *what, const Snippet *setting);
Words read_words(Checker *checker, const Snippet *setting);
/* Names without `!` or `*`. */
Words read_plain_words(Checker *checker, const Snippet *setting);
Inputs read_inputs(Checker *checker, const Snippet *setting);
Type read_type(Checker *checker, const Snippet *setting);
/* A constant whole number within a range, or `otherwise`. */
int64_t read_whole(Checker *checker, const Snippet *setting, int64_t least, int64_t most, int64_t otherwise);
/* A constant time that is not negative, in ticks. */
uint32_t read_ticks_setting(Checker *checker, const Snippet *setting);
bool within_limit(Checker *checker, uint32_t count, uint32_t limit, const char *what, Span span);
/* Reports a setting, if it is there. */
void refuse_setting(Checker *checker, const Element *element, const char *name, const char *because);
/* False if it needs no checking now: it has been, or is being checked, which is then reported unless `used` is nowhere.
 */
bool begin_lazy(Checker *checker, Lazy *lazy, const Decl *decl, Span used);
void end_lazy(Checker *checker, Lazy *lazy);

/* ---- globals.c, callables.c ---- */

void declare_global(Checker *checker, const Element *element);
void check_globals(Checker *checker, const Document *document);
void check_constant(Checker *checker, ConstantSource *source, Span used);
void check_parameters(Checker *checker, const Element *element, Parameters *parameters, bool as_locals);
void declare_callable(Checker *checker, const Element *element, Character *character);
Callable *find_callable(const Context *context, const char *name);
/* False if it cannot be used, because it uses itself. */
bool check_callable(Checker *checker, Callable *callable, Span used);

/* ---- characters.c, attributes.c, cycles.c ---- */

void declare_characters(Checker *checker, const Document *document);
void check_character(Checker *checker, Character *character);
void declare_attributes(Checker *checker, Character *character);
/* Gives it its type and its key. */
void type_attribute(Checker *checker, const Attribute *view, Span used);
void check_attributes(Checker *checker, Character *character);
/* The key that `name` means on an entity which may be known to be of `character`. NULL after a report. */
const Key *find_key(Checker *checker, const Character *character, const char *name, Span span);
void check_cycles(Checker *checker, Character *character);

/* ---- hierarchy.c, states.c, lookup.c, matches.c, transitions.c ---- */

void declare_states(Checker *checker, const Document *document);
/* The setting of the last part that has it. */
const Snippet *state_setting(const State *state, const char *name);
Context state_context(Checker *checker, const State *state, const Character *home);
void check_frame(Checker *checker, State *state);
void check_state(Checker *checker, State *state);
void check_base_frames(Checker *checker);
typedef enum StateUse { AS_TOP_LEVEL, AS_TARGET } StateUse;
/* NULL if there is none, or several. */
const State *look_up_state(const Context *context, const char *path, StateUse use);
/* The same with a report. */
const State *find_state(const Context *context, const char *path, Span span, StateUse use);
const State *read_state(const Context *context, const Snippet *setting, StateUse use);
void index_words(Checker *checker);
const Match *resolve_match(Checker *checker, Words words, bool of_inputs);
const Match *read_match(Checker *checker, const Snippet *setting, bool of_inputs);
Transition *check_transition(Context context, const Element *element);

/* ---- expression.c, names.c, calls.c, selections.c ---- */

Context constant_context(Checker *checker);
Expr *new_expr(const Context *context, ExprKind kind, Type type, Span span);
Expr *error_expr(const Context *context, Span span);
Expr *constant_expr(const Context *context, Type type, int64_t value, Span span);
Local *new_local(Checker *checker, const char *name, Type type, Span span);
void add_local(Context *context, const Local *local);
/* Gives `expr`, or an error if its place may not read that. `name` is as it was written. */
Expr *allow(const Context *context, uint32_t reads, const char *name, Expr *expr);
/* Never NULL. */
Expr *check_node(const Context *context, const Node *node);
Expr *check_typed(const Context *context, const Node *node, Type type);
Expr *require_type(const Context *context, Expr *expr, Type type);
/* Makes two values one type, where `0` or `none` allows it. False after a report. */
bool unify(const Context *context, Expr *a, Expr *b, Span span, const char *verb);
Expr *require_quantity(const Context *context, Expr *expr);
Expr *fold(const Context *context, Expr *expr);
/* NULL without the setting. TYPE_ERROR allows any type. */
Expr *read_expr(const Context *context, const Snippet *setting, Type type);
Expr *require_constant(const Context *context, Expr *expr);
/* A declaration's `value`, which gives it its type unless `type` is set already. */
Expr *read_value(const Context *context, const Element *element, Type *type);
/* "a.b.c", or NULL if the node is more than a dotted name. */
const char *dotted_name(Arena *arena, const Node *node);
Expr *check_name(const Context *context, const Node *node);
Expr *check_member(const Context *context, const Node *node);
Expr *check_parameter(const Context *context, const char *name, Span span);
Expr *attribute_expr(const Context *context, const Attribute *attribute, Span span);
Expr *remote_expr(const Context *context, Expr *entity, const char *name, Span span);
/* What an entity is known to be, or NULL. */
const Character *known_character(const Context *context, const Expr *entity);
const Attribute *own_attribute(const Context *context, const char *name);
const Cooldown *own_cooldown(const Context *context, const char *name);
const Attribute *find_attribute(const Context *context, const char *name, Span span);
const Cooldown *find_cooldown(const Context *context, const char *name, Span span);
Expr *check_call(const Context *context, const Node *node);
/* A call's values, one for each parameter. False after a report. */
bool check_operands(const Context *context, const Node *call, Callable *callable, Exprs *operands);
/* Whether the node names a list or a selector. */
bool is_selection(const Context *context, const Node *node);
/* NULL after a report. */
const List *check_list(const Context *context, const Node *node, Type *item);
Selection *check_selection(const Context *context, const Node *node);
Expr *check_index(const Context *context, const Node *node);

/* ---- actions.c, messages.c, script.c, display.c ---- */

/* Checks an element's children. A `let` or a step changes the context for those after it. */
Actions check_actions(Context *context, const Element *parent);
/* One child, or an <if> with what follows it, of which `at` is left on the last. NULL after a report. */
Action *check_child(Context *context, const Element *parent, uint32_t *at);
Action *new_action(const Context *context, ActionKind kind, const Element *element);
/* NULL for the own queue. */
Expr *read_target(const Context *context, const Snippet *setting);
Action *check_send(Context *context, const Element *element);
Action *check_forward(Context *context, const Element *element);
/* `state` is the name of the setting that holds it. */
Action *check_push_of(const Context *context, const Element *element, const char *state);
Action *check_do(Context *context, const Element *element);
Action *check_spawn(Context *context, const Element *element);
Arguments check_variable_arguments(const Context *context, const State *state, const Snippet *with);
/* Also for <run>. */
Action *check_step(Context *context, const Element *element);
/* The inputs that may have been taken last, when either way may have led here. */
const Inputs *join_inputs(Checker *checker, const Inputs *a, const Inputs *b);
/* Fills in its {expressions} once everything else has been checked. */
void defer_tooltip(Checker *checker, Decl *decl, const Snippet *text);
void inherit_tooltip(Checker *checker, Decl *decl, const Decl *inherited);
void check_tooltips(Checker *checker);
