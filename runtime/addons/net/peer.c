/* Peers send one another only their controls, and each runs the whole game. A packet of play holds the sender's tick
 * and how far ahead it thinks it is, what it has received and checked, its controls, and its hashes. */
#include "session.h"

enum { CHECK_EVERY = 8, MOST_HASHES = 4, WAIT_EVERY = 8, SMOOTHING = 8, MOST_DRIFT = 3 * PDA_FINE, MOST_LEAD = 1024 };

static bool is_self(const pda_session *session, const pda_end *end) {
    return end->address == session->def.player;
}

static uint32_t next_check(uint32_t tick_count) {
    return (tick_count + CHECK_EVERY - 1) / CHECK_EVERY * CHECK_EVERY;
}

static bool greet(pda_session *session, uint32_t address, pda_packet_kind kind, pda_reader *reader) {
    uint64_t token = 0;
    bool spectates = false;
    pda_session_state verdict = pda_take_hello(session, reader, &token, &spectates);
    if (kind != PDA_PACKET_HELLO || !pda_is_read(reader)) return false;
    if (address >= session->def.players || address == session->def.player) {
        session->info.strangers++;
    } else if (!session->ends[address].open) {
        if (verdict != PDA_SESSION_RUNNING) pda_end_session(session, verdict);
        session->ends[address].open = !pda_is_over(session);
        session->ends[address].heard_at = session->now;
    }
    return true;
}

static void lose(pda_session *session, pda_end *end, pda_session_state why) {
    session->info.present &= ~(1U << end->address);
    pda_end_session(session, why);
}

/* ---- Packets ---- */

static int64_t lead_over(const pda_session *session, const pda_end *end) {
    return pda_clamp((int64_t)session->world->clock - end->its_tick, -MOST_LEAD, MOST_LEAD);
}

static void put_hashes(const pda_session *session, pda_writer *writer, const pda_end *end) {
    uint32_t first = next_check(end->its_checked), confirmed = session->info.confirmed;
    uint32_t count = first > confirmed ? 0 : (uint32_t)pda_min((confirmed - first) / CHECK_EVERY + 1, MOST_HASHES);
    pda_put_byte(writer, (uint8_t)count);
    if (count) pda_put_unsigned(writer, first / CHECK_EVERY);
    for (uint32_t i = 0; i < count; i++)
        pda_put_unsigned(writer, session->hashes[(first + i * CHECK_EVERY) % PDA_CONTROL_TICKS]);
}

static void send_to(pda_session *session, pda_end *end) {
    if (is_self(session, end)) return;
    if (!end->ready) pda_send_hello(session, end->address);
    if (!end->open) return;
    pda_writer writer = pda_begin_packet(session, PDA_PACKET_PLAY, end);
    pda_put_unsigned(&writer, session->world->clock);
    pda_put_signed(&writer, lead_over(session, end));
    pda_put_unsigned(&writer, end->received);
    pda_put_unsigned(&writer, end->checked);
    pda_put_controls(session, &writer, end->acknowledged,
                     (uint32_t)pda_min(session->committed, end->acknowledged + PDA_MOST_SENT));
    put_hashes(session, &writer, end);
    pda_send_packet(session, end->address, &writer);
}

static void keep_controls(pda_session *session, pda_end *end, uint32_t first, uint32_t count) {
    uint32_t clock = session->world->clock;
    for (; end->received - first < count && end->received < clock + PDA_MOST_EARLY; end->received++) {
        pda_controls *kept = &pda_controls_at(session, end->address, end->received)->controls;
        pda_controls *arrived = &session->arrived[end->received - first];
        pda_drop_forbidden(session, arrived);
        if (end->received < clock && end->received < session->first_wrong && !pda_is_as_guessed(kept, arrived))
            session->first_wrong = end->received;
        *kept = *arrived;
    }
}

/* What the game has been told of the confirmed ticks stands, though the world goes back over them. */
static void stop_at_desync(pda_session *session, uint32_t tick_count) {
    pda_history *history = session->history;
    session->info.state = PDA_SESSION_DESYNC;
    history->confirmed = 0;
    pda_go_back(session, tick_count);
    if (history->settled <= history->told) return;
    history->doubted.end -= history->settled - history->told;
    history->settled = history->told;
}

static void compare_hashes(pda_session *session, pda_end *end, uint32_t first, const uint32_t *hashes, uint32_t count) {
    for (uint32_t i = 0, moment = first; i < count && session->info.state != PDA_SESSION_DESYNC;
         i++, moment += CHECK_EVERY) {
        if (moment != next_check(end->checked) || moment > session->info.confirmed) continue;
        if (hashes[i] == session->hashes[moment % PDA_CONTROL_TICKS])
            end->checked = moment + 1;
        else
            stop_at_desync(session, moment);
    }
}

