/* What the tables say of each input, put once into the form in which sends and falls look it up. */
#include "core.h"
#include "pda/engine/fall.h"

/* Beyond these a world goes without `fates`, and takes its calls one by one. */
enum { LEAST_ENTITIES = 64, MOST_FATES = 1 << 18, KEYS_A_STATE = 4 };

/* `layers` is the most base frames that any character has. */
static uint16_t fate_of(const pda_tables *tables, pda_id id, uint32_t frame, uint32_t layers) {
    const pda_input *input = &tables->inputs[id];
    const pda_state *state = &tables->states[frame & PDA_FRAME_STATE];
    bool forced = input->flags & PDA_INPUT_FORCED;
    pda_code code = frame & PDA_FRAME_SUSPENDED && !forced ? 0 : pda_code_for(tables, state->row, id);
    if (code > UINT16_MAX - PDA_CALL_CODE) return PDA_CALL_IN_FULL;
    if (code) return (uint16_t)(PDA_CALL_CODE + code);
    bool is_last = frame & PDA_FRAME_BASE && layers <= 1, screens = !forced && state->flags & PDA_STATE_SUSPENDS_ALL;
    return pda_last_offered(input) && (is_last || screens) ? PDA_CALL_IGNORED : PDA_CALL_IN_FULL;
}

/* The calls that are not plain sends have the id after the last input. */
static pda_route route_of(const pda_world *world, pda_id id, uint16_t *fates, size_t keys) {
    static const uint32_t kinds[KEYS_A_STATE] = {0, PDA_FRAME_SUSPENDED, PDA_FRAME_BASE,
                                                 PDA_FRAME_BASE | PDA_FRAME_SUSPENDED};
    const pda_input *input = id < world->input_count ? &world->tables->inputs[id] : NULL;
    bool in_full = !input || pda_falls_in_full(input) || input->flags & PDA_INPUT_INVOLVED;
    for (uint32_t i = 0; i < keys; i++) {
        uint32_t frame = i / KEYS_A_STATE | kinds[i % KEYS_A_STATE];
        fates[pda_frame_key(frame)] =
            in_full ? PDA_CALL_IN_FULL : fate_of(world->tables, id, frame, world->layout.layer_count - 1);
    }
    return in_full ? (pda_route){.fates = fates}
                   : (pda_route){.takers = input->takers, .blockers = input->blockers, .fates = fates};
}

void pda_lay_out_routes(pda_world *world, pda_carver *carver) {
    const pda_tables *tables = world->tables;
    world->input_count = tables->kinds[PDA_KIND_INPUT].count;
    uint64_t keys = (uint64_t)tables->states_count * KEYS_A_STATE, routes = world->input_count + UINT64_C(1);
    if (world->capacity < LEAST_ENTITIES || keys * routes > MOST_FATES) routes = 0;
    world->quick_calls = pda_carve(carver, world->input_count, sizeof(pda_call));
    world->base_counts = pda_carve(carver, tables->characters_count, 1);
    world->routes = routes ? pda_carve(carver, routes, sizeof(pda_route)) : NULL;
    uint16_t *fates = pda_carve(carver, keys * routes, sizeof *fates);
    if (!fates) return;
    for (pda_id id = 0; id < routes; id++) world->routes[id] = route_of(world, id, fates + id * keys, (size_t)keys);
    for (pda_id id = 0; id < world->input_count; id++) {
        const pda_input *input = &tables->inputs[id];
        world->quick_calls[id] =
            (pda_call){.slot = input->flags & PDA_INPUT_CHECKED ? PDA_NOT_QUICK : input->parameters,
                       .input = (uint16_t)id,
                       .words = (uint8_t)input->parameters};
    }
    for (pda_id id = 0; id < tables->characters_count; id++)
        world->base_counts[id] = (uint8_t)tables->characters[id].bases.count;
}
