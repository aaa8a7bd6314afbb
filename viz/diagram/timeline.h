/* What happens when in a timed state, in ticks from its entry. Only times that the tables give get a place. */
#pragma once
#include "diagram/phrase.h"

enum { TICK_UNKNOWN = -1 };

typedef enum TrackKind {
    TRACK_STATE,  /* active from `start` to `end` */
    TRACK_MOMENT, /* at `start` */
    TRACK_PULSES, /* see track_pulse */
    TRACK_WINDOW, /* takes an input from `start` to `end` */
    TRACK_WAIT,   /* a script waits for `ticks`, from `start` to `end` */
} TrackKind;

typedef struct Track {
    TrackKind kind;
    const State *state;
    const Transition *transition; /* NULL for a state's own track, and for <enter>, <exit> and <run> */
    const char *heading, *detail, *tooltip;
    int64_t start;  /* TICK_UNKNOWN if it is decided as the game runs */
    int64_t end;    /* TICK_UNKNOWN if it is open */
    bool vague_end; /* it has an end of its own, which is decided as the game runs */
    bool too_late;  /* its state ends first */
    int64_t period; /* of pulses, in fixed point */
    bool pulses_at_start;
    const Action *wait;
    int64_t ticks; /* of a wait, which may be known where its start is not */
} Track;

typedef struct Timeline {
    VEC(Track *) tracks; /* the first is the state's own */
    int64_t length;      /* the last tick at which anything is known to happen */
} Timeline;

/* Whether the state has timers, windows or waits, and is not just a phase on its parent's timeline. */
bool state_has_timeline(const State *state);
Timeline timeline_of(const DiagramSet *set, const State *state);
/* The tick of a pulse, counted from 0. It happens if that is not after `end`. */
int64_t track_pulse(const Track *track, uint32_t index);
const char *timeline_svg(const DiagramSet *set, const Diagram *diagram);
