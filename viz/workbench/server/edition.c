#include "edition.h"

#include <stdlib.h>
#include <string.h>

#include "workspace.h"

/* Old scripts stay in the tables' arena. Past this many bytes of them, all is read afresh. */
enum { MOST_SCRIPT_BYTES = 4 << 20 };

Edition *edition_open(const Request *request) {
    Edition *edition = calloc(1, sizeof(Edition));
    if (!edition) return NULL;
    edition->loaded = json_incref(request->body);
    edition->losses = json_array();
    edition->shelf = workspace_shelf(&edition->arena, request);
    return edition;
}

void edition_close(Edition *edition) {
    arena_free(&edition->arena);
    json_decref(edition->loaded);
    json_decref(edition->losses);
    free(edition);
}

bool edition_serves(const Edition *edition, const Request *request) {
    return edition->script_bytes < MOST_SCRIPT_BYTES &&
           strcmp(member_text(edition->loaded, "revision"), member_text(request->body, "revision")) == 0;
}

Scenario *edition_parse(Edition *edition, Diagnostics *diagnostics, const Source *script, const char *more) {
    const char *text = arena_format(&edition->arena, "%s\n%s", script->text, more);
    edition->script_bytes += strlen(text);
    return scenario_parse(diagnostics, &edition->shelf,
                          source_new(&edition->arena, script->path, script->name, text, (uint32_t)strlen(text)));
}

static void drop_expectations(Scenario *scenario) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scenario->cues.count; i++)
        if (!scenario->cues.items[i]->expectation) scenario->cues.items[kept++] = scenario->cues.items[i];
    scenario->cues.count = kept;
    scenario->last_tick = SCENARIO_MAX_TICK;
}

Scenario *edition_prepare(Edition *edition, Scenario *scenario, const Source *script, const char *conditions) {
    Scenario *watched =
        *conditions ? edition_parse(edition, &(Diagnostics){.arena = &edition->arena}, script, conditions) : NULL;
    scenario->claims.count = 0;
    if (watched) {
        scenario = watched;
        while (scenario->claims.count && scenario->claims.items[0]->span.start < script->length)
            scenario->claims.items++, scenario->claims.count--;
    }
    drop_expectations(scenario);
    edition->script = script;
    edition->conditions = arena_format(&edition->arena, "%s", conditions);
    return scenario;
}

static bool same_text(Span a, Span b) {
    return a.end - a.start == b.end - b.start &&
           memcmp(a.source->text + a.start, b.source->text + b.start, a.end - a.start) == 0;
}

static bool same_setting(const Scenario *a, const Scenario *b) {
    if (strcmp(a->tables->path, b->tables->path) != 0) return false;
    if (a->seed != b->seed || a->answers.count != b->answers.count) return false;
    for (uint32_t i = 0; i < a->answers.count; i++) {
        const Answer *first = a->answers.items[i], *second = b->answers.items[i];
        if (strcmp(first->query->decl.name, second->query->decl.name) != 0) return false;
        if (!same_text(first->value->span, second->value->span)) return false;
    }
    return true;
}

uint32_t first_difference(const Scenario *a, const Scenario *b) {
    if (!same_setting(a, b)) return 0;
    for (uint32_t i = 0; i < a->cues.count || i < b->cues.count; i++) {
        const Cue *first = i < a->cues.count ? a->cues.items[i] : NULL,
                  *second = i < b->cues.count ? b->cues.items[i] : NULL;
        if (first && second && first->tick == second->tick && same_text(first->span, second->span)) continue;
        return (uint32_t)pda_min(first ? first->tick : UINT32_MAX, second ? second->tick : UINT32_MAX);
    }
    return UINT32_MAX;
}
