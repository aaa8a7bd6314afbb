/* The colours and the typeface of all diagrams. No meaning rests on colour alone. */
#pragma once

#define FONT_FAMILY "Helvetica,Arial,sans-serif"

#define COLOUR_INK "#1f2937"
#define COLOUR_TEXT "#374151"
#define COLOUR_MUTED "#6b7280"
#define COLOUR_FAINT "#a8b0bc"
#define COLOUR_RULE "#dde1e7"
#define COLOUR_BLUE "#2563a8"
#define COLOUR_GREEN "#1d7a52"
#define COLOUR_AMBER "#b0690c"
#define COLOUR_RED "#c0362c"
#define COLOUR_VIOLET "#7049b5"
#define COLOUR_UNEXERCISED "#d6187a"

#define FILL_PAPER "#ffffff"
#define FILL_GREY "#f3f4f6"
#define FILL_BLUE "#e6f0fb"
#define FILL_GREEN "#e3f4ea"
#define FILL_AMBER "#fdf3dc"
#define FILL_RED "#fbe9e7"
#define FILL_VIOLET "#f0eafa"
#define FILL_UNEXERCISED "#fde7f2"
