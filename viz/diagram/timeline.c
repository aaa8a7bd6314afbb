/* Places a state's timers, windows and script on a tick axis. Children that follow one
 * another by unguarded, constant timers (wind-up, active, recovery) are phases, and share their parent's axis. */
#include "diagram/timeline.h"

#include "model/evaluate.h"

typedef struct Planner {
    const DiagramSet *set;
    Timeline timeline;
} Planner;

/* When a state is active. */
typedef struct Stay {
    const State *state;
    int64_t start, end;
} Stay;

static bool read_first_value(Evaluator *evaluator, const Expr *expr, int64_t *value) {
    const State *top = evaluator->user;
    const Expr *first = expr->kind == EXPR_VARIABLE ? top->variables.items[expr->variable->decl.id]->value : NULL;
    return first && evaluate(evaluator, first, value);
}

/* Heirs of one state often differ only in variables such as `startup`, so a variable stands for its first value. */
static bool known_time(const State *state, const Expr *time, int64_t *value) {
    return time && evaluate(&(Evaluator){.read = read_first_value, .user = (void *)state->top}, time, value);
}

static int64_t known_ticks(const State *state, const Expr *time) {
    int64_t value = 0;
    return known_time(state, time, &value) ? pda_max(pda_whole_ticks(value), 0) : TICK_UNKNOWN;
}

static int64_t later(int64_t start, int64_t ticks) {
    return start == TICK_UNKNOWN || ticks == TICK_UNKNOWN ? TICK_UNKNOWN : start + ticks;
}

static int64_t earlier_end(int64_t a, int64_t b) {
    if (a == TICK_UNKNOWN) return b;
    return b == TICK_UNKNOWN ? a : pda_min(a, b);
}

/* The earliest timer that is sure to leave the state, or NULL. */
static const Transition *sure_exit(const State *state) {
    const Transition *first = NULL;
    EACH (Transition, transition, state->transitions) {
        if (transition->trigger != TRIGGER_AFTER || transition->outcome == OUTCOME_STAY) continue;
        if (transition->when || transition->uses.count || transition->costs.count) continue;
        if (transition->to && transition->to != state && state_contains(state, transition->to)) continue;
        int64_t ticks = known_ticks(state, transition->time);
        if (ticks != TICK_UNKNOWN && (!first || ticks < known_ticks(state, first->time))) first = transition;
    }
    return first;
}

static int64_t lifetime(const State *state) {
    const Transition *exit = sure_exit(state);
    return earlier_end(known_ticks(state, state->duration), exit ? known_ticks(state, exit->time) : TICK_UNKNOWN);
}

/* The sibling that surely follows a phase. Only later ones count, so that a cycle is drawn once. */
static const State *next_phase(const State *phase) {
    const Transition *exit = sure_exit(phase);
    const State *next = exit ? exit->to : NULL;
    return next && next->parent == phase->parent && next->decl.id > phase->decl.id ? next : NULL;
}

static const State *first_phase(const State *state) {
    const State *initial = state->initial;
    return initial && initial->parent == state && sure_exit(initial) ? initial : NULL;
}

static bool is_phase(const State *state) {
    for (const State *phase = state->parent ? first_phase(state->parent) : NULL; phase; phase = next_phase(phase))
        if (phase == state) return true;
    return false;
}

static bool is_timed(const Transition *transition) {
    return transition->time || transition->from || transition->until;
}

static void note_wait(const Action *action, void *user) {
    *(bool *)user |= action->kind == STEP_WAIT;
}

static bool has_wait(const Actions *steps) {
    bool found = false;
    actions_walk(steps, note_wait, &found);
    return found;
}

bool state_has_timeline(const State *state) {
    bool timed = first_phase(state) || (state->run && has_wait(&state->run->body));
    EACH (Transition, transition, state->transitions) timed |= is_timed(transition);
    return timed && !is_phase(state);
}

static Track *add_track(Planner *planner, TrackKind kind, Stay stay, const char *heading) {
    Track *track = NEW(planner->set->arena, Track);
    *track = (Track){
        .kind = kind, .state = stay.state, .heading = heading, .detail = "", .start = stay.start, .end = stay.end};
    PUSH(planner->set->arena, planner->timeline.tracks, track);
    return track;
}

static const char *join_lines(const DiagramSet *set, Lines lines, uint32_t first) {
    Names parts = {0};
    for (uint32_t i = first; i < lines.count; i++) PUSH(set->arena, parts, lines.items[i].text);
    return phrase_names(set, parts, " · ");
}

static void add_moment(Planner *planner, Stay stay, int64_t tick, const char *heading, Lines lines, Span span) {
    if (!lines.count) return;
    Track *track = add_track(planner, TRACK_MOMENT, stay, heading);
    track->start = tick;
    track->detail = join_lines(planner->set, lines, 0);
    track->tooltip = lines_tooltip(planner->set, lines, span);
}

