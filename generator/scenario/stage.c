/* Creates a scenario's world and makes the game's calls on it, through the public API alone. */
#include "scenario/stage.h"

#include "base/limits.h"

/* Above what the runtime needs for a call's header, and for each value that it carries. */
enum { CALL_BYTES = 64, VALUE_BYTES = 16, SPARE_INBOX_BYTES = 65536 };

static bool fail(Stage *stage, const char *error) {
    stage->error = error;
    return false;
}

static bool succeeded(Stage *stage, pda_status status) {
    return status == PDA_OK || fail(stage, pda_status_message(status));
}

static uint32_t entity_room(const Scenario *scenario) {
    uint32_t spawns = 0;
    EACH (Cue, cue, scenario->cues) spawns += cue->call && cue->call->kind == CALL_SPAWN;
    return spawns > SCENARIO_MIN_ENTITIES ? spawns : SCENARIO_MIN_ENTITIES;
}

static uint64_t call_bytes(const Call *call) {
    return CALL_BYTES + (uint64_t)VALUE_BYTES * (call->arguments.count + (call->match ? call->match->ranges.count : 0));
}

/* Room for the calls of the busiest tick, and for every `explore` call on top of them. */
static uint32_t inbox_room(const Scenario *scenario) {
    uint64_t most = 0, bytes = 0;
    uint32_t tick = 0;
    EACH (Cue, cue, scenario->cues) {
        if (cue->tick != tick) bytes = 0;
        tick = cue->tick;
        if (cue->call) bytes += call_bytes(cue->call);
        if (bytes > most) most = bytes;
    }
    EACH (Exploration, exploration, scenario->explorations) most += call_bytes(exploration->call);
    return (uint32_t)pda_min((int64_t)most + SPARE_INBOX_BYTES, INT32_MAX);
}

static pda_value answer_query(void *user, const pda_tables *tables, pda_id query, const pda_value *arguments) {
    (void)tables;
    return stage_answer(user, query, arguments);
}

bool stage_forced_draw(const Stage *stage, const pda_draw *draw, int64_t *result) {
    uint32_t number = draw->number;
    EACH (const Call, call, stage->draws) {
        bool aimed =
            stage->spawning ? call->actor == stage->spawning : stage_entity(stage, call->actor) == draw->entity;
        if (!aimed) continue;
        if (number < call->draws.count) {
            *result = call->draws.items[number];
            return true;
        }
        number -= call->draws.count;
    }
    return false;
}

static int64_t force_draw(void *user, const pda_draw *draw) {
    int64_t result = 0;
    return stage_forced_draw(user, draw, &result) ? result : draw->result;
}

bool stage_open(Stage *stage, Arena *arena, const Scenario *scenario, const pda_tables *tables) {
    const Model *model = scenario->tables->model;
    *stage = (Stage){.arena = arena, .scenario = scenario, .model = model, .def = PDA_WORLD_DEF(tables)};
    stage->def.seed = scenario->seed;
    stage->def.max_entities = entity_room(scenario);
    stage->def.max_messages = SCENARIO_MESSAGES;
    stage->def.max_events = SCENARIO_EVENTS;
    stage->def.inbox_bytes = inbox_room(scenario);
    stage->def.query = answer_query;
    stage->def.query_user = stage;
    stage->cast = (Cast){.arena = arena, .model = model};
    stage->entities = NEW_ARRAY(arena, pda_entity, scenario->actors.count);
    stage->answers = NEW_ARRAY(arena, const Expr *, model->queries.count);
    EACH (Answer, answer, scenario->answers) stage->answers[answer->query->decl.id] = answer->value;
    if (scenario->answers_read_entities) stage->likenesses = NEW_ARRAY(arena, Likeness, stage->def.max_entities);
    return stage_renew(stage);
}

bool stage_renew(Stage *stage) {
    stage_close(stage);
    if (!succeeded(stage, pda_world_create(&stage->def, &stage->world))) return false;
    pda_set_draw(stage->world, force_draw, stage);
    return true;
}

void stage_close(Stage *stage) {
    pda_world_destroy(stage->world);
    stage->world = NULL;
}

void stage_bind(Stage *stage, const Actor *actor, pda_entity entity) {
    stage->entities[actor->local.id] = entity;
    cast_add(&stage->cast, entity, actor->local.name);
}

/* What a call's optional part comes to; 0 if it was not written. */
static bool value_of(Stage *stage, const Expr *expr, int64_t *value) {
    *value = 0;
    return !expr || stage_evaluate(stage, expr, pda_tick_count(stage->world), value);
}

