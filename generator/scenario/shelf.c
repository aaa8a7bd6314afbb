#include "scenario/shelf.h"

#include "base/file.h"
#include "bytecode/bytecode.h"

static void compile(Diagnostics *diagnostics, Tables *tables) {
    tables->program = lower(tables->model);
    tables->bytecode = bytecode_tables(tables->program);
    if (tables->bytecode) return;
    report(diagnostics, CODE_LIMIT, (Span){tables->model->sources.items[0], 0, 0},
           "one list of actions names too many values at once");
    tables->model = NULL;
}

Tables *shelf_take(Shelf *shelf, Diagnostics *diagnostics, const char *path) {
    const char *identity = shelf->options.read ? path : path_real(shelf->arena, path);
    if (!identity) return NULL;
    Tables *tables = map_get(&shelf->tables, identity);
    if (tables) return tables;
    tables = NEW(shelf->arena, Tables);
    map_put(shelf->arena, &shelf->tables, identity, tables);
    Diagnostics own = {.arena = shelf->arena};
    tables->path = path;
    tables->model = check_file(&own, path, &shelf->options);
    if (tables->model) compile(&own, tables);
    EACH (Diagnostic, diagnostic, own.all)
        if (diagnostic->severity == SEVERITY_ERROR) PUSH(shelf->arena, diagnostics->all, diagnostic);
    diagnostics->errors += own.errors;
    return tables;
}
