/* A character's attributes and cooldowns, and the keys by which others reach them. An heir that restates one gets a
 * declaration of its own in the same place. */
#include "check/checker.h"

enum { MOST_CHARGES = 1000000 };

typedef VEC(Attribute *) Attributes;

typedef struct CooldownSource {
    Cooldown cooldown;
    const Element *element;
    const Cooldown *inherited;
} CooldownSource;

static Key *add_key(Checker *checker, Map *table, const char *signature, Key key, bool of_cooldown) {
    Key *found = map_get(table, signature);
    if (found) return found;
    Model *model = checker->model;
    key.id = of_cooldown ? model->cooldown_keys.count : model->attribute_keys.count;
    found = arena_copy(checker->arena, &key, sizeof key);
    map_put(checker->arena, table, signature, found);
    if (of_cooldown)
        PUSH(checker->arena, model->cooldown_keys, found);
    else
        PUSH(checker->arena, model->attribute_keys, found);
    return found;
}

static void inherit_display(Checker *checker, const Element *element, Decl *decl, const Decl *inherited) {
    decl->id = inherited->id;
    if (!decl->label) decl->label = inherited->label;
    if (!decl->icon) decl->icon = inherited->icon;
    if (!decl->was) decl->was = inherited->was;
    if (!element_setting(element, "tooltip")) inherit_tooltip(checker, decl, inherited);
}

static void index_by_name(Checker *checker, Attribute *attribute) {
    Attributes *named = map_get(&checker->attributes_by_name, attribute->decl.name);
    if (!named)
        map_put(checker->arena, &checker->attributes_by_name, attribute->decl.name,
                named = NEW(checker->arena, Attributes));
    PUSH(checker->arena, *named, attribute);
}

static void declare_attribute(Checker *checker, Character *character, const Element *element) {
    Map *table = &character_source(character)->attributes;
    AttributeSource *source = NEW(checker->arena, AttributeSource);
    Attribute *attribute = &source->attribute;
    if (!read_decl(checker, element, &attribute->decl)) return;
    const Attribute *inherited = source->inherited = map_get(table, attribute->decl.name);
    if (inherited && inherited->character == character) {
        report_duplicate(checker, "attribute", &attribute->decl, &inherited->decl);
        return;
    }
    if (!inherited &&
        !within_limit(checker, character->attributes.count + 1, LIMIT_ATTRIBUTES, "attributes", element->span))
        return;
    source->lazy.element = element;
    attribute->character = character;
    attribute->origin = inherited ? inherited->origin : attribute;
    map_put(checker->arena, table, attribute->decl.name, attribute);
    if (inherited) {
        inherit_display(checker, element, &attribute->decl, &inherited->decl);
        character->attributes.items[attribute->decl.id] = attribute;
        return;
    }
    check_not_hiding(checker, "attribute", &attribute->decl);
    attribute->decl.id = character->attributes.count;
    PUSH(checker->arena, character->attributes, attribute);
    index_by_name(checker, attribute);
}

static void declare_cooldown(Checker *checker, Character *character, const Element *element) {
    Map *table = &character_source(character)->cooldowns;
    CooldownSource *source = NEW(checker->arena, CooldownSource);
    Cooldown *cooldown = &source->cooldown;
    if (!read_decl(checker, element, &cooldown->decl)) return;
    const Cooldown *inherited = source->inherited = map_get(table, cooldown->decl.name);
    if (inherited && inherited->character == character) {
        report_duplicate(checker, "cooldown", &cooldown->decl, &inherited->decl);
        return;
    }
    if (!inherited &&
        !within_limit(checker, character->cooldowns.count + 1, LIMIT_COOLDOWNS, "cooldowns", element->span))
        return;
    source->element = element;
    cooldown->character = character;
    cooldown->origin = inherited ? inherited->origin : cooldown;
    cooldown->key =
        add_key(checker, &checker->cooldown_keys, cooldown->decl.name, (Key){.name = cooldown->decl.name}, true);
    map_put(checker->arena, table, cooldown->decl.name, cooldown);
    if (inherited) {
        inherit_display(checker, element, &cooldown->decl, &inherited->decl);
        character->cooldowns.items[cooldown->decl.id] = cooldown;
        return;
    }
    cooldown->decl.id = character->cooldowns.count;
    PUSH(checker->arena, character->cooldowns, cooldown);
}

