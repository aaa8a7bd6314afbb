#include "network.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "pda/snapshot.h"
#include "requests.h"

/* ENet holds on to a vanished client for a while, so it needs more places than the session. */
enum { SPECTATORS = 4, SERVER_GUESTS = 2 * (SEATS + SPECTATORS) };

static Game *game_of(void *user) {
    return ((Network *)user)->game;
}

static void before(void *user, pda_world *world, const pda_player *players, uint32_t player_count) {
    const Network *network = user;
    game_before(network->game, players, player_count);
    if (pda_tick_count(world) == network->stray_tick)
        arena_set_red_score(world, network->game->state.referee, PDA_NUMBER(10));
}

static void after(void *user, pda_world *world) {
    (void)world;
    game_after(game_of(user));
}

static pda_entity entity_of(void *user, uint32_t player) {
    return player < SEATS ? game_of(user)->state.seats[player].hero : PDA_NONE;
}

static void save(void *user, void *bytes) {
    state_save(&game_of(user)->state, bytes);
}

static void load(void *user, const void *bytes) {
    state_load(&game_of(user)->state, bytes);
}

static void tell(void *user, pda_verdict verdict, const pda_event *event) {
    Network *network = user;
    effects_tell(network->effects, network->game->world, verdict, event);
}

static void confirmed(void *user, uint32_t tick_count, uint64_t hash) {
    Network *network = user;
    if (network->hashes) fprintf(network->hashes, "%" PRIu32 " %016" PRIx64 "\n", tick_count, hash);
    if (tick_count != network->goal) return;
    network->reached = true;
    network->goal_hash = hash;
}

static bool complain(const char *what, const char *problem) {
    fprintf(stderr, "arena: %s: %s\n", what, problem);
    return false;
}

static bool open_transport(Network *network, const Options *options) {
    const char *error = "";
    uint16_t port = (uint16_t)options->port;
    uint32_t patience = (uint32_t)options->timeout * 1000;
    if (options->mode == MODE_JOIN)
        network->enet = pda_enet_connect(options->address, port, patience, &error);
    else if (options->mode == MODE_HOST)
        network->enet =
            pda_enet_listen(options->address, port, PDA_PEER, (uint32_t)options->players - 1, patience, &error);
    else
        network->enet = pda_enet_listen(options->address, port, PDA_SERVER, SERVER_GUESTS, patience, &error);
    if (!network->enet) {
        fprintf(stderr, "arena: %s:%u: %s\n", options->address, port, error);
        return false;
    }
    uint32_t delay = (uint32_t)(options->lag * pda_tick_rate(pda_world_tables(network->game->world)) + 500) / 1000;
    network->link =
        (BadLink){.real = pda_enet_transport(network->enet), .delay = delay, .loss_percent = (uint32_t)options->loss};
    if (options->mode != MODE_JOIN) printf("listening on %s:%u\n", options->address, pda_enet_port(network->enet));
    return true;
}

static bool define_role(pda_session_def *def, const Network *network, const Options *options) {
    if (def->role == PDA_PEER) {
        def->players = pda_enet_guests(network->enet) + 1;
        def->player = pda_enet_address(network->enet);
        def->input_delay = (uint32_t)options->delay;
        def->lockstep = options->lockstep;
        return !options->spectate || complain("--spectate", "only a server admits spectators");
    }
    if (options->lockstep) return complain("--lockstep", "that is a server, and only peers play in lockstep");
    def->players = SEATS;
    def->spectators = SPECTATORS;
    def->spectate = options->spectate;
    def->token = options->token;
    if (def->role == PDA_SERVER || def->token) return true;
    if (getentropy(&def->token, sizeof def->token) != 0) return complain("no token", strerror(errno));
    if (!def->spectate) printf("to get this seat back, join with --token %" PRIu64 "\n", def->token);
    return true;
}

bool network_open(Network *network, Game *game, Effects *effects, const Options *options) {
    *network = (Network){
        .game = game, .effects = effects, .stray_tick = (uint32_t)options->stray, .goal = (uint32_t)options->ticks};
    network->info.player = PDA_NO_PLAYER;
    if (options->hashes) {
        network->hashes = fopen(options->hashes, "w");
        if (!network->hashes) return complain(options->hashes, strerror(errno));
        setvbuf(network->hashes, NULL, _IOLBF, 0);
    }
    if (!open_transport(network, options)) return false;

    pda_session_def def = PDA_SESSION_DEF(pda_enet_role(network->enet), game->world);
    def.transport = bad_link_transport(&network->link);
    def.timeout = (uint32_t)options->timeout * pda_tick_rate(pda_world_tables(game->world));
    pda_id inputs[ORDER_COUNT];
    for (int i = 0; i < ORDER_COUNT; i++) {
        inputs[def.input_count] = arena_id(game->world, PDA_KIND_INPUT, player_orders[i]);
        def.input_count += inputs[def.input_count] != PDA_NO_ID;
    }
    def.inputs = inputs;
    def.game = (pda_game){.before = before,
                          .after = after,
                          .entity_of = entity_of,
                          .state_bytes = sizeof(GameState),
                          .save = save,
                          .load = load,
                          .event = tell,
                          .confirmed = confirmed,
                          .user = network};
    if (!define_role(&def, network, options)) return false;
    pda_status status = pda_session_create(&def, &network->session);
    pda_session_request(network->session, network->goal);
    return status == PDA_OK || complain("no session", pda_status_message(status));
}

void network_close(Network *network) {
    pda_session_destroy(network->session);
    bad_link_flush(&network->link);
    pda_enet_close(network->enet);
    if (network->hashes) fclose(network->hashes);
}

/* Each peer leaves its own file, for `pdac diff`. */
static void save_desync(const Network *network) {
    char name[32];
    snprintf(name, sizeof name, "desync-%" PRIu32 ".save", network->info.player);
    size_t size;
    pda_save(network->game->world, NULL, 0, &size);
    void *bytes = malloc(size);
    FILE *file = bytes && pda_save(network->game->world, bytes, size, &size) == PDA_OK ? fopen(name, "wb") : NULL;
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) != 0) written = false;
    free(bytes);
    complain(name, written ? "compare it with another peer's, using `pdac diff`" : "could not be written");
}

static void print_news(const Network *network, const pda_session_info *was) {
    const pda_session_info *info = &network->info;
    for (uint32_t seat = 0; seat < SEATS && !network_is_over(network); seat++)
        if ((info->present ^ was->present) >> seat & 1 && seat != info->player)
            printf("seat %" PRIu32 " %s\n", seat + 1, info->present >> seat & 1 ? "is here" : "has gone");
    if (info->state == was->state) return;
    if (info->state == PDA_SESSION_RUNNING && info->player != PDA_NO_PLAYER)
        printf("playing in seat %" PRIu32 "\n", info->player + 1);
    if (info->state == PDA_SESSION_DESYNC) save_desync(network);
}

pda_status network_tick(Network *network, const pda_controls *controls) {
    bad_link_tick(&network->link);
    pda_enet_poll(network->enet, network->session);
    pda_status status = pda_session_advance(network->session, controls);
    pda_session_info was = network->info;
    network->info = pda_session_get_info(network->session);
    print_news(network, &was);
    return status;
}

bool network_is_over(const Network *network) {
    return network->info.state > PDA_SESSION_RUNNING;
}
