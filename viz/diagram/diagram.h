/* Diagrams of a set of tables, made in steps so that a tool can take one diagram and leave the rest: list them, draw
 * one as DOT or SVG text, have Graphviz lay out the DOT, write the files. Only the last step touches the disk.
 *
 * In the SVG, whatever stands for a state has the class `state-ID`, and for a transition `transition-ID`. Its `id` is
 * the same word after the diagram's name, so that many diagrams can share a page. */
#pragma once
#include "base/text.h"
#include "model/model.h"

/* Zero is the default for each field. */
typedef struct DiagramOptions {
    /* How often a run entered each state, by its id (model->states.count + 1 items), and fired each transition, by its
     * id (model->transition_count items). Where they are given, what was never exercised stands out. */
    const uint64_t *state_hits, *transition_hits;
} DiagramOptions;

typedef enum DiagramKind {
    DIAGRAM_OVERVIEW, /* of `character` */
    DIAGRAM_STATES,   /* top-level `states` that `to` joins, with all inside them */
    DIAGRAM_FLOOR,    /* `states` holds a character's floor */
    DIAGRAM_TIMELINE, /* of the one state in `states` */
    DIAGRAM_SCRIPT,   /* likewise */
    DIAGRAM_PATTERN,  /* of `input` */
} DiagramKind;

typedef struct Diagram {
    DiagramKind kind;
    const char *name; /* its files' stem: safe on any file system, and distinct even where case is ignored */
    const char *title;
    const Character *character; /* NULL for a pattern, and for states of <tables> that are in no kit */
    States states;
    const Input *input;
    const char *dot; /* set by diagram_draw, but never for a timeline */
    const char *svg; /* set by diagram_draw for a timeline, else by diagrams_lay_out */
} Diagram;
typedef VEC(Diagram *) Diagrams;

typedef struct DiagramSet {
    Arena *arena;
    const Model *model;
    DiagramOptions options;
    Diagrams all;              /* character by character, then the states of <tables>, then the patterns */
    const Diagram **homes;     /* by the id of a state or a floor: the diagram that shows its transitions, or NULL */
    const Diagram **overviews; /* by a character's id */
    States *borrowed;          /* by a character's id: the states of <tables> that are `of` it, or in its kit */
    States common_restraints;  /* the states of <tables> that fit anyone, and cancel, block, suspend or give immunity */
} DiagramSet;

/* Names every diagram and draws none. `options` may be NULL. */
DiagramSet *diagrams_list(Arena *arena, const Model *model, const DiagramOptions *options);
void diagram_draw(const DiagramSet *set, Diagram *diagram);
/* Runs Graphviz on those that have DOT and no SVG yet. On failure `error` gets a sentence that says why. */
bool diagrams_lay_out(Arena *arena, Diagrams diagrams, Text *error);
/* One HTML page that holds all the diagrams, which must have their SVG. */
const char *diagrams_index(const DiagramSet *set);

/* Writes every diagram as .svg, each graph also as .dot, and index.html into `folder`, which is made if it is absent.
 * `options` may be NULL. On failure nothing is written, and `error` gets a sentence that says why. */
bool diagrams_write(const Model *model, const char *folder, const DiagramOptions *options, Text *error);
