/* Users' text on its way into DOT, SVG and HTML: measured, wrapped and escaped so that it stays text. */
#pragma once
#include "base/text.h"
#include "base/vec.h"

/* For the content or a quoted attribute of XML and HTML. */
void markup_xml(Text *out, const char *text);
/* For the inside of a DOT label in angle brackets. */
void markup_label(Text *out, const char *text);
/* For the inside of a quoted DOT tooltip. */
void markup_tooltip(Text *out, const char *text);

/* In columns, of which a Chinese character fills two. */
uint32_t markup_width(const char *text);
/* At most `width` columns of it, ending in an ellipsis if it was longer. */
const char *markup_shorten(Arena *arena, const char *text, uint32_t width);
/* Lines of at most `width` columns, broken at a space where there is one. */
Names markup_wrap(Arena *arena, const char *text, uint32_t width);
/* With one space for each run of white space, and none at the ends. */
const char *markup_one_line(Arena *arena, const char *text, size_t length);
