/* Random patterns, against the automata that Ragel builds for the same expressions. */
#include <stdlib.h>
#include <string.h>

#include "base/process.h"
#include "base/text.h"
#include "harness.h"
#include "model/model.h"

enum { PATTERNS = 300, LETTERS = 3, MOST_STATES = 4096, DEAD = MOST_STATES, STREAM = 400 };

/* Over the letters a, b and c. */
typedef struct Automaton {
    uint32_t start, count, next[MOST_STATES + 1][LETTERS];
    bool accepts[MOST_STATES + 1];
} Automaton;

/* The same expression in both spellings. Ours leans on precedence, and Ragel's has every bracket. */
typedef struct Spelling {
    uint64_t dice;
    Text ours, ragel;
} Spelling;

typedef enum Binding { EITHER, BOTH, SEQUENCE, REPEAT, LETTER } Binding;

static uint32_t roll(Spelling *spelling, uint32_t sides) {
    return (uint32_t)(test_random(&spelling->dice) % sides);
}

static void spell(Spelling *spelling, const char *ours, const char *ragel) {
    text_add(&spelling->ours, ours);
    text_add(&spelling->ragel, ragel);
}

static void invent(Spelling *spelling, Binding loosest, int depth) {
    static const Binding choices[] = {EITHER,   EITHER,   BOTH,   SEQUENCE, SEQUENCE,
                                      SEQUENCE, SEQUENCE, REPEAT, REPEAT,   LETTER};
    static const char *const repeats[] = {"*", "+", "?", "{2}", "{1,3}", "{0,2}"};
    Binding binding = depth ? choices[roll(spelling, COUNT_OF(choices))] : LETTER;
    spell(spelling, binding < loosest ? "(" : "", "(");
    if (binding == LETTER) {
        char letter = (char)('a' + roll(spelling, LETTERS));
        text_char(&spelling->ours, letter);
        text_format(&spelling->ragel, "'%c'", letter);
    } else if (binding == REPEAT) {
        const char *repeat = repeats[roll(spelling, COUNT_OF(repeats))];
        invent(spelling, LETTER, depth - 1);
        spell(spelling, repeat, repeat);
    } else {
        invent(spelling, binding, depth - 1);
        spell(spelling, (const char *[]){" | ", " &amp; ", " "}[binding], (const char *[]){"|", "&", "."}[binding]);
        invent(spelling, binding, depth - 1);
    }
    spell(spelling, binding < loosest ? ")" : "", ")");
}

static uint32_t number_after(const char *text, const char *mark) {
    const char *at = strstr(text, mark);
    REQUIRE(at);
    return (uint32_t)strtoul(at + strlen(mark), NULL, 10);
}

/* A line is `<state id="1" final="t">`, or `<t>LOW HIGH TARGET x</t>` for the last such state. */
static void read_line(Automaton *automaton, const char *line) {
    if (strstr(line, "<state ")) {
        REQUIRE(number_after(line, "id=\"") == automaton->count++ && automaton->count < MOST_STATES);
        automaton->accepts[automaton->count - 1] = strstr(line, "final=");
    }
    if (!strstr(line, "<t>")) return;
    char *at = strstr(line, "<t>") + strlen("<t>");
    long low = strtol(at, &at, 10), high = strtol(at, &at, 10), target = strtol(at, &at, 10);
    for (long letter = low; letter <= high; letter++)
        automaton->next[automaton->count - 1][letter - 'a'] = (uint32_t)target;
}

static void read_automaton(Arena *arena, Automaton *automaton, const char *xml) {
    *automaton = (Automaton){.start = number_after(xml, "<start_state>")};
    for (uint32_t cell = 0; cell < (MOST_STATES + 1) * LETTERS; cell++)
        automaton->next[cell / LETTERS][cell % LETTERS] = DEAD;
    for (const char *end = strstr(xml, "</machine>"); xml < end; xml = strchr(xml, '\n') + 1)
        read_line(automaton, arena_string(arena, xml, strcspn(xml, "\n")));
}

/* Whether some word of at least one letter is accepted from each state. */
static void find_hopes(const Automaton *automaton, bool *hopes) {
    for (uint32_t round = 0; round < automaton->count; round++)
        for (uint32_t cell = 0; cell < automaton->count * LETTERS; cell++) {
            uint32_t to = automaton->next[cell / LETTERS][cell % LETTERS];
            hopes[cell / LETTERS] |= automaton->accepts[to] || hopes[to];
        }
}

