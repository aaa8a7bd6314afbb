/* The field, and all that is on it. */
#ifndef SCENE_H
#define SCENE_H

#include "view.h"

void draw_scene(const View *view);
/* A dot an entity, for thousands. */
void draw_crowd(const View *view);

#endif
