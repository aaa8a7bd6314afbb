/* Watches the tables' files, and has pdac compile them in the background when one is saved. */
#ifndef RELOAD_H
#define RELOAD_H

#include <limits.h>
#include <sys/types.h>

#include "pda/pda.h"

typedef struct Reloader {
    const char *file;
    char folder[PATH_MAX]; /* for what pdac writes */
    pid_t pdac;            /* 0 unless it is running */
    int64_t started;       /* by the files' clock, in nanoseconds */
    char *sources;         /* the rules that `pdac gen` writes for Make */
    uint64_t stamp;        /* of those files' times and sizes */
    double next_look;
    char error[1024]; /* "" while the tables are sound */
} Reloader;

void reloader_open(Reloader *reloader, const char *file);
void reloader_close(Reloader *reloader);
/* Never waits. Gives new tables, which are then the caller's, or NULL. The first are the files as it found them. */
const pda_tables *reloader_poll(Reloader *reloader, double now);
/* Compiles them once, and waits. Says why, if it gives NULL. */
const pda_tables *compile_tables(const char *file);

#endif