/* The language's rule, told directly: every match that is under way takes the letter. */
static bool oracle_fires(Arena *arena, const Automaton *automaton, const bool *hopes, Ids *live, bool anchored,
                         uint32_t letter) {
    Ids next = {0};
    bool fires = false;
    if (!anchored || !live->count) PUSH(arena, *live, automaton->start);
    for (uint32_t i = 0; i < live->count; i++) {
        uint32_t to = automaton->next[live->items[i]][letter];
        fires |= automaton->accepts[to];
        if (hopes[to]) PUSH(arena, next, to);
    }
    *live = fires ? (Ids){0} : next;
    return fires;
}

static bool agree_on_a_stream(Arena *arena, Spelling *spelling, const Pattern *pattern, const Automaton *automaton,
                              const bool *hopes, bool anchored) {
    Ids live = {0};
    for (uint32_t step = 0, state = 0; step < STREAM; step++) {
        uint32_t symbol = roll(spelling, pattern->heard.count),
                 letter = (uint32_t)(*pattern->heard.items[symbol]->decl.name - 'a');
        state = pattern->next[state * pattern->heard.count + symbol];
        if ((state == PATTERN_FIRES) != oracle_fires(arena, automaton, hopes, &live, anchored, letter)) return false;
        if (state == PATTERN_FIRES) state = 0;
    }
    return true;
}

/* Gives whether the pattern was one that compiles. */
static bool compare(Test *test, Spelling *spelling, const Automaton *automaton, bool anchored) {
    const char *text = arena_format(test->arena, "%s%s", anchored ? "^" : "", spelling->ours.bytes);
    Diagnostics diagnostics;
    const Model *model = test_check(
        test,
        arena_format(
            test->arena,
            "<tables><input name='p' pattern='%s'/><input name='a'/><input name='b'/><input name='c'/></tables>", text),
        &diagnostics);
    bool *hopes = NEW_ARRAY(test->arena, bool, MOST_STATES + 1), empty = automaton->accepts[automaton->start];
    find_hopes(automaton, hopes);
    if (empty || !hopes[automaton->start]) {
        Code code = empty ? CODE_PATTERN_MATCHES_EMPTY : CODE_PATTERN_MATCHES_NOTHING;
        CHECK_THAT(!model && diagnostics.all.items[0]->code == code, "`%s` is not refused as %s", text,
                   code_name(code));
        return false;
    }
    CHECK_THAT(
        model && agree_on_a_stream(test->arena, spelling, model->inputs.items[0]->pattern, automaton, hopes, anchored),
        "`%s` differs from Ragel's", text);
    return true;
}

TEST(random_patterns_fire_where_ragel_accepts) {
    Automaton *automaton = NEW(test->arena, Automaton);
    uint32_t compiled = 0;
    for (uint32_t seed = 0; seed < PATTERNS; seed++) {
        Spelling spelling = {seed, {.arena = test->arena}, {.arena = test->arena}};
        invent(&spelling, EITHER, 2 + (int)(seed % 3));
        const char *path =
            test_write(test, "oracle.rl",
                       arena_format(test->arena, "%%%%{ machine oracle; main := %s; }%%%%\n%%%% write data;\n",
                                    spelling.ragel.bytes));
        const char *output = arena_format(test->arena, "%s.xml", path);
        ProcessResult ragel = process_run(
            test->arena, &(Process){.arguments = (const char *[]){"ragel", "-x", "-o", output, path, NULL}});
        if (!CHECK_STRING(ragel.failure, NULL)) return;
        read_automaton(test->arena, automaton, test_read(test, output));
        compiled += compare(test, &spelling, automaton, false) + compare(test, &spelling, automaton, true);
    }
    CHECK(compiled > PATTERNS / 2 && compiled < 2 * PATTERNS);
}

TEST(equal_languages_get_automata_of_one_size) {
    const Model *model = test_model(test, "<tables><input name='p' pattern='a b | a a* b | a+ (b and b+)'/>"
                                          "<input name='q' pattern='a b'/><input name='a'/><input name='b'/></tables>");
    CHECK_INT(model->inputs.items[0]->pattern->state_count, 2);
    CHECK_INT(model->inputs.items[1]->pattern->state_count, 2);
}
