#include "inspector.h"

#include <stdio.h>
#include <string.h>

#include "movement.h"
#include "requests.h"

enum { PANEL_WIDTH = 290, ROW_HEIGHT = 22, MOST_ROWS = 18, READING_TICKS = 120 };

static bool is_order(const pda_world *world, pda_id input) {
    for (int button = BUTTON_SKILL1; button <= BUTTON_ATTACK; button++)
        if (input == arena_id(world, PDA_KIND_INPUT, player_orders[button])) return true;
    return false;
}

static void word_reason(Inspector *inspector) {
    const pda_step *step = &inspector->declined;
    const pda_world *world = inspector->world;
    char *out = inspector->reason;
    size_t room = sizeof inspector->reason;
    switch (step->why) {
    case PDA_WHY_BLOCKED:
        snprintf(out, room, "blocked by %s", described(world, PDA_KIND_STATE, step->other).label);
        break;
    case PDA_WHY_COST:
        snprintf(out, room, "too little %s", described(world, PDA_KIND_ATTRIBUTE, step->other).label);
        break;
    case PDA_WHY_COOLDOWN: snprintf(out, room, "still on cooldown"); break;
    case PDA_WHY_GUARD: snprintf(out, room, "no target in reach, or not now"); break;
    default: snprintf(out, room, "%s", pda_why_name(step->why)); break;
    }
    const char *file = step->file ? step->file : "", *slash = strrchr(file, '/');
    *inspector->place = 0;
    if (*file) snprintf(inspector->place, sizeof inspector->place, "%s:%u", slash ? slash + 1 : file, step->line);
}

static pda_id slot_of(const pda_world *world, pda_id input) {
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        if (input == arena_id(world, PDA_KIND_INPUT, player_orders[skill]))
            return arena_id(world, PDA_KIND_COOLDOWN, skill_cooldowns[skill]);
    return PDA_NO_ID;
}

/* A skill goes by the label that its hero gives the slot. */
static const char *order_label(const Inspector *inspector, pda_id input) {
    const pda_world *world = inspector->world;
    pda_info slot;
    pda_status status =
        pda_describe_in(pda_world_tables(world), inspector->character, PDA_KIND_COOLDOWN, slot_of(world, input), &slot);
    return status == PDA_OK && *slot.label ? slot.label : described(world, PDA_KIND_INPUT, input).label;
}

/* Being busy passes in a moment, and then the order would still not be taken. */
static void look_past_block(Inspector *inspector, pda_id input) {
    pda_cooldown_info cooldown;
    pda_status status =
        pda_get_cooldown(inspector->world, inspector->entity, slot_of(inspector->world, input), &cooldown);
    if (inspector->declined.why == PDA_WHY_BLOCKED && status == PDA_OK && !cooldown.charges)
        inspector->declined = (pda_step){.why = PDA_WHY_COOLDOWN};
}

static void note_refusal(Inspector *inspector, const pda_step *step) {
    bool is_attack = step->id == arena_id(inspector->world, PDA_KIND_INPUT, ARENA_INPUT_attack);
    /* A held attack is refused all the time, and would hide a skill before it could be read. */
    if (is_attack && *inspector->order && !inspector->was_attack && step->tick - inspector->tick < READING_TICKS)
        return;
    snprintf(inspector->order, sizeof inspector->order, "%s", order_label(inspector, step->id));
    inspector->input = step->id;
    inspector->tick = step->tick;
    inspector->was_attack = is_attack;
    look_past_block(inspector, step->id);
    inspector->was_blocked = inspector->declined.why == PDA_WHY_BLOCKED;
    word_reason(inspector);
}

static void trace(void *user, const pda_step *step) {
    Inspector *inspector = user;
    if (step->entity != inspector->entity) return;
    if (step->kind == PDA_STEP_INPUT) {
        inspector->falling = is_order(inspector->world, step->id);
        inspector->declined = (pda_step){.why = PDA_WHY_UNHANDLED};
    }
    if (!inspector->falling) return;
    /* What a transition for the order met says more than that some frame blocks it. */
    if (step->kind == PDA_STEP_DECLINED && inspector->declined.why <= PDA_WHY_SUSPENDED &&
        step->why > inspector->declined.why)
        inspector->declined = *step;
    if (step->kind == PDA_STEP_UNTAKEN || step->kind == PDA_STEP_BUFFERED) note_refusal(inspector, step);
    /* It only had to wait. */
    if (step->kind == PDA_STEP_TAKEN && step->id == inspector->input && step->tick <= inspector->tick + 1)
        *inspector->order = 0;
}

