/* Tables as they were written: a tree of elements, and trees of expressions. Names mean nothing yet. */
#pragma once
#include "base/diagnostics.h"

/* An XML attribute. "Attribute" alone always means a character's. */
typedef struct Setting {
    const char *name;
    Span name_span;
    Snippet value;
} Setting;

/* Holds only the settings and children that the vocabulary allows it. */
typedef struct Element {
    const char *name;
    Span span;  /* its name in the start tag */
    Span whole; /* from its `<` to the `>` that ends it */
    Span text;  /* the first text that stands directly in it, which is an error */
    VEC(Setting *) settings;
    VEC(struct Element *) children;
    bool damaged; /* a setting or child was reported, as unknown or missing, so complaints about it would be noise */
} Element;

typedef struct Document {
    VEC(Source *) sources;       /* the first file, then its includes */
    VEC(Element *) roots;        /* each file's <tables> */
    VEC(Element *) declarations; /* their children in document order, with each include replaced by what it holds */
    bool incomplete;             /* a file could not be read or parsed, so unknown names would be noise */
} Document;

typedef struct ParseOptions {
    const char *library; /* the folder that "std/..." names */
    /* If set, gives files' bytes in place of the disk, and returns false for one that it lacks. */
    bool (*read)(void *user, const char *path, const char **bytes, size_t *size);
    void *user;
} ParseOptions;

/* Reads a file and all that it includes. Never NULL. */
Document *parse_document(Diagnostics *diagnostics, const char *path, const ParseOptions *options);

/* A hash of what it says, without comments, notes, display data and spacing. */
uint64_t document_fingerprint(const Document *document);

/* NULL if the element lacks it. */
const Snippet *element_setting(const Element *element, const char *name);

typedef enum NodeKind {
    NODE_NUMBER,  /* `value`, in fixed point, and `unit` */
    NODE_TEXT,    /* `text`, without its quotes */
    NODE_NAME,    /* `text`; also true, false and none */
    NODE_STAR,    /* `*` where a value belongs, as in has(*) */
    NODE_EXCLUDE, /* `!M` in a list of matches: children[0] */
    NODE_MATCHES, /* a call's argument that is several matches side by side, as in has(Debuff !Curse): children */
    NODE_MEMBER,  /* children[0].`text` */
    NODE_INDEX,   /* children[0][children[1]] */
    NODE_CALL,    /* children[0](the other children) */
    NODE_NEGATE,
    NODE_NOT,
    NODE_OR,
    NODE_AND,
    NODE_EQUAL,
    NODE_UNEQUAL,
    NODE_LESS,
    NODE_LESS_OR_EQUAL,
    NODE_GREATER,
    NODE_GREATER_OR_EQUAL,
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_MULTIPLY,
    NODE_DIVIDE,
} NodeKind;

/* A percentage keeps its written value: 30% is 30 and UNIT_PERCENT. */
typedef enum Unit { UNIT_NONE, UNIT_PERCENT, UNIT_TICKS, UNIT_SECONDS, UNIT_MILLISECONDS } Unit;

typedef struct Node {
    NodeKind kind;
    Span span;      /* all of it */
    Span name_span; /* its operator, or a member's name */
    const char *text;
    int64_t value;
    Unit unit;
    bool parenthesised;
    uint16_t height; /* 1 for a leaf; at most LIMIT_EXPRESSION_NESTING */
    VEC(struct Node *) children;
} Node;

/* One `name: value` of a `with` or a `cost`. */
typedef struct NamedNode {
    const char *name;
    Span name_span;
    Node *value;
    const char *text; /* the value as written */
} NamedNode;
typedef VEC(NamedNode *) NamedNodes;

/* One entry of a space-separated list: a name, perhaps dotted; `*`; or either after `!`. */
typedef struct Word {
    const char *text; /* without the `!` */
    Span span;
    bool excluded;
} Word;
typedef VEC(Word *) Words;
typedef VEC(Node *) Nodes;

/* Each reports the first fault in its text, and then returns NULL or false. */
Node *parse_expression(Diagnostics *diagnostics, const Snippet *text);
bool parse_named_values(Diagnostics *diagnostics, const Snippet *text, NamedNodes *values);
/* Values with spaces or commas between them, each a literal or a name, perhaps negated: `80 -120 1.5s School.fire`. */
bool parse_value_list(Diagnostics *diagnostics, const Snippet *text, Nodes *values);
bool parse_words(Diagnostics *diagnostics, const Snippet *text, Words *words);
/* One undotted name, for a declaration. */
const char *parse_name(Diagnostics *diagnostics, const Snippet *text);
