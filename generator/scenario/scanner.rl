/* The scanner of scenarios. It finds only words, texts and the ends of lines; expressions are handed on as written. */
#include "scenario/scanner.h"

#pragma GCC diagnostic ignored "-Wimplicit-fallthrough"
#pragma GCC diagnostic ignored "-Wunused-const-variable"

%%{
    machine scenario;
    alphtype unsigned char;

    tail = 0x80..0xBF;
    wide = 0xC2..0xDF tail | 0xE0..0xEF tail{2} | 0xF0..0xF4 tail{3};
    # No-break and ideographic spaces, and the byte order marks of files that were joined.
    wide_blank = 0xC2 0xA0 | 0xE3 0x80 0x80 | 0xEF 0xBB 0xBF;
    blank = [ \t\f\v] | wide_blank;
    letter = alnum | '_' | (wide - wide_blank);

    main := |*
        blank+;
        '#' [^\r\n]*;
        [\r\n] => { if (line->count) fbreak; };
        # An apostrophe inside a word, as in a file's name, opens no text.
        letter (letter | "'")* => { ADD(LEXEME_WORD); };
        "'" [^'\r\n]* "'" | '"' [^"\r\n]* '"' => { ADD(LEXEME_TEXT); };
        '==' | any => { ADD(LEXEME_SIGN); };
    *|;

    write data;
}%%

#define ADD(kind) PUSH(arena, *line, (Lexeme){kind, (uint32_t)(ts - text), (uint32_t)(te - text)})

bool scenario_scan_line(Arena *arena, const Source *source, uint32_t *offset, ScenarioLine *line) {
    const unsigned char *text = (const unsigned char *)source->text;
    const unsigned char *p = text + *offset, *pe = text + source->length, *eof = pe, *ts, *te;
    int cs, act;
    *line = (ScenarioLine){0};
    %% write init;
    %% write exec;
    (void)act;
    *offset = (uint32_t)(p - text);
    return line->count > 0;
}
