/* Puts what a world holds into words, for traces and for failures. */
#include "scenario/cast.h"

#include <string.h>

void cast_add(Cast *cast, pda_entity entity, const char *name) {
    map_put_bytes(cast->arena, &cast->names, arena_copy(cast->arena, &entity, sizeof entity), sizeof entity,
                  (void *)name);
}

const char *cast_given_name(const Cast *cast, pda_entity entity) {
    return map_get_bytes(&cast->names, &entity, sizeof entity);
}

const Character *character_of(const Model *model, pda_world *world, pda_entity entity) {
    pda_entity_info info;
    return pda_get_entity(world, entity, &info) == PDA_OK ? model->characters.items[info.character] : NULL;
}

void cast_write_entity(const Cast *cast, pda_world *world, Text *text, pda_entity entity) {
    const char *name = entity == PDA_NONE ? "none" : cast_given_name(cast, entity);
    if (name) {
        text_add(text, name);
        return;
    }
    const Character *character = character_of(cast->model, world, entity);
    text_format(text, "%s#%u", character ? character->decl.name : "", pda_slot(entity));
}

void cast_write_value(const Cast *cast, pda_world *world, Text *text, Type type, int64_t value) {
    if (type.kind == TYPE_ENTITY) {
        cast_write_entity(cast, world, text, value);
        return;
    }
    /* The model outlives a long trace, so the words are made in the text's arena instead of its own. */
    Model model = *cast->model;
    model.arena = text->arena;
    text_add(text, value_text(&model, type, value));
}

void cast_write_list(const Cast *cast, pda_world *world, Text *text, Type type, const int64_t *values, size_t count) {
    text_char(text, '[');
    for (size_t i = 0; i < count; i++) {
        if (i) text_add(text, ", ");
        cast_write_value(cast, world, text, type, values[i]);
    }
    text_char(text, ']');
}

void cast_write_arguments(const Cast *cast, pda_world *world, Text *text, const Parameters *parameters,
                          const pda_value *values) {
    for (uint32_t i = 0; i < parameters->count; i++) {
        text_format(text, "%s%s: ", i ? ", " : "(", parameters->items[i]->decl.name);
        cast_write_value(cast, world, text, parameters->items[i]->type, values[i]);
    }
    if (parameters->count) text_char(text, ')');
}

void cast_write_stack(const Cast *cast, pda_world *world, Text *text, pda_entity entity) {
    pda_frame_info frame;
    for (uint32_t i = 0; pda_get_frame(world, entity, i, &frame) == PDA_OK; i++)
        text_format(text, "%s%s", i ? " " : "", frame.leaf ? cast->model->states.items[frame.leaf - 1]->path : "?");
}

const char *source_path_of(const Model *model, const char *name) {
    EACH (const Source, source, model->sources)
        if (strcmp(source->name, name) == 0) return source->path;
    return name;
}

const char *span_text(Arena *arena, Span span) {
    return span.source ? arena_string(arena, span.source->text + span.start, span.end - span.start) : "";
}
