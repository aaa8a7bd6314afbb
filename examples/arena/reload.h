/* Watches the tables' files, and has pdac compile them in the background when one is saved. */
#ifndef RELOAD_H
#define RELOAD_H

#include <limits.h>
#include <sys/types.h>

#include "pda/pda.h"

typedef enum ReloadStep { RELOAD_IDLE, RELOAD_LISTING, RELOAD_COMPILING } ReloadStep;

typedef struct Reloader {
    const char *file;
    char folder[PATH_MAX]; /* for what pdac writes */
    ReloadStep step;
    pid_t pdac;
    char *sources;  /* the list that `pdac gen` writes for Make */
    uint64_t stamp; /* of their times and sizes */
    double next_look;
    char error[1024]; /* "" while the tables are sound */
} Reloader;

void reloader_open(Reloader *reloader, const char *file);
void reloader_close(Reloader *reloader);
/* Never waits. Gives new tables, which are then the caller's, or NULL. The first are the files as it found them. */
const pda_tables *reloader_poll(Reloader *reloader, double now);

#endif
