/* Edit distance over characters, not bytes, so that one wrong Chinese character is one slip. Swapping two neighbours
 * is one slip too. Case, and `_` for `-`, cost nothing. */
#include "base/nearest.h"

#include <string.h>

#include "base/unicode.h"

enum { LONGEST = 64, MOST_SLIPS = 4 };

typedef struct Spelling {
    uint32_t characters[LONGEST];
    uint32_t count;
} Spelling;

static uint32_t fold(uint32_t character) {
    if (character >= 'A' && character <= 'Z') return character - 'A' + 'a';
    return character == '-' ? '_' : character;
}

/* False if the name is too long to be worth comparing. */
static bool spell(const char *name, Spelling *spelling) {
    const char *end = name + strnlen(name, (size_t)4 * LONGEST + 1);
    spelling->count = 0;
    while (name < end && spelling->count < LONGEST)
        spelling->characters[spelling->count++] = fold(unicode_next(&name, end));
    return name == end;
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t count_slips(const Spelling *typed, const Spelling *known) {
    const uint32_t *a = typed->characters, *b = known->characters;
    uint32_t rows[3][LONGEST + 1];
    for (uint32_t j = 0; j <= known->count; j++) rows[0][j] = j;
    for (uint32_t i = 1; i <= typed->count; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= known->count; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[typed->count % 3][known->count];
}

/* One slip in three characters, and one in a name of two; any other single letter is just another name. */
static uint32_t slips_allowed(uint32_t typed, uint32_t known) {
    uint32_t longer = typed > known ? typed : known;
    return longer == 2 ? 1 : least(longer / 3, MOST_SLIPS);
}

/* Lower is nearer, and UINT32_MAX is not near at all. Of two names with as many slips, one that holds just the same
 * characters wins, since it was most likely typed out of order. */
static uint32_t score(const Spelling *typed, const Spelling *known, uint64_t *work) {
    uint32_t allowed = slips_allowed(typed->count, known->count);
    if (typed->count > known->count + allowed || known->count > typed->count + allowed) return UINT32_MAX;
    *work += (uint64_t)typed->count * known->count;
    uint32_t slips = count_slips(typed, known), difference = 0;
    if (slips > allowed) return UINT32_MAX;
    for (uint32_t i = 0; i < typed->count; i++) difference += typed->characters[i] * typed->characters[i];
    for (uint32_t i = 0; i < known->count; i++) difference -= known->characters[i] * known->characters[i];
    return 2 * slips + (difference != 0);
}

Nearest nearest_name(const char *name, Names known) {
    Nearest nearest = {0};
    Spelling typed, other;
    if (!spell(name, &typed)) return nearest;
    uint32_t best = UINT32_MAX;
    for (uint32_t i = 0; i < known.count; i++) {
        const char *candidate = known.items[i];
        if (!candidate || strcmp(candidate, name) == 0 || !spell(candidate, &other)) continue;
        nearest.work += other.count;
        uint32_t distance = score(&typed, &other, &nearest.work);
        if (distance < best) {
            best = distance;
            nearest.name = candidate;
            nearest.clear = true;
        } else if (distance == best && nearest.name && strcmp(candidate, nearest.name) != 0) {
            nearest.clear = false;
        }
    }
    return nearest;
}
