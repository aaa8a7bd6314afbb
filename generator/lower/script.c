/* Scripts. Each line of steps that can wait by itself is a *thread*: the <run>, each branch of a <parallel>, and
 * whatever has a time limit. A thread is one function that can be entered again where it left off; a word of the frame
 * says where, and is 0 while the thread is not running. When a thread ends, its parent goes on. */
#include "lower/lowering.h"

enum { RUNNING, SUCCEEDED, FAILED };
#define STATUS(builder, status) ir_named(builder, status, MEANING_COMMENT, #status)

typedef struct Script {
    const State *state;
    IrFunction *start, *done;
    uint32_t outline; /* in the names of its words, so that a save of another script does not fit them */
    uint32_t next_timer, thread_count, word_count;
} Script;

typedef struct Thread {
    Script *script;
    const char *name;
    IrFunction *step;    /* (ok): goes on, and gives RUNNING, SUCCEEDED or FAILED */
    IrFunction *advance; /* (ok): steps, and tells its parent if it has ended */
    IrFunction *abort;
    IrFunction *timeout, *resume; /* for the runtime, if it has a timer or a call */
    Ir *point, *ok;
    uint32_t timer;
    VEC(Label) points;
    VEC(struct Thread *) children;
} Thread;

static bool has_own_thread(const Action *step) {
    return step->within && step->kind != STEP_AWAIT;
}

static void note_threads(const Action *step, void *user) {
    *(uint32_t *)user += has_own_thread(step) + (step->kind == STEP_PARALLEL ? step->body.count : 0);
}

static uint32_t threads_inside(const Action *step) {
    uint32_t count = 0;
    actions_walk(&(Actions){(Action **)&step, 1, 1}, note_threads, &count);
    return count;
}

uint32_t count_threads(const Action *run) {
    return 1 + threads_inside(run);
}

static void note_pause(const Action *step, void *user) {
    *(bool *)user |= step->within || step->kind == STEP_WAIT || step->kind == STEP_AWAIT || step->kind == STEP_CALL ||
                     step->kind == STEP_PARALLEL;
}

bool outlasts_function(const Actions *actions, uint32_t first) {
    bool pauses = false;
    actions_walk(&(Actions){actions->items + first, actions->count - first, 0}, note_pause, &pauses);
    return pauses;
}

static Ir *add_script_word(Lowering *lowering, Script *script, const char *name, Type type) {
    Builder starting = builder_of(lowering, script->start, script->state);
    const char *field =
        arena_format(lowering->arena, "#script %08x %s %u", script->outline, name, ++script->word_count);
    Ir *word = frame_word(&starting, add_word(lowering, script->state, field, PDA_FIELD_VALUE, type), name);
    add_assign(&starting, word, ir_plain(&starting, 0));
    return word;
}

Ir *script_word(const Builder *builder, const char *name, Type type) {
    return add_script_word(builder->lowering, builder->thread->script, name, type);
}

/* ---- Steps ---- */

static Thread *lower_thread(Lowering *lowering, Script *script, Thread *parent, const Action *step, bool limited);

static void fail_unless(const Builder *builder, Ir *condition) {
    Builder failing = add_if(builder, OPERATOR(builder, NOT, condition));
    add_goto(&failing, builder->failure);
}

/* Its number is its place among the thread's points, from 1. */
static Label new_point(const Builder *builder) {
    Label label = new_label(builder);
    label.used = true;
    PUSH(builder->arena, builder->thread->points, label);
    return label;
}

static void leave_at(const Builder *builder, uint32_t point) {
    add_assign(builder, builder->thread->point, ir_plain(builder, point));
    add_return(builder, STATUS(builder, RUNNING));
}

/* Leaves the function, which is entered again after this. Gives the point. */
static uint32_t pause(const Builder *builder) {
    Label point = new_point(builder);
    leave_at(builder, builder->thread->points.count);
    add_label(builder, &point);
    return builder->thread->points.count;
}

static IrFunction *callback(const Builder *builder, IrFunction **function, const char *what, Ir *ok) {
    if (*function) return *function;
    *function = new_function(builder->lowering, builder->span, "%s %s", builder->thread->name, what);
    Builder calling = builder_of(builder->lowering, *function, builder->state);
    add_do(&calling, ir_call(&calling, builder->thread->advance, IRS(ok)));
    return *function;
}

