/* One end of a small network game, for tests/net/skirmish.xml or the roster. Each player who turns up gets a hero. */
#pragma once
#include "ledger.h"
#include "wire.h"

enum { SKIRMISH_PLAYERS = 4, SKIRMISH_ORDERS = 3, SKIRMISH_HASHES = 1024, SKIRMISH_SLOTS = 48 };

typedef struct Skirmish {
    pda_session_def def; /* may be changed before skirmish_start */
    pda_world *world;
    pda_session *session;
    struct {
        pda_entity heroes[SKIRMISH_PLAYERS];
        int64_t steps; /* that the players have tried to take */
    } state;
    pda_id hero, move, team, x, orders[SKIRMISH_ORDERS];
    uint32_t bots;       /* roster heroes that play by themselves */
    uint32_t stray_tick; /* if not 0, this end alone moves a hero on that tick */
    uint64_t seed;
    pda_controls controls;
    Ledger ledger;
    uint32_t confirmed;
    struct {
        uint32_t tick_count;
        uint64_t hash;
    } hashes[SKIRMISH_HASHES];
} Skirmish;

/* These abort if a call fails. `number` is a peer's player, and tells clients apart. */
Skirmish *skirmish_new(const pda_tables *tables, pda_role role, uint32_t number, pda_transport transport);
void skirmish_start(Skirmish *skirmish);
void skirmish_free(Skirmish *skirmish);
/* Advances with random controls. */
pda_status skirmish_play(Skirmish *skirmish);
/* A `sees` hook: heroes within 5 of the player's own, and all else on two ticks in three. */
bool skirmish_sees(void *user, uint32_t player, pda_entity entity);
/* False unless it confirmed that moment lately. */
bool skirmish_hash(const Skirmish *skirmish, uint32_t tick_count, uint64_t *hash);
