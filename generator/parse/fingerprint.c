/* Two builds of a game must agree on this however their files were saved, so it hashes elements, not bytes. */
#include <string.h>

#include "core/mix.h"
#include "parse/syntax.h"

static bool is_only_shown(const char *setting) {
    static const char *const names[] = {"note", "allow", "label", "icon", "tooltip", "final", "version"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(setting, names[i]) == 0) return true;
    return false;
}

static bool is_word_part(unsigned char byte) {
    return byte == '_' || byte >= 0x80 || (byte >= '0' && byte <= '9') || ((byte | 32) >= 'a' && (byte | 32) <= 'z');
}

/* A space counts only between two words, or in a quoted text. */
static uint64_t hash_text(uint64_t hash, const char *text) {
    unsigned char last = 0;
    for (bool quoted = false, spaced = false; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        quoted ^= byte == '\'';
        if (byte <= ' ' && !quoted) {
            spaced = true;
            continue;
        }
        if (spaced && is_word_part(last) && is_word_part(byte)) hash = pda_mix(hash, ' ');
        hash = pda_mix(hash, last = byte);
        spaced = false;
    }
    return pda_mix(hash, 0);
}

static uint64_t hash_element(uint64_t hash, const Element *element) {
    uint64_t settings = 0;
    EACH (Setting, setting, element->settings)
        if (!is_only_shown(setting->name)) settings += hash_text(hash_text(0, setting->name), setting->value.text);
    hash = pda_mix(pda_mix(hash_text(hash, element->name), settings), element->children.count);
    EACH (Element, child, element->children) hash = hash_element(hash, child);
    return hash;
}

uint64_t document_fingerprint(const Document *document) {
    uint64_t hash = 0;
    EACH (Element, root, document->roots)
        if (element_setting(root, "tick-rate")) hash = hash_text(0, element_setting(root, "tick-rate")->text);
    EACH (Element, element, document->declarations) hash = hash_element(hash, element);
    return hash;
}
