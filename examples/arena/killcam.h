/* Plays the seconds before a death again, from the tape, in a world of its own. */
#ifndef KILLCAM_H
#define KILLCAM_H

#include "effects.h"
#include "tape.h"

/* Starts as zero. */
typedef struct KillCam {
    pda_recording *recording;
    pda_replay *replay; /* NULL unless it is playing */
    Effects effects;
    Kill kill;
} KillCam;

/* The tape and the tables must stay as they are while it plays. */
pda_status killcam_start(KillCam *cam, const Tape *tape, const pda_tables *tables, const Kill *kill);
/* Stops by itself at the end of the tape. */
pda_status killcam_step(KillCam *cam);
void killcam_stop(KillCam *cam);

#endif
