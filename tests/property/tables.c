/* Declarations, states and transitions. Top-level states are B0..., which base frames use, and S0..., which are pushed.
 */
#include "invent.h"

enum { HEIR_STATE = BASE_STATES + 3 }; /* it may extend S0 */

static const Place ANYWHERE = {.depth = 3};

typedef struct Outline {
    uint32_t top; /* its place among the top-level states */
    const char *name;
    Place place;
    bool has_script;
} Outline;

static bool is_base(const Outline *state) {
    return state->top < BASE_STATES;
}

static const char *top_name(Inventor *inventor, uint32_t top) {
    bool base = top < BASE_STATES;
    return arena_format(inventor->out.arena, "%c%u", base ? 'B' : 'S', base ? top : top - BASE_STATES);
}

static void maybe(Inventor *inventor, Feature feature, uint32_t sides, Place place, const char *template) {
    if (sometimes(inventor, feature, sides)) say(inventor, place, template);
}

static void invent_target(Inventor *inventor, const Outline *state) {
    uint32_t top = state->top;
    if (one_in(inventor, 3))
        top = is_base(state) ? roll(inventor, BASE_STATES) : BASE_STATES + roll(inventor, PUSHED_STATES);
    text_format(&inventor->out, " to=\"%s", top_name(inventor, top));
    if (inventor->children[top] && !one_in(inventor, 4))
        text_format(&inventor->out, ".%s_%u", top_name(inventor, top), roll(inventor, inventor->children[top]));
    bool same_frame = top == state->top || (top == HEIR_STATE && state->top == BASE_STATES);
    say(inventor, ANYWHERE, same_frame ? "\"" : "\"{| with=\"v: $d\"}");
}

/* `state` is NULL on the floor. */
static void invent_outcome(Inventor *inventor, const Outline *state, Place place) {
    uint32_t outcome = roll(inventor, 6);
    if (outcome == 0) say(inventor, place, " push=\"$P\"{| for=\"$T\"}{| with=\"v: $N\"}");
    if (outcome == 1 && state) invent_target(inventor, state);
    if (outcome == 2 && state && !is_base(state)) say(inventor, place, " pop=\"{true|failure}\"");
}

static void invent_input_trigger(Inventor *inventor, const Outline *state, Place place) {
    say(inventor, place, sometimes(inventor, USES_PATTERNS, 4) ? " input=\"{p0|p1}\"" : " input=\"{$I|$I|i0 i3}\"");
    say(inventor, place, "{|| when=\"$B\"}{|| pass=\"true\"}");
    if (state)
        maybe(inventor, USES_TIMERS, 6, place, "{ from=\"2t\"| until=\"$t\"| from=\"1t\" until=\"9t\"}");
    else
        say(inventor, place, "{| priority=\"{-1|0|1|5}\"}");
    maybe(inventor, USES_COOLDOWNS, 4, place,
          "{ uses=\"{q|w|q w}\"| cost=\"hp: $d\"| uses=\"q\" cost=\"n0: input.n\"}");
}

static void invent_transition(Inventor *inventor, const Outline *state) {
    Place place = state ? state->place : ANYWHERE;
    text_add(&inventor->out, "<on");
    if (state && state->has_script && one_in(inventor, 3)) {
        place.has_result = one_in(inventor, 2);
        say(inventor, place, place.has_result ? " done=\"any\"" : " done=\"{success|failure}\"");
    } else if (sometimes(inventor, USES_TIMERS, 3)) {
        say(inventor, place,
            "{ after=\"$T\"| after=\"$t\"| every=\"{$t|70ms|t0}\"| every=\"$t\" from=\"{0|2t}\" until=\"20t\"}");
        say(inventor, place, "{|| when=\"$B\"}");
    } else if (sometimes(inventor, USES_WATCHES, 5)) {
        say(inventor, (Place){.in_frame = place.in_frame, .own_only = true, .depth = 3}, " when=\"$B\"");
    } else if (sometimes(inventor, USES_OBSERVERS, 8)) {
        say(inventor, place, " incoming=\"$L\"{| when=\"$B\"}{| pass=\"true\"}>");
        say(inventor, place, "{<set var=\"input.for\" value=\"input.for * 50%\"/>|$A}</on>\n");
        return;
    } else if (sometimes(inventor, USES_OBSERVERS, 8)) {
        say(inventor, place, " taken=\"$I\"{| when=\"input.n gt 1\"}");
    } else {
        place.has_input = true;
        invent_input_trigger(inventor, state, place);
    }
    invent_outcome(inventor, state, place);
    say(inventor, place, ">\n$A</on>\n");
}

