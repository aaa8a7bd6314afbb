/* Checks and draws tables as they stand in the editor. Nothing is kept between requests. */
#include <string.h>

#include "outline.h"
#include "parse/vocabulary.h"
#include "recording.h"
#include "workspace.h"

typedef struct Subject {
    const char *path; /* of the tables */
    ParseOptions options;
    const char *error; /* why they were not found, or NULL */
} Subject;

/* A scenario is read only as far as its tables: the play's own request reports its mistakes. NULL, or what is wrong. */
static const char *tables_of_scenario(const Request *request, const char *path, Subject *subject) {
    Arena *arena = request->arena;
    Shelf shelf = {.arena = arena, .options = subject->options};
    workspace_scenario(&(Diagnostics){.arena = arena}, request, &shelf, path);
    if (!shelf.tables.entries.count)
        return arena_format(arena, "`%s` names no tables. A scenario begins with `tables FILE.xml`.", path_name(path));
    subject->path = path_tidy(arena, shelf.tables.entries.items[0].key);
    FileBytes content;
    if (subject->options.read(subject->options.user, subject->path, &content.bytes, &content.size)) return NULL;
    return arena_format(arena, "There are no tables at `%s`. Change the `tables` line of `%s`.", subject->path,
                        path_name(path));
}

static Subject find_subject(const Request *request) {
    Arena *arena = request->arena;
    const char *path = member_text(request->body, "path");
    Subject subject = {.path = path, .options = workspace_shelf(arena, request).options};
    if (!workspace_holds(arena, request->setup, path))
        subject.error = arena_format(arena, "`%s` is not under %s", path, request->setup->folder);
    else if (file_kind(path) == FILE_SCENARIO)
        subject.error = tables_of_scenario(request, path, &subject);
    else if (file_kind(path) == FILE_RECORDING)
        subject.error = recording_tables(arena, path, &subject.path, &subject.options);
    return subject;
}

/* The text of each file that the page may not open for itself, and null for the others. Only tables are among them. */
static json_t *sources_json(const Request *request, const Subject *subject) {
    Arena *arena = request->arena;
    const Document *document = parse_document(&(Diagnostics){.arena = arena}, subject->path, &subject->options);
    json_t *sources = json_object();
    EACH (Element, root, document->roots) {
        const char *path = path_tidy(arena, root->span.source->path);
        json_object_set_new(sources, path,
                            workspace_holds(arena, request->setup, path) ? json_null()
                                                                         : json_string(root->span.source->text));
    }
    return sources;
}

json_t *answer_check(const Request *request) {
    Subject subject = find_subject(request);
    if (subject.error) return refusal("%s", subject.error);
    Diagnostics diagnostics = {.arena = request->arena};
    const Model *model = check_file(&diagnostics, subject.path, &subject.options);
    return json_pack("{s:s,s:o,s:o,s:o*}", "tables", subject.path, "diagnostics", diagnostics_json(&diagnostics),
                     "sources", sources_json(request, &subject), "outline",
                     model ? outline_json(diagrams_list(request->arena, model, NULL)) : NULL);
}

static json_t *draw(const DiagramSet *set, Diagram *diagram) {
    if (diagram->kind == DIAGRAM_TIMELINE)
        return json_pack("{s:o}", "timeline", tracks_json(set, diagram->states.items[0]));
    Text error = {.arena = set->arena};
    diagram_draw(set, diagram);
    if (!diagrams_lay_out(set->arena, (Diagrams){.items = &diagram, .count = 1}, &error))
        return refusal("%s", text_string(&error));
    return json_pack("{s:s}", "svg", diagram->svg);
}

json_t *answer_diagram(const Request *request) {
    Subject subject = find_subject(request);
    if (subject.error) return refusal("%s", subject.error);
    const Model *model = check_file(&(Diagnostics){.arena = request->arena}, subject.path, &subject.options);
    if (!model) return refusal("The tables have errors. Mend them to see this diagram.");
    const DiagramSet *set = diagrams_list(request->arena, model, NULL);
    EACH (Diagram, diagram, set->all)
        if (strcmp(diagram->name, member_text(request->body, "name")) == 0) return draw(set, diagram);
    return refusal("The tables no longer have this diagram.");
}

static json_t *form_json(const FormRule *form) {
    json_t *settings = json_array(), *children = json_array();
    for (const SettingRule *setting = form->settings; setting->name; setting++) {
        json_t *choices = json_array();
        for (const char *const *choice = setting->choices; choice && *choice; choice++)
            json_array_append_new(choices, json_string(*choice));
        json_array_append_new(settings, json_pack("{s:s,s:b,s:o}", "name", setting->name, "required", setting->required,
                                                  "choices", choices));
    }
    for (const Form *child = form->children; *child; child++) json_array_append_new(children, json_integer(*child));
    return json_pack("{s:s,s:o,s:o}", "name", form->name, "settings", settings, "children", children);
}

json_t *answer_vocabulary(const Request *request) {
    (void)request;
    json_t *forms = json_array();
    for (int form = 0; form < FORM_COUNT; form++) json_array_append_new(forms, form_json(vocabulary_form((Form)form)));
    return json_pack("{s:o}", "forms", forms);
}
