#include "prove/play.h"

#include "base/text.h"
#include "pda/engine/fall.h"
#include "scenario/expect.h"

static bool looks_back(const Cue *cue) {
    if (cue->naming) return cue->naming->character;
    return cue->expectation && (cue->expectation->kind == EXPECT_DID || cue->expectation->kind == EXPECT_ENDED);
}

const char *play_refusal(Arena *arena, const Scenario *scenario) {
    EACH (Cue, cue, scenario->cues)
        if (looks_back(cue))
            return arena_format(arena, "line %u looks back at events, which only a plain scenario can do",
                                span_line(cue->span));
    return NULL;
}

static bool is_certain(const pda_draw *draw) {
    return draw->is_chance ? draw->odds <= 0 || draw->odds >= PDA_ONE : draw->outcomes == 1;
}

static int64_t decide_draw(void *user, const pda_draw *draw) {
    const Play *play = user;
    const Chooser *chooser = &play->chooser;
    int64_t result = draw->result;
    if (!stage_forced_draw(&play->stage, draw, &result) && chooser->is_exhaustive && !is_certain(draw))
        result = chooser->choose(chooser->user, draw->outcomes);
    if (chooser->drew) chooser->drew(chooser->user, draw, result);
    return result;
}

bool play_open(Play *play, Arena *arena, const Scenario *scenario, const pda_tables *tables, Chooser chooser) {
    *play = (Play){.chooser = chooser, .options = NEW_ARRAY(arena, Explorations, scenario->actors.count)};
    EACH (Exploration, exploration, scenario->explorations)
        PUSH(arena, play->options[exploration->call->actor->local.id], exploration);
    play->offered = NEW_ARRAY(arena, const Call *, scenario->explorations.count);
    if (!stage_open(&play->stage, arena, scenario, tables)) return false;
    pda_set_draw(play->stage.world, decide_draw, play);
    return true;
}