static void arm(const Builder *builder, Ir *ticks) {
    callback(builder, &builder->thread->timeout, "time is up", ir_bool(builder, false));
    DO(builder, arm, ir_plain(builder, builder->thread->timer), OPERATOR(builder, ADD, RUN0(builder, clock), ticks));
}

static Ir *resume_code(const Builder *builder) {
    return ir_constant(builder,
                       code_of(builder->lowering,
                               callback(builder, &builder->thread->resume, "call returns", RUN0(builder, argument))),
                       MEANING_CODE);
}

static void lower_await_step(const Builder *builder, const Action *step) {
    Thread *thread = builder->thread;
    if (step->within) arm(builder, lower_ticks(builder, step->within));
    Await await = {step, thread, pause(builder)};
    PUSH(builder->arena, facts_of(builder->lowering, builder->state)->awaits, await);
    if (!step->within) return;
    DO(builder, disarm, ir_plain(builder, thread->timer));
    fail_unless(builder, thread->ok);
}

void lower_await(const Builder *outer, const Await *await) {
    Builder builder = *outer;
    builder.span = await->step->span;
    Ir *site = ir_site(outer, builder.span);
    builder = add_if(&builder, OPERATOR(outer, EQ, await->thread->point, ir_plain(outer, await->point)));
    if (await->step->value) {
        Builder waiting = builder;
        builder = add_if(&waiting, lower_expr(&waiting, await->step->value));
        Builder otherwise = add_else(&waiting);
        DO(&otherwise, declined, site, MACRO(outer, PDA_WHY_GUARD), ir_plain(outer, 0));
    }
    DO(&builder, fired, site);
    add_do(&builder, ir_call(&builder, await->thread->advance, IRS(ir_bool(outer, true))));
    add_return(&builder, ir_bool(outer, true));
}

static void lower_call(const Builder *builder, const Action *step) {
    int64_t given = 0;
    Irs values = lower_push_values(builder, step, &given), operands = {0};
    Ir *resume = resume_code(builder);
    Irs head = IRS(ir_state(builder, step->state), ir_constant(builder, given, MEANING_BITS),
                   ir_plain(builder, builder->state->level), resume, ir_site(builder, step->span));
    EACH (Ir, operand, head) PUSH(builder->arena, operands, operand);
    EACH (Ir, value, values) PUSH(builder->arena, operands, value);
    add_do(builder, ir_operation(builder, PDA_RUN_call, operands));
    pause(builder);
    fail_unless(builder, builder->thread->ok);
}

static void lower_select(const Builder *builder, const Action *step) {
    Label succeeded = new_label(builder);
    EACH (Action, child, step->body) {
        Label next = new_label(builder);
        Builder trying = *builder;
        trying.failure = &next;
        trying.span = child->span;
        lower_action(&trying, child);
        add_goto(builder, &succeeded);
        add_label(builder, &next);
    }
    add_goto(builder, builder->failure);
    add_label(builder, &succeeded);
}

static void lower_repeat(const Builder *builder, const Action *step) {
    Ir *one = ir_constant(builder, PDA_ONE, MEANING_NUMBER);
    Ir *left = step->count ? script_word(builder, "rounds", step->count->type) : NULL;
    if (left) add_assign(builder, left, lower_expr(builder, step->count));
    Builder body = add_while(builder, left ? OPERATOR(builder, GE, left, one) : ir_bool(builder, true));
    fail_unless(&body, RUN(builder, round, ir_site(builder, step->span)));
    if (left) add_assign(&body, left, OPERATOR(builder, SUB, left, one));
    lower_sequence(&body, &step->body);
}

/* Gives how the child stands once it has run up to its first wait. */
static Ir *start_child(const Builder *builder, const Thread *child) {
    Ir *status = hold(builder, "status", ir_call(builder, child->step, IRS(ir_bool(builder, true))));
    if (builder->lowering->despawns) {
        Builder ending = add_if(builder, RUN0(builder, despawning));
        add_return(&ending, STATUS(builder, RUNNING));
    }
    add_assign(builder, builder->thread->ok, OPERATOR(builder, NE, status, STATUS(builder, FAILED)));
    return status;
}