void inspect(Inspector *inspector, pda_world *world, pda_entity entity) {
    if (entity != inspector->entity) *inspector = (Inspector){.entity = entity};
    pda_entity_info info;
    pda_get_entity(world, entity, &info);
    inspector->character = info.character;
    inspector->world = world;
    pda_set_trace(world, entity ? trace : NULL, inspector);
}

static const char *short_name(const View *view, pda_id state) {
    const char *name = described(view->world, PDA_KIND_STATE, state).name, *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static void draw_row(const View *view, const Frame *frame, Box row) {
    Canvas *canvas = view->canvas;
    const pda_frame_info *info = &frame->info;
    uint32_t colour = info->base         ? DIM
                      : frame->is_status ? icon_colour(frame->state.icon)
                      : frame->is_cast   ? GOLD
                                         : BLUE;
    draw_box(canvas, row, faded(colour, 0.1f));
    if (info->timed) draw_box(canvas, (Box){row.x, row.y, row.w * frame->left, row.h}, faded(colour, 0.22f));
    draw_box(canvas, (Box){row.x, row.y, 3, row.h}, solid(colour));

    Spot at = {row.x + 9, row.y + 2};
    Style name = {NORMAL, solid(info->suspended ? DIM : INK), LEFT, 0},
          aside = {SMALL, solid(info->timed ? INK : DIM), RIGHT, 0};
    at.x += draw_text(canvas, at, name, "%s", short_name(view, info->state)).x;
    if (info->leaf != info->state) at.x += draw_text(canvas, at, name, " › %s", short_name(view, info->leaf)).x;
    if (info->stacks > 1) draw_text(canvas, at, name, " ×%u", info->stacks);
    at = (Spot){row.x + row.w - 6, row.y + 4};
    if (info->timed)
        draw_text(canvas, at, aside, "%s%.2f s", info->suspended ? "suspended, " : "",
                  to_seconds(view, info->time_left));
    else if (info->base)
        draw_text(canvas, at, aside, "base");
}

static void draw_refusal(const View *view, const Inspector *inspector, Spot at) {
    Style small = {SMALL, solid(DIM), LEFT, 0};
    if (!*inspector->order || age_of(view, inspector->tick) < 0) {
        draw_text(view->canvas, at, small, "No order has been turned down.");
        return;
    }
    draw_text(view->canvas, at, small, "%s was not taken, %.1f s ago:", inspector->order,
              age_of(view, inspector->tick) / pda_tick_rate(pda_world_tables(view->world)));
    draw_text(view->canvas, (Spot){at.x, at.y + 15}, (Style){NORMAL, solid(GOLD), LEFT, 0}, "%s", inspector->reason);
    draw_text(view->canvas, (Spot){at.x, at.y + 34}, small, "%s", inspector->place);
}

void draw_inspector(const View *view, const Inspector *inspector) {
    Canvas *canvas = view->canvas;
    pda_entity entity = inspector->entity;
    pda_entity_info info;
    pda_get_entity(view->world, entity, &info);
    uint32_t rows = SDL_min(info.depth, MOST_ROWS);
    Box panel = {36, TOP_HEIGHT + 18, PANEL_WIDTH, 116 + ROW_HEIGHT * SDL_max(rows, 6)};
    float left = panel.x + 12, floor = panel.y + panel.h - 64;
    if (pda_exists(view->world, entity) && entity != view->hero)
        draw_ring(canvas, spot_of(view, place_of(view->world, entity)),
                  to_float(body_radius(view->world, entity)) * view->scale + 9, 2, solid(GOLD));
    draw_panel(canvas, panel, EDGE);
    draw_text(canvas, (Spot){left, panel.y + 8}, (Style){LARGE, solid(INK), LEFT, 0}, "%s",
              pda_exists(view->world, entity) ? character_of(view->world, entity).label : "Nobody");
    draw_text(canvas, (Spot){left, panel.y + 32}, (Style){SMALL, solid(DIM), LEFT, 0},
              "C selects the unit at the cursor");
    Frame frame;
    for (uint32_t row = 0; row < rows && read_frame(view, entity, info.depth - rows + row, &frame); row++)
        draw_row(view, &frame, (Box){left, floor - ROW_HEIGHT * (row + 1), PANEL_WIDTH - 24, ROW_HEIGHT - 2});
    draw_refusal(view, inspector, (Spot){left, floor + 8});
}
