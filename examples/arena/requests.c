#include "requests.h"

#include "roster.h"
#include "sensing.h"

/* Shorter than the attack's buffer, so that a held button always has a request waiting. */
enum { ATTACK_REPEAT_TICKS = 8 };

const pda_id player_orders[ORDER_COUNT] = {
    ARENA_INPUT_skill1, ARENA_INPUT_skill2, ARENA_INPUT_skill3,  ARENA_INPUT_skill4,  ARENA_INPUT_attack,
    ARENA_INPUT_reload, ARENA_INPUT_down,   ARENA_INPUT_forward, ARENA_INPUT_release, ARENA_INPUT_hurry};

static void order(pda_controls *controls, pda_order next) {
    if (controls->order_count < PDA_MOST_ORDERS) controls->orders[controls->order_count++] = next;
}

/* An attack that is aimed at no foe in reach goes to one that is. */
static pda_entity attack_target(pda_world *world, pda_entity hero, Point aim) {
    pda_entity meant = nearest_unit(world, hero, FOES, aim, PDA_NUMBER(2));
    pda_number reach = arena_get_attack_range(world, hero);
    Point from = place_of(world, hero), to = place_of(world, meant);
    if (meant && pda_length(to.x - from.x, to.y - from.y, 0) <= reach) return meant;
    return nearest_unit(world, hero, FOES, from, reach);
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
    pda_controls controls = {
        .held = {[HELD_PICK] = intent->pick, [HELD_WALKING] = intent->walking, [HELD_HEADING] = intent->heading}};
    unsigned pressed = new_presses(requests, intent->buttons), released = requests->buttons & ~intent->buttons;
    requests->buttons = intent->buttons;
    if (!pda_exists(world, hero)) return controls;

    /* A motion's directions come before the button that ends it. */
    for (int button = BUTTON_RELOAD; button <= BUTTON_FORWARD; button++)
        if (pressed & BUTTON_BIT(button)) order(&controls, (pda_order){.input = player_orders[button]});
    for (int button = BUTTON_SKILL1; button <= BUTTON_ATTACK; button++) {
        if (!(pressed & BUTTON_BIT(button))) continue;
        if (button != BUTTON_ATTACK) order(&controls, (pda_order){ARENA_INPUT_hurry, {PDA_NUMBER(button + 1)}});
        pda_entity target = (button == BUTTON_ATTACK ? attack_target : meant_target)(world, hero, intent->aim);
        order(&controls, (pda_order){player_orders[button], {target, intent->aim.x, intent->aim.y}});
    }
    if (released & BUTTON_BIT(BUTTON_SKILL2)) order(&controls, (pda_order){.input = ARENA_INPUT_release});
    return controls;
}

void send_held(pda_world *world, pda_entity hero, const pda_controls *controls) {
    if (controls->held[HELD_WALKING]) arena_send_move(world, hero, PDA_NUMBER(controls->held[HELD_HEADING] % 360));
}

void send_orders(pda_world *world, pda_entity hero, const pda_controls *controls) {
    for (uint32_t i = 0; i < controls->order_count; i++) {
        const pda_order *next = &controls->orders[i];
        pda_info input;
        if (pda_describe(&arena_tables, PDA_KIND_INPUT, next->input, &input) == PDA_OK)
            pda_bound_send(world, &arena_tables, hero, next->input, next->arguments, input.member_count, PDA_NONE);
    }
}
