#include "scenario/native.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"
#include "emit/emit.h"

/* Like Make, it takes $CC as a command with arguments. */
static Names compiler_command(Arena *arena) {
    const char *command = getenv("CC");
    Names words = {0};
    for (const char *at = command ? command : ""; *(at += strspn(at, " \t")); at += strcspn(at, " \t"))
        PUSH(arena, words, arena_string(arena, at, strcspn(at, " \t")));
    if (!words.count) PUSH(arena, words, "cc");
    return words;
}

static const char *compile(const Tables *tables, const char *headers, const char *library) {
    Arena *arena = tables->model->arena;
    Text source = emit_source(tables->program, "native");
    Names command = compiler_command(arena);
    const char *const flags[] = {"-std=c11", "-O1",   "-shared", "-fPIC", "-I", headers,
                                 "-o",       library, "-x",      "c",     "-",  NULL};
    for (size_t i = 0; i < COUNT_OF(flags); i++) PUSH(arena, command, flags[i]);
    ProcessResult result = process_run(arena, &(Process){command.items, source.bytes, source.length, 0});
    return result.failure ? arena_format(arena, "%s\n%s", result.failure, result.errors.bytes) : NULL;
}

static void open_library(Tables *tables, const char *library) {
    Arena *arena = tables->model->arena;
    tables->native_library = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    if (tables->native_library) tables->native = dlsym(tables->native_library, emit_tables_symbol(arena, "native"));
    if (!tables->native) tables->native_error = arena_format(arena, "%s", dlerror());
}

void native_load(Tables *tables, const char *headers) {
    if (tables->native || tables->native_error) return;
    Arena *arena = tables->model->arena;
    const char *temporary = getenv("TMPDIR");
    char *folder = arena_format(arena, "%s/pdac-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(folder)) {
        tables->native_error = arena_format(arena, "cannot make a folder like %s: %s", folder, strerror(errno));
        return;
    }
    const char *library = path_join(arena, folder, "native.so");
    tables->native_error = compile(tables, headers, library);
    if (!tables->native_error) open_library(tables, library);
    unlink(library);
    rmdir(folder);
}

void native_unload(Shelf *shelf) {
    for (uint32_t i = 0; i < shelf->tables.entries.count; i++) {
        const Tables *tables = shelf->tables.entries.items[i].value;
        if (tables->native_library) dlclose(tables->native_library);
    }
}
