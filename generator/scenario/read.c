/* Reads a scenario in three passes, so that its lines may stand in any order: the tables, then the entities' names,
 * then everything else. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "parse/xml.h"
#include "scenario/reader.h"

typedef VEC(ScenarioLine) Lines;

/* ---- The tables ---- */

static const char *tables_path(Reader *reader, const Snippet *written) {
    bool quoted = written->length > 2 && strchr("\"'", written->text[0]) &&
                  written->text[written->length - 1] == written->text[0];
    char *path = arena_string(reader->arena, written->text + quoted, written->length - 2 * quoted);
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) *at = '/';
    return path_join(reader->arena, path_folder(reader->arena, reader->scenario->source->path), path);
}

static void read_tables(Reader *reader, Shelf *shelf) {
    Snippet written;
    reader->form = "tables FILE.xml";
    if (!cursor_rest(reader, "a file's name", &written) || !reader_once(reader, "tables", written.span)) return;
    const char *path = tables_path(reader, &written);
    uint32_t errors = reader->diagnostics->errors;
    const Tables *tables = reader->scenario->tables = shelf_take(shelf, reader->diagnostics, path);
    if (!tables)
        report_hint(reader->diagnostics,
                    report(reader->diagnostics, CODE_SCENARIO_TABLES, written.span, "cannot read `%s`: %s",
                           written.text, strerror(errno)),
                    "it was looked for at `%s`", path);
    else if (!tables->model && reader->diagnostics->errors == errors)
        report(reader->diagnostics, CODE_SCENARIO_TABLES, written.span, "`%s` has errors, which are shown above",
               written.text);
}

static bool find_tables(Reader *reader, Shelf *shelf, Lines lines) {
    uint32_t errors = reader->diagnostics->errors;
    for (uint32_t i = 0; i < lines.count; i++) {
        cursor_start(reader, &lines.items[i]);
        if (cursor_accept(reader, "tables")) read_tables(reader, shelf);
    }
    if (reader->diagnostics->errors != errors) return false;
    if (!reader->scenario->tables)
        report_hint(reader->diagnostics,
                    report(reader->diagnostics, CODE_SCENARIO_TABLES, (Span){reader->scenario->source, 0, 0},
                           "this scenario names no tables"),
                    "begin it with `tables FILE.xml`");
    return reader->scenario->tables;
}

static void index_model(Reader *reader) {
    const Model *model = reader->model = reader->scenario->tables->model;
    EACH (Character, character, model->characters)
        map_put(reader->arena, &reader->characters, character->decl.name, character);
    EACH (Input, input, model->inputs) map_put(reader->arena, &reader->inputs, input->decl.name, input);
    EACH (GameAction, action, model->game_actions) map_put(reader->arena, &reader->actions, action->decl.name, action);
    EACH (Query, query, model->queries) map_put(reader->arena, &reader->queries, query->decl.name, query);
}

/* ---- The entities' names ---- */

static const char *next_word(Reader *reader) {
    if (cursor_done(reader) || reader->at->kind != LEXEME_WORD) return NULL;
    reader->at++;
    return cursor_snippet(reader, reader->at - 1, reader->at).text;
}

static void find_actor(Reader *reader) {
    if (cursor_accept(reader, "at")) cursor_skip_run(reader);
    if (!cursor_accept(reader, "spawn") && !cursor_accept(reader, "name")) return;
    const char *name = next_word(reader);
    if (!name) return;
    Span span = cursor_span(reader, reader->at - 1, reader->at);
    const char *kind = next_word(reader);
    const Character *character = kind ? map_get(&reader->characters, kind) : NULL;
    Actor *actor = map_get(&reader->actors, name);
    if (actor) {
        if (actor->character != character) actor->character = actor->local.character = NULL;
        return;
    }
    actor = NEW(reader->arena, Actor);
    *actor = (Actor){{name, {.kind = TYPE_ENTITY}, span, reader->scenario->actors.count, character}, character};
    map_put(reader->arena, &reader->actors, name, actor);
    PUSH(reader->arena, reader->scenario->actors, actor);
}

/* ---- The lines ---- */

static void add_cue(Reader *reader, Cue cue) {
    if (cue.call || cue.naming || cue.expectation)
        PUSH(reader->arena, reader->scenario->cues, arena_copy(reader->arena, &cue, sizeof cue));
}

static void read_timed(Reader *reader) {
    Cue cue = {.span = cursor_span(reader, reader->at - 1, reader->end)};
    const char *words[CALL_KIND_COUNT + 2] = {[CALL_KIND_COUNT] = "name", "expect"};
    for (int kind = 0; kind < CALL_KIND_COUNT; kind++) words[kind] = call_word((CallKind)kind);
    int choice =
        read_ticks(reader, 0, &cue.tick) ? cursor_choice(reader, "a call or `expect`", words, COUNT_OF(words)) : -1;
    if (choice >= 0 && choice < CALL_KIND_COUNT) cue.call = read_call(reader, (CallKind)choice);
    if (choice == CALL_KIND_COUNT) cue.naming = read_naming(reader);
    if (choice > CALL_KIND_COUNT) cue.expectation = read_expectation(reader);
    reader->scenario->expectation_count += cue.expectation != NULL;
    add_cue(reader, cue);
}

