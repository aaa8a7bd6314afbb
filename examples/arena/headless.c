#include "headless.h"

#include <inttypes.h>
#include <signal.h>
#include <time.h>

#include "deciding.h"
#include "pda/debug.h"
#include "roster.h"

static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    (void)number;
    interrupted = 1;
}

static bool play_tick(Match *match, const Options *options) {
    Intent intent = {0};
    if (options->bots && !options->crowd) {
        intent = decide_alone(match->game.world, match_hero(match));
        intent.pick = options->hero ? (int)options->hero : 1;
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

static bool run_alone(Match *match, const Options *options) {
    pda_world *world = match->game.world;
    double start = clock_now();
    while (pda_tick_count(world) < options->ticks && !interrupted)
        if (!play_tick(match, options)) return false;
    uint32_t tick_count = pda_tick_count(world);
    uint64_t hash = pda_hash(world);
    printf("score %" PRId64 " : %" PRId64 "\n", match->game.state.falls[1], match->game.state.falls[0]);
    if (options->crowd)
        printf("%.2f ms a tick\n", (clock_now() - start) * 1000 / tick_count);
    else if (!clear_field(match))
        return false;
    print_result(tick_count, hash);
    return true;
}

/* A process that was held up does not race to make up for all of it. */
static void wait_for_tick(double *due) {
    double now = clock_now();
    *due = (*due < now - 0.25 ? now : *due) + 1.0 / TICK_RATE;
    if (*due > now) nanosleep(&(struct timespec){.tv_nsec = (long)((*due - now) * 1e9)}, NULL);
}

static void print_effects(const Match *match) {
    size_t orphans = 0;
    for (size_t i = 0; i < match->effects.running_count; i++)
        orphans += !pda_exists(match->game.world, match->effects.running[i].entity);
    printf("effects: %zu running, and %zu on entities that have gone\n", match->effects.running_count, orphans);
}

static bool run_online(Match *match, const Options *options) {
    const Network *network = &match->network;
    double due = clock_now();
    /* It stays a second longer, so that the other ends get as far, or learn what went wrong. */
    for (int left = TICK_RATE; left && !interrupted; left -= network->reached || network_is_over(network)) {
        if (!play_tick(match, options)) return false;
        wait_for_tick(&due);
    }
    const pda_session_info *info = &network->info;
    printf("%" PRIu64 " rollbacks, %" PRIu64 " bytes sent, %" PRIu64 " received\n", info->rollbacks, info->bytes_sent,
           info->bytes_received);
    print_effects(match);
    if (network->reached) print_result(network->reached, network->reached_hash);
    if (network->reached || !network_is_over(network)) return true;
    fprintf(stderr, "arena: %s\n", pda_session_message(info->state));
    return false;
}

bool run_headless(Match *match, const Options *options) {
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    return match->online ? run_online(match, options) : run_alone(match, options);
}
