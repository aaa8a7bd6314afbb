#include "network.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "pda/snapshot.h"
#include "requests.h"

/* ENet holds on to a vanished client for a while, so it needs more places than the session. */
enum { SPECTATORS = 4, SERVER_GUESTS = 2 * (SEATS + SPECTATORS), CONNECT_MILLISECONDS = 5000, INPUT_DELAY = 2 };

static Game *game_of(void *user) {
    return ((Network *)user)->game;
}

static void before(void *user, pda_world *world, const pda_player *players, uint32_t player_count) {
    (void)world;
    game_before(game_of(user), players, player_count);
}

static void after(void *user, pda_world *world) {
    (void)world;
    game_after(game_of(user));
}

static pda_entity entity_of(void *user, uint32_t player) {
    return player < SEATS ? game_of(user)->state.heroes[player] : PDA_NONE;
}

static void save(void *user, void *bytes) {
    game_save(game_of(user), bytes);
}

static void load(void *user, const void *bytes) {
    game_load(game_of(user), bytes);
}

static void tell(void *user, pda_verdict verdict, const pda_event *event) {
    Network *network = user;
    effects_tell(network->effects, network->game->world, verdict, event);
}

static void confirmed(void *user, uint32_t tick_count, uint64_t hash) {
    Network *network = user;
    if (network->hashes) fprintf(network->hashes, "%" PRIu32 " %016" PRIx64 "\n", tick_count, hash);
    if (!network->goal || network->reached || tick_count < network->goal) return;
    network->reached = tick_count;
    network->reached_hash = hash;
}

static bool complain(const char *what, const char *problem) {
    fprintf(stderr, "arena: %s: %s\n", what, problem);
    return false;
}

static bool open_transport(Network *network, const Options *options) {
    const char *error = "";
    uint16_t port = (uint16_t)options->port;
    if (options->mode == MODE_JOIN)
        network->enet = pda_enet_connect(options->address, port, CONNECT_MILLISECONDS, &error);
    else if (options->mode == MODE_HOST)
        network->enet = pda_enet_listen(options->address, port, PDA_PEER, (uint32_t)options->players - 1, &error);
    else
        network->enet = pda_enet_listen(options->address, port, PDA_SERVER, SERVER_GUESTS, &error);
    if (!network->enet) return complain(options->address, error);
    if (options->mode != MODE_JOIN) printf("listening on %s:%u\n", options->address, pda_enet_port(network->enet));
    return true;
}

static bool define_role(pda_session_def *def, const Network *network, const Options *options) {
    if (def->role == PDA_PEER) {
        def->players = pda_enet_guests(network->enet) + 1;
        def->player = pda_enet_address(network->enet);
        def->input_delay = INPUT_DELAY;
        def->lockstep = options->lockstep;
        return !options->spectate || complain("--spectate", "only a server admits spectators");
    }
    def->players = SEATS;
    def->spectators = SPECTATORS;
    def->send_every = 1;
    def->spectate = options->spectate;
    def->token = options->token;
    if (def->role == PDA_SERVER || def->token) return true;
    if (getentropy(&def->token, sizeof def->token) != 0) return complain("no token", strerror(errno));
    if (!def->spectate) printf("to get this seat back, join with --token %" PRIu64 "\n", def->token);
    return true;
}

bool network_open(Network *network, Game *game, Effects *effects, const Options *options) {
    *network = (Network){.game = game, .effects = effects, .goal = (uint32_t)options->ticks};
    network->info.player = PDA_NO_PLAYER;
    if (options->hashes) {
        network->hashes = fopen(options->hashes, "w");
        if (!network->hashes) return complain(options->hashes, strerror(errno));
        setvbuf(network->hashes, NULL, _IOLBF, 0);
    }
    if (!open_transport(network, options)) return false;

    pda_session_def def = PDA_SESSION_DEF(pda_enet_role(network->enet), game->world);
    def.transport = pda_enet_transport(network->enet);
    def.inputs = player_orders;
    def.input_count = ORDER_COUNT;
    def.game = (pda_game){.before = before,
                          .after = after,
                          .entity_of = entity_of,
                          .state_bytes = GAME_STATE_BYTES,
                          .save = save,
                          .load = load,
                          .event = tell,
                          .confirmed = confirmed,
                          .user = network};
    if (!define_role(&def, network, options)) return false;
    pda_status status = pda_session_create(&def, &network->session);
    return status == PDA_OK || complain("no session", pda_status_message(status));
}

void network_close(Network *network) {
    pda_session_destroy(network->session);
    pda_enet_close(network->enet);
    if (network->hashes) fclose(network->hashes);
    pda_world_destroy(network->game->world);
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

pda_status network_tick(Network *network, const pda_controls *controls) {
    pda_enet_poll(network->enet, network->session);
    pda_status status = pda_session_advance(network->session, controls);
    pda_session_state was = network->info.state;
    network->info = pda_session_get_info(network->session);
    if (network->info.state == was) return status;
    if (network->info.state == PDA_SESSION_RUNNING && network->info.player != PDA_NO_PLAYER)
        printf("playing in seat %" PRIu32 "\n", network->info.player + 1);
    if (network->info.state == PDA_SESSION_DESYNC) save_desync(network);
    return status;
}

bool network_is_over(const Network *network) {
    return network->info.state > PDA_SESSION_RUNNING;
}
