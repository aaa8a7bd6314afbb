/* The expression is a balanced tree, first over ticks and then over arguments, since expressions may not nest deeply.
 */
#include "recording/answers.h"

#include <stdbool.h>
#include <string.h>

static bool all_agree(const GivenAnswer *answers, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        if (strcmp(answers[i].value, answers->value) != 0) return false;
    return true;
}

/* The first answer of a tick, near the middle; 0 if all are of one tick. */
static uint32_t tick_boundary(const GivenAnswer *answers, uint32_t count) {
    for (uint32_t i = count / 2; i < count; i++)
        if (answers[i].tick != answers[i - 1].tick) return i;
    for (uint32_t i = count / 2; i > 0; i--)
        if (answers[i].tick != answers[i - 1].tick) return i;
    return 0;
}

static void write_any(Text *text, const GivenAnswer *answers, uint32_t count) {
    if (count == 1) {
        text_add(text, answers->condition);
        return;
    }
    write_any(text, answers, count / 2);
    text_add(text, " or (");
    write_any(text, answers + count / 2, count - count / 2);
    text_char(text, ')');
}

void answers_write(Text *text, const GivenAnswer *answers, uint32_t count) {
    if (all_agree(answers, count)) {
        text_add(text, answers->value);
        return;
    }
    uint32_t split = tick_boundary(answers, count);
    text_add(text, "if(");
    if (split) {
        text_format(text, "now < %ut", answers[split].tick);
    } else {
        split = count / 2;
        write_any(text, answers, split);
    }
    text_add(text, ", ");
    answers_write(text, answers, split);
    text_add(text, ", ");
    answers_write(text, answers + split, count - split);
    text_char(text, ')');
}
