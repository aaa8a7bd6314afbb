/* Answers about the reel. A long way is gone in slices: each answer says how far it got, and the page asks again. */
#include <string.h>

#include "breaks.h"
#include "inspect.h"
#include "steps.h"

static const double SLICE_SECONDS = 0.08;

/* NULL if it holds another script than the page thinks: its worker was replaced, or a second page has used it. */
static Reel *reel_for(const Request *request) {
    Reel *reel = *request->reel;
    return reel && reel->key && strcmp(reel->key, member_text(request->body, "key")) == 0 ? reel : NULL;
}

static json_t *stale(void) {
    return json_pack("{s:b}", "stale", true);
}

static uint32_t asked_tick(const Request *request, const Reel *reel, const char *name) {
    return (uint32_t)pda_clamp(member_count(request->body, name), reel->tape.info.first_tick,
                               reel->recorded ? reel->last_tick : SCENARIO_MAX_TICK);
}

static json_t *run_and_trace(const Request *request, Reel *reel, pda_entity entity) {
    reel_reload(reel);
    Steps steps = {.stage = &reel->player.stage,
                   .kin = reel_kin(reel, request->arena),
                   .taps = &reel->playing->taps,
                   .entity = entity,
                   .list = json_array()};
    reel_step(reel, steps_hear, &steps);
    return steps.list;
}

/* With `breaks`, it plays from just after `from` and may stop early. Without, it also tells that tick's steps. */
json_t *answer_view(const Request *request) {
    Reel *reel = reel_for(request);
    if (!reel) return stale();
    double deadline = reel_clock() + SLICE_SECONDS;
    uint32_t tick = asked_tick(request, reel, "tick");
    pda_entity entity = handle_of(member_text(request->body, "entity"));
    const json_t *breaks = json_object_get(request->body, "breaks");
    bool arrived = reel_seek(reel, breaks ? asked_tick(request, reel, "from") + 1 : tick, deadline);
    if (!arrived && !reel->stop) return json_pack("{s:i}", "reached", (int)reel_position(reel));
    const char *hit = arrived && breaks ? breaks_run(request->arena, reel, breaks, tick, deadline) : NULL;
    json_t *steps = arrived && !breaks ? run_and_trace(request, reel, entity) : json_array();
    reel_reload(reel);
    Stage *stage = &reel->player.stage;
    Kin kin = reel_kin(reel, request->arena);
    return json_pack("{s:{s:i,s:s*,s:s*,s:o,s:o*,s:o,s:O}}", "view", "tick", (int)pda_max(reel_position(reel), 1) - 1,
                     "hit", hit, "stop", reel->stop, "entities", entities_json(&kin, stage), "inspection",
                     inspection_json(&kin, stage, entity), "steps", steps, "losses", reel_newest(reel)->losses);
}

json_t *answer_history(const Request *request) {
    Reel *reel = reel_for(request);
    if (!reel) return stale();
    uint32_t to = asked_tick(request, reel, "to");
    bool whole = reel->chronicle.end > to || reel_seek(reel, to + 1, reel_clock() + SLICE_SECONDS) || reel->stop;
    json_t *series = chronicle_json(&reel->chronicle, handle_of(member_text(request->body, "entity")),
                                    member_count(request->body, "from"), to, member_count(request->body, "columns"));
    return json_pack("{s:i,s:b,s:o}", "known", (int)reel->chronicle.end, "whole", whole, "series", series);
}

typedef struct Offers {
    Arena *arena;
    json_t *list;
    Map made;
} Offers;

static void offer(Offers *offers, uint32_t tick, const char *text, bool chosen) {
    const char *line = arena_format(offers->arena, "at %ut expect %s", tick, text);
    if (map_get(&offers->made, line)) return;
    map_put(offers->arena, &offers->made, line, offers);
    json_array_append_new(offers->list, json_pack("{s:s,s:b}", "line", line, "chosen", chosen));
}

static void offer_fault(void *user, uint32_t tick, const char *fault) {
    Offers *offers = user;
    offer(offers, tick, arena_format(offers->arena, "fault %s", fault), true);
}

/* What has changed since it was spawned is chosen; the rest is only offered. */
static void offer_entity(Offers *offers, Reel *reel, const Actor *actor, uint32_t tick) {
    Stage *stage = &reel->player.stage;
    Probe probe = {.arena = offers->arena, .stage = stage, .entity = stage_entity(stage, actor)};
    const Character *character = character_of(stage->model, stage->world, probe.entity);
    const char *name = actor->local.name;
    if (!character) {
        if (probe.entity) offer(offers, tick, arena_format(offers->arena, "not exists(%s)", name), true);
        return;
    }
    Text stack = {.arena = offers->arena};
    cast_write_stack(&stage->cast, stage->world, &stack, probe.entity);
    offer(offers, tick,
          stack.length ? arena_format(offers->arena, "stack %s = %s", name, stack.bytes)
                       : arena_format(offers->arena, "%s.depth == 0", name),
          true);
    EACH (Attribute, attribute, character->attributes) {
        pda_value value = 0, first = 0;
        bool is_plain = attribute->type.kind != TYPE_ENTITY && attribute->type.kind != TYPE_TEXT &&
                        attribute->type.kind != TYPE_STATE;
        if (!is_plain || pda_get(stage->world, probe.entity, attribute->key->id, &value) != PDA_OK) continue;
        offer(offers, tick,
              arena_format(offers->arena, "%s.%s == %s", name, attribute->decl.name,
                           probe_text(&probe, attribute->type, value)),
              chronicle_first_value(&reel->chronicle, probe.entity, attribute, &first) && first != value);
    }
}

json_t *answer_expectations(const Request *request) {
    Reel *reel = reel_for(request);
    if (!reel) return stale();
    uint32_t tick = asked_tick(request, reel, "tick");
    if (!reel_seek(reel, tick + 1, reel_clock() + SLICE_SECONDS)) return refusal("The play has not got to that tick.");
    Offers offers = {.arena = request->arena, .list = json_array()};
    chronicle_faults(&reel->chronicle, (uint32_t)pda_max(tick, reel->last_tick), offer_fault, &offers);
    EACH (Actor, actor, reel->playing->scenario->actors) offer_entity(&offers, reel, actor, tick);
    return json_pack("{s:o}", "offers", offers.list);
}
