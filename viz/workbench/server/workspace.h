/* Which files the workbench may touch, and the text that it sees in them: the page's unsaved text, else the disk's. */
#pragma once
#include "base/file.h"
#include "request.h"
#include "scenario/scenario.h"

#define RECORDING_EXTENSION ".pdr"

typedef enum FileKind { FILE_OTHER, FILE_TABLES, FILE_SCENARIO, FILE_RECORDING } FileKind;

FileKind file_kind(const char *path);
bool path_is_inside(const char *folder, const char *path);
/* Whether it is, or would be, a file of a known kind in the folder, with no link on the way. */
bool workspace_holds(Arena *arena, const Setup *setup, const char *path);
Names workspace_list(Arena *arena, const Setup *setup);

/* Reads tables from `texts`, an object of unsaved text by path, which must last as long as the options are used. */
ParseOptions workspace_options(Arena *arena, const Setup *setup, const json_t *texts);
/* A shelf on the request's `texts`. */
Shelf workspace_shelf(Arena *arena, const Request *request);
/* NULL if it is not the workspace's, or cannot be read. */
const Source *workspace_source(Diagnostics *diagnostics, const Request *request, const char *path);
/* NULL also if it is no scenario, or has errors. */
Scenario *workspace_scenario(Diagnostics *diagnostics, const Request *request, Shelf *shelf, const char *path);
