/* What an arriving input does besides falling: patterns hear it, and it may wait as the entity's request. */
#ifndef PDA_ENGINE_REQUEST_H
#define PDA_ENGINE_REQUEST_H

#include "fall.h"

/* In the request's first word, beside its input: it was already waiting as this tick began. */
#define PDA_WAITED (UINT32_C(1) << 31)

typedef struct pda_arrival {
    pda_id input;
    pda_entity sender;
    pda_value arguments[PDA_MOST_VALUES]; /* as first sent */
} pda_arrival;

static pda_id pda_requested(const pda_value *request) {
    return ((uint32_t)request[0] & ~PDA_WAITED) - 1;
}

static void pda_clear_request(pda_run *run) {
    pda_clear_values(pda_request_words(run), 1 + pda_tables_of(run)->shape.request_words);
}

static void pda_make_request(pda_run *run, const pda_arrival *arrival) {
    const pda_input *inputs = pda_tables_of(run)->inputs, *input = &inputs[arrival->input];
    pda_value *words = pda_request_words(run);
    if (words[0] && input->priority < inputs[pda_requested(words)].priority) return;
    pda_clear_request(run);
    words[0] = pda_pack(pda_later(run->clock, input->buffer), arrival->input + 1);
    words[1] = arrival->sender;
    pda_copy_values(words + 2, arrival->arguments, input->parameters);
    pda_wake_in(run, 1);
    PDA_TRACE(run, 0, .kind = PDA_STEP_BUFFERED, .id = arrival->input);
}

static bool pda_offer_arrival(pda_run *run, const pda_arrival *arrival) {
    const pda_input *input = &pda_tables_of(run)->inputs[arrival->input];
    pda_value arguments[PDA_MOST_VALUES];
    pda_copy_values(arguments, arrival->arguments, input->parameters);
    if (!pda_offer(run, arrival->input, arguments, arrival->sender)) return false;
    if (input->buffer && pda_requested(pda_request_words(run)) == arrival->input) pda_clear_request(run);
    return true;
}

/* Gives whether the pattern is complete. */
static bool pda_hear(pda_run *run, const pda_hearing *hearing) {
    const pda_tables *tables = pda_tables_of(run);
    const pda_pattern *pattern = &tables->patterns[hearing->pattern];
    if (!pda_set_holds(tables, pattern->characters, run->self->character)) return false;
    pda_value *word = &pda_pattern_words(run)[hearing->pattern];
    uint32_t progress = pda_high(*word) >= run->clock ? (uint32_t)*word : 0;
    progress = tables->moves[pattern->moves.first + progress * pattern->symbols + hearing->symbol];
    bool complete = progress == PDA_PATTERN_FIRES;
    uint32_t last = pattern->gap == PDA_MAX_TICKS ? PDA_NOT_DUE : pda_later(run->clock, pattern->gap);
    *word = complete || !progress ? 0 : pda_pack(last, progress);
    return complete;
}

static void pda_complete_pattern(const pda_tables *tables, const pda_hearing *hearing, const pda_arrival *last,
                                 pda_arrival *whole) {
    whole->input = tables->patterns[hearing->pattern].input;
    whole->sender = last->sender;
    const pda_decl *parameters = &tables->decls[pda_decl_of(tables, PDA_KIND_INPUT, whole->input)->members.first];
    for (uint32_t i = 0; i < hearing->shared.count; i++) {
        pda_id shared = tables->ids[hearing->shared.first + i];
        whole->arguments[i] = shared ? last->arguments[shared - 1] : parameters[i].value;
    }
}

/* Each pattern hears the input, whether or not an earlier one was taken. Gives whether one was; if not, `fallback` is
 * the first that was completed and has a buffer. */
static bool pda_offer_patterns(pda_run *run, const pda_arrival *arrival, const pda_hearing **fallback) {
    const pda_tables *tables = pda_tables_of(run);
    pda_rows hearings = tables->inputs[arrival->input].hearings;
    bool taken = false;
    for (uint32_t i = 0; i < hearings.count; i++) {
        const pda_hearing *hearing = &tables->hearings[hearings.first + i];
        if (!pda_hear(run, hearing) || taken) continue;
        pda_arrival whole;
        pda_complete_pattern(tables, hearing, arrival, &whole);
        taken = pda_offer_arrival(run, &whole);
        if (!*fallback && tables->inputs[whole.input].buffer) *fallback = hearing;
    }
    return taken;
}

PDA_HOT void pda_receive(pda_run *run, pda_id id, pda_value *arguments, pda_entity sender) {
    const pda_input *input = &pda_tables_of(run)->inputs[id];
    if (!pda_input_flags(input, PDA_INPUT_INVOLVED) || (!input->buffer && !input->hearings.count)) {
        pda_offer(run, id, arguments, sender);
        return;
    }
    pda_arrival arrival, whole;
    arrival.input = id;
    arrival.sender = sender;
    pda_copy_values(arrival.arguments, arguments, input->parameters);
    const pda_hearing *fallback = NULL;
    if (pda_offer_patterns(run, &arrival, &fallback) || pda_offer_arrival(run, &arrival)) return;
    if (fallback) pda_complete_pattern(pda_tables_of(run), fallback, &arrival, &whole);
    if (fallback || input->buffer) pda_make_request(run, fallback ? &whole : &arrival);
}

/* Gives a word one more tick to live, unless it had run out by the last one. */
static void pda_hold_word(const pda_run *run, pda_value *word) {
    uint32_t last = pda_high(*word);
    if (*word && last != PDA_NOT_DUE && last + 1 >= run->clock) *word = pda_pack(pda_later(last, 1), (uint32_t)*word);
}

PDA_HOT void pda_age_request(pda_run *run) {
    pda_value *words = pda_request_words(run);
    bool waiting = pda_tables_of(run)->shape.request_words && words[0];
    if (waiting) words[0] |= PDA_WAITED;
    if (!(run->self->traits & PDA_TRAIT_HOLDS_REQUEST)) return;
    if (waiting) pda_hold_word(run, words);
    for (uint32_t i = 0; i < pda_tables_of(run)->patterns_count; i++) pda_hold_word(run, &pda_pattern_words(run)[i]);
}

PDA_HOT bool pda_offer_request(pda_run *run) {
    pda_value *words = pda_request_words(run);
    if (!pda_tables_of(run)->shape.request_words || !(words[0] & PDA_WAITED)) return false;
    words[0] ^= PDA_WAITED;
    pda_arrival arrival;
    arrival.input = pda_requested(words);
    arrival.sender = words[1];
    pda_copy_values(arrival.arguments, words + 2, pda_tables_of(run)->inputs[arrival.input].parameters);
    if (!pda_offer_arrival(run, &arrival) && pda_high(words[0]) <= run->clock) pda_clear_request(run);
    return true;
}

#endif
