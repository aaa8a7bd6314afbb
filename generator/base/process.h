/* Runs another program, with no shell between, so that arguments stay text. */
#pragma once
#include "base/file.h"

typedef struct Process {
    const char *const *arguments; /* the program, looked up in PATH, then its arguments, then NULL */
    const char *input;            /* its standard input; may be NULL */
    size_t input_size;
    unsigned milliseconds; /* it is killed after this long; 0 is no limit */
} Process;

typedef enum ProcessEnd {
    PROCESS_EXITED,      /* `status` is its exit status */
    PROCESS_SIGNALLED,   /* `status` is the signal */
    PROCESS_TIMED_OUT,   /* it was killed */
    PROCESS_NOT_STARTED, /* `status` is an errno value: ENOENT if it is not installed */
} ProcessEnd;

typedef struct ProcessResult {
    ProcessEnd end;
    int status;
    FileBytes output, errors; /* its standard output and standard error; their bytes are never NULL */
    const char *failure;      /* NULL if it exited with 0, else a sentence such as "dot is not installed" */
} ProcessResult;

ProcessResult process_run(Arena *arena, const Process *process);
