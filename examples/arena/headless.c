#include "headless.h"

#include <inttypes.h>
#include <signal.h>

#include "deciding.h"
#include "pda/debug.h"
#include "roster.h"
#include "sensing.h"

static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    (void)number;
    interrupted = 1;
}

static bool play_tick(Match *match, const Options *options) {
    Intent intent = {0};
    if (options->bots && !options->crowd) {
        intent = decide_alone(match->game.world, match_hero(match));
        intent.pick = match->pick ? match->pick : 1;
        intent.team = options->team;
    }
    return match_tick(match, &intent);
}

static void print_result(uint32_t tick_count, uint64_t hash) {
    printf("tick %" PRIu32 "\nhash %016" PRIx64 "\n", tick_count, hash);
}

/* Every async action ends with its entity, so a game that has removed them all has nothing left playing. */
static bool clear_field(Match *match) {
    pda_world *world = match->game.world;
    size_t running = match->effects.running_count;
    while (pda_next_entity(world, PDA_NONE)) {
        for (pda_entity entity = pda_next_entity(world, PDA_NONE); entity; entity = pda_next_entity(world, entity))
            pda_despawn(world, entity);
        if (!match_tick(match, &(Intent){0})) return false;
    }
    printf("effects: %zu running, and %zu once the field is cleared\n", running, match->effects.running_count);
    return true;
}

static void print_standing(const Game *game) {
    pda_world *world = game->world;
    if (!game->crowd) {
        printf("score %d : %d\n", (int)PDA_WHOLE(arena_get_blue_score(world, game->state.referee)),
               (int)PDA_WHOLE(arena_get_red_score(world, game->state.referee)));
        for (const Seat *seat = game->state.seats; seat < game->state.seats + SEATS; seat++)
            if (seat->hero)
                printf("seat %d, %s, for %s: %d kills and %d deaths\n", (int)(seat - game->state.seats) + 1,
                       character_of(world, seat->hero).label, seat->team == BLUE_TEAM ? "blue" : "red",
                       (int)seat->kills, (int)seat->deaths);
        return;
    }
    Census census = take_census(world);
    printf("%u entities; %u blue and %u red stand, and %u have fallen\n", census.entities, census.standing[0],
           census.standing[1], census.fallen);
}

static bool run_alone(Match *match, const Options *options) {
    pda_world *world = match->game.world;
    double start = clock_now();
    while (pda_tick_count(world) < options->ticks && !interrupted)
        if (!play_tick(match, options)) return false;
    uint32_t tick_count = pda_tick_count(world);
    uint64_t hash = pda_hash(world);
    print_standing(&match->game);
    if (options->crowd)
        printf("%.2f ms a tick\n", (clock_now() - start) * 1000 / tick_count);
    else if (!clear_field(match))
        return false;
    print_result(tick_count, hash);
    return true;
}

/* A process that was held up does not race to make up for all of it. */
static void wait_for_tick(double *due, double rate) {
    double now = clock_now();
    *due = (*due < now - 0.25 ? now : *due) + 1 / rate;
    if (*due > now) SDL_Delay((Uint32)((*due - now) * 1000));
}

static void print_effects(const Match *match) {
    size_t orphans = 0;
    for (size_t i = 0; i < match->effects.running_count; i++)
        orphans += !pda_exists(match->game.world, match->effects.running[i].entity);
    printf("effects: %zu running, and %zu on entities that have gone\n", match->effects.running_count, orphans);
}

static void print_traffic(const pda_session_info *info) {
    printf("%" PRIu64 " rollbacks, %" PRIu64 " bytes sent, %" PRIu64 " received\n", info->rollbacks, info->bytes_sent,
           info->bytes_received);
    printf("dropped: %" PRIu64 " malformed, %" PRIu64 " oversized, %" PRIu64 " replayed, %" PRIu64 " flooding, %" PRIu64
           " from strangers; %" PRIu64 " forbidden orders\n",
           info->malformed, info->oversized, info->replayed, info->flooding, info->strangers, info->forbidden);
}

static bool is_past_goal(const Network *network) {
    return network->goal && network->info.confirmed_by_all >= network->goal;
}

/* If the session breaks, it stays for a second, so that the other ends learn why. */
static bool run_online(Match *match, const Options *options) {
    const Network *network = &match->network;
    double due = clock_now(), rate = match_tick_rate(match);
    for (int left = (int)rate; left && !is_past_goal(network) && !interrupted;) {
        if (!play_tick(match, options)) return false;
        wait_for_tick(&due, rate);
        left -= network_is_over(network);
    }
    print_standing(&match->game);
    print_traffic(&network->info);
    print_effects(match);
    bool desync = network->info.state == PDA_SESSION_DESYNC;
    if (network->reached && !desync)
        print_result(network->goal, network->goal_hash);
    else if (network_is_over(network))
        fprintf(stderr, "arena: %s\n", pda_session_message(network->info.state));
    else if (is_past_goal(network))
        fprintf(stderr, "arena: the server was too far past tick %" PRIu32 " to send it\n", network->goal);
    return !desync && (network->reached || (!network_is_over(network) && !is_past_goal(network)));
}

bool run_headless(Match *match, const Options *options) {
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    return match->online ? run_online(match, options) : run_alone(match, options);
}
