/* Characters are classed by whole blocks, as XML classes its own names, so new scripts need no new table. */
#include "base/unicode.h"

#include <libxml/xmlstring.h>

#include "base/arena.h"

typedef struct Range {
    uint32_t first, last;
} Range;

static const Range zero_width[] = {
    {0x0300, 0x036F}, {0x0483, 0x0489}, {0x0591, 0x05BD}, {0x064B, 0x065F}, {0x0E31, 0x0E31},
    {0x0E34, 0x0E3A}, {0x0E47, 0x0E4E}, {0x1160, 0x11FF}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF},
    {0x200B, 0x200F}, {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF},
};

static const Range wide[] = {
    {0x1100, 0x115F}, {0x2E80, 0x303E}, {0x3041, 0xA4CF}, {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},   {0xFE10, 0xFE19},
    {0xFE30, 0xFE6F}, {0xFF00, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD},
};

static const Range not_in_names[] = {
    {0x0000, 0x00A9}, {0x00AB, 0x00B4}, {0x00B6, 0x00B9}, {0x00BB, 0x00BF},   {0x00D7, 0x00D7},   {0x00F7, 0x00F7},
    {0x037E, 0x037E}, {0x060C, 0x060C}, {0x061B, 0x061F}, {0x066A, 0x066D},   {0x1680, 0x1680},   {0x2000, 0x200B},
    {0x200E, 0x2BFF}, {0x2E00, 0x2E7F}, {0x3000, 0x3004}, {0x3008, 0x3020},   {0x30FB, 0x30FB},   {0xD800, 0xF8FF},
    {0xFE10, 0xFE6F}, {0xFEFF, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FBFF}, {0xE0000, 0xE007F}, {0xF0000, 0x10FFFF},
};

static bool in_ranges(uint32_t character, const Range *ranges, size_t count) {
    for (size_t i = 0; i < count && ranges[i].first <= character; i++)
        if (character <= ranges[i].last) return true;
    return false;
}

uint32_t unicode_next(const char **at, const char *end) {
    int length = end - *at < 4 ? (int)(end - *at) : 4;
    bool stray_tail = ((unsigned char)**at & 0xC0) == 0x80;
    int character = stray_tail ? -1 : xmlGetUTF8Char((const unsigned char *)*at, &length);
    *at += character < 0 ? 1 : length;
    return character < 0 ? UNICODE_REPLACEMENT : (uint32_t)character;
}

uint32_t unicode_count(const char *text, size_t length) {
    uint32_t count = 0;
    for (size_t i = 0; i < length; i++) count += ((unsigned char)text[i] & 0xC0) != 0x80;
    return count;
}

unsigned unicode_width(uint32_t character) {
    if (in_ranges(character, zero_width, COUNT_OF(zero_width))) return 0;
    return in_ranges(character, wide, COUNT_OF(wide)) ? 2 : 1;
}

bool unicode_is_name_part(uint32_t character) {
    return !in_ranges(character, not_in_names, COUNT_OF(not_in_names));
}
