/* One page with a chapter for each character. The pictures are inline, so that their tooltips and links work and the
 * page can be sent on alone. It has no script. */
#include <string.h>

#include "base/file.h"
#include "diagram/markup.h"
#include "diagram/palette.h"
#include "diagram/phrase.h"

static const char style[] =
    "*{box-sizing:border-box}\n"
    "body{margin:0;font:15px/1.5 " FONT_FAMILY ";color:" COLOUR_INK ";background:" FILL_GREY "}\n"
    "a{color:" COLOUR_BLUE ";text-decoration:none}\n"
    "nav{position:fixed;inset:0 auto 0 0;width:230px;padding:24px 14px;overflow:auto;background:" COLOUR_INK "}\n"
    "nav h1{margin:0 10px 14px;font-size:19px;color:#fff;overflow-wrap:anywhere}\n"
    "nav a{display:block;padding:3px 10px;border-radius:5px;color:" COLOUR_RULE ";overflow-wrap:anywhere}\n"
    "nav a:hover{background:" COLOUR_TEXT "}\n"
    "main{margin-left:230px;padding:0 32px 60vh}\n"
    "section{padding-top:28px;content-visibility:auto;contain-intrinsic-size:auto 2000px}\n"
    "h2{margin:0;font-size:30px}\n"
    "p{margin:4px 0;max-width:50em}\n"
    ".muted,figcaption,th,caption{color:" COLOUR_MUTED ";font-size:13px}\n"
    ".contents,.sheets{display:flex;flex-wrap:wrap;align-items:flex-start;gap:6px;margin:14px 0}\n"
    ".contents a{padding:1px 10px;border:1px solid " COLOUR_RULE ";border-radius:12px;background:#fff;font-size:13px}\n"
    ".sheets{gap:16px}\n"
    "figure,.sheet{margin:0;max-width:100%;padding:8px;overflow:auto;background:#fff;border:1px solid " COLOUR_RULE
    ";border-radius:8px;scroll-margin:16px}\n"
    "figure:target{outline:2px solid " COLOUR_BLUE "}\n"
    "figure svg{display:block;max-width:100%;height:auto}\n"
    "figcaption{padding:0 10px;text-align:right}\n"
    "table{border-collapse:collapse;font-size:14px}\n"
    "caption{padding:4px 10px;text-align:left;font-weight:bold;font-size:16px;color:inherit}\n"
    "th,td{padding:3px 10px;text-align:left;vertical-align:top;border-top:1px solid " COLOUR_RULE "}\n"
    "td:first-child{font-weight:bold}\n"
    "summary{padding:4px 10px;cursor:pointer;color:" COLOUR_MUTED "}\n"
    "@media print,(max-width:760px){nav{position:static;width:auto}main{margin:0;padding:0 12px}}\n"
    "@media "
    "print{nav,figcaption,.contents{display:none}figure{break-inside:avoid}section{content-visibility:visible}}\n";

typedef struct Page {
    const DiagramSet *set;
    Text out;
} Page;

/* `before` and `after` are HTML, and the text, which may be NULL, is not. */
static void write_text(Page *page, const char *before, const char *text, const char *after) {
    text_add(&page->out, before);
    if (text) markup_xml(&page->out, text);
    text_add(&page->out, after);
}

static void write_cell(Page *page, const char *text) {
    write_text(page, "<td>", text, "</td>");
}

static void write_value_cell(Page *page, const Expr *value) {
    write_cell(page, value ? phrase_expr(page->set, value) : NULL);
}

static void end_row(Page *page, const Decl *decl) {
    Names notes = {0};
    const char *parts[] = {decl->label, decl->tooltip, decl->note};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i]) PUSH(page->set->arena, notes, parts[i]);
    write_text(page, "<td class=\"muted\">", phrase_names(page->set, notes, " · "), "</td></tr>\n");
}

/* Those that the character declares or restates, or else those that it only inherits. */
static uint32_t count_attributes(const Character *character, bool own) {
    uint32_t count = 0;
    EACH (Attribute, attribute, character->attributes) count += (attribute->character == character) == own;
    return count;
}

static void write_attribute_rows(Page *page, const Character *character, bool own) {
    text_add(&page->out, "<tr><th>name</th><th>type</th><th>value</th><th>min</th><th>max</th><th></th></tr>\n");
    EACH (Attribute, attribute, character->attributes) {
        if ((attribute->character == character) != own) continue;
        const char *type = type_name(attribute->type);
        write_text(page, "<tr><td>", attribute->decl.name, "</td>");
        write_cell(page, attribute->size ? arena_format(page->set->arena, "%s[%u]", type, attribute->size) : type);
        write_value_cell(page, attribute->value);
        write_value_cell(page, attribute->min);
        write_value_cell(page, attribute->max);
        end_row(page, &attribute->decl);
    }
}

static void write_attributes(Page *page, const Character *character) {
    Text *out = &page->out;
    uint32_t inherited = count_attributes(character, false);
    if (!character->attributes.count) return;
    text_add(out, "<div class=\"sheet\"><table><caption>Attributes</caption>\n");
    if (count_attributes(character, true)) write_attribute_rows(page, character, true);
    text_add(out, "</table>");
    if (inherited) {
        text_format(out, "<details><summary>%u inherited</summary><table>\n", inherited);
        write_attribute_rows(page, character, false);
        text_add(out, "</table></details>");
    }
    text_add(out, "</div>\n");
}

