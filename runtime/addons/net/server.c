/* A server runs each tick once, with the controls that have come. Its packet of play is an update: what it has
 * received, who is present, the game's state and a delta, both from the moment that the client last acknowledged. */
#include "session.h"

enum {
    MOST_BASE_AGE = PDA_SESSION_TICKS / 2, /* a client's history also has to hold its guesses */
    WHOLE_WORLD_EVERY = 8,
    SEQUENCE_GAP = 256,
};

static uint32_t seat_of(const pda_session *session, const pda_end *end) {
    return (uint32_t)pda_min(end - session->ends, session->def.players);
}

/* ---- Joining ---- */

/* Its old place, else one that nobody has had, else that of whoever has been gone longest. */
static pda_end *find_place(const pda_session *session, uint64_t token, bool spectates) {
    pda_end *best = NULL, *seats_end = session->ends + session->def.players;
    for (pda_end *end = spectates ? seats_end : session->ends;
         end < (spectates ? session->ends + session->end_count : seats_end); end++) {
        if (end->token == token) return end;
        if (!end->open && (!best || (best->token && (!end->token || end->heard_at < best->heard_at)))) best = end;
    }
    return best;
}

static void lose(pda_session *session, pda_end *end, pda_session_state why) {
    (void)session, (void)why;
    end->open = end->ready = false;
}

/* Its sequences start above any that this place has seen, so that old packets count as replayed. */
static void admit(pda_session *session, pda_end *end, uint32_t address, uint64_t token) {
    uint32_t newest = (uint32_t)pda_max(end->newest < INT32_MAX / 2 ? end->newest : 0, session->now) + SEQUENCE_GAP;
    *end = (pda_end){.open = true,
                     .address = address,
                     .token = token,
                     .heard_at = session->now,
                     .newest = newest,
                     .window = UINT64_MAX,
                     .received = session->world->clock};
}

static bool greet(pda_session *session, uint32_t address, pda_packet_kind kind, pda_reader *reader) {
    uint64_t token = 0;
    bool spectates = false;
    pda_session_state verdict = pda_take_hello(session, reader, &token, &spectates);
    if (kind != PDA_PACKET_HELLO || !pda_is_read(reader)) return false;
    pda_end *here = pda_end_at(session, address);
    if (here && here->token != token) lose(session, here, PDA_SESSION_LEFT);
    pda_end *end = verdict == PDA_SESSION_RUNNING && token ? find_place(session, token, spectates) : NULL;
    if (here && here != end) lose(session, here, PDA_SESSION_LEFT);
    if (end && end != here) admit(session, end, address, token);

    pda_writer writer = pda_begin_packet(session, end ? PDA_PACKET_WELCOME : PDA_PACKET_REFUSAL, NULL);
    pda_put_unsigned(&writer, token);
    if (end) {
        pda_put_unsigned(&writer, spectates ? 0 : seat_of(session, end) + 1);
        pda_put_unsigned(&writer, end->newest + SEQUENCE_GAP);
    } else {
        pda_put_unsigned(&writer, verdict == PDA_SESSION_RUNNING ? PDA_SESSION_FULL : verdict);
    }
    pda_send_packet(session, address, &writer);
    return true;
}

/* ---- Controls ---- */

static bool play(pda_session *session, pda_packet *packet) {
    pda_end *end = packet->end;
    uint32_t clock = session->world->clock, seat = seat_of(session, end);
    uint32_t acknowledged = pda_take_up_to(&packet->reader, clock + 1);
    uint32_t requested = pda_take_up_to(&packet->reader, PDA_MAX_TICKS);
    uint32_t first = 0, count = pda_take_controls(session, &packet->reader, &first);
    if (!pda_is_read(&packet->reader) || (count && seat == session->def.players)) return false;
    if (packet->is_newest) {
        end->acknowledged = acknowledged;
        end->requested = requested;
    }
    for (uint32_t tick = (uint32_t)pda_max(first, end->received); tick < first + count && tick < clock + PDA_MOST_EARLY;
         tick++) {
        pda_controls *arrived = &session->arrived[tick - first];
        pda_drop_forbidden(session, arrived);
        if (tick < clock)
            pda_merge_controls(&end->late, arrived);
        else
            *pda_controls_at(session, seat, tick) = (pda_stamped){tick + 1, *arrived};
        end->received = tick + 1;
    }
    return true;
}

static pda_player take_player(pda_session *session, uint32_t seat) {
    pda_end *end = &session->ends[seat];
    const pda_stamped *timely = pda_controls_at(session, seat, session->world->clock);
    if (!end->ready) return (pda_player){.known = true};
    if (timely->after == session->world->clock + 1 && timely->after <= end->received)
        pda_merge_controls(&end->late, &timely->controls);
    pda_player player = {true, true, end->late};
    end->late.order_count = 0;
    return player;
}

/* ---- Who sees what. The answers are kept, since a delta also asks about its base. ---- */