static bool assignments_of(Stage *stage, const Arguments *arguments, pda_assignment *assignments) {
    for (uint32_t i = 0; i < arguments->count; i++) {
        assignments[i].id = arguments->items[i]->index;
        if (!value_of(stage, arguments->items[i]->value, &assignments[i].value)) return false;
    }
    return true;
}

static bool call_spawn(Stage *stage, const Call *call) {
    if (pda_exists(stage->world, stage_entity(stage, call->actor)))
        return fail(stage, arena_format(stage->arena, "`%s` already names a living entity", call->actor->local.name));
    pda_assignment attributes[LIMIT_ATTRIBUTES];
    if (!assignments_of(stage, &call->arguments, attributes)) return false;
    pda_entity entity = PDA_NONE;
    stage->spawning = call->actor;
    pda_status status = pda_spawn(stage->world, call->character->decl.id, attributes, call->arguments.count, &entity);
    stage->spawning = NULL;
    if (status == PDA_OK) stage_bind(stage, call->actor, entity);
    return succeeded(stage, status);
}

static bool call_send(Stage *stage, const Call *call, pda_entity entity) {
    pda_value values[LIMIT_PARAMETERS];
    pda_entity sender = PDA_NONE;
    EACH (Argument, argument, call->arguments)
        if (!value_of(stage, argument->value, &values[argument->index])) return false;
    return value_of(stage, call->from, &sender) && succeeded(stage, pda_send(stage->world, entity, call->input->decl.id,
                                                                             values, call->arguments.count, sender));
}

static bool call_push(Stage *stage, const Call *call, pda_entity entity) {
    pda_assignment variables[LIMIT_VARIABLES];
    pda_push_def def = {.timed = call->duration, .variables = variables, .variable_count = call->arguments.count};
    return assignments_of(stage, &call->arguments, variables) && value_of(stage, call->duration, &def.duration) &&
           value_of(stage, call->from, &def.source) &&
           succeeded(stage, pda_push(stage->world, entity, call->state->decl.id, &def));
}

static bool call_set(Stage *stage, const Call *call, pda_entity entity) {
    pda_value value = 0;
    return value_of(stage, call->value, &value) &&
           succeeded(stage, pda_set(stage->world, entity, call->attribute->id, value));
}

bool stage_call(Stage *stage, const Call *call) {
    pda_entity entity = stage_entity(stage, call->actor);
    bool gone = !pda_exists(stage->world, entity);
    switch (call->kind) {
    case CALL_SPAWN: return call_spawn(stage, call);
    case CALL_SEND: return gone || call_send(stage, call, entity);
    case CALL_PUSH: return gone || call_push(stage, call, entity);
    case CALL_REMOVE: return gone || succeeded(stage, pda_remove(stage->world, entity, call->match->text));
    case CALL_SET: return gone || call_set(stage, call, entity);
    case CALL_DESPAWN: return gone || succeeded(stage, pda_despawn(stage->world, entity));
    case CALL_DRAW: PUSH(stage->arena, stage->draws, call); break;
    }
    return true;
}

static void take_likeness(Stage *stage, pda_entity entity) {
    Likeness *likeness = &stage->likenesses[pda_slot(entity)];
    uint32_t count = stage->scenario->answer_reads.count;
    if (!likeness->values) likeness->values = NEW_ARRAY(stage->arena, pda_value, count);
    likeness->entity = entity;
    likeness->character = character_of(stage->model, stage->world, entity);
    for (uint32_t i = 0; i < count; i++)
        pda_get(stage->world, entity, stage->scenario->answer_reads.items[i]->id, &likeness->values[i]);
}

static void take_likenesses(Stage *stage) {
    for (uint32_t slot = 0; slot < stage->def.max_entities; slot++) stage->likenesses[slot].entity = PDA_NONE;
    for (pda_entity entity = PDA_NONE; (entity = pda_next_entity(stage->world, entity));) take_likeness(stage, entity);
}

bool stage_tick(Stage *stage) {
    if (stage->likenesses) take_likenesses(stage);
    stage->error = NULL;
    pda_status status = pda_tick(stage->world);
    stage->draws.count = 0;
    if (!succeeded(stage, status)) return false;
    if (pda_events_overflowed(stage->world))
        return fail(stage, arena_format(stage->arena, "more than a scenario's limit of %d events", SCENARIO_EVENTS));
    return !stage->error;
}
