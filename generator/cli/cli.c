#include "cli/cli.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

const char *option(const Invocation *invocation, const char *name) {
    return map_get(&invocation->options, name);
}

bool whole_option(const Invocation *invocation, const char *name, uint64_t least, uint64_t most, uint64_t *value) {
    const char *text = option(invocation, name);
    if (!text) return true;
    errno = 0;
    *value = strtoull(text, NULL, 10);
    if (!errno && !text[strspn(text, "0123456789")] && *value >= least && *value <= most) return true;
    usage_error(invocation, "--%s is a whole number from %" PRIu64 " to %" PRIu64 ", not `%s`", name, least, most,
                text);
    return false;
}

bool either_option(const Invocation *invocation, const char *name, const char *usual, const char *other,
                   bool *is_other) {
    const char *text = option(invocation, name);
    *is_other = text && strcmp(text, other) == 0;
    if (!text || *is_other || strcmp(text, usual) == 0) return true;
    usage_error(invocation, "--%s is `%s` or `%s`, not `%s`", name, usual, other, text);
    return false;
}

const char *find_beside(Arena *arena, const char *relative) {
    const char *program = path_real(arena, "/proc/self/exe");
    return program ? path_real(arena, path_join(arena, path_folder(arena, program), relative)) : NULL;
}

const char *find_folder(Arena *arena, const char *installed, const char *in_source) {
    const char *folder = find_beside(arena, installed);
    return folder ? folder : path_join(arena, PDAC_SOURCE_DIR, in_source);
}

int usage_error(const Invocation *invocation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("pdac: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    const Command *command = invocation->command;
    if (command)
        fprintf(stderr, "\nusage: pdac %s %s\nSee `pdac %s --help`.\n", command->name, command->usage, command->name);
    else
        fputs("\nSee `pdac --help`.\n", stderr);
    return EXIT_USAGE;
}

int failure(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("pdac: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return EXIT_FAULTY;
}

Model *load_tables(const Invocation *invocation) {
    Diagnostics *diagnostics = NEW(invocation->arena, Diagnostics);
    *diagnostics = (Diagnostics){.arena = invocation->arena, .warnings_are_errors = option(invocation, "werror")};
    Model *model = check_file(diagnostics, invocation->paths.items[0], &invocation->parsing);
    diagnostics_print(diagnostics, stderr);
    return model;
}

const Scenario *load_scenario(const Invocation *invocation, ParseOptions parsing) {
    Diagnostics diagnostics = {.arena = invocation->arena};
    Shelf shelf = {.arena = invocation->arena, .options = parsing};
    const Scenario *scenario = scenario_read(&diagnostics, &shelf, invocation->paths.items[0]);
    diagnostics_print(&diagnostics, stderr);
    return scenario;
}
