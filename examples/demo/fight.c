/* The Rimebow and the Doomaxe against the Cindermage. This file only presses their buttons: all that follows from a
 * press is in tables/trio.xml. */
#include <stdio.h>
#include <stdlib.h>

#include "commentary.h"
#include "trio.h"

typedef enum Role { MAGE, ARCHER, EXECUTIONER, ROLE_COUNT } Role;

/* The tables generate a sender for each input, and a function that says whether it would be taken. */
typedef struct Button {
    pda_status (*send)(pda_world *world, pda_entity hero, pda_entity target, pda_number x, pda_number y);
    pda_status (*explain)(pda_world *world, pda_entity hero, pda_entity target, pda_number x, pda_number y,
                          pda_explanation *explanation);
} Button;

static const Button attack = {trio_send_attack, trio_explain_attack};
static const Button skill1 = {trio_send_skill1, trio_explain_skill1};
static const Button skill3 = {trio_send_skill3, trio_explain_skill3};
static const Button skill4 = {trio_send_skill4, trio_explain_skill4};

typedef struct Press {
    uint32_t tick;
    Role hero;
    const Button *button;
    Role target;
} Press;

enum { FIGHT_TICKS = 420 };

static const Press presses[] = {
    {0, MAGE, &skill1, EXECUTIONER},   /* marks him */
    {30, MAGE, &attack, EXECUTIONER},  /* and consumes the mark */
    {70, ARCHER, &attack, MAGE},       /* her arrows slow */
    {110, EXECUTIONER, &attack, MAGE}, /* a plain blow */
    {130, MAGE, &skill3, EXECUTIONER}, {160, ARCHER, &skill1, MAGE},
    {200, EXECUTIONER, &skill1, MAGE}, {230, ARCHER, &skill4, MAGE}, /* stuns for three seconds */
    {290, MAGE, &skill4, EXECUTIONER},                               /* too late: the stun blocks it */
    {330, EXECUTIONER, &skill4, MAGE},                               /* stunned, slowed and under half health */
};

static void must(pda_status status) {
    if (status == PDA_OK) return;
    fprintf(stderr, "fight: %s\n", pda_status_message(status));
    exit(EXIT_FAILURE);
}

static pda_entity spawn_hero(pda_world *world, pda_id character, int team, int x) {
    const pda_assignment start[] = {{TRIO_ATTRIBUTE_team, PDA_NUMBER(team)}, {TRIO_ATTRIBUTE_x, PDA_NUMBER(x)}};
    pda_entity hero;
    must(trio_spawn(world, character, start, sizeof start / sizeof *start, &hero));
    return hero;
}

static void press_buttons(pda_world *world, const pda_entity heroes[ROLE_COUNT], const Commentary *commentary) {
    for (size_t i = 0; i < sizeof presses / sizeof *presses; i++) {
        const Press *press = &presses[i];
        if (press->tick != pda_tick_count(world)) continue;
        pda_explanation explanation;
        must(press->button->explain(world, heroes[press->hero], heroes[press->target], 0, 0, &explanation));
        commentary_tell_press(commentary, heroes[press->hero], &explanation);
        must(press->button->send(world, heroes[press->hero], heroes[press->target], 0, 0));
    }
}

int main(void) {
    pda_world_def def = PDA_WORLD_DEF(&trio_tables);
    pda_world *world;
    must(pda_world_create(&def, &world));

    pda_entity heroes[ROLE_COUNT];
    heroes[MAGE] = spawn_hero(world, TRIO_CHARACTER_Cindermage, 1, 0);
    heroes[ARCHER] = spawn_hero(world, TRIO_CHARACTER_Rimebow, 2, 8);
    heroes[EXECUTIONER] = spawn_hero(world, TRIO_CHARACTER_Doomaxe, 2, 2);

    Commentary commentary = {.world = world};
    for (int role = 0; role < ROLE_COUNT; role++) commentary_follow(&commentary, heroes[role]);
    puts("\nIn brackets is the hero's stack of states, bottom first.\n");

    while (pda_tick_count(world) < FIGHT_TICKS) {
        press_buttons(world, heroes, &commentary);
        must(pda_tick(world));
        commentary_tell_tick(&commentary);
    }

    putchar('\n');
    commentary_tell_result(&commentary);
    pda_world_destroy(world);
    return commentary.faults ? EXIT_FAILURE : EXIT_SUCCESS;
}
