/* Channel 0 carries a session's packets, unreliably, each after two bytes: whom it is for and whom it is from. On
 * channel 1 the end that listens tells a guest its address, its role and the number of guests.
 *
 * An end that closes sends a single byte on channel 0. ENet's own farewell would not do: it makes the other end throw
 * away what it has not read yet, which is the session's last packets. */
#include "pda_enet.h"

#include <enet/enet.h>
#include <stdlib.h>
#include <string.h>

enum { PLAY_CHANNEL, WELCOME_CHANNEL, CHANNELS };
enum {
    FAREWELL_BYTES = 1,
    PREFIX_BYTES = 2,
    WELCOME_BYTES = 3,
    MOST_GUESTS = 255,
    MOST_PACKET = 1 << 20,
    MOST_A_POLL = 4096
};
enum { WAIT_MILLISECONDS = 10, NEVER_MILLISECONDS = 12 * 60 * 60 * 1000 };

struct pda_enet {
    ENetHost *host;
    ENetPeer *links[1 + MOST_GUESTS]; /* by address; a guest has only 0 */
    enet_uint32 heard_at[1 + MOST_GUESTS];
    uint32_t address, guests, patience;
    pda_role role;
};

static pda_enet *fail(pda_enet *enet, const char **error, const char *sentence) {
    if (error) *error = sentence;
    pda_enet_close(enet);
    return NULL;
}

static pda_enet *begin(const char *host, ENetAddress *address, const char **error) {
    if (error) *error = NULL;
    if (enet_initialize()) return fail(NULL, error, "ENet cannot start");
    pda_enet *enet = calloc(1, sizeof *enet);
    if (!enet) enet_deinitialize();
    if (!enet) return fail(NULL, error, "there is not enough memory");
    return enet_address_set_host(address, host ? host : "127.0.0.1") ? fail(enet, error, "no such host is known")
                                                                     : enet;
}

/* ENet would drop unreliable packets whenever the round trip varies. And after a few stalls it would give up a busy
 * link for one lost ping, so silence is timed here. */
