/* Values that are more than arithmetic: divisions that may fault, random draws, the game's queries, and texts. */
#include "core.h"
#include "mix.h"

/* So that a text survives a language whose numbers are doubles. */
enum { TEXT_BITS = 52 };

pda_value pda_run_divide(pda_run *run, pda_value a, pda_value b, pda_value site) {
    if (PDA_UNLIKELY(!b)) pda_report_fault(run, PDA_FAULT_DIVIDE_BY_ZERO, (uint32_t)site);
    return pda_div(a, b);
}

pda_value pda_run_modulo(pda_run *run, pda_value a, pda_value b, pda_value site) {
    if (PDA_UNLIKELY(!b)) pda_report_fault(run, PDA_FAULT_DIVIDE_BY_ZERO, (uint32_t)site);
    return pda_mod(a, b);
}

/* Numbers the draw, and gives its bits. */
static uint64_t next_draw(pda_run *run, pda_draw *draw) {
    pda_worker *worker = pda_worker_of(run);
    pda_value *draws = &PDA_ATTRIBUTE(run->self, run->tables->shape.draws_word - 1);
    draw->entity = pda_run_self(run);
    draw->tick = run->clock - 1;
    draw->number = pda_high(*draws) == run->clock ? (uint32_t)*draws : 0;
    if (!worker->peeking) *draws = pda_pack(run->clock, draw->number + 1);
    uint64_t hash = pda_mix(pda_mix(0, worker->world->def.seed), (uint64_t)draw->entity);
    return pda_mix(hash, (uint64_t)pda_pack(draw->tick, draw->number));
}

/* The one choice point. */
static int64_t decide(pda_run *run, const pda_draw *draw) {
    const pda_world *world = pda_world_of(run);
    if (!world->draw || pda_worker_of(run)->peeking) return draw->result;
    return pda_clamp(world->draw(world->draw_user, draw), 0, draw->outcomes - 1);
}

pda_value pda_run_random(pda_run *run, pda_value below) {
    pda_draw draw = {.outcomes = pda_max(PDA_WHOLE(pda_ceil(below)), 1)};
    draw.result = (int64_t)(next_draw(run, &draw) % (uint64_t)draw.outcomes);
    return PDA_NUMBER(decide(run, &draw));
}

pda_value pda_run_chance(pda_run *run, pda_value odds) {
    pda_draw draw = {.is_chance = true, .outcomes = 2, .odds = odds};
    draw.result = (int64_t)(next_draw(run, &draw) % PDA_ONE) < odds;
    return decide(run, &draw);
}

pda_value pda_run_query(pda_run *run, pda_value query, uint32_t count, const pda_value *values) {
    const pda_world_def *def = &pda_world_of(run)->def;
    (void)count;
    if (!def->query) return 0;
    pda_value answer = def->query(def->query_user, run->tables, (pda_id)query, values);
    pda_type type = pda_decl_of(run->tables, PDA_KIND_QUERY, (pda_id)query)->type;
    if (type == PDA_TYPE_BOOL) return answer != 0;
    return pda_type_has(run->tables, type, answer) ? answer : 0;
}

pda_text pda_text_of(const char *string) {
    if (!string || !*string) return 0;
    uint64_t hash = 0;
    for (; *string; string++) hash = pda_mix(hash, (unsigned char)*string);
    return (pda_text)pda_max((int64_t)(hash >> (64 - TEXT_BITS)), 1);
}

bool pda_type_has(const pda_tables *tables, pda_type type, pda_value value) {
    switch (type) {
    case PDA_TYPE_NUMBER:
    case PDA_TYPE_TIME: return value >= -PDA_MAX;
    case PDA_TYPE_BOOL: return value == 0 || value == 1;
    case PDA_TYPE_ENTITY:
    case PDA_TYPE_TEXT: return value >= 0;
    case PDA_TYPE_STATE:
        return value == PDA_NONE ||
               (value > 0 && value < tables->kinds[PDA_KIND_STATE].count && tables->states[value].top == value);
    default: return value >= 0 && value < pda_decl_of(tables, PDA_KIND_ENUM, type - PDA_TYPE_ENUM)->members.count;
    }
}
