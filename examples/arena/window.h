/* A match in a window: its keys, and the loop that turns real time into ticks. */
#ifndef WINDOW_H
#define WINDOW_H

#include "deciding.h"
#include "inspector.h"
#include "killcam.h"
#include "match.h"
#include "reload.h"
#include "sound.h"

typedef struct Window {
    Match *match;
    Canvas canvas;
    Devices devices;
    Sound sound;
    Inspector inspector;
    Reloader reloader;
    KillCam cam;

    Intent intent; /* of the last tick */
    int pick, highlight;
    pda_entity selected; /* PDA_NONE for the player's hero */
    bool picking, inspecting, paused, slow, rewinding, done, failed;
    double speed, ticks_owed, tick_seconds;
    size_t kills_seen;
    Kill death;        /* the hero's, while its kill cam is to come */
    bool other_tables; /* than those that it was built with */
    unsigned loads;
    pda_status reload_status;
    double reloaded_at;
} Window;

bool run_window(Match *match, const Options *options);
/* Of the match itself, and not of a kill cam. */
View window_view(Window *window);

#endif