static void place_window(Track *track, Stay stay) {
    const Transition *transition = track->transition;
    if (transition->from) track->start = later(stay.start, known_ticks(stay.state, transition->from));
    int64_t until = later(stay.start, known_ticks(stay.state, transition->until));
    track->vague_end = transition->until && until == TICK_UNKNOWN;
    /* A window leaves out its last tick, but a pulse due as its state ends still fires. */
    if (track->kind == TRACK_PULSES && until > 0) until--;
    track->end = earlier_end(stay.end, until);
}

static void place_pulses(Track *track) {
    const Transition *transition = track->transition;
    int64_t period = 0;
    if (!known_time(track->state, transition->time, &period)) {
        track->start = TICK_UNKNOWN;
        return;
    }
    track->period = pda_clamp(period, PDA_ONE, PDA_MAX_TICKS * PDA_ONE);
    track->pulses_at_start = transition->from != NULL;
}

/* Inputs without a window appear only if they end the state. */
static void add_transition(Planner *planner, Stay stay, const Transition *transition) {
    const DiagramSet *set = planner->set;
    Trigger trigger = transition->trigger;
    if (!is_timed(transition) && (trigger != TRIGGER_INPUT || transition->outcome == OUTCOME_STAY)) return;
    TrackKind kind = trigger == TRIGGER_AFTER ? TRACK_MOMENT : trigger == TRIGGER_EVERY ? TRACK_PULSES : TRACK_WINDOW;
    Track *track = add_track(planner, kind, stay, phrase_trigger(set, transition));
    Lines lines = describe_transition(set, transition);
    lines_add(set, &lines, LINE_FACT, phrase_outcome(set, transition));
    track->transition = transition;
    track->detail = join_lines(set, lines, 1);
    track->tooltip = transition_tooltip(set, transition);
    if (kind == TRACK_MOMENT)
        track->start = later(stay.start, known_ticks(stay.state, transition->time));
    else
        place_window(track, stay);
    if (kind == TRACK_PULSES) place_pulses(track);
}

static void count_delays(const Action *action, void *user) {
    *(uint32_t *)user += action->kind >= STEP_WAIT && action->kind != STEP_REQUIRE;
}

/* A walk through a script, which is drawn as it goes if no step fails, and each loop on its first round. */
typedef struct Walk {
    Planner *planner;
    Stay stay;
    int64_t tick;
    Lines lines;        /* what happens at `tick`, and has no track yet */
    const char *inside; /* the innermost step that holds these and is not a plain sequence, or NULL */
} Walk;

static void end_moment(Walk *walk) {
    add_moment(walk->planner, walk->stay, walk->tick, "run", walk->lines, walk->stay.state->run->span);
    walk->lines = (Lines){0};
}

static void add_wait(Walk *walk, const Action *wait) {
    const DiagramSet *set = walk->planner->set;
    Lines lines = {0};
    Track *track = add_track(walk->planner, TRACK_WAIT, walk->stay, phrase_action(set, wait));
    lines_add(set, &lines, LINE_HEADING, track->heading);
    track->wait = wait;
    track->detail = walk->inside ? arena_format(set->arena, "in %s", walk->inside) : "";
    track->tooltip = lines_tooltip(set, lines, wait->span);
    track->ticks = known_ticks(walk->stay.state, wait->time);
    track->start = walk->tick;
    track->end = walk->tick = later(walk->tick, track->ticks);
    track->vague_end = track->ticks == TICK_UNKNOWN;
}

static void walk_steps(Walk *walk, Actions steps);

/* Gives the tick at which they end. */
static int64_t walk_inside(const Walk *outer, const Action *holder, Actions steps, int64_t tick) {
    Walk walk = {.planner = outer->planner, .stay = outer->stay, .tick = tick, .inside = outer->inside};
    if (holder->kind != STEP_SEQUENCE) walk.inside = phrase_action(walk.planner->set, holder);
    walk_steps(&walk, steps);
    end_moment(&walk);
    return walk.tick;
}

static int64_t end_of_rounds(const Walk *walk, const Action *repeat, int64_t end_of_first) {
    int64_t times = 0;
    if (end_of_first == TICK_UNKNOWN || !known_time(walk->stay.state, repeat->count, &times)) return TICK_UNKNOWN;
    int64_t ticks = (end_of_first - walk->tick) * pda_clamp(times / PDA_ONE, 0, PDA_MAX_TICKS);
    return ticks > PDA_MAX_TICKS ? TICK_UNKNOWN : walk->tick + ticks;
}

