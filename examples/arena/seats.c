#include "seats.h"

#include "requests.h"
#include "roster.h"

pda_entity spawn_hero(pda_world *world, pda_id hero, int team, Point place) {
    pda_entity entity;
    pda_spawn(world, hero, NULL, 0, &entity);
    arena_set_team(world, entity, PDA_NUMBER(team));
    arena_set_x(world, entity, place.x);
    arena_set_y(world, entity, place.y);
    return entity;
}

static pda_entity spawn_contender(const GameState *state, pda_world *world, pda_id hero, int team, uint32_t seat) {
    static const int rows[SEATS] = {2, -2, 8, -8};
    Point camp = {PDA_NUMBER(team == BLUE_TEAM ? -20 : 20), PDA_NUMBER(rows[seat])};
    pda_entity entity = spawn_hero(world, hero, team, camp);
    arena_push(world, entity, ARENA_STATE_Contender, &(pda_push_def){.source = state->referee});
    return entity;
}

int wanted_team(uint32_t seat, int32_t held_team) {
    return held_team == BLUE_TEAM || held_team == RED_TEAM ? held_team : BLUE_TEAM + (int)(seat % SIDES);
}

/* Against others, a fresh hero in the middle of a fight would be a way out of it. */
static void change_hero(GameState *state, pda_world *world, uint32_t number, const pda_controls *controls, bool alone) {
    Seat *seat = &state->seats[number];
    int32_t pick = controls->held[HELD_PICK], team = wanted_team(number, controls->held[HELD_TEAM]);
    bool has_hero = pda_exists(world, seat->hero);
    if (has_hero && pick == seat->pick && team == seat->team) return;
    if (has_hero && !alone && !arena_in_state(world, seat->hero, ARENA_STATE_Contender_Standing_Camping)) return;
    pda_id hero = hero_at(world, (int64_t)pick - 1);
    if (hero == PDA_NO_ID) return;
    pda_despawn(world, seat->hero);
    seat->hero = spawn_contender(state, world, hero, team, number);
    seat->pick = pick;
    seat->team = team;
    arena_push(world, seat->hero, ARENA_STATE_Player, NULL);
}

static void seat_player(GameState *state, pda_world *world, uint32_t number, const pda_player *player, bool alone) {
    Seat *seat = &state->seats[number];
    if (seat->away == player->present) arena_send_autopilot(world, seat->hero, !player->present);
    seat->away = !player->present;
    if (seat->away) return;
    if (player->known) {
        change_hero(state, world, number, &player->controls, alone);
        seat->walking = player->controls.held[HELD_WALKING];
        seat->heading = player->controls.held[HELD_HEADING];
    }
    if (seat->walking) arena_send_move(world, seat->hero, PDA_NUMBER(seat->heading % 360));
}

static void seat_bot(GameState *state, pda_world *world, int team, uint32_t number) {
    pda_entity *bot = &state->bots[team - BLUE_TEAM][number];
    if (state->seats[number].team == team) {
        pda_despawn(world, *bot);
    } else if (!pda_exists(world, *bot)) {
        int64_t place = (state->first_bot + number * SIDES + team) % pda_max(hero_count(world), 1);
        *bot = spawn_contender(state, world, hero_at(world, place), team, number);
        arena_send_autopilot(world, *bot, true);
    }
}

void fill_seats(GameState *state, pda_world *world, const pda_player *players, uint32_t player_count) {
    if (!pda_exists(world, state->referee)) return;
    for (uint32_t number = 0; number < SEATS; number++) {
        if (number < player_count) seat_player(state, world, number, &players[number], player_count == 1);
        seat_bot(state, world, BLUE_TEAM, number);
        seat_bot(state, world, RED_TEAM, number);
    }
}

typedef struct Tallies {
    Seat *seats;
    pda_world *world;
} Tallies;

static void count_death(void *user, const pda_event *event, pda_text clip) {
    const Tallies *tallies = user;
    if (clip != pda_text_of("death") || !arena_is(tallies->world, event->entity, ARENA_CHARACTER_Hero)) return;
    for (Seat *seat = tallies->seats; seat < tallies->seats + SEATS; seat++) {
        seat->deaths += seat->hero == event->entity;
        seat->kills += seat->hero && seat->hero == arena_get_killer(tallies->world, event->entity);
    }
}

static void clear_tallies(void *user, const pda_event *event) {
    const Tallies *tallies = user;
    (void)event;
    for (Seat *seat = tallies->seats; seat < tallies->seats + SEATS; seat++) seat->kills = seat->deaths = 0;
}

void keep_tallies(GameState *state, pda_world *world) {
    static const arena_handlers handlers = {.begin_play_clip = count_death, .on_clear_tallies = clear_tallies};
    arena_dispatch(world, &handlers, &(Tallies){state->seats, world});
}
