/* What the generator refuses to go past. The manual's page of limits states the same numbers. */
#pragma once

enum {
    LIMIT_FILE_BYTES = 64 * 1024 * 1024,
    LIMIT_FILES = 4096,
    LIMIT_INCLUDE_NESTING = 64,
    LIMIT_ELEMENT_NESTING = 64,
    LIMIT_SETTINGS = 256,           /* XML attributes in one tag */
    LIMIT_EXPRESSION_NESTING = 200, /* the height of its tree */
    LIMIT_CALL_NESTING = 32,        /* functions, selectors, constants and attributes that read one another */
    LIMIT_CALLS = 10000,            /* that one function or selector makes, with those that they make */
    LIMIT_LETS = 1024,              /* in sight at once */
    LIMIT_NAME_BYTES = 200,
    LIMIT_TEXT_BYTES = 4000, /* one text, label or tooltip; C promises strings of 4,095 */
    LIMIT_STATES = 400000,
    LIMIT_STATE_NESTING = 32,
    LIMIT_CHARACTERS = 60000,
    LIMIT_INHERITANCE = 32,
    LIMIT_INPUTS = 30000,
    LIMIT_ACTIONS = 30000,
    LIMIT_PARAMETERS = 30, /* of an input, action, function, query or selector; also the arguments of a spawn */
    LIMIT_VARIABLES = 30,  /* of a state */
    LIMIT_ATTRIBUTES = 1024,
    LIMIT_COOLDOWNS = 255,
    LIMIT_LIST_SIZE = 1024,
    LIMIT_STACK = 255,
    LIMIT_PENDING = 255,
    LIMIT_MAX_STACKS = 1000000,
    LIMIT_PATTERN_STATES = 4096,
};
