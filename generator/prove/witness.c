/* Plays a run that the search found once more, and writes it down as an ordinary scenario.
 *
 * A `draw` line needs a name. An entity that the tables spawned is given one on the tick before it draws. For draws on
 * the very tick of its birth that is too late, so a seed is sought that gives them. */
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "prove/play.h"
#include "prove/prove.h"

enum { MOST_SEEDS = 1 << 16, MOST_TICKS_FOR_SEEDS = 1 << 22 };

typedef struct Draw {
    pda_draw draw;
    int64_t result;
    const Actor *spawning;
} Draw;

typedef struct Born {
    pda_entity entity;
    const Character *character;
    bool living;
} Born;

typedef struct Witness {
    Arena *arena;
    const Sighting *sighting;
    uint32_t next_choice, tick, names;
    Play play;
    Text text, calls; /* `calls`: those of this tick, which wait for the names that its draws need */
    VEC(Draw) draws;
    VEC(Born) born; /* before this tick, oldest first */
    bool astray;    /* a draw that no line can force needs another seed */
} Witness;

static int64_t choose(void *user, int64_t count) {
    Witness *witness = user;
    (void)count;
    return witness->sighting->choices.items[witness->next_choice++];
}

static void note_call(void *user, const Call *call, const Cue *cue) {
    Witness *witness = user;
    if (call->kind == CALL_DRAW) return;
    if (!cue || !cue->opening) text_format(&witness->calls, "at %ut ", witness->tick);
    text_format(&witness->calls, "%s\n", call->text);
}

static void note_draw(void *user, const pda_draw *draw, int64_t result) {
    Witness *witness = user;
    PUSH(witness->arena, witness->draws, (Draw){*draw, result, witness->play.stage.spawning});
}

/* ---- Draws ---- */

static const char *fresh_name(Witness *witness) {
    for (;;) {
        const char *name = arena_format(witness->arena, "spawned_%u", ++witness->names);
        bool taken = false;
        EACH (Actor, actor, witness->play.stage.scenario->actors) taken |= strcmp(actor->local.name, name) == 0;
        if (!taken) return name;
    }
}

/* `name NAME CHARACTER` takes the newest that has no name, so all that are newer get one too. */
static void name_down_to(Witness *witness, uint32_t place) {
    Cast *cast = &witness->play.stage.cast;
    const Character *character = witness->born.items[place].character;
    for (uint32_t i = witness->born.count; i-- > place;) {
        const Born *born = &witness->born.items[i];
        if (!born->living || !character_is(born->character, character) || cast_given_name(cast, born->entity)) continue;
        const char *name = fresh_name(witness);
        cast_add(cast, born->entity, name);
        text_format(&witness->text, "at %ut name %s %s\n", witness->tick - 1, name, character->decl.name);
    }
}

/* NULL if it cannot have one. */
static const char *name_of_drawer(Witness *witness, const Draw *draw) {
    const Stage *stage = &witness->play.stage;
    if (draw->spawning) return draw->spawning->local.name;
    for (uint32_t i = 0; i < witness->born.count; i++) {
        if (witness->born.items[i].entity != draw->draw.entity) continue;
        if (!cast_given_name(&stage->cast, draw->draw.entity)) name_down_to(witness, i);
        return cast_given_name(&stage->cast, draw->draw.entity);
    }
    EACH (Cue, cue, stage->scenario->cues)
        if (cue->tick == witness->tick && cue->call && cue->call->kind == CALL_SPAWN &&
            stage_entity(stage, cue->call->actor) == draw->draw.entity)
            return cue->call->actor->local.name;
    return NULL;
}

static void write_draw(Witness *witness, const Draw *draw) {
    const char *name = name_of_drawer(witness, draw);
    int64_t result = pda_clamp(draw->result, 0, draw->draw.outcomes - 1);
    if (!name)
        witness->astray |= result != draw->draw.result;
    else if (draw->draw.is_chance)
        text_format(&witness->calls, "at %ut draw %s %s\n", witness->tick, name, result ? "true" : "false");
    else
        text_format(&witness->calls, "at %ut draw %s %" PRId64 "\n", witness->tick, name, result);
}

/* ---- Ticks ---- */

