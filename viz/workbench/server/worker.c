/* A request is two messages, its service's name and its body, and an answer is one. A message is a size and bytes. */
#include "worker.h"

#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "reel.h"

/* A limit counts the worker's own work, so that a busy computer does not trip it. One that only waits has longer. */
enum { WAITING_FACTOR = 20 };

extern char **environ;

static bool send_all(int socket, const void *bytes, size_t size) {
    for (const char *at = bytes, *end = at + size; at < end;) {
        ssize_t sent = send(socket, at, (size_t)(end - at), MSG_NOSIGNAL);
        if (sent <= 0) return false;
        at += sent;
    }
    return true;
}

static bool receive_all(int socket, void *bytes, size_t size) {
    for (char *at = bytes, *end = at + size; at < end;) {
        ssize_t received = recv(socket, at, (size_t)(end - at), 0);
        if (received <= 0) return false;
        at += received;
    }
    return true;
}

static bool send_message(int socket, const char *bytes, size_t size) {
    return send_all(socket, &size, sizeof size) && send_all(socket, bytes, size);
}

/* Ends in a NUL. NULL if the other side has gone. */
static char *receive_message(int socket) {
    size_t size = 0;
    char *bytes = receive_all(socket, &size, sizeof size) ? calloc(size + 1, 1) : NULL;
    if (bytes && receive_all(socket, bytes, size)) return bytes;
    free(bytes);
    return NULL;
}

static char *take_text(json_t *answer) {
    if (!answer) answer = refusal("the answer holds text that is not UTF-8, such as a file's name");
    char *text = json_dumps(answer, JSON_COMPACT);
    json_decref(answer);
    return text;
}

static bool start(Worker *worker, const Setup *setup) {
    const char *arguments[] = {"pdac-studio", setup->file, setup->folder, setup->library,
                               setup->page,   WORKER_FLAG, NULL};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)) return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    pid_t process = 0;
    int error = posix_spawn(&process, "/proc/self/exe", &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error) close(ends[0]);
    worker->process = error ? 0 : process;
    worker->socket = ends[0];
    return !error;
}

static json_t *bury(Worker *worker, const Service *service) {
    int status = 0;
    close(worker->socket);
    waitpid(worker->process, &status, 0);
    worker->process = 0;
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM))
        return refusal(
            "Stopped after %u seconds. Look for a loop in the tables, such as inputs that each send several more.",
            service->seconds);
    return refusal("The engine stopped unexpectedly; the terminal may say why. Your text is safe.");
}

static char *exchange(Worker *worker, const Service *service, const char *body, size_t size) {
    bool sent =
        send_message(worker->socket, service->name, strlen(service->name)) && send_message(worker->socket, body, size);
    char *answer = sent ? receive_message(worker->socket) : NULL;
    return answer ? answer : take_text(bury(worker, service));
}

char *worker_ask(Worker *worker, const Setup *setup, const Service *service, const char *body, size_t size) {
    pthread_mutex_lock(&worker->lock);
    char *answer = worker->process || start(worker, setup) ? exchange(worker, service, body, size)
                                                           : take_text(refusal("cannot start another process"));
    pthread_mutex_unlock(&worker->lock);
    return answer;
}

/* Either signal ends the process. 0 lifts the limit. */
static void set_limit(unsigned seconds) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
    alarm(seconds * WAITING_FACTOR);
}

static char *answer(const Setup *setup, Reel **reel, const Service *service, const char *body) {
    Arena arena = {0};
    Request request = {&arena, setup, json_loads(body, 0, NULL), reel};
    set_limit(service->seconds);
    char *text =
        take_text(json_is_object(request.body) ? service->answer(&request) : refusal("a request is a JSON object"));
    set_limit(0);
    json_decref(request.body);
    arena_free(&arena);
    return text;
}

int worker_serve(const Setup *setup) {
    /* The server blocks the signals that it waits for, and a new process inherits that. */
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    Reel *reel = NULL;
    for (bool serving = true; serving;) {
        char *name = receive_message(STDIN_FILENO), *body = name ? receive_message(STDIN_FILENO) : NULL;
        const Service *service = body ? service_find(name) : NULL;
        char *text = service ? answer(setup, &reel, service, body) : NULL;
        serving = text && send_message(STDIN_FILENO, text, strlen(text));
        free(name);
        free(body);
        free(text);
    }
    reel_close(reel);
    return 0;
}
