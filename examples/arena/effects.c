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

/* A zone's last burst comes as it despawns, and the library still knows where that was. */
static Flash flash_at(const Telling *telling, FlashKind kind, pda_entity entity, pda_text look) {
    return (Flash){.kind = kind,
                   .look = look,
                   .from = place_of(telling->world, entity),
                   .facing = arena_get_facing(telling->world, entity)};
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
    kill->killer_team = team_of(world, kill->killer);
    kill->of_minion = arena_is(world, kill->victim, ARENA_CHARACTER_Minion);
    snprintf(kill->victim_label, sizeof kill->victim_label, "%s", character_of(world, kill->victim).label);
    snprintf(kill->killer_label, sizeof kill->killer_label, "%s", character_of(world, kill->killer).label);
}

static void on_clip(void *user, const pda_event *event, pda_text clip) {
    run(user, event, RUNNING_CLIP, clip, 0);
    if (event->kind != PDA_EVENT_BEGIN || clip != pda_text_of("death")) return;
    note_kill(user, event);
    flash(user, event, flash_at(user, FLASH_DEATH, event->entity, clip));
}

static void on_effect(void *user, const pda_event *event, pda_text effect, pda_number radius) {
    run(user, event, RUNNING_EFFECT, effect, radius);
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
    if (pda_abs(amount) >= PDA_ONE) flash(telling, event, next);
}

/* The victim's own number came earlier in the same tick. */
static void on_hit(void *user, const pda_event *event, pda_entity victim) {
    Effects *effects = ((const Telling *)user)->effects;
    for (Flash *number = effects->flashes; number < effects->flashes + MOST_FLASHES; number++)
        if (number->kind == FLASH_NUMBER && number->entity == victim && number->tick == event->tick && number->size < 0)
            number->by = event->entity;
}

static void on_announce(void *user, const pda_event *event, pda_text words, pda_number side) {
    flash(user, event, (Flash){.kind = FLASH_WORDS, .look = words, .size = side});
}

static void on_result(void *user, const pda_event *event, pda_number blue, pda_number red) {
    (void)user, (void)event;
    printf("%s wins, %d : %d\n", blue > red ? "blue" : "red", (int)PDA_WHOLE(blue), (int)PDA_WHOLE(red));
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
        .on_show_hit = on_hit,
        .on_announce = on_announce,
    };
    /* What cannot be taken back waits until it is certain. */
    static const arena_handlers certain = {.on_log_result = on_result};
    arena_handle(world, event, verdict == PDA_CONFIRMED ? &certain : &handlers,
                 &(Telling){effects, world, verdict == PDA_RETRACTED});
}

void effects_tell_tick(Effects *effects, pda_world *world) {
    size_t count;
    const pda_event *events = pda_events(world, &count);
    for (size_t i = 0; i < count; i++) effects_tell(effects, world, PDA_NEW, &events[i]);
}