static void take_events(Witness *witness) {
    const Stage *stage = &witness->play.stage;
    size_t count = 0;
    const pda_event *events = pda_events(stage->world, &count);
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        const pda_event *event = &events[i];
        if (event->kind == PDA_EVENT_SPAWN)
            PUSH(witness->arena, witness->born, (Born){event->entity, stage->model->characters.items[event->id], true});
        if (event->kind != PDA_EVENT_FAULT || faults >> event->id & 1) continue;
        faults |= 1U << event->id;
        text_format(&witness->text, "at %ut expect fault %s\n", witness->tick, pda_fault_name((pda_fault)event->id));
    }
    for (uint32_t i = 0; i < witness->born.count; i++)
        witness->born.items[i].living = pda_exists(stage->world, witness->born.items[i].entity);
}

static void write_tick(Witness *witness) {
    witness->calls = (Text){.arena = witness->arena};
    witness->draws.count = 0;
    witness->astray |= !play_tick(&witness->play);
    for (uint32_t i = 0; i < witness->draws.count; i++) write_draw(witness, &witness->draws.items[i]);
    text_add(&witness->text, text_string(&witness->calls));
    EACH (Cue, cue, witness->play.stage.scenario->cues)
        if (cue->naming && cue->tick == witness->tick)
            text_format(&witness->text, "at %ut name %s = %s\n", cue->tick, cue->naming->actor->local.name,
                        cue->naming->entity->text);
    take_events(witness);
}

static void write_run(Witness *witness, const Claim *claim) {
    uint32_t last = witness->sighting->tick;
    for (; witness->tick <= last && !witness->astray; witness->tick++) {
        write_tick(witness);
        if (claim && last - witness->tick < claim->ticks)
            text_format(&witness->text, "at %ut expect %s\n", witness->tick, claim->condition->text);
    }
    if (!claim && witness->play.missed)
        text_format(&witness->text, "at %ut expect %s\n", last, witness->play.missed->expectation->text);
}

static void write_heading(Text *text, const Scenario *scenario, const Claim *claim, const char *tables_path) {
    if (claim)
        text_format(text, "# A shortest run %s: %s\n", claim->kind == CLAIM_NEVER ? "against" : "for", claim->text);
    else
        text_add(text, "# A shortest run that goes wrong.\n");
    text_format(text, "tables %s\n", tables_path);
    if (scenario->seed) text_format(text, "seed %" PRIu64 "\n", scenario->seed);
    EACH (Answer, answer, scenario->answers)
        text_format(text, "query %s = %s\n", answer->query->decl.name, answer->value->text);
}

static const char *try_seed(Arena *arena, const Proof *proof, uint32_t index, const char *tables_path, uint64_t seed) {
    Arena scratch = {0};
    Scenario scenario = *proof->scenario;
    scenario.seed = seed;
    const Claim *claim = index < scenario.claims.count ? scenario.claims.items[index] : NULL;
    Witness witness = {.arena = &scratch, .text.arena = &scratch};
    witness.sighting = claim ? &proof->sightings[index] : &proof->mishap;
    Chooser chooser = {
        .choose = choose, .is_exhaustive = true, .called = note_call, .drew = note_draw, .user = &witness};
    witness.astray = !play_open(&witness.play, &scratch, &scenario, proof->tables, chooser);
    write_heading(&witness.text, &scenario, claim, tables_path);
    write_run(&witness, claim);
    const char *text = witness.astray ? NULL : arena_format(arena, "%s", text_string(&witness.text));
    stage_close(&witness.play.stage);
    arena_free(&scratch);
    return text;
}

const char *witness_text(Arena *arena, const Proof *proof, uint32_t claim, const char *tables_path) {
    const Sighting *sighting = claim < proof->scenario->claims.count ? &proof->sightings[claim] : &proof->mishap;
    int64_t seeds = pda_clamp(MOST_TICKS_FOR_SEEDS / (sighting->tick + 1), 1, MOST_SEEDS);
    const char *text = try_seed(arena, proof, claim, tables_path, proof->scenario->seed);
    for (int64_t seed = 0; !text && seed < seeds; seed++) text = try_seed(arena, proof, claim, tables_path, seed);
    return text;
}
