/* The engine: the part of the core in which ticks spend their time; see engine/own.h. Games do not need this header,
 * and any release may change it. */
#ifndef PDA_ENGINE_H
#define PDA_ENGINE_H

#include "code.h"

#if PDA_HAS_ENGINE
#include "engine/modifiers.h"
#include "engine/offer.h"
#include "engine/publish.h"
#include "engine/request.h"
#include "engine/send.h"
#include "engine/settle.h"
#include "engine/wake.h"
#include "engine/wave.h"

static const pda_engine pda_this_engine = {pda_run_wave, pda_publish_blocks};
#define PDA_ENGINE (&pda_this_engine)
#else
#define PDA_ENGINE NULL
#endif

#endif
