/* What the tables' actions leave to be seen and heard. None of it feeds back into the world. Each event is shown when
 * it is new, and taken back if a rewind or a rollback retracts it. */
#ifndef EFFECTS_H
#define EFFECTS_H

#include "field.h"
#include "pda/history.h"

enum { MOST_RUNNING = 1024, MOST_FLASHES = 512, MOST_KILLS = 32 };

typedef enum RunningKind { RUNNING_CLIP, RUNNING_EFFECT, RUNNING_ICE } RunningKind;

/* An async action, between its begin and its end. */
typedef struct Running {
    RunningKind kind;
    uint64_t instance;
    pda_entity entity;
    uint32_t tick;
    pda_text look;
    pda_number radius;
} Running;

typedef enum FlashKind {
    FLASH_NONE,
    FLASH_NUMBER,
    FLASH_BURST,
    FLASH_BEAM,
    FLASH_SOUND,
    FLASH_DEATH,
    FLASH_WORDS
} FlashKind;

/* A sync action, which fades by itself. */
typedef struct Flash {
    FlashKind kind;
    pda_entity entity;
    pda_entity by; /* the player whose blow a number is for, if it is one's */
    uint32_t tick;
    pda_text look;
    Point from, to;
    pda_number size; /* a number's amount, a burst's radius, or the side that words are about */
    pda_number facing, spread;
} Flash;

typedef struct Kill {
    pda_entity victim, killer; /* the victim is PDA_NONE once it is retracted */
    uint32_t tick;
    int killer_team;
    bool of_minion;
    char victim_label[32], killer_label[32];
} Kill;

typedef struct Effects {
    Running running[MOST_RUNNING];
    size_t running_count;
    /* Rings, whose counts only grow, so that a reader can tell what is new to it. */
    Flash flashes[MOST_FLASHES];
    Kill kills[MOST_KILLS];
    size_t flash_count, kill_count;
} Effects;

void effects_tell(Effects *effects, pda_world *world, pda_verdict verdict, const pda_event *event);
/* For a world that is never rewound: all of its last tick's events are new. */
void effects_tell_tick(Effects *effects, pda_world *world);
void effects_stop(Effects *effects, uint64_t instance);

#endif
