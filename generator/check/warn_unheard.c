/* Inputs that the tables send to someone who has no transition, <await> or pattern for them. */
#include "check/warnings.h"

typedef enum Hearer { HEARD_BY_ANYONE, HEARD_BY_SOMEONE, HEARD_BY_IT, HEARD_BY_AN_HEIR } Hearer;

/* A key without padding. */
typedef struct Hearing {
    uint32_t input, hearer, character;
} Hearing;

typedef struct Ears {
    const Model *model;
    Diagnostics *diagnostics;
    const State *holder;
    Map hearings;
    const Transition **bystanders; /* by input: one that has it, but cannot take this send */
} Ears;

static bool has_hearing(const Ears *ears, const Input *input, Hearer hearer, const Character *character) {
    Hearing key = {input->decl.id, hearer, character ? character->decl.id : 0};
    return map_get_bytes(&ears->hearings, &key, sizeof key) != NULL;
}

/* False if it was known. */
static bool add_hearing(Ears *ears, const Input *input, Hearer hearer, const Character *character) {
    Arena *arena = ears->model->arena;
    Hearing key = {input->decl.id, hearer, character ? character->decl.id : 0};
    if (has_hearing(ears, input, hearer, character)) return false;
    map_put_bytes(arena, &ears->hearings, arena_copy(arena, &key, sizeof key), sizeof key, ears);
    return true;
}

static void note_heard(Ears *ears, Inputs inputs, const Character *character) {
    EACH (Input, input, inputs) {
        add_hearing(ears, input, HEARD_BY_SOMEONE, NULL);
        add_hearing(ears, input, character ? HEARD_BY_IT : HEARD_BY_ANYONE, character);
        for (const Character *elder = character; elder && add_hearing(ears, input, HEARD_BY_AN_HEIR, elder);)
            elder = elder->parent;
    }
}

static void note_await(const Action *action, void *user) {
    Ears *ears = user;
    if (action->kind == STEP_AWAIT) note_heard(ears, action->inputs, ears->holder->character);
}

static bool is_heard(const Ears *ears, const Input *input, const Character *receiver) {
    if (!receiver) return has_hearing(ears, input, HEARD_BY_SOMEONE, NULL);
    for (const Character *elder = receiver; elder; elder = elder->parent)
        if (has_hearing(ears, input, HEARD_BY_IT, elder)) return true;
    return has_hearing(ears, input, HEARD_BY_ANYONE, NULL) || has_hearing(ears, input, HEARD_BY_AN_HEIR, receiver);
}

static void check_send(const Action *send, void *user) {
    const Ears *ears = user;
    const Character *receiver = receiver_of(ears->holder, send);
    if (send->kind != ACTION_SEND || is_heard(ears, send->input, receiver)) return;
    const Transition *bystander = ears->bystanders[send->input->decl.id];
    /* A state of <tables> may be written for heirs in other files, which is what a `taken` in their parent awaits. */
    if (ears->holder->top->global && bystander && bystander->trigger == TRIGGER_TAKEN) return;
    const char *name = send->input->decl.name;
    Diagnostic *diagnostic =
        report(ears->diagnostics, CODE_UNHEARD_INPUT, send->span, "`%s` is sent, but nothing%s takes it", name,
               receiver ? arena_format(ears->model->arena, " in `%s`", receiver->decl.name) : "");
    bool misses = bystander && bystander->trigger == TRIGGER_INPUT && !send->target;
    report_hint(ears->diagnostics, diagnostic, "%sadd <on input=\"%s\">", misses ? "say `to` whom it goes, or " : "",
                name);
    if (!bystander) return;
    report_remark(ears->diagnostics, diagnostic, bystander->span, "%s",
                  bystander->trigger == TRIGGER_TAKEN ? "this fires only after another transition has taken it"
                                                      : "this takes it, but in another character");
}

void warn_of_unheard(const Model *model, Diagnostics *diagnostics) {
    Ears ears = {.model = model,
                 .diagnostics = diagnostics,
                 .bystanders = NEW_ARRAY(model->arena, const Transition *, model->inputs.count)};
    EACH (Input, input, model->inputs)
        if (input->pattern) note_heard(&ears, input->pattern->heard, NULL);
    for (uint32_t id = 1; id < model_state_end(model); id++) {
        ears.holder = model_state(model, id);
        state_walk_actions(ears.holder, note_await, &ears);
        EACH (Transition, transition, ears.holder->transitions) {
            if (transition->trigger == TRIGGER_INPUT) note_heard(&ears, transition->inputs, ears.holder->character);
            EACH (Input, input, transition->inputs) ears.bystanders[input->decl.id] = transition;
        }
    }
    for (uint32_t id = 1; id < model_state_end(model); id++) {
        ears.holder = model_state(model, id);
        state_walk_actions(ears.holder, check_send, &ears);
    }
}
