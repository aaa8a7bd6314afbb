/* A set of files is written in two steps: each goes to a draft beside its place, and only when all drafts are whole
 * are they renamed. The old files are kept aside until the last rename, so even a failure there can be undone. */
#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

typedef struct Replacement {
    const char *path, *draft, *backup;
    bool backed_up, installed;
} Replacement;

int file_read_stream(Arena *arena, FILE *stream, size_t limit, FileBytes *content) {
    Text text = {.arena = arena};
    char block[64 * 1024];
    while (!feof(stream)) {
        size_t size = fread(block, 1, sizeof block, stream);
        if (ferror(stream)) return errno ? errno : EIO;
        if (size > limit - text.length) return EFBIG;
        text_bytes(&text, block, size);
    }
    *content = (FileBytes){text_string(&text), text.length};
    return 0;
}

int file_read(Arena *arena, const char *path, size_t limit, FileBytes *content) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && (uint64_t)status.st_size > limit) return EFBIG;
    FILE *stream = fopen(path, "rb");
    if (!stream) return errno;
    int error = file_read_stream(arena, stream, limit, content);
    fclose(stream);
    return error;
}

static int make_folder(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
    return mkdir(path, 0777) == 0 || errno == EEXIST ? 0 : errno;
}

int file_make_folders(Arena *arena, const char *path) {
    for (size_t i = 0; path[i]; i++) {
        int error = i && path[i] == '/' ? make_folder(arena_string(arena, path, i)) : 0;
        if (error) return error;
    }
    return make_folder(path);
}

static int write_draft(Arena *arena, const OutputFile *file, const char *draft) {
    int error = file_make_folders(arena, path_folder(arena, draft));
    if (error) return error;
    FILE *stream = fopen(draft, "wb");
    if (!stream) return errno;
    if (file->size && fwrite(file->bytes, 1, file->size, stream) != file->size) error = errno;
    if (fclose(stream) != 0 && !error) error = errno;
    return error;
}

static int install(Replacement *replacement) {
    struct stat status;
    if (lstat(replacement->path, &status) == 0) {
        if (S_ISDIR(status.st_mode)) return EISDIR;
        if (!S_ISREG(status.st_mode) && !S_ISLNK(status.st_mode)) return EEXIST;
        if (rename(replacement->path, replacement->backup) != 0) return errno;
        replacement->backed_up = true;
    }
    if (rename(replacement->draft, replacement->path) != 0) return errno;
    replacement->installed = true;
    return 0;
}

static void undo(const Replacement *replacement) {
    unlink(replacement->installed ? replacement->path : replacement->draft);
    if (replacement->backed_up) rename(replacement->backup, replacement->path);
}

static Replacement plan_replacement(Arena *arena, const char *path, size_t index) {
    const char *stem = arena_format(arena, "%s/.pdac-%ld-%zu", path_folder(arena, path), (long)getpid(), index);
    return (Replacement){
        .path = path, .draft = arena_format(arena, "%s.new", stem), .backup = arena_format(arena, "%s.old", stem)};
}

static const char *give_up(Arena *arena, const Replacement *replacements, size_t count, const char *path, int error) {
    while (count--) undo(&replacements[count]);
    return arena_format(arena, "cannot write `%s`: %s", path, strerror(error));
}

const char *file_write_all(Arena *arena, const OutputFile *files, size_t count) {
    Replacement *replacements = NEW_ARRAY(arena, Replacement, count);
    for (size_t i = 0; i < count; i++) {
        replacements[i] = plan_replacement(arena, files[i].path, i);
        int error = write_draft(arena, &files[i], replacements[i].draft);
        if (error) return give_up(arena, replacements, i + 1, files[i].path, error);
    }
    for (size_t i = 0; i < count; i++) {
        int error = install(&replacements[i]);
        if (error) return give_up(arena, replacements, count, files[i].path, error);
    }
    for (size_t i = 0; i < count; i++)
        if (replacements[i].backed_up) unlink(replacements[i].backup);
    return NULL;
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) return ".";
    return slash == path ? "/" : arena_string(arena, path, (size_t)(slash - path));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_stem(Arena *arena, const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot > name ? arena_string(arena, name, (size_t)(dot - name)) : name;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *path_join(Arena *arena, const char *folder, const char *path) {
    if (path[0] == '/' || !folder[0] || strcmp(folder, ".") == 0) return path;
    return arena_format(arena, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", path);
}

const char *path_tidy(Arena *arena, const char *path) {
    Names parts = {0};
    char *rest = NULL;
    for (char *part = strtok_r(arena_string(arena, path, strlen(path)), "/", &rest); part;
         part = strtok_r(NULL, "/", &rest)) {
        if (strcmp(part, "..") == 0 && parts.count && strcmp(parts.items[parts.count - 1], "..") != 0)
            parts.count--;
        else if (strcmp(part, ".") != 0)
            PUSH(arena, parts, part);
    }
    Text tidy = {.arena = arena};
    if (path[0] == '/') text_char(&tidy, '/');
    for (uint32_t i = 0; i < parts.count; i++) text_format(&tidy, "%s%s", i ? "/" : "", parts.items[i]);
    return tidy.length ? tidy.bytes : ".";
}

const char *path_real(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? arena_string(arena, real, strlen(real)) : NULL;
}
