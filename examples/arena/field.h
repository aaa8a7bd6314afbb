/* The ground: a rectangle about the origin, with round pillars. Metres, in the tables' fixed point. */
#ifndef FIELD_H
#define FIELD_H

#include "pda/pda.h"

typedef struct Point {
    pda_number x, y;
} Point;

typedef struct Pillar {
    Point centre;
    pda_number radius;
} Pillar;

typedef struct Field {
    pda_number half_width, half_height;
    const Pillar *pillars;
    size_t pillar_count;
} Field;

#endif