static uint32_t first_cue_from(const Scenario *scenario, uint32_t tick) {
    uint32_t low = 0, high = scenario->cues.count;
    if (tick > scenario->last_tick) return high;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (scenario->cues.items[middle]->tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool make_call(Play *play, const Call *call, const Cue *cue) {
    if (play->chooser.called) play->chooser.called(play->chooser.user, call, cue);
    return stage_call(&play->stage, call);
}

static bool is_open(const Exploration *option, uint32_t tick) {
    return option->every == 1 || tick % option->every == 0;
}

/* Whether the actor's call will find its entity as it is now: nothing wakes it, and no other name's call can come
 * first. Even a later name's can, since a `set` acts at once. */
static bool is_undisturbed(const Play *play, uint32_t actor) {
    const pda_world *world = play->stage.world;
    const pda_entity *entities = play->stage.entities;
    for (uint32_t other = 0; other < play->stage.scenario->actors.count; other++)
        if (other != actor && entities[other] == entities[actor]) return false;
    const pda_record *record = pda_record_at(world, pda_slot(entities[actor]));
    return record->wake != world->clock + 1 && !(record->flags & PDA_RECORD_UNSIFTED);
}

static bool is_plain(const Expr *expr) {
    return !expr || expr->kind == EXPR_CONSTANT || expr->kind == EXPR_LOCAL;
}

/* Any other argument may have no value, which is an error whatever becomes of the call. */
static bool is_plain_send(const Call *call) {
    if (call->kind != CALL_SEND) return false;
    EACH (Argument, argument, call->arguments)
        if (!is_plain(argument->value)) return false;
    return is_plain(call->from);
}

/* Whether the engine drops the call unread, by the lookup that it makes itself. */
static bool is_ignored(const Play *play, const Call *call) {
    const pda_world *world = play->stage.world;
    if (!world->routes || !is_plain_send(call)) return false;
    const pda_record *record = pda_record_at(world, pda_slot(stage_entity(&play->stage, call->actor)));
    const pda_route *route = &world->routes[call->input->decl.id];
    return pda_fate_of(route, record, pda_first_offered(world, record, route->takers)) == PDA_CALL_IGNORED;
}

/* Choice 0 is no call, so of equally short runs the search finds a quiet one first. */
static bool make_chosen_call(Play *play, uint32_t actor, uint32_t tick, bool after_cues) {
    if (!play->options[actor].count || !pda_exists(play->stage.world, play->stage.entities[actor])) return true;
    bool sifts = play->chooser.is_exhaustive && !after_cues && is_undisturbed(play, actor);
    uint32_t count = 0;
    EACH (const Exploration, option, play->options[actor])
        if (is_open(option, tick) && !(sifts && is_ignored(play, option->call))) play->offered[count++] = option->call;
    int64_t choice = count ? play->chooser.choose(play->chooser.user, count + 1) : 0;
    return !choice || make_call(play, play->offered[choice - 1], NULL);
}

static bool give_name(Stage *stage, const Cue *cue) {
    pda_entity entity = PDA_NONE;
    if (!stage_evaluate(stage, cue->naming->entity, cue->tick, &entity)) return false;
    if (entity == PDA_NONE)
        stage->error = arena_format(stage->arena, "%s is none", cue->naming->entity->text);
    else
        stage_bind(stage, cue->naming->actor, entity);
    return entity != PDA_NONE;
}

/* An `expect fault` allows that fault on its tick, in the runs that have it. */
static bool check_cue(Play *play, const Cue *cue, uint32_t *allowed_faults) {
    if (cue->naming) return give_name(&play->stage, cue);
    if (cue->expectation->kind == EXPECT_FAULT)
        *allowed_faults |= 1U << cue->expectation->fault;
    else if (!play->missed && expectation_check(&play->stage, NULL, cue->expectation))
        play->missed = cue;
    return true;
}

static const pda_event *first_fault(pda_world *world, uint32_t allowed) {
    size_t count = 0;
    const pda_event *events = pda_events(world, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == PDA_EVENT_FAULT && !(allowed >> events[i].id & 1)) return &events[i];
    return NULL;
}

bool play_tick(Play *play) {
    const Scenario *scenario = play->stage.scenario;
    Cue *const *cues = scenario->cues.items;
    uint32_t tick = pda_tick_count(play->stage.world), allowed_faults = 0;
    uint32_t next = first_cue_from(scenario, tick), end = first_cue_from(scenario, tick + 1);
    bool has_calls = next < end && cues[next]->call;
    play->missed = NULL;
    play->fault = NULL;
    for (; next < end && cues[next]->call; next++)
        if (!make_call(play, cues[next]->call, cues[next])) return false;
    for (uint32_t actor = 0; actor < scenario->actors.count; actor++)
        if (!make_chosen_call(play, actor, tick, has_calls)) return false;
    if (!stage_tick(&play->stage)) return false;
    for (; next < end; next++)
        if (!check_cue(play, cues[next], &allowed_faults)) return false;
    play->fault = first_fault(play->stage.world, allowed_faults);
    return true;
}

bool play_count_streak(Play *play, const Claim *claim, uint32_t *streak) {
    int64_t is_true = false;
    if (!stage_evaluate(&play->stage, claim->condition, pda_tick_count(play->stage.world) - 1, &is_true)) return false;
    *streak = is_true ? *streak + 1 : 0;
    return true;
}

const char *play_mishap(Play *play, Arena *arena) {
    const pda_event *fault = play->fault;
    if (!fault) return arena_format(arena, "expect %s", play->missed->expectation->text);
    Text text = {.arena = arena};
    text_format(&text, "no fault: %s", pda_fault_name((pda_fault)fault->id));
    if (fault->line) text_format(&text, " at %s:%u", source_path_of(play->stage.model, fault->file), fault->line);
    return text_string(&text);
}