static bool play(pda_session *session, pda_packet *packet) {
    pda_reader *reader = &packet->reader;
    pda_end *end = packet->end;
    uint32_t its_tick = pda_take_up_to(reader, PDA_MAX_TICKS);
    int64_t its_lead = pda_clamp(pda_take_signed(reader), -MOST_LEAD, MOST_LEAD);
    uint32_t acknowledged = pda_take_up_to(reader, session->committed),
             its_checked = pda_take_up_to(reader, session->info.confirmed + 1);
    uint32_t first = 0, count = pda_take_controls(session, reader, &first);
    uint32_t hashes[MOST_HASHES], hash_count = pda_take_up_to(reader, MOST_HASHES);
    uint32_t first_hashed = hash_count ? pda_take_up_to(reader, PDA_MAX_TICKS / CHECK_EVERY) * CHECK_EVERY : 0;
    for (uint32_t i = 0; i < hash_count; i++) hashes[i] = pda_take_up_to(reader, UINT32_MAX);
    if (!pda_is_read(reader)) return false;

    end->acknowledged = (uint32_t)pda_max(end->acknowledged, acknowledged);
    end->its_checked = (uint32_t)pda_max(end->its_checked, its_checked);
    if (packet->is_newest) {
        end->its_tick = its_tick;
        end->drift += (int32_t)(((lead_over(session, end) - its_lead) * PDA_FINE - end->drift) / SMOOTHING);
    }
    keep_controls(session, end, first, count);
    compare_hashes(session, end, first_hashed, hashes, hash_count);
    return true;
}

/* ---- Ticks ---- */

/* A guess is kept where the real controls will go, to be compared with them. */
static pda_status run_tick(pda_session *session) {
    uint32_t tick = session->world->clock;
    for (uint32_t player = 0; player < session->def.players; player++) {
        const pda_end *end = &session->ends[player];
        pda_controls *controls = &pda_controls_at(session, player, tick)->controls;
        if (!is_self(session, end) && tick >= end->received) {
            *controls = pda_controls_at(session, player, end->received - 1)->controls;
            controls->order_count = 0;
        }
        session->players[player] = (pda_player){true, true, *controls};
    }
    return pda_run_tick(session);
}

static pda_status correct_guesses(pda_session *session) {
    uint32_t present = session->world->clock, wrong = session->first_wrong;
    if (wrong >= present) return PDA_OK;
    session->first_wrong = UINT32_MAX;
    session->info.rollbacks++;
    session->info.ticks_rerun += present - wrong;
    pda_status status = pda_go_back(session, wrong);
    while (status == PDA_OK && session->world->clock < present) status = run_tick(session);
    return status;
}

static uint32_t known_ticks(const pda_session *session) {
    uint32_t known = session->committed;
    for (const pda_end *end = session->ends; end < session->ends + session->end_count; end++)
        if (!is_self(session, end) && end->received < known) known = end->received;
    return known;
}

/* The moment of a hash that is still to be compared must stay in the history, and unacknowledged controls in theirs. */
static bool must_wait(pda_session *session) {
    uint32_t clock = session->world->clock;
    if (clock >= known_ticks(session) + (session->def.lockstep ? 0 : session->def.max_ahead)) return true;
    for (const pda_end *end = session->ends; end < session->ends + session->end_count; end++) {
        if (is_self(session, end)) continue;
        if (clock + 1 >= pda_min(pda_min(end->checked, end->its_checked), end->acknowledged) + PDA_SESSION_TICKS)
            return true;
        if (end->drift < MOST_DRIFT || session->now - session->last_wait < WAIT_EVERY) continue;
        session->last_wait = session->now;
        return true;
    }
    return false;
}

static void see_who_is_there(pda_session *session) {
    for (const pda_end *end = session->ends; end < session->ends + session->end_count; end++)
        session->info.present |= (uint32_t)(end->ready || is_self(session, end)) << end->address;
    if (session->info.present + 1 != 1U << session->def.players) return;
    session->info.state = PDA_SESSION_RUNNING;
    /* The ticks of the input delay have no controls. */
    session->committed += session->def.input_delay;
}

static pda_status step(pda_session *session) {
    if (session->info.state == PDA_SESSION_JOINING) see_who_is_there(session);
    if (session->info.state == PDA_SESSION_DESYNC) return PDA_OK;
    pda_status status = correct_guesses(session);
    if (status == PDA_OK && session->info.state == PDA_SESSION_RUNNING) {
        pda_commit(session, session->world->clock + session->def.input_delay + 1);
        if (must_wait(session))
            session->info.waits++;
        else
            status = run_tick(session);
    }
    while (status == PDA_OK && session->info.confirmed < pda_min(known_ticks(session), session->world->clock))
        status = pda_confirm(session, session->info.confirmed + 1);
    return status;
}

static uint32_t confirmed_by(const pda_session *session, const pda_end *end) {
    return is_self(session, end) ? UINT32_MAX : end->its_checked - 1;
}

const pda_conduct pda_peer_conduct = {greet, play, lose, step, send_to, confirmed_by};
