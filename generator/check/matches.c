/* Turns matches into ranges of ids. Every word that could match is indexed once: each ending of a state's full name,
 * and each beginning of a tag. */
#include "base/text.h"
#include "check/checker.h"

static void add_word(Checker *checker, Map *words, const char *text, size_t length, IdRange range) {
    Match *match = map_get_bytes(words, text, length);
    if (!match) {
        match = NEW(checker->arena, Match);
        match->text = text[length] ? arena_string(checker->arena, text, length) : text;
        map_put(checker->arena, words, match->text, match);
    }
    PUSH(checker->arena, match->ranges, range);
}

static void add_tag(Checker *checker, Map *words, const char *tag, IdRange range) {
    for (size_t length = 1; tag[length - 1]; length++)
        if (tag[length] == '.' || !tag[length]) add_word(checker, words, tag, length, range);
}

static void add_endings(Checker *checker, const char *name, IdRange range) {
    for (const char *ending = name; ending; ending = strchr(ending, '.')) {
        ending += *ending == '.';
        add_word(checker, &checker->state_words, ending, strlen(ending), range);
    }
}

/* As `named` calls it: its top-level state, or one that this extends. */
static void add_state_name(Checker *checker, const State *state, const State *named) {
    const char *inner = state->path + strlen(state->top->path);
    const char *name = named->character
                           ? arena_format(checker->arena, "%s.%s%s", named->character->decl.name, named->path, inner)
                           : arena_format(checker->arena, "%s%s", named->path, inner);
    add_endings(checker, name, (IdRange){state->decl.id, state->last_id});
}

static void index_state(Checker *checker, State *state) {
    const StateSource *source = state_source(state);
    IdRange range = {state->decl.id, state->last_id};
    for (uint32_t i = 0; i < source->parts.count; i++) {
        Words tags = read_plain_words(checker, element_setting(source->parts.items[i].element, "tags"));
        EACH (Word, tag, tags) PUSH(checker->arena, state->tags, tag->text);
    }
    EACH (const char, tag, state->tags) add_tag(checker, &checker->state_words, tag, range);
    const State *last = state->parent ? source->copied_from ? source->copied_from : state->top : NULL;
    for (const State *named = state->top; named; named = named == last ? NULL : named->extends)
        add_state_name(checker, state, named);
}

void index_words(Checker *checker) {
    Model *model = checker->model;
    add_word(checker, &checker->state_words, "*", 1, (IdRange){1, model->states.count});
    EACH (State, state, model->states) index_state(checker, state);
    for (uint32_t i = 0; i < checker->state_words.entries.count; i++) {
        Match *word = checker->state_words.entries.items[i].value;
        ranges_normalise(&word->ranges);
        word->ranges.count *= model->states.count > 0;
        PUSH(checker->arena, model->words, word);
    }
    Match *unforced = NEW(checker->arena, Match);
    map_put(checker->arena, &checker->input_words, "*", unforced);
    EACH (Input, input, model->inputs) {
        IdRange range = {input->decl.id, input->decl.id};
        if (!input->forced) PUSH(checker->arena, unforced->ranges, range);
        add_word(checker, &checker->input_words, input->decl.name, strlen(input->decl.name), range);
        EACH (const char, tag, input->tags) add_tag(checker, &checker->input_words, tag, range);
    }
}

static IdRanges subtract(Arena *arena, IdRanges included, IdRanges excluded) {
    IdRanges left = {0};
    uint32_t next = 0;
    for (uint32_t i = 0; i < included.count; i++) {
        IdRange rest = included.items[i];
        while (next < excluded.count && excluded.items[next].last < rest.first) next++;
        for (uint32_t j = next; j < excluded.count && excluded.items[j].first <= rest.last; j++) {
            if (excluded.items[j].first > rest.first)
                PUSH(arena, left, (IdRange){rest.first, excluded.items[j].first - 1});
            rest.first = excluded.items[j].last + 1;
        }
        if (rest.first <= rest.last) PUSH(arena, left, rest);
    }
    return left;
}

static void add_ranges(Arena *arena, IdRanges *ranges, const Match *word) {
    for (uint32_t i = 0; i < word->ranges.count; i++) PUSH(arena, *ranges, word->ranges.items[i]);
}

static void report_unmatched(Checker *checker, const Word *word, bool of_inputs) {
    Diagnostic *diagnostic = REPORT(checker, MATCHES_NOTHING, word->span, "no %s has the name or tag `%s`",
                                    of_inputs ? "input" : "state", word->text);
    Names known = {0};
    add_names(checker, &known, of_inputs ? &checker->input_words : &checker->state_words);
    if (map_get(of_inputs ? &checker->state_words : &checker->input_words, word->text))
        HINT(checker, diagnostic, "%s",
             of_inputs ? "`blocks` names inputs; `immune` and `cancels` name states"
                       : "that names an input; `blocks` is what stops inputs");
    else if (!report_nearest(checker->diagnostics, diagnostic, word->text, known))
        HINT(checker, diagnostic, "tag something with tags=\"%s\", or include the file that does", word->text);
}

/* False after a report. */
static bool gather_ranges(Checker *checker, Words words, Match *match) {
    const Map *index = match->of_inputs ? &checker->input_words : &checker->state_words;
    IdRanges included = {0}, excluded = {0};
    bool known = true, includes = false;
    EACH (Word, word, words) {
        const Match *found = map_get(index, word->text);
        if (found)
            add_ranges(checker->arena, word->excluded ? &excluded : &included, found);
        else
            report_unmatched(checker, word, match->of_inputs);
        known &= found != NULL;
        includes |= !word->excluded;
    }
    if (!includes) add_ranges(checker->arena, &included, map_get(index, "*"));
    ranges_normalise(&included);
    ranges_normalise(&excluded);
    match->ranges = subtract(checker->arena, included, excluded);
    if (known && !match->ranges.count && excluded.count)
        REPORT(checker, MATCHES_NOTHING, words.items[0]->span, "`%s` excludes all that it names", match->text);
    return known && (match->ranges.count || !excluded.count);
}

static void mention_words(Checker *checker, Words words) {
    EACH (Word, word, words) {
        const Match *found = map_get(&checker->state_words, word->text);
        if (found) model_mention(checker->model, (Mention){word->span, word->text, NULL, found});
    }
}

const Match *resolve_match(Checker *checker, Words words, bool of_inputs) {
    if (!words.count) return NULL;
    if (!of_inputs) mention_words(checker, words);
    Map *resolved = of_inputs ? &checker->input_matches : &checker->state_matches;
    Text text = {.arena = checker->arena};
    EACH (Word, word, words)
        text_format(&text, "%s%s%s", text.length ? " " : "", word->excluded ? "!" : "", word->text);
    Match *match = map_get(resolved, text.bytes);
    if (match) return match;
    match = NEW(checker->arena, Match);
    *match = (Match){.text = text.bytes, .id = checker->model->matches.count, .of_inputs = of_inputs};
    if (!gather_ranges(checker, words, match)) return NULL;
    map_put(checker->arena, resolved, match->text, match);
    PUSH(checker->arena, checker->model->matches, match);
    return match;
}

const Match *read_match(Checker *checker, const Snippet *setting, bool of_inputs) {
    return resolve_match(checker, read_words(checker, setting), of_inputs);
}
