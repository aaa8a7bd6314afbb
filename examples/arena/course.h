/* Draws how the match stands: the score, the boss, the latest kills, announcements and the result. */
#ifndef COURSE_H
#define COURSE_H

#include "view.h"

void draw_course(const View *view);

#endif