static void lower_parallel(const Builder *builder, const Action *step) {
    Thread *thread = builder->thread;
    if (!step->body.count) return;
    VEC(Thread *) branches = {0};
    Label ended = new_label(builder);
    Ir *any_running = NULL;
    EACH (Action, child, step->body) {
        Thread *branch = lower_thread(builder->lowering, thread->script, thread, child, false);
        PUSH(builder->arena, branches, branch);
        Ir *status = start_child(builder, branch);
        Builder ending = add_if(builder, step->until_any ? status : OPERATOR(builder, NOT, thread->ok));
        add_goto(&ending, &ended);
        any_running = ir_or(builder, any_running, OPERATOR(builder, NE, branch->point, ir_plain(builder, 0)));
    }
    if (step->until_any) {
        pause(builder);
    } else {
        Label point = new_point(builder);
        add_label(builder, &point);
        Builder waiting = add_if(builder, ir_and(builder, thread->ok, any_running));
        leave_at(&waiting, thread->points.count);
    }
    add_label(builder, &ended);
    EACH (Thread, branch, branches) add_do(builder, ir_call(builder, branch->abort, NO_IRS));
    fail_unless(builder, thread->ok);
}

/* The step runs as a thread of its own, while this one waits for it or for the time, whichever ends first. */
static void lower_limited(const Builder *builder, const Action *step) {
    Thread *thread = builder->thread;
    Ir *ticks = settled(builder, "limit", lower_ticks(builder, step->within));
    const Thread *child = lower_thread(builder->lowering, thread->script, thread, step, true);
    Builder waiting = add_if(builder, OPERATOR(builder, NOT, start_child(builder, child)));
    arm(&waiting, ticks);
    pause(&waiting);
    DO(&waiting, disarm, ir_plain(builder, thread->timer));
    add_do(&waiting, ir_call(builder, child->abort, NO_IRS));
    fail_unless(builder, thread->ok);
}

static void lower_bare_step(const Builder *builder, const Action *step) {
    switch (step->kind) {
    case STEP_WAIT:
        arm(builder, lower_ticks(builder, step->time));
        pause(builder);
        break;
    case STEP_AWAIT: lower_await_step(builder, step); break;
    case STEP_CALL: lower_call(builder, step); break;
    case STEP_REQUIRE: fail_unless(builder, lower_expr(builder, step->value)); break;
    case STEP_FAIL: add_goto(builder, builder->failure); break;
    case STEP_SELECT: lower_select(builder, step); break;
    case STEP_PARALLEL: lower_parallel(builder, step); break;
    case STEP_REPEAT: lower_repeat(builder, step); break;
    default: lower_sequence(builder, &step->body); break;
    }
}

void lower_step(const Builder *builder, const Action *step) {
    (has_own_thread(step) ? lower_limited : lower_bare_step)(builder, step);
}

/* ---- Threads ---- */

static void end_thread(const Builder *builder, Ir *status) {
    add_assign(builder, builder->thread->point, ir_plain(builder, 0));
    add_return(builder, status);
}

static void write_step(Lowering *lowering, Thread *thread, const Action *step, bool limited) {
    Irs steps = {0};
    Builder builder = builder_of(lowering, thread->step, thread->script->state), opening = builder;
    Label failure = new_label(&builder);
    builder.block = &steps;
    builder.thread = thread;
    builder.failure = &failure;
    builder.holds_async = true;
    thread->ok = new_ir_parameter(&builder, "ok");
    (limited ? lower_bare_step : lower_action)(&builder, step);
    end_thread(&builder, STATUS(&builder, SUCCEEDED));
    add_label(&builder, &failure);
    if (failure.used) end_thread(&builder, STATUS(&builder, FAILED));

    for (uint32_t i = 0; i < thread->points.count; i++) {
        Builder resuming = add_if(&opening, OPERATOR(&opening, EQ, thread->point, ir_plain(&opening, i + 1)));
        add_goto(&resuming, &thread->points.items[i]);
    }
    EACH (Ir, statement, steps) PUSH(lowering->arena, thread->step->body, statement);
}

static void write_advance(Lowering *lowering, Thread *thread, const Thread *parent) {
    const Script *script = thread->script;
    Builder builder = builder_of(lowering, thread->advance, script->state);
    Ir *ok = new_ir_parameter(&builder, "ok");
    Ir *status = hold(&builder, "status", ir_call(&builder, thread->step, IRS(ok)));
    Ir *succeeded = OPERATOR(&builder, EQ, status, STATUS(&builder, SUCCEEDED));
    Builder ended = add_if(&builder, status);
    if (parent)
        add_do(&ended, ir_call(&builder, parent->advance, IRS(succeeded)));
    else
        DO(&ended, finish, ir_plain(&builder, script->state->level),
           ir_constant(&builder, code_of(lowering, script->done), MEANING_CODE), succeeded,
           ir_site(&builder, builder.span));
}

