/* What the page can ask for. A request and its answer are JSON objects; src/protocol.ts gives their shapes. */
#pragma once
#include <jansson.h>

#include "check/check.h"

/* All absolute. The first two are free of links. */
typedef struct Setup {
    const char *file, *folder, *library, *page;
} Setup;

typedef struct Request {
    Arena *arena; /* freed once it is answered */
    const Setup *setup;
    json_t *body;
    struct Reel **reel; /* what its worker keeps between requests */
} Request;

/* Each has a worker of its own, so that a long proof does not hold up typing. */
typedef enum Desk { DESK_EDIT, DESK_DRAW, DESK_PLAY, DESK_TRIAL, DESK_COUNT } Desk;

typedef struct Service {
    const char *name;
    json_t *(*answer)(const Request *request);
    Desk desk;
    unsigned seconds; /* its time limit */
} Service;

/* NULL if there is none of that name. */
const Service *service_find(const char *name);

json_t *answer_files(const Request *request);
json_t *answer_read(const Request *request);
json_t *answer_save(const Request *request);
json_t *answer_vocabulary(const Request *request);
json_t *answer_check(const Request *request);
json_t *answer_diagram(const Request *request);
json_t *answer_rename(const Request *request);
json_t *answer_load(const Request *request);
json_t *answer_transcribe(const Request *request);
json_t *answer_view(const Request *request);
json_t *answer_history(const Request *request);
json_t *answer_expectations(const Request *request);
json_t *answer_test(const Request *request);
json_t *answer_prove(const Request *request);

/* A missing member, or one of another type, is "" or 0. */
const char *member_text(const json_t *object, const char *name);
uint32_t member_count(const json_t *object, const char *name);

json_t *refusal(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* {file, line, column}, or null for nowhere. */
json_t *place_json(Arena *arena, Span span);
json_t *diagnostics_json(const Diagnostics *diagnostics);
