#include "scenario/narrator.h"

#include <string.h>

#include "base/unicode.h"

enum { NAME_WIDTH = 10, TEXT_WIDTH = 64 };

typedef struct Line {
    Narrator *narrator;
    const Model *model;
    const pda_step *step;
    Text text;
} Line;

static void begin_tick(Narrator *narrator, uint32_t tick) {
    if (narrator->told_tick == tick + 1) return;
    fprintf(narrator->out, "tick %u\n", tick);
    narrator->told_tick = tick + 1;
    narrator->told_entity = PDA_NONE;
}

void narrator_say(Narrator *narrator, uint32_t tick, const char *line) {
    if (!narrator->out) return;
    begin_tick(narrator, tick);
    fprintf(narrator->out, "  %s\n", line);
    narrator->told_entity = PDA_NONE;
}

static void print_padded(FILE *out, const char *text, uint32_t width) {
    uint32_t used = 0;
    for (const char *at = text, *end = text + strlen(text); at < end;) used += unicode_width(unicode_next(&at, end));
    fprintf(out, "%s%*s", text, used < width ? (int)(width - used) : 1, "");
}

static void print_line(Line *line) {
    Narrator *narrator = line->narrator;
    const pda_step *step = line->step;
    if (!line->text.length || !narrator->out) return;
    begin_tick(narrator, step->tick);
    Text name = {.arena = &narrator->scratch};
    if (narrator->told_entity != step->entity) cast_write_entity(narrator->cast, narrator->world, &name, step->entity);
    narrator->told_entity = step->entity;
    fputs("  ", narrator->out);
    print_padded(narrator->out, text_string(&name), NAME_WIDTH);
    if (step->line) print_padded(narrator->out, line->text.bytes, TEXT_WIDTH);
    if (step->line) fprintf(narrator->out, "%s:%u", step->file, step->line);
    fprintf(narrator->out, "%s\n", step->line ? "" : line->text.bytes);
}

static const char *state_name(const Line *line, pda_id state) {
    return state && state <= line->model->states.count ? line->model->states.items[state - 1]->path : "the floor";
}

static void write_value(Line *line, const char *before, TypeKind type, pda_value value) {
    if (!value) return;
    text_add(&line->text, before);
    cast_write_value(line->narrator->cast, line->narrator->world, &line->text, (Type){.kind = type}, value);
}

static void write_source(Line *line) {
    if (line->step->sender != line->step->entity) write_value(line, " from ", TYPE_ENTITY, line->step->sender);
}

static void write_why(Line *line) {
    const pda_step *step = line->step;
    switch (step->why) {
    case PDA_WHY_BLOCKED: text_format(&line->text, "blocked by %s", state_name(line, step->other)); break;
    case PDA_WHY_IMMUNE: text_format(&line->text, "%s is immune", state_name(line, step->other)); break;
    case PDA_WHY_COOLDOWN:
        text_format(&line->text, "%s has no charge", line->model->cooldown_keys.items[step->other]->name);
        break;
    case PDA_WHY_COST:
        text_format(&line->text, "too little %s", line->model->attribute_keys.items[step->other]->name);
        break;
    default: text_add(&line->text, pda_why_name(step->why)); break;
    }
}

static void write_event(Line *line, const pda_event *event) {
    static const char *const verbs[] = {"does", "begins", "ends"};
    if (event->kind == PDA_EVENT_SPAWN)
        text_format(&line->text, "spawns as %s", line->model->characters.items[event->id]->decl.name);
    if (event->kind == PDA_EVENT_DESPAWN) text_add(&line->text, "despawns");
    if (event->kind == PDA_EVENT_FAULT) text_format(&line->text, "FAULT %s", pda_fault_name((pda_fault)event->id));
    if (event->kind > PDA_EVENT_END) return;
    const GameAction *action = line->model->game_actions.items[event->id];
    text_format(&line->text, "  %s %s", verbs[event->kind], action->decl.name);
    cast_write_arguments(line->narrator->cast, line->narrator->world, &line->text, &action->parameters,
                         event->arguments);
    if (event->kind == PDA_EVENT_END) text_format(&line->text, ", %s", pda_reason_name(event->reason));
}

