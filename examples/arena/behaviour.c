#include "behaviour.h"

#include "movement.h"
#include "pda/bytecode.h"
#include "roster.h"
#include "sensing.h"

enum { CROWD_SPACING = 5, SEEDS = 1000 };

static const Pillar pillars[] = {
    {{PDA_NUMBER(-11), PDA_NUMBER(-5)}, PDA_ONE * 13 / 10},
    {{PDA_NUMBER(-11), PDA_NUMBER(5)}, PDA_ONE * 13 / 10},
    {{0, PDA_NUMBER(-5)}, PDA_ONE},
    {{0, PDA_NUMBER(5)}, PDA_ONE},
    {{PDA_NUMBER(11), PDA_NUMBER(-5)}, PDA_ONE * 13 / 10},
    {{PDA_NUMBER(11), PDA_NUMBER(5)}, PDA_ONE * 13 / 10},
};

static pda_status set_up_match(Game *game, uint64_t seed) {
    game->field = (Field){PDA_NUMBER(23), PDA_NUMBER(11), pillars, sizeof pillars / sizeof *pillars};
    game->state.first_bot = (int64_t)(seed % SEEDS);
    return arena_spawn(game->world, ARENA_CHARACTER_Referee, NULL, 0, &game->state.referee);
}

/* Up to half a place either way, or the bots would fight along their rows. */
static pda_number out_of_line(int64_t turn) {
    return pda_sin(PDA_NUMBER(turn * turn % 359)) * CROWD_SPACING / 2;
}

/* Ranks of each team in turn, on a field twice as wide as it is high. */
static void set_up_crowd(Game *game) {
    int64_t rows = PDA_WHOLE(pda_sqrt(PDA_NUMBER(game->crowd / 2))) + 1, columns = (game->crowd + rows - 1) / rows;
    int64_t heroes = pda_max(hero_count(game->world), 1);
    pda_number spacing = PDA_NUMBER(CROWD_SPACING);
    game->field = (Field){(columns + 1) * spacing / 2, (rows + 1) * spacing / 2, NULL, 0};
    for (int64_t i = 0; i < game->crowd; i++) {
        int64_t column = i / rows, row = i % rows;
        Point place = {(column + 1) * spacing - game->field.half_width + out_of_line(2 * i),
                       (row + 1) * spacing - game->field.half_height + out_of_line(2 * i + 1)};
        pda_id hero = hero_at(game->world, (row + column * 3) % heroes);
        arena_push(game->world, spawn_hero(game->world, hero, BLUE_TEAM + (column + 3) / 4 % 2, place), ARENA_STATE_Bot,
                   NULL);
    }
}

pda_status game_create(Game *game, const pda_tables *loaded, uint64_t seed, uint32_t crowd) {
    *game = (Game){.loaded = loaded, .queries = {.way_round = way_round, .user = &game->field}, .crowd = crowd};
    pda_world_def def = PDA_WORLD_DEF(loaded ? loaded : &arena_tables);
    def.seed = seed;
    def.max_entities = MATCH_ENTITIES + 3 * crowd;
    def.query = arena_answer;
    def.query_user = &game->queries;
    pda_status status = pda_world_create(&def, &game->world);
    if (status != PDA_OK) return status;
    if (crowd)
        set_up_crowd(game);
    else
        status = set_up_match(game, seed);
    /* Histories and sessions begin where no calls wait, so the pushes are let land first. */
    game_before(game, NULL, 0);
    if (status == PDA_OK) status = pda_tick(game->world);
    game_after(game);
    return status;
}

void game_destroy(Game *game) {
    pda_world_destroy(game->world);
    pda_unload_tables(game->loaded);
}

void game_before(Game *game, const pda_player *players, uint32_t player_count) {
    fill_seats(&game->state, game->world, players, player_count);
}

void game_after(Game *game) {
    move_bodies(game->world, game->field);
    if (game->crowd) return;
    separate_bodies(game->world, game->field);
    keep_tallies(&game->state, game->world);
}
