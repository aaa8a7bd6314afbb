/* Runs Graphviz. Starting it costs more than a small graph does, so one process takes a batch. If a batch fails, its
 * graphs are tried alone, and one that the layered layout cannot finish is packed with straight arrows instead. */
#include <errno.h>
#include <string.h>

#include "base/process.h"
#include "diagram/diagram.h"

enum { BATCH_BYTES = 256 * 1024, TIME_LIMIT_MILLISECONDS = 20000 };

static const char *const layered[] = {"dot", "-Tsvg", NULL};
static const char *const packed[] = {"dot", "-Tsvg", "-Glayout=osage", "-Gsplines=line", "-Gpack=36", NULL};

/* Gives each diagram its part of the output, if there is a whole part for each. */
static bool share_output(Arena *arena, Diagrams batch, const char *output) {
    static const char closing[] = "</svg>\n";
    EACH (Diagram, diagram, batch) {
        const char *end = strstr(output, closing);
        if (!end) return false;
        end += strlen(closing);
        diagram->svg = arena_string(arena, output, (size_t)(end - output));
        output = end;
    }
    return true;
}

static ProcessResult run_dot(Arena *arena, const char *const *arguments, Diagrams batch) {
    Text input = {.arena = arena};
    EACH (Diagram, diagram, batch) text_add(&input, diagram->dot);
    ProcessResult result =
        process_run(arena, &(Process){arguments, input.bytes, input.length, TIME_LIMIT_MILLISECONDS});
    if (!result.failure && !share_output(arena, batch, result.output.bytes)) result.failure = "dot wrote no picture";
    return result;
}

static void explain(Text *error, const ProcessResult *result, const Diagram *diagram) {
    if (result->end == PROCESS_NOT_STARTED && result->status == ENOENT) {
        text_add(error, "diagrams need Graphviz, and its `dot` is not on the PATH; install the package graphviz");
        return;
    }
    text_format(error, "could not lay out %s: %s", diagram->name, result->failure);
    if (result->errors.size)
        text_format(error, ": %.*s", (int)strcspn(result->errors.bytes, "\n"), result->errors.bytes);
}

static bool lay_out_batch(Arena *arena, Diagrams batch, Text *error) {
    ProcessResult result = run_dot(arena, layered, batch);
    if (result.failure && batch.count > 1) {
        for (uint32_t i = 0; i < batch.count; i++)
            if (!lay_out_batch(arena, (Diagrams){.items = batch.items + i, .count = 1}, error)) return false;
        return true;
    }
    if (result.failure) result = run_dot(arena, packed, batch);
    if (result.failure) explain(error, &result, batch.items[0]);
    return !result.failure;
}

bool diagrams_lay_out(Arena *arena, Diagrams diagrams, Text *error) {
    Diagrams batch = {0};
    size_t bytes = 0;
    EACH (Diagram, diagram, diagrams) {
        if (!diagram->dot || diagram->svg) continue;
        PUSH(arena, batch, diagram);
        bytes += strlen(diagram->dot);
        if (bytes < BATCH_BYTES) continue;
        if (!lay_out_batch(arena, batch, error)) return false;
        batch.count = 0;
        bytes = 0;
    }
    return !batch.count || lay_out_batch(arena, batch, error);
}
