#include "commentary.h"

#include <stdio.h>

enum { STACK_COLUMN = 20 };

static pda_info describe(const pda_world *world, pda_kind kind, pda_id id) {
    pda_info info;
    if (pda_describe(pda_world_tables(world), kind, id, &info) != PDA_OK) return (pda_info){.label = "?"};
    if (!*info.label) info.label = info.name;
    return info;
}

static pda_info character_of(pda_world *world, pda_entity unit) {
    pda_entity_info entity;
    pda_get_entity(world, unit, &entity);
    return describe(world, PDA_KIND_CHARACTER, entity.character);
}

static void begin_line(pda_world *world, uint32_t tick, pda_entity unit) {
    double seconds = (double)tick / pda_tick_rate(pda_world_tables(world));
    printf("%5.2fs  %-11s", seconds, character_of(world, unit).label);
}

static Stack stack_of(pda_world *world, pda_entity unit) {
    Stack stack = {.depth = 0};
    pda_frame_info frame;
    while (stack.depth < MAX_STATES && pda_get_frame(world, unit, stack.depth, &frame) == PDA_OK)
        stack.states[stack.depth++] = frame.state;
    return stack;
}

static bool holds(const Stack *stack, pda_id state) {
    for (uint32_t i = 0; i < stack->depth; i++)
        if (stack->states[i] == state) return true;
    return false;
}

static void print_stack(const pda_world *world, const Stack *stack) {
    for (uint32_t i = 0; i < stack->depth; i++)
        printf("%s%s", i ? " > " : "[", describe(world, PDA_KIND_STATE, stack->states[i]).label);
    puts("]");
}

static void tell_new_frames(pda_world *world, pda_entity unit, Stack *told) {
    Stack stack = stack_of(world, unit);
    for (uint32_t i = 0; i < stack.depth; i++) {
        pda_frame_info frame;
        if (holds(told, stack.states[i]) || stack.states[i] == trio_id(world, PDA_KIND_STATE, TRIO_STATE_Unit_Alive))
            continue;
        pda_get_frame(world, unit, i, &frame);
        begin_line(world, pda_tick_count(world) - 1, unit);
        int width =
            printf("%s %s", frame.source == unit ? "uses" : "is", describe(world, PDA_KIND_STATE, frame.state).label);
        printf("%*s", STACK_COLUMN - width, "");
        print_stack(world, &stack);
    }
    *told = stack;
}

static void tell_health(void *user, const pda_event *event, pda_number amount) {
    pda_world *world = ((Commentary *)user)->world;
    begin_line(world, event->tick, event->entity);
    printf("%s %.0f health\n", amount < 0 ? "loses" : "gains", PDA_TO_DOUBLE(amount < 0 ? -amount : amount));
}

static void tell_ice_forms(void *user, const pda_event *event) {
    begin_line(((Commentary *)user)->world, event->tick, event->entity);
    puts("is encased in ice: an async action begins");
}

static void tell_ice_breaks(void *user, const pda_event *event) {
    begin_line(((Commentary *)user)->world, event->tick, event->entity);
    printf("is out of the ice: the action ends (%s)\n", pda_reason_name(event->reason));
}

static void tell_fault(void *user, const pda_event *event) {
    ((Commentary *)user)->faults++;
    printf("%s:%u: fault: %s\n", event->file, (unsigned)event->line, pda_fault_name((pda_fault)event->id));
}

void commentary_follow(Commentary *commentary, pda_entity unit) {
    if (commentary->followed_count == MAX_FOLLOWED) return;
    commentary->followed[commentary->followed_count++] = unit;
    pda_info character = character_of(commentary->world, unit);
    printf("Team %d  %-11s%s\n", (int)PDA_WHOLE(trio_get_team(commentary->world, unit)), character.label,
           character.tooltip);
}

void commentary_tell_press(const Commentary *commentary, pda_entity unit, const pda_explanation *explanation) {
    if (explanation->taken) return;
    pda_world *world = commentary->world;
    begin_line(world, pda_tick_count(world), unit);
    if (explanation->why == PDA_WHY_BLOCKED)
        printf("gives an order, but %s blocks it\n", describe(world, PDA_KIND_STATE, explanation->other).label);
    else
        puts("gives an order that nothing takes");
}

void commentary_tell_tick(Commentary *commentary) {
    static const trio_handlers handlers = {
        .on_show_number = tell_health,
        .begin_encase_in_ice = tell_ice_forms,
        .end_encase_in_ice = tell_ice_breaks,
        .fault = tell_fault,
    };
    trio_dispatch(commentary->world, &handlers, commentary);
    for (size_t i = 0; i < commentary->followed_count; i++)
        tell_new_frames(commentary->world, commentary->followed[i], &commentary->stacks[i]);
}

void commentary_tell_result(const Commentary *commentary) {
    pda_world *world = commentary->world;
    for (size_t i = 0; i < commentary->followed_count; i++) {
        pda_entity unit = commentary->followed[i];
        printf("%-11s%3.0f of %.0f health", character_of(world, unit).label, PDA_TO_DOUBLE(trio_get_hp(world, unit)),
               PDA_TO_DOUBLE(trio_get_max_hp(world, unit)));
        pda_entity killer = trio_get_killer(world, unit);
        if (killer != PDA_NONE) printf(", killed by the %s", character_of(world, killer).label);
        putchar('\n');
    }
}