static void read_opening_spawn(Reader *reader) {
    Span span = cursor_span(reader, reader->at - 1, reader->end);
    add_cue(reader, (Cue){.span = span, .opening = true, .call = read_call(reader, CALL_SPAWN)});
}

static void read_seed(Reader *reader) {
    Snippet digits;
    if (!cursor_run(reader, "a whole number", &digits) || !reader_once(reader, "seed", digits.span)) return;
    errno = 0;
    reader->scenario->seed = strtoull(digits.text, NULL, 10);
    if (errno || strspn(digits.text, "0123456789") != digits.length)
        report(reader->diagnostics, CODE_SCENARIO_VALUE, digits.span, "a seed is a whole number from 0 to %" PRIu64,
               UINT64_MAX);
    cursor_finish(reader);
}

static bool lacks_tick(Reader *reader) {
    bool lacks = cursor_is(reader, reader->at, "expect") || cursor_is(reader, reader->at, "name");
    for (int kind = CALL_SEND; kind < CALL_KIND_COUNT; kind++)
        lacks |= cursor_is(reader, reader->at, call_word((CallKind)kind));
    if (!lacks) return false;
    Snippet word = cursor_snippet(reader, reader->at, reader->at + 1);
    report_hint(reader->diagnostics,
                report(reader->diagnostics, CODE_SCENARIO_SYNTAX, word.span, "`%s` needs a tick", word.text),
                "write `at 0 %s ...`", word.text);
    return true;
}

static void read_line(Reader *reader) {
    static const struct {
        const char *word, *form;
        void (*read)(Reader *reader);
    } kinds[] = {
        {"tables", NULL, NULL},
        {"seed", "seed NUMBER", read_seed},
        {"spawn", NULL, read_opening_spawn},
        {"at", "at TIME ...", read_timed},
        {"query", "query NAME = EXPR", read_answer},
        {"explore", "explore CALL [every TIME]", read_exploration},
        {"within", "within TIME", read_within},
        {"never", "never EXPR [for TIME]", read_never},
        {"possible", "possible EXPR", read_possible},
        {"measure", "measure NAME = EXPR", read_measure},
    };
    const char *words[COUNT_OF(kinds)];
    for (size_t i = 0; i < COUNT_OF(kinds); i++) words[i] = kinds[i].word;
    int choice = cursor_accept(reader, "tables") || lacks_tick(reader)
                     ? -1
                     : cursor_choice(reader, "the first word of a line", words, COUNT_OF(words));
    if (choice <= 0) return;
    reader->form = kinds[choice].form;
    kinds[choice].read(reader);
}

static bool scan_lines(Reader *reader, Lines *lines) {
    uint32_t offset = 0;
    for (ScenarioLine line; scenario_scan_line(reader->arena, reader->scenario->source, &offset, &line);) {
        PUSH(reader->arena, *lines, line);
        if (lines->count <= SCENARIO_MAX_LINES) continue;
        report(reader->diagnostics, CODE_LIMIT, cursor_span(reader, line.items, line.items + 1),
               "a scenario has at most %d lines", SCENARIO_MAX_LINES);
        return false;
    }
    return true;
}

Scenario *scenario_parse(Diagnostics *diagnostics, Shelf *shelf, const Source *source) {
    Reader reader = {
        .arena = diagnostics->arena, .diagnostics = diagnostics, .scenario = NEW(diagnostics->arena, Scenario)};
    uint32_t errors = diagnostics->errors;
    Lines lines = {0};
    reader.scenario->source = source;
    if (!scan_lines(&reader, &lines) || !find_tables(&reader, shelf, lines)) return NULL;
    index_model(&reader);
    for (uint32_t i = 0; i < lines.count; i++) {
        cursor_start(&reader, &lines.items[i]);
        find_actor(&reader);
    }
    for (uint32_t i = 0; i < lines.count; i++) {
        cursor_start(&reader, &lines.items[i]);
        read_line(&reader);
    }
    cues_order(&reader);
    return diagnostics->errors == errors ? reader.scenario : NULL;
}

Scenario *scenario_read(Diagnostics *diagnostics, Shelf *shelf, const char *path) {
    FileBytes content;
    Source *source = NULL;
    int error = file_read(diagnostics->arena, path, LIMIT_FILE_BYTES, &content);
    if (error) {
        report(diagnostics, CODE_SCENARIO_FILE, (Span){source_new(diagnostics->arena, path, path, "", 0), 0, 0},
               "cannot read `%s`: %s", path, strerror(error));
        return NULL;
    }
    /* Editors save scenarios in the same encodings as tables. */
    if (!xml_decode(diagnostics, path, path_name(path), content, &source)) return NULL;
    if (strlen(source->text) == source->length) return scenario_parse(diagnostics, shelf, source);
    report_hint(diagnostics,
                report(diagnostics, CODE_SCENARIO_FILE, (Span){source, 0, 0},
                       "this file is not text in UTF-8, or in UTF-16 with a byte-order mark"),
                "save it as UTF-8");
    return NULL;
}
