/* What the commands share. A file NAME_command.c that defines `NAME_command` is a command; the build lists them. */
#pragma once
#include "check/check.h"
#include "scenario/scenario.h"

enum { EXIT_GOOD, EXIT_FAULTY, EXIT_USAGE, EXIT_UNDECIDED };
enum { MOST_OPTIONS = 8 };

typedef enum OptionKind { OPTION_FLAG, OPTION_VALUE, OPTION_REQUIRED } OptionKind;

typedef enum PathKind { PATHS_OTHER, PATHS_TABLES, PATHS_SCENARIOS } PathKind;

/* The one called "output" is also -o. */
typedef struct Option {
    const char *name;
    OptionKind kind;
} Option;

typedef struct Invocation {
    Arena *arena;
    const struct Command *command;
    Names paths;
    Map options;
    ParseOptions parsing;
    const char *headers; /* the folder that holds pda/ */
} Invocation;

typedef struct Command {
    const char *name, *usage, *summary, *help;
    PathKind reads;
    uint32_t least_paths, most_paths;
    Option options[MOST_OPTIONS];
    int (*run)(const Invocation *invocation);
} Command;

/* NULL if it was not given; "" for a flag. */
const char *option(const Invocation *invocation, const char *name);
/* Leaves `value` alone if the option was not given. False, after a usage error, if it is no whole number in range. */
bool whole_option(const Invocation *invocation, const char *name, uint64_t least, uint64_t most, uint64_t *value);
/* Sets whether the option is `other`, and not its default, `usual`. False, after a usage error, if it is neither. */
bool either_option(const Invocation *invocation, const char *name, const char *usual, const char *other,
                   bool *is_other);
/* Each prints its message, and gives the exit status. */
int usage_error(const Invocation *invocation, const char *format, ...) __attribute__((format(printf, 2, 3)));
int failure(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Checks the first path and prints what it finds. NULL if there were errors. */
Model *load_tables(const Invocation *invocation);
/* The same for a scenario and its tables. */
const Scenario *load_scenario(const Invocation *invocation, ParseOptions parsing);
/* A path relative to the folder of the running pdac. NULL if nothing is there. */
const char *find_beside(Arena *arena, const char *relative);
/* Beside an installed pdac, relative to its folder; or else in the source tree that it was built from. */
const char *find_folder(Arena *arena, const char *installed, const char *in_source);
