/* A timeline as SVG: a row a track, with its words at the left and its marks under a shared axis. What has no known
 * time gets a dashed band that says so, never a guessed place. */
#include <inttypes.h>

#include "diagram/graph.h"
#include "diagram/markup.h"
#include "diagram/palette.h"
#include "diagram/timeline.h"

/* In pixels, but for the last three. */
enum {
    MARGIN = 20,
    PLOT_LEFT = 350,
    PLOT_WIDTH = 520,
    OPEN_END = 30, /* how far past the axis what has no end is drawn */
    WIDTH = PLOT_LEFT + PLOT_WIDTH + OPEN_END + 2 * MARGIN,
    AXIS_Y = 84,
    LINE_HEIGHT = 15,
    INDENT = 12,
    TEXT_COLUMNS = 52,
    MOST_DETAIL_LINES = 5,
    MOST_PULSES = 64,
};

typedef struct Canvas {
    const DiagramSet *set;
    const Diagram *diagram;
    Timeline timeline;
    Text out;
    int64_t step, span; /* ticks between rules, and on the whole axis */
    int y;              /* the middle of the current row */
} Canvas;

static int x_of(const Canvas *canvas, int64_t tick) {
    if (tick == TICK_UNKNOWN) return PLOT_LEFT + PLOT_WIDTH + OPEN_END;
    return PLOT_LEFT + (int)((tick * PLOT_WIDTH + canvas->span / 2) / canvas->span);
}

static void write_text(Text *out, int x, int y, const char *attributes, const char *text) {
    text_format(out, "<text x=\"%d\" y=\"%d\" %s>", x, y, attributes);
    markup_xml(out, text);
    text_add(out, "</text>\n");
}

#define SMALL "font-size=\"11\" fill=\"" COLOUR_MUTED "\""
#define CENTRED " text-anchor=\"middle\""

static void write_bar(Text *out, int left, int right, int y, const char *colour, const char *fill, bool dashed) {
    text_format(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"16\" rx=\"3\" stroke=\"%s\" fill=\"%s\"%s/>\n",
                left, y - 8, right > left ? right - left : 1, colour, fill, dashed ? " stroke-dasharray=\"4 3\"" : "");
}

static void write_diamond(Text *out, int x, int y, const char *colour, const char *fill) {
    text_format(out, "<path d=\"M%d %dl7 7l-7 7l-7 -7z\" stroke=\"%s\" fill=\"%s\"/>\n", x, y - 7, colour, fill);
}

static void write_dot(Text *out, int x, int y, const char *colour) {
    text_format(out, "<circle cx=\"%d\" cy=\"%d\" r=\"4\" fill=\"%s\"/>\n", x, y, colour);
}

static void write_arrowhead(Text *out, int x, int y, const char *colour) {
    text_format(out, "<path d=\"M%d %dl7 5l-7 5z\" fill=\"%s\"/>\n", x + 3, y - 5, colour);
}

/* A bar with its words inside, or beside it if they do not fit. */
static void write_span(Canvas *canvas, const Track *track, const char *words, const char *colour, const char *fill) {
    Text *out = &canvas->out;
    int left = x_of(canvas, track->start), right = x_of(canvas, track->end), room = 6 * (int)markup_width(words) + 8;
    write_bar(out, left, right, canvas->y, colour, fill, track->vague_end);
    if (track->end == TICK_UNKNOWN) write_arrowhead(out, right, canvas->y, colour);
    int middle = right - left >= room            ? (left + right) / 2
                 : right + room < WIDTH - MARGIN ? right + room / 2
                                                 : left - room / 2;
    write_text(out, middle, canvas->y + 4, "font-size=\"11\" fill=\"" COLOUR_INK "\"" CENTRED, words);
}

static const char *span_words(const Canvas *canvas, const Track *track) {
    Arena *arena = canvas->set->arena;
    if (track->vague_end) return arena_format(arena, "from %" PRId64 "t; its end is decided in play", track->start);
    if (track->end == TICK_UNKNOWN) return arena_format(arena, "from %" PRId64 "t", track->start);
    return arena_format(arena, "%" PRId64 "–%" PRId64 "t", track->start, track->end);
}

static void write_moment(Canvas *canvas, const Track *track, const char *colour) {
    int64_t tick = track->kind == TRACK_PULSES ? track_pulse(track, 0) : track->start;
    int x = x_of(canvas, tick);
    const char *words =
        arena_format(canvas->set->arena, "%" PRId64 "t%s", tick, track->too_late ? ", after the end" : "");
    write_diamond(&canvas->out, x, canvas->y, colour, track->too_late ? FILL_PAPER : colour);
    if (track->too_late)
        write_text(&canvas->out, x - 11, canvas->y + 4, SMALL " text-anchor=\"end\"", words);
    else
        write_text(&canvas->out, x + 11, canvas->y + 4, SMALL, words);
}

