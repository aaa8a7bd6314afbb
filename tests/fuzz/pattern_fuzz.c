/* Any bytes, as a pattern over three inputs. */
#include "front.h"

static const char BEFORE[] = "<tables version='1'><input name='a'/><input name='b'/><input name='c'/>"
                             "<input name='motion' gap='3t' pattern=\"";
static const char AFTER[] = "\"/><character name='Unit'><attribute name='hits' value='0'/>"
                            "<on input='motion'><add var='hits' value='1'/></on></character></tables>";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static bool frame_is_sound;
    if (!frame_is_sound && !try_setting(BEFORE, "a b", strlen("a b"), AFTER)) abort();
    frame_is_sound = true;
    try_setting(BEFORE, bytes, size, AFTER);
    return 0;
}
