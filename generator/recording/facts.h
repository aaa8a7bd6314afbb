/* Compares two saves by what they say, so neither needs its tables. */
#pragma once
#include "base/file.h"
#include "scenario/cast.h"

/* Prints the first differences under the heading, the very first on top, and gives how many there are. It prints
 * nothing if there are none. `cast` only lends its names. Sets `status`, and gives 0 unless that is PDA_OK. */
uint32_t facts_compare(const Cast *cast, const FileBytes saves[2], const char *heading, FILE *out, pda_status *status);
