/* One long battle of the frozen roster. It needs no C library, so that it also runs as bare WebAssembly. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* NULL, or what went wrong. What follows is valid after it. */
const char *contest_play(void);
uint64_t contest_hash(void);
/* Of every event of the battle, in order. */
uint64_t contest_event_hash(void);
uint32_t contest_event_count(void);
const uint8_t *contest_save(void);
size_t contest_save_size(void);
