#include "reload.h"

#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "pda/bytecode.h"
#include "roster.h"

extern char **environ;

enum { PATH_ROOM = PATH_MAX + NAME_MAX + 2 };

static void set_error(Reloader *reloader, const char *error) {
    if (*error && strncmp(error, reloader->error, sizeof reloader->error - 1) != 0) fprintf(stderr, "%s\n", error);
    snprintf(reloader->error, sizeof reloader->error, "%s", error);
}

void reloader_open(Reloader *reloader, const char *file) {
    const char *temporary = getenv("TMPDIR");
    *reloader = (Reloader){.file = file};
    snprintf(reloader->folder, sizeof reloader->folder, "%s/arena-XXXXXX", temporary ? temporary : "/tmp");
    if (mkdtemp(reloader->folder)) return;
    *reloader->folder = 0;
    set_error(reloader, "There is no temporary folder to compile tables in.");
}

void reloader_close(Reloader *reloader) {
    if (reloader->pdac) waitpid(reloader->pdac, NULL, 0);
    free(reloader->sources);
    DIR *folder = opendir(reloader->folder);
    if (!folder) return;
    for (struct dirent *entry; (entry = readdir(folder));) unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(reloader->folder);
}

/* With a 0 after it, for the caller to free; or NULL. */
static char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    struct stat about;
    char *bytes = fstat(fileno(file), &about) == 0 ? calloc(about.st_size + 1, 1) : NULL;
    if (bytes) *size = fread(bytes, 1, about.st_size, file);
    fclose(file);
    return bytes;
}

/* pdac chooses the stem, so its outputs are found by how they end. */
static char *read_output(const Reloader *reloader, const char *ending, size_t *size) {
    char path[PATH_ROOM] = "";
    DIR *folder = opendir(reloader->folder);
    if (!folder) return NULL;
    for (struct dirent *entry; (entry = readdir(folder));) {
        const char *dot = strrchr(entry->d_name, '.');
        if (dot && !strcmp(dot, ending)) snprintf(path, sizeof path, "%s/%s", reloader->folder, entry->d_name);
    }
    closedir(folder);
    return read_file(path, size);
}

/* Reads one name of a Make rule, and gives what follows it. */
static const char *next_name(const char *text, char name[PATH_MAX]) {
    size_t length = 0;
    while (*text == ' ' || *text == '\n' || (text[0] == '\\' && text[1] == '\n')) text++;
    for (; *text && *text != ' ' && *text != '\n'; text++) {
        if ((*text == '\\' || *text == '$') && text[1]) text++;
        if (length < PATH_MAX - 1) name[length++] = *text;
    }
    name[length] = 0;
    return text;
}

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

/* The rules name the output first, and then the sources. `newest` is when the last of those was saved. */
static uint64_t stamp_of(const char *rules, int64_t *newest) {
    uint64_t stamp = 1;
    char name[PATH_MAX];
    *newest = 0;
    for (const char *rest = rules ? next_name(rules, name) : ""; *rest;) {
        struct stat about;
        rest = next_name(rest, name);
        if (stat(name, &about) != 0) continue;
        stamp = stamp * 31 + (uint64_t)nanoseconds(about.st_ctim) + (uint64_t)about.st_size;
        *newest = pda_max(*newest, nanoseconds(about.st_ctim));
    }
    return stamp;
}

static void start_pdac(Reloader *reloader) {
    char log[PATH_ROOM], problem[PATH_ROOM];
    char *words[] = {ARENA_PDAC, "gen", "--bytecode", "-o", reloader->folder, "--", (char *)reloader->file, NULL};
    struct stat about;
    snprintf(log, sizeof log, "%s/pdac.log", reloader->folder);
    int output = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    reloader->started = output >= 0 && fstat(output, &about) == 0 ? nanoseconds(about.st_ctim) : 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    int failure = posix_spawn(&reloader->pdac, ARENA_PDAC, &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (output >= 0) close(output);
    if (!failure) return;
    reloader->pdac = 0;
    snprintf(problem, sizeof problem, "%s: %s", ARENA_PDAC, strerror(failure));
    set_error(reloader, problem);
}

/* A reload would drop what the tables lack from the world, and putting it back in the file would not bring it back. */
static const pda_tables *load_playable(Reloader *reloader, const char *bytes, size_t size) {
    const pda_tables *tables = NULL;
    pda_status status = pda_load_tables(bytes, size, NULL, &tables);
    const char *missing = tables ? missing_part(tables) : NULL;
    if (!missing) {
        set_error(reloader, status == PDA_OK ? "" : pda_status_message(status));
        return tables;
    }
    char problem[sizeof reloader->error];
    snprintf(problem, sizeof problem,
             "%s: there is no `%s`, which the game needs. Is it renamed, or its file not included?", reloader->file,
             missing);
    set_error(reloader, problem);
    pda_unload_tables(tables);
    return NULL;
}

static const pda_tables *load_output(Reloader *reloader) {
    size_t size = 0;
    int64_t newest;
    free(reloader->sources);
    reloader->sources = read_output(reloader, ".d", &size);
    reloader->stamp = stamp_of(reloader->sources, &newest);
    /* A file that was saved while pdac ran may have been read as it was before. */
    if (newest >= reloader->started) reloader->stamp = 0;

    char *bytes = read_output(reloader, ".pda", &size);
    const pda_tables *tables = load_playable(reloader, bytes, size);
    free(bytes);
    return tables;
}

static const pda_tables *await_pdac(Reloader *reloader, int how) {
    int status = 1;
    if (waitpid(reloader->pdac, &status, how) == 0) return NULL;
    reloader->pdac = 0;
    if (status == 0) return load_output(reloader);
    char *log = read_output(reloader, ".log", &(size_t){0});
    set_error(reloader, log && *log ? log : "pdac failed, and did not say why.");
    free(log);
    return NULL;
}

const pda_tables *reloader_poll(Reloader *reloader, double now) {
    if (reloader->pdac) return await_pdac(reloader, WNOHANG);
    if (!*reloader->folder || now < reloader->next_look) return NULL;
    /* After an error it just tries again, since the fix may be in a file that is not listed yet. */
    reloader->next_look = now + (*reloader->error ? 1 : 0.25);
    if (*reloader->error || stamp_of(reloader->sources, &(int64_t){0}) != reloader->stamp) start_pdac(reloader);
    return NULL;
}

const pda_tables *compile_tables(const char *file) {
    Reloader reloader;
    reloader_open(&reloader, file);
    if (*reloader.folder) start_pdac(&reloader);
    const pda_tables *tables = reloader.pdac ? await_pdac(&reloader, 0) : NULL;
    reloader_close(&reloader);
    return tables;
}
