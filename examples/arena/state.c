#include "state.h"

#include <string.h>

enum { WORDS = sizeof(GameState) / 8, MOST_COUNTED = 1000000 };

void state_save(const GameState *state, uint8_t bytes[sizeof(GameState)]) {
    uint64_t words[WORDS];
    memcpy(words, state, sizeof words);
    for (size_t i = 0; i < sizeof words; i++) bytes[i] = (uint8_t)(words[i / 8] >> i % 8 * 8);
}

/* These bytes may be a server's. The library checks handles, and the numbers that are reckoned with are checked here.
 */
void state_load(GameState *state, const uint8_t bytes[sizeof(GameState)]) {
    uint64_t words[WORDS] = {0};
    for (size_t i = 0; i < sizeof words; i++) words[i / 8] |= (uint64_t)bytes[i] << i % 8 * 8;
    memcpy(state, words, sizeof words);
    state->first_bot = pda_clamp(state->first_bot, 0, MOST_COUNTED);
    for (Seat *seat = state->seats; seat < state->seats + SEATS; seat++) {
        seat->kills = pda_clamp(seat->kills, 0, MOST_COUNTED);
        seat->deaths = pda_clamp(seat->deaths, 0, MOST_COUNTED);
    }
}
