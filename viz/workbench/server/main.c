/* pdac-studio: the workbench's server. `pdac studio` reads the command line, and starts this with what it found. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "http.h"
#include "workspace.h"

static int serve(const Setup *setup, uint16_t port) {
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &endings, NULL);
    Server server;
    if (!server_open(&server, setup, port)) {
        fprintf(stderr, "pdac: cannot listen on 127.0.0.1:%u: %s\n", port, strerror(errno));
        return 1;
    }
    printf("Open http://127.0.0.1:%u%s\nIt may change files under %s. Ctrl-C ends it.\n", server.port, server.prefix,
           setup->folder);
    fflush(stdout);
    int received = 0;
    sigwait(&endings, &received);
    /* Stopping in good order would wait for a proof to end. Workers leave when their sockets close. */
    _exit(0);
}

int main(int count, char **arguments) {
    if (count != 6) {
        fputs("Start the workbench with `pdac studio FILE`.\n", stderr);
        return 2;
    }
    const Setup setup = {arguments[1], arguments[2], arguments[3], arguments[4]};
    if (strcmp(arguments[5], WORKER_FLAG) == 0) return worker_serve(&setup);
    if (!path_is_inside(setup.folder, setup.file)) {
        fprintf(stderr, "pdac: `%s` is not under `%s`\n", setup.file, setup.folder);
        return 2;
    }
    if (file_kind(setup.file) == FILE_OTHER) {
        fprintf(stderr, "pdac: `%s` is not tables (.xml), a scenario (.scn) or a recording (" RECORDING_EXTENSION ")\n",
                setup.file);
        return 2;
    }
    return serve(&setup, (uint16_t)strtoul(arguments[5], NULL, 10));
}