static void invent_restraints(Inventor *inventor, const Outline *state) {
    uint32_t rarity = is_base(state) ? 16 : 6;
    maybe(inventor, USES_BLOCKS, rarity, ANYWHERE, " blocks=\"{*|$I|Order|Order !i0}\"");
    maybe(inventor, USES_BLOCKS, rarity, ANYWHERE, " immune=\"{$P|Bad|Bad !Bad.Worse}\"");
    maybe(inventor, USES_BLOCKS, rarity, ANYWHERE, " cancels=\"$L\"");
    maybe(inventor, USES_SUSPENDS, rarity, ANYWHERE, " suspends=\"$L\"");
    maybe(inventor, USES_REQUESTS, rarity, ANYWHERE, " holds-request=\"true\"");
}

/* Base states modify only m1, so that the other attributes must be at their base when no frame is pushed. */
static void invent_modifier(Inventor *inventor, const Outline *state) {
    say(inventor, ANYWHERE, is_base(state) ? "<modifier attribute=\"m1\"" : "<modifier attribute=\"{top|m0|m1}\"");
    say(inventor, ANYWHERE,
        " {add=\"{$d|-$d|v|n0}\"|percent=\"{$d0%|-$d0%|v * 10%}\"|multiply=\"{0.5|2|n1}\"|override=\"{$d|v}\"}"
        "{|| group=\"{one|two}\"}/>\n");
}

/* `entered` and `exited` come first in their lists, where no <despawn/> can cut them off. */
static void invent_body(Inventor *inventor, Outline *state, bool counted) {
    Place entering = state->place, leaving = state->place;
    entering.owns_async = leaving.has_reason = true;
    uint32_t serial = ++inventor->serial;
    if (sometimes(inventor, USES_MODIFIERS, 2)) invent_modifier(inventor, state);
    text_add(&inventor->out, "<enter>");
    if (counted) text_format(&inventor->out, "<do action=\"entered\" with=\"n: %u\"/>", serial);
    say(inventor, entering, "{||$A}</enter>\n<exit>");
    if (counted) text_format(&inventor->out, "<do action=\"exited\" with=\"n: %u\"/>", serial);
    say(inventor, leaving, "{||$A}</exit>\n");
    state->has_script = sometimes(inventor, USES_SCRIPTS, 3);
    if (state->has_script) say(inventor, entering, "<run{||| within=\"$t\"}>\n$R</run>\n");
    for (uint32_t left = roll(inventor, 3) + is_base(state); left; left--) invent_transition(inventor, state);
}

static void invent_children(Inventor *inventor, const Outline *parent, uint32_t count, bool may_nest) {
    for (uint32_t i = 0; i < count; i++) {
        Outline child = *parent;
        child.name = arena_format(inventor->out.arena, "%s_%u", parent->name, i);
        text_format(&inventor->out, "<state name=\"%s\"", child.name);
        say(inventor, ANYWHERE, "{||| tags=\"{Good|Bad}\"}");
        invent_restraints(inventor, &child);
        text_add(&inventor->out, ">\n");
        invent_body(inventor, &child, true);
        if (may_nest && one_in(inventor, 4)) invent_children(inventor, &child, 2, false);
        text_add(&inventor->out, "</state>\n");
    }
}

