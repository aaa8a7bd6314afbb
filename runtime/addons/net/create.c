/* Creates a session, in one allocation besides its history's. It allocates nothing later. */
#include "addons/delta/form.h"
#include "core/mix.h"
#include "session.h"

enum { DEFAULT_PLAYERS = 2, TIMEOUT_SECONDS = 5, DEFAULT_PACKET = 65536, LEAST_PACKET = 512, MOST_PACKET = 1 << 26 };
enum {
    PEER_AHEAD = 12,
    CLIENT_AHEAD = 40,
    MOST_AHEAD = 48,
    MOST_DELAY = 16,
    MOST_SPECTATORS = 256,
    DEFAULT_SEND_EVERY = 2,
    MOST_SEND_EVERY = 16
};

static void fill_defaults(pda_session_def *def) {
    if (!def->players) def->players = DEFAULT_PLAYERS;
    if (!def->timeout) def->timeout = TIMEOUT_SECONDS * def->world->tables->tick_rate;
    if (!def->max_packet) def->max_packet = DEFAULT_PACKET;
    if (!def->max_ahead) def->max_ahead = def->role == PDA_PEER ? PEER_AHEAD : CLIENT_AHEAD;
    if (!def->send_every) def->send_every = DEFAULT_SEND_EVERY;
}

static bool makes_sense(const pda_session_def *def) {
    const pda_game *game = &def->game;
    if (!def->transport.send || (def->input_count && !def->inputs) ||
        (game->state_bytes && (!game->save || !game->load)))
        return false;
    if (def->max_packet < LEAST_PACKET || def->max_packet > MOST_PACKET || game->state_bytes > MOST_PACKET)
        return false;
    if (def->max_ahead > MOST_AHEAD || def->players > PDA_MAX_PLAYERS) return false;
    switch (def->role) {
    case PDA_PEER: return def->players <= PDA_MAX_PEERS && def->player < def->players && def->input_delay <= MOST_DELAY;
    case PDA_SERVER: return def->spectators <= MOST_SPECTATORS && def->send_every <= MOST_SEND_EVERY;
    case PDA_CLIENT: return def->token && def->world->def.pool_percent == 100;
    }
    return false;
}

static pda_status check_inputs(const pda_session_def *def) {
    for (uint32_t i = 0; i < def->input_count; i++) {
        if (def->inputs[i] >= def->world->input_count) return PDA_BAD_ID;
        if (def->world->tables->inputs[def->inputs[i]].parameters > PDA_ORDER_ARGUMENTS) return PDA_BAD_ARGUMENT;
    }
    return PDA_OK;
}

static void lay_out(pda_session *session, const pda_session_def *def, pda_carver *carver) {
    static const pda_conduct *const conducts[] = {
        [PDA_PEER] = &pda_peer_conduct, [PDA_SERVER] = &pda_server_conduct, [PDA_CLIENT] = &pda_client_conduct};
    *session =
        (pda_session){.def = *def, .conduct = conducts[def->role], .world = def->world, .first_wrong = UINT32_MAX};
    session->end_count = def->role == PDA_CLIENT ? 1 : def->players + (def->role == PDA_SERVER ? def->spectators : 0);
    session->ends = pda_carve_zeroed(carver, session->end_count, sizeof(pda_end));
    session->allowed = pda_carve_zeroed(carver, def->world->input_count, sizeof(bool));
    session->controls = pda_carve(carver, (uint64_t)def->players * PDA_CONTROL_TICKS, sizeof(pda_stamped));
    session->players = pda_carve_zeroed(carver, def->players, sizeof(pda_player));
    session->arrived = pda_carve(carver, PDA_MOST_SENT, sizeof(pda_controls));
    session->states = pda_carve_zeroed(carver, PDA_STATES, def->game.state_bytes);
    session->outgoing = pda_carve(carver, def->max_packet, 1);
    session->desk_memory = pda_carve(carver, pda_desk_bytes(def->world, true), 1);
    if (def->role == PDA_SERVER && def->game.sees)
        session->sights = pda_carve_zeroed(carver, (def->players + UINT64_C(1)) * PDA_STATES, pda_sight_bytes(session));
}

