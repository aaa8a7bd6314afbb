/* From a file's bytes to a tree of elements, of any names. */
#pragma once
#include <libxml/parser.h>

#include "base/file.h"
#include "parse/syntax.h"

#if LIBXML_VERSION >= 21200
typedef const xmlError XmlError;
#else
typedef xmlError XmlError;
#endif

/* Elements whose end tag has not come yet, outermost first. */
typedef VEC(Element *) OpenElements;

/* Makes the file's source, in UTF-8 and without a byte-order mark. On a fault it reports, and returns false. */
bool xml_decode(Diagnostics *diagnostics, const char *path, const char *name, FileBytes content, Source **source);
/* The outermost element. NULL, after one report, if the text is not well formed or is past a limit. */
Element *xml_read(Diagnostics *diagnostics, const Source *source);
/* Puts libxml2's complaint, made at `place`, in a designer's words. */
void xml_report_fault(Diagnostics *diagnostics, const xmlError *error, Span place, OpenElements open);
