/* Plays one frame forward on paper, with no input. The frame goes from state to state by the timers that are sure to
 * fire, and as each state ends, all that it did in its stay is noted. Guarded actions count as done. Attributes and
 * variables have their first values. A time that is not known is TICKS_VARY, and so is all that follows from it. */
#include "frames/frames.h"
#include "model/evaluate.h"

/* Bounds on the work for one move, on a frame's switches, and on calls and first values that lead to others. */
enum { MOST_STEPS = 10000, MOST_SWITCHES = 256, MOST_DEPTH = 32 };

typedef struct Stay {
    const State *state;
    int64_t start;
} Stay;

typedef struct Frame {
    Arena *arena;
    Move *move;
    uint32_t *steps;
    uint32_t depth;
    const Character *character;
    const State *top;
    const Arguments *arguments;
    VEC(Stay) stays; /* the active states, outermost first */
    int64_t expiry;
    bool expires;
} Frame;

/* What next changes a frame's states. Without a transition it is the frame's end. */
typedef struct Change {
    int64_t tick;
    const Transition *transition;
    bool known;
} Change;

/* ---- Times ---- */

static const Expr *first_value(const Frame *frame, const Expr *expr) {
    if (expr->kind == EXPR_ATTRIBUTE || expr->kind == EXPR_BASE) {
        uint32_t id = expr->attribute->decl.id;
        const Attribute *own = id < frame->character->attributes.count ? frame->character->attributes.items[id] : NULL;
        return own && own->origin == expr->attribute->origin ? own->value : NULL;
    }
    if (expr->kind != EXPR_VARIABLE || expr->variable->state != frame->top) return NULL;
    EACH (Argument, argument, *frame->arguments)
        if (argument->index == expr->variable->decl.id) return argument->value;
    return expr->variable->value;
}

static bool read_first_value(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    Frame *frame = evaluator->user;
    const Expr *first = frame->depth < MOST_DEPTH ? first_value(frame, expr) : NULL;
    frame->depth++;
    bool known = first && evaluate(evaluator, first, value);
    frame->depth--;
    return known;
}

static bool value_in(Frame *frame, const Expr *expr, int64_t *value) {
    return evaluate(&(Evaluator){.read = read_first_value, .user = frame}, expr, value);
}

bool value_at_spawn(const Character *character, const Expr *expr, int64_t *value) {
    return value_in(&(Frame){.character = character}, expr, value);
}

static int64_t after(Frame *frame, int64_t tick, const Expr *time) {
    int64_t value = 0;
    if (tick == TICKS_VARY || (time && !value_in(frame, time, &value))) return TICKS_VARY;
    return tick + pda_max(pda_whole_ticks(value), 0);
}

/* ---- Acts ---- */

static void note_act(Move *move, int64_t tick) {
    move->first = move->acts ? pda_min(move->first, tick) : tick;
    move->last = move->acts ? pda_max(move->last, tick) : tick;
    move->acts = true;
}

static void note_cooldown(const Frame *frame, const Cooldown *cooldown) {
    EACH (const Cooldown, noted, frame->move->cooldowns)
        if (noted->origin == cooldown->origin) return;
    PUSH(frame->arena, frame->move->cooldowns, cooldown);
}

static void note_spending(const Action *action, void *frame) {
    if (action->kind == ACTION_SPEND) note_cooldown(frame, action->cooldown);
}

typedef struct Moment {
    Frame *frame;
    int64_t tick;
} Moment;

static void note_action(const Action *action, void *user) {
    const Moment *moment = user;
    note_spending(action, moment->frame);
    if (action->kind == ACTION_SPAWN || action->target)
        note_act(moment->frame->move,
                 after(moment->frame, moment->tick, action->kind == ACTION_SEND ? action->time : NULL));
}

static void note_actions(Frame *frame, const Actions *actions, int64_t tick) {
    actions_walk(actions, note_action, &(Moment){frame, tick});
}

