/* Matches as the game writes them, such as "Debuff !Curse". The tables hold a set for each word that fits anything. */
#include "core.h"

static bool is_space(char character) {
    return character == ' ' || character == ',' || character == '\t' || character == '\n' || character == '\r';
}

static int compare_word(const char *text, size_t length, const char *word) {
    for (size_t i = 0; i < length; i++)
        if (text[i] != word[i]) return (unsigned char)text[i] - (unsigned char)word[i];
    return word[length] ? -1 : 0;
}

/* 0 if it fits nothing. */
static uint32_t find_word(const pda_tables *tables, const char *text, size_t length) {
    for (uint32_t low = 0, high = tables->words_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = compare_word(text, length, tables->words[middle].text);
        if (!order) return tables->words[middle].set;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return 0;
}

pda_status pda_parse_match(const pda_tables *tables, const char *match, pda_value *sets, uint32_t *count) {
    if (!match) return PDA_BAD_ARGUMENT;
    for (*count = 0;; ++*count) {
        while (is_space(*match)) match++;
        if (!*match) return *count ? PDA_OK : PDA_BAD_ID;
        if (*count == PDA_MOST_VALUES) return PDA_BAD_ARGUMENT;
        bool excluded = *match == '!';
        const char *word = match += excluded;
        while (*match && !is_space(*match)) match++;
        pda_value set = find_word(tables, word, (size_t)(match - word));
        if (!set) return PDA_BAD_ID;
        sets[*count] = excluded ? -set : set;
    }
}

bool pda_sets_match(const pda_tables *tables, const pda_value *sets, uint32_t count, pda_id state) {
    bool included = false, only_excludes = true;
    for (uint32_t i = 0; i < count; i++) {
        bool holds = pda_set_holds(tables, (uint32_t)pda_abs(sets[i]), state);
        if (holds && sets[i] < 0) return false;
        included |= holds;
        only_excludes &= sets[i] < 0;
    }
    return included || only_excludes;
}
