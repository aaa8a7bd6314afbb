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
enum { GO_ON = -1 };

#define COMMAND(name) extern const Command name;
PDAC_COMMANDS
#undef COMMAND
#define COMMAND(name) &name,
static const Command *const COMMANDS[] = {PDAC_COMMANDS};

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
          "Exit status: 0 good, 1 the files are at fault or cannot be written, 2 wrong usage,\n"
          "3 a proof was left undecided.\n",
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

/* Reading one kind of file as the other would give advice that spoils it. */
static int check_kind(const Invocation *invocation, const char *path) {
    const Command *command = invocation->command;
    if (file_is_folder(path)) return GO_ON;
    if (command->reads == PATHS_TABLES && path_has_extension(path, ".scn"))
        return usage_error(invocation, "`%s` is a scenario, not tables; `pdac test` or `pdac run` plays it", path);
    if (command->reads == PATHS_SCENARIOS && path_has_extension(path, ".xml"))
        return usage_error(invocation, "`%s` is tables, not a scenario; name a .scn file that plays them", path);
    return GO_ON;
}

/* `word` is the last that getopt_long has finished, which is not the culprit in the middle of `-xy`. */
static int refuse_option(const Invocation *invocation, const char *word) {
    const Command *command = invocation->command;
    if (optopt >= FIRST_OPTION)
        return usage_error(invocation, "--%s takes no value", command->options[optopt - FIRST_OPTION].name);
    if (optopt && optopt != 'h')
        word = arena_format(invocation->arena, "-%c", optopt > ' ' && optopt <= '~' ? optopt : '?');
    return usage_error(invocation, "`%s` has no option `%s`", command->name, word);
}

static int check_arguments(const Invocation *invocation) {
    const Command *command = invocation->command;
    if (invocation->paths.count < command->least_paths) return usage_error(invocation, "a file is missing");
    if (invocation->paths.count > command->most_paths)
        return usage_error(invocation, "`%s` is one argument too many", invocation->paths.items[command->most_paths]);
    EACH (const char, path, invocation->paths)
        if (check_kind(invocation, path) != GO_ON) return EXIT_USAGE;
    for (const Option *known = command->options; known < command->options + MOST_OPTIONS; known++)
        if (known->kind == OPTION_REQUIRED && !option(invocation, known->name))
            return strcmp(known->name, "output") == 0 ? usage_error(invocation, "-o DIR is missing")
                                                      : usage_error(invocation, "--%s is missing", known->name);
    return GO_ON;
}

/* Gives GO_ON, or an exit status if the command is not to run. */
static int read_arguments(Invocation *invocation, int count, char **arguments) {
    const Option *known = invocation->command->options;
    struct option options[MOST_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    /* The leading `-` keeps paths and options in any order, and the `:` leaves the messages to us. */
    const char *letters = "-:h";
    for (int i = 0; i < MOST_OPTIONS && known[i].name; i++) {
        options[i + 1] = (struct option){known[i].name, known[i].kind == OPTION_FLAG ? no_argument : required_argument,
                                         NULL, FIRST_OPTION + i};
        if (strcmp(known[i].name, "output") == 0) letters = "-:ho:";
    }
    for (int found; (found = getopt_long(count, arguments, letters, options, NULL)) != -1;) {
        const char *name = found >= FIRST_OPTION ? known[found - FIRST_OPTION].name : "output";
        if (found == 'h') return print_help(invocation->command);
        if (found == '?') return refuse_option(invocation, arguments[optind - 1]);
        if (found == ':') return usage_error(invocation, "`%s` needs a value", arguments[optind - 1]);
        if (found == 1)
            PUSH(invocation->arena, invocation->paths, optarg);
        else if (optarg && !*optarg)
            return usage_error(invocation, "--%s needs a value", name);
        else
            map_put(invocation->arena, &invocation->options, name, optarg ? optarg : "");
    }
    while (optind < count) PUSH(invocation->arena, invocation->paths, arguments[optind++]);
    return check_arguments(invocation);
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
    return status != GO_ON ? status : invocation->command->run(invocation);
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
