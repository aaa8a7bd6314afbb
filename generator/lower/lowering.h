/* What the files of the lowering share. It goes in steps: survey what the tables use, give out traits, lay out records
 * and frames, write each state's code, and fill in the rest of the tables. */
#pragma once
#include "lower/lower.h"

/* Of an attribute, whichever heir restates it. */
typedef struct AttributeFacts {
    uint32_t word;
    VEC(const Attribute *) views;
    VEC(const Modifier *) modifiers;
    IdRanges modified_in;
    struct Trait *trait;
    bool written, stirs;
    enum { STEADINESS_UNKNOWN, UNSTEADY, STEADY } steadiness;
} AttributeFacts;

/* A set of states that has a bit among an entity's traits. */
typedef struct Trait {
    IdRanges states;
    uint64_t bit;
    bool pushed_only, exact;
} Trait;

typedef struct Offer {
    uint32_t input;
    IrFunction *function;
} Offer;
typedef VEC(Offer) Offers; /* by input */

typedef struct Await {
    const Action *step;
    struct Thread *thread;
    uint32_t point;
} Await;

typedef struct StateFacts {
    bool stirs;       /* its own coming or going may change a watch or a bound */
    bool suspensible; /* it is suspended by something that its parent is not, or the reverse */
    bool aged;        /* its time of entry is needed */
    bool anchors, keeps_words;
    bool watched;    /* some `incoming` transition matches it */
    bool plain;      /* entering or leaving it changes nothing about the entity but the frame's state */
    bool quiet_tree; /* it and all inside it are plain, and have no <exit> */
    bool tree_anchors;
    bool has_data; /* of a top-level state, as is all down to `frame_words` */
    bool has_timers;
    uint32_t family;             /* the id of one of the top-level states that `to` joins it with */
    uint32_t stirring_variables; /* a bit for each */
    uint32_t stacks_word, span_word, frame_words;
    bool retimed; /* a `to` from another top-level state gives it its duration */
    uint64_t traits, tree_traits;
    uint32_t first_timer, timer_count; /* its own */
    uint32_t words, entered_word;      /* `words`: those of its path so far */
    VEC(pda_field) fields;
    VEC(pda_timer) timers; /* of its path */
    IrFunction *entry;     /* NULL if entering it does nothing */
    IrFunction *restart, *done;
    VEC(Await) awaits;
    Offers offers;
} StateFacts;

/* The words in which a transition keeps what it evaluated on entry. Each is 1 + a word, or 0. */
typedef struct TransitionFacts {
    uint32_t timer, from, until, period, moment, latch;
} TransitionFacts;

typedef struct SelectorCode {
    bool lowered, shareable;
    VEC(const Expr *) captures; /* what it reads of its caller, who passes these after the arguments */
    uint32_t parameters;
    pda_code where, order;
    uint32_t member_levels;
} SelectorCode;

typedef struct Lowering {
    const Model *model;
    Arena *arena;
    Program *program;
    pda_tables *tables; /* its arrays are set at the end, from these */
#define GROWING(type, name) VEC(type) name;
    PDA_ARRAYS(GROWING)
#undef GROWING

    AttributeFacts **attribute_facts; /* by character, then place */
    uint32_t **cooldown_words;
    StateFacts *state_facts;
    TransitionFacts *transition_facts;
    bool *match_stirs, *glimpsed; /* by match */
    VEC(const Match *) asked;     /* by has() and its like */
    bool all_stir, despawns, has_scripts, frames_carry_data, reads_may_fault;
    Ids *takers;            /* by input of the runtime: the top-level states and floors that have a transition on it */
    uint32_t *taken_inputs; /* by input of the model */
    bool *involved;         /* likewise: there is more to its arrival than a fall */
    uint32_t input_count;

    Map traits_by_states[2]; /* the second holds those that only pushed frames give */
    Trait **blocker_traits;  /* by match */
    Trait **taker_traits;    /* by input of the runtime */

    Map set_ids, site_ids, list_ids, operand_codes, file_ids, groups, channels;
    uint32_t *match_sets; /* by match; 0 until it is needed */
    uint32_t *columns;    /* by key: 1 + its column */
    Ir **local_places;    /* by local */
    IrFunction **user_functions;
    SelectorCode *selector_codes;
    VEC(IrFunction *) functions;
    uint32_t code_count;
    uint32_t operand_levels; /* the members that an operand opens, on top of those of the code that needs it */
    VEC(bool) row_starts;
} Lowering;

typedef struct Label {
    uint32_t index;
    bool used;
} Label;

/* Writes one function. Copy it to write into a nested block. */
typedef struct Builder {
    Lowering *lowering;
    Arena *arena;
    IrFunction *function;
    Irs *block;
    Span span;
    const State *state;
    bool preparing;         /* a push that has no frame yet: variables are in run->given */
    SelectorCode *selector; /* whose `where` or `order` this is */
    struct Thread *thread;  /* of the script that this is a step of */
    Label *failure;         /* where that step goes if it fails */
    Label *list_end;        /* where <despawn/> goes */
    Ir *switching;          /* the site of the switch that is entering states */
    uint32_t open_levels, inlined_bounds;
    bool holds_async;
} Builder;