void declare_attributes(Checker *checker, Character *character) {
    CharacterSource *source = character_source(character);
    if (character->parent) {
        EACH (Attribute, attribute, character->parent->attributes) {
            PUSH(checker->arena, character->attributes, attribute);
            map_put(checker->arena, &source->attributes, attribute->decl.name, attribute);
        }
        EACH (Cooldown, cooldown, character->parent->cooldowns) {
            PUSH(checker->arena, character->cooldowns, cooldown);
            map_put(checker->arena, &source->cooldowns, cooldown->decl.name, cooldown);
        }
    }
    EACH (Element, child, source->element->children) {
        if (is_element(child, "attribute")) declare_attribute(checker, character, child);
        if (is_element(child, "cooldown")) declare_cooldown(checker, character, child);
    }
}

static Context own_context(Checker *checker, const Character *character, const char *what, uint32_t allowed) {
    return (Context){.checker = checker, .what = what, .allowed = allowed, .character = character, .home = character};
}

static Context value_context(Checker *checker, const Attribute *attribute) {
    return own_context(checker, attribute->character, "an attribute's first value", READS_ANYTHING & ~READS_STACK);
}

static void check_same_shape(Checker *checker, const Element *element, const Attribute *attribute) {
    const Snippet *type = element_setting(element, "type"), *size = element_setting(element, "size");
    Type stated = type ? read_type(checker, type) : attribute->type;
    if (type && stated.kind != TYPE_ERROR && attribute->type.kind != TYPE_ERROR && !type_equal(stated, attribute->type))
        REPORT(checker, TYPE, type->span, "`%s` is inherited as a `%s`, which an heir cannot change",
               attribute->decl.name, type_name(attribute->type));
    if (size && read_whole(checker, size, 1, LIMIT_LIST_SIZE, attribute->size) != attribute->size)
        REPORT(checker, TYPE, size->span, "an heir cannot change the `size` of `%s`", attribute->decl.name);
}

void type_attribute(Checker *checker, const Attribute *view, Span used) {
    AttributeSource *source = (AttributeSource *)view;
    Attribute *attribute = &source->attribute;
    const Element *element = source->lazy.element;
    if (source->inherited) {
        type_attribute(checker, attribute->origin, used);
        attribute->type = attribute->origin->type;
        attribute->size = attribute->origin->size;
        attribute->key = attribute->origin->key;
        return;
    }
    if (!begin_lazy(checker, &source->lazy, &attribute->decl, used)) return;
    Context context = value_context(checker, attribute);
    attribute->size = (uint32_t)read_whole(checker, element_setting(element, "size"), 1, LIMIT_LIST_SIZE, 0);
    Type type = {0};
    if (element_setting(element, "type"))
        type = read_type(checker, element_setting(element, "type"));
    else
        attribute->value = read_value(&context, element, &type);
    attribute->type = type;
    const char *signature =
        arena_format(checker->arena, "%s %s %d", attribute->decl.name, type_name(type), attribute->size > 0);
    attribute->key =
        add_key(checker, &checker->keys, signature, (Key){attribute->decl.name, 0, type, attribute->size > 0}, false);
    end_lazy(checker, &source->lazy);
}

static Expr *read_bound(Checker *checker, const AttributeSource *source, const char *name, Expr *inherited) {
    const Attribute *attribute = &source->attribute;
    const Snippet *setting = element_setting(source->lazy.element, name);
    if (!setting || attribute->type.kind == TYPE_ERROR) return inherited;
    if (attribute->size || (attribute->type.kind != TYPE_NUMBER && attribute->type.kind != TYPE_TIME)) {
        refuse_setting(checker, source->lazy.element, name, "can bound only one number or time");
        return NULL;
    }
    Context context = own_context(checker, attribute->character, "a bound", READS_ATTRIBUTES);
    return read_expr(&context, setting, attribute->type);
}

