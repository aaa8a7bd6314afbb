/* What a delta begins with. Its entities follow, and then its events. */
#ifndef PDA_DELTA_HEADER_H
#define PDA_DELTA_HEADER_H

#include "form.h"

typedef struct pda_delta_header {
    pda_delta_info info;
    uint32_t fingerprint;
    uint64_t seed_change, base_hash;
} pda_delta_header;

/* Its length does not depend on the counts or the hash, so it can be written again once those are known. */
void pda_put_delta_header(pda_writer *writer, const pda_delta_header *header);
pda_status pda_open_delta(const void *bytes, size_t size, pda_delta_header *header, pda_reader *reader);

#endif
