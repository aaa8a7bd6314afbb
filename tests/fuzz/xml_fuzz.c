/* Any bytes, as a file of tables. */
#include "front.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Arena arena = {0};
    Text xml = {.arena = &arena};
    if (size) text_bytes(&xml, (const char *)bytes, size);
    try_tables(&xml);
    arena_free(&arena);
    return 0;
}
