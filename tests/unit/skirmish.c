#include "skirmish.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIGHT = 5, APART = 3 };

static void insist(pda_status status) {
    if (status == PDA_OK) return;
    fprintf(stderr, "skirmish: %s\n", pda_status_message(status));
    abort();
}

static pda_id id_of(const pda_tables *tables, pda_kind kind, const char *name) {
    pda_id id = 0;
    insist(pda_find(tables, kind, name, &id));
    return id;
}

static pda_entity spawn_hero(const Skirmish *skirmish, uint32_t number) {
    pda_assignment place[] = {{skirmish->team, PDA_NUMBER(1 + number % 2)}, {skirmish->x, PDA_NUMBER(APART * number)}};
    pda_entity hero = PDA_NONE;
    pda_spawn(skirmish->world, skirmish->hero, place, 2, &hero);
    return hero;
}

static void before(void *user, pda_world *world, const pda_player *players, uint32_t count) {
    Skirmish *skirmish = user;
    uint32_t tick = pda_tick_count(world);
    for (uint32_t i = 0; !tick && i < skirmish->bots; i++)
        pda_push(world, spawn_hero(skirmish, i), id_of(pda_world_tables(world), PDA_KIND_STATE, "Bot"), NULL);
    for (uint32_t i = 0; i < count; i++) {
        pda_entity *hero = &skirmish->state.heroes[i];
        pda_value heading = PDA_NUMBER(players[i].controls.held[0]);
        if (players[i].present && !*hero) *hero = spawn_hero(skirmish, i);
        if (!heading) continue;
        pda_send(world, *hero, skirmish->move, &heading, 1, PDA_NONE);
        skirmish->state.steps += skirmish->state.steps < INT64_MAX;
    }
    if (tick && tick == skirmish->stray_tick) pda_set(world, skirmish->state.heroes[0], skirmish->team, PDA_NUMBER(7));
}

static pda_entity entity_of(void *user, uint32_t player) {
    return ((const Skirmish *)user)->state.heroes[player];
}

static void save(void *user, void *bytes) {
    const Skirmish *skirmish = user;
    memcpy(bytes, &skirmish->state, sizeof skirmish->state);
}

static void load(void *user, const void *bytes) {
    Skirmish *skirmish = user;
    memcpy(&skirmish->state, bytes, sizeof skirmish->state);
}

static void hear(void *user, pda_verdict verdict, const pda_event *event) {
    ledger_hear(&((Skirmish *)user)->ledger, verdict, event);
}

static void confirmed(void *user, uint32_t tick_count, uint64_t hash) {
    Skirmish *skirmish = user;
    skirmish->confirmed = skirmish->hashes[tick_count % SKIRMISH_HASHES].tick_count = tick_count;
    skirmish->hashes[tick_count % SKIRMISH_HASHES].hash = hash;
}

bool skirmish_hash(const Skirmish *skirmish, uint32_t tick_count, uint64_t *hash) {
    *hash = skirmish->hashes[tick_count % SKIRMISH_HASHES].hash;
    return tick_count && skirmish->hashes[tick_count % SKIRMISH_HASHES].tick_count == tick_count;
}

bool skirmish_sees(void *user, uint32_t player, pda_entity entity) {
    Skirmish *skirmish = user;
    pda_value there = 0, here = 0;
    if (pda_get(skirmish->world, entity, skirmish->x, &there) != PDA_OK) return pda_tick_count(skirmish->world) % 3;
    if (player != PDA_NO_PLAYER) pda_get(skirmish->world, skirmish->state.heroes[player], skirmish->x, &here);
    return pda_abs(there - here) <= PDA_NUMBER(SIGHT);
}

Skirmish *skirmish_new(const pda_tables *tables, pda_role role, uint32_t number, pda_transport transport) {
    static const char *const orders[SKIRMISH_ORDERS] = {"attack", "skill1", "skill2"};
    Skirmish *skirmish = calloc(1, sizeof *skirmish);
    if (!skirmish) abort();
    pda_world_def world = PDA_WORLD_DEF(tables);
    world.max_entities = SKIRMISH_SLOTS;
    insist(pda_world_create(&world, &skirmish->world));
    if (pda_find(tables, PDA_KIND_CHARACTER, "Fighter", &skirmish->hero) != PDA_OK)
        skirmish->hero = id_of(tables, PDA_KIND_CHARACTER, "Cindermage");
    skirmish->move = id_of(tables, PDA_KIND_INPUT, "move");
    skirmish->team = id_of(tables, PDA_KIND_ATTRIBUTE, "team");
    skirmish->x = id_of(tables, PDA_KIND_ATTRIBUTE, "x");
    for (size_t i = 0; i < SKIRMISH_ORDERS; i++) skirmish->orders[i] = id_of(tables, PDA_KIND_INPUT, orders[i]);
    skirmish->seed = (uint64_t)number << 40;
    skirmish->ledger.tables = tables;

    pda_session_def *def = &skirmish->def;
    *def = PDA_SESSION_DEF(role, skirmish->world);
    def->transport = transport;
    def->game = (pda_game){.before = before,
                           .entity_of = entity_of,
                           .state_bytes = sizeof skirmish->state,
                           .save = save,
                           .load = load,
                           .event = hear,
                           .confirmed = confirmed,
                           .user = skirmish};
    def->inputs = skirmish->orders;
    def->input_count = SKIRMISH_ORDERS;
    def->player = number;
    def->token = number;
    return skirmish;
}

void skirmish_start(Skirmish *skirmish) {
    insist(pda_session_create(&skirmish->def, &skirmish->session));
}

void skirmish_free(Skirmish *skirmish) {
    if (!skirmish) return;
    pda_session_destroy(skirmish->session);
    pda_world_destroy(skirmish->world);
    free(skirmish);
}

/* It turns about three times a second, and gives an order about twice. */
pda_status skirmish_play(Skirmish *skirmish) {
    pda_controls *controls = &skirmish->controls;
    if (!roll(&skirmish->seed, 20)) controls->held[0] = (int32_t)roll(&skirmish->seed, 5) * 90;
    controls->order_count = !roll(&skirmish->seed, 30);
    controls->orders[0].input = skirmish->orders[roll(&skirmish->seed, SKIRMISH_ORDERS)];
    controls->orders[0].arguments[0] =
        pda_max(skirmish->state.heroes[roll(&skirmish->seed, skirmish->def.players ? skirmish->def.players : 2)], 0);
    return pda_session_advance(skirmish->session, controls);
}
