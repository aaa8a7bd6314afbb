#include "chronicle.h"

enum { MOST_POINTS = 30000000 };

/* The first two are values that hold until their next point; the rest are marks. */
typedef enum SeriesKind {
    SERIES_ATTRIBUTE,
    SERIES_FRAME,
    SERIES_TAKEN,
    SERIES_UNTAKEN,
    SERIES_WAITING, /* the request was offered again, and not taken */
    SERIES_ACTION,
    SERIES_FAULT
} SeriesKind;

typedef struct Point {
    uint32_t tick;
    pda_value value; /* of a frame: the name of its leaf, or 0 once it is gone */
} Point;

typedef struct Series {
    SeriesKind kind;
    uint32_t name;                /* of an attribute, a top-level state, an input, an action or a fault */
    uint32_t copy;                /* which of the frames of that state, from the bottom */
    uint32_t seen;                /* 1 + the last tick on which this frame was found */
    bool is_quantity, is_bounded; /* of an attribute */
    VEC(Point) points;
} Series;

typedef VEC(Series *) SeriesList;

typedef struct Life {
    pda_entity entity;
    bool touched;
    SeriesList attributes, others;
    const Character *character; /* as it was last seen, or NULL */
    SeriesList places;          /* the attributes by their place in that */
} Life;

static uint32_t find_name(const Chronicle *chronicle, const char *text) {
    const uint32_t *number = map_get(&chronicle->names, text);
    return number ? *number : 0;
}

static uint32_t add_name(Chronicle *chronicle, const char *text) {
    Arena *arena = &chronicle->arena;
    uint32_t number = find_name(chronicle, text);
    if (number) return number;
    number = chronicle->names.entries.count + 1;
    map_put(arena, &chronicle->names, arena_format(arena, "%s", text), arena_copy(arena, &number, sizeof number));
    return number;
}

static const char *name_text(const Chronicle *chronicle, pda_value number) {
    return chronicle->names.entries.items[number - 1].key;
}

static Life *find_life(const Chronicle *chronicle, pda_entity entity) {
    return map_get_bytes(&chronicle->lives, &entity, sizeof entity);
}

static Life *touch(Chronicle *chronicle, pda_entity entity) {
    Life *life = find_life(chronicle, entity);
    if (!life) {
        life = arena_copy(&chronicle->arena, &(Life){.entity = entity}, sizeof(Life));
        map_put_bytes(&chronicle->arena, &chronicle->lives, &life->entity, sizeof entity, life);
    }
    if (!life->touched) PUSH(&chronicle->arena, chronicle->touched, life);
    life->touched = true;
    return life;
}

static Series *series_of(Chronicle *chronicle, Life *life, SeriesKind kind, const char *text, uint32_t copy) {
    SeriesList *list = kind == SERIES_ATTRIBUTE ? &life->attributes : &life->others;
    uint32_t name = add_name(chronicle, text);
    EACH (Series, series, *list)
        if (series->kind == kind && series->name == name && series->copy == copy) return series;
    Series *series = arena_copy(&chronicle->arena, &(Series){.kind = kind, .name = name, .copy = copy}, sizeof(Series));
    PUSH(&chronicle->arena, *list, series);
    return series;
}

static void note(Chronicle *chronicle, Series *series, pda_value value) {
    const Point *last = series->points.count ? &series->points.items[series->points.count - 1] : NULL;
    if (last && (series->kind <= SERIES_FRAME ? last->value == value : last->tick == chronicle->end)) return;
    PUSH(&chronicle->arena, series->points, (Point){chronicle->end, value});
    chronicle->points++;
}

static void mark(Chronicle *chronicle, Life *life, SeriesKind kind, const char *name) {
    note(chronicle, series_of(chronicle, life, kind, name, 0), 0);
}

static bool marked_last_tick(Chronicle *chronicle, Life *life, SeriesKind kind, const char *name) {
    const Series *series = series_of(chronicle, life, kind, name, 0);
    uint32_t count = series->points.count;
    while (count && series->points.items[count - 1].tick == chronicle->end) count--;
    return count && series->points.items[count - 1].tick + 1 == chronicle->end;
}

