#include "killcam.h"

enum { SHOWN_TICKS = 180 };

void killcam_stop(KillCam *cam) {
    pda_replay_destroy(cam->replay);
    pda_recording_close(cam->recording);
    cam->replay = NULL;
    cam->recording = NULL;
}

pda_status killcam_step(KillCam *cam) {
    pda_status status = pda_replay_step(cam->replay);
    if (status == PDA_OK)
        effects_tell_tick(&cam->effects, pda_replay_world(cam->replay));
    else
        killcam_stop(cam);
    return status == PDA_TICK_NOT_KEPT ? PDA_OK : status;
}

pda_status killcam_start(KillCam *cam, const Tape *tape, const pda_tables *tables, const Kill *kill) {
    *cam = (KillCam){.kill = *kill};
    pda_status status = pda_recording_open(tape->bytes, tape->size, NULL, &cam->recording);
    if (status == PDA_OK) status = pda_replay_create(cam->recording, &(pda_replay_def){.tables = tables}, &cam->replay);
    if (status != PDA_OK) killcam_stop(cam);
    /* It steps, and does not seek, so that the effects which begin on the way are running. */
    while (cam->replay && pda_tick_count(pda_replay_world(cam->replay)) + SHOWN_TICKS < kill->tick)
        status = killcam_step(cam);
    return status;
}
