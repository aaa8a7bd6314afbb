#include "keyframe.h"

#include <string.h>

pda_status keyframe_take(Keyframe *keyframe, const Player *player) {
    const Stage *stage = &player->stage;
    Arena *arena = &keyframe->arena;
    size_t size = 0;
    pda_save(stage->world, NULL, 0, &size);
    char *bytes = arena_alloc(arena, size);
    keyframe->save = (FileBytes){bytes, size};
    EACH (Actor, actor, stage->scenario->actors)
        map_put(arena, &keyframe->names, arena_format(arena, "%s", actor->local.name),
                arena_copy(arena, &stage->entities[actor->local.id], sizeof(pda_entity)));
    keyframe->slots = stage->def.max_entities;
    keyframe->births = arena_copy(arena, player->tally.births, keyframe->slots * sizeof(uint64_t));
    keyframe->spawns = player->tally.spawns;
    return pda_save(stage->world, bytes, size, &size);
}

pda_status keyframe_restore(const Keyframe *keyframe, Player *player, const pda_restore_def *def) {
    Stage *stage = &player->stage;
    pda_status status = pda_restore(stage->world, keyframe->save.bytes, keyframe->save.size, def);
    if (status != PDA_OK) return status;
    stage->cast.names = (Map){0};
    stage->draws.count = 0;
    EACH (Actor, actor, stage->scenario->actors) {
        const pda_entity *entity = map_get(&keyframe->names, actor->local.name);
        stage_bind(stage, actor, entity ? *entity : PDA_NONE);
    }
    memcpy(player->tally.births, keyframe->births,
           pda_min(keyframe->slots, stage->def.max_entities) * sizeof(uint64_t));
    player->tally.spawns = keyframe->spawns;
    player->stopped = false;
    player->next_cue = 0;
    EACH (Cue, cue, stage->scenario->cues) player->next_cue += cue->tick < pda_tick_count(stage->world);
    return PDA_OK;
}