#define IRS(...) ((Irs){(Ir *[]){__VA_ARGS__}, sizeof((Ir *[]){__VA_ARGS__}) / sizeof(Ir *), 0})
#define NO_IRS ((Irs){0})
#define OPERATOR(builder, op, ...) ir_operator(builder, PDA_OP_##op, IRS(__VA_ARGS__))
#define RUN(builder, name, ...) ir_operation(builder, PDA_RUN_##name, IRS(__VA_ARGS__))
#define RUN0(builder, name) ir_operation(builder, PDA_RUN_##name, NO_IRS)
#define DO(builder, name, ...) add_do(builder, RUN(builder, name, __VA_ARGS__))
#define DO0(builder, name) add_do(builder, RUN0(builder, name))
#define MACRO(builder, name) ir_named(builder, name, MEANING_MACRO, #name)

static inline StateFacts *facts_of(const Lowering *lowering, const State *state) {
    return &lowering->state_facts[state->decl.id];
}

static inline AttributeFacts *attribute_facts(const Lowering *lowering, const Attribute *attribute) {
    return &lowering->attribute_facts[attribute->origin->character->decl.id][attribute->decl.id];
}

static inline bool is_floor(const Lowering *lowering, const State *state) {
    return state->decl.id > lowering->model->states.count;
}

static inline bool is_constant(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT;
}

static inline void raise_to(uint32_t *most, uint32_t value) {
    if (value > *most) *most = value;
}

/* ---- build.c ---- */

IrFunction *new_function(Lowering *lowering, Span span, const char *format, ...) __attribute__((format(printf, 3, 4)));
Builder builder_of(Lowering *lowering, IrFunction *function, const State *state);
/* Gives it a place among the tables' functions. NULL gives 0. */
pda_code code_of(Lowering *lowering, IrFunction *function);
Ir *ir_constant(const Builder *builder, int64_t value, Meaning meaning);
Ir *ir_named(const Builder *builder, int64_t value, Meaning meaning, const char *name);
Ir *ir_plain(const Builder *builder, int64_t value);
Ir *ir_bool(const Builder *builder, bool value);
Ir *ir_state(const Builder *builder, const State *state);
Ir *ir_site(const Builder *builder, Span span);
Ir *ir_set(const Builder *builder, const Match *match);
Ir *ir_place(const Builder *builder, Place place, uint32_t index, const char *name);
Ir *ir_node(const Builder *builder, IrKind kind, Irs operands);
Ir *ir_operator(const Builder *builder, pda_op op, Irs operands);
Ir *ir_operation(const Builder *builder, pda_operation operation, Irs operands);
Ir *ir_call(const Builder *builder, const IrFunction *function, Irs operands);
/* Either may be NULL, for "true" in ir_and and for "false" in ir_or. */
Ir *ir_and(const Builder *builder, Ir *a, Ir *b);
Ir *ir_or(const Builder *builder, Ir *a, Ir *b);
/* A plain count, such as of ticks, in fixed point. */
Ir *ir_scaled(const Builder *builder, Ir *count);
Ir *new_ir_local(const Builder *builder, const char *name);
Ir *new_ir_parameter(const Builder *builder, const char *name);
/* A new local that holds the value. */
Ir *hold(const Builder *builder, const char *name, Ir *value);
/* The same, unless the value is a constant or a local already. */
Ir *settled(const Builder *builder, const char *name, Ir *value);
void add_assign(const Builder *builder, Ir *place, Ir *value);
void add_do(const Builder *builder, Ir *effect);
void add_return(const Builder *builder, Ir *value);
/* Each gives a builder for the new statement's body. */
Builder add_if(const Builder *builder, Ir *condition);
Builder add_while(const Builder *builder, Ir *condition);
/* For the `else` of the builder's last statement. */
Builder add_else(const Builder *builder);
Label new_label(const Builder *builder);
void add_goto(const Builder *builder, Label *label);
/* Does nothing unless the label is used. */
void add_label(const Builder *builder, const Label *label);

/* ---- survey.c, traits.c, layout.c ---- */

void survey(Lowering *lowering);
/* Whether its stored value is always within its bounds while a tick runs. */
bool is_steady(Lowering *lowering, const Attribute *attribute);
bool variable_stirs(const Lowering *lowering, const Variable *variable);
/* Whether a watch can fire again without its state being entered anew. */
bool needs_latch(const Transition *watch);
/* The runtime's inputs that a transition or an <await> is offered. */
Ids inputs_of(const Lowering *lowering, const Transition *transition);
void assign_traits(Lowering *lowering);
const Trait *trait_of(const Lowering *lowering, IdRanges states);
void lay_out(Lowering *lowering);
/* The facts of the top-level state that stands for its family. */
StateFacts *family_of(const Lowering *lowering, const State *state);
uint32_t variable_word(const Lowering *lowering, const Variable *variable);
/* A word of the frame, for as long as `state` is active. */
uint32_t add_word(Lowering *lowering, const State *state, const char *name, enum pda_field_kind kind, Type type);
void name_timer(Lowering *lowering, const State *state, uint32_t timer, const char *name, pda_timer row);
/* Once all code is written. */
void finish_layout(Lowering *lowering);

