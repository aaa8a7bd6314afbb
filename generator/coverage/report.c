/* Coverage as lines for a terminal, as lcov for editors and CI, and as a page that leads to coloured diagrams. */
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "coverage/counts.h"
#include "diagram/diagram.h"
#include "diagram/markup.h"

typedef struct Share {
    uint32_t hit, all;
} Share;

typedef struct Totals {
    Share states, transitions;
} Totals;

static const CoveredFile *file_at(const Coverage *coverage, uint32_t index) {
    return coverage->files.entries.items[index].value;
}

static const CoveredModel *model_at(const Coverage *coverage, uint32_t index) {
    return coverage->models.entries.items[index].value;
}

static void share_add(Share *share, uint64_t hits) {
    share->hit += hits > 0;
    share->all++;
}

static Totals add_totals(Totals totals, const CoveredFile *file) {
    EACH (Spot, spot, file->spots) share_add(spot->state ? &totals.states : &totals.transitions, spot->hits);
    return totals;
}

/* Rounded down, so that only all is 100%. */
static const char *share_text(Arena *arena, Share share, const char *what) {
    enum { PERCENT = 100 };
    uint64_t percent = share.all ? (uint64_t)share.hit * PERCENT / share.all : PERCENT;
    return arena_format(arena, "%u of %u %s (%" PRIu64 "%%)", share.hit, share.all, what, percent);
}

/* ---- Text ---- */

static void add_miss(Text *text, const CoveredFile *file, const Spot *spot) {
    text_format(text, "%s:%u:%u: ", path_tidy(text->arena, file->source->path), span_line(spot->span),
                span_column(spot->span));
    if (spot->state)
        text_format(text, "the state `%s` is never entered\n", spot->state->path);
    else
        text_add(text, "this transition never fires\n");
}

static const char *summary(const Coverage *coverage) {
    Text text = {.arena = coverage->arena};
    Totals totals = {0};
    for (uint32_t i = 0; i < coverage->files.entries.count; i++) {
        const CoveredFile *file = file_at(coverage, i);
        totals = add_totals(totals, file);
        EACH (Spot, spot, file->spots)
            if (!spot->hits) add_miss(&text, file, spot);
    }
    text_format(&text, "covered %s and %s\n", share_text(text.arena, totals.states, "states"),
                share_text(text.arena, totals.transitions, "transitions"));
    return text_string(&text);
}

void coverage_print(const Coverage *coverage, FILE *out) {
    fputs(summary(coverage), out);
}

/* ---- lcov: a state is a function, and a transition a branch ---- */

/* A line counts as often as the least exercised thing on it. */
static void add_lcov_lines(Text *text, const CoveredFile *file) {
    Share lines = {0};
    for (uint32_t i = 0; i < file->spots.count;) {
        uint32_t line = span_line(file->spots.items[i]->span);
        uint64_t least = UINT64_MAX;
        for (; i < file->spots.count && span_line(file->spots.items[i]->span) == line; i++)
            if (file->spots.items[i]->hits < least) least = file->spots.items[i]->hits;
        text_format(text, "DA:%u,%" PRIu64 "\n", line, least);
        share_add(&lines, least);
    }
    text_format(text, "LF:%u\nLH:%u\n", lines.all, lines.hit);
}

static void add_lcov_record(Text *text, const CoveredFile *file) {
    Totals totals = add_totals((Totals){0}, file);
    text_format(text, "TN:\nSF:%s\n", file->real_path);
    EACH (Spot, spot, file->spots)
        if (spot->state) text_format(text, "FN:%u,%s\n", span_line(spot->span), spot->state->full_name);
    EACH (Spot, spot, file->spots)
        if (spot->state) text_format(text, "FNDA:%" PRIu64 ",%s\n", spot->hits, spot->state->full_name);
    text_format(text, "FNF:%u\nFNH:%u\n", totals.states.all, totals.states.hit);
    uint32_t branch = 0;
    EACH (Spot, spot, file->spots)
        if (!spot->state) text_format(text, "BRDA:%u,0,%u,%" PRIu64 "\n", span_line(spot->span), branch++, spot->hits);
    text_format(text, "BRF:%u\nBRH:%u\n", totals.transitions.all, totals.transitions.hit);
    add_lcov_lines(text, file);
    text_add(text, "end_of_record\n");
}

