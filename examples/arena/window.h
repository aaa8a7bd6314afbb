/* A match in a window: what its commands do, and the loop that turns real time into ticks. */
#ifndef WINDOW_H
#define WINDOW_H

#include "deciding.h"
#include "inspector.h"
#include "killcam.h"
#include "match.h"
#include "picker.h"
#include "reload.h"
#include "sound.h"

typedef struct Window {
    Match *match;
    Canvas canvas;
    Devices devices;
    Sound sound;
    Picker picker;
    Inspector inspector;
    Reloader reloader;
    KillCam cam;

    Intent intent;       /* of the last tick */
    int pick, team;      /* as last chosen */
    pda_entity selected; /* PDA_NONE for the player's hero */
    bool zoomed;         /* in on this point of a crowd */
    Point focus;
    bool plays; /* it is not only watching */
    bool picking, inspecting, paused, slow, rewinding, done, failed;
    double now, speed, ticks_owed, tick_seconds;
    size_t kills_seen;
    Kill death; /* the hero's, while its kill cam is to come */
    unsigned loads;
    pda_status reload_status;
    double reloaded_at;
} Window;

/* Says why, if it gives NULL. */
Window *window_open(Match *match, const Options *options);
void window_close(Window *window);
/* Takes the events that have come, and lets that much time pass. It draws nothing. */
void window_advance(Window *window, double seconds);
/* Of the match itself, and not of a kill cam. */
View window_view(Window *window);

#endif