static void check_attribute(Checker *checker, AttributeSource *source) {
    static const Attribute nothing = {0};
    Attribute *attribute = &source->attribute;
    const Attribute *inherited = source->inherited ? source->inherited : &nothing;
    const Element *element = source->lazy.element;
    Context context = value_context(checker, attribute);
    type_attribute(checker, attribute, (Span){0});
    if (source->inherited) check_same_shape(checker, element, attribute);
    if (attribute->size) refuse_setting(checker, element, "value", "cannot go with `size`: a list starts empty");
    if (!attribute->value) attribute->value = read_expr(&context, element_setting(element, "value"), attribute->type);
    if (!attribute->value) attribute->value = inherited->value;
    attribute->min = read_bound(checker, source, "min", inherited->min);
    attribute->max = read_bound(checker, source, "max", inherited->max);
}

static void check_cooldown(Checker *checker, CooldownSource *source) {
    Cooldown *cooldown = &source->cooldown;
    const Cooldown *inherited = source->inherited;
    Context context = own_context(checker, cooldown->character, "a cooldown's time", READS_ANYTHING);
    cooldown->time = read_expr(&context, element_setting(source->element, "time"), TYPE_OF(TIME));
    if (!cooldown->time && inherited) cooldown->time = inherited->time;
    if (!cooldown->time && !inherited && !source->element->damaged && !is_lost(&context))
        HINT(checker, REPORT(checker, MISSING_SETTING, source->element->span, "<cooldown> needs `time`"),
             "write time=\"8s\"");
    cooldown->charges = (uint32_t)read_whole(checker, element_setting(source->element, "charges"), 1, MOST_CHARGES,
                                             inherited ? inherited->charges : 1);
}

void check_attributes(Checker *checker, Character *character) {
    EACH (Attribute, attribute, character->attributes)
        if (attribute->character == character) check_attribute(checker, (AttributeSource *)attribute);
    EACH (Cooldown, cooldown, character->cooldowns)
        if (cooldown->character == character) check_cooldown(checker, (CooldownSource *)cooldown);
}

static void report_two_types(Checker *checker, const Attribute *a, const Attribute *b, Span span) {
    Diagnostic *diagnostic = REPORT(checker, AMBIGUOUS_NAME, span, "`%s` has one type in `%s` and another in `%s`",
                                    a->decl.name, a->character->decl.name, b->character->decl.name);
    HINT(checker, diagnostic, "an attribute that is read from outside needs one type; rename one of them");
    report_remark(checker->diagnostics, diagnostic, a->decl.span, "here it is a `%s`", type_name(a->type));
    report_remark(checker->diagnostics, diagnostic, b->decl.span, "here it is a `%s`", type_name(b->type));
}

const Key *find_key(Checker *checker, const Character *character, const char *name, Span span) {
    const Attribute *found = character ? map_get(&character_source(character)->attributes, name) : NULL;
    if (found) {
        type_attribute(checker, found, span);
        return found->key;
    }
    const Attributes *named = find_named(checker, &checker->attributes_by_name, "attribute", name, span);
    if (!named) return NULL;
    EACH (Attribute, attribute, *named) {
        /* One that is being checked, as in team="owner.team", takes the type of the others. */
        type_attribute(checker, attribute, (Span){0});
        if (!attribute->key) continue;
        if (attribute->type.kind == TYPE_ERROR) return NULL;
        if (found && found->key != attribute->key) {
            report_two_types(checker, found, attribute, span);
            return NULL;
        }
        found = attribute;
    }
    if (found) return found->key;
    return add_key(checker, &checker->keys, arena_format(checker->arena, "%s number 0", name),
                   (Key){name, 0, TYPE_OF(NUMBER), false}, false);
}
