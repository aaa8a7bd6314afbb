/* The names and display data that the game can look up. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "lower/lowering.h"

static pda_decl described(const Decl *decl) {
    return (pda_decl){
        .name = decl->name, .was = decl->was, .label = decl->label, .icon = decl->icon, .tooltip = decl->tooltip};
}

static pda_decl tagged(Arena *arena, const Decl *decl, Names tags) {
    pda_decl row = described(decl);
    Text text = {.arena = arena};
    Map seen = {0};
    EACH (const char, tag, tags) {
        if (map_get(&seen, tag)) continue;
        map_put(arena, &seen, tag, &seen);
        text_format(&text, "%s%s", text.length ? " " : "", tag);
    }
    row.tags = text.length ? text_string(&text) : NULL;
    return row;
}

static void add_decl(Lowering *lowering, pda_kind kind, pda_decl decl) {
    pda_rows *rows = &lowering->tables->kinds[kind];
    if (!rows->count++) rows->first = lowering->decls.count;
    PUSH(lowering->arena, lowering->decls, decl);
}

static pda_decl *decl_at(Lowering *lowering, pda_kind kind, uint32_t id) {
    return &lowering->decls.items[lowering->tables->kinds[kind].first + id];
}

static void add_member(Lowering *lowering, pda_kind kind, uint32_t id, pda_decl member) {
    pda_rows *members = &decl_at(lowering, kind, id)->members;
    if (!members->count++) members->first = lowering->decls.count;
    PUSH(lowering->arena, lowering->decls, member);
}

static pda_decl typed(pda_decl decl, Type type, bool is_list, const Expr *value) {
    decl.type = type_of(type);
    decl.is_list = is_list;
    decl.value = value && is_constant(value) ? value->value : 0;
    return decl;
}

static void add_parameters(Lowering *lowering, pda_kind kind, uint32_t id, const Parameters *parameters) {
    EACH (Parameter, parameter, *parameters)
        add_member(lowering, kind, id, typed(described(&parameter->decl), parameter->type, false, parameter->value));
}

static void add_kinds(Lowering *lowering) {
    const Model *model = lowering->model;
    EACH (Character, character, model->characters) add_decl(lowering, PDA_KIND_CHARACTER, described(&character->decl));
    add_decl(lowering, PDA_KIND_STATE, (pda_decl){0});
    EACH (State, state, model->states) {
        add_decl(lowering, PDA_KIND_STATE, tagged(lowering->arena, &state->decl, state->tags));
        decl_at(lowering, PDA_KIND_STATE, state->decl.id)->name = state->full_name;
    }
    EACH (Input, input, model->inputs)
        add_decl(lowering, PDA_KIND_INPUT, tagged(lowering->arena, &input->decl, input->tags));
    EACH (GameAction, action, model->game_actions) {
        pda_decl row = described(&action->decl);
        row.value = action->only_server ? PDA_ONLY_SERVER : action->only_client ? PDA_ONLY_CLIENT : 0;
        add_decl(lowering, PDA_KIND_ACTION, row);
    }
    EACH (Key, key, model->attribute_keys)
        add_decl(lowering, PDA_KIND_ATTRIBUTE, typed((pda_decl){.name = key->name}, key->type, key->is_list, NULL));
    EACH (Key, key, model->cooldown_keys) add_decl(lowering, PDA_KIND_COOLDOWN, (pda_decl){.name = key->name});
    EACH (Query, query, model->queries)
        add_decl(lowering, PDA_KIND_QUERY, typed(described(&query->decl), query->type, false, NULL));
    EACH (Enum, enumeration, model->enums) add_decl(lowering, PDA_KIND_ENUM, described(&enumeration->decl));
    EACH (Constant, constant, model->constants) {
        add_decl(lowering, PDA_KIND_CONSTANT,
                 typed(described(&constant->decl), constant->type, constant->is_list, NULL));
        if (!constant->is_list)
            decl_at(lowering, PDA_KIND_CONSTANT, constant->decl.id)->value = constant->values.items[0];
    }
}

/* A key has the display data of the first character that gives it any. */
static void lend_display(pda_decl *key, const Decl *decl) {
    if (!key->was) key->was = decl->was;
    if (!key->label) key->label = decl->label;
    if (!key->icon) key->icon = decl->icon;
    if (!key->tooltip) key->tooltip = decl->tooltip;
}

void add_decls(Lowering *lowering) {
    const Model *model = lowering->model;
    add_kinds(lowering);
    EACH (State, state, model->states)
        EACH (Variable, variable, state->variables)
            add_member(lowering, PDA_KIND_STATE, state->decl.id,
                       typed(described(&variable->decl), variable->type, variable->size, variable->value));
    EACH (Input, input, model->inputs) add_parameters(lowering, PDA_KIND_INPUT, input->decl.id, &input->parameters);
    EACH (GameAction, action, model->game_actions)
        add_parameters(lowering, PDA_KIND_ACTION, action->decl.id, &action->parameters);
    EACH (Query, query, model->queries) add_parameters(lowering, PDA_KIND_QUERY, query->decl.id, &query->parameters);
    EACH (Enum, enumeration, model->enums)
        for (uint32_t i = 0; i < enumeration->values.count; i++)
            add_member(lowering, PDA_KIND_ENUM, enumeration->decl.id,
                       (pda_decl){.name = enumeration->values.items[i],
                                  .value = i,
                                  .type = PDA_TYPE_ENUM + enumeration->decl.id});
    EACH (Constant, constant, model->constants)
        for (uint32_t i = 0; constant->is_list && i < constant->values.count; i++)
            add_member(lowering, PDA_KIND_CONSTANT, constant->decl.id,
                       (pda_decl){.value = constant->values.items[i], .type = type_of(constant->type)});
    EACH (Character, character, model->characters) {
        EACH (Attribute, attribute, character->attributes)
            lend_display(decl_at(lowering, PDA_KIND_ATTRIBUTE, attribute->key->id), &attribute->decl);
        EACH (Cooldown, cooldown, character->cooldowns)
            lend_display(decl_at(lowering, PDA_KIND_COOLDOWN, cooldown->key->id), &cooldown->decl);
    }
}

uint32_t add_own_decl(Lowering *lowering, const Decl *decl, const Key *key) {
    PUSH(lowering->arena, lowering->decls, typed(described(decl), key->type, key->is_list, NULL));
    return lowering->decls.count - 1;
}

static int compare_words(const void *left, const void *right) {
    return strcmp(((const pda_word *)left)->text, ((const pda_word *)right)->text);
}

static int compare_literals(const void *left, const void *right) {
    const pda_literal *a = left, *b = right;
    return a->value < b->value ? -1 : a->value > b->value;
}

void add_words_and_literals(Lowering *lowering) {
    EACH (Match, word, lowering->model->words) {
        pda_word row = {word->text, add_set(lowering, word->ranges, word->text)};
        PUSH(lowering->arena, lowering->words, row);
    }
    EACH (const char, text, lowering->model->texts)
        PUSH(lowering->arena, lowering->literals, (pda_literal){pda_text_of(text), text});
    qsort(lowering->words.items, lowering->words.count, sizeof(pda_word), compare_words);
    if (lowering->literals.count)
        qsort(lowering->literals.items, lowering->literals.count, sizeof(pda_literal), compare_literals);
}