typedef struct Viewer {
    const pda_session *session;
    uint32_t seat; /* `players` for the spectators */
} Viewer;

static uint8_t *sight_of(Viewer viewer, uint32_t tick_count) {
    return viewer.session->sights +
           ((size_t)viewer.seat * PDA_STATES + tick_count % PDA_STATES) * pda_sight_bytes(viewer.session);
}

static bool saw(void *user, pda_entity entity, uint32_t tick_count) {
    return sight_of(*(const Viewer *)user, tick_count)[pda_slot(entity) / 8] >> pda_slot(entity) % 8 & 1;
}

static void look_at(Viewer viewer, uint8_t *sight, pda_entity entity) {
    const pda_session_def *def = &viewer.session->def;
    bool sees = def->game.sees(def->game.user, viewer.seat < def->players ? viewer.seat : PDA_NO_PLAYER, entity);
    sight[pda_slot(entity) / 8] |= (uint8_t)(sees << pda_slot(entity) % 8);
}

static void look_around(Viewer viewer) {
    const pda_session *session = viewer.session;
    const pda_world *world = session->world;
    uint8_t *sight = sight_of(viewer, world->clock);
    for (size_t i = 0; i < pda_sight_bytes(session); i++) sight[i] = 0;
    if (viewer.seat < session->def.players ? !session->ends[viewer.seat].open : !session->def.spectators) return;
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(world, entity));) look_at(viewer, sight, entity);
    /* What lived for less than this tick has still had events. */
    for (const pda_event *event = world->events; event < world->events + world->event_count; event++)
        if (event->kind == PDA_EVENT_SPAWN && !(world->generations[pda_slot(event->entity)] & 1))
            look_at(viewer, sight, event->entity);
}

static pda_filter filter_for(Viewer *viewer) {
    return (pda_filter){viewer->session->sights ? saw : NULL, viewer, true};
}

pda_status pda_session_hash_for(pda_session *session, uint32_t player, uint32_t tick_count, uint64_t *hash) {
    if (hash) *hash = 0;
    if (!session || !hash || session->def.role != PDA_SERVER ||
        (player >= session->def.players && player != PDA_NO_PLAYER))
        return PDA_BAD_ARGUMENT;
    Viewer viewer = {session, (uint32_t)pda_min(player, session->def.players)};
    pda_filter filter = filter_for(&viewer);
    return pda_hash_with_state(session, tick_count, &filter, hash);
}

/* ---- Ticks and updates ---- */

static pda_status step(pda_session *session) {
    session->info.present = 0;
    for (uint32_t seat = 0; seat < session->def.players; seat++) {
        session->players[seat] = take_player(session, seat);
        session->info.present |= (uint32_t)session->players[seat].present << seat;
    }
    pda_status status = pda_run_tick(session);
    if (status != PDA_OK) return status;
    for (uint32_t seat = 0; session->sights && seat <= session->def.players; seat++)
        look_around((Viewer){session, seat});
    return pda_confirm(session, session->world->clock);
}

static uint32_t base_for(const pda_session *session, const pda_end *end) {
    uint32_t base = end->acknowledged - 1;
    return end->acknowledged && session->world->clock - base <= MOST_BASE_AGE && pda_span_from(session->history, base)
               ? base
               : PDA_FROM_NOTHING;
}

static uint32_t goal_for(const pda_session *session, const pda_end *end) {
    uint32_t moment = end->requested, clock = session->world->clock;
    return moment && moment >= end->acknowledged && moment < clock && pda_span_from(session->history, moment) ? moment
                                                                                                              : clock;
}

static void send_to(pda_session *session, pda_end *end) {
    if (!end->ready || session->now < end->next_update) return;
    uint32_t from = base_for(session, end), to = goal_for(session, end);
    Viewer viewer = {session, seat_of(session, end)};
    pda_filter filter = filter_for(&viewer);
    end->next_update = session->now + (from == PDA_FROM_NOTHING ? WHOLE_WORLD_EVERY : session->def.send_every);

    pda_writer writer = pda_begin_packet(session, PDA_PACKET_PLAY, end);
    pda_put_unsigned(&writer, end->received);
    pda_put_unsigned(&writer, session->info.present);
    pda_put_state(&writer, from == PDA_FROM_NOTHING ? NULL : pda_state_at(session, from), pda_state_at(session, to),
                  session->def.game.state_bytes);
    size_t start = writer.size < writer.capacity ? writer.size : writer.capacity, size = 0;
    pda_status status =
        pda_write_delta(session->history, from, to, &filter, writer.bytes + start, writer.capacity - start, &size);
    writer.size += size;
    if (status == PDA_OK)
        pda_send_packet(session, end->address, &writer);
    else
        session->lost_update = true;
}

static uint32_t confirmed_by(const pda_session *session, const pda_end *end) {
    (void)session;
    return end->open ? (uint32_t)pda_max(end->acknowledged, 1) - 1 : UINT32_MAX;
}

const pda_conduct pda_server_conduct = {greet, play, lose, step, send_to, confirmed_by};
