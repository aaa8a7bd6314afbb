#include "workspace.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "encoding.h"
#include "parse/xml.h"

/* Keeps the list quick when the workbench is started at the top of a large tree. */
enum { MOST_ENTRIES_SEEN = 20000 };

FileKind file_kind(const char *path) {
    if (path_has_extension(path, ".xml")) return FILE_TABLES;
    if (path_has_extension(path, ".scn")) return FILE_SCENARIO;
    return path_has_extension(path, RECORDING_EXTENSION) ? FILE_RECORDING : FILE_OTHER;
}

bool path_is_inside(const char *folder, const char *path) {
    size_t length = folder[1] ? strlen(folder) : 0;
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

bool workspace_holds(Arena *arena, const Setup *setup, const char *path) {
    if (!path_is_inside(setup->folder, path) || file_kind(path) == FILE_OTHER) return false;
    const char *folder = path_folder(arena, path), *real = path_real(arena, folder);
    struct stat status;
    return real && strcmp(real, folder) == 0 && (lstat(path, &status) ? errno == ENOENT : S_ISREG(status.st_mode));
}

Names workspace_list(Arena *arena, const Setup *setup) {
    Names folders = {0}, files = {0};
    PUSH(arena, folders, setup->folder);
    for (uint32_t next = 0, seen = 0; next < folders.count && seen < MOST_ENTRIES_SEEN; next++) {
        struct dirent **entries = NULL;
        int count = scandir(folders.items[next], &entries, NULL, alphasort);
        for (int i = 0; i < count; i++, seen++) {
            const char *path = path_join(arena, folders.items[next], arena_format(arena, "%s", entries[i]->d_name));
            free(entries[i]);
            struct stat status;
            if (*path_name(path) == '.' || lstat(path, &status)) continue;
            if (S_ISDIR(status.st_mode)) PUSH(arena, folders, path);
            if (S_ISREG(status.st_mode) && file_kind(path) != FILE_OTHER) PUSH(arena, files, path);
        }
        free((void *)entries);
    }
    return files;
}

typedef struct Overlay {
    Arena *arena;
    const json_t *texts;
} Overlay;

static bool read_text(const Overlay *overlay, const char *path, FileBytes *content) {
    const json_t *text = json_object_get(overlay->texts, path);
    if (!json_is_string(text)) return !file_read(overlay->arena, path, LIMIT_FILE_BYTES, content);
    *content = (FileBytes){encoding_undeclared(overlay->arena, json_string_value(text)), json_string_length(text)};
    return true;
}

/* An include may lie anywhere, so only tables' files are followed: an error would quote a part of any other, and a
 * pipe would never end. */
static bool read_tables(void *user, const char *path, const char **bytes, size_t *size) {
    const Overlay *overlay = user;
    const char *real = path_real(overlay->arena, path);
    struct stat status;
    if (real && stat(real, &status) == 0 && !S_ISREG(status.st_mode)) return false;
    FileBytes content;
    if (file_kind(real ? real : path) != FILE_TABLES || !read_text(overlay, path, &content)) return false;
    *bytes = content.bytes;
    *size = content.size;
    return true;
}

ParseOptions workspace_options(Arena *arena, const Setup *setup, const json_t *texts) {
    Overlay *overlay = NEW(arena, Overlay);
    *overlay = (Overlay){arena, texts};
    return (ParseOptions){.library = setup->library, .read = read_tables, .user = overlay};
}

Shelf workspace_shelf(Arena *arena, const Request *request) {
    return (Shelf){.arena = arena,
                   .options = workspace_options(arena, request->setup, json_object_get(request->body, "texts"))};
}

const Source *workspace_source(Diagnostics *diagnostics, const Request *request, const char *path) {
    Arena *arena = diagnostics->arena;
    Overlay overlay = {arena, json_object_get(request->body, "texts")};
    FileBytes content;
    Source *source = NULL;
    if (!workspace_holds(arena, request->setup, path) || !read_text(&overlay, path, &content)) return NULL;
    content.bytes = arena_string(arena, content.bytes, content.size);
    path = arena_string(arena, path, strlen(path));
    return xml_decode(diagnostics, path, path_name(path), content, &source) ? source : NULL;
}

Scenario *workspace_scenario(Diagnostics *diagnostics, const Request *request, Shelf *shelf, const char *path) {
    const Source *source = file_kind(path) == FILE_SCENARIO ? workspace_source(diagnostics, request, path) : NULL;
    return source ? scenario_parse(diagnostics, shelf, source) : NULL;
}
