/* Two real ends play, and the input says how to damage their packets, so that it reaches what lies behind a handshake.
 * After a byte for the roles, each edit is four: how many packets to let by, a way, a place and a value. */
#include <stdlib.h>
#include <string.h>

#include "bytecode/bytecode.h"
#include "check/check.h"
// NOLINTBEGIN(bugprone-suspicious-include): a fuzz target is one file
#include "../unit/ledger.c"
#include "../unit/skirmish.c"
#include "../unit/wire.c"
// NOLINTEND(bugprone-suspicious-include)

enum { TICKS = 24, EDIT_BYTES = 4, MOST_LET_BY = 16 };
enum { REPLACE, FLIP, CUT, INSERT, REDIRECT, WAYS };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

typedef struct Edits {
    const uint8_t *next, *end;
    uint32_t let_by;
} Edits;

static void insert_byte(Datagram *datagram, size_t place, uint8_t value) {
    uint8_t *longer = realloc(datagram->bytes, datagram->size + 1);
    if (!longer) abort();
    memmove(longer + place + 1, longer + place, datagram->size++ - place);
    longer[place] = value;
    datagram->bytes = longer;
}

static void tamper(void *user, Datagram *datagram) {
    Edits *edits = user;
    for (; edits->end - edits->next >= EDIT_BYTES && edits->let_by >= edits->next[0] % MOST_LET_BY;
         edits->next += EDIT_BYTES) {
        uint8_t way = edits->next[1] % WAYS, value = edits->next[3];
        size_t place = edits->next[2] % datagram->size;
        if (way == REPLACE) datagram->bytes[place] = value;
        if (way == FLIP) datagram->bytes[place] ^= (uint8_t)(1U << value % 8);
        if (way == CUT) datagram->size = place + 1;
        if (way == INSERT) insert_byte(datagram, place, value);
        if (way == REDIRECT) datagram->from = value % 4, datagram->to = value / 4 % 2;
        edits->let_by = 0;
    }
    edits->let_by++;
}

static const pda_tables *load_tables(void) {
    static Arena arena;
    static Diagnostics diagnostics = {.arena = &arena};
    return bytecode_tables(lower(check_file(&diagnostics, PDAC_SOURCE_DIR "/tests/net/skirmish.xml", NULL)));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const pda_tables *tables;
    static Wire wire;
    if (!size) return 0;
    if (!tables) tables = load_tables();
    Edits edits = {bytes + 1, bytes + size, 0};
    Skirmish *ends[2];
    wire.tamper = tamper;
    wire.user = &edits;
    for (uint32_t i = 0; i < 2; i++) {
        ends[i] = skirmish_new(tables,
                               bytes[0] & 1 ? PDA_PEER
                               : i          ? PDA_CLIENT
                                            : PDA_SERVER,
                               i, wire_transport(&wire, i));
        ends[i]->def.game.sees = bytes[0] & 2 ? skirmish_sees : NULL;
        ends[i]->def.history_bytes = 1;
        ends[i]->seed += bytes[0];
        skirmish_start(ends[i]);
        wire.sockets[i].session = ends[i]->session;
    }
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        wire_tick(&wire);
        for (uint32_t i = 0; i < 2; i++) skirmish_play(ends[i]);
    }
    for (uint32_t i = 0; i < 2; i++) skirmish_free(ends[i]);
    wire_clear(&wire);
    wire.user = NULL;
    return 0;
}
