/* libxml2 says what its parser expected; a designer needs to hear what to type. Its codes and places shift between
 * versions, so a fault is told by its code together with the text around it, and the rest keep libxml2's words. */
#include <string.h>

#include "parse/mistakes.h"
#include "parse/xml.h"

typedef struct Fault {
    Diagnostics *diagnostics;
    const Source *source;
    uint32_t at;
    OpenElements open;
} Fault;

static const struct {
    int code;
    const char *message, *hint;
} plain_faults[] = {
    {XML_ERR_DOCUMENT_EMPTY, "expected <tables>", "a file starts with <tables version=\"1\"> and ends with </tables>"},
    {XML_ERR_DOCUMENT_END, "something follows the end of the outermost element", "move it inside <tables>"},
    {XML_ERR_ATTRIBUTE_NOT_STARTED, "expected a quote", "a value stands between straight quotes: name=\"value\""},
    {XML_ERR_ATTRIBUTE_NOT_FINISHED, "a value's quote is never closed", "end the value with the quote that began it"},
    {XML_ERR_ATTRIBUTE_WITHOUT_VALUE, "expected `=` and a value", "write name=\"value\"; a flag is name=\"true\""},
    {XML_ERR_SPACE_REQUIRED, "expected a space or the end of the tag",
     "check the quotes before this: inside \"...\", text goes between single quotes"},
    {XML_ERR_GT_REQUIRED, "this tag does not end", "end it with `>` or `/>`"},
    {XML_ERR_NAME_REQUIRED, "expected a name, or the end of the tag", "a tag is <name setting=\"value\"/>"},
    {XML_ERR_HYPHEN_IN_COMMENT, "a comment cannot hold `--`", "comments do not nest; end this one with `-->`"},
    {XML_ERR_COMMENT_NOT_FINISHED, "a comment is never closed", "end it with `-->`"},
    {XML_ERR_RESERVED_XML_NAME, "<?xml ...?> must be the very first thing in the file",
     "take out what comes before it, blank lines too"},
};

static void tell(const Fault *fault, uint32_t start, uint32_t end, const char *message, const char *hint) {
    Diagnostic *diagnostic = report(fault->diagnostics, CODE_XML, (Span){fault->source, start, end}, "%s", message);
    if (hint) report_hint(fault->diagnostics, diagnostic, "%s", hint);
}

/* The place of the last of `characters` before the fault, or 0. */
static uint32_t look_back(const Fault *fault, const char *characters) {
    uint32_t at = fault->at;
    while (at > 0 && !strchr(characters, fault->source->text[--at])) continue;
    return at;
}

static void tell_less_than(const Fault *fault) {
    const char *text = fault->source->text;
    uint32_t at = fault->at, before = at;
    while (before > 0 && strchr(XML_SPACES, text[before - 1])) before--;
    if (before > 0 && text[before - 1] == '>') {
        uint32_t quote = look_back(fault, "\"");
        tell(fault, quote, quote + 1, "a value runs on into the next tag's `<`",
             "a closing quote is missing on this line");
    } else if (text[at + 1] == '>') {
        tell(fault, at, at + 2, "XML forbids a raw `<` in a value", "for `<>` write `!=`");
    } else if (text[at + 1] == '=') {
        tell(fault, at, at + 2, "XML forbids a raw `<` in a value", "for `<=` write `le`, or `&lt;=`");
    } else {
        tell(fault, at, at + 1, "XML forbids a raw `<` in a value", "write `lt`, or `&lt;`");
    }
}

static void tell_ampersand(const Fault *fault) {
    uint32_t at = look_back(fault, "&");
    if (fault->source->text[at + 1] == '&')
        tell(fault, at, at + 2, "XML forbids a raw `&&`", "write `and`");
    else
        tell(fault, at, at + 1, "XML forbids a raw `&`",
             "write `and` in an expression or a pattern, and `&amp;` in text");
}

static void tell_unknown_reference(const Fault *fault, const char *name) {
    tell(fault, look_back(fault, "&"), fault->at, arena_format(fault->diagnostics->arena, "XML has no `&%s;`", name),
         "type the character itself; XML knows only &lt; &gt; &amp; &quot; and &apos;");
}

static Diagnostic *tell_unclosed(const Fault *fault) {
    const Element *element = fault->open.items[fault->open.count - 1];
    Diagnostic *diagnostic = report(fault->diagnostics, CODE_XML, element->span, "<%s> is never closed", element->name);
    report_hint(fault->diagnostics, diagnostic, "add </%s>, or end the tag with `/>` if it holds nothing",
                element->name);
    return diagnostic;
}

