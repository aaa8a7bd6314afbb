/* Reads a file and, depth first, those that it includes. A file is known by its real path from the moment that it is
 * opened, so one that is named twice, or that includes itself in the end, is read once. */
#include <errno.h>
#include <string.h>

#include "base/limits.h"
#include "parse/validate.h"
#include "parse/xml.h"

#define LIBRARY_PREFIX "std/"

typedef struct Loader {
    Diagnostics *diagnostics;
    Arena *arena;
    const ParseOptions *options;
    Document *document;
    Map opened;
} Loader;

typedef struct Request {
    const char *path, *name; /* as in Source */
    const char *written;
    Span span; /* of the include's `file`; nowhere for the first file */
    uint32_t nesting;
} Request;

const Snippet *element_setting(const Element *element, const char *name) {
    EACH (Setting, setting, element->settings)
        if (strcmp(setting->name, name) == 0) return &setting->value;
    return NULL;
}

static int fetch(const Loader *loader, const char *path, FileBytes *content) {
    const ParseOptions *options = loader->options;
    if (!options->read) return file_read(loader->arena, path, LIMIT_FILE_BYTES, content);
    if (!options->read(options->user, path_tidy(loader->arena, path), &content->bytes, &content->size)) return ENOENT;
    if (content->size > LIMIT_FILE_BYTES) return EFBIG;
    content->bytes = arena_string(loader->arena, content->bytes, content->size);
    return 0;
}

static void report_unreadable(const Loader *loader, const Request *request, int error) {
    Diagnostics *diagnostics = loader->diagnostics;
    Span span = request->span;
    if (!span.source) span.source = source_new(loader->arena, request->path, request->name, "", 0);
    if (error == EFBIG) {
        report(diagnostics, CODE_LIMIT, span, "`%s` is larger than %d MiB", request->written, LIMIT_FILE_BYTES >> 20);
        return;
    }
    Diagnostic *diagnostic =
        report(diagnostics, CODE_UNREADABLE_FILE, span, "cannot read `%s`: %s", request->written, strerror(error));
    if (request->nesting) report_hint(diagnostics, diagnostic, "it was looked for at `%s`", request->path);
}

static bool within_limits(const Loader *loader, const Request *request) {
    if (request->nesting > LIMIT_INCLUDE_NESTING)
        report(loader->diagnostics, CODE_LIMIT, request->span, "includes nest more than %d deep",
               LIMIT_INCLUDE_NESTING);
    else if (loader->document->sources.count >= LIMIT_FILES)
        report(loader->diagnostics, CODE_LIMIT, request->span, "the tables have more than %d files", LIMIT_FILES);
    else
        return true;
    return false;
}

static Element *read_root(Loader *loader, const Request *request) {
    if (!within_limits(loader, request)) return NULL;
    FileBytes content;
    int error = fetch(loader, request->path, &content);
    if (error) {
        report_unreadable(loader, request, error);
        return NULL;
    }
    Source *source;
    bool decoded = xml_decode(loader->diagnostics, request->path, request->name, content, &source);
    PUSH(loader->arena, loader->document->sources, source);
    Element *root = decoded ? xml_read(loader->diagnostics, source) : NULL;
    return root && validate_tables(loader->diagnostics, root) ? root : NULL;
}

static bool is_first_visit(Loader *loader, const char *path) {
    const char *identity = loader->options->read ? NULL : path_real(loader->arena, path);
    if (!identity) identity = path_tidy(loader->arena, path);
    if (map_get(&loader->opened, identity)) return false;
    map_put(loader->arena, &loader->opened, identity, loader);
    return true;
}

/* Windows' backslashes part folders here too, so that one set of tables builds everywhere. */
static const char *portable_path(Arena *arena, const Snippet *file) {
    const char *start = file->text + strspn(file->text, " "), *end = file->text + file->length;
    while (end > start && end[-1] == ' ') end--;
    char *path = arena_string(arena, start, (size_t)(end - start));
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) *at = '/';
    return path;
}

static Request plan_include(const Loader *loader, const Request *parent, const Snippet *file) {
    Arena *arena = loader->arena;
    const char *path = portable_path(arena, file), *library = loader->options->library;
    Request request = {.written = file->text, .span = file->span, .nesting = parent->nesting + 1};
    if (library && strncmp(path, LIBRARY_PREFIX, strlen(LIBRARY_PREFIX)) == 0) {
        request.path = path_join(arena, library, path + strlen(LIBRARY_PREFIX));
        request.name = path_tidy(arena, path);
    } else {
        request.path = path_join(arena, path_folder(arena, parent->path), path);
        request.name = path_tidy(arena, path_join(arena, path_folder(arena, parent->name), path));
    }
    return request;
}

static void load(Loader *loader, const Request *request) {
    if (!is_first_visit(loader, request->path)) return;
    Document *document = loader->document;
    Element *root = read_root(loader, request);
    if (!root) {
        document->incomplete = true;
        return;
    }
    PUSH(loader->arena, document->roots, root);
    EACH (Element, child, root->children) {
        const Snippet *file = element_setting(child, "file");
        if (strcmp(child->name, "include") != 0) {
            PUSH(loader->arena, document->declarations, child);
        } else if (file) {
            Request include = plan_include(loader, request, file);
            load(loader, &include);
        } else {
            document->incomplete = true;
        }
    }
}

Document *parse_document(Diagnostics *diagnostics, const char *path, const ParseOptions *options) {
    Arena *arena = diagnostics->arena;
    const ParseOptions defaults = {0};
    Loader loader = {.diagnostics = diagnostics,
                     .arena = arena,
                     .options = options ? options : &defaults,
                     .document = NEW(arena, Document)};
    path = arena_string(arena, path, strlen(path));
    load(&loader, &(Request){.path = path, .name = path_name(path), .written = path});
    return loader.document;
}