/* Only a sequence and a loop have an end that can be told. */
static int64_t walk_holder(const Walk *walk, const Action *holder) {
    if (holder->kind == STEP_SEQUENCE || holder->kind == STEP_REPEAT) {
        int64_t end = walk_inside(walk, holder, holder->body, walk->tick);
        return holder->within ? TICK_UNKNOWN : holder->kind == STEP_REPEAT ? end_of_rounds(walk, holder, end) : end;
    }
    EACH (Branch, branch, holder->branches)
        if (has_wait(&branch->body)) walk_inside(walk, holder, branch->body, walk->tick);
    for (uint32_t i = 0; i < holder->body.count; i++) {
        Actions child = {.items = &holder->body.items[i], .count = 1};
        if (has_wait(&child))
            walk_inside(walk, holder, child, i && holder->kind == STEP_SELECT ? TICK_UNKNOWN : walk->tick);
    }
    return TICK_UNKNOWN;
}

static void walk_steps(Walk *walk, Actions steps) {
    const DiagramSet *set = walk->planner->set;
    EACH (Action, step, steps) {
        Actions alone = {.items = &step, .count = 1};
        uint32_t delays = 0;
        actions_walk(&alone, count_delays, &delays);
        if (!delays) {
            lines_add_action(set, &walk->lines, step, 0);
            continue;
        }
        if (!has_wait(&alone))
            lines_add(set, &walk->lines, LINE_FACT,
                      arena_format(set->arena, "%s… (see the script)", phrase_action(set, step)));
        end_moment(walk);
        if (step->kind == STEP_WAIT)
            add_wait(walk, step);
        else
            walk->tick = has_wait(&alone) ? walk_holder(walk, step) : TICK_UNKNOWN;
    }
}

static void add_script(Planner *planner, Stay stay) {
    Walk walk = {.planner = planner, .stay = stay, .tick = stay.start};
    walk_steps(&walk, stay.state->run->body);
    if (walk.tick != TICK_UNKNOWN) lines_add(planner->set, &walk.lines, LINE_FACT, "the script ends");
    end_moment(&walk);
}

static void add_stay(Planner *planner, Stay stay) {
    const DiagramSet *set = planner->set;
    const State *state = stay.state;
    stay.end = earlier_end(stay.end, later(stay.start, lifetime(state)));
    Track *own = add_track(planner, TRACK_STATE, stay, state->decl.name);
    own->detail = join_lines(set, describe_state(set, state), 0);
    own->tooltip = state_tooltip(set, state);
    own->vague_end = state->duration && known_ticks(stay.state, state->duration) == TICK_UNKNOWN;

    Lines enter = {0}, exit = {0};
    EACH (Actions, actions, state->enter) lines_add_actions(set, &enter, actions, 0);
    EACH (Actions, actions, state->exit) lines_add_actions(set, &exit, actions, 0);
    add_moment(planner, stay, stay.start, "enter", enter, state->decl.span);
    if (state->run) add_script(planner, stay);
    EACH (Transition, transition, state->transitions) add_transition(planner, stay, transition);
    int64_t tick = stay.start;
    for (const State *phase = first_phase(state); phase; phase = next_phase(phase)) {
        add_stay(planner, (Stay){phase, tick, stay.end});
        tick = later(tick, lifetime(phase));
    }
    add_moment(planner, stay, stay.end, "exit", exit, state->decl.span);
}

int64_t track_pulse(const Track *track, uint32_t index) {
    return track->start + pda_whole_ticks(pda_mul(track->period, (index + !track->pulses_at_start) * PDA_ONE));
}

static int64_t last_tick(const Track *track) {
    enum { PULSES_SHOWN = 4 }; /* of a series without an end */
    if (track->kind == TRACK_WAIT && track->start == TICK_UNKNOWN) return track->ticks;
    if (track->start == TICK_UNKNOWN || track->kind != TRACK_PULSES) return pda_max(track->start, track->end);
    return pda_max(track->end, track_pulse(track, track->end == TICK_UNKNOWN ? PULSES_SHOWN - 1 : 0));
}

static bool is_too_late(const Track *track) {
    if (track->start == TICK_UNKNOWN || track->end == TICK_UNKNOWN) return false;
    return (track->kind == TRACK_PULSES ? track_pulse(track, 0) : track->start) > track->end;
}

Timeline timeline_of(const DiagramSet *set, const State *state) {
    Planner planner = {.set = set, .timeline = {.length = 1}};
    add_stay(&planner, (Stay){state, 0, TICK_UNKNOWN});
    EACH (Track, track, planner.timeline.tracks) {
        track->too_late = is_too_late(track);
        planner.timeline.length = pda_max(planner.timeline.length, last_tick(track));
    }
    return planner.timeline;
}
