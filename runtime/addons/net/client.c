/* A client runs ahead of the server, far enough that its controls arrive in time. Each update takes it back to what the
 * server said last, and on to what it says now; the ticks after that are guessed anew. Its packet of play holds the
 * moment that it has, one that it asks for, and its controls. */
#include "session.h"

enum { HELLO_EVERY = 4, MARGIN = 2, MOST_RESENT = 32, MOST_JITTER = 8 * PDA_FINE, SLOWLY = 128, FAST = 4 };

static bool greet(pda_session *session, uint32_t address, pda_packet_kind kind, pda_reader *reader) {
    pda_end *server = session->ends;
    bool is_ours = pda_take_unsigned(reader) == session->def.token && !address, welcomes = kind == PDA_PACKET_WELCOME;
    uint32_t answer = pda_take_up_to(reader, welcomes ? session->def.players : PDA_SESSION_FULL);
    uint32_t sequence = welcomes ? pda_take_up_to(reader, INT32_MAX) : 0;
    if (kind == PDA_PACKET_HELLO || !pda_is_read(reader) || (!welcomes && answer < PDA_SESSION_OTHER_TABLES))
        return false;
    session->info.strangers += !is_ours;
    if (!is_ours || server->open || pda_is_over(session)) return true;
    if (!welcomes) {
        pda_end_session(session, (pda_session_state)answer);
        return true;
    }
    *server = (pda_end){.open = true, .heard_at = session->now};
    session->info.player = answer - 1;
    session->sequence_offset = sequence - session->now;
    return true;
}

static void lose(pda_session *session, pda_end *end, pda_session_state why) {
    (void)end;
    pda_end_session(session, why);
}

/* It says nothing of a moment that is still far off. */
static uint32_t moment_to_request(const pda_session *session) {
    uint32_t moment = session->requested, confirmed = session->info.confirmed;
    bool is_near = !session->has_world || moment - confirmed <= session->def.timeout + PDA_SESSION_TICKS;
    return moment > confirmed && moment <= PDA_MAX_TICKS && is_near ? moment : 0;
}

static void send_to(pda_session *session, pda_end *server) {
    if (pda_is_over(session)) return;
    if (!server->open && session->now % HELLO_EVERY == 1) pda_send_hello(session, 0);
    if (!server->open) return;
    int64_t first = pda_max(server->acknowledged, (int64_t)session->committed - MOST_RESENT);
    while (first < session->committed &&
           pda_controls_at(session, session->info.player, (uint32_t)first)->after != first + 1)
        first++;
    pda_writer writer = pda_begin_packet(session, PDA_PACKET_PLAY, server);
    pda_put_unsigned(&writer, session->has_world && !session->needs_world ? session->info.confirmed + 1 : 0);
    pda_put_unsigned(&writer, moment_to_request(session));
    pda_put_controls(session, &writer, (uint32_t)pda_min(first, session->committed), session->committed);
    pda_send_packet(session, 0, &writer);
}

/* ---- Updates ---- */

/* The slowest trips count, and are forgotten slowly. More than jitter could explain, as after a stall of the server, is
 * forgotten fast, since a client that is too far ahead has its orders taken late. */
static void note_lead(pda_session *session, const pda_packet *packet, uint32_t server_tick) {
    if (!packet->echoes) return;
    int64_t lead = ((int64_t)server_tick - packet->held - packet->left_at) * PDA_FINE, excess = session->lead - lead;
    if (!session->is_timed || excess <= 0)
        session->lead = lead;
    else
        session->lead -= 1 + excess / SLOWLY + pda_max(excess - MOST_JITTER, 0) / FAST;
    session->is_timed = true;
}

static void load_state(pda_session *session, pda_reader changes, const pda_delta_info *delta) {
    const pda_game *game = &session->def.game;
    uint8_t *state = pda_state_at(session, delta->to);
    for (size_t i = 0; i < game->state_bytes; i++)
        state[i] = delta->from == PDA_FROM_NOTHING ? 0 : pda_state_at(session, delta->from)[i];
    pda_take_state(&changes, state, game->state_bytes);
    if (game->state_bytes) game->load(game->user, state);
}

static pda_status apply(pda_session *session, const pda_reader *delta) {
    uint32_t guessed = session->has_world ? session->world->clock - session->info.confirmed : 0;
    session->info.rollbacks += guessed > 0;
    pda_status status = guessed ? pda_go_back(session, session->info.confirmed) : PDA_OK;
    if (status == PDA_OK) status = pda_apply_delta(session->world, delta->at, (size_t)(delta->end - delta->at));
    session->needs_world = status != PDA_OK;
    return status == PDA_OK ? pda_history_record(session->history) : status;
}

static bool play(pda_session *session, pda_packet *packet) {
    pda_reader *reader = &packet->reader;
    uint32_t acknowledged = pda_take_up_to(reader, UINT32_MAX), present = pda_take_up_to(reader, UINT32_MAX);
    pda_reader changes = *reader;
    pda_delta_info delta;
    pda_take_state(reader, NULL, session->def.game.state_bytes);
    if (reader->failed || pda_describe_delta(reader->at, (size_t)(reader->end - reader->at), &delta) != PDA_OK)
        return false;
    bool is_of_use = session->has_world ? delta.to > session->info.confirmed : delta.from == PDA_FROM_NOTHING;
    if (!is_of_use || pda_is_over(session)) return true;
    pda_status status = apply(session, reader);
    if (status != PDA_OK) return status == PDA_WRONG_BASE;

    load_state(session, changes, &delta);
    note_lead(session, packet, delta.to);
    packet->end->acknowledged = acknowledged;
    session->has_world = true;
    session->info.present = present;
    session->info.state = PDA_SESSION_RUNNING;
    pda_confirm(session, delta.to);
    return true;
}

/* ---- Guesses ---- */

static pda_status guess_tick(pda_session *session) {
    uint32_t own = session->info.player;
    for (uint32_t player = 0; player < session->def.players; player++)
        session->players[player] = (pda_player){.present = session->info.present >> player & 1, .known = player == own};
    session->players[own].controls = pda_controls_at(session, own, session->world->clock)->controls;
    return pda_run_tick(session);
}

/* One as a rule; none or two to get back in step, and more if it is far behind. */
static uint32_t new_ticks(const pda_session *session) {
    int64_t behind = (int64_t)session->now + session->lead / PDA_FINE + MARGIN - session->committed;
    int64_t ticks = behind < 0 ? 0 : behind > PDA_FINE / 2 ? behind : 1 + (behind > 1);
    return (uint32_t)pda_clamp((int64_t)session->info.confirmed + session->def.max_ahead - session->committed, 0,
                               ticks);
}

static pda_status step(pda_session *session) {
    if (session->info.state != PDA_SESSION_RUNNING || session->info.player == PDA_NO_PLAYER) return PDA_OK;
    if (session->committed + MOST_RESENT < session->info.confirmed) session->committed = session->info.confirmed;
    pda_commit(session, session->info.confirmed);
    uint32_t ticks = session->is_timed ? new_ticks(session) : 0;
    session->info.waits += !ticks;
    session->info.ticks_rerun += session->committed - session->world->clock;
    pda_commit(session, session->committed + ticks);
    pda_status status = PDA_OK;
    while (status == PDA_OK && session->world->clock < session->committed) status = guess_tick(session);
    return status;
}

static uint32_t confirmed_by(const pda_session *session, const pda_end *end) {
    (void)session, (void)end;
    return UINT32_MAX;
}

const pda_conduct pda_client_conduct = {greet, play, lose, step, send_to, confirmed_by};
