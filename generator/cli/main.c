/* pdac: reads the command line, and hands it to a command. */
#include <errno.h>
#include <getopt.h>
#include <string.h>

#include "base/file.h"
#include "base/nearest.h"
#include "cli/cli.h"
#include "pda/pda.h"

/* Above every letter that getopt_long can give. */
enum { FIRST_OPTION = 256 };

static const Command *const COMMANDS[] = {&CHECK_COMMAND, &GEN_COMMAND, &VIZ_COMMAND, &RUN_COMMAND, &TEST_COMMAND};

#define OPTION(name, spelling, value) {spelling, value##_argument, NULL, FIRST_OPTION + OPTION_##name},
static const struct option OPTIONS[] = {CLI_OPTIONS(OPTION){"help", no_argument, NULL, 'h'}, {0}};
#undef OPTION

static void print_overview(FILE *out) {
    fputs("pdac checks, compiles, draws and tests Pushdown's tables.\n\nusage: pdac COMMAND ...\n\n", out);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        fprintf(out, "  %-7s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\nexamples:\n"
          "  pdac check hero.xml\n"
          "  pdac gen hero.xml -o build\n"
          "  pdac viz hero.xml -o diagrams\n"
          "  pdac run fireball.scn\n"
          "  pdac test tables --native\n\n"
          "`pdac COMMAND --help` says more, and `pdac --version` gives the version.\n"
          "Exit status: 0 good, 1 the tables or a scenario are at fault, 2 wrong usage.\n",
          out);
}

static int print_help(const Command *command) {
    printf("usage: pdac %s %s\n\n%s", command->name, command->usage, command->help);
    return EXIT_GOOD;
}

static const Command *find_command(const Invocation *invocation, const char *name) {
    Names names = {0};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(COMMANDS[i]->name, name) == 0) return COMMANDS[i];
        PUSH(invocation->arena, names, COMMANDS[i]->name);
    }
    const char *meant = nearest_name(name, names).name;
    usage_error(invocation, "there is no command `%s`%s", name,
                meant ? arena_format(invocation->arena, "; did you mean `%s`?", meant) : "");
    return NULL;
}

/* Beside an installed pdac, or else in the source tree that it was built from. */
static const char *find_folder(Arena *arena, const char *installed, const char *in_source) {
    const char *program = path_real(arena, "/proc/self/exe");
    const char *folder = program ? path_real(arena, path_join(arena, path_folder(arena, program), installed)) : NULL;
    return folder ? folder : path_join(arena, PDAC_SOURCE_DIR, in_source);
}

/* Gives an exit status if the command is not to run, else -1. */
static int read_arguments(Invocation *invocation, int count, char **arguments) {
    const Command *command = invocation->command;
    /* The leading `-` keeps paths and options in any order, and the `:` leaves the messages to us. */
    for (int found; (found = getopt_long(count, arguments, "-:ho:", OPTIONS, NULL)) != -1;) {
        int option = found == 'o' ? OPTION_OUTPUT : found - FIRST_OPTION;
        if (found == 'h') return print_help(command);
        if (found == ':') return usage_error(invocation, "`%s` needs a value", arguments[optind - 1]);
        if (found == '?') return usage_error(invocation, "there is no option `%s`", arguments[optind - 1]);
        if (found == 1)
            PUSH(invocation->arena, invocation->paths, optarg);
        else if (!(command->options >> option & 1))
            return usage_error(invocation, "`%s` has no option --%s", command->name, OPTIONS[option].name);
        else if (optarg && !*optarg)
            return usage_error(invocation, "--%s needs a value", OPTIONS[option].name);
        else
            invocation->options[option] = optarg ? optarg : "";
    }
    while (optind < count) PUSH(invocation->arena, invocation->paths, arguments[optind++]);
    if (invocation->paths.count < command->least_paths) return usage_error(invocation, "a file is missing");
    if (invocation->paths.count > command->most_paths)
        return usage_error(invocation, "`%s` is one file too many", invocation->paths.items[command->most_paths]);
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (command->required >> option & 1 && !invocation->options[option])
            return usage_error(invocation, "%s%s is missing", option == OPTION_OUTPUT ? "-o" : "--",
                               option == OPTION_OUTPUT ? " DIR" : OPTIONS[option].name);
    return -1;
}

static int dispatch(Invocation *invocation, int count, char **arguments) {
    const char *first = count > 1 ? arguments[1] : "";
    bool asks_help = strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    if (strcmp(first, "--version") == 0) return puts("pdac " PDA_VERSION) < 0;
    if (count < 2 || (asks_help && count == 2)) {
        print_overview(asks_help ? stdout : stderr);
        return asks_help ? EXIT_GOOD : EXIT_USAGE;
    }
    invocation->command = find_command(invocation, arguments[1 + asks_help]);
    if (!invocation->command) return EXIT_USAGE;
    int status = asks_help ? print_help(invocation->command) : read_arguments(invocation, count - 1, arguments + 1);
    return status >= 0 ? status : invocation->command->run(invocation);
}

int main(int count, char **arguments) {
    Arena arena = {0};
    Invocation invocation = {.arena = &arena};
    invocation.parsing.library = find_folder(&arena, "../share/pushdown/std", "tables/common");
    invocation.headers = path_folder(&arena, find_folder(&arena, "../include/pda", "runtime/include/pda"));
    int status = dispatch(&invocation, count, arguments);
    arena_free(&arena);
    return fflush(stdout) || ferror(stdout) ? failure("cannot write the output: %s", strerror(errno)) : status;
}
