/* Turns the answers that a query was given into one expression of `now` and its parameters that gives them again. */
#pragma once
#include "base/text.h"
#include "base/vec.h"

typedef struct GivenAnswer {
    uint32_t tick;
    const char *condition; /* on its parameters */
    const char *value;
} GivenAnswer;
typedef VEC(GivenAnswer) GivenAnswers;

/* There is at least one, and they are in the order of their ticks. */
void answers_write(Text *text, const GivenAnswer *answers, uint32_t count);
