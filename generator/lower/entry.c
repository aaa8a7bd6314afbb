/* The ways into states: a switch, and the start of a frame. Which states exit and enter is mostly known here, so the
 * code names them one by one, and leaves out those whose coming or going nobody could notice. */
#include "base/limits.h"
#include "lower/lowering.h"

typedef struct Path {
    const State *states[LIMIT_STATE_NESTING + 2]; /* by level */
    uint32_t count;
} Path;

const State *initial_leaf(const State *state) {
    while (state->initial) state = state->initial;
    return state;
}

static Path path_to(const State *leaf) {
    Path path = {.count = leaf->level + 1};
    for (; leaf; leaf = leaf->parent) path.states[leaf->level] = leaf;
    return path;
}

/* Enters from level `first` down. Levels below `certain` may be active already: they are if they are below `kept`. */
static void enter_path(const Builder *builder, const Path *path, uint32_t first, uint32_t certain, Ir *kept) {
    bool noticed = false;
    for (uint32_t level = first; level < path->count; level++) {
        const State *state = path->states[level];
        const StateFacts *facts = facts_of(builder->lowering, state);
        noticed |= !facts->plain;
        if (!facts->entry && level + 1 < path->count) continue;
        Builder entering =
            level < certain ? add_if(builder, OPERATOR(builder, LE, kept, ir_plain(builder, level))) : *builder;
        add_do(&entering,
               ir_operation(builder, noticed ? PDA_RUN_become : PDA_RUN_move, IRS(ir_state(builder, state))));
        if (level + 1 == path->count && builder->switching) DO(builder, switched, builder->switching);
        if (facts->entry) add_do(&entering, ir_call(builder, facts->entry, NO_IRS));
        noticed &= level < certain;
    }
}

static Ir *first_value(const Builder *builder, const Variable *variable) {
    return variable->value ? lower_expr(builder, variable->value) : ir_plain(builder, 0);
}

static void start_stacks(const Builder *builder, const State *top) {
    uint32_t word = facts_of(builder->lowering, top)->stacks_word;
    if (word)
        add_assign(builder, frame_word(builder, word - 1, "stacks"), ir_constant(builder, PDA_ONE, MEANING_NUMBER));
}

/* The frame becomes one of another top-level state. Its old variables are read before any new one is written. */
static void refit_frame(const Builder *outer, const Transition *transition) {
    const State *top = transition->to->top;
    Ir **given = NEW_ARRAY(outer->arena, Ir *, top->variables.count);
    EACH (Argument, argument, transition->arguments)
        given[argument->index] = settled(outer, argument->name, lower_expr(outer, argument->value));
    Builder builder = *outer;
    builder.state = top;
    EACH (Variable, variable, top->variables)
        add_assign(&builder, variable_place(&builder, variable),
                   given[variable->decl.id] ? given[variable->decl.id] : first_value(&builder, variable));
    start_stacks(&builder, top);
    if (top->duration) DO(&builder, retime, lower_expr(&builder, top->duration));
    uint32_t span = facts_of(outer->lowering, top)->span_word;
    if (span) add_assign(&builder, frame_word(&builder, span - 1, "span"), RUN0(&builder, time_left));
}

static void note_frames(const Expr *expr, void *user) {

    *(bool *)user |= expr->kind == EXPR_FRAMES && !expr->entity;
}

typedef struct Sight {
    Arena *arena;
    bool sees_frames;
} Sight;

static void look_deeply(const Expr *expr, void *user) {
    Sight *sight = user;
    if (expr->kind == EXPR_FRAMES || expr->kind == EXPR_CALL || expr->kind == EXPR_COUNT || expr->kind == EXPR_FIRST)
        expr_walk_deep(sight->arena, expr, note_frames, &sight->sees_frames);
}

/* A selector or the time of a cooldown is not looked into, so any might ask. */
static void look_at_action(const Action *action, void *user) {
    ((Sight *)user)->sees_frames |=
        action->kind == ACTION_EACH || action->kind == ACTION_SPEND || action->kind == ACTION_RECHARGE;
    action_walk_exprs(action, look_deeply, user);
}

typedef enum Notice { UNNOTICED, NOTICED_IF_ANCHORED, NOTICED } Notice;

