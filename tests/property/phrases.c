/* Expressions of each type, and the names that they use. */
#include "invent.h"

static bool sees(const Inventor *inventor, Place place, Feature feature) {
    return uses(inventor, feature) && !place.own_only;
}

static const char *number(Inventor *inventor, Place place) {
    bool deep = place.depth > 0, lists = uses(inventor, USES_LISTS);
    const char *let = arena_format(inventor->out.arena, "named%u", place.let);
    return PICK(
        {true, "{$d|$d|-$d|0.$d|$d0%|gain}"}, {true, "{n0|n1|hp|top|m0|m1|base(m0)|x}"},
        {true, "{n0|n1|depth|count($M)|stacks($M)}"}, {place.in_frame, "{v|v|stacks}"}, {place.has_input, "input.n"},
        {place.let != 0, let}, {deep, "($N {+|-} $N)"}, {deep, "($N * $N)"},
        {deep, "{($N / $N)|($N / 3)|(-$N)|($T / 2t)}"}, {deep, "{min|max|mod|blend}($N, $N)"},
        {deep, "{abs|floor|ceil|round|sqrt|scaled}($N)"}, {deep, "{clamp($N, $N, $N)|if($B, $N, $N)}"},
        {deep, "{sin($N)|cos($N * 45)|atan2($N, $N)}"}, {lists, "{count(bag)|bag[$d]|ladder[$N]|ladder[1]}"},
        {lists && place.in_frame, "{count(trail)|trail[0]}"},
        {uses(inventor, USES_EXTREMES), "{900000000000000|-900000000000000|0.0001|123456.789}"},
        {sees(inventor, place, USES_COOLDOWNS), "charges({q|w})"},
        {sees(inventor, place, USES_DRAWS), "{random(6)|random($N)}"},
        {sees(inventor, place, USES_OTHERS), "{$E.hp|$E.m0|$E.n0|$E.count($M)|$E.stacks($M)|sight($N)}"},
        {sees(inventor, place, USES_SELECTORS), "{count(near($d))|count(all, it.hp gt $d)|distance(self, $E)}"});
}

static const char *time_span(Inventor *inventor, Place place) {
    bool deep = place.depth > 0, clock = !place.own_only;
    return PICK({true, "$t"}, {true, "$t"}, {true, "{t0|40ms|0.1s|0t}"}, {deep, "{($T + $T)|($T - $T)|min($T, $T)}"},
                {deep, "{($t * $N)|($t / 3)}"}, {clock, "{remaining($M)|(now / 8)}"},
                {clock && place.in_frame, "{elapsed|time_left}"},
                {sees(inventor, place, USES_COOLDOWNS), "remaining({q|w})"},
                {sees(inventor, place, USES_OTHERS), "{$E.t0|$E.remaining($M)}"});
}

static const char *truth(Inventor *inventor, Place place) {
    bool deep = place.depth > 0;
    return PICK(
        {true, "{b0|has($M)|top($M)|(not has($M))}"}, {true, "($N {lt|le|gt|ge|==|!=} $N)"},
        {true, "({n0|n1|hp} {lt|gt} $d)"}, {deep, "{($B and $B)|($B or $B)|(not $B)}"},
        {true, "{($T ge $T)|(h0 == Hue.red)|(w0 != 'ash')|(e0 == none)}"}, {place.has_result, "succeeded"},
        {place.has_reason, "(reason == Reason.{switched|popped|expired|removed})"},
        {uses(inventor, USES_LISTS), "contains({bag|ladder}, $N)"}, {uses(inventor, USES_STATE_VALUES), "(s0 == $S)"},
        {sees(inventor, place, USES_DRAWS), "chance($d0%)"}, {sees(inventor, place, USES_COOLDOWNS), "ready({q|w})"},
        {sees(inventor, place, USES_OTHERS), "{exists($E)|$E.has($M)|$E.top($M)|$E.is(Heir)|has($M, $E)|$E.b0}"});
}

static const char *entity(Inventor *inventor, Place place) {
    return PICK({true, "{e0|e0|self|owner}"}, {place.in_frame, "source"}, {place.has_input, "{sender|input.who}"},
                {place.has_member, "it"}, {place.has_member, "it"}, {place.depth > 0, "$E.e0"},
                {uses(inventor, USES_SELECTORS), "first({all|near($d)})"});
}

static const char *match(Inventor *inventor) {
    uint32_t state = roll(inventor, PUSHED_STATES);
    const char *child = arena_format(inventor->out.arena, "S%u_0", state);
    return PICK({true, "$P"}, {true, "{Good|Bad|Bad.Worse|Good.Minor|*}"},
                {inventor->children[BASE_STATES + state] != 0, child});
}

const char *phrase_for(Inventor *inventor, Place place, char letter) {
    Arena *arena = inventor->out.arena;
    switch (letter) {
    case 'N': return number(inventor, place);
    case 'T': return time_span(inventor, place);
    case 'B': return truth(inventor, place);
    case 'E': return entity(inventor, place);
    case 'M': return match(inventor);
    case 'S': return "{$P|$P|s0}";
    case 'L': return "{$M|$M|Good Bad|Bad !Bad.Worse|* !$P}";
    case 'I': return arena_format(arena, "i%u", roll(inventor, INPUT_COUNT));
    case 'P': return arena_format(arena, "S%u", roll(inventor, PUSHED_STATES));
    case 't': return arena_format(arena, "%ut", 1 + roll(inventor, one_in(inventor, 4) ? 30 : 6));
    default: return arena_format(arena, "%u", roll(inventor, 7));
    }
}
