/* What all drawing of a world shares: the camera, and how things look. Floating point begins here. */
#ifndef VIEW_H
#define VIEW_H

#include "behaviour.h"
#include "canvas.h"
#include "effects.h"
#include "roster.h"

enum { TOP_HEIGHT = 36, HUD_HEIGHT = 84, FIELD_HEIGHT = CANVAS_HEIGHT - TOP_HEIGHT - HUD_HEIGHT };

typedef struct View {
    Canvas *canvas;
    pda_world *world;
    const Effects *effects;
    const GameState *state;
    Field field;
    Point focus;
    float scale; /* pixels a metre */
    pda_entity hero;
    bool on_pad; /* the player last touched a gamepad */
} View;

/* The whole field, between the top bar and the HUD. */
View view_of(Canvas *canvas, const Game *game, const Effects *effects, pda_entity hero);
Spot spot_of(const View *view, Point point);
Point point_at(const View *view, SDL_Point pixel);
float to_float(pda_number number);
float to_seconds(const View *view, pda_time time);
/* Ticks since that one ran. */
float age_of(const View *view, uint32_t tick);

uint32_t side_colour(int team);
uint32_t team_colour(const View *view, pda_entity entity);
uint32_t hero_colour(const View *view, pda_entity hero);
/* For a look, an effect or an icon that the tables name. */
uint32_t icon_colour(const char *name);
uint32_t look_colour(const View *view, pda_text look);

/* Health, plating and shields, end to end. */
void draw_health(const View *view, pda_entity unit, Box box);

typedef struct Frame {
    pda_frame_info info;
    pda_info state;
    float left; /* the share of its time */
    bool is_status, is_cast;
} Frame;

/* False above the top of the stack. */
bool read_frame(const View *view, pda_entity entity, uint32_t index, Frame *frame);

#endif