/* ---- Scripts. Each function gives the tick on which its step ends, and notes the acts up to `limit` ---- */

static int64_t play_frame(Frame frame, const State *state, const Expr *time, int64_t start, int64_t limit);
static int64_t play_step(Frame *frame, Action *step, int64_t tick, int64_t limit);

static int64_t play_sequence(Frame *frame, const Actions *steps, int64_t tick, int64_t limit) {
    EACH (Action, step, *steps) tick = play_step(frame, step, tick, limit);
    return tick;
}

static int64_t play_repeat(Frame *frame, const Action *repeat, int64_t tick, int64_t limit) {
    int64_t times = INT64_MAX;
    bool counted = repeat->count && value_in(frame, repeat->count, &times);
    for (int64_t round = 0; round < times / PDA_ONE && tick <= limit && tick != TICKS_VARY; round++) {
        tick = play_sequence(frame, &repeat->body, tick, limit);
        if (!counted && (repeat->count || limit == TICKS_VARY)) tick = TICKS_VARY;
        if (++*frame->steps > MOST_STEPS) tick = TICKS_VARY;
    }
    if (tick == TICKS_VARY && (repeat->count || limit == TICKS_VARY)) play_sequence(frame, &repeat->body, tick, limit);
    return tick;
}

/* The same without noting anything. */
static int64_t end_of(Frame *frame, Action *step, int64_t tick) {
    Move *move = frame->move, scratch = {0};
    frame->move = &scratch;
    int64_t end = play_step(frame, step, tick, TICKS_VARY);
    frame->move = move;
    return end;
}

static int64_t play_parallel(Frame *frame, const Action *parallel, int64_t tick, int64_t limit) {
    int64_t end = parallel->until_any ? TICKS_VARY : tick;
    EACH (Action, branch, parallel->body)
        if (parallel->until_any) end = pda_min(end, end_of(frame, branch, tick));
    EACH (Action, branch, parallel->body) {
        int64_t own = play_step(frame, branch, tick, parallel->until_any ? pda_min(limit, end) : limit);
        if (!parallel->until_any) end = pda_max(end, own);
    }
    return end;
}

/* Of branches that take different times, any may be the one. */
static int64_t play_choice(Frame *frame, const Action *choice, int64_t tick, int64_t limit) {
    int64_t least = TICKS_VARY, most = tick;
    for (uint32_t i = 0; i < choice->branches.count + choice->body.count; i++) {
        int64_t end = choice->kind == ACTION_IF ? play_sequence(frame, &choice->branches.items[i]->body, tick, limit)
                                                : play_step(frame, choice->body.items[i], tick, limit);
        least = pda_min(least, end);
        most = pda_max(most, end);
    }
    if (choice->kind == ACTION_IF && choice->branches.items[choice->branches.count - 1]->when) least = tick;
    return least == most ? most : TICKS_VARY;
}

static int64_t play_call(const Frame *caller, const Action *call, int64_t tick, int64_t limit) {
    Frame callee = {caller->arena, caller->move, caller->steps, caller->depth + 1, caller->character, .top = NULL};
    callee.arguments = &call->arguments;
    return call->state && callee.depth < MOST_DEPTH ? play_frame(callee, call->state, call->time, tick, limit)
                                                    : TICKS_VARY;
}

static int64_t play_step(Frame *frame, Action *step, int64_t tick, int64_t limit) {
    if (tick > limit && tick != TICKS_VARY) return tick;
    if (++*frame->steps > MOST_STEPS) tick = TICKS_VARY;
    if (*frame->steps > 2 * MOST_STEPS) return TICKS_VARY;
    if (step->within) limit = pda_min(limit, after(frame, tick, step->within));
    switch (step->kind) {
    case STEP_WAIT: return after(frame, tick, step->time);
    case STEP_AWAIT: return TICKS_VARY;
    case STEP_CALL: return play_call(frame, step, tick, limit);
    case STEP_SEQUENCE: tick = play_sequence(frame, &step->body, tick, limit); break;
    case STEP_REPEAT: tick = play_repeat(frame, step, tick, limit); break;
    case STEP_PARALLEL: tick = play_parallel(frame, step, tick, limit); break;
    case STEP_SELECT:
    case ACTION_IF: tick = play_choice(frame, step, tick, limit); break;
    default: note_actions(frame, &(Actions){.items = &step, .count = 1}, tick); break;
    }
    return step->within ? pda_min(tick, limit) : tick;
}