static void invent_frame_settings(Inventor *inventor, Outline *state) {
    state->place.timed = !one_in(inventor, 4);
    if (state->place.timed) say(inventor, ANYWHERE, " duration=\"{$t|$t|$t + t0|3t * v}\"");
    say(inventor, ANYWHERE, "{| priority=\"{-1|1|5}\"}");
    maybe(inventor, USES_CHANNELS, 3, ANYWHERE, " channel=\"{voice|hands}\"");
    if (state->top == BASE_STATES) return;
    maybe(inventor, USES_STACKING, 1, ANYWHERE,
          "{| stacking=\"{keep|replace}\"{| per-source=\"true\"}| stacking=\"{refresh|extend|longest}\""
          "{| max-stacks=\"3\"{| decay=\"one\"}}{| per-source=\"true\"}{| restart-timers=\"true\"}}");
}

static void invent_top_state(Inventor *inventor, uint32_t top, const char *settings) {
    static const char *const first_tags[] = {"Good.Minor", "Bad", "Bad.Worse"};
    Outline state = {.top = top, .name = top_name(inventor, top), .place = {.in_frame = true, .depth = 3}};
    bool extends = top == HEIR_STATE && uses(inventor, USES_EXTENDS);
    text_format(&inventor->out, "<state name=\"%s\"%s%s", state.name, settings, extends ? " extends=\"S0\"" : "");
    if (top - BASE_STATES < COUNT_OF(first_tags))
        text_format(&inventor->out, " tags=\"%s\"", first_tags[top - BASE_STATES]);
    if (!is_base(&state)) invent_frame_settings(inventor, &state);
    invent_restraints(inventor, &state);
    say(inventor, ANYWHERE, ">\n<var name=\"v\" value=\"{1|2|n0}\"/>\n");
    if (uses(inventor, USES_LISTS) && !extends) text_add(&inventor->out, "<var name=\"trail\" size=\"2\"/>\n");
    invent_body(inventor, &state, !extends);
    invent_children(inventor, &state, inventor->children[top], true);
    text_add(&inventor->out, "</state>\n");
}

static void invent_inputs(Inventor *inventor) {
    static const char parameters[] =
        "><param name=\"n\" value=\"1\"/><param name=\"who\" type=\"entity\" value=\"none\"/></input>\n";
    for (uint32_t i = 0; i < INPUT_COUNT; i++) {
        text_format(&inventor->out, "<input name=\"i%u\"%s", i, i < 2 ? " tags=\"Order\"" : "");
        say(inventor, ANYWHERE, "{||| forced=\"true\"}");
        maybe(inventor, USES_REQUESTS, 2, ANYWHERE, " buffer=\"$t\"{| priority=\"$d\"}");
        text_add(&inventor->out, parameters);
    }
    if (!uses(inventor, USES_PATTERNS)) return;
    text_add(&inventor->out, "<rule name=\"Nest\" is=\"i0 Nest? i1\" depth=\"2\"/>\n");
    for (uint32_t i = 0; i < 2; i++) {
        text_format(&inventor->out, "<input name=\"p%u\"", i);
        say(inventor, ANYWHERE, " pattern=\"{||^}{$I $I|$I+ $I|$I $I? $I|Nest}\"{| gap=\"$t\"}{| priority=\"$d\"}");
        maybe(inventor, USES_REQUESTS, 2, ANYWHERE, " buffer=\"$t\"");
        text_add(&inventor->out, parameters);
    }
}

static const char GLOBALS[] =
    "<const name=\"gain\" value=\"1.$d\"/><const name=\"ladder\" values=\"1 2.5 4\"/><enum name=\"Hue\" values=\"red "
    "blue\"/>\n"
    "<function name=\"blend\" is=\"(a + b * 3) / 4\"><param name=\"a\"/><param name=\"b\"/></function>\n"
    "<query name=\"sight\"><param name=\"n\"/></query>\n"
    "<action name=\"note\"><param name=\"n\"/></action><action name=\"hum\" async=\"true\"><param "
    "name=\"n\"/></action>\n"
    "<action name=\"entered\"><param name=\"n\"/></action><action name=\"exited\"><param name=\"n\"/></action>\n";

