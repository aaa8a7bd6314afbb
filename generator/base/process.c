/* The program's three streams are unnamed temporary files, not pipes, so neither side can block on the other. */
#include "base/process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum { STREAMS = 3, POLL_NANOSECONDS = 1000 * 1000 };

static int open_streams(const Process *process, FILE *streams[STREAMS]) {
    for (int i = 0; i < STREAMS; i++) {
        streams[i] = tmpfile();
        if (!streams[i]) return errno ? errno : EIO;
    }
    FILE *input = streams[STDIN_FILENO];
    if (process->input && fwrite(process->input, 1, process->input_size, input) != process->input_size) return errno;
    return fflush(input) == 0 && fseek(input, 0, SEEK_SET) == 0 ? 0 : errno;
}

static int start(const Process *process, FILE *streams[STREAMS], pid_t *child) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    for (int i = 0; i < STREAMS && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    if (!error)
        error = posix_spawnp(child, process->arguments[0], &actions, NULL, (char *const *)process->arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int64_t milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static ProcessResult await_end(pid_t child, unsigned milliseconds) {
    int64_t deadline = milliseconds_now() + milliseconds;
    bool killed = false;
    int status = 0;
    for (pid_t ended = 0; ended != child;) {
        ended = waitpid(child, &status, milliseconds && !killed ? WNOHANG : 0);
        if (ended < 0 && errno != EINTR) return (ProcessResult){.end = PROCESS_NOT_STARTED, .status = errno};
        if (ended != 0) continue;
        if (milliseconds_now() >= deadline) killed = kill(child, SIGKILL) == 0;
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
    if (WIFEXITED(status)) return (ProcessResult){.end = PROCESS_EXITED, .status = WEXITSTATUS(status)};
    return (ProcessResult){.end = killed ? PROCESS_TIMED_OUT : PROCESS_SIGNALLED, .status = WTERMSIG(status)};
}

static const char *describe_failure(Arena *arena, const Process *process, const ProcessResult *result) {
    const char *program = process->arguments[0];
    int status = result->status;
    switch (result->end) {
    case PROCESS_EXITED: return status ? arena_format(arena, "%s failed with status %d", program, status) : NULL;
    case PROCESS_SIGNALLED: return arena_format(arena, "%s was ended by signal %d", program, status);
    case PROCESS_TIMED_OUT: return arena_format(arena, "%s took over %g s", program, process->milliseconds / 1000.0);
    case PROCESS_NOT_STARTED: break;
    }
    if (status == ENOENT) return arena_format(arena, "%s is not installed", program);
    return arena_format(arena, "cannot run %s: %s", program, strerror(status));
}

static bool read_back(Arena *arena, FILE *stream, FileBytes *content) {
    *content = (FileBytes){"", 0};
    return stream && fseek(stream, 0, SEEK_SET) == 0 && file_read_stream(arena, stream, SIZE_MAX, content) == 0;
}

ProcessResult process_run(Arena *arena, const Process *process) {
    FILE *streams[STREAMS] = {0};
    pid_t child = 0;
    int error = open_streams(process, streams);
    if (!error) error = start(process, streams, &child);
    ProcessResult result = {.end = PROCESS_NOT_STARTED, .status = error};
    if (!error) result = await_end(child, process->milliseconds);
    result.failure = describe_failure(arena, process, &result);
    read_back(arena, streams[STDERR_FILENO], &result.errors);
    if (!read_back(arena, streams[STDOUT_FILENO], &result.output) && !result.failure)
        result.failure = arena_format(arena, "cannot read the output of %s", process->arguments[0]);
    for (int i = 0; i < STREAMS; i++)
        if (streams[i]) fclose(streams[i]);
    return result;
}