static const char *attribute_text(Line *line, const Attribute *attribute) {
    Narrator *narrator = line->narrator;
    Text text = {.arena = &narrator->scratch};
    pda_value value = 0;
    const pda_value *items = NULL;
    size_t count = 0;
    if (pda_get_list(narrator->world, line->step->entity, attribute->key->id, &items, &count) == PDA_OK)
        cast_write_list(narrator->cast, narrator->world, &text, attribute->type, items, count);
    else if (pda_get(narrator->world, line->step->entity, attribute->key->id, &value) == PDA_OK)
        cast_write_value(narrator->cast, narrator->world, &text, attribute->type, value);
    return text_string(&text);
}

/* The first time, it only learns them. */
static void write_changes(Line *line) {
    Narrator *narrator = line->narrator;
    Arena *arena = narrator->cast->arena;
    pda_entity entity = line->step->entity;
    const Character *character = character_of(line->model, narrator->world, entity);
    Text *known = map_get_bytes(&narrator->known, &entity, sizeof entity);
    if (!character) return;
    if (!known)
        map_put_bytes(arena, &narrator->known, arena_copy(arena, &entity, sizeof entity), sizeof entity,
                      known = NEW_ARRAY(arena, Text, character->attributes.count));
    EACH (Attribute, attribute, character->attributes) {
        Text *before = &known[attribute->decl.id];
        const char *now = attribute_text(line, attribute);
        if (before->length && strcmp(before->bytes, now) != 0)
            text_format(&line->text, "%s%s %s -> %s", line->text.length ? ", " : "  ", attribute->decl.name,
                        before->bytes, now);
        before->arena = arena;
        before->length = 0;
        text_add(before, now);
    }
}

static void write_input_step(Line *line) {
    Narrator *narrator = line->narrator;
    const pda_step *step = line->step;
    const Input *input = line->model->inputs.items[step->id];
    if (step->kind == PDA_STEP_INPUT) {
        text_format(&line->text, "gets %s", input->decl.name);
        cast_write_arguments(narrator->cast, narrator->world, &line->text, &input->parameters, step->arguments);
        write_source(line);
        narrator->declined = false;
    }
    if (step->kind == PDA_STEP_UNTAKEN)
        text_add(&line->text, narrator->declined ? "  nobody takes it"
                                                 : "  nobody takes it: no active state has a transition for it");
    if (step->kind == PDA_STEP_BUFFERED) text_format(&line->text, "  %s waits as the request", input->decl.name);
    narrator->falling = step->kind == PDA_STEP_INPUT;
}

static void write_frame_step(Line *line) {
    const pda_step *step = line->step;
    const char *state = state_name(line, step->state);
    switch (step->kind) {
    case PDA_STEP_PUSH: text_format(&line->text, "pushes %s", state); break;
    case PDA_STEP_RESTACK:
        text_format(&line->text, "has %s with %u stack%s", state, step->other, step->other == 1 ? "" : "s");
        break;
    case PDA_STEP_WAITING: text_format(&line->text, "%s waits for its channel", state); break;
    case PDA_STEP_SWITCH: text_format(&line->text, "  goes to %s", state); break;
    case PDA_STEP_POP: text_format(&line->text, "loses %s, %s", state, pda_reason_name((pda_reason)step->other)); break;
    case PDA_STEP_TRANSITION:
        text_format(&line->text, line->narrator->falling ? "  %s answers" : "%s fires", state);
        break;
    default:
        text_format(&line->text, step->kind == PDA_STEP_REFUSED ? "refuses %s: " : "  not %s: ", state);
        write_why(line);
        break;
    }
    line->narrator->declined = true;
    write_value(line, " for ", TYPE_TIME, step->time);
    write_source(line);
}

void narrator_step(void *user, const pda_step *step) {
    Narrator *narrator = user;
    Line line = {narrator, narrator->cast->model, step, {.arena = &narrator->scratch}};
    bool is_new = !map_get_bytes(&narrator->known, &step->entity, sizeof step->entity);
    if (is_new || step->kind == PDA_STEP_SETTLED) write_changes(&line);
    switch (step->kind) {
    case PDA_STEP_INPUT:
    case PDA_STEP_TAKEN:
    case PDA_STEP_UNTAKEN:
    case PDA_STEP_BUFFERED: write_input_step(&line); break;
    case PDA_STEP_EVENT: write_event(&line, step->event); break;
    case PDA_STEP_SETTLED: break;
    default: write_frame_step(&line); break;
    }
    print_line(&line);
    arena_free(&narrator->scratch);
}

void narrator_close(Narrator *narrator) {
    arena_free(&narrator->scratch);
}
