/* The words for whole transitions and states. Settings that have their default value are not mentioned. */
#include <inttypes.h>
#include <string.h>

#include "diagram/markup.h"
#include "diagram/phrase.h"

bool state_is_floor(const State *state) {
    return state->character && state->character->floor == state;
}

bool state_is_unexercised(const DiagramSet *set, const State *state) {
    return set->options.state_hits && !state_is_floor(state) && !set->options.state_hits[state->decl.id];
}

bool transition_is_unexercised(const DiagramSet *set, const Transition *transition) {
    return set->options.transition_hits && !set->options.transition_hits[transition->id];
}

static const char *phrase_match(const DiagramSet *set, const char *word, const Match *match) {
    if (!match) return NULL;
    return arena_format(set->arena, "%s %s", word, markup_one_line(set->arena, match->text, strlen(match->text)));
}

const char *phrase_trigger(const DiagramSet *set, const Transition *transition) {
    switch (transition->trigger) {
    case TRIGGER_INPUT: return phrase_inputs(set, transition->inputs);
    case TRIGGER_TAKEN: return arena_format(set->arena, "taken %s", phrase_inputs(set, transition->inputs));
    case TRIGGER_INCOMING: return phrase_match(set, "incoming", transition->incoming);
    case TRIGGER_AFTER: return arena_format(set->arena, "after %s", phrase_expr(set, transition->time));
    case TRIGGER_EVERY: return arena_format(set->arena, "every %s", phrase_expr(set, transition->time));
    case TRIGGER_WATCH: return arena_format(set->arena, "when %s", phrase_expr(set, transition->when));
    case TRIGGER_DONE: break;
    }
    if (transition->on_success && transition->on_failure) return "done";
    return transition->on_success ? "done: success" : "done: failure";
}

const char *phrase_outcome(const DiagramSet *set, const Transition *transition) {
    if (transition->outcome == OUTCOME_STAY) return NULL;
    if (transition->outcome == OUTCOME_SWITCH) return arena_format(set->arena, "to %s", transition->to->decl.name);
    return transition->outcome == OUTCOME_POP ? "pop" : "pop with failure";
}

static void add_window(const DiagramSet *set, Lines *lines, const Transition *transition) {
    Text text = {.arena = set->arena};
    if (transition->from) text_format(&text, "from %s", phrase_expr(set, transition->from));
    if (transition->until)
        text_format(&text, "%suntil %s", text.length ? " " : "", phrase_expr(set, transition->until));
    lines_add(set, lines, LINE_CONDITION, text.bytes);
}

static void add_prices(const DiagramSet *set, Lines *lines, const Transition *transition) {
    Text text = {.arena = set->arena};
    EACH (const Cooldown, cooldown, transition->uses)
        text_format(&text, "%s%s", text.length ? " " : "uses ", cooldown->decl.name);
    EACH (Cost, cost, transition->costs)
        text_format(&text, "%s%s%s %s", text.length ? ", " : "", cost == transition->costs.items[0] ? "costs " : "",
                    phrase_expr(set, cost->amount), cost->attribute->decl.name);
    lines_add(set, lines, LINE_CONDITION, text.bytes);
}

Lines describe_transition(const DiagramSet *set, const Transition *transition) {
    Lines lines = {0};
    lines_add(set, &lines, LINE_HEADING, phrase_trigger(set, transition));
    if (transition_is_unexercised(set, transition)) lines_add(set, &lines, LINE_WARNING, "never fired");
    add_window(set, &lines, transition);
    if (transition->trigger != TRIGGER_WATCH) lines_add_setting(set, &lines, LINE_CONDITION, "when", transition->when);
    add_prices(set, &lines, transition);
    if (transition->raised)
        lines_add(set, &lines, LINE_CONDITION, arena_format(set->arena, "at priority %d", transition->priority));
    lines_add_actions(set, &lines, &transition->actions, 0);
    const char *arguments = phrase_arguments(set, &transition->arguments);
    if (*arguments) lines_add(set, &lines, LINE_ACTION, arena_format(set->arena, "with %s", arguments));
    if (transition->pass) lines_add(set, &lines, LINE_FACT, "passes it on");
    lines_add_note(set, &lines, transition->note);
    return lines;
}

static void add_hits(const DiagramSet *set, Lines *lines, const uint64_t *hits, uint32_t id) {
    if (hits && hits[id]) lines_add(set, lines, LINE_FACT, arena_format(set->arena, "hits: %" PRIu64, hits[id]));
}

const char *transition_tooltip(const DiagramSet *set, const Transition *transition) {
    Lines lines = describe_transition(set, transition);
    lines_add(set, &lines, LINE_FACT, phrase_outcome(set, transition));
    add_hits(set, &lines, set->options.transition_hits, transition->id);
    return lines_tooltip(set, lines, transition->span);
}

