/* A window, with smooth shapes and text. Places are in pixels of a fixed size, and angles in degrees. */
#ifndef CANVAS_H
#define CANVAS_H

#include <SDL.h>
#include <SDL_ttf.h>
#include <stdbool.h>

enum { CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720, CACHED_TEXTS = 1024 };

/* Colours are 0xRRGGBB. */
enum {
    INK = 0xe8ecf4,
    DIM = 0x8b94a7,
    NIGHT = 0x0d1017,
    PANEL = 0x161b26,
    EDGE = 0x2c3446,
    BLUE = 0x4da3ff,
    RED = 0xff5c5c,
    GREEN = 0x5fd68a,
    GOLD = 0xffc857,
    VIOLET = 0xc77dff,
};

typedef enum Font { SMALL, NORMAL, LARGE, TITLE, FIXED, FONT_COUNT } Font;
typedef enum Align { LEFT, CENTRE, RIGHT } Align;
typedef SDL_FPoint Spot;
typedef SDL_FRect Box;

typedef struct Style {
    Font font;
    SDL_Color colour;
    Align align;
    int wrap; /* a width, or 0 */
} Style;

typedef struct CachedText {
    uint64_t key;
    SDL_Texture *texture;
    int width, height;
} CachedText;

typedef struct Canvas {
    SDL_Window *window;
    SDL_Renderer *renderer;
    TTF_Font *fonts[FONT_COUNT];
    CachedText texts[CACHED_TEXTS];
} Canvas;

/* If it fails, SDL_GetError says why. It must be closed either way. */
bool canvas_open(Canvas *canvas, const char *font_file);
void canvas_close(Canvas *canvas);

SDL_Color faded(uint32_t colour, float opacity);
SDL_Color solid(uint32_t colour);
Spot spot_toward(Spot from, float angle, float distance);

void draw_box(Canvas *canvas, Box box, SDL_Color colour);
void draw_panel(Canvas *canvas, Box box, uint32_t edge);
/* The left `share` of the box, over a dark ground. */
void draw_bar(Canvas *canvas, Box box, float share, uint32_t colour);
void draw_line(Canvas *canvas, Spot from, Spot to, float width, SDL_Color colour);
void draw_arc(Canvas *canvas, Spot centre, float inner, float outer, float angle, float spread, SDL_Color colour);
void draw_disc(Canvas *canvas, Spot centre, float radius, SDL_Color colour);
void draw_ring(Canvas *canvas, Spot centre, float radius, float width, SDL_Color colour);
/* Gives the size that it took. */
Spot draw_text(Canvas *canvas, Spot top, Style style, const char *format, ...) __attribute__((format(printf, 4, 5)));
Spot measure_text(Canvas *canvas, Style style, const char *text);

#endif