static void tell_mismatch(const Fault *fault) {
    Diagnostics *diagnostics = fault->diagnostics;
    uint32_t start = look_back(fault, "<");
    Span tag = {fault->source, start, fault->at};
    const char *written = fault->source->text + start + 2;
    const char *name = arena_string(diagnostics->arena, written, strcspn(written, XML_SPACES ">"));
    EACH (Element, element, fault->open) {
        if (strcmp(element->name, name) != 0) continue;
        report_remark(diagnostics, tell_unclosed(fault), tag, "it is still open at this </%s>", name);
        return;
    }
    const Element *element = fault->open.items[fault->open.count - 1];
    Diagnostic *diagnostic =
        report(diagnostics, CODE_XML, tag, "</%s> closes nothing; expected </%s>", name, element->name);
    report_hint(diagnostics, diagnostic, "check its spelling, and that its start tag does not end with `/>`");
    report_remark(diagnostics, diagnostic, element->span, "this <%s> is open", element->name);
}

static void tell_repeated_setting(const Fault *fault, const char *name) {
    uint32_t tag = look_back(fault, "<");
    tell(fault, tag, fault->at, arena_format(fault->diagnostics->arena, "this tag has `%s` twice", name),
         "keep one; a list goes in one value, with spaces between its entries");
}

/* A zero byte upsets whatever libxml2 was reading, so it is looked for first. */
static bool tell_zero_byte(const Fault *fault) {
    uint32_t offset = (uint32_t)strlen(fault->source->text);
    if (offset == fault->source->length || offset > fault->at) return false;
    Diagnostic *diagnostic = report(fault->diagnostics, CODE_ENCODING, (Span){fault->source, offset, offset + 1},
                                    "this is a zero byte, which is not text");
    report_hint(fault->diagnostics, diagnostic, "save the file as UTF-8, or as UTF-16 with a byte-order mark");
    return true;
}

static void tell_plainly(const Fault *fault, const xmlError *error) {
    Arena *arena = fault->diagnostics->arena;
    const char *said = error->message ? error->message : "this is not XML";
    const char *message = arena_string(arena, said, strcspn(said, "\n")), *hint = NULL;
    for (size_t i = 0; i < COUNT_OF(plain_faults); i++) {
        if (plain_faults[i].code != error->code) continue;
        message = plain_faults[i].message;
        hint = plain_faults[i].hint;
    }
    const char *mistaken = mistaken_character_hint(arena, fault->source->text + fault->at);
    if (error->code == XML_NS_ERR_UNDEFINED_NAMESPACE)
        hint = "for `xsi:`, add xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" to <tables>";
    tell(fault, fault->at, fault->at, message,
         mistaken && error->code != XML_ERR_ATTRIBUTE_NOT_STARTED ? mistaken : hint);
}

/* A start tag that lacks its `>` is only noticed at the next `<`, often on a later line. */
static void tell_unended_tag(const Fault *fault) {
    uint32_t tag = look_back(fault, "<");
    uint32_t end = tag + (uint32_t)strcspn(fault->source->text + tag, XML_SPACES);
    tell(fault, tag, end < fault->at ? end : fault->at, "this tag does not end", "end it with `>` or `/>`");
}

void xml_report_fault(Diagnostics *diagnostics, const xmlError *error, Span place, OpenElements open) {
    Fault fault = {diagnostics, place.source, place.start, open};
    const char *text = place.source->text, *name = error->str1 ? error->str1 : "";
    int code = error->code;
    bool name_fault = code == XML_ERR_NAME_REQUIRED || code == XML_ERR_SPACE_REQUIRED || code == XML_ERR_GT_REQUIRED;
    if (tell_zero_byte(&fault)) return;
    if (code == XML_ERR_LT_IN_ATTRIBUTE && text[fault.at] == '<')
        tell_less_than(&fault);
    else if (code == XML_ERR_ENTITYREF_SEMICOL_MISSING || (name_fault && fault.at && text[fault.at - 1] == '&'))
        tell_ampersand(&fault);
    else if (name_fault && text[fault.at] == '<')
        tell_unended_tag(&fault);
    else if (code == XML_ERR_UNDECLARED_ENTITY)
        tell_unknown_reference(&fault, name);
    else if (code == XML_ERR_ATTRIBUTE_REDEFINED)
        tell_repeated_setting(&fault, name);
    else if (code == XML_ERR_TAG_NAME_MISMATCH && open.count)
        tell_mismatch(&fault);
    else if (code == XML_ERR_TAG_NOT_FINISHED && open.count)
        tell_unclosed(&fault);
    else
        tell_plainly(&fault, error);
}
