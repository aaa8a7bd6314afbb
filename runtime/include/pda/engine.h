/* The engine: the part of the core in which ticks spend their time. The library compiles it once for any tables, and
 * generated C once more for its own; see engine/own.h. Games do not need this header, and any release may change it. */
#ifndef PDA_ENGINE_H
#define PDA_ENGINE_H

#include "code.h"

#if defined(PDA_OWN_ENGINE) || !defined(PDA_OWN_TABLES)
#include "engine/inbox.h"
#include "engine/modifiers.h"
#include "engine/push.h"
#include "engine/send.h"
#include "engine/settle.h"
#include "engine/stack.h"
#include "engine/wake.h"
#include "engine/wave.h"
#else
#define PDA_OWN_ENGINE NULL
#endif

#endif
