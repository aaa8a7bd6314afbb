/* What the diagrams say, read from their DOT and, for timelines, their SVG. tests/scripts/viz.sh covers Graphviz. */
#include "diagram/diagram.h"

#include <string.h>

#include "diagram/palette.h"
#include "diagram/timeline.h"
#include "harness.h"

static const char DUEL[] =
    "<tables version='1' allow='unreachable-state'>"
    "<input name='jab' tags='Order'/><input name='kick' tags='Order'/><input name='flurry' pattern='jab jab kick'/>"
    "<character name='Boxer' initial='Ready'><attribute name='hits'/>"
    "  <state name='Ready'><on input='jab' when='hits lt 3' push='Jab'/><on input='kick' push='Kick'/>"
    "    <on input='flurry' to='Tired'/></state>"
    "  <state name='Tired'><run><select><await input='jab' within='5t'/><wait for='2t'/></select></run></state>"
    "  <state name='Jab' tags='Move' blocks='Order' duration='20t'>"
    "    <state name='Windup'><on after='4t' to='Strike'/></state>"
    "    <state name='Strike'><on input='kick' from='2t' until='6t' pop='true'/>"
    "      <on every='5t'><add var='hits' value='1'/></on></state></state>"
    "  <state name='Kick' tags='Move' blocks='Order' duration='9t'/>"
    "  <state name='Dazed' cancels='Move' blocks='Order'/>"
    "</character></tables>";

static Diagram *named(const DiagramSet *set, const char *name) {
    EACH (Diagram, diagram, set->all)
        if (strcmp(diagram->name, name) == 0) return diagram;
    CHECK_THAT(false, "there is no diagram %s", name);
    harness_stop();
}

static const char *drawn(const DiagramSet *set, const char *name) {
    Diagram *diagram = named(set, name);
    diagram_draw(set, diagram);
    return diagram->dot ? diagram->dot : diagram->svg;
}

