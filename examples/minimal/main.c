/* A whole game loop: a knight bashes a goblin until it falls. All the rules are in game.xml. */
#include <stdio.h>
#include <stdlib.h>

#include "game.h"

static void must(pda_status status) {
    if (status == PDA_OK) return;
    fprintf(stderr, "%s\n", pda_status_message(status));
    exit(EXIT_FAILURE);
}

static void print(const pda_event *event, const char *what) {
    static const char *const names[] = {"knight", "goblin"};
    printf("tick %3u  %s: %s\n", (unsigned)event->tick, names[pda_slot(event->entity)], what);
}

static void on_say(void *user, const pda_event *event, pda_text words) {
    (void)user;
    print(event, pda_text_string(&game_tables, words));
}

static void on_stars(void *user, const pda_event *event) {
    (void)user;
    print(event, event->kind == PDA_EVENT_BEGIN ? "(sees stars)" : "(the stars fade)");
}

static void on_fault(void *user, const pda_event *event) {
    (void)user;
    fprintf(stderr, "%s:%u: %s\n", event->file, (unsigned)event->line, pda_fault_name((pda_fault)event->id));
}

int main(void) {
    const game_handlers handlers = {
        .on_say = on_say, .begin_stars = on_stars, .end_stars = on_stars, .fault = on_fault};
    pda_world_def def = PDA_WORLD_DEF(&game_tables);
    pda_world *world;
    must(pda_world_create(&def, &world));

    pda_entity knight, goblin;
    must(game_spawn(world, GAME_CHARACTER_Knight, NULL, 0, &knight));
    must(game_spawn(world, GAME_CHARACTER_Creature, NULL, 0, &goblin));
    printf("The goblin has %g health.\n", PDA_TO_DOUBLE(game_get_hp(world, goblin)));

    /* A real game runs this 60 times a second. The button is held down, and the tables decide when that counts. */
    while (pda_exists(world, goblin) && pda_tick_count(world) < 3600) {
        must(game_send_bash(world, knight, goblin));
        must(pda_tick(world));
        game_dispatch(world, &handlers, NULL);
    }

    printf("The fight took %u ticks.\n", (unsigned)pda_tick_count(world));
    pda_world_destroy(world);
    return EXIT_SUCCESS;
}