/* ---- A state's stay ---- */

/* Timers of one tick fire leaf first, `every` before `after`, and the one that leaves drops the rest. */
static int64_t last_chance(const Transition *timer, Change end) {
    const Transition *exit = end.transition;
    bool in_time = !exit || exit->trigger != TRIGGER_AFTER || timer->holder->level > exit->holder->level ||
                   (timer->holder == exit->holder && (timer->trigger == TRIGGER_EVERY || timer->id < exit->id));
    return in_time || end.tick == TICKS_VARY ? end.tick : end.tick - 1;
}

static void note_pulses(Frame *frame, const Transition *timer, Stay stay, int64_t last) {
    int64_t period = 0, origin = after(frame, stay.start, timer->from), until = after(frame, stay.start, timer->until);
    if (origin == TICKS_VARY || !value_in(frame, timer->time, &period)) {
        note_actions(frame, &timer->actions, TICKS_VARY);
        return;
    }
    if (timer->until) last = until == TICKS_VARY ? until : pda_min(last, until - 1);
    period = pda_clamp(period, PDA_ONE, PDA_MAX_TICKS * PDA_ONE);
    int64_t first = origin + (timer->from ? 0 : pda_whole_ticks(period));
    if (first > last) return;
    note_actions(frame, &timer->actions, first);
    /* The nth pulse is at n periods, rounded with halves up. */
    int64_t count = last == TICKS_VARY ? 0 : ((last - origin) * PDA_ONE + PDA_ONE / 2 - 1) / period;
    note_actions(frame, &timer->actions, last == TICKS_VARY ? last : origin + pda_whole_ticks(count * period));
}

static void note_cancel(Frame *frame, const Transition *transition, Stay stay, int64_t end) {
    bool ordered = false;
    EACH (Input, input, transition->inputs) ordered |= !input->forced;
    if (!ordered || (transition->outcome == OUTCOME_STAY && !transition->push)) return;
    /* Of a state that comes round again, the first stay is listed. */
    if (map_get_bytes(&frame->move->listed, &transition->id, sizeof transition->id)) return;
    map_put_bytes(frame->arena, &frame->move->listed, &transition->id, sizeof transition->id, frame);
    Cancel cancel = {transition, after(frame, stay.start, transition->from), end};
    if (transition->until) cancel.until = pda_min(end, after(frame, stay.start, transition->until));
    if (cancel.from < cancel.until || cancel.until == TICKS_VARY)
        PUSH(frame->arena, frame->move->cancels, arena_copy(frame->arena, &cancel, sizeof cancel));
}

static void leave(Frame *frame, Change end) {
    Stay stay = frame->stays.items[--frame->stays.count];
    EACH (Actions, actions, stay.state->enter) note_actions(frame, actions, stay.start);
    if (stay.state->run) play_step(frame, stay.state->run, stay.start, end.tick);
    EACH (Transition, transition, stay.state->transitions) {
        int64_t due = after(frame, stay.start, transition->time), last = last_chance(transition, end);
        if (transition->trigger == TRIGGER_AFTER && transition != end.transition && (due <= last || due == TICKS_VARY))
            note_actions(frame, &transition->actions, due);
        if (transition->trigger == TRIGGER_EVERY) note_pulses(frame, transition, stay, last);
        if (transition->trigger == TRIGGER_INPUT) note_cancel(frame, transition, stay, end.tick);
    }
    EACH (Actions, actions, stay.state->exit) note_actions(frame, actions, end.tick);
}

