/* The game's side: it sends inputs, ticks, and shows what happened. rules.h is generated from rules.xml. */
#include <stdio.h>
#include <stdlib.h>

#include "rules.h"

enum { MOST_TICKS = 60 * 60 };

static void must(pda_status status) {
    if (status == PDA_OK) return;
    fprintf(stderr, "%s\n", pda_status_message(status));
    exit(EXIT_FAILURE);
}

static void on_say(void *user, const pda_event *event, pda_text words) {
    (void)user;
    printf("tick %u: %s\n", (unsigned)event->tick, pda_text_string(&rules_tables, words));
}

static void on_fault(void *user, const pda_event *event) {
    (void)user;
    fprintf(stderr, "%s:%u: %s\n", event->file, (unsigned)event->line, pda_fault_name((pda_fault)event->id));
}

int main(void) {
    const rules_handlers handlers = {.on_say = on_say, .fault = on_fault};
    pda_world_def def = PDA_WORLD_DEF(&rules_tables);
    pda_world *world;
    must(pda_world_create(&def, &world));

    pda_entity mage, troll;
    must(rules_spawn(world, RULES_CHARACTER_Mage, NULL, 0, &mage));
    must(rules_spawn(world, RULES_CHARACTER_Creature, NULL, 0, &troll));
    while (pda_exists(world, troll) && pda_tick_count(world) < MOST_TICKS) {
        must(rules_send_fireball(world, mage, troll));
        must(pda_tick(world));
        rules_dispatch(world, &handlers, NULL);
    }

    printf("The fight took %u ticks.\n", (unsigned)pda_tick_count(world));
    pda_world_destroy(world);
    return EXIT_SUCCESS;
}