static void tune(ENetPeer *link) {
    enet_peer_timeout(link, 0, NEVER_MILLISECONDS, NEVER_MILLISECONDS);
    enet_peer_throttle_configure(link, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

static void post(ENetPeer *link, enet_uint8 channel, ENetPacket *packet) {
    if (packet && enet_peer_send(link, channel, packet)) enet_packet_destroy(packet);
}

pda_enet *pda_enet_listen(const char *host, uint16_t port, pda_role role, uint32_t guests, uint32_t milliseconds,
                          const char **error) {
    if (role == PDA_CLIENT || !guests || guests > (role == PDA_PEER ? PDA_MAX_PEERS - 1 : MOST_GUESTS))
        return fail(NULL, error, "a peer takes 1 to 3 guests, and a server 1 to 255");
    ENetAddress address = {.port = port};
    pda_enet *enet = begin(host, &address, error);
    if (!enet) return NULL;
    enet->role = role;
    enet->guests = guests;
    enet->patience = milliseconds;
    enet->host = enet_host_create(&address, guests, CHANNELS, 0, 0);
    if (!enet->host) return fail(enet, error, "cannot listen there: the port may be in use");
    enet->host->maximumPacketSize = MOST_PACKET;
    return enet;
}

static void take_welcome(pda_enet *enet, const ENetEvent *event) {
    const enet_uint8 *bytes = event->packet->data;
    if (event->channelID != WELCOME_CHANNEL || event->packet->dataLength != WELCOME_BYTES) return;
    enet->address = bytes[0];
    enet->role = bytes[1] == PDA_PEER ? PDA_PEER : PDA_CLIENT;
    enet->guests = bytes[2];
}

pda_enet *pda_enet_connect(const char *host, uint16_t port, uint32_t milliseconds, const char **error) {
    ENetAddress address = {.port = port};
    pda_enet *enet = begin(host, &address, error);
    if (!enet) return NULL;
    /* A game on this machine is reached without opening a port to the network. */
    ENetAddress own = {.host = address.host};
    enet->host = enet_host_create(ENET_NET_TO_HOST_32(address.host) == 0x7F000001 ? &own : NULL, 1, CHANNELS, 0, 0);
    if (enet->host) enet->links[0] = enet_host_connect(enet->host, &address, CHANNELS, 0);
    if (!enet->links[0]) return fail(enet, error, "cannot open a socket");
    enet->host->maximumPacketSize = MOST_PACKET;
    enet_peer_timeout(enet->links[0], 0, NEVER_MILLISECONDS, NEVER_MILLISECONDS);
    for (enet_uint32 start = enet_time_get(); !enet->address && enet_time_get() - start <= milliseconds;) {
        ENetEvent event;
        if (enet_host_service(enet->host, &event, WAIT_MILLISECONDS) <= 0) continue;
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) break;
        if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        take_welcome(enet, &event);
        enet_packet_destroy(event.packet);
    }
    if (!enet->address) return fail(enet, error, "nobody answers there, or the game is full");
    tune(enet->links[0]);
    return enet;
}

void pda_enet_close(pda_enet *enet) {
    if (!enet) return;
    for (size_t i = 0; i <= MOST_GUESTS; i++)
        if (enet->links[i]) post(enet->links[i], PLAY_CHANNEL, enet_packet_create("", FAREWELL_BYTES, 0));
    if (enet->host) enet_host_flush(enet->host);
    if (enet->host) enet_host_destroy(enet->host);
    enet_deinitialize();
    free(enet);
}

uint16_t pda_enet_port(const pda_enet *enet) {
    return enet->host->address.port;
}

uint32_t pda_enet_address(const pda_enet *enet) {
    return enet->address;
}

pda_role pda_enet_role(const pda_enet *enet) {
    return enet->role;
}

uint32_t pda_enet_guests(const pda_enet *enet) {
    return enet->guests;
}

static void carry(pda_enet *enet, uint32_t from, uint32_t to, const void *bytes, size_t size) {
    ENetPeer *link = to > MOST_GUESTS ? NULL : enet->links[enet->address ? 0 : to];
    ENetPacket *packet =
        link ? enet_packet_create(NULL, PREFIX_BYTES + size, ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT) : NULL;
    if (!packet) return;
    packet->data[0] = (enet_uint8)to;
    packet->data[1] = (enet_uint8)from;
    memcpy(packet->data + PREFIX_BYTES, bytes, size);
    post(link, PLAY_CHANNEL, packet);
    enet_host_flush(enet->host);
}

static void send_own(void *user, uint32_t address, const void *bytes, size_t size) {
    pda_enet *enet = user;
    carry(enet, enet->address, address, bytes, size);
}

pda_transport pda_enet_transport(pda_enet *enet) {
    return (pda_transport){send_own, enet};
}

/* The lowest that has this link. With NULL, that is a free one; there are as many as ENet has links. */
static uint32_t address_of(const pda_enet *enet, const ENetPeer *link) {
    uint32_t address = 1;
    while (address < enet->guests && enet->links[address] != link) address++;
    return address;
}

static void welcome(pda_enet *enet, ENetPeer *link) {
    uint32_t address = address_of(enet, NULL);
    const enet_uint8 bytes[WELCOME_BYTES] = {(enet_uint8)address, (enet_uint8)enet->role, (enet_uint8)enet->guests};
    enet->links[address] = link;
    enet->heard_at[address] = enet_time_get();
    tune(link);
    post(link, WELCOME_CHANNEL, enet_packet_create(bytes, sizeof bytes, ENET_PACKET_FLAG_RELIABLE));
    enet_host_flush(enet->host);
}

/* The end that listens knows whom a packet is from by its link, whatever the packet says. */
static void deliver(pda_enet *enet, pda_session *session, const ENetEvent *event) {
    const enet_uint8 *bytes = event->packet->data;
    size_t size = event->packet->dataLength;
    if (event->channelID != PLAY_CHANNEL || size < PREFIX_BYTES) return;
    uint32_t from = enet->address ? bytes[1] : address_of(enet, event->peer);
    enet->heard_at[from] = enet_time_get();
    if (bytes[0] == enet->address)
        pda_session_receive(session, from, bytes + PREFIX_BYTES, size - PREFIX_BYTES);
    else if (!enet->address && enet->role == PDA_PEER)
        carry(enet, from, bytes[0], bytes + PREFIX_BYTES, size - PREFIX_BYTES);
}

static void forget(pda_enet *enet, ENetPeer *link) {
    for (size_t i = 0; i <= MOST_GUESTS; i++)
        if (enet->links[i] == link) enet->links[i] = NULL;
    enet_peer_reset(link);
}

static void forget_silent_guests(pda_enet *enet, enet_uint32 now) {
    for (uint32_t address = 1; address <= enet->guests; address++)
        if (enet->links[address] && (int32_t)(now - enet->heard_at[address]) > (int64_t)enet->patience)
            forget(enet, enet->links[address]);
}

void pda_enet_poll(pda_enet *enet, pda_session *session) {
    ENetEvent event;
    enet_uint32 start = enet_time_get();
    for (uint32_t i = 0; i < MOST_A_POLL && enet_host_service(enet->host, &event, 0) > 0; i++) {
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) forget(enet, event.peer);
        if (event.type == ENET_EVENT_TYPE_CONNECT && !enet->address) welcome(enet, event.peer);
        if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        if (event.packet->dataLength == FAREWELL_BYTES) forget(enet, event.peer);
        deliver(enet, session, &event);
        enet_packet_destroy(event.packet);
    }
    forget_silent_guests(enet, start);
}