static const char MEMBERS[] =
    "<attribute name=\"x\"/><attribute name=\"y\" value=\"$d\"/><attribute name=\"births\"/><attribute "
    "name=\"sent\"/>\n"
    "<attribute name=\"top\" value=\"10\"{| min=\"1\"}/><attribute name=\"hp\" value=\"top\" min=\"0\" max=\"top\"/>\n"
    "<attribute name=\"m0\" value=\"$d\"{| min=\"-5\" max=\"50\"}/><attribute name=\"m1\" value=\"m0 + 1\"/>\n"
    "<attribute name=\"n0\" value=\"$d\" min=\"-9\" max=\"9\"/><attribute name=\"n1\"/><attribute name=\"t0\" "
    "value=\"$t\"/>\n"
    "<attribute name=\"b0\" type=\"bool\"/><attribute name=\"e0\" type=\"entity\"/><attribute name=\"s0\" "
    "type=\"state\"/>\n"
    "<attribute name=\"w0\" value=\"'ash'\"/><attribute name=\"h0\" type=\"Hue\"/>\n"
    "<function name=\"scaled\" is=\"a * m0\"><param name=\"a\"/></function>\n";

static void invent_being(Inventor *inventor) {
    say(inventor, ANYWHERE,
        "<character name=\"Being\" initial=\"B0{| B1}\" position=\"x y\"{| stack=\"{4|6|40}\"}{| "
        "pending=\"{1|3|40}\"}>\n");
    say(inventor, ANYWHERE, MEMBERS);
    maybe(inventor, USES_LISTS, 1, ANYWHERE, "<attribute name=\"bag\" size=\"{1|4}\"/>\n");
    maybe(inventor, USES_COOLDOWNS, 1, ANYWHERE,
          "<cooldown name=\"q\" time=\"$t\"/><cooldown name=\"w\" time=\"{$t|t0}\" charges=\"{2|3}\"/>\n");
    maybe(
        inventor, USES_SELECTORS, 1, ANYWHERE,
        "<selector name=\"all\" of=\"{Being|Heir}\"{| where=\"it.hp ge hp\"}{| order=\"-it.n0\"} limit=\"{1|3}\"/>\n"
        "<selector name=\"near\" of=\"Being\" within=\"reach\"{| order=\"distance(it, self)\"}{| where=\"it != self\"}"
        " limit=\"2\"><param name=\"reach\"/></selector>\n");
    for (uint32_t top = 0; top < BASE_STATES + PUSHED_STATES - 1; top++) invent_top_state(inventor, top, "");
    for (uint32_t left = 2 + roll(inventor, 3); left; left--) invent_transition(inventor, NULL);
    text_add(&inventor->out, "</character>\n");
}

const char *invent_tables(Inventor *inventor) {
    uint32_t rarity = 2 + roll(inventor, 8);
    bool sparse = one_in(inventor, 4);
    for (uint32_t i = 0; i < FEATURE_COUNT; i++)
        inventor->features |= (uint32_t)(one_in(inventor, rarity) == sparse) << i;
    for (uint32_t top = 0; top < COUNT_OF(inventor->children); top++)
        inventor->children[top] = sometimes(inventor, USES_NESTING, 2) ? 1 + roll(inventor, MOST_CHILDREN) : 0;
    text_add(&inventor->out, "<tables version=\"1\">\n");
    say(inventor, ANYWHERE, GLOBALS);
    invent_inputs(inventor);
    invent_being(inventor);
    invent_top_state(inventor, BASE_STATES + PUSHED_STATES - 1, " of=\"Being\"");
    say(inventor, ANYWHERE,
        "<character name=\"Heir\" extends=\"Being\"{| initial=\"B2\"}>\n"
        "{|<attribute name=\"top\" value=\"4\"/>}{|<attribute name=\"own\" value=\"hp\"/>}\n");
    for (uint32_t left = roll(inventor, 3); left; left--) invent_transition(inventor, NULL);
    text_add(&inventor->out, "</character>\n<character name=\"Stone\"/>\n</tables>\n");
    return text_string(&inventor->out);
}