static void write_abort(Lowering *lowering, Thread *thread) {
    Builder outer = builder_of(lowering, thread->abort, thread->script->state), builder = add_if(&outer, thread->point);
    builder.thread = thread;
    add_assign(&builder, thread->point, ir_plain(&builder, 0));
    if (thread->timeout) DO(&builder, disarm, ir_plain(&builder, thread->timer));
    if (thread->resume) DO(&builder, abandon, resume_code(&builder));
    EACH (Thread, child, thread->children) add_do(&builder, ir_call(&builder, child->abort, NO_IRS));
}

/* A thread's timer comes after those of the threads inside it, so that a step which ends on the last tick is in time.
 */
static Thread *lower_thread(Lowering *lowering, Script *script, Thread *parent, const Action *step, bool limited) {
    const State *state = script->state;
    Thread *thread = NEW(lowering->arena, Thread);
    uint32_t number = ++script->thread_count;
    thread->script = script;
    thread->name = parent ? arena_format(lowering->arena, "%s branch %u", state->full_name, number - 1)
                          : arena_format(lowering->arena, "%s script", state->full_name);
    thread->step = new_function(lowering, step->span, "%s step", thread->name);
    thread->advance = new_function(lowering, step->span, "%s advance", thread->name);
    thread->abort = new_function(lowering, step->span, "%s abort", thread->name);
    thread->point = add_script_word(lowering, script, "point", (Type){0});
    thread->timer = script->next_timer - (threads_inside(step) - limited);
    if (parent) PUSH(lowering->arena, parent->children, thread);
    write_step(lowering, thread, step, limited);
    write_advance(lowering, thread, parent);
    write_abort(lowering, thread);
    /* A save that lacks the script starts it by this timer. */
    Builder root = builder_of(lowering, thread->step, state);
    root.thread = thread;
    if (!parent) callback(&root, &thread->timeout, "time is up", ir_bool(&root, false));
    script->next_timer--;
    name_timer(lowering, state, thread->timer,
               arena_format(lowering->arena, "#script %08x thread %u", script->outline, number),
               (pda_timer){.code = code_of(lowering, thread->timeout),
                           .resume = code_of(lowering, thread->resume),
                           .scripted = true});
    Builder starting = builder_of(lowering, script->start, state);
    add_assign(&starting, frame_word(&starting, thread->timer, "timer"), MACRO(&starting, PDA_NEVER));
    return thread;
}

static void write_done(Lowering *lowering, const Script *script) {
    const State *state = script->state;
    Builder builder = builder_of(lowering, script->done, state);
    EACH (Transition, transition, state->transitions)
        if (transition->trigger == TRIGGER_DONE) lower_candidate(&builder, transition);
    if (state->parent) return;
    Builder popping =
        add_if(&builder, OPERATOR(&builder, NOT, ir_or(&builder, RUN0(&builder, timed), RUN0(&builder, base))));
    DO(&popping, exit, ir_plain(&builder, 0), MACRO(&builder, PDA_POPPED));
    DO(&popping, pop, ir_state(&builder, state), RUN0(&builder, argument));
}

/* Changing a number or a plain action leaves the outline, and a running script, as it is. */
static void note_outline(const Action *step, void *user) {
    uint32_t *outline = user;
    if (step->kind >= STEP_WAIT && step->kind != STEP_REQUIRE && step->kind != STEP_FAIL)
        *outline =
            *outline * 1000003 + (step->kind - STEP_WAIT + 1) * 4 + (step->within != NULL) * 2 + (step->count != NULL);
    if (step->kind == STEP_PARALLEL) *outline = *outline * 1000003 + step->body.count;
}

IrFunction *lower_script(Lowering *lowering, const State *state) {
    Script *script = NEW(lowering->arena, Script);
    script->state = state;
    script->start = new_function(lowering, state->run->span, "%s script", state->full_name);
    script->done = new_function(lowering, state->run->span, "%s done", state->full_name);
    facts_of(lowering, state)->done = script->done;
    actions_walk(&(Actions){(Action **)&state->run, 1, 1}, note_outline, &script->outline);
    script->next_timer = facts_of(lowering, state)->first_timer + count_threads(state->run) - 1;
    const Thread *root = lower_thread(lowering, script, NULL, state->run, false);
    Builder starting = builder_of(lowering, script->start, state);
    add_do(&starting, ir_call(&starting, root->advance, IRS(ir_bool(&starting, true))));
    write_done(lowering, script);
    return script->start;
}