static int occurrences(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static DiagramSet *duel(Test *test) {
    return diagrams_list(test->arena, test_model(test, DUEL), NULL);
}

TEST(push_pop_and_switch_are_told_apart) {
    const DiagramSet *set = duel(test);
    const char *ready = drawn(set, "Boxer-Ready-states"), *jab = drawn(set, "Boxer-Jab-states");
    CHECK_INT(occurrences(ready, "class=\"push "), 2);
    CHECK_INT(occurrences(ready, "class=\"switch "), 1);
    CHECK_CONTAINS(ready, "when hits lt 3");
    CHECK_INT(occurrences(jab, "class=\"pop"), 2);
    CHECK_INT(occurrences(jab, "subgraph"), 1);
}

TEST(an_overview_has_one_arrow_for_all_that_a_stun_does_to_all_moves) {
    const char *overview = drawn(duel(test), "Boxer-overview");
    CHECK_INT(occurrences(overview, "class=\"cancels\""), 1);
    CHECK_INT(occurrences(overview, "class=\"blocks\""), 0);
    CHECK_INT(occurrences(overview, "lhead="), 1);
    CHECK_CONTAINS(overview, "<b>cancels Move</b>");
    CHECK_CONTAINS(overview, "<b>blocks Order</b>");
}

TEST(a_shared_state_in_a_heros_file_is_drawn_as_that_heros) {
    const char *xml = "<tables version='1'><include file='std/all.xml'/>"
                      "<character name='Monk' extends='Hero'><on input='skill1' push='Palm'/></character>"
                      "<state name='Palm' of='Hero' extends='Skill'/></tables>";
    const DiagramSet *set = diagrams_list(test->arena, test_model(test, xml), NULL);
    CHECK(named(set, "Palm-states")->character == named(set, "Monk-overview")->character);
    CHECK(!named(set, "Stunned-states")->character);
    CHECK_CONTAINS(drawn(set, "Monk-overview"), "cancels Busy");
    CHECK_LACKS(drawn(set, "Hero-overview"), "Palm");
}

TEST(a_timeline_counts_a_phase_from_its_parents_start) {
    const DiagramSet *set = duel(test);
    Timeline timeline = timeline_of(set, named(set, "Boxer-Jab-timeline")->states.items[0]);
    REQUIRE(timeline.tracks.count == 6);
    const Track *window = timeline.tracks.items[4], *pulses = timeline.tracks.items[5];
    CHECK_INT(timeline.length, 20);
    CHECK_INT(window->start, 6);
    CHECK_INT(window->end, 10);
    CHECK_INT(track_pulse(pulses, 0), 9);
    CHECK_INT(track_pulse(pulses, 2), 19);
}

TEST(a_script_is_a_tree_and_a_pattern_an_automaton) {
    const DiagramSet *set = duel(test);
    const char *script = drawn(set, "Boxer-Tired-script"), *pattern = drawn(set, "flurry-pattern");
    CHECK_INT(occurrences(script, "class=\"child\""), 3);
    CHECK_INT(occurrences(script, "class=\"waiting "), 2);
    CHECK_INT(occurrences(pattern, "class=\"advance\""), 3);
    CHECK_INT(occurrences(pattern, "class=\"fallback\""), 1);
}

TEST(only_what_was_never_exercised_is_coloured) {
    const Model *model = test_model(test, DUEL);
    uint64_t *states = NEW_ARRAY(test->arena, uint64_t, model->states.count + 1);
    uint64_t *transitions = NEW_ARRAY(test->arena, uint64_t, model->transition_count);
    for (uint32_t i = 0; i <= model->states.count; i++) states[i] = 7;
    for (uint32_t i = 0; i < model->transition_count; i++) transitions[i] = 7;
    const DiagramSet *set = diagrams_list(test->arena, model, &(DiagramOptions){states, transitions});
    CHECK_LACKS(drawn(set, "Boxer-Jab-states"), " unexercised");
    CHECK_CONTAINS(drawn(set, "Boxer-Jab-states"), "hits: 7");
    CHECK_LACKS(drawn(duel(test), "Boxer-Jab-states"), COLOUR_UNEXERCISED);

    const State *strike = named(set, "Boxer-Jab-states")->states.items[0]->children.items[1];
    states[strike->decl.id] = transitions[strike->transitions.items[0]->id] = 0;
    const char *jab = drawn(set, "Boxer-Jab-states");
    CHECK_INT(occurrences(jab, " unexercised\""), 2);
    CHECK_CONTAINS(jab, "fillcolor=\"" FILL_UNEXERCISED);
    CHECK_CONTAINS(jab, "never fired");
    CHECK_INT(occurrences(drawn(set, "Boxer-Jab-timeline"), " unexercised\""), 2);
}

TEST(names_that_differ_only_in_case_get_distinct_files) {
    const char *xml = "<tables version='1'><character name='Imp'/><character name='IMP'/></tables>";
    const DiagramSet *set = diagrams_list(test->arena, test_model(test, xml), NULL);
    REQUIRE(set->all.count == 2);
    CHECK_STRING(set->all.items[0]->name, "Imp-overview");
    CHECK_STRING(set->all.items[1]->name, "IMP-overview-2");
}

static const char COMBO[] = "<tables version='1'><input name='hit'/><character name='Monk'><on input='hit' push='Jab'/>"
                            "<state name='Blow' blocks='hit'><var name='startup' type='time'/>"
                            "  <on after='startup' push='Shaken'/></state>"
                            "<state name='Jab' extends='Blow'><var name='startup' value='4t'/>"
                            "  <on input='hit' to='Cross'/></state>"
                            "<state name='Cross' extends='Blow'/><state name='Shaken'/></character></tables>";

TEST(heirs_do_not_repeat_their_parents_arrows) {
    const DiagramSet *set = diagrams_list(test->arena, test_model(test, COMBO), NULL);
    const char *overview = drawn(set, "Monk-overview"), *combo = drawn(set, "Monk-Jab-states");
    CHECK_INT(occurrences(overview, "class=\"push "), 2);
    CHECK_INT(occurrences(overview, "class=\"blocks\""), 0);
    CHECK_INT(occurrences(combo, "class=\"push "), 0);
    CHECK_INT(occurrences(combo, "after startup: as Blow"), 2);
}

TEST(a_timeline_places_a_variable_only_if_it_has_a_first_value) {
    const DiagramSet *set = diagrams_list(test->arena, test_model(test, COMBO), NULL);
    Timeline jab = timeline_of(set, named(set, "Monk-Jab-timeline")->states.items[0]);
    Timeline cross = timeline_of(set, named(set, "Monk-Cross-timeline")->states.items[0]);
    CHECK_INT(jab.tracks.items[jab.tracks.count - 1]->start, 4);
    CHECK_INT(cross.tracks.items[cross.tracks.count - 1]->start, TICK_UNKNOWN);
}

TEST(a_timeline_follows_waits_through_loops_and_choices) {
    const Model *model = test_model(test, "<tables version='1'><input name='go'/><character name='Boss' initial='Loop'>"
                                          "<state name='Loop'><run><wait for='2t'/>"
                                          "<repeat times='3'><wait for='5t'/></repeat>"
                                          "<parallel><wait for='4t'/><await input='go'/></parallel>"
                                          "<wait for='30t'/></run></state></character></tables>");
    const DiagramSet *set = diagrams_list(test->arena, model, NULL);
    Timeline timeline = timeline_of(set, named(set, "Boss-Loop-timeline")->states.items[0]);
    static const int64_t waits[][2] = {{0, 2}, {2, 5}, {17, 4}, {TICK_UNKNOWN, 30}};
    REQUIRE(timeline.tracks.count == COUNT_OF(waits) + 1);
    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        CHECK_INT(timeline.tracks.items[i + 1]->start, waits[i][0]);
        CHECK_INT(timeline.tracks.items[i + 1]->ticks, waits[i][1]);
    }
    CHECK_INT(timeline.length, 30);
}
