/* Seeded choices, and the templates that are filled in with them. */
#include "invent.h"

uint32_t roll(Inventor *inventor, uint32_t sides) {
    inventor->dice = inventor->dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((inventor->dice >> 32) * sides >> 32);
}

bool one_in(Inventor *inventor, uint32_t sides) {
    return roll(inventor, sides) == 0;
}

bool uses(const Inventor *inventor, Feature feature) {
    return inventor->features >> feature & 1;
}

bool sometimes(Inventor *inventor, Feature feature, uint32_t sides) {
    return uses(inventor, feature) && one_in(inventor, sides);
}

const char *pick(Inventor *inventor, const Option *options, uint32_t count) {
    for (;;) {
        const Option *option = &options[roll(inventor, count)];
        if (option->allowed) return option->template;
    }
}

/* The `|` or `}` that ends the option which starts here. */
static const char *option_end(const char *at) {
    for (int open = 0; open || (*at != '|' && *at != '}'); at++) open += (*at == '{') - (*at == '}');
    return at;
}

/* Writes one option of the choice that opens here, and gives its `}`. */
static const char *say_choice(Inventor *inventor, Place place, const char *brace) {
    uint32_t count = 0;
    const char *end = brace;
    for (; *end != '}'; count++) end = option_end(end + 1);
    const char *option = brace + 1;
    for (uint32_t skip = roll(inventor, count); skip; skip--) option = option_end(option) + 1;
    say(inventor, place, arena_string(inventor->out.arena, option, (size_t)(option_end(option) - option)));
    return end;
}

static void say_letter(Inventor *inventor, Place place, char letter) {
    place.depth--;
    if (letter == 'A')
        invent_actions(inventor, place);
    else if (letter == 'R')
        invent_steps(inventor, place);
    else
        say(inventor, place, phrase_for(inventor, place, letter));
}

void say(Inventor *inventor, Place place, const char *template) {
    for (const char *at = template; *at; at++) {
        if (*at == '{')
            at = say_choice(inventor, place, at);
        else if (*at == '$')
            say_letter(inventor, place, *++at);
        else
            text_char(&inventor->out, *at);
    }
}
