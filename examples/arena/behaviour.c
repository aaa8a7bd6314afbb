#include "behaviour.h"

#include "movement.h"
#include "requests.h"
#include "roster.h"
#include "sensing.h"

enum { MATCH_ENTITIES = 256, CROWD_SPACING = 5, ALLIES = 3, RIVALS = 3 };

static const Pillar pillars[] = {
    {{PDA_NUMBER(-9), PDA_NUMBER(-5)}, PDA_ONE * 13 / 10},
    {{PDA_NUMBER(-9), PDA_NUMBER(5)}, PDA_ONE * 13 / 10},
    {{PDA_NUMBER(2), PDA_NUMBER(-6)}, PDA_ONE},
    {{PDA_NUMBER(2), PDA_NUMBER(6)}, PDA_ONE},
    {{PDA_NUMBER(13), PDA_NUMBER(-7)}, PDA_ONE * 13 / 10},
    {{PDA_NUMBER(13), PDA_NUMBER(7)}, PDA_ONE * 13 / 10},
};

/* `driver` is Bot or Player. A world that is full gives PDA_NONE. */
static pda_entity spawn_hero(pda_world *world, uint64_t hero, int team, Point place, pda_id driver) {
    const pda_assignment attributes[] = {
        {ARENA_ATTRIBUTE_team, PDA_NUMBER(team)}, {ARENA_ATTRIBUTE_x, place.x}, {ARENA_ATTRIBUTE_y, place.y}};
    pda_entity entity;
    if (arena_spawn(world, heroes[hero % HERO_COUNT].character, attributes, 3, &entity) == PDA_OK)
        arena_push(world, entity, driver, NULL);
    return entity;
}

static pda_status set_up_match(Game *game, uint64_t seed) {
    game->field = (Field){PDA_NUMBER(23), PDA_NUMBER(11), pillars, sizeof pillars / sizeof *pillars};
    for (int i = 0; i < ALLIES; i++)
        spawn_hero(game->world, seed + 7 + i, 1, (Point){PDA_NUMBER(-12), PDA_NUMBER(7 * i - 7)}, ARENA_STATE_Bot);
    for (int i = 0; i < RIVALS; i++)
        spawn_hero(game->world, seed + 1 + i, 2, (Point){PDA_NUMBER(15), PDA_NUMBER(4 * i - 4)}, ARENA_STATE_Bot);
    pda_entity referee;
    return arena_spawn(game->world, ARENA_CHARACTER_Referee, NULL, 0, &referee);
}

/* Ranks of each team in turn, on a field twice as wide as it is high. */
static void set_up_crowd(Game *game) {
    int64_t rows = PDA_WHOLE(pda_sqrt(PDA_NUMBER(game->crowd / 2))) + 1, columns = (game->crowd + rows - 1) / rows;
    pda_number spacing = PDA_NUMBER(CROWD_SPACING);
    game->field = (Field){(columns + 1) * spacing / 2, (rows + 1) * spacing / 2, NULL, 0};
    for (int64_t i = 0; i < game->crowd; i++) {
        int64_t column = i / rows, row = i % rows;
        Point place = {(column + 1) * spacing - game->field.half_width, (row + 1) * spacing - game->field.half_height};
        spawn_hero(game->world, row + column * 3, 1 + (column + 2) / 4 % 2, place, ARENA_STATE_Bot);
    }
}

pda_status game_create(Game *game, uint64_t seed, uint32_t crowd) {
    *game = (Game){.crowd = crowd};
    pda_world_def def = PDA_WORLD_DEF(&arena_tables);
    def.seed = seed;
    def.max_entities = MATCH_ENTITIES + 3 * crowd;
    def.query = answer_query;
    def.query_user = &game->field;
    pda_status status = pda_world_create(&def, &game->world);
    if (status != PDA_OK) return status;
    if (crowd)
        set_up_crowd(game);
    else
        status = set_up_match(game, seed);
    /* Histories and sessions begin where no calls wait, so the pushes are let land first. */
    if (status == PDA_OK) status = pda_tick(game->world);
    game_after(game);
    return status;
}

static void seat_player(Game *game, uint32_t seat, int32_t pick) {
    GameState *state = &game->state;
    if (pick < 1 || pick > HERO_COUNT || pick == state->picks[seat]) return;
    if (state->heroes[seat]) pda_despawn(game->world, state->heroes[seat]);
    Point home = {PDA_NUMBER(-17), PDA_NUMBER(2 * (int)seat - 2)};
    state->heroes[seat] = spawn_hero(game->world, pick - 1, 1, home, ARENA_STATE_Player);
    state->picks[seat] = state->heroes[seat] ? pick : 0;
}

void game_before(Game *game, const pda_player *players, uint32_t player_count) {
    for (uint32_t seat = 0; seat < player_count && seat < SEATS; seat++) {
        if (!players[seat].present) continue;
        seat_player(game, seat, players[seat].controls.held[HELD_PICK]);
        send_held(game->world, game->state.heroes[seat], &players[seat].controls);
    }
}

static void count_fall(void *user, const pda_event *event, pda_text clip) {
    Game *game = user;
    if (clip != pda_text_of("death") || !is_a(game->world, event->entity, ARENA_CHARACTER_Hero)) return;
    game->state.falls[arena_get_team(game->world, event->entity) != PDA_ONE]++;
}

void game_after(Game *game) {
    static const arena_handlers scoring = {.begin_play_clip = count_fall};
    arena_dispatch(game->world, &scoring, game);
    move_bodies(game->world, game->field);
    if (!game->crowd) separate_bodies(game->world, game->field);
}

static uint8_t *put_values(uint8_t *bytes, const int64_t *values, size_t count) {
    for (size_t i = 0; i < count * 8; i++) *bytes++ = (uint8_t)((uint64_t)values[i / 8] >> i % 8 * 8);
    return bytes;
}

static const uint8_t *take_values(const uint8_t *bytes, int64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 8) value |= (uint64_t)*bytes++ << shift;
        values[i] = (int64_t)value;
    }
    return bytes;
}

void game_save(const Game *game, uint8_t bytes[GAME_STATE_BYTES]) {
    bytes = put_values(bytes, game->state.heroes, SEATS);
    bytes = put_values(bytes, game->state.picks, SEATS);
    put_values(bytes, game->state.falls, 2);
}

/* These bytes may be a server's. The library checks handles, and picks are only compared. */
void game_load(Game *game, const uint8_t bytes[GAME_STATE_BYTES]) {
    bytes = take_values(bytes, game->state.heroes, SEATS);
    bytes = take_values(bytes, game->state.picks, SEATS);
    take_values(bytes, game->state.falls, 2);
    for (int team = 0; team < 2; team++) game->state.falls[team] = pda_clamp(game->state.falls[team], 0, INT32_MAX);
}
