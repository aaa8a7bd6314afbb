/* What an arriving input does besides falling: patterns hear it, and it may wait as the entity's request. */
#include "core.h"

/* In the request's first word, beside its input: it was already waiting as this tick began. */
#define WAITED (UINT32_C(1) << 31)

typedef struct Arrival {
    pda_id input;
    pda_entity sender;
    pda_value arguments[PDA_MOST_VALUES]; /* as first sent */
} Arrival;

static pda_id requested(const pda_value *request) {
    return ((uint32_t)request[0] & ~WAITED) - 1;
}

static void clear_request(pda_run *run) {
    pda_clear_values(pda_request_words(run), 1 + run->tables->shape.request_words);
}

static void request(pda_run *run, const Arrival *arrival) {
    const pda_input *inputs = run->tables->inputs, *input = &inputs[arrival->input];
    pda_value *words = pda_request_words(run);
    if (words[0] && input->priority < inputs[requested(words)].priority) return;
    clear_request(run);
    words[0] = pda_pack(pda_later(run->clock, input->buffer), arrival->input + 1);
    words[1] = arrival->sender;
    pda_copy_values(words + 2, arrival->arguments, input->parameters);
    pda_wake_in(run, 1);
    PDA_TRACE(run, 0, .kind = PDA_STEP_BUFFERED, .id = arrival->input);
}

static bool offer(pda_run *run, const Arrival *arrival) {
    const pda_input *input = &run->tables->inputs[arrival->input];
    pda_value arguments[PDA_MOST_VALUES];
    pda_copy_values(arguments, arrival->arguments, input->parameters);
    if (!pda_offer(run, arrival->input, arguments, arrival->sender)) return false;
    if (input->buffer && requested(pda_request_words(run)) == arrival->input) clear_request(run);
    return true;
}

/* Gives whether the pattern is complete. */
static bool hear(pda_run *run, const pda_hearing *hearing) {
    const pda_tables *tables = run->tables;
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

static void complete_pattern(const pda_tables *tables, const pda_hearing *hearing, const Arrival *last,
                             Arrival *whole) {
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
static bool offer_patterns(pda_run *run, const Arrival *arrival, const pda_hearing **fallback) {
    const pda_tables *tables = run->tables;
    pda_rows hearings = tables->inputs[arrival->input].hearings;
    bool taken = false;
    for (uint32_t i = 0; i < hearings.count; i++) {
        const pda_hearing *hearing = &tables->hearings[hearings.first + i];
        if (!hear(run, hearing) || taken) continue;
        Arrival whole;
        complete_pattern(tables, hearing, arrival, &whole);
        taken = offer(run, &whole);
        if (!*fallback && tables->inputs[whole.input].buffer) *fallback = hearing;
    }
    return taken;
}

void pda_receive(pda_run *run, pda_id id, pda_value *arguments, pda_entity sender) {
    const pda_input *input = &run->tables->inputs[id];
    if (!input->buffer && !input->hearings.count) {
        pda_offer(run, id, arguments, sender);
        return;
    }
    Arrival arrival, whole;
    arrival.input = id;
    arrival.sender = sender;
    pda_copy_values(arrival.arguments, arguments, input->parameters);
    const pda_hearing *fallback = NULL;
    if (offer_patterns(run, &arrival, &fallback) || offer(run, &arrival)) return;
    if (fallback) complete_pattern(run->tables, fallback, &arrival, &whole);
    if (fallback || input->buffer) request(run, fallback ? &whole : &arrival);
}

/* Gives a word one more tick to live, unless it had run out by the last one. */
static void hold(const pda_run *run, pda_value *word) {
    uint32_t last = pda_high(*word);
    if (*word && last != PDA_NOT_DUE && last + 1 >= run->clock) *word = pda_pack(pda_later(last, 1), (uint32_t)*word);
}

void pda_age_request(pda_run *run) {
    pda_value *words = pda_request_words(run);
    bool waiting = run->tables->shape.request_words && words[0];
    if (waiting) words[0] |= WAITED;
    if (!(run->self->traits & PDA_TRAIT_HOLDS_REQUEST)) return;
    if (waiting) hold(run, words);
    for (uint32_t i = 0; i < run->tables->patterns_count; i++) hold(run, &pda_pattern_words(run)[i]);
}

bool pda_offer_request(pda_run *run) {
    pda_value *words = pda_request_words(run);
    if (!run->tables->shape.request_words || !(words[0] & WAITED)) return false;
    words[0] ^= WAITED;
    Arrival arrival;
    arrival.input = requested(words);
    arrival.sender = words[1];
    pda_copy_values(arrival.arguments, words + 2, run->tables->inputs[arrival.input].parameters);
    if (!offer(run, &arrival) && pda_high(words[0]) <= run->clock) clear_request(run);
    return true;
}