/* A request falls on every tick that it waits, but it was sent once. One that is sent anew is also buffered anew. */
static SeriesKind kind_of_fall(Chronicle *chronicle, Life *life, const Input *input, pda_step_kind step) {
    if (step == PDA_STEP_TAKEN) return SERIES_TAKEN;
    bool waits = step == PDA_STEP_UNTAKEN && input->buffer &&
                 (marked_last_tick(chronicle, life, SERIES_UNTAKEN, input->decl.name) ||
                  marked_last_tick(chronicle, life, SERIES_WAITING, input->decl.name));
    return waits ? SERIES_WAITING : SERIES_UNTAKEN;
}

void chronicle_step(Chronicle *chronicle, const Model *model, const pda_step *step) {
    Life *life = touch(chronicle, step->entity);
    if (step->kind == PDA_STEP_TAKEN || step->kind == PDA_STEP_UNTAKEN || step->kind == PDA_STEP_BUFFERED) {
        const Input *input = model->inputs.items[step->id];
        mark(chronicle, life, kind_of_fall(chronicle, life, input, step->kind), input->decl.name);
    }
    if (step->kind != PDA_STEP_EVENT) return;
    const pda_event *event = step->event;
    if (event->kind <= PDA_EVENT_BEGIN)
        mark(chronicle, life, SERIES_ACTION, model->game_actions.items[event->id]->decl.name);
    if (event->kind == PDA_EVENT_FAULT) mark(chronicle, life, SERIES_FAULT, pda_fault_name((pda_fault)event->id));
}

static void note_frames(Chronicle *chronicle, Life *life, const Model *model, pda_world *world) {
    uint32_t now = chronicle->end + 1;
    pda_frame_info frame;
    for (uint32_t i = 0; pda_get_frame(world, life->entity, i, &frame) == PDA_OK && frame.leaf; i++) {
        const State *leaf = model_state(model, frame.leaf);
        Series *series = NULL;
        for (uint32_t copy = 0; !series || series->seen == now; copy++)
            series = series_of(chronicle, life, SERIES_FRAME, leaf->top->decl.name, copy);
        series->seen = now;
        note(chronicle, series, add_name(chronicle, leaf->decl.name));
    }
    EACH (Series, series, life->others) {
        if (series->kind == SERIES_FRAME && series->seen != now && series->points.count) note(chronicle, series, 0);
        series->seen = 0;
    }
}

static void place_attributes(Chronicle *chronicle, Life *life, const Character *character) {
    life->character = character;
    life->places.count = 0;
    EACH (Attribute, attribute, character->attributes) {
        Series *series = series_of(chronicle, life, SERIES_ATTRIBUTE, attribute->decl.name, 0);
        series->is_quantity = attribute->type.kind == TYPE_NUMBER || attribute->type.kind == TYPE_TIME;
        series->is_bounded = attribute->max;
        PUSH(&chronicle->arena, life->places, series);
    }
}

static void note_attributes(Chronicle *chronicle, Life *life, const Character *character, pda_world *world) {
    /* On another branch the same handle may name another character. */
    if (life->character != character) place_attributes(chronicle, life, character);
    EACH (Attribute, attribute, character->attributes) {
        pda_value value = 0;
        if (!attribute->size && pda_get(world, life->entity, attribute->key->id, &value) == PDA_OK)
            note(chronicle, life->places.items[attribute->decl.id], value);
    }
}

void chronicle_change_tables(Chronicle *chronicle) {
    for (uint32_t i = 0; i < chronicle->lives.entries.count; i++)
        ((Life *)chronicle->lives.entries.items[i].value)->character = NULL;
}

void chronicle_tick(Chronicle *chronicle, const Cast *cast, pda_world *world) {
    EACH (Life, life, chronicle->touched) {
        const Character *character = character_of(cast->model, world, life->entity);
        if (character) note_attributes(chronicle, life, character, world);
        note_frames(chronicle, life, cast->model, world);
        life->touched = false;
    }
    chronicle->touched.count = 0;
    chronicle->end++;
}

bool chronicle_is_full(const Chronicle *chronicle) {
    return chronicle->points > MOST_POINTS;
}

