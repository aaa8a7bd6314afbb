/* Writes out all of a world that can matter later, and nothing else. Deadlines count from now, clocks stop at their
 * horizons, and an entity is known by its slot. Leaving out what matters would make a proof wrong, while keeping what
 * does not only makes it slower. */
#include "prove/key.h"

#include <string.h>

#include "core/core.h"

void keyer_open(Keyer *keyer, Stage *stage, Budget *budget) {
    *keyer = (Keyer){.stage = stage, .parts.strings.budget = budget, .part.budget = budget, .key.budget = budget};
    keyer->horizons = horizons_find(stage->arena, stage->scenario);
}

void keyer_close(Keyer *keyer) {
    set_free(&keyer->parts);
    buffer_free(&keyer->part);
    buffer_free(&keyer->key);
}

static inline void put(Keyer *keyer, int64_t number) {
    buffer_put(&keyer->part, number);
}

static void end_part(Keyer *keyer) {
    buffer_put(&keyer->key, set_add(&keyer->parts, keyer->part.bytes, keyer->part.size));
    keyer->part.size = 0;
}

/* Of entities that are gone, all that shows is which handles are equal. */
static int64_t number_of_gone(Keyer *keyer, pda_entity entity) {
    for (uint32_t i = 0; i < keyer->gone.count; i++)
        if (keyer->gone.items[i] == entity) return i;
    PUSH(keyer->stage->arena, keyer->gone, entity);
    return keyer->gone.count - 1;
}

static void put_entity(Keyer *keyer, pda_entity entity) {
    if (entity == PDA_NONE || entity == PDA_OWN_QUEUE)
        put(keyer, entity);
    else if (pda_is_living(keyer->stage->world, entity))
        put(keyer, 1 + (int64_t)pda_slot(entity));
    else
        put(keyer, PDA_OWN_QUEUE - 1 - number_of_gone(keyer, entity));
}

static inline void put_value(Keyer *keyer, pda_type type, pda_value value) {
    if (type == PDA_TYPE_ENTITY)
        put_entity(keyer, value);
    else
        put(keyer, value);
}

static inline void put_words(Keyer *keyer, pda_type type, const pda_value *words, bool is_list) {
    if (is_list) put(keyer, words[0]);
    for (pda_value i = is_list; i <= (is_list ? words[0] : 0); i++) put_value(keyer, type, words[i]);
}

static void put_members(Keyer *keyer, pda_kind kind, pda_id id, const pda_value *values) {
    const pda_tables *tables = keyer->run->tables;
    pda_rows members = pda_decl_of(tables, kind, id)->members;
    for (uint32_t i = 0; i < members.count; i++) {
        const pda_decl *member = &tables->decls[members.first + i];
        if (!member->is_list) put_value(keyer, member->type, values[i]);
    }
}

static void put_due(Keyer *keyer, uint32_t clock) {
    put(keyer, clock != PDA_NOT_DUE);
    if (clock != PDA_NOT_DUE) put(keyer, (int64_t)clock - keyer->run->clock);
}

/* A cooldown's, a request's or a pattern's word: a clock above a number that is not 0, or else 0. */
static void put_timed_word(Keyer *keyer, pda_value word) {
    put(keyer, (uint32_t)word);
    if (word) put_due(keyer, pda_high(word));
}

static void put_attributes(Keyer *keyer) {
    pda_run *run = keyer->run;
    uint32_t owner_word = run->tables->shape.owner_word;
    put(keyer, run->slot);
    put(keyer, run->self->character);
    if (owner_word) put_entity(keyer, PDA_ATTRIBUTE(run->self, owner_word - 1));
    const pda_decl *decls = run->tables->decls;
    pda_rows rows = pda_character_of(run)->attributes;
    for (const pda_attribute *attribute = run->tables->attributes + rows.first; rows.count--; attribute++)
        put_words(keyer, decls[attribute->decl].type, &PDA_ATTRIBUTE(run->self, attribute->word), attribute->size);
}

/* A window whose edges were evaluated on entry keeps them in the frame, in ticks. */
static int64_t age_horizon(const Keyer *keyer, pda_id id, const pda_value *words) {
    const pda_tables *tables = keyer->run->tables;
    pda_rows rows = tables->states[id].fields;
    int64_t horizon = keyer->horizons.ages[id];
    for (const pda_field *field = tables->fields + rows.first; rows.count--; field++)
        if (field->kind == PDA_FIELD_VALUE && (strncmp(field->name, "#from ", strlen("#from ")) == 0 ||
                                               strncmp(field->name, "#until ", strlen("#until ")) == 0))
            horizon = pda_max(horizon, words[field->word]);
    return horizon;
}

/* The fields go backward, since an `every` keeps its `until` and its exact moment just ahead of its timer, and those
 * mean nothing once that has stopped. */