static const char *lcov(const Coverage *coverage) {
    Text text = {.arena = coverage->arena};
    for (uint32_t i = 0; i < coverage->files.entries.count; i++)
        if (file_at(coverage, i)->spots.count) add_lcov_record(&text, file_at(coverage, i));
    return text_string(&text);
}

/* ---- Diagrams ---- */

static bool has_file(const CoveredModel *covered, const CoveredFile *file) {
    for (uint32_t i = 0; i < covered->files.entries.count; i++)
        if (covered->files.entries.items[i].value == file) return true;
    return false;
}

static bool holds_all_of(const CoveredModel *outer, const CoveredModel *inner) {
    for (uint32_t i = 0; i < inner->files.entries.count; i++) {
        const CoveredFile *file = inner->files.entries.items[i].value;
        if (file->spots.count && !has_file(outer, file)) return false;
    }
    return true;
}

/* Tables that others include are drawn with those. Of two that hold the same, the first is drawn. */
static bool is_drawn(const Coverage *coverage, uint32_t index) {
    const CoveredModel *own = model_at(coverage, index);
    for (uint32_t i = 0; i < coverage->models.entries.count; i++) {
        const CoveredModel *other = model_at(coverage, i);
        if (i != index && holds_all_of(other, own) && (i < index || !holds_all_of(own, other))) return false;
    }
    return true;
}

static const uint64_t *hits_of(Arena *arena, Spot *const *spots, uint32_t count) {
    uint64_t *hits = NEW_ARRAY(arena, uint64_t, count + 1);
    for (uint32_t i = 0; i < count; i++) hits[i] = spots[i] ? spots[i]->hits : 0;
    return hits;
}

static bool draw(Arena *arena, const CoveredModel *covered, const char *folder, Text *error) {
    const Model *model = covered->model;
    DiagramOptions options = {hits_of(arena, covered->states, model->states.count + 1),
                              hits_of(arena, covered->transitions, model->transition_count)};
    return diagrams_write(model, folder, &options, error);
}

/* The folders are numbered, since two sets of tables may have one name. */
static bool draw_all(const Coverage *coverage, const char *folder, Text *page, Text *error) {
    Arena *arena = coverage->arena;
    for (uint32_t i = 0, drawn = 0; i < coverage->models.entries.count; i++) {
        if (!is_drawn(coverage, i)) continue;
        const char *name = arena_format(arena, "diagrams-%u", ++drawn);
        if (!draw(arena, model_at(coverage, i), path_join(arena, folder, name), error)) return false;
        text_format(page, "<li><a href=\"%s/index.html\">", name);
        markup_xml(page, path_tidy(arena, model_at(coverage, i)->model->sources.items[0]->path));
        text_add(page, "</a></li>\n");
    }
    return true;
}

static bool write_file(Arena *arena, const char *folder, const char *name, const char *text, Text *error) {
    const char *failure = file_write_all(arena, &(OutputFile){path_join(arena, folder, name), text, strlen(text)}, 1);
    if (failure) text_add(error, failure);
    return !failure;
}

/* lcov comes first, so that a machine without Graphviz still gets it. */
bool coverage_write(const Coverage *coverage, const char *folder, Text *error) {
    Text page = {.arena = coverage->arena};
    if (!write_file(page.arena, folder, "lcov.info", lcov(coverage), error)) return false;
    text_add(&page, "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Coverage</title>\n"
                    "<body style=\"font-family:sans-serif;margin:2em\"><h1>Coverage</h1>\n<h2>Diagrams</h2><ul>\n");
    if (!draw_all(coverage, folder, &page, error)) return false;
    text_add(&page, "</ul>\n<h2>Summary</h2><pre>");
    markup_xml(&page, summary(coverage));
    text_add(&page, "</pre></body></html>\n");
    return write_file(page.arena, folder, "index.html", text_string(&page), error);
}
