#include "canvas.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "pda/pda.h"

enum { MOST_SLICES = 64, BANDS = 4 };
/* If it is there, the carets in pdac's messages line up. */
#define FIXED_FONT_FILE "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"

bool canvas_open(Canvas *canvas, const char *font_file) {
    static const int sizes[FONT_COUNT] = {11, 14, 19, 36, 12};
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 || TTF_Init() != 0) return false;
    for (int font = 0; font < FONT_COUNT; font++) {
        if (font == FIXED) canvas->fonts[font] = TTF_OpenFont(FIXED_FONT_FILE, sizes[font]);
        if (!canvas->fonts[font]) canvas->fonts[font] = TTF_OpenFont(font_file, sizes[font]);
        if (!canvas->fonts[font]) return false;
    }
    canvas->window = SDL_CreateWindow("Pushdown Arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, CANVAS_WIDTH,
                                      CANVAS_HEIGHT, SDL_WINDOW_RESIZABLE);
    if (canvas->window) canvas->renderer = SDL_CreateRenderer(canvas->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!canvas->renderer) return false;
    SDL_RenderSetLogicalSize(canvas->renderer, CANVAS_WIDTH, CANVAS_HEIGHT);
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
    return true;
}

void canvas_close(Canvas *canvas) {
    if (canvas->renderer) SDL_DestroyRenderer(canvas->renderer);
    if (canvas->window) SDL_DestroyWindow(canvas->window);
    for (int font = 0; font < FONT_COUNT; font++) TTF_CloseFont(canvas->fonts[font]);
    TTF_Quit();
    SDL_Quit();
}

SDL_Color faded(uint32_t colour, float opacity) {
    return (SDL_Color){colour >> 16 & 255, colour >> 8 & 255, colour & 255, (Uint8)(SDL_clamp(opacity, 0, 1) * 255)};
}

SDL_Color solid(uint32_t colour) {
    return faded(colour, 1);
}

Spot spot_toward(Spot from, float angle, float distance) {
    float radians = angle * (float)M_PI / 180;
    return (Spot){from.x + cosf(radians) * distance, from.y + sinf(radians) * distance};
}

void draw_box(Canvas *canvas, Box box, SDL_Color colour) {
    if (box.w <= 0) return;
    SDL_SetRenderDrawColor(canvas->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRectF(canvas->renderer, &box);
}

void draw_panel(Canvas *canvas, Box box, uint32_t edge) {
    draw_box(canvas, box, solid(edge));
    draw_box(canvas, (Box){box.x + 1, box.y + 1, box.w - 2, box.h - 2}, solid(PANEL));
}

void draw_bar(Canvas *canvas, Box box, float share, uint32_t colour) {
    draw_box(canvas, (Box){box.x - 1, box.y - 1, box.w + 2, box.h + 2}, faded(0, 0.75f));
    box.w *= SDL_clamp(share, 0, 1);
    draw_box(canvas, box, solid(colour));
}

/* A strip of slices, each of four points across. The outer two are clear, which smooths the edges. */
static void draw_strip(Canvas *canvas, Spot (*slices)[BANDS], int count, SDL_Color colour) {
    SDL_Vertex vertices[(MOST_SLICES + 1) * BANDS];
    int indices[MOST_SLICES * (BANDS - 1) * 6], index_count = 0;
    for (int i = 0; i < count * BANDS; i++) {
        int band = i % BANDS;
        vertices[i] = (SDL_Vertex){slices[i / BANDS][band], colour, {0, 0}};
        if (band == 0 || band == BANDS - 1) vertices[i].color.a = 0;
        if (i < BANDS || band == 0) continue;
        const int corners[] = {i, i - 1, i - BANDS, i - 1, i - BANDS, i - BANDS - 1};
        for (int corner = 0; corner < 6; corner++) indices[index_count++] = corners[corner];
    }
    SDL_RenderGeometry(canvas->renderer, NULL, vertices, count * BANDS, indices, index_count);
}

void draw_line(Canvas *canvas, Spot from, Spot to, float width, SDL_Color colour) {
    float across = atan2f(to.y - from.y, to.x - from.x) * 180 / (float)M_PI + 90, half = width / 2;
    const float offsets[BANDS] = {-half - 0.5f, -half + 0.5f, half - 0.5f, half + 0.5f};
    Spot slices[2][BANDS];
    for (int band = 0; band < BANDS; band++) {
        slices[0][band] = spot_toward(from, across, offsets[band]);
        slices[1][band] = spot_toward(to, across, offsets[band]);
    }
    draw_strip(canvas, slices, 2, colour);
}

void draw_arc(Canvas *canvas, Spot centre, float inner, float outer, float angle, float spread, SDL_Color colour) {
    const float radii[BANDS] = {fmaxf(inner - 0.5f, 0), inner > 0 ? inner + 0.5f : 0, outer - 0.5f, outer + 0.5f};
    int count = (int)SDL_clamp((12 + outer) * spread / 360, 4, MOST_SLICES);
    Spot slices[MOST_SLICES + 1][BANDS];
    for (int i = 0; i <= count; i++)
        for (int band = 0; band < BANDS; band++)
            slices[i][band] = spot_toward(centre, angle + spread * ((float)i / count - 0.5f), radii[band]);
    draw_strip(canvas, slices, count + 1, colour);
}

void draw_disc(Canvas *canvas, Spot centre, float radius, SDL_Color colour) {
    draw_arc(canvas, centre, 0, radius, 0, 360, colour);
}

void draw_ring(Canvas *canvas, Spot centre, float radius, float width, SDL_Color colour) {
    draw_arc(canvas, centre, radius - width / 2, radius + width / 2, 0, 360, colour);
}

static const CachedText *cached_text(Canvas *canvas, Style style, const char *text) {
    uint64_t key = (uint64_t)pda_text_of(text) + style.font + (uint64_t)style.wrap * FONT_COUNT;
    CachedText *cached = &canvas->texts[key % CACHED_TEXTS];
    if (cached->texture && cached->key == key) return cached;
    SDL_Surface *surface = TTF_RenderUTF8_Blended_Wrapped(canvas->fonts[style.font], text, solid(0xffffff), style.wrap);
    if (!surface) return NULL;
    if (cached->texture) SDL_DestroyTexture(cached->texture);
    *cached = (CachedText){key, SDL_CreateTextureFromSurface(canvas->renderer, surface), surface->w, surface->h};
    SDL_FreeSurface(surface);
    return cached->texture ? cached : NULL;
}

Spot measure_text(Canvas *canvas, Style style, const char *text) {
    const CachedText *cached = cached_text(canvas, style, text);
    return cached ? (Spot){cached->width, cached->height} : (Spot){0, 0};
}

Spot draw_text(Canvas *canvas, Spot top, Style style, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const CachedText *cached = *text ? cached_text(canvas, style, text) : NULL;
    if (!cached) return (Spot){0, 0};
    Box box = {roundf(top.x - cached->width * (float)style.align / 2), roundf(top.y), cached->width, cached->height};
    SDL_SetTextureColorMod(cached->texture, style.colour.r, style.colour.g, style.colour.b);
    SDL_SetTextureAlphaMod(cached->texture, style.colour.a);
    SDL_RenderCopyF(canvas->renderer, cached->texture, NULL, &box);
    return (Spot){box.w, box.h};
}
