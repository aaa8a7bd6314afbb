#include "chronicle.h"

enum { MOST_POINTS = 30000000 };

/* The first two are values that hold until their next point; the rest are marks. */
typedef enum SeriesKind {
    SERIES_ATTRIBUTE,
    SERIES_FRAME,
    SERIES_TAKEN,
    SERIES_UNTAKEN,
    SERIES_ACTION,
    SERIES_FAULT
} SeriesKind;

typedef struct Point {
    uint32_t tick;
    pda_value value; /* of a frame: its leaf, or 0 once it is gone */
} Point;

typedef struct Series {
    SeriesKind kind;
    pda_id id;     /* an attribute's key, a top-level state, an input, an action or a fault */
    uint32_t copy; /* which of the frames of that state, from the bottom */
    uint32_t seen; /* 1 + the last tick on which this frame was found */
    VEC(Point) points;
} Series;

typedef struct Life {
    pda_entity entity;
    bool touched;
    const Character *character;
    Series *attributes; /* by their place in the character */
    VEC(Series *) others;
} Life;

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

static Series *series_of(Chronicle *chronicle, Life *life, SeriesKind kind, pda_id id, uint32_t copy) {
    EACH (Series, series, life->others)
        if (series->kind == kind && series->id == id && series->copy == copy) return series;
    Series *series = arena_copy(&chronicle->arena, &(Series){.kind = kind, .id = id, .copy = copy}, sizeof(Series));
    PUSH(&chronicle->arena, life->others, series);
    return series;
}

static void note(Chronicle *chronicle, Series *series, pda_value value) {
    const Point *last = series->points.count ? &series->points.items[series->points.count - 1] : NULL;
    if (last && (series->kind <= SERIES_FRAME ? last->value == value : last->tick == chronicle->end)) return;
    PUSH(&chronicle->arena, series->points, (Point){chronicle->end, value});
    chronicle->points++;
}

static void mark(Chronicle *chronicle, Life *life, SeriesKind kind, pda_id id) {
    note(chronicle, series_of(chronicle, life, kind, id, 0), 0);
}

void chronicle_step(Chronicle *chronicle, const pda_step *step) {
    Life *life = touch(chronicle, step->entity);
    if (step->kind == PDA_STEP_TAKEN) mark(chronicle, life, SERIES_TAKEN, step->id);
    if (step->kind == PDA_STEP_UNTAKEN) mark(chronicle, life, SERIES_UNTAKEN, step->id);
    if (step->kind != PDA_STEP_EVENT) return;
    if (step->event->kind <= PDA_EVENT_BEGIN) mark(chronicle, life, SERIES_ACTION, step->event->id);
    if (step->event->kind == PDA_EVENT_FAULT) mark(chronicle, life, SERIES_FAULT, step->event->id);
}

static void note_frames(Chronicle *chronicle, Life *life, pda_world *world) {
    uint32_t now = chronicle->end + 1;
    pda_frame_info frame;
    for (uint32_t i = 0; pda_get_frame(world, life->entity, i, &frame) == PDA_OK; i++) {
        Series *series = series_of(chronicle, life, SERIES_FRAME, frame.state, 0);
        while (series->seen == now) series = series_of(chronicle, life, SERIES_FRAME, frame.state, series->copy + 1);
        series->seen = now;
        note(chronicle, series, frame.leaf);
    }
    EACH (Series, series, life->others) {
        if (series->kind == SERIES_FRAME && series->seen != now && series->points.count) note(chronicle, series, 0);
        series->seen = 0;
    }
}

static void note_attributes(Chronicle *chronicle, Life *life, const Character *character, pda_world *world) {
    /* On another branch the same handle may name another character. */
    if (life->character != character)
        life->attributes = NEW_ARRAY(&chronicle->arena, Series, character->attributes.count);
    life->character = character;
    EACH (Attribute, attribute, character->attributes) {
        pda_value value = 0;
        life->attributes[attribute->decl.id].id = attribute->key->id;
        if (!attribute->size && pda_get(world, life->entity, attribute->key->id, &value) == PDA_OK)
            note(chronicle, &life->attributes[attribute->decl.id], value);
    }
}

void chronicle_tick(Chronicle *chronicle, const Cast *cast, pda_world *world) {
    EACH (Life, life, chronicle->touched) {
        const Character *character = character_of(cast->model, world, life->entity);
        if (character) note_attributes(chronicle, life, character, world);
        note_frames(chronicle, life, world);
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
        for (uint32_t n = 0; life->character && n < life->character->attributes.count; n++)
            cut_series(chronicle, &life->attributes[n], tick);
    }
}

