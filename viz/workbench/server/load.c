/* Puts a script on the reel. Conditions to break on are read as `never` lines after it, so they may use its names. */
#include <stdlib.h>
#include <string.h>

#include "recording.h"
#include "recording/transcript.h"
#include "reel.h"
#include "workspace.h"

/* Old scripts stay in the tables' arena. Past this many bytes of them, all is read afresh. */
enum { MOST_SCRIPT_BYTES = 4 << 20 };

static bool is_reusable(const Reel *reel, const json_t *body) {
    return reel && reel->script_bytes < MOST_SCRIPT_BYTES &&
           strcmp(member_text(reel->loaded, "revision"), member_text(body, "revision")) == 0;
}

/* NULL, or what went wrong. */
static const char *open_reel(const Request *request, const char *path) {
    reel_close(*request->reel);
    Reel *reel = *request->reel = calloc(1, sizeof(Reel));
    if (!reel) return "out of memory";
    reel->loaded = json_incref(request->body);
    reel->shelf =
        (Shelf){.arena = &reel->arena,
                .options = workspace_options(&reel->arena, request->setup, json_object_get(reel->loaded, "texts"))};
    reel->recorded = file_kind(path) == FILE_RECORDING;
    if (!reel->recorded) return NULL;
    reel->tape = (Tape){.arena = &reel->arena, .path = arena_format(&reel->arena, "%s", path)};
    const char *error = recording_open(&reel->tape);
    if (!error) error = tape_start(&reel->tape, NULL, NULL);
    reel->shelf = reel->tape.shelf;
    if (error) reel->script_bytes = MOST_SCRIPT_BYTES;
    return error;
}

static const Source *names_of_recording(Reel *reel) {
    const Map *names = &reel->tape.cast.names;
    Text text = {.arena = &reel->arena};
    text_format(&text, "tables %s\n", reel->tape.tables_name);
    for (uint32_t i = 0; i < names->entries.count; i++)
        text_format(&text, "at 0 name %s = none\n", (const char *)names->entries.items[i].value);
    return source_new(&reel->arena, "names.scn", "names.scn", text.bytes, (uint32_t)text.length);
}

static Scenario *parse_with(Reel *reel, Diagnostics *diagnostics, const Source *script, const char *more) {
    const char *text = arena_format(&reel->arena, "%s\n%s", script->text, more);
    reel->script_bytes += strlen(text);
    return scenario_parse(diagnostics, &reel->shelf,
                          source_new(&reel->arena, script->path, script->name, text, (uint32_t)strlen(text)));
}

/* The lines of the sound conditions. `mistakes` gets a sentence or null for each. */
static const char *read_conditions(const Request *request, const Source *script, json_t *mistakes) {
    Reel *reel = *request->reel;
    Text lines = {.arena = request->arena};
    const json_t *conditions = json_object_get(request->body, "conditions");
    for (size_t i = 0; i < json_array_size(conditions); i++) {
        const char *condition = json_string_value(json_array_get(conditions, i));
        if (!condition) condition = "";
        const char *line = arena_format(request->arena, "never %.*s\n", (int)strcspn(condition, "\r\n"), condition);
        Diagnostics diagnostics = {.arena = &reel->arena};
        bool sound = parse_with(reel, &diagnostics, script, line);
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

static json_t *mount(const Request *request, const Source *script, Scenario *scenario) {
    Reel *reel = *request->reel;
    json_t *mistakes = json_array(), *cues = cues_json(reel, scenario);
    uint32_t own_claims = scenario->claims.count;
    const char *conditions = read_conditions(request, script, mistakes);
    Scenario *with_conditions =
        *conditions ? parse_with(reel, &(Diagnostics){.arena = &reel->arena}, script, conditions) : NULL;
    if (with_conditions) scenario = with_conditions;
    scenario->claims.count -= own_claims;
    if (own_claims) scenario->claims.items += own_claims;
    (reel->recorded ? reel_set_tape : reel_set_script)(reel, scenario);
    reel->key = reel->player.stage.world ? arena_format(&reel->arena, "%s", member_text(request->body, "key")) : NULL;
    return json_pack("{s:i,s:i,s:o,s:o}", "first", (int)reel->tape.info.first_tick, "last", (int)reel->last_tick,
                     "cues", cues, "mistakes", mistakes);
}

json_t *answer_load(const Request *request) {
    const char *path = member_text(request->body, "path");
    if (!workspace_holds(request->arena, request->setup, path))
        return refusal("`%s` is not under %s", path, request->setup->folder);
    const char *error = is_reusable(*request->reel, request->body) ? NULL : open_reel(request, path);
    if (error) return refusal("%s", error);
    Reel *reel = *request->reel;
    reel->key = NULL;
    Diagnostics diagnostics = {.arena = &reel->arena};
    const Source *script = reel->recorded ? names_of_recording(reel) : workspace_source(&diagnostics, request, path);
    if (!script) return refusal("cannot read `%s`", path);
    reel->script_bytes += script->length;
    Scenario *scenario = scenario_parse(&diagnostics, &reel->shelf, script);
    return json_pack("{s:o,s:o*}", "diagnostics", diagnostics_json(&diagnostics), "script",
                     scenario ? mount(request, script, scenario) : NULL);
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
