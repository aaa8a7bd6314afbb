/* Frame data as rows of text, and those as Markdown or CSV. */
#include <inttypes.h>
#include <string.h>

#include "frames/frames.h"

typedef enum Column {
    CHARACTER,
    SKILL,
    INPUT,
    STARTUP,
    ACTIVE,
    RECOVERY,
    TOTAL,
    CANCELS,
    COST,
    COOLDOWN,
    COLUMNS
} Column;

typedef struct Row {
    const char *cells[COLUMNS];
} Row;

static const Row heading = {
    {"Character", "Skill", "Input", "Start-up", "Active", "Recovery", "Total", "Cancels", "Cost", "Cooldown"}};

/* ---- Cells ---- */

static const char *ticks_text(Arena *arena, int64_t ticks) {
    return ticks == TICKS_VARY ? "?" : arena_format(arena, "%" PRId64, ticks);
}

/* How many ticks lie after `from`, up to and including `to`. */
static const char *gap_text(Arena *arena, int64_t from, int64_t to, int64_t more) {
    return ticks_text(arena, from == TICKS_VARY || to == TICKS_VARY ? TICKS_VARY : pda_max(to - from + more, 0));
}

static void separate(Text *text, const char *separator) {
    if (text->length) text_add(text, separator);
}

static const char *inputs_text(Arena *arena, const Transition *transition) {
    Text text = {.arena = arena};
    EACH (Input, input, transition->inputs) {
        separate(&text, " or ");
        text_add(&text, input->decl.name);
    }
    return text_string(&text);
}

static const char *starter_text(const Model *model, const Transition *starter) {
    const char *inputs = inputs_text(model->arena, starter);
    bool on_floor = starter->holder->decl.id > model->states.count;
    return on_floor ? inputs : arena_format(model->arena, "%s in %s", inputs, starter->holder->path);
}

static const char *cancels_text(Arena *arena, const Move *move) {
    Text text = {.arena = arena};
    EACH (Cancel, cancel, move->cancels) {
        const Transition *transition = cancel->transition;
        const State *next = transition->push ? transition->push->state : transition->to;
        separate(&text, "; ");
        text_format(&text, "%s %s-%s", inputs_text(arena, transition), ticks_text(arena, cancel->from),
                    gap_text(arena, 1, cancel->until, 0));
        if (next) text_format(&text, " to %s", next->path);
        if (transition->when && transition->when->text) text_format(&text, " if %s", transition->when->text);
    }
    return text_string(&text);
}

static const char *cost_text(const Model *model, const Move *move) {
    Text text = {.arena = model->arena};
    EACH (Cost, cost, move->starter->costs) {
        int64_t amount = 0;
        bool known = value_at_spawn(move->character, cost->amount, &amount);
        separate(&text, "; ");
        text_format(&text, "%s %s", known ? value_text(model, cost->amount->type, amount) : "?",
                    cost->attribute->decl.name);
    }
    return text_string(&text);
}

static const Cooldown *as_restated(const Character *character, const Cooldown *cooldown) {
    for (uint32_t i = 0; i < character->cooldowns.count; i++)
        if (character->cooldowns.items[i]->origin == cooldown->origin) return character->cooldowns.items[i];
    return cooldown;
}

static const char *cooldown_text(Arena *arena, const Move *move) {
    Text text = {.arena = arena};
    EACH (const Cooldown, used, move->cooldowns) {
        const Cooldown *cooldown = as_restated(move->character, used);
        int64_t time = 0;
        bool known = value_at_spawn(move->character, cooldown->time, &time);
        separate(&text, "; ");
        text_add(&text, ticks_text(arena, known ? pda_whole_ticks(time) : TICKS_VARY));
        if (cooldown->charges > 1) text_format(&text, " (%u charges)", cooldown->charges);
    }
    return text_string(&text);
}

static Row row_of(const Model *model, const Move *move) {
    Arena *arena = model->arena;
    return (Row){{
        [CHARACTER] = move->character->decl.name,
        [SKILL] = move->state->path,
        [INPUT] = starter_text(model, move->starter),
        [STARTUP] = move->acts ? ticks_text(arena, move->first) : "",
        [ACTIVE] = move->acts ? gap_text(arena, move->first, move->last, 1) : "",
        [RECOVERY] = move->acts ? gap_text(arena, move->last, move->total, -1) : "",
        [TOTAL] = ticks_text(arena, move->total),
        [CANCELS] = cancels_text(arena, move),
        [COST] = cost_text(model, move),
        [COOLDOWN] = cooldown_text(arena, move),
    }};
}

/* ---- Markdown ---- */

/* A guard's text may hold anything. An underscore is markup only at the edge of a word. */
static void add_markdown(Text *out, const char *text) {
    for (const char *at = text; *at; at++) {
        bool stresses = *at == '_' && (at == text || strchr(" ('_", at[-1]));
        if (stresses || strchr("\\|`*[<&~", *at)) text_char(out, '\\');
        text_bytes(out, strchr("\n\r", *at) ? " " : at, 1);
    }
}

static void add_markdown_row(Text *out, const Row *row) {
    for (int column = SKILL; column < COLUMNS; column++) {
        text_add(out, "| ");
        add_markdown(out, row->cells[column]);
        text_char(out, ' ');
    }
    text_add(out, "|\n");
}

const char *moves_markdown(const Model *model, Moves moves) {
    Text out = {.arena = model->arena};
    const Character *character = NULL;
    text_format(&out, moves.count ? "Times are in ticks, %u a second.\n" : "No input starts a timed state.\n",
                model->tick_rate);
    EACH (Move, move, moves) {
        if (!character || move->character != character) {
            character = move->character;
            text_add(&out, "\n## ");
            add_markdown(&out, character->decl.name);
            text_add(&out, "\n\n");
            add_markdown_row(&out, &heading);
            text_add(&out, "|---|---|--:|--:|--:|--:|---|---|---|\n");
        }
        Row row = row_of(model, move);
        add_markdown_row(&out, &row);
    }
    return text_string(&out);
}

/* ---- CSV ---- */

static void add_csv_row(Text *out, const Row *row) {
    for (int column = 0; column < COLUMNS; column++) {
        const char *cell = row->cells[column], *quote = strpbrk(cell, ",\"\r\n") ? "\"" : "";
        text_add(out, quote);
        for (; *cell; cell++) text_bytes(out, *cell == '"' ? "\"\"" : cell, *cell == '"' ? 2 : 1);
        text_format(out, "%s%c", quote, column + 1 < COLUMNS ? ',' : '\n');
    }
}

const char *moves_csv(const Model *model, Moves moves) {
    Text out = {.arena = model->arena};
    add_csv_row(&out, &heading);
    EACH (Move, move, moves) {
        Row row = row_of(model, move);
        add_csv_row(&out, &row);
    }
    return text_string(&out);
}