/* ---- pools.c: rows that code refers to ---- */

uint32_t add_set(Lowering *lowering, IdRanges ranges, const char *name);
/* 0 for NULL. */
uint32_t set_of(Lowering *lowering, const Match *match);
uint32_t site_of(Lowering *lowering, Span span);
uint32_t list_of(Lowering *lowering, const List *list);
uint32_t column_of(Lowering *lowering, const Key *key);
pda_rows add_ids(Lowering *lowering, Ids ids);
pda_type type_of(Type type);
/* Gives the row at which the offers start in the transition table. */
uint32_t add_row(Lowering *lowering, Offers offers);

/* ---- expression.c, selection.c, action.c ---- */

Ir *lower_expr(const Builder *builder, const Expr *expr);
/* As a plain count of ticks. */
Ir *lower_ticks(const Builder *builder, const Expr *time);
/* A constant, or code. NULL gives 0. */
pda_operand lower_operand(Lowering *lowering, const Expr *expr, const State *state, const char *owner,
                          const char *part);
Ir *stored_attribute(const Builder *builder, const Attribute *attribute);
Ir *variable_place(const Builder *builder, const Variable *variable);
Ir *frame_word(const Builder *builder, uint32_t word, const char *name);
Ir *ir_list(const Builder *builder, const List *list);
Ir *ir_got(const Builder *builder, const Input *input);
Ir *state_age(const Builder *builder, const State *state);
/* Whether `input.x` is at one place whichever input is being taken. */
bool parameter_is_fixed(const Builder *builder, const Expr *parameter);
Ir *parameter_place(const Builder *builder, const Expr *parameter, const Input *input);
/* NULL unless every heir has the same bounds. */
Ir *within_bounds(const Builder *builder, const Attribute *attribute, Ir *value);
/* NULL unless it is something of the caller's that the selector is passed. */
Ir *captured(const Builder *builder, const Expr *expr);
Ir *lower_count_or_first(const Builder *builder, const Expr *expr);
/* Gives a builder for the body of a loop over the members, which must be closed with end_each. */
Builder begin_each(const Builder *builder, const Selection *selection);
void end_each(const Builder *builder, const Selection *selection);
void write_attribute(const Builder *builder, const Attribute *attribute, Ir *value);
void lower_action(const Builder *builder, const Action *action);
void lower_sequence(const Builder *outer, const Actions *actions);
/* The same for a whole list, which <despawn/> ends. */
void lower_actions(const Builder *outer, const Actions *actions);
/* The duration and the variables of a push or a call, and a bit for each that is given. */
Irs lower_push_values(const Builder *builder, const Action *action, int64_t *given);
/* By their places, with NULL where none is given, but evaluated in the order written. */
Ir **lower_arguments(const Builder *builder, Arguments arguments, uint32_t count);

/* ---- transition.c, entry.c, timers.c, script.c, offers.c, state.c ---- */

/* Adds the transition as one candidate. The code returns if it is taken, or leaves its state, and else goes on. */
void lower_candidate(const Builder *outer, const Transition *transition);
void lower_switch(const Builder *outer, const Transition *transition);
/* Each of these three gives NULL if there is nothing to do. */
IrFunction *lower_prepare(Lowering *lowering, const State *top);
IrFunction *lower_bind(Lowering *lowering, const State *top);
IrFunction *lower_start(Lowering *lowering, const State *state, const IrFunction *bind);
/* The state that entering this one ends in. */
const State *initial_leaf(const State *state);
/* The first on the way there that has code to run as it is entered, or else that one. */
const State *opening_state(const Lowering *lowering, const State *state);
void lower_timers(Lowering *lowering, const State *state);
void arm_timers(const Builder *outer);
/* How many threads a script needs, each of which has a timer. */
uint32_t count_threads(const Action *run);
/* Gives the function that starts it. */
IrFunction *lower_script(Lowering *lowering, const State *state);
void lower_step(const Builder *builder, const Action *step);
/* A word of the frame that is 0 when the script starts. */
Ir *script_word(const Builder *builder, const char *name, Type type);
/* Whether a `let` ahead of these must be kept in the frame. */
bool outlasts_function(const Actions *actions, uint32_t first);
void lower_await(const Builder *outer, const Await *await);
/* The state's candidates for each input, ahead of those that it inherits. With `priority`, a floor's raised ones. */
Offers lower_offers(Lowering *lowering, const State *state, Offers inherited, const int32_t *priority);
void lower_state(Lowering *lowering, const State *state);

/* ---- characters.c, inputs.c, reflection.c ---- */

void add_characters(Lowering *lowering);
void add_inputs(Lowering *lowering);
/* Comes first, so that code can refer to the items of constant lists. */
void add_decls(Lowering *lowering);
uint32_t add_own_decl(Lowering *lowering, const Decl *decl, const Key *key);
void add_words_and_literals(Lowering *lowering);
