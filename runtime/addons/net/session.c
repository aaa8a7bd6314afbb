/* What every role does with the world and the game. */
#include "session.h"

#include "core/mix.h"

const char *pda_session_message(pda_session_state state) {
    switch (state) {
    case PDA_SESSION_JOINING: return "waiting for the other side";
    case PDA_SESSION_RUNNING: return "the session is running";
    case PDA_SESSION_OTHER_TABLES: return "the other side has different tables: their fingerprints do not match";
    case PDA_SESSION_OTHER_SETUP: return "the other side has a different number of players, capacity or first state";
    case PDA_SESSION_FULL: return "the server has no free place";
    case PDA_SESSION_TIMED_OUT: return "the other side has stopped answering";
    case PDA_SESSION_LEFT: return "the other side has left";
    case PDA_SESSION_DESYNC: return "the peers no longer agree on the state of the game";
    }
    return "unknown state";
}

void pda_end_session(pda_session *session, pda_session_state why) {
    if (!pda_is_over(session)) session->info.state = why;
}

void pda_save_state(pda_session *session) {
    const pda_game *game = &session->def.game;
    if (game->state_bytes) game->save(game->user, pda_state_at(session, session->world->clock));
}

/* An entity that is not there, or an inbox that is full, costs the order alike on every end. */
static void send_orders(pda_session *session, uint32_t player) {
    const pda_game *game = &session->def.game;
    const pda_controls *controls = &session->players[player].controls;
    pda_entity entity = controls->order_count && game->entity_of ? game->entity_of(game->user, player) : PDA_NONE;
    for (const pda_order *order = controls->orders; entity && order < controls->orders + controls->order_count; order++)
        pda_send(session->world, entity, order->input, order->arguments,
                 session->world->tables->inputs[order->input].parameters, PDA_NONE);
}

pda_status pda_run_tick(pda_session *session) {
    const pda_game *game = &session->def.game;
    if (game->before) game->before(game->user, session->world, session->players, session->def.players);
    for (uint32_t player = 0; player < session->def.players; player++) send_orders(session, player);
    pda_status status = pda_tick(session->world);
    if (status != PDA_OK) return status;
    if (game->after) game->after(game->user, session->world);
    if (session->def.role != PDA_CLIENT) pda_save_state(session);
    return pda_history_record(session->history);
}

pda_status pda_go_back(pda_session *session, uint32_t tick_count) {
    const pda_game *game = &session->def.game;
    pda_status status = pda_history_rewind(session->history, tick_count);
    if (status == PDA_OK && game->state_bytes) game->load(game->user, pda_state_at(session, tick_count));
    return status;
}

pda_status pda_hash_with_state(pda_session *session, uint32_t tick_count, const pda_filter *filter, uint64_t *hash) {
    pda_status status = pda_hash_seen(session->world, tick_count, filter, hash);
    if (status == PDA_OK)
        *hash = pda_mix(*hash, pda_checksum(pda_state_at(session, tick_count), session->def.game.state_bytes));
    return status;
}

pda_status pda_confirm(pda_session *session, uint32_t tick_count) {
    const pda_game *game = &session->def.game;
    uint64_t hash = 0;
    session->info.confirmed = tick_count;
    pda_status status = pda_history_confirm(session->history, tick_count);
    if (status == PDA_OK && (game->confirmed || session->def.role == PDA_PEER))
        status = pda_hash_with_state(session, tick_count, NULL, &hash);
    session->hashes[tick_count % PDA_CONTROL_TICKS] = (uint32_t)hash;
    if (status == PDA_OK && game->confirmed) game->confirmed(game->user, tick_count, hash);
    return status;
}

void pda_commit(pda_session *session, uint32_t end) {
    for (; session->committed < end; session->committed++) {
        *pda_controls_at(session, session->info.player, session->committed) =
            (pda_stamped){session->committed + 1, session->own};
        session->own.order_count = 0;
    }
}

static void tell_game(void *user, pda_verdict verdict, const pda_event *event) {
    const pda_session *session = user;
    pda_role role = session->def.role;
    pda_value only =
        event->kind <= PDA_EVENT_END ? pda_decl_of(session->world->tables, PDA_KIND_ACTION, event->id)->value : 0;
    if ((role == PDA_SERVER && only == PDA_ONLY_CLIENT) || (role == PDA_CLIENT && only == PDA_ONLY_SERVER)) return;
    session->def.game.event(session->def.game.user, verdict, event);
}

static pda_status accept_controls(pda_session *session, const pda_controls *controls) {
    if (controls->order_count > PDA_MAX_ORDERS) return PDA_BAD_ARGUMENT;
    for (uint32_t i = 0; i < controls->order_count; i++) {
        pda_status status = pda_check_order(session, &controls->orders[i]);
        if (status != PDA_OK) return status;
    }
    pda_merge_controls(&session->own, controls);
    return PDA_OK;
}

static void keep_in_touch(pda_session *session) {
    session->stranger_packets = session->info.round_trip = 0;
    session->info.confirmed_by_all = session->info.confirmed;
    for (pda_end *end = session->ends; end < session->ends + session->end_count; end++) {
        end->packets = 0;
        bool is_awaited = end->open || session->def.role == PDA_CLIENT;
        if (is_awaited && session->now - end->heard_at > session->def.timeout)
            session->conduct->lose(session, end, PDA_SESSION_TIMED_OUT);
        if (end->ready && end->round_trip > session->info.round_trip) session->info.round_trip = end->round_trip;
        session->info.confirmed_by_all =
            (uint32_t)pda_min(session->info.confirmed_by_all, session->conduct->confirmed_by(session, end));
        session->conduct->send(session, end);
    }
}

pda_status pda_session_advance(pda_session *session, const pda_controls *controls) {
    if (!session) return PDA_BAD_ARGUMENT;
    if (session->busy) return PDA_BUSY;
    pda_status status = accept_controls(session, controls ? controls : &(pda_controls){0}), told = PDA_OK;
    if (status != PDA_OK) return status;
    session->busy = true;
    session->lost_update = false;
    session->now++;
    status = session->conduct->step(session);
    keep_in_touch(session);
    if (session->def.game.event) told = pda_history_tell(session->history, tell_game, session);
    session->busy = false;
    return status != PDA_OK ? status : session->lost_update ? PDA_NO_ROOM : told;
}

void pda_session_request(pda_session *session, uint32_t tick_count) {
    if (session) session->requested = tick_count;
}

pda_session_info pda_session_get_info(const pda_session *session) {
    return session ? session->info : (pda_session_info){.player = PDA_NO_PLAYER};
}

pda_history *pda_session_history(pda_session *session) {
    return session ? session->history : NULL;
}
