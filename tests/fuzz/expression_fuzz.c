/* Any bytes, as a guard that has something of every type in reach. */
#include "front.h"

static const char BEFORE[] =
    "<tables version='1'><const name='bonus' value='2.5'/><enum name='School' values='fire frost'/>"
    "<input name='hit'><param name='amount'/><param name='by' type='entity'/></input>"
    "<query name='sees' type='bool'><param name='other' type='entity'/></query>"
    "<character name='Unit' initial='Idle'><attribute name='hp' value='10'/><attribute name='school' type='School'/>"
    "<attribute name='title' type='text'/><cooldown name='arm' time='1s'/><state name='Hurt' duration='2t'/>"
    "<state name='Idle'><on input='hit' push='Hurt' when=\"";
static const char AFTER[] = "\"/></state></character></tables>";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static bool frame_is_sound;
    if (!frame_is_sound && !try_setting(BEFORE, "hp > 0", strlen("hp > 0"), AFTER)) abort();
    frame_is_sound = true;
    try_setting(BEFORE, bytes, size, AFTER);
    return 0;
}
