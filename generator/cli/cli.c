#include "cli/cli.h"

#include <stdarg.h>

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
    *diagnostics = (Diagnostics){.arena = invocation->arena, .warnings_are_errors = invocation->options[OPTION_WERROR]};
    Model *model = check_file(diagnostics, invocation->paths.items[0], &invocation->parsing);
    diagnostics_print(diagnostics, stderr);
    return model;
}
