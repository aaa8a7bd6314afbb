#include "effects.h"

#include <stdio.h>

#include "roster.h"

typedef struct Telling {
    Effects *effects;
    pda_world *world;
    bool retracted;
} Telling;

void effects_stop(Effects *effects, uint64_t instance) {
    for (size_t i = 0; i < effects->running_count; i++) {
        if (effects->running[i].instance != instance) continue;
        effects->running[i] = effects->running[--effects->running_count];
        return;
    }
}

/* A begin starts it and an end stops it. Retracted, each does the other's work. */
static void run(const Telling *telling, const pda_event *event, RunningKind kind, pda_text look, pda_number radius) {
    Effects *effects = telling->effects;
    if ((event->kind == PDA_EVENT_BEGIN) == telling->retracted)
        effects_stop(effects, event->instance);
    else if (effects->running_count < MOST_RUNNING)
        effects->running[effects->running_count++] =
            (Running){kind, event->instance, event->entity, event->tick, look, radius};
}

static void flash(const Telling *telling, const pda_event *event, Flash next) {
    Effects *effects = telling->effects;
    next.entity = event->entity;
    next.tick = event->tick;
    if (!telling->retracted) {
        effects->flashes[effects->flash_count++ % MOST_FLASHES] = next;
        return;
    }
    for (Flash *old = effects->flashes; old < effects->flashes + MOST_FLASHES; old++) {
        if (old->kind != next.kind || old->entity != next.entity || old->tick != next.tick) continue;
        if (old->look != next.look || old->size != next.size) continue;
        old->kind = FLASH_NONE;
        return;
    }
}

/* A zone's last burst comes as it despawns, and so is placed by what it showed before. */
static Flash flash_at(const Telling *telling, FlashKind kind, pda_entity entity, pda_text look) {
    Flash next = {.kind = kind, .look = look, .facing = arena_get_facing(telling->world, entity)};
    next.from = pda_exists(telling->world, entity) ? place_of(telling->world, entity)
                                                   : telling->effects->last_places[pda_slot(entity) % MOST_PLACES];
    return next;
}

static void note_kill(const Telling *telling, const pda_event *event) {
    Effects *effects = telling->effects;
    pda_world *world = telling->world;
    if (telling->retracted) {
        for (Kill *kill = effects->kills; kill < effects->kills + MOST_KILLS; kill++)
            if (kill->victim == event->entity && kill->tick == event->tick) kill->victim = PDA_NONE;
        return;
    }
    if (!pda_exists(world, event->entity)) return;
    Kill *kill = &effects->kills[effects->kill_count++ % MOST_KILLS];
    *kill = (Kill){.victim = event->entity, .killer = arena_get_killer(world, event->entity), .tick = event->tick};
    kill->of_minion = is_a(world, kill->victim, ARENA_CHARACTER_Minion);
    snprintf(kill->victim_label, sizeof kill->victim_label, "%s", entity_label(world, kill->victim));
    snprintf(kill->killer_label, sizeof kill->killer_label, "%s", entity_label(world, kill->killer));
}

static void on_clip(void *user, const pda_event *event, pda_text clip) {
    run(user, event, RUNNING_CLIP, clip, 0);
    if (event->kind == PDA_EVENT_BEGIN && clip == pda_text_of("death")) note_kill(user, event);
}

static void on_effect(void *user, const pda_event *event, pda_text effect, pda_number radius) {
    const Telling *telling = user;
    if (pda_exists(telling->world, event->entity))
        telling->effects->last_places[pda_slot(event->entity) % MOST_PLACES] = place_of(telling->world, event->entity);
    run(telling, event, RUNNING_EFFECT, effect, radius);
}

static void on_ice(void *user, const pda_event *event) {
    run(user, event, RUNNING_ICE, 0, 0);
}

static void on_sound(void *user, const pda_event *event, pda_text sound) {
    flash(user, event, flash_at(user, FLASH_SOUND, event->entity, sound));
}

static void on_number(void *user, const pda_event *event, pda_number amount) {
    const Telling *telling = user;
    Flash next = flash_at(telling, FLASH_NUMBER, event->entity, 0);
    next.size = amount;
    if (pda_abs(amount) >= PDA_ONE && (telling->retracted || pda_exists(telling->world, event->entity)))
        flash(telling, event, next);
}

static void on_burst(void *user, const pda_event *event, pda_text effect, pda_number radius, pda_number spread) {
    Flash next = flash_at(user, FLASH_BURST, event->entity, effect);
    next.size = radius;
    next.spread = spread;
    flash(user, event, next);
}

static void on_beam(void *user, const pda_event *event, pda_text effect, pda_entity origin, pda_number x,
                    pda_number y) {
    Flash next = flash_at(user, FLASH_BEAM, origin, effect);
    next.to = (Point){x, y};
    flash(user, event, next);
}

void effects_tell(Effects *effects, pda_world *world, pda_verdict verdict, const pda_event *event) {
    static const arena_handlers handlers = {
        .begin_play_clip = on_clip,
        .end_play_clip = on_clip,
        .begin_show_effect = on_effect,
        .end_show_effect = on_effect,
        .begin_encase_in_ice = on_ice,
        .end_encase_in_ice = on_ice,
        .on_play_sound = on_sound,
        .on_show_number = on_number,
        .on_show_burst = on_burst,
        .on_show_beam = on_beam,
    };
    if (verdict != PDA_CONFIRMED)
        arena_handle(world, event, &handlers, &(Telling){effects, world, verdict == PDA_RETRACTED});
}

void effects_tell_tick(Effects *effects, pda_world *world) {
    size_t count;
    const pda_event *events = pda_events(world, &count);
    for (size_t i = 0; i < count; i++) effects_tell(effects, world, PDA_NEW, &events[i]);
}
