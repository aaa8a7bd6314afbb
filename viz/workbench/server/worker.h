/* Every request is answered in another process, under a time limit. Tables that run away, or use up the memory, cost
 * only that process, and the next request starts a new one. */
#pragma once
#include <pthread.h>
#include <sys/types.h>

#include "request.h"

#define WORKER_FLAG "--worker"

typedef struct Worker {
    pthread_mutex_t lock;
    pid_t process; /* 0 while there is none */
    int socket;
} Worker;

/* The answer as JSON text, to be freed; NULL only without memory. Safe on several threads. */
char *worker_ask(Worker *worker, const Setup *setup, const Service *service, const char *body, size_t size);
/* The other side: answers on its standard input until that is closed. */
int worker_serve(const Setup *setup);