/* How many points lie before that tick. */
static uint32_t count_before(const Series *series, uint32_t tick) {
    uint32_t low = 0, high = series->points.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (series->points.items[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void cut_series(Chronicle *chronicle, Series *series, uint32_t tick) {
    uint32_t kept = count_before(series, tick);
    chronicle->points -= series->points.count - kept;
    series->points.count = kept;
}

void chronicle_cut(Chronicle *chronicle, uint32_t tick) {
    if (tick >= chronicle->end) return;
    chronicle->end = tick;
    for (uint32_t i = 0; i < chronicle->lives.entries.count; i++) {
        Life *life = chronicle->lives.entries.items[i].value;
        EACH (Series, series, life->others) cut_series(chronicle, series, tick);
        EACH (Series, series, life->attributes) cut_series(chronicle, series, tick);
    }
}

void chronicle_free(Chronicle *chronicle) {
    arena_free(&chronicle->arena);
    *chronicle = (Chronicle){0};
}

typedef struct Window {
    const Chronicle *chronicle;
    uint32_t from, to, column_ticks;
} Window;

static void add_point(json_t *list, const Series *series, const Point *point, Window window) {
    json_t *value = series->kind == SERIES_ATTRIBUTE ? json_real(PDA_TO_DOUBLE(point->value))
                    : point->value                   ? json_string(name_text(window.chronicle, point->value))
                                                     : json_integer(0);
    json_array_append_new(list, json_integer(point->tick));
    json_array_append_new(list, value);
}

/* A column keeps its least, its greatest and its last point, so that no spike or short frame is lost. Of marks,
 * which are all equal, that is the first and the last. */
static json_t *points_json(const Series *series, Window window) {
    json_t *list = json_array();
    const Point *points = series->points.items;
    uint32_t next = count_before(series, window.from), end = count_before(series, window.to + 1);
    if (next && (series->kind == SERIES_ATTRIBUTE || points[next - 1].value))
        add_point(list, series, &points[next - 1], window);
    while (next < end) {
        uint32_t first = next, least = next, most = next, column = points[next].tick / window.column_ticks;
        for (; next < end && points[next].tick / window.column_ticks == column; next++) {
            if (points[next].value <= points[least].value) least = next;
            if (points[next].value > points[most].value) most = next;
        }
        for (uint32_t i = first; i < next; i++)
            if (i == least || i == most || i + 1 == next) add_point(list, series, &points[i], window);
    }
    return list;
}

static void add_series(json_t *list, const Series *series, Window window) {
    static const char *const kinds[] = {"attribute", "frame", "taken", "untaken", "waiting", "action", "fault"};
    if (!series->points.count) return;
    json_array_append_new(list, json_pack("{s:s,s:s,s:b,s:o}", "kind", kinds[series->kind], "name",
                                          name_text(window.chronicle, series->name), "varies", series->points.count > 1,
                                          "points", points_json(series, window)));
}

json_t *chronicle_json(const Chronicle *chronicle, pda_entity entity, uint32_t from, uint32_t to, uint32_t columns) {
    json_t *list = json_array();
    const Life *life = find_life(chronicle, entity);
    if (!life || to < from) return list;
    Window window = {chronicle, from, to, (to - from) / (columns ? columns : 1) + 1};
    EACH (Series, series, life->others) add_series(list, series, window);
    /* Those with a maximum, such as health and mana, come first: the page plots the first few unasked. */
    for (int bounded = 1; bounded >= 0; bounded--)
        EACH (Series, series, life->attributes)
            if (series->is_quantity && series->is_bounded == bounded) add_series(list, series, window);
    return list;
}

bool chronicle_first_value(const Chronicle *chronicle, pda_entity entity, const Attribute *attribute,
                           pda_value *value) {
    const Life *life = find_life(chronicle, entity);
    uint32_t name = find_name(chronicle, attribute->decl.name);
    if (!life) return false;
    EACH (Series, series, life->attributes) {
        if (series->name != name || !series->points.count) continue;
        *value = series->points.items[0].value;
        return true;
    }
    return false;
}

void chronicle_faults(const Chronicle *chronicle, uint32_t last,
                      void (*visit)(void *user, uint32_t tick, const char *fault), void *user) {
    for (uint32_t i = 0; i < chronicle->lives.entries.count; i++) {
        const Life *life = chronicle->lives.entries.items[i].value;
        EACH (Series, series, life->others)
            for (uint32_t n = 0, end = count_before(series, last + 1); series->kind == SERIES_FAULT && n < end; n++)
                visit(user, series->points.items[n].tick, name_text(chronicle, series->name));
    }
}
