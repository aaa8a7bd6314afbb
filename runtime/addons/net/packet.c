/* What all packets share: the envelope, the kind, and for the numbered kinds a sequence and an echo of the other end's.
 * Nothing is ever sent again as it was; each packet says all that has not been acknowledged. */
#include "session.h"

enum { VERSION = 1, WINDOW = 64, LEAST_GAP = 3 };
static const char magic[] = "PDAN";

pda_writer pda_begin_packet(pda_session *session, pda_packet_kind kind, const pda_end *end) {
    pda_writer writer = {session->outgoing, session->def.max_packet, 0};
    pda_put_opening(&writer, magic, VERSION);
    pda_put_byte(&writer, (uint8_t)kind);
    if (kind < PDA_PACKET_PLAY) return writer;
    pda_put_unsigned(&writer, session->now + session->sequence_offset);
    pda_put_unsigned(&writer, end->ready ? end->newest : 0);
    pda_put_unsigned(&writer, session->now - end->newest_at);
    return writer;
}

void pda_send_packet(pda_session *session, uint32_t address, pda_writer *writer) {
    size_t size = 0;
    if (pda_put_closing(writer, &size) != PDA_OK) {
        session->lost_update = true;
        return;
    }
    session->info.bytes_sent += size;
    session->def.transport.send(session->def.transport.user, address, writer->bytes, size);
}

void pda_send_hello(pda_session *session, uint32_t address) {
    pda_writer writer = pda_begin_packet(session, PDA_PACKET_HELLO, NULL);
    pda_put_unsigned(&writer, session->world->tables->fingerprint);
    pda_put_unsigned(&writer, session->setup);
    pda_put_unsigned(&writer, session->def.token);
    pda_put_byte(&writer, session->def.spectate);
    pda_send_packet(session, address, &writer);
}

pda_session_state pda_take_hello(const pda_session *session, pda_reader *reader, uint64_t *token, bool *spectates) {
    uint64_t fingerprint = pda_take_unsigned(reader), setup = pda_take_unsigned(reader);
    *token = pda_take_unsigned(reader);
    *spectates = pda_take_up_to(reader, 1);
    if (fingerprint != session->world->tables->fingerprint) return PDA_SESSION_OTHER_TABLES;
    return setup == session->setup ? PDA_SESSION_RUNNING : PDA_SESSION_OTHER_SETUP;
}

pda_end *pda_end_at(const pda_session *session, uint32_t address) {
    for (pda_end *end = session->ends; end < session->ends + session->end_count; end++)
        if (end->open && end->address == address) return end;
    return NULL;
}

static bool is_replayed(const pda_end *end, uint32_t sequence) {
    return sequence <= end->newest && (end->newest - sequence >= WINDOW || end->window >> (end->newest - sequence) & 1);
}

static void note_arrival(const pda_session *session, const pda_packet *packet, uint32_t sequence) {
    pda_end *end = packet->end;
    end->ready = true;
    end->heard_at = session->now;
    if (packet->is_newest) {
        end->window = sequence - end->newest < WINDOW ? end->window << (sequence - end->newest) : 0;
        end->newest = sequence;
        end->newest_at = session->now;
    }
    end->window |= UINT64_C(1) << (end->newest - sequence);
    /* Each end counts the advance that follows an arrival. */
    if (packet->is_newest && packet->echoes)
        end->round_trip = (uint32_t)pda_max((int64_t)session->now + 2 - packet->left_at - packet->held, 0);
}

/* Gives the counter for why it was dropped, or NULL. */
static uint64_t *receive_numbered(pda_session *session, pda_packet_kind kind, pda_packet *packet) {
    uint32_t sequence = pda_take_up_to(&packet->reader, INT32_MAX), echo = pda_take_up_to(&packet->reader, INT32_MAX);
    packet->held = pda_take_up_to(&packet->reader, UINT32_MAX);
    if (packet->reader.failed) return &session->info.malformed;
    if (is_replayed(packet->end, sequence)) return &session->info.replayed;
    packet->is_newest = sequence > packet->end->newest;
    packet->left_at = echo - session->sequence_offset;
    packet->echoes = echo && packet->left_at <= session->now;
    if (kind == PDA_PACKET_BYE ? !pda_is_read(&packet->reader) : !session->conduct->play(session, packet))
        return &session->info.malformed;
    note_arrival(session, packet, sequence);
    if (kind == PDA_PACKET_BYE) session->conduct->lose(session, packet->end, PDA_SESSION_LEFT);
    return NULL;
}

static uint64_t *receive(pda_session *session, uint32_t address, const void *bytes, size_t size) {
    pda_packet packet = {.end = pda_end_at(session, address)};
    uint32_t version = 0, *packets = packet.end ? &packet.end->packets : &session->stranger_packets;
    if (size > session->def.max_packet) return &session->info.oversized;
    if (*packets == PDA_FLOOD) return &session->info.flooding;
    ++*packets;
    if (pda_open_envelope(bytes, size, magic, VERSION, &version, &packet.reader) != PDA_OK)
        return &session->info.malformed;
    pda_packet_kind kind = (pda_packet_kind)pda_take_up_to(&packet.reader, PDA_PACKET_BYE);
    if (packet.reader.failed) return &session->info.malformed;
    if (kind < PDA_PACKET_PLAY)
        return session->conduct->greet(session, address, kind, &packet.reader) ? NULL : &session->info.malformed;
    return packet.end ? receive_numbered(session, kind, &packet) : &session->info.strangers;
}

void pda_session_receive(pda_session *session, uint32_t address, const void *bytes, size_t size) {
    if (!session || session->busy) return;
    session->busy = true;
    session->info.bytes_received += size;
    uint64_t *dropped = receive(session, address, bytes, size);
    if (dropped) ++*dropped;
    session->busy = false;
}

void pda_put_state(pda_writer *writer, const uint8_t *base, const uint8_t *state, size_t size) {
    for (size_t at = 0, done = 0; at < size; at++) {
        if (state[at] == (base ? base[at] : 0)) continue;
        size_t end = at + 1;
        for (size_t i = end; i < size && i < end + LEAST_GAP; i++)
            if (state[i] != (base ? base[i] : 0)) end = i + 1;
        pda_put_unsigned(writer, end - at);
        pda_put_unsigned(writer, at - done);
        for (done = end; at < end; at++) pda_put_byte(writer, state[at]);
    }
    pda_put_byte(writer, 0);
}

void pda_take_state(pda_reader *reader, uint8_t *state, size_t size) {
    for (uint32_t at = 0, length; (length = pda_take_up_to(reader, (uint32_t)size - at));) {
        at += pda_take_up_to(reader, (uint32_t)size - at - length);
        for (; length--; at++) {
            uint8_t byte = pda_take_byte(reader);
            if (state) state[at] = byte;
        }
    }
}