/* Whether anything could tell that the states from `level` down stay active until the new ones replace them. */
static Notice notice_of_exit(const Builder *builder, const Transition *transition, uint32_t level) {
    const Lowering *lowering = builder->lowering;
    const State *holder = transition->holder;
    bool anchors = false;
    EACH (State, child, holder->children) {
        if (!facts_of(lowering, child)->quiet_tree) return NOTICED;
        anchors |= facts_of(lowering, child)->tree_anchors;
    }
    for (const State *state = holder; state && state->level >= level; state = state->parent) {
        if (!facts_of(lowering, state)->plain || state->exit.count) return NOTICED;
        anchors |= facts_of(lowering, state)->anchors;
    }
    Sight sight = {.arena = builder->arena};
    actions_walk(&transition->actions, look_at_action, &sight);
    return sight.sees_frames ? NOTICED : anchors ? NOTICED_IF_ANCHORED : UNNOTICED;
}

/* How many levels stay active, where that depends on which of the holder's children is. */
static Ir *levels_kept(const Builder *builder, const Path *path, uint32_t least, uint32_t most) {
    Ir *kept = ir_plain(builder, least);
    for (uint32_t level = least; level < most; level++) {
        const State *state = path->states[level];
        Ir *inside = RUN(builder, is_in, ir_state(builder, state), ir_constant(builder, state->last_id, MEANING_STATE));
        kept = ir_node(builder, IR_CHOOSE, IRS(inside, ir_plain(builder, level + 1), kept));
    }
    return settled(builder, "kept", kept);
}

void lower_switch(const Builder *outer, const Transition *transition) {
    const State *holder = transition->holder, *target = transition->to;
    Builder builder = *outer;
    Path path = path_to(initial_leaf(target));
    uint32_t least = 0;
    while (least < target->level && state_contains(path.states[least], holder)) least++;
    uint32_t most = least && path.states[least - 1] == holder ? target->level : least;
    Ir *kept = levels_kept(&builder, &path, least, most);
    Notice notice = notice_of_exit(&builder, transition, least);
    Builder exiting = notice == NOTICED_IF_ANCHORED ? add_if(&builder, RUN0(&builder, anchored)) : builder;
    if (notice != UNNOTICED) DO(&exiting, exit, kept, MACRO(&builder, PDA_SWITCHED));
    lower_actions(&builder, &transition->actions);
    if (target->top != holder->top) refit_frame(&builder, transition);
    builder.switching = ir_site(&builder, transition->span);
    enter_path(&builder, &path, least, most, kept);
}

IrFunction *lower_prepare(Lowering *lowering, const State *top) {
    bool computes_duration = top->duration && !is_constant(top->duration);
    if (!top->variables.count && !computes_duration) return NULL;
    Builder builder = builder_of(lowering, new_function(lowering, top->decl.span, "%s prepare", top->full_name), top);
    builder.preparing = true;
    EACH (Variable, variable, top->variables) {
        Builder lacking = add_if(&builder, RUN(&builder, lacks, ir_plain(&builder, 1 + variable->decl.id)));
        add_assign(&lacking, variable_place(&builder, variable), first_value(&builder, variable));
    }
    if (computes_duration) {
        Builder lacking = add_if(&builder, RUN(&builder, lacks, ir_plain(&builder, 0)));
        add_assign(&lacking, ir_place(&builder, PLACE_GIVEN, 0, "duration"), lower_expr(&builder, top->duration));
    }
    return builder.function;
}

IrFunction *lower_bind(Lowering *lowering, const State *top) {
    if (!top->variables.count) return NULL;
    Builder builder = builder_of(lowering, new_function(lowering, top->decl.span, "%s bind", top->full_name), top);
    EACH (Variable, variable, top->variables)
        add_assign(&builder, variable_place(&builder, variable),
                   ir_place(&builder, PLACE_GIVEN, 1 + variable->decl.id, variable->decl.name));
    return builder.function;
}

const State *opening_state(const Lowering *lowering, const State *state) {
    while (state->initial && !facts_of(lowering, state)->entry) state = state->initial;
    return state;
}

static void call_entry(const Builder *builder, const State *state) {
    const IrFunction *entry = facts_of(builder->lowering, state)->entry;
    if (entry) add_do(builder, ir_call(builder, entry, NO_IRS));
}

IrFunction *lower_start(Lowering *lowering, const State *state, const IrFunction *bind) {
    Builder builder =
        builder_of(lowering, new_function(lowering, state->decl.span, "%s start", state->full_name), state);
    if (is_floor(lowering, state)) {
        for (const State *floor = state; floor; floor = floor->parent) call_entry(&builder, floor);
    } else {
        const State *opening = opening_state(lowering, state);
        Path path = path_to(initial_leaf(state));
        if (bind) add_do(&builder, ir_call(&builder, bind, NO_IRS));
        start_stacks(&builder, state);
        call_entry(&builder, opening);
        enter_path(&builder, &path, opening->level + 1, 0, NULL);
    }
    return builder.function->body.count ? builder.function : NULL;
}
