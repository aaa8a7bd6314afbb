/* Holds a tree of elements to the vocabulary. */
#pragma once
#include "parse/syntax.h"

/* Reports what does not belong, and takes it out. False if there is no <tables> to go on with. */
bool validate_tables(Diagnostics *diagnostics, Element *root);
