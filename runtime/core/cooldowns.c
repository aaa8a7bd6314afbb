/* Cooldowns. Charges come back one at a time, and each recharge's time is evaluated as it starts. */
#include "core.h"

static const pda_cooldown *cooldown_at(const pda_run *run, pda_value place) {
    return &run->tables->cooldowns[pda_character_of(run)->cooldowns.first + place];
}

static void set_recharge(pda_run *run, pda_value place, uint32_t spent, int64_t ticks) {
    *pda_cooldown_word(run, place) = spent && ticks > 0 ? pda_pack(pda_later(run->clock, ticks), spent) : 0;
    if (spent && ticks > 0) pda_wake_in(run, ticks);
    pda_run_stir(run);
}

static void start_recharge(pda_run *run, pda_value place, uint32_t spent) {
    set_recharge(run, place, spent,
                 spent ? pda_whole_ticks(pda_operand_value(run, &cooldown_at(run, place)->time)) : 0);
}

void pda_regain_charge(pda_run *run, uint32_t place) {
    start_recharge(run, place, (uint32_t)*pda_cooldown_word(run, place) - 1);
}

pda_value pda_run_cooldown(pda_run *run, pda_value query, pda_value place) {
    pda_value word = *pda_cooldown_word(run, place);
    uint32_t charges = cooldown_at(run, place)->charges - (uint32_t)word;
    if (query == PDA_COOLDOWN_READY) return charges > 0;
    if (query == PDA_COOLDOWN_CHARGES) return PDA_NUMBER(charges);
    return PDA_TICKS(pda_max((int64_t)pda_high(word) - run->clock, 0));
}

void pda_run_spend(pda_run *run, pda_value place) {
    pda_value *word = pda_cooldown_word(run, place);
    if (!*word)
        start_recharge(run, place, 1);
    else if (pda_run_cooldown(run, PDA_COOLDOWN_READY, place))
        ++*word;
    pda_run_stir(run);
}

void pda_run_recharge(pda_run *run, pda_value place, pda_value by) {
    pda_value word = *pda_cooldown_word(run, place);
    if (!word) return;
    int64_t ticks = (int64_t)pda_high(word) - run->clock - pda_whole_ticks(by);
    if (ticks > 0)
        set_recharge(run, place, (uint32_t)word, ticks);
    else
        pda_regain_charge(run, (uint32_t)place);
}

void pda_run_refill(pda_run *run, pda_value place) {
    set_recharge(run, place, 0, 0);
}

int pda_find_cooldown(const pda_tables *tables, pda_id character, pda_id key) {
    pda_rows rows = tables->characters[character].cooldowns;
    for (uint32_t place = 0; place < rows.count; place++)
        if (tables->cooldowns[rows.first + place].key == key) return (int)place;
    return -1;
}