static const char *phrase_stacking(const DiagramSet *set, const State *state) {
    static const char *const modes[] = {"independent", "keep", "replace", "refresh", "extend", "longest"};
    Text text = {.arena = set->arena};
    if (state->stacking == STACKING_INDEPENDENT) return NULL;
    text_format(&text, "stacking %s", modes[state->stacking]);
    if (state->max_stacks > 1) text_format(&text, ", up to %u", state->max_stacks);
    if (state->per_source) text_add(&text, ", per source");
    if (state->restart_timers) text_add(&text, ", restarts timers");
    if (state->decay_one) text_add(&text, ", decays by one");
    return text.bytes;
}

static void add_frame_settings(const DiagramSet *set, Lines *lines, const State *state) {
    Arena *arena = set->arena;
    if (state->extends) lines_add(set, lines, LINE_FACT, arena_format(arena, "extends %s", state->extends->decl.name));
    lines_add_setting(set, lines, LINE_FACT, "lasts", state->duration);
    if (state->priority) lines_add(set, lines, LINE_FACT, arena_format(arena, "priority %d", state->priority));
    lines_add(set, lines, LINE_FACT, phrase_stacking(set, state));
    if (state->channel) lines_add(set, lines, LINE_FACT, arena_format(arena, "channel %s", state->channel));
}

Lines describe_state(const DiagramSet *set, const State *state) {
    Lines lines = {0};
    if (state_is_unexercised(set, state)) lines_add(set, &lines, LINE_WARNING, "never entered");
    if (state->decl.label && strcmp(state->decl.label, state->decl.name) != 0)
        lines_add_note(set, &lines, state->decl.label);
    lines_add_note(set, &lines, state->decl.note);
    if (state->tags.count)
        lines_add(set, &lines, LINE_FACT, arena_format(set->arena, "#%s", phrase_names(set, state->tags, " #")));
    if (state->top == state) add_frame_settings(set, &lines, state);
    lines_add(set, &lines, LINE_CONDITION, phrase_match(set, "cancels", state->cancels));
    lines_add(set, &lines, LINE_CONDITION, phrase_match(set, "blocks", state->blocks));
    lines_add(set, &lines, LINE_CONDITION, phrase_match(set, "suspends", state->suspends));
    lines_add(set, &lines, LINE_CONDITION, phrase_match(set, "immune to", state->immune));
    if (state->holds_request) lines_add(set, &lines, LINE_FACT, "holds the request");
    if (state->final) lines_add(set, &lines, LINE_FACT, "final");
    return lines;
}

static const char *phrase_variable(const DiagramSet *set, const Variable *variable) {
    const char *name = variable->decl.name;
    if (variable->size)
        return arena_format(set->arena, "var %s: %s[%u]", name, type_name(variable->type), variable->size);
    if (variable->value) return arena_format(set->arena, "var %s = %s", name, phrase_expr(set, variable->value));
    return arena_format(set->arena, "var %s: %s", name, type_name(variable->type));
}

static const char *phrase_modifier(const DiagramSet *set, const Modifier *modifier) {
    Text text = {.arena = set->arena};
    text_format(&text, "modifies %s:", modifier->attribute->decl.name);
    if (modifier->add) text_format(&text, " add %s", phrase_expr(set, modifier->add));
    if (modifier->percent) text_format(&text, " percent %s", phrase_expr(set, modifier->percent));
    if (modifier->multiply) text_format(&text, " multiply %s", phrase_expr(set, modifier->multiply));
    if (modifier->override) text_format(&text, " override %s", phrase_expr(set, modifier->override));
    if (modifier->group) text_format(&text, " (group %s)", modifier->group);
    return text.bytes;
}

Lines describe_values(const DiagramSet *set, const State *state) {
    Lines lines = {0};
    EACH (Variable, variable, state->variables) {
        lines_add(set, &lines, LINE_ACTION, phrase_variable(set, variable));
        lines_add_note(set, &lines, variable->decl.note);
    }
    EACH (Modifier, modifier, state->modifiers) {
        lines_add(set, &lines, LINE_ACTION, phrase_modifier(set, modifier));
        lines_add_note(set, &lines, modifier->note);
    }
    return lines;
}

const char *state_tooltip(const DiagramSet *set, const State *state) {
    Lines lines = {0};
    bool floor = state_is_floor(state);
    lines_add(set, &lines, LINE_HEADING, floor ? "floor: is offered what no frame took" : state->full_name);
    lines_add_note(set, &lines, state->decl.tooltip);
    lines_add_all(set, &lines, describe_state(set, state));
    lines_add_all(set, &lines, describe_values(set, state));
    if (!floor) add_hits(set, &lines, set->options.state_hits, state->decl.id);
    return lines_tooltip(set, lines, floor ? state->character->decl.span : state->decl.span);
}