/* Peers must also agree on all else that decides a tick. */
static pda_status hash_setup(pda_session *session) {
    const pda_world_def *world = &session->world->def;
    uint64_t hash = pda_mix(pda_mix(session->def.players, world->max_entities), session->def.game.state_bytes);
    pda_status status = PDA_OK;
    if (session->def.role == PDA_PEER) {
        status = pda_hash_with_state(session, session->world->clock, NULL, &session->setup);
        hash = pda_mix(pda_mix(hash, world->max_messages), world->pool_percent);
        for (pda_id input = 0; input < session->world->input_count; input++)
            hash = pda_mix(hash, session->allowed[input]);
    }
    session->setup = pda_mix(session->setup, hash);
    return status;
}

static pda_status start(pda_session *session) {
    pda_session_def *def = &session->def;
    pda_history_def history = PDA_HISTORY_DEF(PDA_SESSION_TICKS);
    history.bytes = def->history_bytes;
    pda_status status = pda_history_create(session->world, &history, &session->history);
    if (status != PDA_OK) return status;
    session->history->desk_memory = session->desk_memory;
    for (uint32_t i = 0; i < def->input_count; i++) session->allowed[def->inputs[i]] = true;
    def->inputs = NULL;
    for (size_t i = 0; i < (size_t)def->players * PDA_CONTROL_TICKS; i++) session->controls[i] = (pda_stamped){0};
    uint32_t clock = def->role == PDA_CLIENT ? 0 : session->world->clock;
    session->committed = session->info.confirmed = session->info.confirmed_by_all = clock;
    session->info.state = def->role == PDA_SERVER ? PDA_SESSION_RUNNING : PDA_SESSION_JOINING;
    session->info.player = def->role == PDA_PEER ? def->player : PDA_NO_PLAYER;
    for (uint32_t i = 0; def->role == PDA_PEER && i < def->players; i++)
        session->ends[i] = (pda_end){.address = i,
                                     .received = clock,
                                     .acknowledged = clock,
                                     .checked = clock + 1,
                                     .its_checked = clock + 1,
                                     .its_tick = clock};
    pda_save_state(session);
    return hash_setup(session);
}

static void release(pda_session *session) {
    const pda_allocator *allocator = &session->world->def.allocator;
    pda_history_destroy(session->history);
    allocator->release(allocator->user, session, session->bytes);
}

pda_status pda_session_create(const pda_session_def *def, pda_session **session) {
    if (session) *session = NULL;
    pda_session_def filled;
    if (!session || !pda_read_def(def, &filled, sizeof filled) || !filled.world) return PDA_BAD_ARGUMENT;
    fill_defaults(&filled);
    pda_status status = makes_sense(&filled) ? check_inputs(&filled) : PDA_BAD_ARGUMENT;
    if (status != PDA_OK) return status;

    pda_session measured;
    pda_carver carver = {0};
    const pda_allocator *allocator = &filled.world->def.allocator;
    pda_carve(&carver, 1, sizeof measured);
    lay_out(&measured, &filled, &carver);
    if (carver.size > SIZE_MAX / 2) return PDA_NO_MEMORY;
    carver = (pda_carver){.base = allocator->allocate(allocator->user, (size_t)carver.size)};
    if (!carver.base) return PDA_NO_MEMORY;

    pda_session *made = pda_carve(&carver, 1, sizeof *made);
    lay_out(made, &filled, &carver);
    made->bytes = (size_t)carver.size;
    status = start(made);
    if (status == PDA_OK)
        *session = made;
    else
        release(made);
    return status;
}

/* A last packet of play goes first, so that the others can confirm as much as this end has. */
void pda_session_destroy(pda_session *session) {
    if (!session) return;
    for (pda_end *end = session->ends; end < session->ends + session->end_count; end++) {
        if (!end->open) continue;
        session->now++;
        session->conduct->send(session, end);
        session->now++;
        pda_writer writer = pda_begin_packet(session, PDA_PACKET_BYE, end);
        pda_send_packet(session, end->address, &writer);
    }
    release(session);
}
