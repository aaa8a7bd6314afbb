/* Puts a script on the reel. Conditions to break on are read as `never` lines after it, so they may use its names. */
#include <stdlib.h>
#include <string.h>

#include "recording.h"
#include "recording/transcript.h"
#include "reel.h"
#include "workspace.h"

/* NULL, or what went wrong. */
static const char *start_tape(const Request *request, Reel *reel) {
    Edition *edition = edition_open(request);
    if (!edition) return "out of memory";
    PUSH(&reel->arena, reel->editions, edition);
    Tape *tape = &reel->tape;
    *tape = (Tape){.arena = &edition->arena, .path = reel->path};
    const char *error = recording_open(tape);
    if (error) return error;
    edition->shelf = tape->shelf;
    taps_install(&edition->taps, (Tables *)tape->tables);
    error = tape_start(tape, NULL, NULL);
    if (!error) taps_listen(&edition->taps, tape->world);
    return error;
}

static bool holds_play(const Reel *reel, const Request *request, const char *path) {
    if (!reel || strcmp(reel->path, path) != 0) return false;
    return !reel->recorded || (reel->tape.world && edition_serves(reel_newest(reel), request));
}

/* NULL, or what went wrong. */
static const char *open_reel(const Request *request, const char *path) {
    reel_close(*request->reel);
    Reel *reel = *request->reel = calloc(1, sizeof(Reel));
    if (!reel) return "out of memory";
    reel->path = arena_format(&reel->arena, "%s", path);
    reel->recorded = file_kind(path) == FILE_RECORDING;
    return reel->recorded ? start_tape(request, reel) : NULL;
}

static const Source *names_of_recording(const Tape *tape) {
    const Map *names = &tape->cast.names;
    Text text = {.arena = tape->arena};
    text_format(&text, "tables %s\n", tape->tables_name);
    for (uint32_t i = 0; i < names->entries.count; i++)
        text_format(&text, "at 0 name %s = none\n", (const char *)names->entries.items[i].value);
    return source_new(tape->arena, "names.scn", "names.scn", text.bytes, (uint32_t)text.length);
}

/* A script as one edition reads it. Either part may be NULL. */
typedef struct Reading {
    Edition *edition;
    Diagnostics diagnostics;
    const Source *script;
    Scenario *scenario;
} Reading;

static Reading read_script(const Request *request, Edition *edition) {
    const Reel *reel = *request->reel;
    if (!edition) return (Reading){0};
    Reading reading = {.edition = edition, .diagnostics = {.arena = &edition->arena}};
    reading.script =
        reel->recorded ? names_of_recording(&reel->tape) : workspace_source(&reading.diagnostics, request, reel->path);
    if (reading.script) reading.scenario = edition_parse(edition, &reading.diagnostics, reading.script, "");
    return reading;
}

/* An edition holds one set of tables, so a script that now names another needs a new one. */
static Reading read_in_some_edition(const Request *request) {
    const Reel *reel = *request->reel;
    Edition *newest = reel_newest(reel);
    if (newest && edition_serves(newest, request)) {
        Reading reading = read_script(request, newest);
        if (!reading.scenario || reading.scenario->tables->model == newest->taps.model || reel->recorded)
            return reading;
    }
    return read_script(request, edition_open(request));
}

/* The lines of the sound conditions. `mistakes` gets a sentence or null for each. */
static const char *read_conditions(const Request *request, const Reading *reading, json_t *mistakes) {
    Text lines = {.arena = request->arena};
    const json_t *conditions = json_object_get(request->body, "conditions");
    for (size_t i = 0; i < json_array_size(conditions); i++) {
        const char *condition = json_string_value(json_array_get(conditions, i));
        if (!condition) condition = "";
        const char *line = arena_format(request->arena, "never %.*s\n", (int)strcspn(condition, "\r\n"), condition);
        Diagnostics diagnostics = {.arena = &reading->edition->arena};
        bool sound = edition_parse(reading->edition, &diagnostics, reading->script, line);
        if (sound) text_add(&lines, line);
        json_array_append_new(
            mistakes, sound || !diagnostics.all.count ? json_null() : json_string(diagnostics.all.items[0]->message));
    }
    return text_string(&lines);
}

/* [line, tick] for each timed line of the script. */
static json_t *cues_json(const Reel *reel, const Scenario *scenario) {
    json_t *cues = json_array();
    EACH (Cue, cue, scenario->cues)
        if (!reel->recorded) json_array_append_new(cues, json_pack("[i,i]", (int)span_line(cue->span), (int)cue->tick));
    return cues;
}

static json_t *reloads_json(const Reel *reel) {
    json_t *ticks = json_array();
    EACH (Edition, edition, reel->editions)
        if (edition->first) json_array_append_new(ticks, json_integer(edition->first));
    return ticks;
}

static json_t *mount(const Request *request, const Reading *reading) {
    Reel *reel = *request->reel;
    const json_t *body = request->body;
    json_t *mistakes = json_array(), *cues = cues_json(reel, reading->scenario);
    reel->last_tick =
        reel->recorded ? (uint32_t)pda_max(reel->tape.info.end_tick, 1) - 1 : reading->scenario->last_tick;
    Scenario *scenario = edition_prepare(reading->edition, reading->scenario, reading->script,
                                         read_conditions(request, reading, mistakes));
    if (reel->recorded)
        reel_set_tape(reel, scenario);
    else
        reel_set_script(reel, reading->edition, scenario,
                        (Takeover){member_count(body, "reloadAt"), json_is_true(json_object_get(body, "replay"))});
    reel->key = reel->player.stage.world ? arena_format(&reel->arena, "%s", member_text(body, "key")) : NULL;
    return json_pack("{s:i,s:i,s:o,s:o,s:o}", "first", (int)reel->tape.info.first_tick, "last", (int)reel->last_tick,
                     "cues", cues, "mistakes", mistakes, "reloads", reloads_json(reel));
}

json_t *answer_load(const Request *request) {
    const char *path = member_text(request->body, "path");
    if (!workspace_holds(request->arena, request->setup, path))
        return refusal("`%s` is not under %s", path, request->setup->folder);
    const char *error = holds_play(*request->reel, request, path) ? NULL : open_reel(request, path);
    if (error) return refusal("%s", error);
    (*request->reel)->key = NULL;
    Reading reading = read_in_some_edition(request);
    json_t *answer = reading.script ? json_pack("{s:o}", "diagnostics", diagnostics_json(&reading.diagnostics))
                                    : refusal("cannot read `%s`", path);
    if (reading.scenario) json_object_set_new(answer, "script", mount(request, &reading));
    if (reading.edition && reading.edition != reel_newest(*request->reel)) edition_close(reading.edition);
    return answer;
}

json_t *answer_transcribe(const Request *request) {
    Tape tape = {.arena = request->arena, .path = member_text(request->body, "path")};
    if (!workspace_holds(request->arena, request->setup, tape.path))
        return refusal("`%s` is not under %s", tape.path, request->setup->folder);
    const char *text = NULL, *error = recording_open(&tape);
    if (!error) error = transcribe(&tape, member_count(request->body, "tick"), &text);
    json_t *answer = error ? refusal("%s", error) : json_pack("{s:s}", "text", text);
    tape_close(&tape);
    return answer;
}
