#include "requests.h"

#include <string.h>

#include "roster.h"
#include "sensing.h"

/* Shorter than the attack's buffer, so that a held button always has a request waiting. */
enum { ATTACK_REPEAT_TICKS = 8 };

const pda_id player_orders[ORDER_COUNT] = {ARENA_INPUT_skill1, ARENA_INPUT_skill2,  ARENA_INPUT_skill3,
                                           ARENA_INPUT_skill4, ARENA_INPUT_attack,  ARENA_INPUT_reload,
                                           ARENA_INPUT_down,   ARENA_INPUT_forward, ARENA_INPUT_release};

/* An order that the world's tables have no input for is left out. */
static void order(pda_controls *controls, const pda_world *world, pda_id input, const pda_value *arguments) {
    pda_value translated[PDA_MAX_ARGUMENTS] = {0};
    input = pda_translate_call(&arena_tables, pda_world_tables(world), PDA_KIND_INPUT, input, arguments, translated);
    if (input == PDA_NO_ID || controls->order_count == PDA_MAX_ORDERS) return;
    pda_order *next = &controls->orders[controls->order_count++];
    next->input = input;
    memcpy(next->arguments, translated, sizeof next->arguments);
}

static unsigned new_presses(Requests *requests, unsigned buttons) {
    unsigned pressed = buttons & ~requests->buttons;
    if (!(buttons & BUTTON_BIT(BUTTON_ATTACK)))
        requests->attack_ticks = 0;
    else if (requests->attack_ticks++ % ATTACK_REPEAT_TICKS == 0)
        pressed |= BUTTON_BIT(BUTTON_ATTACK);
    return pressed;
}

pda_controls make_controls(Requests *requests, const Intent *intent, pda_world *world, pda_entity hero) {
    pda_controls controls = {.held = {[HELD_PICK] = intent->pick,
                                      [HELD_TEAM] = intent->team,
                                      [HELD_WALKING] = intent->walking,
                                      [HELD_HEADING] = intent->heading}};
    unsigned pressed = new_presses(requests, intent->buttons), released = requests->buttons & ~intent->buttons;
    requests->buttons = intent->buttons;
    if (!pda_exists(world, hero)) return controls;

    /* A motion's directions come before the button that ends it. */
    for (int button = BUTTON_RELOAD; button <= BUTTON_FORWARD; button++)
        if (pressed & BUTTON_BIT(button)) order(&controls, world, player_orders[button], NULL);
    for (int button = BUTTON_SKILL1; button <= BUTTON_ATTACK; button++) {
        if (!(pressed & BUTTON_BIT(button))) continue;
        pda_entity target = button == BUTTON_ATTACK ? attack_target(world, hero, intent->aim)
                                                    : skill_target(world, hero, player_orders[button], intent->aim);
        order(&controls, world, player_orders[button], (pda_value[]){target, intent->aim.x, intent->aim.y});
    }
    if (released & BUTTON_BIT(BUTTON_SKILL2)) order(&controls, world, ARENA_INPUT_release, NULL);
    return controls;
}

void send_orders(pda_world *world, pda_entity hero, const pda_controls *controls) {
    for (const pda_order *next = controls->orders; next < controls->orders + controls->order_count; next++) {
        uint32_t count = described(world, PDA_KIND_INPUT, next->input).member_count;
        if (count <= PDA_ORDER_ARGUMENTS) pda_send(world, hero, next->input, next->arguments, count, PDA_NONE);
    }
}
