/* A study as a picture, with a panel for each claim and measure: a histogram of its runs or, over a sweep, a bar for
 * each value of the constant. */
#include <string.h>

#include "diagram/markup.h"
#include "diagram/palette.h"
#include "prove/sim.h"

enum { WIDTH = 720, PANEL = 200, LEFT = 72, PLOT_WIDTH = 610, TOP = 52, PLOT_HEIGHT = 110 };
enum { BINS = 24, MOST_LABELS = 12, TITLE_COLUMNS = 84 };

typedef struct Panel {
    Text *out;
    Arena *arena;
    double low, high; /* of the upright axis */
} Panel;

static void write_label(const Panel *panel, double x, double y, const char *anchor, const char *text) {
    text_format(panel->out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
    markup_xml(panel->out, text);
    text_add(panel->out, "</text>\n");
}

static void write_title(const Panel *panel, const Spread *spread, const char *caption) {
    const char *name = spread->is_claim ? spread->name + strcspn(spread->name, " \t") + 1 : spread->name;
    text_add(panel->out, "<g font-size=\"14\" font-weight=\"bold\" fill=\"" COLOUR_INK "\">");
    write_label(panel, LEFT, 22, "start", markup_shorten(panel->arena, name, TITLE_COLUMNS));
    text_add(panel->out, "</g>");
    write_label(panel, LEFT, 39, "start", caption);
}

static double height_of(const Panel *panel, double value) {
    return TOP + PLOT_HEIGHT * (panel->high - value) / (panel->high - panel->low);
}

static const char *amount(const Panel *panel, double value, const char *unit) {
    return arena_format(panel->arena, value > -1000 && value < 1000 ? "%.3g%s" : "%.0f%s", value, unit);
}

static void write_axis(Panel *panel, double low, double high, const char *unit) {
    panel->low = low;
    panel->high = high > low ? high : low + 1;
    for (int i = 0; i <= 2; i++) {
        double value = low + (panel->high - low) * i / 2, y = height_of(panel, value);
        text_format(panel->out, "<path d=\"M%d %.1fh%d\" stroke=\"" COLOUR_RULE "\"/>", LEFT, y, PLOT_WIDTH);
        write_label(panel, LEFT - 6, y + 4, "end", amount(panel, value, unit));
    }
}

static double middle_of(uint32_t place, uint32_t count) {
    return LEFT + PLOT_WIDTH * (place + 0.5) / count;
}

static void write_bar(const Panel *panel, uint32_t place, uint32_t count, double from, double to, const char *fill) {
    double width = 0.8 * PLOT_WIDTH / (count < MOST_LABELS ? MOST_LABELS : count);
    double top = height_of(panel, to), height = height_of(panel, from) - top;
    text_format(panel->out, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>\n",
                middle_of(place, count) - width / 2, top, width, height < 1.5 ? 1.5 : height, fill);
}

static void write_histogram(Panel *panel, const Batch *batch, uint32_t column) {
    Spread spread = spread_of(panel->arena, batch, column);
    const char *when = arena_format(panel->arena, "true in %.1f%% of the runs%s", 100.0 * spread.count / batch->runs,
                                    spread.count ? "; share of runs by when it first was" : "");
    write_title(panel, &spread, spread.is_claim ? when : "share of runs by value");
    if (!spread.count) return;
    double least = spread.sorted[0], range = spread.sorted[spread.count - 1] - least;
    uint32_t bins = range > 0 ? BINS : 1, counts[BINS] = {0}, most = 0;
    for (uint32_t i = 0; i < spread.count; i++) {
        int64_t bin = range > 0 ? pda_min((int64_t)((spread.sorted[i] - least) / range * BINS), BINS - 1) : 0;
        if (++counts[bin] > most) most = counts[bin];
    }
    write_axis(panel, 0, 100.0 * most / batch->runs, "%");
    for (uint32_t bin = 0; bin < bins; bin++)
        if (counts[bin]) write_bar(panel, bin, bins, 0, 100.0 * counts[bin] / batch->runs, COLOUR_BLUE);
    for (int i = 0; i <= 4; i++)
        if (range > 0 || i == 2)
            write_label(panel, LEFT + PLOT_WIDTH * i / 4.0, TOP + PLOT_HEIGHT + 17, "middle",
                        amount(panel, least + range * i / 4, spread.unit));
}

static void write_shares(Panel *panel, const Study *study, const Spread *spreads) {
    write_title(panel, spreads,
                arena_format(panel->arena, "share of runs in which it was true, by %s", study->constant));
    write_axis(panel, 0, 100, "%");
    for (uint32_t i = 0; i < study->batches.count; i++)
        if (spreads[i].count)
            write_bar(panel, i, study->batches.count, 0, 100.0 * spreads[i].count / study->batches.items[i]->runs,
                      COLOUR_BLUE);
}

static void write_ranges(Panel *panel, const Study *study, const Spread *spreads) {
    uint32_t count = study->batches.count;
    double low = 0, high = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (spread_percentile(&spreads[i], 10) < low) low = spread_percentile(&spreads[i], 10);
        if (spread_percentile(&spreads[i], 90) > high) high = spread_percentile(&spreads[i], 90);
    }
    write_title(panel, spreads,
                arena_format(panel->arena, "the median, and the middle 80%% of the runs, by %s", study->constant));
    write_axis(panel, low, high, spreads->unit);
    for (uint32_t i = 0; i < count; i++) {
        double median = spread_percentile(&spreads[i], 50);
        write_bar(panel, i, count, spread_percentile(&spreads[i], 10), spread_percentile(&spreads[i], 90),
                  COLOUR_FAINT);
        write_bar(panel, i, count, median, median, COLOUR_INK);
    }
}

static void write_sweep(Panel *panel, const Study *study, uint32_t column) {
    uint32_t count = study->batches.count;
    Spread *spreads = NEW_ARRAY(panel->arena, Spread, count);
    for (uint32_t i = 0; i < count; i++) spreads[i] = spread_of(panel->arena, study->batches.items[i], column);
    (spreads->is_claim ? write_shares : write_ranges)(panel, study, spreads);
    for (uint32_t i = 0; i < count; i += (count + MOST_LABELS - 1) / MOST_LABELS)
        write_label(panel, middle_of(i, count), TOP + PLOT_HEIGHT + 17, "middle", study->batches.items[i]->setting);
}

void study_write_svg(const Study *study, Text *out) {
    const Batch *first = study->batches.items[0];
    text_format(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%u\" font-family=\"" FONT_FAMILY
                "\" font-size=\"12\" fill=\"" COLOUR_MUTED "\">\n"
                "<rect width=\"100%%\" height=\"100%%\" fill=\"" FILL_PAPER "\"/>\n",
                WIDTH, PANEL * first->columns);
    for (uint32_t column = 0; column < first->columns; column++) {
        Arena arena = {0};
        Panel panel = {.out = out, .arena = &arena};
        text_format(out, "<g transform=\"translate(0 %u)\">\n", PANEL * column);
        if (study->constant)
            write_sweep(&panel, study, column);
        else
            write_histogram(&panel, first, column);
        text_add(out, "</g>\n");
        arena_free(&arena);
    }
    text_add(out, "</svg>\n");
}
