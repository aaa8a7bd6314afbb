/* What the commands share. Each has a file of its own, and a row in main.c. */
#pragma once
#include "check/check.h"

enum { EXIT_GOOD, EXIT_FAULTY, EXIT_USAGE, EXIT_UNDECIDED };

/* X(NAME, its long spelling, whether a value is `required`) */
#define CLI_OPTIONS(X)            \
    X(OUTPUT, "output", required) \
    X(NATIVE, "native", no)       \
    X(WERROR, "werror", no)       \
    X(FORMAT, "format", required)

typedef enum Option {
#define OPTION(name, spelling, value) OPTION_##name,
    CLI_OPTIONS(OPTION)
#undef OPTION
        OPTION_COUNT
} Option;

typedef struct Invocation {
    Arena *arena;
    const struct Command *command;
    Names paths;
    const char *options[OPTION_COUNT]; /* NULL if not given; "" for one that takes no value */
    ParseOptions parsing;
    const char *headers; /* the folder that holds pda/ */
} Invocation;

typedef struct Command {
    const char *name, *usage, *summary, *help;
    uint32_t least_paths, most_paths;
    uint32_t options, required; /* a bit for each Option */
    int (*run)(const Invocation *invocation);
} Command;

#define BIT(option) (1U << OPTION_##option)

extern const Command CHECK_COMMAND, GEN_COMMAND, VIZ_COMMAND, RUN_COMMAND, TEST_COMMAND;

/* Each prints its message, and gives the exit status. */
int usage_error(const Invocation *invocation, const char *format, ...) __attribute__((format(printf, 2, 3)));
int failure(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Checks the first path and prints what it finds. NULL if there were errors. */
Model *load_tables(const Invocation *invocation);
