/* The game's side: a scenario that makes random calls and expects nothing yet. */
#include "invent.h"

#define ACTOR "{a|b|c}"

static const char CAST[] = "seed $d$d\nquery sight = n + 1\n"
                           "spawn a Being\nspawn b Heir with e0: a, x: $d\nspawn c {Being|Heir} with e0: b, x: -$d\n"
                           "spawn stone Stone\nat 0 set a.e0 = {b|c|stone}\n";

static const char *invent_call(Inventor *inventor) {
    if (one_in(inventor, 150)) return "despawn " ACTOR;
    if (one_in(inventor, 12)) return "remove " ACTOR " {*|$P|Bad}";
    if (one_in(inventor, 10)) return "set " ACTOR ".{n0|hp|top|x|sent} = $d";
    if (one_in(inventor, 3)) return "push " ACTOR " $P{| for $t}{| with v: $d}{| from " ACTOR "}";
    return "send " ACTOR " $I{| with n: $d| with who: " ACTOR "}{| from " ACTOR "}";
}

const char *invent_calls(Inventor *inventor, const char *tables_file) {
    inventor->out = (Text){.arena = inventor->out.arena};
    text_format(&inventor->out, "tables %s\n", tables_file);
    say(inventor, (Place){0}, CAST);
    for (uint32_t tick = 0; tick < LAST_TICK; tick += one_in(inventor, 2) ? 0 : 1 + roll(inventor, 2)) {
        text_format(&inventor->out, "at %ut ", tick);
        say(inventor, (Place){0}, invent_call(inventor));
        text_char(&inventor->out, '\n');
    }
    text_format(&inventor->out, "at %dt expect exists(stone)\n", LAST_TICK);
    return text_string(&inventor->out);
}