/* ---- The frame ---- */

static void enter(Frame *frame, const State *target, int64_t tick) {
    while (target->initial) target = target->initial;
    uint32_t kept = frame->stays.count;
    while (frame->stays.count <= target->level) PUSH(frame->arena, frame->stays, (Stay){0});
    for (; target && target->level >= kept; target = target->parent)
        frame->stays.items[target->level] = (Stay){target, tick};
}

static void consider(Change *next, int64_t tick, const Transition *transition) {
    if (!next->known || tick < next->tick) *next = (Change){tick, transition, true};
}

static void consider_stay(Frame *frame, Change *next, Stay stay) {
    const State *state = stay.state;
    bool pops_when_done = state->run && !state->parent && !frame->expires && !state->can_be_base;
    EACH (Transition, transition, state->transitions) {
        bool done = transition->trigger == TRIGGER_DONE && transition->on_success && state->run;
        pops_when_done &= !done;
        if (transition->outcome == OUTCOME_STAY || transition->when || transition->uses.count ||
            transition->costs.count)
            continue;
        if (transition->to && transition->to != state && state_contains(state, transition->to)) continue;
        if (transition->trigger == TRIGGER_AFTER)
            consider(next, after(frame, stay.start, transition->time), transition);
        if (done) consider(next, end_of(frame, state->run, stay.start), transition);
    }
    if (pops_when_done) consider(next, end_of(frame, state->run, stay.start), NULL);
}

static Change next_change(Frame *frame) {
    Change next = {.tick = TICKS_VARY};
    for (uint32_t level = frame->stays.count; level-- > 0;) consider_stay(frame, &next, frame->stays.items[level]);
    if (frame->expires) consider(&next, frame->expiry, NULL);
    return next;
}

static void start_top(Frame *frame, const State *top, const Expr *time, int64_t tick) {
    frame->top = top;
    if (!time && !top->duration) return;
    frame->expires = true;
    frame->expiry = after(frame, tick, time ? time : top->duration);
}

static bool stays_active(const Frame *frame, const State *target) {
    const State *deepest = frame->stays.items[frame->stays.count - 1].state;
    return target && deepest != target && state_contains(deepest, target);
}

/* In a base frame, a skill is over once its timers have led to a state that has none, such as Idle. */
static int64_t play_frame(Frame frame, const State *state, const Expr *time, int64_t start, int64_t limit) {
    start_top(&frame, state->top, time, start);
    enter(&frame, state, start);
    for (int64_t since = start, switches = 0;; switches++) {
        Change change = next_change(&frame);
        if (!change.known && state->top->can_be_base) return since;
        frame.move->timed |= change.known;
        if (change.tick > limit) change = (Change){limit, NULL, true};
        if (++*frame.steps > MOST_STEPS || switches == MOST_SWITCHES) change = (Change){TICKS_VARY, NULL, true};
        const State *target = change.transition ? change.transition->to : NULL;
        while (frame.stays.count && !stays_active(&frame, target)) leave(&frame, change);
        if (change.transition) note_actions(&frame, &change.transition->actions, change.tick);
        if (!target) return change.tick;
        if (target->top != frame.top) {
            frame.arguments = &change.transition->arguments;
            start_top(&frame, target->top, NULL, change.tick);
        }
        enter(&frame, target, since = change.tick);
    }
}

void move_play(Arena *arena, Move *move) {
    uint32_t steps = 0;
    Frame frame = {arena, move, &steps, .character = move->character, .arguments = move->arguments};
    EACH (const Cooldown, used, move->starter->uses) note_cooldown(&frame, used);
    actions_walk(&move->starter->actions, note_spending, &frame);
    move->total = play_frame(frame, move->state, move->time, 0, TICKS_VARY);
}
