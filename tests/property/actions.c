/* Lists of actions, and scripts. */
#include "invent.h"

/* Messages that each cause two more fill 64 waves to the brim, which is allowed but takes minutes. */
#define RATIONED(action) "<if when=\"sent lt 100\"><add var=\"sent\" value=\"1\"/>" action "</if>"

static void say_one(Inventor *inventor, Place place, const Option *options, uint32_t count) {
    say(inventor, place, pick(inventor, options, count));
    text_char(&inventor->out, '\n');
}

static void invent_action(Inventor *inventor, Place place) {
    bool others = uses(inventor, USES_OTHERS), lists = uses(inventor, USES_LISTS), async = uses(inventor, USES_ASYNC);
    const Option options[] = {
        {true, "<{set|add} var=\"{n0|n1|hp|x}\" value=\"$N\"/>"},
        {true, "<add var=\"{n0|n1|hp|m0|top}\" value=\"{1|-1|$N}\"/>"},
        {true,
         "<set var={\"b0\" value=\"$B|\"t0\" value=\"$T|\"h0\" value=\"Hue.{red|blue}|\"w0\" value=\"'{ash|elm}'}\"/>"},
        {true, "<do action=\"note\" with=\"n: $N\"/>"},
        {true, "<push state=\"$P\"{| for=\"$T\"}{| with=\"v: $N\"}/>"},
        {true, "{<send input=\"$I\"{| with=\"n: $N\"}/>|<remove state=\"$L\"{|| count=\"1\"| stacks=\"{1|2}\"}/>}"},
        {place.depth > 0, "<if when=\"$B\">$A</if>{|<elif when=\"$B\">$A</elif>}{|<else>$A</else>}"},
        {place.in_frame, "<{set|add} var=\"v\" value=\"$N\"/>"},
        {place.timed, "<{set|add} var=\"time_left\" value=\"{$T|-2t}\"/>"},
        {place.has_input && !place.owns_async, "<{set|add} var=\"input.n\" value=\"$N\"/>"},
        {place.has_input && others, RATIONED("<forward to=\"$E\"{| delay=\"$t\"}{| as=\"$E\"}/>")},
        {others, RATIONED("<send input=\"$I\" to=\"$E\"{| with=\"n: $N, who: $E\"}{|| as=\"$E\"}/>")},
        {others, RATIONED("<push state=\"$P\" on=\"$E\"{| for=\"$T\"}{| with=\"v: $N\"}{|| as=\"$E\"}/>")},
        {others,
         RATIONED("{<remove state=\"$L\" on=\"$E\"{| by=\"$E\"| count=\"$N\"}/>|<set var=\"e0\" value=\"$E\"/>}")},
        {uses(inventor, USES_DELAYS), RATIONED("<send input=\"$I\" delay=\"$T\"{| to=\"e0\"}/>")},
        {lists, "{<append var=\"bag\" value=\"$N\"/>|<set var=\"bag[$d]\" value=\"$N\"/>|<clear var=\"bag\"/>}"},
        {lists && place.in_frame, "<append var=\"trail\" value=\"$N\"/>"},
        {lists && !place.has_member, "<each in=\"{bag|ladder}\"{| where=\"it gt 1\"}><add var=\"n1\" value=\"it\"/>"
                                     "{|<append var=\"bag\" value=\"it + 1\"/>}</each>"},
        {async, "<do action=\"hum\" with=\"n: $N\" for=\"$T\"/>"},
        {async && place.owns_async, "<do action=\"hum\" with=\"n: $N\"/>"},
        {uses(inventor, USES_COOLDOWNS), "{<spend cooldown=\"{q|w}\"/>|<recharge cooldown=\"{q|w}\"{| by=\"$T\"}/>}"},
        {uses(inventor, USES_STATE_VALUES), "{<set var=\"s0\" value=\"$S\"/>|<push state=\"(s0)\"{| for=\"$t\"}/>}"},
        {sometimes(inventor, USES_DESPAWN, 3), "<if when=\"now gt 20t and $B\"><despawn/></if>"},
        /* Births are counted down the generations, and stop well before the end, so that a world can be emptied. */
        {uses(inventor, USES_SPAWN), "<if when=\"births lt 2 and now lt 60t\"><add var=\"births\" value=\"1\"/>"
                                     "<spawn character=\"{Being|Heir}\" with=\"births: births{|, e0: self|, hp: $N}\""
                                     "{| at=\"self\"}{| into=\"e0\"}/></if>"},
    };
    say_one(inventor, place, options, COUNT_OF(options));
}

static void invent_each(Inventor *inventor, Place place) {
    say(inventor, place, "<each in=\"{all|near($d)}\"");
    place.has_member = true;
    say(inventor, place, "{| where=\"it != self\"| where=\"it.hp gt n0\"}>$A</each>\n");
}

static Place invent_let(Inventor *inventor, Place place) {
    uint32_t serial = ++inventor->serial;
    text_format(&inventor->out, "<let name=\"named%u\"", serial);
    say(inventor, place, " value=\"$N\"/>\n");
    place.let = serial;
    return place;
}

void invent_actions(Inventor *inventor, Place place) {
    if (one_in(inventor, 6)) place = invent_let(inventor, place);
    for (uint32_t left = 1 + roll(inventor, 2); left; left--) {
        if (place.depth > 0 && !place.has_member && sometimes(inventor, USES_SELECTORS, 12))
            invent_each(inventor, place);
        else
            invent_action(inventor, place);
    }
}

void invent_steps(Inventor *inventor, Place place) {
    bool deep = place.depth > 0;
    /* S0 is the state that can be called: its stacking is always `independent`. */
    const Option options[] = {
        {true, "$A"},
        {true, "<wait for=\"$T\"/>"},
        {true, "<wait for=\"$t\"/>$A"},
        {true, "<await input=\"{$I|i0 i1}\"{| when=\"input.n gt 1\"}{| within=\"$T\"}/>"
               "{|<add var=\"n0\" value=\"input.n\"/>}"},
        {true, "<call state=\"S0\"{| for=\"$T\"}{| with=\"v: $N\"}{|| within=\"$t\"}/>"},
        {true, "{<require when=\"$B\"/>|<if when=\"$B\"><fail/></if>}"},
        {deep, "<sequence{| within=\"$T\"}>$R</sequence>"},
        {deep, "<select{|| within=\"$t\"}><sequence>$R</sequence><sequence>$R</sequence>{|<fail/>}</select>"},
        {deep,
         "<parallel until=\"{all|any}\"{|| within=\"$t\"}><sequence>$R</sequence><sequence>$R</sequence></parallel>"},
        {deep,
         "<repeat{| times=\"$d\"| times=\"n0\"}{|| within=\"$t\"}>$R{<wait for=\"$t\"/>|<wait for=\"$T\"/>}</repeat>"},
        {deep, "<if when=\"$B\">$R</if>{|<else>$R</else>}"},
    };
    if (one_in(inventor, 6)) place = invent_let(inventor, place);
    for (uint32_t left = 1 + roll(inventor, 3); left; left--) say_one(inventor, place, options, COUNT_OF(options));
}