static void put_fields(Keyer *keyer, pda_id id, const pda_value *words, int64_t clock) {
    const pda_tables *tables = keyer->run->tables;
    const pda_state *state = &tables->states[id];
    bool running = true;
    for (uint32_t i = state->fields.count; i-- > 0;) {
        const pda_field *field = &tables->fields[state->fields.first + i];
        pda_value word = words[field->word];
        if (field->kind == PDA_FIELD_TIMER && field->word < state->timers.count) {
            running = word != PDA_NEVER;
            put(keyer, running);
        }
        if (field->kind == PDA_FIELD_VALUE)
            put_words(keyer, field->type, &words[field->word], field->size);
        else if (field->kind == PDA_FIELD_ENTERED)
            put(keyer, pda_min(clock - word, age_horizon(keyer, id, words)));
        else if (running && field->kind != PDA_FIELD_SHOWN)
            put(keyer, pda_sub(word, field->kind == PDA_FIELD_MOMENT ? PDA_TICKS(clock) : clock));
    }
}

static void put_frame(Keyer *keyer, uint32_t frame) {
    pda_run *run = keyer->run;
    put(keyer, frame & PDA_FRAME_STATE);
    put(keyer, (frame & (PDA_FRAME_SUSPENDED | PDA_FRAME_BARE | PDA_FRAME_BASE)) / PDA_FRAME_BARE);
    put_entity(keyer, pda_source_of(run, frame));
    if (frame & PDA_FRAME_BARE) return;
    const pda_frame *cell = pda_frame_of(run, frame);
    int64_t clock = pda_frame_clock(run, frame, cell);
    put(keyer, cell->deadline == PDA_UNTIMED ? -1 : pda_max(cell->deadline - clock, 0));
    for (pda_id id = frame & PDA_FRAME_STATE; id; id = run->tables->states[id].parent)
        put_fields(keyer, id, cell->words, clock);
}

/* An async action's instance and arguments reach only the game. */
static void put_pending(Keyer *keyer, pda_message *work) {
    const pda_value *values = pda_values(work);
    const int64_t parts[] = {work->kind, work->id, work->given, work->code, work->frame, work->level, work->callee};
    for (size_t i = 0; i < COUNT_OF(parts); i++) put(keyer, parts[i]);
    put_due(keyer, work->due);
    if (work->kind == PDA_MESSAGE_ASYNC) return;
    put_entity(keyer, work->target);
    put_entity(keyer, work->sender);
    if (work->kind == PDA_MESSAGE_INPUT) put_members(keyer, PDA_KIND_INPUT, work->id, values);
    if (work->kind != PDA_MESSAGE_PUSH) return;
    put(keyer, values[0]);
    put_members(keyer, PDA_KIND_STATE, work->id, values + 1);
}

static void put_hearing(Keyer *keyer) {
    pda_run *run = keyer->run;
    const pda_value *request = pda_request_words(run), *patterns = pda_pattern_words(run);
    for (uint32_t i = 0; i < run->tables->patterns_count; i++)
        put_timed_word(keyer, pda_high(patterns[i]) < run->clock ? 0 : patterns[i]);
    if (!run->tables->shape.request_words) return;
    put_timed_word(keyer, request[0]);
    if (!request[0]) return;
    put_entity(keyer, request[1]);
    put_members(keyer, PDA_KIND_INPUT, (request[0] & INT32_MAX) - 1, request + 2);
}

static void put_activity(Keyer *keyer) {
    pda_run *run = keyer->run;
    pda_tray pending = pda_pending_of(run);
    put(keyer, run->self->flags & (PDA_RECORD_WRITTEN | PDA_RECORD_RESTLESS));
    put(keyer, run->self->depth);
    for (uint32_t place = 0; place <= run->self->depth; place++) put_frame(keyer, run->self->frames[place]);
    for (uint32_t place = 0; place < pda_character_of(run)->cooldowns.count; place++)
        put_timed_word(keyer, *pda_cooldown_word(run, place));
    put(keyer, pending.count);
    for (uint32_t i = 0; i < pending.count; i++) put_pending(keyer, pda_tray_at(&pending, i));
    put_hearing(keyer);
}

static void put_scenario(Keyer *keyer, const uint32_t *streaks) {
    const Stage *stage = keyer->stage;
    const Scenario *scenario = stage->scenario;
    uint32_t clock = stage->world->clock;
    put(keyer, pda_min(clock, keyer->horizons.now));
    EACH (Exploration, exploration, scenario->explorations)
        if (exploration->every > 1) put(keyer, clock % exploration->every);
    for (uint32_t i = 0; i < scenario->claims.count; i++) put(keyer, streaks[i]);
    for (uint32_t i = 0; i < scenario->actors.count; i++) put_entity(keyer, stage->entities[i]);
}

void keyer_take(Keyer *keyer, const uint32_t *streaks) {
    pda_world *world = keyer->stage->world;
    keyer->key.size = keyer->gone.count = 0;
    put_scenario(keyer, streaks);
    end_part(keyer);
    for (uint32_t slot = 0; slot < world->capacity && world->generations[slot]; slot++) {
        keyer->run = pda_peek(world, pda_handle_at(world, slot));
        if (!keyer->run) continue;
        put_attributes(keyer);
        end_part(keyer);
        put_activity(keyer);
        end_part(keyer);
    }
}
