/* The rows of characters: attributes, cooldowns, base frames and raised floors. */
#include "lower/lowering.h"

typedef struct Raised {
    int32_t priority;
    Offers offers;
} Raised;
typedef VEC(Raised) Raiseds; /* highest first */

static void note_looking(const Expr *expr, void *user) {
    if (expr->entity || expr->kind == EXPR_DISTANCE ||
        ((expr->kind == EXPR_COUNT || expr->kind == EXPR_FIRST) && expr->selection->selector))
        ((pda_character *)user)->flags |= PDA_CHARACTER_LOOKS_AT_SPAWN;
}

static pda_attribute describe_attribute(Lowering *lowering, const Attribute *attribute) {
    const AttributeFacts *facts = attribute_facts(lowering, attribute);
    const char *name = arena_format(lowering->arena, "%s %s", attribute->character->decl.name, attribute->decl.name);
    pda_attribute row = {.key = attribute->key->id,
                         .word = facts->word,
                         .size = attribute->size,
                         .modifiers = facts->trait ? facts->trait->bit : 0};
    row.flags = (attribute->min ? PDA_ATTRIBUTE_HAS_MIN : 0) | (attribute->max ? PDA_ATTRIBUTE_HAS_MAX : 0) |
                (facts->stirs ? PDA_ATTRIBUTE_STIRS : 0);
    row.decl = add_own_decl(lowering, &attribute->decl, attribute->key);
    row.value = lower_operand(lowering, attribute->value, NULL, name, "value");
    row.min = lower_operand(lowering, attribute->min, NULL, name, "min");
    row.max = lower_operand(lowering, attribute->max, NULL, name, "max");
    return row;
}

static void add_attributes(Lowering *lowering, const Character *character, const pda_character *parent,
                           pda_character *row) {
    Ids order = {0}, moving = {0}, position = {0};
    row->attributes = (pda_rows){lowering->attributes.count, character->attributes.count};
    EACH (Attribute, attribute, character->attributes) {
        pda_attribute described = attribute->character == character
                                      ? describe_attribute(lowering, attribute)
                                      : lowering->attributes.items[parent->attributes.first + attribute->decl.id];
        PUSH(lowering->arena, lowering->attributes, described);
        expr_walk_deep(lowering->arena, attribute->value, note_looking, row);
    }
    EACH (Attribute, attribute, character->spawn_order) {
        const pda_attribute *described = &lowering->attributes.items[row->attributes.first + attribute->decl.id];
        PUSH(lowering->arena, order, attribute->decl.id);
        if (described->min.code || described->max.code) PUSH(lowering->arena, moving, attribute->decl.id);
    }
    EACH (const Attribute, axis, character->position) PUSH(lowering->arena, position, axis->decl.id);
    row->spawn_order = add_ids(lowering, order);
    row->moving = add_ids(lowering, moving);
    row->position = add_ids(lowering, position);
}

static void add_cooldowns(Lowering *lowering, const Character *character, const pda_character *parent,
                          pda_character *row) {
    row->cooldowns = (pda_rows){lowering->cooldowns.count, character->cooldowns.count};
    EACH (Cooldown, cooldown, character->cooldowns) {
        pda_cooldown described = {cooldown->key->id,
                                  lowering->cooldown_words[character->decl.id][cooldown->decl.id],
                                  cooldown->charges,
                                  0,
                                  {0}};
        described.decl = cooldown->character == character
                             ? add_own_decl(lowering, &cooldown->decl, cooldown->key)
                             : lowering->cooldowns.items[parent->cooldowns.first + cooldown->decl.id].decl;
        described.time =
            lower_operand(lowering, cooldown->time, NULL, cooldown->character->decl.name, cooldown->decl.name);
        PUSH(lowering->arena, lowering->cooldowns, described);
    }
}

static void add_priority(Arena *arena, Raiseds *all, int32_t priority) {
    uint32_t place = 0;
    while (place < all->count && all->items[place].priority > priority) place++;
    if (place < all->count && all->items[place].priority == priority) return;
    PUSH(arena, *all, (Raised){0});
    for (uint32_t i = all->count - 1; i > place; i--) all->items[i] = all->items[i - 1];
    all->items[place] = (Raised){.priority = priority};
}

static Raiseds add_raised(Lowering *lowering, const Character *character, Raiseds inherited, pda_character *row) {
    Raiseds all = {0};
    for (uint32_t i = 0; i < inherited.count; i++) PUSH(lowering->arena, all, inherited.items[i]);
    EACH (Transition, transition, character->floor->transitions)
        if (transition->raised) add_priority(lowering->arena, &all, transition->priority);
    row->raised = (pda_rows){lowering->raised.count, all.count};
    for (uint32_t i = 0; i < all.count; i++) {
        Raised *raised = &all.items[i];
        raised->offers = lower_offers(lowering, character->floor, raised->offers, &raised->priority);
        pda_raised described = {raised->priority, add_row(lowering, raised->offers)};
        PUSH(lowering->arena, lowering->raised, described);
    }
    return all;
}

/* Only once all code is written is it known what others read. */
static void add_published(Lowering *lowering, pda_character *row) {
    Ids published = {0};
    for (uint32_t place = 0; place < row->attributes.count; place++) {
        pda_attribute *attribute = &lowering->attributes.items[row->attributes.first + place];
        attribute->column = lowering->columns[attribute->key];
        if (attribute->column) PUSH(lowering->arena, published, place);
    }
    row->published = add_ids(lowering, published);
}

static void add_selectors(Lowering *lowering) {
    uint32_t characters = lowering->model->characters.count;
    EACH (Selector, selector, lowering->model->selectors) {
        const SelectorCode *code = &lowering->selector_codes[selector->decl.id];
        pda_id_range sought = selector->of ? (pda_id_range){selector->of->decl.id, character_last_heir(selector->of)}
                                           : (pda_id_range){0, characters};
        PUSH(lowering->arena, lowering->selectors,
             (pda_selector){sought, code->where, code->order, selector->within != NULL, code->shareable});
        for (uint32_t id = sought.first; selector->within && id <= sought.last && id < characters; id++)
            if (lowering->characters.items[id].position.count)
                lowering->characters.items[id].flags |= PDA_CHARACTER_SOUGHT;
    }
}

void add_characters(Lowering *lowering) {
    const Model *model = lowering->model;
    Raiseds *raised = NEW_ARRAY(lowering->arena, Raiseds, model->characters.count);
    EACH (Character, character, model->characters) {
        pda_character row = {.floor = character->floor->decl.id,
                             .last_heir = character_last_heir(character),
                             .stack = character->stack,
                             .pending = character->pending};
        pda_character parent =
            character->parent ? lowering->characters.items[character->parent->decl.id] : (pda_character){0};
        Ids bases = {0};
        EACH (State, base, character->bases) PUSH(lowering->arena, bases, base->decl.id);
        row.bases = add_ids(lowering, bases);
        add_attributes(lowering, character, &parent, &row);
        add_cooldowns(lowering, character, &parent, &row);
        raised[character->decl.id] = add_raised(
            lowering, character, character->parent ? raised[character->parent->decl.id] : (Raiseds){0}, &row);
        PUSH(lowering->arena, lowering->characters, row);
    }
    for (uint32_t id = 0; id < model->characters.count; id++) add_published(lowering, &lowering->characters.items[id]);
    add_selectors(lowering);
}