static void write_cooldowns(Page *page, const Character *character) {
    if (!character->cooldowns.count) return;
    text_add(&page->out, "<div class=\"sheet\"><table><caption>Cooldowns</caption>\n"
                         "<tr><th>name</th><th>time</th><th>charges</th><th></th></tr>\n");
    EACH (Cooldown, cooldown, character->cooldowns) {
        write_text(page, "<tr><td>", cooldown->decl.name, "</td>");
        write_value_cell(page, cooldown->time);
        text_format(&page->out, "<td>%u</td>", cooldown->charges);
        end_row(page, &cooldown->decl);
    }
    text_add(&page->out, "</table></div>\n");
}

/* Without the XML prologue, and with links that stay in this page whatever it is called. */
static void write_picture(Text *out, const char *svg) {
    static const char link[] = "href=\"index.html#";
    svg = strstr(svg, "<svg");
    for (const char *found; (found = strstr(svg, link)); svg = found + strlen(link)) {
        text_bytes(out, svg, (size_t)(found - svg));
        text_add(out, "href=\"#");
    }
    text_add(out, svg);
}

static void write_figure(Page *page, const Diagram *diagram) {
    Text *out = &page->out;
    text_format(out, "<figure id=\"%s\">\n", diagram->name);
    write_picture(out, diagram->svg);
    text_format(out, "<figcaption><a href=\"%s.svg\">full size</a>", diagram->name);
    if (diagram->dot) text_format(out, " · <a href=\"%s.dot\">DOT</a>", diagram->name);
    text_add(out, "</figcaption></figure>\n");
}

static const char *chapter_title(const Diagram *diagram) {
    if (diagram->character) return diagram->character->decl.name;
    return diagram->input ? "Patterns" : "Shared states";
}

static void write_chapter_link(Page *page, const Diagram *first) {
    text_format(&page->out, "<a href=\"#%s-chapter\">", first->name);
    write_text(page, "", chapter_title(first), "</a>");
}

static void write_introduction(Page *page, const Character *character) {
    const Decl *decl = &character->decl;
    const char *paragraphs[] = {decl->label, decl->tooltip, decl->note};
    for (size_t i = 0; i < COUNT_OF(paragraphs); i++)
        if (paragraphs[i] && strcmp(paragraphs[i], decl->name) != 0) write_text(page, "<p>", paragraphs[i], "</p>\n");
    write_text(page, "<p class=\"muted\">", decl->span.source->name, "");
    text_format(&page->out, ":%u", span_line(decl->span));
    if (character->parent) {
        text_add(&page->out, " · extends ");
        write_chapter_link(page, page->set->overviews[character->parent->decl.id]);
    }
    text_format(&page->out, " · holds up to %u frames</p>\n", character->stack);
}

/* A title without the character's name, which the chapter gives. */
static const char *short_title(const Diagram *diagram) {
    if (!diagram->character) return diagram->title;
    if (diagram->kind == DIAGRAM_OVERVIEW) return "overview";
    if (diagram->kind == DIAGRAM_FLOOR) return "floor";
    if (diagram->states.items[0]->top->global) return diagram->title;
    return diagram->title + strlen(diagram->character->decl.name) + 1;
}

static void write_chapter(Page *page, Diagrams chapter) {
    Text *out = &page->out;
    const Diagram *first = chapter.items[0];
    text_format(out, "<section id=\"%s-chapter\">", first->name);
    write_text(page, "<h2>", chapter_title(first), "</h2>\n");
    if (first->character) write_introduction(page, first->character);
    text_add(out, "<div class=\"contents\">");
    EACH (Diagram, diagram, chapter) {
        text_format(out, "<a href=\"#%s\">", diagram->name);
        write_text(page, "", short_title(diagram), "</a>\n");
    }
    text_add(out, "</div>\n<div class=\"sheets\">\n");
    EACH (Diagram, diagram, chapter) {
        write_figure(page, diagram);
        if (diagram->kind != DIAGRAM_OVERVIEW) continue;
        write_attributes(page, diagram->character);
        write_cooldowns(page, diagram->character);
    }
    text_add(out, "</div></section>\n");
}

/* The run of diagrams that share a chapter with the one at `start`. */
static Diagrams chapter_at(const DiagramSet *set, uint32_t start) {
    Diagrams chapter = {.items = set->all.items + start, .count = 1};
    while (start + chapter.count < set->all.count &&
           chapter.items[chapter.count]->character == chapter.items[0]->character &&
           !chapter.items[chapter.count]->input == !chapter.items[0]->input)
        chapter.count++;
    return chapter;
}

const char *diagrams_index(const DiagramSet *set) {
    Page page = {.set = set, .out = {.arena = set->arena}};
    const char *title = path_name(set->model->sources.items[0]->name);
    VEC(Diagrams) chapters = {0};
    for (uint32_t i = 0; i < set->all.count; i += chapters.items[chapters.count - 1].count)
        PUSH(set->arena, chapters, chapter_at(set, i));
    write_text(&page,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
               title, "</title>\n");
    text_format(&page.out, "<style>\n%s</style>\n", style);
    write_text(&page, "<nav><h1>", title, "</h1>\n");
    for (uint32_t i = 0; i < chapters.count; i++) write_chapter_link(&page, chapters.items[i].items[0]);
    text_add(&page.out, "</nav>\n<main>\n");
    for (uint32_t i = 0; i < chapters.count; i++) write_chapter(&page, chapters.items[i]);
    if (!chapters.count)
        text_add(&page.out, "<section><p>These tables have no characters, states or patterns.</p></section>\n");
    text_add(&page.out, "</main>\n</html>\n");
    return page.out.bytes;
}