void chronicle_free(Chronicle *chronicle) {
    arena_free(&chronicle->arena);
    *chronicle = (Chronicle){0};
}

typedef struct Window {
    uint32_t from, to, column_ticks;
} Window;

static void add_point(json_t *list, const Series *series, const Point *point) {
    json_array_append_new(list, json_integer(point->tick));
    json_array_append_new(list, series->kind == SERIES_ATTRIBUTE ? json_real(PDA_TO_DOUBLE(point->value))
                                                                 : json_integer(point->value));
}

/* A column keeps its least, its greatest and its last point, so that no spike or short frame is lost. Of marks,
 * which are all equal, that is the first and the last. */
static json_t *points_json(const Series *series, Window window) {
    json_t *list = json_array();
    const Point *points = series->points.items;
    uint32_t next = count_before(series, window.from), end = count_before(series, window.to + 1);
    if (next && (series->kind == SERIES_ATTRIBUTE || points[next - 1].value))
        add_point(list, series, &points[next - 1]);
    while (next < end) {
        uint32_t first = next, least = next, most = next, column = points[next].tick / window.column_ticks;
        for (; next < end && points[next].tick / window.column_ticks == column; next++) {
            if (points[next].value <= points[least].value) least = next;
            if (points[next].value > points[most].value) most = next;
        }
        for (uint32_t i = first; i < next; i++)
            if (i == least || i == most || i + 1 == next) add_point(list, series, &points[i]);
    }
    return list;
}

static const char *series_name(const Model *model, const Series *series) {
    switch (series->kind) {
    case SERIES_ATTRIBUTE: return model->attribute_keys.items[series->id]->name;
    case SERIES_FRAME: return model_state(model, series->id)->decl.name;
    case SERIES_ACTION: return model->game_actions.items[series->id]->decl.name;
    case SERIES_FAULT: return pda_fault_name((pda_fault)series->id);
    default: return model->inputs.items[series->id]->decl.name;
    }
}

static void add_series(json_t *list, const Model *model, const Series *series, Window window) {
    static const char *const kinds[] = {"attribute", "frame", "taken", "untaken", "action", "fault"};
    if (!series->points.count) return;
    json_array_append_new(list, json_pack("{s:s,s:s,s:b,s:o}", "kind", kinds[series->kind], "name",
                                          series_name(model, series), "varies", series->points.count > 1, "points",
                                          points_json(series, window)));
}

json_t *chronicle_json(const Chronicle *chronicle, const Model *model, pda_entity entity, uint32_t from, uint32_t to,
                       uint32_t columns) {
    json_t *list = json_array();
    const Life *life = find_life(chronicle, entity);
    if (!life || to < from) return list;
    Window window = {from, to, (to - from) / (columns ? columns : 1) + 1};
    EACH (Series, series, life->others) add_series(list, model, series, window);
    if (!life->character) return list;
    /* Those with a maximum, such as health and mana, come first: the page plots the first few unasked. */
    for (int bounded = 1; bounded >= 0; bounded--)
        EACH (Attribute, attribute, life->character->attributes)
            if ((attribute->type.kind == TYPE_NUMBER || attribute->type.kind == TYPE_TIME) &&
                (attribute->max != NULL) == bounded)
                add_series(list, model, &life->attributes[attribute->decl.id], window);
    return list;
}

bool chronicle_first_value(const Chronicle *chronicle, pda_entity entity, const Attribute *attribute,
                           pda_value *value) {
    const Life *life = find_life(chronicle, entity);
    const Series *series = life && life->character ? &life->attributes[attribute->decl.id] : NULL;
    if (!series || !series->points.count) return false;
    *value = series->points.items[0].value;
    return true;
}

void chronicle_faults(const Chronicle *chronicle, uint32_t last,
                      void (*visit)(void *user, uint32_t tick, pda_fault fault), void *user) {
    for (uint32_t i = 0; i < chronicle->lives.entries.count; i++) {
        const Life *life = chronicle->lives.entries.items[i].value;
        EACH (Series, series, life->others)
            for (uint32_t n = 0, end = count_before(series, last + 1); series->kind == SERIES_FAULT && n < end; n++)
                visit(user, series->points.items[n].tick, (pda_fault)series->id);
    }
}
