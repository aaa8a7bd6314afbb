/* Characters: their family tree, their base frames and their capacities. */
#include "check/checker.h"

enum { DEFAULT_CAPACITY = 16, LEAST_AXES = 2, MOST_AXES = 3 };

static void adopt(Checker *checker, Character *character) {
    const Snippet *extends = element_setting(character_source(character)->element, "extends");
    Character *parent = find_setting(checker, &checker->characters, "character", extends);
    uint32_t depth = 0;
    for (const Character *ancestor = parent; ancestor; ancestor = ancestor->parent) {
        if (!within_limit(checker, ++depth, LIMIT_INHERITANCE, "characters that extend one another", extends->span))
            return;
        if (ancestor != character) continue;
        HINT(checker, REPORT(checker, CYCLE, extends->span, "`%s` would extend itself", character->decl.name),
             "remove one `extends` of the circle");
        return;
    }
    character->parent = parent;
    if (parent) PUSH(checker->arena, parent->heirs, character);
}

static void add_family(Checker *checker, Character *character, uint32_t depth) {
    character->decl.id = checker->model->characters.count;
    PUSH(checker->arena, checker->model->characters, character);
    CharacterSource *source = character_source(character);
    source->lost = character->parent ? character_source(character->parent)->lost
                                     : element_setting(source->element, "extends") != NULL;
    declare_attributes(checker, character);
    EACH (Element, child, source->element->children) declare_callable(checker, child, character);
    EACH (Character, heir, character->heirs)
        if (within_limit(checker, depth + 1, LIMIT_INHERITANCE, "characters that extend one another", heir->decl.span))
            add_family(checker, heir, depth + 1);
}

void declare_characters(Checker *checker, const Document *document) {
    VEC(Character *) all = {0};
    EACH (Element, element, document->declarations) {
        if (!is_element(element, "character")) continue;
        CharacterSource *source = NEW(checker->arena, CharacterSource);
        Decl *decl = &source->character.decl;
        if (!read_decl(checker, element, decl) || !declare(checker, &checker->characters, "character", decl)) continue;
        source->element = element;
        PUSH(checker->arena, all, &source->character);
        if (!within_limit(checker, all.count, LIMIT_CHARACTERS, "characters", decl->span)) break;
    }
    EACH (Character, character, all) adopt(checker, character);
    EACH (Character, character, all)
        if (!character->parent) add_family(checker, character, 0);
}

static void add_base(const Context *context, Character *character, const Word *word) {
    Checker *checker = context->checker;
    State *state = (State *)find_state(context, word->text, word->span, AS_TOP_LEVEL);
    if (!state) return;
    if (state->character && !character_is(character, state->character)) {
        HINT(checker,
             REPORT(checker, WRONG_STATE, word->span, "`%s` is a state of `%s`", word->text,
                    state->character->decl.name),
             "a character starts in its own states, its parents', or those of <tables> that fit it");
        return;
    }
    EACH (State, base, character->bases) {
        if (base != state) continue;
        HINT(checker, REPORT(checker, DUPLICATE, word->span, "`%s` is a base frame already", word->text),
             "an heir's `initial` lists only the frames that it adds");
        return;
    }
    PUSH(checker->arena, character->bases, state);
}

static void check_position(const Context *context, Character *character) {
    Checker *checker = context->checker;
    const Snippet *setting = element_setting(character_source(character)->element, "position");
    if (!setting && character->parent)
        EACH (const Attribute, axis, character->parent->position)
            PUSH(checker->arena, character->position, character->attributes.items[axis->decl.id]);
    Words words = read_plain_words(checker, setting);
    if (setting && words.count && (words.count < LEAST_AXES || words.count > MOST_AXES))
        REPORT(checker, BAD_VALUE, setting->span, "`position` names two or three attributes, as in \"x y\"");
    EACH (Word, word, words) {
        const Attribute *axis = find_attribute(context, word->text, word->span);
        if (!axis || axis->type.kind == TYPE_ERROR) continue;
        if (axis->type.kind != TYPE_NUMBER || axis->size)
            REPORT(checker, TYPE, word->span, "a position is made of numbers, and `%s` is not one", word->text);
        PUSH(checker->arena, character->position, axis);
    }
}

void check_character(Checker *checker, Character *character) {
    const Element *element = character_source(character)->element;
    const Character *parent = character->parent;
    Context context = {.checker = checker, .character = character, .home = character};
    check_attributes(checker, character);
    check_position(&context, character);
    character->stack = (uint32_t)read_whole(checker, element_setting(element, "stack"), 1, LIMIT_STACK,
                                            parent ? parent->stack : DEFAULT_CAPACITY);
    character->pending = (uint32_t)read_whole(checker, element_setting(element, "pending"), 0, LIMIT_PENDING,
                                              parent ? parent->pending : DEFAULT_CAPACITY);
    if (parent)
        EACH (State, base, parent->bases) PUSH(checker->arena, character->bases, base);
    Words initial = read_plain_words(checker, element_setting(element, "initial"));
    EACH (Word, word, initial) add_base(&context, character, word);
    if (character->bases.count <= character->stack) return;
    HINT(checker,
         REPORT(checker, BAD_VALUE, character->decl.span, "`%s` has %u base frames, but its `stack` holds %u",
                character->decl.name, character->bases.count, character->stack),
         "raise `stack`");
}
