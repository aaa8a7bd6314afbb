/* Listing, reading and saving. A file's version changes whenever the file does, and a save must name the version that
 * it replaces. */
#include <string.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "encoding.h"
#include "workspace.h"

/* "" if there is no such file. */
static const char *version_of(Arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status)) return "";
    return arena_format(arena, "%llx-%llx-%llx.%lx", (unsigned long long)status.st_ino,
                        (unsigned long long)status.st_size, (unsigned long long)status.st_mtim.tv_sec,
                        (unsigned long)status.st_mtim.tv_nsec);
}

static json_t *refuse_path(const Request *request, const char *path) {
    return refusal("`%s` is not tables or a scenario under %s", path, request->setup->folder);
}

static bool is_editable(const Request *request, const char *path) {
    return workspace_holds(request->arena, request->setup, path) && file_kind(path) != FILE_RECORDING;
}

json_t *answer_files(const Request *request) {
    const Setup *setup = request->setup;
    json_t *versions = json_object();
    Names files = workspace_list(request->arena, setup);
    PUSH(request->arena, files, setup->file);
    /* The list leaves out hidden folders, and the end of a large tree. */
    const json_t *open = json_object_get(request->body, "open");
    for (size_t i = 0; i < json_array_size(open); i++) {
        const char *path = json_string_value(json_array_get(open, i));
        if (path && is_editable(request, path)) PUSH(request->arena, files, path);
    }
    EACH (const char, path, files) {
        const char *version = version_of(request->arena, path);
        if (*version) json_object_set_new(versions, path, json_string(version));
    }
    return json_pack("{s:s,s:s,s:s,s:o}", "first", setup->file, "folder", setup->folder, "library", setup->library,
                     "versions", versions);
}

json_t *answer_read(const Request *request) {
    Arena *arena = request->arena;
    const char *path = member_text(request->body, "path");
    if (!is_editable(request, path)) return refuse_path(request, path);
    const char *version = version_of(arena, path);
    FileBytes content;
    int error = file_read(arena, path, LIMIT_FILE_BYTES, &content);
    if (error) return refusal("cannot read `%s`: %s", path, strerror(error));
    bool guessed = false;
    const char *text = encoding_decode(arena, content, &guessed);
    if (!text) return refusal("`%s` is not text in a known encoding; save it as UTF-8", path);
    return json_pack("{s:s,s:s,s:b}", "text", text, "version", version, "guessed", guessed);
}

json_t *answer_save(const Request *request) {
    Arena *arena = request->arena;
    const char *path = member_text(request->body, "path"),
               *text = json_string_value(json_object_get(request->body, "text"));
    if (!is_editable(request, path)) return refuse_path(request, path);
    if (!text) return refusal("a save needs its text");
    const char *version = version_of(arena, path);
    if (*version && strcmp(version, member_text(request->body, "version")) != 0)
        return json_pack("{s:b,s:s}", "saved", false, "version", version);
    struct stat before;
    bool existed = stat(path, &before) == 0;
    if (existed && !(before.st_mode & S_IWUSR)) return refusal("`%s` is read-only", path);
    FileBytes old = {0}, content;
    if (existed && file_read(arena, path, LIMIT_FILE_BYTES, &old)) old = (FileBytes){0};
    const char *error = encoding_encode(arena, text, old, &content);
    if (error) return refusal("%s is not saved: %s.", path_name(path), error);
    error = file_write_all(arena, &(OutputFile){path, content.bytes, content.size}, 1);
    if (error) return refusal("%s", error);
    if (existed) chmod(path, before.st_mode);
    return json_pack("{s:b,s:s}", "saved", true, "version", version_of(arena, path));
}