static void write_pulses(Canvas *canvas, const Track *track, const char *colour) {
    int64_t last = track->end == TICK_UNKNOWN ? canvas->span : track->end;
    if (track_pulse(track, MOST_PULSES) <= last) {
        write_span(canvas, track, "pulses too close to draw apart", colour, FILL_VIOLET);
        return;
    }
    text_format(&canvas->out, "<path d=\"M%d %dH%d\" stroke=\"%s\" stroke-dasharray=\"1 3\"/>\n",
                x_of(canvas, track->start), canvas->y, x_of(canvas, track->end), colour);
    for (uint32_t i = 0; track_pulse(track, i) <= last; i++)
        write_dot(&canvas->out, x_of(canvas, track_pulse(track, i)), canvas->y, colour);
    if (track->end == TICK_UNKNOWN) write_arrowhead(&canvas->out, x_of(canvas, track->end), canvas->y, colour);
    if (track->vague_end)
        write_text(&canvas->out, x_of(canvas, track->start), canvas->y + 16, SMALL, "their end is decided in play");
}

static bool track_is_unexercised(const Canvas *canvas, const Track *track) {
    return track->transition ? transition_is_unexercised(canvas->set, track->transition)
                             : state_is_unexercised(canvas->set, track->state);
}

static void write_marks(Canvas *canvas, const Track *track) {
    static const char *const colours[] = {COLOUR_BLUE, COLOUR_RED, COLOUR_VIOLET, COLOUR_GREEN, COLOUR_AMBER};
    const char *colour = track_is_unexercised(canvas, track) ? COLOUR_UNEXERCISED : colours[track->kind];
    if (track->start == TICK_UNKNOWN) {
        write_bar(&canvas->out, PLOT_LEFT, PLOT_LEFT + PLOT_WIDTH, canvas->y, colour, FILL_PAPER, true);
        write_text(&canvas->out, PLOT_LEFT + PLOT_WIDTH / 2, canvas->y + 4, SMALL CENTRED,
                   "its time is decided in play");
    } else if (track->kind == TRACK_MOMENT || track->too_late) {
        write_moment(canvas, track, colour);
    } else if (track->kind == TRACK_PULSES) {
        write_pulses(canvas, track, colour);
    } else {
        write_span(canvas, track, span_words(canvas, track), colour,
                   track->kind == TRACK_STATE ? FILL_BLUE
                   : track->wait              ? FILL_AMBER
                                              : FILL_GREEN);
    }
}

static void open_row(Canvas *canvas, const Track *track, uint32_t index) {
    const DiagramSet *set = canvas->set;
    const char *key = track->transition            ? transition_key(set, track->transition)
                      : track->kind == TRACK_STATE ? state_key(set, track->state)
                                                   : arena_format(set->arena, "track-%u", index);
    text_format(&canvas->out, "<g id=\"%s-%s\" class=\"track %s%s\"><title>", canvas->diagram->name, key, key,
                track_is_unexercised(canvas, track) ? " unexercised" : "");
    markup_xml(&canvas->out, track->tooltip);
    text_add(&canvas->out, "</title>\n");
}

/* Returns the row's bottom. */
static int write_row(Canvas *canvas, uint32_t index, int top) {
    Text *out = &canvas->out;
    const Track *track = canvas->timeline.tracks.items[index];
    bool is_state = track->kind == TRACK_STATE;
    uint32_t depth = track->state->level - canvas->diagram->states.items[0]->level + !is_state;
    int x = MARGIN + INDENT * (int)(depth < 4 ? depth : 4);
    Names detail = markup_wrap(
        out->arena, markup_shorten(out->arena, track->detail, (TEXT_COLUMNS - 6) * MOST_DETAIL_LINES), TEXT_COLUMNS);
    int height = (int)(detail.count + 1) * LINE_HEIGHT + 12;
    canvas->y = top + height / 2;
    open_row(canvas, track, index);
    text_format(out, "<path d=\"M%d %dH%d\" stroke=\"%s\"/>\n", MARGIN, top, WIDTH - MARGIN,
                is_state ? COLOUR_FAINT : COLOUR_RULE);
    write_text(out, x, top + 18,
               is_state ? "font-size=\"14\" font-weight=\"bold\" fill=\"" COLOUR_BLUE "\"" : "font-weight=\"bold\"",
               markup_shorten(out->arena, track->heading, TEXT_COLUMNS - 8));
    for (uint32_t i = 0; i < detail.count; i++)
        write_text(out, x, top + 18 + (int)(i + 1) * LINE_HEIGHT, "fill=\"" COLOUR_MUTED "\"", detail.items[i]);
    write_marks(canvas, track);
    text_add(out, "</g>\n");
    return top + height;
}

/* A round number of ticks, or of seconds on a long axis, that gives at most twelve rules. */
static int64_t choose_step(int64_t length, uint32_t tick_rate) {
    enum { MOST_RULES = 12 };
    static const int64_t multiples[] = {1, 2, 5};
    int64_t unit = length >= 2 * (int64_t)tick_rate ? tick_rate : 1;
    if (unit > 1 && unit % 2 == 0 && length <= unit / 2 * MOST_RULES) return unit / 2;
    for (;; unit *= 10)
        for (size_t i = 0; i < COUNT_OF(multiples); i++)
            if (unit * multiples[i] * MOST_RULES >= length) return unit * multiples[i];
}

static void write_axis(Canvas *canvas, int bottom) {
    Text *out = &canvas->out;
    const Model *model = canvas->set->model;
    for (int64_t tick = 0; tick <= canvas->span; tick += canvas->step) {
        int x = x_of(canvas, tick);
        text_format(out, "<path d=\"M%d %dV%d\" stroke=\"" COLOUR_RULE "\"/>\n", x, AXIS_Y - 4, bottom);
        write_text(out, x, AXIS_Y - 8, SMALL CENTRED, arena_format(out->arena, "%" PRId64 "t", tick));
        if (tick && tick * 2 % model->tick_rate == 0)
            write_text(out, x, AXIS_Y - 22, "font-size=\"11\" font-weight=\"bold\"" CENTRED,
                       arena_format(out->arena, "%" PRId64 "%ss", tick / model->tick_rate,
                                    tick % model->tick_rate ? ".5" : ""));
    }
}

static void write_legend(Text *out, int y) {
    write_bar(out, MARGIN, MARGIN + 26, y, COLOUR_BLUE, FILL_BLUE, false);
    write_text(out, MARGIN + 32, y + 4, SMALL, "active");
    write_diamond(out, 116, y, COLOUR_RED, COLOUR_RED);
    write_text(out, 128, y + 4, SMALL, "happens once");
    write_dot(out, 226, y, COLOUR_VIOLET);
    write_text(out, 236, y + 4, SMALL, "pulse");
    write_bar(out, 290, 316, y, COLOUR_GREEN, FILL_GREEN, false);
    write_text(out, 322, y + 4, SMALL, "takes the input, up to but not on the last tick");
    write_bar(out, 570, 596, y, COLOUR_MUTED, FILL_PAPER, true);
    write_text(out, 602, y + 4, SMALL, "set in play");
    write_arrowhead(out, 686, y, COLOUR_MUTED);
    write_text(out, 702, y + 4, SMALL, "until the state is left");
}

static void write_heading(Canvas *canvas, int height) {
    Text *out = &canvas->out;
    text_format(out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\""
                " font-family=\"" FONT_FAMILY "\" font-size=\"12\" fill=\"" COLOUR_INK "\">\n"
                "<rect width=\"100%%\" height=\"100%%\" fill=\"" FILL_PAPER "\"/>\n",
                WIDTH, height, WIDTH, height);
    write_text(out, MARGIN, 40, "font-size=\"22\" font-weight=\"bold\"",
               markup_shorten(out->arena, canvas->diagram->title, 70));
    if (canvas->diagram->states.items[0]->top->variables.count)
        write_text(out, MARGIN, AXIS_Y - 22, SMALL, "With its variables at their first values");
    write_text(out, MARGIN, AXIS_Y - 8, SMALL,
               arena_format(out->arena, "Ticks since it was entered, at %u a second", canvas->set->model->tick_rate));
}

const char *timeline_svg(const DiagramSet *set, const Diagram *diagram) {
    Canvas canvas = {.set = set,
                     .diagram = diagram,
                     .timeline = timeline_of(set, diagram->states.items[0]),
                     .out = {.arena = set->arena}};
    canvas.step = choose_step(canvas.timeline.length, set->model->tick_rate);
    canvas.span = (canvas.timeline.length + canvas.step - 1) / canvas.step * canvas.step;
    /* The rows decide the height, so they are written first and moved behind the heading and the axis. */
    int bottom = AXIS_Y;
    for (uint32_t i = 0; i < canvas.timeline.tracks.count; i++) bottom = write_row(&canvas, i, bottom);
    const char *rows = canvas.out.bytes;
    canvas.out = (Text){.arena = set->arena};
    write_heading(&canvas, bottom + 2 * MARGIN + 8);
    write_axis(&canvas, bottom);
    text_add(&canvas.out, rows);
    write_legend(&canvas.out, bottom + MARGIN + 4);
    text_add(&canvas.out, "</svg>\n");
    return canvas.out.bytes;
}
